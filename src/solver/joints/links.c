/* The links of a mechanism, its bodies: their half of each pass of a substep. substep.c gives the order. */
#include "solver/joints/links.h"

/* The correction is found to first order, so it may turn a link only this much more than to undo its first drift. */
#define MAX_CORRECTED_TURN 0.3f /* rad */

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

/* An impact leaves the body's rotation at the time of the impact, and its displacement at the substep's start. */
WIDE_INLINE wide_angular_state read_start(const crm_bodies *bodies, const link_bundle *links, const wide_index *rows,
                                          wide_vec3 angle, wide_vec3 spin)
{
    const wide_angular_state state = {wide_read(WIDE_AT(bodies->rotation, rows->of), 0), spin};
    const wide_vec3 applied = wide_xyz(wide_read(WIDE_AT(bodies->checkpoint, rows->of), 0));
    if (wide_all(wide_vec3_equal(angle, applied))) return state;
    const wide_vec3 unapplied = wide_vec3_sub(angle, applied);
    wide_angular_state after = state;
    WIDE_NAME(crm_turn_links)(bodies, links, &unapplied, &after);
    return after;
}

/* The links' rows are in no order that the CPU could foresee. */
WIDE_INLINE void prefetch_for_drift(const crm_joint_system *system, uint32_t at)
{
    const uint32_t ahead = at + (system->is_iterated ? 2u : 1u) * WIDE_LANES;
    if (!system->is_cold || ahead >= system->body_count) return;
    if (!system->is_iterated) prefetch_links(system, ahead + WIDE_LANES);
    const crm_bodies *const bodies = system->scene->bodies;
    const link_bundle *const links = links_at(system, ahead);
    const crm_motion *const motions[] = {bodies->free_velocity, bodies->external_dv, bodies->displacement,
                                         bodies->velocity};
    const carom_quat *const rotations = bodies->rotation;
    const crm_checkpoint *const checkpoints = bodies->checkpoint;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const uint32_t row = links->rows.of[lane];
        WIDE_UNROLL
        for (size_t i = 0; i < 4; i++) crm_prefetch(&motions[i][row]);
        crm_prefetch(&rotations[row]);
        crm_prefetch(&checkpoints[row]);
    }
}

/* Takes the links from their start to mid substep. */
WIDE_INLINE void drift_to_middle(const crm_joint_system *system, uint32_t at, wide_angular_state start,
                                 wide_vec3 velocity)
{
    const link_bundle *const links = links_at(system, at);
    link_state *const state = state_at(system, at);
    link_masses *const masses = masses_at(system, at);
    const wide_motion drift =
        wide_motion_scale((wide_motion){velocity, start.angular_velocity}, wide_splat(system->first_drift));
    state->displacement = wide_motion_add(state->displacement, drift);
    masses->first_turn = wide_length(drift.angular);
    wide_angular_state middle = start;
    WIDE_NAME(crm_drift_rotation)(system->scene->bodies, links, system->first_drift, &drift.angular, NULL, &middle);
    state->rotation = middle.rotation;
    masses->precession = wide_vec3_sub(middle.angular_velocity, start.angular_velocity);
    state->unconstrained.angular = wide_vec3_add(state->unconstrained.angular, masses->precession);
    const wide_vec3 inverses = links->inertia.inverse_moments;
    const wide load = wide_mul(links->angular_stiffness, wide_max(inverses.x, inverses.z));
    write_middle(nodes_of(system, links), middle,
                 wide_times(load, system->substep.multiplier * system->substep.multiplier));
    clear_quads(nodes_of(system, links), offsetof(crm_joint_node, correction_stiffness), 1);
    clear_coupling(nodes_of(system, links));
}

/* Moves the links freely for the first drift. The integrator and the contacts have already changed their velocities, so
 * this first works back to those at the start. */
void WIDE_NAME(crm_drift_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    const crm_bodies *const bodies = system->scene->bodies;
    const wide fraction = wide_splat(1 / system->substep.multiplier);
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        const link_bundle *const links = links_at(system, at);
        link_state *const state = state_at(system, at);
        prefetch_for_drift(system, at);
        const wide_index rows = links->rows;
        const wide_motion free = wide_read_motion(WIDE_AT(bodies->free_velocity, rows.of));
        const wide_motion unconstrained =
            wide_motion_sub(wide_read_motion(WIDE_AT(bodies->velocity, rows.of)), links->reaction);
        state->contact_change = wide_motion_sub(unconstrained, free);
        state->unconstrained = unconstrained;
        const wide_motion before =
            motion_sub_scaled(free, wide_read_motion(WIDE_AT(bodies->external_dv, rows.of)), fraction);
        const wide_motion displacement = wide_read_motion(WIDE_AT(bodies->displacement, rows.of));
        state->displacement = displacement;
        const wide_angular_state start = read_start(bodies, links, &rows, displacement.angular, before.angular);
        state->unconstrained.angular =
            wide_vec3_add(state->unconstrained.angular, wide_vec3_sub(start.angular_velocity, before.angular));
        write_start(nodes_of(system, links), start, displacement.linear, before.linear);
        clear_quads(nodes_of(system, links), offsetof(crm_joint_node, impulse), 2);
        if (system->is_iterated)
            state->rotation = start.rotation;
        else
            drift_to_middle(system, at, start, before.linear);
    }
}

/* A link's velocity or correction after the sweeps, which change it in place. */
WIDE_INLINE wide_motion swept_motion(wide_nodes nodes, size_t offset)
{
    return wide_motion_add(read_motion_at(ordinary(nodes), offset), no_motion()); /* see unsigned_zero */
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

/* The integrator takes velocity - free_velocity as the next substep's warm start. */
WIDE_INLINE void write_velocity(const crm_bodies *bodies, const link_bundle *links, const link_state *state,
                                const wide_index *rows)
{
    wide_write_motion(WIDE_AT(bodies->velocity, rows->of), state->velocity);
    wide_write_motion(WIDE_AT(bodies->free_velocity, rows->of),
                      wide_motion_sub(state->velocity, wide_motion_add(state->contact_change, links->reaction)));
}

/* The spin turns with the body, which keeps its energy, and keeps a wheel spinning about its axle. */
WIDE_INLINE void turn_rigidly(wide_vec3 angle, wide_angular_state *state)
{
    const wide_vec3 half = wide_vec3_flushed(wide_scale(angle, wide_splat(0.5f)));
    const wide squared = wide_length_squared(half);
    const wide_mask is_small = wide_less(squared, wide_splat(1e-4f));
    wide_quat turn = wide_quad_of(half, wide_sub(wide_one(), wide_times(squared, 0.5f)));
    if (!wide_all(is_small)) turn = wide_quat_select(is_small, turn, wide_quat_from_rotation_vector(angle));
    state->rotation = wide_quat_renormalize(wide_quat_mul(turn, state->rotation));
    state->angular_velocity = wide_rotate(turn, state->angular_velocity);
}

/* A chain that is too tight is held straight by its correction alone. Where that undoes a good part of a link's motion,
 * the part is dropped from its velocity, or the link would seem to fall for ever. */
WIDE_INLINE wide_vec3 without_undone(wide_vec3 velocity, wide_vec3 correction, wide_mask is_taut, float h)
{
    const wide undone = wide_mul(wide_times(wide_dot(velocity, correction), -1 / h),
                                 wide_inverse_or_zero(wide_length_squared(velocity)));
    return wide_vec3_select(wide_and(is_taut, wide_greater(undone, wide_splat(0.25f))),
                            wide_sub_scaled(velocity, velocity, wide_min(undone, wide_one())), velocity);
}

/* A taut link's node has its mass for the correction. */
WIDE_INLINE wide_motion exact_correction(wide_nodes nodes, const link_masses *masses)
{
    wide_node_mass scratch;
    return solved_motion(nodes,
                         wide_any(masses->is_taut) ? &read_node_mass(nodes, &scratch)->body : &masses->inverse_mass);
}

/* Moves the links freely for the rest of the substep, and by their correction. */
void WIDE_NAME(crm_move_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    const crm_bodies *const bodies = system->scene->bodies;
    const float h = system->substep.h, time = h - system->first_drift;
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        link_state *const state = state_at(system, at);
        const link_masses *const masses = system->is_iterated ? NULL : masses_at(system, at);
        const wide_nodes nodes = nodes_of(system, links);
        if (!masses) {
            prefetch_links(system, at + MOVE_LEAD * system->strip_bodies);
            keep_velocity(links, state, swept_motion(nodes, offsetof(crm_joint_node, motion)));
        }
        wide_motion correction =
            masses ? exact_correction(nodes, masses) : swept_motion(nodes, offsetof(crm_joint_node, correction));
        correction.angular = shortened(
            correction.angular, wide_add(masses ? masses->first_turn : wide_zero(), wide_splat(MAX_CORRECTED_TURN)));
        const wide_motion drift = wide_motion_scale(state->velocity, wide_splat(time));
        wide_angular_state turned = {state->rotation, state->velocity.angular};
        /* A spin cannot turn into a locked axis, so such a body takes its correction as a part of its drift. */
        const wide_mask is_locked = has_angular_lock(links->flags.of);
        const wide_vec3 angle = wide_vec3_add(drift.angular, wide_vec3_keep(is_locked, correction.angular));
        WIDE_NAME(crm_drift_rotation)(bodies, links, time, &angle, masses ? &masses->axes : NULL, &turned);
        turn_rigidly(wide_vec3_keep(wide_not(is_locked), correction.angular), &turned);
        state->velocity.angular = turned.angular_velocity;
        if (masses && wide_any(masses->is_taut))
            state->velocity =
                (wide_motion){without_undone(state->velocity.linear, correction.linear, masses->is_taut, h),
                              without_undone(state->velocity.angular, correction.angular, masses->is_taut, h)};

        const wide_motion displacement = wide_motion_add(state->displacement, wide_motion_add(drift, correction));
        const wide_index rows = links->rows;
        wide_write_motion(WIDE_AT(bodies->displacement, rows.of), displacement);
        write_velocity(bodies, links, state, &rows);
        const wide_records checkpoints = WIDE_AT(bodies->checkpoint, rows.of);
        wide_write(checkpoints, 0, wide_quad_of(displacement.angular, wide_read(checkpoints, 0).w));
        wide_write(WIDE_AT(bodies->rotation, rows.of), 0, turned.rotation);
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
        write_velocity(system->scene->bodies, links, state, &rows);
    }
}
