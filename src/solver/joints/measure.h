/* What measuring a bundle hands from its geometry to its laws. */
#ifndef CAROM_SOLVER_JOINTS_MEASURE_H
#define CAROM_SOLVER_JOINTS_MEASURE_H

#include "solver/joints/axes.h"
#include "solver/joints/rows.h"

/* A link's node from its start_rotation on, and from its middle_rotation on. */
typedef struct link_start {
    wide_quat rotation;
    wide_vec3 displacement;
    wide zero;
    wide_vec3 velocity;
    wide unused;
    wide_vec3 spin;
    wide also_unused;
} link_start;

typedef struct link_middle {
    wide_quat rotation;
    wide_vec3 spin;
    wide load;
} link_middle;

typedef struct measurement {
    const crm_joint_system *system;
    const joint_bundle *bundle;
    float h, first_drift;
    bool has_drifted;   /* otherwise the middle is the start */
    bool is_swept_ball; /* a plain ball joint in an iterated system, where a is the child; known when compiling */
    const link_start *start[2]; /* of a and b */
    const link_middle *middle[2];
    /* Set only with general rows. */
    wide lever[2];       /* the length of a's and b's arms, to where the forces act */
    wide inverse_radius; /* the greatest curvature of a rope's path */
} measurement;

/* Both bodies at one moment, a first. */
typedef struct joint_moment {
    wide_quat rotation[2];
    wide_vec3 displacement[2]; /* since the step began */
    wide_vec3 arm[2];
    motion_pair velocity;
    wide_vec3 offset; /* from a's frame to b's */
} joint_moment;

/* One axis in this substep. */
typedef struct axis_state {
    wide start, middle; /* its position */
    wide rate;          /* at the middle, before any force */
    wide curvature;     /* its rate at the start, less `rate`: see substep.c */
    wide scale;         /* a length that is large for it, or 1 rad */
} axis_state;

/* The Jacobian of a row that is not angular, for a and b, and the position that it is the derivative of. */
typedef struct general_reading {
    wide position;
    motion_pair jacobian;
    wide radius; /* of the path that keeps the position; infinite if that is straight */
} general_reading;

WIDE_INLINE wide_motion force_at(wide_vec3 direction, wide_vec3 arm)
{
    return (wide_motion){direction, wide_cross(arm, direction)};
}

/* From a's frame to b's. */
WIDE_INLINE wide_vec3 offset_of(const joint_head *head, const wide_vec3 arms[2], wide_vec3 moved_a, wide_vec3 moved_b)
{
    return wide_vec3_add(wide_vec3_add(head->apart, wide_vec3_sub(arms[1], arms[0])), wide_vec3_sub(moved_b, moved_a));
}

/* An axis may have a limit, a motor and friction, which share a Jacobian. */
WIDE_INLINE size_t first_row_on(const joint_bundle *bundle, uint32_t axis)
{
    size_t row = bundle->pivot_rows;
    while (bundle->layout->rows[row].axis != axis) row++;
    return row;
}

/* Turns what is measured from a to b into what is measured from the child to the parent, and back. */
WIDE_INLINE wide_vec3 towards_parent(const joint_bundle *bundle, wide_vec3 a)
{
    return wide_vec3_flip_sign(a, wide_vec3_all(wide_keep(bundle->head->b_is_child, wide_splat(-1))));
}

/* The lanes' settings, from this offset on. */
WIDE_INLINE wide_records settings_at(const crm_joint_system *system, const joint_bundle *bundle, size_t offset)
{
    const crm_joints *const joints = system->scene->joints;
    wide_records records =
        WIDE_AT(joints->settings_pool.items, wide_gather_indices(joints->settings, bundle->lanes->joint).of);
    for (size_t lane = 0; lane < WIDE_LANES; lane++) records.at[lane] += offset;
    return records;
}

/* Where side a's or b's centre of mass was at the step's start. The world's is the joint's pin. */
WIDE_INLINE wide_records positions_of(const crm_scene *scene, wide_index joints, wide_index rows)
{
    wide_records positions;
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        positions.at[lane] =
            (char *)(rows.of[lane] ? &scene->bodies->position[rows.of[lane]] : &scene->joints->pin[joints.of[lane]]);
    return positions;
}

WIDE_INLINE wide_index rows_of_side(const crm_scene *scene, wide_index joints, size_t side)
{
    wide_index rows;
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        rows.of[lane] = crm_body_row(scene->bodies, scene->joints->ends[joints.of[lane]].of[side].body);
    return rows;
}

/* The body rows of the child or of the parent. */
WIDE_INLINE wide_index rows_of_role(const crm_joint_system *system, const joint_bundle *bundle, size_t role)
{
    wide_index rows;
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        rows.of[lane] =
            crm_body_row(system->scene->bodies,
                         bundle->lanes->slots[(bundle->lanes->flags.of[lane] & CRM_B_IS_CHILD) != role].of[lane]);
    return rows;
}

WIDE_INLINE float step_length(const crm_joint_system *system)
{
    return system->substep.h / system->substep.step_fraction;
}

/* A joint that the user moves (see crm_joint_note_edit) closes an error of this size at a steady velocity, by the
 * step's end. */
typedef struct joint_drive {
    wide rate; /* the velocity, over the error */
    wide rest; /* the share of the error that is left to the position correction */
} joint_drive;

WIDE_INLINE bool is_driven(const crm_joint_system *system, const joint_bundle *bundle)
{
    return system->substep.h > 0 && wide_any(wide_greater(bundle->head->travel, wide_zero()));
}

WIDE_INLINE joint_drive drive_of(const crm_joint_system *system, const joint_bundle *bundle, wide error)
{
    if (!is_driven(system, bundle)) return (joint_drive){wide_zero(), wide_one()};
    const float time_left = step_length(system) - system->substep.time;
    const wide most = wide_times(wide_max(bundle->head->travel, wide_zero()), time_left / step_length(system));
    const wide share = wide_min(wide_mul(most, wide_inverse_or_zero(error)), wide_one());
    return (joint_drive){wide_times(share, 1 / time_left), wide_sub(wide_one(), share)};
}

/* The share of an error that is left after the stretch that this impulse is allowed: see CRM_JOINT_STRETCH. */
WIDE_INLINE wide beyond_stretch(const crm_joint_system *system, const joint_bundle *bundle, wide impulse, wide error)
{
    const float multiplier = system->substep.multiplier,
                scale = CRM_JOINT_STRETCH * system->substep.h * multiplier * multiplier;
    const wide stretch =
        wide_keep(bundle->head->may_be_redundant, wide_times(wide_mul(impulse, bundle->head->inverse_mass), scale));
    return wide_select(wide_greater(error, stretch), wide_div(wide_sub(error, stretch), error), wide_zero());
}

/* These set the Jacobians of the rows after the pivot's, the locks' targets, and the other axes' states in `axes`. */
void WIDE_NAME(crm_measure_angular_rows)(const measurement *m, axis_state *axes);
void WIDE_NAME(crm_measure_linear_rows)(measurement *m, axis_state *axes);

/* Eases the rows that axis locks leave little freedom. */
void WIDE_NAME(crm_yield_to_axis_locks)(const crm_joint_system *system, uint32_t bundle_index);

/* The row of a gear, a rack or a pulley. */
void WIDE_NAME(crm_read_transmission)(const crm_joint_system *system, const joint_bundle *bundle,
                                      const joint_moment *moment, general_reading *reading);

/* Sets the targets and bounds of the rows that are not locks. `axes` is indexed by axis. */
void WIDE_NAME(crm_apply_laws)(const crm_joint_system *system, const joint_bundle *bundle, const axis_state *axes);
/* The same for an impact, in which only what is rigid takes part. */
void WIDE_NAME(crm_apply_impact_laws)(const joint_bundle *bundle, const axis_state *axes);

/* Sweeps leave a long chain springy, with a stiffness in proportion to how fast its warm start grows. So that takes
 * this much more than each change. Symmetric sweeps are stable with up to 1. */
#define WARM_START_LEAD 0.8f

/* Adds the last solve's change to a row's impulse, and returns the sum. */
WIDE_INLINE wide commit_row(const joint_bundle *bundle, size_t row, bool leads)
{
    const wide change = bundle->rows[row].change, impulse = unsigned_zero(wide_add(bundle->impulses[row], change));
    bundle->impulses[row] = leads ? unsigned_zero(wide_add(impulse, wide_times(change, WARM_START_LEAD))) : impulse;
    return impulse;
}

/* Commits a pivot's rows, and adds them to the step's total. Returns the square of their correction's size. */
WIDE_INLINE wide commit_pivot(const joint_bundle *bundle, bool is_iterated)
{
    const joint_row *const rows = bundle->rows;
    const wide_vec3 impulse = {commit_row(bundle, 0, is_iterated), commit_row(bundle, 1, is_iterated),
                               commit_row(bundle, 2, is_iterated)};
    bundle->head->total = wide_vec3_add(bundle->head->total, towards_parent(bundle, impulse));
    return wide_length_squared((wide_vec3){rows[0].shift, rows[1].shift, rows[2].shift});
}

#endif
