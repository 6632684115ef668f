/* The passes of a substep, in their order. Each works on a range of a system's joint bundles, or of its bodies. */
#ifndef CAROM_SOLVER_JOINTS_PASSES_H
#define CAROM_SOLVER_JOINTS_PASSES_H

#include "body/free_rotation.h"
#include "solver/joints/rows.h"

/* prepare.c and store.c */
void WIDE_NAME(crm_prepare_joints)(const crm_joint_system *system, uint32_t index);
system_pass WIDE_NAME(crm_commit_impulses), WIDE_NAME(crm_store_joints);
void WIDE_NAME(crm_measure_joint)(const crm_scene *scene, uint32_t slot, carom_joint_axis axis, float *position,
                                  float *velocity);

/* anchors.c */
crm_system_kernel WIDE_NAME(crm_place_anchors), WIDE_NAME(crm_stop_anchors);

/* links.c, drift.c and added_mass.c: over the bodies */
system_pass WIDE_NAME(crm_prepare_links), WIDE_NAME(crm_drift_links), WIDE_NAME(crm_kick_links),
    WIDE_NAME(crm_update_links), WIDE_NAME(crm_move_links), WIDE_NAME(crm_start_relaxation),
    WIDE_NAME(crm_finish_relaxation), WIDE_NAME(crm_store_links);
/* Keeps the solved velocities, and clears the nodes for the position correction. Returns whether some link is taut: so
 * stiffened by the correction's own pull, that the correction needs other masses, and so a factor of its own. */
bool WIDE_NAME(crm_start_correction)(const crm_joint_system *system);

/* measure.c */
system_pass WIDE_NAME(crm_measure_joints), WIDE_NAME(crm_measure_for_impact);

/* solve.c. In the first, the mechanisms that are due in that pass of the active-set method get a new factor and a new
 * solution; all are due in pass 0. The last uses the factor that is there. */
void WIDE_NAME(crm_factor_and_solve)(const crm_joint_system *system, uint32_t pass, solve_kind kind);
crm_system_kernel WIDE_NAME(crm_solve_velocities);
void WIDE_NAME(crm_solve_again)(const crm_joint_system *system, solve_kind kind);

/* factor.c and tree.c: one bundle of eliminated joints. A forward pass for VELOCITY must follow a new factor. */
void WIDE_NAME(crm_factor_tree)(const crm_joint_system *system, uint32_t index, uint32_t pass);
void WIDE_NAME(crm_forward_tree)(const crm_joint_system *system, uint32_t index, solve_kind kind);
void WIDE_NAME(crm_backward_tree)(const crm_joint_system *system, uint32_t index, solve_kind kind);

/* band.c: one core */
size_t WIDE_NAME(crm_core_bytes)(uint32_t row_count, uint32_t band_size);
void WIDE_NAME(crm_factor_core)(const crm_joint_system *system, const crm_core *core);
void WIDE_NAME(crm_solve_core)(const crm_joint_system *system, const crm_core *core, solve_kind kind);

/* sweep.c */
system_pass WIDE_NAME(crm_first_sweep), WIDE_NAME(crm_second_sweep), WIDE_NAME(crm_relaxation_sweep);
/* Sets the mass of each of the bundle's springs. */
void WIDE_NAME(crm_weigh_springs)(const crm_joint_system *system, const joint_bundle *bundle);

/* strips.c */
typedef struct strip_pass {
    system_pass *run;
    enum { BODIES, JOINTS, JOINTS_BACKWARDS } items;
} strip_pass;
void WIDE_NAME(crm_run_strips)(const crm_joint_system *system, const strip_pass *passes, size_t count);

/* A bundle of a system's bodies, through a step. */
typedef struct link_bundle {
    wide_index nodes, rows, flags;            /* idle lanes repeat the last body */
    wide_inertia inertia;                     /* their own */
    wide linear_stiffness, angular_stiffness; /* geometric, times h^2 */
    wide_motion reaction;                     /* the change of velocity that the joints last caused */
    wide small_turn_squared;                  /* see rotation.c */
    wide_vec3 euler;      /* the coefficients of Euler's equations; set only if some lane is gyroscopic */
    wide_motion flywheel; /* the velocity of the added mass and inertia: see added_mass.c */
} link_bundle;

/* The same through a substep. */
typedef struct link_state {
    wide_motion contact_change; /* of velocity, that the contacts caused */
    union {
        wide_motion unconstrained; /* the velocity before the joints act */
        wide_motion velocity;      /* after they have; once the body has moved, at the substep's end */
    };
    union {
        wide_motion displacement; /* at mid substep */
        wide_motion relaxation;   /* the change of velocity that the contacts' relaxation caused */
    };
    wide_quat rotation; /* at mid substep */
    bool has_flywheels; /* in some lane; otherwise the added mass and inertia are not set */
} link_state;

/* More of that, which an iterated system touches only if it has flywheels. These follow the last link_state. */
typedef struct link_masses {
    wide_inverse_mass inverse_mass; /* with the added mass and inertia */
    wide_axes axes;                 /* the principal ones, at mid substep; set only if some lane has unequal moments */
    wide first_turn;                /* the angle of the first drift */
    wide_vec3 precession;           /* the change of spin in it */
    wide_mask is_taut;              /* see crm_start_correction */
    wide added_mass;
    wide_symmetric added_inertia;
} link_masses;

#endif
