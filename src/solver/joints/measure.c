/* Measuring joints in each substep: their Jacobians at mid substep, their errors at its start, and from those what each
 * row asks for. This file has the order of that work, and the pivot's rows. */
#include "solver/joints/loads.h"
#include "solver/joints/locks.h"
#include "solver/joints/prefetch.h"

/* The regularisation of a joint that is wide open is this many times more, since its mechanism may be pulled straight.
 */
#define OPEN_SOFTENING 30.0f

/* Room for the nodes that are not in blocks. */
typedef struct gathered_links {
    union {
        link_start of[2];
        wide_quad quads[2][4];
    } start;
    link_middle middle[2];
} gathered_links;

WIDE_INLINE void read_links(measurement *m, gathered_links *room)
{
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++) {
        const wide_nodes links = nodes_at(m->system, &m->bundle->lanes->bodies[side]);
        m->start[side] = &room->start.of[side];
        m->middle[side] = &room->middle[side];
        if (m->is_swept_ball)
            read_quads(ordinary(links), offsetof(crm_joint_node, start_rotation), 4, room->start.quads[side]);
        else
            m->start[side] = open_quads(links, offsetof(crm_joint_node, start_rotation), 4, &room->start.of[side]);
        if (m->has_drifted)
            m->middle[side] = open_quads(links, offsetof(crm_joint_node, middle_rotation), 2, &room->middle[side]);
        else
            room->middle[side] = (link_middle){m->start[side]->rotation, m->start[side]->spin, wide_zero()};
    }
}

/* `rates` are the velocities of b's frame relative to a's, at the start and at mid substep. */
WIDE_INLINE void aim_pivot(const measurement *m, wide_vec3 offset, const wide_vec3 rates[2])
{
    const joint_bundle *const bundle = m->bundle;
    const wide squared = wide_length_squared(offset), reach = bundle->head->reach;
    const wide open = wide_min(
        wide_mul(squared, wide_inverse_or_zero(wide_square(wide_times(reach, CRM_MAX_CORRECTED_ERROR)))), wide_one());
    bundle->work->compliance =
        wide_times(wide_add(wide_one(), wide_times(open, OPEN_SOFTENING)), CRM_JOINT_REGULARISATION);
    if (m->has_drifted && wide_any(bundle->head->may_be_redundant)) {
        const wide share =
            beyond_stretch(m->system, bundle, wide_length(vec3_at(bundle->impulses)), wide_sqrt(squared));
        offset = wide_scale(offset, wide_select(bundle->head->may_be_redundant, share, wide_one()));
    }
    const lock_aim aim = aim_locks(m, rates[0], rates[1], offset, reach);
    const wide_vec3 target = towards_parent(bundle, aim.target), shift = towards_parent(bundle, aim.shift);
    WIDE_UNROLL
    for (size_t row = 0; row < 3; row++) {
        bundle->rows[row].target = component(target, row);
        bundle->rows[row].shift = component(shift, row);
    }
}

WIDE_INLINE void measure_arms(measurement *m)
{
    const joint_bundle *const bundle = m->bundle;
    const joint_head *const head = bundle->head;
    wide_vec3 arms[2], middle_arms[2], rates[2];
    rates[0] = rates[1] = wide_vec3_sub(m->start[1]->velocity, m->start[0]->velocity);
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++) {
        arms[side] = wide_rotate(m->start[side]->rotation, head->anchor[side]);
        const wide_vec3 swing = wide_cross(m->start[side]->spin, arms[side]);
        rates[0] = side ? wide_vec3_add(rates[0], swing) : wide_vec3_sub(rates[0], swing);
    }
    const wide_vec3 offset = offset_of(head, arms, m->start[0]->displacement, m->start[1]->displacement);
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++) {
        middle_arms[side] = m->is_swept_ball ? arms[side] : wide_rotate(m->middle[side]->rotation, head->anchor[side]);
        const wide_vec3 swing = wide_cross(m->middle[side]->spin, middle_arms[side]);
        rates[1] = side ? wide_vec3_add(rates[1], swing) : wide_vec3_sub(rates[1], swing);
    }
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++)
        bundle->work->arm[side] = m->is_swept_ball
                                      ? arms[side]
                                      : wide_vec3_select(head->b_is_child, middle_arms[1 - side], middle_arms[side]);
    if (bundle->pivot_rows)
        aim_pivot(m, offset, rates);
    else
        bundle->work->compliance = wide_splat(CRM_JOINT_REGULARISATION);
}

/* One copy for everything but swept balls. */
static WIDE_NO_INLINE void measure_rows(measurement *m, gathered_links *room, axis_state *axes)
{
    const joint_bundle *const bundle = m->bundle;
    m->is_swept_ball = false;
    read_links(m, room);
    measure_arms(m);
    if (bundle->row_count > bundle->pivot_rows) WIDE_NAME(crm_measure_angular_rows)(m, axes);
    if (bundle->has_generals) WIDE_NAME(crm_measure_linear_rows)(m, axes);
}

WIDE_INLINE void start_measuring(const crm_joint_system *system, const joint_bundle *bundle, measurement *m)
{
    m->system = system;
    m->bundle = bundle;
    m->h = system->substep.h;
    m->first_drift = system->first_drift;
    m->has_drifted = system->first_drift > 0;
    m->is_swept_ball = false;
}

static void measure_swept_ball(const crm_joint_system *system, uint32_t index)
{
    const joint_bundle bundle = plain_ball_at(system, index);
    measurement m;
    gathered_links room;
    start_measuring(system, &bundle, &m);
    m.has_drifted = false;
    m.is_swept_ball = true;
    if (system->has_solved) bundle.head->correction_size = wide_sqrt(commit_pivot(&bundle, true));
    read_links(&m, &room);
    measure_arms(&m);
    if (wide_any(bundle.head->is_hindered)) WIDE_NAME(crm_yield_to_axis_locks)(system, index);
    add_to_nodes(&m, &bundle, true, 0);
}

static void measure_bundle(measurement *m, uint32_t index)
{
    const crm_joint_system *const system = m->system;
    const joint_bundle *const bundle = m->bundle;
    const uint32_t *const with = bundle->layout->axes_with;
    axis_state axes[CRM_ALL_AXES];
    gathered_links room;
    if (system->is_iterated && system->has_solved) WIDE_NAME(crm_commit_impulses)(system, index, index + 1);
    measure_rows(m, &room, axes);
    if (!system->has_solved && with[CRM_SERVO] | with[CRM_SOFT_LIMIT]) WIDE_NAME(crm_weigh_springs)(system, bundle);
    if (bundle->row_count > bundle->lock_count) WIDE_NAME(crm_apply_laws)(system, bundle, axes);
    if (wide_any(bundle->head->is_hindered)) WIDE_NAME(crm_yield_to_axis_locks)(system, index);
}

/* A node takes its loads stage by stage, so their sum does not depend on which joints share a bundle. */
static void measure_stage(const crm_joint_system *system, uint32_t index)
{
    const joint_bundle bundle = bundle_at(system, index);
    measurement m;
    start_measuring(system, &bundle, &m);
    if (!is_repeat(system, index)) measure_bundle(&m, index);
    if (is_angular_pivot(system, index)) {
        const joint_bundle pivot = angular_pivot_at(system, index);
        add_to_nodes(&m, &pivot, false, system->bundles[index].other_lanes);
    } else {
        add_to_nodes(&m, &bundle, false, 0);
    }
}

void WIDE_NAME(crm_measure_joints)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t index = first; index < end; index++) {
        if (!system->is_iterated) prefetch_next_bundle(system, index);
        if (!system->has_solved && !is_repeat(system, index)) WIDE_NAME(crm_prepare_joints)(system, index);
        if (system->is_iterated && is_plain_ball(system, index))
            measure_swept_ball(system, index);
        else
            measure_stage(system, index);
    }
}

/* A row's target is to keep its velocity, and its shift to stop. */
void WIDE_NAME(crm_measure_for_impact)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t index = first; index < end; index++) {
        if (is_repeat(system, index)) continue;
        WIDE_NAME(crm_prepare_joints)(system, index);
        const joint_bundle bundle = bundle_at(system, index);
        axis_state axes[CRM_ALL_AXES];
        measurement m;
        gathered_links room;
        start_measuring(system, &bundle, &m);
        measure_rows(&m, &room, axes);
        const wide_motion a = {m.start[0]->velocity, m.start[0]->spin}, b = {m.start[1]->velocity, m.start[1]->spin};
        const motion_pair motions = {
            {wide_motion_select(bundle.head->b_is_child, b, a), wide_motion_select(bundle.head->b_is_child, a, b)}};
        for (size_t i = 0; i < bundle.row_count; i++) {
            const wide rate = i < bundle.pivot_rows ? component(pivot_velocity(&bundle, &motions), i)
                                                    : row_velocity(&bundle, i, &motions);
            bundle.impulses[i] = wide_zero();
            bundle.rows[i] =
                (joint_row){.shift = bundle.layout->rows[i].law <= CRM_LIMIT ? wide_neg(rate) : wide_zero()};
        }
        WIDE_NAME(crm_apply_impact_laws)(&bundle, axes);
    }
}
