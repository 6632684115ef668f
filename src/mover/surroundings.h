/* How the bodies around a mover move it, before it moves by itself. */
#ifndef CAROM_MOVER_SURROUNDINGS_H
#define CAROM_MOVER_SURROUNDINGS_H

#include "mover/context.h"

/* The velocity of a body at a point where it will be after the step. */
carom_vec3 crm_mover_surface_velocity(const crm_move *move, carom_body_id body, carom_pos point);
/* Records the ground's pose and velocity at the time that the move's queries see, for the next move. */
void crm_mover_record_ground(crm_move *move);

/* Takes over what the last step did to the mover's body, and carries it along with its ground. Sets the plan's start.
 * Returns the horizontal velocity that is left for the walk to add to its own: a conveyor's. */
carom_vec3 crm_mover_ride(crm_move *move);

/* Looks over the moving and sleeping bodies within this reach of the mover, and lets the kinematic ones sweep it along.
 * Returns how far they did. Until then, the move's queries see only static bodies. */
carom_vec3 crm_mover_survey(crm_move *move, float reach);

#endif
