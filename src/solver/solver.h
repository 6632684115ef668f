/* The constraint solver. Contacts are solved by sequential impulses with substeps and soft constraints, which Catto's
 * "Solver2D" (2024) calls TGS Soft. Joints are solved directly: see joints/substep.c. Each group of islands goes
 * through these stages once per substep:
 *
 *     integrate velocities    gravity, forces, fluids and the warm start
 *     biased solve            one Gauss-Seidel iteration over wheels and contacts, whose bias removes penetration
 *     integrate positions     of the bodies that have no joints
 *     advance mechanisms      solves the joints, and integrates their bodies' positions
 *     relax                   one iteration with no bias, which takes the bias out of the velocities again
 *     relax mechanisms        passes that iteration's impulses through the joints
 *
 * A group with a substep multiplier (see islands.h) runs them that many times per substep of the world. The impact pass
 * calls this the soft solver.
 *
 *     group         islands with one substep multiplier, which are solved together (groups.h)
 *     partition     a node of a large group's k-d tree (cells.h); a small group is one partition
 *     cell, tier    a leaf of that tree; one of its levels, with the cells as tier 0
 *     strain        a contact's deflection over its pair's size, which is the smaller of the two inner radii
 *     soft pair     a pair of colliders that this solver handles
 *     swept pair    one that the impact pass handles */
#ifndef CAROM_SOLVER_SOLVER_H
#define CAROM_SOLVER_SOLVER_H

#include "body/integrator.h"
#include "solver/constraint_graph.h"
#include "solver/fluids/immersions.h"
#include "solver/jams.h"
#include "solver/joints/schedule.h"
#include "solver/vehicles/plan.h"

typedef struct crm_solver {
    const carom_allocator *allocator;
    const crm_scene *scene;
    const crm_integrator *integrator;
    crm_islands islands;
    crm_groups groups;
    crm_constraint_graph graph;
    crm_constraints constraints;
    crm_jams jams;
    crm_immersions immersions;
    crm_joint_schedule joints;
    crm_vehicle_plan vehicles;
    /* How many of the joints' systems have been prepared in this step, and how many have run a substep. */
    uint32_t prepared_systems, started_systems;
    uint32_t deferred_count, substeps_done; /* of groups; by the others */
    bool is_prepared;
} crm_solver;

void crm_solver_init(crm_solver *solver, const carom_allocator *allocator, const crm_scene *scene,
                     crm_vehicles *vehicles);
void crm_solver_free(crm_solver *solver);
void crm_solver_use_backend(crm_solver *solver, carom_backend backend);

/* Sorts the step's constraints into islands, groups and batches. Swept pairs only connect islands. */
bool crm_solver_plan(crm_solver *solver, const crm_step *step, crm_joints *joints, const crm_indices *soft_pairs,
                     const crm_indices *swept_pairs);

/* Adds contacts between two substeps. Both bodies of each are in one group. */
bool crm_solver_add_contacts(crm_solver *solver, const crm_step *step, const crm_indices *pairs);

/* Adds the bodies that an impact has just woken, and the active joints from `first_joint` on. */
bool crm_solver_add_woken(crm_solver *solver, const crm_step *step, uint32_t first_joint);

/* The groups that the impact pass works on take each substep together. The others are deferred, and each then runs its
 * whole step while it is in cache. A group with joints is never deferred, since they can fling a body.
 *
 * Call prepare, then each substep, and then finish. A substep prepares the constraints that were added since the last
 * one, and the final substep stores the impulses. */
void crm_solver_prepare(crm_solver *solver, const crm_step *step);
void crm_solver_substep(crm_solver *solver, const crm_step *step, uint32_t substep);
void crm_solver_finish(crm_solver *solver, const crm_step *step);

/* If the body in this row is in a deferred group, brings that group up to the others. */
void crm_solver_resume_group(crm_solver *solver, const crm_step *step, uint32_t row);

#endif
