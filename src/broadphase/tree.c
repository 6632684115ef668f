/* Incremental edits of a BVH: insertion, removal and refit. */
#include "broadphase/node.h"

#include "core/assert.h"
#include "core/select.h"

/* An insertion degrades the tree more than a move, and counts as this many edits. */
enum { EDITS_PER_INSERTION = 8 };

bool crm_tree_reserve(const carom_allocator *allocator, crm_tree *tree, uint32_t count)
{
    /* One insertion may split a node at every level and add a root. But a node that has split takes four more children
     * before it splits again, which bounds a large batch more tightly. */
    const size_t height = tree->item_count ? tree->nodes.items[tree->root].height : 0;
    const size_t one_by_one = count * (height + 2),
                 as_batch = (size_t)tree->nodes.count + count / 2 + CRM_TREE_MAX_HEIGHT;
    return CRM_RESERVE(allocator, &tree->nodes, tree->nodes.count + (one_by_one < as_batch ? one_by_one : as_batch));
}

static inline float fold(float (*pick)(float, float), const float of[CRM_TREE_WIDTH])
{
    return pick(pick(pick(of[0], of[1]), pick(of[2], of[3])), pick(pick(of[4], of[5]), pick(of[6], of[7])));
}

/* Unused children add nothing, so no branch depends on the count. */
crm_aabb crm_node_aabb(const crm_node *node)
{
    return (crm_aabb){
        {fold(min_float, node->low[0]), fold(min_float, node->low[1]), fold(min_float, node->low[2]), 0},
        {fold(max_float, node->high[0]), fold(max_float, node->high[1]), fold(max_float, node->high[2]), 0}};
}

static void queue_for_refit(crm_tree *tree, uint32_t index)
{
    crm_node *const node = edit_node(tree, index);
    if (node->is_stale) return;
    node->is_stale = true;
    node->next = 0;
    if (tree->first_stale)
        tree->nodes.items[tree->last_stale - 1].next = index + 1;
    else
        tree->first_stale = index + 1;
    tree->last_stale = index + 1;
}

void crm_tree_move(crm_tree *tree, uint32_t position, const crm_aabb *aabb)
{
    CRM_ASSERT(position / CRM_TREE_WIDTH < tree->nodes.count);
    crm_node *const leaf = &tree->nodes.items[position / CRM_TREE_WIDTH];
    CRM_ASSERT(leaf->height == 0 && position % CRM_TREE_WIDTH < leaf->count);
    set_child_aabb(leaf, position % CRM_TREE_WIDTH, *aabb);
    queue_for_refit(tree, position / CRM_TREE_WIDTH);
    tree->edits++;
}

/* The last child fills the hole. Nodes never merge. */
static void remove_child(crm_tree *tree, uint32_t *position_of, uint32_t position)
{
    crm_node *const node = &tree->nodes.items[position / CRM_TREE_WIDTH];
    CRM_ASSERT(position % CRM_TREE_WIDTH < node->count);
    const uint32_t last = --node->count;
    set_child(tree, position_of, position, node->child[last], child_aabb(node, last));
    set_child_aabb(node, last, CRM_EMPTY_AABB);
    queue_for_refit(tree, position / CRM_TREE_WIDTH);
}

void crm_tree_remove(crm_tree *tree, uint32_t *position_of, uint32_t item)
{
    CRM_ASSERT(tree->item_count > 0 && position_of[item] / CRM_TREE_WIDTH < tree->nodes.count);
    CRM_ASSERT(tree->nodes.items[position_of[item] / CRM_TREE_WIDTH].child[position_of[item] % CRM_TREE_WIDTH] == item);
    crm_prefetch_node(&tree->nodes.items[position_of[item] / CRM_TREE_WIDTH]);
    tree->item_count--;
    tree->built_count = min_u32(tree->built_count, tree->item_count);
    tree->edits++;
    remove_child(tree, position_of, position_of[item]);
}

static void refit_in_parent(crm_tree *tree, const crm_node *node)
{
    crm_node *const parent = &tree->nodes.items[node->position / CRM_TREE_WIDTH];
    const crm_aabb aabb = crm_node_aabb(node), old = child_aabb(parent, node->position % CRM_TREE_WIDTH);
    if (crm_aabb_contains(&aabb, &old) && crm_aabb_contains(&old, &aabb)) return;
    set_child_aabb(parent, node->position % CRM_TREE_WIDTH, aabb);
    queue_for_refit(tree, node->position / CRM_TREE_WIDTH);
}

/* The queue starts with nodes of one height and appends their parents, so each node is refitted once, after its
 * children. A node that has become empty is freed. */
void crm_tree_refit(crm_tree *tree)
{
    while (tree->first_stale) {
        const uint32_t index = tree->first_stale - 1;
        crm_node *const node = &tree->nodes.items[index];
        CRM_ASSERT(node->is_stale && (node->position == CRM_NO_POSITION) == (index == tree->root));
        if (index != tree->root && node->count > 0) refit_in_parent(tree, node);
        if (index != tree->root && node->count == 0) remove_child(tree, NULL, node->position);
        node->is_stale = false;
        tree->first_stale = node->next;
        if (node->count == 0) free_node(tree, index);
    }
}

/* Returns a bit for each child of a full node that is in the upper half, along the longest axis of their centres. */
static uint32_t upper_half(const crm_node *node)
{
    float centres[3][CRM_TREE_WIDTH];
    crm_aabb bounds = {0};
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t child = 0; child < CRM_TREE_WIDTH; child++)
            centres[axis][child] = node->low[axis][child] + node->high[axis][child];
        bounds.high[axis] = fold(max_float, centres[axis]) - fold(min_float, centres[axis]);
    }
    const float *const along = centres[crm_aabb_longest_axis(bounds)];
    /* The child's index in the lowest bits breaks ties. */
    uint32_t keys[CRM_TREE_WIDTH], ranks[CRM_TREE_WIDTH] = {0}, bits = 0;
    for (uint32_t child = 0; child < CRM_TREE_WIDTH; child++)
        keys[child] = crm_ordered_bits(along[child]) / CRM_TREE_WIDTH * CRM_TREE_WIDTH + child;
    for (size_t other = 0; other < CRM_TREE_WIDTH; other++)
        for (size_t child = 0; child < CRM_TREE_WIDTH; child++) ranks[child] += keys[other] < keys[child];
    for (uint32_t child = 0; child < CRM_TREE_WIDTH; child++) bits |= ranks[child] / (CRM_TREE_WIDTH / 2) << child;
    return bits;
}

/* Median split: moves the upper half of a full node's children to a new node, and returns that node. */
static uint32_t split(crm_tree *tree, uint32_t *position_of, uint32_t index)
{
    enum { HALF = CRM_TREE_WIDTH / 2 };
    const uint32_t sibling = allocate_node(tree, tree->nodes.items[index].height);
    crm_node *const node = edit_node(tree, index);
    CRM_ASSERT(node->count == CRM_TREE_WIDTH);
    const uint32_t upper = upper_half(node);
    uint32_t moved = upper, kept = ~upper;
    for (uint32_t child = 0; child < HALF; child++, moved &= moved - 1)
        set_child(tree, position_of, sibling * CRM_TREE_WIDTH + child, node->child[lowest_bit(moved)],
                  child_aabb(node, lowest_bit(moved)));
    for (uint32_t child = 0; child < HALF; child++, kept &= kept - 1)
        set_child(tree, position_of, index * CRM_TREE_WIDTH + child, node->child[lowest_bit(kept)],
                  child_aabb(node, lowest_bit(kept)));
    for (uint32_t child = HALF; child < CRM_TREE_WIDTH; child++) set_child_aabb(node, child, CRM_EMPTY_AABB);
    tree->nodes.items[sibling].insertions = node->insertions;
    tree->nodes.items[sibling].count = node->count = HALF;
    return sibling;
}

static void raise_root(crm_tree *tree)
{
    const uint32_t old_root = tree->root;
    tree->root = allocate_node(tree, tree->nodes.items[old_root].height + 1);
    append_child(tree, NULL, tree->root, old_root, crm_node_aabb(&tree->nodes.items[old_root]));
}

static void grow_ancestors(crm_tree *tree, uint32_t index, crm_aabb added)
{
    for (uint32_t position; (position = tree->nodes.items[index].position) != CRM_NO_POSITION;) {
        index = position / CRM_TREE_WIDTH;
        const crm_aabb old = child_aabb(&tree->nodes.items[index], position % CRM_TREE_WIDTH);
        if (crm_aabb_contains(&old, &added)) return;
        set_child_aabb(edit_node(tree, index), position % CRM_TREE_WIDTH, crm_aabb_union(old, added));
    }
}

/* A full node is split first, and its new sibling is added to its parent. Returns the node that took the child.
 * NOLINTNEXTLINE(misc-no-recursion): once per level. */
static uint32_t add_child(crm_tree *tree, uint32_t *position_of, uint32_t index, uint32_t child, crm_aabb aabb)
{
    crm_node *const nodes = tree->nodes.items;
    if (nodes[index].count == CRM_TREE_WIDTH) {
        if (index == tree->root) raise_root(tree);
        const uint32_t sibling = split(tree, position_of, index);
        const crm_aabb kept = crm_node_aabb(&nodes[index]), moved = crm_node_aabb(&nodes[sibling]);
        set_child(tree, NULL, nodes[index].position, index, kept);
        add_child(tree, NULL, nodes[index].position / CRM_TREE_WIDTH, sibling, moved);
        if (crm_aabb_half_area(crm_aabb_union(moved, aabb)) < crm_aabb_half_area(crm_aabb_union(kept, aabb)))
            index = sibling;
    }
    append_child(tree, position_of, index, child, aabb);
    grow_ancestors(tree, index, aabb);
    return index;
}

/* A treelet is worn once a quarter of the items that fit below it are new. Splitting would make its faults last, so a
 * full one is rebuilt sooner, which often makes room instead. */
static void rebuild_worn_ancestors(crm_tree *tree, uint32_t *position_of, uint32_t index)
{
    for (;; index = tree->nodes.items[index].position / CRM_TREE_WIDTH) {
        crm_node *const node = edit_node(tree, index);
        const uint32_t shift = min_u32(3 * node->height + (node->count < CRM_TREE_WIDTH), CRM_WORD_BITS - 1);
        if (++node->insertions >> shift && node->height + 1 >= CRM_TREELET_LEVELS)
            crm_tree_rebuild_treelet(tree, position_of, index);
        if (index == tree->root) return;
    }
}

static void insert_child(crm_tree *tree, crm_parent_finder *find, uint32_t *position_of, uint32_t height,
                         uint32_t child, crm_aabb aabb)
{
    while (tree->nodes.items[tree->root].height < height) raise_root(tree);
    rebuild_worn_ancestors(tree, position_of, add_child(tree, position_of, find(tree, &aabb, height), child, aabb));
}

void crm_tree_insert(crm_tree *tree, crm_parent_finder *find, uint32_t *position_of, uint32_t item, crm_aabb aabb)
{
    CRM_ASSERT(!tree->first_stale);
    if (tree->item_count++ == 0) tree->root = allocate_node(tree, 0);
    insert_child(tree, find, position_of, 0, item, aabb);
    tree->edits += EDITS_PER_INSERTION;
}

crm_aabb crm_tree_insert_sorted(crm_tree *tree, crm_parent_finder *find, uint32_t *position_of, const uint64_t *keys,
                                uint32_t count, const crm_aabb *aabbs)
{
    CRM_ASSERT(!tree->first_stale && count > 0);
    const uint32_t top = crm_tree_pack(tree, position_of, keys, count, aabbs);
    const crm_aabb aabb = crm_node_aabb(&tree->nodes.items[top]);
    if (tree->item_count == 0)
        tree->root = top;
    else
        insert_child(tree, find, position_of, tree->nodes.items[top].height + 1, top, aabb);
    tree->item_count += count;
    tree->built_count += count;
    return aabb;
}

/* NOLINTNEXTLINE(misc-no-recursion): once per level. */
static uint32_t mark_owner(crm_tree *tree, const uint32_t *owner_of, uint32_t index)
{
    crm_node *const node = edit_node(tree, index);
    for (uint32_t child = 0; child < node->count; child++) {
        const uint32_t owner =
            node->height ? mark_owner(tree, owner_of, node->child[child]) : owner_of[node->child[child]];
        node->owner = child == 0 || owner == node->owner ? owner : 0;
    }
    return node->owner;
}

void crm_tree_mark_owners(crm_tree *tree, const uint32_t *owner_of)
{
    if (tree->item_count) mark_owner(tree, owner_of, tree->root);
}
