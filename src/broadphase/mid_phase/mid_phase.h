/* The mid phase: from a collider's one pair with a whole mesh to the few triangles that it may touch.
 *
 * The pair has a list of the triangles around the collider, which lasts for several steps (lists.h). In each step in
 * which the two move, that list is culled, a triangle per lane (cull.c). Only a triangle that is left gets a row in the
 * pair table, which holds its manifold. The narrow phase sets aside the rows of those that are no longer left. */
#ifndef CAROM_BROADPHASE_MID_PHASE_MID_PHASE_H
#define CAROM_BROADPHASE_MID_PHASE_MID_PHASE_H

#include "broadphase/broad_phase.h"

/* Both return false if memory ran out. */

/* At the start of a step, for the pairs from `first` on. Gives CRM_ROLE_KEPT to each triangle that is left. */
bool crm_mid_phase(crm_broad_phase *broad, const crm_step *step, uint32_t first);

/* Replaces each whole mesh in the list of pairs by the triangles on the rest of the step's path. */
bool crm_mid_phase_after_impacts(crm_broad_phase *broad, const crm_step *step, float substep_start, crm_indices *pairs);

#endif
