/* Sleeping and waking of islands.
 *
 * A sleeping island is a set of its own, outside everything that a step visits. Its body rows join the static ones, its
 * colliders move to the sleeping tree, and its pairs leave the pair table. They keep their contacts, so the island is
 * warm-started when it wakes. */
#ifndef CAROM_ISLAND_SLEEP_H
#define CAROM_ISLAND_SLEEP_H

#include "broadphase/broad_phase.h"
#include "island/islands.h"
#include "narrowphase/narrow_phase.h"

typedef struct crm_sleeping_pair {
    crm_pair_record record;
    uint32_t next;         /* in its island's list, or in the free list */
    uint32_t next_of_body; /* in the list of a's body if that sleeps, and otherwise of b's */
} crm_sleeping_pair;

typedef struct crm_sleeping_island {
    uint32_t first_body; /* a slot; for a free island, the next free one */
    uint32_t first_pair;
    uint32_t is_queued_to_wake; /* it is in `wake_queue` */
} crm_sleeping_island;

typedef struct crm_sleep {
    const carom_allocator *allocator;
    crm_bodies *bodies;
    crm_joints *joints;
    const crm_vehicles *vehicles;
    crm_broad_phase *broad;
    crm_narrow_phase *narrow;
    /* Element 0 of each is blank, so that 0 ends a list. */
    CRM_ARRAY(crm_sleeping_island) islands;
    CRM_ARRAY(crm_sleeping_pair) pairs;
    uint32_t first_free_island, first_free_pair;
    uint32_t body_count;       /* asleep */
    float time_since_check;    /* s */
    crm_indices wake_queue;    /* sleeping islands; has room for all */
    crm_indices island_states; /* by awake island; scratch for crm_sleep_resting_islands */
    crm_changes island_changes, pair_changes;
    bool has_requests; /* some body may have CRM_BODY_WANTS_SLEEP */
    crm_indices request_scratch;
    crm_indices slept, woken; /* slots of the bodies that fell asleep and woke in the last step */
} crm_sleep;

void crm_sleep_free(crm_sleep *sleep);

/* At the end of a step, puts to sleep the islands that are at rest and supported by something that is not dynamic.
 * That includes still water, which holds the bodies in the rows `afloat`. Returns false if memory ran out, and then
 * none of them sleeps. */
bool crm_sleep_resting_islands(crm_sleep *sleep, const crm_islands *islands, const crm_indices *afloat,
                               const crm_step *step);

/* At the start of a step, puts the bodies that have CRM_BODY_WANTS_SLEEP to sleep, with their islands, and lists them
 * in `slept`. An island stays awake if something in it or under it moves or has changed. Returns false if memory ran
 * out. Outside a step, `step` is NULL, and the search for sensors is left to the next. */
bool crm_sleep_on_request(crm_sleep *sleep, const crm_step *step, bool is_allowed);

/* The crm_wake_ functions only add islands to the wake queue, so they allocate nothing and move no rows. The islands
 * wake at the next crm_flush_wake_queue. */

/* Resets the body's sleep timer, and queues its island if it is asleep. */
void crm_wake_body(crm_sleep *sleep, uint32_t row);
/* The same for a push, which also undoes a request to sleep. */
static inline void crm_disturb_body(crm_sleep *sleep, uint32_t row)
{
    sleep->bodies->flags[row] &= ~(uint32_t)CRM_BODY_WANTS_SLEEP;
    crm_wake_body(sleep, row);
}
/* Queues the sleeping bodies that overlap the collider's AABB, since it may support them. */
void crm_wake_around(crm_sleep *sleep, uint32_t collider);
/* Queues the body, those around its colliders, and those that it has joints with. */
void crm_wake_body_and_neighbours(crm_sleep *sleep, uint32_t row);
void crm_wake_all(crm_sleep *sleep);
/* Queues the pair's sleeping bodies, and returns whether it had any. If not, clears CRM_PAIR_SLEEPER. */
bool crm_wake_pair(crm_sleep *sleep, uint32_t pair);

/* If the body is asleep, unlinks it from its island, clears CRM_BODY_ASLEEP and queues the island. The caller must move
 * its row and colliders. */
void crm_sleep_remove_body(crm_sleep *sleep, uint32_t row);

/* Wakes the queued islands. Their rows, moving colliders, pairs and active joints are appended to their lists, so a
 * step in progress can continue with them. Call crm_bodies_close_holes afterwards. Returns false if memory ran out, and
 * some islands then stay queued. */
bool crm_flush_wake_queue(crm_sleep *sleep);

/* Whether the body is asleep and its island is not queued to wake. */
static inline bool crm_stays_asleep(const crm_sleep *sleep, uint32_t row)
{
    return sleep->bodies->flags[row] & CRM_BODY_ASLEEP &&
           !sleep->islands.items[sleep->bodies->sleep_link[row].island].is_queued_to_wake;
}

/* As the user sees it. */
static inline bool crm_counts_as_asleep(const crm_sleep *sleep, uint32_t row)
{
    return sleep->bodies->flags[row] & CRM_BODY_WANTS_SLEEP || crm_stays_asleep(sleep, row);
}

/* Stops the body, and gives it CRM_BODY_WANTS_SLEEP. The caller notes the change to its row. */
void crm_request_sleep(crm_sleep *sleep, uint32_t row);

#endif
