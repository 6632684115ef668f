/* The free rotation of links over a part of a substep. Nearly all turn so little that the implicit midpoint rule is
 * exact to rounding, at a third of the cost of body/free_rotation.c. In the principal frame, with moments I:
 *
 *     w' - w = t f((w + w') / 2),     f(w)_x = w_y w_z (I_y - I_z) / I_x,  and so on
 *
 * The body then turns by the Cayley transform of t (w + w') / 2, which conserves angular momentum and energy (Austin,
 * Krishnaprasad and Wang, "Almost Poisson integration of rigid body systems", 1993). */
#include "solver/joints/passes.h"

/* Two iterations solve the rule to 1e-6 up to this turn. */
#define SMALL_TURN 0.05f /* rad */

WIDE_INLINE wide_mask is_gyroscopic(const link_bundle *links)
{
    return wide_has_flag(links->flags.of, CRM_BODY_GYROSCOPIC);
}

void WIDE_NAME(crm_prepare_drift)(link_bundle *links)
{
    links->small_turn_squared =
        wide_keep(wide_not(has_angular_lock(links->flags.of)), wide_splat(SMALL_TURN * SMALL_TURN));
    if (!wide_any(is_gyroscopic(links))) return;
    const wide_vec3 inverse = links->inertia.inverse_moments;
    links->euler = wide_vec3_keep(
        is_gyroscopic(links), (wide_vec3){wide_sub(wide_div(inverse.x, inverse.y), wide_div(inverse.x, inverse.z)),
                                          wide_sub(wide_div(inverse.y, inverse.z), wide_div(inverse.y, inverse.x)),
                                          wide_sub(wide_div(inverse.z, inverse.x), wide_div(inverse.z, inverse.y))});
    /* No real body has a coefficient above 1, but one whose inertia was set by hand may. */
    const wide_vec3 squares = wide_vec3_mul(links->euler, links->euler);
    links->small_turn_squared =
        wide_div(links->small_turn_squared, wide_max(wide_max(squares.x, squares.y), wide_max(squares.z, wide_one())));
}

WIDE_INLINE wide_vec3 euler_change(wide_vec3 coefficients, wide_vec3 w)
{
    return wide_vec3_mul(coefficients, (wide_vec3){wide_mul(w.y, w.z), wide_mul(w.z, w.x), wide_mul(w.x, w.y)});
}

/* (w' - w) / 2, in the world's axes at the start. */
WIDE_INLINE wide_vec3 half_change_of_spin(const link_bundle *links, wide half_time, const wide_axes *axes,
                                          const wide_angular_state *state)
{
    if (!wide_any(is_gyroscopic(links))) return wide_vec3_zero();
    wide_axes found;
    if (!axes) {
        found = wide_axes_of(wide_quat_mul(state->rotation, links->inertia.axes));
        axes = &found;
    }
    const wide_vec3 spin = wide_into_axes(*axes, state->angular_velocity),
                    coefficients = wide_scale(links->euler, half_time);
    wide_vec3 change = euler_change(coefficients, spin);
    for (size_t i = 0; i < 2; i++) change = euler_change(coefficients, wide_vec3_add(spin, change));
    return wide_vec3_keep(is_gyroscopic(links), wide_out_of_axes(*axes, change));
}

WIDE_INLINE wide_angular_state after_small_turn(const link_bundle *links, float time, wide turn_squared,
                                                const wide_axes *axes, const wide_angular_state *state)
{
    /* The Cayley transform turns by 2 atan(x / 2), so x is stretched to make up for that. */
    const wide half_time = wide_times(wide_add(wide_one(), wide_times(turn_squared, 1.0f / 12)), 0.5f * time);
    const wide_vec3 change = half_change_of_spin(links, half_time, axes, state),
                    middle = wide_vec3_add(state->angular_velocity, change),
                    half = wide_vec3_flushed(wide_scale(middle, half_time));
    const wide squared = wide_length_squared(half),
               cosine = horner(squared, horner(squared, wide_splat(0.375f), -0.5f), 1);
    const wide_quat turn = wide_quad_of(wide_scale(half, cosine), cosine);
    wide_angular_state after = {wide_quat_mul(turn, state->rotation), middle};
    if (wide_any(is_gyroscopic(links))) /* the turn is about `middle`, and so leaves it alone */
        after.angular_velocity =
            wide_vec3_select(is_gyroscopic(links), wide_vec3_add(middle, wide_rotate(turn, change)), middle);
    return after;
}

void WIDE_NAME(crm_turn_links)(const crm_bodies *bodies, const link_bundle *links, const wide_vec3 *angle,
                               wide_angular_state *state)
{
    *state = wide_integrate_rotation(*state, *angle, links->flags.of, WIDE_AT(bodies->inertia, links->rows.of));
}

void WIDE_NAME(crm_drift_rotation)(const crm_bodies *bodies, const link_bundle *links, float time,
                                   const wide_vec3 *angle, const wide_axes *axes, wide_angular_state *state)
{
    const wide turn_squared = wide_length_squared(*angle);
    const wide_mask is_small = wide_less(turn_squared, links->small_turn_squared);
    const wide_angular_state small = after_small_turn(links, time, turn_squared, axes, state);
    if (wide_all(is_small)) {
        *state = small;
        return;
    }
    WIDE_NAME(crm_turn_links)(bodies, links, angle, state);
    *state = wide_angular_state_select(is_small, small, *state);
}
