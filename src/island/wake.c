/* Waking. */
#include "island/sleep.h"

static void rouse_island(crm_sleep *sleep, uint32_t island)
{
    if (sleep->islands.items[island].is_roused) return;
    sleep->islands.items[island].is_roused = true;
    sleep->roused.items[sleep->roused.count++] = island;
}

void crm_rouse_body(crm_sleep *sleep, uint32_t row)
{
    sleep->bodies->rest[row].time = 0;
    if (sleep->bodies->flags[row] & CRM_BODY_ASLEEP) rouse_island(sleep, sleep->bodies->bed[row].island);
}

static void rouse_collider(crm_sleep *sleep, uint32_t collider)
{
    crm_rouse_body(sleep, crm_body_row(sleep->bodies, sleep->broad->colliders->body[collider]));
}

void crm_rouse_around(crm_sleep *sleep, uint32_t collider)
{
    if (sleep->body_count == 0) return;
    const uint32_t count = crm_broad_phase_find_sleepers(sleep->broad, collider);
    for (uint32_t i = 0; i < count; i++) rouse_collider(sleep, sleep->broad->found.items[i]);
}

void crm_rouse_body_and_neighbours(crm_sleep *sleep, uint32_t row)
{
    const crm_bodies *const bodies = sleep->bodies;
    crm_rouse_body(sleep, row);
    if (sleep->body_count == 0) return;
    for (uint32_t collider = bodies->first_collider[row]; collider;
         collider = sleep->broad->colliders->siblings[collider].next)
        crm_rouse_around(sleep, collider);
    for (uint32_t end = bodies->first_joint[row]; end; end = crm_end(sleep->joints, end)->next)
        crm_rouse_body(sleep, crm_body_row(bodies, crm_end(sleep->joints, end ^ 1)->body));
}

void crm_rouse_all(crm_sleep *sleep)
{
    for (uint32_t row = 1; row < sleep->bodies->rows.count; row++) crm_rouse_body(sleep, row);
}

bool crm_rouse_pair(crm_sleep *sleep, uint32_t pair)
{
    const crm_pairs *const pairs = &sleep->broad->pairs;
    const uint32_t sides[] = {pairs->a[pair], pairs->b[pair]};
    bool found = false;
    for (size_t side = 0; side < 2; side++) {
        if (!(sleep->broad->colliders->flags[sides[side]] & CRM_COLLIDER_ASLEEP)) continue;
        rouse_collider(sleep, sides[side]);
        found = true;
    }
    if (!found) pairs->flags[pair] &= ~(uint32_t)CRM_PAIR_SLEEPER;
    return found;
}

void crm_sleep_release(crm_sleep *sleep, uint32_t row)
{
    crm_bodies *const bodies = sleep->bodies;
    if (!(bodies->flags[row] & CRM_BODY_ASLEEP)) return;
    const crm_bed bed = bodies->bed[row];
    rouse_island(sleep, bed.island);
    if (bed.next) bodies->bed[crm_body_row(bodies, bed.next)].previous = bed.previous;
    *(bed.previous ? &bodies->bed[crm_body_row(bodies, bed.previous)].next
                   : &sleep->islands.items[bed.island].first_body) = bed.next;
    bodies->bed[row] = (crm_bed){0};
    bodies->flags[row] &= ~(uint32_t)CRM_BODY_ASLEEP;
    sleep->body_count--;
}

static bool reserve(crm_sleep *sleep, crm_sleeping_island island)
{
    crm_bodies *const bodies = sleep->bodies;
    uint32_t body_count = 0, collider_count = 0, pair_count = 0;
    for (uint32_t slot = island.first_body; slot; slot = bodies->bed[crm_body_row(bodies, slot)].next, body_count++)
        for (uint32_t collider = bodies->first_collider[crm_body_row(bodies, slot)]; collider;
             collider = sleep->broad->colliders->siblings[collider].next)
            collider_count++;
    for (uint32_t pair = island.first_pair; pair; pair = sleep->pairs.items[pair].next) pair_count++;
    return crm_bodies_reserve_woken(sleep->allocator, bodies, body_count) &&
           CRM_RESERVE(sleep->allocator, &sleep->woken, (size_t)sleep->woken.count + body_count) &&
           crm_broad_phase_reserve(sleep->broad, CRM_BODY_DYNAMIC, collider_count) &&
           crm_pairs_reserve(sleep->allocator, &sleep->broad->pairs, pair_count);
}

static void wake_body(crm_sleep *sleep, uint32_t slot)
{
    crm_bodies *const bodies = sleep->bodies;
    crm_bodies_append_woken(bodies, slot);
    const uint32_t row = crm_body_row(bodies, slot);
    crm_sleep_release(sleep, row);
    bodies->rest[row].time = 0;
    sleep->woken.items[sleep->woken.count++] = slot;
    crm_joints_follow_body(sleep->joints, bodies, row);
    for (uint32_t collider = bodies->first_collider[row]; collider;
         collider = sleep->broad->colliders->siblings[collider].next)
        crm_broad_phase_transfer(sleep->broad, collider, bodies->flags[row]);
}

static void wake_pair(crm_sleep *sleep, crm_sleeping_island *island)
{
    const uint32_t index = island->first_pair;
    crm_dormant_pair *const dormant = &sleep->pairs.items[index];
    dormant->record.freshness = dormant->record.impulse = 0; /* its last travel is forgotten */
    dormant->record.sweep = 0;
    crm_pairs_put_back(&sleep->broad->pairs, &dormant->record);
    island->first_pair = dormant->next;
    dormant->next = sleep->first_free_pair;
    sleep->first_free_pair = index;
}

bool crm_sleep_wake(crm_sleep *sleep)
{
    bool complete = true;
    while (complete && sleep->roused.count) {
        const uint32_t index = sleep->roused.items[sleep->roused.count - 1];
        crm_sleeping_island *const island = &sleep->islands.items[index];
        complete = reserve(sleep, *island);
        if (!complete) break;
        while (island->first_body) wake_body(sleep, island->first_body);
        while (island->first_pair) wake_pair(sleep, island);
        *island = (crm_sleeping_island){.first_body = sleep->first_free_island};
        sleep->first_free_island = index;
        sleep->roused.count--;
    }
    crm_bodies_clear_padding(sleep->bodies);
    return complete;
}
