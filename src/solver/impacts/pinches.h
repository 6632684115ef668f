/* A light body between two heavy ones, or in a wedge, is pinched, and would rattle between them hundreds of times in
 * one moment. Once its pairs have collapsed, they are struck together and without a bounce, which is where that would
 * end.
 *
 * A body that is struck without a bounce has the other's momentum behind it. It is crushed, and is pinched against its
 * static supports at once. Soft contacts would stop the two too late, and throw the other back. */
#ifndef CAROM_SOLVER_IMPACTS_PINCHES_H
#define CAROM_SOLVER_IMPACTS_PINCHES_H

#include "solver/impacts/impacts.h"

void crm_collapse(crm_impacts *impacts, uint32_t place);

/* For a pair that has just been struck without a bounce. */
void crm_note_crush(crm_impacts *impacts, uint32_t place);

/* Of the nearby pairs, collapses the contacts between a crushed body and a static one. */
void crm_collapse_supports(crm_impacts *impacts, const crm_step *step);

/* Adds to the queued round the collapsed pairs of its pinched bodies. */
void crm_join_pinches(crm_impacts *impacts, const crm_sweep_job *job);

#endif
