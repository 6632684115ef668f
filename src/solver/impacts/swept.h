/* The impact pass's own list of swept pairs. */
#ifndef CAROM_SOLVER_IMPACTS_SWEPT_H
#define CAROM_SOLVER_IMPACTS_SWEPT_H

#include "core/tuning.h"
#include "solver/impacts/impacts.h"

static inline crm_sweep_job crm_sweep_job_of(const crm_impacts *impacts, const crm_step *step, float substep_start)
{
    return (crm_sweep_job){impacts->scene,          step,
                           substep_start,           impacts->pairs.items,
                           impacts->sweeps.items,   impacts->guards.items,
                           impacts->outcomes.items, impacts->mover_rows.items,
                           impacts->ends.items};
}

/* Makes room for what is kept by node and by awake collider. */
bool crm_reserve_nodes(crm_impacts *impacts);
/* Makes room for so many places in all. */
bool crm_reserve_places(crm_impacts *impacts, size_t count);

/* Gives the pair a place if it has none. Fill the new places before they are used. */
uint32_t crm_place_of(crm_impacts *impacts, uint32_t pair);
void crm_fill_new_places(crm_impacts *impacts, const crm_step *step);
/* Ends a step. */
void crm_clear_places(crm_impacts *impacts);

/* The pair has a contact, so unless it bounces only a hard impact needs an impulse of its own. */
void crm_hold_place(const crm_impacts *impacts, const crm_step *step, uint32_t place);

static inline void crm_activate(crm_impacts *impacts, uint32_t place)
{
    if (impacts->links.items[place].is_active) return;
    impacts->links.items[place].is_active = true;
    impacts->active.items[impacts->active.count++] = place;
}

static inline void crm_enqueue(crm_impacts *impacts, uint32_t place)
{
    if (impacts->swept.items[place].is_queued) return;
    impacts->swept.items[place].is_queued = true;
    impacts->queue.items[impacts->queue.count++] = place;
    crm_activate(impacts, place);
}

static inline void crm_list_nearby(crm_impacts *impacts, uint32_t place)
{
    if (impacts->links.items[place].is_nearby) return;
    impacts->links.items[place].is_nearby = true;
    impacts->nearby.items[impacts->nearby.count++] = place;
}

static inline crm_impact_body *crm_unit_at(const crm_impacts *impacts, uint32_t place, size_t side)
{
    return &impacts->bodies.items[side ? impacts->swept.items[place].unit_b : impacts->swept.items[place].unit_a];
}

static inline bool crm_unit_is_dynamic(const crm_impacts *impacts, const crm_impact_body *body)
{
    return body != impacts->bodies.items;
}

/* Whether a pair that closes at this speed would touch after the wait, if it did before. */
static inline bool crm_is_one_moment(const crm_impacts *impacts, uint32_t place, float wait, float speed)
{
    return wait * speed <= CRM_SIMULTANEOUS_TOLERANCES * CRM_TOI_TOLERANCE *
                               impacts->scene->pairs->axis[impacts->pairs.items[place]].size;
}

#endif
