/* By Cauchy's projection formula, a convex shape's silhouette along d is half the sum of |n . d| A over its faces. */
#include "shape/silhouette.h"

#include "shape/hull/hull.h"
#include "shape/mesh/mesh.h"

static float projected_area(carom_vec3 p, carom_vec3 q, carom_vec3 r, carom_vec3 direction)
{
    return 0.5f * fabsf(vec3_dot(vec3_cross(vec3_sub(q, p), vec3_sub(r, p)), direction));
}

static float area_of_hull(const crm_hull *hull, carom_vec3 direction)
{
    float sum = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        const uint32_t *const corners = hull->face_corners + hull->face_starts[face];
        for (uint32_t i = 2; i < hull->face_starts[face + 1] - hull->face_starts[face]; i++)
            sum += projected_area(hull->points[corners[0]], hull->points[corners[i - 1]], hull->points[corners[i]],
                                  direction);
    }
    return sum / 2;
}

static float area_of_mesh(const crm_mesh *mesh, carom_vec3 direction)
{
    double sum = 0;
    for (uint32_t triangle = 0; triangle < mesh->triangle_slot_count; triangle++) {
        carom_vec3 p[3];
        crm_mesh_corners(mesh, triangle, p);
        if (crm_mesh_material_index(mesh, triangle) != CAROM_HOLE) sum += projected_area(p[0], p[1], p[2], direction);
    }
    return (float)(mesh->mass.is_closed ? sum / 2 : sum);
}

/* Half of each end, and the trapezium between them; but no less than the larger end. */
static float area_of_round_shape(const carom_shape *shape, carom_vec3 direction)
{
    const float a = shape->bottom_radius, b = shape->top_radius, larger = max_float(a, b);
    const float sine = sqrtf(direction.x * direction.x + direction.z * direction.z);
    const float disc = (float)CRM_PI * (shape->kind == CRM_FRUSTUM ? fabsf(direction.y) : 1);
    return max_float(disc * (a * a + b * b) / 2 + (a + b) * 2 * shape->half_height * sine, disc * larger * larger);
}

float crm_silhouette_area(const carom_shape *shape, carom_vec3 direction)
{
    switch (shape->kind) {
    case CRM_BOX: return crm_box_silhouette_area(shape->geometry.core, direction);
    case CRM_HULL: return area_of_hull(shape->hull, direction);
    case CRM_TRIANGLE: return area_of_mesh(shape->mesh, direction);
    default: return area_of_round_shape(shape, direction);
    }
}
