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
 * solve.c solves these equations exactly. Where that would cost too much, sweep.c iterates them. Its error
 * would swamp what the midpoint gains, so an iterated system has no first drift: c is 0, and the rule is symplectic
 * Euler. */
#include "solver/joints/passes.h"

typedef struct pass_job {
    const crm_joint_system *system;
    system_pass *pass;
} pass_job;

static void run_chunk(const void *context, crm_chunk chunk)
{
    const pass_job *const job = context;
    job->pass(job->system, chunk.first, chunk.end);
}

static void run_pass(const crm_joint_system *system, system_pass *pass, uint32_t count, uint32_t chunk_size)
{
    if (system->scheduler)
        crm_parallel_for(system->scheduler, count, chunk_size, run_chunk, &(pass_job){system, pass});
    else
        pass(system, 0, count);
}

static void prepare(const crm_joint_system *system)
{
    run_pass(system, WIDE_NAME(crm_prepare_links), system->body_count, 256);
}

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
    WIDE_NAME(crm_solve_velocities)(system);
    WIDE_NAME(crm_stop_anchors)(system);
    if (WIDE_NAME(crm_start_correction)(system)) {
        /* The relaxation still needs the velocities' factor. */
        crm_joint_system taut = *system;
        taut.factors = system->spare;
        WIDE_NAME(crm_factor_and_solve)(&taut, 0, POSITION);
    } else {
        WIDE_NAME(crm_solve_again)(system, POSITION);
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
        WIDE_NAME(crm_solve_again)(system, RELAXATION);
        WIDE_NAME(crm_finish_relaxation)(system, 0, system->body_count);
    }
    WIDE_NAME(crm_commit_impulses)(system, 0, system->bundle_count);
}

static void store(const crm_joint_system *system)
{
    run_pass(system, WIDE_NAME(crm_store_joints), system->bundle_count, 32);
    run_pass(system, WIDE_NAME(crm_store_links), system->body_count, 256);
}

const crm_joint_kernels WIDE_NAME(crm_joint_kernels) = {
    .place_bundle = lay_out,
    .core_bytes = WIDE_NAME(crm_core_bytes),
    .link_bundle_size = {sizeof(link_bundle), sizeof(link_state) + sizeof(link_masses)},
    .prepare = prepare,
    .advance = advance,
    .relax = relax,
    .store = store,
    .measure = WIDE_NAME(crm_measure_joint),
};
