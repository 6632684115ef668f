/* A system: some mechanisms that one thread solves together. It is the input of the joints' kernels.
 *
 * Its joints are sorted by stage and layout, and packed into bundles, so that lanes hold joints of one stage from any
 * of its mechanisms. It numbers its nodes as a mechanism does: all bodies, then all anchors, then the eliminated
 * joints. An iterated mechanism has a system to itself. No lane's result depends on another's, so neither does a
 * mechanism's depend on which others share its system.
 *
 * Games make many instances of one mechanism: trees with the same joints in the same order. Enough of them get a
 * system in which each has a lane. Every node is then a run of one per lane, and idle lanes repeat the last instance.
 */
#ifndef CAROM_SOLVER_JOINTS_SYSTEM_H
#define CAROM_SOLVER_JOINTS_SYSTEM_H

#include "solver/batch.h"

/* An iterated system is shared among threads in runs of at least this many strips. */
enum { CRM_STRIPS_PER_RUN = 16 };

enum {
    CRM_B_IS_CHILD = 1 << 0,
    CRM_MAY_BE_REDUNDANT =
        1 << 1, /* its mechanism has a loop or several anchors, so its joints can pull against each other */
};

/* The joint in one lane of a bundle. Idle lanes repeat the last joint, and so compute and write the same values. */
typedef struct crm_joint_lane {
    uint32_t joint;
    uint32_t bodies[2]; /* a's node and b's */
    uint32_t inputs[2]; /* the child's node and the parent's: see crm_mechanism_joint */
    uint32_t output;    /* its own node, if it is eliminated */
    uint32_t mechanism; /* within the system */
    uint32_t flags;
} crm_joint_lane;

typedef struct crm_bundle_entry {
    uint32_t first_line, layout;
} crm_bundle_entry;

/* A joint of a core, in the core's order. */
typedef struct crm_core_joint {
    uint32_t lane;      /* in the system's `lanes` */
    uint32_t first_row; /* in the core's matrix */
    uint32_t end_row;   /* its columns are zero from here on */
} crm_core_joint;

typedef struct crm_core {
    uint32_t mechanism;
    uint32_t first_joint, joint_count; /* in the system's `core_joints` */
    uint32_t row_count;
    uint32_t first_line;
} crm_core;

/* Where a strip of an iterated system starts: see mechanisms.h. One more gives the last one's end. */
typedef struct crm_strip {
    uint32_t first_body, first_bundle;
} crm_strip;

/* A body or an anchor in this substep, as its joints read it. */
typedef struct crm_link {
    carom_quat start_rotation;
    carom_vec3 start_displacement;
    float zero;
    crm_motion start_velocity;
    carom_quat middle_rotation; /* the middle is the end of the first drift */
    carom_vec3 middle_spin;
    float load;          /* its geometric stiffness over its least inertia, times the square of the world's substep */
    crm_motion velocity; /* after the solve */
} crm_link;

/* A body, or a body with joints folded into it. Eleven quads. */
typedef struct crm_joint_node {
    crm_motion motion; /* its velocity or correction, before `impulse` */
    union {
        /* That of the joints that are eliminated later. While joints are measured, it sums their warm start, and the
         * quads' fourth floats sum their geometric stiffness. */
        crm_motion impulse;
        crm_motion correction; /* which sweeps find together with the velocity */
    };
    float correction_stiffness[4]; /* linear and angular, summed like the geometric stiffness: see measure.c */
    /* Its 6 by 6 inverse mass. A lone body needs only the first three quads: see wide_node_mass. */
    float inverse_mass[24];
} crm_joint_node;

typedef struct crm_joint_system {
    const crm_scene *scene;
    crm_scheduler *scheduler; /* NULL unless it is large and iterated */
    crm_substep substep;
    float first_drift;         /* its duration: h / 2, or 0 if the system is iterated */
    const float *impact_times; /* by mechanism, after the substep's time; NULL unless it is struck */
    bool is_iterated, has_instances;
    bool has_solved; /* an earlier substep of this step */

    uint32_t mechanism_count, body_count, anchor_count;
    uint32_t bundle_count, tree_bundle_count, core_count, strip_count;
    const uint32_t *slots;        /* of the bodies, and then of the anchors */
    const uint32_t *mechanism_of; /* likewise */
    const crm_joint_lane *lanes;
    const crm_bundle_entry *bundles;
    const crm_core *cores;
    const crm_core_joint *core_joints;
    const crm_strip *strips;

    crm_cache_line *lines; /* the memory of its bundles and cores */
    void *body_bundles;
    crm_link *links;
    crm_joint_node *nodes;
    uint32_t *revised_in; /* by mechanism: the last pass for which its active set was revised */
} crm_joint_system;

#endif
