/* Now and then, the pairs whose boxes have parted are dropped, and the rest are sorted by body. Pairs that follow one
 * another then reach the same bodies, or their neighbours in memory. */
#ifndef CAROM_BROADPHASE_PRUNE_H
#define CAROM_BROADPHASE_PRUNE_H

#include "broadphase/pairs.h"

/* A pair with a contact or a touch stays. It needs no memory. */
void crm_pairs_prune(crm_pairs *pairs, const crm_bodies *bodies, const crm_colliders *colliders);

#endif
