/* The broad phase's kernels. */
#ifndef CAROM_BROADPHASE_KERNELS_H
#define CAROM_BROADPHASE_KERNELS_H

#include "body/colliders.h"
#include "broadphase/tree.h"
#include "core/step.h"
#include "simd/backend.h"

/* Gives a new `box` to each listed collider whose path leaves the old one, writes those to `escaped` in order, and
 * returns their number. */
typedef uint32_t crm_bound_kernel(const crm_bodies *bodies, const crm_colliders *colliders, const crm_step *step,
                                  float substep_start, const uint32_t *list, uint32_t count, uint32_t *escaped);

typedef struct crm_broad_kernels {
    /* At a step's start. Also sets `travel`. */
    crm_bound_kernel *bound_step;
    /* After an impact in the substep that starts at `substep_start`, for the rest of the step. Boxes only grow. */
    crm_bound_kernel *bound_struck;
    /* At a step's end, where contacts may have pushed a body off the path that was foreseen. */
    crm_bound_kernel *bound_arrived;
    /* Sets one collider's box from its pose alone. */
    void (*bound_still)(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t collider);
    /* Writes the items whose boxes overlap `box`, and returns their number. `found` has room for every item. */
    uint32_t (*search)(const crm_tree *tree, const crm_box *box, uint32_t *found);
    /* The same, passing over the nodes that are marked as wholly this owner's. */
    uint32_t (*search_without)(const crm_tree *tree, const crm_box *box, uint32_t owner, uint32_t *found);
} crm_broad_kernels;

CRM_DECLARE_KERNELS(crm_broad_kernels)

#endif
