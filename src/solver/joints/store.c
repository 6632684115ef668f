/* What the bundles leave for the next step, and for the user. Forces are stored, and not impulses, since the next
 * step's substeps may have another length. */
#include "solver/joints/measure.h"
#include "solver/joints/passes.h"

void WIDE_NAME(crm_commit_impulses)(const crm_joint_system *system, const joint_bundle *bundle)
{
    const joint_bundle own = *bundle; /* which no store can alias */
    commit_impulses(system, &own);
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
        const wide_floats force = wide_to_array(wide_mul(bundle->rows[index].impulse, rate));
        for (size_t lane = 0; lane < WIDE_LANES; lane++) *(float *)forces.at[lane] = force.of[lane];
    }
}

WIDE_INLINE void store(const crm_joint_system *system, const joint_bundle *bundle)
{
    const joint_head *const head = bundle->head;
    const wide_index joints = LANE_FIELD(bundle, joint);
    const wide_records loads = WIDE_AT(system->scene->joints->load, joints.of);
    const wide rate = wide_splat(1 / system->substep.h);
    /* The mean with the last step's, so that one jolt does not raise the substep multiplier. */
    const wide turn =
        wide_times(wide_add(wide_read(loads, offsetof(crm_joint_load, force)).w, head->turn_squared), 0.5f);
    const wide window =
        wide_select(wide_greater(head->travel, wide_zero()), wide_splat(-CRM_JOINT_EDIT_WINDOW), head->travel);

    wide locks[3] = {wide_zero(), wide_zero(), wide_zero()};
    for (size_t row = 0, linear = 0; row < bundle->lock_count; row++)
        if (!is_angular(bundle, row)) locks[linear++] = wide_mul(bundle->rows[row].impulse, rate);
    const wide_vec3 forces = {locks[0], locks[1], locks[2]};
    wide_write(loads, offsetof(crm_joint_load, lock_force),
               wide_quad_of(bundle->pivot_rows ? towards_parent(bundle, forces) : forces, head->correction_size));
    const wide_motion mean = wide_motion_scale(head->total, wide_times(rate, system->substep.step_fraction));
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
        prefetch_next_bundle(system, index);
        prefetch_for_joints(system, index, system->scene->joints->load, sizeof(crm_joint_load));
        if (is_plain_ball(layout_at(system, index))) {
            const joint_bundle ball = plain_ball_at(system, index);
            commit_impulses(system, &ball);
            store(system, &ball);
        } else {
            const joint_bundle bundle = bundle_at(system, index);
            WIDE_NAME(crm_commit_impulses)(system, &bundle);
            store(system, &bundle);
        }
    }
}

void WIDE_NAME(crm_report_impact)(const crm_joint_system *system, crm_joint_impulse *impulses)
{
    for (uint32_t index = 0; index < system->bundle_count; index++) {
        const joint_bundle bundle = bundle_at(system, index);
        crm_motion totals[WIDE_LANES];
        WIDE_NAME(crm_commit_impulses)(system, &bundle);
        wide_write_motion(WIDE_FROM(totals, 0), bundle.head->total);
        for (size_t lane = 0;
             lane < WIDE_LANES && (lane == 0 || bundle.lanes[lane].joint != bundle.lanes[lane - 1].joint); lane++)
            *impulses++ = (crm_joint_impulse){bundle.lanes[lane].joint, totals[lane].linear, totals[lane].angular};
    }
}
