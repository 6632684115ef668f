/* The narrow phase's kernels, which give each pair its role at the start of a step. */
#ifndef CAROM_NARROWPHASE_DETECT_H
#define CAROM_NARROWPHASE_DETECT_H

#include "body/joints.h"
#include "broadphase/pairs.h"
#include "core/step.h"
#include "narrowphase/contact/contact.h"
#include "simd/backend.h"

/* The max number of pairs per call, so that the lists fit on the stack and in the cache. */
enum { CRM_PAIR_CHUNK = 1024 };

/* The columns that the narrow phase and the solver work on. */
typedef struct crm_scene {
    const crm_bodies *bodies;
    const crm_colliders *colliders;
    crm_pairs *pairs;
    crm_contact_pool *pool;
    const crm_joints *joints;
} crm_scene;

typedef struct crm_narrow_kernels {
    /* Sets the roles of the pairs from `first` to `end`. Returns how many of them needed a new manifold. */
    uint32_t (*detect)(const crm_scene *scene, const crm_step *step, uint32_t first, uint32_t end);
    /* Collides the listed pairs again, after a change to their contact, seam or restitution, and sets their roles. */
    void (*collide_listed)(const crm_scene *scene, const crm_step *step, const uint32_t *list, uint32_t count);
} crm_narrow_kernels;

CRM_DECLARE_KERNELS(crm_narrow_kernels)

#endif
