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

/* Points one lane's records at the unscaled corners of a triangle, in their original winding. */
WIDE_INLINE void find_mesh_corners(const crm_mesh *mesh, uint32_t triangle, size_t lane, wide_records corners[3])
{
    CRM_ASSERT(triangle < mesh->triangle_slot_count);
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++) corners[i].at[lane] = (char *)&mesh->vertices[mesh->triangles[triangle].vertex[i]];
}

/* The same for a height field too, whose corners are first written to `scratch`. */
WIDE_INLINE void find_any_corners(const crm_mesh *mesh, uint32_t triangle, size_t lane, carom_vec3 scratch[4],
                                  wide_records corners[3])
{
    if (!mesh->heights) {
        find_mesh_corners(mesh, triangle, lane, corners);
        return;
    }
    CRM_ASSERT(triangle < mesh->triangle_slot_count);
    const uint32_t cell = triangle / 2, i = cell % (mesh->count_x - 1), k = cell / (mesh->count_x - 1),
                   odd = triangle % 2;
    const uint32_t x[3] = {i, i + odd, i + 1}, z[3] = {k, k + 1, k + 1 - odd};
    WIDE_UNROLL
    for (size_t corner = 0; corner < 3; corner++) {
        scratch[corner] =
            (carom_vec3){(float)x[corner] * mesh->spacing_x, mesh->heights[z[corner] * mesh->count_x + x[corner]],
                         (float)z[corner] * mesh->spacing_z};
        corners[corner].at[lane] = (char *)&scratch[corner];
    }
    scratch[3].x = 0;
}

/* As crm_mesh_corners. */
WIDE_INLINE void read_scaled_corners(const wide_records records[3], wide_vec3 scale, wide_vec3 corners[3])
{
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++) corners[i] = wide_vec3_mul(wide_xyz(wide_read(records[i], 0)), scale);
    const wide_mask is_mirrored = wide_less(wide_mul(wide_mul(scale.x, scale.y), scale.z), wide_zero());
    if (!wide_any(is_mirrored)) return;
    const wide_vec3 second = corners[1];
    corners[1] = wide_vec3_select(is_mirrored, corners[2], second);
    corners[2] = wide_vec3_select(is_mirrored, second, corners[2]);
}

void WIDE_NAME(crm_mesh_corners_in_lanes)(const crm_mesh *mesh, const wide_index *triangles, wide_vec3 corners[3]);

WIDE_INLINE void wide_mesh_corners(const crm_mesh *mesh, wide_index triangles, wide_vec3 corners[3])
{
    WIDE_NAME(crm_mesh_corners_in_lanes)(mesh, &triangles, corners);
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
