/* Where a body is, and how it moves, at any moment of a substep. It agrees with the integrator at the substep's end
 * if no contact changes its mind. */
#ifndef CAROM_BODY_WIDE_PATH_H
#define CAROM_BODY_WIDE_PATH_H

#include "body/spin.h"

typedef struct wide_path {
    wide_index rows, flags;
    wide_motion shift, velocity; /* at the substep's start */
    wide_motion acceleration;    /* zero where contacts hold the body up */
    wide_quat rotation;          /* at the checkpoint */
    wide_vec3 checkpoint_angle;
    wide checkpoint_time;
} wide_path;

typedef struct wide_moment {
    wide_motion shift; /* since the step began */
    wide_motion velocity;
    wide_quat rotation;
} wide_moment;

WIDE_INLINE wide_vec3 where_coasting(wide_vec3 velocity, wide_vec3 coasting, wide_vec3 value)
{
    return (wide_vec3){wide_keep(wide_equal(velocity.x, coasting.x), value.x),
                       wide_keep(wide_equal(velocity.y, coasting.y), value.y),
                       wide_keep(wide_equal(velocity.z, coasting.z), value.z)};
}

WIDE_INLINE void wide_read_path(const crm_bodies *bodies, wide_index rows, float h, wide_path *path)
{
    const wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows.of));
    const wide_motion coasting = wide_read_motion(WIDE_AT(bodies->coasting, rows.of));
    const wide_motion pull = wide_motion_scale(wide_read_motion(WIDE_AT(bodies->kick, rows.of)), wide_splat(1 / h));
    const wide_quad checkpoint = wide_read(WIDE_AT(bodies->checkpoint, rows.of), 0);
    *path = (wide_path){
        .rows = rows,
        .flags = wide_look_up(bodies->flags, rows),
        .shift = wide_read_motion(WIDE_AT(bodies->shift, rows.of)),
        .velocity = velocity,
        .acceleration = {where_coasting(velocity.linear, coasting.linear, pull.linear),
                         where_coasting(velocity.angular, coasting.angular, pull.angular)},
        .rotation = wide_read(WIDE_AT(bodies->rotation, rows.of), 0),
        .checkpoint_angle = wide_xyz(checkpoint),
        .checkpoint_time = checkpoint.w,
    };
}

/* `time` runs from the substep's start. */
WIDE_INLINE wide_moment wide_moment_on(const crm_bodies *bodies, const wide_path *path, wide time)
{
    const wide_motion gained = wide_motion_scale(path->acceleration, time);
    const wide_motion mean = wide_motion_add(path->velocity, wide_motion_scale(gained, wide_splat(0.5f)));
    const wide_motion shift = wide_motion_add(path->shift, wide_motion_scale(mean, time));
    const wide_motion velocity = wide_motion_add(path->velocity, gained);
    const wide_spin spin = wide_spin_through((wide_spin){path->rotation, velocity.angular},
                                             wide_vec3_sub(shift.angular, path->checkpoint_angle), path->flags.of,
                                             WIDE_AT(bodies->inertia, path->rows.of));
    return (wide_moment){shift, {velocity.linear, spin.angular_velocity}, spin.rotation};
}

#endif
