/* The joints' kernels. substep.c describes the method. */
#ifndef CAROM_SOLVER_JOINTS_KERNELS_H
#define CAROM_SOLVER_JOINTS_KERNELS_H

#include "body/joints.h"
#include "solver/joints/system.h"

/* What an impact put through one joint, on b at its frame. */
typedef struct crm_joint_impulse {
    uint32_t joint;
    carom_vec3 linear, angular;
} crm_joint_impulse;

/* The bytes of a bundle in two parts of a system's memory: see system.h. */
typedef struct crm_bundle_size {
    size_t kept, work;
} crm_bundle_size;

typedef void crm_system_kernel(const crm_joint_system *system);

typedef struct crm_joint_kernels {
    crm_bundle_size (*bundle_size)(const crm_joint_layout *layout, bool is_iterated);
    size_t (*core_bytes)(uint32_t row_count, uint32_t band_size);
    crm_bundle_size link_bundle_size;

    /* A step calls prepare; then advance and relax in each substep; and then store. */
    crm_system_kernel *prepare;
    crm_system_kernel *advance; /* solves the joints, and integrates their bodies' poses */
    crm_system_kernel *relax;   /* passes on what contacts have done to the bodies since, and ends the substep */
    crm_system_kernel *store;
    /* Takes out of `changes` of velocity, which are indexed by body row, whatever the joints do not allow at the
     * system's impact_times. h is the length of the world's substep. */
    void (*transmit)(const crm_joint_system *system, float h, crm_motion *changes);
    /* The same for other changes, with the limits that the first call found to act. */
    void (*transmit_again)(const crm_joint_system *system, crm_motion *changes);
    /* Once after the first call: adds to `changes` what stops the links from moving against those limits and the locks.
     */
    void (*project)(const crm_joint_system *system, crm_motion *changes);
    /* The impulses of the last transmit_again, one for each joint. */
    void (*report_impact)(const crm_joint_system *system, crm_joint_impulse *impulses);

    /* One joint's position and velocity along an axis, between steps. */
    void (*measure)(const crm_scene *scene, uint32_t joint, carom_joint_axis axis, float *position, float *velocity);
} crm_joint_kernels;

CRM_DECLARE_KERNELS(crm_joint_kernels)

#endif
