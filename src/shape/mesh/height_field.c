/* Builds a height field. It stores heights and a BVH; its triangles and their adjacency follow from the grid. */
#include "core/assert.h"
#include "core/checksum.h"
#include "core/float_mode.h"
#include "core/sized.h"
#include "shape/mesh/build.h"

#include <stdio.h>
#include <string.h>

CRM_ASSERT_ENDS_WITH(carom_height_field_def, material_count);

static const carom_height_field_def default_def = {.spacing_x = 1, .spacing_z = 1};

void carom_height_field_def_init(carom_height_field_def *def, size_t size)
{
    crm_def_write(def, size, &default_def, sizeof default_def);
}

static size_t cell_count(const carom_height_field_def *def) { return (size_t)(def->count_x - 1) * (def->count_z - 1); }

static crm_material_table table_of(const carom_height_field_def *def)
{
    return (crm_material_table){def->material_indices, cell_count(def), def->materials, def->material_count, true};
}

static bool check_heights(crm_call *call, const carom_height_field_def *def)
{
    for (size_t i = 0; i < (size_t)def->count_x * def->count_z; i++) {
        if (fabsf(def->heights[i]) <= CAROM_MAX_LENGTH) continue;
        char field[48];
        (void)snprintf(field, sizeof field, "def.heights[%zu]", i);
        return crm_check_range(call, field, def->heights[i], -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH);
    }
    return true;
}

static bool check_def(crm_call *call, const carom_height_field_def *def)
{
    const crm_material_table table = table_of(def);
    const double cells_x = def->count_x - 1.0, cells_z = def->count_z - 1.0;
    return crm_check_range(call, "def.count_x", def->count_x, 2, CRM_MAX_HEIGHT_SAMPLES) &&
           crm_check_range(call, "def.count_z", def->count_z, 2, CRM_MAX_HEIGHT_SAMPLES) &&
           crm_check_range(call, "the number of triangles from def.count_x and def.count_z", 2 * cells_x * cells_z, 2,
                           CAROM_MAX_TRIANGLES) &&
           crm_check_range(call, "def.spacing_x", def->spacing_x, CAROM_MIN_LENGTH, CAROM_MAX_LENGTH / cells_x) &&
           crm_check_range(call, "def.spacing_z", def->spacing_z, CAROM_MIN_LENGTH, CAROM_MAX_LENGTH / cells_z) &&
           crm_check_range(call, "def.reserved", def->reserved, 0, 0) &&
           crm_check_pointer(call, "def.heights", def->heights) && check_heights(call, def) &&
           crm_check_material_table(call, &table);
}

uint32_t crm_height_field_block(const crm_mesh *mesh, uint32_t first_cell, uint32_t triangles[CRM_MESH_WIDTH])
{
    CRM_ASSERT(mesh->heights && first_cell < mesh->triangle_slot_count / 2);
    const uint32_t cells_x = mesh->count_x - 1;
    const uint32_t width = min_u32(2, cells_x - first_cell % cells_x);
    const uint32_t depth = min_u32(2, mesh->count_z - 1 - first_cell / cells_x);
    uint32_t count = 0;
    for (uint32_t k = 0; k < depth; k++) {
        for (uint32_t i = 0; i < width; i++) {
            const uint32_t triangle = 2 * (first_cell + k * cells_x + i);
            if (crm_mesh_material_index(mesh, triangle) == CAROM_HOLE) continue;
            triangles[count++] = triangle;
            triangles[count++] = triangle + 1;
        }
    }
    return count;
}

crm_bvh_item crm_height_field_item(const crm_mesh *mesh, uint32_t first_cell)
{
    crm_bvh_item item = crm_bvh_empty_item(first_cell);
    uint32_t triangles[CRM_MESH_WIDTH];
    const uint32_t count = crm_height_field_block(mesh, first_cell, triangles);
    for (uint32_t at = 0; at < count; at++) {
        const crm_mesh_triangle triangle = crm_mesh_triangle_at(mesh, triangles[at]);
        for (size_t corner = 0; corner < 3; corner++)
            crm_bvh_item_grow(&item, crm_mesh_unscaled_vertex(mesh, triangle.vertex[corner]));
    }
    return item;
}

/* Makes a BVH item for each block that is not all holes. */
static void list_blocks(crm_mesh *mesh, crm_bvh_item *items)
{
    for (uint32_t k = 0; k < mesh->count_z - 1; k += 2) {
        for (uint32_t i = 0; i < mesh->count_x - 1; i += 2) {
            uint32_t triangles[CRM_MESH_WIDTH];
            const uint32_t cell = k * (mesh->count_x - 1) + i, count = crm_height_field_block(mesh, cell, triangles);
            mesh->triangle_count += count;
            if (count) items[mesh->block_count++] = crm_height_field_item(mesh, cell);
        }
    }
}

static bool build_bvh(const carom_allocator *allocator, crm_mesh *mesh)
{
    const size_t bytes = (size_t)(mesh->count_x / 2) * (mesh->count_z / 2) * sizeof(crm_bvh_item);
    crm_bvh_item *const items = crm_allocate(allocator, bytes);
    if (!items) return false;
    list_blocks(mesh, items);
    if (crm_mesh_bvh_build(allocator, items, mesh->block_count, 1, &mesh->bvh))
        mesh->blocks = crm_allocate(allocator, mesh->block_count * sizeof *mesh->blocks);
    for (uint32_t block = 0; mesh->blocks && block < mesh->block_count; block++) mesh->blocks[block] = items[block].id;
    crm_release(allocator, items, bytes);
    return mesh->blocks != NULL;
}

static bool copy_grid(const carom_allocator *allocator, const carom_height_field_def *def, crm_mesh *mesh)
{
    mesh->heights = crm_allocate(allocator, mesh->vertex_count * sizeof *mesh->heights);
    if (!mesh->heights) return false;
    memcpy(mesh->heights, def->heights, mesh->vertex_count * sizeof *mesh->heights);
    if (!def->material_indices) return true;
    const size_t bytes = cell_count(def) * sizeof *mesh->material_indices;
    mesh->material_indices = crm_allocate(allocator, bytes);
    if (mesh->material_indices) memcpy(mesh->material_indices, def->material_indices, bytes);
    return mesh->material_indices != NULL;
}

static bool check_not_all_holes(crm_call *call, const carom_height_field_def *def)
{
    for (size_t cell = 0; cell < cell_count(def); cell++)
        if (!def->material_indices || def->material_indices[cell] != CAROM_HOLE) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "def.material_indices: every cell is a hole");
    return false;
}

static carom_status build(crm_call *call, const carom_allocator *allocator, const carom_height_field_def *def,
                          carom_shape **shape)
{
    crm_mesh mesh = CRM_BLANK_MESH;
    mesh.sidedness = CRM_SOLID_BEHIND;
    mesh.count_x = def->count_x;
    mesh.count_z = def->count_z;
    mesh.spacing_x = def->spacing_x;
    mesh.spacing_z = def->spacing_z;
    mesh.vertex_count = def->count_x * def->count_z;
    mesh.triangle_slot_count = 2 * (uint32_t)cell_count(def);
    const crm_material_table table = table_of(def);
    const float spacing[] = {def->spacing_x, def->spacing_z};
    mesh.hash = crm_checksum(crm_hash_material_table(&table), def->heights, mesh.vertex_count * sizeof *def->heights);
    mesh.hash = crm_checksum_word(crm_checksum(mesh.hash, spacing, sizeof spacing), def->count_x);
    const bool complete = copy_grid(allocator, def, &mesh) && build_bvh(allocator, &mesh) &&
                          crm_mesh_copy_materials(allocator, &table, &mesh);
    return crm_mesh_finish(call, allocator, &mesh, complete, shape);
}

carom_status carom_shape_create_height_field(const carom_allocator *allocator, const carom_height_field_def *def,
                                             carom_shape **shape)
{
    const crm_float_mode host = crm_float_mode_enter();
    crm_call call = CRM_CALL;
    carom_allocator chosen;
    carom_height_field_def copy = default_def;
    if (crm_choose_allocator(&call, "allocator", allocator, &chosen) && crm_check_pointer(&call, "shape", shape) &&
        CRM_DEF_READ(&call, "def", def, &copy, carom_height_field_def) && check_def(&call, &copy) &&
        check_not_all_holes(&call, &copy))
        build(&call, &chosen, &copy, shape);
    crm_float_mode_restore(host);
    return call.status;
}
