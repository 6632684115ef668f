/* The pair columns: colliders whose boxes overlap, or lately did, with what the narrow phase remembers of them. */
#ifndef CAROM_BROADPHASE_PAIRS_H
#define CAROM_BROADPHASE_PAIRS_H

#include "body/colliders.h"

/* The direction along which the shapes were last found apart, or least deep. One quad. */
typedef struct crm_pair_axis {
    carom_vec3 normal; /* from a to b */
    float size;        /* the smaller inner radius */
} crm_pair_axis;

enum {
    CRM_PAIR_KINDS = 255, /* a's shape kind times CRM_SHAPE_KINDS, plus b's */
    CRM_PAIR_A_DYNAMIC = 1 << 8,
    CRM_PAIR_B_DYNAMIC = 1 << 9,
    CRM_PAIR_BOUNCY = 1 << 10,
    CRM_PAIR_RICH = 1 << 11,      /* a material needs more than one coefficient of friction */
    CRM_PAIR_HAS_POINT = 1 << 12, /* its last manifold had one, or more */
    CRM_PAIR_HAS_PATCH = 1 << 13, /* more than one */
    CRM_PAIR_LOADED = 1 << 14,    /* it bore a force at the end of the last step */
};

enum { CRM_PAIR_KIND_COUNT = CRM_SHAPE_KINDS * CRM_SHAPE_KINDS };

#define CRM_PAIR_COLUMNS(X)                                                                \
    X(uint32_t, a) /* its shape's kind is no later than b's */                             \
    X(uint32_t, b)                                                                         \
    X(uint32_t, flags)                                                                     \
    X(crm_pair_axis, axis)                                                                 \
    X(float, gap)        /* along the axis: no more than the true one */                   \
    X(float, freshness)  /* how much further they may move before the manifold is stale */ \
    X(float, strain)     /* if it is loaded: see crm_link */                               \
    X(uint32_t, contact) /* 0 unless it is in the solver */                                \
    X(uint32_t, sweep)   /* during a step, its place among the swept pairs, plus one */    \
    X(uint8_t, role)     /* during a step, what the narrow phase made of it */

typedef struct crm_pair_entry {
    uint32_t hash; /* 0: empty */
    uint32_t pair;
} crm_pair_entry;

typedef struct crm_pairs {
    crm_rows rows;
    CRM_PAIR_COLUMNS(CRM_DECLARE_COLUMN)
    CRM_ARRAY(crm_pair_entry) table; /* open addressing; its count is a power of two */
} crm_pairs;

#define CRM_NO_PAIR UINT32_MAX

bool crm_pairs_init(const carom_allocator *allocator, crm_pairs *pairs);
void crm_pairs_free(const carom_allocator *allocator, crm_pairs *pairs);

/* Both take the colliders in either order, and give CRM_NO_PAIR: find if there is none, add if memory ran out. */
uint32_t crm_pairs_find(const crm_pairs *pairs, uint32_t first, uint32_t second);
uint32_t crm_pairs_add(const carom_allocator *allocator, crm_pairs *pairs, const crm_colliders *colliders,
                       uint32_t first, uint32_t second);

/* The last pair takes its place. */
void crm_pairs_remove(crm_pairs *pairs, uint32_t pair);

/* Forgets what is known of the pair's geometry, and mixes its materials again. */
void crm_pair_renew(crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair);

/* Call before running kernels over the rows. */
void crm_pairs_clear_padding(crm_pairs *pairs);

#endif
