/* Planning a step: islands, groups and the constraint graph. substep.c runs the plan. */
#include "solver/solver.h"

#include "solver/contacts/kernels.h"

void crm_solver_init(crm_solver *solver, const carom_allocator *allocator, const crm_scene *scene,
                     crm_vehicles *vehicles)
{
    *solver =
        (crm_solver){.allocator = allocator,
                     .scene = scene,
                     .islands = {.allocator = allocator, .vehicles = vehicles, .colliders = scene->colliders},
                     .vehicles = {.allocator = allocator, .scene = scene, .vehicles = vehicles},
                     .groups = {.allocator = allocator, .mechanisms = &solver->joints.mechanisms},
                     .joints = {.mechanisms.allocator = allocator, .systems = {.allocator = allocator, .scene = scene}},
                     .graph = {.allocator = allocator, .scene = scene, .groups = &solver->groups}};
}

void crm_solver_free(crm_solver *solver)
{
    crm_islands_free(&solver->islands);
    crm_groups_free(&solver->groups);
    crm_graph_free(&solver->graph);
    crm_schedule_free(&solver->joints);
    crm_vehicle_plan_free(&solver->vehicles);
    CRM_FREE(solver->allocator, &solver->constraints);
    CRM_FREE(solver->allocator, &solver->immersions.all);
    CRM_FREE(solver->allocator, &solver->immersions.ends);
    CRM_FREE(solver->allocator, &solver->immersions.afloat);
    CRM_FREE(solver->allocator, &solver->jams.by_island);
    CRM_FREE(solver->allocator, &solver->jams.anchored);
}

void crm_solver_use_backend(crm_solver *solver, carom_backend backend)
{
    solver->integrator = crm_integrator_for(backend);
    solver->immersions.kernels = crm_fluid_kernels_for(backend);
    solver->graph.lanes = solver->vehicles.lanes = carom_backend_lanes(backend);
    solver->vehicles.kernels = crm_vehicle_kernels_for(backend);
    solver->graph.kernels = crm_contact_kernels_for(backend);
    crm_systems_use_backend(&solver->joints.systems, backend);
}

typedef struct gather_job {
    const crm_scene *scene;
    const crm_step *step; /* NULL in mid step, when strains are no longer needed */
    const uint32_t *items;
    crm_constraint *constraints;
} gather_job;

static uint8_t contact_type_of(uint32_t pair_flags)
{
    const crm_contact_type plain_type = pair_flags & CRM_PAIR_HAS_PATCH ? CRM_PATCH_CONTACT : CRM_POINT_CONTACT;
    return (uint8_t)(pair_flags & (CRM_PAIR_EXTENDED_MATERIAL | CRM_PAIR_A_IMMOVABLE | CRM_PAIR_B_IMMOVABLE)
                         ? CRM_EXTENDED_CONTACT
                         : plain_type);
}

/* The stores are copied, since each write of a byte would have their pointers read again. */
static void gather_pairs(const void *context, crm_chunk chunk)
{
    const gather_job job = *(const gather_job *)context;
    const crm_pairs pairs = *job.scene->pairs;
    const crm_bodies bodies = *job.scene->bodies;
    const uint32_t *const body = job.scene->colliders->body;
    const carom_vec3 gravity = job.step ? job.step->gravity : (carom_vec3){0};
    const float least_support = job.step ? crm_least_support(job.step) : 0;
    for (uint32_t i = chunk.first; i < chunk.end; i++) {
        crm_constraint *const constraint = &job.constraints[i];
        const uint32_t pair = constraint->item = job.items[i], flags = pairs.flags[pair];
        const uint32_t row_a = crm_body_row(&bodies, body[pairs.a[pair]]),
                       row_b = crm_body_row(&bodies, body[pairs.b[pair]]);
        constraint->a = flags & CRM_PAIR_A_DYNAMIC ? crm_node_of_row(&bodies, row_a) : 0;
        constraint->b = flags & CRM_PAIR_B_DYNAMIC ? crm_node_of_row(&bodies, row_b) : 0;
        constraint->other_row = flags & CRM_PAIR_A_DYNAMIC ? row_b : row_a;
        constraint->size = pairs.axis[pair].size;
        constraint->contact = pairs.contact[pair];
        constraint->extra_stiffness = 0;

        /* What the choice of stiffness needs: see island/stiffness.h. A buried contact's load is no reason to stiffen.
         */
        const bool is_support = fabsf(vec3_dot(pairs.axis[pair].normal, gravity)) > least_support,
                   is_measured = (constraint->strain = pairs.strain[pair]) > 0;
        constraint->type = contact_type_of(flags);
        /* A merged contact may be down to one point. What it has left must not depend on the kernel that solves it. */
        if (flags & CRM_PAIR_TRIANGLES && constraint->type == CRM_POINT_CONTACT)
            crm_keep_first_point(&job.scene->pool->contacts.items[constraint->contact]);
        constraint->flags = (uint8_t)(is_support * CRM_CONSTRAINT_SUPPORT | is_measured * CRM_CONSTRAINT_MEASURED);
        if (flags & CRM_PAIR_BURIED) {
            constraint->flags = CRM_CONSTRAINT_BURIED;
            constraint->strain = 0;
        } else if (!is_measured && constraint->a && constraint->b && job.step) {
            constraint->strain = pairs.strain[pair] = crm_expected_strain(job.scene, job.step, *constraint);
        }
    }
}

static bool append_pairs(crm_solver *solver, const crm_step *step, const crm_indices *pairs)
{
    const uint32_t count = pairs->count;
    if (count == 0) return true;
    crm_constraints *const constraints = &solver->constraints;
    if (!CRM_RESERVE(solver->allocator, constraints, (size_t)constraints->count + count)) return false;
    crm_scheduler *const scheduler = step ? step->scheduler : NULL;
    crm_parallel_for(scheduler, count, crm_chunk_size(scheduler, count, 256, 1024), gather_pairs,
                     &(gather_job){solver->scene, step, pairs->items, constraints->items + constraints->count});
    constraints->count += count;
    return true;
}

static bool limit_kinematic_contacts(crm_solver *solver, const crm_step *step)
{
    return crm_limit_kinematic_contacts(solver->allocator, &solver->jams, &solver->islands, solver->scene, step,
                                        &solver->constraints);
}

static bool defer_groups(crm_solver *solver)
{
    for (uint32_t index = 0; index < solver->groups.groups.count; index++) {
        crm_group *const group = &solver->groups.groups.items[index];
        group->is_deferred =
            crm_first_system_of(&solver->joints, index) == crm_first_system_of(&solver->joints, index + 1);
        solver->deferred_count += group->is_deferred;
    }
    return crm_graph_cover_partitions(&solver->graph, solver->groups.partitions.count);
}

static bool find_immersions(crm_solver *solver)
{
    return crm_immersions_extend(solver->allocator, &solver->immersions, solver->scene->bodies,
                                 solver->scene->colliders);
}

bool crm_solver_plan(crm_solver *solver, const crm_step *step, crm_joints *joints, const crm_indices *soft_pairs,
                     const crm_indices *swept_pairs)
{
    solver->constraints.count = solver->prepared_systems = solver->started_systems = 0;
    solver->deferred_count = solver->substeps_done = solver->jams.by_island.count = 0;
    solver->immersions.all.count = solver->immersions.ends.count = solver->immersions.afloat.count = 0;
    solver->vehicles.order.count = solver->vehicles.bundles.count = solver->vehicles.lines.count = 0;
    solver->vehicles.wheel_count = 0;
    solver->is_prepared = false;
    crm_graph_reset(&solver->graph);
    return find_immersions(solver) && crm_schedule_update_mechanisms(&solver->joints, joints) &&
           append_pairs(solver, step, soft_pairs) &&
           crm_expect_wheel_loads(&solver->vehicles, step, &solver->constraints) &&
           append_pairs(solver, step, swept_pairs) &&
           crm_islands_build(&solver->islands, step->scheduler, solver->scene->bodies, joints,
                             &solver->joints.mechanisms, &solver->constraints, soft_pairs->count) &&
           limit_kinematic_contacts(solver, step) &&
           crm_groups_build(&solver->groups, &solver->islands, solver->scene->bodies, step) &&
           crm_schedule_assign(&solver->joints, &solver->groups, crm_worker_count(step->scheduler)) &&
           defer_groups(solver) && crm_plan_vehicles(&solver->vehicles, &solver->groups) &&
           (soft_pairs->count == 0 ||
            crm_graph_add(&solver->graph, step->scheduler, solver->constraints.items, soft_pairs->count));
}

bool crm_solver_add_contacts(crm_solver *solver, const crm_step *step, const crm_indices *pairs)
{
    solver->constraints.count = 0;
    return append_pairs(solver, NULL, pairs) && limit_kinematic_contacts(solver, step) &&
           crm_graph_add(&solver->graph, NULL, solver->constraints.items, pairs->count);
}

bool crm_solver_add_woken(crm_solver *solver, const crm_step *step, uint32_t first_joint)
{
    const crm_bodies *const bodies = solver->scene->bodies;
    const uint32_t first_row = crm_row_of_node(bodies, solver->groups.partition_of.count);
    solver->integrator->begin(bodies, step, first_row, bodies->rows.count);
    return crm_graph_cover_partitions(&solver->graph, solver->groups.partitions.count + 1) &&
           crm_schedule_add_mechanisms(&solver->joints, first_joint) && crm_groups_add_woken(&solver->groups, bodies) &&
           crm_schedule_assign_woken(&solver->joints, &solver->groups) && find_immersions(solver) &&
           crm_list_awake_vehicles(solver->allocator, solver->vehicles.vehicles, bodies, first_row) &&
           crm_plan_vehicles(&solver->vehicles, &solver->groups);
}
