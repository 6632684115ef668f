/* One substep of a system of mechanisms, by the midpoint rule:
 *
 *     drift    move the links freely for h / 2, and measure the joints' Jacobian J there
 *     kick     M (v' - v) = h F + J^T lambda,  with  J v' = c
 *     drift    move them for h / 2 at v', and by a correction dx
 *
 * A joint that is at rest at the start has, after the first drift, a rate w = J v, because its bodies have left it
 * along tangents. The curvature c is its rate at the start less w. So the kick turns w into -w, the joint's mean rate
 * is zero, and it does no work: energy is conserved. A rate that the joint had at the start, as after a teleport, is
 * absorbed; absorbed_share in locks.h tells how much.
 *
 * The correction removes a share beta of the position error C. It is solved with the same factor, from
 *
 *     J dx = -beta C - h (w + c) / 2
 *
 * and is never added to the velocity (non-linear Gauss-Seidel's idea), so an open joint closes quietly.
 *
 * tree.h and band.c solve these equations exactly. Where that would cost too much, sweep.c iterates them. Its error
 * would swamp what the midpoint gains, so an iterated system has no first drift: c is 0, and the rule is symplectic
 * Euler. */
#include "solver/joints/measure.h"
#include "solver/joints/passes.h"

typedef struct pass_job {
    const crm_joint_system *system;
    system_pass *pass;
    uint32_t first;
} pass_job;

static void run_chunk(const void *context, crm_chunk chunk)
{
    const pass_job *const job = context;
    job->pass(job->system, job->first + chunk.first, job->first + chunk.end);
}

static void run_range(const crm_joint_system *system, system_pass *pass, uint32_t first, uint32_t end,
                      uint32_t chunk_size)
{
    if (system->scheduler)
        crm_parallel_for(system->scheduler, end - first, chunk_size, run_chunk, &(pass_job){system, pass, first});
    else
        pass(system, first, end);
}

static void for_links(const crm_joint_system *system, system_pass *pass)
{
    run_range(system, pass, 0, system->body_count, 256);
}

/* Everything is due in pass 0. */
static bool is_due(const crm_joint_system *system, uint32_t bundle, uint32_t pass)
{
    uint32_t latest = 0;
    for (size_t lane = 0; pass && lane < WIDE_LANES; lane++)
        latest = max_u32(latest, system->revised_in[lanes_at(system, bundle)->mechanism.of[lane]]);
    return latest >= pass;
}

/* The mechanisms that are due get a new factor and a new solution. */
static void factor_and_solve(const crm_joint_system *system, uint32_t pass, solve_kind kind)
{
    for (uint32_t bundle = 0; bundle < system->tree_bundle_count; bundle++) {
        if (pass && !(is_due(system, bundle, pass) && WIDE_NAME(crm_factor_is_stale)(system, bundle, pass))) continue;
        WIDE_NAME(crm_factor_tree)(system, bundle, pass);
        WIDE_NAME(crm_forward_tree)(system, bundle, kind);
    }
    for (uint32_t i = 0; i < system->core_count; i++) {
        const crm_core *const core = &system->cores[i];
        if (system->revised_in[core->mechanism] < pass) continue;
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

static void solve_velocities(const crm_joint_system *system)
{
    memset(system->revised_in, 0, system->mechanism_count * sizeof *system->revised_in);
    uint32_t pass = 0;
    do factor_and_solve(system, pass, VELOCITY);
    while (pass + 1 < CRM_MAX_ACTIVE_SET_PASSES && revise(system, pass++));
}

/* With the factor that the velocities left. */
static void solve_again(const crm_joint_system *system, solve_kind kind)
{
    for (uint32_t bundle = 0; bundle < system->tree_bundle_count; bundle++)
        WIDE_NAME(crm_forward_tree)(system, bundle, kind);
    for (uint32_t i = 0; i < system->core_count; i++) WIDE_NAME(crm_solve_core)(system, &system->cores[i], kind);
    for (uint32_t bundle = system->tree_bundle_count; bundle-- > 0;) WIDE_NAME(crm_backward_tree)(system, bundle, kind);
}

static void prepare(const crm_joint_system *system) { for_links(system, WIDE_NAME(crm_prepare_links)); }

static void advance_by_sweeps(const crm_joint_system *system)
{
    static const strip_pass passes[] = {
        {WIDE_NAME(crm_drift_links), BODIES},
        {WIDE_NAME(crm_measure_joints), JOINTS},
        {WIDE_NAME(crm_kick_links), BODIES},
        {WIDE_NAME(crm_first_sweep), JOINTS},
        {WIDE_NAME(crm_second_sweep), JOINTS_BACKWARDS},
        {WIDE_NAME(crm_move_links), BODIES},
    };
    WIDE_NAME(crm_run_strips)(system, passes, sizeof passes / sizeof *passes);
    WIDE_NAME(crm_stop_anchors)(system);
}

static void advance_exactly(const crm_joint_system *system)
{
    WIDE_NAME(crm_drift_links)(system, 0, system->body_count);
    WIDE_NAME(crm_measure_joints)(system, 0, system->bundle_count);
    WIDE_NAME(crm_kick_links)(system, 0, system->body_count);
    solve_velocities(system);
    WIDE_NAME(crm_stop_anchors)(system);
    if (WIDE_NAME(crm_start_correction)(system)) {
        /* The relaxation still needs the velocities' factor. */
        crm_joint_system taut = *system;
        taut.factors = system->spare;
        factor_and_solve(&taut, 0, POSITION);
    } else {
        solve_again(system, POSITION);
    }
    WIDE_NAME(crm_move_links)(system, 0, system->body_count);
}

static void advance(const crm_joint_system *system)
{
    WIDE_NAME(crm_place_anchors)(system);
    if (system->is_iterated)
        advance_by_sweeps(system);
    else
        advance_exactly(system);
}

static void relax(const crm_joint_system *system)
{
    static const strip_pass passes[] = {{WIDE_NAME(crm_start_relaxation), BODIES},
                                        {WIDE_NAME(crm_relaxation_sweep), JOINTS},
                                        {WIDE_NAME(crm_finish_relaxation), BODIES}};
    if (system->is_iterated) { /* which commits its impulses when it next reads them */
        if (system->has_contacts) WIDE_NAME(crm_run_strips)(system, passes, sizeof passes / sizeof *passes);
        return;
    }
    if (system->has_contacts) {
        WIDE_NAME(crm_stop_anchors)(system);
        WIDE_NAME(crm_start_relaxation)(system, 0, system->body_count);
        solve_again(system, RELAXATION);
        WIDE_NAME(crm_finish_relaxation)(system, 0, system->body_count);
    }
    for (uint32_t bundle = 0; bundle < system->bundle_count; bundle++) WIDE_NAME(crm_commit_impulses)(system, bundle);
}

static void store(const crm_joint_system *system)
{
    run_range(system, WIDE_NAME(crm_store_joints), 0, system->bundle_count, 32);
    for_links(system, WIDE_NAME(crm_store_links));
}

static void transmit(const crm_joint_system *system, float h, crm_motion *changes)
{
    CRM_ASSERT(!system->is_iterated && system->substep.h == 0);
    WIDE_NAME(crm_place_anchors)(system);
    WIDE_NAME(crm_hold_links)(system, h);
    WIDE_NAME(crm_measure_for_impact)(system, 0, system->bundle_count);
    WIDE_NAME(crm_stop_anchors)(system);
    WIDE_NAME(crm_start_impact)(system, changes);
    solve_velocities(system);
    WIDE_NAME(crm_finish_impact)(system, changes);
}

static void transmit_again(const crm_joint_system *system, crm_motion *changes)
{
    for (uint32_t index = 0; index < system->bundle_count; index++) {
        const joint_bundle bundle = bundle_at(system, index);
        for (size_t row = 0; row < bundle.row_count; row++) bundle.rows[row].change = wide_zero();
    }
    WIDE_NAME(crm_start_impact)(system, changes);
    solve_again(system, RELAXATION);
    WIDE_NAME(crm_finish_impact)(system, changes);
}

static void project(const crm_joint_system *system, crm_motion *changes)
{
    WIDE_NAME(crm_start_impact)(system, changes);
    solve_again(system, POSITION);
    WIDE_NAME(crm_finish_impact)(system, changes);
}

static crm_bundle_size bundle_size(const crm_joint_layout *layout, bool is_iterated)
{
    const joint_offsets at = offsets_of(layout, is_iterated);
    return (crm_bundle_size){at.kept_end, at.work_end};
}

const crm_joint_kernels WIDE_NAME(crm_joint_kernels) = {
    .bundle_size = bundle_size,
    .core_bytes = WIDE_NAME(crm_core_bytes),
    .link_bundle_size = {sizeof(link_bundle), sizeof(link_state) + sizeof(link_masses)},
    .prepare = prepare,
    .advance = advance,
    .relax = relax,
    .store = store,
    .transmit = transmit,
    .project = project,
    .transmit_again = transmit_again,
    .report_impact = WIDE_NAME(crm_report_impact),
    .measure = WIDE_NAME(crm_measure_joint),
};
