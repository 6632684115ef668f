/* What the bundles leave for the next step, and for the user. Forces are stored, and not impulses, since the next
 * step's substeps may have another length. */
#include "solver/joints/impact.h"
#include "solver/joints/measure.h"
#include "solver/joints/prefetch.h"

WIDE_INLINE wide commit_others(const joint_bundle *bundle, bool is_iterated, wide squared)
{
    joint_head *const head = bundle->head;
    wide_vec3 torque = wide_vec3_zero(), lock_torque = wide_vec3_zero();
    for (size_t index = bundle->pivot_rows; index < bundle->row_count; index++) {
        const wide impulse = commit_row(bundle, index, is_iterated && index < bundle->lock_count);
        if (is_angular(bundle, index)) {
            torque = wide_add_scaled(torque, *direction_of(bundle, index), impulse);
            if (index < bundle->lock_count)
                lock_torque = wide_add_scaled(lock_torque, *direction_of(bundle, index), bundle->impulses[index]);
            continue;
        }
        const wide_motion *const of = general_of(bundle, index)->of;
        const wide_motion on_b =
            wide_motion_scale(wide_motion_select(head->b_is_child, of[CHILD], of[PARENT]), impulse);
        const wide_vec3 arm = wide_vec3_select(head->b_is_child, bundle->work->arm[CHILD], bundle->work->arm[PARENT]);
        head->total = wide_vec3_add(head->total, towards_parent(bundle, on_b.linear));
        torque = wide_vec3_add(torque, wide_vec3_sub(on_b.angular, wide_cross(arm, on_b.linear)));
        const wide_mask acts = index < bundle->lock_count ? wide_true() : bound_of(bundle, index)->is_active;
        squared = wide_add(squared, wide_keep(acts, wide_square(bundle->rows[index].shift)));
    }
    bundle->frames->lock_torque = towards_parent(bundle, lock_torque);
    bundle->frames->total = wide_vec3_add(bundle->frames->total, towards_parent(bundle, torque));
    return squared;
}

WIDE_INLINE void commit(const joint_bundle *bundle, bool is_iterated)
{
    wide squared = bundle->pivot_rows ? commit_pivot(bundle, is_iterated) : wide_zero();
    if (bundle->row_count > bundle->pivot_rows) squared = commit_others(bundle, is_iterated, squared);
    bundle->head->correction_size = wide_sqrt(squared);
}

void WIDE_NAME(crm_commit_impulses)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t index = first; index < end; index++) {
        if (is_repeat(system, index)) continue;
        if (!system->is_iterated && is_angular_pivot(system, index)) {
            const joint_bundle bundle = angular_pivot_at(system, index);
            commit(&bundle, false);
        } else {
            const joint_bundle bundle = bundle_at(system, index);
            commit(&bundle, system->is_iterated);
        }
    }
}

/* The step's impulse on b so far, at its frame. */
WIDE_INLINE wide_motion total_of(const joint_bundle *bundle)
{
    return (wide_motion){bundle->head->total,
                         bundle->row_count > bundle->pivot_rows ? bundle->frames->total : wide_vec3_zero()};
}

static void store_others(const crm_joint_system *system, const joint_bundle *bundle, wide_index joints, wide rate)
{
    if (bundle->layout->hinge != CRM_NO_HINGE) {
        const wide_floats turns = wide_to_array(bundle->frames->turns), phase = wide_to_array(bundle->frames->phase);
        for (size_t lane = 0; lane < WIDE_LANES; lane++)
            system->scene->joints->winding[joints.of[lane]] = (crm_winding){turns.of[lane], phase.of[lane]};
    }
    for (size_t index = bundle->lock_count; index < bundle->row_count; index++) {
        const crm_joint_row row = bundle->layout->rows[index];
        const size_t field = row.law <= CRM_SOFT_LIMIT ? offsetof(crm_joint_axis, limit_force)
                             : row.law == CRM_FRICTION ? offsetof(crm_joint_axis, friction_force)
                                                       : offsetof(crm_joint_axis, motor_force);
        const wide_records forces = settings_at(system, bundle, row.axis * sizeof(crm_joint_axis) + field);
        const wide_floats force = wide_to_array(wide_mul(bundle->impulses[index], rate));
        for (size_t lane = 0; lane < WIDE_LANES; lane++) *(float *)forces.at[lane] = force.of[lane];
    }
}

WIDE_INLINE void store(const crm_joint_system *system, const joint_bundle *bundle)
{
    const joint_head *const head = bundle->head;
    const wide_index joints = bundle->lanes->joint;
    const wide_records loads = WIDE_AT(system->scene->joints->load, joints.of);
    const wide rate = wide_splat(1 / system->substep.h);
    /* The mean with the last step's, so that one jolt does not raise the substep multiplier. */
    const wide turn = wide_times(
        wide_add(wide_read(loads, offsetof(crm_joint_load, force)).w, wide_sqrt(head->turn_to_the_fourth)), 0.5f);
    const wide window =
        wide_select(wide_greater(head->travel, wide_zero()), wide_splat(-CRM_JOINT_EDIT_WINDOW), head->travel);

    wide locks[3] = {wide_zero(), wide_zero(), wide_zero()};
    for (size_t row = 0; bundle->pivot_rows && row < 3; row++) locks[row] = wide_mul(bundle->impulses[row], rate);
    for (size_t row = 0, linear = 0; !bundle->pivot_rows && row < bundle->lock_count; row++)
        if (!is_angular(bundle, row)) locks[linear++] = wide_mul(bundle->impulses[row], rate);
    const wide_vec3 forces = {locks[0], locks[1], locks[2]};
    wide_write(loads, offsetof(crm_joint_load, lock_force),
               wide_quad_of(bundle->pivot_rows ? towards_parent(bundle, forces) : forces, head->correction_size));
    const wide_motion mean = wide_motion_scale(total_of(bundle), wide_times(rate, system->substep.step_fraction));
    wide_write(loads, offsetof(crm_joint_load, force), wide_quad_of(mean.linear, turn));
    wide_write(loads, offsetof(crm_joint_load, torque),
               wide_quad_of(mean.angular, wide_min(wide_add(window, wide_splat(step_length(system))), wide_zero())));
    if (bundle->row_count == bundle->pivot_rows) return;

    wide_write(loads, offsetof(crm_joint_load, lock_torque),
               wide_quad_of(wide_scale(bundle->frames->lock_torque, rate), wide_zero()));
    store_others(system, bundle, joints, rate);
}

void WIDE_NAME(crm_store_joints)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t index = first; index < end; index++) {
        if (is_repeat(system, index)) continue;
        if (system->is_iterated) prefetch_next_bundle(system, index);
        prefetch_for_joints(system, index, system->scene->joints->load, sizeof(crm_joint_load));
        if (system->is_iterated) WIDE_NAME(crm_commit_impulses)(system, index, index + 1);
        const joint_bundle bundle = bundle_at(system, index);
        store(system, &bundle);
    }
}

void WIDE_NAME(crm_report_impact)(const crm_joint_system *system, crm_motion *impulses)
{
    WIDE_NAME(crm_commit_impulses)(system, 0, system->bundle_count);
    const uint32_t lanes = system->has_instances ? wide_live_bits(system->mechanism_count) : WIDE_ALL_BITS;
    for (uint32_t index = 0; index < system->bundle_count; index++) {
        if (is_repeat(system, index)) continue;
        const joint_bundle bundle = bundle_at(system, index);
        crm_motion sink = {0};
        const wide_records sums = wide_records_only(WIDE_AT(impulses, bundle.lanes->joint.of), lanes, &sink);
        wide_write_motion(sums, wide_motion_add(wide_read_motion(sums), total_of(&bundle)));
    }
}
