/* An impact on a link of a mechanism.
 *
 * The impulse that free bodies would get is passed through the joint solver first, which finds the limits that it
 * drives the mechanism against. With those as locks, the same factor then gives the contact's true inverse mass matrix,
 * and the impact is solved with that. So it feels the whole mechanism's inertia, and no energy is lost
 * in the joints afterwards. */
#ifndef CAROM_SOLVER_IMPACTS_JOINT_IMPACTS_H
#define CAROM_SOLVER_IMPACTS_JOINT_IMPACTS_H

#include "solver/impacts/apply.h"
#include "solver/joints/schedule.h"

typedef struct crm_joint_impacts {
    crm_joint_systems systems; /* just one, of the struck mechanisms */
    const crm_impact_kernels *kernels;
    CRM_ARRAY(crm_motion) impulses; /* by joint slot: the sum over the step's impacts, and so zero between steps */
    crm_indices struck;             /* the step's struck mechanisms, with repeats */
} crm_joint_impacts;

/* One round's impacts through joints. */
struct crm_jointed_job {
    crm_sweep_job sweep;
    crm_joint_impacts *impacts;
    const crm_mechanisms *mechanisms;
    bool *lacked_memory;
};

void crm_joint_impacts_free(crm_joint_impacts *impacts);

/* The mechanism that an impact on this node goes through, or NULL. An iterated one is too large to solve for each
 * impact, and is as soft near it as a free body. */
const crm_mechanism *crm_struck_mechanism(const crm_mechanisms *mechanisms, const crm_bodies *bodies, uint32_t node);

/* Strikes the pairs at the listed places, of which no two share a dynamic body or a mechanism. Returns false if memory
 * ran out, so that some were struck as free bodies. */
bool crm_apply_through_joints(crm_joint_impacts *impacts, crm_joint_schedule *schedule, const crm_sweep_job *job,
                              const uint32_t *list, uint32_t count);

/* For the kernel: makes a system of the mechanisms that one bundle of those impacts strikes, and room for its joints'
 * impulses. Returns false if memory ran out. */
bool crm_find_struck_system(const crm_jointed_job *job, const uint32_t *places, uint32_t count, crm_struck_system *hit);

/* Adds the step's impacts to the joints' mean forces, once the solver has stored those. */
void crm_report_joint_impacts(crm_joint_impacts *impacts, const crm_mechanisms *mechanisms, float dt);

#endif
