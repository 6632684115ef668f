/* Gathers triangles into lanes, and moves each placement from the centre of its mesh to that of its triangle. */
#include "narrowphase/mesh/read.h"

#include "core/assert.h"
#include "shape/mesh/wide_mesh.h"

WIDE_INLINE void read_corners(const crm_mesh *const meshes[WIDE_LANES], const uint32_t triangles[WIDE_LANES],
                              wide_vec3 corners[3])
{
    carom_vec3 scratch[WIDE_LANES][4];
    wide_records records[3], scales;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        find_corners(meshes[lane], triangles[lane], lane, scratch[lane], records);
        scales.at[lane] = (char *)meshes[lane];
    }
    const wide_vec3 scale = wide_xyz(wide_read(scales, offsetof(crm_mesh, scale)));
    for (size_t i = 0; i < 3; i++) corners[i] = wide_vec3_mul(wide_xyz(wide_read(records[i], 0)), scale);
}

/* Returns the triangle's centre, from the mesh's origin. */
static wide_vec3 narrow_to_triangle(wide_detail *detail, wide_placement *placement)
{
    const crm_mesh *meshes[WIDE_LANES];
    wide_records shapes;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        CRM_ASSERT(detail->source[lane]->kind == CRM_TRIANGLE);
        shapes.at[lane] = (char *)detail->source[lane];
        meshes[lane] = detail->source[lane]->mesh;
        CRM_ASSERT(detail->triangle_id[lane] < meshes[lane]->triangle_slot_count);
        if (meshes[lane]->adjacency && !meshes[lane]->row_of)
            crm_prefetch(&meshes[lane]->adjacency[3 * (size_t)detail->triangle_id[lane]]);
    }
    wide_vec3 corners[3];
    read_corners(meshes, detail->triangle_id, corners);
    const wide_vec3 p = corners[0], q = corners[1], r = corners[2];
    const wide_vec3 low = wide_vec3_min(wide_vec3_min(p, q), r), high = wide_vec3_max(wide_vec3_max(p, q), r);
    const wide_vec3 centre = wide_scale(wide_vec3_add(low, high), wide_splat(0.5f));
    detail->corner[0] = wide_vec3_sub(p, centre);
    detail->corner[1] = wide_vec3_sub(q, centre);
    detail->corner[2] = wide_vec3_sub(r, centre);

    const wide_vec3 from_middle = wide_vec3_sub(centre, wide_xyz(wide_read(shapes, offsetof(carom_shape, centre))));
    placement->core = wide_vec3_max(wide_vec3_sub(high, centre), wide_vec3_sub(centre, low));
    placement->offset = wide_vec3_add(placement->offset, wide_rotate(placement->rotation, from_middle));
    placement->max_extent =
        wide_min(placement->max_extent, wide_add(wide_length(placement->offset), wide_length(placement->core)));
    return centre;
}

/* Where b is static, recomputes `apart` in double precision, to the triangle's centre. */
WIDE_INLINE void centre_on_static_triangles(const crm_scene *scene, const wide_index *pairs, wide_vec3 centre,
                                            wide_placement *b, wide_vec3 *apart)
{
    const crm_colliders *const colliders = scene->colliders;
    const wide_floats x = wide_to_array(centre.x), y = wide_to_array(centre.y), z = wide_to_array(centre.z);
    const wide_index mesh = wide_gather_indices(scene->pairs->b, *pairs);
    crm_position positions[WIDE_LANES];
    crm_exact_pose pose = crm_collider_pose(scene->bodies, colliders, mesh.of[0]);
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        if (lane > 0 && mesh.of[lane] != mesh.of[lane - 1])
            pose = crm_collider_pose(scene->bodies, colliders, mesh.of[lane]);
        positions[lane] = (crm_position){crm_point_at_pose(&pose, (carom_vec3){x.of[lane], y.of[lane], z.of[lane]}), 0};
    }
    const wide_index rows =
        wide_rows_of_colliders(scene->bodies, colliders, wide_gather_indices(scene->pairs->a, *pairs));
    const wide_records to = WIDE_FROM(positions, 0), from = WIDE_AT(scene->bodies->position, rows.of);
    const wide_mask moves = wide_has_flag(wide_gather_indices(colliders->flags, mesh).of, CRM_COLLIDER_MOVING);
    *apart = wide_vec3_select(moves, *apart, wide_xyz(wide_subtract_doubles(to.at, from.at)));
    b->offset = wide_vec3_keep(moves, b->offset);
    b->max_extent = wide_keep(moves, b->max_extent);
}

void WIDE_NAME(crm_read_triangles)(const crm_scene *scene, const wide_index *pairs, wide_placement *a,
                                   wide_placement *b, wide_vec3 *apart, wide_pair_detail *detail)
{
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        detail->a.triangle_id[lane] = scene->pairs->triangles[pairs->of[lane]].a;
        detail->b.triangle_id[lane] = scene->pairs->triangles[pairs->of[lane]].b;
    }
    if (detail->a.source[0]->kind == CRM_TRIANGLE) {
        narrow_to_triangle(&detail->a, a);
        const wide_index flags = wide_gather_indices(scene->pairs->flags, *pairs);
        detail->a.sensor_bits = wide_mask_bits(wide_has_flag(flags.of, CRM_PAIR_SENSOR));
    }
    if (detail->b.source[0]->kind == CRM_TRIANGLE)
        centre_on_static_triangles(scene, pairs, narrow_to_triangle(&detail->b, b), b, apart);
}
