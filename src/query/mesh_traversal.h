/* Front-to-back traversal of a mesh's BVH: see traversal.h. The query is taken to the mesh's unscaled frame, so that a
 * node's quantised AABBs are tested as they are read. A stack entry's code is the value of crm_mesh_node.child. */
#ifndef CAROM_QUERY_MESH_TRAVERSAL_H
#define CAROM_QUERY_MESH_TRAVERSAL_H

#include "query/traversal.h"
#include "shape/mesh/wide_mesh.h"

_Static_assert((int)CRM_MESH_WIDTH == (int)CRM_TREE_WIDTH, "both kinds of node share their stacks");

/* A mesh's AABBs are tight, so a margin covers the rounding of the triangle tests. */
WIDE_INLINE void prepare_mesh_slabs(slab_ray *ray, const carom_shape *shape, carom_pos start, carom_pos direction,
                                    carom_vec3 half)
{
    const carom_vec3 scale = shape->mesh->scale;
    half = vec3_add(half, vec3_splat(outer_radius(shape) * 4 * POSITION_SLACK));
    if (scale.x != 1 || scale.y != 1 || scale.z != 1) {
        start = (carom_pos){start.x / scale.x, start.y / scale.y, start.z / scale.z};
        direction = (carom_pos){direction.x / scale.x + 0, direction.y / scale.y + 0, direction.z / scale.z + 0};
        half = vec3_abs((carom_vec3){half.x / scale.x, half.y / scale.y, half.z / scale.z});
    }
    prepare_slabs(ray, start, direction, half, offsetof(crm_mesh_node, low), sizeof(uint8_t));
}

WIDE_INLINE wide offset_from_mesh_plane(const crm_mesh_node *node, const slab_ray *ray, size_t end, size_t axis,
                                        uint32_t first)
{
    const wide steps = wide_load_bytes((const uint8_t *)node + ray->plane_offset[end][axis] + first);
    return wide_sub(wide_splat(ray->origin[end][axis]),
                    wide_add(wide_splat(node->origin[axis]), wide_times(steps, node->step[axis])));
}

WIDE_INLINE wide_vec3 offsets_from_mesh_planes(const crm_mesh_node *node, const slab_ray *ray, size_t end,
                                               uint32_t first)
{
    return (wide_vec3){offset_from_mesh_plane(node, ray, end, 0, first),
                       offset_from_mesh_plane(node, ray, end, 1, first),
                       offset_from_mesh_plane(node, ray, end, 2, first)};
}

/* These two may set the bits of unused children. */
WIDE_INLINE uint32_t slab_test_mesh_children(const crm_mesh_node *node, const slab_ray *ray, float limit,
                                             float *distances)
{
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_MESH_WIDTH; first += WIDE_LANES)
        bits |= slab_test(offsets_from_mesh_planes(node, ray, 0, first), offsets_from_mesh_planes(node, ray, 1, first),
                          ray, limit, distances + first)
                << first;
    return bits;
}

WIDE_INLINE uint32_t distance_test_mesh_children(const crm_mesh *mesh, const crm_mesh_node *node, const slab_ray *ray,
                                                 float limit, float *distances)
{
    const wide_vec3 scale = wide_vec3_splat(vec3_abs(mesh->scale));
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_MESH_WIDTH; first += WIDE_LANES)
        bits |=
            distance_test(wide_vec3_mul(offsets_from_mesh_planes(node, ray, 0, first), scale),
                          wide_vec3_mul(offsets_from_mesh_planes(node, ray, 1, first), scale), limit, distances + first)
            << first;
    return bits;
}

WIDE_INLINE void prefetch_leaf(const crm_mesh *mesh, uint32_t leaf)
{
    if (mesh->heights) return;
    const crm_mesh_triangle *const first = &mesh->triangles[crm_leaf_first(leaf)];
    crm_prefetch(first);
    crm_prefetch(first + crm_leaf_count(leaf) / 2);
    crm_prefetch(first + crm_leaf_count(leaf) - 1);
}

/* The triangles of a leaf, and their scaled corners by bundle. Idle lanes repeat the last triangle. */
typedef struct mesh_leaf {
    uint32_t triangles[CRM_MESH_WIDTH], count;
    wide_vec3 corners[CRM_MESH_WIDTH / WIDE_LANES][3];
} mesh_leaf;

void WIDE_NAME(crm_read_leaf)(const crm_mesh *mesh, uint32_t code, mesh_leaf *leaf);

/* Descends from a node or leaf through the nearest children, and pushes the others. Returns a leaf, or 0 at a dead end.
 */
WIDE_INLINE stack_entry descend_mesh(const crm_mesh *mesh, stack_entry **top, const slab_ray *ray, bool is_cast,
                                     float limit)
{
    stack_entry at = *(*top)--;
    while (!(at.code & CRM_MESH_LEAF)) {
        CRM_ASSERT(at.code < mesh->bvh.node_count);
        const crm_mesh_node *const node = &mesh->bvh.nodes[at.code];
        crm_prefetch(&node->child[CRM_MESH_WIDTH - 1]);
        float distances[CRM_MESH_WIDTH];
        uint32_t bits = is_cast ? slab_test_mesh_children(node, ray, limit, distances)
                                : distance_test_mesh_children(mesh, node, ray, limit, distances);
        while (bits && !node->child[bit_length(bits) - 1]) bits ^= 1u << (bit_length(bits) - 1);
        if (!bits) return (stack_entry){0, 0};
        at = nearest_child(top, node->child, 0, bits, distances);
    }
    return at;
}

/* Traverses until a leaf within the limit is on top of the stack. Returns the top, which is the stack's bottom if there
 * is no such leaf. */
WIDE_INLINE stack_entry *next_leaf(const crm_mesh *mesh, stack_entry *top, const slab_ray *ray, bool is_cast,
                                   float limit)
{
    while ((top = pop_beyond(top, limit))->code != CODE_END) {
        const stack_entry leaf = descend_mesh(mesh, &top, ray, is_cast, limit);
        if (!leaf.code) continue;
        *++top = leaf;
        break;
    }
    return top;
}

/* A limit is relative to a point near the mesh, so it may have any negative value. */
WIDE_INLINE stack_entry *push_mesh_root(stack_entry *stack)
{
    stack[0] = (stack_entry){-INFINITY, CODE_END};
    stack[1] = (stack_entry){0, 0};
    return stack + 1;
}

/* Starts to load the triangles of the next two leaves, which in a large mesh are seldom in cache. */
WIDE_INLINE void prefetch_leaves(const crm_mesh *mesh, const stack_entry *top)
{
    if (top->code == CODE_END) return;
    prefetch_leaf(mesh, top->code);
    if (top[-1].code != CODE_END && top[-1].code & CRM_MESH_LEAF) prefetch_leaf(mesh, top[-1].code);
}

#endif
