/* Merges manifolds that share a normal, such as those of a crate on several triangles of a floor. */
#ifndef CAROM_NARROWPHASE_PAIRS_MERGE_H
#define CAROM_NARROWPHASE_PAIRS_MERGE_H

#include "narrowphase/pairs/reduce.h"

/* Normals that are closer than this count as one. */
#define MERGE_COSINE 0.9999f
/* Points nearer than this count as one. */
#define MERGE_SPACING 0.01f /* sizes */
/* A point whose gap exceeds the deepest one's by this counts as half as far from it. */
#define MERGE_RISE 0.01f /* sizes */

/* The points need not be coplanar: a sled's nose is further out than the end of its runner, but the runner bears the
 * load. So they are seen in perspective, from just beyond the deepest. The corners of a flat face remain corners, and
 * hide the points that rise behind them. */
WIDE_INLINE void foreshorten(polygon *corners, wide_vec2 deepest, wide least_gap, wide rise)
{
    WIDE_NO_UNROLL
    for (size_t i = 0; i < POLYGON_CORNERS; i++) {
        const wide scale = wide_div(rise, wide_add(rise, wide_keep(wide_less(corners->gap[i], wide_splat(CRM_NO_GAP)),
                                                                   wide_sub(corners->gap[i], least_gap))));
        corners->at[i] = wide_vec2_add(deepest, wide_vec2_scale(wide_vec2_sub(corners->at[i], deepest), scale));
    }
}

/* In the lanes where both have points and the same normal, reduces their eight points to four, in `own`. Both must
 * measure their points from the same origin. */
static inline void merge_manifolds(wide_manifold *own, const wide_manifold *other, const wide *size)
{
    _Static_assert(POLYGON_CORNERS == 2 * CAROM_MAX_MANIFOLD_POINTS, "a polygon holds two manifolds");
    const wide none = wide_splat(CRM_NO_GAP);
    const wide_mask merges = wide_and(wide_greater(wide_dot(own->normal, other->normal), wide_splat(MERGE_COSINE)),
                                      wide_less(wide_max(own->gap[0], other->gap[0]), none));
    const wide_axes basis = wide_contact_basis(own->normal);
    wide_vec3 points[POLYGON_CORNERS];
    polygon corners;
    wide least_gap = none;
    for (size_t i = 0; i < POLYGON_CORNERS; i++) {
        const wide_manifold *const from = i < CAROM_MAX_MANIFOLD_POINTS ? own : other;
        points[i] = from->point[i % CAROM_MAX_MANIFOLD_POINTS];
        corners.gap[i] = from->gap[i % CAROM_MAX_MANIFOLD_POINTS];
        least_gap = wide_min(least_gap, corners.gap[i]);
        corners.at[i] = (wide_vec2){wide_dot(points[i], basis.x), wide_dot(points[i], basis.y)};
    }
    const wide_vec2 deepest = deepest_corner(&corners).at;
    foreshorten(&corners, deepest, least_gap, wide_times(*size, MERGE_RISE));
    const chosen_corners chosen =
        reduce_polygon(&corners, deepest, merges, wide_times(none, 0.5f), wide_times(*size, MERGE_SPACING));
    /* The reduction returns only positions in the plane, so find the point that each came from. */
    for (size_t k = 0; k < CAROM_MAX_MANIFOLD_POINTS; k++) {
        wide_vec3 point = wide_vec3_zero();
        wide gap = none, min_squared = wide_splat(INFINITY);
        for (size_t i = 0; i < POLYGON_CORNERS; i++) {
            const wide_vec2 off = wide_vec2_sub(corners.at[i], chosen.at[k]);
            const wide_mask nearer = wide_and(wide_and(chosen.present[k], wide_less(corners.gap[i], none)),
                                              wide_less(wide_vec2_dot(off, off), min_squared));
            min_squared = wide_select(nearer, wide_vec2_dot(off, off), min_squared);
            point = wide_vec3_select(nearer, points[i], point);
            gap = wide_select(nearer, corners.gap[i], gap);
        }
        own->point[k] = wide_vec3_select(merges, point, own->point[k]);
        own->gap[k] = wide_select(merges, gap, own->gap[k]);
    }
}

#endif
