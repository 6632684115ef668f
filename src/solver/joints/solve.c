/* The exact solve of a system: its trees from the leaves, then its cores, and then back down the trees. */
#include "solver/joints/node_mass.h"
#include "solver/joints/passes.h"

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

/* Returns whether any mechanism must be solved again. */
static bool revise(const crm_joint_system *system, uint32_t pass)
{
    bool has_velocities = false, has_changed = false;
    for (uint32_t bundle = 0; bundle < system->bundle_count; bundle++) {
        const crm_joint_layout *const layout = layout_at(system, bundle);
        if (layout->row_count == layout->lock_count || !is_due(system, bundle, pass)) continue;
        if (!has_velocities) WIDE_NAME(crm_update_links)(system, 0, system->body_count);
        has_velocities = true;
        for (uint32_t lanes = WIDE_NAME(crm_revise_bounds)(system, bundle, pass < CRM_MAX_ACTIVATING_PASSES); lanes;
             lanes &= lanes - 1) {
            system->revised_in[lanes_at(system, bundle)->mechanism.of[lowest_bit(lanes)]] = pass + 1;
            has_changed = true;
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
