/* The closest points of a capsule's core and an edge, found as in pairs/capsule_capsule.c. */
#ifndef CAROM_NARROWPHASE_MESH_CAPSULE_EDGE_H
#define CAROM_NARROWPHASE_MESH_CAPSULE_EDGE_H

#include "narrowphase/pairs/capsule.h"

typedef struct edge_witness {
    wide_vec3 between; /* from the core to the edge */
    wide along;        /* the position on the core */
} edge_witness;

WIDE_INLINE edge_witness closest_to_edge(wide_vec3 direction, wide half_height, wide_vec3 corner, wide_vec3 edge)
{
    const wide_vec3 across = wide_sub_scaled(edge, direction, wide_dot(edge, direction));
    const wide on_lines =
        wide_mul(wide_neg(wide_dot(corner, across)), wide_inverse_or_zero(wide_length_squared(across)));
    const wide_vec3 guess = wide_add_scaled(corner, edge, wide_clamp(on_lines, wide_zero(), wide_one()));
    const wide along = clamp_within(wide_dot(guess, direction), half_height);
    const wide_vec3 start = wide_sub_scaled(corner, direction, along);
    const wide fraction = wide_mul(wide_neg(wide_dot(start, edge)), wide_inverse_or_zero(wide_length_squared(edge)));
    const wide_vec3 between = wide_add_scaled(start, edge, wide_clamp(fraction, wide_zero(), wide_one()));
    return (edge_witness){perpendicular_to_core(between, direction, along, half_height), along};
}

#endif
