/* A mesh's nodes and triangles in lanes, for kernels that search its tree. */
#ifndef CAROM_SHAPE_MESH_WIDE_MESH_H
#define CAROM_SHAPE_MESH_WIDE_MESH_H

#include "shape/mesh/mesh.h"
#include "simd/index.h"
#include "simd/vec3.h"

/* One corner of the unscaled boxes of a node's children, from `first` on: pass node->low or node->high. Children that
 * are not in use have no meaningful box. */
WIDE_INLINE wide_vec3 wide_mesh_child_corners(const crm_mesh_node *node, const uint8_t steps[3][CRM_MESH_WIDTH],
                                              uint32_t first)
{
    const wide_vec3 counted = {wide_load_bytes(steps[0] + first), wide_load_bytes(steps[1] + first),
                               wide_load_bytes(steps[2] + first)};
    const wide_vec3 origin = wide_vec3_splat((carom_vec3){node->origin[0], node->origin[1], node->origin[2]});
    const wide_vec3 step = wide_vec3_splat((carom_vec3){node->step[0], node->step[1], node->step[2]});
    return wide_vec3_add(origin, wide_vec3_mul(counted, step));
}

/* Three points a lane, which were written one lane at a time. */
typedef struct lane_triples {
    float of[3][3][WIDE_LANES];
} lane_triples;

WIDE_INLINE void set_triple(lane_triples *triples, size_t lane, const carom_vec3 points[3])
{
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++) {
        triples->of[i][0][lane] = points[i].x;
        triples->of[i][1][lane] = points[i].y;
        triples->of[i][2][lane] = points[i].z;
    }
}

WIDE_INLINE wide_vec3 load_triple(const lane_triples *triples, size_t i)
{
    return wide_vec3_load(triples->of[i][0], triples->of[i][1], triples->of[i][2], 0);
}

/* As crm_mesh_corners, for triangles of one mesh. */
WIDE_INLINE void wide_mesh_corners(const crm_mesh *mesh, wide_index parts, wide_vec3 corners[3])
{
    lane_triples triples;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        carom_vec3 points[3];
        crm_mesh_corners(mesh, parts.of[lane], points);
        set_triple(&triples, lane, points);
    }
    for (size_t i = 0; i < 3; i++) corners[i] = load_triple(&triples, i);
}

#endif
