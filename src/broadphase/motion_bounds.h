/* Bounds on a pair's relative motion in a step, from its colliders' crm_motion_bound. One pair per lane. */
#ifndef CAROM_BROADPHASE_MOTION_BOUNDS_H
#define CAROM_BROADPHASE_MOTION_BOUNDS_H

#include "body/wide_collider.h"

typedef struct wide_motion_bound {
    wide_vec3 translation; /* b's minus a's */
    wide arc;              /* a's plus b's */
} wide_motion_bound;

WIDE_INLINE wide_motion_bound relative_motion_bound(const crm_colliders *colliders, const uint32_t *a,
                                                    const uint32_t *b, size_t field)
{
    const wide_quad of_a = wide_read(WIDE_AT(colliders->motion_bound, a), field),
                    of_b = wide_read(WIDE_AT(colliders->motion_bound, b), field);
    return (wide_motion_bound){wide_vec3_sub(wide_xyz(of_b), wide_xyz(of_a)), wide_add(of_a.w, of_b.w)};
}

WIDE_INLINE wide_motion_bound last_motion_bound(const crm_colliders *colliders, const uint32_t *a, const uint32_t *b)
{
    return relative_motion_bound(colliders, a, b, offsetof(crm_motion_bound, last_translation));
}

WIDE_INLINE wide_motion_bound next_motion_bound(const crm_colliders *colliders, const uint32_t *a, const uint32_t *b)
{
    return relative_motion_bound(colliders, a, b, offsetof(crm_motion_bound, next_translation));
}

WIDE_INLINE wide distance_of(wide_motion_bound motion) { return wide_add(wide_length(motion.translation), motion.arc); }

/* How far a slow collider may move against a mesh between two culls. One that moves this far in a step is culled in
 * each. */
WIDE_INLINE wide cull_slack(wide size, const crm_step *step) { return wide_speculative_margin(size, step); }

#endif
