/* How a body turns when nothing acts on it. */
#ifndef CAROM_BODY_SPIN_H
#define CAROM_BODY_SPIN_H

#include "body/wide_body.h"
#include "simd/turn.h"

typedef struct wide_spin {
    wide_quat rotation;
    wide_vec3 angular_velocity;
} wide_spin;

/* Torque-free motion, for as long as the starting angular velocity would take to sweep `angle`. */
void WIDE_NAME(crm_tumble)(const wide_inertia *inertia, const wide_vec3 *angle, wide_mask tumbles, wide_spin *spin);

/* Turns the bodies in `inertias`. Only those that tumble change their angular velocity. */
WIDE_INLINE wide_spin wide_spin_through(wide_spin spin, wide_vec3 angle, wide_mask tumbles, wide_records inertias)
{
    wide_quat rotation = wide_quat_mul(wide_turn_by(angle), spin.rotation);
    wide_vec3 angular_velocity = spin.angular_velocity;
    const wide_mask still = wide_vec3_equal(angle, wide_vec3_zero());
    tumbles = wide_and_not(tumbles, still);
    if (wide_any(tumbles)) {
        const wide_inertia inertia = wide_read_inertia(inertias);
        wide_spin tumbled = spin;
        WIDE_NAME(crm_tumble)(&inertia, &angle, tumbles, &tumbled);
        rotation = wide_quat_select(tumbles, tumbled.rotation, rotation);
        angular_velocity = wide_vec3_select(tumbles, tumbled.angular_velocity, angular_velocity);
    }
    return (wide_spin){wide_quat_select(still, spin.rotation, wide_quat_renormalize(rotation)), angular_velocity};
}

#endif
