/* Support functions of convex cores, one shape per lane. For a convex set A and a direction d,
 *
 *     support_A(d) = the point x of A with the largest x . d
 *
 * The Minkowski difference A - B = {a - b} is convex, and contains the origin exactly when A and B intersect. It is
 * never built, since its support function follows from theirs:
 *
 *     support_(A-B)(d) = support_A(d) - support_B(-d)
 *
 * See van den Bergen, "Collision Detection in Interactive 3D Environments" (2004). */
#ifndef CAROM_NARROWPHASE_CONVEX_SUPPORT_H
#define CAROM_NARROWPHASE_CONVEX_SUPPORT_H

#include "narrowphase/convex/convex.h"
#include "narrowphase/pairs/pairs.h"
#include "shape/hull/hull.h"
#include "simd/index.h"

/* A core, with its data gathered into lanes once for many support queries. */
typedef struct support_map {
    crm_shape_kind kind;
    wide_axes axes;
    wide_vec3 half; /* half extents of the core's bounding box */
    wide radius;
    wide extent; /* the length of `half`, plus the radius; rounding errors scale with this */
    wide size;   /* its inner radius; for a triangle, which has none, its extent */

    wide_quad ends; /* the crm_ends of a frustum or a tapered capsule */
    const crm_hull *hull[WIDE_LANES];
    wide_records hull_vertices;
    /* The vertices of a triangle or a hull. vertex_count is set for hulls only, and is the largest in any lane: a hull
     * with fewer repeats its last. */
    uint32_t vertex_count;
    wide_vec3 vertex[CAROM_MAX_HULL_VERTICES];
} support_map;

typedef struct support_pair {
    support_map a, b;
    wide_vec3 offset; /* from a's centre to b's */
    wide radii;       /* a.radius + b.radius */
    wide size;        /* min(a.size, b.size) */
    wide tolerance;   /* lengths closer than this are equal */
} support_pair;

void WIDE_NAME(crm_prepare_support)(crm_shape_kind kind, const wide_shape *shape, support_map *prepared);
void WIDE_NAME(crm_prepare_support_pair)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                         support_pair *prepared);

/* A point of the cores' Minkowski difference a - b, and the point of a that produced it, from a's centre. */
typedef struct minkowski_point {
    wide_vec3 at, on_a;
} minkowski_point;

/* The support point of the Minkowski difference along a unit direction in world axes. */
void WIDE_NAME(crm_minkowski_support)(const support_pair *pair, const wide_vec3 *direction, minkowski_point *point);

/* How far the shape reaches from its centre along a unit direction in world axes, radius included. */
void WIDE_NAME(crm_support_extent)(const support_map *shape, const wide_vec3 *direction, wide *extent);

/* crm_convex_manifold_along, for shapes that are already prepared. */
void WIDE_NAME(crm_clip_along)(const support_pair *pair, const wide_vec3 *normal, wide reach, wide_manifold *manifold);

/* a normalised, or `otherwise` where it is too short for that. */
WIDE_INLINE wide_vec3 unit_or(wide_vec3 a, wide_vec3 otherwise)
{
    return axis_along(a, (separating_axis){otherwise, wide_zero()}).normal;
}

WIDE_INLINE bool is_polytope(crm_shape_kind kind)
{
    return kind == CRM_BOX || kind == CRM_HULL || kind == CRM_TRIANGLE;
}

/* The index of a hull's support vertex, by linear search; the first wins a tie. Directions here and below are in the
 * shape's local axes. */
WIDE_INLINE wide_index support_vertex(const support_map *shape, wide_vec3 direction)
{
    wide max_height = wide_dot(shape->vertex[0], direction), index = wide_zero(), best = wide_zero();
    for (uint32_t i = 1; i < shape->vertex_count; i++) {
        const wide height = wide_dot(shape->vertex[i], direction);
        index = wide_add(index, wide_one());
        best = wide_max(best, wide_keep(wide_greater(height, max_height), index));
        max_height = wide_max(height, max_height);
    }
    return wide_to_index(best);
}

WIDE_INLINE wide_vec3 hull_vertex(const support_map *shape, wide_index index)
{
    wide_records records = shape->hull_vertices;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) records.at[lane] += index.of[lane] * sizeof(crm_hull_vertex);
    return wide_xyz(wide_read(records, 0));
}

/* An edge, with its further end along some direction first. */
typedef struct segment {
    wide_vec3 first, second;
} segment;

WIDE_INLINE segment further_first(wide_vec3 p, wide_vec3 q, wide_vec3 direction)
{
    const wide_mask swap = wide_greater(wide_dot(wide_vec3_sub(q, p), direction), wide_zero());
    return (segment){wide_vec3_select(swap, q, p), wide_vec3_select(swap, p, q)};
}

/* The direction's component perpendicular to y, normalised; x if it has none. */
WIDE_INLINE wide_vec3 radial_direction(wide_vec3 direction)
{
    return unit_or((wide_vec3){direction.x, wide_zero(), direction.z},
                   (wide_vec3){wide_one(), wide_zero(), wide_zero()});
}

/* The support points of the two discs that end a frustum, or the two spheres that end a tapered capsule. The core is
 * the convex hull of its ends, so the first is the core's support point. */
WIDE_INLINE segment support_of_ends(const support_map *shape, wide_vec3 direction)
{
    const wide_vec3 outward = shape->kind == CRM_FRUSTUM ? radial_direction(direction) : direction;
    wide_vec3 bottom = wide_scale(outward, shape->ends.y), top = wide_scale(outward, shape->ends.w);
    bottom.y = wide_add(bottom.y, shape->ends.x);
    top.y = wide_add(top.y, shape->ends.z);
    return further_first(bottom, top, direction);
}

/* A triangle's support vertex, and the next furthest. */
WIDE_INLINE segment support_of_triangle(const support_map *shape, wide_vec3 direction)
{
    const segment two = further_first(shape->vertex[0], shape->vertex[1], direction);
    return further_first(two.first, further_first(two.second, shape->vertex[2], direction).first, direction);
}

#endif
