/* Carrying out a mover's plan. Nothing else in this folder changes the world. */
#ifndef CAROM_MOVER_ACT_H
#define CAROM_MOVER_ACT_H

#include "mover/context.h"

/* Pushes what the mover met, weighs on its ground, and drives its body. If the plan's mover has no body, one is made.
 * Room for that, or for its body to become a character, must have been reserved. */
void crm_mover_act(carom_world *world, const crm_move *move);

#endif
