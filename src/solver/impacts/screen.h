/* Chooses the swept pairs that need a search, which are those that their guards do not clear. */
#ifndef CAROM_SOLVER_IMPACTS_SCREEN_H
#define CAROM_SOLVER_IMPACTS_SCREEN_H

#include "solver/impacts/impacts.h"

/* These fill `searched` and the queue: from all the pairs, and from the nearby ones, whose old times they forget. */
void crm_screen_all(crm_impacts *impacts, const crm_sweep_job *job);
void crm_screen_neighbours(crm_impacts *impacts, const crm_sweep_job *job);

/* Runs a kernel on the step's threads. */
void crm_run_in_chunks(const crm_sweep_job *job, const uint32_t *places, uint32_t count, crm_sweep_kernel *kernel);

static inline void crm_forget_times(crm_sweep *sweep) { sweep->impact_time = sweep->settle_time = INFINITY; }

#endif
