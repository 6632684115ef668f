/* The convex primitives that no pair kernel calls, for one pair. */
#ifndef CAROM_CHECK_CONVEX_PROBE_H
#define CAROM_CHECK_CONVEX_PROBE_H

#include "narrowphase/pairs/batch.h"

typedef struct convex_answers {
    carom_vec3 furthest; /* a's, along the direction */
    carom_vec3 normal;   /* these three are crm_convex_separation's */
    float separation;
    carom_vec3 nearest;
    crm_pair_manifold along; /* the direction */
} convex_answers;

typedef struct convex_probe {
    convex_answers (*ask)(crm_shape_kind kind_a, crm_shape_kind kind_b, const crm_shape_pair *pair,
                          carom_vec3 direction);
} convex_probe;

CRM_DECLARE_KERNELS(convex_probe)

#endif
