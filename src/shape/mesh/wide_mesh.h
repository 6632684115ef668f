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

/* As crm_mesh_corners, for a triangle of any mesh a lane. All the triangles are looked up first, so that they wait for
 * memory together. */
WIDE_INLINE void wide_corners_of_meshes(const crm_mesh *const meshes[WIDE_LANES], const uint32_t parts[WIDE_LANES],
                                        wide_vec3 corners[3])
{
    crm_mesh_triangle triangles[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) triangles[lane] = crm_mesh_triangle_at(meshes[lane], parts[lane]);

    float parts_of[3][3][WIDE_LANES];
    wide_floats scale[3];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_mesh *const mesh = meshes[lane];
        const uint32_t *const vertex = triangles[lane].vertex;
        const uint32_t in_order[3] = {vertex[0], vertex[1 + mesh->is_mirrored], vertex[2 - mesh->is_mirrored]};
        WIDE_UNROLL
        for (size_t i = 0; i < 3; i++) {
            const carom_vec3 point = crm_mesh_unscaled_vertex(mesh, in_order[i]);
            parts_of[i][0][lane] = point.x;
            parts_of[i][1][lane] = point.y;
            parts_of[i][2][lane] = point.z;
        }
        scale[0].of[lane] = mesh->scale.x;
        scale[1].of[lane] = mesh->scale.y;
        scale[2].of[lane] = mesh->scale.z;
    }
    for (size_t i = 0; i < 3; i++)
        corners[i] = wide_vec3_mul(wide_vec3_load(parts_of[i][0], parts_of[i][1], parts_of[i][2], 0),
                                   wide_vec3_load(scale[0].of, scale[1].of, scale[2].of, 0));
}

WIDE_INLINE void wide_mesh_corners(const crm_mesh *mesh, wide_index parts, wide_vec3 corners[3])
{
    const crm_mesh *meshes[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) meshes[lane] = mesh;
    wide_corners_of_meshes(meshes, parts.of, corners);
}

#endif
