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

/* Where a bundle's parts start, in bytes. They follow one another, and their sizes depend on its layout. */
typedef struct joint_offsets {
    uint32_t lower, responses, frames, bounds, directions, generals, end;
} joint_offsets;

typedef struct joint_head {
    joint_offsets offsets;
    bool is_revised; /* its active set has changed since it was factored */
    wide_mask b_is_child, may_be_redundant;
    wide_mask is_hindered; /* one of its bodies has axis locks */
    wide_vec3 anchor[2];   /* a's and b's, from their centres of mass and in their axes */
    wide_vec3 apart;       /* from a's centre of mass to b's, at the step's start */
    wide reach;            /* the longer of the dynamic bodies' arms, plus its radius of gyration */
    wide_vec3 arm[2];      /* the child's and the parent's, in the world's axes at mid substep */
    wide inverse_mass;     /* of its two bodies */
    wide compliance;       /* the regularisation of its rows, as a fraction of their inverse mass */
    wide correction_size, turn_squared, travel; /* see crm_joint_load */
    wide_vec3 total;                            /* the step's linear impulse on b so far */
} joint_head;

/* What only joints with more than a pivot need. */
typedef struct joint_frames {
    wide_quat of[2];       /* a's and b's, in their bodies' axes */
    wide_vec3 lock_torque; /* the last impulse of the angular locks, in the world's axes */
    wide_vec3 total;       /* the step's angular impulse on b so far, about its frame */
    wide turns, phase;     /* see crm_winding */
    /* The rows that are active in some lane, which are all that the factor holds. Both count from after the pivot's. */
    uint8_t live_count, live[CRM_MAX_JOINT_ROWS];
} joint_frames;

/* A row asks for  J v + compliance * change = target,  and then for  J dx = shift  of the poses. */
typedef struct joint_row {
    wide impulse; /* the warm start */
    wide change;  /* what the solve adds to it */
    wide target;
    wide shift; /* becomes the multiplier of the position correction */
    wide inverse_pivot;
    wide partial; /* y of tree.c, between the forward pass and the backward one */
} joint_row;

/* The state of a row that is not a lock. It is active, and so in the factor, unless its impulse is at a bound. */
typedef struct joint_bound {
    wide_quad law[2]; /* what the user set: see laws.c */
    wide mass;        /* that the row moves while the joint's own locks hold; only for a spring */
    wide min, max;    /* of the impulse */
    wide compliance;
    wide_mask is_active;
    wide fixed_change; /* that takes an inactive row to its bound; otherwise 0 */
    /* A limit is inactive between these two velocities. `drift` is its shift, less the part that its target gives. */
    wide low_target, high_target, drift;
} joint_bound;

typedef struct joint_general_row {
    wide_motion of[2];
    wide value; /* at which a lock holds */
} joint_general_row;

/* A bundle's parts. */
typedef struct joint_bundle {
    const crm_joint_layout *layout;
    const wide_lanes *lanes;
    size_t pivot_rows, lock_count, row_count;
    bool has_generals;
    joint_head *head;
    joint_row *rows;
    wide *lower;            /* L of the factor L D L^T, below its diagonal */
    wide_motion *responses; /* the parent's to each row, less the earlier rows' share; not for an iterated joint */
    joint_frames *frames;
    joint_bound *bounds;
    wide_vec3 *directions;       /* by row, after the pivot's */
    joint_general_row *generals; /* likewise; only if some row needs them */
} joint_bundle;

WIDE_INLINE size_t triangle(size_t later, size_t earlier) { return later * (later - 1) / 2 + earlier; }

WIDE_INLINE uint32_t after(uint32_t offset, size_t bytes) { return offset + (uint32_t)bytes; }

WIDE_INLINE joint_offsets offsets_of(const crm_joint_layout *layout, bool is_iterated)
{
    const size_t rows = layout->row_count, others = rows - (crm_is_pivot(layout) ? 3 : 0);
    const uint32_t linear = crm_axes_in_use(layout) & ~(uint32_t)CRM_ANGULAR_AXES;
    joint_offsets at;
    at.lower = after(sizeof(joint_head), rows * sizeof(joint_row));
    at.responses = after(at.lower, triangle(rows, 0) * sizeof(wide));
    at.frames = after(at.responses, is_iterated ? 0 : rows * sizeof(wide_motion));
    at.bounds = after(at.frames, others ? sizeof(joint_frames) : 0);
    at.directions = after(at.bounds, (rows - layout->lock_count) * sizeof(joint_bound));
    at.generals = after(at.directions, others * sizeof(wide_vec3));
    at.end =
        after(at.generals, linear != (others < rows ? CRM_ALONG_AXES : 0) ? others * sizeof(joint_general_row) : 0);
    return at;
}

/* A ball joint with nothing else. Nets and chains are made of them, so hot kernels have a copy for this layout. */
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

WIDE_INLINE bool is_plain_ball(const crm_joint_layout *layout)
{
    return layout->row_count == 3 && crm_is_pivot(layout);
}

WIDE_INLINE joint_head *head_at(const crm_joint_system *system, uint32_t index)
{
    CRM_ASSERT(index < system->bundle_count);
    return (joint_head *)(system->lines + system->bundles[index].first_line);
}

WIDE_INLINE const wide_lanes *lanes_at(const crm_joint_system *system, uint32_t index)
{
    return (const wide_lanes *)system->lanes + index;
}

WIDE_INLINE joint_bundle bundle_with(const crm_joint_system *system, uint32_t index, const crm_joint_layout *layout,
                                     joint_offsets at)
{
    char *const start = (char *)head_at(system, index);
    return (joint_bundle){layout,
                          lanes_at(system, index),
                          crm_is_pivot(layout) ? 3 : 0,
                          layout->lock_count,
                          layout->row_count,
                          at.end > at.generals,
                          (joint_head *)start,
                          (joint_row *)(start + sizeof(joint_head)),
                          (wide *)(start + at.lower),
                          (wide_motion *)(start + at.responses),
                          (joint_frames *)(start + at.frames),
                          (joint_bound *)(start + at.bounds),
                          (wide_vec3 *)(start + at.directions),
                          (joint_general_row *)(start + at.generals)};
}

WIDE_INLINE joint_bundle bundle_at(const crm_joint_system *system, uint32_t index)
{
    return bundle_with(system, index, layout_at(system, index), head_at(system, index)->offsets);
}

/* It has no parts after its responses, so its offsets hold for an iterated system too. */
WIDE_INLINE joint_bundle plain_ball_at(const crm_joint_system *system, uint32_t index)
{
    return bundle_with(system, index, &PLAIN_BALL, offsets_of(&PLAIN_BALL, false));
}

WIDE_INLINE bool is_angular_pivot(const crm_joint_system *system, uint32_t index)
{
    const joint_bundle bundle = bundle_at(system, index);
    return bundle.pivot_rows && !bundle.has_generals;
}

WIDE_INLINE joint_bundle angular_pivot_at(const crm_joint_system *system, uint32_t index)
{
    joint_bundle bundle = bundle_at(system, index);
    bundle.pivot_rows = 3;
    bundle.has_generals = false;
    return bundle;
}

/* Runs the statement with `bundle` defined. It is compiled three times: for plain ball joints; for a pivot whose other
 * rows are all angular, as in a hinge, a weld or a ragdoll's joint; and for any. */
#define WITH_BUNDLE(system, index, statement)                        \
    if (is_plain_ball(layout_at(system, index))) {                   \
        const joint_bundle bundle = plain_ball_at(system, index);    \
        statement;                                                   \
    } else if (is_angular_pivot(system, index)) {                    \
        const joint_bundle bundle = angular_pivot_at(system, index); \
        statement;                                                   \
    } else {                                                         \
        const joint_bundle bundle = bundle_at(system, index);        \
        statement;                                                   \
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

WIDE_INLINE wide_motion no_motion(void) { return (wide_motion){wide_vec3_zero(), wide_vec3_zero()}; }

/* Skipping a row that is idle in every lane can change the sign of a zero, and so make bits depend on the width. Adding
 * +0 removes that sign from whatever leaves the solver. */
WIDE_INLINE wide unsigned_zero(wide a) { return wide_add(a, wide_zero()); }

/* The part of a system that one call of a pass works on: bundles of joints, or of bodies. */
typedef void system_pass(const crm_joint_system *system, uint32_t first, uint32_t end);

#endif
