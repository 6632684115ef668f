#include "solver/impacts/impacts.h"

#include "core/tuning.h"
#include "solver/impacts/pinches.h"
#include "solver/impacts/rounds.h"
#include "solver/impacts/struck.h"
#include "solver/impacts/swept.h"

#include <float.h>

void crm_impacts_free(crm_impacts *impacts)
{
    const carom_allocator *const allocator = impacts->allocator;
    crm_joint_impacts_free(&impacts->through_joints);
    CRM_FREE(allocator, &impacts->pairs);
    CRM_FREE(allocator, &impacts->sweeps);
    CRM_FREE(allocator, &impacts->guards);
    CRM_FREE(allocator, &impacts->swept);
    CRM_FREE(allocator, &impacts->outcomes);
    crm_impact_log_free(&impacts->log);
    CRM_FREE(allocator, &impacts->queue);
    CRM_FREE(allocator, &impacts->active);
    CRM_FREE(allocator, &impacts->links);
    CRM_FREE(allocator, &impacts->nearby);
    CRM_FREE(allocator, &impacts->searched);
    CRM_FREE(allocator, &impacts->mover_rows);
    CRM_FREE(allocator, &impacts->ends);
    CRM_FREE(allocator, &impacts->first_places);
    CRM_FREE(allocator, &impacts->queried_in);
    CRM_FREE(allocator, &impacts->mover_of);
    CRM_FREE(allocator, &impacts->redirected);
    CRM_FREE(allocator, &impacts->due);
    CRM_FREE(allocator, &impacts->collapsed);
    CRM_FREE(allocator, &impacts->sensing);
    CRM_FREE(allocator, &impacts->cluster_bodies);
    CRM_FREE(allocator, &impacts->clusters);
    CRM_FREE(allocator, &impacts->cluster_ends);
    CRM_FREE(allocator, &impacts->cluster_lines);
    CRM_FREE(allocator, &impacts->bodies);
    CRM_FREE(allocator, &impacts->solid_links);
    CRM_FREE(allocator, &impacts->struck_colliders);
    CRM_FREE(allocator, &impacts->shaken_links);
    CRM_FREE(allocator, &impacts->their_pairs);
    CRM_FREE(allocator, &impacts->settled);
}

void crm_impacts_begin(crm_impacts *impacts, const crm_step *step, const crm_indices *pairs)
{
    impacts->impact_count = impacts->deferred_count = impacts->solid_links.count = impacts->sorted_links = 0;
    impacts->round_before_step = impacts->round;
    impacts->is_blind = impacts->lacked_memory =
        !(crm_reserve_nodes(impacts) && crm_reserve_places(impacts, pairs->count));
    if (impacts->lacked_memory) return;
    for (uint32_t i = 0; i < pairs->count; i++) crm_place_of(impacts, pairs->items[i]);
    crm_fill_new_places(impacts, step);
}

void crm_impacts_end(crm_impacts *impacts, const crm_step *step)
{
    crm_report_joint_impacts(&impacts->through_joints, &impacts->solver->joints.mechanisms, step->dt);
    crm_clear_places(impacts);
}

typedef struct sweep_task {
    const crm_sweep_job *job;
    const uint32_t *places;
    crm_sweep_kernel *kernel;
} sweep_task;

static void run_chunk(const void *context, crm_chunk chunk)
{
    const sweep_task *const task = context;
    task->kernel(task->job, task->places + chunk.first, chunk.end - chunk.first);
}

static void run_in_chunks(const crm_sweep_job *job, const uint32_t *places, uint32_t count, crm_sweep_kernel *kernel)
{
    crm_parallel_for(job->step->scheduler, count, crm_chunk_size(job->step->scheduler, count, 24, CRM_PAIR_CHUNK),
                     run_chunk, &(sweep_task){job, places, kernel});
}

typedef struct screen_task {
    const crm_sweep_job *job;
    const crm_impacts *impacts;
} screen_task;

static uint32_t screen_chunk(const void *context, crm_chunk chunk, uint32_t *kept)
{
    const screen_task *const task = context;
    return task->impacts->sweeper->screen(task->job, task->impacts->nearby.items + chunk.first, chunk.end - chunk.first,
                                          kept);
}

/* Empties `nearby`. Those that their guards do not clear go to `searched` and to the queue. */
static void screen_nearby(crm_impacts *impacts, const crm_sweep_job *job)
{
    run_in_chunks(job, impacts->redirected.items, impacts->redirected.count, impacts->sweeper->find_ends);
    crm_scheduler *const scheduler = job->step->scheduler;
    const uint32_t count = impacts->nearby.count;
    impacts->searched.count =
        crm_parallel_filter(scheduler, count, crm_chunk_size(scheduler, count, 128, CRM_PAIR_CHUNK), screen_chunk,
                            &(screen_task){job, impacts}, impacts->searched.items);
    impacts->redirected.count = impacts->nearby.count = 0;
    for (uint32_t i = 0; i < impacts->searched.count; i++) crm_enqueue(impacts, --impacts->searched.items[i]);
}

static void screen_all(crm_impacts *impacts, const crm_sweep_job *job)
{
    for (uint32_t i = 0; i < impacts->nearby.count; i++)
        impacts->links.items[impacts->nearby.items[i]].is_nearby = false;
    impacts->redirected.count = impacts->mover_rows.count - 1;
    for (uint32_t i = 0; i < impacts->redirected.count; i++) impacts->redirected.items[i] = i + 1;
    impacts->nearby.count = impacts->pairs.count;
    for (uint32_t place = 0; place < impacts->pairs.count; place++) impacts->nearby.items[place] = place;
    screen_nearby(impacts, job);
}

static void forget_times(crm_sweep *sweep) { sweep->impact_time = sweep->settle_time = INFINITY; }

/* What was found on a body's old path no longer holds. */
static void screen_neighbours(crm_impacts *impacts, const crm_sweep_job *job)
{
    for (uint32_t i = 0; i < impacts->nearby.count; i++) {
        const uint32_t place = impacts->nearby.items[i];
        impacts->links.items[place].is_nearby = false;
        if (!impacts->links.items[place].is_active) continue;
        forget_times(&impacts->sweeps.items[place]);
        if (impacts->sensing.count) crm_enqueue(impacts, place);
    }
    screen_nearby(impacts, job);
}

static float loss_of(const crm_pairs *pairs, uint32_t pair) { return 1 - pairs->surface[pair].restitution; }

static bool has_kinematic_side(const crm_impacts *impacts, uint32_t place)
{
    const crm_swept *const swept = &impacts->swept.items[place];
    const crm_sweep_guard *const guard = &impacts->guards.items[place];
    return !(swept->body_a && swept->body_b) &&
           min_u32(guard->row_a, guard->row_b) >= impacts->scene->bodies->first_moving;
}

/* Each impact loses a share 1 - e of the speed. Once both bodies have lost it all a few times over, the rest is an
 * inelastic collapse, which the soft solver ends at less cost. It goes on only while it is fast enough to drive a body
 * through another. A kinematic body has a bound of its own: what it squeezes against a wall would bounce ever faster.
 * It always gets the last impact, which has no bounce, since its contact's force may be too limited to stop the other.
 */
static bool has_impacts_left(const crm_impacts *impacts, const crm_step *step, uint32_t place, uint32_t more)
{
    const crm_swept swept = impacts->swept.items[place];
    const crm_pairs *const pairs = impacts->scene->pairs;
    const uint32_t pair = impacts->pairs.items[place], body = max_u32(swept.body_a, swept.body_b),
                   other = min_u32(swept.body_a, swept.body_b);
    const float loss = min_float(crm_loss_of(impacts, body), crm_loss_of(impacts, other ? other : body)) +
                       (float)more * loss_of(pairs, pair);
    if (swept.zero_impulse_count >= CRM_MAX_ZERO_IMPULSE_IMPACTS) return false;
    if (has_kinematic_side(impacts, place) && crm_impacts_of(impacts, body) + more >= CRM_MAX_KINEMATIC_IMPACTS)
        return !more && !swept.has_had_last;
    const bool is_hard =
        impacts->sweeps.items[place].impact_speed >= crm_hard_impact_rate(step) * pairs->axis[pair].size;
    return swept.impact_count + more < CRM_MAX_IMPACTS_PER_PAIR && (is_hard || loss < CRM_MAX_IMPACT_LOSS);
}

/* A sensor's touch counts once its bodies have come that far on the paths that it was found on. */
static void confirm_sensed(crm_impacts *impacts, uint32_t place, float time_reached)
{
    crm_swept *const swept = &impacts->swept.items[place];
    if (swept->sensed_time > time_reached) return;
    impacts->scene->pairs->flags[impacts->pairs.items[place]] |= CRM_PAIR_SENSED;
    impacts->guards.items[place].harmless_speed = INFINITY;
}

static void sense(crm_impacts *impacts, uint32_t place, float substep_start)
{
    const crm_checkpoint *const checkpoints = impacts->scene->bodies->checkpoint;
    const crm_sweep_guard *const guard = &impacts->guards.items[place];
    confirm_sensed(impacts, place,
                   max_float(substep_start, max_float(checkpoints[guard->row_a].time, checkpoints[guard->row_b].time)));
    crm_sweep *const sweep = &impacts->sweeps.items[place];
    crm_swept *const swept = &impacts->swept.items[place];
    swept->sensed_time = substep_start + min_float(sweep->impact_time, sweep->settle_time);
    if (!swept->is_due && !isinf(swept->sensed_time)) {
        swept->is_due = true;
        impacts->sensing.items[impacts->sensing.count++] = place;
    }
    sweep->impact_time = sweep->settle_time = INFINITY;
}

/* Empties the queue, which has just been swept, and leaves in `due` the pairs that can still be struck. */
static void update_due(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    for (uint32_t i = 0; i < impacts->queue.count; i++) {
        const uint32_t place = impacts->queue.items[i];
        crm_swept *const swept = &impacts->swept.items[place];
        swept->is_queued = false;
        if (swept->is_sensor) sense(impacts, place, substep_start);
        if (swept->is_due || isinf(impacts->sweeps.items[place].impact_time)) continue;
        swept->is_due = true;
        impacts->due.items[impacts->due.count++] = place;
    }
    impacts->queue.count = 0;

    uint32_t kept = 0;
    for (uint32_t i = 0; i < impacts->due.count; i++) {
        const uint32_t place = impacts->due.items[i];
        crm_swept *const swept = &impacts->swept.items[place];
        swept->is_due = !isinf(impacts->sweeps.items[place].impact_time) && has_impacts_left(impacts, step, place, 0);
        impacts->guards.items[place].is_last_impact = swept->is_due && !has_impacts_left(impacts, step, place, 1);
        if (swept->is_due) impacts->due.items[kept++] = place;
    }
    impacts->due.count = kept;
}

static void account_for(crm_impacts *impacts, const crm_sweep_job *job, uint32_t place)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    const uint32_t pair = job->pairs[place];
    pairs->impulse[pair] += job->outcomes[place].impulse;
    crm_swept *const swept = &impacts->swept.items[place];
    crm_sweep *const sweep = &job->sweeps[place];
    /* A search that has not ended reports an impact with no speed. That is in vain only if it has stopped advancing. */
    const bool is_empty = job->outcomes[place].impulse == 0;
    swept->impact_count += !is_empty;
    if ((float)swept->impact_count * loss_of(pairs, pair) >= CRM_MAX_IMPACT_LOSS && !has_kinematic_side(impacts, place))
        crm_collapse(impacts, place);
    swept->zero_impulse_count +=
        is_empty && !swept->has_joined &&
        (sweep->impact_speed > 0 || sweep->impact_time - swept->last_time < job->step->h / CRM_MAX_IMPACTS_PER_PAIR);
    swept->has_joined = false;
    swept->last_time = sweep->impact_time;
    swept->has_had_last |= job->guards[place].is_last_impact;
    if (!is_empty && !(pairs->flags[pair] & CRM_PAIR_BOUNCY) && sweep->gentle_touch == CRM_TOUCH_SETTLES) {
        crm_note_crush(impacts, place);
        swept->has_landed = true;
        crm_hold_place(impacts, job->step, place);
    }
    if (!(pairs->flags[pair] & CRM_PAIR_IMPACT_EVENTS && job->outcomes[place].impulse > 0)) return;
    impacts->lacked_memory |=
        !crm_log_impact(&impacts->log, pair, job->outcomes[place], job->substep_start + job->sweeps[place].impact_time);
}

/* Every link of a mechanism has been struck, and solved once more. */
static void note_mechanism(crm_impacts *impacts, uint32_t body)
{
    const crm_mechanisms *const mechanisms = &impacts->solver->joints.mechanisms;
    const crm_mechanism *const mechanism = crm_struck_mechanism(mechanisms, impacts->scene->bodies, body);
    for (uint32_t i = 0; mechanism && i < mechanism->body_count; i++) {
        const uint32_t link =
            crm_node_of(impacts->scene->bodies, mechanisms->bodies.items[mechanism->first_body + i], true);
        crm_note_struck(impacts, link, &impacts->shaken_links);
        impacts->bodies.items[link].links_solved += mechanism->body_count;
    }
}

static void apply_round(crm_impacts *impacts, const crm_sweep_job *job)
{
    const crm_round round = crm_choose_round(impacts, job);
    const uint32_t *const queue = impacts->queue.items, free_count = round.lone_count + round.clusters.place_count;
    run_in_chunks(job, queue, round.lone_count, impacts->kernels->apply);
    if (round.clusters.place_count) impacts->kernels->apply_clusters(job, &round.clusters);
    /* With no memory for clusters, their impacts come one by one. */
    for (uint32_t i = free_count; i < round.free_count; i++) impacts->kernels->apply(job, queue + i, 1);
    impacts->lacked_memory |=
        !crm_apply_through_joints(&impacts->through_joints, &impacts->solver->joints, job, queue + round.free_count,
                                  impacts->queue.count - round.free_count);

    impacts->round++;
    impacts->struck_colliders.count = 0;
    for (uint32_t i = 0; i < impacts->queue.count; i++) {
        const crm_swept swept = impacts->swept.items[queue[i]];
        impacts->impact_count += impacts->sweeps.items[queue[i]].impact_speed > 0;
        for (size_t side = 0; side < 2; side++) {
            const uint32_t body = side ? swept.body_b : swept.body_a;
            if (!crm_note_struck(impacts, body, &impacts->struck_colliders)) continue;
            impacts->bodies.items[body].impacts++;
            if (job->sweeps[queue[i]].impact_speed > 0)
                impacts->bodies.items[body].loss += loss_of(impacts->scene->pairs, job->pairs[queue[i]]);
        }
        if (i >= round.free_count) note_mechanism(impacts, swept.body_a);
        if (i >= round.free_count && swept.unit_a != swept.unit_b) note_mechanism(impacts, swept.body_b);
        account_for(impacts, job, queue[i]);
    }
}

/* The soft solver will press a body whose impacts have run out against whatever else it struck, so it needs those pairs
 * too. */
static void land_pressed_bodies(const crm_impacts *impacts)
{
    crm_impact_body *const bodies = impacts->bodies.items;
    bool has_any = false;
    for (uint32_t i = 0; i < impacts->active.count; i++) {
        const uint32_t place = impacts->active.items[i];
        const crm_swept *const swept = &impacts->swept.items[place];
        if (isinf(impacts->sweeps.items[place].impact_time)) continue;
        has_any = bodies[swept->body_a].is_pressed = bodies[swept->body_b].is_pressed = true;
    }
    for (uint32_t i = 0; has_any && i < impacts->active.count; i++) {
        const uint32_t place = impacts->active.items[i];
        crm_swept *const swept = &impacts->swept.items[place];
        const bool is_pressed =
            (swept->body_a && bodies[swept->body_a].is_pressed) || (swept->body_b && bodies[swept->body_b].is_pressed);
        const crm_sweep *const sweep = &impacts->sweeps.items[place];
        swept->has_landed |=
            is_pressed && swept->impact_count && isinf(sweep->impact_time) && sweep->gentle_touch == CRM_TOUCH_SETTLES;
    }
}

static bool is_in_flight(const crm_bodies *bodies, uint32_t row)
{
    return bodies->flags[row] & CRM_BODY_DYNAMIC &&
           vec3_is_zero(vec3_sub(bodies->velocity[row].linear, bodies->free_velocity[row].linear));
}

/* How far a turn of one radian about its own centre moves a collider's surface. */
static float swing_of(const crm_scene *scene, uint32_t collider)
{
    const crm_placement *const shape = &scene->colliders->placement[collider];
    return min_float(vec3_length(shape->geometry.core), shape->max_extent);
}

/* A contact keeps its geometry for the step, which is wrong for bodies that tumble against each other. If they fall
 * alike, no load needs a contact, so they stay in this pass until they part, calm down or sink in. */
static bool tumble_in_flight(const crm_impacts *impacts, const crm_step *step, uint32_t place)
{
    const crm_bodies *const bodies = impacts->scene->bodies;
    const crm_sweep_guard *const guard = &impacts->guards.items[place];
    const uint32_t a = guard->row_a, b = guard->row_b, pair = impacts->pairs.items[place];
    if (!(is_in_flight(bodies, a) && is_in_flight(bodies, b) &&
          vec3_is_zero(vec3_sub(bodies->external_dv[a].linear, bodies->external_dv[b].linear))))
        return false;
    const float size = impacts->scene->pairs->axis[pair].size;
    const float turn = vec3_length(vec3_sub(bodies->velocity[a].angular, bodies->velocity[b].angular)) * step->dt;
    return turn * (swing_of(impacts->scene, impacts->scene->pairs->a[pair]) +
                   swing_of(impacts->scene, impacts->scene->pairs->b[pair])) >
               CRM_SPECULATIVE_MARGIN * size &&
           impacts->scene->pairs->gap[pair] > -CRM_CCD_DISTANCE * size;
}

/* Hands the soft solver each pair that touches gently, and each whose impact there was no round left for. */
static void settle_the_rest(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    for (uint32_t i = 0; i < impacts->active.count; i++) {
        const uint32_t place = impacts->active.items[i];
        crm_sweep *const sweep = &impacts->sweeps.items[place];
        crm_swept *const swept = &impacts->swept.items[place];
        const uint32_t pair = impacts->pairs.items[place];

        impacts->links.items[place].is_active = swept->is_due = swept->has_had_last = swept->has_collapsed = false;
        swept->impact_count = swept->zero_impulse_count = 0;
        swept->last_time = 0;
        if (swept->is_sensor) confirm_sensed(impacts, place, FLT_MAX);
        impacts->deferred_count += !isinf(sweep->impact_time);
        if (swept->has_landed) {
            const crm_checkpoint *const checkpoints = impacts->scene->bodies->checkpoint;
            const crm_sweep_guard *const guard = &impacts->guards.items[place];
            sweep->settle_time =
                max_float(checkpoints[guard->row_a].time, checkpoints[guard->row_b].time) - substep_start;
            sweep->gentle_touch = CRM_TOUCH_SETTLES;
            impacts->guards.items[place].harmless_speed = 0;
            swept->has_landed = false;
        }
        sweep->settle_time = min_float(sweep->settle_time, sweep->impact_time);
        if (isinf(sweep->settle_time) || sweep->gentle_touch != CRM_TOUCH_SETTLES) continue;
        if (isinf(sweep->impact_time) && tumble_in_flight(impacts, step, place)) continue;
        if (!crm_pair_open_contact(impacts->allocator, impacts->scene, pair)) {
            impacts->lacked_memory = true;
            continue;
        }
        pairs->recycle_distance[pair] = 0;
        crm_hold_place(impacts, step, place);
        impacts->queue.items[impacts->queue.count++] = place;
        impacts->settled.items[impacts->settled.count++] = pair;
    }
    const crm_sweep_job job = crm_sweep_job_of(impacts, step, substep_start);
    run_in_chunks(&job, impacts->queue.items, impacts->queue.count, impacts->sweeper->settle);
    for (uint32_t i = 0; i < impacts->active.count; i++) forget_times(&impacts->sweeps.items[impacts->active.items[i]]);
    impacts->active.count = impacts->queue.count = impacts->due.count = impacts->collapsed.count =
        impacts->sensing.count = 0;
}

void crm_impacts_resolve(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    impacts->settled.count = 0;
    impacts->round_before_substep = impacts->round;
    impacts->has_crushed = false;
    if (substep_start > 0 && impacts->scene->joints->ids.live_count && !impacts->lacked_memory)
        crm_follow_flung_bodies(impacts, step, substep_start);
    if (impacts->pairs.count == 0) return;
    crm_sweep_job job = crm_sweep_job_of(impacts, step, substep_start);
    screen_all(impacts, &job);
    for (uint32_t round = 0; impacts->queue.count; round++) {
        run_in_chunks(&job, impacts->searched.items, impacts->searched.count, impacts->sweeper->search);
        update_due(impacts, step, substep_start);
        if (impacts->due.count == 0 || round == CRM_MAX_IMPACT_ROUNDS) break;
        apply_round(impacts, &job);
        crm_list_neighbours(impacts, step, substep_start);
        job = crm_sweep_job_of(impacts, step, substep_start); /* its arrays may have grown */
        screen_neighbours(impacts, &job);
    }
    if (impacts->round > impacts->round_before_substep + 1) land_pressed_bodies(impacts);
    settle_the_rest(impacts, step, substep_start);
}
