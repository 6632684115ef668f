/* Searching the trees for colliders' pairs. Threads search side by side, and the finds are taken in afterwards, in
 * order. */
#ifndef CAROM_BROADPHASE_SEEK_H
#define CAROM_BROADPHASE_SEEK_H

#include "broadphase/broad_phase.h"

/* When a search is made. */
typedef struct crm_occasion {
    const crm_step *step;
    float substep_start;
    crm_indices *listed; /* after an impact, gets every pair that is found; NULL at a step's start */
} crm_occasion;

static inline bool crm_is_seeking(uint32_t flags)
{
    return (flags & (CRM_COLLIDER_SEEKING | CRM_COLLIDER_ASLEEP | CRM_COLLIDER_DISABLED)) == CRM_COLLIDER_SEEKING;
}

static inline void crm_post(crm_outbox *outbox, crm_find find)
{
    if (outbox->wanted < outbox->finds.capacity) outbox->finds.items[outbox->wanted] = find;
    outbox->wanted++;
}

/* At a step's start, just those of the colliders that are seeking do so. False if memory ran out. */
bool crm_seek_pairs(crm_broad_phase *broad, const crm_occasion *occasion, const crm_indices *colliders);

#endif
