/* Moving many items of a BVH at once. Once most leaves have an item that moves, it is faster to refit every node than
 * to queue the stale ones, and that runs in parallel. The AABBs come out the same. */
#include "broadphase/node.h"

typedef struct refit_job {
    crm_node *nodes;
    const uint32_t *items, *position_of;
    const crm_aabb *aabbs;
} refit_job;

static void move_chunk(const void *context, crm_chunk chunk)
{
    const refit_job job = *(const refit_job *)context;
    for (uint32_t i = chunk.first; i < chunk.end; i++) {
        const uint32_t item = job.items[i], position = job.position_of[item];
        set_child_aabb(&job.nodes[position / CRM_TREE_WIDTH], position % CRM_TREE_WIDTH, job.aabbs[item]);
    }
}

/* Descends as far as the nodes of height 2. NOLINTNEXTLINE(misc-no-recursion): once per level. */
static void refit_children(crm_node *nodes, crm_node *node)
{
    for (uint32_t child = 0; child < node->count; child++) {
        if (node->height > 2) refit_children(nodes, &nodes[node->child[child]]);
        set_child_aabb(node, child, crm_node_aabb(&nodes[node->child[child]]));
    }
}

static void refit_parents_of_leaves(const void *context, crm_chunk chunk)
{
    crm_node *const nodes = ((const refit_job *)context)->nodes;
    for (uint32_t index = chunk.first; index < chunk.end; index++)
        if (nodes[index].height == 1) refit_children(nodes, &nodes[index]);
}

static void refit_all(crm_tree *tree, crm_scheduler *scheduler, const refit_job *job, uint32_t count)
{
    enum { ITEMS_PER_CHUNK = 256, NODES_PER_CHUNK = 128 };
    crm_parallel_for(scheduler, count, ITEMS_PER_CHUNK, move_chunk, job);
    crm_parallel_for(scheduler, tree->nodes.count, NODES_PER_CHUNK, refit_parents_of_leaves, job);
    if (job->nodes[tree->root].height > 1) refit_children(job->nodes, &job->nodes[tree->root]);
    for (uint32_t index = 0; index < tree->changes.count; index++) crm_note_change(&tree->changes, index);
    tree->edits += count;
}

void crm_tree_move_many(crm_tree *tree, crm_scheduler *scheduler, const crm_indices *items, const uint32_t *position_of,
                        const crm_aabb *aabbs)
{
    enum { PREFETCH_DISTANCE = 8 };
    CRM_ASSERT(!tree->first_stale);
    const uint32_t count = items->count;
    if (count > tree->nodes.count / 2) {
        refit_all(tree, scheduler, &(refit_job){tree->nodes.items, items->items, position_of, aabbs}, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t upcoming = items->items[min_u32(i + PREFETCH_DISTANCE, count - 1)];
        crm_prefetch(&aabbs[upcoming]);
        crm_prefetch_node(&tree->nodes.items[position_of[upcoming] / CRM_TREE_WIDTH]);
        crm_tree_move(tree, position_of[items->items[i]], &aabbs[items->items[i]]);
    }
    crm_tree_refit(tree);
}
