/* The masses that the links have in a solve.
 *
 * Geometric stiffness g (see loads.h) makes a light, loaded link oscillate faster than a substep can follow. That
 * part of it is integrated implicitly, which amounts to giving each principal moment I of the link the added inertia
 *
 *     E = max(0, 0.3 g - I, g - 30 I)
 *
 * and likewise an added mass (Andrews and others, "Geometric Stiffness for Real-time Constrained Multibody Dynamics",
 * 2017). An explicit step is stable up to g = 4 I, and the second term keeps it just within that. The third gives a
 * wider margin to a link that is almost all added inertia.
 *
 * E is a flywheel, which gives the link the impulse E (w_flywheel - w). It keeps the speed that the link had at the
 * step's start, so it damps what is fast. It also resists a steady acceleration, which is why E is no more than
 * stability needs. When E grows, its speed falls so as to keep its energy. */
#include "solver/joints/links.h"

#define EXPLICIT_MARGIN 0.3f
#define FULLY_IMPLICIT_RATIO 30.0f
/* Of a link's own mass. Beyond it, its own would be lost to rounding. */
#define MAX_ADDED_MASS 1e6f

/* What must be added to a mass, given as its inverse, for it to bear that stiffness. */
WIDE_INLINE wide needed_addition(wide stiffness, wide inverse)
{
    const wide own = wide_inverse_or_zero(inverse);
    const wide needed = wide_max(wide_sub(wide_times(stiffness, EXPLICIT_MARGIN), own),
                                 wide_sub(stiffness, wide_times(own, FULLY_IMPLICIT_RATIO)));
    return wide_clamp(needed, wide_zero(), wide_times(own, MAX_ADDED_MASS));
}

/* What a flywheel's speed is multiplied by as it grows. */
WIDE_INLINE wide slowing(wide old, wide added)
{
    return wide_select(wide_greater(added, old), wide_sqrt(wide_div(old, added)), wide_one());
}

WIDE_INLINE wide_vec3 needed_moments(wide stiffness, wide_vec3 inverse)
{
    return (wide_vec3){needed_addition(stiffness, inverse.x), needed_addition(stiffness, inverse.y),
                       needed_addition(stiffness, inverse.z)};
}

WIDE_INLINE wide with_added(wide inverse, wide added)
{
    return wide_div(inverse, wide_add_product(wide_one(), added, inverse));
}

WIDE_INLINE wide_inertia with_additions(wide_inertia inertia, wide mass, wide_vec3 moments)
{
    const wide_vec3 inverse = inertia.inverse_moments;
    inertia.inverse_mass = with_added(inertia.inverse_mass, mass);
    inertia.inverse_moments = (wide_vec3){with_added(inverse.x, moments.x), with_added(inverse.y, moments.y),
                                          with_added(inverse.z, moments.z)};
    return inertia;
}

/* Adds the flywheels to the links' inertia, and their pull to the impulse. */
static void add_flywheels(link_bundle *links, const link_state *state, link_masses *masses, wide linear_stiffness,
                          wide angular_stiffness, wide_inertia *inertia, wide_motion *impulse)
{
    const wide_vec3 inverse = inertia->inverse_moments;
    const wide_vec3 added = needed_moments(angular_stiffness, inverse),
                    old = needed_moments(links->angular_stiffness, inverse);
    const wide_axes axes = masses->axes;
    const wide_vec3 kept = {slowing(old.x, added.x), slowing(old.y, added.y), slowing(old.z, added.z)};
    const wide_vec3 lost =
        wide_vec3_mul(wide_into_axes(axes, links->flywheel.angular), wide_vec3_sub(wide_vec3_all(wide_one()), kept));
    masses->added_inertia = wide_symmetric_along(axes, added);
    masses->added_mass = needed_addition(linear_stiffness, inertia->inverse_mass);
    links->flywheel = (wide_motion){
        wide_scale(links->flywheel.linear,
                   slowing(needed_addition(links->linear_stiffness, inertia->inverse_mass), masses->added_mass)),
        wide_vec3_sub(links->flywheel.angular, wide_out_of_axes(axes, lost))};
    *inertia = with_additions(*inertia, masses->added_mass, added);

    /* Steady precession must not be damped, and the second half of the substep will repeat that of the first. */
    const wide_motion lag = wide_motion_sub(links->flywheel, state->unconstrained);
    *impulse = wide_motion_add(
        *impulse,
        (wide_motion){wide_scale(lag.linear, masses->added_mass),
                      wide_symmetric_times(masses->added_inertia, wide_vec3_sub(lag.angular, masses->precession))});
}

/* A sphere's inverse inertia is the same in any axes, and it does not precess. */
WIDE_INLINE bool has_unequal_moments(const link_bundle *links)
{
    const wide_vec3 moments = links->inertia.inverse_moments;
    return !wide_all(wide_and_not(wide_vec3_equal(moments, wide_vec3_all(moments.y)),
                                  wide_has_flag(links->flags.of, CRM_BODY_GYROSCOPIC)));
}

/* Gives the links their inverse masses, and applies the joints' warm start. */
void WIDE_NAME(crm_kick_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        link_state *const state = state_at(system, at);
        const wide_nodes nodes = nodes_of(system, links);
        if (system->is_iterated) prefetch_nodes(system, at + KICK_LEAD * system->strip_bodies);
        wide_quad sums[2];
        read_quads(nodes, offsetof(crm_joint_node, impulse), 2, sums);
        const wide_quad force = sums[0], torque = sums[1];
        wide_inertia inertia = links->inertia;
        wide_motion impulse = {wide_xyz(force), wide_xyz(torque)};
        const wide most_inverse = wide_max(inertia.inverse_moments.x, inertia.inverse_moments.z);
        const wide load = wide_max(wide_mul(force.w, inertia.inverse_mass), wide_mul(torque.w, most_inverse));
        state->has_flywheels = wide_any(wide_greater(load, wide_splat(0.5f / EXPLICIT_MARGIN)));

        link_masses scratch; /* see link_masses */
        link_masses *const masses = system->is_iterated && !state->has_flywheels ? &scratch : masses_at(system, at);
        const bool needs_axes = state->has_flywheels || has_unequal_moments(links);
        if (needs_axes) masses->axes = wide_axes_of(wide_quat_mul(state->rotation, links->inertia.axes));
        if (state->has_flywheels) {
            if (system->is_iterated) masses->precession = wide_vec3_zero();
            add_flywheels(links, state, masses, force.w, torque.w, &inertia, &impulse);
        }
        links->linear_stiffness = force.w;
        links->angular_stiffness = torque.w;
        const wide_inverse_mass mass = masses->inverse_mass =
            wide_inverse_mass_along(inertia, needs_axes ? &masses->axes : NULL, links->flags.of);
        write_inverse_mass(&inertia, links->inertia.inverse_mass, nodes, &mass);
        const wide_motion change = wide_velocity_change(&mass, impulse.linear, impulse.angular);
        write_motion_at(nodes, offsetof(crm_joint_node, motion), wide_motion_add(state->unconstrained, change));
        if (system->is_iterated) clear_quads(nodes, offsetof(crm_joint_node, correction), 2);
    }
}

/* Gives the links' nodes the masses that bear this much more stiffness. */
static void weigh_for_correction(const link_bundle *links, const link_state *state, wide_nodes nodes, wide linear,
                                 wide angular)
{
    const wide_inertia *const own = &links->inertia;
    const wide_inertia inertia =
        with_additions(*own, needed_addition(wide_add(links->linear_stiffness, linear), own->inverse_mass),
                       needed_moments(wide_add(links->angular_stiffness, angular), own->inverse_moments));
    wide_inverse_mass mass;
    WIDE_NAME(crm_inverse_mass_of)(&inertia, &state->rotation, links->flags.of, &mass);
    write_inverse_mass(&inertia, own->inverse_mass, nodes, &mass);
}

bool WIDE_NAME(crm_start_correction)(const crm_joint_system *system)
{
    bool has_taut = false;
    for (uint32_t at = 0; at < system->body_count; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        link_masses *const masses = masses_at(system, at);
        const wide_nodes nodes = nodes_of(system, links);
        keep_velocity(links, state_at(system, at), solved_motion(nodes, &masses->inverse_mass));
        clear_quads(nodes, offsetof(crm_joint_node, motion), 2);

        wide_quad extra;
        read_quads(nodes, offsetof(crm_joint_node, correction_stiffness), 1, &extra);
        const wide_vec3 moments = links->inertia.inverse_moments;
        const wide load =
            wide_max(wide_mul(extra.x, links->inertia.inverse_mass), wide_mul(extra.y, wide_max(moments.x, moments.z)));
        const wide_mask is_taut = masses->is_taut = wide_greater(load, wide_splat(0.5f));
        if (!wide_any(is_taut)) continue;
        weigh_for_correction(links, state_at(system, at), nodes, wide_keep(is_taut, extra.x),
                             wide_keep(is_taut, extra.y));
        has_taut = true;
    }
    return has_taut;
}
