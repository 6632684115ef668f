/* Collision of general convex shapes: every kind but the plane, a single triangle included. Each lane holds one pair,
 * and all lanes of a call have the same two kinds. Vectors are in world axes. pairs/manifold.h defines the terms.
 *
 * A shape is a core plus a radius. The stages work on the cores, and the radii are subtracted at the end. Each call
 * builds the whole manifold. Its only input from an earlier step is the last normal, which warm starts GJK.
 *
 *   1. support.c   Support functions: a core's furthest point along a direction. Stages 2 and 3 need nothing else.
 *                  hulls.c has the hull's.
 *   2. gjk.c       The normal and separation, starting from the last normal: GJK while the cores are apart, and depth
 *                  refinement once they penetrate. That finds a local minimum of the penetration depth.
 *   3. epa.c       EPA finds the global minimum. It runs only if the penetration is deep, or there is no last normal.
 *   4. feature.c   Each shape's supporting feature along the normal: a face or an edge.
 *   5. convex.c    Snaps the normal to a face normal, if it is nearly that. If either shape is a cylinder or a cone,
 *                  it may also snap to the cross product of the two edges.
 *   6. clip.c      Clips the features against each other, and reduces the result to at most four points.
 *
 * Most pairs of spheres, capsules and boxes have faster kernels in pairs/; box against box uses SAT. mesh/ adds the
 * handling of internal edges for the triangles of a mesh. */
#ifndef CAROM_NARROWPHASE_CONVEX_CONVEX_H
#define CAROM_NARROWPHASE_CONVEX_CONVEX_H

#include "narrowphase/pairs/manifold.h"

/* The support function: the shape's furthest point along a unit direction, from its centre, radius included. */
void WIDE_NAME(crm_convex_support)(crm_shape_kind kind, const wide_shape *shape, const wide_vec3 *direction,
                                   wide_vec3 *point);

/* How much further a core extends along `later` than along `direction`. Both are in its own axes. */
void WIDE_NAME(crm_support_growth)(crm_shape_kind kind, const wide_shape *shape, const wide_vec3 *direction,
                                   const wide_vec3 *later, wide *growth);

/* How far a hull, a frustum or a tapered capsule extends along a direction in its own axes, for lanes of mixed kinds.
 * Sets `extent` in the lanes whose bits are set. */
void WIDE_NAME(crm_extents_in_lanes)(const carom_shape *const shapes[WIDE_LANES], uint32_t lane_bits,
                                     const wide_vec3 *direction, wide *extent);

typedef struct wide_separation {
    wide_vec3 normal; /* these two are as in a wide_manifold */
    wide separation;
    wide_vec3 point; /* witness: a's closest or deepest, from a's centre; b's is separation * normal further on */
} wide_separation;

/* Stages 1 to 3. The kinds may come in either order, here and below. Up to pair->reach, the separation is the distance,
 * or minus the penetration depth. Beyond it, the separation is only a lower bound on the distance. */
void WIDE_NAME(crm_convex_separation)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                      wide_separation *found);

/* Stages 4 and 6: the manifold along a given unit normal from a to b. Gaps and separation are measured along that
 * normal. If the features do not overlap when projected along it, there are no points, even if the separation is
 * negative. */
void WIDE_NAME(crm_convex_manifold_along)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                          const wide_vec3 *normal, wide_manifold *manifold);

/* All stages. This is the kernel of every pair of kinds that has none of its own. */
void WIDE_NAME(crm_convex_convex)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                  wide_manifold *manifold);

/* b is a plane, which gives the normal. The points are the corners of a's supporting feature. */
void WIDE_NAME(crm_convex_plane)(crm_shape_kind kind_a, const wide_shape_pair *pair, wide_manifold *manifold);

#endif
