/* Moving the links: to mid substep before the joints are solved, and on to its end afterwards. */
#include "solver/joints/links.h"
#include "solver/joints/rotation.h"

/* The correction is found to first order, so it may turn a link only this much more than to undo its first drift. */
#define MAX_CORRECTED_TURN 0.3f /* rad */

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

/* The integrator and the contacts have already changed the velocities, so this works back to those at the start. */
WIDE_INLINE void start_drift(const crm_joint_system *system, uint32_t at, link_drift *drift)
{
    const crm_bodies *const bodies = system->scene->bodies;
    const link_bundle *const links = links_at(system, at);
    link_state *const state = state_at(system, at);
    const wide_index rows = links->rows;
    const wide_motion free = wide_read_motion(WIDE_AT(bodies->free_velocity, rows.of));
    const wide_motion unconstrained =
        wide_motion_sub(wide_read_motion(WIDE_AT(bodies->velocity, rows.of)), links->reaction);
    state->contact_change = wide_motion_sub(unconstrained, free);
    state->unconstrained = unconstrained;
    const wide_motion before = motion_sub_scaled(free, wide_read_motion(WIDE_AT(bodies->external_dv, rows.of)),
                                                 wide_splat(1 / system->substep.multiplier));
    const wide_motion displacement = wide_read_motion(WIDE_AT(bodies->displacement, rows.of));
    const wide_angular_state start = read_start(bodies, links, &rows, displacement.angular, before.angular);
    state->unconstrained.angular =
        wide_vec3_add(state->unconstrained.angular, wide_vec3_sub(start.angular_velocity, before.angular));
    write_start(nodes_of(system, links), start, displacement.linear, before.linear);
    clear_quads(nodes_of(system, links), offsetof(crm_joint_node, impulse), 2);
    if (system->is_iterated) {
        state->displacement = displacement;
        state->rotation = start.rotation;
        return;
    }
    const wide time = wide_splat(system->first_drift);
    const wide_motion moved = wide_motion_scale((wide_motion){before.linear, start.angular_velocity}, time);
    state->displacement = wide_motion_add(displacement, moved);
    masses_at(system, at)->precession = start.angular_velocity; /* until reach_middle has the spin after it */
    set_drift(drift, start, moved.angular, time, NULL);
}

WIDE_INLINE void reach_middle(const crm_joint_system *system, uint32_t at, const link_drift *drift)
{
    const link_bundle *const links = links_at(system, at);
    link_state *const state = state_at(system, at);
    link_masses *const masses = masses_at(system, at);
    masses->first_turn = wide_length(drift->angle);
    masses->precession = wide_vec3_sub(drift->state.angular_velocity, masses->precession);
    state->rotation = drift->state.rotation;
    state->unconstrained.angular = wide_vec3_add(state->unconstrained.angular, masses->precession);
    const wide_vec3 inverses = links->inertia.inverse_moments;
    const wide load = wide_mul(links->angular_stiffness, wide_max(inverses.x, inverses.z));
    const wide_nodes nodes = nodes_of(system, links);
    write_middle(nodes, drift->state, wide_times(load, system->substep.multiplier * system->substep.multiplier));
    clear_quads(nodes, offsetof(crm_joint_node, correction_stiffness), 1);
    clear_coupling(nodes);
}

void WIDE_NAME(crm_drift_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (; first < end; first += DRIFT_RUN * WIDE_LANES) {
        const uint32_t count = drift_count(first, end);
        link_drift drifts[DRIFT_RUN];
        for (uint32_t i = 0; i < count; i++) {
            prefetch_for_drift(system, first + i * WIDE_LANES);
            start_drift(system, first + i * WIDE_LANES, &drifts[i]);
        }
        if (system->is_iterated) continue;
        WIDE_NAME(crm_drift_rotations)(system->scene->bodies, links_at(system, first), drifts, count);
        for (uint32_t i = 0; i < count; i++) reach_middle(system, first + i * WIDE_LANES, &drifts[i]);
    }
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

/* Adds the rest of the substep and the correction to the displacement. */
WIDE_INLINE void start_move(const crm_joint_system *system, uint32_t at, link_drift *drift, wide_motion *correction)
{
    link_bundle *const links = links_at(system, at);
    link_state *const state = state_at(system, at);
    const link_masses *const masses = system->is_iterated ? NULL : masses_at(system, at);
    const wide_nodes nodes = nodes_of(system, links);
    if (!masses) {
        prefetch_links(system, at + MOVE_LEAD * system->strip_bodies);
        keep_velocity(links, state, swept_motion(nodes, offsetof(crm_joint_node, motion)));
    }
    wide_motion solved =
        masses ? exact_correction(nodes, masses) : swept_motion(nodes, offsetof(crm_joint_node, correction));
    solved.angular =
        shortened(solved.angular, wide_add(masses ? masses->first_turn : wide_zero(), wide_splat(MAX_CORRECTED_TURN)));
    *correction = solved;
    const wide time = wide_splat(system->substep.h - system->first_drift);
    const wide_motion moved = wide_motion_scale(state->velocity, time);
    state->displacement = wide_motion_add(state->displacement, wide_motion_add(moved, solved));
    /* A spin cannot turn into a locked axis, so such a body takes its correction as a part of its drift. */
    const wide_vec3 angle =
        wide_vec3_add(moved.angular, wide_vec3_keep(has_angular_lock(links->flags.of), solved.angular));
    set_drift(drift, (wide_angular_state){state->rotation, state->velocity.angular}, angle, time,
              masses ? &masses->axes : NULL);
}

WIDE_INLINE void correct_rotation(const crm_joint_system *system, uint32_t at, wide_angular_state turned,
                                  const wide_motion *correction)
{
    link_state *const state = state_at(system, at);
    turn_rigidly(wide_vec3_keep(wide_not(has_angular_lock(links_at(system, at)->flags.of)), correction->angular),
                 &turned);
    state->rotation = turned.rotation;
    state->velocity.angular = turned.angular_velocity;
    if (system->is_iterated || !wide_any(masses_at(system, at)->is_taut)) return;
    const wide_mask is_taut = masses_at(system, at)->is_taut;
    state->velocity =
        (wide_motion){without_undone(state->velocity.linear, correction->linear, is_taut, system->substep.h),
                      without_undone(state->velocity.angular, correction->angular, is_taut, system->substep.h)};
}

WIDE_INLINE void write_bodies(const crm_bodies *bodies, const link_bundle *links, const link_state *state,
                              bool will_relax)
{
    const wide_index rows = links->rows;
    const wide_records checkpoints = WIDE_AT(bodies->checkpoint, rows.of);
    wide_write(checkpoints, 0, wide_quad_of(state->displacement.angular, wide_read(checkpoints, 0).w));
    wide_write(WIDE_AT(bodies->rotation, rows.of), 0, state->rotation);
    wide_write_motion(WIDE_AT(bodies->displacement, rows.of), state->displacement);
    wide_write_motion(WIDE_AT(bodies->velocity, rows.of), state->velocity);
    if (!will_relax) write_free_velocity(bodies, links, state, &rows);
}

void WIDE_NAME(crm_move_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    const crm_bodies *const bodies = system->scene->bodies;
    for (; first < end; first += DRIFT_RUN * WIDE_LANES) {
        const uint32_t count = drift_count(first, end);
        link_drift drifts[DRIFT_RUN];
        wide_motion corrections[DRIFT_RUN];
        for (uint32_t i = 0; i < count; i++) start_move(system, first + i * WIDE_LANES, &drifts[i], &corrections[i]);
        WIDE_NAME(crm_drift_rotations)(bodies, links_at(system, first), drifts, count);
        for (uint32_t i = 0; i < count; i++)
            correct_rotation(system, first + i * WIDE_LANES, drifts[i].state, &corrections[i]);
        for (uint32_t i = 0; i < count; i++)
            write_bodies(bodies, links_at(system, first) + i, state_at(system, first) + i, system->has_contacts);
    }
}
