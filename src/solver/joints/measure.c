/* Measuring joints in each substep: their Jacobians at mid substep, their errors at its start, and from those each
 * lock's
 *
 *     target = c,    shift = -h (w + c) / 2 - beta C
 *
 * for the rate w, the curvature c and the error C that substep.c explains. The warm start and the geometric stiffness
 * are then summed into the bodies' nodes. */
#include "solver/joints/measure.h"

#include "solver/joints/prefetch.h"

/* At this load (see crm_joint_node) or this turn in a substep, a lock absorbs all its truncation error. */
#define UNRESOLVED_LOAD 5.0f
#define UNRESOLVED_TURN 0.2f /* rad */
/* The regularisation of a joint that is wide open is this many times more, since its mechanism may be pulled straight.
 */
#define OPEN_SOFTENING 30.0f
/* Margins on the geometric stiffness, which is known only from the last substep: for a correction's pull, which comes
 * at once; and for a rope's, which acts on both its ends. */
#define CORRECTION_MARGIN 3.5f
#define ROPE_MARGIN 4.0f
/* A correction that pulls this many times harder than its joint is taken to be from a misfit. */
#define MAX_PULL_RATIO 10.0f

typedef struct measurement {
    const crm_joint_system *system;
    const joint_bundle *bundle;
    float h, first_drift;
    bool has_drifted; /* otherwise the middle is the start */
    bool a_is_child;  /* in every lane, and known when compiling */
    joint_moment start, middle;
    wide lever[2];       /* the length of a's and b's arms, to where the forces act */
    wide load;           /* the greater of its links' */
    wide inverse_radius; /* the greatest curvature of a rope's path */
} measurement;

WIDE_INLINE void read_moments(measurement *m)
{
    const joint_head *const head = m->bundle->head;
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++) {
        const wide_nodes links = nodes_at(m->system, &m->bundle->lanes->bodies[side]);
        wide_quad start[4], middle[2];
        read_quads(links, offsetof(crm_joint_node, start_rotation), 4, start);
        const wide_motion velocity = m->start.velocity.of[side] = (wide_motion){wide_xyz(start[2]), wide_xyz(start[3])};
        m->start.rotation[side] = start[0];
        m->start.displacement[side] = wide_xyz(start[1]);
        m->start.arm[side] = wide_rotate(m->start.rotation[side], head->anchor[side]);
        m->middle.velocity.of[side] = velocity;
        m->middle.rotation[side] = m->start.rotation[side];
        m->middle.arm[side] = m->start.arm[side];
        if (m->has_drifted) {
            read_quads(links, offsetof(crm_joint_node, middle_rotation), 2, middle);
            const wide_quad spin = middle[1];
            m->middle.velocity.of[side].angular = wide_xyz(spin);
            m->load = side ? wide_max(m->load, spin.w) : spin.w;
            m->middle.rotation[side] = middle[0];
            m->middle.arm[side] = wide_rotate(m->middle.rotation[side], head->anchor[side]);
        }
        m->lever[side] = wide_length(head->anchor[side]);
    }
}

WIDE_INLINE void find_offset(const joint_head *head, joint_moment *moment)
{
    moment->offset = wide_vec3_add(wide_vec3_add(head->apart, wide_vec3_sub(moment->arm[1], moment->arm[0])),
                                   wide_vec3_sub(moment->displacement[1], moment->displacement[0]));
}

/* 1, or what shortens a vector to the limit. */
WIDE_INLINE wide shortening(wide length_squared, wide limit_squared)
{
    return wide_select(wide_greater(length_squared, limit_squared), wide_sqrt(wide_div(limit_squared, length_squared)),
                       wide_one());
}

/* Returns the square of the angle that an arm of length `scale` must turn in a substep to give that curvature. */
WIDE_INLINE wide note_turn(const measurement *m, wide curvature, wide scale)
{
    const float multiplier = m->system->substep.multiplier;
    const wide squared = wide_times(wide_mul(curvature, wide_inverse_or_zero(scale)), 2 * m->h);
    joint_head *const head = m->bundle->head;
    head->turn_squared = wide_max(head->turn_squared, wide_times(squared, multiplier * multiplier));
    return squared;
}

typedef struct lock_aim {
    wide_vec3 target, shift;
} lock_aim;

/* The share of a lock's rate at the start that the kick absorbs. A rate that is small beside the curvature is only the
 * last substep's truncation error, and absorbing it all would drain a swinging chain. But where a substep cannot follow
 * the motion, because a link is light for its load or turns too far, that error grows unless it is absorbed. */
WIDE_INLINE wide absorbed_share(const measurement *m, wide start_rate, wide curvature, wide turn_squared)
{
    const wide unresolved = wide_add(wide_times(m->load, 1 / UNRESOLVED_LOAD),
                                     wide_square(wide_times(turn_squared, 1 / (UNRESOLVED_TURN * UNRESOLVED_TURN))));
    const wide amount = wide_add_product(wide_times(start_rate, 0.5f), curvature, unresolved);
    return wide_select(wide_less(amount, curvature), wide_div(amount, curvature), wide_one());
}

/* For locks whose rates and errors are vectors. */
WIDE_INLINE lock_aim aim_locks(const measurement *m, wide_vec3 start_rate, wide_vec3 rate, wide_vec3 error, wide scale)
{
    wide_vec3 driven = wide_vec3_zero();
    if (is_driven(m->system, m->bundle)) {
        const joint_drive drive = drive_of(m->system, m->bundle, wide_length(error));
        driven = wide_scale(error, wide_neg(drive.rate));
        error = wide_scale(error, drive.rest);
    }
    const wide share = shortening(wide_length_squared(error), wide_square(wide_times(scale, CRM_MAX_CORRECTED_ERROR)));
    const wide_vec3 closing = wide_scale(error, wide_times(share, -CRM_JOINT_CORRECTION));
    if (!m->has_drifted) return (lock_aim){driven, closing};
    const wide_vec3 bend = wide_vec3_sub(start_rate, rate), excess = wide_vec3_sub(start_rate, driven);
    const wide curvature = wide_length(bend), turn_squared = note_turn(m, curvature, scale);
    const wide_vec3 absorbed = wide_scale(excess, absorbed_share(m, wide_length(excess), curvature, turn_squared));
    return (lock_aim){wide_vec3_add(wide_add_scaled(absorbed, driven, wide_splat(2)), wide_vec3_neg(rate)),
                      wide_sub_scaled(closing, absorbed, wide_splat(m->first_drift))};
}

WIDE_INLINE wide_vec3 point_velocity(const joint_moment *moment)
{
    return wide_vec3_sub(wide_motion_at(moment->velocity.of[1], moment->arm[1]),
                         wide_motion_at(moment->velocity.of[0], moment->arm[0]));
}

WIDE_INLINE wide_vec3 relative_spin(const joint_moment *moment)
{
    return wide_vec3_sub(moment->velocity.of[1].angular, moment->velocity.of[0].angular);
}

WIDE_INLINE void measure_pivot(const measurement *m)
{
    const joint_bundle *const bundle = m->bundle;
    wide_vec3 error = m->start.offset;
    if (m->has_drifted) {
        const wide impulse =
            wide_length((wide_vec3){bundle->rows[0].impulse, bundle->rows[1].impulse, bundle->rows[2].impulse});
        error = wide_scale(error, beyond_stretch(m->system, bundle, impulse, wide_length(error)));
    }
    const lock_aim aim =
        aim_locks(m, point_velocity(&m->start), point_velocity(&m->middle), error, bundle->head->reach);
    const wide_vec3 target = towards_parent(bundle, aim.target), shift = towards_parent(bundle, aim.shift);
    WIDE_UNROLL
    for (size_t row = 0; row < 3; row++) {
        bundle->rows[row].target = component(target, row);
        bundle->rows[row].shift = component(shift, row);
    }
    const wide open =
        wide_min(wide_mul(wide_length_squared(m->start.offset),
                          wide_inverse_or_zero(wide_square(wide_times(bundle->head->reach, CRM_MAX_CORRECTED_ERROR)))),
                 wide_one());
    bundle->head->compliance =
        wide_times(wide_add(wide_one(), wide_times(open, OPEN_SOFTENING)), CRM_JOINT_REGULARISATION);
}

static size_t first_angular_lock(const joint_bundle *bundle)
{
    size_t row = bundle->pivot_rows;
    while (!is_angular(bundle, row)) row++;
    return row;
}

WIDE_INLINE void set_angular_lock(const joint_bundle *bundle, size_t row, wide_vec3 direction, const lock_aim *aim)
{
    *direction_of(bundle, row) = towards_parent(bundle, direction);
    bundle->rows[row].impulse = wide_dot(direction, bundle->frames->lock_torque);
    bundle->rows[row].target = wide_dot(direction, aim->target);
    bundle->rows[row].shift = wide_dot(direction, aim->shift);
}

WIDE_INLINE wide_quat frame_at(const joint_bundle *bundle, const joint_moment *moment, size_t side)
{
    return wide_quat_mul(moment->rotation[side], bundle->frames->of[side]);
}

/* Three rows along the world's axes. */
static void measure_weld(const measurement *m)
{
    const joint_bundle *const bundle = m->bundle;
    const wide_quat turn =
        shortest(wide_quat_mul(frame_at(bundle, &m->start, 1), wide_quat_inverse(frame_at(bundle, &m->start, 0))));
    const lock_aim aim = aim_locks(m, relative_spin(&m->start), relative_spin(&m->middle),
                                   wide_scale(wide_xyz(turn), wide_splat(2)), wide_one());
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

/* Two rows across the axle. If the two bodies' axles differ, the faster body's is used: a wheel that had to spin about
 * any other would wobble, faster than its error could be corrected. Returns the hinge's rate. */
WIDE_INLINE wide measure_hinge(const measurement *m)
{
    const joint_bundle *const bundle = m->bundle;
    wide_vec3 own[2], axle[2];
    for (size_t side = 0; side < 2; side++) {
        const wide_axes axes = wide_axes_of(bundle->frames->of[side]);
        own[side] = axis_of(&axes, bundle->layout->hinge);
        axle[side] = wide_rotate(m->start.rotation[side], own[side]);
    }
    const wide_mask a_is_faster = wide_greater(wide_abs(wide_dot(m->start.velocity.of[0].angular, axle[0])),
                                               wide_abs(wide_dot(m->start.velocity.of[1].angular, axle[1])));
    const wide_vec3 start = wide_vec3_select(a_is_faster, axle[0], axle[1]);
    const wide_vec3 middle = wide_rotate(wide_quat_select(a_is_faster, m->middle.rotation[0], m->middle.rotation[1]),
                                         wide_vec3_select(a_is_faster, own[0], own[1]));
    const wide_vec3 spin = relative_spin(&m->middle);
    const wide_vec3 rate = across(spin, middle);
    /* The curvature is a first-order term. It fades for a wheel that turns a radian or more in a substep. */
    const wide turn = wide_times(wide_max(wide_length_squared(m->start.velocity.of[0].angular),
                                          wide_length_squared(m->start.velocity.of[1].angular)),
                                 m->h * m->h);
    const wide_vec3 start_rate = wide_add_scaled(rate, wide_vec3_sub(across(relative_spin(&m->start), start), rate),
                                                 wide_div(wide_one(), wide_add(wide_one(), wide_square(turn))));
    const lock_aim aim = aim_locks(m, start_rate, rate, wide_cross(axle[0], axle[1]), wide_one());
    const wide_axes basis = wide_contact_basis(middle);
    const size_t first = first_angular_lock(bundle);
    set_angular_lock(bundle, first, basis.x, &aim);
    set_angular_lock(bundle, first + 1, basis.y, &aim);
    return wide_dot(spin, middle);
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
    pose.a = wide_axes_of(frame_at(m->bundle, moment, 0));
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

static void measure_linear(measurement *m, size_t row, axis_state *state)
{
    const joint_bundle *const bundle = m->bundle;
    const uint32_t axis = bundle->layout->rows[row].axis;
    general_reading start, middle;
    read_linear(m, &m->start, axis, &start);
    read_linear(m, &m->middle, axis, &middle);
    const wide rate = rate_of(&middle, &m->middle), curvature = wide_sub(rate_of(&start, &m->start), rate);
    const wide reach = bundle->head->reach,
               curve_radius = wide_keep(wide_less(middle.radius, wide_splat(INFINITY)), middle.radius);
    if (1u << axis & (CRM_ALONG_AXES | CRM_OFF_AXES))
        m->lever[0] = wide_max(m->lever[0], wide_length(wide_vec3_add(m->middle.arm[0], m->middle.offset)));
    *state =
        (axis_state){start.position, middle.position, rate,
                     wide_clamp(curvature, wide_neg(wide_abs(rate)), wide_abs(rate)), wide_add(reach, curve_radius)};
    note_turn(m, wide_abs(curvature), wide_max(state->scale, m->lever[0]));
    m->inverse_radius =
        wide_max(m->inverse_radius, wide_inverse_or_zero(wide_max(middle.radius, wide_times(reach, 0.05f))));

    const wide_mask b_is_child = bundle->head->b_is_child;
    for (size_t side = 0; side < 2; side++) {
        const wide_motion own = wide_motion_select(b_is_child, middle.jacobian.of[1 - side], middle.jacobian.of[side]);
        general_of(bundle, row)->of[side] =
            (wide_motion){towards_parent(bundle, own.linear), towards_parent(bundle, own.angular)};
    }
}

/* The rotation vector from the pose motor's target to frame b. It is the same in the axes of both. */
static wide_vec3 pose_error(const measurement *m, const joint_pose *pose)
{
    const wide_quat target = wide_read(settings_at(m->system, m->bundle, offsetof(crm_joint_settings, target_pose)), 0);
    const wide_quat turn = shortest(wide_quat_mul(wide_quat_inverse(target), pose->turn));
    const joint_reading sine = length_of(wide_xyz(turn));
    return wide_scale(sine.direction, wide_times(wide_atan2(sine.position, turn.w), 2));
}

/* An angle is read only at mid substep, which saves an arc tangent. It gets no curvature, which costs a little energy
 * where a joint runs along its cone. */
static void measure_angle(const measurement *m, const joint_pose *pose, size_t row, axis_state *state)
{
    const joint_bundle *const bundle = m->bundle;
    const uint32_t axis = bundle->layout->rows[row].axis;
    joint_reading reading;
    if (1u << axis & CRM_POSE_AXES)
        reading =
            (joint_reading){component(pose_error(m, pose), axis - CRM_POSE_X), axis_of(&pose->b, axis - CRM_POSE_X)};
    else
        WIDE_NAME(crm_read_axis)(pose, axis, &reading);
    if (bundle->layout->hinge != CRM_NO_HINGE && 1u << axis & CRM_ABOUT_AXES)
        reading.position = wide_add(bundle->frames->phase, wide_times(bundle->frames->turns, WHOLE_TURN));
    const wide rate = wide_dot(reading.direction, relative_spin(&m->middle));
    *state = (axis_state){wide_sub(reading.position, wide_times(rate, m->first_drift)), reading.position, rate,
                          wide_zero(), wide_one()};
    *direction_of(bundle, row) = towards_parent(bundle, reading.direction);
}

/* A lock that is neither a pivot's, a hinge's nor a weld's. */
WIDE_INLINE void aim_lock(const measurement *m, size_t index, const axis_state *state)
{
    const joint_bundle *const bundle = m->bundle;
    joint_row *const row = &bundle->rows[index];
    const wide cap = wide_times(state->scale, CRM_MAX_CORRECTED_ERROR);
    wide error = state->start;
    if (is_angular(bundle, index)) {
        const wide_vec3 direction = towards_parent(bundle, *direction_of(bundle, index));
        row->impulse = wide_mul(wide_dot(direction, bundle->frames->lock_torque),
                                wide_inverse_or_zero(wide_length_squared(direction)));
    } else {
        error = wide_sub(error, general_of(bundle, index)->value);
        error = wide_mul(error, beyond_stretch(m->system, bundle, wide_abs(row->impulse), wide_abs(error)));
    }
    const joint_drive drive = drive_of(m->system, bundle, wide_abs(error));
    const wide driven = wide_neg(wide_mul(error, drive.rate));
    row->target = wide_add(state->curvature, driven);
    row->shift =
        wide_sub(wide_times(wide_sub(wide_add(state->rate, state->curvature), driven), -m->first_drift),
                 wide_times(wide_clamp(wide_mul(error, drive.rest), wide_neg(cap), cap), CRM_JOINT_CORRECTION));
}

/* The phase is carried along by the hinge's rate, and then set to the angle that the frames show, in the nearest turn.
 */
WIDE_INLINE void correct_phase(const joint_bundle *bundle, const joint_pose *pose)
{
    const wide angle = wide_times(wide_atan2(component(wide_xyz(pose->turn), bundle->layout->hinge), pose->turn.w), 2);
    bundle->frames->turns = wide_add(bundle->frames->turns, nearest_turns(wide_sub(bundle->frames->phase, angle)));
    bundle->frames->phase = angle;
}

/* Every row but a pivot's. */
static void measure_others(measurement *m, axis_state *axes)
{
    const joint_bundle *const bundle = m->bundle;
    const crm_joint_layout *const layout = bundle->layout;
    const bool is_hinge = layout->hinge != CRM_NO_HINGE,
               is_weld = (layout->axes_with[CRM_LOCK] & CRM_ABOUT_AXES) == CRM_ABOUT_AXES;
    uint32_t unread = crm_axes_in_use(layout) & ~(bundle->pivot_rows ? CRM_ALONG_AXES : 0u);
    if (is_hinge || is_weld) unread &= ~(layout->axes_with[CRM_LOCK] & CRM_ABOUT_AXES);
    if (is_weld) measure_weld(m);
    const wide hinge_rate = is_hinge ? measure_hinge(m) : wide_zero();
    bundle->frames->phase = wide_add(bundle->frames->phase, wide_times(hinge_rate, m->first_drift));

    joint_pose pose;
    if (unread & CRM_ANGULAR_AXES || (is_hinge && !m->system->has_solved)) {
        orient_pose(frame_at(bundle, &m->middle, 0), frame_at(bundle, &m->middle, 1), &pose);
        if (is_hinge) correct_phase(bundle, &pose);
    }
    if (unread & ~(uint32_t)CRM_ANGULAR_AXES) {
        for (size_t side = 0; side < 2; side++)
            m->middle.displacement[side] = wide_add_scaled(
                m->start.displacement[side], m->start.velocity.of[side].linear, wide_splat(m->first_drift));
        find_offset(bundle->head, &m->middle);
    }

    size_t first_row_of[CRM_ALL_AXES] = {0};
    for (size_t row = bundle->pivot_rows, needed = unread; row < bundle->row_count; row++) {
        const uint32_t axis = layout->rows[row].axis;
        if (unread >> axis & 1) {
            if (is_angular(bundle, row))
                measure_angle(m, &pose, row, &axes[axis]);
            else
                measure_linear(m, row, &axes[axis]);
            if (row < bundle->lock_count) aim_lock(m, row, &axes[axis]);
            first_row_of[axis] = row;
            unread &= ~(1u << axis);
        } else if (needed >> axis & 1 && is_angular(bundle, row)) {
            *direction_of(bundle, row) = *direction_of(bundle, first_row_of[axis]);
        } else if (needed >> axis & 1) {
            *general_of(bundle, row) = *general_of(bundle, first_row_of[axis]);
        }
    }
    bundle->frames->phase = wide_add(bundle->frames->phase, wide_times(hinge_rate, m->h - m->first_drift));
}

WIDE_INLINE void measure_rows(measurement *m, axis_state *axes)
{
    const joint_bundle *const bundle = m->bundle;
    joint_head *const head = bundle->head;
    read_moments(m);
    find_offset(head, &m->start);
    m->inverse_radius = wide_zero();
    const wide_vec3 *const arm = m->middle.arm;
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++)
        head->arm[side] = m->a_is_child ? arm[side] : wide_vec3_select(head->b_is_child, arm[1 - side], arm[side]);
    if (bundle->pivot_rows) measure_pivot(m);
    if (bundle->row_count > bundle->pivot_rows) measure_others(m, axes);
}

/* One copy for every layout but a plain ball's, and for impacts. */
static void measure_any_rows(measurement *m, axis_state *axes) { measure_rows(m, axes); }

typedef struct wide_stiffness {
    wide linear, angular;
} wide_stiffness;

/* A force F on an arm r stiffens its body's rotation by F r, and a rope's tension stiffens its ends' motion across it
 * by F / length (Tournier and others, "Stable Constrained Dynamics", 2015). With a tension of F h^2, this returns the
 * linear and the angular stiffness times h^2. */
WIDE_INLINE wide_stiffness geometric_stiffness(const measurement *m, size_t side, wide tension)
{
    const wide sideways = wide_mul(tension, m->inverse_radius);
    return (wide_stiffness){wide_times(sideways, ROPE_MARGIN),
                            wide_mul(wide_add_product(tension, sideways, m->lever[side]), m->lever[side])};
}

/* The position correction pulls on the arms too, and foretells a jerk before the warm start does. But in a loop that
 * does not quite fit, its pull is huge and lasting. That excess is kept apart, so that it does not slow the motion. */
WIDE_INLINE void add_to_nodes(const measurement *m)
{
    const joint_bundle *const bundle = m->bundle;
    const joint_head *const head = bundle->head;
    wide squared = wide_zero();
    motion_pair sum = {{no_motion(), no_motion()}};
    if (bundle->pivot_rows) {
        const wide impulses[3] = {bundle->rows[0].impulse, bundle->rows[1].impulse, bundle->rows[2].impulse};
        sum = pivot_impulses(bundle, impulses);
        squared = wide_length_squared(sum.of[PARENT].linear);
    }
    for (size_t row = bundle->pivot_rows; row < bundle->row_count; row++) {
        const wide impulse = bundle->rows[row].impulse;
        add_row_impulse(bundle, row, impulse, &sum);
        if (!is_angular(bundle, row)) squared = wide_add_product(squared, impulse, impulse);
    }
    wide tension = wide_times(wide_sqrt(squared), m->h), excess = wide_zero();
    if (m->has_drifted) {
        const wide pull = wide_times(head->correction_size, CORRECTION_MARGIN);
        const wide counted =
            wide_select(head->may_be_redundant, wide_min(pull, wide_times(tension, MAX_PULL_RATIO)), pull);
        tension = wide_add(tension, counted);
        excess = wide_sub(pull, counted);
    }

    sum.of[CHILD] = (wide_motion){wide_vec3_neg(sum.of[CHILD].linear), wide_vec3_neg(sum.of[CHILD].angular)};
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++) {
        const wide_nodes nodes = nodes_at(m->system, &bundle->lanes->bodies[side]);
        const wide_motion impulse =
            m->a_is_child ? sum.of[side] : wide_motion_select(head->b_is_child, sum.of[1 - side], sum.of[side]);
        const wide_stiffness stiffness = geometric_stiffness(m, side, tension);
        add_quads(nodes, offsetof(crm_joint_node, impulse), 2,
                  (const wide_quad[]){wide_quad_of(impulse.linear, stiffness.linear),
                                      wide_quad_of(impulse.angular, stiffness.angular)});
        if (!m->has_drifted || !wide_any(wide_greater(excess, wide_zero()))) continue;

        const wide_stiffness own = geometric_stiffness(m, side, excess);
        add_quads(nodes, offsetof(crm_joint_node, correction_stiffness), 1,
                  &(wide_quad){own.linear, own.angular, wide_zero(), wide_zero()});
    }
}

WIDE_INLINE void measure_bundle(const crm_joint_system *system, uint32_t index, const joint_bundle *bundle,
                                bool is_ball, bool has_drifted)
{
    const uint32_t *const with = bundle->layout->axes_with;
    axis_state axes[CRM_ALL_AXES];
    measurement m;
    m.system = system;
    m.bundle = bundle;
    m.h = system->substep.h;
    m.first_drift = system->first_drift;
    m.has_drifted = has_drifted;
    m.a_is_child = is_ball && !has_drifted;
    if (is_ball) {
        if (system->has_solved) bundle->head->correction_size = wide_sqrt(commit_pivot(bundle, !has_drifted));
        measure_rows(&m, axes);
    } else {
        if (system->has_solved) WIDE_NAME(crm_commit_impulses)(system, index);
        measure_any_rows(&m, axes);
    }
    if (!system->has_solved && with[CRM_SERVO] | with[CRM_SOFT_LIMIT]) WIDE_NAME(crm_weigh_springs)(system, bundle);
    if (bundle->row_count > bundle->lock_count) WIDE_NAME(crm_apply_laws)(system, bundle, axes);
    if (wide_any(bundle->head->is_hindered)) WIDE_NAME(crm_yield_to_axis_locks)(system, index);
    add_to_nodes(&m);
}

void WIDE_NAME(crm_measure_joints)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t index = first; index < end; index++) {
        if (!system->is_iterated) prefetch_next_bundle(system, index);
        if (!system->has_solved) WIDE_NAME(crm_prepare_joints)(system, index);
        if (is_plain_ball(layout_at(system, index))) {
            const joint_bundle ball = plain_ball_at(system, index);
            if (system->is_iterated)
                measure_bundle(system, index, &ball, true, false);
            else
                measure_bundle(system, index, &ball, true, true);
        } else {
            const joint_bundle bundle = bundle_at(system, index);
            measure_bundle(system, index, &bundle, false, !system->is_iterated);
        }
    }
}

/* A row's target is to keep its velocity, and its shift to stop. */
void WIDE_NAME(crm_measure_for_impact)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t index = first; index < end; index++) {
        WIDE_NAME(crm_prepare_joints)(system, index);
        const joint_bundle bundle = bundle_at(system, index);
        axis_state axes[CRM_ALL_AXES];
        measurement m = {.system = system, .bundle = &bundle};
        measure_any_rows(&m, axes);
        const wide_motion *const of = m.middle.velocity.of;
        const motion_pair motions = {{wide_motion_select(bundle.head->b_is_child, of[1], of[0]),
                                      wide_motion_select(bundle.head->b_is_child, of[0], of[1])}};
        for (size_t i = 0; i < bundle.row_count; i++) {
            const wide rate = i < bundle.pivot_rows ? component(pivot_velocity(&bundle, &motions), i)
                                                    : row_velocity(&bundle, i, &motions);
            bundle.rows[i] =
                (joint_row){.shift = bundle.layout->rows[i].law <= CRM_LIMIT ? wide_neg(rate) : wide_zero()};
        }
        WIDE_NAME(crm_apply_impact_laws)(&bundle, axes);
    }
}
