/* From the joint columns to the bundles, once per step; and reading one joint between steps. */
#include "solver/joints/measure.h"
#include "solver/joints/prefetch.h"

WIDE_INLINE wide_quad read_frame(const crm_scene *scene, wide_index joints, size_t side, size_t field)
{
    return wide_read(WIDE_AT(scene->joints->frames, joints.of), side * sizeof(crm_joint_frame) + field);
}

WIDE_INLINE wide_vec3 read_anchor(const crm_scene *scene, wide_index joints, size_t side, wide_index rows)
{
    return wide_vec3_sub(wide_xyz(read_frame(scene, joints, side, offsetof(crm_joint_frame, position))),
                         wide_xyz(wide_read(WIDE_AT(scene->bodies->centre, rows.of), 0)));
}

WIDE_INLINE wide_vec3 read_apart(const crm_scene *scene, wide_index joints, const wide_index rows[2])
{
    const wide_records from = positions_of(scene, joints, rows[0]), to = positions_of(scene, joints, rows[1]);
    return wide_xyz(wide_subtract_doubles(to.at, from.at));
}

/* A dynamic body's arm plus its largest radius of gyration, or its size if it cannot turn. */
WIDE_INLINE wide reach_of(const crm_bodies *bodies, wide_index rows, const wide_index *flags, wide_quad inverses,
                          wide_vec3 anchor)
{
    wide size = wide_sqrt(wide_mul(inverses.w, wide_inverse_or_zero(wide_min(inverses.x, inverses.z))));
    const wide_mask is_dynamic = wide_has_flag(flags->of, CRM_BODY_DYNAMIC);
    const wide_mask is_fixed = wide_and(is_dynamic, wide_equal(size, wide_zero()));
    if (wide_any(is_fixed))
        size = wide_select(
            is_fixed, wide_read(WIDE_AT(bodies->sleep_timer, rows.of), offsetof(crm_sleep_timer, rotation)).w, size);
    return wide_keep(is_dynamic, wide_add(wide_length(anchor), size));
}

WIDE_INLINE wide_mask has_lock(const wide_index *flags)
{
    wide_mask has_any = wide_false();
    WIDE_UNROLL
    for (uint32_t lock = 1; lock < CRM_BODY_LOCKS; lock *= 2)
        has_any = wide_or(has_any, wide_has_flag(flags->of, lock));
    return has_any;
}

WIDE_INLINE void read_head(const crm_joint_system *system, const joint_bundle *bundle, wide_index joints)
{
    const crm_scene *const scene = system->scene;
    const wide_index rows[2] = {wide_body_rows(scene->bodies, bundle->lanes->slots[0]),
                                wide_body_rows(scene->bodies, bundle->lanes->slots[1])};
    joint_head *const head = bundle->head;
    head->b_is_child = wide_has_flag(bundle->lanes->flags.of, CRM_B_IS_CHILD);
    head->may_be_redundant = wide_has_flag(bundle->lanes->flags.of, CRM_MAY_BE_REDUNDANT);
    head->apart = read_apart(scene, joints, rows);
    head->reach = head->inverse_mass = head->turn_to_the_fourth = wide_zero();
    head->is_hindered = wide_false();
    WIDE_NO_UNROLL
    for (size_t side = 0; side < 2; side++) {
        const wide_index flags = wide_gather_indices(scene->bodies->flags, rows[side]);
        const wide_quad inverses = wide_read(WIDE_AT(scene->bodies->inertia, rows[side].of), 0);
        const wide_vec3 anchor = read_anchor(scene, joints, side, rows[side]);
        head->is_hindered = wide_or(head->is_hindered, has_lock(&flags));
        head->inverse_mass = wide_add(head->inverse_mass, inverses.w);
        head->anchor[side] = anchor;
        head->reach = wide_max(head->reach, reach_of(scene->bodies, rows[side], &flags, inverses, anchor));
    }
    head->total = wide_vec3_zero();
}

static void read_bound(const crm_joint_system *system, const joint_bundle *bundle, size_t index)
{
    const crm_joint_row row = bundle->layout->rows[index];
    const wide_records axes = settings_at(system, bundle, row.axis * sizeof(crm_joint_axis));
    const bool is_limit = row.law == CRM_LIMIT || row.law == CRM_SOFT_LIMIT;
    const wide_quad given =
        wide_read(axes, is_limit ? offsetof(crm_joint_axis, lower) : offsetof(crm_joint_axis, target_position));
    *law_of(bundle, index) = (joint_law){.lower = given.x, .upper = given.y, .stiffness = given.z, .damping = given.w};
    if (row.law != CRM_LIMIT) {
        const wide_quad more = wide_read(axes, offsetof(crm_joint_axis, max_force));
        law_of(bundle, index)->max_force = row.law == CRM_FRICTION ? more.y : more.x;
        law_of(bundle, index)->per_mass = is_limit ? more.z : more.w;
    }
    const wide_quad forces = wide_read(axes, offsetof(crm_joint_axis, limit_force));
    bundle->impulses[index] = wide_times(is_limit                  ? forces.x
                                         : row.law == CRM_FRICTION ? forces.w
                                                                   : forces.z,
                                         system->substep.warm_start_time);
}

static void read_others(const crm_joint_system *system, const joint_bundle *bundle, wide_index joints, wide_vec3 forces)
{
    const crm_scene *const scene = system->scene;
    joint_frames *const frames = bundle->frames;
    for (size_t side = 0; side < 2; side++)
        frames->of[side] = read_frame(scene, joints, side, offsetof(crm_joint_frame, rotation));
    wide_floats turns, phase;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        turns.of[lane] = scene->joints->winding[joints.of[lane]].turns;
        phase.of[lane] = scene->joints->winding[joints.of[lane]].phase;
    }
    frames->total = wide_vec3_zero();
    frames->turns = wide_load(turns.of);
    frames->phase = wide_load(phase.of);

    for (size_t row = bundle->pivot_rows, linear = 0; row < bundle->lock_count; row++)
        if (!is_angular(bundle, row)) bundle->impulses[row] = component(forces, linear++);
    for (size_t row = bundle->lock_count; row < bundle->row_count; row++) read_bound(system, bundle, row);
}

WIDE_INLINE void prepare(const crm_joint_system *system, const joint_bundle *bundle)
{
    const wide_index joints = bundle->lanes->joint;
    read_head(system, bundle, joints);
    const wide_records loads = WIDE_AT(system->scene->joints->load, joints.of);
    const wide_quad linear = wide_read(loads, offsetof(crm_joint_load, lock_force));
    const wide time = wide_splat(system->substep.warm_start_time);
    const wide_vec3 forces = wide_scale(wide_xyz(linear), time), on_parent = towards_parent(bundle, forces);
    bundle->head->correction_size = linear.w;
    bundle->head->travel = wide_read(loads, offsetof(crm_joint_load, torque)).w;
    for (size_t row = 0; row < bundle->pivot_rows; row++) bundle->impulses[row] = component(on_parent, row);
    if (bundle->row_count == bundle->pivot_rows) return;

    const wide_quad angular = wide_read(loads, offsetof(crm_joint_load, lock_torque));
    bundle->frames->lock_torque = wide_scale(wide_xyz(angular), time);
    read_others(system, bundle, joints, forces);
}

void WIDE_NAME(crm_prepare_joints)(const crm_joint_system *system, uint32_t index)
{
    const crm_joints *const joints = system->scene->joints;
    prefetch_for_joints(system, index, joints->frames, sizeof *joints->frames);
    prefetch_for_joints(system, index, joints->load, sizeof *joints->load);
    const joint_bundle bundle = bundle_at(system, index);
    prepare(system, &bundle);
}

void WIDE_NAME(crm_measure_joint)(const crm_scene *scene, uint32_t slot, carom_joint_axis axis, float *position,
                                  float *velocity)
{
    const wide_index joints = wide_index_from(&slot, 0, 1);
    const wide_index rows[2] = {rows_of_side(scene, joints, 0), rows_of_side(scene, joints, 1)};
    wide_quat frames[2];
    wide_vec3 arms[2];
    wide_motion motions[2];
    for (size_t side = 0; side < 2; side++) {
        const wide_quat rotation = wide_read(WIDE_AT(scene->bodies->rotation, rows[side].of), 0);
        frames[side] = wide_quat_mul(rotation, read_frame(scene, joints, side, offsetof(crm_joint_frame, rotation)));
        arms[side] = wide_rotate(rotation, read_anchor(scene, joints, side, rows[side]));
        motions[side] = wide_read_motion(WIDE_AT(scene->bodies->velocity, rows[side].of));
    }
    const wide_vec3 to_b = wide_vec3_add(read_apart(scene, joints, rows), arms[1]);
    joint_pose pose = {.offset = wide_vec3_sub(to_b, arms[0])};
    orient_pose(frames[0], frames[1], &pose);
    joint_reading reading;
    WIDE_NAME(crm_read_axis)(&pose, (uint32_t)axis, &reading);
    const wide_vec3 relative = CRM_ANGULAR_AXES >> axis & 1 ? wide_vec3_sub(motions[1].angular, motions[0].angular)
                                                            : wide_vec3_sub(wide_motion_at(motions[1], arms[1]),
                                                                            wide_motion_at(motions[0], to_b));
    *position = wide_to_array(reading.position).of[0];
    *velocity = wide_to_array(wide_dot(reading.direction, relative)).of[0];
}
