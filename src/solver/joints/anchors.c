/* The nodes of a system's anchors: the static and kinematic bodies that hold its mechanisms. */
#include "solver/joints/links.h"

static WIDE_NO_INLINE wide_angular_state turned(const wide_angular_state *origin, const wide *time)
{
    wide_angular_state state = *origin;
    const wide_vec3 angle = wide_scale(state.angular_velocity, *time);
    const wide_mask still = wide_vec3_equal(angle, wide_vec3_zero());
    if (!wide_all(still))
        state.rotation = wide_quat_select(still, state.rotation,
                                          wide_quat_mul(wide_quat_from_rotation_vector(angle), state.rotation));
    return state;
}

/* A kinematic body may hold many groups, each at its own time, so its pose is computed from that at the step's start.
 */
void WIDE_NAME(crm_place_anchors)(const crm_joint_system *system)
{
    const crm_bodies *const bodies = system->scene->bodies;
    for (uint32_t at = system->body_count, last = at + system->anchor_count; at < last; at += WIDE_LANES) {
        const wide_index offsets = offsets_from(system, at, last);
        const wide_index rows = wide_body_rows(bodies, wide_index_from(system->slots, at, last));
        const wide time = wide_add(wide_splat(system->substep.time),
                                   system->impact_times ? impact_times_of(system, at, last) : wide_zero());
        const wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows.of));
        const wide_angular_state origin = {wide_read(WIDE_AT(bodies->rotation, rows.of), 0), velocity.angular};
        const wide_nodes nodes = nodes_at(system, &offsets);
        clear_quads(nodes, offsetof(crm_joint_node, impulse), 2 + BODY_MASS_QUADS);
        write_start(nodes, turned(&origin, &time), wide_scale(velocity.linear, time), velocity.linear);
        if (system->is_iterated) continue;
        clear_coupling(nodes);
        clear_quads(nodes, offsetof(crm_joint_node, correction_stiffness), 1);
        const wide middle_time = wide_add(time, wide_splat(system->first_drift));
        write_middle(nodes, turned(&origin, &middle_time), wide_zero());
        write_motion_at(nodes, offsetof(crm_joint_node, velocity), velocity);
    }
}

/* Anchors do not move in the position correction, the relaxation or an impact. */
void WIDE_NAME(crm_stop_anchors)(const crm_joint_system *system)
{
    for (uint32_t at = system->body_count, last = at + system->anchor_count; at < last; at += WIDE_LANES) {
        const wide_index offsets = offsets_from(system, at, last);
        clear_quads(nodes_at(system, &offsets), offsetof(crm_joint_node, motion), 2);
        if (system->impact_times) clear_quads(nodes_at(system, &offsets), offsetof(crm_joint_node, velocity), 2);
    }
}
