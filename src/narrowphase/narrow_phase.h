/* The narrow phase: it computes manifolds, and lists the pairs for the soft solver and those for the impact pass. */
#ifndef CAROM_NARROWPHASE_NARROW_PHASE_H
#define CAROM_NARROWPHASE_NARROW_PHASE_H

#include "narrowphase/editor.h"
#include "narrowphase/mesh/clusters.h"
#include "narrowphase/seams/seams.h"
#include "narrowphase/touches.h"

typedef struct crm_narrow_phase {
    const carom_allocator *allocator;
    const crm_scene *scene;
    const crm_narrow_kernels *kernels;
    const crm_merge_kernels *merge_kernels;
    crm_indices soft, swept; /* this step's pairs, by role */
    crm_indices newly_soft;  /* those that got a contact in this step */
    crm_seam_finder seams;
    crm_contact_clusters clusters;
    crm_touches touches;
    crm_editor editor;
    uint32_t pruning_count; /* the pair count that triggers pruning; it falls with each step */
} crm_narrow_phase;

void crm_narrow_phase_free(crm_narrow_phase *narrow);

/* Drops the pairs of destroyed or replaced colliders, and resets those of changed ones. Every few steps it also drops
 * the pairs whose AABBs no longer overlap. Call it before the broad phase clears the colliders' dirty flags. */
void crm_narrow_phase_prune(crm_narrow_phase *narrow, const crm_step *step);

/* Releases the pair's contact and touch, and removes it. */
void crm_narrow_phase_drop(crm_narrow_phase *narrow, uint32_t pair);

/* Gives the pairs from `first` on their roles, and returns how many it had to collide. Allocates nothing. */
uint32_t crm_narrow_phase_detect(crm_narrow_phase *narrow, const crm_step *step, uint32_t first);

/* Runs the contact editor, finds seams, and fills `soft` and `swept`. Afterwards exactly the soft pairs and their
 * followers have a contact. `options` are the CRM_COLLIDER_OPTIONS that any collider may have. Returns false if memory
 * ran out. */
bool crm_narrow_phase_collect(crm_narrow_phase *narrow, const crm_step *step, uint32_t options);

/* Merges the contacts that pairs got in mid step, and leaves in the list those to be solved. Returns false if memory
 * ran out. */
bool crm_narrow_phase_merge(crm_narrow_phase *narrow, const crm_step *step, crm_indices *settled);

/* Gives a pair that has no contact one with its friction and no points. Returns false if memory ran out. */
bool crm_pair_open_contact(const carom_allocator *allocator, const crm_scene *scene, uint32_t pair);

#endif
