/* Operations on one BVH node, shared by insertion and rebuilding. */
#ifndef CAROM_BROADPHASE_NODE_H
#define CAROM_BROADPHASE_NODE_H

#include "broadphase/tree.h"
#include "core/assert.h"

static inline crm_aabb child_aabb(const crm_node *node, uint32_t child)
{
    return (crm_aabb){{node->low[0][child], node->low[1][child], node->low[2][child], 0},
                      {node->high[0][child], node->high[1][child], node->high[2][child], 0}};
}

static inline void set_child_aabb(crm_node *node, uint32_t child, crm_aabb aabb)
{
    node->low[0][child] = aabb.low[0];
    node->low[1][child] = aabb.low[1];
    node->low[2][child] = aabb.low[2];
    node->high[0][child] = aabb.high[0];
    node->high[1][child] = aabb.high[1];
    node->high[2][child] = aabb.high[2];
}

/* The union of its children. */
crm_aabb crm_node_aabb(const crm_node *node);

static inline void clear_node(crm_node *node)
{
    node->count = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t child = 0; child < CRM_TREE_WIDTH; child++) node->low[axis][child] = INFINITY;
        for (size_t child = 0; child < CRM_TREE_WIDTH; child++) node->high[axis][child] = -INFINITY;
    }
}

static inline crm_node *edit_node(crm_tree *tree, uint32_t index)
{
    crm_note_change(&tree->changes, index);
    return &tree->nodes.items[index];
}

/* Returns an empty node, from the free list if possible. The tree must have room. */
static inline uint32_t allocate_node(crm_tree *tree, uint32_t height)
{
    const uint32_t index = tree->first_free ? tree->first_free - 1 : tree->nodes.count++;
    CRM_ASSERT(index < tree->nodes.capacity && height < CRM_TREE_MAX_HEIGHT);
    crm_node *const node = edit_node(tree, index);
    CRM_ASSERT(!tree->first_free || node->count == 0);
    if (tree->first_free) tree->first_free = node->next;
    static const crm_node blank = {.position = CRM_NO_POSITION};
    *node = blank;
    node->height = height;
    clear_node(node);
    return index;
}

/* It must be empty. */
static inline void free_node(crm_tree *tree, uint32_t index)
{
    edit_node(tree, index)->next = tree->first_free;
    tree->first_free = index + 1;
}

/* Stores an item or a node at a position, and updates its link back to that position. */
static inline void set_child(crm_tree *tree, uint32_t *position_of, uint32_t position, uint32_t child, crm_aabb aabb)
{
    crm_node *const node = edit_node(tree, position / CRM_TREE_WIDTH);
    const bool is_leaf = node->height == 0;
    CRM_ASSERT(!is_leaf || position_of);
    node->child[position % CRM_TREE_WIDTH] = child;
    set_child_aabb(node, position % CRM_TREE_WIDTH, aabb);
    if (is_leaf)
        position_of[child] = position;
    else
        edit_node(tree, child)->position = position;
}

static inline void append_child(crm_tree *tree, uint32_t *position_of, uint32_t node, uint32_t child, crm_aabb aabb)
{
    CRM_ASSERT(tree->nodes.items[node].count < CRM_TREE_WIDTH);
    set_child(tree, position_of, node * CRM_TREE_WIDTH + tree->nodes.items[node].count++, child, aabb);
}

/* Twice the centre, as an AABB of zero size. Centres are only compared, so the halving is left out. */
static inline crm_aabb doubled_centre(const crm_aabb *aabb)
{
    const float x = aabb->low[0] + aabb->high[0], y = aabb->low[1] + aabb->high[1], z = aabb->low[2] + aabb->high[2];
    return (crm_aabb){{x, y, z, 0}, {x, y, z, 0}};
}

/* Packs sorted items into new nodes, and returns the top one, which has no parent yet. */
uint32_t crm_tree_pack(crm_tree *tree, uint32_t *position_of, const uint64_t *keys, uint32_t count,
                       const crm_aabb *aabbs);

/* A treelet is a node and its descendants, to this many levels in all. */
enum { CRM_TREELET_LEVELS = 3 };
/* Sorts and packs the children of its lowest level again, where it is worn. The node must be high enough to have a
 * whole treelet. */
void crm_tree_rebuild_treelet(crm_tree *tree, uint32_t *position_of, uint32_t node);

#endif
