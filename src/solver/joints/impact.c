/* Passing impulses on links through their mechanisms. A link_state here holds the link's velocity before the impact as
 * its contact_change, and its projection as its velocity. */
#include "solver/joints/impact.h"

#include "solver/joints/links.h"
#include "solver/joints/rotation.h"

/* The `pass` of a node that a struck link has been folded into. */
#define ON_PATH (-1.0f)
/* About the rounding error of a rotation. */
#define MAX_MISS 2e-7f /* rad */

/* As crm_trajectory_at, but leaves the rotation since the links' last impact to a drift, which costs less. */
static void start_hold(const crm_joint_system *system, uint32_t at, float h, link_drift *drift)
{
    link_bundle *const links = links_at(system, at);
    link_state *const state = state_at(system, at);
    WIDE_NAME(crm_find_link_rows)(system, at, links);
    WIDE_NAME(crm_prepare_drift)(links);
    wide_trajectory path;
    WIDE_NAME(crm_read_trajectory)(system->scene->bodies, &links->rows, h, &path);
    const wide time = impact_times_of(system, at, system->body_count);
    state->contact_change = motion_add_scaled(path.velocity, path.acceleration, time);
    state->displacement = motion_add_scaled(
        path.displacement, motion_add_scaled(path.velocity, path.acceleration, wide_times(time, 0.5f)), time);
    const wide_vec3 angle = wide_vec3_sub(state->displacement.angular, path.checkpoint_angle),
                    spin = state->contact_change.angular;
    const wide last = wide_max(wide_sub(path.checkpoint_time, wide_splat(system->substep.time)), wide_zero());
    set_drift(drift, (wide_angular_state){path.rotation, spin}, angle, wide_sub(time, last), NULL);
    /* A drift follows the spin, so any other angle takes the general method. */
    const wide miss = wide_length_squared(wide_sub_scaled(angle, spin, drift->time));
    links->small_turn_squared = wide_keep(wide_less(miss, wide_splat(MAX_MISS * MAX_MISS)), links->small_turn_squared);
}

static void finish_hold(const crm_joint_system *system, uint32_t at, wide_angular_state turned)
{
    const link_bundle *const links = links_at(system, at);
    link_state *const state = state_at(system, at);
    state->rotation = turned.rotation = wide_quat_renormalize(turned.rotation);
    state->contact_change.angular = turned.angular_velocity;
    const wide_nodes nodes = nodes_of(system, links);
    write_start(nodes, turned, state->displacement.linear, state->contact_change.linear);
    wide_inverse_mass *const mass = &masses_at(system, at)->inverse_mass;
    WIDE_NAME(crm_inverse_mass_of)(&links->inertia, &state->rotation, links->flags.of, mass);
    write_inverse_mass(&links->inertia, links->inertia.inverse_mass, nodes, mass);
    clear_coupling(nodes);
}

/* Places the links where they are at the impact. */
static void hold_links(const crm_joint_system *system, float h)
{
    for (uint32_t first = 0; first < system->body_count; first += DRIFT_RUN * WIDE_LANES) {
        const uint32_t count = drift_count(first, system->body_count);
        link_drift drifts[DRIFT_RUN];
        for (uint32_t i = 0; i < count; i++) start_hold(system, first + i * WIDE_LANES, h, &drifts[i]);
        WIDE_NAME(crm_drift_rotations)(system->scene->bodies, links_at(system, first), drifts, count);
        for (uint32_t i = 0; i < count; i++) finish_hold(system, first + i * WIDE_LANES, drifts[i].state);
    }
}

static void stop_links(const crm_joint_system *system)
{
    for (uint32_t at = 0; at < system->body_count; at += WIDE_LANES)
        clear_quads(nodes_of(system, links_at(system, at)), offsetof(crm_joint_node, motion), 2);
}

/* One float of a link's node. */
static float *field_of(const crm_joint_system *system, uint32_t link, size_t offset)
{
    if (!system->has_instances) return (float *)(system->nodes + link * sizeof(crm_joint_node) + offset);
    const size_t lane = link % WIDE_LANES;
    return (float *)(system->nodes + (link - lane) * sizeof(crm_joint_node) + offset * WIDE_LANES) + lane;
}

/* Where each of a wide_motion's six values is in a crm_motion. */
static size_t offset_in_motion(size_t part) { return (part + part / 3) * sizeof(float); }

static void push_links(const crm_struck_system *hit, const wide_motion changes[2])
{
    for (size_t side = 0; side < 2; side++)
        for (size_t lane = 0; lane < WIDE_LANES; lane++)
            for (size_t part = 0; part < 6 && hit->links[side][lane]; part++)
                *field_of(&hit->system, hit->links[side][lane] - 1,
                          offsetof(crm_joint_node, motion) + offset_in_motion(part)) =
                    wide_lane((const wide *)&changes[side] + part, lane);
}

static WIDE_NO_INLINE void read_solution(const crm_joint_system *system, uint32_t first, wide_motion *motion)
{
    *motion = solved_motion(nodes_of(system, links_at(system, first)), &masses_at(system, first)->inverse_mass);
}

static void read_pushed_links(const crm_struck_system *hit, wide_motion changes[2])
{
    for (size_t side = 0; side < 2; side++) {
        for (size_t lane = 0; lane < WIDE_LANES; lane++) {
            if (!hit->links[side][lane]) continue;
            const uint32_t link = hit->links[side][lane] - 1, own_lane = link % WIDE_LANES;
            wide_motion solved;
            read_solution(&hit->system, link - own_lane, &solved);
            for (size_t part = 0; part < 6; part++)
                ((float *)&changes[side])[part * WIDE_LANES + lane] = wide_lane((const wide *)&solved + part, own_lane);
        }
    }
}

/* The forward pass would give zeros in all other bundles, whatever the impulses. */
static void find_paths(const crm_struck_system *hit)
{
    const crm_joint_system *const system = &hit->system;
    for (size_t side = 0; side < 2; side++)
        for (size_t lane = 0; lane < WIDE_LANES; lane++)
            if (hit->links[side][lane])
                *field_of(system, hit->links[side][lane] - 1, PASS_QUAD + 3 * sizeof(float)) = ON_PATH;
    for (uint32_t index = 0; index < system->tree_bundle_count; index++) {
        const wide_mask is_on_path = has_input_from(system, index, ON_PATH);
        const wide_nodes output = nodes_at(system, &lanes_at(system, index)->output);
        wide_quad scratch, *const quad = open_quads(output, PASS_QUAD, 1, &scratch);
        quad->w = wide_keep(is_on_path, wide_splat(ON_PATH));
        close_quads(output, PASS_QUAD, 1, quad);
        clear_quads(output, offsetof(crm_joint_node, motion), 2);
        const joint_bundle bundle = bundle_at(system, index);
        bundle.elimination->is_on_path = wide_any(is_on_path);
        for (size_t row = 0; row < bundle.row_count; row++) bundle.elimination->rows[row].partial = wide_zero();
    }
}

static bool has_bounds(const crm_joint_system *system)
{
    for (uint32_t index = 0; index < system->bundle_count; index++)
        if (is_bounded(system, index)) return true;
    return false;
}

void WIDE_NAME(crm_start_joint_impact)(const crm_struck_system *hit, float h, wide_motion changes[2])
{
    const crm_joint_system *const system = &hit->system;
    CRM_ASSERT(!system->is_iterated && system->substep.h == 0);
    WIDE_NAME(crm_place_anchors)(system);
    hold_links(system, h);
    WIDE_NAME(crm_measure_for_impact)(system, 0, system->bundle_count);
    WIDE_NAME(crm_stop_anchors)(system);
    stop_links(system);
    if (has_bounds(system)) {
        push_links(hit, changes);
        WIDE_NAME(crm_solve_velocities)(system);
        stop_links(system);
        WIDE_NAME(crm_solve_again)(system, POSITION);
    } else {
        WIDE_NAME(crm_factor_and_solve)(system, 0, POSITION);
    }
    for (uint32_t at = 0; at < system->body_count; at += WIDE_LANES)
        read_solution(system, at, &state_at(system, at)->velocity);
    changes[0] = changes[1] = no_motion();
    read_pushed_links(hit, changes);
    find_paths(hit);
}

static void solve_paths(const crm_struck_system *hit, const wide_motion changes[2], bool needs_all_links)
{
    const crm_joint_system *const system = &hit->system;
    push_links(hit, changes);
    for (uint32_t index = 0; index < system->tree_bundle_count; index++)
        if (bundle_at(system, index).elimination->is_on_path) WIDE_NAME(crm_forward_tree)(system, index, RELAXATION);
    for (uint32_t i = 0; i < system->core_count; i++) WIDE_NAME(crm_solve_core)(system, &system->cores[i], RELAXATION);
    for (uint32_t index = system->tree_bundle_count; index-- > 0;)
        if (needs_all_links || bundle_at(system, index).elimination->is_on_path)
            WIDE_NAME(crm_backward_tree)(system, index, RELAXATION);
}

void WIDE_NAME(crm_probe_joints)(const crm_struck_system *hit, wide_motion changes[2])
{
    solve_paths(hit, changes, false);
    read_pushed_links(hit, changes);
}

void WIDE_NAME(crm_finish_joint_impact)(const crm_struck_system *hit, const wide_motion changes[2],
                                        crm_motion *impulses)
{
    for (uint32_t index = 0; index < hit->system.bundle_count; index++) {
        const joint_bundle bundle = bundle_at(&hit->system, index);
        for (size_t row = 0; row < bundle.row_count; row++) bundle.rows[row].change = wide_zero();
    }
    solve_paths(hit, changes, true);
    WIDE_NAME(crm_report_impact)(&hit->system, impulses);
}

uint32_t WIDE_NAME(crm_read_struck_links)(const crm_struck_system *hit, uint32_t first, uint32_t impact_bits,
                                          struck_links *links)
{
    const crm_joint_system *const system = &hit->system;
    const link_state *const state = state_at(system, first);
    links->rows = links_at(system, first)->rows;
    links->time = impact_times_of(system, first, system->body_count);
    links->moment = (wide_trajectory_point){state->displacement, state->contact_change, state->rotation};
    read_solution(system, first, &links->change);
    links->change = wide_motion_add(links->change, state->velocity);

    const uint32_t count =
        system->has_instances ? system->mechanism_count : min_u32(system->body_count - first, WIDE_LANES);
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < count; lane++)
        bits |= (impact_bits >> hit->impact_of[system->mechanism_of[first + lane]] & 1) << lane;
    return bits;
}
