/* The descent of a lone query through a BVH of the world or of a mesh.
 *
 * Depth first, each node's test would wait for the last one's, and for a mispredicted branch. But most queries hit only
 * a few nodes of each level. Those are tested together, level by level, and only what the last level hits is sorted. A
 * query that hits more stops sooner, and goes on from the nearest, so that a hit can still prune the rest. */
#include "query/mesh_traversal.h"

#include <string.h>

/* Like slab_test, but by Euclidean distance from a stationary AABB, whose slabs have a direction of zero. */
WIDE_INLINE uint32_t distance_test(wide_vec3 to_near, wide_vec3 to_far, float limit, float *distances)
{
    const wide_vec3 gap = wide_vec3_max(wide_vec3_max(to_near, wide_vec3_neg(to_far)), wide_vec3_zero());
    const wide distance = wide_times(wide_length(gap), 1 - DISTANCE_SLACK);
    wide_store(distances, distance);
    return wide_mask_bits(wide_less_equal(distance, wide_splat(limit)));
}

WIDE_INLINE uint32_t distance_test_children(const crm_node *node, const slab_ray *ray, float limit, float *distances)
{
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_TREE_WIDTH; first += WIDE_LANES)
        bits |= distance_test(offsets_to_planes(node, ray, 0, first), offsets_to_planes(node, ray, 1, first), limit,
                              distances + first)
                << first;
    return bits;
}

/* The offset to a plane, times a factor. */
WIDE_INLINE wide to_mesh_plane(const crm_mesh_node *node, const slab_ray *ray, size_t end, size_t axis, float factor,
                               uint32_t first)
{
    const wide steps = wide_load_bytes((const uint8_t *)node + ray->plane_offset[end][axis] + first);
    return wide_times(wide_add_product(wide_sub(wide_splat(node->origin[axis]), wide_splat(ray->origin[end][axis])),
                                       steps, wide_splat(node->step[axis])),
                      factor);
}

WIDE_INLINE wide_vec3 to_mesh_planes(const crm_mesh_node *node, const slab_ray *ray, size_t end, const float factors[3],
                                     uint32_t first)
{
    return (wide_vec3){to_mesh_plane(node, ray, end, 0, factors[0], first),
                       to_mesh_plane(node, ray, end, 1, factors[1], first),
                       to_mesh_plane(node, ray, end, 2, factors[2], first)};
}

/* It may set the bits of unused children. */
WIDE_INLINE uint32_t test_mesh_children(const crm_mesh_node *node, const slab_ray *ray, bool is_cast, float limit,
                                        float *distances)
{
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_MESH_WIDTH; first += WIDE_LANES) {
        const wide_vec3 near = to_mesh_planes(node, ray, 0, ray->factor[0], first),
                        far = to_mesh_planes(node, ray, 1, ray->factor[1], first);
        bits |= (is_cast ? slab_test(near, far, limit, distances + first)
                         : distance_test(near, far, limit, distances + first))
                << first;
    }
    return bits;
}

/* The children of the nodes that were tested on one level. */
typedef struct level {
    uint32_t children[MAX_BREADTH * CRM_TREE_WIDTH];
    float distances[MAX_BREADTH * CRM_TREE_WIDTH];
} level;

_Static_assert(MAX_BREADTH <= 64 / CRM_TREE_WIDTH, "a word has a bit for each");

/* A search for the closest point starts with a limit that takes in far more than it will need. */
WIDE_INLINE bool is_narrow(uint64_t hits, bool is_cast)
{
    return hits && bit_count(hits) <= (is_cast ? MAX_BREADTH : MAX_BREADTH / 4);
}

static stack_entry *push_level(stack_entry *top, const level *last, uint32_t tag, uint64_t hits)
{
    const stack_entry *const base = top;
    for (; hits; hits &= hits - 1)
        insert_in_order(base, ++top,
                        (stack_entry){last->distances[lowest_bit_64(hits)], last->children[lowest_bit_64(hits)] | tag});
    return top;
}

stack_entry *WIDE_NAME(crm_descend_tree)(const crm_query *query, stack_entry *top, const slab_ray *ray, bool is_cast,
                                         float limit)
{
    const crm_node *const nodes = query->trees[top->code >> CODE_SHIFT]->nodes.items;
    level levels[2];
    uint64_t hits = 1;
    uint32_t height = node_of(query, top->code)->height + 1;
    levels[height % 2].children[0] = top->code & CODE_INDEX;
    do {
        const level *const above = &levels[height-- % 2];
        level *const below = &levels[height % 2];
        uint64_t open = hits;
        hits = 0;
        for (uint32_t first = 0; open; open &= open - 1, first += CRM_TREE_WIDTH) {
            const crm_node *const node = &nodes[above->children[lowest_bit_64(open)]];
            memcpy(below->children + first, node->child, sizeof node->child);
            hits |= (uint64_t)(is_cast ? slab_test_children(node, ray, limit, below->distances + first)
                                       : distance_test_children(node, ray, limit, below->distances + first))
                    << first;
        }
    } while (height > 0 && is_narrow(hits, is_cast));
    for (uint64_t bits = height ? 0 : hits; bits; bits &= bits - 1) {
        const uint32_t collider = levels[0].children[lowest_bit_64(bits)];
        crm_prefetch(&query->colliders->source[collider]);
        prefetch_collider(query, collider);
    }
    return push_level(top - 1, &levels[height % 2], height ? top->code & ~CODE_INDEX : CODE_COLLIDER, hits);
}

WIDE_INLINE uint32_t leaf_children(const crm_mesh_node *node)
{
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_MESH_WIDTH; first += WIDE_LANES)
        bits |= wide_mask_bits(wide_has_flag(node->child + first, CRM_MESH_LEAF)) << first;
    return bits;
}

/* Used children come first, so a binary search finds the last. */
WIDE_INLINE uint32_t used_children(const crm_mesh_node *node)
{
    uint32_t last = 0;
    WIDE_UNROLL
    for (uint32_t half = CRM_MESH_WIDTH / 2; half; half /= 2) last += half * (node->child[last + half] != 0);
    return (2u << last) - 1;
}

/* A mesh's leaves differ in depth, and the first that is hit ends the descent. */
WIDE_INLINE stack_entry *descend_mesh(const crm_mesh *mesh, stack_entry *top, const slab_ray *ray, bool is_cast,
                                      float limit)
{
    level levels[2];
    uint64_t hits = 1;
    uint32_t leaves = 0, depth = 0;
    levels[0].children[0] = top->code;
    do {
        const level *const above = &levels[depth++ % 2];
        level *const below = &levels[depth % 2];
        uint64_t open = hits;
        hits = 0;
        for (uint32_t first = 0; open; open &= open - 1, first += CRM_MESH_WIDTH) {
            CRM_ASSERT(above->children[lowest_bit_64(open)] < mesh->bvh.node_count);
            const crm_mesh_node *const node = &mesh->bvh.nodes[above->children[lowest_bit_64(open)]];
            memcpy(below->children + first, node->child, sizeof node->child);
            const uint32_t bits =
                test_mesh_children(node, ray, is_cast, limit, below->distances + first) & used_children(node);
            hits |= (uint64_t)bits << first;
            leaves |= bits & leaf_children(node);
        }
    } while (!leaves && is_narrow(hits, is_cast));
    return push_level(top - 1, &levels[depth % 2], 0, hits);
}

/* In a large mesh, triangles are seldom in cache. */
WIDE_INLINE void prefetch_leaf(const crm_mesh *mesh, uint32_t leaf)
{
    if (mesh->heights) return;
    const crm_mesh_triangle *const first = &mesh->triangles[crm_leaf_first(leaf)];
    crm_prefetch(first);
    crm_prefetch(first + crm_leaf_count(leaf) / 2);
    crm_prefetch(first + crm_leaf_count(leaf) - 1);
}

stack_entry *WIDE_NAME(crm_next_leaf)(const crm_mesh *mesh, stack_entry *top, const slab_ray *ray, bool is_cast,
                                      float limit)
{
    while (!((top = pop_beyond(top, limit))->code & CRM_MESH_LEAF)) top = descend_mesh(mesh, top, ray, is_cast, limit);
    if (top->code == CODE_END) return top;
    prefetch_leaf(mesh, top->code);
    if (top[-1].code != CODE_END && top[-1].code & CRM_MESH_LEAF) prefetch_leaf(mesh, top[-1].code);
    return top;
}
