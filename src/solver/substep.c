/* Running the groups through their substeps.
 *
 * A group of one partition is one thread's work. A split group (see cells.h) runs tier by tier, with the partitions of
 * a tier in parallel. Constraints between cells come first in the biased solve and last in the relaxation. Each cell
 * can then run both its iterations while it is in cache, and its contacts with static bodies are still the last to be
 * solved before positions are integrated. Mechanisms span cells, so their passes come between the tiers'. */
#include "core/assert.h"
#include "core/tuning.h"
#include "solver/solver.h"

/* The stages that a partition goes through, in order. */
enum {
    PREPARE = 1 << 0,
    INTEGRATE_VELOCITIES = 1 << 1,
    SOLVE_BIASED = 1 << 2,
    INTEGRATE_POSITIONS = 1 << 3,
    RELAX = 1 << 4,
    STORE = 1 << 5,
};

/* Where a group is in the step. With a substep multiplier of n, each of the world's substeps has n slices. */
typedef struct cursor {
    const crm_solver *solver;
    const crm_step *step;
    uint32_t substep, slice;
    uint32_t worker;
} cursor;

static crm_substep substep_at(const crm_step *step, const crm_group *group, uint32_t substep, uint32_t slice)
{
    const float multiplier = (float)(1u << group->multiplier_log2), h = step->h / multiplier;
    return (crm_substep){.h = h,
                         .time = (float)substep * step->h + (float)slice * h,
                         .multiplier = multiplier,
                         .frequency_scale = step->frequency_scale,
                         .warm_start_time = h * step->warm_start_scale,
                         .step_fraction = h / step->dt,
                         .gravity = vec3_length(step->gravity),
                         .is_reversed = substep < step->substep_count / 2,
                         .has_thin_bodies = group->has_thin_bodies};
}

/* The iterations of the three sets are interleaved, since one load path may run through all. */
static void iterate_stiffened(const cursor *now, uint32_t partition, crm_pass pass, crm_substep substep)
{
    const crm_constraint_graph *const graph = &now->solver->graph;
    uint32_t stride = 0;
    for (crm_constraint_set set = 0; set < CRM_MUTUAL_CONTACTS && !stride; set++)
        if (crm_list_of(graph, partition, set)->first) stride = 1u << 2 * set;
    substep.is_repeat = true;
    for (uint32_t turn = stride; stride && turn < 64; turn += stride) {
        for (crm_constraint_set set = 0; set < CRM_MUTUAL_CONTACTS && turn % (1u << 2 * set) == 0; set++)
            crm_graph_run(graph, partition, set, pass == CRM_RELAX || turn == 1u << 2 * set ? pass : CRM_SOLVE_BIASED,
                          substep, now->worker);
    }
}

static void solve(const cursor *now, uint32_t partition, crm_pass pass, crm_substep substep)
{
    crm_run_vehicles(&now->solver->vehicles, &now->solver->groups.partitions.items[partition], now->step, pass,
                     substep);
    if (pass != CRM_PREPARE && pass != CRM_STORE) iterate_stiffened(now, partition, pass, substep);
    for (crm_constraint_set set = 0; set < CRM_CONSTRAINT_SETS; set++)
        if (crm_list_of(&now->solver->graph, partition, set)->first)
            crm_graph_run(&now->solver->graph, partition, set, pass, substep, now->worker);
}

/* `for_links` may be NULL. */
static void integrate(const crm_solver *solver, const crm_partition *partition, crm_substep substep,
                      crm_substep_kernel *for_links, crm_substep_kernel *for_others)
{
    for (uint32_t next = partition->first_run; next;) {
        const crm_run run = solver->groups.runs.items[next - 1];
        CRM_ASSERT(run.first >= solver->scene->bodies->first_moving && run.end <= solver->scene->bodies->rows.count);
        crm_substep_kernel *const kernel = run.are_links ? for_links : for_others;
        if (kernel) kernel(solver->scene->bodies, substep.h, 1 / substep.multiplier, run.first, run.end);
        next = run.next;
    }
}

static bool is_constrained(const crm_solver *solver, uint32_t partition)
{
    for (crm_constraint_set set = 0; set < CRM_CONSTRAINT_SETS; set++)
        if (crm_list_of(&solver->graph, partition, set)->first) return true;
    return solver->groups.partitions.items[partition].vehicle_bundle_count;
}

static void apply_fluids(const cursor *now, const crm_partition *partition, float h)
{
    const crm_solver *const solver = now->solver;
    for (uint32_t next = solver->immersions.all.count ? partition->first_run : 0; next;) {
        const crm_run run = solver->groups.runs.items[next - 1];
        crm_apply_fluids(&solver->immersions, solver->scene->bodies, solver->scene->colliders, now->step, h, run.first,
                         run.end);
        next = run.next;
    }
}

static void integrate_rotations(const crm_solver *solver, const crm_partition *partition, float h, float dt)
{
    if (partition->rotating_count)
        solver->integrator->integrate_rotations(solver->scene->bodies, h, dt,
                                                solver->groups.rotating.items + partition->first_rotating,
                                                partition->rotating_count);
}

static void advance(const cursor *now, uint32_t index, uint32_t stages)
{
    const crm_solver *const solver = now->solver;
    CRM_ASSERT(index < solver->groups.partitions.count && now->substep < now->step->substep_count);
    const crm_partition *const partition = &solver->groups.partitions.items[index];
    const crm_group *const group = &solver->groups.groups.items[partition->group];
    const crm_substep start = substep_at(now->step, group, now->substep, now->slice);
    crm_substep end = start, origin = start;
    end.time += start.h;
    origin.time = 0;
    const bool displacements_changed = partition->had_impact && now->slice == 0;

    const crm_integrator *const integrator = solver->integrator;
    if (!is_constrained(solver, index)) stages &= INTEGRATE_VELOCITIES | INTEGRATE_POSITIONS;
    const bool is_one_pass = stages == (INTEGRATE_VELOCITIES | INTEGRATE_POSITIONS) && !group->is_kinematic;

    if (stages & PREPARE) solve(now, index, CRM_PREPARE, origin);
    if (stages & INTEGRATE_VELOCITIES && displacements_changed)
        integrate_rotations(solver, partition, 0, now->step->dt);
    if (stages & INTEGRATE_VELOCITIES && !group->is_kinematic) {
        apply_fluids(now, partition, start.h);
        integrate(solver, partition, start, integrator->integrate_velocities,
                  is_one_pass ? integrator->integrate_freely : integrator->integrate_velocities);
    }
    if (stages & SOLVE_BIASED)
        solve(now, index,
              displacements_changed || partition->rotates_thin ? CRM_UPDATE_AND_SOLVE_BIASED : CRM_SOLVE_BIASED, start);
    if (stages & INTEGRATE_POSITIONS) {
        if (!is_one_pass) integrate(solver, partition, start, NULL, integrator->integrate_positions);
        integrate_rotations(solver, partition, start.h, now->step->dt);
    }
    if (stages & RELAX) solve(now, index, CRM_RELAX, end);
    if (stages & STORE) solve(now, index, CRM_STORE, end);
}

typedef struct mechanism_job {
    const cursor *now;
    uint32_t group, stages;
    bool has_contacts;
} mechanism_job;

static bool has_contacts_or_wheels(const crm_solver *solver, const crm_group *group)
{
    const uint32_t end = group->first_partition + (2u << group->depth) - 1;
    for (uint32_t partition = group->first_partition; partition < end; partition++)
        if (is_constrained(solver, partition)) return true;
    return false;
}

static void run_system(const mechanism_job *job, uint32_t index, crm_scheduler *scheduler)
{
    const cursor *const now = job->now;
    const crm_solver *const solver = now->solver;
    const crm_joint_kernels *const kernels = solver->joints.systems.kernels;
    crm_joint_system system = crm_system_at(
        &solver->joints.systems, index,
        substep_at(now->step, &solver->groups.groups.items[job->group], now->substep, now->slice), now->worker);
    system.scheduler = scheduler;
    system.has_contacts = job->has_contacts;
    system.has_solved = index < solver->started_systems || now->slice > 0;
    if (job->stages & PREPARE && index >= solver->prepared_systems) kernels->prepare(&system);
    if (job->stages & INTEGRATE_POSITIONS) kernels->advance(&system);
    if (job->stages & RELAX) kernels->relax(&system);
    if (job->stages & STORE) kernels->store(&system);
}

static bool is_shared(const crm_system_entry *system) { return system->strip_count >= 2 * CRM_STRIPS_PER_RUN; }

static void run_unshared_system(const void *context, crm_chunk chunk)
{
    const mechanism_job *const job = context;
    const crm_joint_schedule *const schedule = &job->now->solver->joints;
    const uint32_t index = crm_first_system_of(schedule, job->group) + chunk.index;
    if (!is_shared(&schedule->systems.all.items[index])) run_system(job, index, NULL);
}

/* With a scheduler, the group's systems run in parallel, except that each large iterated one has all the workers in
 * turn. */
static void run_mechanisms(const cursor *now, const crm_group *group, uint32_t stages, crm_scheduler *scheduler)
{
    const crm_joint_schedule *const schedule = &now->solver->joints;
    const uint32_t own = (uint32_t)(group - now->solver->groups.groups.items);
    const uint32_t first = crm_first_system_of(schedule, own), end = crm_first_system_of(schedule, own + 1);
    if (first == end) return;
    const mechanism_job job = {now, own, stages, has_contacts_or_wheels(now->solver, group)};
    crm_parallel_for(scheduler, end - first, 1, run_unshared_system, &job);
    for (uint32_t index = first; index < end; index++)
        if (is_shared(&schedule->systems.all.items[index])) run_system(&job, index, scheduler);
}

static bool has_mechanisms(const crm_solver *solver, const crm_group *group)
{
    const uint32_t index = (uint32_t)(group - solver->groups.groups.items);
    return crm_first_system_of(&solver->joints, index) < crm_first_system_of(&solver->joints, index + 1);
}

/* The substeps from `first` up to `end`. An empty range only prepares. */
typedef struct substep_range {
    const crm_solver *solver;
    const crm_step *step;
    uint32_t first, end;
    bool is_for_deferred; /* groups, or for the others */
} substep_range;

static bool is_last(const cursor *now, const crm_group *group)
{
    return now->substep + 1 == now->step->substep_count && now->slice + 1 == 1u << group->multiplier_log2;
}

static void run_whole_group(const void *context, crm_chunk chunk)
{
    const substep_range *const job = context;
    const crm_group *const group = &job->solver->groups.groups.items[chunk.index];
    if (group->depth || group->is_deferred != job->is_for_deferred) return;
    cursor now = {job->solver, job->step, job->first, 0, chunk.worker};
    advance(&now, group->first_partition, PREPARE);
    run_mechanisms(&now, group, PREPARE, NULL);
    for (; now.substep < job->end; now.substep++) {
        for (now.slice = 0; now.slice < 1u << group->multiplier_log2; now.slice++) {
            const uint32_t closing = RELAX | (is_last(&now, group) ? STORE : 0u);
            advance(&now, group->first_partition, INTEGRATE_VELOCITIES | SOLVE_BIASED | INTEGRATE_POSITIONS);
            run_mechanisms(&now, group, INTEGRATE_POSITIONS, NULL);
            advance(&now, group->first_partition, closing);
            run_mechanisms(&now, group, closing, NULL);
        }
    }
}

typedef struct tier_job {
    cursor now;
    uint32_t first_partition, stages;
    const substep_range *others; /* the unsplit groups, if they are to run in parallel with this tier */
} tier_job;

static uint32_t count_of_others(const tier_job *job) { return job->others ? job->now.solver->groups.groups.count : 0; }

static void run_partition(const void *context, crm_chunk chunk)
{
    tier_job job = *(const tier_job *)context;
    job.now.worker = chunk.worker;
    if (chunk.index < count_of_others(&job))
        run_whole_group(job.others, chunk);
    else
        advance(&job.now, job.first_partition + chunk.index - count_of_others(&job), job.stages);
}

static void run_tier(const cursor *now, const crm_group *group, uint32_t tier, uint32_t stages,
                     const substep_range *others)
{
    /* After the first substep only a few late contacts need preparing, which is not worth waking workers for. */
    crm_scheduler *const scheduler = stages == PREPARE && now->substep > 0 ? NULL : now->step->scheduler;
    const tier_job job = {*now, crm_first_partition_of_tier(group, tier), stages, others};
    crm_parallel_for(scheduler, count_of_others(&job) + (1u << (group->depth - tier)), 1, run_partition, &job);
}

static void run_upper_tiers(const cursor *now, const crm_group *group, uint32_t stages)
{
    for (uint32_t tier = 1; tier <= group->depth; tier++) run_tier(now, group, tier, stages, NULL);
}

static void run_split_group(const substep_range *job, const crm_group *group, const substep_range *others)
{
    cursor now = {job->solver, job->step, job->first, 0, 0};
    crm_scheduler *const scheduler = job->step->scheduler;
    run_upper_tiers(&now, group, PREPARE);
    if (now.substep == 0) run_mechanisms(&now, group, PREPARE, scheduler);
    if (job->first == job->end) run_tier(&now, group, 0, PREPARE, others);
    for (uint32_t opening = PREPARE; now.substep < job->end; now.substep++) {
        for (now.slice = 0; now.slice < 1u << group->multiplier_log2; now.slice++, opening = 0, others = NULL) {
            const uint32_t closing = RELAX | (is_last(&now, group) ? STORE : 0u);
            run_tier(&now, group, 0, opening | INTEGRATE_VELOCITIES, NULL);
            run_upper_tiers(&now, group, SOLVE_BIASED);
            if (has_mechanisms(job->solver, group)) {
                run_tier(&now, group, 0, SOLVE_BIASED | INTEGRATE_POSITIONS, others);
                run_mechanisms(&now, group, INTEGRATE_POSITIONS, scheduler);
                run_tier(&now, group, 0, closing, NULL);
            } else {
                run_tier(&now, group, 0, SOLVE_BIASED | INTEGRATE_POSITIONS | closing, others);
            }
            run_upper_tiers(&now, group, closing);
            run_mechanisms(&now, group, closing, scheduler);
        }
    }
}

/* Copies each contact's strain to its pair, and adds its total normal impulse. Threads that each took a range of
 * constraints would write to the same cache lines, so each takes a range of pairs. */
static void report_to_pairs(const void *context, crm_chunk chunk)
{
    const crm_solver *const solver = context;
    const crm_pairs pairs = *solver->scene->pairs;
    const crm_constraint *const end = solver->graph.constraints.items + solver->graph.constraints.count;
    for (const crm_constraint *constraint = solver->graph.constraints.items; constraint < end; constraint++) {
        const uint32_t pair = constraint->item;
        if (pair < chunk.first || pair >= chunk.end || !constraint->contact) continue;
        pairs.flags[pair] =
            (pairs.flags[pair] & ~(uint32_t)CRM_PAIR_LOADED) | (constraint->strain > 0 ? CRM_PAIR_LOADED : 0u);
        pairs.strain[pair] = constraint->strain;
        pairs.impulse[pair] += constraint->impulse;
    }
}

static void report(const crm_solver *solver, crm_scheduler *scheduler)
{
    enum { MAX_READERS = 4 }; /* each reads every constraint */
    const uint32_t count = solver->scene->pairs->rows.count;
    if (solver->graph.contact_count)
        crm_parallel_for(scheduler, count, crm_chunk_count(count, min_u32(crm_worker_count(scheduler), MAX_READERS)),
                         report_to_pairs, solver);
}

static void run_range(const substep_range *job)
{
    const crm_groups *const groups = &job->solver->groups;
    if (job->solver->deferred_count == (job->is_for_deferred ? 0 : groups->groups.count)) return;
    const substep_range *others = job;
    for (uint32_t group = 0; group < groups->groups.count; group++) {
        if (!groups->groups.items[group].depth || groups->groups.items[group].is_deferred != job->is_for_deferred)
            continue;
        run_split_group(job, &groups->groups.items[group], others);
        others = NULL;
    }
    if (others) crm_parallel_for(job->step->scheduler, groups->groups.count, 1, run_whole_group, job);
}

void crm_solver_prepare(crm_solver *solver, const crm_step *step)
{
    run_range(&(substep_range){solver, step, 0, 0, false});
    solver->is_prepared = true;
    solver->prepared_systems = solver->joints.systems.all.count;
}

void crm_solver_substep(crm_solver *solver, const crm_step *step, uint32_t substep)
{
    run_range(&(substep_range){solver, step, substep, substep + 1, false});
    solver->substeps_done = substep + 1;
    solver->prepared_systems = solver->started_systems = solver->joints.systems.all.count;
    for (uint32_t partition = 0; partition < solver->groups.partitions.count; partition++)
        solver->groups.partitions.items[partition].had_impact = false;
}

void crm_solver_finish(crm_solver *solver, const crm_step *step)
{
    run_range(&(substep_range){solver, step, 0, step->substep_count, true});
    report(solver, step->scheduler);
}

void crm_solver_resume_group(crm_solver *solver, const crm_step *step, uint32_t row)
{
    if (row < solver->scene->bodies->first_moving) return;
    const uint32_t index = crm_group_of(&solver->groups, crm_node_of_row(solver->scene->bodies, row));
    crm_group *const group = &solver->groups.groups.items[index];
    if (!group->is_deferred) return;
    group->is_deferred = false;
    solver->deferred_count--;
    if (!solver->is_prepared) return;
    const substep_range behind = {solver, step, 0, solver->substeps_done, false};
    if (group->depth)
        run_split_group(&behind, group, NULL);
    else
        run_whole_group(&behind, (crm_chunk){.index = index});
}
