/* What can be asked of any convex shape, one a lane: every kind but the plane, a single triangle included.
 * All lanes of a call have the same kinds. Vectors are in the world's axes. */
#ifndef CAROM_NARROWPHASE_CONVEX_CONVEX_H
#define CAROM_NARROWPHASE_CONVEX_CONVEX_H

#include "narrowphase/pairs/manifold.h"

/* The shape's furthest point along a unit direction, from its centre, its radius included. */
void WIDE_NAME(crm_convex_support)(crm_shape_kind kind, const wide_shape *shape, const wide_vec3 *direction,
                                   wide_vec3 *point);

typedef struct wide_separation {
    wide_vec3 normal; /* these two are as in a wide_manifold */
    wide separation;
    wide_vec3 point; /* a's nearest or deepest, from a's centre; b's is separation * normal further on */
} wide_separation;

/* The kinds may come in either order, here and below. Within pair->reach the separation is the distance, or less the
 * depth; beyond it, it may fall short of the distance. */
void WIDE_NAME(crm_convex_separation)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                      wide_separation *found);

/* The manifold along a given unit normal from a to b: the features that face each other along it, clipped against
 * each other, with their gaps along it. The separation is that of the shapes' shadows on the normal. Where the
 * features pass each other by there is no point, even if that is negative. */
void WIDE_NAME(crm_convex_manifold_along)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                          const wide_vec3 *normal, wide_manifold *manifold);

/* The kernel of every pair that has none of its own. */
void WIDE_NAME(crm_convex_convex)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                  wide_manifold *manifold);

/* b is a plane. */
void WIDE_NAME(crm_convex_plane)(crm_shape_kind kind_a, const wide_shape_pair *pair, wide_manifold *manifold);

#endif
