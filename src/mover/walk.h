/* A mover's horizontal motion, with stair stepping and ground snapping. */
#ifndef CAROM_MOVER_WALK_H
#define CAROM_MOVER_WALK_H

#include "mover/slide.h"

void crm_mover_walk(crm_move *move, carom_vec3 displacement);
/* Sets the mover's position, footing and ground. */
void crm_mover_land(crm_move *move, const crm_descent *landing);
/* A faster walk for a standing mover, as far as the ground is smooth and nothing else is within its skin. Returns
 * whether that was all the way, and otherwise leaves the rest in *displacement. */
bool crm_mover_walk_in_the_open(crm_move *move, carom_vec3 *displacement);

#endif
