/* Bulk loading of a BVH, or of a part of one. The entries are sorted from the top down, by splitting them near the
 * median of their longest axis, and are then packed into full nodes in that order. */
#include "broadphase/node.h"

#include "core/assert.h"
#include "core/select.h"

/* Edits per item between rebuilds. With rarer ones, queries lose more time than is saved. The nodes' area is no guide:
 * it shrinks as bodies pile up, while their leaves come to overlap. */
enum { EDITS_PER_ITEM = 6 };

_Static_assert(CRM_TREE_WIDTH == 1 << 3, "a level of nodes takes three bits of an entry's rank");

/* The levels of nodes that this many entries fill. */
static uint32_t levels_for(uint32_t count) { return count > 1 ? (bit_length(count - 1) + 2) / 3 : 1; }

/* Puts the `lower_count` entries with the lowest centres first. */
static void partition(uint64_t *keys, uint32_t count, uint32_t lower_count, const crm_aabb *aabbs)
{
    /* A sample is enough to choose the axis. */
    enum { SAMPLES = 32 };
    CRM_ASSERT(0 < lower_count && lower_count < count);
    crm_aabb centre_bounds = CRM_EMPTY_AABB;
    for (uint32_t i = 0; i < count; i += (count / SAMPLES) | 1)
        centre_bounds = crm_aabb_union(centre_bounds, doubled_centre(&aabbs[(uint32_t)keys[i]]));

    const size_t axis = crm_aabb_longest_axis(centre_bounds);
    for (uint32_t i = 0; i < count; i++) {
        const crm_aabb *const aabb = &aabbs[(uint32_t)keys[i]];
        keys[i] = crm_sort_key(aabb->low[axis] + aabb->high[axis], (uint32_t)keys[i]);
    }
    crm_quickselect(keys, count, lower_count);
}

/* Each split is between two children, so that all but the last are full. */
static uint32_t lower_count_of(uint32_t count)
{
    const uint32_t per_child = 1u << 3 * (levels_for(count) - 1);
    return ((count - 1) / per_child + 1) / 2 * per_child;
}

/* NOLINTNEXTLINE(misc-no-recursion): once per split. */
void crm_tree_sort(uint64_t *keys, uint32_t count, const crm_aabb *aabbs)
{
    if (count <= CRM_TREE_WIDTH) return;
    const uint32_t lower_count = lower_count_of(count);
    partition(keys, count, lower_count, aabbs);
    crm_tree_sort(keys, lower_count, aabbs);
    crm_tree_sort(keys + lower_count, count - lower_count, aabbs);
}

enum { MAX_SORTED_PARTS = 32 };

typedef struct sort_job {
    uint64_t *keys;
    const crm_aabb *aabbs;
    uint32_t count, part_count;
} sort_job;

/* The bits of a part's index tell its side of each split so far. The last parts are sorted whole. */
static void split_part(const void *context, crm_chunk part)
{
    sort_job job = *(const sort_job *)context;
    for (uint32_t bit = job.part_count / 2; bit && job.count > CRM_TREE_WIDTH; bit /= 2) {
        const uint32_t lower_count = lower_count_of(job.count);
        job.keys += part.index & bit ? lower_count : 0;
        job.count = part.index & bit ? job.count - lower_count : lower_count;
    }
    if (job.part_count == MAX_SORTED_PARTS)
        crm_tree_sort(job.keys, job.count, job.aabbs);
    else if (job.count > CRM_TREE_WIDTH)
        partition(job.keys, job.count, lower_count_of(job.count), job.aabbs);
}

typedef struct packer {
    crm_tree *tree;
    uint32_t *position_of;
    const crm_aabb *aabbs;    /* by entry */
    const uint32_t *children; /* by entry; if NULL, each entry is an item */
    uint32_t bottom;          /* the height of the nodes that take the entries */
} packer;

/* Gives a node new descendants that hold these entries. NOLINTNEXTLINE(misc-no-recursion): once a level. */
static void pack(const packer *job, uint32_t node, const uint64_t *keys, uint32_t count)
{
    crm_tree *const tree = job->tree;
    const uint32_t height = tree->nodes.items[node].height, per_child = 1u << 3 * (height - job->bottom);
    for (uint32_t first = 0; first < count; first += per_child) {
        if (height == job->bottom) {
            const uint32_t entry = (uint32_t)keys[first];
            append_child(tree, job->position_of, node, job->children ? job->children[entry] : entry, job->aabbs[entry]);
            continue;
        }
        const uint32_t child = allocate_node(tree, height - 1);
        pack(job, child, keys + first, min_u32(per_child, count - first));
        append_child(tree, job->position_of, node, child, crm_node_aabb(&tree->nodes.items[child]));
    }
}

uint32_t crm_tree_pack(crm_tree *tree, uint32_t *position_of, const uint64_t *keys, uint32_t count,
                       const crm_aabb *aabbs)
{
    const uint32_t top = allocate_node(tree, levels_for(count) - 1);
    pack(&(packer){tree, position_of, aabbs, NULL, 0}, top, keys, count);
    return top;
}

enum { TREELET_SIZE = 1 << 3 * CRM_TREELET_LEVELS };

typedef struct treelet {
    crm_aabb aabbs[TREELET_SIZE];
    uint32_t children[TREELET_SIZE];
    uint64_t keys[TREELET_SIZE];
    uint32_t count, bottom;
} treelet;

/* Takes the entries below a node, and frees it and those between. NOLINTNEXTLINE(misc-no-recursion): once a level. */
static void take_apart(crm_tree *tree, uint32_t index, treelet *parts)
{
    crm_node *const node = edit_node(tree, index);
    for (uint32_t child = 0; child < node->count; child++) {
        if (node->height > parts->bottom) {
            take_apart(tree, node->child[child], parts);
            continue;
        }
        parts->aabbs[parts->count] = child_aabb(node, child);
        parts->children[parts->count] = node->child[child];
        parts->keys[parts->count] = parts->count;
        parts->count++;
    }
    clear_node(node);
    free_node(tree, index);
}

/* A child stays as it is if it is full, and has had no insertion since it was packed. */
static void take_worn_children_apart(crm_tree *tree, uint32_t index, treelet *parts)
{
    const crm_node old = tree->nodes.items[index];
    clear_node(edit_node(tree, index));
    for (uint32_t child = 0; child < old.count; child++) {
        const crm_node *const below = &tree->nodes.items[old.child[child]];
        if (below->insertions == 0 && below->count == CRM_TREE_WIDTH) {
            append_child(tree, NULL, index, old.child[child], child_aabb(&old, child));
        } else {
            take_apart(tree, old.child[child], parts);
        }
    }
}

/* Full nodes are the fewest that can hold the entries, so this needs no memory. */
void crm_tree_rebuild_treelet(crm_tree *tree, uint32_t *position_of, uint32_t node)
{
    treelet parts;
    parts.count = 0;
    parts.bottom = tree->nodes.items[node].height + 1 - CRM_TREELET_LEVELS;
    take_worn_children_apart(tree, node, &parts);
    crm_tree_sort(parts.keys, parts.count, parts.aabbs);
    pack(&(packer){tree, position_of, parts.aabbs, parts.children, parts.bottom}, node, parts.keys, parts.count);
    tree->nodes.items[node].insertions = 0;
}

/* A rebuilt tree has the fewest nodes that can hold its items, so it fits in the old capacity. */
static void rebuild(crm_tree *tree, crm_scheduler *scheduler, uint64_t *keys, uint32_t *position_of,
                    const crm_aabb *aabbs)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < tree->nodes.count; index++) {
        const crm_node *const node = &tree->nodes.items[index];
        for (uint32_t child = 0; node->height == 0 && child < node->count; child++) keys[count++] = node->child[child];
    }
    CRM_ASSERT(count == tree->item_count);
    tree->nodes.count = tree->first_free = 0;
    tree->built_count = count;
    for (sort_job job = {keys, aabbs, count, 1}; job.part_count <= MAX_SORTED_PARTS; job.part_count *= 2)
        crm_parallel_for(scheduler, job.part_count, 1, split_part, &job);
    tree->root = crm_tree_pack(tree, position_of, keys, count, aabbs);
}

void crm_tree_rebuild_if_worn(crm_tree *tree, crm_scheduler *scheduler, const crm_tree_scratch *scratch,
                              uint32_t *position_of, const crm_aabb *aabbs)
{
    const uint32_t count = tree->item_count;
    if (count <= CRM_TREE_WIDTH || tree->edits < (uint64_t)count * EDITS_PER_ITEM) return;
    CRM_ASSERT(count <= scratch->keys.capacity && !tree->first_stale);
    tree->edits = 0;
    rebuild(tree, scheduler, scratch->keys.items, position_of, aabbs);
}

void crm_tree_rebuild_if_grown(crm_tree *tree, const crm_tree_scratch *scratch, uint32_t *position_of,
                               const crm_aabb *aabbs)
{
    CRM_ASSERT(tree->item_count <= scratch->keys.capacity && !tree->first_stale);
    if (tree->item_count - tree->built_count > tree->built_count / 4 + CRM_TREE_WIDTH * CRM_TREE_WIDTH)
        rebuild(tree, NULL, scratch->keys.items, position_of, aabbs);
}
