/* Where a constraint holds its two bodies, and how they answer an impulse there. One constraint a lane. */
#ifndef CAROM_SOLVER_GRIP_H
#define CAROM_SOLVER_GRIP_H

#include "body/wide_body.h"

typedef struct wide_grip {
    wide_vec3 arm_a, arm_b; /* from the centres of mass */
    wide_response a, b;
} wide_grip;

/* Velocity of b's point as seen from a's. */
WIDE_INLINE wide_vec3 relative_velocity(const wide_grip *grip, wide_motion a, wide_motion b)
{
    return wide_vec3_sub(wide_motion_at(b, grip->arm_b), wide_motion_at(a, grip->arm_a));
}

/* Gives the impulse to b, and its opposite to a. Its angular part counts only if it `has_torque`. */
WIDE_INLINE void push_apart(const wide_grip *grip, wide_motion impulse, bool has_torque, wide_motion *a, wide_motion *b)
{
    wide_vec3 angular_a = wide_cross(grip->arm_a, impulse.linear), angular_b = wide_cross(grip->arm_b, impulse.linear);
    if (has_torque) {
        angular_a = wide_vec3_add(angular_a, impulse.angular);
        angular_b = wide_vec3_add(angular_b, impulse.angular);
    }
    *a = wide_motion_sub(*a, wide_respond(&grip->a, impulse.linear, angular_a));
    *b = wide_motion_add(*b, wide_respond(&grip->b, impulse.linear, angular_b));
}

/* The traces of a body's inverse mass and inverse inertia. */
WIDE_INLINE wide mobility(const wide_response *body)
{
    return wide_add(wide_add(body->inverse_mass.x, body->inverse_mass.y), body->inverse_mass.z);
}
WIDE_INLINE wide turnability(const wide_response *body)
{
    return wide_add(wide_add(body->inverse_inertia.xx, body->inverse_inertia.yy), body->inverse_inertia.zz);
}

/* The lesser of the yields that are not zero. */
WIDE_INLINE wide lesser_yield(wide a, wide b)
{
    return wide_select(wide_greater(wide_min(a, b), wide_zero()), wide_min(a, b), wide_max(a, b));
}

/* One relative speed or spin, as what it asks of each body, and what a unit impulse along it does to each. */
typedef struct yield_row {
    wide_vec3 turn_a, turn_b, spin_a, spin_b;
} yield_row;

WIDE_INLINE yield_row row_of(const wide_grip *grip, wide_vec3 turn_a, wide_vec3 turn_b)
{
    return (yield_row){turn_a, turn_b, wide_symmetric_times(grip->a.inverse_inertia, turn_a),
                       wide_symmetric_times(grip->b.inverse_inertia, turn_b)};
}

WIDE_INLINE yield_row row_along(const wide_grip *grip, wide_vec3 axis)
{
    return row_of(grip, wide_cross(grip->arm_a, axis), wide_cross(grip->arm_b, axis));
}

WIDE_INLINE wide by_turning(yield_row rate, yield_row impulse)
{
    return wide_add(wide_dot(rate.turn_a, impulse.spin_a), wide_dot(rate.turn_b, impulse.spin_b));
}

WIDE_INLINE wide by_moving(const wide_grip *grip, wide_vec3 rate, wide_vec3 impulse)
{
    return wide_dot(rate, wide_vec3_mul(wide_vec3_add(grip->a.inverse_mass, grip->b.inverse_mass), impulse));
}

/* Moves the impulse to where it would stop the rate, but within the limit. Returns the change. */
WIDE_INLINE wide resist_within(wide *impulse, wide rate, wide mass, wide limit)
{
    const wide old = *impulse;
    *impulse = wide_clamp(wide_sub_product(old, mass, rate), wide_neg(limit), limit);
    return wide_sub(*impulse, old);
}

#endif
