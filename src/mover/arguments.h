/* Checks the arguments of a move. */
#ifndef CAROM_MOVER_ARGUMENTS_H
#define CAROM_MOVER_ARGUMENTS_H

#include "mover/context.h"

/* The part of a carom_mover that a move reads. */
#define CRM_MOVER_STATE_BYTES offsetof(carom_mover, touches)

bool crm_read_gait(crm_call *call, const carom_world *world, const carom_mover_def *given, crm_gait *gait);
/* For a move that has its world, gait, plan and dt. Starts the plan from the mover and its body. */
bool crm_read_mover(crm_call *call, const carom_mover *given, crm_move *move);

/* Whether the mover's body is one that another mover has driven elsewhere since the last step. */
bool crm_mover_body_is_taken(const crm_move *move);

/* `size` is that of the user's struct. A copy of constant length is much the faster. */
static inline void crm_copy_mover_state(carom_mover *to, const carom_mover *from, size_t size)
{
    if (size < CRM_MOVER_STATE_BYTES)
        memcpy(to, from, size);
    else
        memcpy(to, from, CRM_MOVER_STATE_BYTES);
}

#endif
