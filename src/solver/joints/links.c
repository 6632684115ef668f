/* The links of a mechanism, its bodies: reading them for a step, relaxing them, and storing them. */
#include "solver/joints/links.h"
#include "solver/joints/rotation.h"

WIDE_INLINE wide_records reactions_of(const crm_joint_system *system, const link_bundle *links)
{
    const wide_index edges = wide_gather_indices(system->scene->bodies->first_joint, links->rows);
    return WIDE_AT(system->scene->joints->reactions->of, edges.of);
}

void WIDE_NAME(crm_find_link_rows)(const crm_joint_system *system, uint32_t first, link_bundle *links)
{
    const crm_bodies *const bodies = system->scene->bodies;
    links->rows = wide_body_rows(bodies, wide_index_from(system->slots, first, system->body_count));
    links->nodes = offsets_from(system, first, system->body_count);
    links->flags = wide_gather_indices(bodies->flags, links->rows);
    links->inertia = wide_read_inertia(WIDE_AT(bodies->inertia, links->rows.of));
}

/* Contacts are solved before joints, and must see what the joints are about to do. So the joints' last reaction joins
 * the warm start that the integrator gives each body. */
void WIDE_NAME(crm_prepare_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    const crm_bodies *const bodies = system->scene->bodies;
    enum { LAG = 3 * WIDE_LANES }; /* between asking for the links' reactions and reading them */
    for (uint32_t at = first; at < end + LAG; at += WIDE_LANES) {
        if (at < end) {
            WIDE_NAME(crm_find_link_rows)(system, at, links_at(system, at));
            const wide_records reactions = reactions_of(system, links_at(system, at));
            for (size_t lane = 0; lane < WIDE_LANES; lane++) crm_prefetch(reactions.at[lane]);
        }
        if (at < first + LAG) continue;
        link_bundle *const links = links_at(system, at - LAG);
        WIDE_NAME(crm_prepare_drift)(links);
        const wide_records reactions = reactions_of(system, links),
                           free = WIDE_AT(bodies->free_velocity, links->rows.of);
        const wide_quad linear = wide_read(reactions, 0),
                        angular = wide_read(reactions, offsetof(crm_joint_reaction, angular));
        links->reaction = wide_motion_scale((wide_motion){wide_xyz(linear), wide_xyz(angular)},
                                            wide_splat(system->substep.warm_start_time));
        links->linear_stiffness = linear.w;
        links->angular_stiffness = angular.w;
        links->flywheel = wide_read_motion(WIDE_AT(bodies->velocity, links->rows.of));
        wide_write_motion(free, wide_motion_sub(wide_read_motion(free), links->reaction));
    }
}

void WIDE_NAME(crm_store_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        const link_bundle *const links = links_at(system, at);
        const wide_records reactions = reactions_of(system, links);
        const wide_motion acceleration = wide_motion_scale(links->reaction, wide_splat(1 / system->substep.h));
        wide_write(reactions, 0, wide_quad_of(acceleration.linear, links->linear_stiffness));
        wide_write(reactions, offsetof(crm_joint_reaction, angular),
                   wide_quad_of(acceleration.angular, links->angular_stiffness));
    }
}

/* For revising the active sets. */
void WIDE_NAME(crm_update_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        const link_bundle *const links = links_at(system, at);
        write_motion_at(nodes_of(system, links), offsetof(crm_joint_node, velocity),
                        solved_motion(nodes_of(system, links), &masses_at(system, at)->inverse_mass));
    }
}

/* Contacts knew nothing of the added mass and inertia, which take their share here. */
void WIDE_NAME(crm_start_relaxation)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        const link_bundle *const links = links_at(system, at);
        link_state *const state = state_at(system, at);
        const link_masses *const masses = masses_at(system, at);
        const wide_motion velocity = wide_read_motion(WIDE_AT(system->scene->bodies->velocity, links->rows.of));
        wide_motion change = state->relaxation = wide_motion_sub(velocity, state->velocity);
        if (state->has_flywheels)
            change = wide_motion_sub(
                change, wide_velocity_change(&masses->inverse_mass, wide_scale(change.linear, masses->added_mass),
                                             wide_symmetric_times(masses->added_inertia, change.angular)));
        write_motion_at(nodes_of(system, links), offsetof(crm_joint_node, motion), change);
    }
}

void WIDE_NAME(crm_finish_relaxation)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        link_state *const state = state_at(system, at);
        const wide_nodes nodes = nodes_of(system, links);
        const wide_motion change = system->is_iterated ? swept_motion(nodes, offsetof(crm_joint_node, motion))
                                                       : solved_motion(nodes, &masses_at(system, at)->inverse_mass);
        state->velocity = wide_motion_add(state->velocity, change);
        state->contact_change = wide_motion_add(state->contact_change, state->relaxation);
        links->reaction = wide_motion_add(links->reaction, wide_motion_sub(change, state->relaxation));
        const wide_index rows = links->rows;
        wide_write_motion(WIDE_AT(system->scene->bodies->velocity, rows.of), state->velocity);
        write_free_velocity(system->scene->bodies, links, state, &rows);
    }
}
