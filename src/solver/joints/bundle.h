/* Joints of one stage and layout as the solver holds them during a step, one per lane.
 *
 * The solver sees a joint's two sides as its child and its parent. A row's velocity is
 *
 *     J v = J_parent v_parent - J_child v_child
 *
 * and its Jacobian takes one of three forms. A pivot's three rows are along the world's axes, at the two arms. An
 * angular row has one direction for both sides. Any other row has six numbers for each side. */
#ifndef CAROM_SOLVER_JOINTS_BUNDLE_H
#define CAROM_SOLVER_JOINTS_BUNDLE_H

#include "body/wide_body.h"
#include "core/tuning.h"
#include "solver/joints/kernels.h"
#include "solver/joints/nodes.h"

enum { CHILD, PARENT };

/* Stands in for infinity, so that arithmetic on a bound stays finite. */
#define NO_BOUND 1e15f

typedef struct wide_lanes {
    CRM_LANE_FIELDS(wide_index)
} wide_lanes;

/* What is kept through a step (see system.h): a head, each row's impulse, and then the next two. */
typedef struct joint_head {
    wide_mask b_is_child, may_be_redundant;
    wide_mask is_hindered; /* one of its bodies has axis locks */
    wide_vec3 anchor[2];   /* a's and b's, from their centres of mass and in their axes */
    wide_vec3 apart;       /* from a's centre of mass to b's, at the step's start */
    wide reach;            /* the longer of the dynamic bodies' arms, plus its radius of gyration */
    wide inverse_mass;     /* of its two bodies */
    wide correction_size, turn_to_the_fourth, travel; /* see crm_joint_load */
    wide_vec3 total;                                  /* the step's linear impulse on b so far */
} joint_head;

/* What only joints with more than a pivot need. */
typedef struct joint_frames {
    wide_quat of[2];       /* a's and b's, in their bodies' axes */
    wide_vec3 lock_torque; /* the last impulse of the angular locks, in the world's axes */
    wide_vec3 total;       /* the step's angular impulse on b so far, about its frame */
    wide turns, phase;     /* see crm_winding */
} joint_frames;

/* What the user set for a row that is not a lock. */
typedef struct joint_law {
    union {
        struct {
            wide lower, upper; /* of a limit */
        };
        struct {
            wide position, velocity; /* a motor's targets */
        };
    };
    wide stiffness, damping, per_mass; /* of a spring: see crm_joint_axis */
    wide max_force;
    wide mass; /* that the row moves while the joint's own locks hold; only for a spring */
} joint_law;

/* The work of a substep: this, the rows, and then the rest. */
typedef struct joint_work {
    wide_vec3 arm[2]; /* the child's and the parent's, in the world's axes at mid substep */
    wide compliance;  /* the regularisation of its rows, as a fraction of their inverse mass */
} joint_work;

/* A row asks for  J v + compliance * change = target,  and then for  J dx = shift  of the poses. */
typedef struct joint_row {
    wide change; /* what the solve adds to its impulse, which is the warm start */
    wide target;
    wide shift; /* becomes the multiplier of the position correction */
} joint_row;

/* The state of a row that is not a lock. It is active unless its impulse is at a bound. Its change is then fixed, at
 * what takes it there. */
typedef struct joint_bound {
    wide min, max; /* of the impulse */
    wide compliance;
    wide_mask is_active;
    /* A limit is inactive between these two velocities. `drift` is its shift, less the part that its target gives. */
    wide low_target, high_target, drift;
} joint_bound;

typedef struct joint_general_row {
    wide_motion of[2];
} joint_general_row;

/* One row of the factor of an eliminated joint: see tree.h. */
typedef struct eliminated_row {
    wide_motion response; /* a column of U: the parent's, less the earlier rows' share */
    wide inverse_pivot;
    wide partial; /* y, between the forward pass and the backward one */
} eliminated_row;

typedef struct joint_elimination {
    /* The rows after the pivot's that act in some lane, which are all that the factor holds besides. */
    uint8_t live_count, live[CRM_MAX_JOINT_ROWS];
    bool is_revised;       /* its active set has changed since it was factored */
    bool is_on_path;       /* in an impact: it lies between a struck link and its root */
    eliminated_row rows[]; /* the pivot's, and then the live ones */
} joint_elimination;

/* A bundle's parts. */
typedef struct joint_bundle {
    const crm_joint_layout *layout;
    const wide_lanes *lanes;
    size_t pivot_rows, lock_count, row_count;
    bool has_generals;
    joint_head *head;
    wide *impulses;
    joint_frames *frames;
    joint_law *laws;
    joint_work *work;
    joint_row *rows;
    wide_vec3 *directions; /* by row, after the pivot's */
    joint_bound *bounds;
    joint_general_row *generals; /* as the directions; only if some row needs them */
    /* The factor L D L^T. A joint between two free bodies has only the inverse of D, in place of an elimination. */
    joint_elimination *elimination;
    wide *inverse_pivots;
    wide *lower; /* L, below its diagonal */
} joint_bundle;

WIDE_INLINE size_t triangle(size_t later, size_t earlier) { return later * (later - 1) / 2 + earlier; }

WIDE_INLINE uint32_t take(size_t *used, size_t bytes)
{
    *used += bytes;
    return (uint32_t)(*used - bytes);
}

/* See place_bundle in kernels.h. */
WIDE_INLINE crm_bundle_entry lay_out(const crm_joint_layout *layout, bool is_iterated, crm_bundle_size *used)
{
    crm_bundle_entry at = {.pivot_rows = crm_is_pivot(layout) ? 3 : 0,
                           .lock_count = (uint8_t)layout->lock_count,
                           .row_count = (uint8_t)layout->row_count};
    at.has_generals = (crm_axes_in_use(layout) & ~(uint32_t)CRM_ANGULAR_AXES) != (at.pivot_rows ? CRM_ALONG_AXES : 0);
    const size_t rows = at.row_count, others = rows - at.pivot_rows, bounded = rows - at.lock_count;
    at.head = take(&used->kept, sizeof(joint_head) + rows * sizeof(wide));
    at.frames = take(&used->kept, others ? sizeof(joint_frames) : 0);
    at.laws = take(&used->kept, bounded * sizeof(joint_law));
    at.work = take(&used->work, sizeof(joint_work) + rows * sizeof(joint_row));
    at.directions = take(&used->work, others * sizeof(wide_vec3));
    at.bounds = take(&used->work, bounded * sizeof(joint_bound));
    at.generals = take(&used->work, at.has_generals ? others * sizeof(joint_general_row) : 0);
    at.factor = take(&used->work,
                     is_iterated ? rows * sizeof(wide) : sizeof(joint_elimination) + rows * sizeof(eliminated_row));
    at.lower = take(&used->work, triangle(rows, 0) * sizeof(wide));
    return at;
}

/* A ball joint with nothing else. Nets and chains are made of them, so the sweeps have a copy for this layout. */
static const crm_joint_layout PLAIN_BALL = {
    .axes_with[CRM_LOCK] = CRM_ALONG_AXES,
    .hinge = CRM_NO_HINGE,
    .lock_count = 3,
    .row_count = 3,
    .rows = {{CAROM_ALONG_X, CRM_LOCK}, {CAROM_ALONG_Y, CRM_LOCK}, {CAROM_ALONG_Z, CRM_LOCK}}};

WIDE_INLINE const crm_joint_layout *layout_at(const crm_joint_system *system, uint32_t index)
{
    return &system->scene->joints->layouts.items[system->bundles[index].layout];
}

WIDE_INLINE bool is_plain_ball(const crm_joint_system *system, uint32_t index)
{
    return system->bundles[index].row_count == system->bundles[index].pivot_rows;
}

WIDE_INLINE bool is_repeat(const crm_joint_system *system, uint32_t index) { return system->bundles[index].is_repeat; }

/* Whether the bundle has rows that are not locks. */
WIDE_INLINE bool is_bounded(const crm_joint_system *system, uint32_t index)
{
    return system->bundles[index].row_count > system->bundles[index].lock_count;
}

WIDE_INLINE const wide_lanes *lanes_at(const crm_joint_system *system, uint32_t index)
{
    return (const wide_lanes *)system->lanes + index;
}

WIDE_INLINE joint_bundle bundle_with(const crm_joint_layout *layout, const wide_lanes *lanes,
                                     const crm_bundle_entry *at, char *kept, char *work, char *factors)
{
    return (joint_bundle){layout,
                          lanes,
                          at->pivot_rows,
                          at->lock_count,
                          at->row_count,
                          at->has_generals,
                          (joint_head *)(kept + at->head),
                          (wide *)(kept + at->head + sizeof(joint_head)),
                          (joint_frames *)(kept + at->frames),
                          (joint_law *)(kept + at->laws),
                          (joint_work *)(work + at->work),
                          (joint_row *)(work + at->work + sizeof(joint_work)),
                          (wide_vec3 *)(work + at->directions),
                          (joint_bound *)(work + at->bounds),
                          (joint_general_row *)(work + at->generals),
                          (joint_elimination *)(factors + at->factor),
                          (wide *)(factors + at->factor),
                          (wide *)(factors + at->lower)};
}

WIDE_INLINE joint_bundle bundle_at(const crm_joint_system *system, uint32_t index)
{
    CRM_ASSERT(index < system->bundle_count);
    return bundle_with(layout_at(system, index), lanes_at(system, index), &system->bundles[index], system->kept,
                       system->work, system->factors);
}

/* In an iterated system. */
WIDE_INLINE joint_bundle plain_ball_at(const crm_joint_system *system, uint32_t index)
{
    const crm_bundle_entry parts = lay_out(&PLAIN_BALL, true, &(crm_bundle_size){0});
    char *const work = system->work + system->bundles[index].work;
    return bundle_with(&PLAIN_BALL, lanes_at(system, index), &parts, system->kept + system->bundles[index].head, work,
                       work);
}

/* A pivot whose other rows are all angular, as in a hinge or a ragdoll's joint. Hot kernels have a copy for it. */
WIDE_INLINE bool is_angular_pivot(const crm_joint_system *system, uint32_t index)
{
    return system->bundles[index].pivot_rows && !system->bundles[index].has_generals;
}

/* Setting fields to the values that they have makes them constants in inlined code. */
WIDE_INLINE joint_bundle angular_pivot_at(const crm_joint_system *system, uint32_t index)
{
    joint_bundle bundle = bundle_at(system, index);
    bundle.pivot_rows = 3;
    bundle.has_generals = false;
    return bundle;
}

WIDE_INLINE bool is_angular(const joint_bundle *bundle, size_t row)
{
    return bundle->has_generals ? CRM_ANGULAR_AXES >> bundle->layout->rows[row].axis & 1 : row >= bundle->pivot_rows;
}

WIDE_INLINE wide_vec3 *direction_of(const joint_bundle *bundle, size_t row)
{
    return &bundle->directions[row - bundle->pivot_rows];
}

WIDE_INLINE joint_general_row *general_of(const joint_bundle *bundle, size_t row)
{
    return &bundle->generals[row - bundle->pivot_rows];
}

WIDE_INLINE joint_bound *bound_of(const joint_bundle *bundle, size_t row)
{
    CRM_ASSERT(row >= bundle->lock_count && row < bundle->row_count);
    return &bundle->bounds[row - bundle->lock_count];
}

WIDE_INLINE joint_law *law_of(const joint_bundle *bundle, size_t row)
{
    CRM_ASSERT(row >= bundle->lock_count && row < bundle->row_count);
    return &bundle->laws[row - bundle->lock_count];
}

/* The change of an inactive row, and zero where the row is active. */
WIDE_INLINE wide fixed_change_of(const joint_bundle *bundle, size_t row)
{
    return wide_keep(wide_not(bound_of(bundle, row)->is_active), bundle->rows[row].change);
}

WIDE_INLINE wide_motion no_motion(void) { return (wide_motion){wide_vec3_zero(), wide_vec3_zero()}; }

/* Skipping a row that is idle in every lane can change the sign of a zero, and so make bits depend on the width. Adding
 * +0 removes that sign from whatever leaves the solver. */
WIDE_INLINE wide unsigned_zero(wide a) { return wide_add(a, wide_zero()); }

/* The part of a system that one call of a pass works on: bundles of joints, or of bodies. */
typedef void system_pass(const crm_joint_system *system, uint32_t first, uint32_t end);

#endif
