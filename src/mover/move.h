/* One whole move of a character. */
#ifndef CAROM_MOVER_MOVE_H
#define CAROM_MOVER_MOVE_H

#include "mover/context.h"

/* Fills in the plan, which starts with the mover as it is. It changes nothing in the world. */
void crm_mover_plan(crm_move *move);

#endif
