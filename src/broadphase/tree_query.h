/* AABB queries of a BVH. The children of a node are tested together, one per lane. */
#ifndef CAROM_BROADPHASE_TREE_QUERY_H
#define CAROM_BROADPHASE_TREE_QUERY_H

#include "broadphase/kernels.h"
#include "core/assert.h"
#include "simd/vec3.h"

typedef struct wide_aabb {
    wide_vec3 low, high;
} wide_aabb;

WIDE_INLINE wide_aabb wide_aabb_splat(const crm_aabb *aabb)
{
    return (wide_aabb){wide_vec3_splat((carom_vec3){aabb->low[0], aabb->low[1], aabb->low[2]}),
                       wide_vec3_splat((carom_vec3){aabb->high[0], aabb->high[1], aabb->high[2]})};
}

WIDE_INLINE wide_aabb wide_children(const crm_node *node, uint32_t first)
{
    return (wide_aabb){wide_vec3_load(node->low[0], node->low[1], node->low[2], first),
                       wide_vec3_load(node->high[0], node->high[1], node->high[2], first)};
}

/* A bit for each child that overlaps the AABB. */
WIDE_INLINE uint32_t overlapping_children(const crm_node *node, wide_aabb aabb)
{
    uint32_t bits = 0;
    for (uint32_t first = 0; first < CRM_TREE_WIDTH; first += WIDE_LANES) {
        const wide_aabb children = wide_children(node, first);
        const wide_mask overlap =
            wide_and(wide_all_at_most(children.low, aabb.high), wide_all_at_most(aabb.low, children.high));
        bits |= wide_mask_bits(overlap) << first;
    }
    return bits;
}

/* Depth-first query. Writes the overlapping items to `found`, and returns the count. */
WIDE_INLINE uint32_t query_tree(const crm_tree *tree, const crm_aabb *bounds, uint32_t *found)
{
    CRM_ASSERT(!tree->first_stale);
    if (tree->item_count == 0) return 0;
    const wide_aabb aabb = wide_aabb_splat(bounds);
    uint32_t stack[CRM_TREE_WIDTH * CRM_TREE_MAX_HEIGHT], depth = 0, count = 0;
    stack[depth++] = tree->root;
    while (depth > 0) {
        const crm_node *const node = &tree->nodes.items[stack[--depth]];
        CRM_ASSERT(depth + CRM_TREE_WIDTH <= sizeof stack / sizeof *stack);
        uint32_t bits = overlapping_children(node, aabb);
        if (node->height == 0)
            for (; bits; bits &= bits - 1) found[count++] = node->child[lowest_bit(bits)];
        else
            for (; bits; bits &= bits - 1) stack[depth++] = node->child[lowest_bit(bits)];
    }
    return count;
}

bool WIDE_NAME(crm_query_tree_many)(const crm_tree_query *query, const uint32_t *queriers, uint32_t count);
crm_parent_finder WIDE_NAME(crm_find_parent);

#endif
