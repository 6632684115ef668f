#include "narrowphase/sweep/guards.h"

#include "narrowphase/convex/convex.h"
#include "narrowphase/pairs/box.h"

/* A core of any kind, about its body's centre of mass: see crm_sweep_guard. */
typedef struct wide_core {
    wide_axes spans;
    wide_vec3 offset;
    wide_mask is_triangle;
    const carom_shape *shape[WIDE_LANES];
    uint32_t shape_bits; /* the lanes that need theirs */
} wide_core;

static wide extent_of(const wide_core *core, const wide_vec3 *direction)
{
    const wide_vec3 local = wide_into_axes(core->spans, *direction);
    wide extent = wide_select(core->is_triangle, max_component(local), sum_of_components(wide_vec3_abs(local)));
    if (core->shape_bits) WIDE_NAME(crm_extents_in_lanes)(core->shape, core->shape_bits, &local, &extent);
    return wide_add(extent, wide_dot(core->offset, *direction));
}

/* --- Setting guards --- */

static void find_core(crm_shape_kind kind, const wide_placement *shape, const wide_detail *detail, wide_core *core)
{
    const wide_axes axes = wide_axes_of(shape->rotation);
    core->offset = shape->offset;
    core->is_triangle = kind == CRM_TRIANGLE ? wide_true() : wide_false();
    core->shape_bits = crm_kind_has_detail(kind) && kind < CRM_TRIANGLE ? WIDE_ALL_BITS : 0;
    if (core->shape_bits) {
        memcpy(core->shape, detail->source, sizeof core->shape);
        core->spans = axes;
    } else if (kind == CRM_TRIANGLE) {
        core->spans = (wide_axes){wide_out_of_axes(axes, detail->corner[0]), wide_out_of_axes(axes, detail->corner[1]),
                                  wide_out_of_axes(axes, detail->corner[2])};
    } else {
        const wide_vec3 half = kind == CRM_PLANE ? wide_vec3_zero() : shape->core;
        core->spans = (wide_axes){wide_scale(axes.x, half.x), wide_scale(axes.y, half.y), wide_scale(axes.z, half.z)};
    }
}

/* A plane that turned with a small shape would sweep through the far side of a large one. A triangle's own plane is the
 * exception, since what lies on that is not far from it. */
WIDE_INLINE wide_mask does_b_own(uint32_t kinds, const wide_posed_pair *posed, const wide_core *b)
{
    if (kinds % CRM_SHAPE_KINDS == CRM_PLANE) return wide_true();
    const wide_vec3 heights = wide_into_axes(b->spans, posed->manifold.normal);
    const wide size_b = wide_length_squared(posed->shape_b.core);
    const wide_mask is_level =
        wide_less(wide_square(wide_sub(max_component(heights), min_component(heights))), wide_times(size_b, 1e-6f));
    return wide_or(wide_and(b->is_triangle, is_level),
                   wide_greater_equal(size_b, wide_length_squared(posed->shape_a.core)));
}

/* The world's axes serve for a body that does not move, and for a sphere, which would only carry the plane away. */
WIDE_INLINE wide_mask turns(const crm_bodies *bodies, const wide_index *rows, const wide_placement *shape)
{
    uint32_t moving_bits = 0;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        moving_bits |= (uint32_t)(rows->of[lane] >= bodies->first_moving) << lane;
    return wide_and(wide_mask_of_bits(moving_bits), wide_greater(shape->max_extent, wide_zero()));
}

WIDE_INLINE wide_quat rotation_if(wide_mask is_turning, wide_quat rotation)
{
    return wide_quat_select(is_turning, rotation, wide_quad_of(wide_vec3_zero(), wide_one()));
}

void WIDE_NAME(crm_renew_guards)(const crm_sweep_job *job, const sweep_bundle *bundle, const wide_posed_pair *posed,
                                 wide slack, uint32_t lane_bits)
{
    const wide_swept_pair *const swept = &bundle->swept;
    wide_core a, b;
    find_core(swept->kinds / CRM_SHAPE_KINDS, &posed->shape_a, &swept->detail.a, &a);
    find_core(swept->kinds % CRM_SHAPE_KINDS, &posed->shape_b, &swept->detail.b, &b);
    const wide_mask b_owns = does_b_own(swept->kinds, posed, &b);
    const uint32_t b_bits = wide_mask_bits(b_owns);

    const wide_vec3 normal = wide_vec3_select(b_owns, wide_vec3_neg(posed->manifold.normal), posed->manifold.normal);
    a.shape_bits &= lane_bits & ~b_bits;
    b.shape_bits &= lane_bits & b_bits;
    const wide extent = wide_select(b_owns, b_bits ? extent_of(&b, &normal) : wide_zero(),
                                    b_bits != WIDE_ALL_BITS ? extent_of(&a, &normal) : wide_zero());
    const wide distance = wide_add(wide_add(extent, wide_sub(swept->touch_gap, slack)),
                                   wide_add(posed->shape_a.radius, posed->shape_b.radius));

    const wide_mask a_turns = turns(job->scene->bodies, &swept->path_a.rows, &posed->shape_a),
                    b_turns = turns(job->scene->bodies, &swept->path_b.rows, &posed->shape_b);
    const wide_quat rotation_a = rotation_if(a_turns, posed->a.rotation),
                    rotation_b = rotation_if(b_turns, posed->b.rotation);
    const wide_axes rider = wide_axes_of(wide_quat_select(b_owns, rotation_a, rotation_b));
    const wide owner_turns = wide_select(b_owns, wide_keep(b_turns, wide_one()), wide_keep(a_turns, wide_one()));
    const wide is_triangle =
        wide_select(b_owns, wide_keep(a.is_triangle, wide_one()), wide_keep(b.is_triangle, wide_one()));

    /* A new pair has no normal yet, and so no plane. */
    const wide_mask is_new = wide_vec3_equal(normal, wide_vec3_zero());
    const wide_quad quads[] = {
        wide_quad_of(posed->manifold.normal, swept->size),
        wide_quad_of(wide_unrotate(wide_quat_select(b_owns, rotation_b, rotation_a), normal),
                     wide_select(is_new, wide_splat(INFINITY), distance)),
        wide_quad_of(wide_vec3_select(b_owns, wide_vec3_neg(swept->apart), swept->apart), owner_turns),
        wide_quad_of(wide_into_axes(rider, wide_vec3_select(b_owns, a.offset, b.offset)),
                     wide_select(b_owns, posed->shape_a.max_extent, posed->shape_b.max_extent)),
        wide_quad_of(wide_into_axes(rider, wide_vec3_select(b_owns, a.spans.x, b.spans.x)), is_triangle),
        wide_quad_of(wide_into_axes(rider, wide_vec3_select(b_owns, a.spans.y, b.spans.y)), wide_zero()),
        wide_quad_of(wide_into_axes(rider, wide_vec3_select(b_owns, a.spans.z, b.spans.z)), wide_zero()),
    };
    crm_sweep_guard sink;
    const wide_records guards = wide_records_only(WIDE_AT(job->guards, bundle->places.of), lane_bits, &sink);
    WIDE_NO_UNROLL
    for (size_t i = 0; i < sizeof quads / sizeof *quads; i++) wide_write(guards, i * sizeof(carom_quat), quads[i]);

    /* A triangle of a static mesh has no max_extent, but does have corners. */
    const uint32_t turning_bits =
        wide_mask_bits(wide_greater(wide_add(wide_add(owner_turns, is_triangle), quads[3].w), wide_zero()));
    const crm_shape_kind kinds[2] = {swept->kinds % CRM_SHAPE_KINDS, swept->kinds / CRM_SHAPE_KINDS};
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        crm_sweep_guard *const guard = (crm_sweep_guard *)guards.at[lane];
        const uint32_t owner = b_bits >> lane & 1;
        const bool needs_shape = crm_kind_has_detail(kinds[owner]) && kinds[owner] < CRM_TRIANGLE;
        guard->owner = (uint8_t)owner;
        guard->needs =
            (uint8_t)((turning_bits >> lane & 1) * CRM_GUARD_NEEDS_TURNING | needs_shape * CRM_GUARD_NEEDS_SHAPE);
        guard->shape = needs_shape ? (owner ? a.shape : b.shape)[lane] : NULL;
    }
}

/* Any plane is safe, so the narrow phase's last serves, at the bodies' stored rotations. A contact's depth is no reason
 * to search. */
static void start_lanes(const crm_sweep_job *job, sweep_bundle *bundle)
{
    const wide_swept_pair *const swept = &bundle->swept;
    wide_posed_pair posed;
    posed.a.rotation = wide_read(WIDE_AT(job->scene->bodies->rotation, swept->path_a.rows.of), 0);
    posed.b.rotation = wide_read(WIDE_AT(job->scene->bodies->rotation, swept->path_b.rows.of), 0);
    posed.shape_a = wide_rotate_placement(swept->shape_a, posed.a.rotation);
    posed.shape_b = wide_rotate_placement(swept->shape_b, posed.b.rotation);
    posed.manifold.normal = swept->kinds % CRM_SHAPE_KINDS == CRM_PLANE
                                ? wide_vec3_neg(wide_axes_of(posed.shape_b.rotation).y)
                                : swept->detail.hint;
    const wide_mask is_held =
        wide_equal(wide_read(WIDE_AT(job->sweeps, bundle->places.of), 0).w, wide_splat(CRM_TOUCH_IS_HELD));
    const wide depth =
        wide_clamp(wide_neg(wide_gather(job->scene->pairs->gap, bundle->pairs)), wide_zero(), swept->size);
    WIDE_NAME(crm_renew_guards)(job, bundle, &posed, wide_keep(is_held, depth), WIDE_ALL_BITS);
}

void WIDE_NAME(crm_start_guards)(const crm_sweep_job *job, const uint32_t *list, uint32_t count)
{
    WIDE_NAME(crm_for_each_bundle)(job, list, count, false, start_lanes);
}

/* --- Testing them --- */

void WIDE_NAME(crm_find_ends)(const crm_sweep_job *job, const uint32_t *list, uint32_t count)
{
    const float h = job->step->h;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index movers = wide_index_from(list, first, count),
                         rows = wide_gather_indices(job->mover_rows, movers);
        wide_trajectory path;
        wide_trajectory_point end;
        WIDE_NAME(crm_read_trajectory)(job->scene->bodies, &rows, h, &path);
        WIDE_NAME(crm_trajectory_at)(job->scene->bodies, &path, wide_splat(h), &end);
        const wide_records ends = WIDE_AT(job->ends, movers.of);
        wide_write(ends, offsetof(crm_body_end, rotation), end.rotation);
        wide_write(ends, offsetof(crm_body_end, shift), wide_quad_of(end.displacement.linear, wide_zero()));
        wide_write(ends, offsetof(crm_body_end, velocity),
                   wide_quad_of(end.velocity.linear, wide_length(path.acceleration.linear)));
        wide_write(ends, offsetof(crm_body_end, spin),
                   wide_quad_of(end.velocity.angular, wide_length(end.velocity.angular)));
    }
}

/* A bundle of guards at the substep's end. The directions are in the axes of the rider's body. */
typedef struct wide_guard {
    wide_core core;
    wide_vec3 inward, turning; /* -n, and how fast that changes */
    wide height, opening;      /* of the rider's centre of mass over the plane, and how fast that changes */
    wide curving;              /* bounds the acceleration of any point of the rider, as the owner sees it */
    wide harmless_speed;
    bool has_turning; /* otherwise the core and the directions are unset */
} wide_guard;

/* A point at r, spinning at w, accelerates by w^2 r. Precession adds up to 1 / sqrt(3) of that. */
#define MAX_CURVING 1.6f

/* Where the rider is from the owner, and how fast that changes. */
typedef struct wide_relative_end {
    wide_records owners, riders;
    wide_vec3 apart, velocity;
} wide_relative_end;

/* Adds what the bodies' turning does. For a sphere on a plane that does not turn, all of that is zero. */
WIDE_INLINE void add_turning(wide_records guards, const wide_relative_end *ends, wide owner_turns, wide_vec3 *normal,
                             wide_guard *guard)
{
    wide_core *const core = &guard->core;
    const wide_quad offset = wide_read(guards, offsetof(crm_sweep_guard, offset)),
                    first = wide_read(guards, offsetof(crm_sweep_guard, spans));
    core->offset = wide_xyz(offset);
    core->is_triangle = wide_greater(first.w, wide_zero());
    core->spans = (wide_axes){wide_xyz(first), wide_xyz(wide_read(guards, offsetof(crm_sweep_guard, spans[1]))),
                              wide_xyz(wide_read(guards, offsetof(crm_sweep_guard, spans[2])))};

    const wide_quad rider_spin = wide_read(ends->riders, offsetof(crm_body_end, spin));
    const wide rider_swing = wide_mul(rider_spin.w, offset.w);
    wide_vec3 spin = wide_xyz(rider_spin);
    wide curving = wide_times(wide_mul(rider_swing, rider_spin.w), MAX_CURVING);
    const wide_mask is_turning = wide_greater(owner_turns, wide_zero());
    if (wide_any(is_turning)) {
        const wide_quad own = wide_read(ends->owners, offsetof(crm_body_end, spin));
        const wide_vec3 owner_spin = wide_scale(wide_xyz(own), owner_turns);
        *normal =
            wide_rotate(rotation_if(is_turning, wide_read(ends->owners, offsetof(crm_body_end, rotation))), *normal);
        spin = wide_vec3_sub(spin, owner_spin);
        guard->opening = wide_dot(*normal, wide_cross(ends->apart, owner_spin));
        const wide rate = wide_mul(own.w, owner_turns),
                   swing = wide_mul(rate, wide_add(wide_length(ends->apart), offset.w));
        const wide coriolis = wide_times(wide_add(wide_length(ends->velocity), rider_swing), 2);
        curving = wide_add_product(curving, rate, wide_add_product(coriolis, swing, wide_splat(MAX_CURVING)));
    }
    const wide_quat rotation = wide_read(ends->riders, offsetof(crm_body_end, rotation));
    guard->inward = wide_unrotate(rotation, wide_vec3_neg(*normal));
    guard->turning = wide_unrotate(rotation, wide_cross(spin, *normal));
    guard->curving = wide_add(guard->curving, curving);
}

WIDE_INLINE void read_guards(const crm_sweep_job *job, wide_records guards, wide_guard *guard)
{
    wide_relative_end ends;
    wide_floats harmless_speeds;
    uint8_t needs = 0;
    WIDE_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_sweep_guard *const own = (const crm_sweep_guard *)guards.at[lane];
        ends.owners.at[lane] = (char *)&job->ends[own->movers[own->owner]];
        ends.riders.at[lane] = (char *)&job->ends[own->movers[own->owner ^ 1]];
        harmless_speeds.of[lane] = own->harmless_speed;
        needs |= own->needs;
    }
    guard->harmless_speed = wide_join(harmless_speeds.of);
    guard->core.shape_bits = 0;
    for (uint32_t lane = 0; needs & CRM_GUARD_NEEDS_SHAPE && lane < WIDE_LANES; lane++) {
        guard->core.shape[lane] = ((const crm_sweep_guard *)guards.at[lane])->shape;
        guard->core.shape_bits |= (uint32_t)(guard->core.shape[lane] != NULL) << lane;
    }

    const wide_quad plane = wide_read(guards, offsetof(crm_sweep_guard, plane_normal)),
                    start = wide_read(guards, offsetof(crm_sweep_guard, apart)),
                    owner = wide_read(ends.owners, offsetof(crm_body_end, velocity)),
                    rider = wide_read(ends.riders, offsetof(crm_body_end, velocity));
    ends.apart =
        wide_vec3_add(wide_xyz(start), wide_vec3_sub(wide_xyz(wide_read(ends.riders, offsetof(crm_body_end, shift))),
                                                     wide_xyz(wide_read(ends.owners, offsetof(crm_body_end, shift)))));
    ends.velocity = wide_vec3_sub(wide_xyz(rider), wide_xyz(owner));
    wide_vec3 normal = wide_xyz(plane);
    guard->opening = wide_zero();
    guard->curving = wide_add(owner.w, rider.w);
    guard->has_turning = needs != 0;
    if (needs) add_turning(guards, &ends, start.w, &normal, guard);
    guard->height = wide_sub(wide_dot(normal, ends.apart), plane.w);
    guard->opening = wide_add(guard->opening, wide_dot(normal, ends.velocity));
}

/* The gap that long after the substep's end, if each point kept its speed. */
WIDE_INLINE wide gap_after(const wide_guard *guard, wide time)
{
    const wide height = wide_add_product(guard->height, guard->opening, time);
    if (!guard->has_turning) return height;
    const wide_vec3 inward = wide_add_scaled(guard->inward, guard->turning, time);
    return wide_sub(height, extent_of(&guard->core, &inward));
}

/* Returns the lanes that need a search, and notes for those when it can start. */
WIDE_INLINE uint32_t screen_bundle(const crm_sweep_job *job, const wide_index *places, uint32_t lane_bits)
{
    const wide_records guards = WIDE_AT(job->guards, places->of);
    wide_guard guard;
    read_guards(job, guards, &guard);
    const wide size = wide_read(guards, offsetof(crm_sweep_guard, normal)).w, h = wide_splat(job->step->h);

    /* A pair that has a contact needs a search only for a point that both reaches the plane and closes faster than the
     * contact can take. A step later, such a point would be deeper than that speed goes in a step. */
    const wide_mask is_held = wide_greater(guard.harmless_speed, wide_zero());
    const wide ahead = wide_keep(is_held, wide_splat(job->step->dt));
    const wide end = wide_add_product(gap_after(&guard, ahead), guard.harmless_speed, ahead);
    /* A path leaves its tangent by this much in a substep, and its chord by a quarter of that. */
    const wide bend = wide_times(guard.curving, 0.5f * job->step->h * job->step->h);
    const wide_mask ends_apart = wide_greater(end, wide_zero());
    lane_bits &= ~wide_mask_bits(wide_or(wide_and(ends_apart, wide_less(bend, wide_times(size, 4 * CRM_GRAZE_DEPTH))),
                                         wide_equal(guard.harmless_speed, wide_splat(INFINITY))));
    if (!lane_bits) return 0;

    /* The gap stays above the line from here to its end. */
    guard.core.shape_bits &= lane_bits;
    const wide start = wide_keep(wide_not(is_held), wide_sub(gap_after(&guard, wide_neg(h)), bend));
    const wide_mask starts_apart = wide_greater(start, wide_zero());
    lane_bits &= ~wide_mask_bits(wide_and(starts_apart, ends_apart));
    const wide crossing = wide_div(wide_add_product(start, size, wide_splat(CRM_TOI_TOLERANCE)), wide_sub(start, end));
    const wide_floats times = wide_to_array(wide_keep(starts_apart, wide_mul(crossing, h)));
    for (uint32_t bits = lane_bits; bits; bits &= bits - 1)
        job->sweeps[places->of[lowest_bit(bits)]].impact_time = times.of[lowest_bit(bits)];
    return lane_bits;
}

uint32_t WIDE_NAME(crm_screen)(const crm_sweep_job *job, const uint32_t *list, uint32_t count, uint32_t *kept)
{
    uint32_t kept_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index places = wide_index_from(list, first, count);
        for (uint32_t bits = screen_bundle(job, &places, wide_live_bits(count - first)); bits; bits &= bits - 1)
            kept[kept_count++] = places.of[lowest_bit(bits)] + 1;
    }
    return kept_count;
}
