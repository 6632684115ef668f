/* One step: detect, then resolve and integrate in substeps. */
#include "body/mass.h"
#include "core/clock.h"
#include "core/float_mode.h"
#include "core/tuning.h"
#include "world/world.h"

/* Shorter steps change nothing that a float could hold, and dividing by them overflows. */
static const float SHORTEST_STEP = 1e-9f; /* s */

/* A step under way. */
typedef struct stepper {
    carom_world *world;
    crm_step step;
    double mark; /* when the last stage ended */
} stepper;

static crm_step plan_step(const carom_world *world, float dt)
{
    const uint32_t wanted = (uint32_t)(dt * CRM_SUBSTEP_RATE + 0.9f);
    const uint32_t count = min_u32(max_u32(wanted, CRM_MIN_SUBSTEPS), CRM_MAX_SUBSTEPS);
    const float h = dt / (float)count;
    return (crm_step){.dt = dt,
                      .h = h,
                      .substep_count = count,
                      .shortness = min_float(h * CRM_SUBSTEP_RATE, 1),
                      .trust = min_float(2 * world->last_h / h, 1),
                      .gravity = world->gravity,
                      .fall = 0.5f * vec3_length(world->gravity) * dt * (dt + h),
                      .bounce_threshold = world->bounce_threshold};
}

static void take_in_changes(carom_world *world)
{
    for (uint32_t row = world->bodies.first_moving; world->has_stale_mass && row < world->bodies.rows.count; row++)
        crm_mass_refresh(&world->bodies, &world->colliders, row);
    world->has_stale_mass = false;
    crm_bodies_clear_padding(&world->bodies);
}

static void integrate(stepper *run, crm_body_kernel *kernel)
{
    const crm_bodies *const bodies = &run->world->bodies;
    kernel(bodies, &run->step, bodies->first_moving, bodies->rows.count);
    crm_clock_lap(&run->mark, &run->world->stats.integrator_seconds);
}

static bool find_pairs(stepper *run)
{
    carom_world *const world = run->world;
    crm_broad_phase_bound(&world->broad, &run->step);
    crm_narrow_phase_prune(&world->narrow);
    const bool complete = crm_broad_phase_find_pairs(&world->broad, &run->step);
    crm_clock_lap(&run->mark, &world->stats.broad_phase_seconds);
    return complete;
}

static bool find_contacts(stepper *run)
{
    carom_world *const world = run->world;
    world->stats.collided_pair_count = crm_narrow_phase_detect(&world->narrow, &run->step);
    const bool complete = crm_narrow_phase_collect(&world->narrow, &run->step);
    crm_clock_lap(&run->mark, &world->stats.narrow_phase_seconds);
    integrate(run, world->integrator->clear_shift);
    return complete;
}

static void count_substeps(const crm_islands *islands, const crm_step *step, carom_world_stats *stats)
{
    stats->substep_count = step->substep_count;
    for (uint32_t index = 0; index < islands->groups.count; index++) {
        const crm_group *const group = &islands->groups.items[index];
        stats->substep_count = max_u32(stats->substep_count, step->substep_count << group->level);
        if (group->level) stats->stiffened_body_count += group->body_count;
    }
}

static bool plan_solver(stepper *run)
{
    carom_world *const world = run->world;
    const bool complete = crm_solver_plan(&world->solver, &run->step, &world->narrow.soft, &world->narrow.swept);
    if (complete) count_substeps(&world->solver.islands, &run->step, &world->stats);
    crm_clock_lap(&run->mark, &world->stats.solver_seconds);
    return complete;
}

/* With no impacts, groups have nothing to do with each other, so each stays in cache for the whole step. */
static void solve_group_by_group(stepper *run)
{
    const crm_solver *const solver = &run->world->solver;
    for (uint32_t group = 0; group < solver->islands.groups.count; group++) {
        crm_solver_prepare(solver, &run->step, group);
        for (uint32_t substep = 0; substep < run->step.substep_count; substep++)
            crm_solver_substep(solver, &run->step, group, substep);
        crm_solver_store(solver, &run->step, group);
    }
    crm_clock_lap(&run->mark, &run->world->stats.solver_seconds);
}

/* An impact can reach any body, so all groups take each substep together. */
static void solve_with_impacts(stepper *run)
{
    carom_world *const world = run->world;
    crm_solver *const solver = &world->solver;
    crm_impacts *const impacts = &world->impacts;
    for (uint32_t group = 0; group < solver->islands.groups.count; group++)
        crm_solver_prepare(solver, &run->step, group);
    crm_clock_lap(&run->mark, &world->stats.solver_seconds);

    for (uint32_t substep = 0; substep < run->step.substep_count; substep++) {
        crm_impacts_resolve(impacts, &run->step, (float)substep * run->step.h);
        impacts->lacked_memory |= !crm_solver_add_contacts(solver, &impacts->settled);
        crm_clock_lap(&run->mark, &world->stats.impact_seconds);

        for (uint32_t group = 0; group < solver->islands.groups.count; group++) {
            crm_solver_prepare(solver, &run->step, group);
            crm_solver_substep(solver, &run->step, group, substep);
            if (substep + 1 == run->step.substep_count) crm_solver_store(solver, &run->step, group);
        }
        crm_clock_lap(&run->mark, &world->stats.solver_seconds);
    }
}

/* Returns false if memory ran out. Once bodies have begun to move, the step goes on to its end even so. */
static bool run_step(stepper *run)
{
    carom_world *const world = run->world;
    take_in_changes(world);
    integrate(run, world->integrator->begin);
    if (!(find_pairs(run) && find_contacts(run) && plan_solver(run))) return false;

    crm_impacts_begin(&world->impacts, &run->step, &world->narrow.swept);
    if (world->solver.groups_take_turns)
        solve_group_by_group(run);
    else
        solve_with_impacts(run);
    world->stats.swept_pair_count = world->impacts.pairs.count;
    crm_impacts_end(&world->impacts);

    crm_world_break_joints(world);
    integrate(run, world->integrator->finish);
    crm_broad_phase_catch_up(&world->broad);
    crm_clock_lap(&run->mark, &world->stats.broad_phase_seconds);
    return !world->impacts.lacked_memory;
}

carom_status carom_world_step(carom_world *world, float dt)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!(crm_check_pointer(&call, "world", world) && crm_check_range(&call, "dt", dt, 0, 1))) return call.status;
    if (dt < SHORTEST_STEP) return CAROM_OK;

    const crm_float_mode host_mode = crm_float_mode_enter();
    const double start = crm_clock_seconds();
    stepper run = {world, plan_step(world, dt), start};
    world->stats = (carom_world_stats){0};
    const bool complete = run_step(&run);
    world->last_h = run.step.h;
    world->stats.step_seconds = run.mark - start;
    crm_float_mode_restore(host_mode);
    return complete ? CAROM_OK : crm_fail_memory(&call);
}
