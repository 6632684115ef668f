/* Products with a bundle's Jacobian: J v, and J^T lambda. bundle.h gives the forms of its rows. */
#ifndef CAROM_SOLVER_JOINTS_ROWS_H
#define CAROM_SOLVER_JOINTS_ROWS_H

#include "solver/joints/bundle.h"

/* A motion or an impulse for each side. */
typedef struct motion_pair {
    wide_motion of[2];
} motion_pair;

WIDE_INLINE wide component(wide_vec3 a, size_t axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

WIDE_INLINE wide motion_dot(wide_motion a, wide_motion b)
{
    return wide_add(wide_dot(a.linear, b.linear), wide_dot(a.angular, b.angular));
}

WIDE_INLINE wide_motion motion_add_scaled(wide_motion a, wide_motion b, wide s)
{
    return wide_motion_add(a, wide_motion_scale(b, s));
}

WIDE_INLINE wide_motion motion_sub_scaled(wide_motion a, wide_motion b, wide s)
{
    return wide_motion_sub(a, wide_motion_scale(b, s));
}

/* The vector, at no more than that length. */
WIDE_INLINE wide_vec3 shortened(wide_vec3 vector, wide limit)
{
    const wide squared = wide_length_squared(vector), limit_squared = wide_square(limit);
    const wide_mask is_long = wide_greater(squared, limit_squared);
    if (!wide_any(is_long)) return vector;
    return wide_scale(vector, wide_select(is_long, wide_sqrt(wide_div(limit_squared, squared)), wide_one()));
}

/* One side of any row, written out. */
WIDE_INLINE wide_motion jacobian_of(const joint_bundle *bundle, size_t row, size_t side)
{
    if (row >= bundle->pivot_rows)
        return is_angular(bundle, row) ? (wide_motion){wide_vec3_zero(), *direction_of(bundle, row)}
                                       : general_of(bundle, row)->of[side];
    const wide_vec3 axis = {wide_splat((float)(row == 0)), wide_splat((float)(row == 1)),
                            wide_splat((float)(row == 2))};
    return (wide_motion){axis, wide_cross(bundle->work->arm[side], axis)};
}

/* The velocities of a pivot's three rows. */
WIDE_INLINE wide_vec3 pivot_velocity(const joint_bundle *bundle, const motion_pair *motions)
{
    return wide_vec3_sub(wide_motion_at(motions->of[PARENT], bundle->work->arm[PARENT]),
                         wide_motion_at(motions->of[CHILD], bundle->work->arm[CHILD]));
}

/* That of any other row. */
WIDE_INLINE wide row_velocity(const joint_bundle *bundle, size_t row, const motion_pair *motions)
{
    if (is_angular(bundle, row))
        return wide_dot(*direction_of(bundle, row),
                        wide_vec3_sub(motions->of[PARENT].angular, motions->of[CHILD].angular));
    const joint_general_row *const jacobian = general_of(bundle, row);
    return wide_sub(motion_dot(jacobian->of[PARENT], motions->of[PARENT]),
                    motion_dot(jacobian->of[CHILD], motions->of[CHILD]));
}

/* A sum of impulses along rows starts with the pivot's. The child gets the opposite of its side of the sum. */
WIDE_INLINE motion_pair pivot_impulses(const joint_bundle *bundle, const wide *impulses)
{
    if (!bundle->pivot_rows) return (motion_pair){{no_motion(), no_motion()}};
    const wide_vec3 linear = {impulses[0], impulses[1], impulses[2]};
    return (motion_pair){{{linear, wide_cross(bundle->work->arm[CHILD], linear)},
                          {linear, wide_cross(bundle->work->arm[PARENT], linear)}}};
}

WIDE_INLINE void add_row_impulse(const joint_bundle *bundle, size_t row, wide impulse, motion_pair *sum)
{
    if (is_angular(bundle, row)) {
        const wide_vec3 angular = wide_scale(*direction_of(bundle, row), impulse);
        sum->of[CHILD].angular = wide_vec3_add(sum->of[CHILD].angular, angular);
        sum->of[PARENT].angular = wide_vec3_add(sum->of[PARENT].angular, angular);
    } else {
        sum->of[CHILD] = motion_add_scaled(sum->of[CHILD], general_of(bundle, row)->of[CHILD], impulse);
        sum->of[PARENT] = motion_add_scaled(sum->of[PARENT], general_of(bundle, row)->of[PARENT], impulse);
    }
}

/* `impulses` has one for each row. */
WIDE_INLINE motion_pair sum_of_rows(const joint_bundle *bundle, const wide *impulses)
{
    motion_pair sum = pivot_impulses(bundle, impulses);
    for (size_t row = bundle->pivot_rows; row < bundle->row_count; row++)
        add_row_impulse(bundle, row, impulses[row], &sum);
    return sum;
}

/* What a solve is for. */
typedef enum solve_kind {
    VELOCITY,   /* from each row's target, into its change */
    POSITION,   /* from its shift, into the same */
    RELAXATION, /* to keep every active row's velocity as it is; adds to its change */
    UNKEPT,     /* a backward pass for a repeated bundle, whose rows keep only what its last one finds */
} solve_kind;

#endif
