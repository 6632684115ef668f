/* A body's predicted pose and velocity at any time t within a substep, for time of impact (TOI) searches:
 *
 *     x(t) = x + v t + a t^2 / 2,    v(t) = v + a t
 *
 * At the substep's end it matches the integrator, unless a constraint changes the velocity. */
#ifndef CAROM_BODY_WIDE_TRAJECTORY_H
#define CAROM_BODY_WIDE_TRAJECTORY_H

#include "body/free_rotation.h"

typedef struct wide_trajectory {
    wide_index rows, flags;
    wide_motion displacement, velocity; /* at the substep's start */
    wide_motion acceleration;           /* zero in components that constraints act on */
    wide_quat rotation;                 /* at the checkpoint */
    wide_vec3 checkpoint_angle;
    wide checkpoint_time;
} wide_trajectory;

typedef struct wide_trajectory_point {
    wide_motion displacement; /* since the step began */
    wide_motion velocity;
    wide_quat rotation;
} wide_trajectory_point;

void WIDE_NAME(crm_read_trajectory)(const crm_bodies *bodies, const wide_index *rows, float h,
                                    wide_trajectory *trajectory);

/* `time` is in s from the substep's start. */
void WIDE_NAME(crm_trajectory_at)(const crm_bodies *bodies, const wide_trajectory *trajectory, wide time,
                                  wide_trajectory_point *point);

#endif
