/* Finding the ground under the wheels, at the start of a step.
 *
 * The solver takes a wheel's ground to be a plane for the whole step. At speed, the plane of a kerb's edge would be a
 * ramp that throws the vehicle. So a wheel that its plane would lift far is cast again from where the step will take
 * it, and the plane is tilted to pass through both hits. */
#include "core/tuning.h"
#include "solver/vehicles/driver.h"
#include "world/vehicles/hits.h"
#include "world/vehicles/vehicles.h"

typedef struct ground_job {
    const carom_world *world;
    const crm_step *step;
    crm_query query;
    const uint32_t *slots;
    bool *must_wake; /* if not NULL, the vehicle sleeps, and its casts only set this */
} ground_job;

typedef struct wheel_batch {
    uint32_t count;
    crm_wheel *wheels[CRM_QUERY_BATCH];
    carom_vec3 paths[CRM_QUERY_BATCH]; /* of each wheel's mount in this step, m */
    crm_wheel_cast casts[CRM_QUERY_BATCH];
} wheel_batch;

static carom_vec3 velocity_at(const crm_bodies *bodies, uint32_t row, carom_pos point)
{
    const crm_motion *const velocity = &bodies->velocity[row];
    return vec3_add(velocity->linear, vec3_cross(velocity->angular, pos_sub(point, bodies->position[row].at)));
}

/* Casts start a radius above the top of the travel, so that they find a wheel that has gone past its bump stop. */
static float length_of(const crm_wheel *wheel, const crm_wheel_cast *cast)
{
    return cast->hit.distance - wheel->def.radius;
}

static void take_hit(const carom_world *world, crm_wheel *wheel, const crm_wheel_cast *cast)
{
    const crm_colliders *const colliders = &world->colliders;
    wheel->ground = 0;
    wheel->normal = wheel->contact = wheel->surface_velocity = vec3_splat(0);
    wheel->length = wheel->def.travel;
    wheel->ground_friction = 0;
    if (!cast->hit.collider) return;
    const crm_material *const material = crm_material_hit(colliders, &cast->hit);
    wheel->ground = crm_id_of(&colliders->ids, cast->hit.collider);
    wheel->triangle = crm_user_triangle(colliders, cast->hit.collider, cast->hit.triangle);
    wheel->normal = cast->hit.normal;
    wheel->contact = crm_wheel_contact(cast, cast->hit.normal);
    wheel->length = length_of(wheel, cast);
    wheel->ground_friction = cast->accept ? cast->hit.friction : material->friction;
    if (material->is_extended)
        wheel->surface_velocity = quat_rotate(world->bodies.rotation[crm_ground_row(&world->bodies, colliders, wheel)],
                                              material->surface_velocity);
}

/* Makes the normal perpendicular to the path of the wheel's centre. The plane is only ever made less steep. */
static void tilt_plane(crm_wheel *wheel, const crm_wheel_cast *later, carom_vec3 path)
{
    const float cosine = -vec3_dot(wheel->normal, later->direction);
    const float lift = later->hit.collider ? max_float(wheel->length - length_of(wheel, later), 0) : 0;
    const carom_vec3 travel = vec3_sub(path, vec3_scale(later->direction, lift));
    const float closing = vec3_dot(wheel->normal, travel), least = CRM_RECAST_LIFT * wheel->def.radius;
    if (closing >= 0) return;
    const carom_vec3 normal =
        vec3_sub(wheel->normal, vec3_scale(travel, closing / (vec3_dot(travel, travel) + least * least)));
    const float length = vec3_length(normal);
    if (-vec3_dot(normal, later->direction) > cosine * length) wheel->normal = vec3_scale(normal, 1 / length);
}

static bool is_new_and_moving(const carom_world *world, const crm_wheel *wheel, uint32_t collider)
{
    return collider && crm_id_of(&world->colliders.ids, collider) != wheel->ground &&
           !crm_body_stands_still(&world->bodies, crm_body_row(&world->bodies, world->colliders.body[collider]));
}

static void cast_batch(const ground_job *job, wheel_batch *batch)
{
    const carom_world *const world = job->world;
    const crm_wheel_caster *const caster = crm_wheel_caster_for(world->backend);
    caster->cast(&job->query, &world->joints, batch->casts, batch->count);
    uint32_t again = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        crm_wheel *const wheel = batch->wheels[i];
        const crm_wheel_cast *const cast = &batch->casts[i];
        if (job->must_wake) {
            *job->must_wake |= is_new_and_moving(world, wheel, cast->hit.collider);
            continue;
        }
        take_hit(world, wheel, cast);
        if (!cast->hit.collider) continue;
        const uint32_t row = crm_ground_row(&world->bodies, &world->colliders, wheel);
        carom_vec3 path = batch->paths[i];
        if (row >= world->bodies.first_moving)
            path = vec3_sub(path, vec3_scale(velocity_at(&world->bodies, row, cast->start), job->step->dt));
        /* Motion along the suspension finds no new ground. */
        path = vec3_sub(path, vec3_scale(cast->direction, vec3_dot(path, cast->direction)));
        if (vec3_dot(path, cast->hit.normal) >=
            CRM_RECAST_LIFT * wheel->def.radius * vec3_dot(cast->hit.normal, cast->direction))
            continue;
        batch->wheels[again] = wheel;
        batch->paths[again] = path;
        batch->casts[again] = *cast;
        batch->casts[again++].start = pos_add(cast->start, path);
    }
    caster->cast(&job->query, &world->joints, batch->casts, again);
    for (uint32_t i = 0; i < again; i++) tilt_plane(batch->wheels[i], &batch->casts[i], batch->paths[i]);
    batch->count = 0;
}

static bool has_callbacks(const carom_world *world) { return world->broad.filter.accept || world->narrow.editor.edit; }

static void add_wheels(const ground_job *job, const crm_vehicle *vehicle, wheel_batch *batch)
{
    const carom_world *const world = job->world;
    const crm_bodies *const bodies = &world->bodies;
    const uint32_t row = crm_chassis_row(bodies, vehicle), proxy = crm_wheel_proxy(bodies, &world->colliders, row);
    crm_filter filter = proxy ? world->colliders.filter[proxy] : (crm_filter){UINT64_MAX, UINT64_MAX};
    filter.mask &= vehicle->def.mask;
    const carom_vec3 down = quat_rotate(bodies->rotation[row], vec3_scale(vehicle->def.up, -1));
    CRM_FOR_WHEELS (wheel, &world->vehicles, vehicle) {
        const float radius = wheel->def.radius;
        const carom_pos start = pos_add(bodies->position[row].at, crm_wheel_arm(bodies, row, vehicle, wheel, -radius));
        const carom_vec3 path = vec3_scale(velocity_at(bodies, row, start), job->step->dt);
        /* It reaches the ground that the wheel may land on in this step. */
        const float fall = max_float(vec3_dot(path, down), 0) + job->step->fall_distance + CRM_RECAST_LIFT * radius;
        batch->wheels[batch->count] = wheel;
        batch->paths[batch->count] = path;
        /* Field by field, since clearing the whole cast first is slow. */
        crm_wheel_cast *const cast = &batch->casts[batch->count++];
        cast->direction = down;
        cast->length = radius + wheel->def.travel + fall;
        cast->axle = quat_rotate(bodies->rotation[row], crm_wheel_axle(vehicle, wheel));
        cast->disc_radius = radius - 0.5f * wheel->def.width;
        cast->convex_radius = 0.5f * wheel->def.width;
        cast->chassis = bodies->slot[row];
        cast->filter = filter;
        cast->start = start;
        cast->accept = has_callbacks(world) ? crm_user_accepts_ground : NULL;
        cast->context = world;
        cast->travel = wheel->def.travel;
        if (batch->count == CRM_QUERY_BATCH) cast_batch(job, batch);
    }
}

/* Over the ground of the most loaded wheel. */
static void measure_speed(const ground_job *job, crm_vehicle *vehicle)
{
    const carom_world *const world = job->world;
    const crm_bodies *const bodies = &world->bodies;
    const crm_wheel *most = NULL;
    CRM_FOR_WHEELS (wheel, &world->vehicles, vehicle)
        if (wheel->ground && (!most || wheel->load > most->load)) most = wheel;
    if (!most) return;
    const uint32_t row = crm_chassis_row(bodies, vehicle), ground = crm_ground_row(bodies, &world->colliders, most);
    const carom_vec3 carried = vec3_add(velocity_at(bodies, ground, bodies->position[row].at), most->surface_velocity);
    vehicle->speed = vec3_dot(vec3_sub(bodies->velocity[row].linear, carried),
                              quat_rotate(bodies->rotation[row], vehicle->def.forward));
}

static void find_ground(const void *context, crm_chunk chunk)
{
    const ground_job *const job = context;
    const crm_vehicles *const vehicles = &job->world->vehicles;
    wheel_batch batch;
    batch.count = 0;
    for (uint32_t i = chunk.first; i < chunk.end; i++) {
        crm_vehicle *const vehicle = &vehicles->all.items[job->slots[i]];
        measure_speed(job, vehicle);
        crm_drive_vehicle(vehicles, &job->world->bodies, job->step, vehicle);
        add_wheels(job, vehicle, &batch);
    }
    cast_batch(job, &batch);
}

static ground_job job_for(const carom_world *world, const crm_step *step)
{
    const crm_broad_phase *const broad = &world->broad;
    return (ground_job){.world = world,
                        .step = step,
                        .query = {.bodies = &world->bodies,
                                  .colliders = &world->colliders,
                                  .trees = {&broad->moving_tree, &broad->sleeping_tree, &broad->static_tree}}};
}

bool crm_find_ground(carom_world *world, const crm_step *step, uint32_t first_row)
{
    enum { VEHICLES_PER_CHUNK = 32 };
    crm_vehicles *const vehicles = &world->vehicles;
    const uint32_t first = vehicles->awake.count;
    if (!crm_list_awake_vehicles(&world->allocator, vehicles, &world->bodies, first_row)) return false;
    if (first == vehicles->awake.count) return true;
    ground_job job = job_for(world, step);
    job.slots = vehicles->awake.items + first;
    /* The user's callbacks run on the stepping thread. */
    crm_parallel_for(has_callbacks(world) ? NULL : step->scheduler, vehicles->awake.count - first, VEHICLES_PER_CHUNK,
                     find_ground, &job);
    for (uint32_t i = first; world->sleep.body_count && i < vehicles->awake.count; i++)
        CRM_FOR_WHEELS (wheel, vehicles, &vehicles->all.items[vehicles->awake.items[i]]) {
            const uint32_t row = crm_ground_row(&world->bodies, &world->colliders, wheel);
            if (world->bodies.flags[row] & CRM_BODY_ASLEEP) crm_wake_body(&world->sleep, row);
        }
    return true;
}

void crm_wake_by_wheels(carom_world *world, const crm_step *step)
{
    if (world->vehicles.ids.live_count == 0) return;
    const crm_bodies *const bodies = &world->bodies;
    const crm_pairs *const pairs = &world->broad.pairs;
    bool must_wake;
    ground_job job = job_for(world, step);
    job.must_wake = &must_wake;
    wheel_batch batch;
    batch.count = 0;
    uint32_t last_row = 0; /* a body's pairs mostly come together */
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_SLEEPER) {
        const uint32_t collider =
            world->colliders.flags[pairs->a[pair]] & CRM_COLLIDER_ASLEEP ? pairs->a[pair] : pairs->b[pair];
        const uint32_t row = crm_body_row(bodies, world->colliders.body[collider]);
        if (row == last_row || !(bodies->flags[row] & CRM_BODY_ASLEEP) || !crm_vehicle_of_row(bodies, row)) continue;
        last_row = row;
        must_wake = false;
        add_wheels(&job, &world->vehicles.all.items[bodies->vehicle[row]], &batch);
        cast_batch(&job, &batch);
        if (must_wake) crm_wake_body(&world->sleep, row);
    }
}
