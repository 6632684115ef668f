#include "body/wide_trajectory.h"

/* `value` in the components that no constraint has changed, and zero in the others. */
WIDE_INLINE wide_vec3 keep_where_free(wide_vec3 velocity, wide_vec3 free_velocity, wide_vec3 value)
{
    return (wide_vec3){wide_keep(wide_equal(velocity.x, free_velocity.x), value.x),
                       wide_keep(wide_equal(velocity.y, free_velocity.y), value.y),
                       wide_keep(wide_equal(velocity.z, free_velocity.z), value.z)};
}

void WIDE_NAME(crm_read_trajectory)(const crm_bodies *bodies, const wide_index *rows, float h,
                                    wide_trajectory *trajectory)
{
    const wide_motion velocity = wide_read_motion(WIDE_AT(bodies->velocity, rows->of));
    const wide_motion free_velocity = wide_read_motion(WIDE_AT(bodies->free_velocity, rows->of));
    const wide_motion external =
        wide_motion_scale(wide_read_motion(WIDE_AT(bodies->external_dv, rows->of)), wide_splat(1 / h));
    const wide_quad checkpoint = wide_read(WIDE_AT(bodies->checkpoint, rows->of), 0);
    *trajectory = (wide_trajectory){
        .rows = *rows,
        .flags = wide_gather_indices(bodies->flags, *rows),
        .displacement = wide_read_motion(WIDE_AT(bodies->displacement, rows->of)),
        .velocity = velocity,
        .acceleration = {keep_where_free(velocity.linear, free_velocity.linear, external.linear),
                         keep_where_free(velocity.angular, free_velocity.angular, external.angular)},
        .rotation = wide_read(WIDE_AT(bodies->rotation, rows->of), 0),
        .checkpoint_angle = wide_xyz(checkpoint),
        .checkpoint_time = checkpoint.w,
    };
}

void WIDE_NAME(crm_trajectory_at)(const crm_bodies *bodies, const wide_trajectory *trajectory, wide time,
                                  wide_trajectory_point *point)
{
    const wide_motion gained = wide_motion_scale(trajectory->acceleration, time);
    const wide_motion mean = wide_motion_add(trajectory->velocity, wide_motion_scale(gained, wide_splat(0.5f)));
    const wide_motion displacement = wide_motion_add(trajectory->displacement, wide_motion_scale(mean, time));
    const wide_motion velocity = wide_motion_add(trajectory->velocity, gained);
    const wide_angular_state state =
        wide_integrate_rotation((wide_angular_state){trajectory->rotation, velocity.angular},
                                wide_vec3_sub(displacement.angular, trajectory->checkpoint_angle), trajectory->flags.of,
                                WIDE_AT(bodies->inertia, trajectory->rows.of));
    *point = (wide_trajectory_point){displacement, {velocity.linear, state.angular_velocity}, state.rotation};
}
