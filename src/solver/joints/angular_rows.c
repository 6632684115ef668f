/* Measuring the angular rows: the locks of a weld or a hinge, and any other angle. */
#include "solver/joints/locks.h"

static size_t first_angular_lock(const joint_bundle *bundle)
{
    size_t row = bundle->pivot_rows;
    while (!is_angular(bundle, row)) row++;
    return row;
}

WIDE_INLINE void set_angular_lock(const joint_bundle *bundle, size_t row, wide_vec3 direction, const lock_aim *aim)
{
    *direction_of(bundle, row) = towards_parent(bundle, direction);
    bundle->impulses[row] = wide_dot(direction, bundle->frames->lock_torque);
    bundle->rows[row].target = wide_dot(direction, aim->target);
    bundle->rows[row].shift = wide_dot(direction, aim->shift);
}

WIDE_INLINE wide_vec3 start_spin(const measurement *m) { return wide_vec3_sub(m->start[1]->spin, m->start[0]->spin); }
WIDE_INLINE wide_vec3 middle_spin(const measurement *m)
{
    return wide_vec3_sub(m->middle[1]->spin, m->middle[0]->spin);
}

/* Three rows along the world's axes. */
static void measure_weld(const measurement *m)
{
    const joint_bundle *const bundle = m->bundle;
    const wide_quat a = wide_quat_mul(m->start[0]->rotation, bundle->frames->of[0]);
    const wide_quat b = wide_quat_mul(m->start[1]->rotation, bundle->frames->of[1]);
    const wide_quat turn = shortest(wide_quat_mul(b, wide_quat_inverse(a)));
    const lock_aim aim =
        aim_locks(m, start_spin(m), middle_spin(m), wide_scale(wide_xyz(turn), wide_splat(2)), wide_one());
    const size_t first = first_angular_lock(bundle);
    const wide one = wide_one(), zero = wide_zero();
    set_angular_lock(bundle, first, (wide_vec3){one, zero, zero}, &aim);
    set_angular_lock(bundle, first + 1, (wide_vec3){zero, one, zero}, &aim);
    set_angular_lock(bundle, first + 2, (wide_vec3){zero, zero, one}, &aim);
}

WIDE_INLINE wide_vec3 across(wide_vec3 vector, wide_vec3 axis)
{
    return wide_sub_scaled(vector, axis, wide_dot(vector, axis));
}

/* A hinge's axle in its body's axes. */
WIDE_INLINE wide_vec3 own_axle(const joint_bundle *bundle, size_t side)
{
    const wide_quat frame = bundle->frames->of[side];
    if (bundle->layout->hinge == 0) return wide_axes_of(frame).x;
    if (bundle->layout->hinge == 1) return wide_axes_of(frame).y;
    return wide_axes_of(frame).z;
}

/* Two rows across the axle. If the two bodies' axles differ, the faster body's is used: a wheel that had to spin about
 * any other would wobble, faster than its error could be corrected. Returns the axle at mid substep. */
WIDE_INLINE wide_vec3 measure_hinge(const measurement *m)
{
    const joint_bundle *const bundle = m->bundle;
    wide_vec3 own[2], axle[2];
    for (size_t side = 0; side < 2; side++) {
        own[side] = own_axle(bundle, side);
        axle[side] = wide_rotate(m->start[side]->rotation, own[side]);
    }
    const wide_mask a_is_faster =
        wide_greater(wide_abs(wide_dot(m->start[0]->spin, axle[0])), wide_abs(wide_dot(m->start[1]->spin, axle[1])));
    const wide_vec3 start = wide_vec3_select(a_is_faster, axle[0], axle[1]);
    const wide_vec3 middle = wide_rotate(wide_quat_select(a_is_faster, m->middle[0]->rotation, m->middle[1]->rotation),
                                         wide_vec3_select(a_is_faster, own[0], own[1]));
    const wide_vec3 rate = across(middle_spin(m), middle);
    /* The curvature is a first-order term. It fades for a wheel that turns a radian or more in a substep. */
    const wide turn = wide_times(
        wide_max(wide_length_squared(m->start[0]->spin), wide_length_squared(m->start[1]->spin)), m->h * m->h);
    const wide_vec3 start_rate = wide_add_scaled(rate, wide_vec3_sub(across(start_spin(m), start), rate),
                                                 wide_div(wide_one(), wide_add(wide_one(), wide_square(turn))));
    const lock_aim aim = aim_locks(m, start_rate, rate, wide_cross(axle[0], axle[1]), wide_one());
    const wide_axes basis = wide_contact_basis(middle);
    const size_t first = first_angular_lock(bundle);
    set_angular_lock(bundle, first, basis.x, &aim);
    set_angular_lock(bundle, first + 1, basis.y, &aim);
    return middle;
}

/* The rotation vector from the pose motor's target to frame b. It is the same in the axes of both. */
static wide_vec3 pose_error(const measurement *m, const joint_pose *pose)
{
    const wide_quat target = wide_read(settings_at(m->system, m->bundle, offsetof(crm_joint_settings, target_pose)), 0);
    const wide_quat turn = shortest(wide_quat_mul(wide_quat_inverse(target), pose->turn));
    const joint_reading sine = length_of(wide_xyz(turn));
    return wide_scale(sine.direction, wide_times(wide_atan2(sine.position, turn.w), 2));
}

WIDE_INLINE wide_quat middle_frame(const measurement *m, size_t side)
{
    return wide_quat_mul(m->middle[side]->rotation, m->bundle->frames->of[side]);
}

/* The phase is carried along by the hinge's rate. Once in a step, or whenever a row depends on it, it is set to the
 * angle that the frames show, in the nearest turn. Returns the hinge's angle at mid substep. */
WIDE_INLINE wide wind(const measurement *m, wide rate, bool needs_angle)
{
    joint_frames *const frames = m->bundle->frames;
    wide phase = wide_add(frames->phase, wide_times(rate, m->first_drift));
    if (needs_angle || (!m->system->has_solved && m->h > 0)) {
        const wide_quat turn = shortest(wide_quat_mul(wide_quat_inverse(middle_frame(m, 0)), middle_frame(m, 1)));
        const wide angle = wide_times(wide_atan2(component(wide_xyz(turn), m->bundle->layout->hinge), turn.w), 2);
        frames->turns = wide_add(frames->turns, nearest_turns(wide_sub(phase, angle)));
        phase = angle;
    }
    frames->phase = wide_add(phase, wide_times(rate, m->h - m->first_drift));
    return wide_add(phase, wide_times(frames->turns, WHOLE_TURN));
}

/* An angle is read only at mid substep, which saves an arc tangent. It gets no curvature, which costs a little energy
 * where a joint runs along its cone. */
WIDE_INLINE void set_angle(const measurement *m, size_t row, joint_reading reading, axis_state *state)
{
    const wide rate = wide_dot(reading.direction, middle_spin(m));
    *state = (axis_state){wide_sub(reading.position, wide_times(rate, m->first_drift)), reading.position, rate,
                          wide_zero(), wide_one()};
    *direction_of(m->bundle, row) = towards_parent(m->bundle, reading.direction);
}

static void aim_angular_lock(const measurement *m, size_t row, const axis_state *state)
{
    const joint_bundle *const bundle = m->bundle;
    const wide_vec3 direction = towards_parent(bundle, *direction_of(bundle, row));
    bundle->impulses[row] = wide_mul(wide_dot(direction, bundle->frames->lock_torque),
                                     wide_inverse_or_zero(wide_length_squared(direction)));
    aim_lock(m, row, state, state->start);
}

/* The rows on those axes. A hinge's twist has been read already. */
static void measure_angles(const measurement *m, uint32_t unread, const joint_reading *twist, axis_state *axes)
{
    const joint_bundle *const bundle = m->bundle;
    const uint32_t known = twist ? CRM_ABOUT_AXES : 0;
    joint_pose pose;
    if (unread & ~known) orient_pose(middle_frame(m, 0), middle_frame(m, 1), &pose);
    for (size_t row = bundle->pivot_rows; row < bundle->row_count; row++) {
        const uint32_t axis = bundle->layout->rows[row].axis;
        if (!(unread >> axis & 1)) continue;
        const size_t first = first_row_on(bundle, axis);
        if (first < row) {
            *direction_of(bundle, row) = *direction_of(bundle, first);
            continue;
        }
        joint_reading reading;
        if (twist && known >> axis & 1)
            reading = *twist;
        else if (CRM_POSE_AXES >> axis & 1)
            reading = (joint_reading){component(pose_error(m, &pose), axis - CRM_POSE_X),
                                      axis_of(&pose.b, axis - CRM_POSE_X)};
        else
            WIDE_NAME(crm_read_axis)(&pose, axis, &reading);
        set_angle(m, row, reading, &axes[axis]);
        if (row < bundle->lock_count) aim_angular_lock(m, row, &axes[axis]);
    }
}

void WIDE_NAME(crm_measure_angular_rows)(const measurement *m, axis_state *axes)
{
    const crm_joint_layout *const layout = m->bundle->layout;
    const uint32_t locked = layout->axes_with[CRM_LOCK] & CRM_ABOUT_AXES;
    const bool is_hinge = layout->hinge != CRM_NO_HINGE, is_weld = locked == CRM_ABOUT_AXES;
    const uint32_t unread = crm_axes_in_use(layout) & CRM_ANGULAR_AXES & ~(is_hinge || is_weld ? locked : 0);
    joint_reading twist;
    if (is_weld) measure_weld(m);
    if (is_hinge) {
        const uint32_t *const with = layout->axes_with,
                              by_position = with[CRM_LIMIT] | with[CRM_SOFT_LIMIT] | with[CRM_SERVO];
        twist.direction = measure_hinge(m);
        twist.position = wind(m, wide_dot(middle_spin(m), twist.direction), by_position & CRM_ABOUT_AXES);
    }
    if (unread) measure_angles(m, unread, is_hinge ? &twist : NULL, axes);
}
