/* Changes a height field's samples, and the BVH's nodes over them. Only their y changes, so the tree keeps its shape.
 */
#include "shape/mesh/height_patch.h"

#include "core/checksum.h"
#include "shape/mesh/build.h"

#include <string.h>

typedef struct old_node {
    crm_mesh_node node;
    uint32_t index;
} old_node;

struct crm_height_patch {
    crm_height_patch *next;
    carom_shape *shape;
    size_t bytes;
    uint64_t hash;
    crm_aabb bounds;
    crm_sample_range range;
    uint32_t node_count;
    old_node nodes[]; /* and then the heights */
};

/* The cells that have a corner in the range, unscaled, at any height. */
static crm_aabb footprint_of(const crm_mesh *mesh, crm_sample_range range)
{
    return (crm_aabb){
        {((float)range.low[0] - 1) * mesh->spacing_x, -INFINITY, ((float)range.low[1] - 1) * mesh->spacing_z, 0},
        {(float)range.high[0] * mesh->spacing_x, INFINITY, (float)range.high[1] * mesh->spacing_z, 0}};
}

static bool descends_to(const crm_mesh_node *node, uint32_t child, const crm_aabb *footprint)
{
    if (!node->child[child] || node->child[child] & CRM_MESH_LEAF) return false;
    const crm_aabb aabb = crm_mesh_child_aabb(node, child);
    return crm_aabbs_overlap(&aabb, footprint);
}

static crm_aabb aabb_of_block(const crm_mesh *mesh, uint32_t leaf)
{
    const crm_bvh_item item = crm_height_field_item(mesh, mesh->blocks[crm_leaf_first(leaf)]);
    return (crm_aabb){{item.low[0], item.low[1], item.low[2], 0}, {item.high[0], item.high[1], item.high[2], 0}};
}

/* A node that is left alone gives the union of its quantised children, so that no rounding builds up over edits.
 * NOLINTNEXTLINE(misc-no-recursion): no deeper than CRM_MESH_MAX_DEPTH. */
static crm_aabb refit(const crm_mesh *mesh, uint32_t index, const crm_aabb *footprint)
{
    crm_mesh_node *const node = &mesh->bvh.nodes[index];
    crm_aabb aabbs[CRM_MESH_WIDTH], whole = CRM_EMPTY_AABB;
    uint32_t count = 0;
    for (; count < CRM_MESH_WIDTH && node->child[count]; count++) {
        const uint32_t child = node->child[count];
        aabbs[count] = !footprint ? crm_mesh_child_aabb(node, count)
                       : child & CRM_MESH_LEAF
                           ? aabb_of_block(mesh, child)
                           : refit(mesh, child, descends_to(node, count, footprint) ? footprint : NULL);
        aabbs[count].high[1] = min_float(aabbs[count].high[1], CAROM_MAX_LENGTH);
        whole = crm_aabb_union(whole, aabbs[count]);
    }
    if (footprint) crm_mesh_node_quantise(node, 1, &whole, aabbs, count);
    return whole;
}

/* A sample's height after the edit. */
static float edited_height(const crm_mesh *mesh, crm_sample_range range, const float *heights, uint32_t i, uint32_t k)
{
    const uint32_t width = range.high[0] - range.low[0], x = i - range.low[0], z = k - range.low[1];
    return x < width && z < range.high[1] - range.low[1] ? heights[z * width + x]
                                                         : mesh->heights[k * mesh->count_x + i];
}

crm_aabb crm_height_edit_aabb(const crm_mesh *mesh, crm_sample_range range, const float *heights)
{
    crm_aabb moved = footprint_of(mesh, range);
    moved.low[1] = INFINITY;
    moved.high[1] = -INFINITY;
    for (uint32_t k = max_u32(range.low[1], 1) - 1; k < min_u32(range.high[1] + 1, mesh->count_z); k++) {
        for (uint32_t i = max_u32(range.low[0], 1) - 1; i < min_u32(range.high[0] + 1, mesh->count_x); i++) {
            const float before = mesh->heights[k * mesh->count_x + i],
                        after = edited_height(mesh, range, heights, i, k);
            moved.low[1] = min_float(moved.low[1], min_float(before, after));
            moved.high[1] = max_float(moved.high[1], max_float(before, after));
        }
    }
    return crm_mesh_scaled_aabb(mesh, &moved);
}

float crm_height_edit_lift(const crm_mesh *mesh, crm_sample_range range, const float *heights, carom_vec3 point,
                           bool is_carried)
{
    const float x = point.x / (mesh->scale.x * mesh->spacing_x), z = point.z / (mesh->scale.z * mesh->spacing_z);
    if (!(x >= 0 && z >= 0 && x < (float)(mesh->count_x - 1) && z < (float)(mesh->count_z - 1))) return 0;
    const uint32_t i = (uint32_t)x, k = (uint32_t)z;
    if (crm_mesh_material_index(mesh, 2 * (k * (mesh->count_x - 1) + i)) == CAROM_HOLE) return 0;
    const float u = x - (float)i, v = z - (float)k, least = min_float(u, v);
    const float weights[4] = {1 - max_float(u, v), u - least, v - least, least};
    float before = 0, after = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        before += weights[corner] * mesh->heights[(k + corner / 2) * mesh->count_x + i + corner % 2];
        after += weights[corner] * edited_height(mesh, range, heights, i + corner % 2, k + corner / 2);
    }
    const float y = point.y / mesh->scale.y;
    return before <= y && (is_carried ? before : y) < after ? (after - before) * mesh->scale.y : 0;
}

static size_t row_bytes(crm_sample_range range) { return (range.high[0] - range.low[0]) * sizeof(float); }

static void set_heights(const crm_mesh *mesh, crm_sample_range range, const void *rows)
{
    for (uint32_t k = range.low[1]; k < range.high[1]; k++)
        memcpy(&mesh->heights[k * mesh->count_x + range.low[0]],
               (const char *)rows + (k - range.low[1]) * row_bytes(range), row_bytes(range));
}

void crm_height_field_edit(carom_shape *shape, crm_sample_range range, const float *heights)
{
    crm_mesh *const mesh = shape->mesh;
    CRM_ASSERT(mesh->is_edited && range.high[0] <= mesh->count_x && range.high[1] <= mesh->count_z);
    const crm_aabb footprint = footprint_of(mesh, range);
    set_heights(mesh, range, heights);
    const crm_aabb whole = refit(mesh, 0, &footprint);
    mesh->bvh.bounds.low[1] = whole.low[1];
    mesh->bvh.bounds.high[1] = whole.high[1];
    mesh->hash = crm_checksum(crm_checksum(mesh->hash, &range, sizeof range), heights,
                              row_bytes(range) * (range.high[1] - range.low[1]));
    crm_mesh_update_shape(shape);
}

/* Returns the count, and lists them if `nodes` is not NULL. NOLINTNEXTLINE(misc-no-recursion): as refit. */
static uint32_t list_nodes(const crm_mesh *mesh, uint32_t index, const crm_aabb *footprint, old_node *nodes)
{
    const crm_mesh_node *const node = &mesh->bvh.nodes[index];
    uint32_t count = 1;
    if (nodes) *nodes = (old_node){*node, index};
    for (uint32_t child = 0; child < CRM_MESH_WIDTH; child++)
        if (descends_to(node, child, footprint))
            count += list_nodes(mesh, node->child[child], footprint, nodes ? nodes + count : NULL);
    return count;
}

bool crm_height_patch_push(const carom_allocator *allocator, crm_height_patch **list, carom_shape *shape,
                           crm_sample_range range)
{
    const crm_mesh *const mesh = shape->mesh;
    const crm_aabb footprint = footprint_of(mesh, range);
    const uint32_t node_count = list_nodes(mesh, 0, &footprint, NULL);
    const size_t bytes =
        sizeof **list + node_count * sizeof(old_node) + row_bytes(range) * (range.high[1] - range.low[1]);
    crm_height_patch *const patch = crm_allocate(allocator, bytes);
    if (!patch) return false;
    *patch = (crm_height_patch){*list, shape, bytes, mesh->hash, mesh->bvh.bounds, range, node_count};
    list_nodes(mesh, 0, &footprint, patch->nodes);
    char *const rows = (char *)(patch->nodes + node_count);
    for (uint32_t k = range.low[1]; k < range.high[1]; k++)
        memcpy(rows + (k - range.low[1]) * row_bytes(range), &mesh->heights[k * mesh->count_x + range.low[0]],
               row_bytes(range));
    carom_shape_retain(shape);
    *list = patch;
    return true;
}

void crm_height_patches_undo(const carom_allocator *allocator, crm_height_patch **list)
{
    for (const crm_height_patch *patch = *list; patch; patch = patch->next) {
        crm_mesh *const mesh = patch->shape->mesh;
        for (uint32_t i = 0; i < patch->node_count; i++) mesh->bvh.nodes[patch->nodes[i].index] = patch->nodes[i].node;
        set_heights(mesh, patch->range, patch->nodes + patch->node_count);
        mesh->bvh.bounds = patch->bounds;
        mesh->hash = patch->hash;
        crm_mesh_update_shape(patch->shape);
    }
    crm_height_patches_free(allocator, list);
}

void crm_height_patches_free(const carom_allocator *allocator, crm_height_patch **list)
{
    while (*list) {
        crm_height_patch *const patch = *list;
        *list = patch->next;
        carom_shape_release(patch->shape);
        crm_release(allocator, patch, patch->bytes);
    }
}

size_t crm_height_patches_bytes(const crm_height_patch *list)
{
    size_t bytes = 0;
    for (; list; list = list->next) bytes += list->bytes;
    return bytes;
}
