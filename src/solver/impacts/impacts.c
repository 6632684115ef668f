#include "solver/impacts/impacts.h"

#include "core/tuning.h"
#include "solver/impacts/pinches.h"
#include "solver/impacts/rounds.h"
#include "solver/impacts/screen.h"
#include "solver/impacts/settle.h"
#include "solver/impacts/struck.h"
#include "solver/impacts/swept.h"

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

static void sense(crm_impacts *impacts, uint32_t place, float substep_start)
{
    const crm_checkpoint *const checkpoints = impacts->scene->bodies->checkpoint;
    const crm_sweep_guard *const guard = &impacts->guards.items[place];
    crm_confirm_sensed(
        impacts, place,
        max_float(substep_start, max_float(checkpoints[guard->row_a].time, checkpoints[guard->row_b].time)));
    crm_sweep *const sweep = &impacts->sweeps.items[place];
    crm_swept *const swept = &impacts->swept.items[place];
    swept->sensed_time = substep_start + min_float(sweep->impact_time, sweep->settle_time);
    if (!swept->is_due && !isinf(swept->sensed_time)) {
        swept->is_due = true;
        impacts->sensing.items[impacts->sensing.count++] = place;
    }
    crm_forget_times(sweep);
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
    crm_run_in_chunks(job, queue, round.lone_count, impacts->kernels->apply);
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

void crm_impacts_resolve(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    impacts->settled.count = 0;
    impacts->round_before_substep = impacts->round;
    impacts->has_crushed = false;
    if (substep_start > 0 && impacts->scene->joints->ids.live_count && !impacts->lacked_memory)
        crm_follow_flung_bodies(impacts, step, substep_start);
    if (impacts->pairs.count == 0) return;
    crm_sweep_job job = crm_sweep_job_of(impacts, step, substep_start);
    crm_screen_all(impacts, &job);
    for (uint32_t round = 0; impacts->queue.count; round++) {
        crm_run_in_chunks(&job, impacts->searched.items, impacts->searched.count, impacts->sweeper->search);
        update_due(impacts, step, substep_start);
        if (impacts->due.count == 0 || round == CRM_MAX_IMPACT_ROUNDS) break;
        apply_round(impacts, &job);
        crm_list_neighbours(impacts, step, substep_start);
        job = crm_sweep_job_of(impacts, step, substep_start); /* its arrays may have grown */
        crm_screen_neighbours(impacts, &job);
    }
    crm_settle_the_rest(impacts, step, substep_start);
}
