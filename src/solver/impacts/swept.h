/* The impact pass's own list of swept pairs. */
#ifndef CAROM_SOLVER_IMPACTS_SWEPT_H
#define CAROM_SOLVER_IMPACTS_SWEPT_H

#include "solver/impacts/impacts.h"

/* Makes room for so many places in all. */
bool crm_reserve_places(crm_impacts *impacts, size_t count);

/* Gives the pair a place if it has none. Fill the new places before they are used. */
uint32_t crm_place_of(crm_impacts *impacts, uint32_t pair);
void crm_fill_new_places(crm_impacts *impacts, const crm_step *step);

/* The pair has a contact, so unless it bounces only a hard impact needs an impulse of its own. */
void crm_hold_place(const crm_impacts *impacts, const crm_step *step, uint32_t place);

static inline void crm_enqueue(crm_impacts *impacts, uint32_t place)
{
    if (impacts->swept.items[place].is_queued) return;
    impacts->swept.items[place].is_queued = true;
    impacts->queue.items[impacts->queue.count++] = place;
}

#endif
