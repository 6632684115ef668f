/* The input of a contact kernel. */
#ifndef CAROM_SOLVER_BATCH_H
#define CAROM_SOLVER_BATCH_H

#include "island/islands.h"
#include "narrowphase/detect.h"

typedef enum crm_pass {
    CRM_PREPARE,                 /* computes Jacobians and effective masses, and seeds the warm start */
    CRM_SOLVE_BIASED,            /* one iteration, with a bias that removes position error */
    CRM_UPDATE_AND_SOLVE_BIASED, /* the same, after updating the errors, since impacts have moved bodies */
    CRM_RELAX,                   /* updates the errors after the bodies moved, and iterates without that bias */
    CRM_STORE,                   /* saves the impulses, to warm-start the next step */
    CRM_PASSES,
} crm_pass;

/* The timing of one pass over one group. */
typedef struct crm_substep {
    float h;               /* the group's substep, s */
    float time;            /* of the bodies' positions, s from the start of the step */
    float multiplier;      /* the group's substep multiplier: the world's substep over h */
    float frequency_scale; /* see crm_step */
    float warm_start_time; /* the last step's forces times this are the warm start, s */
    float step_fraction;   /* h over the whole step */
    float gravity;         /* its size, m/s^2 */
    bool has_thin_bodies;  /* see crm_group */
    bool is_reversed;      /* it takes the colours in reverse: see constraint_graph.h */
    bool is_repeat;        /* an extra iteration, and not the last */
} crm_substep;

typedef struct crm_cache_line {
    char bytes[CRM_ALIGNMENT];
} crm_cache_line;

/* Constraints of one type and one colour. They share no dynamic body, so any of them can fill a bundle. */
typedef struct crm_batch {
    const crm_scene *scene;
    crm_substep substep;
    uint32_t type;
    crm_constraint *constraints;
    uint32_t count;
    void *bundles;
    uint32_t following; /* how many constraints the same thread solves next, for prefetching */
} crm_batch;

/* Works on the constraints from `first`, a multiple of CRM_MAX_LANES, to `end`. */
typedef void crm_batch_kernel(const crm_batch *batch, uint32_t first, uint32_t end);

typedef struct crm_constraint_kernels {
    size_t (*bundle_bytes)(uint32_t type);
    crm_batch_kernel *(*kernel)(crm_pass pass, uint32_t type);
} crm_constraint_kernels;

#endif
