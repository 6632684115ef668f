/* The search for the direction that best parts two cores. */
#ifndef CAROM_NARROWPHASE_CONVEX_SEARCH_H
#define CAROM_NARROWPHASE_CONVEX_SEARCH_H

#include "narrowphase/convex/solid.h"

/* As crm_convex_separation, but the point is on a's core. */
void WIDE_NAME(crm_part_solids)(const solid_pair *pair, const wide_vec3 *hint, wide reach, wide_separation *found);

/* In the chosen lanes, whose cores overlap, replaces `best` by any better way out that lies in another direction. */
void WIDE_NAME(crm_survey_overlap)(const solid_pair *pair, uint32_t lane_bits, parting *best);

#endif
