/* Measuring the rows that are neither a pivot's nor angular: those of sliders, ropes and transmissions. */
#include "solver/joints/locks.h"

/* Both bodies at the start, or at mid substep. */
static void find_moment(const measurement *m, bool is_middle, joint_moment *moment)
{
    for (size_t side = 0; side < 2; side++) {
        const link_start *const start = m->start[side];
        moment->rotation[side] = is_middle ? m->middle[side]->rotation : start->rotation;
        moment->velocity.of[side] = (wide_motion){start->velocity, is_middle ? m->middle[side]->spin : start->spin};
        moment->displacement[side] =
            wide_add_scaled(start->displacement, start->velocity, wide_splat(is_middle ? m->first_drift : 0));
        moment->arm[side] = wide_rotate(moment->rotation[side], m->bundle->head->anchor[side]);
    }
    moment->offset = offset_of(m->bundle->head, moment->arm, moment->displacement[0], moment->displacement[1]);
}

/* An axis that turns with a acts on a where b's origin is, so that the two forces exert no net torque. */
static void read_linear(const measurement *m, const joint_moment *moment, uint32_t axis, general_reading *reading)
{
    if (axis == CRM_TRANSMISSION) {
        WIDE_NAME(crm_read_transmission)(m->system, m->bundle, moment, reading);
        return;
    }
    joint_pose pose;
    joint_reading along;
    pose.offset = moment->offset;
    pose.a = wide_axes_of(wide_quat_mul(moment->rotation[0], m->bundle->frames->of[0]));
    WIDE_NAME(crm_read_axis)(&pose, axis, &along);
    const wide_vec3 arm_a = axis == CAROM_DISTANCE ? moment->arm[0] : wide_vec3_add(moment->arm[0], moment->offset);
    *reading = (general_reading){along.position,
                                 {{force_at(along.direction, arm_a), force_at(along.direction, moment->arm[1])}},
                                 1u << axis & CRM_ALONG_AXES ? wide_splat(INFINITY) : along.position};
}

WIDE_INLINE wide rate_of(const general_reading *reading, const joint_moment *moment)
{
    return wide_sub(motion_dot(reading->jacobian.of[1], moment->velocity.of[1]),
                    motion_dot(reading->jacobian.of[0], moment->velocity.of[0]));
}

/* `moments` are the start and the middle. */
static void measure_linear(measurement *m, const joint_moment moments[2], size_t row, axis_state *state)
{
    const joint_bundle *const bundle = m->bundle;
    const uint32_t axis = bundle->layout->rows[row].axis;
    general_reading start, middle;
    read_linear(m, &moments[0], axis, &start);
    read_linear(m, &moments[1], axis, &middle);
    const wide rate = rate_of(&middle, &moments[1]), curvature = wide_sub(rate_of(&start, &moments[0]), rate);
    const wide reach = bundle->head->reach,
               curve_radius = wide_keep(wide_less(middle.radius, wide_splat(INFINITY)), middle.radius);
    if (1u << axis & (CRM_ALONG_AXES | CRM_OFF_AXES))
        m->lever[0] = wide_max(m->lever[0], wide_length(wide_vec3_add(moments[1].arm[0], moments[1].offset)));
    *state =
        (axis_state){start.position, middle.position, rate,
                     wide_clamp(curvature, wide_neg(wide_abs(rate)), wide_abs(rate)), wide_add(reach, curve_radius)};
    note_turn(m, wide_square(curvature), wide_max(state->scale, m->lever[0]));
    m->inverse_radius =
        wide_max(m->inverse_radius, wide_inverse_or_zero(wide_max(middle.radius, wide_times(reach, 0.05f))));

    const wide_mask b_is_child = bundle->head->b_is_child;
    for (size_t side = 0; side < 2; side++) {
        const wide_motion own = wide_motion_select(b_is_child, middle.jacobian.of[1 - side], middle.jacobian.of[side]);
        general_of(bundle, row)->of[side] =
            (wide_motion){towards_parent(bundle, own.linear), towards_parent(bundle, own.angular)};
    }
}

static void aim_linear_lock(const measurement *m, size_t row, const axis_state *state)
{
    const joint_bundle *const bundle = m->bundle;
    const uint32_t axis = bundle->layout->rows[row].axis;
    wide error = state->start;
    if (bundle->layout->displaced >> axis & 1)
        error = wide_sub(error, wide_read(settings_at(m->system, bundle, axis * sizeof(crm_joint_axis)), 0).y);
    aim_lock(m, row, state,
             wide_mul(error, beyond_stretch(m->system, bundle, wide_abs(bundle->impulses[row]), wide_abs(error))));
}

void WIDE_NAME(crm_measure_linear_rows)(measurement *m, axis_state *axes)
{
    const joint_bundle *const bundle = m->bundle;
    m->inverse_radius = wide_zero();
    for (size_t side = 0; side < 2; side++) m->lever[side] = wide_length(bundle->head->anchor[side]);
    joint_moment moments[2];
    for (size_t i = 0; i < 2; i++) find_moment(m, i, &moments[i]);
    for (size_t row = bundle->pivot_rows; row < bundle->row_count; row++) {
        if (is_angular(bundle, row)) continue;
        const uint32_t axis = bundle->layout->rows[row].axis;
        const size_t first = first_row_on(bundle, axis);
        if (first < row)
            *general_of(bundle, row) = *general_of(bundle, first);
        else
            measure_linear(m, moments, row, &axes[axis]);
        if (row < bundle->lock_count) aim_linear_lock(m, row, &axes[axis]);
    }
}
