/* Sets a kinematic body's velocity so that it reaches a target pose in a given time. */
#include "world/bodies/move_to.h"

#include "body/mass.h"
#include "core/rotation_vector.h"
#include "world/bodies/body_state.h"

/* A body this near its target has arrived. Correcting rounding error would keep everything on it awake. */
static const float POSITION_TOLERANCE = 1e-9f; /* m */

static bool is_too_fast(carom_vec3 v)
{
    return fabsf(v.x) > CAROM_MAX_SPEED || fabsf(v.y) > CAROM_MAX_SPEED || fabsf(v.z) > CAROM_MAX_SPEED;
}

bool crm_velocity_to_reach(crm_call *call, const carom_world *world, uint32_t row, carom_pos position,
                           carom_quat rotation, float dt, crm_motion *velocity)
{
    const crm_bodies *const bodies = &world->bodies;
    /* Velocity is that of the centre of mass, which the user may have changed since the last step. */
    const carom_vec3 centre = crm_mass_of(bodies, &world->colliders, row).centre;
    const carom_body_state now = crm_body_state(bodies, row);
    const carom_vec3 delta = rotation_vector_between(now.rotation, quat_normalize(rotation));
    carom_vec3 displacement = pos_sub(position, now.position);
    if (vec3_length(displacement) < POSITION_TOLERANCE) displacement = vec3_splat(0);
    if (!vec3_is_zero(delta))
        displacement = vec3_add(
            displacement, vec3_sub(quat_rotate(quat_normalize(rotation), centre), quat_rotate(now.rotation, centre)));

    *velocity = (crm_motion){.linear = vec3_scale(displacement, 1 / dt), .angular = vec3_scale(delta, 1 / dt)};
    if (!is_too_fast(velocity->linear) && !is_too_fast(velocity->angular)) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "the pose is too far to reach in %g s: it would pass a speed of %g", dt,
             CAROM_MAX_SPEED);
    return false;
}

carom_status carom_body_move_to(carom_world *world, carom_body_id body, carom_pos position, carom_quat rotation,
                                float dt)
{
    CRM_USE_STANDARD_FLOATS(carom_body_move_to, world, body, position, rotation, dt);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_position(&call, "position", position) &&
          crm_check_rotation(&call, "rotation", rotation) && crm_check_time_to_reach(&call, "dt", dt)))
        return call.status;
    if (crm_motion_of_flags(world->bodies.flags[row]) != CAROM_KINEMATIC)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "body is not kinematic");

    crm_motion velocity;
    if (crm_velocity_to_reach(&call, world, row, position, rotation, dt, &velocity))
        crm_world_set_velocity(world, row, velocity.linear, velocity.angular);
    return call.status;
}
