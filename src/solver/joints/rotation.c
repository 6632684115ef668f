/* The free rotation of links over a part of a substep. Nearly all turn so little that the implicit midpoint rule is
 * exact to rounding, at a third of the cost of body/free_rotation.c. In the principal frame, with moments I:
 *
 *     w' - w = t f((w + w') / 2),     f(w)_x = w_y w_z (I_y - I_z) / I_x,  and so on
 *
 * The body then turns by the Cayley transform of t (w + w') / 2, which conserves angular momentum and energy (Austin,
 * Krishnaprasad and Wang, "Almost Poisson integration of rigid body systems", 1993). */
#include "solver/joints/rotation.h"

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

WIDE_INLINE void find_axes(const link_bundle *links, link_drift *drift)
{
    const wide turn_squared = wide_length_squared(drift->angle);
    drift->is_small = wide_less(turn_squared, links->small_turn_squared);
    /* The Cayley transform turns by 2 atan(x / 2), so x is stretched to make up for that. */
    drift->half_time = wide_mul(horner(turn_squared, wide_splat(0.5f / 12), 0.5f), drift->time);
    if (drift->axes || !wide_any(is_gyroscopic(links))) return;
    drift->found_axes = wide_axes_of(wide_quat_mul(drift->state.rotation, links->inertia.axes));
    drift->axes = &drift->found_axes;
}

/* (w' - w) / 2, in the world's axes at the start. */
WIDE_INLINE wide_vec3 half_change_of_spin(const link_bundle *links, const link_drift *drift)
{
    if (!wide_any(is_gyroscopic(links))) return wide_vec3_zero();
    const wide_vec3 spin = wide_into_axes(*drift->axes, drift->state.angular_velocity),
                    coefficients = wide_scale(links->euler, drift->half_time);
    wide_vec3 change = euler_change(coefficients, spin);
    for (size_t i = 0; i < 2; i++) change = euler_change(coefficients, wide_vec3_add(spin, change));
    return wide_vec3_keep(is_gyroscopic(links), wide_out_of_axes(*drift->axes, change));
}

/* The turn is the quaternion (half, 1) times a cosine. It is about the middle spin, and so leaves that alone. */
WIDE_INLINE wide_angular_state after_small_turn(const link_bundle *links, const link_drift *drift)
{
    const wide_vec3 change = drift->change, middle = wide_vec3_add(drift->state.angular_velocity, change),
                    half = wide_vec3_flushed(wide_scale(middle, drift->half_time));
    const wide squared = wide_length_squared(half),
               cosine = horner(squared, horner(squared, wide_splat(0.375f), -0.5f), 1);
    const wide_quat turned = wide_quat_mul(wide_quad_of(half, wide_one()), drift->state.rotation);
    wide_angular_state after = {wide_quad_of(wide_scale(wide_xyz(turned), cosine), wide_mul(turned.w, cosine)), middle};
    if (!wide_any(is_gyroscopic(links))) return after;
    const wide_vec3 once = wide_cross(half, change), swept = wide_vec3_add(once, wide_cross(half, once));
    const wide_vec3 spin = wide_add_scaled(wide_vec3_add(middle, change), swept, horner(squared, wide_splat(-2), 2));
    after.angular_velocity = wide_vec3_select(is_gyroscopic(links), spin, middle);
    return after;
}

void WIDE_NAME(crm_turn_links)(const crm_bodies *bodies, const link_bundle *links, const wide_vec3 *angle,
                               wide_angular_state *state)
{
    *state = wide_integrate_rotation(*state, *angle, links->flags.of, WIDE_AT(bodies->inertia, links->rows.of));
}

void WIDE_NAME(crm_drift_rotations)(const crm_bodies *bodies, const link_bundle *links, link_drift *drifts,
                                    uint32_t count)
{
    for (size_t i = 0; i < count; i++) find_axes(&links[i], &drifts[i]);
    for (size_t i = 0; i < count; i++) drifts[i].change = half_change_of_spin(&links[i], &drifts[i]);
    for (size_t i = 0; i < count; i++) {
        link_drift *const drift = &drifts[i];
        if (wide_all(drift->is_small)) {
            drift->state = after_small_turn(&links[i], drift);
            continue;
        }
        const wide_angular_state small = after_small_turn(&links[i], drift);
        WIDE_NAME(crm_turn_links)(bodies, &links[i], &drift->angle, &drift->state);
        drift->state = wide_angular_state_select(drift->is_small, small, drift->state);
    }
}
