/* The table of a world's state. */
#include "world/state.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members. */
#define AT(member) .offset = CRM_OFFSET_OF(member), .bytes = sizeof CRM_MEMBER(member)
#define VALUE(member) \
    .name = #member, AT(member), .kind = _Generic(CRM_MEMBER(member), bool : CRM_IS_BOOL, default : CRM_IS_VALUE)
#define ARRAY(member) \
    .name = #member, AT(member), .kind = CRM_IS_ARRAY, .sizes = (const size_t[]) { sizeof *CRM_MEMBER(member).items, 0 }
#define COLUMN_NAME(type, name) #type " " #name ";"
#define COLUMN_POINTER(type, name) +sizeof(void *)
#define STORE(member, COLUMNS, blank_rows)                                                                            \
    .name = COLUMNS(COLUMN_NAME), .offset = CRM_OFFSET_OF(member), .bytes = sizeof(crm_rows) COLUMNS(COLUMN_POINTER), \
    .kind = CRM_IS_STORE, .sizes = (const size_t[]){COLUMNS(CRM_COLUMN_SIZE) 0}, .first_row = blank_rows
#define ROOM_FOR(member) .min_capacity = CRM_OFFSET_OF(member.count)
#define PERSISTENT .role = CRM_PERSISTENT
#define SCRATCH .role = CRM_SCRATCH
#define NOTED_IN(member) .changes = CRM_OFFSET_OF(member)
#define IDS(ids, set)                                                                   \
    {ARRAY(ids.slots), PERSISTENT, NOTED_IN(set)}, {VALUE(ids.first_free), PERSISTENT}, \
    {                                                                                   \
        VALUE(ids.live_count), PERSISTENT                                               \
    }
#define TREE(tree)                                                                             \
    {ARRAY(tree.nodes), NOTED_IN(tree.changes)}, {VALUE(tree.root)}, {VALUE(tree.item_count)}, \
        {VALUE(tree.built_count)}, {VALUE(tree.first_free)},                                   \
    {                                                                                          \
        VALUE(tree.edits)                                                                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Everything in a world that outlives a step. A store's columns come from its own list. A member that holds an index
 * also needs a check in snapshot/check_caches.c or snapshot/check_pairs.c. */
const crm_state_item crm_state[] = {
    {VALUE(gravity), PERSISTENT},
    {VALUE(bounce_threshold), PERSISTENT},
    {VALUE(enable_sleep), PERSISTENT},
    {VALUE(last_h)},
    {VALUE(has_stale_mass)},
    {VALUE(has_breakable_joint)},
    {VALUE(has_moved)},
    {ARRAY(events)},
    {ARRAY(impacts.log.unfinished)},
    {VALUE(cells.min_crossings)},
    {VALUE(cells.waste)},

    {STORE(bodies, CRM_BODY_COLUMNS, 1), NOTED_IN(bodies.changes)},
    IDS(bodies.ids, bodies.slot_changes),
    {VALUE(bodies.first_moving)},
    {ARRAY(bodies.characters)},

    {STORE(colliders, CRM_COLLIDER_COLUMNS, 1), NOTED_IN(colliders.changes)},
    IDS(colliders.ids, colliders.changes),
    {ARRAY(colliders.moving), ROOM_FOR(colliders.rows)},
    {ARRAY(colliders.dirty), ROOM_FOR(colliders.rows)},

    {STORE(joints, CRM_JOINT_COLUMNS, 1), NOTED_IN(joints.changes)},
    IDS(joints.ids, joints.changes),
    {ARRAY(joints.settings_pool), PERSISTENT, NOTED_IN(joints.settings_changes)},
    {ARRAY(joints.active), ROOM_FOR(joints.rows)},
    {ARRAY(joints.layouts)},
    {ARRAY(joints.free_settings), ROOM_FOR(joints.settings_pool)},

    {ARRAY(fluids.all), PERSISTENT},
    {ARRAY(fluids.ids.slots), PERSISTENT},
    {VALUE(fluids.ids.first_free), PERSISTENT},
    {VALUE(fluids.ids.live_count), PERSISTENT},

    {ARRAY(vehicles.all), PERSISTENT, NOTED_IN(vehicles.changes)},
    IDS(vehicles.ids, vehicles.changes),
    {ARRAY(vehicles.wheels), PERSISTENT, NOTED_IN(vehicles.wheel_changes)},
    IDS(vehicles.wheel_ids, vehicles.wheel_changes),

    TREE(broad.moving_tree),
    TREE(broad.sleeping_tree),
    TREE(broad.static_tree),
    {VALUE(broad.options)},
    {STORE(broad.pairs, CRM_PAIR_COLUMNS, 0)},
    {ARRAY(broad.pairs.table)},
    {ARRAY(broad.found), SCRATCH, ROOM_FOR(colliders.rows)},
    {ARRAY(broad.tree_scratch.keys), SCRATCH, ROOM_FOR(colliders.rows)},

    {ARRAY(pool.contacts), NOTED_IN(pool.changes)},
    {VALUE(pool.first_free)},
    {VALUE(narrow.pruning_count)},
    {ARRAY(narrow.touches.all), NOTED_IN(narrow.touches.changes)},
    {ARRAY(narrow.touches.pending), ROOM_FOR(narrow.touches.all)},
    {VALUE(narrow.touches.first_free)},

    {ARRAY(sleep.islands), NOTED_IN(sleep.island_changes)},
    {ARRAY(sleep.pairs), NOTED_IN(sleep.pair_changes)},
    {ARRAY(sleep.wake_queue), ROOM_FOR(sleep.islands)},
    {ARRAY(sleep.slept)},
    {VALUE(sleep.first_free_island)},
    {VALUE(sleep.first_free_pair)},
    {VALUE(sleep.body_count)},
    {VALUE(sleep.time_since_check)},
    {VALUE(sleep.has_requests)},
    {0},
};

/* Between steps these are zero, or may be made so, or a step sets them before it reads them. */
const crm_column_set crm_scratch_columns = {{
    CRM_COLUMN(bodies.external_dv),
    CRM_COLUMN(bodies.free_velocity),
    CRM_COLUMN(bodies.inverse_mass),
    CRM_COLUMN(bodies.checkpoint),
    CRM_COLUMN(broad.pairs.triangle_list),
    CRM_COLUMN(broad.pairs.sweep),
}};

bool crm_reserve_item(carom_world *world, const crm_state_item *it, size_t needed)
{
    if (it->kind == CRM_IS_STORE) return crm_rows_reserve(&world->allocator, crm_rows_of(world, it), it->sizes, needed);
    uint32_t *const count = crm_count_of(world, it), *const capacity = count + 1;
    return needed <= *capacity ||
           crm_array_grow(&world->allocator, crm_member_at(world, it->offset), capacity, *count, needed, it->sizes[0]);
}

void crm_free_item(carom_world *world, const crm_state_item *it)
{
    if (it->kind == CRM_IS_STORE)
        crm_rows_free(&world->allocator, crm_rows_of(world, it), it->sizes);
    else
        crm_release(&world->allocator, crm_cells_of(world, it, 0), crm_count_of(world, it)[1] * it->sizes[0]);
}
