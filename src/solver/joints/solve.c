/* The exact solve of a system: its trees from the leaves, then its cores, and then back down the trees.
 *
 * Rows with bounds (see laws.c) take an active-set method: block principal pivoting. Those that are not at a bound are
 * solved exactly, with the locks. Any that then passes its bound is fixed there, any fixed one that should move off its
 * bound is freed, and the mechanism is solved again. */
#include "solver/joints/laws.h"
#include "solver/joints/node_mass.h"
#include "solver/joints/passes.h"

/* A row at its bound is freed only if its velocity is off by more than this. Otherwise rounding would toggle it. */
#define VELOCITY_TOLERANCE 1e-3f /* reaches, or rad, per second */

/* Everything is due in pass 0. */
static bool is_due(const crm_joint_system *system, uint32_t bundle, uint32_t pass)
{
    uint32_t latest = 0;
    for (size_t lane = 0; pass && lane < WIDE_LANES; lane++)
        latest = max_u32(latest, system->revised_in[lanes_at(system, bundle)->mechanism.of[lane]]);
    return latest >= pass;
}

/* Whether one of its joints was revised for this pass, or has an input that this pass has factored again. */
static bool is_stale(const crm_joint_system *system, uint32_t index, uint32_t pass)
{
    return bundle_at(system, index).elimination->is_revised || wide_any(has_input_from(system, index, (float)pass));
}

void WIDE_NAME(crm_factor_and_solve)(const crm_joint_system *system, uint32_t pass, solve_kind kind)
{
    for (uint32_t bundle = 0; bundle < system->tree_bundle_count; bundle++) {
        if (pass && !(is_due(system, bundle, pass) && is_stale(system, bundle, pass))) continue;
        WIDE_NAME(crm_factor_tree)(system, bundle, pass);
        WIDE_NAME(crm_forward_tree)(system, bundle, kind);
    }
    for (uint32_t i = 0; i < system->core_count; i++) {
        const crm_core *const core = &system->cores[i];
        if (pass && system->revised_in[core->mechanism] < pass) continue;
        WIDE_NAME(crm_factor_core)(system, core);
        WIDE_NAME(crm_solve_core)(system, core, kind);
    }
    for (uint32_t bundle = system->tree_bundle_count; bundle-- > 0;)
        if (is_due(system, bundle, pass)) WIDE_NAME(crm_backward_tree)(system, bundle, kind);
}

/* Returns the lanes in which the row enters or leaves the active set. */
WIDE_INLINE wide_mask revise_row(const crm_joint_system *system, const joint_bundle *bundle, size_t index,
                                 wide velocity, bool may_activate)
{
    joint_row *const row = &bundle->rows[index];
    joint_bound *const bound = bound_of(bundle, index);
    const wide impulse = wide_add(bundle->impulses[index], row->change),
               allowed = wide_clamp(impulse, bound->min, bound->max);
    const wide_mask leaves = wide_and_not(bound->is_active, wide_equal(impulse, allowed));
    const wide_mask may_enter = may_activate ? wide_not(bound->is_active) : wide_false();
    const wide tolerance = wide_times(is_angular(bundle, index) ? wide_one() : bundle->head->reach, VELOCITY_TOLERANCE);
    wide_mask enters;
    if (bundle->layout->rows[index].law == CRM_LIMIT) {
        const wide_mask low = wide_and(may_enter, wide_less(wide_add(velocity, tolerance), bound->low_target));
        const wide_mask high = wide_and(may_enter, wide_greater(wide_sub(velocity, tolerance), bound->high_target));
        enters = wide_or(low, high);
        if (wide_any(enters)) choose_side(row, bound, low, high, system);
    } else {
        const wide shortfall = wide_sub(wide_sub_product(row->target, bound->compliance, row->change), velocity);
        const wide_mask at_max = wide_greater(wide_add(impulse, impulse), wide_add(bound->min, bound->max));
        const wide inwards = wide_select(at_max, wide_neg(shortfall), shortfall);
        enters = wide_and(wide_and(may_enter, wide_less(bound->min, bound->max)), wide_greater(inwards, tolerance));
    }
    bound->is_active = wide_or(wide_and_not(bound->is_active, leaves), enters);
    row->change = wide_select(leaves, wide_sub(allowed, bundle->impulses[index]), row->change);
    return wide_or(leaves, enters);
}

/* Returns a bit for each lane whose active set it changed. */
WIDE_INLINE uint32_t revise_bundle(const crm_joint_system *system, const joint_bundle *bundle, bool may_activate)
{
    const wide_motion a =
        read_motion_at(nodes_at(system, &bundle->lanes->bodies[0]), offsetof(crm_joint_node, velocity));
    const wide_motion b =
        read_motion_at(nodes_at(system, &bundle->lanes->bodies[1]), offsetof(crm_joint_node, velocity));
    const wide_mask b_is_child = bundle->head->b_is_child;
    const motion_pair motions = {{wide_motion_select(b_is_child, b, a), wide_motion_select(b_is_child, a, b)}};
    wide_mask changed = wide_false();
    for (size_t row = bundle->lock_count; row < bundle->row_count; row++)
        changed = wide_or(changed, revise_row(system, bundle, row, row_velocity(bundle, row, &motions), may_activate));
    return wide_mask_bits(changed);
}

/* Returns whether any mechanism must be solved again. */
static bool revise(const crm_joint_system *system, uint32_t pass)
{
    bool has_velocities = false, has_changed = false;
    for (uint32_t index = 0; index < system->bundle_count; index++) {
        if (!is_bounded(system, index) || is_repeat(system, index) || !is_due(system, index, pass)) continue;
        if (!has_velocities) WIDE_NAME(crm_update_links)(system, 0, system->body_count);
        has_velocities = true;
        const joint_bundle any = bundle_at(system, index), pivot = angular_pivot_at(system, index);
        const bool may_activate = pass < CRM_MAX_ACTIVATING_PASSES;
        uint32_t lanes = is_angular_pivot(system, index) ? revise_bundle(system, &pivot, may_activate)
                                                         : revise_bundle(system, &any, may_activate);
        for (; lanes; lanes &= lanes - 1) {
            system->revised_in[any.lanes->mechanism.of[lowest_bit(lanes)]] = pass + 1;
            has_changed = any.elimination->is_revised = true;
        }
    }
    return has_changed;
}

void WIDE_NAME(crm_solve_velocities)(const crm_joint_system *system)
{
    memset(system->revised_in, 0, system->mechanism_count * sizeof *system->revised_in);
    uint32_t pass = 0;
    do WIDE_NAME(crm_factor_and_solve)(system, pass, VELOCITY);
    while (pass + 1 < CRM_MAX_ACTIVE_SET_PASSES && revise(system, pass++));
}

void WIDE_NAME(crm_solve_again)(const crm_joint_system *system, solve_kind kind)
{
    for (uint32_t bundle = 0; bundle < system->tree_bundle_count; bundle++)
        WIDE_NAME(crm_forward_tree)(system, bundle, kind);
    for (uint32_t i = 0; i < system->core_count; i++) WIDE_NAME(crm_solve_core)(system, &system->cores[i], kind);
    for (uint32_t bundle = system->tree_bundle_count; bundle-- > 0;) WIDE_NAME(crm_backward_tree)(system, bundle, kind);
}
