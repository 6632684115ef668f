/* The kernel that applies impacts. */
#ifndef CAROM_SOLVER_IMPACTS_STRIKE_H
#define CAROM_SOLVER_IMPACTS_STRIKE_H

#include "narrowphase/sweep/sweep.h"

/* One impact, worked out as if its bodies were free. Impulses are about each body's centre of mass: b gets the second,
 * and a the opposite of the first. */
typedef struct crm_blow {
    uint32_t row[2];
    crm_motion impulse[2], normal[2]; /* all of it; and without friction */
    float power;                      /* the impulse times the relative motion before it */
} crm_blow;

typedef struct crm_striker {
    /* Resolves each pair at its impact_time. No two may share a dynamic body. */
    crm_sweep_kernel *strike;
    /* The same in two halves, for bodies that joints hold. `changes` of velocity are indexed by body row. */
    void (*find_blow)(const crm_sweep_job *job, uint32_t place, crm_blow *blow, crm_motion *changes);
    void (*redirect)(const crm_sweep_job *job, float time, const uint32_t *rows, uint32_t count,
                     const crm_motion *changes, float scale);
} crm_striker;

CRM_DECLARE_KERNELS(crm_striker)

#endif
