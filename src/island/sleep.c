/* Moves the bodies, colliders and pairs of islands into sleeping sets. */
#include "core/tuning.h"
#include "island/sleep_states.h"

void crm_sleep_free(crm_sleep *sleep)
{
    CRM_FREE(sleep->allocator, &sleep->islands);
    CRM_FREE(sleep->allocator, &sleep->pairs);
    CRM_FREE(sleep->allocator, &sleep->wake_queue);
    CRM_FREE(sleep->allocator, &sleep->island_states);
    CRM_FREE(sleep->allocator, &sleep->request_scratch);
    CRM_FREE(sleep->allocator, &sleep->slept);
    CRM_FREE(sleep->allocator, &sleep->woken);
}

/* Whether a sleeping island must store the pair. The set of stored pairs decides their order on waking, and so the
 * solver's rounding. It must therefore not depend on which colliders have events enabled. */
static bool is_close(const crm_pairs *pairs, uint32_t pair)
{
    if (pairs->flags[pair] & CRM_PAIR_SENSOR) return pairs->touch[pair];
    return pairs->role[pair] || pairs->contact[pair] || pairs->impulse[pair] > 0;
}

/* Lists the bodies of the SUPPORTED islands in `slept`, and reserves all the memory that they need to sleep. */
static bool reserve(crm_sleep *sleep, const crm_sleep_groups *islands)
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
    for (uint32_t island = 0; island < islands->count; island++)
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
    crm_note_change(&sleep->island_changes, island);
    return island;
}

/* A collider that is put to sleep on request may have seen no step. It needs the margin that a step gives its AABB, so
 * that a change to a support just below it wakes it. It also needs to look for sensors. */
static void fatten_aabb(const crm_broad_phase *broad, uint32_t collider)
{
    crm_colliders *const colliders = broad->colliders;
    crm_aabb *const aabb = &colliders->aabb[collider], old = *aabb;
    broad->kernels->aabb_at_pose(broad->bodies, colliders, collider);
    for (size_t axis = 0; axis < 3; axis++) {
        aabb->low[axis] -= CRM_AABB_MARGIN * colliders->inner_radius[collider];
        aabb->high[axis] += CRM_AABB_MARGIN * colliders->inner_radius[collider];
    }
    *aabb = crm_aabb_union(*aabb, old);
    crm_collider_mark_dirty(colliders, collider, CRM_COLLIDER_NEEDS_QUERY);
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
    crm_colliders *const colliders = sleep->broad->colliders;
    const uint32_t vehicle = bodies->vehicle[row], proxy = vehicle ? crm_wheel_proxy(bodies, colliders, row) : 0;
    for (uint32_t collider = bodies->first_collider[row]; collider; collider = colliders->siblings[collider].next) {
        if (sleep->has_requests) fatten_aabb(sleep->broad, collider);
        if (collider == proxy)
            colliders->aabb[collider] =
                crm_aabb_union(colliders->aabb[collider],
                               crm_wheels_aabb(sleep->vehicles, bodies, &sleep->vehicles->all.items[vehicle]));
        crm_broad_phase_transfer(sleep->broad, collider, bodies->flags[row]);
    }
}

static void store_pair(crm_sleep *sleep, uint32_t pair, crm_sleep_link *sleep_link)
{
    uint32_t *const first = &sleep->islands.items[sleep_link->island].first_pair;
    const uint32_t index = sleep->first_free_pair ? sleep->first_free_pair : sleep->pairs.count++;
    CRM_ASSERT(sleep_link->island != 0 && index != 0 && index < sleep->pairs.capacity);
    if (sleep->first_free_pair) sleep->first_free_pair = sleep->pairs.items[index].next;
    crm_note_change(&sleep->pair_changes, index);
    crm_note_change(&sleep->narrow->scene->pool->changes, sleep->broad->pairs.contact[pair]);
    crm_note_change(&sleep->narrow->touches.changes, sleep->broad->pairs.touch[pair]);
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
        /* A body that is put to sleep may have moved far in the last step, which the cached gap leaves out. */
        if (sleep->has_requests) pairs->gap[pair] = pairs->recycle_distance[pair] = -INFINITY;
        const uint32_t row_a = row_of_collider(sleep, a), row_b = row_of_collider(sleep, b);
        const uint32_t island_a = sleeping_island_of(bodies, row_a), island_b = sleeping_island_of(bodies, row_b);
        const uint32_t row = island_a ? row_a : row_b;
        const bool is_needed = is_close(pairs, pair) && crm_aabbs_overlap(&colliders->aabb[a], &colliders->aabb[b]);
        /* The row of a body that has just fallen asleep is still among the moving ones. */
        const bool has_one_owner = row >= bodies->first_moving && (!island_a || !island_b || island_a == island_b);
        /* A search for sensors sees only the pair table, and would add a stored pair a second time. */
        const bool is_sought = pairs->flags[pair] & CRM_PAIR_SENSOR &&
                               (seeks_sensors(colliders->flags[a]) || seeks_sensors(colliders->flags[b]));
        if (could_move(bodies, row_a) || could_move(bodies, row_b) || (is_needed && (is_sought || !has_one_owner)))
            pairs->flags[pair] |= pairs->flags[pair] & CRM_PAIR_SENSOR ? 0u : CRM_PAIR_SLEEPER;
        else if (is_needed)
            store_pair(sleep, pair, &bodies->sleep_link[row]);
        else
            crm_narrow_phase_drop(sleep->narrow, pair);
    }
}

bool crm_sleep_supported_islands(crm_sleep *sleep, const crm_sleep_groups *islands)
{
    if (!reserve(sleep, islands)) {
        sleep->slept.count = 0;
        return false;
    }
    if (sleep->slept.count == 0) return true;

    for (uint32_t island = 0; island < islands->count; island++)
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
