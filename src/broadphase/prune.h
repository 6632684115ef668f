/* Pruning drops the pairs whose AABBs no longer overlap, and sorts the rest by body, so that later stages read the body
 * columns in order. */
#ifndef CAROM_BROADPHASE_PRUNE_H
#define CAROM_BROADPHASE_PRUNE_H

#include "broadphase/pairs.h"
#include "core/scheduler.h"

/* A pair with a contact or a touch is always kept. Allocates nothing. */
void crm_pairs_prune(crm_pairs *pairs, crm_scheduler *scheduler, const crm_bodies *bodies,
                     const crm_colliders *colliders);

#endif
