/* Builds a triangle mesh from the user's arrays. */
#include "shape/mesh/build.h"

#include "core/checksum.h"
#include "core/float_mode.h"
#include "core/sized.h"
#include "shape/exact.h"

#include <stdio.h>

CRM_ASSERT_ENDS_WITH(carom_mesh_def, material_count);

/* A triangle is degenerate if its height is at most this fraction of its longest edge: floats cannot give its
 * normal. */
static const double MIN_RELATIVE_HEIGHT = 1e-6;

void carom_mesh_def_init(carom_mesh_def *def, size_t size)
{
    static const carom_mesh_def defaults = {0};
    crm_def_write(def, size, &defaults, sizeof defaults);
}

static bool check_vertices(crm_call *call, const carom_mesh_def *def)
{
    for (size_t i = 0; i < def->vertex_count; i++) {
        const carom_vec3 magnitude = vec3_abs(def->vertices[i]);
        if (magnitude.x <= CAROM_MAX_LENGTH && magnitude.y <= CAROM_MAX_LENGTH && magnitude.z <= CAROM_MAX_LENGTH)
            continue;
        char field[48];
        (void)snprintf(field, sizeof field, "def.vertices[%zu]", i);
        return crm_check_vec3(call, field, def->vertices[i], -CAROM_MAX_LENGTH, CAROM_MAX_LENGTH);
    }
    return true;
}

static bool check_indices(crm_call *call, const carom_mesh_def *def)
{
    for (size_t i = 0; i < 3 * def->triangle_count; i++) {
        if (def->indices[i] < def->vertex_count) continue;
        crm_fail(call, CAROM_INVALID_ARGUMENT, "def.indices[%zu], of triangle %zu, is %u; there are %zu vertices", i,
                 i / 3, def->indices[i], def->vertex_count);
        return false;
    }
    return true;
}

static crm_material_table table_of(const carom_mesh_def *def)
{
    return (crm_material_table){def->material_indices, def->triangle_count, def->materials, def->material_count, false};
}

static bool check_def(crm_call *call, const carom_mesh_def *def)
{
    const crm_material_table table = table_of(def);
    return crm_check_range(call, "def.triangle_count", (double)def->triangle_count, 1, CAROM_MAX_TRIANGLES) &&
           crm_check_range(call, "def.vertex_count", (double)def->vertex_count, 1, 3.0 * CAROM_MAX_TRIANGLES) &&
           crm_check_pointer(call, "def.vertices", def->vertices) &&
           crm_check_pointer(call, "def.indices", def->indices) && check_vertices(call, def) &&
           check_indices(call, def) && crm_check_material_table(call, &table);
}

bool crm_triangle_has_area(carom_vec3 a, carom_vec3 b, carom_vec3 c)
{
    const carom_pos u = exact_between(a, b), v = exact_between(a, c);
    const carom_pos cross = exact_cross(u, v), w = exact_sub(u, v);
    /* All are squared, and the area doubled. */
    const double area = exact_dot(cross, cross), ab = exact_dot(u, u), ac = exact_dot(v, v), bc = exact_dot(w, w);
    const double longer = ab > ac ? ab : ac, longest = longer > bc ? longer : bc;
    return longest >= (double)CAROM_MIN_LENGTH * CAROM_MIN_LENGTH &&
           area > MIN_RELATIVE_HEIGHT * MIN_RELATIVE_HEIGHT * longest * longest;
}

/* Makes a BVH item for each triangle that is not degenerate, and returns their count. */
static uint32_t list_triangles(const carom_mesh_def *def, crm_bvh_item *items)
{
    uint32_t count = 0;
    for (uint32_t user_index = 0; user_index < def->triangle_count; user_index++) {
        const uint32_t *const corners = def->indices + 3 * (size_t)user_index;
        if (!crm_triangle_has_area(def->vertices[corners[0]], def->vertices[corners[1]], def->vertices[corners[2]]))
            continue;
        items[count] = crm_bvh_empty_item(user_index);
        for (size_t i = 0; i < 3; i++) crm_bvh_item_grow(&items[count], def->vertices[corners[i]]);
        count++;
    }
    return count;
}

static bool copy_triangles(const carom_allocator *allocator, const carom_mesh_def *def, const crm_bvh_item *items,
                           crm_mesh *mesh)
{
    mesh->triangles = crm_allocate(allocator, mesh->triangle_slot_count * sizeof *mesh->triangles);
    if (def->material_indices)
        mesh->material_indices = crm_allocate(allocator, mesh->triangle_slot_count * sizeof *mesh->material_indices);
    if (!mesh->triangles || (def->material_indices && !mesh->material_indices)) return false;
    for (uint32_t triangle = 0; triangle < mesh->triangle_slot_count; triangle++) {
        const uint32_t user_index = items[triangle].id, *const corners = def->indices + 3 * (size_t)user_index;
        mesh->triangles[triangle] = (crm_mesh_triangle){{corners[0], corners[1], corners[2]}, user_index};
        if (def->material_indices) mesh->material_indices[triangle] = def->material_indices[user_index];
    }
    return true;
}

static carom_status build(crm_call *call, const carom_allocator *allocator, const carom_mesh_def *def,
                          carom_shape **shape)
{
    crm_bvh_item *const items = crm_allocate(allocator, def->triangle_count * sizeof *items);
    if (!items) return crm_fail_memory(call);
    crm_mesh mesh = CRM_BLANK_MESH;
    mesh.sidedness = def->two_sided ? CRM_BOTH_SIDES : CRM_FRONT_ONLY;
    mesh.triangle_slot_count = mesh.triangle_count = list_triangles(def, items);
    mesh.dropped_count = (uint32_t)def->triangle_count - mesh.triangle_count;
    const bool sorted = mesh.triangle_slot_count > 0 &&
                        crm_mesh_bvh_build(allocator, items, mesh.triangle_slot_count, CRM_MESH_WIDTH, &mesh.bvh) &&
                        copy_triangles(allocator, def, items, &mesh);
    crm_release(allocator, items, def->triangle_count * sizeof *items);
    if (mesh.triangle_slot_count == 0)
        return crm_fail(call, CAROM_INVALID_ARGUMENT, "def.indices: none of the %zu triangles has an area",
                        def->triangle_count);

    const crm_material_table table = table_of(def);
    mesh.hash = crm_checksum(crm_hash_material_table(&table), def->vertices, def->vertex_count * sizeof *def->vertices);
    mesh.hash = crm_checksum(mesh.hash, def->indices, 3 * def->triangle_count * sizeof *def->indices);
    mesh.hash = crm_checksum_word(mesh.hash, def->two_sided);
    const bool complete = sorted && crm_mesh_weld(allocator, def, &mesh) &&
                          crm_mesh_build_adjacency(allocator, &mesh) &&
                          crm_mesh_copy_materials(allocator, &table, &mesh);
    return crm_mesh_finish(call, allocator, &mesh, complete, shape);
}

carom_status carom_shape_create_mesh(const carom_allocator *allocator, const carom_mesh_def *def, carom_shape **shape)
{
    const crm_float_mode host = crm_float_mode_enter();
    crm_call call = CRM_CALL;
    carom_allocator chosen;
    carom_mesh_def copy = {0};
    if (crm_choose_allocator(&call, "allocator", allocator, &chosen) && crm_check_pointer(&call, "shape", shape) &&
        CRM_DEF_READ(&call, "def", def, &copy, carom_mesh_def) && check_def(&call, &copy))
        build(&call, &chosen, &copy, shape);
    crm_float_mode_restore(host);
    return call.status;
}
