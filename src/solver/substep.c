/* Taking the groups through their substeps. A group of one part is one thread's work. A split one goes through each
 * pass tier by tier, its cells first, and the parts of a tier are shared among the threads. */
#include "solver/solver.h"

/* What is done to a part, in this order. */
enum {
    PREPARE = 1 << 0,
    KICK = 1 << 1,
    REPEL = 1 << 2, /* its joints and mutual contacts */
    REPEL_WALLS = 1 << 3,
    DRIFT = 1 << 4,
    RELAX = 1 << 5,
    RELAX_WALLS = 1 << 6,
    STORE = 1 << 7,
    WHOLE_SUBSTEP = KICK | REPEL | REPEL_WALLS | DRIFT | RELAX | RELAX_WALLS,
};

/* Where a group is in the step. A slice is one of the 2^level that it makes of a substep. */
typedef struct moment {
    const crm_solver *solver;
    const crm_step *step;
    uint32_t substep, slice;
    uint32_t worker;
} moment;

static crm_beat beat_at(const crm_step *step, uint32_t level, uint32_t substep, uint32_t slice)
{
    const float split = (float)(1u << level), h = step->h / split;
    return (crm_beat){.h = h,
                      .time = (float)substep * step->h + (float)slice * h,
                      .split = split,
                      .shortness = step->shortness,
                      .warm_time = h * step->trust,
                      .step_share = h / step->dt};
}

static void solve(const moment *now, uint32_t part, bool among_bodies, bool against_walls, crm_pass pass, crm_beat beat)
{
    for (crm_constraint_set set = 0; set < CRM_CONSTRAINT_SETS; set++)
        if (set == CRM_WALL_CONTACTS ? against_walls : among_bodies)
            crm_schedule_run(&now->solver->schedule, part, set, pass, beat, now->worker);
}

static void integrate(const crm_solver *solver, const crm_part *part, crm_substep_kernel *kernel, crm_beat beat)
{
    for (uint32_t next = part->first_run; next;) {
        const crm_run run = solver->groups.runs.items[next - 1];
        kernel(solver->scene->bodies, beat.h, 1 / beat.split, run.first, run.end);
        next = run.next;
    }
}

static void turn(const crm_solver *solver, const crm_part *part, float h)
{
    if (part->turning_count)
        solver->integrator->turn(solver->scene->bodies, h, solver->groups.turning.items + part->first_turning,
                                 part->turning_count);
}

static void advance(const moment *now, uint32_t index, uint32_t what)
{
    const crm_solver *const solver = now->solver;
    const crm_part *const part = &solver->groups.parts.items[index];
    const crm_group *const group = &solver->groups.groups.items[part->group];
    const crm_beat start = beat_at(now->step, group->level, now->substep, now->slice);
    crm_beat end = start, origin = start;
    end.time += start.h;
    origin.time = 0;
    const bool shifts_changed = part->was_struck && now->slice == 0;

    if (what & PREPARE) solve(now, index, true, true, CRM_PREPARE, origin);
    if (what & KICK && shifts_changed) turn(solver, part, 0);
    if (what & KICK && !group->is_kinematic) integrate(solver, part, solver->integrator->kick, start);
    solve(now, index, what & REPEL, what & REPEL_WALLS, shifts_changed ? CRM_MEASURE_AND_REPEL : CRM_REPEL, start);
    if (what & DRIFT) {
        integrate(solver, part, solver->integrator->drift, start);
        turn(solver, part, start.h);
    }
    solve(now, index, what & RELAX, what & RELAX_WALLS, CRM_RELAX, end);
    if (what & STORE) solve(now, index, true, true, CRM_STORE, end);
}

/* The substeps from `first` to `end`. With none, it only prepares. */
typedef struct stretch {
    const crm_solver *solver;
    const crm_step *step;
    uint32_t first, end;
} stretch;

static bool is_last(const moment *now, const crm_group *group)
{
    return now->substep + 1 == now->step->substep_count && now->slice + 1 == 1u << group->level;
}

static void run_whole_group(const void *context, crm_chunk chunk)
{
    const stretch *const job = context;
    const crm_group *const group = &job->solver->groups.groups.items[chunk.index];
    if (group->depth) return;
    moment now = {job->solver, job->step, job->first, 0, chunk.worker};
    advance(&now, group->first_part, PREPARE);
    for (; now.substep < job->end; now.substep++)
        for (now.slice = 0; now.slice < 1u << group->level; now.slice++)
            advance(&now, group->first_part, WHOLE_SUBSTEP | (is_last(&now, group) ? STORE : 0u));
}

typedef struct tier_job {
    moment now;
    uint32_t first_part, what;
} tier_job;

static void run_part(const void *context, crm_chunk chunk)
{
    tier_job job = *(const tier_job *)context;
    job.now.worker = chunk.worker;
    advance(&job.now, job.first_part + chunk.index, job.what);
}

static void run_tier(const moment *now, const crm_group *group, uint32_t tier, uint32_t what)
{
    /* After the first, a preparation is of a few contacts that have settled. */
    crm_crew *const crew = what == PREPARE && now->substep > 0 ? NULL : now->step->crew;
    crm_share(crew, 1u << (group->depth - tier), 1, run_part,
              &(tier_job){*now, crm_first_part_of_tier(group, tier), what});
}

static void run_upper_tiers(const moment *now, const crm_group *group, uint32_t what)
{
    for (uint32_t tier = 1; tier <= group->depth; tier++) run_tier(now, group, tier, what);
}

static void run_split_group(const stretch *job, const crm_group *group)
{
    moment now = {job->solver, job->step, job->first, 0, 0};
    run_upper_tiers(&now, group, PREPARE);
    if (job->first == job->end) run_tier(&now, group, 0, PREPARE);
    for (uint32_t opening = PREPARE; now.substep < job->end; now.substep++) {
        for (now.slice = 0; now.slice < 1u << group->level; now.slice++, opening = 0) {
            const uint32_t closing = is_last(&now, group) ? STORE : 0;
            run_tier(&now, group, 0, opening | KICK | REPEL);
            run_upper_tiers(&now, group, REPEL);
            run_tier(&now, group, 0, REPEL_WALLS | DRIFT | RELAX);
            run_upper_tiers(&now, group, RELAX | closing);
            run_tier(&now, group, 0, RELAX_WALLS | closing);
        }
    }
}

static void run_stretch(const stretch *job)
{
    const crm_groups *const groups = &job->solver->groups;
    crm_share(job->step->crew, groups->groups.count, 1, run_whole_group, job);
    for (uint32_t group = 0; group < groups->groups.count; group++)
        if (groups->groups.items[group].depth) run_split_group(job, &groups->groups.items[group]);
}

void crm_solver_whole_step(const crm_solver *solver, const crm_step *step)
{
    run_stretch(&(stretch){solver, step, 0, step->substep_count});
}

void crm_solver_prepare(const crm_solver *solver, const crm_step *step) { run_stretch(&(stretch){solver, step, 0, 0}); }

void crm_solver_substep(const crm_solver *solver, const crm_step *step, uint32_t substep)
{
    run_stretch(&(stretch){solver, step, substep, substep + 1});
    for (uint32_t part = 0; part < solver->groups.parts.count; part++)
        solver->groups.parts.items[part].was_struck = false;
}
