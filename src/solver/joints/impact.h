/* How mechanisms answer a bundle of impacts. impacts/joint_impacts.h gives the method.
 *
 * `changes` are of the velocities of each impact's bodies, a and b, with an impact in each lane. They come in as the
 * changes that free bodies would get. Those of links are then replaced by what their joints allow. */
#ifndef CAROM_SOLVER_JOINTS_IMPACT_H
#define CAROM_SOLVER_JOINTS_IMPACT_H

#include "body/wide_trajectory.h"
#include "solver/joints/system.h"

/* Places and factors the mechanisms, with the limits that these changes drive them against as locks. Leaves the
 * projection in `changes`: what the joints would change anyway, because the links are moving against them. `h` is the
 * length of the world's substep. */
void WIDE_NAME(crm_start_joint_impact)(const crm_struck_system *hit, float h, wide_motion changes[2]);

/* Only the bundles between the struck links and their roots are solved, so this is for measuring. */
void WIDE_NAME(crm_probe_joints)(const crm_struck_system *hit, wide_motion changes[2]);

/* Solves for the true impulses, and adds what each joint took, on b at its frame, to its slot in `impulses`. */
void WIDE_NAME(crm_finish_joint_impact)(const crm_struck_system *hit, const wide_motion changes[2],
                                        crm_motion *impulses);

/* A bundle of links after that. */
typedef struct struck_links {
    wide_index rows;
    wide time;
    wide_trajectory_point moment; /* just before the impact */
    wide_motion change;           /* of velocity, with the projection */
} struck_links;

/* Reads the links from `first` on. Returns a bit for each lane that holds a link of one of those impacts. */
uint32_t WIDE_NAME(crm_read_struck_links)(const crm_struck_system *hit, uint32_t first, uint32_t impact_bits,
                                          struck_links *links);

/* store.c */
void WIDE_NAME(crm_report_impact)(const crm_joint_system *system, crm_motion *impulses);

#endif
