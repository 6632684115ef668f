#include "solver/impacts.h"

#include "core/tuning.h"
#include "narrowphase/companions.h"

#include "solver/contact_kernels.h"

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
    CRM_FREE(allocator, &impacts->due);
    CRM_FREE(allocator, &impacts->companions);
    CRM_FREE(allocator, &impacts->bodies);
    CRM_FREE(allocator, &impacts->struck_colliders);
    CRM_FREE(allocator, &impacts->their_pairs);
    CRM_FREE(allocator, &impacts->settled);
}

static bool reserve_places(crm_impacts *impacts, size_t count)
{
    const carom_allocator *const allocator = impacts->allocator;
    return CRM_RESERVE(allocator, &impacts->pairs, count) && CRM_RESERVE(allocator, &impacts->sweeps, count) &&
           CRM_RESERVE(allocator, &impacts->guards, count) && CRM_RESERVE(allocator, &impacts->swept, count) &&
           CRM_RESERVE(allocator, &impacts->queue, count) && CRM_RESERVE(allocator, &impacts->due, count) &&
           CRM_RESERVE(allocator, &impacts->companions, count) && CRM_RESERVE(allocator, &impacts->outcomes, count) &&
           CRM_RESERVE(allocator, &impacts->settled, count);
}

/* Groups go through a substep one after another, so no contact can join two of them. */
static float gentle_touch_of(const crm_impacts *impacts, crm_link link)
{
    const crm_groups *const groups = &impacts->solver->groups;
    return link.a && link.b && crm_group_of(groups, link.a) != crm_group_of(groups, link.b) ? CRM_TOUCH_STRIKES
                                                                                            : CRM_TOUCH_SETTLES;
}

static crm_sweep_guard guard_of(const crm_scene *scene, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    const uint32_t a = pairs->a[pair], b = pairs->b[pair];
    return (crm_sweep_guard){
        .normal = pairs->axis[pair].normal,
        .gap = pairs->gap[pair],
        .swing_a = scene->colliders->placement[a].swing,
        .swing_b = scene->colliders->placement[b].swing,
        .row_a = crm_body_row(scene->bodies, scene->colliders->body[a]),
        .row_b = crm_body_row(scene->bodies, scene->colliders->body[b]),
        .slack = pairs->axis[pair].size * CRM_LONE_TRAVEL,
        .harmless_speed = -INFINITY,
    };
}

/* The pair has a contact, so unless it bounces only a hard blow needs an impulse of its own. */
static void hold(const crm_impacts *impacts, const crm_step *step, uint32_t place)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    const uint32_t pair = impacts->pairs.items[place];
    impacts->sweeps.items[place].gentle_touch = CRM_TOUCH_IS_HELD;
    if (!(pairs->flags[pair] & CRM_PAIR_BOUNCY))
        impacts->guards.items[place].harmless_speed = pairs->axis[pair].size * CRM_HARD_IMPACT_TRAVEL / step->dt;
}

/* Gives the pair a place if it has none. Fill the new places before they are used. */
static uint32_t place_of(crm_impacts *impacts, uint32_t pair)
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
        const crm_link link = crm_link_of_pair(impacts->scene, pair);
        impacts->sweeps.items[place] = (crm_sweep){INFINITY, 0, INFINITY, gentle_touch_of(impacts, link)};
        impacts->swept.items[place].body_a = link.a;
        impacts->swept.items[place].body_b = link.b;
        impacts->swept.items[place].is_sensor = pairs->flags[pair] & CRM_PAIR_SENSOR;
        impacts->guards.items[place] = guard_of(impacts->scene, pair);
        if (pairs->contact[pair]) hold(impacts, job->step, place);
    }
}

static void fill_new_places(crm_impacts *impacts, const crm_step *step)
{
    const uint32_t count = impacts->pairs.count - impacts->sweeps.count;
    crm_share(step->crew, count, crm_chunk_size(step->crew, count, 64, CRM_PAIR_CHUNK), fill_chunk,
              &(filling){impacts, step});
    impacts->sweeps.count = impacts->guards.count = impacts->swept.count = impacts->pairs.count;
}

void crm_impacts_begin(crm_impacts *impacts, const crm_step *step, const crm_indices *pairs)
{
    impacts->impact_count = impacts->deferred_count = 0;
    impacts->is_blind = impacts->lacked_memory =
        !(reserve_places(impacts, pairs->count) &&
          CRM_EXTEND_WITH_ZEROS(impacts->allocator, &impacts->bodies, crm_node_count(impacts->scene->bodies)));
    if (impacts->lacked_memory) return;
    for (uint32_t i = 0; i < pairs->count; i++) place_of(impacts, pairs->items[i]);
    fill_new_places(impacts, step);
}

void crm_impacts_end(crm_impacts *impacts)
{
    for (uint32_t place = 0; place < impacts->pairs.count; place++)
        impacts->scene->pairs->sweep[impacts->pairs.items[place]] = 0;
    impacts->pairs.count = impacts->sweeps.count = impacts->guards.count = impacts->swept.count = 0;
}

static void enqueue(crm_impacts *impacts, uint32_t place)
{
    if (impacts->swept.items[place].is_queued) return;
    impacts->swept.items[place].is_queued = true;
    impacts->queue.items[impacts->queue.count++] = place;
}

static crm_sweep_job job_of(const crm_impacts *impacts, const crm_step *step, float substep_start)
{
    return (crm_sweep_job){impacts->scene,
                           step,
                           substep_start,
                           impacts->pairs.items,
                           impacts->sweeps.items,
                           impacts->guards.items,
                           impacts->companions.items,
                           impacts->outcomes.items};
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
    crm_share(job->step->crew, count, crm_chunk_size(job->step->crew, count, 24, CRM_PAIR_CHUNK), run_chunk,
              &(sweep_task){job, places, kernel});
}

static void run_on_queue(const crm_impacts *impacts, const crm_step *step, float substep_start,
                         crm_sweep_kernel *kernel)
{
    const crm_sweep_job job = job_of(impacts, step, substep_start);
    run_in_chunks(&job, impacts->queue.items, impacts->queue.count, kernel);
}

static uint32_t impacts_of(const crm_impacts *impacts, uint32_t body)
{
    return impacts->bodies.items[body].last_round > impacts->round_before_substep ? impacts->bodies.items[body].impacts
                                                                                  : 0;
}

/* A wall always has its say, so that nothing is driven through it. A kinematic body has a bound of its own: what it
 * squeezes against a wall would bounce ever faster. */
static bool has_impacts_left(const crm_impacts *impacts, uint32_t place)
{
    const crm_swept swept = impacts->swept.items[place];
    const crm_sweep_guard *const guard = &impacts->guards.items[place];
    const uint32_t most = max_u32(impacts_of(impacts, swept.body_a), impacts_of(impacts, swept.body_b));
    if (swept.body_a && swept.body_b)
        return impacts->substep_strikes < CRM_MAX_IMPACT_ROUNDS || most < CRM_MAX_IMPACTS_A_BODY;
    return min_u32(guard->row_a, guard->row_b) < impacts->scene->bodies->first_moving ||
           most < CRM_MAX_KINEMATIC_IMPACTS;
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
    impacts->swept.items[place].sensed_time = substep_start + min_float(sweep->impact_time, sweep->settle_time);
    sweep->impact_time = sweep->settle_time = INFINITY;
}

/* Empties the queue, which has just been swept, and leaves in `due` the pairs that can still be struck. */
static void update_due(crm_impacts *impacts, float substep_start)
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
        swept->is_due = !isinf(impacts->sweeps.items[place].impact_time) && has_impacts_left(impacts, place);
        if (swept->is_due) impacts->due.items[kept++] = place;
    }
    impacts->due.count = kept;
}

/* Earliest first; then most severe; then by place. */
static bool precedes(const crm_impacts *impacts, uint32_t place, uint32_t other)
{
    const crm_sweep *const a = &impacts->sweeps.items[place], *const b = &impacts->sweeps.items[other];
    if (a->impact_time != b->impact_time) return a->impact_time < b->impact_time;
    return a->impact_speed != b->impact_speed ? a->impact_speed > b->impact_speed : place < other;
}

static void claim(crm_impacts *impacts, uint32_t body, uint32_t place)
{
    uint32_t *const earliest = &impacts->bodies.items[body].earliest;
    if (body && (!*earliest || precedes(impacts, place, *earliest - 1))) *earliest = place + 1;
}

/* Queues the due pairs that are the first for both their bodies. */
static void choose_round(crm_impacts *impacts, const crm_sweep_job *job)
{
    crm_impact_body *const bodies = impacts->bodies.items;
    for (uint32_t i = 0; i < impacts->due.count; i++) {
        const uint32_t place = impacts->due.items[i];
        job->companions[place] = 0;
        claim(impacts, impacts->swept.items[place].body_a, place);
        claim(impacts, impacts->swept.items[place].body_b, place);
    }
    for (uint32_t i = 0; i < impacts->due.count; i++) {
        const uint32_t place = impacts->due.items[i], a = impacts->swept.items[place].body_a,
                       b = impacts->swept.items[place].body_b;
        if ((!a || bodies[a].earliest == place + 1) && (!b || bodies[b].earliest == place + 1)) enqueue(impacts, place);
    }
    for (uint32_t i = 0; i < impacts->due.count; i++) {
        const uint32_t place = impacts->due.items[i];
        const crm_swept swept = impacts->swept.items[place];
        const uint32_t first = bodies[max_u32(swept.body_a, swept.body_b)].earliest - 1;
        if (first != place && impacts->swept.items[first].is_queued) crm_offer_companion(job, place, first);
    }
    for (uint32_t i = 0; i < impacts->due.count; i++) {
        const crm_swept swept = impacts->swept.items[impacts->due.items[i]];
        bodies[swept.body_a].earliest = bodies[swept.body_b].earliest = 0;
    }
}

static void note_struck(crm_impacts *impacts, uint32_t body)
{
    if (!body || impacts->bodies.items[body].last_round == impacts->round) return;
    impacts->bodies.items[body].impacts = impacts_of(impacts, body);
    impacts->bodies.items[body].last_round = impacts->round;

    crm_groups_note_struck(&impacts->solver->groups, body);
    for (uint32_t collider = impacts->scene->bodies->first_collider[crm_row_of_node(impacts->scene->bodies, body)];
         collider; collider = impacts->scene->colliders->siblings[collider].next)
        impacts->lacked_memory |= !CRM_PUSH(impacts->allocator, &impacts->struck_colliders, collider);
}

static bool has_joints(const crm_impacts *impacts, uint32_t node)
{
    return node && impacts->scene->bodies->first_joint[crm_row_of_node(impacts->scene->bodies, node)];
}

/* Without a bounce, the soft solver's joints come to the same end by themselves. */
static bool goes_through_joints(const crm_impacts *impacts, uint32_t place)
{
    const crm_swept swept = impacts->swept.items[place];
    return impacts->scene->pairs->flags[impacts->pairs.items[place]] & CRM_PAIR_BOUNCY &&
           (has_joints(impacts, swept.body_a) || has_joints(impacts, swept.body_b));
}

static void account_for(crm_impacts *impacts, const crm_sweep_job *job, uint32_t place)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    const uint32_t pair = job->pairs[place];
    pairs->impulse[pair] += job->outcomes[place].impulse;
    if (!(pairs->flags[pair] & CRM_PAIR_IMPACT_EVENTS && job->outcomes[place].impulse > 0)) return;
    impacts->lacked_memory |=
        !crm_log_impact(&impacts->log, pair, job->outcomes[place], job->substep_start + job->sweeps[place].impact_time);
}

static void strike_through_joints(crm_impacts *impacts, const crm_sweep_job *job, uint32_t place)
{
    const crm_swept swept = impacts->swept.items[place];
    crm_mechanism moved;
    job->outcomes[place].impulse = 0;
    impacts->lacked_memory |=
        !crm_strike_through_joints(&impacts->through_joints, job, place, swept.body_a, swept.body_b, &moved);
    for (uint32_t k = 0; k < moved.body_count; k++)
        note_struck(impacts, crm_node_of_row(impacts->scene->bodies, moved.rows[k]));
}

/* Strikes the queue: free bodies in lanes, and then those that joints hold, one blow at a time. */
static void strike_round(crm_impacts *impacts, const crm_sweep_job *job)
{
    uint32_t *const queue = impacts->queue.items, free_count = impacts->queue.count;
    for (uint32_t i = free_count; impacts->scene->joints->ids.live_count && i-- > 0;) {
        const uint32_t place = queue[i];
        if (!goes_through_joints(impacts, place)) continue;
        queue[i] = queue[--free_count];
        queue[free_count] = place;
    }
    run_in_chunks(job, queue, free_count, impacts->striker->strike);

    impacts->round++;
    impacts->struck_colliders.count = 0;
    impacts->substep_strikes += impacts->queue.count;
    for (uint32_t i = 0; i < impacts->queue.count; i++) {
        const crm_swept swept = impacts->swept.items[queue[i]];
        impacts->impact_count += impacts->sweeps.items[queue[i]].impact_speed > 0;
        note_struck(impacts, swept.body_a);
        note_struck(impacts, swept.body_b);
        impacts->bodies.items[swept.body_a].impacts += swept.body_a != 0;
        impacts->bodies.items[swept.body_b].impacts += swept.body_b != 0;
        if (i >= free_count) strike_through_joints(impacts, job, queue[i]);
        account_for(impacts, job, queue[i]);
    }
}

/* Wakes the sleepers that the struck bodies now head for, as a group of their own, with their contacts and joints. */
static bool wake_neighbours(crm_impacts *impacts, const crm_step *step)
{
    const crm_scene *const scene = impacts->scene;
    for (uint32_t i = 0; i < impacts->their_pairs.count; i++)
        if (scene->pairs->flags[impacts->their_pairs.items[i]] & CRM_PAIR_SLEEPER)
            crm_rouse_pair(impacts->sleep, impacts->their_pairs.items[i]);
    if (impacts->sleep->roused.count == 0) return true;

    const uint32_t first_pair = scene->pairs->rows.count, first_joint = scene->joints->active.count;
    if (!(crm_sleep_wake(impacts->sleep) &&
          CRM_EXTEND_WITH_ZEROS(impacts->allocator, &impacts->bodies, crm_node_count(scene->bodies)) &&
          crm_solver_adopt(impacts->solver, step, first_joint) &&
          CRM_RESERVE(impacts->allocator, &impacts->settled, scene->pairs->rows.count - first_pair)))
        return false;
    for (uint32_t pair = first_pair; pair < scene->pairs->rows.count; pair++)
        if (scene->pairs->contact[pair]) impacts->settled.items[impacts->settled.count++] = pair;
    const bool complete = crm_solver_add_contacts(impacts->solver, &impacts->settled);
    impacts->settled.count = 0;
    return complete;
}

/* A struck body takes a new path, so all its pairs join the queue, which still holds the pairs that were struck. */
static void queue_neighbours(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    if (impacts->is_blind) return;
    crm_narrow_phase *const narrow = impacts->narrow;
    impacts->their_pairs.count = 0;
    impacts->lacked_memory |= !crm_broad_phase_follow_struck(impacts->broad, step, substep_start,
                                                             &impacts->struck_colliders, &impacts->their_pairs);
    impacts->is_blind = impacts->sleep->body_count && !wake_neighbours(impacts, step);
    impacts->lacked_memory |= !crm_find_more_seams(&narrow->seams, &impacts->their_pairs);
    if (impacts->is_blind || !reserve_places(impacts, (size_t)impacts->pairs.count + impacts->their_pairs.count)) {
        impacts->lacked_memory = true;
        return;
    }
    for (uint32_t i = 0; i < impacts->their_pairs.count; i++) {
        const uint32_t pair = impacts->their_pairs.items[i];
        if (impacts->scene->pairs->flags[pair] & CRM_PAIR_EDITABLE &&
            crm_edit_late_pair(&narrow->editor, impacts->scene, narrow->kernels, step, pair))
            continue;
        enqueue(impacts, place_of(impacts, pair));
    }
    fill_new_places(impacts, step);
}

/* Whether the body will end the step well off the path that the detector expected; if so, it expects the new one. */
static bool strays(const crm_scene *scene, uint32_t row, float time_left, float fall)
{
    const crm_motion shift = scene->bodies->shift[row], velocity = scene->bodies->velocity[row];
    const crm_colliders *const colliders = scene->colliders;
    bool has_strayed = false;
    for (uint32_t collider = scene->bodies->first_collider[row]; collider;
         collider = colliders->siblings[collider].next) {
        if (!colliders->filter[collider].mask) continue;
        crm_travel *const travel = &colliders->travel[collider];
        const carom_vec3 ahead = vec3_add(shift.linear, vec3_scale(velocity.linear, time_left));
        const float angle = vec3_length(vec3_add(shift.angular, vec3_scale(velocity.angular, time_left)));
        const float turning = min_float(angle, 2) * colliders->placement[collider].swing;
        const float surprise = vec3_length(vec3_sub(ahead, travel->ahead)) + max_float(turning - travel->turning, 0);
        if (surprise < CRM_SWEEP_TRAVEL * colliders->inner_radius[collider] + fall) continue;
        travel->ahead = ahead;
        travel->turning = turning;
        has_strayed = true;
    }
    return has_strayed;
}

/* A motor or a joint can fling a body in one substep, as a blow does. */
static void follow_flung_bodies(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    const crm_indices *const rows = &impacts->solver->groups.turning;
    impacts->round++;
    impacts->struck_colliders.count = 0;
    for (uint32_t i = 0; i < rows->count; i++) {
        if (!strays(impacts->scene, rows->items[i], step->dt - substep_start, step->fall)) continue;
        impacts->scene->bodies->checkpoint[rows->items[i]].time = substep_start;
        note_struck(impacts, crm_node_of_row(impacts->scene->bodies, rows->items[i]));
    }
    if (impacts->struck_colliders.count) queue_neighbours(impacts, step, substep_start);
}

/* Hands the soft solver each pair that touches gently, and each whose impact there was no round left for. */
static void settle_the_rest(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    for (uint32_t place = 0; place < impacts->pairs.count; place++) {
        crm_sweep *const sweep = &impacts->sweeps.items[place];
        crm_swept *const swept = &impacts->swept.items[place];
        const uint32_t pair = impacts->pairs.items[place];

        swept->is_due = false;
        if (swept->is_sensor) confirm_sensed(impacts, place, FLT_MAX);
        impacts->deferred_count += !isinf(sweep->impact_time);
        sweep->settle_time = min_float(sweep->settle_time, sweep->impact_time);
        if (isinf(sweep->settle_time) || sweep->gentle_touch != CRM_TOUCH_SETTLES) continue;
        if (!crm_pair_open_contact(impacts->allocator, impacts->scene, pair)) {
            impacts->lacked_memory = true;
            continue;
        }
        pairs->freshness[pair] = 0;
        hold(impacts, step, place);
        impacts->queue.items[impacts->queue.count++] = place;
        impacts->settled.items[impacts->settled.count++] = pair;
    }
    run_on_queue(impacts, step, substep_start, impacts->sweeper->settle);
    impacts->queue.count = impacts->due.count = 0;
}

void crm_impacts_resolve(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    impacts->settled.count = impacts->substep_strikes = 0;
    impacts->round_before_substep = impacts->round;
    if (substep_start > 0 && impacts->scene->joints->ids.live_count && !impacts->lacked_memory)
        follow_flung_bodies(impacts, step, substep_start);
    for (uint32_t place = 0; place < impacts->pairs.count; place++) enqueue(impacts, place);

    for (uint32_t round = 0; impacts->queue.count; round++) {
        run_on_queue(impacts, step, substep_start, impacts->sweeper->sweep);
        update_due(impacts, substep_start);
        if (impacts->due.count == 0 || round == CRM_MAX_IMPACT_ROUNDS) break;
        const crm_sweep_job job = job_of(impacts, step, substep_start);
        choose_round(impacts, &job);
        strike_round(impacts, &job);
        queue_neighbours(impacts, step, substep_start);
    }
    settle_the_rest(impacts, step, substep_start);
}
