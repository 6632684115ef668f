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

/* Where the lists of what is awake end. Waking adds to each. */
typedef struct frontier {
    uint32_t row, collider, pair;
} frontier;

static void integrate(stepper *run, crm_body_kernel *kernel, uint32_t first_row)
{
    const crm_bodies *const bodies = &run->world->bodies;
    kernel(bodies, &run->step, first_row, bodies->rows.count);
    crm_clock_lap(&run->mark, &run->world->stats.integrator_seconds);
}

static bool take_in_changes(carom_world *world)
{
    if (!crm_sleep_wake(&world->sleep)) return false;
    for (uint32_t row = world->bodies.first_moving; world->has_stale_mass && row < world->bodies.rows.count; row++)
        crm_mass_refresh(&world->bodies, &world->colliders, row);
    world->has_stale_mass = false;
    return true;
}

/* Gives each pair past the frontier its role. */
static bool detect(stepper *run, frontier from)
{
    carom_world *const world = run->world;
    integrate(run, world->integrator->begin, from.row);
    crm_broad_phase_bound(&world->broad, &run->step, from.collider);
    if (from.pair == 0) crm_narrow_phase_prune(&world->narrow);
    const bool complete = crm_broad_phase_find_pairs(&world->broad, &run->step);
    crm_clock_lap(&run->mark, &world->stats.broad_phase_seconds);

    world->stats.collided_pair_count += crm_narrow_phase_detect(&world->narrow, &run->step, from.pair);
    crm_clock_lap(&run->mark, &world->stats.narrow_phase_seconds);
    return complete;
}

/* A sleeper that may be touched wakes at once, and may in turn touch others. */
static bool detect_and_wake(stepper *run)
{
    carom_world *const world = run->world;
    const crm_pairs *const pairs = &world->broad.pairs;
    frontier from = {.row = world->bodies.first_moving};
    while (detect(run, from)) {
        if (world->sleep.body_count == 0) return true;
        CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_SLEEPER)
            if (pairs->role[pair]) crm_rouse_pair(&world->sleep, pair);
        if (world->sleep.roused.count == 0) return true;
        from = (frontier){world->bodies.rows.count, world->colliders.moving.count, pairs->rows.count};
        if (!crm_sleep_wake(&world->sleep)) break;
    }
    return false;
}

static bool find_contacts(stepper *run)
{
    carom_world *const world = run->world;
    const bool complete =
        detect_and_wake(run) && crm_narrow_phase_collect(&world->narrow, &run->step, world->broad.options);
    crm_clock_lap(&run->mark, &world->stats.narrow_phase_seconds);
    integrate(run, world->integrator->clear_shift, world->bodies.first_moving);
    return complete;
}

static bool note_landings(stepper *run, const crm_indices *pairs, float time)
{
    return !(run->world->broad.options & CRM_PAIR_IMPACT_EVENTS) ||
           crm_note_landings(&run->world->impacts.log, &run->step, pairs, time);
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
        impacts->lacked_memory |= !note_landings(run, &impacts->settled, (float)substep * run->step.h);
        crm_clock_lap(&run->mark, &world->stats.impact_seconds);

        for (uint32_t group = 0; group < solver->islands.groups.count; group++) {
            crm_solver_prepare(solver, &run->step, group);
            crm_solver_substep(solver, &run->step, group, substep);
            if (substep + 1 == run->step.substep_count) crm_solver_store(solver, &run->step, group);
        }
        crm_clock_lap(&run->mark, &world->stats.solver_seconds);
    }
}

static bool resolve(stepper *run)
{
    carom_world *const world = run->world;
    crm_impacts_begin(&world->impacts, &run->step, &world->narrow.swept);
    bool complete = note_landings(run, &world->narrow.soft, 0);
    if (world->solver.groups_take_turns)
        solve_group_by_group(run);
    else
        solve_with_impacts(run);
    world->stats.swept_pair_count = world->impacts.pairs.count;
    crm_impacts_end(&world->impacts);
    if (world->broad.options & CRM_PAIR_IMPACT_EVENTS) complete &= crm_log_landings(&world->impacts.log, &run->step);
    return complete && !world->impacts.lacked_memory;
}

/* Returns whether any body ran away. */
static bool move_bodies(stepper *run)
{
    carom_world *const world = run->world;
    const crm_bodies *const bodies = &world->bodies;
    const bool has_runaways = world->integrator->find_runaways(bodies, bodies->first_moving, bodies->rows.count);
    if (has_runaways) crm_world_stop_runaways(world);
    integrate(run, world->integrator->finish, bodies->first_moving);
    if (world->enable_sleep) integrate(run, world->integrator->time_rest, bodies->first_moving);
    crm_broad_phase_catch_up(&world->broad);
    crm_clock_lap(&run->mark, &world->stats.broad_phase_seconds);
    return has_runaways;
}

static bool tell_of(carom_world *world, carom_event_kind kind, const crm_indices *slots)
{
    return crm_world_tell_of_bodies(world, kind, slots->items, slots->count);
}

/* Returns false if memory ran out. Once bodies have begun to move, the step goes on to its end even so. */
static bool run_step(stepper *run)
{
    carom_world *const world = run->world;
    if (!(take_in_changes(world) && find_contacts(run) && plan_solver(run))) {
        crm_bodies_close_holes(&world->bodies);
        tell_of(world, CAROM_EVENT_BODY_WOKE, &world->sleep.woken);
        return false;
    }
    bool complete = resolve(run);
    const bool has_runaways = move_bodies(run);

    complete &= tell_of(world, CAROM_EVENT_BODY_WOKE, &world->sleep.woken);
    if (world->broad.options & (CRM_PAIR_SENSOR | CRM_PAIR_CONTACT_EVENTS))
        complete &= crm_touches_report(&world->allocator, &world->narrow.touches, &world->scene, &world->events);
    complete &= crm_world_break_joints(world);
    if (world->enable_sleep && complete && !has_runaways)
        complete = crm_sleep_lull(&world->sleep, &world->solver.islands, run->step.dt);
    complete &= tell_of(world, CAROM_EVENT_BODY_SLEPT, &world->sleep.fallen);
    crm_bodies_close_holes(&world->bodies);
    if (has_runaways) complete &= crm_world_disable_runaways(world);
    crm_clock_lap(&run->mark, &world->stats.integrator_seconds);
    return complete;
}

carom_status carom_world_step(carom_world *world, float dt)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!(crm_check_world(&call, world) && crm_check_range(&call, "dt", dt, 0, 1))) return call.status;
    world->events.count = world->sleep.fallen.count = world->sleep.woken.count = 0;
    world->has_moved = dt >= SHORTEST_STEP;
    if (!world->has_moved) return CAROM_OK;

    const crm_float_mode host_mode = crm_float_mode_enter();
    const double start = crm_clock_seconds();
    stepper run = {world, plan_step(world, dt), start};
    world->stats = (carom_world_stats){0};
    world->is_stepping = true;
    const bool complete = run_step(&run);
    world->is_stepping = false;
    world->last_h = run.step.h;
    world->stats.step_seconds = run.mark - start;
    crm_float_mode_restore(host_mode);
    return complete ? CAROM_OK : crm_fail_memory(&call);
}
