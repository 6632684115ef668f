/* What is left when a substep's rounds are over. */
#ifndef CAROM_SOLVER_IMPACTS_SETTLE_H
#define CAROM_SOLVER_IMPACTS_SETTLE_H

#include "solver/impacts/impacts.h"

/* Hands the soft solver each pair that touches gently, and each whose impact there was no round left for. */
void crm_settle_the_rest(crm_impacts *impacts, const crm_step *step, float substep_start);

/* A sensor's touch counts once its bodies have come that far on the paths that it was found on. */
void crm_confirm_sensed(crm_impacts *impacts, uint32_t place, float time_reached);

#endif
