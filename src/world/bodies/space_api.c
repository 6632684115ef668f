/* The public calls that give a body's velocity at a point, its local frame for a world pose, and its AABB. */
#include "body/mass.h"
#include "world/bodies/body_state.h"

carom_status carom_body_get_velocity_at(const carom_world *world, carom_body_id body, carom_pos point,
                                        carom_vec3 *velocity)
{
    CRM_USE_STANDARD_FLOATS(carom_body_get_velocity_at, world, body, point, velocity);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_position(&call, "point", point) &&
          crm_check_pointer(&call, "velocity", velocity)))
        return call.status;
    /* The centre of mass may have moved since the last step. That of a level's many colliders is not worth finding. */
    const carom_vec3 centre = crm_body_is_static(world->bodies.flags[row])
                                  ? vec3_splat(0)
                                  : crm_mass_of(&world->bodies, &world->colliders, row).centre;
    const carom_body_state now = crm_body_state(&world->bodies, row);
    const carom_vec3 arm = pos_sub(point, pos_add(now.position, quat_rotate(now.rotation, centre)));
    *velocity = vec3_add(now.linear_velocity, vec3_cross(now.angular_velocity, arm));
    return CAROM_OK;
}

carom_status carom_body_get_frame_at(const carom_world *world, carom_body_id body, carom_pos position,
                                     carom_quat rotation, carom_joint_frame *frame)
{
    CRM_USE_STANDARD_FLOATS(carom_body_get_frame_at, world, body, position, rotation, frame);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row = 0;
    if (!((body.bits ? crm_find_body(&call, world, body, &row) : crm_check_world(&call, world)) &&
          crm_check_position(&call, "position", position) && crm_check_rotation(&call, "rotation", rotation) &&
          crm_check_pointer(&call, "frame", frame)))
        return call.status;
    *frame = (carom_joint_frame){body, position, quat_normalize(rotation)};
    if (!body.bits) return CAROM_OK;
    const carom_body_state now = crm_body_state(&world->bodies, row);
    const carom_quat to_body = quat_inverse(now.rotation);
    frame->position = pos_add((carom_pos){0}, quat_rotate(to_body, pos_sub(position, now.position)));
    frame->rotation = quat_mul(to_body, frame->rotation);
    return CAROM_OK;
}

carom_status carom_body_get_bounds(const carom_world *world, carom_body_id body, carom_pos *low, carom_pos *high)
{
    CRM_USE_STANDARD_FLOATS(carom_body_get_bounds, world, body, low, high);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_pointer(&call, "low", low) &&
          crm_check_pointer(&call, "high", high)))
        return call.status;
    const crm_bodies *const bodies = &world->bodies;
    const crm_colliders *const colliders = &world->colliders;
    const uint32_t first = bodies->first_collider[row];
    *low = *high = crm_body_state(bodies, row).position;
    for (uint32_t collider = first; collider; collider = colliders->siblings[collider].next) {
        const carom_shape *const shape = colliders->source[collider].shape;
        const carom_pos at = crm_collider_world_point(bodies, colliders, collider, shape->centre);
        const carom_vec3 half_extents =
            shape->kind == CRM_PLANE
                ? vec3_splat(INFINITY)
                : crm_half_extents(shape, quat_mul(bodies->rotation[row], colliders->placement[collider].rotation));
        if (collider == first) *low = *high = at;
        *low = (carom_pos){fmin(low->x, at.x - half_extents.x), fmin(low->y, at.y - half_extents.y),
                           fmin(low->z, at.z - half_extents.z)};
        *high = (carom_pos){fmax(high->x, at.x + half_extents.x), fmax(high->y, at.y + half_extents.y),
                            fmax(high->z, at.z + half_extents.z)};
    }
    return CAROM_OK;
}
