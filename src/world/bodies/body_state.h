/* A body's state as the user sees it: positioned by its origin, not its centre of mass, and with its locks applied. */
#ifndef CAROM_WORLD_BODIES_BODY_STATE_H
#define CAROM_WORLD_BODIES_BODY_STATE_H

#include "world/world.h"

static inline carom_body_state crm_body_state(const crm_bodies *bodies, uint32_t row)
{
    CRM_ASSERT(row < bodies->rows.count);
    const carom_vec3 to_origin = vec3_scale(quat_rotate(bodies->rotation[row], bodies->centre[row]), -1);
    return (carom_body_state){pos_add(bodies->position[row].at, to_origin), bodies->rotation[row],
                              bodies->velocity[row].linear, bodies->velocity[row].angular};
}

static inline carom_vec3 without_locked(carom_vec3 v, uint32_t three_locks)
{
    return (carom_vec3){three_locks & 1 ? 0 : v.x, three_locks & 2 ? 0 : v.y, three_locks & 4 ? 0 : v.z};
}

static inline void crm_body_set_velocity(crm_bodies *bodies, uint32_t row, carom_vec3 linear, carom_vec3 angular)
{
    bodies->velocity[row] = (crm_motion){.linear = without_locked(linear, bodies->flags[row] / CAROM_LOCK_LINEAR_X),
                                         .angular = without_locked(angular, bodies->flags[row] / CAROM_LOCK_ANGULAR_X)};
}

/* Teleports it. The rotation has unit length. */
void crm_world_set_pose(carom_world *world, uint32_t row, carom_pos position, carom_quat rotation);

/* Also wakes the body, and the neighbours of a kinematic body that starts to move. */
static inline void crm_world_set_velocity(carom_world *world, uint32_t row, carom_vec3 linear, carom_vec3 angular)
{
    crm_bodies *const bodies = &world->bodies;
    const bool stood_still = crm_body_stands_still(bodies, row);
    crm_body_set_velocity(bodies, row, linear, angular);
    if (crm_body_stands_still(bodies, row)) return;
    crm_disturb_body(&world->sleep, row);
    if (stood_still && bodies->flags[row] & CRM_BODY_KINEMATIC) crm_wake_body_and_neighbours(&world->sleep, row);
}

static inline carom_vec3 crm_within_max_speed(carom_vec3 v)
{
    const float max_speed = CAROM_MAX_SPEED / 2, largest = max_float(fabsf(v.x), max_float(fabsf(v.y), fabsf(v.z)));
    return largest > max_speed ? vec3_scale(v, max_speed / largest) : v;
}

/* For an impulse that the library works out, and so cannot refuse. The arm is from the centre of mass, which must be up
 * to date. */
void crm_world_apply_impulse(carom_world *world, uint32_t row, carom_vec3 impulse, carom_vec3 arm);

#endif
