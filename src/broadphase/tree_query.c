/* Batched AABB queries: many queries descend a BVH together, one level at a time. Two AABBs overlap if
 *
 *     low_a <= high_b and low_b <= high_a      on all three axes.
 *
 * A single depth-first query mispredicts a branch and waits for memory at every node. Here each level is one long loop
 * of independent iterations. It is the breadth-first form of query_tree, with a bounded list per level. */
#include "broadphase/tree_query.h"

#include "core/assert.h"
#include "simd/index.h"

/* Each querier overlaps the node of this height that is at its index in `open`.
 * NOLINTNEXTLINE(misc-no-recursion): once per level. */
static bool descend(const crm_tree_query *query, const uint32_t *queriers, const uint32_t *open, uint32_t count,
                    uint32_t height)
{
    const crm_node *const nodes = query->tree->nodes.items;
    const crm_aabb *const aabbs = query->aabbs;
    const uint32_t *const owner_of = query->owner_of;
    for (size_t i = 0; i < count;) {
        uint32_t finders[CRM_MAX_OVERLAPS], hits[CRM_MAX_OVERLAPS];
        size_t hit_count = 0;
        for (; i < count && hit_count <= CRM_MAX_OVERLAPS - CRM_TREE_WIDTH; i++) {
            const crm_node *const node = &nodes[open[i]];
            const uint32_t querier = queriers[i];
            if (owner_of && node->owner == owner_of[querier]) continue;
            const uint32_t bits = overlapping_children(node, wide_aabb_splat(&aabbs[querier]));
            WIDE_UNROLL
            for (size_t first = 0; first < CRM_TREE_WIDTH; first += WIDE_LANES) {
                wide_join_integers(finders + hit_count, wide_index_splat(querier).of);
                hit_count += wide_compress(hits + hit_count, node->child + first, bits >> first & WIDE_ALL_BITS);
            }
        }
        if (!(height ? descend(query, finders, hits, (uint32_t)hit_count, height - 1)
                     : query->report(query->context, finders, hits, (uint32_t)hit_count)))
            return false;
    }
    return true;
}

bool WIDE_NAME(crm_query_tree_many)(const crm_tree_query *query, const uint32_t *queriers, uint32_t count)
{
    const crm_tree *const tree = query->tree;
    CRM_ASSERT(count <= CRM_QUERY_BATCH && !tree->first_stale);
    if (tree->item_count == 0) return true;
    uint32_t open[CRM_QUERY_BATCH];
    for (size_t i = 0; i < CRM_QUERY_BATCH; i++) open[i] = tree->root;
    return descend(query, queriers, open, count, tree->nodes.items[tree->root].height);
}
