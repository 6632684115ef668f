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
#include "narrowphase/convex/hulls.h"
#include "narrowphase/pairs/pairs.h"
#include "simd/index.h"

/* A core, with its data gathered into lanes once for many support queries. */
typedef struct support_map {
    crm_shape_kind kind;
    wide_axes axes;
    wide_vec3 half; /* half extents of the core's bounding box; unset for a triangle */
    wide radius;
    wide extent; /* the length of `half`, plus the radius; rounding errors scale with this */
    wide size;   /* its inner radius; for a triangle, which has none, its extent */

    wide_quad ends; /* the crm_ends of a frustum or a tapered capsule */
    /* A triangle is rotated once, when it is prepared, and its `axes` are the world's. Its normal is zero if it has no
     * area. */
    wide_vec3 vertex[3], normal;
    wide_hull hulls; /* points at `transposed`, so a support map must not be copied */
    transposed_hulls transposed;
} support_map;

typedef struct support_pair {
    support_map a, b;
    wide_vec3 offset; /* from a's centre to b's */
    wide radii;       /* a.radius + b.radius */
    wide size;        /* min(a.size, b.size) */
    wide tolerance;   /* lengths closer than this are equal */
    bool is_curved;   /* a core is: that of a frustum or a tapered capsule */
} support_pair;

void WIDE_NAME(crm_prepare_support)(crm_shape_kind kind, const wide_shape *shape, support_map *prepared);
void WIDE_NAME(crm_prepare_support_pair)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                         support_pair *prepared);

/* A point of the cores' Minkowski difference a - b, and the point of a that produced it, from a's centre. */
typedef struct minkowski_point {
    wide_vec3 at, on_a;
} minkowski_point;

/* The support point of the Minkowski difference along a direction in world axes, which must be a unit vector if the
 * pair is curved. It is meaningful only in the lanes of `lane_bits`. */
void WIDE_NAME(crm_minkowski_support)(const support_pair *pair, const wide_vec3 *direction, uint32_t lane_bits,
                                      minkowski_point *point);

/* How far the shape reaches from its centre along a unit direction in world axes, radius included. */
void WIDE_NAME(crm_support_extent)(const support_map *shape, const wide_vec3 *direction, wide *extent);

/* crm_convex_manifold_along, for shapes that are already prepared. */
void WIDE_NAME(crm_clip_along)(const support_pair *pair, const wide_vec3 *normal, wide reach, wide_manifold *manifold);

/* a normalised, or `otherwise` where it is too short for that. */
WIDE_INLINE wide_vec3 unit_or(wide_vec3 a, wide_vec3 otherwise)
{
    return axis_along(a, (separating_axis){otherwise, wide_zero()}).normal;
}

WIDE_INLINE bool has_ends(crm_shape_kind kind) { return kind == CRM_FRUSTUM || kind == CRM_TAPERED_CAPSULE; }

WIDE_INLINE bool is_polytope(crm_shape_kind kind)
{
    return kind == CRM_BOX || kind == CRM_HULL || kind == CRM_TRIANGLE;
}

/* An edge, with its further end along some direction first. Directions below are in the shape's local axes. */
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

/* The first of support_of_ends, out of line. */
void WIDE_NAME(crm_support_of_curved)(const support_map *shape, const wide_vec3 *direction, wide_vec3 *point);

/* For a kind that is neither a hull nor a triangle. The call gets a copy, so that the direction can stay in registers.
 */
WIDE_INLINE wide_vec3 support_of_primitive(const support_map *shape, wide_vec3 direction)
{
    if (!has_ends(shape->kind)) return wide_vec3_flip_sign(shape->half, direction);
    const wide_vec3 stored = direction;
    wide_vec3 point;
    WIDE_NAME(crm_support_of_curved)(shape, &stored, &point);
    return point;
}

#endif
