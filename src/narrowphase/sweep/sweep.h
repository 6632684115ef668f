/* Finding when, within a substep, a pair touches. */
#ifndef CAROM_NARROWPHASE_SWEEP_SWEEP_H
#define CAROM_NARROWPHASE_SWEEP_SWEEP_H

#include "narrowphase/detect.h"

/* Two quads. Times run from the substep's start, and are infinite for never. */
typedef struct crm_sweep {
    float impact_time; /* when it needs an impulse of its own */
    float impact_speed;
    float settle_time;  /* when a pair with no contact first touches gently, and so needs the soft solver */
    float gentle_touch; /* given to the search: one of the three below */
    float last_apart, steps_back, steps_left, may_settle; /* of a search that has been set aside */
} crm_sweep;

#define CRM_TOUCH_IS_HELD 0.0f /* the pair has a contact already */
#define CRM_TOUCH_SETTLES 1.0f
#define CRM_TOUCH_STRIKES 2.0f /* the soft solver cannot take the pair during this step */

/* One body's side of a guard: see screen.h. Three quads. */
typedef struct crm_guard_side {
    carom_vec3 angle; /* its expected angle is this plus the spin times the time since the step began */
    float swing;
    carom_vec3 spin;
    float turn; /* by that spin, in the rest of the step; 0 unless there is a lever */
    carom_vec3 lever;
    float extent;
} crm_guard_side;

/* The plane that last parted a swept pair. */
typedef struct crm_sweep_guard {
    carom_vec3 normal;
    float gap;
    crm_guard_side a, b;
    float rate, bend;     /* by which the expected turning closes the gap */
    float top_rate;       /* the fastest that it closes any point */
    float harmless_speed; /* the pair's contact deals with any slower closing; -infinity if it has none */
    uint32_t row_a, row_b;
    bool is_last_impact; /* the one that is due; it has no bounce, so that the soft solver inherits no speed */
} crm_sweep_guard;

/* What an impact came to. Two quads. */
typedef struct crm_outcome {
    carom_vec3 point; /* from where a's centre of mass was at the step's start */
    float impulse;    /* along the normal */
    carom_vec3 normal;
    float speed;
} crm_outcome;

/* The swept pairs of one substep. Kernels take at most CRM_PAIR_CHUNK places in these arrays. */
typedef struct crm_sweep_job {
    const crm_scene *scene;
    const crm_step *step;
    float substep_start; /* s from the step's start */
    const uint32_t *pairs;
    crm_sweep *sweeps;
    crm_sweep_guard *guards;
    crm_outcome *outcomes; /* of a place that has just been struck */
} crm_sweep_job;

typedef void crm_sweep_kernel(const crm_sweep_job *job, const uint32_t *list, uint32_t count);

typedef struct crm_sweeper {
    crm_sweep_kernel *sweep;
    crm_sweep_kernel *settle; /* fills each pair's new contact with its manifold at settle_time */
} crm_sweeper;

CRM_DECLARE_KERNELS(crm_sweeper)

#endif
