#include "shape/mesh/wide_mesh.h"

void WIDE_NAME(crm_mesh_corners_in_lanes)(const crm_mesh *mesh, const wide_index *triangles, wide_vec3 corners[3])
{
    const wide_vec3 scale = wide_vec3_splat(mesh->scale);
    if (mesh->heights) {
        carom_vec3 scratch[WIDE_LANES][4];
        wide_records records[3];
        WIDE_NO_UNROLL
        for (size_t lane = 0; lane < WIDE_LANES; lane++)
            find_any_corners(mesh, triangles->of[lane], lane, scratch[lane], records);
        read_scaled_corners(records, scale, corners);
    } else {
        wide_records records[3];
        WIDE_UNROLL
        for (size_t lane = 0; lane < WIDE_LANES; lane++) find_mesh_corners(mesh, triangles->of[lane], lane, records);
        read_scaled_corners(records, scale, corners);
    }
}
