/* Shape casts and distance queries against a bundle of targets.
 *
 * A shape cast uses conservative advancement (van den Bergen, "Ray Casting against General Convex Objects with
 * Application to Continuous Collision Detection", 2004). With separation s, normal n and unit direction d, each
 * iteration advances the probe almost to the separating plane:
 *     t += (s - tolerance / 2) / (n . d)
 * The separation is a convex function of t, so this is Newton's method: it never overshoots, and converges quickly.
 *
 * The first advance is in closed form where it can be: to a triangle's plane, to a box's faces, or for a box to the
 * end. That rules out most targets, and most hits then take a single separation. */
#include "query/bundle.h"

#include "narrowphase/mesh/triangle.h"
#include "query/ray_convex.h"

/* A cast stops within a tolerance of its target: a fraction of the smaller shape's radius, plus a rounding term for
 * both radii and the offset. */
#define TOLERANCE_FRACTION 1e-5f
#define TOLERANCE_ROUNDING 5e-7f

/* Even a grazing cast halves its remaining distance per iteration. One that runs out of iterations reports a hit
 * where it is, short of the contact. */
enum { MAX_ITERATIONS = 48 };

void WIDE_NAME(crm_open_bundle)(const crm_probe *probe, carom_quat rotation, carom_pos direction, probe_bundle *bundle)
{
    const crm_geometry geometry = probe->shape->geometry;
    bundle->type = probe->type;
    bundle->wants_first_only = false;
    bundle->probe_kind = probe->shape->kind;
    bundle->pair.a = (wide_shape){wide_quat_splat(rotation), wide_vec3_splat(geometry.core),
                                  wide_splat(geometry.radius), &bundle->probe_detail};
    bundle->pair.b.detail = &bundle->target_detail;
    bundle->pair.reach = wide_splat(probe->type == CRM_PROBE_CAST ? CRM_UNLIMITED_DISTANCE : probe->max_distance);
    bundle->direction = wide_vec3_splat(narrowed(direction));
    for (size_t lane = 0; lane < WIDE_LANES; lane++) bundle->probe_detail.source[lane] = probe->shape;
}

WIDE_INLINE wide cast_tolerance(const probe_bundle *bundle)
{
    const wide probe_radius = wide_add(wide_length(bundle->pair.a.core), bundle->pair.a.radius);
    const wide extent = wide_add(wide_add(probe_radius, bundle->target_radius), wide_length(bundle->pair.offset));
    const wide smaller = bundle->kind == CRM_PLANE ? probe_radius : wide_min(probe_radius, bundle->target_radius);
    return wide_add(wide_times(smaller, TOLERANCE_FRACTION), wide_times(extent, TOLERANCE_ROUNDING));
}

/* How far the probe's bounding box reaches along a unit vector. */
static wide reach_along(const probe_bundle *bundle, wide_vec3 unit)
{
    const wide_shape *const probe = &bundle->pair.a;
    return wide_add(probe->radius, wide_dot(wide_vec3_abs(wide_unrotate(probe->rotation, unit)), probe->core));
}

WIDE_INLINE wide extent_along(const probe_bundle *bundle, wide_vec3 unit)
{
    return bundle->probe_kind == CRM_SPHERE ? bundle->pair.a.radius : reach_along(bundle, unit);
}

/* Where the probe's centre is inside a box whose faces have moved out by the probe's extent and a gap. */
WIDE_INLINE interval clip_to_grown_box(const probe_bundle *bundle, wide gap)
{
    const wide_axes axes = wide_axes_of(bundle->pair.b.rotation);
    const wide_vec3 extents = {extent_along(bundle, axes.x), extent_along(bundle, axes.y),
                               extent_along(bundle, axes.z)};
    return clip_to_box(
        (line){wide_vec3_neg(wide_into_axes(axes, bundle->pair.offset)), wide_into_axes(axes, bundle->direction)},
        wide_vec3_add(bundle->pair.b.core, wide_vec3_add(extents, wide_vec3_all(gap))));
}

/* The normal towards a triangle's plane, and the gap between that and the probe's bounding box. */
WIDE_INLINE separating_axis gap_to_plane(const probe_bundle *bundle)
{
    const wide_vec3 *const corner = bundle->target_detail.corner;
    const separating_axis any = {{wide_zero(), wide_one(), wide_zero()}, wide_zero()};
    const wide_vec3 normal = axis_along(wide_cross(corner[1], corner[2]), any).normal;
    const wide distance = wide_dot(normal, bundle->pair.offset);
    /* A sliver's normal is mostly rounding, and its far corners may lie off the plane. */
    const wide warp = wide_max(wide_abs(wide_dot(normal, corner[1])), wide_abs(wide_dot(normal, corner[2])));
    return (separating_axis){wide_vec3_flip_sign(normal, wide_vec3_all(distance)),
                             wide_sub(wide_abs(distance), wide_add(extent_along(bundle, normal), warp))};
}

/* Returns the lanes that may be hit. */
WIDE_INLINE wide_mask advance_in_closed_form(probe_bundle *bundle, wide tolerance, wide *advanced)
{
    wide_mask may_hit = bundle->is_live;
    if (bundle->kind == CRM_TRIANGLE) {
        const separating_axis plane = gap_to_plane(bundle);
        const wide closing = wide_dot(plane.normal, bundle->direction);
        const wide_mask is_apart = wide_greater(plane.separation, tolerance);
        const wide gap = wide_sub(plane.separation, wide_times(tolerance, 0.5f));
        may_hit = wide_and_not(may_hit, wide_and(is_apart, wide_less(wide_mul(closing, bundle->limit), gap)));
        *advanced = wide_keep(wide_and(may_hit, is_apart), wide_div(gap, closing));
    }
    if (bundle->kind == CRM_BOX && bundle->probe_kind != CRM_BOX) {
        const interval inside = clip_to_grown_box(bundle, wide_times(tolerance, 0.5f));
        const wide enter = wide_max(inside.enter, wide_zero());
        may_hit = wide_and(may_hit, wide_less_equal(enter, inside.leave));
        *advanced = wide_keep(may_hit, enter);
    }
    if (bundle->probe_kind == CRM_BOX && (bundle->kind == CRM_BOX || bundle->kind == CRM_TRIANGLE) &&
        wide_any(may_hit)) {
        wide contact;
        WIDE_NAME(crm_sweep_box)(bundle, &may_hit, &contact, &bundle->pair.hint);
        const wide short_by = wide_div(wide_times(tolerance, 0.5f), wide_dot(bundle->pair.hint, bundle->direction));
        *advanced = wide_keep(may_hit, wide_max(wide_sub(contact, wide_abs(short_by)), *advanced));
    }
    return wide_and(may_hit, wide_less_equal(*advanced, bundle->limit));
}

/* In every lane. Which lanes it prunes depends on the width, but the first hit does not. */
WIDE_INLINE wide first_stop(wide_mask stops, wide advanced)
{
    return wide_neg(wide_max_of_lanes(wide_select(stops, wide_neg(advanced), wide_splat(-INFINITY))));
}

/* A probe that would end up penetrating by at most half the tolerance misses, so that it can slide along a surface that
 * it touches. */
static void cast_bundle(probe_bundle *bundle, probe_result *result)
{
    const wide_vec3 start = bundle->pair.offset;
    const wide tolerance = cast_tolerance(bundle), half_tolerance = wide_times(tolerance, 0.5f);
    wide_mask moving = advance_in_closed_form(bundle, tolerance, &result->advanced);
    wide limit = bundle->limit;
    for (uint32_t iteration = 0; wide_any(moving); iteration++) {
        bundle->pair.offset = wide_sub_scaled(start, bundle->direction, result->advanced);
        wide_separation next;
        WIDE_NAME(crm_probe_separation)(bundle, &moving, &next);
        const wide gap = next.separation, closing = wide_dot(next.normal, bundle->direction);
        if (iteration == 0) {
            const wide_mask at_start = wide_and(bundle->is_at_start, wide_equal(result->advanced, wide_zero()));
            result->is_inside = wide_and(wide_and(moving, at_start), wide_less(gap, wide_neg(tolerance)));
            result->is_hit = result->is_inside;
            result->at = next;
            moving = wide_and_not(moving, result->is_inside);
        } else {
            result->at = (wide_separation){wide_vec3_select(moving, next.normal, result->at.normal),
                                           wide_select(moving, gap, result->at.separation),
                                           wide_vec3_select(moving, next.point, result->at.point)};
        }
        const wide final_gap = wide_sub_product(gap, closing, wide_sub(bundle->remaining, result->advanced));
        moving = wide_and(moving,
                          wide_and(wide_greater(closing, wide_zero()), wide_less(final_gap, wide_neg(half_tolerance))));
        const wide_mask stops =
            iteration == MAX_ITERATIONS ? moving : wide_and(moving, wide_less_equal(gap, tolerance));
        result->is_hit = wide_or(result->is_hit, stops);
        const wide further = wide_add(result->advanced, wide_div(wide_sub(gap, half_tolerance), closing));
        if (bundle->wants_first_only) limit = wide_min(limit, wide_add(first_stop(stops, result->advanced), tolerance));
        moving = wide_and(wide_and_not(moving, stops), wide_less_equal(further, limit));
        result->advanced = wide_select(moving, further, result->advanced);
        bundle->pair.hint = next.normal;
    }
}

static void measure_bundle(probe_bundle *bundle, probe_result *result)
{
    wide_mask may_hit = bundle->is_live;
    if (bundle->kind == CRM_TRIANGLE) {
        const wide slack = wide_times(wide_add(wide_length(bundle->pair.offset), bundle->target_radius), ROUNDING);
        may_hit = wide_and(may_hit, wide_less_equal(gap_to_plane(bundle).separation, wide_add(bundle->limit, slack)));
    }
    if (!wide_any(may_hit)) return;
    WIDE_NAME(crm_probe_separation)(bundle, &may_hit, &result->at);
    result->is_hit = wide_and(may_hit, wide_less_equal(result->at.separation, bundle->pair.reach));
    result->is_inside = wide_less(result->at.separation, wide_zero());
}

void WIDE_NAME(crm_test_bundle)(probe_bundle *bundle, probe_result *result)
{
    bundle->pair.hint = wide_vec3_zero();
    result->is_hit = result->is_inside = wide_false();
    result->advanced = wide_zero();
    if (bundle->type == CRM_PROBE_CAST)
        cast_bundle(bundle, result);
    else
        measure_bundle(bundle, result);
}
