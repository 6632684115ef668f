/* The mid phase: each triangle of a mesh that is near a collider makes a pair of its own with it. */
#ifndef CAROM_BROADPHASE_MID_PHASE_H
#define CAROM_BROADPHASE_MID_PHASE_H

#include "broadphase/broad_phase.h"

/* When a search is made. */
typedef struct crm_occasion {
    const crm_step *step;
    float substep_start;
    crm_indices *listed; /* after an impact, gets every pair that is found; NULL at a step's start */
} crm_occasion;

/* For two colliders whose boxes overlap, one or both of them meshes. False if memory ran out. */
bool crm_find_triangle_pairs(crm_broad_phase *broad, uint32_t first, uint32_t second, const crm_occasion *occasion);

#endif
