/* Where a joint and its bodies' axis locks disagree, the locks win.
 *
 * Locks can leave a row almost no freedom. Correcting an error C along it would then throw the bodies far along the
 * freedom that is left. So the correction is damped as in the Levenberg-Marquardt method, by the factor
 *
 *     left / (left + DAMPING lost |C| / reach)
 *
 * where `left` is the row's inverse mass, and `lost` is what the locks took from it. A row that has none left asks for
 * nothing. */
#include "solver/joints/measure.h"

/* Of the inverse mass that the locks took away. Less is left only by rounding. */
#define MIN_FREEDOM 1e-9f
#define DAMPING 12.0f

WIDE_INLINE wide locked_part_squared(wide_vec3 vector, const wide_index *flags, uint32_t lock_of_x)
{
    return wide_length_squared((wide_vec3){wide_keep(wide_has_flag(flags->of, lock_of_x), vector.x),
                                           wide_keep(wide_has_flag(flags->of, lock_of_x << 1), vector.y),
                                           wide_keep(wide_has_flag(flags->of, lock_of_x << 2), vector.z)});
}

void WIDE_NAME(crm_yield_to_axis_locks)(const crm_joint_system *system, uint32_t bundle_index)
{
    const joint_bundle whole = bundle_at(system, bundle_index), *const bundle = &whole;
    wide_motion velocities[2]; /* a's and b's, after the first drift */
    const crm_bodies *const bodies = system->scene->bodies;
    wide_index flags[2];
    wide_inverse_mass masses[2];
    wide_quad inverses[2];
    for (size_t side = 0; side < 2; side++) {
        const wide_nodes links = nodes_at(system, &bundle->lanes->bodies[side]);
        velocities[side] = read_motion_at(links, offsetof(crm_joint_node, motion));
        if (system->first_drift > 0) {
            wide_quad spin;
            read_quads(links, offsetof(crm_joint_node, middle_spin), 1, &spin);
            velocities[side].angular = wide_xyz(spin);
        }
        const wide_index rows = rows_of_role(system, bundle, side);
        flags[side] = wide_gather_indices(bodies->flags, rows);
        masses[side] = wide_read_inverse_mass(WIDE_AT(bodies->inverse_mass, rows.of));
        inverses[side] = wide_read(WIDE_AT(bodies->inertia, rows.of), 0);
    }
    for (size_t index = 0; index < bundle->row_count; index++) {
        wide left = wide_zero(), lost = wide_zero(), rates[2];
        for (size_t side = 0; side < 2; side++) {
            const wide_motion jacobian = jacobian_of(bundle, index, side);
            rates[side] = motion_dot(
                jacobian, wide_motion_select(bundle->head->b_is_child, velocities[1 - side], velocities[side]));
            left = wide_add(
                left, motion_dot(jacobian, wide_velocity_change(&masses[side], jacobian.linear, jacobian.angular)));
            lost = wide_add_product(lost, inverses[side].w,
                                    locked_part_squared(jacobian.linear, &flags[side], CAROM_LOCK_LINEAR_X));
            lost = wide_add_product(lost, inverses[side].y,
                                    locked_part_squared(jacobian.angular, &flags[side], CAROM_LOCK_ANGULAR_X));
        }
        joint_row *const row = &bundle->rows[index];
        const wide error = wide_mul(wide_abs(row->shift),
                                    is_angular(bundle, index) ? wide_one() : wide_inverse_or_zero(bundle->head->reach));
        const wide_mask is_dropped = wide_less(left, wide_times(lost, MIN_FREEDOM));
        const wide damping = wide_times(wide_mul(lost, error), DAMPING);
        row->shift = wide_select(wide_greater(damping, wide_zero()),
                                 wide_mul(row->shift, wide_div(left, wide_add(left, damping))), row->shift);
        row->target = wide_select(is_dropped, wide_sub(rates[PARENT], rates[CHILD]), row->target);
        bundle->impulses[index] = wide_keep(wide_not(is_dropped), bundle->impulses[index]);
    }
}
