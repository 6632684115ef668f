/* A system: some mechanisms that one thread solves together. It is the input of the joints' kernels.
 *
 * Its joints are sorted by stage and layout, and packed into bundles, so that lanes hold joints of one stage from any
 * of its mechanisms. It numbers its nodes as a mechanism does: all bodies, then all anchors, then the eliminated
 * joints. An iterated mechanism has a system to itself. No lane's result depends on another's, so neither does a
 * mechanism's depend on which others share its system.
 *
 * A stage of a lone chain or ragdoll fills few lanes. So the joints of later stages take the lanes that are left, and
 * the bundle is listed once for each stage. It is measured only once, but the tree's passes repeat it. What they
 * compute in a lane before its stage has come is wrong, and is replaced when it does.
 *
 * Games make many instances of one mechanism: trees with the same joints in the same order. Enough of them get a
 * system in which each has a lane. Every node is then a run of one per lane, and idle lanes repeat the last instance.
 *
 * Its memory is in three parts, by how long the contents are needed:
 *
 *     kept     through a step: what the joints and links are, and their impulses
 *     work     through a substep: Jacobians, targets and the factor
 *     nodes    through one call of a kernel, unless the system is iterated or struck
 *
 * Only the first must be the system's own. A worker lends the others to each group or system in turn, so they stay in
 * its cache. */
#ifndef CAROM_SOLVER_JOINTS_SYSTEM_H
#define CAROM_SOLVER_JOINTS_SYSTEM_H

#include "solver/batch.h"

/* An iterated system is shared among threads in runs of at least this many strips. */
enum { CRM_STRIPS_PER_RUN = 16 };

enum {
    CRM_B_IS_CHILD = 1 << 0,
    CRM_MAY_BE_REDUNDANT = 1 << 1, /* its mechanism has a loop or several anchors, so its joints can fight */
    CRM_IS_ROOT = 1 << 2,          /* no joint reads its node */
    CRM_CHILD_IS_LONE = 1 << 3,    /* that input is a body or an anchor, with nothing folded into it */
    CRM_PARENT_IS_LONE = 1 << 4,
};

/* The joint in one lane of a bundle. Idle lanes repeat the last joint, and so compute and write the same values. A node
 * is given by the offset of its record, in bytes. */
#define CRM_LANE_FIELDS(type)                                                        \
    type bodies[2]; /* a's node and b's */                                           \
    type inputs[2]; /* the child's node and the parent's: see crm_mechanism_joint */ \
    type output;    /* its own node, if it is eliminated */                          \
    type mechanism; /* within the system */                                          \
    type joint, flags;                                                               \
    type slots[2]; /* of a and b */

typedef struct crm_joint_lane {
    CRM_LANE_FIELDS(uint32_t)
} crm_joint_lane;

/* A bundle's lanes are stored field by field. This is where a lane's first field is, and the others are `width` apart.
 */
enum { CRM_LANE_WORDS = sizeof(crm_joint_lane) / sizeof(uint32_t) };
static inline size_t crm_first_word_of_lane(size_t lane, size_t width)
{
    return (lane & ~(width - 1)) * CRM_LANE_WORDS + (lane & (width - 1));
}

/* Where a bundle's parts are (see bundle.h), in bytes from the start of its system's kept memory or its work. */
typedef struct crm_bundle_entry {
    uint32_t head, frames, laws;
    uint32_t work, directions, bounds, generals, factor, lower;
    uint32_t layout;
    uint8_t pivot_rows, lock_count, row_count; /* as in the layout */
    bool has_generals;
    bool is_repeat;      /* it lists an earlier bundle again, for a later stage */
    uint8_t other_lanes; /* a bit for each lane that is not of this stage */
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
    uint32_t work_line;
} crm_core;

/* Where a strip of an iterated system starts: see mechanisms.h. One more gives the last one's end. */
typedef struct crm_strip {
    uint32_t first_body, first_bundle;
} crm_strip;

/* A link, an anchor, or a link with joints folded into it. Each kind has only the fields that it needs, so the records
 * overlap: see the sizes below. */
typedef struct crm_joint_node {
    carom_quat start_rotation;
    carom_vec3 start_displacement;
    float zero;
    /* Its velocity or correction, before `impulse`. While joints are measured, its velocity at the substep's start. */
    crm_motion motion;
    union {
        /* That of the joints that are eliminated later. While joints are measured, it sums their warm start, and the
         * quads' fourth floats sum their geometric stiffness. */
        crm_motion impulse;
        crm_motion correction; /* which sweeps find together with the velocity */
    };
    /* Its 6 by 6 inverse mass. A lone body needs only the first three quads: see wide_node_mass. */
    float inverse_mass[24];
    carom_quat middle_rotation; /* the middle is the end of the first drift */
    carom_vec3 middle_spin;
    float load;          /* its geometric stiffness over its least inertia, times the square of the world's substep */
    crm_motion velocity; /* after the solve */
    float correction_stiffness[4]; /* linear and angular, summed like the geometric stiffness: see loads.h */
} crm_joint_node;

/* An eliminated joint's node runs from `motion` through `inverse_mass`. */
enum { CRM_FOLDED_NODE_BYTES = offsetof(crm_joint_node, middle_rotation) - offsetof(crm_joint_node, motion) };

/* The size of a link's node or an anchor's. In an iterated system it ends with a lone body's mass. */
static inline uint32_t crm_link_bytes(bool is_iterated)
{
    return is_iterated ? offsetof(crm_joint_node, inverse_mass) + 12 * sizeof(float) : sizeof(crm_joint_node);
}

typedef struct crm_joint_system {
    const crm_scene *scene;
    crm_scheduler *scheduler; /* NULL unless it is large and iterated */
    crm_substep substep;
    float first_drift;         /* its duration: h / 2, or 0 if the system is iterated */
    const float *impact_times; /* by mechanism, after the substep's time; NULL unless it is struck */
    bool is_iterated, has_instances;
    bool is_cold;      /* the systems are too large to stay in cache from one substep to the next */
    bool has_solved;   /* an earlier substep of this step */
    bool has_contacts; /* or wheels, in its group */

    uint32_t mechanism_count, body_count, anchor_count;
    uint32_t bundle_count, tree_bundle_count, core_count, strip_count;
    uint32_t strip_bundles, strip_bodies; /* how many a strip has, on average */
    const uint32_t *slots;                /* of the bodies, and then of the anchors */
    const uint32_t *mechanism_of;         /* likewise */
    const uint32_t *lanes;                /* see crm_first_word_of_lane */
    const crm_bundle_entry *bundles;
    const crm_core *cores;
    const crm_core_joint *core_joints;
    const crm_strip *strips;

    char *kept, *work;
    char *factors; /* laid out as `work`, and the same memory unless a correction has a factor of its own */
    char *spare;   /* for such a factor */
    void *kept_links, *link_work;
    char *nodes;
    uint32_t *revised_in; /* by mechanism: the last pass for which its active set was revised */
} crm_joint_system;

/* The mechanisms that a bundle of impacts strikes. */
typedef struct crm_struck_system {
    crm_joint_system system;
    uint32_t links[2]
                  [CRM_MAX_LANES]; /* by side and impact: the body's number in the system plus 1, or 0 if it is free */
    uint32_t impact_of[2 * CRM_MAX_LANES]; /* by mechanism */
    float times[2 * CRM_MAX_LANES];        /* likewise: the system's impact_times */
} crm_struck_system;

#endif
