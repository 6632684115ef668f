#include "solver/impacts/pinches.h"

#include "solver/impacts/struck.h"
#include "solver/impacts/swept.h"

void crm_collapse(crm_impacts *impacts, uint32_t place)
{
    if (!impacts->swept.items[place].has_collapsed) impacts->collapsed.items[impacts->collapsed.count++] = place;
    impacts->swept.items[place].has_collapsed = true;
    crm_activate(impacts, place);
}

void crm_note_crush(crm_impacts *impacts, uint32_t place)
{
    const crm_swept swept = impacts->swept.items[place];
    if (!(swept.body_a && swept.body_b) || swept.is_jointed) return;
    const crm_inertia *const inertia = impacts->scene->bodies->inertia;
    const crm_sweep_guard *const guard = &impacts->guards.items[place];
    const float inverses[2] = {inertia[guard->row_a].inverse_mass, inertia[guard->row_b].inverse_mass};
    for (size_t side = 0; side < 2; side++) {
        if (!(inverses[side] < CRM_MAX_CRUSH_RATIO * inverses[1 - side])) continue;
        impacts->bodies.items[side ? swept.body_b : swept.body_a].is_crushed = impacts->has_crushed = true;
        crm_collapse(impacts, place);
    }
}

void crm_collapse_supports(crm_impacts *impacts, const crm_step *step)
{
    const crm_pairs *const pairs = impacts->scene->pairs;
    for (uint32_t i = 0; impacts->has_crushed && i < impacts->nearby.count; i++) {
        const uint32_t place = impacts->nearby.items[i], pair = impacts->pairs.items[place];
        const crm_swept *const swept = &impacts->swept.items[place];
        const uint32_t body = max_u32(swept->body_a, swept->body_b);
        crm_sweep_guard *const guard = &impacts->guards.items[place];
        const bool is_support =
            pairs->contact[pair] && min_u32(guard->row_a, guard->row_b) < impacts->scene->bodies->first_moving;
        if (!(is_support && crm_was_struck(impacts, body) && impacts->bodies.items[body].is_crushed)) continue;
        guard->harmless_speed =
            min_float(guard->harmless_speed, CRM_SPECULATIVE_MARGIN * pairs->axis[pair].size / step->dt);
        crm_collapse(impacts, place);
    }
}

/* Whether a pair that is not in the round was struck at the moment that one of its bodies is pinched, and neither body
 * has moved on since. */
static bool is_in_pinch(const crm_impacts *impacts, const crm_sweep_job *job, uint32_t place,
                        const crm_impact_body *pinched)
{
    const crm_swept *const swept = &impacts->swept.items[place];
    const crm_sweep_guard *const guard = &impacts->guards.items[place];
    if (!pinched->is_pinched || swept->is_queued || swept->is_jointed) return false;
    float last = pinched->first_time;
    for (size_t side = 0; side < 2; side++) {
        const crm_impact_body *const body = crm_unit_at(impacts, place, side);
        if (!crm_unit_is_dynamic(impacts, body)) continue;
        if (body->is_taken) return false;
        last = max_float(last, impacts->scene->bodies->checkpoint[side ? guard->row_b : guard->row_a].time -
                                   job->substep_start);
        if (body->chosen) last = max_float(last, body->first_time);
    }
    return crm_is_one_moment(impacts, place, last - swept->last_time, pinched->top_speed);
}

void crm_join_pinches(crm_impacts *impacts, const crm_sweep_job *job)
{
    const uint32_t count = impacts->queue.count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = impacts->queue.items[i];
        const bool pinches = !impacts->swept.items[place].is_jointed && impacts->swept.items[place].has_collapsed;
        for (size_t side = 0; side < 2; side++) {
            crm_unit_at(impacts, place, side)->is_pinched |= pinches;
            crm_unit_at(impacts, place, side)->chosen = 1;
        }
    }
    impacts->bodies.items[0].is_pinched = false;
    for (uint32_t i = 0; i < impacts->collapsed.count; i++) {
        const uint32_t place = impacts->collapsed.items[i];
        crm_impact_body *const a = crm_unit_at(impacts, place, 0), *const b = crm_unit_at(impacts, place, 1),
                               *const pinched = a->is_pinched ? a : b;
        if (!is_in_pinch(impacts, job, place, pinched)) continue;
        impacts->sweeps.items[place].impact_time = a->first_time = b->first_time = pinched->first_time;
        impacts->sweeps.items[place].impact_speed = 0;
        impacts->swept.items[place].has_joined = impacts->guards.items[pinched->first].is_last_impact = true;
        crm_enqueue(impacts, place);
    }
    for (uint32_t i = 0; i < count; i++)
        for (size_t side = 0; side < 2; side++) crm_unit_at(impacts, impacts->queue.items[i], side)->chosen = 0;
}
