/* The kernel that applies impacts. */
#ifndef CAROM_SOLVER_STRIKE_H
#define CAROM_SOLVER_STRIKE_H

#include "narrowphase/sweep.h"

typedef struct crm_striker {
    /* Resolves each pair at its impact_time. No two may share a dynamic body. */
    crm_sweep_kernel *strike;
} crm_striker;

CRM_DECLARE_KERNELS(crm_striker)

#endif
