/* Torque-free rotation of a rigid body, which obeys Euler's equations in its principal frame:
 *
 *     dL/dt = L x w,    w = I^-1 L
 *
 * They are integrated by splitting the kinetic energy. With inverse principal moments a, b and c, b being the middle
 * one:
 *
 *     E = b |L|^2 / 2  +  (a - b) Lx^2 / 2  +  (c - b) Lz^2 / 2
 *
 * Each term alone generates a uniform rotation, which is applied exactly: about L at the rate b |L|, about the body's x
 * at (a - b) Lx, and about its z at (c - b) Lz. The first commutes with the others, so a body with two equal moments (a
 * rod, a wheel) has a closed form, at any speed. Otherwise the last two alternate: half of x, then z, then half of x
 * (Strang splitting). Every rotation conserves angular momentum. After a large turn the energy is restored too, so the
 * cost is fixed.
 *
 * See McLachlan, "Explicit Lie-Poisson integration and the Euler equations" (1993). */
#include "body/free_rotation.h"

#include "core/tuning.h"

/* The state that the x and z terms act on. */
typedef struct splitting {
    wide_quat rotation; /* of the principal frame, relative to its start */
    wide_vec3 momentum; /* b L t, in the current principal frame */
} splitting;

/* Rotates the frame about its x by rate * momentum.x. The momentum is fixed in space, so it rotates the other way. */
WIDE_INLINE splitting rotate_about_x(splitting state, wide rate)
{
    const wide_quat q = state.rotation;
    const wide_vec3 m = state.momentum;
    const wide_half_angle half = wide_half_angle_of(wide_mul(rate, m.x));
    const wide c = half.cosine, s = half.sine, twice = wide_add(s, s), sine = wide_mul(twice, c),
               versine = wide_mul(twice, s);
    return (splitting){{wide_add_product(wide_mul(q.x, c), q.w, s), wide_add_product(wide_mul(q.y, c), q.z, s),
                        wide_sub_product(wide_mul(q.z, c), q.y, s), wide_sub_product(wide_mul(q.w, c), q.x, s)},
                       {m.x, wide_add(m.y, wide_sub_product(wide_mul(sine, m.z), versine, m.y)),
                        wide_sub(m.z, wide_add_product(wide_mul(sine, m.y), versine, m.z))}};
}

/* Swaps x and z. Negating y keeps the axes right-handed. */
WIDE_INLINE splitting swap_axes(splitting state)
{
    return (splitting){{state.rotation.z, wide_neg(state.rotation.y), state.rotation.x, state.rotation.w},
                       {state.momentum.z, wide_neg(state.momentum.y), state.momentum.x}};
}

/* Moves the momentum back to the energy that `start` had, at the same length, and turns the frame so that it stays
 * fixed in space. The squared components that have that length and energy lie on a line. Scaling each by 1 + k (its
 * inverse moment - their mean) gives the nearest point of it. */
WIDE_INLINE splitting restore_energy(splitting state, wide_vec3 start, wide_vec3 inverse_moments)
{
    const wide_vec3 m = state.momentum, squares = wide_vec3_mul(m, m), first = wide_vec3_mul(start, start);
    const wide length_squared = wide_length_squared(m);
    const wide mean = wide_mul(wide_dot(squares, inverse_moments), wide_inverse_or_zero(length_squared));
    const wide_vec3 spread = wide_vec3_sub(inverse_moments, wide_vec3_all(mean));
    const wide k = wide_mul(wide_dot(wide_vec3_sub(first, squares), spread),
                            wide_inverse_or_zero(wide_dot(squares, wide_vec3_mul(spread, spread))));

    /* What y gains, x and z give in fixed shares, and neither can give more than it has. */
    const wide to_x = wide_abs(wide_sub(inverse_moments.x, inverse_moments.y)),
               to_z = wide_abs(wide_sub(inverse_moments.z, inverse_moments.y));
    const wide per_range = wide_inverse_or_zero(wide_add(to_x, to_z)), from_x = wide_mul(to_z, per_range),
               from_z = wide_mul(to_x, per_range);
    const wide most =
        wide_min(wide_mul(first.x, wide_inverse_or_zero(from_x)), wide_mul(first.z, wide_inverse_or_zero(from_z)));
    const wide gain = wide_clamp(wide_add_product(wide_sub(squares.y, first.y), squares.y, wide_mul(k, spread.y)),
                                 wide_neg(first.y), most);
    const wide_vec3 restored =
        wide_vec3_flip_sign((wide_vec3){wide_sqrt(wide_max(wide_sub_product(first.x, from_x, gain), wide_zero())),
                                        wide_sqrt(wide_add(first.y, gain)),
                                        wide_sqrt(wide_max(wide_sub_product(first.z, from_z, gain), wide_zero()))},
                            m);

    const wide_quat arc = wide_quad_of(wide_cross(restored, m), wide_add(length_squared, wide_dot(restored, m)));
    const wide scale =
        wide_inverse_or_zero(wide_sqrt(wide_add(wide_length_squared(wide_xyz(arc)), wide_square(arc.w))));
    return (splitting){
        wide_quat_mul(state.rotation, wide_quad_of(wide_scale(wide_xyz(arc), scale), wide_mul(arc.w, scale))),
        restored};
}

/* In free flight the angular velocity is parallel to the angle, and the new one follows from the rotation. Only the
 * residual goes through I^-1 L: doing so for all of it would leak rounding error from a thin rod's large moments into
 * its small one. */
typedef struct spin_parts {
    wide along; /* times the angle */
    wide_vec3 residual, rounding;
} spin_parts;

WIDE_INLINE spin_parts split_spin(wide_vec3 spin, wide_vec3 angle)
{
    const wide along = wide_mul(wide_dot(spin, angle), wide_inverse_or_zero(wide_length_squared(angle)));
    const wide_vec3 rest = wide_sub_scaled(spin, angle, along);
    const wide_mask is_rounding = wide_less(wide_length_squared(rest), wide_times(wide_length_squared(spin), 1e-12f));
    return (spin_parts){along, wide_vec3_keep(wide_not(is_rounding), rest), wide_vec3_keep(is_rounding, rest)};
}

/* The residual came from contacts during the turn, and they gave none of it about a thin body's long axis. Were the
 * turn to move some onto that axis, its energy would grow by the ratio of the moments. So that ratio counts only this
 * far. */
WIDE_INLINE wide at_most_thin(wide relative_inverse_moment)
{
    return wide_min(relative_inverse_moment, wide_splat(CRM_THIN_RATIO));
}

WIDE_INLINE wide_mask is_symmetric_about_z(const wide_inertia *inertia)
{
    return wide_equal(inertia->inverse_moments.x, inertia->inverse_moments.y);
}

/* The vector with its part along the axis multiplied by the ratio. */
WIDE_INLINE wide_vec3 stretched(wide_vec3 vector, wide_vec3 axis, wide ratio)
{
    return wide_add_scaled(vector, axis, wide_mul(wide_sub(ratio, wide_one()), wide_dot(vector, axis)));
}

/* The symmetric top: a twist about its own axis, and a precession about L. */
WIDE_INLINE wide_angular_state rotate_symmetric(const wide_inertia *inertia, wide_vec3 angle, wide_angular_state body)
{
    const wide_axes axes = wide_axes_of(inertia->axes);
    const wide_vec3 inverse = inertia->inverse_moments,
                    own_axis = wide_vec3_select(is_symmetric_about_z(inertia), axes.z, axes.x);
    const wide_vec3 axis = wide_rotate(body.rotation, own_axis);
    const wide axial = wide_select(is_symmetric_about_z(inertia), inverse.z, inverse.x),
               ratio = wide_div(inverse.y, axial);
    const wide_half_angle twist = wide_half_angle_of(wide_mul(wide_sub(wide_one(), ratio), wide_dot(angle, axis)));
    const wide_quat precession = wide_quat_from_rotation_vector(stretched(angle, axis, ratio));
    const spin_parts parts = split_spin(body.angular_velocity, angle);
    const wide_vec3 momentum = stretched(parts.residual, axis, ratio), new_axis = wide_rotate(precession, axis);
    const wide old_spin = wide_dot(parts.residual, axis), along = wide_dot(momentum, new_axis);
    const wide new_spin = wide_add_product(old_spin, wide_sub(along, wide_mul(old_spin, ratio)),
                                           at_most_thin(wide_div(axial, inverse.y)));
    const wide_vec3 residual = wide_add_scaled(momentum, new_axis, wide_sub(new_spin, along));
    return (wide_angular_state){
        wide_quat_mul(precession,
                      wide_quat_mul(body.rotation, wide_quad_of(wide_scale(own_axis, twist.sine), twist.cosine))),
        wide_vec3_add(wide_rotate(precession, wide_vec3_sub(body.angular_velocity, parts.residual)), residual)};
}

static void rotate_asymmetric(const wide_inertia *inertia, const wide_vec3 *angle, wide_mask wanted,
                              wide_angular_state *body)
{
    /* Moments are taken relative to the middle one, so that the mass cancels. */
    const wide_vec3 inverse = inertia->inverse_moments;
    const wide_vec3 relative = {wide_div(inverse.x, inverse.y), wide_one(), wide_div(inverse.z, inverse.y)};
    const wide_vec3 moments = {wide_div(inverse.y, inverse.x), wide_one(), wide_div(inverse.y, inverse.z)};
    const wide_quat principal = wide_quat_mul(body->rotation, inertia->axes);
    const wide_vec3 momentum = wide_vec3_mul(moments, wide_unrotate(principal, *angle));

    const wide x_rate = wide_times(wide_sub(relative.x, wide_one()), 0.5f), z_rate = wide_sub(relative.z, wide_one());
    splitting state = {wide_quad_of(wide_vec3_zero(), wide_one()), momentum};
    const wide rates[] = {x_rate, z_rate, x_rate};
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 3; i++) state = swap_axes(rotate_about_x(state, rates[i]));
    state = swap_axes(state);
    const wide_mask is_far =
        wide_and(wanted, wide_greater(wide_length_squared(*angle),
                                      wide_splat(CRM_FREE_ROTATION_ANGLE * CRM_FREE_ROTATION_ANGLE)));
    if (wide_any(is_far)) {
        const splitting restored = restore_energy(state, momentum, relative);
        state = (splitting){wide_quat_select(is_far, restored.rotation, state.rotation),
                            wide_vec3_select(is_far, restored.momentum, state.momentum)};
    }

    const wide_quat delta =
        wide_quat_renormalize(wide_quat_mul(wide_quat_from_rotation_vector(momentum), state.rotation));
    const wide_quat new_principal = wide_quat_mul(principal, delta);
    const spin_parts parts = split_spin(body->angular_velocity, *angle);
    wide_vec3 spin = wide_scale(wide_vec3_mul(relative, state.momentum), parts.along);
    const wide_mask has_residual = wide_not(wide_vec3_equal(parts.residual, wide_vec3_zero()));
    if (wide_any(has_residual)) {
        const wide_vec3 own = wide_unrotate(principal, parts.residual), before = wide_vec3_mul(moments, own);
        const wide_vec3 after = wide_unrotate(delta, before);
        const wide_vec3 carried = {wide_add_product(own.x, wide_sub(after.x, before.x), at_most_thin(relative.x)),
                                   after.y,
                                   wide_add_product(own.z, wide_sub(after.z, before.z), at_most_thin(relative.z))};
        spin = wide_vec3_select(has_residual, wide_vec3_add(spin, carried), spin);
    }
    body->angular_velocity = wide_vec3_add(wide_rotate(new_principal, spin), parts.rounding);
    body->rotation = wide_quat_mul(new_principal, wide_quat_inverse(inertia->axes));
}

/* Advances torque-free rotation over a time t, where `angle` is the initial angular velocity times t. The result is
 * meaningful only in the `gyroscopic` lanes. */
static void rotate_torque_free(const wide_inertia *inertia, const wide_vec3 *angle, wide_mask gyroscopic,
                               wide_angular_state *body)
{
    const wide_mask is_symmetric =
        wide_or(is_symmetric_about_z(inertia), wide_equal(inertia->inverse_moments.z, inertia->inverse_moments.y));
    const wide_mask is_asymmetric = wide_and_not(gyroscopic, is_symmetric);
    const wide_angular_state start = *body;
    if (wide_any(is_asymmetric)) rotate_asymmetric(inertia, angle, is_asymmetric, body);
    if (wide_any(wide_and(gyroscopic, is_symmetric)))
        *body = wide_angular_state_select(is_symmetric, rotate_symmetric(inertia, *angle, start), *body);
}

void WIDE_NAME(crm_inverse_mass_of)(const wide_inertia *inertia, const wide_quat *rotation, const uint32_t *flags,
                                    wide_inverse_mass *inverse_mass)
{
    *inverse_mass = wide_inverse_mass_of(*inertia, *rotation, flags);
}

/* Turns by a rotation vector in world axes. */
WIDE_NO_INLINE static void turn_by(const wide_vec3 *angle, wide_quat *rotation)
{
    *rotation = wide_quat_mul(wide_quat_from_rotation_vector(*angle), *rotation);
}

/* The angular velocity that has this momentum, after the body has turned by the angle. */
static wide_vec3 spin_after_turn(const wide_inertia *inertia, const uint32_t *flags, const wide_vec3 *momentum,
                                 wide_vec3 angle, wide_quat *rotation)
{
    wide_inverse_mass inverse_mass;
    turn_by(&angle, rotation);
    WIDE_NAME(crm_inverse_mass_of)(inertia, rotation, flags, &inverse_mass);
    return wide_symmetric_times(inverse_mass.angular, *momentum);
}

/* For a body with one angular lock. The lock's torque is along its own axis, so the angular momentum keeps its other
 * two components. It does no work, so the new angular velocity is scaled to keep the energy. */
static void rotate_locked(const wide_inertia *inertia, const wide_vec3 *angle, const uint32_t *flags,
                          wide_angular_state *body)
{
    const wide_vec3 inverse = inertia->inverse_moments,
                    moments = {wide_div(wide_one(), inverse.x), wide_div(wide_one(), inverse.y),
                               wide_div(wide_one(), inverse.z)};
    const wide_quat principal = wide_quat_mul(body->rotation, inertia->axes);
    const wide_vec3 momentum =
        wide_rotate(principal, wide_vec3_mul(moments, wide_unrotate(principal, body->angular_velocity)));
    /* The midpoint rule: it turns at the angular velocity that it has half way. */
    wide_quat half_way = body->rotation;
    const wide_vec3 middle =
        spin_after_turn(inertia, flags, &momentum, wide_scale(*angle, wide_splat(0.5f)), &half_way);
    const wide time = wide_mul(wide_dot(*angle, body->angular_velocity),
                               wide_inverse_or_zero(wide_length_squared(body->angular_velocity)));
    const wide_vec3 turn = wide_add_scaled(*angle, wide_vec3_sub(middle, body->angular_velocity), time);
    const wide_vec3 spin = spin_after_turn(inertia, flags, &momentum, turn, &body->rotation);
    const wide ratio =
        wide_mul(wide_dot(body->angular_velocity, momentum), wide_inverse_or_zero(wide_dot(spin, momentum)));
    body->angular_velocity = wide_scale(spin, wide_sqrt(wide_max(ratio, wide_zero())));
}

WIDE_INLINE wide_vec3 axis_of_symmetry(const wide_inertia *inertia, wide_quat rotation)
{
    const wide_axes axes = wide_axes_of(wide_quat_mul(rotation, inertia->axes));
    return wide_vec3_select(is_symmetric_about_z(inertia), axes.z, axes.x);
}

/* Euler's equations for a symmetric body, in a frame that follows the axis but does not spin about it: the transverse
 * angular velocity rotates about the axis at the rate w_axial I_axial / I_transverse. */
void WIDE_NAME(crm_precess)(const wide_inertia *inertia, float h, wide_angular_state *body)
{
    const wide_vec3 axis = axis_of_symmetry(inertia, body->rotation), inverse = inertia->inverse_moments;
    const wide along = wide_dot(body->angular_velocity, axis);
    const wide ratio = wide_div(inverse.y, wide_select(is_symmetric_about_z(inertia), inverse.z, inverse.x));
    const wide_quat precession =
        wide_quat_from_rotation_vector(wide_scale(axis, wide_times(wide_mul(along, ratio), h)));
    const wide_vec3 transverse = wide_sub_scaled(body->angular_velocity, axis, along);
    body->angular_velocity =
        wide_vec3_add(body->angular_velocity, wide_vec3_sub(wide_rotate(precession, transverse), transverse));
}

/* A swing-twist decomposition: the twist about the axis of symmetry comes first, and then the swing of that axis. */
static void rotate_rolling(const wide_inertia *inertia, const wide_vec3 *angle, wide_angular_state *body)
{
    const wide_vec3 axis = axis_of_symmetry(inertia, body->rotation), along = wide_scale(axis, wide_dot(*angle, axis));
    const wide_quat swing = wide_quat_from_rotation_vector(wide_vec3_sub(*angle, along));
    turn_by(&along, &body->rotation);
    body->rotation = wide_quat_mul(swing, body->rotation);
    body->angular_velocity = wide_rotate(swing, body->angular_velocity);
}

void WIDE_NAME(crm_rotate_uniformly)(wide angle_x, wide angle_y, wide angle_z, wide_quat *rotation)
{
    const wide_vec3 angle = {angle_x, angle_y, angle_z};
    const wide_quat turned = wide_quat_renormalize(wide_quat_mul(wide_quat_from_rotation_vector(angle), *rotation));
    *rotation = wide_quat_select(wide_vec3_equal(angle, wide_vec3_zero()), *rotation, turned);
}

void WIDE_NAME(crm_rotate_any)(const wide_vec3 *angle, const uint32_t *flags, const wide_records *inertias,
                               wide_angular_state *body)
{
    const wide_mask still = wide_vec3_equal(*angle, wide_vec3_zero()), rolls = wide_has_flag(flags, CRM_BODY_ROLLS);
    const wide_mask gyroscopic = wide_and_not(wide_has_flag(flags, CRM_BODY_GYROSCOPIC), wide_or(still, rolls));
    const wide_mask locked = wide_and(gyroscopic, has_angular_lock(flags));
    const wide_inertia inertia = wide_read_inertia(*inertias);
    const wide_angular_state start = *body;
    if (wide_any(gyroscopic)) rotate_torque_free(&inertia, angle, gyroscopic, body);
    if (wide_any(locked)) {
        wide_angular_state held = start;
        rotate_locked(&inertia, angle, flags, &held);
        *body = wide_angular_state_select(locked, held, *body);
    }
    if (!wide_all(gyroscopic)) {
        wide_angular_state other = start;
        turn_by(angle, &other.rotation);
        if (wide_any(rolls)) {
            wide_angular_state rolled = start;
            rotate_rolling(&inertia, angle, &rolled);
            other = wide_angular_state_select(rolls, rolled, other);
        }
        *body = wide_angular_state_select(gyroscopic, *body, other);
    }
    body->rotation = wide_quat_renormalize(body->rotation);
    if (wide_any(still)) *body = wide_angular_state_select(still, start, *body);
}

/* If a thin rod's axis turns by an angle a in the step, a spin about where the axis was has a part across it, and so
 * about a^2 times the rod's large moment. Contacts must see that much, or the spin that they give would hold far more
 * energy than they spent. */
void WIDE_NAME(crm_inverse_mass_for_contacts)(const wide_inertia *inertia, const wide_angular_state *body,
                                              const uint32_t *flags, float dt, wide_inverse_mass *inverse_mass)
{
    const wide_mask is_thin = wide_has_flag(flags, CRM_BODY_THIN);
    wide_inertia swept = *inertia;
    if (wide_any(is_thin)) {
        const wide_vec3 inverse = inertia->inverse_moments,
                        spin = wide_unrotate(wide_quat_mul(body->rotation, inertia->axes), body->angular_velocity);
        const wide across =
            wide_add(wide_square(spin.y), wide_square(wide_select(wide_greater(inverse.x, inverse.z), spin.z, spin.x)));
        const wide most = wide_div(inverse.y, wide_clamp(wide_times(across, dt * dt * 0.25f), wide_splat(1e-12f),
                                                         wide_splat(1 / CRM_THIN_RATIO)));
        swept.inverse_moments = wide_vec3_select(
            is_thin, (wide_vec3){wide_min(inverse.x, most), inverse.y, wide_min(inverse.z, most)}, inverse);
    }
    WIDE_NAME(crm_inverse_mass_of)(&swept, &body->rotation, flags, inverse_mass);
}
