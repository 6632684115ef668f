/* The joints' kernels. substep.c describes the method. */
#ifndef CAROM_SOLVER_JOINTS_KERNELS_H
#define CAROM_SOLVER_JOINTS_KERNELS_H

#include "body/joints.h"
#include "solver/joints/system.h"

/* The bytes of a bundle in two parts of a system's memory: see system.h. */
typedef struct crm_bundle_size {
    size_t kept, work;
} crm_bundle_size;

typedef void crm_system_kernel(const crm_joint_system *system);

typedef struct crm_joint_kernels {
    /* Places a bundle after the bytes that are `used`, and adds its own to them. */
    crm_bundle_entry (*place_bundle)(const crm_joint_layout *layout, bool is_iterated, crm_bundle_size *used);
    size_t (*core_bytes)(uint32_t row_count, uint32_t band_size);
    crm_bundle_size link_bundle_size;

    /* A step calls prepare; then advance and relax in each substep; and then store. */
    crm_system_kernel *prepare;
    crm_system_kernel *advance; /* solves the joints, and integrates their bodies' poses */
    crm_system_kernel *relax;   /* passes on what contacts have done to the bodies since, and ends the substep */
    crm_system_kernel *store;

    /* One joint's position and velocity along an axis, between steps. */
    void (*measure)(const crm_scene *scene, uint32_t joint, carom_joint_axis axis, float *position, float *velocity);
} crm_joint_kernels;

CRM_DECLARE_KERNELS(crm_joint_kernels)

#endif
