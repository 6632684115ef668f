/* The wake queue, and moving sleeping islands back among the awake bodies, colliders and pairs. */
#include "core/assert.h"
#include "island/sleep.h"

static void queue_island(crm_sleep *sleep, uint32_t island)
{
    CRM_ASSERT(island != 0 && island < sleep->islands.count);
    if (sleep->islands.items[island].is_queued_to_wake) return;
    CRM_ASSERT(sleep->wake_queue.count < sleep->wake_queue.capacity);
    sleep->islands.items[island].is_queued_to_wake = true;
    crm_note_change(&sleep->island_changes, island);
    sleep->wake_queue.items[sleep->wake_queue.count++] = island;
}

void crm_wake_body(crm_sleep *sleep, uint32_t row)
{
    if (sleep->bodies->sleep_timer[row].time != 0) sleep->bodies->sleep_timer[row].time = 0; /* sparse if static */
    crm_note_change(&sleep->bodies->changes, row);
    if (sleep->bodies->flags[row] & CRM_BODY_ASLEEP) queue_island(sleep, sleep->bodies->sleep_link[row].island);
}

static void queue_collider(crm_sleep *sleep, uint32_t collider)
{
    crm_wake_body(sleep, crm_body_row(sleep->bodies, sleep->broad->colliders->body[collider]));
}

void crm_wake_around(crm_sleep *sleep, uint32_t collider)
{
    if (sleep->body_count == 0) return;
    const uint32_t count = crm_broad_phase_find_sleepers(sleep->broad, collider);
    for (uint32_t i = 0; i < count; i++) queue_collider(sleep, sleep->broad->found.items[i]);
}

void crm_wake_body_and_neighbours(crm_sleep *sleep, uint32_t row)
{
    const crm_bodies *const bodies = sleep->bodies;
    crm_wake_body(sleep, row);
    if (sleep->body_count == 0) return;
    for (uint32_t collider = bodies->first_collider[row]; collider;
         collider = sleep->broad->colliders->siblings[collider].next)
        crm_wake_around(sleep, collider);
    for (uint32_t edge = bodies->first_joint[row]; edge; edge = crm_edge(sleep->joints, edge)->next)
        crm_wake_body(sleep, crm_body_row(bodies, crm_edge(sleep->joints, edge ^ 1)->body));
}

void crm_wake_all(crm_sleep *sleep)
{
    for (uint32_t row = 1; row < sleep->bodies->rows.count; row++) crm_disturb_body(sleep, row);
}

bool crm_wake_pair(crm_sleep *sleep, uint32_t pair)
{
    const crm_pairs *const pairs = &sleep->broad->pairs;
    const uint32_t sides[] = {pairs->a[pair], pairs->b[pair]};
    bool found = false;
    for (size_t side = 0; side < 2; side++) {
        if (!(sleep->broad->colliders->flags[sides[side]] & CRM_COLLIDER_ASLEEP)) continue;
        queue_collider(sleep, sides[side]);
        found = true;
    }
    if (!found) pairs->flags[pair] &= ~(uint32_t)CRM_PAIR_SLEEPER;
    return found;
}

void crm_sleep_remove_body(crm_sleep *sleep, uint32_t row)
{
    crm_bodies *const bodies = sleep->bodies;
    if (!(bodies->flags[row] & CRM_BODY_ASLEEP)) return;
    const crm_sleep_link sleep_link = bodies->sleep_link[row];
    queue_island(sleep, sleep_link.island);
    if (sleep_link.next) bodies->sleep_link[crm_body_row(bodies, sleep_link.next)].previous = sleep_link.previous;
    uint32_t *const link_to_body = sleep_link.previous
                                       ? &bodies->sleep_link[crm_body_row(bodies, sleep_link.previous)].next
                                       : &sleep->islands.items[sleep_link.island].first_body;
    CRM_ASSERT(*link_to_body == bodies->slot[row] && sleep->body_count > 0);
    *link_to_body = sleep_link.next;
    crm_note_change(&bodies->changes, crm_body_row(bodies, sleep_link.next));
    crm_note_change(&bodies->changes, crm_body_row(bodies, sleep_link.previous));
    crm_note_change(&sleep->island_changes, sleep_link.island);
    bodies->sleep_link[row] = (crm_sleep_link){0};
    bodies->flags[row] &= ~(uint32_t)CRM_BODY_ASLEEP;
    sleep->body_count--;
}

/* Reserves all the memory that the island needs, so that it wakes whole or not at all. */
static bool reserve(crm_sleep *sleep, crm_sleeping_island island)
{
    crm_bodies *const bodies = sleep->bodies;
    uint32_t body_count = 0, collider_count = 0, pair_count = 0;
    for (uint32_t slot = island.first_body; slot;
         slot = bodies->sleep_link[crm_body_row(bodies, slot)].next, body_count++)
        for (uint32_t collider = bodies->first_collider[crm_body_row(bodies, slot)]; collider;
             collider = sleep->broad->colliders->siblings[collider].next)
            collider_count++;
    for (uint32_t pair = island.first_pair; pair; pair = sleep->pairs.items[pair].next) pair_count++;
    return crm_bodies_reserve_woken(sleep->allocator, bodies, body_count) &&
           CRM_RESERVE(sleep->allocator, &sleep->woken, (size_t)sleep->woken.count + body_count) &&
           crm_broad_phase_reserve(sleep->broad, CRM_BODY_DYNAMIC, collider_count) &&
           crm_pairs_reserve(sleep->allocator, &sleep->broad->pairs, pair_count);
}

static void restore_body(crm_sleep *sleep, uint32_t slot)
{
    crm_bodies *const bodies = sleep->bodies;
    CRM_ASSERT(bodies->flags[crm_body_row(bodies, slot)] & CRM_BODY_ASLEEP);
    CRM_ASSERT(sleep->woken.count < sleep->woken.capacity);
    crm_bodies_append_woken(bodies, slot);
    const uint32_t row = crm_body_row(bodies, slot);
    crm_sleep_remove_body(sleep, row);
    bodies->sleep_timer[row].time = 0;
    sleep->woken.items[sleep->woken.count++] = slot;
    crm_joints_update_active(sleep->joints, bodies, row);
    for (uint32_t collider = bodies->first_collider[row]; collider;
         collider = sleep->broad->colliders->siblings[collider].next)
        crm_broad_phase_transfer(sleep->broad, collider, bodies->flags[row]);
}

static void restore_pair(crm_sleep *sleep, crm_sleeping_island *island)
{
    const uint32_t index = island->first_pair;
    CRM_ASSERT(index < sleep->pairs.count);
    crm_sleeping_pair *const stored = &sleep->pairs.items[index];
    stored->record.recycle_distance = stored->record.impulse = 0; /* its motion bound was cleared */
    stored->record.sweep = 0;
    crm_pairs_insert_record(&sleep->broad->pairs, &stored->record);
    island->first_pair = stored->next;
    stored->next = sleep->first_free_pair;
    sleep->first_free_pair = index;
    crm_note_change(&sleep->pair_changes, index);
}

bool crm_flush_wake_queue(crm_sleep *sleep)
{
    if (sleep->wake_queue.count == 0) return true;
    bool complete = true;
    while (complete && sleep->wake_queue.count) {
        const uint32_t index = sleep->wake_queue.items[sleep->wake_queue.count - 1];
        crm_sleeping_island *const island = &sleep->islands.items[index];
        CRM_ASSERT(island->is_queued_to_wake);
        complete = reserve(sleep, *island);
        if (!complete) break;
        while (island->first_body) restore_body(sleep, island->first_body);
        while (island->first_pair) restore_pair(sleep, island);
        *island = (crm_sleeping_island){.first_body = sleep->first_free_island};
        sleep->first_free_island = index;
        crm_note_change(&sleep->island_changes, index);
        sleep->wake_queue.count--;
    }
    crm_bodies_clear_padding(sleep->bodies);
    return complete;
}
