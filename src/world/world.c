/* The public calls that create and destroy a world, and that get and set its settings. */
#include "world/world.h"

#include "core/sized.h"

#include <float.h>

CRM_ASSERT_ENDS_WITH(carom_world_def, job_context);

static const carom_world_def default_def = {
    .gravity = {0, -9.81f, 0},
    .thread_count = 1,
    .bounce_threshold = 0.05f,
    .enable_sleep = true,
};

void carom_world_def_init(carom_world_def *def, size_t size)
{
    crm_def_write(def, size, &default_def, sizeof default_def);
}

static bool check_gravity(crm_call *call, const char *field, carom_vec3 gravity)
{
    return crm_check_vec3(call, field, gravity, -CAROM_MAX_SPEED, CAROM_MAX_SPEED);
}

static void use_backend(carom_world *world, carom_backend backend)
{
    CRM_ASSERT(backend != CAROM_BACKEND_AUTO);
    world->backend = backend;
    world->integrator = crm_integrator_for(backend);
    world->broad.kernels = crm_broad_kernels_for(backend);
    world->broad.mid_kernels = crm_mid_kernels_for(backend);
    world->narrow.kernels = crm_narrow_kernels_for(backend);
    world->narrow.merge_kernels = crm_merge_kernels_for(backend);
    crm_solver_use_backend(&world->solver, backend);
    world->impacts.sweeper = crm_sweeper_for(backend);
    world->impacts.kernels = world->impacts.through_joints.kernels = crm_impact_kernels_for(backend);
    crm_systems_use_backend(&world->impacts.through_joints.systems, backend);
}

static bool use_threads(carom_world *world, uint32_t count)
{
    if (min_u32(count, CAROM_MAX_THREADS) == crm_worker_count(world->scheduler)) return true;
    crm_scheduler *const scheduler = count > 1 ? crm_scheduler_create(&world->allocator, count, world->jobs) : NULL;
    if (count > 1 && !scheduler) return false;
    crm_scheduler_destroy(world->scheduler);
    world->scheduler = scheduler;
    return true;
}

/* Points each stage at the data that it uses, and makes the blank rows. False if memory ran out. */
static bool init_stages(carom_world *world)
{
    const carom_allocator *const allocator = &world->allocator;
    world->scene = (crm_scene){&world->bodies, &world->colliders, &world->broad.pairs, &world->pool, &world->joints};
    world->broad = (crm_broad_phase){
        .allocator = allocator, .bodies = &world->bodies, .colliders = &world->colliders, .joints = &world->joints};
    world->narrow = (crm_narrow_phase){.allocator = allocator, .scene = &world->scene};
    world->narrow.clusters = (crm_contact_clusters){.allocator = allocator, .scene = &world->scene};
    world->narrow.seams = (crm_seam_finder){.allocator = allocator, .scene = &world->scene};
    crm_solver_init(&world->solver, allocator, &world->scene, &world->vehicles);
    world->solver.immersions.fluids = &world->fluids;
    world->sleep = (crm_sleep){.allocator = allocator,
                               .bodies = &world->bodies,
                               .joints = &world->joints,
                               .vehicles = &world->vehicles,
                               .broad = &world->broad,
                               .narrow = &world->narrow};
    world->impacts = (crm_impacts){.allocator = allocator,
                                   .scene = &world->scene,
                                   .broad = &world->broad,
                                   .narrow = &world->narrow,
                                   .sleep = &world->sleep,
                                   .solver = &world->solver,
                                   .log = {.allocator = allocator, .scene = &world->scene, .events = &world->events},
                                   .through_joints.systems = {.allocator = allocator, .scene = &world->scene}};
    return crm_bodies_init(allocator, &world->bodies) && crm_colliders_init(allocator, &world->colliders) &&
           crm_pairs_init(allocator, &world->broad.pairs) &&
           CRM_PUSH(allocator, &world->pool.contacts, (crm_contact){0});
}

carom_status carom_world_create(const carom_world_def *def, carom_world **world)
{
    CRM_USE_STANDARD_FLOATS(carom_world_create, def, world);
    crm_call call = CRM_CALL;
    carom_world_def own = default_def;
    if (!CRM_DEF_READ(&call, "def", def, &own, carom_world_def)) return call.status;
    const crm_error_listener listener = {own.on_error, own.error_context};
    call.listener = &listener;
    carom_allocator allocator;
    if (!(crm_check_pointer(&call, "world", world) && check_gravity(&call, "def.gravity", own.gravity) &&
          crm_check_range(&call, "def.thread_count", own.thread_count, 1, UINT16_MAX) &&
          crm_check_range(&call, "def.bounce_threshold", own.bounce_threshold, 0, FLT_MAX) &&
          crm_choose_backend(&call, "def.backend", own.backend, &own.backend) &&
          crm_choose_allocator(&call, "def.allocator", own.allocator, &allocator)))
        return call.status;

    carom_world *const created = crm_allocate(&allocator, sizeof *created);
    if (!created) return crm_fail_memory(&call);
    *created = (carom_world){.allocator = allocator,
                             .listener = listener,
                             .gravity = own.gravity,
                             .bounce_threshold = own.bounce_threshold,
                             .enable_sleep = own.enable_sleep,
                             .jobs = {own.submit_job, own.job_context}};
    if (!(init_stages(created) && use_threads(created, own.thread_count))) {
        carom_world_destroy(created);
        return crm_fail_memory(&call);
    }
    use_backend(created, own.backend);
    *world = created;
    return CAROM_OK;
}

static void free_world(carom_world *world)
{
    const carom_allocator allocator = world->allocator;
    CRM_FREE(&allocator, &world->restorer.shapes); /* NOLINT(bugprone-sizeof-expression): its items are pointers. */
    CRM_FREE(&allocator, &world->restorer.loaded); /* NOLINT(bugprone-sizeof-expression) */
    CRM_FREE(&allocator, &world->restorer.settings_in_use);
    crm_history_free(world);
    crm_scheduler_destroy(world->scheduler);
    crm_impacts_free(&world->impacts);
    crm_solver_free(&world->solver);
    crm_sleep_free(&world->sleep);
    crm_cells_free(&allocator, &world->cells);
    CRM_FREE(&allocator, &world->events);
    CRM_FREE(&allocator, &world->mover_plans);
    crm_narrow_phase_free(&world->narrow);
    crm_broad_phase_free(&world->broad);
    CRM_FREE(&allocator, &world->pool.contacts);
    CRM_FREE(&allocator, &world->fluids.all);
    CRM_FREE(&allocator, &world->fluids.ids.slots);
    crm_vehicles_free(&allocator, &world->vehicles);
    crm_joints_free(&allocator, &world->joints);
    crm_colliders_free(&allocator, &world->colliders);
    crm_bodies_free(&allocator, &world->bodies);
    crm_release(&allocator, world, sizeof *world);
}

void carom_world_destroy(carom_world *world)
{
    if (!world || !crm_check_world(&CRM_WORLD_CALL(world), world)) return;
    CRM_ASSERT(!world->restorer.spare || !world->restorer.spare->restorer.spare);
    if (world->restorer.spare) free_world(world->restorer.spare);
    free_world(world);
}

carom_status carom_world_set_gravity(carom_world *world, carom_vec3 gravity)
{
    CRM_USE_STANDARD_FLOATS(carom_world_set_gravity, world, gravity);
    crm_call call = CRM_WORLD_CALL(world);
    if (!(crm_check_world(&call, world) && check_gravity(&call, "gravity", gravity))) return call.status;
    if (!vec3_is_zero(vec3_sub(gravity, world->gravity))) crm_wake_all(&world->sleep);
    world->gravity = gravity;
    return CAROM_OK;
}

carom_status carom_world_get_gravity(const carom_world *world, carom_vec3 *gravity)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_pointer(&call, "gravity", gravity)) *gravity = world->gravity;
    return call.status;
}

carom_status carom_world_set_bounce_threshold(carom_world *world, float bounce_threshold)
{
    CRM_USE_STANDARD_FLOATS(carom_world_set_bounce_threshold, world, bounce_threshold);
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_range(&call, "bounce_threshold", bounce_threshold, 0, FLT_MAX))
        world->bounce_threshold = bounce_threshold;
    return call.status;
}

carom_status carom_world_get_bounce_threshold(const carom_world *world, float *bounce_threshold)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_pointer(&call, "bounce_threshold", bounce_threshold))
        *bounce_threshold = world->bounce_threshold;
    return call.status;
}

carom_status carom_world_set_sleep_allowed(carom_world *world, bool allowed)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!crm_check_world(&call, world)) return call.status;
    if (world->enable_sleep && !allowed) crm_wake_all(&world->sleep);
    world->enable_sleep = allowed;
    return CAROM_OK;
}

carom_status carom_world_is_sleep_allowed(const carom_world *world, bool *allowed)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_pointer(&call, "allowed", allowed)) *allowed = world->enable_sleep;
    return call.status;
}

carom_status carom_world_set_backend(carom_world *world, carom_backend backend)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!(crm_check_world(&call, world) && crm_choose_backend(&call, "backend", backend, &backend))) return call.status;
    use_backend(world, backend);
    crm_triangle_lists_clear(&world->broad.triangle_lists, &world->broad.pairs);
    return CAROM_OK;
}

carom_status carom_world_get_backend(const carom_world *world, carom_backend *backend)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_pointer(&call, "backend", backend)) *backend = world->backend;
    return call.status;
}

carom_status carom_world_set_thread_count(carom_world *world, uint32_t thread_count)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_range(&call, "thread_count", thread_count, 1, UINT16_MAX) &&
        !use_threads(world, thread_count))
        crm_fail_memory(&call);
    return call.status;
}

carom_status carom_world_get_thread_count(const carom_world *world, uint32_t *thread_count)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_pointer(&call, "thread_count", thread_count))
        *thread_count = crm_worker_count(world->scheduler);
    return call.status;
}
