/* What the world does for its vehicles. */
#ifndef CAROM_WORLD_VEHICLES_VEHICLES_H
#define CAROM_WORLD_VEHICLES_VEHICLES_H

#include "world/world.h"

/* For the vehicles of the moving rows from `first_row` on: lists them as awake, steers them, and finds the ground under
 * their wheels, which is queued to wake if it sleeps. The BVHs must be refitted. False if memory ran out. */
bool crm_find_ground(carom_world *world, const crm_step *step, uint32_t first_row);
/* Queues a sleeping vehicle to wake if a moving body has come under a wheel. Its chassis may be far from touching it.
 */
void crm_wake_by_wheels(carom_world *world, const crm_step *step);

/* These check the world and the id, and return NULL if they fail. A call that may change the world is taken to change
 * what they find. */
crm_vehicle *crm_find_vehicle(crm_call *call, const carom_world *world, carom_vehicle_id id);
crm_wheel *crm_find_wheel(crm_call *call, const carom_world *world, carom_vehicle_id id, uint32_t index);

/* Copies a setting of the vehicle, and wakes it if that is a change. */
void crm_change_vehicle(carom_world *world, const crm_vehicle *vehicle, void *setting, const void *value, size_t bytes);

carom_wheel_state crm_wheel_state(const carom_world *world, const crm_wheel *wheel);

#endif
