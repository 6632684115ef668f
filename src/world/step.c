/* One step of a world. Start at run_step, near the end, which lists the stages. docs/step.md explains each. */
#include "body/mass.h"
#include "broadphase/mid_phase/mid_phase.h"
#include "core/clock.h"
#include "core/tuning.h"
#include "world/bodies/characters.h"
#include "world/vehicles/vehicles.h"

#include <string.h>

/* Awake bodies, pairs, joints and wheels. With fewer, waking a worker takes longer than the work that it would do. */
enum { MIN_PARALLEL_WORK = 1000 };

/* A step in progress. */
typedef struct stepper {
    carom_world *world;
    crm_step step;
    atomic_bool has_runaways; /* some body passed the limits of position or speed */
    double lap_start;         /* when the last timed stage ended, s */
} stepper;

static crm_step step_parameters(const carom_world *world, float dt)
{
    const uint32_t wanted = (uint32_t)(dt * CRM_SUBSTEP_RATE + 0.9f);
    const uint32_t count = min_u32(max_u32(wanted, CRM_MIN_SUBSTEPS), CRM_MAX_SUBSTEPS);
    const float h = dt / (float)count;
    const size_t work = (size_t)world->bodies.rows.count - world->bodies.first_moving + world->broad.pairs.rows.count +
                        world->joints.active.count + world->solver.vehicles.wheel_count;
    return (crm_step){.dt = dt,
                      .h = h,
                      .substep_count = count,
                      .frequency_scale = min_float(h * CRM_SUBSTEP_RATE, 1),
                      .warm_start_scale = min_float(2 * world->last_h / h, 1),
                      .gravity = world->gravity,
                      .fall_distance = 0.5f * vec3_length(world->gravity) * dt * (dt + h),
                      .bounce_threshold = world->bounce_threshold,
                      .scheduler = work >= MIN_PARALLEL_WORK ? world->scheduler : NULL};
}

typedef struct body_job {
    stepper *run;
    uint32_t first_row;
} body_job;

/* Runs a task in parallel over the body rows from `first_row` on. */
static void for_bodies(stepper *run, crm_task *task, uint32_t first_row)
{
    enum { ROWS_IN_CACHE = 256 };
    CRM_ASSERT(run->world->bodies.first_moving <= first_row && first_row <= run->world->bodies.rows.count);
    crm_parallel_for(run->step.scheduler, run->world->bodies.rows.count - first_row, ROWS_IN_CACHE, task,
                     &(body_job){run, first_row});
    crm_clock_lap(&run->lap_start, &run->world->stats.integrator_seconds);
}

static bool emit_body_events(carom_world *world, carom_event_kind kind, const crm_indices *slots)
{
    return crm_world_emit_body_events(world, kind, slots->items, slots->count);
}

static bool sleep_on_request(carom_world *world, const crm_step *step)
{
    crm_sleep *const sleep = &world->sleep;
    if (!emit_body_events(world, CAROM_EVENT_BODY_WOKE, &sleep->woken)) return false;
    sleep->woken.count = 0;
    bool complete = crm_sleep_on_request(sleep, step, world->enable_sleep);
    complete &= emit_body_events(world, CAROM_EVENT_BODY_SLEPT, &sleep->slept);
    sleep->slept.count = 0;
    return complete;
}

/* Finishes what calls since the last step have deferred: waking, mass updates and sleep. Then sorts the rows, if
 * needed. */
static bool apply_pending_changes(carom_world *world, const crm_step *step)
{
    crm_begin_characters(world, step->dt);
    if (!crm_flush_wake_queue(&world->sleep)) return false;
    for (uint32_t row = world->bodies.first_moving; world->has_stale_mass && row < world->bodies.rows.count; row++)
        crm_mass_update(&world->bodies, &world->colliders, row);
    world->has_stale_mass = false;
    crm_bodies_close_holes(&world->bodies);
    if (world->sleep.has_requests && !sleep_on_request(world, step)) return false;
    const bool complete = crm_cells_sort_if_needed(&world->allocator, &world->cells, &world->bodies);
    crm_bodies_clear_padding(&world->bodies);
    return complete;
}

/* Computes each body's inverse inertia in world axes, and the velocity that gravity and forces add per substep. */
static void begin_bodies(const void *context, crm_chunk chunk)
{
    const body_job *const job = context;
    const carom_world *const world = job->run->world;
    world->integrator->begin(&world->bodies, &job->run->step, job->first_row + chunk.first, job->first_row + chunk.end);
}

/* The first awake body row, collider and pair that collision detection has not seen. Waking appends to each list. */
typedef struct first_unseen {
    uint32_t row, collider, pair;
} first_unseen;

static bool broad_phase(stepper *run, first_unseen from)
{
    carom_world *const world = run->world;
    crm_broad_phase_update_aabbs(&world->broad, &run->step, from.collider);
    /* Pruning reorders the pairs, so none may have been seen. */
    if (from.pair == 0) crm_narrow_phase_prune(&world->narrow, &run->step);
    bool complete = crm_broad_phase_find_pairs(&world->broad, &run->step);
    complete &=
        crm_mid_phase(&world->broad, &run->step, from.pair); /* the narrow phase relies on it, and always runs */
    crm_clock_lap(&run->lap_start, &world->stats.broad_phase_seconds);
    return complete;
}

/* Gives each pair its role: none, the soft solver, the impact pass, or both. */
static void narrow_phase(stepper *run, first_unseen from)
{
    carom_world *const world = run->world;
    world->stats.collided_pair_count += crm_narrow_phase_detect(&world->narrow, &run->step, from.pair);
    crm_clock_lap(&run->lap_start, &world->stats.narrow_phase_seconds);
}

/* A sleeping body that may be touched wakes at once. It may touch others in turn, so this repeats on what woke. */
static bool collide_and_wake(stepper *run)
{
    carom_world *const world = run->world;
    const crm_pairs *const pairs = &world->broad.pairs;
    first_unseen from = {.row = world->bodies.first_moving};
    world->vehicles.awake.count = 0;
    do {
        for_bodies(run, begin_bodies, from.row);
        const bool complete = broad_phase(run, from) && crm_find_ground(world, &run->step, from.row);
        narrow_phase(run, from);
        if (!complete) return false;

        if (world->sleep.body_count == 0) return true;
        CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_SLEEPER)
            if (pairs->role[pair]) crm_wake_pair(&world->sleep, pair);
        crm_wake_by_wheels(world, &run->step);
        if (world->sleep.wake_queue.count == 0) return true;
        from = (first_unseen){world->bodies.rows.count, world->colliders.moving.count, pairs->rows.count};
    } while (crm_flush_wake_queue(&world->sleep));
    return false;
}

static void clear_displacements(const void *context, crm_chunk chunk)
{
    const body_job *const job = context;
    crm_motion *const displacements = job->run->world->bodies.displacement + job->first_row;
    memset(displacements + chunk.first, 0, (chunk.end - chunk.first) * sizeof *displacements);
}

/* Lists the soft pairs, which have contacts, and the swept pairs, which need continuous collision detection (CCD). */
static bool detect_collisions(stepper *run)
{
    carom_world *const world = run->world;
    const bool complete =
        collide_and_wake(run) && crm_narrow_phase_collect(&world->narrow, &run->step, world->broad.options);
    crm_clock_lap(&run->lap_start, &world->stats.narrow_phase_seconds);
    for_bodies(run, clear_displacements, world->bodies.first_moving); /* detection needed the last step's */
    return complete;
}

static void count_substeps(const crm_groups *groups, const crm_step *step, carom_world_stats *stats)
{
    stats->substep_count = step->substep_count;
    for (uint32_t index = 0; index < groups->groups.count; index++) {
        const crm_group *const group = &groups->groups.items[index];
        stats->substep_count = max_u32(stats->substep_count, step->substep_count << group->multiplier_log2);
        if (group->multiplier_log2) stats->stiffened_body_count += group->body_count;
    }
}

/* Finds the islands, gathers them into groups, and colours the constraint graph. */
static bool build_islands_and_graph(stepper *run)
{
    carom_world *const world = run->world;
    CRM_ASSERT(world->sleep.wake_queue.count == 0);
    const bool complete =
        crm_solver_plan(&world->solver, &run->step, &world->joints, &world->narrow.soft, &world->narrow.swept);
    if (complete) count_substeps(&world->solver.groups, &run->step, &world->stats);
    crm_cells_note_crossings(&world->cells, world->solver.graph.crossing_count);
    crm_clock_lap(&run->lap_start, &world->stats.solver_seconds);
    return complete;
}

/* A landing is an impact that the soft solver absorbs. Its impulse counts towards the pair's impact event. */
static bool record_landings(stepper *run, const crm_indices *pairs, float time)
{
    return !(run->world->broad.options & CRM_PAIR_IMPACT_EVENTS) ||
           crm_note_landings(&run->world->impacts.log, &run->step, pairs, time);
}

/* The groups that an impact may reach take each substep together: the impact pass, then the soft solver. */
static void solve_with_impacts(stepper *run)
{
    carom_world *const world = run->world;
    crm_solver *const solver = &world->solver;
    crm_impacts *const impacts = &world->impacts;
    crm_solver_prepare(solver, &run->step);
    crm_clock_lap(&run->lap_start, &world->stats.solver_seconds);

    for (uint32_t substep = 0; substep < run->step.substep_count; substep++) {
        crm_impacts_resolve(impacts, &run->step, (float)substep * run->step.h);
        impacts->lacked_memory |= !crm_narrow_phase_merge(&world->narrow, &run->step, &impacts->settled);
        impacts->lacked_memory |= !crm_solver_add_contacts(solver, &run->step, &impacts->settled);
        impacts->lacked_memory |= !record_landings(run, &impacts->settled, (float)substep * run->step.h);
        crm_clock_lap(&run->lap_start, &world->stats.impact_seconds);

        crm_solver_substep(solver, &run->step, substep);
        crm_clock_lap(&run->lap_start, &world->stats.solver_seconds);
    }
}

/* Runs the substeps, which solve the constraints and integrate the bodies' velocities and displacements. */
static bool solve_substeps(stepper *run)
{
    carom_world *const world = run->world;
    crm_impacts_begin(&world->impacts, &run->step, &world->narrow.swept);
    bool complete = record_landings(run, &world->narrow.soft, 0);
    if (world->solver.deferred_count < world->solver.groups.groups.count) solve_with_impacts(run);
    crm_solver_finish(&world->solver, &run->step);
    crm_share_loads(&world->narrow.clusters);
    world->stats.swept_pair_count = world->impacts.pairs.count;
    crm_impacts_end(&world->impacts, &run->step);
    crm_clock_lap(&run->lap_start, &world->stats.solver_seconds);
    if (world->broad.options & CRM_PAIR_IMPACT_EVENTS) complete &= crm_log_landings(&world->impacts.log, &run->step);
    return complete && !world->impacts.lacked_memory;
}

static void finish_bodies(const void *context, crm_chunk chunk)
{
    const body_job *const job = context;
    const carom_world *const world = job->run->world;
    const uint32_t first = job->first_row + chunk.first, end = job->first_row + chunk.end;
    if (world->integrator->finish(&world->bodies, &job->run->step, first, end)) job->run->has_runaways = true;
    if (world->enable_sleep) world->integrator->update_sleep_timers(&world->bodies, &job->run->step, first, end);
}

/* Adds each body's displacement to its pose, and refits the AABBs that bodies have left, so that queries find them. */
static void update_poses(stepper *run)
{
    carom_world *const world = run->world;
    for_bodies(run, finish_bodies, world->bodies.first_moving);
    crm_broad_phase_update_after_step(&world->broad, &run->step);
    crm_clock_lap(&run->lap_start, &world->stats.broad_phase_seconds);
}

static bool emit_contact_and_sensor_events(carom_world *world)
{
    return !(world->broad.options & (CRM_PAIR_SENSOR | CRM_PAIR_CONTACT_EVENTS)) ||
           crm_touches_report(&world->allocator, &world->narrow.touches, &world->scene, &world->events);
}

static bool sleep_resting_islands(stepper *run)
{
    carom_world *const world = run->world;
    if (!world->enable_sleep || run->has_runaways) return true;
    return crm_sleep_resting_islands(&world->sleep, &world->solver.islands, &world->solver.immersions.afloat,
                                     &run->step) &&
           emit_body_events(world, CAROM_EVENT_BODY_SLEPT, &world->sleep.slept);
}

/* The stages of a step. Each returns false if memory ran out. Before the substeps, that abandons the step. Once bodies
 * have begun to move, the step runs to its end anyway. */
static bool run_step(stepper *run)
{
    carom_world *const world = run->world;
    bool complete = apply_pending_changes(world, &run->step) && /* from calls since the last step */
                    detect_collisions(run) &&                   /* broad phase, wheels, narrow phase, waking */
                    build_islands_and_graph(run);               /* islands, groups, graph colouring */
    if (!complete) {
        crm_broad_phase_forget_crowds(&world->broad);
        crm_bodies_close_holes(&world->bodies);
        emit_body_events(world, CAROM_EVENT_BODY_WOKE, &world->sleep.woken);
        return false;
    }
    complete = solve_substeps(run); /* CCD and impacts, the soft solver, integration */
    crm_broad_phase_forget_crowds(&world->broad);
    update_poses(run);

    complete &= emit_body_events(world, CAROM_EVENT_BODY_WOKE, &world->sleep.woken);
    complete &= emit_contact_and_sensor_events(world);
    complete &= crm_world_break_joints(world);
    if (complete) complete = sleep_resting_islands(run);
    crm_bodies_close_holes(&world->bodies); /* the rows that woken bodies left */
    if (run->has_runaways) complete &= crm_world_disable_runaways(world);
    crm_clock_lap(&run->lap_start, &world->stats.integrator_seconds);
    return complete;
}

carom_status carom_world_step(carom_world *world, float dt)
{
    CRM_USE_STANDARD_FLOATS(carom_world_step, world, dt);
    crm_call call = CRM_WORLD_CALL(world);
    if (!(crm_check_world(&call, world) && crm_check_range(&call, "dt", dt, 0, 1))) return call.status;
    CRM_ASSERT(world->bodies.holes.count == 0);
    world->events.count = world->sleep.slept.count = world->sleep.woken.count = 0;
    world->has_moved = dt >= CRM_MIN_DT;
    if (!world->has_moved) return CAROM_OK;

    const double start = crm_clock_seconds();
    stepper run = {world, step_parameters(world, dt), false, start};
    world->stats = (carom_world_stats){0};
    world->is_stepping = true;
    crm_scheduler_begin_step(run.step.scheduler);
    const bool complete = run_step(&run);
    crm_scheduler_end_step(run.step.scheduler);
    world->is_stepping = false;
    world->last_h = run.step.h;
    world->stats.step_seconds = run.lap_start - start;
    return complete ? CAROM_OK : crm_fail_memory(&call);
}
