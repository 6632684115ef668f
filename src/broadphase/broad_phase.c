#include "broadphase/broad_phase.h"

#include "broadphase/mid_phase.h"

void crm_broad_phase_free(crm_broad_phase *broad)
{
    CRM_FREE(broad->allocator, &broad->moving_tree.nodes);
    CRM_FREE(broad->allocator, &broad->static_tree.nodes);
    CRM_FREE(broad->allocator, &broad->tree_scratch.keys);
    CRM_FREE(broad->allocator, &broad->found);
    crm_pairs_free(broad->allocator, &broad->pairs);
}

static crm_tree *tree_of(crm_broad_phase *broad, uint32_t collider)
{
    return broad->colliders->flags[collider] & CRM_COLLIDER_MOVING ? &broad->moving_tree : &broad->static_tree;
}

bool crm_broad_phase_reserve(crm_broad_phase *broad, bool moving)
{
    return crm_tree_reserve(broad->allocator, moving ? &broad->moving_tree : &broad->static_tree) &&
           CRM_RESERVE(broad->allocator, &broad->tree_scratch.keys, broad->colliders->rows.count) &&
           CRM_RESERVE(broad->allocator, &broad->found, broad->colliders->rows.count + 1);
}

static void tidy(crm_broad_phase *broad, crm_tree *tree)
{
    crm_tree_tidy(tree, &broad->tree_scratch, broad->colliders->leaf, broad->colliders->box);
}

void crm_broad_phase_insert(crm_broad_phase *broad, uint32_t collider)
{
    crm_colliders *const colliders = broad->colliders;
    broad->kernels->bound_still(broad->bodies, colliders, collider);
    crm_tree_insert(tree_of(broad, collider), colliders->leaf, collider, colliders->box[collider]);
    tidy(broad, tree_of(broad, collider));
    crm_collider_flag(colliders, collider, CRM_COLLIDER_SEEKING);
}

void crm_broad_phase_remove(crm_broad_phase *broad, uint32_t collider)
{
    crm_tree_remove(tree_of(broad, collider), broad->colliders->leaf, collider);
}

void crm_broad_phase_reinsert(crm_broad_phase *broad, uint32_t collider)
{
    crm_colliders *const colliders = broad->colliders;
    crm_tree *const tree = tree_of(broad, collider);
    const crm_box old = colliders->box[collider];
    broad->kernels->bound_still(broad->bodies, colliders, collider);
    /* Moving it in place is always right, and needs no memory; after a long jump it only makes a poor tree. */
    if (!crm_boxes_overlap(&old, &colliders->box[collider]) && crm_tree_reserve(broad->allocator, tree)) {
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

void crm_broad_phase_bound(crm_broad_phase *broad, const crm_step *step)
{
    crm_colliders *const colliders = broad->colliders;
    uint32_t *const escaped = broad->found.items;
    const uint32_t count = broad->kernels->bound_step(broad->bodies, colliders, step, colliders->moving.items,
                                                      colliders->moving.count, escaped);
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
    return colliders->body[a] != colliders->body[b] &&
           (colliders->flags[a] | colliders->flags[b]) & CRM_COLLIDER_DYNAMIC &&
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

/* Fills `found` with the colliders whose boxes overlap this one's. */
static uint32_t find_neighbours(crm_broad_phase *broad, uint32_t collider)
{
    const crm_colliders *const colliders = broad->colliders;
    if (!(colliders->filter[collider].mask && colliders->filter[collider].category)) return 0;
    uint32_t count = search_moving(broad, collider);
    if (colliders->flags[collider] & CRM_COLLIDER_DYNAMIC)
        count += broad->kernels->search(&broad->static_tree, &colliders->box[collider], broad->found.items + count);
    return count;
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
        if ((flags & (CRM_COLLIDER_KIND | CRM_COLLIDER_MOVING | CRM_COLLIDER_SEEKING)) ==
            (CRM_TRIANGLE | CRM_COLLIDER_MOVING | CRM_COLLIDER_SEEKING))
            crm_collider_flag(colliders, collider, CRM_COLLIDER_SEEKING);
    }
}

bool crm_broad_phase_find_pairs(crm_broad_phase *broad, const crm_step *step)
{
    crm_colliders *const colliders = broad->colliders;
    if (!(crm_tree_rebuild_if_worn(broad->allocator, &broad->moving_tree, &broad->tree_scratch, colliders->leaf,
                                   colliders->box) &&
          crm_tree_rebuild_if_worn(broad->allocator, &broad->static_tree, &broad->tree_scratch, colliders->leaf,
                                   colliders->box)))
        return false;

    for (uint32_t i = 0; i < colliders->flagged.count; i++) {
        const uint32_t collider = colliders->flagged.items[i];
        colliders->searches[collider] += (colliders->flags[collider] & CRM_COLLIDER_SEEKING) != 0;
    }
    broad->siblings_allowed = broad->moving_tree.item_count;
    const crm_occasion occasion = {.step = step};
    for (uint32_t i = 0; i < colliders->flagged.count; i++) {
        const uint32_t collider = colliders->flagged.items[i];
        if (!(colliders->flags[collider] & CRM_COLLIDER_SEEKING)) continue;
        const uint32_t count = find_neighbours(broad, collider);
        for (uint32_t k = 0; k < count; k++) {
            const uint32_t other = broad->found.items[k];
            const bool other_finds_it = other <= collider && colliders->flags[other] & CRM_COLLIDER_SEEKING;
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
