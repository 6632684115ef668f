#include "solver/impacts/settle.h"

#include "core/tuning.h"
#include "solver/impacts/screen.h"
#include "solver/impacts/swept.h"

#include <float.h>

void crm_confirm_sensed(crm_impacts *impacts, uint32_t place, float time_reached)
{
    crm_swept *const swept = &impacts->swept.items[place];
    if (swept->sensed_time > time_reached) return;
    impacts->scene->pairs->flags[impacts->pairs.items[place]] |= CRM_PAIR_SENSED;
    impacts->guards.items[place].harmless_speed = INFINITY;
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

void crm_settle_the_rest(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    if (impacts->round > impacts->round_before_substep + 1) land_pressed_bodies(impacts);
    for (uint32_t i = 0; i < impacts->active.count; i++) {
        const uint32_t place = impacts->active.items[i];
        crm_sweep *const sweep = &impacts->sweeps.items[place];
        crm_swept *const swept = &impacts->swept.items[place];
        const uint32_t pair = impacts->pairs.items[place];

        impacts->links.items[place].is_active = swept->is_due = swept->has_had_last = swept->has_collapsed = false;
        swept->impact_count = swept->zero_impulse_count = 0;
        swept->last_time = 0;
        if (swept->is_sensor) crm_confirm_sensed(impacts, place, FLT_MAX);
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
    crm_run_in_chunks(&job, impacts->queue.items, impacts->queue.count, impacts->sweeper->settle);
    for (uint32_t i = 0; i < impacts->active.count; i++)
        crm_forget_times(&impacts->sweeps.items[impacts->active.items[i]]);
    impacts->active.count = impacts->queue.count = impacts->due.count = impacts->collapsed.count =
        impacts->sensing.count = 0;
}
