/* Most swept pairs do not touch in any one substep, and the plane that last parted them is enough to show it. With x a
 * body's displacement, a its angle, and t the time since the step began, a guard bounds the gap along that plane by
 *
 *     gap(t) >= gap + n . (x_b - x_a) - rate t - bend t^2 - strays
 *
 * `rate` and `bend` cover the turning that was expected. A body that strays from that by the angle d = a - angle - spin
 * t moves its core along n by lever . d, give or take swing |d| + extent |d| (|d| + turn). The bound is concave, so it
 * is tested at the substep's two ends. */
#ifndef CAROM_NARROWPHASE_SWEEP_SCREEN_H
#define CAROM_NARROWPHASE_SWEEP_SCREEN_H

#include "narrowphase/contact/approach.h"
#include "narrowphase/sweep/bundles.h"

/* One body's terms. */
typedef struct side_terms {
    wide shift, speed;    /* along the normal, at the substep's start */
    wide stray, straying; /* the most that unexpected turning and forces move it in the substep, and how fast */
} side_terms;

WIDE_INLINE side_terms terms_of(const crm_sweep_job *job, wide_index rows, wide_vec3 normal, wide_records guards,
                                size_t side)
{
    const crm_bodies *const bodies = job->scene->bodies;
    const wide_quad angle = wide_read(guards, side + offsetof(crm_guard_side, angle)),
                    spin = wide_read(guards, side + offsetof(crm_guard_side, spin)),
                    lever = wide_read(guards, side + offsetof(crm_guard_side, lever));
    const wide h = wide_splat(job->step->h), swing = angle.w, extent = lever.w;
    const wide_motion displacement = wide_read_motion(WIDE_AT(bodies->displacement, rows.of));
    const wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows.of));
    const wide_motion external_dv = wide_read_motion(WIDE_AT(bodies->external_dv, rows.of));
    const wide_vec3 start = wide_vec3_sub(
        displacement.angular, wide_add_scaled(wide_xyz(angle), wide_xyz(spin), wide_splat(job->substep_start)));
    const wide_vec3 rate = wide_vec3_sub(velocity.angular, wide_xyz(spin)), end = wide_add_scaled(start, rate, h);
    const wide strayed = wide_sqrt(wide_max(wide_length_squared(start), wide_length_squared(end)));
    const wide reach = wide_add_product(swing, wide_add(strayed, spin.w), extent);
    const wide gain =
        wide_add_product(wide_abs(wide_dot(normal, external_dv.linear)), wide_length(external_dv.angular), extent);
    return (side_terms){wide_add(wide_dot(normal, displacement.linear), wide_dot(wide_xyz(lever), start)),
                        wide_add(wide_dot(normal, velocity.linear), wide_dot(wide_xyz(lever), rate)),
                        wide_add_product(wide_mul(gain, wide_times(h, 0.5f)), strayed, reach),
                        wide_add_product(gain, wide_length(rate), reach)};
}

/* Lists the places that need a search, and marks the others as never touching. */
WIDE_INLINE uint32_t screen_sweeps(const crm_sweep_job *job, const uint32_t *list, uint32_t count, uint32_t *kept)
{
    const wide h = wide_splat(job->step->h), start = wide_splat(job->substep_start), end = wide_add(start, h);
    uint32_t kept_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index places = wide_index_from(list, first, count);
        const wide_records guards = WIDE_AT(job->guards, places.of);
        for (uint32_t next = first + WIDE_LANES; next < min_u32(first + 2 * WIDE_LANES, count); next++) {
            prefetch_motion(job->scene->bodies, job->guards[list[next]].row_a);
            prefetch_motion(job->scene->bodies, job->guards[list[next]].row_b);
        }
        wide_index row_a, row_b, flags;
        for (size_t lane = 0; lane < WIDE_LANES; lane++) {
            const crm_sweep_guard *const guard = &job->guards[places.of[lane]];
            row_a.of[lane] = guard->row_a;
            row_b.of[lane] = guard->row_b;
            flags.of[lane] = job->scene->pairs->flags[job->pairs[places.of[lane]]];
        }
        const wide_quad plane = wide_read(guards, offsetof(crm_sweep_guard, normal));
        const wide_quad rates = wide_read(guards, offsetof(crm_sweep_guard, rate));
        const wide rate = rates.x, bend = rates.y, top_rate = rates.z, harmless_speed = rates.w;
        const side_terms a = terms_of(job, row_a, wide_xyz(plane), guards, offsetof(crm_sweep_guard, a));
        const side_terms b = terms_of(job, row_b, wide_xyz(plane), guards, offsetof(crm_sweep_guard, b));
        const wide shift = wide_sub(b.shift, a.shift), speed = wide_sub(b.speed, a.speed);
        const wide at_start = wide_sub_product(shift, wide_add_product(rate, bend, start), start),
                   at_end = wide_sub_product(wide_add_product(shift, speed, h), wide_add_product(rate, bend, end), end);
        /* A seam straightens the normal without measuring the gap again. */
        const wide_mask stays_apart =
            wide_and_not(wide_greater(wide_add(plane.w, wide_min(at_start, at_end)), wide_add(a.stray, b.stray)),
                         wide_has_flag(flags.of, CRM_PAIR_SEAM));
        const wide closing = wide_add(wide_sub(top_rate, speed), wide_add(a.straying, b.straying));
        const uint32_t clear = wide_mask_bits(wide_or(stays_apart, wide_less(closing, harmless_speed)));

        for (uint32_t lane = 0; lane < WIDE_LANES && first + lane < count; lane++) {
            crm_sweep *const sweep = &job->sweeps[places.of[lane]];
            sweep->impact_time = sweep->settle_time = INFINITY;
            kept[kept_count] = places.of[lane];
            kept_count += ~clear >> lane & 1;
        }
    }
    return kept_count;
}

/* For searches that have not ended: a guard that lets everything through, and keeps the normal to start from. */
WIDE_INLINE void open_guards(const crm_sweep_job *job, const sweep_bundle *bundle, wide_vec3 normal, uint32_t lane_bits)
{
    crm_sweep_guard sink;
    if (lane_bits)
        wide_write(wide_records_only(WIDE_AT(job->guards, bundle->places.of), lane_bits, &sink),
                   offsetof(crm_sweep_guard, normal), wide_quad_of(normal, wide_splat(-INFINITY)));
}

/* When a guard is renewed. */
typedef struct guard_times {
    wide in_substep, in_step, left;
} guard_times;

WIDE_INLINE void renew_side(wide_records guards, size_t side, const wide_trajectory *path,
                            const wide_trajectory_point *body, const wide_placement *shape, wide_vec3 normal,
                            guard_times time)
{
    /* The displacement grows by the stored velocity, which a tumbling body's present one differs from. */
    const wide_vec3 spin = wide_add_scaled(path->velocity.angular, path->acceleration.angular, time.in_substep);
    const wide own = wide_length(shape->core);
    const wide_mask has_lever = wide_less(own, shape->max_extent);
    wide_write(guards, side + offsetof(crm_guard_side, angle),
               wide_quad_of(wide_sub_scaled(body->displacement.angular, spin, time.in_step),
                            wide_min(own, shape->max_extent)));
    wide_write(guards, side + offsetof(crm_guard_side, spin),
               wide_quad_of(spin, wide_keep(has_lever, wide_mul(wide_length(spin), time.left))));
    wide_write(guards, side + offsetof(crm_guard_side, lever),
               wide_quad_of(wide_vec3_keep(has_lever, wide_cross(shape->offset, normal)), shape->max_extent));
}

/* Keeps the plane of a pair that was collided at `time`, for the rest of the step, in the lanes whose bits are set.
 * `room` is how far it may close. */
WIDE_INLINE void renew_guards(const crm_sweep_job *job, const sweep_bundle *bundle, const wide_posed_pair *posed,
                              const wide_approach *approach, wide time, wide room, wide_mask is_held,
                              uint32_t lane_bits)
{
    const wide_swept_pair *const swept = &bundle->swept;
    const wide_vec3 normal = posed->manifold.normal;
    const wide now = wide_add(time, wide_splat(job->substep_start));
    const wide left = wide_max(wide_sub(wide_splat(job->step->dt), now), wide_splat(job->step->h));
    wide closing;
    WIDE_NAME(crm_linear_closing)(approach, &left, &closing);
    const wide opening = wide_dot(normal, wide_vec3_sub(posed->b.velocity.linear, posed->a.velocity.linear));
    const wide rate = wide_add(wide_div(closing, left), opening), bend = wide_keep(wide_not(is_held), approach->bend);
    const wide opened = wide_dot(normal, wide_vec3_sub(posed->b.displacement.linear, posed->a.displacement.linear));
    const wide gap = wide_add_product(wide_sub(room, opened), wide_sub_product(rate, bend, now), now);

    crm_sweep_guard sink;
    const wide_records guards = wide_records_only(WIDE_AT(job->guards, bundle->places.of), lane_bits, &sink);
    wide_write(guards, offsetof(crm_sweep_guard, normal), wide_quad_of(normal, gap));
    const guard_times times = {time, now, left};
    renew_side(guards, offsetof(crm_sweep_guard, a), &swept->path_a, &posed->a, &posed->shape_a, normal, times);
    renew_side(guards, offsetof(crm_sweep_guard, b), &swept->path_b, &posed->b, &posed->shape_b, normal, times);
    const wide top_rate = wide_add_product(wide_add(wide_add(approach->speed, opening), approach->swing),
                                           wide_times(approach->bend, 2), left);
    const size_t rates = offsetof(crm_sweep_guard, rate);
    const wide harmless_speed = wide_read(WIDE_AT(job->guards, bundle->places.of), rates).w;
    wide_write(guards, rates,
               (wide_quad){wide_sub_product(rate, wide_add(bend, bend), now), bend, top_rate, harmless_speed});
}

#endif
