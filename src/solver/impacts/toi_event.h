/* An impact at its time of impact (TOI), as the kernels that apply impacts share it. */
#ifndef CAROM_SOLVER_IMPACTS_TOI_EVENT_H
#define CAROM_SOLVER_IMPACTS_TOI_EVENT_H

#include "narrowphase/sweep/bundles.h"
#include "solver/impacts/apply.h"
#include "solver/impacts/law.h"

typedef struct wide_toi_event {
    wide_posed_pair posed;
    wide_impact impact;
    wide_contact_vector impulse;
    wide time, restitution;
    wide_motion change_a, change_b;
} wide_toi_event;

/* Fills in everything but the impulse and its changes. */
void WIDE_NAME(crm_prepare_toi_event)(const crm_sweep_job *job, const sweep_bundle *bundle, wide_toi_event *event);

/* Fills in the rest, and reports the outcome. */
void WIDE_NAME(crm_solve_toi_event)(const crm_sweep_job *job, const sweep_bundle *bundle, wide_toi_event *event);

/* Reports where and how fast the impact lands, and this impulse. */
void WIDE_NAME(crm_write_outcome)(const crm_sweep_job *job, const sweep_bundle *bundle, const wide_toi_event *event,
                                  wide impulse);

/* Changes the bodies' velocities at that time in the substep, or at their last impact if that is later. */
void WIDE_NAME(crm_redirect)(const crm_sweep_job *job, const wide_index *rows, const wide *time,
                             const wide_motion *change);

/* The same for bodies whose state at that time is known. It changes only those that the path flags as dynamic. */
void WIDE_NAME(crm_change_course)(const crm_sweep_job *job, const wide_trajectory *path,
                                  const wide_trajectory_point *moment, wide time, const wide_motion *given);

crm_sweep_kernel WIDE_NAME(crm_apply_impacts);
void WIDE_NAME(crm_apply_jointed)(const crm_jointed_job *job, const uint32_t *list, uint32_t count);
size_t WIDE_NAME(crm_cluster_bytes)(const crm_sweep_job *job, const crm_clusters *clusters);
void WIDE_NAME(crm_apply_clusters)(const crm_sweep_job *job, const crm_clusters *clusters);

#endif
