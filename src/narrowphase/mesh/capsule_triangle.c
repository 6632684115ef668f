/* Capsule against triangle. The normal is the axis with the largest separation among the face normal, the vector
 * between the closest points of the core and the edges, and, for a core that pierces the triangle, the core crossed
 * with each edge. With the core at t d for |t| <= h and the triangle's corners p, the separation along a unit axis n is
 *
 *     s(n) = min of n . p[i] - h |n . d| - radius
 *
 * The points are those of pairs/capsule.h. The core's interval is the part over the face, or else that alongside an
 * edge. */
#include "narrowphase/mesh/capsule_edge.h"
#include "narrowphase/mesh/triangle.h"
#include "narrowphase/pairs/box.h"

/* The core is clipped to the face if the contact normal is this close to the face normal. */
#define FACE_COSINE 0.97f

void WIDE_NAME(crm_capsule_triangle_separation)(const wide_shape_pair *pair, const wide_triangle *triangle,
                                                wide_separation *found)
{
    const wide_vec3 direction = wide_axes_of(pair->a.rotation).y;
    const wide half_height = pair->a.core.y;
    edge_witness nearest = {wide_vec3_zero(), wide_zero()};
    wide min_squared = wide_splat(INFINITY);
    separating_axis edge_axis = {triangle->normal, wide_splat(-CRM_NO_GAP)};
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++) {
        const edge_witness edge = closest_to_edge(direction, half_height, triangle->corner[i], triangle->edge[i]);
        const wide squared = wide_length_squared(edge.between);
        const wide_mask nearer = wide_less(squared, min_squared);
        nearest = (edge_witness){wide_vec3_select(nearer, edge.between, nearest.between),
                                 wide_select(nearer, edge.along, nearest.along)};
        min_squared = wide_min(squared, min_squared);
        const wide_vec3 axis = wide_cross(direction, triangle->edge[i]);
        const wide projected_radius = wide_mul(half_height, wide_abs(wide_dot(axis, direction)));
        edge_axis = better_axis(edge_axis, sat_either_way(triangle->corner, axis, projected_radius), wide_zero());
    }
    const wide projected_radius = wide_mul(half_height, wide_abs(wide_dot(nearest.between, direction)));
    edge_axis =
        better_axis(edge_axis, sat_either_way(triangle->corner, nearest.between, projected_radius), wide_zero());

    separating_axis face = towards_face(triangle);
    const wide slope = wide_dot(face.normal, direction);
    face.separation = wide_sub_product(face.separation, half_height, wide_abs(slope));
    const wide_mask by_edge = wide_greater(wide_sub(edge_axis.separation, triangle->rounding), face.separation);
    const separating_axis best = separating_axis_select(by_edge, edge_axis, face);
    const wide along = wide_select(by_edge, nearest.along, wide_flip_sign(half_height, slope));
    *found = (wide_separation){best.normal, wide_sub(best.separation, pair->a.radius),
                               wide_add_scaled(wide_scale(best.normal, pair->a.radius), direction, along)};
}

/* Keeps the part of a span of the core where (t direction - point) . inward >= -slack. */
WIDE_INLINE span clip_span(span whole, wide_vec3 direction, wide_vec3 point, wide_vec3 inward, wide slack)
{
    const wide rate = wide_dot(direction, inward), needed = wide_sub(wide_dot(point, inward), slack);
    const wide_mask rises = wide_greater_equal(rate, wide_zero());
    const wide bound = wide_div(needed, wide_max(wide_abs(rate), wide_splat(1e-20f)));
    return (span){wide_select(rises, wide_max(whole.low, bound), whole.low),
                  wide_select(rises, whole.high, wide_min(whole.high, wide_neg(bound)))};
}

/* An interval of the core, whose gap at t is gap + t gap_slope, before the radius is subtracted. */
typedef struct core_interval {
    span along;
    wide gap, gap_slope;
    wide_mask exists;
} core_interval;

WIDE_INLINE core_interval interval_over_face(const wide_triangle *triangle, wide_vec3 direction, span core,
                                             wide_vec3 normal)
{
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++)
        core = clip_span(core, direction, triangle->corner[i], wide_cross(triangle->normal, triangle->edge[i]),
                         wide_mul(triangle->rounding, wide_length(triangle->edge[i])));
    const wide_vec3 face = wide_vec3_flip_sign(triangle->normal, wide_vec3_all(wide_dot(normal, triangle->normal)));
    return (core_interval){
        core, wide_dot(face, triangle->corner[0]), wide_neg(wide_dot(face, direction)),
        wide_and(wide_less_equal(core.low, core.high), wide_greater(wide_dot(face, normal), wide_splat(FACE_COSINE)))};
}

/* The interval alongside the nearest edge, if the core is nearly parallel to it when projected along the normal. */
WIDE_INLINE core_interval interval_along_edge(const wide_triangle *triangle, wide_vec3 direction, span core,
                                              wide_vec3 normal, wide radius)
{
    wide_vec3 start = triangle->corner[0], edge = triangle->edge[0];
    wide min_distance = wide_splat(INFINITY);
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++) {
        const wide distance = wide_dot(normal, wide_vec3_add(triangle->corner[i], triangle->corner[(i + 1) % 3]));
        start = wide_vec3_select(wide_less(distance, min_distance), triangle->corner[i], start);
        edge = wide_vec3_select(wide_less(distance, min_distance), triangle->edge[i], edge);
        min_distance = wide_min(distance, min_distance);
    }
    core = clip_span(core, direction, start, edge, wide_zero());
    core = clip_span(core, direction, wide_vec3_add(start, edge), wide_vec3_neg(edge), wide_zero());

    const wide_vec3 rate = wide_scale(edge, wide_inverse_or_zero(wide_length_squared(edge)));
    const wide_vec3 between = wide_sub_scaled(start, edge, wide_dot(start, rate));
    const wide_vec3 divergence = wide_sub_scaled(direction, edge, wide_dot(direction, rate));
    const wide sideways = wide_mul(wide_length(wide_cross(divergence, normal)), wide_sub(core.high, core.low));
    return (core_interval){
        core, wide_dot(normal, between), wide_neg(wide_dot(normal, divergence)),
        wide_and(wide_less_equal(core.low, core.high), wide_less(sideways, wide_times(radius, MAX_LYING_SINE)))};
}

WIDE_INLINE core_point end_of(core_interval over, wide along, wide radius)
{
    const wide gap = wide_sub(wide_add_product(over.gap, over.gap_slope, along), radius);
    return (core_point){wide_keep(over.exists, along), wide_select(over.exists, gap, wide_splat(CRM_NO_GAP))};
}

void WIDE_NAME(crm_capsule_triangle_points)(const wide_shape_pair *pair, const wide_triangle *triangle,
                                            const wide_separation *found, const wide_mask *is_nearest,
                                            wide_manifold *manifold)
{
    const wide_vec3 direction = wide_axes_of(pair->a.rotation).y, normal = found->normal;
    const wide radius = pair->a.radius;
    const span core = {wide_neg(pair->a.core.y), pair->a.core.y};
    const core_interval face = interval_over_face(triangle, direction, core, normal);
    core_interval edge = interval_along_edge(triangle, direction, core, normal, radius);
    edge.exists = wide_and(edge.exists, *is_nearest);
    const core_point ends[2] = {
        core_point_select(face.exists, end_of(face, face.along.low, radius), end_of(edge, edge.along.low, radius)),
        core_point_select(face.exists, end_of(face, face.along.high, radius), end_of(edge, edge.along.high, radius)),
    };

    /* With the face normal, the deepest point must be over the face, and so is an end of the interval. */
    const wide_mask is_face_normal =
        wide_less(wide_length_squared(wide_cross(normal, triangle->normal)), wide_splat(PARALLEL_SINE_SQUARED));
    const core_point nearest = {wide_dot(wide_sub_scaled(found->point, normal, radius), direction), found->separation};
    const core_point deepest =
        core_point_select(wide_and_not(*is_nearest, wide_and(is_face_normal, face.exists)), nearest,
                          core_point_select(wide_less(ends[0].gap, ends[1].gap), ends[0], ends[1]));
    /* set_capsule_points takes the deepest point's gap from the separation. */
    manifold->separation = deepest.gap;
    set_capsule_points(pair, direction, deepest.along, ends, triangle->rounding, manifold);
    manifold->separation = found->separation;
}
