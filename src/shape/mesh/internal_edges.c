/* Finds a mesh's internal edges and vertices, which would cause ghost collisions, from its adjacency.
 *
 * A direction n is a valid contact normal at an edge or a vertex only if it lies in that feature's Voronoi region:
 *     s . n <= 0   for each spoke s, a vector from the feature into an adjacent triangle
 * A triangle whose spoke breaks this, by more than a tolerance, is an occluder. */
#include "core/assert.h"
#include "shape/mesh/mesh.h"

/* The walk around a vertex stops after this many triangles each way, to bound the cost at the centre of a large fan. */
enum { MAX_FAN = 24 };

/* A convex edge that bends by more than this could be the rim of a slab, such as a floor tile. */
#define SHARP_SINE 0.5f
/* An edge counts as perpendicular to a direction if the sine of its elevation along that direction is below this. */
#define PERPENDICULAR_SINE 1e-3f

static uint32_t twin_in_height_field(const crm_mesh *mesh, uint32_t triangle, uint32_t edge)
{
    /* For each of a cell's two triangles and each edge: the offset to the twin's cell, and the twin's edge number. */
    static const struct {
        int32_t x, z;
        uint32_t edge;
    } steps[2][3] = {{{-1, 0, 1}, {0, 1, 2}, {0, 0, 0}}, {{0, 0, 2}, {1, 0, 0}, {0, -1, 1}}};
    const uint32_t half = triangle % 2, cells_x = mesh->count_x - 1;
    const uint32_t i = triangle / 2 % cells_x + (uint32_t)steps[half][edge].x;
    const uint32_t k = triangle / 2 / cells_x + (uint32_t)steps[half][edge].z;
    if (i >= cells_x || k >= mesh->count_z - 1) return CRM_NO_HALF_EDGE;
    const uint32_t other = 2 * (k * cells_x + i) + 1 - half;
    return crm_mesh_material_index(mesh, other) == CAROM_HOLE ? CRM_NO_HALF_EDGE : 4 * other + steps[half][edge].edge;
}

static inline uint32_t twin_of(const crm_mesh *mesh, uint32_t triangle, uint32_t edge)
{
    CRM_ASSERT(triangle < mesh->triangle_slot_count && edge < 3);
    if (mesh->heights) return twin_in_height_field(mesh, triangle, edge);
    const size_t row = mesh->row_of ? mesh->row_of[triangle] : triangle;
    return mesh->adjacency ? mesh->adjacency[3 * row + edge] : CRM_NO_HALF_EDGE;
}

static uint32_t next(uint32_t corner) { return corner == 2 ? 0 : corner + 1; }
static uint32_t previous(uint32_t corner) { return corner == 0 ? 2 : corner - 1; }

static inline bool rises(carom_vec3 spoke, carom_vec3 direction, float sine)
{
    const float rise = vec3_dot(spoke, direction);
    return rise > 0 && rise * rise > sine * sine * vec3_dot(spoke, spoke);
}

static carom_vec3 mirror_normal(const crm_mesh *mesh, carom_vec3 normal)
{
    return mesh->is_mirrored ? vec3_scale(normal, -1) : normal;
}

carom_vec3 crm_mesh_across_edge(const crm_mesh *mesh, uint32_t triangle, uint32_t edge)
{
    const uint32_t twin = twin_of(mesh, triangle, mesh->is_mirrored ? 2 - edge : edge);
    if (twin == CRM_NO_HALF_EDGE) return (carom_vec3){0};
    crm_mesh_triangle other;
    const uint32_t *const vertices =
        mesh->heights ? (other = crm_mesh_triangle_at(mesh, twin / 4), other.vertex) : mesh->triangles[twin / 4].vertex;
    return vec3_sub(crm_mesh_vertex(mesh, vertices[previous(twin % 4)]), crm_mesh_vertex(mesh, vertices[twin % 4]));
}

crm_occluder crm_mesh_vertex_occluder(const crm_mesh *mesh, uint32_t triangle, uint32_t corner, carom_vec3 direction,
                                      float sine)
{
    if (mesh->is_mirrored) corner = (3 - corner) % 3;
    const crm_mesh_triangle own = crm_mesh_triangle_at(mesh, triangle);
    const uint32_t pivot = own.vertex[corner];
    const carom_vec3 origin = crm_mesh_vertex(mesh, pivot);
    crm_occluder none = {0};
    /* The second way round is needed only if the first does not come full circle. */
    for (uint32_t way = 0; way < 2; way++) {
        uint32_t twin = twin_of(mesh, triangle, way ? previous(corner) : corner);
        carom_vec3 last = vec3_sub(crm_mesh_vertex(mesh, own.vertex[way ? previous(corner) : next(corner)]), origin);
        for (uint32_t walked = 0; twin != CRM_NO_HALF_EDGE && walked < MAX_FAN; walked++) {
            if (twin / 4 == triangle) return none;
            const crm_mesh_triangle adjacent = crm_mesh_triangle_at(mesh, twin / 4);
            const uint32_t edge = twin % 4;
            const carom_vec3 spoke = vec3_sub(crm_mesh_vertex(mesh, adjacent.vertex[previous(edge)]), origin);
            if (rises(spoke, direction, sine))
                return (crm_occluder){spoke, vec3_dot(spoke, direction),
                                      mirror_normal(mesh, way ? vec3_cross(last, spoke) : vec3_cross(spoke, last)), 0};
            const float rise = vec3_dot(spoke, direction);
            if (rise * rise < PERPENDICULAR_SINE * PERPENDICULAR_SINE * vec3_dot(spoke, spoke)) none.is_on_edge = 1;
            twin = twin_of(mesh, twin / 4, adjacent.vertex[edge] == pivot ? previous(edge) : next(edge));
            last = spoke;
        }
    }
    return none;
}

bool crm_mesh_triangle_has_open_edge(const crm_mesh *mesh, uint32_t triangle)
{
    for (uint32_t edge = 0; edge < 3; edge++)
        if (twin_of(mesh, triangle, edge) == CRM_NO_HALF_EDGE) return true;
    return false;
}

bool crm_mesh_triangle_is_exposed(const crm_mesh *mesh, uint32_t triangle)
{
    const carom_vec3 scale = vec3_abs(mesh->scale);
    if (mesh->triangles && mesh->triangles[triangle].label & CRM_INNER_TRIANGLE && scale.x == scale.y &&
        scale.y == scale.z)
        return false;
    carom_vec3 corners[3];
    crm_mesh_corners(mesh, triangle, corners);
    const carom_vec3 area = vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[1], corners[0])),
                     back = vec3_scale(area, 1 / vec3_length(area));
    for (uint32_t edge = 0; edge < 3; edge++) {
        const carom_vec3 across = crm_mesh_across_edge(mesh, triangle, edge),
                         along = vec3_sub(corners[next(edge)], corners[edge]);
        if (vec3_is_zero(across)) return true;
        const carom_vec3 spoke = vec3_sub(across, vec3_scale(along, vec3_dot(across, along) / vec3_dot(along, along)));
        const bool is_either = mesh->sidedness == CRM_BOTH_SIDES && vec3_dot(spoke, back) < 0;
        if (rises(spoke, is_either ? vec3_scale(back, -1) : back, SHARP_SINE)) return true;
    }
    return false;
}

void crm_mesh_mark_inner_triangles(const crm_mesh *mesh)
{
    for (uint32_t triangle = 0; mesh->triangles && triangle < mesh->triangle_slot_count; triangle++)
        if (!crm_mesh_triangle_is_exposed(mesh, triangle)) mesh->triangles[triangle].label |= CRM_INNER_TRIANGLE;
}
