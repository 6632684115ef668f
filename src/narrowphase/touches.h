/* Begin and end touch events, for contacts and sensor overlaps.
 *
 * A touch is the record of two colliders that are touching. It stores their ids and user data, so its end can be
 * reported after they are destroyed. All pairs of a collider with one mesh share a touch, so crossing from one triangle
 * to the next emits no event. Nor does a new shape: the touches of a replaced collider wait until the step ends for new
 * pairs to adopt them. */
#ifndef CAROM_NARROWPHASE_TOUCHES_H
#define CAROM_NARROWPHASE_TOUCHES_H

#include "narrowphase/detect.h"

typedef struct crm_touch {
    carom_party a, b;
    uint32_t pair_count; /* the pairs that share it */
    uint32_t next;       /* in its owner's list of touches with meshes, or in the free list */
    bool is_sensor;
    bool is_reported; /* its begin event has been emitted */
    bool is_pending;  /* it is in `pending` */
    uint8_t zero;
    uint32_t owner; /* with a mesh, the slot of a or b; otherwise 0 */
} crm_touch;

typedef struct crm_touches {
    CRM_ARRAY(crm_touch) all; /* the first is blank */
    crm_indices pending;      /* those that may have begun or ended; has room for all */
    uint32_t first_free;
    crm_indices orphans; /* scratch: a hash table of the touches that have lost their pairs */
    crm_changes changes; /* the working set is the touches of awake pairs */
} crm_touches;

typedef CRM_ARRAY(carom_event) crm_events;

void crm_touches_free(const carom_allocator *allocator, crm_touches *touches);

/* Detaches the pair from its touch, if it has one. A touch ends when its last pair leaves. */
void crm_touches_remove_pair(crm_touches *touches, crm_pairs *pairs, uint32_t pair);

/* One side of a touch with its current user data, or with the stored data if its collider has been destroyed. */
carom_party crm_party_now(const crm_bodies *bodies, const crm_colliders *colliders, const carom_party *stored);

/* At the end of a step, emits events for the touches that began or ended. Returns false if memory ran out; the missing
 * events then come in a later step. */
bool crm_touches_report(const carom_allocator *allocator, crm_touches *touches, const crm_scene *scene,
                        crm_events *events);

#endif
