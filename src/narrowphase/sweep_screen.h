/* Most swept pairs cannot touch in a given substep, and the plane that parted them at the step's start shows it. */
#ifndef CAROM_NARROWPHASE_SWEEP_SCREEN_H
#define CAROM_NARROWPHASE_SWEEP_SCREEN_H

#include "body/wide_collider.h"
#include "core/tuning.h"
#include "narrowphase/sweep.h"

/* Turns add up like vectors only while they are small. */
#define SCREEN_MAX_ANGLE 0.5f /* rad */

/* How far a collider has come along a normal at the substep's two ends, and a bound on what else it may add. */
typedef struct wide_advance {
    wide start, end, spare;
} wide_advance;

WIDE_INLINE wide_advance advance_along(const crm_sweep_job *job, wide_index collider, wide_vec3 normal)
{
    const crm_bodies *const bodies = job->scene->bodies;
    const wide_index rows = wide_rows_of_colliders(bodies, job->scene->colliders, collider);
    const wide h = wide_splat(job->step->h);
    const wide_motion start = wide_read_motion(WIDE_AT(bodies->shift, rows.of));
    const wide_motion end =
        wide_motion_add(start, wide_motion_scale(wide_read_motion(WIDE_AT(bodies->velocity, rows.of)), h));
    const wide_motion pull = wide_motion_scale(wide_read_motion(WIDE_AT(bodies->kick, rows.of)), h);
    const wide angle =
        wide_add(wide_sqrt(wide_max(wide_length_squared(start.angular), wide_length_squared(end.angular))),
                 wide_length(pull.angular));
    const wide most = wide_select(wide_less(angle, wide_splat(SCREEN_MAX_ANGLE)), wide_add_product(angle, angle, angle),
                                  wide_splat(2));
    const wide swing =
        wide_read(WIDE_AT(job->scene->colliders->placement, collider.of), offsetof(crm_placement, offset)).w;
    return (wide_advance){wide_dot(start.linear, normal), wide_dot(end.linear, normal),
                          wide_add_product(wide_abs(wide_dot(pull.linear, normal)), most, swing)};
}

/* Keeps the places that must be searched, and returns their number. The others are given no touch. */
WIDE_INLINE uint32_t screen_sweeps(const crm_sweep_job *job, const uint32_t *list, uint32_t count, uint32_t *kept)
{
    const crm_pairs *const pairs = job->scene->pairs;
    uint32_t kept_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index places = wide_index_from(list, first, count), index = wide_look_up(job->pairs, places);
        const wide_quad axis = wide_read(WIDE_AT(pairs->axis, index.of), 0);
        const wide_advance a = advance_along(job, wide_look_up(pairs->a, index), wide_xyz(axis));
        const wide_advance b = advance_along(job, wide_look_up(pairs->b, index), wide_xyz(axis));
        const wide opened = wide_min(wide_sub(b.start, a.start), wide_sub(b.end, a.end));
        const wide least = wide_sub(wide_add(wide_pick(pairs->gap, index), opened), wide_add(a.spare, b.spare));
        /* A seam straightens the normal without measuring the gap again. */
        const uint32_t clear =
            wide_mask_bits(wide_and_not(wide_greater(least, wide_times(axis.w, CRM_BEARING_GAP)),
                                        wide_has_flag(wide_look_up(pairs->flags, index).of, CRM_PAIR_SEAM)));
        for (uint32_t lane = 0; lane < min_u32(WIDE_LANES, count - first); lane++) {
            crm_sweep *const sweep = &job->sweeps[places.of[lane]];
            sweep->impact_time = sweep->settle_time = INFINITY;
            kept[kept_count] = places.of[lane];
            kept_count += ~clear >> lane & 1;
        }
    }
    return kept_count;
}

#endif
