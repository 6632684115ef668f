/* What the kernels that apply impacts share. */
#ifndef CAROM_SOLVER_IMPACTS_BLOW_H
#define CAROM_SOLVER_IMPACTS_BLOW_H

#include "narrowphase/sweep/bundles.h"
#include "solver/impacts/law.h"
#include "solver/impacts/strike.h"

typedef struct wide_blow {
    wide_meeting meeting;
    wide_impact impact;
    wide_contact_vector impulse;
    wide time, restitution;
    wide_motion change_a, change_b;
} wide_blow;

/* Fills in everything but the impulse and its changes. */
void WIDE_NAME(crm_set_up_blow)(const crm_sweep_job *job, const sweep_bundle *bundle, wide_blow *blow);

/* Fills in the rest, and reports the outcome. */
void WIDE_NAME(crm_solve_blow)(const crm_sweep_job *job, const sweep_bundle *bundle, wide_blow *blow);

/* Reports where and how fast the blow lands, and this impulse. */
void WIDE_NAME(crm_write_outcome)(const crm_sweep_job *job, const sweep_bundle *bundle, const wide_blow *blow,
                                  wide impulse);

/* Changes the bodies' velocities at that time in the substep, or at their last impact if that is later. */
void WIDE_NAME(crm_redirect)(const crm_sweep_job *job, const wide_index *rows, const wide *time,
                             const wide_motion *change);

crm_sweep_kernel WIDE_NAME(crm_strike);
void WIDE_NAME(crm_strike_jointed)(const crm_sweep_job *job, const uint32_t *list, uint32_t count,
                                   const crm_responder *responder);
size_t WIDE_NAME(crm_cluster_bytes)(const crm_sweep_job *job, const crm_clusters *clusters);
void WIDE_NAME(crm_strike_clusters)(const crm_sweep_job *job, const crm_clusters *clusters);

#endif
