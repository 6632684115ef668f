/* Checks a loaded mesh or height field. Every index must be in range, the triangles must lie within the bounds, and
 * the BVH must be a tree that reaches each triangle once. A node's AABBs need only be finite: wrong ones lose contacts,
 * and do no other harm. */
#include "shape/mesh/build.h"
#include "shape/saved/kinds.h"

#include <string.h>

static const char OUT_OF_RANGE[] = "is out of range", OUT_OF_BOUNDS[] = "is outside the mesh's bounds";

/* The builder rounds a node's step up from 1 / 255 of its width, which is at most twice CAROM_MAX_LENGTH. */
#define MAX_STEP (CAROM_MAX_LENGTH / 64)

/* False for a NaN. */
static bool is_in_bounds(const crm_mesh *mesh, size_t axis, float value)
{
    return (value >= mesh->bvh.bounds.low[axis]) & (value <= mesh->bvh.bounds.high[axis]);
}

static bool check_materials(const crm_reader *reader, crm_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->material_count; i++) {
        crm_material *const saved = &mesh->materials[i];
        const carom_material given = {
            .friction = saved->friction,
            .static_friction = saved->static_friction,
            .restitution = saved->restitution,
            .rolling_resistance = saved->rolling_resistance,
            .spinning_resistance = saved->spinning_resistance,
            .surface_velocity = saved->surface_velocity,
            .friction_mix = (carom_mix)saved->friction_mix,
            .restitution_mix = (carom_mix)saved->restitution_mix,
        };
        if (!crm_check_material(reader->call, "mesh.materials", &given)) return false;
        crm_set_material(saved, &given);
    }
    const uint32_t count = mesh->material_indices ? mesh->triangle_slot_count / (mesh->heights ? 2 : 1) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t index = mesh->material_indices[i];
        if (index >= mesh->material_count && index != CAROM_NO_MATERIAL && !(index == CAROM_HOLE && mesh->heights))
            return crm_refuse_element(reader, "mesh.material_indices", i, OUT_OF_RANGE);
    }
    return true;
}

static bool check_triangles(const crm_reader *reader, crm_mesh *mesh)
{
    const uint32_t count = mesh->triangle_count = mesh->triangle_slot_count;
    const carom_vec3 *const vertices = mesh->vertices;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!(is_in_bounds(mesh, 0, vertices[i].x) && is_in_bounds(mesh, 1, vertices[i].y) &&
              is_in_bounds(mesh, 2, vertices[i].z)))
            return crm_refuse_element(reader, "mesh.vertices", i, OUT_OF_BOUNDS);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *const corner = mesh->triangles[i].vertex;
        if (max_u32(corner[0], max_u32(corner[1], corner[2])) >= mesh->vertex_count ||
            crm_mesh_user_index(mesh, i) >= count + mesh->dropped_count)
            return crm_refuse_element(reader, "mesh.triangles", i, OUT_OF_RANGE);
        if (!crm_triangle_has_area(vertices[corner[0]], vertices[corner[1]], vertices[corner[2]]))
            return crm_refuse_element(reader, "mesh.triangles", i, "has no area");
        if (mesh->row_of && mesh->row_of[i] >= mesh->row_count)
            return crm_refuse_element(reader, "mesh.rows", i, OUT_OF_RANGE);
    }
    /* Any twin in range is safe, since a walk round a vertex takes a limited number of steps. */
    for (size_t i = 0; i < 3 * (size_t)mesh->row_count; i++) {
        const uint32_t twin = mesh->adjacency[i];
        if (twin != CRM_NO_HALF_EDGE && (twin / 4 >= count || twin % 4 == 3))
            return crm_refuse_element(reader, "mesh.adjacency", i / 3, OUT_OF_RANGE);
    }
    return true;
}

/* The bounds need not contain the holes. */
static bool check_cells(const crm_reader *reader, crm_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!(fabsf(mesh->heights[i]) <= CAROM_MAX_LENGTH))
            return crm_refuse_element(reader, "mesh.heights", i, OUT_OF_RANGE);
    uint32_t count = 0;
    for (uint32_t k = 0, cell = 0; k < mesh->count_z - 1; k++) {
        const float *const row = mesh->heights + (size_t)k * mesh->count_x, *const next_row = row + mesh->count_x;
        const bool row_fits = is_in_bounds(mesh, 2, (float)k * mesh->spacing_z) &&
                              is_in_bounds(mesh, 2, (float)(k + 1) * mesh->spacing_z);
        for (uint32_t i = 0; i < mesh->count_x - 1; i++, cell++) {
            if (crm_mesh_material_index(mesh, 2 * cell) == CAROM_HOLE) continue;
            for (uint32_t x = i; x <= i + 1; x++)
                if (!(row_fits && is_in_bounds(mesh, 0, (float)x * mesh->spacing_x) && is_in_bounds(mesh, 1, row[x]) &&
                      is_in_bounds(mesh, 1, next_row[x])))
                    return crm_refuse_element(reader, "cell", cell, OUT_OF_BOUNDS);
            count += 2;
        }
    }
    mesh->triangle_count = count;
    return true;
}

/* Sets a bit, and returns whether it was clear. */
static bool mark_once(uint8_t *bits, uint32_t index)
{
    const uint8_t before = bits[index / 8];
    bits[index / 8] |= (uint8_t)(1u << index % 8);
    return bits[index / 8] != before;
}

/* Blocks that overlapped would give the broad phase one pair twice. `seen` has a bit for each cell. */
static bool check_blocks(const crm_reader *reader, const crm_mesh *mesh, uint8_t *seen)
{
    const uint32_t cells_x = mesh->count_x - 1;
    CRM_ASSERT(cells_x > 0);
    uint32_t total = 0;
    for (uint32_t i = 0; i < mesh->block_count; i++) {
        const uint32_t cell = mesh->blocks[i];
        uint32_t triangles[CRM_MESH_WIDTH], count = 0;
        if (cell < mesh->triangle_slot_count / 2 && (cell % cells_x | cell / cells_x) % 2 == 0 && mark_once(seen, cell))
            count = crm_height_field_block(mesh, cell, triangles);
        if (count == 0) return crm_refuse_element(reader, "mesh.blocks", i, "is misplaced, repeated or all holes");
        total += count;
    }
    return total == mesh->triangle_count || crm_refuse_as(reader->call, reader->type, "mesh.blocks leaves cells out");
}

/* A depth-first walk must meet the nodes in the order of their indices, which rules out cycles and shared children. */
typedef struct walk {
    const crm_reader *reader;
    const crm_mesh *mesh;
    uint8_t *seen; /* a bit for each item */
    uint32_t next_node, seen_count, item_count;
} walk;

static bool is_valid_leaf(walk *state, uint32_t leaf)
{
    const uint32_t first = crm_leaf_first(leaf), count = crm_leaf_count(leaf);
    if (first + count > state->item_count || (state->mesh->heights && count > 1)) return false;
    for (uint32_t item = first; item < first + count; item++)
        if (!mark_once(state->seen, item)) return false;
    state->seen_count += count;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than CRM_MESH_MAX_DEPTH. */
static bool check_subtree(walk *state, uint32_t depth)
{
    const uint32_t index = state->next_node++;
    const crm_mesh_node *const node = &state->mesh->bvh.nodes[index];
    const char *fault = depth < CRM_MESH_MAX_DEPTH ? NULL : "is too deep";
    for (size_t axis = 0; axis < 3; axis++)
        if (!(fabsf(node->origin[axis]) <= CAROM_MAX_LENGTH && node->step[axis] >= 0 && node->step[axis] <= MAX_STEP))
            fault = OUT_OF_RANGE;
    for (size_t i = 0; !fault && i < CRM_MESH_WIDTH; i++) {
        const uint32_t child = node->child[i];
        if (child == 0 && i > 0) continue;
        const bool is_leaf = child & CRM_MESH_LEAF;
        bool is_valid =
            is_leaf ? is_valid_leaf(state, child) : child == state->next_node && child < state->mesh->bvh.node_count;
        is_valid &= i == 0 || node->child[i - 1] != 0;
        for (size_t axis = 0; axis < 3; axis++) is_valid &= node->low[axis][i] <= node->high[axis][i];
        if (!is_valid)
            fault = "has a bad child";
        else if (!is_leaf && !check_subtree(state, depth + 1))
            return false;
    }
    return !fault || crm_refuse_element(state->reader, "mesh.nodes", index, fault);
}

static bool check_bvh(walk *state)
{
    return check_subtree(state, 0) &&
           ((state->next_node == state->mesh->bvh.node_count && state->seen_count == state->item_count) ||
            crm_refuse_as(state->reader->call, state->reader->type, "mesh.nodes leaves nodes or triangles out"));
}

bool crm_check_saved_mesh(const crm_reader *reader, const carom_allocator *allocator, crm_mesh *mesh)
{
    /* A bit for each triangle. A height field uses the first half for its blocks, and the second for its cells. */
    const size_t half = mesh->triangle_slot_count / 16 + 1;
    uint8_t *const seen = crm_allocate(allocator, 2 * half);
    if (!seen) {
        crm_fail_memory(reader->call);
        return false;
    }
    memset(seen, 0, 2 * half);
    walk state = {reader, mesh, seen, 0, 0, mesh->heights ? mesh->block_count : mesh->triangle_slot_count};
    const bool is_valid = check_materials(reader, mesh) &&
                          (mesh->heights ? check_cells(reader, mesh) && check_blocks(reader, mesh, seen + half)
                                         : check_triangles(reader, mesh)) &&
                          check_bvh(&state);
    crm_release(allocator, seen, 2 * half);
    return is_valid;
}
