/* The mid phase's kernels. */
#ifndef CAROM_BROADPHASE_MID_PHASE_KERNELS_H
#define CAROM_BROADPHASE_MID_PHASE_KERNELS_H

#include "broadphase/mid_phase/lists.h"
#include "core/step.h"
#include "shape/mesh/overlap.h"

typedef struct crm_cull_job {
    const crm_bodies *bodies;
    const crm_colliders *colliders;
    const crm_pairs *pairs;
    crm_triangle_lists *lists;
    const crm_step *step;
    float substep_start;
    bool is_after_impact;
    uint32_t mesh_pair;               /* the one whose triangles are being visited */
    crm_triangle_pair_visitor *visit; /* its context is this job */
} crm_cull_job;

typedef struct crm_mid_kernels {
    /* Lists the pairs with whole meshes, from `first` up to `end`, that have moved too far for their last cull to hold.
     * Returns their count. */
    uint32_t (*find_due)(const crm_cull_job *job, uint32_t first, uint32_t end, uint32_t *due);
    /* Visits the triangles that the listed pairs may touch before the step ends. */
    void (*cull)(crm_cull_job *job, const uint32_t *mesh_pairs, uint32_t count);
} crm_mid_kernels;

CRM_DECLARE_KERNELS(crm_mid_kernels)

#endif
