/* Gathers triangles into lanes, and moves each placement from the centre of its mesh to that of its triangle. */
#include "narrowphase/mesh/read.h"

#include "core/assert.h"
#include "shape/mesh/wide_mesh.h"

WIDE_INLINE bool is_one_shape(const wide_detail *detail)
{
    uintptr_t differences = 0;
    for (size_t lane = 1; lane < WIDE_LANES; lane++)
        differences |= (uintptr_t)detail->source[lane] ^ (uintptr_t)detail->source[0];
    return !differences;
}

/* Returns the centres of the meshes' bounds. */
static wide_vec3 read_corners(const wide_detail *detail, wide_vec3 corners[3])
{
    CRM_ASSERT(detail->source[0]->kind == CRM_TRIANGLE);
    if (is_one_shape(detail)) {
        const crm_mesh *const mesh = detail->source[0]->mesh;
        wide_index triangles;
        memcpy(triangles.of, detail->triangle_id, sizeof triangles.of);
        for (size_t lane = 0; mesh->adjacency && !mesh->row_of && lane < WIDE_LANES; lane++)
            crm_prefetch(&mesh->adjacency[3 * (size_t)triangles.of[lane]]);
        wide_mesh_corners(mesh, triangles, corners);
        return wide_vec3_splat(detail->source[0]->centre);
    }
    carom_vec3 scratch[WIDE_LANES][4];
    wide_records records[3], shapes, meshes;
    WIDE_NO_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        find_any_corners(detail->source[lane]->mesh, detail->triangle_id[lane], lane, scratch[lane], records);
        shapes.at[lane] = (char *)detail->source[lane];
        meshes.at[lane] = (char *)detail->source[lane]->mesh;
    }
    read_scaled_corners(records, wide_xyz(wide_read(meshes, offsetof(crm_mesh, scale))), corners);
    return wide_xyz(wide_read(shapes, offsetof(carom_shape, centre)));
}

/* Returns the triangle's centre, from the mesh's origin. */
static wide_vec3 narrow_to_triangle(wide_detail *detail, wide_placement *placement)
{
    wide_vec3 corners[3];
    const wide_vec3 middle = read_corners(detail, corners);
    const wide_vec3 p = corners[0], q = corners[1], r = corners[2];
    const wide_vec3 low = wide_vec3_min(wide_vec3_min(p, q), r), high = wide_vec3_max(wide_vec3_max(p, q), r);
    const wide_vec3 centre = wide_scale(wide_vec3_add(low, high), wide_splat(0.5f));
    detail->corner[0] = wide_vec3_sub(p, centre);
    detail->corner[1] = wide_vec3_sub(q, centre);
    detail->corner[2] = wide_vec3_sub(r, centre);

    const wide_vec3 from_middle = wide_vec3_sub(centre, middle);
    placement->core = wide_vec3_max(wide_vec3_sub(high, centre), wide_vec3_sub(centre, low));
    placement->offset = wide_vec3_add(placement->offset, wide_rotate(placement->rotation, from_middle));
    placement->max_extent =
        wide_min(placement->max_extent, wide_add(wide_length(placement->offset), wide_length(placement->core)));
    return centre;
}

static bool is_identity(carom_quat q) { return q.x == 0 && q.y == 0 && q.z == 0; }

/* Where b is static, recomputes `apart` in double precision, to the triangle's centre. */
WIDE_INLINE void centre_on_static_triangles(const crm_scene *scene, const wide_index *pairs, wide_vec3 centre,
                                            wide_placement *b, wide_vec3 *apart)
{
    const crm_colliders *const colliders = scene->colliders;
    const wide_floats x = wide_to_array(centre.x), y = wide_to_array(centre.y), z = wide_to_array(centre.z);
    const wide_index mesh = wide_gather_indices(scene->pairs->b, *pairs);
    crm_position positions[WIDE_LANES];
    for (size_t lane = 0; lane < WIDE_LANES;) {
        const uint32_t collider = mesh.of[lane];
        const crm_exact_pose pose = crm_collider_pose(scene->bodies, colliders, collider);
        const bool is_upright = is_identity(pose.body_rotation) && is_identity(pose.shape_rotation);
        for (; lane < WIDE_LANES && mesh.of[lane] == collider; lane++) {
            const carom_vec3 own = {x.of[lane], y.of[lane], z.of[lane]};
            positions[lane] = (crm_position){is_upright ? pos_add(pose.origin, own) : crm_point_at_pose(&pose, own), 0};
        }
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
