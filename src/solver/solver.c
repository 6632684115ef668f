#include "solver/solver.h"

#include "solver/contact_kernels.h"
#include "solver/joints/kernels.h"

void crm_solver_init(crm_solver *solver, const carom_allocator *allocator, const crm_scene *scene)
{
    *solver = (crm_solver){.allocator = allocator, .scene = scene, .islands.allocator = allocator};
    for (size_t set = 0; set < CRM_CONSTRAINT_SETS; set++)
        solver->schedules[set] = (crm_schedule){.allocator = allocator, .scene = scene, .islands = &solver->islands};
}

void crm_solver_free(crm_solver *solver)
{
    crm_islands_free(&solver->islands);
    CRM_FREE(solver->allocator, &solver->swept_links);
    for (size_t set = 0; set < CRM_CONSTRAINT_SETS; set++) {
        crm_schedule_free(&solver->schedules[set]);
        CRM_FREE(solver->allocator, &solver->links[set]);
    }
}

void crm_solver_use_backend(crm_solver *solver, carom_backend backend)
{
    solver->integrator = crm_integrator_for(backend);
    for (size_t set = 0; set < CRM_CONSTRAINT_SETS; set++) {
        solver->schedules[set].kernels =
            set == CRM_JOINTS ? &crm_joint_kernels_for(backend)->passes : crm_contact_kernels_for(backend);
        solver->schedules[set].lanes = carom_backend_lanes(backend);
    }
}

static bool link_contacts(crm_solver *solver, const crm_indices *pairs)
{
    crm_links *const mutual = &solver->links[CRM_MUTUAL_CONTACTS], *const wall = &solver->links[CRM_WALL_CONTACTS];
    mutual->count = wall->count = 0;
    if (!(CRM_RESERVE(solver->allocator, mutual, pairs->count) && CRM_RESERVE(solver->allocator, wall, pairs->count)))
        return false;
    uint32_t mutual_count = 0, wall_count = 0;
    for (uint32_t i = 0; i < pairs->count; i++) {
        const crm_link link = crm_link_of_pair(solver->scene, pairs->items[i]);
        const bool is_mutual = min_u32(link.a, link.b) != 0;
        *(is_mutual ? mutual->items + mutual_count : wall->items + wall_count) = link;
        mutual_count += is_mutual;
        wall_count += !is_mutual;
    }
    mutual->count = mutual_count;
    wall->count = wall_count;
    return true;
}

static bool link_swept(crm_solver *solver, const crm_indices *pairs)
{
    crm_links *const links = &solver->swept_links;
    links->count = 0;
    if (!CRM_RESERVE(solver->allocator, links, pairs->count)) return false;
    for (uint32_t i = 0; i < pairs->count; i++) links->items[i] = crm_link_of_pair(solver->scene, pairs->items[i]);
    links->count = pairs->count;
    return true;
}

static bool link_joints(crm_solver *solver, uint32_t first)
{
    const crm_indices *const active = &solver->scene->joints->active;
    crm_links *const links = &solver->links[CRM_JOINTS];
    links->count = 0;
    if (!CRM_RESERVE(solver->allocator, links, active->count - first)) return false;
    for (uint32_t i = first; i < active->count; i++)
        links->items[links->count++] = crm_link_of_joint(solver->scene, active->items[i]);
    return true;
}

static void expect_strains(const crm_solver *solver, const crm_step *step, crm_links *links)
{
    for (uint32_t i = 0; i < links->count; i++) {
        crm_link *const link = &links->items[i];
        if (link->strain > 0 || !link->a || !link->b) continue;
        link->strain = solver->scene->pairs->strain[link->item] = crm_expected_strain(solver->scene, step, *link);
    }
}

bool crm_solver_plan(crm_solver *solver, const crm_step *step, const crm_indices *soft_pairs,
                     const crm_indices *swept_pairs)
{
    if (!(link_joints(solver, 0) && link_contacts(solver, soft_pairs) && link_swept(solver, swept_pairs))) return false;
    solver->groups_take_turns = swept_pairs->count == 0 && solver->links[CRM_JOINTS].count == 0;
    expect_strains(solver, step, &solver->links[CRM_MUTUAL_CONTACTS]);
    expect_strains(solver, step, &solver->swept_links);
    if (!crm_islands_build(&solver->islands, solver->scene->bodies, step, solver->links, CRM_CONSTRAINT_SETS,
                           &solver->swept_links))
        return false;
    for (size_t set = 0; set < CRM_CONSTRAINT_SETS; set++) {
        const uint32_t form_count = set == CRM_JOINTS ? solver->scene->joints->layouts.count : CRM_CONTACT_FORMS;
        if (!(crm_schedule_reset(&solver->schedules[set], form_count, solver->groups_take_turns) &&
              crm_schedule_add(&solver->schedules[set], &solver->links[set])))
            return false;
    }
    return true;
}

bool crm_solver_add_contacts(crm_solver *solver, const crm_indices *pairs)
{
    return link_contacts(solver, pairs) &&
           crm_schedule_add(&solver->schedules[CRM_WALL_CONTACTS], &solver->links[CRM_WALL_CONTACTS]) &&
           crm_schedule_add(&solver->schedules[CRM_MUTUAL_CONTACTS], &solver->links[CRM_MUTUAL_CONTACTS]);
}

bool crm_solver_adopt(crm_solver *solver, const crm_step *step, uint32_t first_joint)
{
    const crm_bodies *const bodies = solver->scene->bodies;
    solver->integrator->begin(bodies, step, crm_row_of_node(bodies, solver->islands.group_of.count),
                              bodies->rows.count);
    for (size_t set = 0; set < CRM_CONSTRAINT_SETS; set++)
        if (!CRM_EXTEND_WITH_ZEROS(solver->allocator, &solver->schedules[set].lists, solver->islands.groups.count + 1))
            return false;
    return crm_islands_adopt(&solver->islands, bodies) && link_joints(solver, first_joint) &&
           crm_schedule_add(&solver->schedules[CRM_JOINTS], &solver->links[CRM_JOINTS]);
}

static crm_beat beat_of(const crm_solver *solver, const crm_step *step, uint32_t group, uint32_t substep)
{
    const float split = (float)(1u << solver->islands.groups.items[group].level), h = step->h / split;
    return (crm_beat){.h = h,
                      .time = (float)substep * step->h,
                      .split = split,
                      .shortness = step->shortness,
                      .warm_time = h * step->trust,
                      .step_share = h / step->dt};
}

static void solve(const crm_solver *solver, uint32_t group, crm_pass pass, crm_beat beat)
{
    for (size_t set = 0; set < CRM_CONSTRAINT_SETS; set++) crm_schedule_run(&solver->schedules[set], group, pass, beat);
}

static void integrate(const crm_solver *solver, uint32_t group, crm_substep_kernel *kernel, crm_beat beat)
{
    for (uint32_t next = solver->islands.groups.items[group].first_run; next;) {
        const crm_run run = solver->islands.runs.items[next - 1];
        kernel(solver->scene->bodies, beat.h, 1 / beat.split, run.first, run.end);
        next = run.next;
    }
}

static void turn(const crm_solver *solver, uint32_t index, float h)
{
    const crm_group *const group = &solver->islands.groups.items[index];
    if (group->turning_count)
        solver->integrator->turn(solver->scene->bodies, h, solver->islands.turning.items + group->first_turning,
                                 group->turning_count);
}

void crm_solver_prepare(const crm_solver *solver, const crm_step *step, uint32_t group)
{
    solve(solver, group, CRM_PREPARE, beat_of(solver, step, group, 0));
}

void crm_solver_substep(const crm_solver *solver, const crm_step *step, uint32_t group, uint32_t substep)
{
    crm_beat beat = beat_of(solver, step, group, substep);
    const float start = beat.time;
    const bool shifts_changed = solver->islands.groups.items[group].was_struck;
    solver->islands.groups.items[group].was_struck = false;
    if (shifts_changed) turn(solver, group, 0);
    for (uint32_t part = 0; part < 1u << solver->islands.groups.items[group].level; part++) {
        integrate(solver, group, solver->integrator->kick, beat);
        solve(solver, group, shifts_changed && part == 0 ? CRM_MEASURE_AND_REPEL : CRM_REPEL, beat);
        integrate(solver, group, solver->integrator->drift, beat);
        turn(solver, group, beat.h);
        beat.time = start + (float)(part + 1) * beat.h;
        solve(solver, group, CRM_RELAX, beat);
    }
}

void crm_solver_store(const crm_solver *solver, const crm_step *step, uint32_t group)
{
    solve(solver, group, CRM_STORE, beat_of(solver, step, group, step->substep_count));
}
