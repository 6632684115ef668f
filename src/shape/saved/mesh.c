/* Saves and loads the members and arrays of a mesh or a height field. A scaled copy saves the arrays that it shares. */
#include "shape/mesh/build.h"
#include "shape/saved/kinds.h"

#include <float.h>
#include <string.h>

_Static_assert(sizeof(crm_mesh_node) == 104 && sizeof(crm_mesh_triangle) == 16 && sizeof(crm_material) == 36 &&
                   sizeof(crm_sidedness) == 4 && sizeof(bool) == 1,
               "the format fixes these");

#define AT(member) offsetof(crm_mesh, member)

#define MAX_COVARIANCE 1e20f /* m^2; it stays within a float at the largest scale */

static const crm_field mesh_fields[] = {
    {"mesh.hash", AT(hash), CRM_U64, 1, 0, FLT_MAX},
    {"mesh.scale", AT(scale), CRM_F32, 3, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH},
    {"mesh.sidedness", AT(sidedness), CRM_U32, 1, 0, CRM_SOLID_BEHIND},
    {"mesh.dropped_count", AT(dropped_count), CRM_U32, 1, 0, CAROM_MAX_TRIANGLES},
    {"mesh.low", AT(bvh.bounds.low), CRM_F32, 3, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH},
    {"mesh.high", AT(bvh.bounds.high), CRM_F32, 3, -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH},
    {"mesh.is_closed", AT(mass.is_closed), CRM_U8, 1, 0, 1},
    {"mesh.inner_radius", AT(mass.inner_radius), CRM_F32, 1, 0, CRM_MAX_INNER_RADIUS},
    {"mesh.volume", AT(mass.volume), CRM_F64, 1, 0, FLT_MAX},
    {"mesh.centre_of_mass", AT(mass.centre), CRM_F64, 3, -CRM_MAX_CENTRE_OF_MASS, CRM_MAX_CENTRE_OF_MASS},
    {"mesh.covariance", AT(mass.covariance), CRM_F64, 9, -MAX_COVARIANCE, MAX_COVARIANCE},
    {.count = 0},
};

_Static_assert(AT(count_z) == AT(count_x) + 4 && AT(spacing_z) == AT(spacing_x) + 4, "each pair is one column");
static const crm_field grid_fields[] = {
    {"grid.counts", AT(count_x), CRM_U32, 2, 2, CRM_MAX_HEIGHT_SAMPLES},
    {"grid.spacings", AT(spacing_x), CRM_F32, 2, CAROM_MIN_LENGTH, CAROM_MAX_LENGTH},
    {.count = 0},
};

/* The heights precede the material indices, whose size crm_mesh_free_arrays derives from them. */
enum { NODES, VERTICES, TRIANGLES, ADJACENCY, ROWS, HEIGHTS, BLOCKS, MATERIAL_INDICES, MATERIALS, ARRAYS };

static const struct {
    char tag[CRM_TAG_BYTES];
    uint16_t offset, element_bytes; /* the offset is that of the pointer */
} columns[ARRAYS] = {
    {"mesh.nodes", AT(bvh.nodes), sizeof(crm_mesh_node)},
    {"mesh.vertices", AT(vertices), sizeof(carom_vec3)},
    {"mesh.triangles", AT(triangles), sizeof(crm_mesh_triangle)},
    {"mesh.adjacency", AT(adjacency), 3 * sizeof(uint32_t)},
    {"mesh.rows", AT(row_of), sizeof(uint32_t)},
    {"mesh.heights", AT(heights), sizeof(float)},
    {"mesh.blocks", AT(blocks), sizeof(uint32_t)},
    {"mesh.material_indices", AT(material_indices), sizeof(uint16_t)},
    {"mesh.materials", AT(materials), sizeof(crm_material)},
};

void crm_write_mesh(crm_writer *writer, const crm_mesh *mesh)
{
    const uint32_t slots = mesh->triangle_slot_count;
    const uint32_t counts[ARRAYS] = {
        [NODES] = mesh->bvh.node_count,
        [VERTICES] = mesh->vertex_count,
        [TRIANGLES] = slots,
        [ADJACENCY] = mesh->row_count,
        [ROWS] = slots,
        [HEIGHTS] = mesh->vertex_count,
        [BLOCKS] = mesh->block_count,
        [MATERIAL_INDICES] = mesh->heights ? slots / 2 : slots,
        [MATERIALS] = mesh->material_count,
    };
    crm_write_fields(writer, mesh_fields, mesh);
    if (mesh->heights) crm_write_fields(writer, grid_fields, mesh);
    for (size_t i = 0; i < ARRAYS; i++) {
        const void *items;
        memcpy((void *)&items, (const char *)mesh + columns[i].offset, sizeof items);
        crm_write_column(writer, columns[i].tag, columns[i].element_bytes, items ? counts[i] : 0, items);
    }
}

static bool is_zero_or(uint32_t count, uint64_t expected) { return count == 0 || count == expected; }

static bool counts_suit_grid(const crm_mesh *mesh, const uint32_t counts[ARRAYS])
{
    const uint64_t cells = (uint64_t)(mesh->count_x - 1) * (mesh->count_z - 1);
    return cells <= CAROM_MAX_TRIANGLES / 2 && counts[HEIGHTS] == (uint64_t)mesh->count_x * mesh->count_z &&
           !(counts[VERTICES] | counts[TRIANGLES] | counts[ADJACENCY] | counts[ROWS] | mesh->dropped_count) &&
           is_zero_or(counts[MATERIAL_INDICES], cells);
}

static bool counts_suit_triangles(const crm_mesh *mesh, const uint32_t counts[ARRAYS])
{
    const uint32_t triangles = counts[TRIANGLES];
    return triangles <= CAROM_MAX_TRIANGLES - mesh->dropped_count && counts[VERTICES] <= 3 * triangles &&
           counts[BLOCKS] == 0 && is_zero_or(counts[MATERIAL_INDICES], triangles) &&
           (counts[ROWS] ? counts[ROWS] == triangles && counts[ADJACENCY] <= triangles
                         : is_zero_or(counts[ADJACENCY], triangles));
}

static bool take_counts(crm_reader *reader, const uint32_t counts[ARRAYS], crm_mesh *mesh)
{
    const bool is_grid = counts[HEIGHTS] > 0;
    if (is_grid && !crm_read_fields(reader, grid_fields, mesh)) return false;
    if (is_grid != (mesh->sidedness == CRM_SOLID_BEHIND))
        return crm_refuse_as(reader->call, reader->type, "mesh.sidedness does not suit its kind");
    if (counts[NODES] == 0 || counts[MATERIALS] > CAROM_NO_MATERIAL ||
        !(is_grid ? counts_suit_grid(mesh, counts) : counts_suit_triangles(mesh, counts)))
        return crm_refuse_as(reader->call, reader->type, "its columns have lengths that no mesh has");
    mesh->bvh.node_count = counts[NODES];
    mesh->vertex_count = counts[is_grid ? HEIGHTS : VERTICES];
    mesh->triangle_slot_count = is_grid ? 2 * (mesh->count_x - 1) * (mesh->count_z - 1) : counts[TRIANGLES];
    mesh->row_count = counts[ADJACENCY];
    mesh->block_count = counts[BLOCKS];
    mesh->material_count = counts[MATERIALS];
    return true;
}

static bool read_arrays(crm_reader *reader, const carom_allocator *allocator, crm_mesh *mesh)
{
    uint32_t found[ARRAYS] = {0}, counts[ARRAYS];
    for (size_t i = 0; i < ARRAYS; i++)
        if (!crm_find_array(reader, columns[i].tag, columns[i].element_bytes, &found[i], &counts[i])) return false;
    if (!take_counts(reader, counts, mesh)) return false;
    for (size_t i = 0; i < ARRAYS; i++) {
        if (counts[i] == 0) continue;
        void *const items = crm_allocate(allocator, ((size_t)counts[i] + (i == VERTICES)) * columns[i].element_bytes);
        if (!items) {
            crm_fail_memory(reader->call);
            return false;
        }
        memcpy((char *)mesh + columns[i].offset, (const void *)&items, sizeof items);
        if (!crm_read_column(reader, found[i], items)) return false;
    }
    if (mesh->vertices) mesh->vertices[mesh->vertex_count] = vec3_splat(0);
    return true;
}

void crm_read_mesh(crm_reader *reader, const carom_allocator *allocator, carom_shape **shape)
{
    crm_mesh mesh = CRM_BLANK_MESH;
    if (!(crm_read_fields(reader, mesh_fields, &mesh) && read_arrays(reader, allocator, &mesh) &&
          crm_check_saved_mesh(reader, allocator, &mesh) &&
          crm_mesh_create_scaled(reader->call, allocator, &mesh, shape) == CAROM_OK))
        crm_mesh_free_arrays(allocator, &mesh);
}
