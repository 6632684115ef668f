/* The masses that the links have in a solve.
 *
 * Geometric stiffness g (see measure.c) makes a light, loaded link oscillate faster than a substep can follow. That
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
static void add_flywheels(link_bundle *links, wide linear_stiffness, wide angular_stiffness, wide_inertia *inertia,
                          wide_motion *impulse)
{
    const wide_vec3 inverse = inertia->inverse_moments;
    const wide_vec3 added = needed_moments(angular_stiffness, inverse),
                    old = needed_moments(links->angular_stiffness, inverse);
    const wide_axes axes = wide_axes_of(wide_quat_mul(links->rotation, inertia->axes));
    const wide_vec3 kept = {slowing(old.x, added.x), slowing(old.y, added.y), slowing(old.z, added.z)};
    const wide_vec3 lost =
        wide_vec3_mul(wide_into_axes(axes, links->flywheel.angular), wide_vec3_sub(wide_vec3_all(wide_one()), kept));
    links->added_inertia = wide_symmetric_along(axes, added);
    links->added_mass = needed_addition(linear_stiffness, inertia->inverse_mass);
    links->flywheel = (wide_motion){
        wide_scale(links->flywheel.linear,
                   slowing(needed_addition(links->linear_stiffness, inertia->inverse_mass), links->added_mass)),
        wide_vec3_sub(links->flywheel.angular, wide_out_of_axes(axes, lost))};
    *inertia = with_additions(*inertia, links->added_mass, added);

    /* Steady precession must not be damped, and the second half of the substep will repeat that of the first. */
    const wide_motion lag = wide_motion_sub(links->flywheel, links->unconstrained);
    *impulse = wide_motion_add(
        *impulse,
        (wide_motion){wide_scale(lag.linear, links->added_mass),
                      wide_symmetric_times(links->added_inertia, wide_vec3_sub(lag.angular, links->precession))});
}

/* Gives the links their inverse masses, and applies the joints' warm start. */
void WIDE_NAME(crm_kick_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        const wide_nodes nodes = nodes_of(system, links);
        if (system->is_iterated) prefetch_nodes(system, at + KICK_LEAD * system->strip_bodies, true);
        wide_quad sums[2];
        read_quads(nodes, offsetof(crm_joint_node, impulse), 2, sums);
        const wide_quad force = sums[0], torque = sums[1];
        wide_inertia inertia = links->inertia;
        wide_motion impulse = {wide_xyz(force), wide_xyz(torque)};
        const wide inverse_mass = inertia.inverse_mass,
                   most_inverse = wide_max(inertia.inverse_moments.x, inertia.inverse_moments.z);
        const wide load = wide_max(wide_mul(force.w, inverse_mass), wide_mul(torque.w, most_inverse));
        links->has_flywheels = wide_any(wide_greater(load, wide_splat(0.5f / EXPLICIT_MARGIN)));
        if (links->has_flywheels) {
            if (system->is_iterated) links->precession = wide_vec3_zero();
            add_flywheels(links, force.w, torque.w, &inertia, &impulse);
        }
        links->linear_stiffness = force.w;
        links->angular_stiffness = torque.w;
        const wide_inverse_mass mass = wide_inverse_mass_of(inertia, links->rotation, links->flags.of);
        if (!system->is_iterated || links->has_flywheels) links->inverse_mass = mass;
        write_inverse_mass(&inertia, inverse_mass, nodes, &mass);
        const wide_motion change = wide_velocity_change(&mass, impulse.linear, impulse.angular);
        write_motion_at(nodes, offsetof(crm_joint_node, motion), wide_motion_add(links->unconstrained, change));
        if (system->is_iterated) clear_quads(nodes, offsetof(crm_joint_node, correction), 2);
    }
}

bool WIDE_NAME(crm_weigh_links)(const crm_joint_system *system, solve_kind kind)
{
    bool is_stiffer = false;
    for (uint32_t at = 0; at < system->body_count; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        const wide_nodes nodes = nodes_of(system, links);
        wide_quad extra;
        read_quads(nodes, offsetof(crm_joint_node, correction_stiffness), 1, &extra);
        const wide_quad inverses = wide_quad_of(links->inertia.inverse_moments, links->inertia.inverse_mass);
        const wide_mask matters =
            wide_greater(wide_max(wide_mul(extra.x, inverses.w), wide_mul(extra.y, wide_max(inverses.x, inverses.z))),
                         wide_splat(0.5f));
        links->is_taut = matters;
        if (!wide_any(matters)) continue;

        is_stiffer = true;
        for (uint32_t bits = wide_mask_bits(matters); bits; bits &= bits - 1)
            system->revised_in[system->mechanism_of[min_u32(at + lowest_bit(bits), system->body_count - 1)]] =
                CRM_TAUT_PASS;
        const wide_mask counts = kind == POSITION ? matters : wide_false();
        const wide_vec3 added =
            needed_moments(wide_add(links->angular_stiffness, wide_keep(counts, extra.y)), wide_xyz(inverses));
        const wide added_mass =
            needed_addition(wide_add(links->linear_stiffness, wide_keep(counts, extra.x)), inverses.w);
        const wide_inertia inertia = with_additions(links->inertia, added_mass, added);
        WIDE_NAME(crm_inverse_mass_of)(&inertia, &links->rotation, links->flags.of, &links->inverse_mass);
        write_inverse_mass(&inertia, inverses.w, nodes, &links->inverse_mass);
    }
    return is_stiffer;
}
