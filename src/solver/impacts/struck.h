/* Following the bodies that have changed course in mid step, to what they now head for. */
#ifndef CAROM_SOLVER_IMPACTS_STRUCK_H
#define CAROM_SOLVER_IMPACTS_STRUCK_H

#include "core/tuning.h"
#include "solver/impacts/impacts.h"

/* Counts a node among this round's struck bodies, and lists its colliders. Returns false if it was already, or is node
 * 0. */
bool crm_note_struck(crm_impacts *impacts, uint32_t body, crm_indices *colliders);

/* A struck body takes a new path, so all its pairs are listed in `nearby`.
 * A link that was only shaken through its joints looks for new pairs only if it strays far from its old path. */
void crm_list_neighbours(crm_impacts *impacts, const crm_step *step, float substep_start);

/* A motor or a joint can fling a body in one substep, as an impact does. */
void crm_follow_flung_bodies(crm_impacts *impacts, const crm_step *step, float substep_start);

/* These are for this substep. */
static inline bool crm_was_struck(const crm_impacts *impacts, uint32_t body)
{
    return impacts->bodies.items[body].last_round > impacts->round_before_substep;
}

static inline uint32_t crm_impacts_of(const crm_impacts *impacts, uint32_t body)
{
    return crm_was_struck(impacts, body) ? impacts->bodies.items[body].impacts : 0;
}

static inline float crm_loss_of(const crm_impacts *impacts, uint32_t body)
{
    return crm_was_struck(impacts, body) ? impacts->bodies.items[body].loss : 0;
}

static inline bool crm_may_go_through_joints(const crm_impacts *impacts, uint32_t body)
{
    return !crm_was_struck(impacts, body) || impacts->bodies.items[body].links_solved < CRM_MAX_LINKS_SOLVED;
}

#endif
