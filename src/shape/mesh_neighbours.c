/* Walking from a triangle to those around it. */
#include "shape/mesh.h"

/* A walk round a vertex stops after this many triangles each way, so that the hub of a fan costs no more. */
enum { MAX_FAN = 24 };

static uint32_t across_in_field(const crm_mesh *mesh, uint32_t part, uint32_t edge)
{
    /* For each half of a cell and each edge: the step to the cell across it, and the edge that it meets there. */
    static const struct {
        int32_t x, z;
        uint32_t edge;
    } steps[2][3] = {{{-1, 0, 1}, {0, 1, 2}, {0, 0, 0}}, {{0, 0, 2}, {1, 0, 0}, {0, -1, 1}}};
    const uint32_t half = part % 2, cells_x = mesh->count_x - 1;
    const uint32_t i = part / 2 % cells_x + (uint32_t)steps[half][edge].x;
    const uint32_t k = part / 2 / cells_x + (uint32_t)steps[half][edge].z;
    if (i >= cells_x || k >= mesh->count_z - 1) return CRM_NO_SIDE;
    const uint32_t other = 2 * (k * cells_x + i) + 1 - half;
    return crm_mesh_material_index(mesh, other) == CAROM_HOLE ? CRM_NO_SIDE : 4 * other + steps[half][edge].edge;
}

static uint32_t across(const crm_mesh *mesh, uint32_t part, uint32_t edge)
{
    if (mesh->heights) return across_in_field(mesh, part, edge);
    return mesh->across ? mesh->across[3 * (size_t)part + edge] : CRM_NO_SIDE;
}

static uint32_t next(uint32_t corner) { return corner == 2 ? 0 : corner + 1; }
static uint32_t previous(uint32_t corner) { return corner == 0 ? 2 : corner - 1; }

uint32_t crm_mesh_wings(const crm_mesh *mesh, uint32_t part, carom_vec3 wings[3])
{
    uint32_t shared = 0;
    for (uint32_t edge = 0; edge < 3; edge++) {
        const uint32_t given = mesh->is_mirrored ? 2 - edge : edge, side = across(mesh, part, given);
        const uint32_t vertex = side == CRM_NO_SIDE
                                    ? crm_mesh_triangle_at(mesh, part).vertex[mesh->is_mirrored ? next(given) : given]
                                    : crm_mesh_triangle_at(mesh, side / 4).vertex[previous(side % 4)];
        wings[edge] = crm_mesh_vertex(mesh, vertex);
        shared |= (uint32_t)(side != CRM_NO_SIDE) << edge;
    }
    return shared;
}

bool crm_mesh_corner_is_peak(const crm_mesh *mesh, uint32_t part, uint32_t corner, carom_vec3 direction, float sine)
{
    if (mesh->is_mirrored) corner = (3 - corner) % 3;
    const uint32_t hub = crm_mesh_triangle_at(mesh, part).vertex[corner];
    const carom_vec3 peak = crm_mesh_vertex(mesh, hub);
    /* The walk goes both ways only if a border stops it from coming full circle. */
    for (uint32_t way = 0; way < 2; way++) {
        uint32_t side = across(mesh, part, way ? previous(corner) : corner);
        for (uint32_t walked = 0; side != CRM_NO_SIDE && walked < MAX_FAN; walked++) {
            if (side / 4 == part) return true;
            const crm_mesh_triangle triangle = crm_mesh_triangle_at(mesh, side / 4);
            const uint32_t edge = side % 4;
            const carom_vec3 spoke = vec3_sub(crm_mesh_vertex(mesh, triangle.vertex[previous(edge)]), peak);
            const float climb = vec3_dot(spoke, direction);
            if (climb > 0 && climb * climb > sine * sine * vec3_dot(spoke, spoke)) return false;
            side = across(mesh, side / 4, triangle.vertex[edge] == hub ? previous(edge) : next(edge));
        }
    }
    return true;
}
