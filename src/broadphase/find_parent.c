/* Finds where a new child x goes in a BVH. With A the surface area, each level takes the child c with the least
 *
 *     A(c + x) - A(c) + w A(c)
 *
 * The first part is Guttman's rule. Alone, it would send everything to the node that holds a level's ground, which
 * never has to grow. A node's children are tested one per lane. */
#include "broadphase/tree_query.h"

#include <string.h>

#define AREA_WEIGHT (1.0f / 32) /* w; with more, scattered items go to small nodes that are far from them */

WIDE_INLINE wide half_area(wide_vec3 low, wide_vec3 high)
{
    const wide_vec3 size = wide_vec3_sub(high, low);
    return wide_dot(size, (wide_vec3){size.y, size.z, size.x});
}

/* Positive floats sort as their bits do, so the child's index can ride in the lowest. */
WIDE_INLINE uint32_t key_of(const uint32_t *cost_bits, uint32_t child)
{
    return cost_bits[child] / CRM_TREE_WIDTH * CRM_TREE_WIDTH + child;
}

uint32_t WIDE_NAME(crm_find_parent)(crm_tree *tree, const crm_aabb *aabb, uint32_t height)
{
    const wide_aabb added = wide_aabb_splat(aabb);
    uint32_t index = tree->root;
    for (uint32_t level = tree->nodes.items[index].height; level > height; level--) {
        const crm_node *const node = &tree->nodes.items[index];
        float costs[CRM_TREE_WIDTH];
        for (uint32_t first = 0; first < CRM_TREE_WIDTH; first += WIDE_LANES) {
            const wide_aabb child = wide_children(node, first);
            const wide grown = half_area(wide_vec3_min(child.low, added.low), wide_vec3_max(child.high, added.high));
            /* An unused child's area is infinite, and so is its cost. */
            wide_store(costs + first,
                       wide_abs(wide_sub(grown, wide_times(half_area(child.low, child.high), 1 - AREA_WEIGHT))));
        }
        uint32_t bits[CRM_TREE_WIDTH], best = UINT32_MAX;
        memcpy(bits, costs, sizeof bits);
        WIDE_UNROLL
        for (uint32_t child = 0; child < CRM_TREE_WIDTH; child++) best = min_u32(best, key_of(bits, child));
        /* New items often follow the last one's path. A branch on that lets the next level start before this one ends.
         */
        uint32_t child = tree->last_path[level];
        if (key_of(bits, child) != best) tree->last_path[level] = (uint8_t)(child = best % CRM_TREE_WIDTH);
        CRM_ASSERT(child < node->count);
        index = node->child[child];
    }
    return index;
}
