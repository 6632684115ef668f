#include "solver/solver.h"

#include "solver/contact_kernels.h"

void crm_solver_init(crm_solver *solver, const carom_allocator *allocator, const crm_scene *scene)
{
    const crm_schedule schedule = {.allocator = allocator, .scene = scene, .islands = &solver->islands};
    *solver =
        (crm_solver){.allocator = allocator, .scene = scene, .islands.allocator = allocator, .contacts = schedule};
}

void crm_solver_free(crm_solver *solver)
{
    crm_islands_free(&solver->islands);
    crm_schedule_free(&solver->contacts);
    CRM_FREE(solver->allocator, &solver->contact_links);
    CRM_FREE(solver->allocator, &solver->swept_links);
    CRM_FREE(solver->allocator, &solver->joint_links);
}

void crm_solver_use_backend(crm_solver *solver, carom_backend backend)
{
    solver->integrator = crm_integrator_for(backend);
    solver->contacts.kernels = crm_contact_kernels_for(backend);
    solver->contacts.lanes = carom_backend_lanes(backend);
}

static bool link_pairs(const crm_solver *solver, const crm_indices *pairs, crm_links *links)
{
    links->count = 0;
    if (!CRM_RESERVE(solver->allocator, links, pairs->count)) return false;
    for (uint32_t i = 0; i < pairs->count; i++) links->items[i] = crm_link_of_pair(solver->scene, pairs->items[i]);
    links->count = pairs->count;
    return true;
}

bool crm_solver_plan(crm_solver *solver, const crm_indices *soft_pairs, const crm_indices *swept_pairs)
{
    const crm_links *const constraints[] = {&solver->joint_links, &solver->contact_links};
    const bool groups_take_turns = swept_pairs->count == 0;
    return link_pairs(solver, soft_pairs, &solver->contact_links) &&
           link_pairs(solver, swept_pairs, &solver->swept_links) &&
           crm_islands_build(&solver->islands, solver->scene->bodies, constraints, &solver->swept_links) &&
           crm_schedule_reset(&solver->contacts, CRM_CONTACT_FORMS, groups_take_turns) &&
           crm_schedule_add(&solver->contacts, &solver->contact_links);
}

bool crm_solver_add_contacts(crm_solver *solver, const crm_indices *pairs)
{
    return link_pairs(solver, pairs, &solver->contact_links) &&
           crm_schedule_add(&solver->contacts, &solver->contact_links);
}

static crm_beat beat_of(const crm_solver *solver, const crm_step *step, uint32_t group, uint32_t substep)
{
    const float split = (float)(1u << solver->islands.groups.items[group].level), h = step->h / split;
    return (crm_beat){.h = h, .time = (float)substep * step->h, .split = split, .step_share = h / step->dt};
}

static void solve(const crm_solver *solver, uint32_t group, crm_pass pass, crm_beat beat)
{
    crm_schedule_run(&solver->contacts, group, pass, beat);
}

static void integrate(const crm_solver *solver, uint32_t group, crm_substep_kernel *kernel, crm_beat beat)
{
    for (uint32_t next = solver->islands.groups.items[group].first_run; next;) {
        const crm_run run = solver->islands.runs.items[next - 1];
        kernel(solver->scene->bodies, beat.h, 1 / beat.split, run.first, run.end);
        next = run.next;
    }
}

void crm_solver_prepare(const crm_solver *solver, const crm_step *step, uint32_t group)
{
    solve(solver, group, CRM_PREPARE, beat_of(solver, step, group, 0));
}

void crm_solver_substep(const crm_solver *solver, const crm_step *step, uint32_t group, uint32_t substep,
                        bool shifts_changed)
{
    crm_beat beat = beat_of(solver, step, group, substep);
    const float start = beat.time;
    for (uint32_t part = 0; part < 1u << solver->islands.groups.items[group].level; part++) {
        integrate(solver, group, solver->integrator->kick, beat);
        solve(solver, group, shifts_changed && part == 0 ? CRM_MEASURE_AND_REPEL : CRM_REPEL, beat);
        integrate(solver, group, solver->integrator->drift, beat);
        beat.time = start + (float)(part + 1) * beat.h;
        solve(solver, group, CRM_RELAX, beat);
    }
}

void crm_solver_store(const crm_solver *solver, const crm_step *step, uint32_t group)
{
    solve(solver, group, CRM_STORE, beat_of(solver, step, group, step->substep_count));
}
