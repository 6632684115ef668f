/* Loads a mesh's BVH nodes and triangles into lanes. */
#ifndef CAROM_SHAPE_MESH_WIDE_MESH_H
#define CAROM_SHAPE_MESH_WIDE_MESH_H

#include "shape/mesh/mesh.h"
#include "simd/index.h"
#include "simd/vec3.h"

/* Dequantises one corner of the unscaled AABBs of a node's children, from `first` on. Pass node->low or node->high.
 * The result is meaningless for an unused child. */
WIDE_INLINE wide_vec3 wide_mesh_child_corners(const crm_mesh_node *node, const uint8_t steps[3][CRM_MESH_WIDTH],
                                              uint32_t first)
{
    const wide_vec3 quantised = {wide_load_bytes(steps[0] + first), wide_load_bytes(steps[1] + first),
                                 wide_load_bytes(steps[2] + first)};
    const wide_vec3 origin = wide_vec3_splat((carom_vec3){node->origin[0], node->origin[1], node->origin[2]});
    const wide_vec3 step = wide_vec3_splat((carom_vec3){node->step[0], node->step[1], node->step[2]});
    return wide_vec3_add(origin, wide_vec3_mul(quantised, step));
}

/* Points one lane's records at a triangle's unscaled corners. A height field's are first written to `scratch`. */
WIDE_INLINE void find_corners(const crm_mesh *mesh, uint32_t triangle, size_t lane, carom_vec3 scratch[4],
                              wide_records corners[3])
{
    const crm_mesh_triangle indexed = crm_mesh_triangle_at(mesh, triangle);
    const uint32_t in_order[3] = {indexed.vertex[0], indexed.vertex[mesh->is_mirrored ? 2 : 1],
                                  indexed.vertex[mesh->is_mirrored ? 1 : 2]};
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++) {
        if (mesh->heights) scratch[i] = crm_mesh_unscaled_vertex(mesh, in_order[i]);
        corners[i].at[lane] = (char *)(mesh->heights ? &scratch[i] : &mesh->vertices[in_order[i]]);
    }
    if (mesh->heights) scratch[3].x = 0;
}

WIDE_INLINE void wide_mesh_corners(const crm_mesh *mesh, wide_index triangles, wide_vec3 corners[3])
{
    carom_vec3 scratch[WIDE_LANES][4];
    wide_records records[3];
    const crm_mesh own = *mesh; /* which the writes cannot then alias */
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        find_corners(&own, triangles.of[lane], lane, scratch[lane], records);
    for (size_t i = 0; i < 3; i++)
        corners[i] = wide_vec3_mul(wide_xyz(wide_read(records[i], 0)), wide_vec3_splat(mesh->scale));
}

/* Of any length. */
WIDE_INLINE wide_vec3 wide_triangle_normal(const wide_vec3 corner[3])
{
    return wide_cross(wide_vec3_sub(corner[1], corner[0]), wide_vec3_sub(corner[2], corner[0]));
}

/* All three corners are projected, so the test stays conservative even if the normal is inexact. */
WIDE_INLINE wide_mask wide_plane_meets_box(const wide_vec3 corner[3], wide_vec3 normal, wide_vec3 centre,
                                           wide_vec3 half)
{
    const wide p = wide_dot(normal, corner[0]), q = wide_dot(normal, corner[1]), r = wide_dot(normal, corner[2]),
               own = wide_dot(normal, centre);
    const wide distance =
        wide_max(wide_sub(wide_min(wide_min(p, q), r), own), wide_sub(own, wide_max(wide_max(p, q), r)));
    return wide_less_equal(distance, wide_dot(wide_vec3_abs(normal), half));
}

#endif
