/* What a batch of tree queries reports. */
#ifndef CAROM_BROADPHASE_OVERLAP_H
#define CAROM_BROADPHASE_OVERLAP_H

#include <stdint.h>

/* A querying item, and an item or node of the tree whose AABB overlaps its own. */
typedef struct crm_overlap {
    uint32_t querier, hit;
} crm_overlap;

enum { CRM_MAX_OVERLAPS = 256 }; /* in one report */

#endif
