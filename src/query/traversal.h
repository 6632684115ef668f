/* Front-to-back BVH traversal. A node's children are tested one per lane, and pushed with the nearest on top.
 *
 * A ray or a swept AABB uses the slab test (Kay and Kajiya, "Ray tracing complex scenes", 1986). For origin o and
 * direction d, each axis gives t_near = (near - o) / d and t_far = (far - o) / d, and the child is hit if
 *     max(0, each t_near) <= min(limit, each t_far) */
#ifndef CAROM_QUERY_TRAVERSAL_H
#define CAROM_QUERY_TRAVERSAL_H

#include "broadphase/tree_query.h"
#include "core/assert.h"
#include "query/frame.h"

/* The slab test is in floats, so positions and distances are padded by these fractions to keep it conservative. */
#define POSITION_SLACK 0x1p-22f
#define DISTANCE_SLACK 0x1p-20f

/* A swept AABB (of zero size for a ray), prepared for slab tests. Index [0] is for each slab's near plane, and [1]
 * for its far plane. */
typedef struct slab_ray {
    float origin[2][3];          /* its leading and trailing faces */
    float factor[2][3];          /* 1 / direction, less and plus the slack */
    uint32_t plane_offset[2][3]; /* byte offsets of those planes in a node */
} slab_ray;

WIDE_INLINE void prepare_slab_axis(slab_ray *ray, uint32_t axis, double start, double direction, float half,
                                   uint32_t lows, uint32_t plane_bytes)
{
    const float min_direction = 1e-20f; /* keeps every distance finite */
    const float at = (float)start, component = (float)direction;
    const float padded_half = copysignf(half + (fabsf(at) + half) * POSITION_SLACK, component);
    const uint32_t low = lows + axis * CRM_TREE_WIDTH * plane_bytes, to_high = 3 * CRM_TREE_WIDTH * plane_bytes;
    const uint32_t swap = (signbit(component) != 0) * to_high;
    ray->origin[0][axis] = at + padded_half;
    ray->origin[1][axis] = at - padded_half;
    ray->factor[0][axis] = (1 - DISTANCE_SLACK) / copysignf(max_float(fabsf(component), min_direction), component);
    ray->factor[1][axis] = ray->factor[0][axis] * (1 + 2 * DISTANCE_SLACK);
    ray->plane_offset[0][axis] = low + swap;
    ray->plane_offset[1][axis] = low + to_high - swap;
}

/* A node holds the low planes of its children, axis by axis from the offset `lows` on, and then the high ones. */
WIDE_INLINE void prepare_slabs(slab_ray *ray, carom_pos start, carom_pos direction, carom_vec3 half, uint32_t lows,
                               uint32_t plane_bytes)
{
    prepare_slab_axis(ray, 0, start.x, direction.x, half.x, lows, plane_bytes);
    prepare_slab_axis(ray, 1, start.y, direction.y, half.y, lows, plane_bytes);
    prepare_slab_axis(ray, 2, start.z, direction.z, half.z, lows, plane_bytes);
}

WIDE_INLINE void prepare_slab_ray(slab_ray *ray, carom_pos start, carom_pos direction, carom_vec3 half)
{
    prepare_slabs(ray, start, direction, half, offsetof(crm_node, low), sizeof(float));
}

/* Of a probe's AABB, with a margin for rounding. */
static inline carom_vec3 half_extents_of_probe(const carom_shape *shape, carom_quat rotation)
{
    return vec3_add(crm_half_extents(shape, rotation), vec3_splat(outer_radius(shape) * DISTANCE_SLACK));
}

WIDE_INLINE wide_vec3 splat_of(const float v[3])
{
    return (wide_vec3){wide_splat(v[0]), wide_splat(v[1]), wide_splat(v[2])};
}

/* The slab test, given the distances to the near and far planes. Returns a bit for each lane that is hit within the
 * limit, and stores each one's entry distance. */
WIDE_INLINE uint32_t slab_test(wide_vec3 near, wide_vec3 far, float limit, float *distances)
{
    const wide enter = wide_max(wide_max(near.x, near.y), wide_max(near.z, wide_zero()));
    const wide leave = wide_min(wide_min(far.x, far.y), wide_min(far.z, wide_splat(limit)));
    wide_store(distances, enter);
    return wide_mask_bits(wide_less_equal(enter, leave));
}

WIDE_INLINE wide_vec3 offsets_to_planes(const crm_node *node, const slab_ray *ray, size_t end, uint32_t first)
{
    const char *const base = (const char *)node;
    const uint32_t *const at = ray->plane_offset[end];
    return wide_vec3_sub(wide_vec3_load((const float *)(base + at[0]), (const float *)(base + at[1]),
                                        (const float *)(base + at[2]), first),
                         splat_of(ray->origin[end]));
}

WIDE_INLINE uint32_t slab_test_children(const crm_node *node, const slab_ray *ray, float limit, float *distances)
{
    uint32_t bits = 0;
    WIDE_UNROLL
    for (uint32_t first = 0; first < CRM_TREE_WIDTH; first += WIDE_LANES)
        bits |= slab_test(wide_vec3_mul(offsets_to_planes(node, ray, 0, first), splat_of(ray->factor[0])),
                          wide_vec3_mul(offsets_to_planes(node, ray, 1, first), splat_of(ray->factor[1])), limit,
                          distances + first)
                << first;
    return bits;
}

/* An entry of the traversal stack. In the world's BVHs a code is a 3-bit tag over an index: the tag is a node's
 * tree, or marks a collider or the bottom of the stack. */
typedef struct stack_entry {
    float distance;
    uint32_t code;
} stack_entry;

#define CODE_SHIFT 29
#define CODE_INDEX ((1u << CODE_SHIFT) - 1)
#define CODE_COLLIDER (4u << CODE_SHIFT)
#define CODE_END UINT32_MAX /* the sentinel at the bottom of every stack */
#define STACK_END ((stack_entry){-1, CODE_END})

/* A lone query descends breadth first while it hits no more than this many nodes of a level. */
enum { MAX_BREADTH = 8 };

/* The stack entries needed to traverse a BVH of this height node by node; and by descents, each of which pushes one
 * node's children, or those of MAX_BREADTH nodes at least a level further down. */
#define STACK_SIZE(height) (CRM_TREE_WIDTH * ((height) + 2))
#define DESCENT_STACK_SIZE(height) (STACK_SIZE(height) * MAX_BREADTH / 2)

/* Fills the hole, which is the new top, so that the entries above `base` stay in order with the nearest on top. */
WIDE_INLINE void insert_in_order(const stack_entry *base, stack_entry *hole, stack_entry next)
{
    for (; hole - 1 > base && hole[-1].distance < next.distance; hole--) *hole = hole[-1];
    *hole = next;
}

/* Pushes the children in `bits` by insertion sort, and returns the new top. Most nodes give no child or one, so that
 * case is branchless. */
WIDE_INLINE stack_entry *push_children(stack_entry *top, const uint32_t *children, uint32_t tag, uint32_t bits,
                                       const float *distances)
{
    CRM_ASSERT(bits < 1u << CRM_TREE_WIDTH);
    stack_entry *const base = top;
    const uint32_t first = lowest_bit(bits | 1u << (CRM_TREE_WIDTH - 1));
    top[1] = (stack_entry){distances[first], children[first] | tag};
    top += bits != 0;
    for (bits &= bits - 1; bits; bits &= bits - 1)
        insert_in_order(base, ++top, (stack_entry){distances[lowest_bit(bits)], children[lowest_bit(bits)] | tag});
    return top;
}

WIDE_INLINE stack_entry *pop_beyond(stack_entry *top, float limit)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): no limit is below STACK_END's distance. */
    while (top->distance > limit) top--;
    return top;
}

WIDE_INLINE stack_entry *push_roots(const crm_query *query, stack_entry *top)
{
    *top = STACK_END;
    if (query->only_collider) *++top = (stack_entry){0, CODE_COLLIDER | query->only_collider};
    for (uint32_t i = 0; i < CRM_QUERY_TREES; i++)
        if (query->trees[i]) *++top = (stack_entry){0, i << CODE_SHIFT | query->trees[i]->root};
    return top;
}

WIDE_INLINE const crm_node *node_of(const crm_query *query, uint32_t code)
{
    CRM_ASSERT(code >> CODE_SHIFT < CRM_QUERY_TREES);
    CRM_ASSERT((code & CODE_INDEX) < query->trees[code >> CODE_SHIFT]->nodes.count);
    return &query->trees[code >> CODE_SHIFT]->nodes.items[code & CODE_INDEX];
}

/* The tag for the children of the node with this code. */
WIDE_INLINE uint32_t child_tag(const crm_node *node, uint32_t code)
{
    const uint32_t if_leaf = 0u - (node->height == 0); /* a branch would be unpredictable in a batch */
    return (code & ~CODE_INDEX & ~if_leaf) | (CODE_COLLIDER & if_leaf);
}

/* Replaces the node on top of the stack with its descendants that are within the limit, and returns the new top. */
stack_entry *WIDE_NAME(crm_descend_tree)(const crm_query *query, stack_entry *top, const slab_ray *ray, bool is_cast,
                                         float limit);

/* Prefetches what a test of the collider will read, and what a hit then reports. */
WIDE_INLINE void prefetch_collider(const crm_query *query, uint32_t collider)
{
    const uint32_t row = crm_body_row(query->bodies, query->colliders->body[collider]);
    crm_prefetch(&query->colliders->placement[collider]);
    crm_prefetch(&query->colliders->placement[collider].max_extent);
    crm_prefetch(&query->colliders->flags[collider]);
    crm_prefetch(&query->colliders->ids.slots.items[collider]);
    crm_prefetch(&query->colliders->material[collider]);
    crm_prefetch(&query->colliders->user_data[collider]);
    crm_prefetch(&query->bodies->user_data[row]);
    crm_prefetch(&query->bodies->position[row]);
    crm_prefetch(&query->bodies->rotation[row]);
}

#endif
