#include "solver/impacts/swept.h"

#include "solver/contacts/kernels.h"

bool crm_reserve_places(crm_impacts *impacts, size_t count)
{
    const carom_allocator *const allocator = impacts->allocator;
    return CRM_RESERVE(allocator, &impacts->pairs, count) && CRM_RESERVE(allocator, &impacts->sweeps, count) &&
           CRM_RESERVE(allocator, &impacts->guards, count) && CRM_RESERVE(allocator, &impacts->swept, count) &&
           CRM_RESERVE(allocator, &impacts->queue, count) && CRM_RESERVE(allocator, &impacts->due, count) &&
           CRM_RESERVE(allocator, &impacts->collapsed, count) && CRM_RESERVE(allocator, &impacts->sensing, count) &&
           CRM_RESERVE(allocator, &impacts->outcomes, count) && CRM_RESERVE(allocator, &impacts->settled, count);
}

/* Groups go through a substep one after another, so no contact can join two of them. */
static float gentle_touch_of(const crm_impacts *impacts, crm_constraint constraint)
{
    const crm_groups *const groups = &impacts->solver->groups;
    return constraint.a && constraint.b && crm_group_of(groups, constraint.a) != crm_group_of(groups, constraint.b)
               ? CRM_TOUCH_STRIKES
               : CRM_TOUCH_SETTLES;
}

static crm_guard_side side_of(const crm_scene *scene, uint32_t collider, carom_vec3 normal)
{
    const crm_placement *const shape = &scene->colliders->placement[collider];
    const float own = vec3_length(shape->geometry.core);
    if (own >= shape->max_extent || !(scene->colliders->flags[collider] & CRM_COLLIDER_MOVING))
        return (crm_guard_side){.swing = shape->max_extent, .extent = shape->max_extent};
    const carom_quat rotation = scene->bodies->rotation[crm_body_row(scene->bodies, scene->colliders->body[collider])];
    return (crm_guard_side){
        .swing = own, .lever = vec3_cross(quat_rotate(rotation, shape->offset), normal), .extent = shape->max_extent};
}

static crm_sweep_guard guard_of(const crm_scene *scene, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    const uint32_t a = pairs->a[pair], b = pairs->b[pair];
    return (crm_sweep_guard){
        .normal = pairs->axis[pair].normal,
        .gap = pairs->gap[pair] - pairs->axis[pair].size * CRM_FINE_CCD_DISTANCE,
        .a = side_of(scene, a, pairs->axis[pair].normal),
        .b = side_of(scene, b, pairs->axis[pair].normal),
        .row_a = crm_body_row(scene->bodies, scene->colliders->body[a]),
        .row_b = crm_body_row(scene->bodies, scene->colliders->body[b]),
        .harmless_speed = -INFINITY,
    };
}

void crm_hold_place(const crm_impacts *impacts, const crm_step *step, uint32_t place)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    const uint32_t pair = impacts->pairs.items[place];
    impacts->sweeps.items[place].gentle_touch = CRM_TOUCH_IS_HELD;
    const float hard = pairs->axis[pair].size * CRM_HARD_IMPACT_TRAVEL / step->dt;
    const float jostle = fabsf(vec3_dot(pairs->axis[pair].normal, step->gravity)) * step->dt;
    impacts->guards.items[place].harmless_speed =
        pairs->flags[pair] & CRM_PAIR_BOUNCY
            ? min_float(max_float(step->bounce_threshold, jostle) / min_float(pairs->surface[pair].restitution, 1),
                        hard)
            : hard;
}

uint32_t crm_place_of(crm_impacts *impacts, uint32_t pair)
{
    uint32_t *const place = &impacts->scene->pairs->sweep[pair];
    if (*place) return *place - 1;
    impacts->swept.items[impacts->pairs.count] = (crm_swept){.sensed_time = INFINITY};
    impacts->pairs.items[impacts->pairs.count++] = pair;
    *place = impacts->pairs.count;
    return *place - 1;
}

typedef struct filling {
    const crm_impacts *impacts;
    const crm_step *step;
} filling;

static void fill_chunk(const void *context, crm_chunk chunk)
{
    const filling *const job = context;
    const crm_impacts *const impacts = job->impacts;
    const crm_pairs *const pairs = impacts->scene->pairs;
    for (uint32_t place = impacts->sweeps.count + chunk.first; place < impacts->sweeps.count + chunk.end; place++) {
        const uint32_t pair = impacts->pairs.items[place];
        crm_constraint constraint;
        crm_read_constraint(impacts->scene, pair, &constraint);
        impacts->sweeps.items[place] = (crm_sweep){
            .impact_time = INFINITY, .settle_time = INFINITY, .gentle_touch = gentle_touch_of(impacts, constraint)};
        impacts->swept.items[place].body_a = constraint.a;
        impacts->swept.items[place].body_b = constraint.b;
        impacts->swept.items[place].is_sensor = pairs->flags[pair] & CRM_PAIR_SENSOR;
        impacts->guards.items[place] = guard_of(impacts->scene, pair);
        if (pairs->contact[pair]) crm_hold_place(impacts, job->step, place);
    }
}

void crm_fill_new_places(crm_impacts *impacts, const crm_step *step)
{
    const uint32_t count = impacts->pairs.count - impacts->sweeps.count;
    crm_parallel_for(step->scheduler, count, crm_chunk_size(step->scheduler, count, 64, CRM_PAIR_CHUNK), fill_chunk,
                     &(filling){impacts, step});
    for (uint32_t place = impacts->sweeps.count; place < impacts->pairs.count && impacts->solver->deferred_count;
         place++) {
        crm_solver_resume_group(impacts->solver, step, impacts->guards.items[place].row_a);
        crm_solver_resume_group(impacts->solver, step, impacts->guards.items[place].row_b);
    }
    impacts->sweeps.count = impacts->guards.count = impacts->swept.count = impacts->pairs.count;
}
