/* The soft contact solver: it sorts the step's contacts into batches, and runs passes over them. */
#ifndef CAROM_SOLVER_CONTACT_SOLVER_H
#define CAROM_SOLVER_CONTACT_SOLVER_H

#include "solver/colouring.h"
#include "solver/contact_kernels.h"

typedef struct crm_batch_place {
    uint32_t first, count; /* in `pairs` */
    uint32_t first_line;   /* in `bundles` */
    crm_contact_form form;
} crm_batch_place;

typedef struct crm_cache_line {
    char bytes[CRM_ALIGNMENT];
} crm_cache_line;

typedef struct crm_contact_solver {
    const carom_allocator *allocator;
    const crm_scene *scene;
    const crm_contact_kernels *kernels;
    uint32_t lanes;
    uint32_t colour_count;
    CRM_ARRAY(crm_batch_place) batches; /* in the order in which they are solved */
    crm_indices pairs;
    CRM_ARRAY(crm_cache_line) bundles;
    CRM_ARRAY(crm_palette) palettes;
    crm_indices keys, key_ends;
} crm_contact_solver;

void crm_contact_solver_free(crm_contact_solver *solver);

/* Forgets the last step's contacts. */
void crm_contact_solver_clear(crm_contact_solver *solver);

/* Colours and prepares the pairs' contacts, to be solved after those that it has. Pairs may be added between any two
 * substeps. If memory runs out, none of them is. */
bool crm_contact_solver_add(crm_contact_solver *solver, const crm_step *step, const crm_indices *pairs);

void crm_contact_solver_run(const crm_contact_solver *solver, const crm_step *step, crm_contact_pass pass);

#endif
