/* The joint columns. A joint's row is its id's slot, and never moves. */
#ifndef CAROM_BODY_JOINTS_H
#define CAROM_BODY_JOINTS_H

#include "body/bodies.h"
#include "body/joint_layout.h"

/* A joint has an edge for each body, numbered twice its slot plus 0 for a or 1 for b. A body's edges form a doubly
 * linked list. */
typedef struct crm_joint_edge {
    uint32_t body; /* its slot; 0 is the world */
    uint32_t next, previous;
} crm_joint_edge;

typedef struct crm_joint_edges {
    crm_joint_edge of[2];
} crm_joint_edges;

/* Two quads. */
typedef struct crm_joint_frame {
    carom_vec3 position; /* from the body's origin; zero on the world's side, whose position is the joint's `pin` */
    float zero;
    carom_quat rotation;
} crm_joint_frame;

typedef struct crm_joint_frames {
    crm_joint_frame of[2];
} crm_joint_frames;

/* What the last step found. The first two quads warm-start the next, and the last two are reported to the user. */
typedef struct crm_joint_load {
    float lock_force[3];    /* of the linear locks, in their order */
    float correction_size;  /* the size of the multiplier that last corrected its position, kg m */
    carom_vec3 lock_torque; /* of the angular locks, in the world's axes */
    float also_zero;
    carom_vec3 force;
    float turn_squared; /* of the angle by which its arms turn in one of the world's substeps, rad^2 */
    carom_vec3 torque;
    float travel; /* see crm_joint_note_edit */
} crm_joint_load;

/* A hinge's angle is 2 pi turns + phase. Only its bodies' poses are exact: this tells which turn they are in. */
typedef struct crm_winding {
    float turns, phase;
} crm_winding;

/* What the joint solver keeps of a body between steps. Only jointed bodies need it, so it is stored with the body's
 * first edge. Two quads. */
typedef struct crm_joint_reaction {
    carom_vec3 linear;      /* the acceleration that all its joints last gave it */
    float linear_stiffness; /* its geometric stiffness, times h^2 */
    carom_vec3 angular;
    float angular_stiffness;
} crm_joint_reaction;

typedef struct crm_joint_reactions {
    crm_joint_reaction of[2];
} crm_joint_reactions;

enum {
    CRM_JOINT_LIMITED = 0xFFFF, /* the axes that the user gave a limit */
    CRM_JOINT_COLLIDES = 1 << 16,
    CRM_JOINT_BROKEN = 1 << 17,
    CRM_JOINT_ACTIVE = 1 << 18, /* it is in `active` */
    CRM_JOINT_KIND_UNIT = 1 << 20,
    CRM_JOINT_KIND = 15 * CRM_JOINT_KIND_UNIT,
};

#define CRM_JOINT_COLUMNS(X)                                      \
    X(crm_joint_edges, ends)                                      \
    X(crm_joint_frames, frames)                                   \
    X(crm_position, pin)                                          \
    X(crm_joint_load, load)                                       \
    X(crm_joint_reactions, reactions)                             \
    X(crm_winding, winding)                                       \
    X(uint32_t, flags)                                            \
    X(uint32_t, layout)                                           \
    X(uint32_t, settings) /* in `settings_pool`; 0 if all zero */ \
    X(uint64_t, user_data)                                        \
    X(float, break_force)                                         \
    X(float, break_torque)

typedef struct crm_joints {
    crm_rows rows;
    CRM_JOINT_COLUMNS(CRM_DECLARE_COLUMN)
    crm_ids ids;        /* a slot's `row` is its place in `active` */
    crm_indices active; /* unbroken, between enabled bodies of which one is dynamic and awake; has room for all */
    CRM_ARRAY(crm_joint_layout) layouts; /* the distinct ones */
    CRM_ARRAY(crm_joint_settings) settings_pool;
    crm_indices free_settings;             /* has room for all */
    crm_changes changes, settings_changes; /* the working set is `active` */
    bool is_planned;                       /* the mechanisms still match `active`, the edges and the layouts */
} crm_joints;

void crm_joints_free(const carom_allocator *allocator, crm_joints *joints);

/* Makes sure that the next add and the next configure succeed. */
bool crm_joints_reserve(const carom_allocator *allocator, crm_joints *joints);
/* Likewise for `added` adds, and `configured` configures that each need a new layout or new settings. */
bool crm_joints_reserve_many(const carom_allocator *allocator, crm_joints *joints, uint32_t added, uint32_t configured);
/* Adds a joint between the bodies in those slots, and returns its slot. Configure it before the next step. */
uint32_t crm_joints_add(crm_joints *joints, crm_bodies *bodies, uint32_t body_a, uint32_t body_b,
                        carom_joint_kind kind);
void crm_joint_attach(crm_joints *joints, crm_bodies *bodies, uint32_t edge, uint32_t body);
void crm_joints_configure(crm_joints *joints, uint32_t joint, const crm_joint_settings *settings, uint32_t limited);
void crm_joints_remove(crm_joints *joints, crm_bodies *bodies, uint32_t joint);

/* The user has moved a frame or a bound by this much, in m or rad. A lone edit is a teleport, which the position
 * correction closes. Edits that follow one another are a motion, such as a mouse drag or a winch, and the joint follows
 * it with a velocity, so that contacts feel it. A positive `travel` is how far the joint is to follow in the next step.
 * A negative one is the time left in which an edit still counts as following the last. */
void crm_joint_note_edit(crm_joints *joints, uint32_t joint, float distance);

/* Zeroes the forces that would warm-start the next step. */
void crm_joint_reset_warm_start(crm_joints *joints, uint32_t joint);

bool crm_joint_should_act(const crm_joints *joints, const crm_bodies *bodies, uint32_t joint);
/* These update `active`, for a joint that broke and for the joints of a body whose flags changed. */
void crm_joint_update_active(crm_joints *joints, const crm_bodies *bodies, uint32_t joint);
void crm_joints_update_active(crm_joints *joints, const crm_bodies *bodies, uint32_t row);

static inline crm_joint_edge *crm_edge(const crm_joints *joints, uint32_t end)
{
    return &joints->ends[end / 2].of[end % 2];
}

static inline bool crm_joint_is_intact(const crm_joints *joints, uint32_t joint)
{
    return crm_slot_is_live(&joints->ids, joint) && !(joints->flags[joint] & CRM_JOINT_BROKEN);
}

static inline carom_joint_kind crm_joint_kind(const crm_joints *joints, uint32_t joint)
{
    return (carom_joint_kind)((joints->flags[joint] & CRM_JOINT_KIND) / CRM_JOINT_KIND_UNIT);
}

static inline const crm_joint_layout *crm_layout_of(const crm_joints *joints, uint32_t joint)
{
    return &joints->layouts.items[joints->layout[joint]];
}

/* Whether the solver has anything to do for it. A joint with no rows only keeps its bodies from colliding. */
static inline bool crm_joint_is_solved(const crm_joints *joints, uint32_t joint)
{
    return joints->flags[joint] & CRM_JOINT_ACTIVE && crm_layout_of(joints, joint)->row_count > 0;
}

/* Whether a joint disables collision between the bodies in those slots. */
bool crm_joints_disable_collision(const crm_joints *joints, const crm_bodies *bodies, uint32_t body_a, uint32_t body_b);

#endif
