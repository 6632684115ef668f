/* Finds the islands that may sleep, and moves their bodies, colliders and pairs into sleeping sets. */
#include "island/sleep.h"

#include "core/assert.h"
#include "core/tuning.h"

/* An island's state first holds these bits, and the island sleeps if it is exactly SUPPORTED. It is then replaced by
 * the index of the new sleeping island, or by 0. */
enum { SUPPORTED = 1, KEEP_AWAKE = 2 };

void crm_sleep_free(crm_sleep *sleep)
{
    CRM_FREE(sleep->allocator, &sleep->islands);
    CRM_FREE(sleep->allocator, &sleep->pairs);
    CRM_FREE(sleep->allocator, &sleep->wake_queue);
    CRM_FREE(sleep->allocator, &sleep->island_states);
    CRM_FREE(sleep->allocator, &sleep->slept);
    CRM_FREE(sleep->allocator, &sleep->woken);
}

/* A body with no island, because it is not moving or woke during the step, gets the spare last state, which is always
 * KEEP_AWAKE. */
static uint32_t *state_of_row(const crm_sleep *sleep, const crm_islands *islands, uint32_t row)
{
    const crm_bodies *const bodies = sleep->bodies;
    const bool has_island = row >= bodies->first_moving && crm_node_of_row(bodies, row) < islands->island_of.count;
    return &sleep->island_states
                .items[has_island ? islands->island_of.items[crm_node_of_row(bodies, row)] : islands->islands.count];
}

static uint32_t row_of_collider(const crm_sleep *sleep, uint32_t collider)
{
    return crm_body_row(sleep->bodies, sleep->broad->colliders->body[collider]);
}

/* Returns whether any island is at rest. */
static bool check_bodies(const crm_sleep *sleep, const crm_islands *islands)
{
    const crm_bodies *const bodies = sleep->bodies;
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++)
        if (bodies->sleep_timer[row].time < CRM_TIME_TO_SLEEP ||
            (bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_RUNAWAY | CRM_BODY_CHARACTER)) != CRM_BODY_DYNAMIC)
            *state_of_row(sleep, islands, row) = KEEP_AWAKE;
    for (uint32_t island = 0; island < islands->islands.count; island++)
        if (!sleep->island_states.items[island]) return true;
    return false;
}

/* A non-dynamic body supports an island through a loaded constraint. If it moves, however slowly, it keeps the island
 * awake. */
static void check_constraint(const crm_sleep *sleep, const crm_islands *islands, uint32_t row_a, uint32_t row_b,
                             bool is_loaded, bool is_driven)
{
    const crm_bodies *const bodies = sleep->bodies;
    uint32_t *const a = state_of_row(sleep, islands, row_a), *const b = state_of_row(sleep, islands, row_b);
    const bool both_dynamic = bodies->flags[row_a] & bodies->flags[row_b] & CRM_BODY_DYNAMIC;
    const uint32_t support = bodies->flags[row_a] & CRM_BODY_DYNAMIC ? row_b : row_a;
    /* Two islands that met during this step are merged in the next, and stay awake until then. */
    const bool keeps_awake = is_driven || (both_dynamic ? a != b : !crm_body_stands_still(bodies, support));
    const uint32_t state = (is_loaded && !both_dynamic ? SUPPORTED : 0u) | (keeps_awake ? KEEP_AWAKE : 0u);
    *a |= state;
    *b |= state;
}

static bool has_surface_velocity(const crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair)
{
    if (!(pairs->flags[pair] & CRM_PAIR_EXTENDED_MATERIAL)) return false;
    const crm_materials of = crm_pair_materials(pairs, colliders, pair);
    return !(vec3_is_zero(of.a->surface_velocity) && vec3_is_zero(of.b->surface_velocity));
}

static bool has_running_motor(const crm_joints *joints, uint32_t joint)
{
    const crm_joint_axis *const axes = joints->settings_pool.items[joints->settings[joint]].axes;
    const uint32_t *const axes_with = crm_layout_of(joints, joint)->axes_with;
    for (uint32_t driven = axes_with[CRM_MOTOR] | axes_with[CRM_SERVO]; driven; driven &= driven - 1)
        if (axes[lowest_bit(driven)].target_velocity != 0) return true;
    return false;
}

static void check_constraints(const crm_sleep *sleep, const crm_islands *islands)
{
    const crm_pairs *const pairs = &sleep->broad->pairs;
    for (uint32_t pair = 0; pair < pairs->rows.count; pair++)
        if ((pairs->role[pair] || pairs->contact[pair]) && !(pairs->flags[pair] & CRM_PAIR_SENSOR))
            check_constraint(sleep, islands, row_of_collider(sleep, pairs->a[pair]),
                             row_of_collider(sleep, pairs->b[pair]), pairs->flags[pair] & CRM_PAIR_LOADED,
                             has_surface_velocity(pairs, sleep->broad->colliders, pair));
    const crm_joints *const joints = sleep->joints;
    for (uint32_t i = 0; i < joints->active.count; i++) {
        const uint32_t joint = joints->active.items[i];
        const crm_joint_edge *const edges = joints->ends[joint].of;
        check_constraint(sleep, islands, crm_body_row(sleep->bodies, edges[0].body),
                         crm_body_row(sleep->bodies, edges[1].body), crm_layout_of(joints, joint)->row_count > 0,
                         has_running_motor(joints, joint));
    }
}

/* A vetoed contact does not join two islands, but an awake one would wake the other at once. So they sleep together or
 * not at all. */
static void check_vetoes(const crm_sleep *sleep, const crm_islands *islands)
{
    const crm_pairs *const pairs = &sleep->broad->pairs;
    const uint32_t both_dynamic = CRM_PAIR_A_DYNAMIC | CRM_PAIR_B_DYNAMIC;
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_VETOED) {
        uint32_t *const a = state_of_row(sleep, islands, row_of_collider(sleep, pairs->a[pair]));
        uint32_t *const b = state_of_row(sleep, islands, row_of_collider(sleep, pairs->b[pair]));
        if ((pairs->flags[pair] & both_dynamic) == both_dynamic && (*a != SUPPORTED || *b != SUPPORTED))
            *a = *b = KEEP_AWAKE;
    }
}

/* Whether a sleeping island must store the pair. The set of stored pairs decides their order on waking, and so the
 * solver's rounding. It must therefore not depend on which colliders have events enabled. */
static bool is_close(const crm_pairs *pairs, uint32_t pair)
{
    if (pairs->flags[pair] & CRM_PAIR_SENSOR) return pairs->touch[pair];
    return pairs->role[pair] || pairs->contact[pair] || pairs->impulse[pair] > 0;
}

/* Lists the bodies of the SUPPORTED islands in `slept`, and reserves all the memory that they need to sleep. */
static bool reserve(crm_sleep *sleep, const crm_islands *islands)
{
    const crm_bodies *const bodies = sleep->bodies;
    const crm_pairs *const pairs = &sleep->broad->pairs;
    uint32_t collider_count = 0;
    size_t island_count = sleep->islands.count + 1, pair_count = sleep->pairs.count + 1;
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++) {
        if (*state_of_row(sleep, islands, row) != SUPPORTED) continue;
        if (!CRM_PUSH(sleep->allocator, &sleep->slept, bodies->slot[row])) return false;
        for (uint32_t collider = bodies->first_collider[row]; collider;
             collider = sleep->broad->colliders->siblings[collider].next)
            collider_count++;
    }
    if (sleep->slept.count == 0) return true;
    for (uint32_t island = 0; island < islands->islands.count; island++)
        island_count += sleep->island_states.items[island] == SUPPORTED;
    for (uint32_t pair = 0; pair < pairs->rows.count; pair++)
        pair_count += is_close(pairs, pair) &&
                      (*state_of_row(sleep, islands, row_of_collider(sleep, pairs->a[pair])) == SUPPORTED ||
                       *state_of_row(sleep, islands, row_of_collider(sleep, pairs->b[pair])) == SUPPORTED);
    return CRM_RESERVE(sleep->allocator, &sleep->islands, island_count) &&
           CRM_RESERVE(sleep->allocator, &sleep->wake_queue, island_count) &&
           CRM_RESERVE(sleep->allocator, &sleep->pairs, pair_count) &&
           CRM_EXTEND_WITH_ZEROS(sleep->allocator, &sleep->islands, 1) &&
           CRM_EXTEND_WITH_ZEROS(sleep->allocator, &sleep->pairs, 1) &&
           crm_broad_phase_reserve(sleep->broad, CRM_BODY_DYNAMIC | CRM_BODY_ASLEEP, collider_count);
}

static uint32_t allocate_island(crm_sleep *sleep)
{
    const uint32_t island = sleep->first_free_island ? sleep->first_free_island : sleep->islands.count++;
    CRM_ASSERT(island != 0 && island < sleep->islands.capacity);
    if (sleep->first_free_island) sleep->first_free_island = sleep->islands.items[island].first_body;
    sleep->islands.items[island] = (crm_sleeping_island){0};
    return island;
}

static void put_body_to_sleep(crm_sleep *sleep, uint32_t slot, uint32_t island)
{
    crm_bodies *const bodies = sleep->bodies;
    const uint32_t row = crm_body_row(bodies, slot), next = sleep->islands.items[island].first_body;
    CRM_ASSERT(island != 0 && row >= bodies->first_moving);
    CRM_ASSERT((bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_ASLEEP)) == CRM_BODY_DYNAMIC);
    bodies->sleep_link[row] = (crm_sleep_link){.island = island, .next = next};
    if (next) bodies->sleep_link[crm_body_row(bodies, next)].previous = slot;
    sleep->islands.items[island].first_body = slot;
    sleep->body_count++;

    bodies->flags[row] |= CRM_BODY_ASLEEP;
    bodies->velocity[row] = (crm_motion){0};
    crm_joints_update_active(sleep->joints, bodies, row);
    for (uint32_t collider = bodies->first_collider[row]; collider;
         collider = sleep->broad->colliders->siblings[collider].next)
        crm_broad_phase_transfer(sleep->broad, collider, bodies->flags[row]);
}

static void store_pair(crm_sleep *sleep, uint32_t pair, crm_sleep_link *sleep_link)
{
    uint32_t *const first = &sleep->islands.items[sleep_link->island].first_pair;
    const uint32_t index = sleep->first_free_pair ? sleep->first_free_pair : sleep->pairs.count++;
    CRM_ASSERT(sleep_link->island != 0 && index != 0 && index < sleep->pairs.capacity);
    if (sleep->first_free_pair) sleep->first_free_pair = sleep->pairs.items[index].next;
    sleep->pairs.items[index] =
        (crm_sleeping_pair){crm_pairs_extract(&sleep->broad->pairs, pair), *first, sleep_link->first_pair};
    *first = sleep_link->first_pair = index;
}

static uint32_t sleeping_island_of(const crm_bodies *bodies, uint32_t row)
{
    return bodies->flags[row] & CRM_BODY_ASLEEP ? bodies->sleep_link[row].island : 0;
}

static bool could_move(const crm_bodies *bodies, uint32_t row)
{
    return (bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_ASLEEP)) == CRM_BODY_DYNAMIC ||
           !crm_body_stands_still(bodies, row);
}

/* A pair with a body that could move stays in the pair table, so that it can wake the island. Of the other pairs, only
 * the close ones are stored; the broad phase finds the rest again on waking. The AABBs of a stored pair overlap, so a
 * change to either side finds the sleeping body. */
static void store_or_drop_pairs(crm_sleep *sleep)
{
    const crm_bodies *const bodies = sleep->bodies;
    const crm_colliders *const colliders = sleep->broad->colliders;
    crm_pairs *const pairs = &sleep->broad->pairs;
    for (uint32_t pair = pairs->rows.count; pair-- > 0;) {
        const uint32_t a = pairs->a[pair], b = pairs->b[pair];
        if (!((colliders->flags[a] | colliders->flags[b]) & CRM_COLLIDER_ASLEEP)) continue;
        const uint32_t row_a = row_of_collider(sleep, a), row_b = row_of_collider(sleep, b);
        const uint32_t island_a = sleeping_island_of(bodies, row_a), island_b = sleeping_island_of(bodies, row_b);
        const uint32_t row = island_a ? row_a : row_b;
        const bool is_needed = is_close(pairs, pair) && crm_aabbs_overlap(&colliders->aabb[a], &colliders->aabb[b]);
        /* The row of a body that has just fallen asleep is still among the moving ones. */
        const bool has_one_owner = row >= bodies->first_moving && (!island_a || !island_b || island_a == island_b);
        if (could_move(bodies, row_a) || could_move(bodies, row_b) || (is_needed && !has_one_owner))
            pairs->flags[pair] |= pairs->flags[pair] & CRM_PAIR_SENSOR ? 0u : CRM_PAIR_SLEEPER;
        else if (is_needed)
            store_pair(sleep, pair, &bodies->sleep_link[row]);
        else
            crm_narrow_phase_drop(sleep->narrow, pair);
    }
}

bool crm_sleep_resting_islands(crm_sleep *sleep, const crm_islands *islands, float dt)
{
    sleep->time_since_check += dt;
    if (sleep->time_since_check < CRM_SLEEP_CHECK_PERIOD) return true;
    sleep->time_since_check = 0;

    sleep->island_states.count = 0;
    if (!CRM_EXTEND_WITH_ZEROS(sleep->allocator, &sleep->island_states, islands->islands.count + 1)) return false;
    sleep->island_states.items[islands->islands.count] = KEEP_AWAKE;
    if (!check_bodies(sleep, islands)) return true;
    check_constraints(sleep, islands);
    check_vetoes(sleep, islands);
    if (!reserve(sleep, islands)) {
        sleep->slept.count = 0;
        return false;
    }
    if (sleep->slept.count == 0) return true;

    for (uint32_t island = 0; island < islands->islands.count; island++)
        sleep->island_states.items[island] =
            sleep->island_states.items[island] == SUPPORTED ? allocate_island(sleep) : 0;
    for (uint32_t i = 0; i < sleep->slept.count; i++)
        put_body_to_sleep(sleep, sleep->slept.items[i],
                          *state_of_row(sleep, islands, crm_body_row(sleep->bodies, sleep->slept.items[i])));
    store_or_drop_pairs(sleep);
    for (uint32_t i = 0; i < sleep->slept.count; i++)
        crm_bodies_set_moving(sleep->bodies, sleep->slept.items[i], false);
    return true;
}
