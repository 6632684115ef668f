#include "broadphase/broad_phase.h"

#include "broadphase/mid_phase.h"

void crm_broad_phase_free(crm_broad_phase *broad)
{
    CRM_FREE(broad->allocator, &broad->moving_tree.nodes);
    CRM_FREE(broad->allocator, &broad->sleeping_tree.nodes);
    CRM_FREE(broad->allocator, &broad->static_tree.nodes);
    CRM_FREE(broad->allocator, &broad->tree_scratch.keys);
    CRM_FREE(broad->allocator, &broad->found);
    crm_pairs_free(broad->allocator, &broad->pairs);
}

static crm_tree *tree_for(crm_broad_phase *broad, bool is_static, bool is_asleep)
{
    if (is_static) return &broad->static_tree;
    return is_asleep ? &broad->sleeping_tree : &broad->moving_tree;
}

static crm_tree *tree_of(crm_broad_phase *broad, uint32_t collider)
{
    const uint32_t flags = broad->colliders->flags[collider];
    return tree_for(broad, !(flags & CRM_COLLIDER_MOVING), flags & CRM_COLLIDER_ASLEEP);
}

bool crm_broad_phase_reserve(crm_broad_phase *broad, uint32_t body_flags, uint32_t count)
{
    const size_t rows = (size_t)broad->colliders->rows.count + count;
    return crm_tree_reserve(broad->allocator,
                            tree_for(broad, crm_body_is_static(body_flags), body_flags & CRM_BODY_ASLEEP), count) &&
           CRM_RESERVE(broad->allocator, &broad->tree_scratch.keys, rows) &&
           CRM_RESERVE(broad->allocator, &broad->found, rows);
}

static void tidy(crm_broad_phase *broad, crm_tree *tree)
{
    crm_tree_tidy(tree, &broad->tree_scratch, broad->colliders->leaf, broad->colliders->box);
}

static void enter(crm_broad_phase *broad, uint32_t collider)
{
    crm_colliders *const colliders = broad->colliders;
    crm_tree_insert(tree_of(broad, collider), colliders->leaf, collider, colliders->box[collider]);
    tidy(broad, tree_of(broad, collider));
    crm_collider_flag(colliders, collider, CRM_COLLIDER_SEEKING);
}

void crm_broad_phase_insert(crm_broad_phase *broad, uint32_t collider)
{
    if (broad->colliders->flags[collider] & CRM_COLLIDER_DISABLED) return;
    broad->kernels->bound_still(broad->bodies, broad->colliders, collider);
    enter(broad, collider);
}

void crm_broad_phase_remove(crm_broad_phase *broad, uint32_t collider)
{
    if (!(broad->colliders->flags[collider] & CRM_COLLIDER_DISABLED))
        crm_tree_remove(tree_of(broad, collider), broad->colliders->leaf, collider);
}

void crm_broad_phase_transfer(crm_broad_phase *broad, uint32_t collider, uint32_t body_flags)
{
    crm_broad_phase_remove(broad, collider);
    crm_collider_follow_body(broad->colliders, collider, body_flags);
    enter(broad, collider);
}

void crm_broad_phase_reinsert(crm_broad_phase *broad, uint32_t collider)
{
    crm_colliders *const colliders = broad->colliders;
    if (colliders->flags[collider] & CRM_COLLIDER_DISABLED) return;
    crm_tree *const tree = tree_of(broad, collider);
    const crm_box old = colliders->box[collider];
    broad->kernels->bound_still(broad->bodies, colliders, collider);
    /* Moving it in place is always right, and needs no memory; after a long jump it only makes a poor tree. */
    if (!crm_boxes_overlap(&old, &colliders->box[collider]) && crm_tree_reserve(broad->allocator, tree, 1)) {
        crm_tree_remove(tree, colliders->leaf, collider);
        crm_tree_insert(tree, colliders->leaf, collider, colliders->box[collider]);
    } else {
        crm_tree_move(tree, colliders->leaf[collider], &colliders->box[collider]);
        crm_tree_refit(tree);
    }
    tidy(broad, tree);
    crm_collider_flag(colliders, collider, CRM_COLLIDER_SEEKING | CRM_COLLIDER_CHANGED);
}

static void move_leaves(crm_broad_phase *broad, const uint32_t *escaped, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        crm_tree_move(&broad->moving_tree, broad->colliders->leaf[escaped[i]], &broad->colliders->box[escaped[i]]);
    crm_tree_refit(&broad->moving_tree);
}

void crm_broad_phase_bound(crm_broad_phase *broad, const crm_step *step, uint32_t first)
{
    crm_colliders *const colliders = broad->colliders;
    uint32_t *const escaped = broad->found.items;
    const uint32_t count = broad->kernels->bound_step(broad->bodies, colliders, step, colliders->moving.items + first,
                                                      colliders->moving.count - first, escaped);
    move_leaves(broad, escaped, count);
    for (uint32_t i = 0; i < count; i++) crm_collider_flag(colliders, escaped[i], CRM_COLLIDER_SEEKING);
}

void crm_broad_phase_catch_up(crm_broad_phase *broad)
{
    crm_colliders *const colliders = broad->colliders;
    uint32_t *const escaped = broad->found.items;
    const uint32_t count = broad->kernels->bound_arrived(broad->bodies, colliders, colliders->moving.items,
                                                         colliders->moving.count, escaped);
    move_leaves(broad, escaped, count);
    for (uint32_t i = 0; i < count; i++) crm_collider_flag(colliders, escaped[i], CRM_COLLIDER_SEEKING);
}

static bool may_collide(const crm_broad_phase *broad, uint32_t a, uint32_t b)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t either = colliders->flags[a] | colliders->flags[b], both = colliders->flags[a] & colliders->flags[b];
    return colliders->body[a] != colliders->body[b] && !(both & CRM_COLLIDER_SENSOR) &&
           either & (either & CRM_COLLIDER_SENSOR ? CRM_COLLIDER_MOVING : CRM_COLLIDER_DYNAMIC) &&
           colliders->filter[a].mask & colliders->filter[b].category &&
           colliders->filter[b].mask & colliders->filter[a].category &&
           !(broad->joints->ids.live_count &&
             crm_joints_keep_apart(broad->joints, broad->bodies, colliders->body[a], colliders->body[b]));
}

/* The colliders of a body that has hundreds would spend the step finding each other. Marking the tree by body stops
 * that, but costs a pass over it, and so waits until as much has been wasted. */
static uint32_t search_moving(crm_broad_phase *broad, uint32_t collider)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t body = colliders->body[collider];
    uint32_t *const found = broad->found.items;
    if (broad->siblings_allowed < 0)
        return broad->kernels->search_without(&broad->moving_tree, &colliders->box[collider], body, found);
    const uint32_t count = broad->kernels->search(&broad->moving_tree, &colliders->box[collider], found);
    if (count <= CRM_TREE_WIDTH || !colliders->siblings[collider].next) return count;
    for (uint32_t i = 0; i < count; i++) broad->siblings_allowed -= colliders->body[found[i]] == body;
    if (broad->siblings_allowed < 0) crm_tree_mark_owners(&broad->moving_tree, colliders->body);
    return count;
}

uint32_t crm_broad_phase_find_sleepers(crm_broad_phase *broad, uint32_t collider)
{
    if (broad->colliders->flags[collider] & CRM_COLLIDER_DISABLED) return 0;
    uint32_t *const found = broad->found.items, kept = 0;
    const uint32_t count = broad->kernels->search(&broad->sleeping_tree, &broad->colliders->box[collider], found);
    for (uint32_t i = 0; i < count; i++)
        if (may_collide(broad, collider, found[i])) found[kept++] = found[i];
    return kept;
}

/* Sleepers keep their own pairs with what stands still, and are woken by whatever changes that. */
static bool could_meet_sleepers(const crm_broad_phase *broad, uint32_t collider)
{
    const uint32_t flags = broad->colliders->flags[collider];
    return broad->sleeping_tree.item_count &&
           (flags & CRM_COLLIDER_DYNAMIC ||
            !crm_body_stands_still(broad->bodies, crm_body_row(broad->bodies, broad->colliders->body[collider])));
}

/* Fills `found` with the colliders whose boxes overlap this one's. */
static uint32_t find_neighbours(crm_broad_phase *broad, uint32_t collider)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t flags = colliders->flags[collider];
    const crm_box *const box = &colliders->box[collider];
    if (!(colliders->filter[collider].mask && colliders->filter[collider].category)) return 0;
    uint32_t count = search_moving(broad, collider);
    if (flags & CRM_COLLIDER_DYNAMIC || (flags & CRM_COLLIDER_MOVING && broad->options & CRM_COLLIDER_SENSOR))
        count += broad->kernels->search(&broad->static_tree, box, broad->found.items + count);
    if (could_meet_sleepers(broad, collider))
        count += broad->kernels->search(&broad->sleeping_tree, box, broad->found.items + count);
    return count;
}

static bool is_seeking(uint32_t flags)
{
    return (flags & (CRM_COLLIDER_SEEKING | CRM_COLLIDER_ASLEEP | CRM_COLLIDER_DISABLED)) == CRM_COLLIDER_SEEKING;
}

/* Finds or adds the pairs of two colliders whose boxes overlap. False if memory ran out. */
static inline bool pair_up(crm_broad_phase *broad, uint32_t a, uint32_t b, const crm_occasion *occasion)
{
    if (crm_collider_kind(broad->colliders, a) == CRM_TRIANGLE ||
        crm_collider_kind(broad->colliders, b) == CRM_TRIANGLE)
        return crm_find_triangle_pairs(broad, a, b, occasion);
    uint32_t pair = crm_pairs_find(&broad->pairs, a, b);
    if (pair == CRM_NO_PAIR) pair = crm_pairs_add(broad->allocator, &broad->pairs, broad->colliders, a, b);
    return pair != CRM_NO_PAIR && (!occasion->listed || CRM_PUSH(broad->allocator, occasion->listed, pair));
}

/* A moving mesh's triangles can move far within its box, so it never stops seeking. */
static void clear_flags(crm_colliders *colliders)
{
    const uint32_t count = colliders->flagged.count;
    colliders->flagged.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t collider = colliders->flagged.items[i], flags = colliders->flags[collider];
        colliders->flags[collider] = flags & ~(uint32_t)CRM_COLLIDER_FLAGGED;
        if ((flags & CRM_COLLIDER_KIND) == CRM_TRIANGLE && crm_collider_is_awake(flags) && is_seeking(flags))
            crm_collider_flag(colliders, collider, CRM_COLLIDER_SEEKING);
    }
}

bool crm_broad_phase_find_pairs(crm_broad_phase *broad, const crm_step *step)
{
    crm_colliders *const colliders = broad->colliders;
    crm_tree *const trees[] = {&broad->moving_tree, &broad->sleeping_tree, &broad->static_tree};
    for (size_t i = 0; i < sizeof trees / sizeof(crm_tree *); i++)
        if (!crm_tree_rebuild_if_worn(broad->allocator, trees[i], &broad->tree_scratch, colliders->leaf,
                                      colliders->box))
            return false;

    for (uint32_t i = 0; i < colliders->flagged.count; i++) {
        const uint32_t collider = colliders->flagged.items[i];
        colliders->searches[collider] += is_seeking(colliders->flags[collider]);
    }
    broad->siblings_allowed = broad->moving_tree.item_count;
    const crm_occasion occasion = {.step = step};
    for (uint32_t i = 0; i < colliders->flagged.count; i++) {
        const uint32_t collider = colliders->flagged.items[i];
        if (!is_seeking(colliders->flags[collider])) continue;
        const uint32_t count = find_neighbours(broad, collider);
        for (uint32_t k = 0; k < count; k++) {
            const uint32_t other = broad->found.items[k];
            const bool other_finds_it = other <= collider && is_seeking(colliders->flags[other]);
            if (other_finds_it || !may_collide(broad, collider, other)) continue;
            if (!pair_up(broad, collider, other, &occasion)) return false;
        }
    }
    clear_flags(colliders);
    return true;
}

bool crm_broad_phase_follow_struck(crm_broad_phase *broad, const crm_step *step, float substep_start,
                                   const crm_indices *struck, crm_indices *pairs)
{
    move_leaves(broad, broad->found.items,
                broad->kernels->bound_struck(broad->bodies, broad->colliders, step, substep_start, struck->items,
                                             struck->count, broad->found.items));
    const crm_occasion occasion = {step, substep_start, pairs};
    bool complete = true;
    for (uint32_t i = 0; i < struck->count; i++) {
        const uint32_t collider = struck->items[i], count = find_neighbours(broad, collider);
        for (uint32_t k = 0; k < count; k++) {
            if (!may_collide(broad, collider, broad->found.items[k])) continue;
            if (pair_up(broad, collider, broad->found.items[k], &occasion)) continue;
            crm_collider_flag(broad->colliders, collider, CRM_COLLIDER_SEEKING); /* the next step tries again */
            complete = false;
        }
    }
    return complete;
}
