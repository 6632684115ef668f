/* The kernel that applies impacts. */
#ifndef CAROM_SOLVER_IMPACTS_APPLY_H
#define CAROM_SOLVER_IMPACTS_APPLY_H

#include "narrowphase/sweep/sweep.h"

typedef struct crm_jointed_job crm_jointed_job; /* see joint_impacts.h */

/* A body that several impacts strike at one moment. */
typedef struct crm_cluster_body {
    crm_motion change; /* of its velocity */
    float impact_count, time;
    uint32_t row, cluster;
} crm_cluster_body;

/* The sums over one cluster's impacts, for their impulses J and their velocities u before and u + du after. */
typedef struct crm_cluster {
    float impulse, moved;   /* along the normals: all of it, and what the last iteration changed */
    float wanted, achieved; /* along the normals: J . du by Newton's law, and as it is */
    float power, work;      /* J . u and J . du */
    bool has_converged;
} crm_cluster;

/* Impacts of one moment that share dynamic bodies. Each connected set of them is a cluster. */
typedef struct crm_clusters {
    const uint32_t *places;
    const uint32_t
        *ends; /* two by place: its bodies' indices in `bodies`, in which 0 stands for any that is not dynamic */
    crm_cluster_body *bodies;
    crm_cluster *all; /* by the index of their first body; all zero at the start */
    uint32_t place_count, body_count;
    void *memory;
} crm_clusters;

typedef struct crm_impact_kernels {
    /* Resolves each pair at its impact_time. No two may share a dynamic body. */
    crm_sweep_kernel *apply;
    /* The same for pairs that do share them. It needs that much `memory`. */
    size_t (*cluster_bytes)(const crm_sweep_job *job, const crm_clusters *clusters);
    void (*apply_clusters)(const crm_sweep_job *job, const crm_clusters *clusters);
    /* The first for pairs with jointed bodies. No two may share a mechanism either. */
    void (*apply_jointed)(const crm_jointed_job *job, const uint32_t *list, uint32_t count);
} crm_impact_kernels;

CRM_DECLARE_KERNELS(crm_impact_kernels)

#endif
