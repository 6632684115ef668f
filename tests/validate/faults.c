/* Corrupts each structure of a world in turn, and expects the validator to name it. */
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "validate/validate.h"

#include <fenv.h>
#include <string.h>

enum { STACKS = 12 };

/* Each test has a process of its own. */
static carom_world *world;
static allocation_counts allocations;
static body floor_body, sleeper, other_sleeper, awake, on_awake;

static body add_cube(double x, double y, bool may_sleep)
{
    const body cube_body = flagged(ADD(world, cube(0.5), .at = {x, y, 0}, .mu = 0.5), CAROM_COLLIDER_CONTACT_EVENTS);
    OK(carom_body_set_sleep_allowed(world, cube_body.id, may_sleep));
    return cube_body;
}

static void link_bodies(body a, body b)
{
    carom_distance_joint_def def = carom_distance_joint_def_default();
    def.a.body = a.id;
    def.b.body = b.id;
    OK(carom_joint_create_distance(world, &def, NULL));
}

/* Two sleeping islands and many awake ones, with joints, touches, and entries on the free lists. No row moves in the
 * last step. */
static void open_world(void)
{
    carom_world_def def = carom_world_def_default();
    def.allocator = &(carom_allocator){&allocations, counted_allocate, counted_free};
    OK(carom_world_create(&def, &world));
    floor_body = ADD_FLOOR(world, 100, .mu = 0.5);
    sleeper = add_cube(-3, 0.5, true);
    other_sleeper = add_cube(-6, 0.5, true);
    link_bodies(sleeper, add_cube(-3, 1.5, true));
    for (int i = 0; i < STACKS; i++) {
        awake = add_cube(3 * i, 0.5, false);
        on_awake = add_cube(3 * i, 1.5, false);
    }
    link_bodies(add_cube(-9, 0.5, false), add_cube(-9, 1.5, false));
    const body destroyed = add_cube(-12, 0.5, true);
    run(world, 90);
    OK(carom_body_destroy(world, destroyed.id));
    run(world, 2);
    EQUAL(stats_of(world).sleeping_body_count, 3);
}

static void close_world(void)
{
    crm_fault fault;
    if (!HOLDS(crm_validate_step(world, &fault))) cr_log_error("%s", fault.message);
    carom_world_destroy(world);
}

TestSuite(validator_names, .init = open_world, .fini = close_world);

static void expect_fault(const char *corrupted, const char *words)
{
    crm_fault fault = {"no fault"};
    if (crm_validate_step(world, &fault) || !strstr(fault.message, words))
        cr_expect_fail("With %s changed, the validator says \"%s\", not \"%s\"", corrupted, fault.message, words);
}

/* Runs the statement with a field changed, and then puts the field back. */
#define WITH(field, value, statement)         \
    do {                                      \
        unsigned char saved[sizeof(field)];   \
        void *const address = &(field);       \
        memcpy(saved, address, sizeof saved); \
        (field) = (value);                    \
        statement;                            \
        memcpy(address, saved, sizeof saved); \
    } while (0)
#define CORRUPT(field, value, words) WITH(field, value, expect_fault(#field, words))
#define FLIP(field, bits, words) CORRUPT(field, (field) ^ (bits), words)

static uint32_t slot_of(body b) { return (uint32_t)b.id.bits; }
static uint32_t row_of(body b) { return crm_body_row(&world->bodies, slot_of(b)); }
static uint32_t collider_of(body b) { return (uint32_t)b.collider.bits; }
static uint32_t pair_of(body a, body b) { return crm_pairs_find(&world->broad.pairs, collider_of(a), collider_of(b)); }
static uint32_t sleeping_island_of(body b) { return world->bodies.sleep_link[row_of(b)].island; }

static crm_pair_record *sleeping_pair_of(body b)
{
    return &world->sleep.pairs.items[world->bodies.sleep_link[row_of(b)].first_pair].record;
}

Test(validator_names, a_bad_id_table)
{
    CORRUPT(world->bodies.ids.first_free, 0, "free body slots");
    CORRUPT(world->colliders.ids.first_free, collider_of(awake), "free collider slots");
    CORRUPT(world->joints.ids.first_free, 99, "free joint slots");
    FLIP(world->joints.ids.live_count, 1, "live joint slots");
    CORRUPT(world->bodies.ids.slots.items[slot_of(awake)].row, row_of(on_awake), "bad slot");
    CORRUPT(world->colliders.ids.slots.count, 2, "one row per slot");
}

Test(validator_names, a_bad_body_row)
{
    FLIP(world->bodies.flags[row_of(awake)], CRM_BODY_DISABLED, "order of bodies");
    FLIP(world->bodies.first_moving, 1, "order of bodies");
    CORRUPT(world->bodies.holes.count, 1, "holes");
    CORRUPT(world->bodies.rotation[row_of(awake)].w, NAN, "bad rotation");
}

Test(validator_names, a_bad_list_of_colliders_or_joints)
{
    CORRUPT(world->bodies.first_collider[row_of(awake)], 0, "list of colliders on a body");
    FLIP(world->colliders.flags[collider_of(awake)], CRM_COLLIDER_DYNAMIC, "list of colliders on a body");
    FLIP(world->colliders.flags[collider_of(awake)], CRM_COLLIDER_CHANGED, "awake or dirty");
    CORRUPT(world->colliders.moving.items[0], world->colliders.moving.items[1], "awake or dirty");
    FLIP(world->colliders.ids.slots.items[collider_of(awake)].row, 1, "awake or dirty");
    CORRUPT(world->colliders.dirty.capacity, 2, "dirty colliders lacks capacity");
    CORRUPT(world->bodies.first_joint[row_of(sleeper)], 0, "list of joints");
    CORRUPT(world->joints.active.count, 0, "list of joints");
}

Test(validator_names, a_bad_bvh)
{
    crm_tree *const tree = &world->broad.moving_tree;
    crm_node *const root = &tree->nodes.items[tree->root];
    cr_assert(root->height > 0);
    CORRUPT(root->child[0], root->child[1], "tree of moving colliders");
    FLIP(world->colliders.leaf[collider_of(sleeper)], 1, "tree of sleeping colliders");
    CORRUPT(world->broad.static_tree.item_count, 2, "tree of static colliders");
    CORRUPT(world->broad.static_tree, (crm_tree){0}, "lacks an enabled collider");
    CORRUPT(tree->first_stale, 1, "not been refitted");
    CORRUPT(root->high[1][0], 0, "sticks out of its parent");
    CORRUPT(world->colliders.aabb[collider_of(awake)].low[2], -9, "moving BVH has a wrong AABB");
    CORRUPT(world->colliders.aabb[collider_of(sleeper)].high[0], NAN, "sleeping BVH has a wrong AABB");
    CORRUPT(world->colliders.aabb[collider_of(floor_body)].high[1], 9, "static BVH has a wrong AABB");
}

static crm_pair_entry *entry_of(uint32_t pair)
{
    crm_pair_entry *entry = world->broad.pairs.table.items;
    while (!entry->hash || entry->pair != pair) entry++;
    return entry;
}

Test(validator_names, a_bad_pair)
{
    crm_pairs *const pairs = &world->broad.pairs;
    const uint32_t pair = pair_of(awake, on_awake), other = pair_of(awake, floor_body), a = pairs->a[pair],
                   b = pairs->b[pair];
    CORRUPT(pairs->a[pair], 9999, "bad pair");
    CORRUPT(entry_of(pair)->hash, 0, "table of pairs");
    FLIP(entry_of(pair)->hash, 1u << 30, "not found by its hash");
    WITH(pairs->a[other], a, CORRUPT(pairs->b[other], b, "in the table twice"));
    FLIP(pairs->flags[pair], CRM_PAIR_B_DYNAMIC, "flags that disagree");
    FLIP(pairs->flags[pair], CRM_PAIR_CONTACT_EVENTS, "flags that disagree");
    FLIP(sleeping_pair_of(other_sleeper)->flags, CRM_PAIR_A_DYNAMIC, "the sleeping pair");
    CORRUPT(sleeping_pair_of(other_sleeper)->a, collider_of(awake), "also in the table");
}

Test(validator_names, a_bad_contact_or_touch)
{
    crm_pairs *const pairs = &world->broad.pairs;
    const uint32_t pair = pair_of(awake, on_awake);
    CORRUPT(pairs->contact[pair], 0, "has 0 owners");
    CORRUPT(pairs->contact[pair], sleeping_pair_of(other_sleeper)->contact, "owners");
    CORRUPT(world->pool.first_free, 9999, "free contacts");
    CORRUPT(world->pool.first_free, 0, "has 0 owners");

    crm_touches *const touches = &world->narrow.touches;
    CORRUPT(pairs->touch[pair], 0, "miscounts its pairs");
    CORRUPT(touches->all.items[pairs->touch[pair]].is_pending, true, "bad touch");
    CORRUPT(touches->all.items[pairs->touch[pair]].is_reported, false, "never be reported");
    CORRUPT(touches->first_free, 0, "has leaked");
    WITH(touches->all.items[pairs->touch[pair]].next, touches->first_free,
         CORRUPT(touches->first_free, pairs->touch[pair], "is free, but in use"));
}

Test(validator_names, a_bad_sleeping_island)
{
    crm_sleep *const sleep = &world->sleep;
    crm_sleeping_island *const island = &sleep->islands.items[sleeping_island_of(other_sleeper)];
    CORRUPT(world->bodies.sleep_link[row_of(sleeper)].island, sleeping_island_of(other_sleeper), "list of bodies");
    CORRUPT(island->first_pair, 0, "list of pairs");
    CORRUPT(island->is_queued_to_wake, true, "wake queue");
    CORRUPT(sleep->first_free_island, 0, "has leaked");
    CORRUPT(sleeping_pair_of(other_sleeper)->a, collider_of(sleeper), "of another");

    /* A new joint wakes its bodies. Undo that. */
    link_bodies(other_sleeper, awake);
    WITH(sleep->wake_queue.count, 0, CORRUPT(island->is_queued_to_wake, false, "leads out of sleeping island"));
    run(world, 1);
}

Test(validator_names, a_bad_island_or_group)
{
    crm_islands *const islands = &world->solver.islands;
    crm_groups *const groups = &world->solver.groups;
    const uint32_t node = crm_node_of_row(&world->bodies, row_of(on_awake)), island = islands->island_of.items[node];
    uint32_t other = 1;
    while (islands->island_of.items[other] == island) other++;
    CORRUPT(islands->island_of.items[node], 9999, "in no island");
    CORRUPT(islands->islands.items[island].body_count, 3, "miscounts its bodies");
    WITH(islands->island_of.items[node], islands->island_of.items[other],
         CORRUPT(islands->island_of.items[other], island, "spans two islands"));
    CORRUPT(groups->partition_of.items[node], 9999, "in no group");
    FLIP(islands->islands.items[island].group, 1, "not in its island's group");
    FLIP(groups->groups.items[0].body_count, 1, "group 0 miscounts its bodies");
}

Test(validator_names, a_bad_colouring)
{
    crm_constraint_graph *const graph = &world->solver.graph;
    const uint32_t partition = world->solver.groups.partition_of.items[crm_node_of_row(&world->bodies, row_of(awake))];
    crm_batch_list *const contacts = crm_list_of(graph, partition, CRM_STATIC_CONTACTS);
    crm_batch_entry *const batch = &graph->batches.items[contacts->first - 1];
    crm_constraint *const first = &graph->constraints.items[batch->first], *const second = first + 1;
    cr_assert(batch->count >= 2);
    CORRUPT(second->a, max_u32(first->a, first->b), "shares a dynamic body");
    CORRUPT(first->a, 9999, "bad node");
    FLIP(first->type, 1, "batch's type");
    CORRUPT(second->contact, first->contact, "in the graph twice");
    CORRUPT(first->item, second->item, "disagrees with its pair");
    CORRUPT(batch->count, batch->count - 1, "is in no batch");
    CORRUPT(batch->count, 9999, "bad range");
    CORRUPT(batch->next, 9999, "is broken");
    CORRUPT(graph->lists.count, 0, "is in no batch");

    crm_joint_systems *const systems = &world->solver.joints.systems;
    CORRUPT(systems->all.count, 0, "is in no system");
    const size_t first_joint = offsetof(crm_joint_lane, joint) / sizeof(uint32_t) * systems->lane_count;
    CORRUPT(systems->lanes.items[first_joint], 0, "should not be in system 0");
    CORRUPT(systems->slots.items[0], 0, "has another body in its system");
}

Test(validator, changes_neither_the_allocator_nor_the_last_error_nor_the_float_mode, .init = open_world,
     .fini = close_world)
{
    EQUAL(carom_world_step(world, -1), CAROM_INVALID_ARGUMENT);
    const size_t requests = allocations.requests;
    fesetround(FE_UPWARD);
    CORRUPT(world->bodies.rotation[row_of(awake)].w, 2, "bad rotation");
    const bool kept_mode = !crm_float_mode_is_standard();
    fesetround(FE_TONEAREST);
    HOLDS(kept_mode);
    EQUAL(allocations.requests, requests);
    HOLDS(strstr(carom_last_error(), "carom_world_step: dt") != NULL);
}
