/* Swept OBBs for querying a mesh, and the query for nearby triangle pairs of two meshes. */
#include "shape/mesh/overlap.h"

crm_obb crm_obb_swept(const crm_obb *obb, const crm_mesh_sweep *sweep)
{
    const carom_quat rotation = quat_mul(sweep->rotation, obb->rotation);
    const carom_vec3 sweep_extents = vec3_abs(quat_rotate(quat_inverse(rotation), sweep->half_displacement));
    return (crm_obb){vec3_add(sweep->origin, quat_rotate(sweep->rotation, obb->centre)),
                     vec3_add(vec3_add(obb->half, sweep_extents), vec3_splat(sweep->margin)), rotation};
}

crm_obb crm_obb_below_plane(const crm_mesh *mesh, const crm_mesh_sweep *plane)
{
    const crm_obb whole = crm_obb_of_aabb(mesh, &mesh->bvh.bounds);
    const carom_vec3 up = quat_rotate(plane->rotation, (carom_vec3){0, 1, 0});
    const float radius = vec3_length(whole.half);
    const float margin = fabsf(vec3_dot(plane->half_displacement, up)) + plane->margin;
    const float top = min_float(vec3_dot(vec3_sub(plane->origin, whole.centre), up) + margin, radius);
    return (crm_obb){vec3_add(whole.centre, vec3_scale(up, top - radius)), vec3_splat(radius), plane->rotation};
}

/* A node of mesh a's BVH is visited only if its swept AABB overlaps some triangle of mesh b. */
typedef struct pair_query {
    const crm_mesh_kernels *kernels;
    const crm_mesh *a, *b;
    const crm_mesh_sweep *sweep;
    crm_triangle_pair_visitor *visit;
    void *context;
    uint32_t triangle_a;
} pair_query;

static bool stop_at_once(void *context, const uint32_t *triangles, uint32_t count)
{
    (void)context;
    (void)triangles;
    (void)count;
    return false;
}

static bool overlaps_b(void *context, const crm_obb *obb)
{
    const pair_query *const query = context;
    const crm_obb swept = crm_obb_swept(obb, query->sweep);
    return !query->kernels->search(query->b, &swept, NULL, stop_at_once, NULL);
}

static bool visit_b(void *context, const uint32_t *triangles, uint32_t count)
{
    const pair_query *const query = context;
    return query->visit(query->context, query->triangle_a, triangles, count);
}

/* An OBB of zero thickness in the triangle's plane. */
static crm_obb obb_of_triangle(const crm_mesh *mesh, uint32_t triangle)
{
    carom_vec3 corners[3];
    crm_mesh_corners(mesh, triangle, corners);
    carom_vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    if (normal.y < 0) normal = vec3_scale(normal, -1);
    const float length = vec3_length(normal);
    const carom_quat rotation =
        length > 0 ? quat_normalize((carom_quat){normal.z, 0, -normal.x, length + normal.y}) : QUAT_IDENTITY;
    carom_vec3 low = vec3_splat(0), high = low;
    for (size_t i = 1; i < 3; i++) {
        const carom_vec3 at = quat_rotate(quat_inverse(rotation), vec3_sub(corners[i], corners[0]));
        low = (carom_vec3){min_float(low.x, at.x), min_float(low.y, at.y), min_float(low.z, at.z)};
        high = (carom_vec3){max_float(high.x, at.x), max_float(high.y, at.y), max_float(high.z, at.z)};
    }
    return (crm_obb){vec3_add(corners[0], quat_rotate(rotation, vec3_scale(vec3_add(low, high), 0.5f))),
                     vec3_scale(vec3_sub(high, low), 0.5f), rotation};
}

static bool visit_a(void *context, const uint32_t *triangles, uint32_t count)
{
    pair_query *const query = context;
    for (uint32_t i = 0; i < count; i++) {
        const crm_obb obb = obb_of_triangle(query->a, triangles[i]), swept = crm_obb_swept(&obb, query->sweep);
        query->triangle_a = triangles[i];
        if (!query->kernels->search(query->b, &swept, NULL, visit_b, query)) return false;
    }
    return true;
}

bool crm_mesh_query_pairs(const crm_mesh_kernels *kernels, const crm_mesh *a, const crm_mesh *b,
                          const crm_mesh_sweep *sweep, crm_triangle_pair_visitor *visit, void *context)
{
    pair_query query = {kernels, a, b, sweep, visit, context, 0};
    const crm_mesh_sweep reverse = crm_reversed_sweep(sweep);
    const crm_obb whole_b = crm_obb_of_aabb(b, &b->bvh.bounds), swept = crm_obb_swept(&whole_b, &reverse);
    return kernels->search(a, &swept, overlaps_b, visit_a, &query);
}
