/* Fat AABBs, one collider per lane.
 *
 * A core with half extents e, rotation R and centre c has the AABB c +- |R| e (Arvo, "Transforming Axis-Aligned
 * Bounding Boxes", Graphics Gems, 1990). Over a step in which its body is displaced by d and rotates by an angle theta,
 * a shape of radius r stays within
 *
 *     low  = c - |R| e - (arc + r + margin) + min(d, 0)
 *     high = c + |R| e + (arc + r + margin) + max(d, 0),      arc = min(theta, 2) max_extent
 *
 * where margin is the speculative margin. The tree holds a fat AABB, which is this one padded and stretched further
 * along d, so that it lasts for several steps (Catto, "Dynamic Bounding Volume Hierarchies", GDC 2019). */
#include "body/wide_collider.h"
#include "body/wide_trajectory.h"
#include "broadphase/kernels.h"
#include "broadphase/tree_query.h"
#include "core/tuning.h"

/* AABBs are floats and positions are doubles, so an AABB is widened by this fraction of its coordinates to cover the
 * rounding. */
#define POSITION_ROUNDING 0x1p-21f

WIDE_INLINE wide_aabb padded(wide_aabb aabb, wide_vec3 by)
{
    return (wide_aabb){wide_vec3_sub(aabb.low, by), wide_vec3_add(aabb.high, by)};
}

WIDE_INLINE wide_aabb swept(wide_aabb aabb, wide_vec3 by)
{
    return (wide_aabb){wide_vec3_add(aabb.low, wide_vec3_min(by, wide_vec3_zero())),
                       wide_vec3_add(aabb.high, wide_vec3_max(by, wide_vec3_zero()))};
}

WIDE_INLINE wide extent_sum(wide_aabb aabb)
{
    return wide_dot(wide_vec3_sub(aabb.high, aabb.low), wide_vec3_all(wide_one()));
}

WIDE_INLINE wide_aabb read_aabb(wide_records aabbs)
{
    return (wide_aabb){wide_xyz(wide_read(aabbs, offsetof(crm_aabb, low))),
                       wide_xyz(wide_read(aabbs, offsetof(crm_aabb, high)))};
}

WIDE_INLINE void write_aabb(wide_records aabbs, wide_aabb aabb)
{
    wide_write(aabbs, offsetof(crm_aabb, low), wide_quad_of(aabb.low, wide_zero()));
    wide_write(aabbs, offsetof(crm_aabb, high), wide_quad_of(aabb.high, wide_zero()));
}

WIDE_INLINE wide_mask contains(wide_aabb outer, wide_aabb inner)
{
    return wide_and(wide_all_at_most(outer.low, inner.low), wide_all_at_most(inner.high, outer.high));
}

/* Bounds how far a rotation moves any point of a core: the arc length, but no more than the diameter of its circle. */
WIDE_INLINE wide rotation_arc(wide_vec3 angle, wide max_extent)
{
    return wide_mul(wide_min(wide_length(angle), wide_splat(2)), max_extent);
}

/* How far the core's corners are from the axis of this rotation vector, times its angle. So a log that rolls moves them
 * little, and a capsule not at all. */
WIDE_INLINE wide corner_arc(const wide_placement *shape, wide_vec3 angle)
{
    const wide_vec3 along = wide_vec3_abs(wide_vec3_mul(wide_unrotate(shape->rotation, angle), shape->core));
    const wide most = max_component(along), rest = wide_sub(wide_add(wide_add(along.x, along.y), along.z), most);
    const wide least = wide_max(wide_sub(most, rest), wide_zero());
    const wide squared = wide_mul(wide_length_squared(angle), wide_length_squared(shape->core));
    return wide_sqrt(wide_max(wide_sub_product(wide_times(squared, 1 + POSITION_ROUNDING), least, least), wide_zero()));
}

/* A collider's crm_motion_bound, as (translation, arc). A part far from its body's centre of mass is bounded better
 * about its own centre, whose path is straight but for a term of the angle squared. Such a term covers precession too.
 * The shape is in world axes. */
static wide_quad motion_bound_of(const wide_placement *shape, wide_motion motion)
{
    const wide arc = rotation_arc(motion.angular, shape->max_extent), squared = wide_length_squared(motion.angular);
    const wide own_arc =
        wide_add_product(corner_arc(shape, motion.angular), squared,
                         wide_add(wide_times(wide_length(shape->core), 0.5f), wide_length(shape->offset)));
    const wide_mask is_own = wide_less(own_arc, arc);
    return wide_quad_of(wide_vec3_select(is_own, wide_motion_at(motion, shape->offset), motion.linear),
                        wide_select(is_own, own_arc, arc));
}

/* Bounds a core, given in world axes, about its centre of mass while it rotates. No rotation takes it further from
 * there than max_extent. */
static WIDE_NO_INLINE wide_aabb aabb_of_core(const wide_placement *shape, wide arc)
{
    const wide_axes axes = wide_axes_of(shape->rotation);
    const wide_axes abs_axes = {wide_vec3_abs(axes.x), wide_vec3_abs(axes.y), wide_vec3_abs(axes.z)};
    const wide_vec3 half = wide_vec3_add(wide_out_of_axes(abs_axes, shape->core), wide_vec3_all(arc));
    const wide_vec3 max_extent = wide_vec3_all(shape->max_extent);
    return (wide_aabb){wide_vec3_max(wide_vec3_sub(shape->offset, half), wide_vec3_neg(max_extent)),
                       wide_vec3_min(wide_vec3_add(shape->offset, half), max_extent)};
}

WIDE_INLINE wide_aabb aabb_of_shape(const wide_placement *shape, wide_aabb core, wide_vec3 centre_of_mass, wide margin)
{
    const wide_vec3 rounding = wide_scale(
        wide_vec3_add(wide_vec3_abs(centre_of_mass), wide_vec3_all(shape->max_extent)), wide_splat(POSITION_ROUNDING));
    const wide_aabb grown = padded(core, wide_vec3_add(wide_vec3_all(wide_add(shape->radius, margin)), rounding));
    return (wide_aabb){wide_vec3_add(centre_of_mass, grown.low), wide_vec3_add(centre_of_mass, grown.high)};
}

typedef struct collider_bundle {
    wide_index index, rows;
    wide_vec3 centre_of_mass;
} collider_bundle;

/* Also prefetches for a later bundle: the bodies' rows are sorted by place, so a list of colliders visits them at
 * random. */
static void read_bundle(const crm_bodies *bodies, const crm_colliders *colliders, const uint32_t *list, uint32_t first,
                        uint32_t count, bool needs_motion, collider_bundle *bundle)
{
    enum { DISTANCE = 16 };
    const wide_index index = wide_index_from(list, first, count),
                     rows = wide_rows_of_colliders(bodies, colliders, index);
    *bundle = (collider_bundle){index, rows, wide_centre_offset(bodies, (wide_index){{0}}, rows)};
    for (uint32_t i = first + DISTANCE; i < min_u32(first + DISTANCE + WIDE_LANES, count); i++) {
        const uint32_t row = crm_body_row(bodies, colliders->body[list[i]]);
        crm_prefetch(&bodies->position[row]);
        crm_prefetch(&bodies->rotation[row]);
        crm_prefetch(&colliders->placement[list[i]].offset);
        crm_prefetch(&colliders->aabb[list[i]]);
        if (!needs_motion) continue;
        crm_prefetch(&bodies->displacement[row]);
        crm_prefetch(&bodies->velocity[row]);
        crm_prefetch(&bodies->external_dv[row]);
    }
}

/* Returns whether rotation matters to any of the shapes. It does not to a sphere about its centre of mass, and then
 * only `radius` and `max_extent` are set. */
static bool place(const crm_bodies *bodies, const crm_colliders *colliders, const collider_bundle *bundle,
                  wide_placement *shape)
{
    const wide_records records = WIDE_AT(colliders->placement, bundle->index.of);
    shape->max_extent = wide_read(records, offsetof(crm_placement, offset)).w;
    if (wide_all(wide_equal(shape->max_extent, wide_zero()))) {
        shape->radius = wide_read(records, offsetof(crm_placement, geometry)).w;
        return false;
    }
    WIDE_NAME(crm_place_colliders)(bodies, colliders, &bundle->index, &bundle->rows, shape);
    return true;
}

/* The linear or the angular part of a body's predicted displacement over the step. */
WIDE_INLINE wide_vec3 predicted(const crm_bodies *bodies, const crm_step *step, const wide_index *rows, size_t part)
{
    const wide_vec3 velocity = wide_xyz(wide_read(WIDE_AT(bodies->velocity, rows->of), part)),
                    dv = wide_xyz(wide_read(WIDE_AT(bodies->external_dv, rows->of), part));
    return wide_scale(wide_add_scaled(velocity, dv, wide_splat(0.5f * (float)step->substep_count)),
                      wide_splat(step->dt));
}

/* Fattens an AABB. The stretch varies with the low three bits of the collider index, so that bodies that fall together
 * do not all escape their AABBs in the same step. */
WIDE_INLINE wide_aabb fattened(wide_aabb needed, wide_vec3 step_displacement, wide inner_radius, wide_index colliders)
{
    wide stagger = wide_splat(1 - 3.5f * CRM_AABB_STAGGER);
    for (uint32_t bit = 1; bit < 8; bit *= 2)
        stagger =
            wide_add(stagger, wide_keep(wide_has_flag(colliders.of, bit), wide_splat((float)bit * CRM_AABB_STAGGER)));
    const wide_vec3 max_stretch = wide_vec3_all(wide_times(inner_radius, CRM_AABB_MAX_STRETCH));
    const wide_vec3 stretch = wide_vec3_min(
        wide_vec3_max(wide_scale(step_displacement, wide_splat(CRM_AABB_LOOKAHEAD)), wide_vec3_neg(max_stretch)),
        max_stretch);
    return padded(swept(needed, wide_scale(stretch, stagger)),
                  wide_vec3_all(wide_times(inner_radius, CRM_AABB_MARGIN)));
}

/* Stores the AABBs of the lanes in `lane_bits`, lists their colliders in `escaped`, and returns the count. */
static uint32_t replace_aabbs(const crm_colliders *colliders, const wide_index *index, uint32_t lane_bits,
                              const wide_aabb *aabb, uint32_t *escaped)
{
    crm_aabb lanes[WIDE_LANES] = {0};
    write_aabb(WIDE_FROM(lanes, 0), *aabb);
    uint32_t count = 0;
    for (; lane_bits; lane_bits &= lane_bits - 1) {
        const uint32_t lane = lowest_bit(lane_bits);
        colliders->aabb[escaped[count++] = index->of[lane]] = lanes[lane];
    }
    return count;
}

static uint32_t aabbs_for_step(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                               float substep_start, const uint32_t *list, uint32_t count, uint32_t *escaped)
{
    (void)substep_start;
    uint32_t escaped_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        collider_bundle bundle;
        read_bundle(bodies, colliders, list, first, count, true, &bundle);
        const size_t linear = offsetof(crm_motion, linear), angular = offsetof(crm_motion, angular);
        const wide_records displacements = WIDE_AT(bodies->displacement, bundle.rows.of);
        wide_placement shape;
        const bool turns = place(bodies, colliders, &bundle, &shape);
        wide_quad last = wide_quad_of(wide_xyz(wide_read(displacements, linear)), wide_zero()),
                  next = wide_quad_of(predicted(bodies, step, &bundle.rows, linear), wide_zero());
        wide_aabb core = {wide_vec3_zero(), wide_vec3_zero()};
        if (turns) {
            const wide_motion next_motion = {wide_xyz(next), predicted(bodies, step, &bundle.rows, angular)};
            last = motion_bound_of(&shape, (wide_motion){wide_xyz(last), wide_xyz(wide_read(displacements, angular))});
            next = motion_bound_of(&shape, next_motion);
            /* Where the translation includes some of the turn, the rest of it is not about the centre of mass. */
            shape.max_extent = wide_add(
                shape.max_extent, wide_keep(wide_not(wide_vec3_equal(wide_xyz(next), next_motion.linear)), next.w));
            core = aabb_of_core(&shape, next.w);
        }
        const wide_records motion_bounds = WIDE_AT(colliders->motion_bound, bundle.index.of);
        wide_write(motion_bounds, offsetof(crm_motion_bound, last_translation), last);
        wide_write(motion_bounds, offsetof(crm_motion_bound, next_translation), next);

        const wide inner_radius = wide_gather(colliders->inner_radius, bundle.index);
        const wide_aabb needed =
            swept(aabb_of_shape(&shape, core, bundle.centre_of_mass, wide_speculative_margin(inner_radius, step)),
                  wide_xyz(next));
        const wide_aabb old = read_aabb(WIDE_AT(colliders->aabb, bundle.index.of)),
                        fat = fattened(needed, wide_xyz(next), inner_radius, bundle.index);
        /* Also replace an AABB that is too large, as after a body slows down: it would make needless pairs. */
        const wide_mask fits =
            wide_and(contains(old, needed), wide_less(extent_sum(old), wide_times(extent_sum(fat), 1.2f)));
        const uint32_t lane_bits = ~wide_mask_bits(fits) & wide_live_bits(count - first);
        if (lane_bits)
            escaped_count += replace_aabbs(colliders, &bundle.index, lane_bits, &fat, escaped + escaped_count);
    }
    return escaped_count;
}

static uint32_t aabbs_after_impact(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                                   float substep_start, const uint32_t *list, uint32_t count, uint32_t *escaped)
{
    uint32_t escaped_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        collider_bundle bundle;
        read_bundle(bodies, colliders, list, first, count, true, &bundle);
        wide_trajectory trajectory;
        WIDE_NAME(crm_read_trajectory)(bodies, &bundle.rows, step->h, &trajectory);
        wide_trajectory_point now;
        WIDE_NAME(crm_trajectory_at)
        (bodies, &trajectory, wide_sub(trajectory.checkpoint_time, wide_splat(substep_start)), &now);
        const wide time_left = wide_sub(wide_splat(step->dt), trajectory.checkpoint_time);
        const wide_motion mean_dv = wide_motion_scale(trajectory.acceleration, wide_times(time_left, 0.5f));
        const wide_motion next_motion = wide_motion_scale(wide_motion_add(now.velocity, mean_dv), time_left);

        const wide_placement shape = wide_rotate_placement(wide_read_placement(colliders, bundle.index), now.rotation);
        const wide inner_radius = wide_gather(colliders->inner_radius, bundle.index);
        const wide_vec3 centre = wide_vec3_add(bundle.centre_of_mass, now.displacement.linear);
        const wide arc = rotation_arc(next_motion.angular, shape.max_extent);
        const wide_aabb needed =
            swept(aabb_of_shape(&shape, aabb_of_core(&shape, arc), centre, wide_speculative_margin(inner_radius, step)),
                  next_motion.linear);

        const wide_aabb old = read_aabb(WIDE_AT(colliders->aabb, bundle.index.of));
        const wide_aabb grown = {wide_vec3_min(old.low, needed.low), wide_vec3_max(old.high, needed.high)};
        const uint32_t lane_bits = ~wide_mask_bits(contains(old, needed)) & wide_live_bits(count - first);
        if (lane_bits)
            escaped_count += replace_aabbs(colliders, &bundle.index, lane_bits, &grown, escaped + escaped_count);
    }
    return escaped_count;
}

/* How much further one motion bound reaches than another. */
WIDE_INLINE wide surprise_of(wide_quad bound, wide_quad expected)
{
    return wide_add(wide_length(wide_vec3_sub(wide_xyz(bound), wide_xyz(expected))),
                    wide_max(wide_sub(bound.w, expected.w), wide_zero()));
}

static uint32_t find_strays(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                            float substep_start, const uint32_t *list, uint32_t count, uint32_t *strays)
{
    uint32_t stray_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        const wide_index index = wide_index_from(list, first, count),
                         rows = wide_rows_of_colliders(bodies, colliders, index);
        const wide_motion motion =
            wide_motion_add(wide_read_motion(WIDE_AT(bodies->displacement, rows.of)),
                            wide_motion_scale(wide_read_motion(WIDE_AT(bodies->velocity, rows.of)),
                                              wide_splat(step->dt - substep_start)));
        const wide_records bounds = WIDE_AT(colliders->motion_bound, index.of);
        const wide_quad expected = wide_read(bounds, offsetof(crm_motion_bound, next_translation));
        const wide allowed = wide_add(wide_times(wide_gather(colliders->inner_radius, index), CRM_CCD_DISTANCE),
                                      wide_splat(step->fall_distance));
        /* Most links pass by a bound that needs no pose. */
        const wide_quad offset = wide_read(WIDE_AT(colliders->placement, index.of), offsetof(crm_placement, offset));
        const wide at_most =
            wide_add_product(surprise_of(wide_quad_of(motion.linear, rotation_arc(motion.angular, offset.w)), expected),
                             wide_length(motion.angular), wide_length(wide_xyz(offset)));
        uint32_t bits = wide_mask_bits(wide_greater_equal(at_most, allowed)) & wide_live_bits(count - first);
        if (!bits) continue;

        wide_placement shape;
        WIDE_NAME(crm_place_colliders)(bodies, colliders, &index, &rows, &shape);
        const wide_quad next = motion_bound_of(&shape, motion);
        bits &= wide_mask_bits(wide_greater_equal(surprise_of(next, expected), allowed));
        if (!bits) continue;
        crm_motion_bound sink;
        wide_write(wide_records_only(bounds, bits, &sink), offsetof(crm_motion_bound, next_translation), next);
        for (; bits; bits &= bits - 1) strays[stray_count++] = index.of[lowest_bit(bits)];
    }
    return stray_count;
}

static wide_aabb tight_aabb(const crm_bodies *bodies, const crm_colliders *colliders, const collider_bundle *bundle)
{
    wide_placement shape;
    wide_aabb core = {wide_vec3_zero(), wide_vec3_zero()};
    if (place(bodies, colliders, bundle, &shape)) core = aabb_of_core(&shape, wide_zero());
    return aabb_of_shape(&shape, core, bundle->centre_of_mass, wide_zero());
}

static uint32_t aabbs_after_step(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                                 float substep_start, const uint32_t *list, uint32_t count, uint32_t *escaped)
{
    (void)step;
    (void)substep_start;
    uint32_t escaped_count = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        collider_bundle bundle;
        read_bundle(bodies, colliders, list, first, count, false, &bundle);
        const wide_aabb needed = tight_aabb(bodies, colliders, &bundle);
        const wide_mask fits = contains(read_aabb(WIDE_AT(colliders->aabb, bundle.index.of)), needed);
        const uint32_t lane_bits = ~wide_mask_bits(fits) & wide_live_bits(count - first);
        if (lane_bits)
            escaped_count += replace_aabbs(colliders, &bundle.index, lane_bits, &needed, escaped + escaped_count);
    }
    return escaped_count;
}

static void aabbs_at_pose(const crm_bodies *bodies, const crm_colliders *colliders, const uint32_t *list,
                          uint32_t count)
{
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        collider_bundle bundle;
        read_bundle(bodies, colliders, list, first, count, false, &bundle);
        write_aabb(WIDE_AT(colliders->aabb, bundle.index.of), tight_aabb(bodies, colliders, &bundle));
    }
}

static void aabb_at_pose(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t collider)
{
    const uint32_t row = crm_body_row(bodies, colliders->body[collider]);
    const wide_placement shape = wide_rotate_placement(wide_splat_placement(&colliders->placement[collider]),
                                                       wide_quat_splat(bodies->rotation[row]));
    const wide_vec3 centre_of_mass = wide_vec3_splat(pos_sub(bodies->position[row].at, bodies->position[0].at));
    const wide_aabb aabb = aabb_of_shape(&shape, aabb_of_core(&shape, wide_zero()), centre_of_mass, wide_zero());
    colliders->aabb[collider] =
        (crm_aabb){{wide_lane(&aabb.low.x, 0), wide_lane(&aabb.low.y, 0), wide_lane(&aabb.low.z, 0), 0},
                   {wide_lane(&aabb.high.x, 0), wide_lane(&aabb.high.y, 0), wide_lane(&aabb.high.z, 0), 0}};
}

static uint32_t query_one(const crm_tree *tree, const crm_aabb *aabb, uint32_t *found)
{
    return query_tree(tree, aabb, found);
}

const crm_broad_kernels WIDE_NAME(crm_broad_kernels) = {aabbs_for_step,
                                                        aabbs_after_impact,
                                                        find_strays,
                                                        aabbs_after_step,
                                                        aabbs_at_pose,
                                                        aabb_at_pose,
                                                        query_one,
                                                        WIDE_NAME(crm_query_tree_many),
                                                        WIDE_NAME(crm_find_parent)};
