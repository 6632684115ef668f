/* A dynamic BVH of AABBs, with eight children per node on every backend.
 *
 * All leaves are at the same depth. Like an R-tree (Guttman, "R-trees: a dynamic index structure for spatial
 * searching", 1984) it grows by splitting full nodes, so no order of insertion can unbalance it. Insertions rebuild
 * the few levels of nodes that they have worn, so their cost has a bound however large the tree is. Moving an item only
 * refits its ancestors. A tree is rebuilt whole when it has grown by a quarter, as an array is copied, and a tree of
 * moving items also after several moves per item. */
#ifndef CAROM_BROADPHASE_TREE_H
#define CAROM_BROADPHASE_TREE_H

#include "core/aabb.h"
#include "core/changes.h"
#include "core/scheduler.h"

/* A node splits into halves, so each level needs four times the insertions of the one below: the max height cannot be
 * reached. */
enum { CRM_TREE_WIDTH = 8, CRM_TREE_MAX_HEIGHT = 32 };

/* A position names one child of one node: the node's index times CRM_TREE_WIDTH, plus the child's index. */
#define CRM_NO_POSITION UINT32_MAX

typedef struct crm_node {
    float low[3][CRM_TREE_WIDTH], high[3][CRM_TREE_WIDTH]; /* an unused child has CRM_EMPTY_AABB */
    uint32_t child[CRM_TREE_WIDTH];                        /* items at height 0, and nodes above it */
    uint32_t position;                                     /* in its parent; CRM_NO_POSITION for the root */
    uint32_t count, height;
    uint32_t next;       /* in the free list or the refit queue: index plus one, or 0 at the end */
    uint32_t is_stale;   /* it is in the refit queue */
    uint32_t owner;      /* see crm_tree_mark_owners */
    uint32_t insertions; /* below it, since it was packed */
    uint32_t zero;
} crm_node;

static inline void crm_prefetch_node(const crm_node *node)
{
    _Static_assert(sizeof *node == (size_t)4 * CRM_ALIGNMENT, "a node is four cache lines");
    crm_prefetch(node->low[0]);
    crm_prefetch(node->low[2]);
    crm_prefetch(node->high[1]);
    crm_prefetch(node->child);
}

typedef struct crm_tree {
    CRM_ARRAY(crm_node) nodes;
    uint32_t root, item_count;
    uint32_t built_count;                         /* of the items that were loaded in bulk, at most */
    uint32_t first_free, first_stale, last_stale; /* free list and refit queue: index plus one, or 0 */
    uint64_t edits;                               /* a weighted count, since a step last rebuilt it */
    uint8_t last_path[CRM_TREE_MAX_HEIGHT];       /* the last insertion's child at each height; it changes no result */
    crm_changes changes;                          /* of nodes */
} crm_tree;

/* `position_of` maps each item to its position. The tree keeps it up to date. */

/* Reserves room for `count` insertions. */
bool crm_tree_reserve(const carom_allocator *allocator, crm_tree *tree, uint32_t count);
/* Finds the best node of this height to take a new child. The root must be at least as high. It is a kernel. */
typedef uint32_t crm_parent_finder(crm_tree *tree, const crm_aabb *aabb, uint32_t height);
void crm_tree_insert(crm_tree *tree, crm_parent_finder *find, uint32_t *position_of, uint32_t item, crm_aabb aabb);

/* The low 32 bits of each key are an index in `aabbs`. Orders the keys as the leaves of a good tree would be. */
void crm_tree_sort(uint64_t *keys, uint32_t count, const crm_aabb *aabbs);
/* Inserts items in that order as one subtree, which takes no search or sorting. Returns its AABB. */
crm_aabb crm_tree_insert_sorted(crm_tree *tree, crm_parent_finder *find, uint32_t *position_of, const uint64_t *keys,
                                uint32_t count, const crm_aabb *aabbs);

/* After any number of removals and moves, call crm_tree_refit before any other use of the tree. */
void crm_tree_remove(crm_tree *tree, uint32_t *position_of, uint32_t item);
void crm_tree_move(crm_tree *tree, uint32_t position, const crm_aabb *aabb);
void crm_tree_refit(crm_tree *tree);
/* Gives the listed items their AABBs in `aabbs`, and refits. */
void crm_tree_move_many(crm_tree *tree, crm_scheduler *scheduler, const crm_indices *items, const uint32_t *position_of,
                        const crm_aabb *aabbs);

/* Marks each node with the owner that all its items share, or with 0 if they differ. `owner_of` is indexed by item. The
 * marks are valid until the next insertion, removal or rebuild. */
void crm_tree_mark_owners(crm_tree *tree, const uint32_t *owner_of);

/* Scratch memory for rebuilds. It is kept between them, so that a steady step allocates nothing. */
typedef struct crm_tree_scratch {
    CRM_ARRAY(uint64_t) keys;
} crm_tree_scratch;

/* Rebuilds the tree if it has had many edits. `aabbs` is indexed by item, and the scratch must have room for every
 * item. */
void crm_tree_rebuild_if_worn(crm_tree *tree, crm_scheduler *scheduler, const crm_tree_scratch *scratch,
                              uint32_t *position_of, const crm_aabb *aabbs);

/* Rebuilds the tree if a fifth of its items were inserted one by one. Its arguments are as above. */
void crm_tree_rebuild_if_grown(crm_tree *tree, const crm_tree_scratch *scratch, uint32_t *position_of,
                               const crm_aabb *aabbs);

#endif
