/* Queries the trees for new pairs. Workers query in parallel, and one thread then adds the results in a fixed order. */
#ifndef CAROM_BROADPHASE_FIND_PAIRS_H
#define CAROM_BROADPHASE_FIND_PAIRS_H

#include "broadphase/broad_phase.h"

/* The moment of a query: the start of a step, or just after an impact. */
typedef struct crm_pair_query {
    const crm_step *step;
    crm_indices *all_pairs; /* after an impact, receives every pair found, new or old; otherwise NULL */
    bool is_for_crowds;     /* only the pairs with colliders that have CRM_COLLIDER_IN_CROWD are wanted */
    bool is_for_sensors;    /* only the pairs with sensors are */
} crm_pair_query;

/* Whether it is the query of the move buffer that starts each step. */
static inline bool crm_is_main_query(const crm_pair_query *query)
{
    return !(query->all_pairs || query->is_for_crowds || query->is_for_sensors);
}

static inline bool crm_needs_query(uint32_t flags)
{
    return (flags & (CRM_COLLIDER_NEEDS_QUERY | CRM_COLLIDER_ASLEEP | CRM_COLLIDER_DISABLED)) ==
           CRM_COLLIDER_NEEDS_QUERY;
}

/* Whether a character's body has contacts with another collider. Movers keep characters apart. */
bool crm_character_collides(const crm_broad_phase *broad, uint32_t own, uint32_t other);

/* The collision filter. A contact needs a dynamic body; a sensor needs a non-static body on either side. */
static inline bool crm_may_collide(const crm_broad_phase *broad, uint32_t a, uint32_t b)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t either = colliders->flags[a] | colliders->flags[b], both = colliders->flags[a] & colliders->flags[b];
    return colliders->body[a] != colliders->body[b] && !(both & CRM_COLLIDER_SENSOR) &&
           either & (either & CRM_COLLIDER_SENSOR ? CRM_COLLIDER_MOVING : CRM_COLLIDER_DYNAMIC) &&
           crm_filters_match(colliders->filter[a], colliders->filter[b]) &&
           ((either & (CRM_COLLIDER_CHARACTER | CRM_COLLIDER_SENSOR)) != CRM_COLLIDER_CHARACTER ||
            (colliders->flags[a] & CRM_COLLIDER_CHARACTER ? crm_character_collides(broad, a, b)
                                                          : crm_character_collides(broad, b, a))) &&
           !(broad->joints->ids.live_count &&
             crm_joints_disable_collision(broad->joints, broad->bodies, colliders->body[a], colliders->body[b]));
}

void crm_pair_buffer_grow(crm_pair_buffer *buffer);

static inline void crm_pair_buffer_push(crm_pair_buffer *buffer, crm_found_pair found)
{
    if (buffer->found_count == buffer->pairs.capacity) crm_pair_buffer_grow(buffer);
    if (buffer->found_count < buffer->pairs.capacity) buffer->pairs.items[buffer->found_count] = found;
    buffer->found_count++;
}

/* Runs a task in parallel, with one of `pair_buffers` for each chunk. A chunk may run twice. False if memory ran out.
 */
typedef void crm_pair_task(const void *context, crm_chunk chunk, crm_pair_buffer *buffer);
bool crm_fill_pair_buffers(crm_broad_phase *broad, crm_scheduler *scheduler, uint32_t count, uint32_t chunk_size,
                           crm_pair_task *task, const void *context);

/* The main query skips the colliders for which crm_needs_query is false. Returns false if memory ran
 * out. */
bool crm_find_pairs(crm_broad_phase *broad, const crm_pair_query *query, const crm_indices *colliders);

#endif
