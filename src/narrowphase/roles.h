/* Which solver takes a pair, from how it is expected to move. One pair per lane. */
#ifndef CAROM_NARROWPHASE_ROLES_H
#define CAROM_NARROWPHASE_ROLES_H

#include "narrowphase/contact/approach.h"
#include "narrowphase/contact/bounce.h"
#include "narrowphase/detect.h"

/* Bounds on a pair's relative motion over the step. */
typedef struct wide_outlook {
    wide closing;        /* along its normal */
    wide linear_closing; /* the same to first order, which is enough to tell whether it will bounce */
    wide motion;         /* in any direction */
    wide gap;            /* at the step's start */
} wide_outlook;

/* A sweep would only hand these to the soft solver. Those that touch side by side, as in a rack, need no contact. */
WIDE_INLINE wide_mask rest_on_each_other(const crm_pairs *pairs, const crm_step *step, const uint32_t *index, wide size,
                                         wide_outlook outlook)
{
    const wide_mask are_still = wide_and(wide_less(outlook.gap, wide_times(size, CRM_TOI_TOLERANCE)),
                                         wide_less(outlook.motion, wide_splat(step->bounce_threshold * step->dt)));
    if (!wide_any(are_still)) return are_still;
    const wide pull = wide_dot(wide_xyz(wide_read(WIDE_AT(pairs->axis, index), 0)), wide_vec3_splat(step->gravity));
    return wide_and(are_still, wide_greater(wide_abs(pull), wide_splat(crm_least_support(step))));
}

/* The soft solver takes persistent contacts, and slow ones that cannot bounce or that rest on each other. The impact
 * pass takes the rest. A loaded contact stays in the soft solver however fast it slides, and is also swept only if some
 * part of it closes fast. A buried pair of dynamic bodies has no time of impact. */
WIDE_INLINE void give_roles(const crm_pairs *pairs, const crm_step *step, const uint32_t *index, const uint32_t *flags,
                            wide size, wide_outlook outlook, wide sweep_distance, uint32_t near_bits,
                            uint32_t lane_bits)
{
    const wide_mask bouncy = wide_has_flag(flags, CRM_PAIR_BOUNCY), loaded = wide_has_flag(flags, CRM_PAIR_LOADED);
    wide_mask closes_fast = wide_greater(outlook.closing, wide_times(size, CRM_CCD_DISTANCE));
    wide_mask may_bounce = bouncy;
    if (wide_any(bouncy)) {
        const wide gentle = closing_without_bounce(step, closing_per_rebound(pairs, index));
        closes_fast = wide_or(closes_fast, wide_and(bouncy, wide_greater(outlook.linear_closing, gentle)));
        may_bounce = wide_and_not(bouncy, rest_on_each_other(pairs, step, index, size, outlook));
    }
    const wide_mask buried = wide_has_flag(flags, CRM_PAIR_BURIED_DYNAMIC);
    const wide_mask needs_toi =
        wide_and_not(wide_or(may_bounce, wide_greater(outlook.motion, sweep_distance)), wide_or(loaded, buried));
    const wide_mask may_touch =
        wide_less(outlook.gap, wide_add(wide_add_product(outlook.closing, size, wide_splat(CRM_FINE_CCD_DISTANCE)),
                                        wide_splat(step->fall_distance)));
    const uint32_t swept =
        near_bits & wide_mask_bits(wide_and(wide_or(closes_fast, needs_toi), wide_and_not(may_touch, buried)));
    const uint32_t soft = near_bits & wide_mask_bits(wide_and_not(wide_has_flag(flags, CRM_PAIR_HAS_POINT), needs_toi));
    for (; lane_bits; lane_bits &= lane_bits - 1) {
        const uint32_t lane = lowest_bit(lane_bits);
        pairs->role[index[lane]] = (uint8_t)((soft >> lane & 1) * CRM_ROLE_SOFT | (swept >> lane & 1) * CRM_ROLE_SWEPT);
    }
}

WIDE_INLINE wide_motion mean_velocity(const crm_bodies *bodies, const crm_step *step, const wide_index *rows)
{
    return wide_motion_add(wide_read_motion(WIDE_AT(bodies->velocity, rows->of)),
                           wide_motion_scale(wide_read_motion(WIDE_AT(bodies->external_dv, rows->of)),
                                             wide_splat(0.5f * (float)step->substep_count)));
}

/* Whether bounding spheres about the two centres of mass stay apart in the step. No spin can change that, so it clears
 * the near misses of fast bodies, where a plane does not. */
WIDE_INLINE wide_mask spheres_miss(const crm_step *step, wide_moving_shape a, wide_moving_shape b,
                                   wide_vec3 centre_offset, wide margin)
{
    const wide radii = wide_add(wide_add(a.placement->max_extent, a.placement->radius),
                                wide_add(b.placement->max_extent, b.placement->radius));
    const wide_vec3 velocity = wide_vec3_sub(a.velocity->linear, b.velocity->linear);
    const wide time = wide_mul(wide_dot(centre_offset, velocity), wide_inverse_or_zero(wide_length_squared(velocity)));
    const wide_vec3 nearest =
        wide_sub_scaled(centre_offset, velocity, wide_clamp(time, wide_zero(), wide_splat(step->dt)));
    return wide_greater(wide_length_squared(nearest), wide_square(wide_add(radii, margin)));
}

/* The colliders' own bounds take every turn at its worst. These are tighter: see approach.h. */
static inline void tighten(const crm_step *step, uint32_t kinds, wide_moving_shape a, wide_moving_shape b,
                           const wide_vec3 *centre_offset, const wide_vec3 *normal, wide_mask lanes,
                           wide_outlook *outlook)
{
    wide_approach approach;
    WIDE_NAME(crm_find_approach)(kinds, a, b, centre_offset, normal, &approach);
    const wide dt = wide_splat(step->dt);
    wide linear;
    WIDE_NAME(crm_linear_closing)(&approach, &dt, &linear);
    linear = wide_max(linear, wide_zero());
    const wide bend = wide_times(approach.bend, step->dt * step->dt);
    *outlook = (wide_outlook){
        wide_select(lanes, wide_min(wide_add(linear, bend), outlook->closing), outlook->closing),
        wide_select(lanes, wide_min(linear, outlook->closing), outlook->closing),
        wide_select(lanes,
                    wide_min(wide_add_product(bend, wide_add(approach.slide, approach.swing), dt), outlook->motion),
                    outlook->motion),
        outlook->gap};
}

#endif
