/* The soft solver. It takes one group of islands at a time through a substep:
 *
 *     kick, repel, drift, relax
 *
 * as many times over as the group's level asks. */
#ifndef CAROM_SOLVER_SOLVER_H
#define CAROM_SOLVER_SOLVER_H

#include "body/integrator.h"
#include "solver/schedule.h"

/* In the order in which they are solved. What comes last is met best, and a wall must have the last word. */
typedef enum crm_constraint_set {
    CRM_JOINTS,
    CRM_MUTUAL_CONTACTS,
    CRM_WALL_CONTACTS,
    CRM_CONSTRAINT_SETS
} crm_constraint_set;

typedef struct crm_solver {
    const carom_allocator *allocator;
    const crm_scene *scene;
    const crm_integrator *integrator;
    crm_islands islands;
    crm_schedule schedules[CRM_CONSTRAINT_SETS];
    crm_links links[CRM_CONSTRAINT_SETS];
    crm_links swept_links;
    bool groups_take_turns; /* nothing can be struck in this step: no pair is swept, and no joint can fling a body */
} crm_solver;

void crm_solver_init(crm_solver *solver, const carom_allocator *allocator, const crm_scene *scene);
void crm_solver_free(crm_solver *solver);
void crm_solver_use_backend(crm_solver *solver, carom_backend backend);

/* Sorts the step's constraints into islands, groups and batches. If it sets groups_take_turns, the caller must take
 * each group through the whole step before it starts the next. */
bool crm_solver_plan(crm_solver *solver, const crm_step *step, const crm_indices *soft_pairs,
                     const crm_indices *swept_pairs);

/* Adds contacts between two substeps. Both bodies of each are in one group. */
bool crm_solver_add_contacts(crm_solver *solver, const crm_indices *pairs);

/* Takes in the bodies that have just woken, and the active joints from `first_joint` on. */
bool crm_solver_adopt(crm_solver *solver, const crm_step *step, uint32_t first_joint);

/* Prepares what has been added to the group since this was last called. */
void crm_solver_prepare(const crm_solver *solver, const crm_step *step, uint32_t group);
void crm_solver_substep(const crm_solver *solver, const crm_step *step, uint32_t group, uint32_t substep);
void crm_solver_store(const crm_solver *solver, const crm_step *step, uint32_t group);

#endif
