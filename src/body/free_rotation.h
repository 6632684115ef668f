/* Integration of rotation, including gyroscopic effects. free_rotation.c gives the equations. */
#ifndef CAROM_BODY_FREE_ROTATION_H
#define CAROM_BODY_FREE_ROTATION_H

#include "body/wide_body.h"
#include "core/tuning.h"
#include "simd/trigonometry.h"

typedef struct wide_angular_state {
    wide_quat rotation;
    wide_vec3 angular_velocity;
} wide_angular_state;

/* Rounding noise, as across the plane of a hinged chain, would give denormal products. Those are many times slower, and
 * the CPUs' own modes for flushing them do not agree on every bit. */
WIDE_INLINE wide wide_flushed(wide a) { return wide_keep(wide_greater(wide_abs(a), wide_splat(CRM_NEGLIGIBLE)), a); }

WIDE_INLINE wide_vec3 wide_vec3_flushed(wide_vec3 a)
{
    return (wide_vec3){wide_flushed(a.x), wide_flushed(a.y), wide_flushed(a.z)};
}

/* wide_inverse_mass_of, out of line. */
void WIDE_NAME(crm_inverse_mass_of)(const wide_inertia *inertia, const wide_quat *rotation, const uint32_t *flags,
                                    wide_inverse_mass *inverse_mass);

/* The inverse mass that contacts may keep for a step of dt. It is the true one, except for a thin body that is turning.
 */
void WIDE_NAME(crm_inverse_mass_for_contacts)(const wide_inertia *inertia, const wide_angular_state *body,
                                              const uint32_t *flags, float dt, wide_inverse_mass *inverse_mass);

WIDE_INLINE wide_mask has_angular_lock(const uint32_t *flags)
{
    return wide_or(wide_or(wide_has_flag(flags, CAROM_LOCK_ANGULAR_X), wide_has_flag(flags, CAROM_LOCK_ANGULAR_Y)),
                   wide_has_flag(flags, CAROM_LOCK_ANGULAR_Z));
}

/* A body "rolls" (CRM_BODY_ROLLS) if it is in contact and spins fast about its axis of symmetry, like a wheel. Contacts
 * keep their Jacobians for a whole step, so if the axis moved they would see part of that spin as a tilt. The axis is
 * therefore frozen until the step ends, and the angular velocity is kept in that frozen frame.
 *
 * crm_precess advances the angular velocity by one substep, h. wide_integrate_rotation applies the accumulated
 * angle, and takes the angular velocity out of the frozen frame. */
void WIDE_NAME(crm_precess)(const wide_inertia *inertia, float h, wide_angular_state *body);

WIDE_INLINE wide_angular_state wide_angular_state_select(wide_mask mask, wide_angular_state a, wide_angular_state b)
{
    return (wide_angular_state){wide_quat_select(mask, a.rotation, b.rotation),
                                wide_vec3_select(mask, a.angular_velocity, b.angular_velocity)};
}

/* The two cases of wide_integrate_rotation: no body is gyroscopic or rolls, and any. The first takes its angle by
 * components, which are passed in registers. */
void WIDE_NAME(crm_rotate_uniformly)(wide angle_x, wide angle_y, wide angle_z, wide_quat *rotation);
void WIDE_NAME(crm_rotate_any)(const wide_vec3 *angle, const uint32_t *flags, const wide_records *inertias,
                               wide_angular_state *body);

/* Rotates each body by the rotation vector `angle`, with the method that its flags select. Only gyroscopic bodies
 * change their angular velocity. The calls get copies, so that the caller's state can stay in registers. */
WIDE_INLINE wide_angular_state wide_integrate_rotation(wide_angular_state state, wide_vec3 angle, const uint32_t *flags,
                                                       wide_records inertias)
{
    if (wide_all(wide_vec3_equal(angle, wide_vec3_zero()))) return state;
    if (wide_any(wide_or(wide_has_flag(flags, CRM_BODY_GYROSCOPIC), wide_has_flag(flags, CRM_BODY_ROLLS)))) {
        const wide_records records = inertias;
        const wide_vec3 turn = angle;
        wide_angular_state result = state;
        WIDE_NAME(crm_rotate_any)(&turn, flags, &records, &result);
        return result;
    }
    wide_quat rotation = state.rotation;
    WIDE_NAME(crm_rotate_uniformly)(angle.x, angle.y, angle.z, &rotation);
    return (wide_angular_state){rotation, state.angular_velocity};
}

#endif
