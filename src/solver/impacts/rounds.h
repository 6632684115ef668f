/* Choosing the impacts of one round, and sorting them by how they are struck. */
#ifndef CAROM_SOLVER_IMPACTS_ROUNDS_H
#define CAROM_SOLVER_IMPACTS_ROUNDS_H

#include "solver/impacts/impacts.h"

/* The queue then holds the impacts that share no body, then the clusters, and last those that go through joints. */
typedef struct crm_round {
    uint32_t lone_count, free_count;
    crm_clusters clusters;
} crm_round;

/* Queues the due pairs that come first for both their bodies. */
crm_round crm_choose_round(crm_impacts *impacts, const crm_sweep_job *job);

#endif
