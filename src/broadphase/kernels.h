/* The broad phase's kernels. */
#ifndef CAROM_BROADPHASE_KERNELS_H
#define CAROM_BROADPHASE_KERNELS_H

#include "body/colliders.h"
#include "broadphase/overlap.h"
#include "broadphase/tree.h"
#include "core/step.h"
#include "simd/backend.h"

/* Gives a new AABB to each listed collider that its old one no longer fits. Writes those colliders to `escaped`, in
 * order, and returns the count. */
typedef uint32_t crm_aabb_kernel(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                                 float substep_start, const uint32_t *list, uint32_t count, uint32_t *escaped);

enum { CRM_QUERY_BATCH = 32 };

typedef struct crm_tree_query {
    const crm_tree *tree;
    const crm_aabb *aabbs;    /* by querier */
    const uint32_t *owner_of; /* by querier, or NULL. A query skips the nodes that are marked with its owner. */
    /* Takes at most CRM_MAX_OVERLAPS queriers, and an item that each overlaps. Returning false ends the queries. */
    bool (*report)(void *context, const uint32_t *queriers, const uint32_t *hits, uint32_t count);
    void *context;
} crm_tree_query;

typedef struct crm_broad_kernels {
    /* At the start of a step. Also sets each collider's `motion_bound`. */
    crm_aabb_kernel *aabbs_for_step;
    /* For the rest of the step, after an impact in the substep that starts at `substep_start`. AABBs only grow. */
    crm_aabb_kernel *aabbs_after_impact;
    crm_aabb_kernel *find_strays; /* changes no AABB: see crm_broad_phase_find_strays */
    /* At the end of a step, since contacts may have pushed a body off its predicted path. */
    crm_aabb_kernel *aabbs_after_step;
    /* Set each listed collider's AABB, or one's, from its pose alone and with no margin. */
    void (*aabbs_at_pose)(const crm_bodies *bodies, const crm_colliders *colliders, const uint32_t *list,
                          uint32_t count);
    void (*aabb_at_pose)(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t collider);
    /* Writes the items that overlap `aabb` to `found`, which has room for every item, and returns the count. */
    uint32_t (*query)(const crm_tree *tree, const crm_aabb *aabb, uint32_t *found);
    /* Runs up to CRM_QUERY_BATCH queries together, and reports their overlaps in the order of `queriers`. Returns false
     * if a report did. */
    bool (*query_many)(const crm_tree_query *query, const uint32_t *queriers, uint32_t count);
    crm_parent_finder *find_parent;
} crm_broad_kernels;

CRM_DECLARE_KERNELS(crm_broad_kernels)

#endif
