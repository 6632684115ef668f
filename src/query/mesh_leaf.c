/* Loads the triangles of a mesh's leaf into lanes. */
#include "query/mesh_traversal.h"

/* A mesh's triangles are consecutive, so no list is needed. */
WIDE_INLINE void read_triangles(const crm_mesh *mesh, uint32_t code, uint32_t first, mesh_leaf *leaf)
{
    const crm_mesh_triangle *const triangles = mesh->triangles + crm_leaf_first(code), *own[WIDE_LANES];
    const carom_vec3 *const vertices = mesh->vertices;
    WIDE_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        own[lane] = &triangles[min_u32(first + lane, crm_leaf_count(code) - 1)];
    const wide_vec3 scale = wide_vec3_splat(mesh->scale);
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 3; i++) {
        wide_records corners;
        WIDE_UNROLL
        for (size_t lane = 0; lane < WIDE_LANES; lane++) corners.at[lane] = (char *)&vertices[own[lane]->vertex[i]];
        leaf->corners[first / WIDE_LANES][mesh->is_mirrored && i ? 3 - i : i] =
            wide_vec3_mul(wide_xyz(wide_read(corners, 0)), scale);
    }
}

static WIDE_NO_INLINE void read_block(const crm_mesh *mesh, uint32_t code, mesh_leaf *leaf)
{
    leaf->count = crm_mesh_leaf_triangles(mesh, code, leaf->triangles);
    for (uint32_t first = 0; first < leaf->count; first += WIDE_LANES)
        wide_mesh_corners(mesh, wide_index_from(leaf->triangles, first, leaf->count),
                          leaf->corners[first / WIDE_LANES]);
}

void WIDE_NAME(crm_read_leaf)(const crm_mesh *mesh, uint32_t code, mesh_leaf *leaf)
{
    if (mesh->heights) {
        read_block(mesh, code, leaf);
        return;
    }
    leaf->count = crm_mesh_leaf_triangles(mesh, code, leaf->triangles);
    for (uint32_t first = 0; first < CRM_MESH_WIDTH && first < leaf->count; first += WIDE_LANES)
        read_triangles(mesh, code, first, leaf);
}
