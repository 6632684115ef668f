/* Checks the caches of bodies, colliders and joints, the BVHs, and the sleeping islands.
 *
 * Every member of a list or tree must point back at its predecessor or parent, which rules out cycles. */
#include "core/tuning.h"
#include "snapshot/check.h"

static bool body_rows_are_valid(const carom_world *world)
{
    const crm_bodies *const bodies = &world->bodies;
    uint32_t sleeper_count = 0;
    for (uint32_t row = 1; row < bodies->rows.count; row++) {
        const uint32_t flags = bodies->flags[row];
        const bool moves = !(crm_body_is_static(flags) || flags & (CRM_BODY_ASLEEP | CRM_BODY_DISABLED));
        if (moves != (row >= bodies->first_moving) ||
            (flags & CRM_BODY_MULTIPLIER_LOG2) / CRM_BODY_MULTIPLIER_UNIT > CRM_MAX_MULTIPLIER_LOG2)
            return false;
        if (flags & CRM_BODY_ASLEEP && (flags & (CRM_BODY_DYNAMIC | CRM_BODY_DISABLED)) != CRM_BODY_DYNAMIC)
            return false;
        sleeper_count += (flags & CRM_BODY_ASLEEP) != 0;
    }
    return bodies->first_moving >= 1 && bodies->first_moving <= bodies->rows.count &&
           sleeper_count == world->sleep.body_count;
}

static bool characters_are_valid(const crm_bodies *bodies)
{
    uint32_t count = 0;
    for (uint32_t row = 1; row < bodies->rows.count; row++) {
        if (!(bodies->flags[row] & CRM_BODY_CHARACTER)) continue;
        if (row < bodies->first_moving || bodies->character[row] >= bodies->characters.count ||
            bodies->characters.items[bodies->character[row]].body != bodies->slot[row])
            return false;
        count++;
    }
    for (uint32_t i = 0; i < bodies->characters.count; i++)
        for (size_t k = 0; k < CRM_MAX_IGNORED_BODIES; k++)
            if (bodies->characters.items[i].filter.ignored[k] >= bodies->ids.slots.count) return false;
    return count == bodies->characters.count;
}

static bool collider_lists_are_valid(const crm_bodies *bodies, const crm_colliders *colliders)
{
    uint32_t count = 0;
    for (uint32_t row = 1; row < bodies->rows.count; row++) {
        const uint32_t class_flags = crm_collider_class_of(bodies->flags[row]);
        for (uint32_t at = bodies->first_collider[row], previous = 0; at; at = colliders->siblings[at].next, count++) {
            if (!crm_names_live_slot(&colliders->ids, at) || colliders->body[at] != bodies->slot[row] ||
                colliders->siblings[at].previous != previous ||
                (colliders->flags[at] & (CRM_COLLIDER_CLASS | CRM_COLLIDER_KIND)) !=
                    (class_flags | colliders->source[at].shape->kind))
                return false;
            previous = at;
        }
    }
    return count == colliders->ids.live_count;
}

/* Whether the list holds `count` distinct live slots, whose masked flags are `wanted` and whose `row` is their index.
 */
static bool is_dense_list(const crm_indices *list, uint32_t count, const crm_ids *ids, const uint32_t *flags,
                          uint32_t mask, uint32_t wanted)
{
    if (list->count != count) return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = list->items[i];
        if (!crm_names_live_slot(ids, slot) || (flags[slot] & mask) != wanted || ids->slots.items[slot].row != i)
            return false;
    }
    return true;
}

static bool collider_flags_are_valid(const crm_colliders *colliders)
{
    uint32_t awake_count = 0, dirty_count = 0;
    for (uint32_t collider = 1; collider < colliders->rows.count; collider++) {
        const uint32_t flags = colliders->flags[collider];
        if (!crm_slot_is_live(&colliders->ids, collider) && !(flags & CRM_COLLIDER_DISABLED)) return false;
        awake_count += crm_collider_is_awake(flags);
        dirty_count += (flags & CRM_COLLIDER_DIRTY) != 0;
    }
    for (uint32_t i = 0; i < colliders->dirty.count; i++) {
        const uint32_t collider = colliders->dirty.items[i];
        if (collider >= colliders->rows.count || !(colliders->flags[collider] & CRM_COLLIDER_DIRTY)) return false;
    }
    return dirty_count == colliders->dirty.count &&
           is_dense_list(&colliders->moving, awake_count, &colliders->ids, colliders->flags,
                         CRM_COLLIDER_MOVING | CRM_COLLIDER_ASLEEP | CRM_COLLIDER_DISABLED, CRM_COLLIDER_MOVING);
}

static bool joint_lists_are_valid(const crm_bodies *bodies, const crm_joints *joints)
{
    size_t edge_count = 0;
    uint32_t active_count = 0;
    for (uint32_t joint = 1; joint < joints->rows.count; joint++) {
        if (!crm_slot_is_live(&joints->ids, joint)) continue;
        const bool is_active = joints->flags[joint] & CRM_JOINT_ACTIVE;
        if (is_active != crm_joint_should_act(joints, bodies, joint) || joints->layout[joint] >= joints->layouts.count)
            return false;
        active_count += is_active;
        edge_count += joints->ends[joint].of[0].body && joints->ends[joint].of[1].body ? 2 : 1;
    }
    for (uint32_t row = 1; row < bodies->rows.count; row++) {
        uint32_t count = 0;
        for (uint32_t edge = bodies->first_joint[row], previous = 0; edge;
             edge = crm_edge(joints, edge)->next, count++) {
            if (!crm_names_live_slot(&joints->ids, edge / 2) || crm_edge(joints, edge)->body != bodies->slot[row] ||
                crm_edge(joints, edge)->previous != previous)
                return false;
            previous = edge;
        }
        if (count != bodies->joint_count[row]) return false;
        edge_count -= count;
    }
    return edge_count == 0 && is_dense_list(&joints->active, active_count, &joints->ids, joints->flags,
                                            CRM_JOINT_ACTIVE, CRM_JOINT_ACTIVE);
}

/* A layout's transmission picks a kernel, which reads the settings as those of its own kind. */
static bool layout_suits_kind(const crm_joint_layout *layout, carom_joint_kind kind)
{
    if (kind == CAROM_GEAR_JOINT || kind == CAROM_RACK_JOINT || kind == CAROM_PULLEY_JOINT)
        return layout->transmission == kind;
    return layout->transmission == 0 && !(crm_axes_in_use(layout) >> CRM_TRANSMISSION);
}

static bool joint_settings_are_valid(const crm_joints *joints, const uint32_t *settings_in_use)
{
    for (uint32_t index = 0; index < joints->layouts.count; index++)
        if (!crm_joint_layout_is_valid(&joints->layouts.items[index])) return false;
    for (uint32_t joint = 1; joint < joints->rows.count; joint++)
        if (crm_slot_is_live(&joints->ids, joint) &&
            !layout_suits_kind(crm_layout_of(joints, joint), crm_joint_kind(joints, joint)))
            return false;
    uint32_t used_count = 0;
    for (uint32_t index = 1; index < joints->settings_pool.count; index++) used_count += settings_in_use[index];
    for (uint32_t i = 0; i < joints->free_settings.count; i++) {
        const uint32_t index = joints->free_settings.items[i];
        if (index == 0 || index >= joints->settings_pool.count || settings_in_use[index]) return false;
    }
    return used_count + joints->free_settings.count == max_u32(joints->settings_pool.count, 1) - 1;
}

typedef struct tree_walk {
    const crm_tree *tree;
    const crm_colliders *colliders;
    uint32_t class_flags; /* which of MOVING, ASLEEP and DISABLED its colliders must have */
    uint32_t node_count, item_count;
} tree_walk;

/* A query tests all the children's AABBs at once, so an unused one must overlap nothing. */
static bool has_empty_aabb(const crm_node *node, uint32_t child)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (node->low[axis][child] != INFINITY || node->high[axis][child] != -INFINITY) return false;
    return true;
}

static bool is_item_at(const tree_walk *walk, uint32_t collider, uint32_t position)
{
    const crm_colliders *const colliders = walk->colliders;
    return crm_names_live_slot(&colliders->ids, collider) && colliders->leaf[collider] == position &&
           (colliders->flags[collider] & (CRM_COLLIDER_MOVING | CRM_COLLIDER_ASLEEP | CRM_COLLIDER_DISABLED)) ==
               walk->class_flags;
}

/* NOLINTNEXTLINE(misc-no-recursion): once per level. */
static bool node_is_valid(tree_walk *walk, uint32_t index, uint32_t position, uint32_t height)
{
    if (index >= walk->tree->nodes.count) return false;
    const crm_node *const node = &walk->tree->nodes.items[index];
    if (node->position != position || node->height != height || node->is_stale || node->count == 0 ||
        node->count > CRM_TREE_WIDTH)
        return false;
    walk->node_count++;
    if (height == 0) walk->item_count += node->count;
    for (uint32_t child = 0; child < node->count; child++) {
        const uint32_t child_position = index * CRM_TREE_WIDTH + child;
        if (!(height ? node_is_valid(walk, node->child[child], child_position, height - 1)
                     : is_item_at(walk, node->child[child], child_position)))
            return false;
    }
    for (uint32_t child = node->count; child < CRM_TREE_WIDTH; child++)
        if (!has_empty_aabb(node, child)) return false;
    return true;
}

static bool tree_is_valid(const crm_tree *tree, const crm_colliders *colliders, uint32_t class_flags)
{
    tree_walk walk = {tree, colliders, class_flags, 0, 0};
    if (tree->item_count) {
        const uint32_t height = tree->root < tree->nodes.count ? tree->nodes.items[tree->root].height : 0;
        if (height >= CRM_TREE_MAX_HEIGHT - 1 || !node_is_valid(&walk, tree->root, CRM_NO_POSITION, height))
            return false;
    }
    for (uint32_t free = tree->first_free; free; free = tree->nodes.items[free - 1].next)
        if (free > tree->nodes.count || tree->nodes.items[free - 1].count || walk.node_count++ == tree->nodes.count)
            return false;
    return walk.node_count == tree->nodes.count && walk.item_count == tree->item_count;
}

static bool trees_hold_all_colliders(const crm_broad_phase *broad, const crm_colliders *colliders)
{
    uint32_t enabled_count = 0;
    for (uint32_t collider = 1; collider < colliders->rows.count; collider++)
        enabled_count += !(colliders->flags[collider] & CRM_COLLIDER_DISABLED);
    return enabled_count ==
           broad->moving_tree.item_count + broad->sleeping_tree.item_count + broad->static_tree.item_count;
}

/* Starts from the bodies, since a free island's `first_body` is a link of the free list. */
static bool sleep_links_are_valid(const crm_sleep *sleep, const crm_bodies *bodies)
{
    uint32_t count = 0;
    for (uint32_t first = 1; sleep->body_count && first < bodies->first_moving; first++) {
        if (!(bodies->flags[first] & CRM_BODY_ASLEEP) || bodies->sleep_link[first].previous) continue;
        const uint32_t island = bodies->sleep_link[first].island;
        if (island == 0 || island >= sleep->islands.count ||
            sleep->islands.items[island].first_body != bodies->slot[first])
            return false;
        for (uint32_t slot = bodies->slot[first], previous = 0; slot; count++) {
            if (!crm_names_live_slot(&bodies->ids, slot)) return false;
            const uint32_t row = crm_body_row(bodies, slot);
            const crm_sleep_link sleep_link = bodies->sleep_link[row];
            if (!(bodies->flags[row] & CRM_BODY_ASLEEP) || sleep_link.island != island ||
                sleep_link.previous != previous)
                return false;
            previous = slot;
            slot = sleep_link.next;
        }
    }
    return count == sleep->body_count;
}

static bool sleeping_islands_are_valid(const crm_sleep *sleep)
{
    uint32_t queued_count = 0;
    size_t pair_count = CRM_LIST_LENGTH(sleep->pairs, crm_sleeping_pair, next, sleep->first_free_pair);
    for (uint32_t index = 1; index < sleep->islands.count && pair_count <= sleep->pairs.count; index++) {
        queued_count += sleep->islands.items[index].is_queued_to_wake != 0;
        pair_count += CRM_LIST_LENGTH(sleep->pairs, crm_sleeping_pair, next, sleep->islands.items[index].first_pair);
    }
    for (uint32_t i = 0; i < sleep->wake_queue.count; i++) {
        const uint32_t index = sleep->wake_queue.items[i];
        if (index == 0 || index >= sleep->islands.count || !sleep->islands.items[index].is_queued_to_wake) return false;
    }
    return queued_count == sleep->wake_queue.count && pair_count == max_u32(sleep->pairs.count, 1) - 1 &&
           CRM_LIST_LENGTH(sleep->islands, crm_sleeping_island, first_body, sleep->first_free_island) !=
               CRM_BROKEN_LIST;
}

/* Names the first bad structure, or returns NULL. */
static const char *fault_in_caches(const carom_world *world, const uint32_t *settings_in_use)
{
    const crm_colliders *const colliders = &world->colliders;
    const crm_broad_phase *const broad = &world->broad;
    if (!body_rows_are_valid(world)) return "order of bodies";
    if (!characters_are_valid(&world->bodies)) return "list of characters";
    if (!collider_lists_are_valid(&world->bodies, colliders)) return "list of colliders on a body";
    if (!collider_flags_are_valid(colliders)) return "list of colliders that are awake or dirty";
    if (!joint_lists_are_valid(&world->bodies, &world->joints)) return "list of joints";
    if (!joint_settings_are_valid(&world->joints, settings_in_use)) return "joint layout";
    if (!tree_is_valid(&broad->moving_tree, colliders, CRM_COLLIDER_MOVING)) return "tree of moving colliders";
    if (!tree_is_valid(&broad->sleeping_tree, colliders, CRM_COLLIDER_MOVING | CRM_COLLIDER_ASLEEP))
        return "tree of sleeping colliders";
    if (!tree_is_valid(&broad->static_tree, colliders, 0)) return "tree of static colliders";
    if (!trees_hold_all_colliders(broad, colliders)) return "tree, which lacks an enabled collider";
    if (!sleep_links_are_valid(&world->sleep, &world->bodies)) return "sleeping island's list of bodies";
    return sleeping_islands_are_valid(&world->sleep) ? NULL
                                                     : "sleeping island's list of pairs, free list or wake queue";
}

bool crm_check_caches(crm_fault *fault, const carom_world *world, const uint32_t *settings_in_use)
{
    const char *const structure = fault_in_caches(world, settings_in_use);
    return structure ? crm_fault_set(fault, "its caches hold a bad %s", structure) : crm_check_pairs(fault, world);
}
