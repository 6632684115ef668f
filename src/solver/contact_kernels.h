/* The soft contact solver's kernels. */
#ifndef CAROM_SOLVER_CONTACT_KERNELS_H
#define CAROM_SOLVER_CONTACT_KERNELS_H

#include "narrowphase/detect.h"

/* Contacts are bundled with their like, so that simple ones stay cheap. */
typedef enum crm_contact_form {
    CRM_POINT_CONTACT, /* one point */
    CRM_PATCH_CONTACT, /* up to four, and friction against twisting */
    CRM_RICH_CONTACT,  /* a patch with static friction, rolling resistance or a moving surface */
    CRM_CONTACT_FORMS,
} crm_contact_form;

/* Contacts of one form that share no dynamic body. */
typedef struct crm_batch {
    const crm_scene *scene;
    const crm_step *step;
    const uint32_t *pairs;
    uint32_t count;
    void *bundles;
} crm_batch;

/* Works on the contacts from `first`, a multiple of CRM_MAX_LANES, to `end`. */
typedef void crm_batch_kernel(const crm_batch *batch, uint32_t first, uint32_t end);

typedef enum crm_contact_pass {
    CRM_PREPARE,           /* fills the bundles, and takes the warm start from the bodies' `coasting` */
    CRM_REPEL,             /* stops the contacts closing, and pushes overlap out */
    CRM_MEASURE_AND_REPEL, /* likewise, after impacts have changed the bodies' shifts */
    CRM_RELAX,             /* measures the gaps after the bodies moved, and takes the push back out of their velocity */
    CRM_STORE,             /* keeps gaps and impulses for the next step */
    CRM_CONTACT_PASSES,
} crm_contact_pass;

typedef struct crm_contact_kernels {
    size_t bundle_bytes[CRM_CONTACT_FORMS];
    crm_batch_kernel *pass[CRM_CONTACT_PASSES][CRM_CONTACT_FORMS];
} crm_contact_kernels;

CRM_DECLARE_KERNELS(crm_contact_kernels)

#endif
