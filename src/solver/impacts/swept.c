#include "solver/impacts/swept.h"

#include "solver/contacts/kernels.h"

bool crm_reserve_nodes(crm_impacts *impacts)
{
    const uint32_t count = crm_node_count(impacts->scene->bodies);
    return CRM_EXTEND_WITH_ZEROS(impacts->allocator, &impacts->bodies, count) &&
           CRM_EXTEND_WITH_ZEROS(impacts->allocator, &impacts->mover_of, count) &&
           CRM_EXTEND_WITH_ZEROS(impacts->allocator, &impacts->queried_in, impacts->scene->colliders->moving.count);
}

static bool reserve_movers(crm_impacts *impacts)
{
    const uint32_t count = min_u32(2 * impacts->pairs.capacity + 1, impacts->mover_of.capacity);
    if (!(CRM_RESERVE(impacts->allocator, &impacts->mover_rows, count) &&
          CRM_RESERVE(impacts->allocator, &impacts->ends, count) &&
          CRM_RESERVE(impacts->allocator, &impacts->first_places, count) &&
          CRM_RESERVE(impacts->allocator, &impacts->redirected, count)))
        return false;
    impacts->ends.items[0] = (crm_body_end){.rotation = QUAT_IDENTITY};
    impacts->first_places.items[0] = 0;
    impacts->first_places.count = impacts->ends.count = impacts->mover_rows.count =
        max_u32(impacts->mover_rows.count, 1);
    return true;
}

bool crm_reserve_places(crm_impacts *impacts, size_t count)
{
    const carom_allocator *const allocator = impacts->allocator;
    return CRM_RESERVE(allocator, &impacts->pairs, count) && CRM_RESERVE(allocator, &impacts->sweeps, count) &&
           CRM_RESERVE(allocator, &impacts->guards, count) && CRM_RESERVE(allocator, &impacts->swept, count) &&
           CRM_RESERVE(allocator, &impacts->queue, count) && CRM_RESERVE(allocator, &impacts->due, count) &&
           CRM_RESERVE(allocator, &impacts->collapsed, count) && CRM_RESERVE(allocator, &impacts->sensing, count) &&
           CRM_RESERVE(allocator, &impacts->outcomes, count) && CRM_RESERVE(allocator, &impacts->settled, count) &&
           CRM_RESERVE(allocator, &impacts->active, count) && CRM_RESERVE(allocator, &impacts->searched, count) &&
           CRM_RESERVE(allocator, &impacts->nearby, count) && CRM_RESERVE(allocator, &impacts->links, count) &&
           reserve_movers(impacts);
}

/* Groups go through a substep one after another, so no contact can join two of them. */
static float gentle_touch_of(const crm_groups *groups, uint32_t a, uint32_t b)
{
    return a && b && crm_group_of(groups, a) != crm_group_of(groups, b) ? CRM_TOUCH_STRIKES : CRM_TOUCH_SETTLES;
}

void crm_hold_place(const crm_impacts *impacts, const crm_step *step, uint32_t place)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    const uint32_t pair = impacts->pairs.items[place];
    impacts->sweeps.items[place].gentle_touch = CRM_TOUCH_IS_HELD;
    const float hard = pairs->axis[pair].size * crm_hard_impact_rate(step);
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
    impacts->links.items[impacts->pairs.count] = (crm_place_links){0};
    impacts->pairs.items[impacts->pairs.count++] = pair;
    *place = impacts->pairs.count;
    return *place - 1;
}

typedef struct filling {
    const crm_impacts *impacts;
    const crm_step *step;
} filling;

static void fill_place(const crm_impacts *impacts, const crm_step *step, uint32_t place)
{
    const crm_scene *const scene = impacts->scene;
    const uint32_t pair = impacts->pairs.items[place], flags = scene->pairs->flags[pair];
    crm_sweep_guard *const guard = &impacts->guards.items[place];
    guard->row_a = crm_body_row(scene->bodies, scene->colliders->body[scene->pairs->a[pair]]);
    guard->row_b = crm_body_row(scene->bodies, scene->colliders->body[scene->pairs->b[pair]]);
    guard->harmless_speed = 0;
    guard->is_last_impact = false;
    crm_swept *const swept = &impacts->swept.items[place];
    *swept = (crm_swept){.sensed_time = INFINITY};
    swept->body_a = flags & CRM_PAIR_A_DYNAMIC ? crm_node_of_row(scene->bodies, guard->row_a) : 0;
    swept->body_b = flags & CRM_PAIR_B_DYNAMIC ? crm_node_of_row(scene->bodies, guard->row_b) : 0;
    impacts->links.items[place].is_triangle = flags & CRM_PAIR_TRIANGLES;
    swept->is_sensor = flags & CRM_PAIR_SENSOR;
    impacts->sweeps.items[place] =
        (crm_sweep){.impact_time = INFINITY,
                    .settle_time = INFINITY,
                    .gentle_touch = gentle_touch_of(&impacts->solver->groups, swept->body_a, swept->body_b)};
    if (scene->pairs->contact[pair]) crm_hold_place(impacts, step, place);
}

static void fill_chunk(const void *context, crm_chunk chunk)
{
    const filling *const job = context;
    const crm_impacts *const impacts = job->impacts;
    uint32_t places[CRM_PAIR_CHUNK];
    for (uint32_t i = chunk.first; i < chunk.end; i++)
        fill_place(impacts, job->step, places[i - chunk.first] = impacts->sweeps.count + i);
    const crm_sweep_job sweep = crm_sweep_job_of(impacts, job->step, 0);
    impacts->sweeper->start_guards(&sweep, places, chunk.end - chunk.first);
}

/* A body that becomes a mover takes its substeps with the others from now on. */
static uint32_t mover_of_row(crm_impacts *impacts, const crm_step *step, uint32_t row)
{
    const crm_bodies *const bodies = impacts->scene->bodies;
    if (row < bodies->first_moving) return 0;
    uint32_t *const mover = &impacts->mover_of.items[crm_node_of_row(bodies, row)];
    if (*mover) return *mover;
    if (impacts->solver->deferred_count) crm_solver_resume_group(impacts->solver, step, row);
    *mover = impacts->redirected.items[impacts->redirected.count++] = impacts->mover_rows.count++;
    impacts->mover_rows.items[*mover] = row;
    impacts->first_places.items[*mover] = 0;
    return *mover;
}

void crm_fill_new_places(crm_impacts *impacts, const crm_step *step)
{
    const uint32_t count = impacts->pairs.count - impacts->sweeps.count;
    crm_parallel_for(step->scheduler, count, crm_chunk_size(step->scheduler, count, 64, CRM_PAIR_CHUNK), fill_chunk,
                     &(filling){impacts, step});
    for (uint32_t place = impacts->sweeps.count; place < impacts->pairs.count; place++) {
        crm_sweep_guard *const guard = &impacts->guards.items[place];
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t mover = guard->movers[side] =
                mover_of_row(impacts, step, side ? guard->row_b : guard->row_a);
            impacts->links.items[place].next[side] = impacts->first_places.items[mover];
            impacts->first_places.items[mover] = 2 * place + side + 1;
        }
    }
    impacts->sweeps.count = impacts->guards.count = impacts->swept.count = impacts->links.count = impacts->pairs.count;
    impacts->first_places.count = impacts->ends.count = impacts->mover_rows.count;
}

void crm_clear_places(crm_impacts *impacts)
{
    for (uint32_t place = 0; place < impacts->pairs.count; place++)
        impacts->scene->pairs->sweep[impacts->pairs.items[place]] = 0;
    for (uint32_t mover = 1; mover < impacts->mover_rows.count; mover++)
        impacts->mover_of.items[crm_node_of_row(impacts->scene->bodies, impacts->mover_rows.items[mover])] = 0;
    impacts->pairs.count = impacts->sweeps.count = impacts->guards.count = impacts->swept.count = impacts->links.count =
        0;
    impacts->mover_rows.count = impacts->ends.count = impacts->first_places.count = impacts->redirected.count = 0;
}
