/* With d and a each body's displacement and turn, o the shape's offset in its body, and r its centre from the other's
 * centre of mass, the shape moves against the other by
 *
 *     shift = d - d_other + a x o - a_other x r,    turn = a - a_other
 *
 * to first order. The margin and the bend cover the second, as in narrowphase/contact/approach.h. */
#include "broadphase/mid_phase/paths.h"

#include "broadphase/motion_bounds.h"

/* Of the distances from the mesh's origin, which are in single precision here. */
#define OFFSET_ROUNDING 0x1p-19f

/* A slow pair is culled with some slack, and not again until it has used that up. If the slack shrinks, so does what
 * is left, since the narrow phase then sets more triangles aside. */
uint32_t WIDE_NAME(crm_find_due)(const crm_cull_job *job, uint32_t first, uint32_t end, uint32_t *due)
{
    const crm_pairs pairs = *job->pairs;
    uint32_t count = 0;
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        const wide_mask is_whole =
            wide_and(wide_has_flag(pairs.flags + at, CRM_PAIR_WHOLE_MESH), wide_mask_of_bits(wide_live_bits(end - at)));
        if (!wide_any(is_whole)) continue;
        const wide last = distance_of(last_motion_bound(job->colliders, pairs.a + at, pairs.b + at)),
                   next = distance_of(next_motion_bound(job->colliders, pairs.a + at, pairs.b + at));
        const wide slack = cull_slack(wide_read(WIDE_FROM(pairs.axis, at), 0).w, job->step);
        const wide old = wide_load(pairs.recycle_distance + at), left = wide_min(wide_sub(old, last), slack);
        const wide_mask is_due = wide_and_not(is_whole, wide_less(next, left));
        wide_store(pairs.recycle_distance + at,
                   wide_select(is_due, wide_keep(wide_less(next, slack), slack), wide_select(is_whole, left, old)));
        for (uint32_t bits = wide_mask_bits(is_due); bits; bits &= bits - 1) due[count++] = at + lowest_bit(bits);
    }
    return count;
}

/* From the stored pose, at the path's two ends. A turn of over a radian is left out, and only its size is kept. */
typedef struct body_path {
    wide_motion end[2];
    wide angle;
    wide_mask turns_far;
} body_path;

static void read_body_path(const crm_cull_job *job, const wide_index *rows, wide start, body_path *path)
{
    const crm_bodies *const bodies = job->bodies;
    const float time_left = job->step->dt - job->substep_start;
    const wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows->of));
    const wide_motion gain = wide_motion_scale(wide_read_motion(WIDE_AT(bodies->external_dv, rows->of)),
                                               wide_splat(0.5f * time_left / job->step->h));
    path->end[0] = (wide_motion){wide_vec3_zero(), wide_vec3_zero()};
    path->end[1] = wide_motion_scale(wide_motion_add(velocity, gain), wide_splat(time_left));
    if (job->is_after_impact) {
        wide_motion moved = wide_read_motion(WIDE_AT(bodies->displacement, rows->of));
        const wide_mask is_deferred =
            wide_and(wide_vec3_equal(moved.linear, wide_vec3_zero()), wide_vec3_equal(moved.angular, wide_vec3_zero()));
        moved = wide_motion_select(is_deferred, wide_motion_scale(velocity, wide_splat(job->substep_start)), moved);
        moved.angular = wide_vec3_sub(moved.angular, wide_xyz(wide_read(WIDE_AT(bodies->checkpoint, rows->of), 0)));
        path->end[0] = wide_motion_add(moved, wide_motion_scale(velocity, start));
        path->end[1] = wide_motion_add(moved, path->end[1]);
    }
    path->angle =
        wide_sqrt(wide_max(wide_length_squared(path->end[0].angular), wide_length_squared(path->end[1].angular)));
    path->turns_far = wide_greater(path->angle, wide_one());
    for (size_t i = 0; i < 2; i++)
        path->end[i].angular = wide_vec3_keep(wide_not(path->turns_far), path->end[i].angular);
}

/* How far a point at a unit distance can be from where the first-order turn puts it. */
WIDE_INLINE wide bend_of(wide angle, wide_mask turns_far)
{
    return wide_select(turns_far, wide_splat(2), wide_square(angle));
}

/* A body's past is settled, so the path starts at the later of the two last impacts. */
WIDE_INLINE wide start_of(const crm_cull_job *job, const wide_index rows[2])
{
    wide start = wide_zero();
    for (size_t side = 0; job->is_after_impact && side < 2; side++)
        start = wide_max(
            wide_sub(wide_read(WIDE_AT(job->bodies->checkpoint, rows[side].of), 0).w, wide_splat(job->substep_start)),
            start);
    return start;
}

void WIDE_NAME(crm_find_paths)(const crm_cull_job *job, const wide_index *pairs, wide_path *path)
{
    const crm_bodies *const bodies = job->bodies;
    const crm_colliders *const colliders = job->colliders;
    const wide_index a = wide_gather_indices(job->pairs->a, *pairs), b = wide_gather_indices(job->pairs->b, *pairs);
    const wide_index rows[2] = {wide_rows_of_colliders(bodies, colliders, a),
                                wide_rows_of_colliders(bodies, colliders, b)};
    wide_placement own, other;
    WIDE_NAME(crm_place_colliders)(bodies, colliders, &a, &rows[0], &own);
    WIDE_NAME(crm_place_colliders)(bodies, colliders, &b, &rows[1], &other);
    const wide start = start_of(job, rows);
    body_path own_path, other_path;
    read_body_path(job, &rows[0], start, &own_path);
    read_body_path(job, &rows[1], start, &other_path);

    wide_records shapes;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) shapes.at[lane] = (char *)colliders->source[b.of[lane]].shape;
    const wide_vec3 apart = wide_centre_offset(bodies, rows[1], rows[0]), arm = wide_vec3_add(apart, own.offset),
                    middle = wide_xyz(wide_read(shapes, offsetof(carom_shape, centre)));
    path->core = own.core;
    path->core_radius = wide_core_radius(&own);
    path->rotation = wide_quat_mul(wide_quat_inverse(other.rotation), own.rotation);
    path->centre = wide_vec3_add(middle, wide_unrotate(other.rotation, wide_vec3_sub(arm, other.offset)));
    path->axes = wide_axes_of(path->rotation);

    const wide_axes own_axes = wide_axes_of(own.rotation);
    wide travel = wide_zero(), turn = wide_zero();
    wide_vec3 ends[2];
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 2; i++) {
        const wide_vec3 shift = wide_vec3_sub(wide_motion_at(own_path.end[i], own.offset), other_path.end[i].linear);
        path->shift[i] = wide_into_axes(own_axes, wide_vec3_sub(shift, wide_cross(other_path.end[i].angular, arm)));
        path->turn[i] = wide_into_axes(own_axes, wide_vec3_sub(own_path.end[i].angular, other_path.end[i].angular));
        ends[i] = wide_out_of_axes(path->axes, path->shift[i]);
        travel = wide_max(travel, wide_length_squared(shift));
        turn = wide_max(turn, wide_length_squared(path->turn[i]));
    }
    travel = wide_sqrt(travel);
    path->bend =
        wide_mul(bend_of(wide_add(own_path.angle, other_path.angle), wide_or(own_path.turns_far, other_path.turns_far)),
                 path->core_radius);
    path->arc =
        wide_min(wide_add_product(path->bend, wide_sqrt(turn), path->core_radius), wide_times(path->core_radius, 2));

    const wide own_stray = wide_mul(bend_of(own_path.angle, own_path.turns_far), wide_length(own.offset));
    const wide other_stray =
        wide_add_product(wide_mul(bend_of(other_path.angle, other_path.turns_far), wide_length(arm)),
                         wide_min(other_path.angle, wide_splat(2)), travel);
    const wide rounding = wide_times(
        wide_add(wide_add(wide_length(arm), wide_length(other.offset)), wide_add(wide_length(middle), travel)),
        OFFSET_ROUNDING);
    const wide slack = job->is_after_impact ? wide_zero() : wide_gather(job->pairs->recycle_distance, *pairs);
    const wide speculative = wide_speculative_margin(wide_read(WIDE_AT(job->pairs->axis, pairs->of), 0).w, job->step);
    path->margin = wide_add(wide_add(wide_add(own.radius, speculative), wide_add(own_stray, other_stray)),
                            wide_add(rounding, slack));

    const wide_axes spans = {wide_vec3_abs(path->axes.x), wide_vec3_abs(path->axes.y), wide_vec3_abs(path->axes.z)};
    const wide_vec3 half =
        wide_vec3_add(wide_vec3_min(wide_vec3_add(wide_out_of_axes(spans, own.core), wide_vec3_all(path->arc)),
                                    wide_vec3_all(path->core_radius)),
                      wide_vec3_all(path->margin));
    const wide_vec3 reach = wide_vec3_add(own.core, wide_vec3_all(wide_add(path->arc, path->margin)));
    path->middle = wide_scale(wide_vec3_add(path->shift[0], path->shift[1]), wide_splat(0.5f));
    path->own_low = wide_vec3_sub(wide_vec3_min(path->shift[0], path->shift[1]), reach);
    path->own_high = wide_vec3_add(wide_vec3_max(path->shift[0], path->shift[1]), reach);
    path->low = wide_vec3_sub(wide_vec3_min(ends[0], ends[1]), half);
    path->high = wide_vec3_add(wide_vec3_max(ends[0], ends[1]), half);
}
