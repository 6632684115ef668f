/* The links of a mechanism in an impact: see impacts/joint_impacts.h. */
#include "body/wide_trajectory.h"
#include "solver/joints/links.h"

/* Places the links where they are at the impact. */
void WIDE_NAME(crm_hold_links)(const crm_joint_system *system, float h)
{
    const crm_bodies *const bodies = system->scene->bodies;
    for (uint32_t at = 0; at < system->body_count; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        WIDE_NAME(crm_find_link_rows)(system, at, links);
        wide_trajectory path;
        WIDE_NAME(crm_read_trajectory)(bodies, &links->rows, h, &path);
        wide_trajectory_point point;
        WIDE_NAME(crm_trajectory_at)(bodies, &path, impact_times_of(system, at, system->body_count), &point);
        const wide_angular_state state = {point.rotation, point.velocity.angular};
        write_start(nodes_of(system, links), state, point.displacement.linear, point.velocity.linear);
        wide_inverse_mass *const mass = &masses_at(system, at)->inverse_mass;
        WIDE_NAME(crm_inverse_mass_of)(&links->inertia, &point.rotation, links->flags.of, mass);
        write_inverse_mass(&links->inertia, links->inertia.inverse_mass, nodes_of(system, links), mass);
        clear_coupling(nodes_of(system, links));
    }
}

void WIDE_NAME(crm_start_impact)(const crm_joint_system *system, const crm_motion *changes)
{
    for (uint32_t at = 0; at < system->body_count; at += WIDE_LANES) {
        const link_bundle *const links = links_at(system, at);
        write_motion_at(nodes_of(system, links), offsetof(crm_joint_node, motion),
                        wide_read_motion(WIDE_AT(changes, links->rows.of)));
    }
}

void WIDE_NAME(crm_finish_impact)(const crm_joint_system *system, crm_motion *changes)
{
    for (uint32_t at = 0; at < system->body_count; at += WIDE_LANES) {
        const link_bundle *const links = links_at(system, at);
        wide_write_motion(WIDE_AT(changes, links->rows.of),
                          solved_motion(nodes_of(system, links), &masses_at(system, at)->inverse_mass));
    }
}
