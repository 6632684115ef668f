/* Which systems each group of islands has in this step. They are kept for as long as the mechanisms stay the same, and
 * in the same groups. */
#ifndef CAROM_SOLVER_JOINTS_SCHEDULE_H
#define CAROM_SOLVER_JOINTS_SCHEDULE_H

#include "island/groups.h"
#include "solver/joints/systems.h"

typedef struct crm_joint_schedule {
    crm_mechanisms mechanisms;
    crm_joint_systems systems;
    crm_indices group_of;    /* by mechanism, when the systems were made: twice its group, plus 1 if that was split */
    crm_indices system_ends; /* by group; groups past its end have no systems */
    crm_indices keys, key_ends, sorted;
} crm_joint_schedule;

void crm_schedule_free(crm_joint_schedule *schedule);

/* Finds the mechanisms again if the joints have changed. Call it before the groups are built. */
bool crm_schedule_update_mechanisms(crm_joint_schedule *schedule, crm_joints *joints);
bool crm_schedule_assign(crm_joint_schedule *schedule, const crm_groups *groups, uint32_t worker_count);

/* The same two steps for the active joints from `first_active` on, which have woken in mid step into the last group. */
bool crm_schedule_add_mechanisms(crm_joint_schedule *schedule, uint32_t first_active);
bool crm_schedule_assign_woken(crm_joint_schedule *schedule, const crm_groups *groups);

/* The group's systems end where the next group's start. */
static inline uint32_t crm_first_system_of(const crm_joint_schedule *schedule, uint32_t group)
{
    group = min_u32(group, schedule->system_ends.count);
    return group ? schedule->system_ends.items[group - 1] : 0;
}

#endif
