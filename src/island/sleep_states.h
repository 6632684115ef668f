/* Each awake island's state, while it is decided which of them sleep. */
#ifndef CAROM_ISLAND_SLEEP_STATES_H
#define CAROM_ISLAND_SLEEP_STATES_H

#include "island/sleep.h"

typedef struct crm_sleep_groups {
    const uint32_t *island_of; /* by node */
    uint32_t node_count, count;
} crm_sleep_groups;

/* An island's state first holds these bits, and the island sleeps if it is exactly SUPPORTED. It is then replaced by
 * the index of the new sleeping island, or by 0. */
enum { SUPPORTED = 1, KEEP_AWAKE = 2, REQUESTED = 4 };

/* A body with no island, because it is not moving or woke during the step, gets the spare last state, which is always
 * KEEP_AWAKE. */
static inline uint32_t *state_of_row(const crm_sleep *sleep, const crm_sleep_groups *islands, uint32_t row)
{
    const crm_bodies *const bodies = sleep->bodies;
    const bool has_island = row >= bodies->first_moving && crm_node_of_row(bodies, row) < islands->node_count;
    return &sleep->island_states.items[has_island ? islands->island_of[crm_node_of_row(bodies, row)] : islands->count];
}

static inline uint32_t row_of_collider(const crm_sleep *sleep, uint32_t collider)
{
    return crm_body_row(sleep->bodies, sleep->broad->colliders->body[collider]);
}

/* Whether a collider with these flags fell asleep before it had looked for new pairs. */
static inline bool seeks_sensors(uint32_t flags)
{
    return flags & CRM_COLLIDER_ASLEEP && flags & CRM_COLLIDER_NEEDS_QUERY;
}

/* Puts the islands that are SUPPORTED to sleep, and lists their bodies in `slept`. If memory runs out, none sleeps. */
bool crm_sleep_supported_islands(crm_sleep *sleep, const crm_sleep_groups *islands);

#endif
