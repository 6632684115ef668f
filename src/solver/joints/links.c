/* The links of a mechanism, its bodies: their half of each pass of a substep. substep.c gives the order. */
#include "solver/joints/links.h"
#include "body/wide_trajectory.h"

/* The correction is found to first order, so it may turn a link only this much more than to undo its first drift. */
#define MAX_CORRECTED_TURN 0.3f /* rad */

/* The offsets of a bundle of links or anchors. Idle lanes repeat the last. */
WIDE_INLINE wide_index offsets_from(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    wide_index offsets;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        offsets.of[lane] = min_u32(first + lane, end - 1) * crm_link_bytes(system->is_iterated);
    return offsets;
}

WIDE_INLINE wide_records reactions_of(const crm_joint_system *system, const link_bundle *links)
{
    const wide_index edges = wide_gather_indices(system->scene->bodies->first_joint, links->rows);
    return WIDE_AT(system->scene->joints->reactions->of, edges.of);
}

static void find_rows(const crm_joint_system *system, uint32_t first, link_bundle *links)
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
            find_rows(system, at, links_at(system, at));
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

WIDE_INLINE void write_start(wide_nodes links, wide_angular_state start, wide_vec3 displacement, wide_vec3 velocity)
{
    write_quads(links, offsetof(crm_joint_node, start_rotation), 4,
                (const wide_quad[]){start.rotation, wide_quad_of(displacement, wide_zero()),
                                    wide_quad_of(velocity, wide_zero()),
                                    wide_quad_of(start.angular_velocity, wide_zero())});
}

WIDE_INLINE void write_middle(wide_nodes links, wide_angular_state middle, wide load)
{
    write_quads(links, offsetof(crm_joint_node, middle_rotation), 2,
                (const wide_quad[]){middle.rotation, wide_quad_of(middle.angular_velocity, load)});
}

WIDE_INLINE wide impact_times_of(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    return wide_gather(system->impact_times, wide_index_from(system->mechanism_of, first, end));
}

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
void WIDE_NAME(crm_place_anchors)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    const crm_bodies *const bodies = system->scene->bodies;
    for (uint32_t at = system->body_count + first, last = system->body_count + end; at < last; at += WIDE_LANES) {
        const wide_index offsets = offsets_from(system, at, last);
        const wide_index rows = wide_body_rows(bodies, wide_index_from(system->slots, at, last));
        const wide time = wide_add(wide_splat(system->substep.time),
                                   system->impact_times ? impact_times_of(system, at, last) : wide_zero());
        const wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows.of));
        const wide_angular_state origin = {wide_read(WIDE_AT(bodies->rotation, rows.of), 0), velocity.angular};
        const wide_nodes nodes = nodes_at(system, &offsets);
        write_start(nodes, turned(&origin, &time), wide_scale(velocity.linear, time), velocity.linear);
        if (system->is_iterated) continue;
        const wide middle_time = wide_add(time, wide_splat(system->first_drift));
        write_middle(nodes, turned(&origin, &middle_time), wide_zero());
        write_motion_at(nodes, offsetof(crm_joint_node, velocity), velocity);
    }
}

/* Anchors do not move in the position correction, the relaxation or an impact. */
void WIDE_NAME(crm_stop_anchors)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = system->body_count + first, last = system->body_count + end; at < last; at += WIDE_LANES) {
        const wide_index offsets = offsets_from(system, at, last);
        clear_quads(nodes_at(system, &offsets), offsetof(crm_joint_node, motion), 2);
        if (!system->is_iterated) clear_quads(nodes_at(system, &offsets), offsetof(crm_joint_node, velocity), 2);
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
    if (!system->is_iterated) {
        prefetch_links(system, ahead + WIDE_LANES, false);
        prefetch_nodes(system, ahead, false);
    }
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
WIDE_INLINE void drift_to_middle(const crm_joint_system *system, link_bundle *links, wide_angular_state start,
                                 wide_vec3 velocity)
{
    const wide_motion drift =
        wide_motion_scale((wide_motion){velocity, start.angular_velocity}, wide_splat(system->first_drift));
    links->displacement = wide_motion_add(links->displacement, drift);
    links->first_turn = wide_length(drift.angular);
    wide_angular_state middle = start;
    WIDE_NAME(crm_drift_rotation)(system->scene->bodies, links, system->first_drift, &drift.angular, &middle);
    links->rotation = middle.rotation;
    links->precession = wide_vec3_sub(middle.angular_velocity, start.angular_velocity);
    links->unconstrained.angular = wide_vec3_add(links->unconstrained.angular, links->precession);
    const wide_vec3 inverses = links->inertia.inverse_moments;
    const wide load = wide_mul(links->angular_stiffness, wide_max(inverses.x, inverses.z));
    write_middle(nodes_of(system, links), middle,
                 wide_times(load, system->substep.multiplier * system->substep.multiplier));
    clear_quads(nodes_of(system, links), offsetof(crm_joint_node, correction_stiffness), 1);
}

/* Moves the links freely for the first drift. The integrator and the contacts have already changed their velocities, so
 * this first works back to those at the start. */
void WIDE_NAME(crm_drift_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    const crm_bodies *const bodies = system->scene->bodies;
    const wide fraction = wide_splat(1 / system->substep.multiplier);
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        prefetch_for_drift(system, at);
        const wide_index rows = links->rows;
        const wide_motion free = wide_read_motion(WIDE_AT(bodies->free_velocity, rows.of));
        const wide_motion unconstrained =
            wide_motion_sub(wide_read_motion(WIDE_AT(bodies->velocity, rows.of)), links->reaction);
        links->contact_change = wide_motion_sub(unconstrained, free);
        links->unconstrained = unconstrained;
        const wide_motion before =
            motion_sub_scaled(free, wide_read_motion(WIDE_AT(bodies->external_dv, rows.of)), fraction);
        const wide_motion displacement = wide_read_motion(WIDE_AT(bodies->displacement, rows.of));
        links->displacement = displacement;
        const wide_angular_state start = read_start(bodies, links, &rows, displacement.angular, before.angular);
        links->unconstrained.angular =
            wide_vec3_add(links->unconstrained.angular, wide_vec3_sub(start.angular_velocity, before.angular));
        write_start(nodes_of(system, links), start, displacement.linear, before.linear);
        clear_quads(nodes_of(system, links), offsetof(crm_joint_node, impulse), 2);
        if (system->is_iterated) {
            links->rotation = start.rotation;
            links->first_turn = wide_zero();
        } else {
            drift_to_middle(system, links, start, before.linear);
        }
    }
}

WIDE_INLINE wide_vec3 shortened(wide_vec3 vector, wide limit)
{
    const wide squared = wide_length_squared(vector), limit_squared = wide_square(limit);
    return wide_scale(vector, wide_select(wide_greater(squared, limit_squared),
                                          wide_sqrt(wide_div(limit_squared, squared)), wide_one()));
}

/* A link's motion after a solve. Sweeps change it in place. */
WIDE_INLINE wide_motion solved_motion(const crm_joint_system *system, const link_bundle *links, wide_nodes nodes)
{
    if (system->is_iterated) /* see unsigned_zero */
        return wide_motion_add(read_motion_at(ordinary(nodes), offsetof(crm_joint_node, motion)), no_motion());
    wide_quad quads[4];
    read_quads(nodes, offsetof(crm_joint_node, motion), 4, quads);
    const wide_motion motion = {wide_xyz(quads[0]), wide_xyz(quads[1])},
                      impulse = {wide_xyz(quads[2]), wide_xyz(quads[3])};
    const wide_motion sum =
        wide_motion_add(motion, wide_velocity_change(&links->inverse_mass, impulse.linear, impulse.angular));
    return wide_motion_add(sum, no_motion());
}

/* For revising the active sets. */
void WIDE_NAME(crm_update_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        const link_bundle *const links = links_at(system, at);
        write_motion_at(nodes_of(system, links), offsetof(crm_joint_node, velocity),
                        solved_motion(system, links, nodes_of(system, links)));
    }
}

WIDE_INLINE void keep_velocity(const crm_joint_system *system, link_bundle *links, wide_nodes nodes)
{
    const wide_motion velocity = solved_motion(system, links, nodes);
    links->reaction = wide_motion_sub(velocity, links->unconstrained);
    links->velocity = velocity;
}

/* Keeps the solved velocities, and clears the nodes for the position correction. */
void WIDE_NAME(crm_start_correction)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        const wide_nodes nodes = nodes_of(system, links);
        keep_velocity(system, links, nodes);
        clear_quads(nodes, offsetof(crm_joint_node, motion), 2);
    }
}

/* The integrator takes velocity - free_velocity as the next substep's warm start. */
WIDE_INLINE void write_velocity(const crm_bodies *bodies, const link_bundle *links, const wide_index *rows)
{
    wide_write_motion(WIDE_AT(bodies->velocity, rows->of), links->velocity);
    wide_write_motion(WIDE_AT(bodies->free_velocity, rows->of),
                      wide_motion_sub(links->velocity, wide_motion_add(links->contact_change, links->reaction)));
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

/* Moves the links freely for the rest of the substep, and by their correction. */
void WIDE_NAME(crm_move_links)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    const crm_bodies *const bodies = system->scene->bodies;
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        const wide_nodes nodes = nodes_of(system, links);
        if (system->is_iterated) {
            prefetch_links(system, at + MOVE_LEAD * system->strip_bodies, true);
            keep_velocity(system, links, nodes);
        }
        wide_motion correction =
            system->is_iterated
                ? wide_motion_add(read_motion_at(ordinary(nodes), offsetof(crm_joint_node, correction)), no_motion())
                : solved_motion(system, links, nodes);
        const wide_motion drift =
            wide_motion_scale(links->velocity, wide_splat(system->substep.h - system->first_drift));
        wide_angular_state state = {links->rotation, links->velocity.angular};
        correction.angular = shortened(correction.angular, wide_add(links->first_turn, wide_splat(MAX_CORRECTED_TURN)));
        /* A spin cannot turn into a locked axis, so such a body takes its correction as a part of its drift. */
        const wide_mask is_locked = has_angular_lock(links->flags.of);
        const wide_vec3 angle = wide_vec3_add(drift.angular, wide_vec3_keep(is_locked, correction.angular));
        WIDE_NAME(crm_drift_rotation)(bodies, links, system->substep.h - system->first_drift, &angle, &state);
        turn_rigidly(wide_vec3_keep(wide_not(is_locked), correction.angular), &state);
        links->velocity.angular = state.angular_velocity;
        if (!system->is_iterated && wide_any(links->is_taut))
            links->velocity = (wide_motion){
                without_undone(links->velocity.linear, correction.linear, links->is_taut, system->substep.h),
                without_undone(links->velocity.angular, correction.angular, links->is_taut, system->substep.h)};

        const wide_motion displacement = wide_motion_add(links->displacement, wide_motion_add(drift, correction));
        const wide_index rows = links->rows;
        wide_write_motion(WIDE_AT(bodies->displacement, rows.of), displacement);
        write_velocity(bodies, links, &rows);
        const wide_records checkpoints = WIDE_AT(bodies->checkpoint, rows.of);
        wide_write(checkpoints, 0, wide_quad_of(displacement.angular, wide_read(checkpoints, 0).w));
        wide_write(WIDE_AT(bodies->rotation, rows.of), 0, state.rotation);
    }
}

/* Contacts knew nothing of the added mass and inertia, which take their share here. */
void WIDE_NAME(crm_start_relaxation)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        const wide_motion velocity = wide_read_motion(WIDE_AT(system->scene->bodies->velocity, links->rows.of));
        wide_motion change = links->relaxation = wide_motion_sub(velocity, links->velocity);
        if (links->has_flywheels)
            change = wide_motion_sub(
                change, wide_velocity_change(&links->inverse_mass, wide_scale(change.linear, links->added_mass),
                                             wide_symmetric_times(links->added_inertia, change.angular)));
        write_motion_at(nodes_of(system, links), offsetof(crm_joint_node, motion), change);
    }
}

void WIDE_NAME(crm_finish_relaxation)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        const wide_motion change = solved_motion(system, links, nodes_of(system, links));
        links->velocity = wide_motion_add(links->velocity, change);
        links->contact_change = wide_motion_add(links->contact_change, links->relaxation);
        links->reaction = wide_motion_add(links->reaction, wide_motion_sub(change, links->relaxation));
        const wide_index rows = links->rows;
        write_velocity(system->scene->bodies, links, &rows);
    }
}

/* Places the links where they are at the impact. */
void WIDE_NAME(crm_hold_links)(const crm_joint_system *system, float h)
{
    const crm_bodies *const bodies = system->scene->bodies;
    for (uint32_t at = 0; at < system->body_count; at += WIDE_LANES) {
        link_bundle *const links = links_at(system, at);
        find_rows(system, at, links);
        wide_trajectory path;
        WIDE_NAME(crm_read_trajectory)(bodies, &links->rows, h, &path);
        wide_trajectory_point point;
        WIDE_NAME(crm_trajectory_at)(bodies, &path, impact_times_of(system, at, system->body_count), &point);
        const wide_angular_state state = {point.rotation, point.velocity.angular};
        write_start(nodes_of(system, links), state, point.displacement.linear, point.velocity.linear);
        links->rotation = state.rotation;
        WIDE_NAME(crm_inverse_mass_of)(&links->inertia, &links->rotation, links->flags.of, &links->inverse_mass);
        write_inverse_mass(&links->inertia, links->inertia.inverse_mass, nodes_of(system, links), &links->inverse_mass);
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
        wide_write_motion(WIDE_AT(changes, links->rows.of), solved_motion(system, links, nodes_of(system, links)));
    }
}
