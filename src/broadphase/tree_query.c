/* Batched AABB queries: many queries descend a BVH together, one level at a time. Two AABBs overlap if
 *
 *     low_a <= high_b and low_b <= high_a      on all three axes.
 *
 * A single depth-first query mispredicts a branch and waits for memory at every node. Here each level is one long loop
 * of independent iterations. It is the breadth-first form of query_tree, with a bounded list per level. */
#include "broadphase/tree_query.h"

#include "core/assert.h"

#include <string.h>

/* For each 4-bit mask: the indices of its set bits as 16-bit fields, lowest first; and their count. */
static const uint64_t indices_of_bits[16] = {0,       0,           0x1,         0x10000,        0x2,     0x20000,
                                             0x20001, 0x200010000, 0x3,         0x30000,        0x30001, 0x300010000,
                                             0x30002, 0x300020000, 0x300020001, 0x3000200010000};
static const uint8_t count_of_bits[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

/* Appends `base` plus the index of each set bit of a 4-bit mask, and returns the new count. It always writes four
 * entries. */
WIDE_INLINE uint32_t list_bits(uint16_t *list, uint32_t count, uint32_t base, uint32_t bits)
{
    const uint64_t four = indices_of_bits[bits] + base * 0x0001000100010001u;
    memcpy(list + count, &four, sizeof four);
    return count + count_of_bits[bits];
}

/* `open` holds the overlaps of queriers with nodes of this height. */
/* NOLINTNEXTLINE(misc-no-recursion): once per level. */
static bool descend(const crm_tree_query *query, const crm_overlap *open, uint32_t count, uint32_t height)
{
    const crm_node *const nodes = query->tree->nodes.items;
    const crm_aabb *const aabbs = query->aabbs;
    const uint32_t *const owner_of = query->owner_of;
    for (uint32_t i = 0; i < count;) {
        uint16_t hits[CRM_MAX_OVERLAPS]; /* an index in `open` times the width, plus a child index */
        uint32_t hit_count = 0;
        for (; i < count && hit_count <= CRM_MAX_OVERLAPS - CRM_TREE_WIDTH; i++) {
            const crm_node *const node = &nodes[open[i].hit];
            if (owner_of && node->owner == owner_of[open[i].querier]) continue;
            const uint32_t bits = overlapping_children(node, wide_aabb_splat(&aabbs[open[i].querier]));
            hit_count = list_bits(hits, hit_count, i * CRM_TREE_WIDTH, bits & 15);
            hit_count = list_bits(hits, hit_count, i * CRM_TREE_WIDTH + 4, bits >> 4);
        }

        crm_overlap below[CRM_MAX_OVERLAPS];
        for (uint32_t k = 0; k < hit_count; k++) {
            const crm_overlap above = open[hits[k] / CRM_TREE_WIDTH];
            below[k] = (crm_overlap){above.querier, nodes[above.hit].child[hits[k] % CRM_TREE_WIDTH]};
            if (height == 1) crm_prefetch_node(&nodes[below[k].hit]); /* higher nodes are few, and in cache */
        }
        if (!(height ? descend(query, below, hit_count, height - 1) : query->report(query->context, below, hit_count)))
            return false;
    }
    return true;
}

bool WIDE_NAME(crm_query_tree_many)(const crm_tree_query *query, const uint32_t *queriers, uint32_t count)
{
    const crm_tree *const tree = query->tree;
    CRM_ASSERT(count <= CRM_QUERY_BATCH && !tree->first_stale);
    if (tree->item_count == 0) return true;
    crm_overlap open[CRM_QUERY_BATCH];
    for (uint32_t i = 0; i < count; i++) open[i] = (crm_overlap){queriers[i], tree->root};
    return descend(query, open, count, tree->nodes.items[tree->root].height);
}
