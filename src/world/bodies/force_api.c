/* The public calls that apply forces and impulses. */
#include "body/mass.h"
#include "core/float_mode.h"
#include "world/bodies/body_state.h"

#include <float.h>

typedef enum load_kind { FORCE, STEADY_FORCE, IMPULSE } load_kind;

/* What the caller gave: a vector, and where it acts. */
typedef struct load {
    load_kind kind;
    const char *field;
    carom_vec3 vector;
    bool is_angular;
    const carom_pos *point; /* NULL: at the centre of mass */
    carom_vec3 torque;      /* with a steady force */
} load;

static bool is_within(carom_vec3 v, float limit)
{
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

void crm_world_apply_impulse(carom_world *world, uint32_t row, carom_vec3 impulse, carom_vec3 arm)
{
    crm_motion velocity = world->bodies.velocity[row];
    world->integrator->apply_impulse(&world->bodies, row, impulse, vec3_cross(arm, impulse), &velocity);
    if (is_within(velocity.linear, FLT_MAX) && is_within(velocity.angular, FLT_MAX))
        crm_world_set_velocity(world, row, crm_within_max_speed(velocity.linear),
                               crm_within_max_speed(velocity.angular));
    crm_note_change(&world->bodies.changes, row);
}

static carom_status check_and_apply(crm_call call, carom_world *world, carom_body_id body, load given)
{
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) &&
          crm_check_vec3(&call, given.field, given.vector, -FLT_MAX, FLT_MAX) &&
          crm_check_vec3(&call, "torque", given.torque, -FLT_MAX, FLT_MAX) &&
          (!given.point || crm_check_position(&call, "point", *given.point))))
        return call.status;
    crm_bodies *const bodies = &world->bodies;
    if ((bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_DISABLED)) != CRM_BODY_DYNAMIC ||
        (vec3_is_zero(given.vector) && vec3_is_zero(given.torque)))
        return CAROM_OK;
    if (given.kind == STEADY_FORCE && crm_counts_as_asleep(&world->sleep, row)) return CAROM_OK;
    crm_mass_update(bodies, &world->colliders, row);

    carom_vec3 linear = given.is_angular ? vec3_splat(0) : given.vector;
    carom_vec3 angular = given.is_angular ? given.vector : given.torque;
    if (given.point) angular = vec3_cross(pos_sub(*given.point, bodies->position[row].at), linear);
    const crm_motion added = {.linear = linear, .angular = angular};
    if (given.kind != IMPULSE) {
        linear = vec3_add(linear, (carom_vec3){bodies->force_x[row], bodies->force_y[row], bodies->force_z[row]});
        angular = vec3_add(angular, (carom_vec3){bodies->torque_x[row], bodies->torque_y[row], bodies->torque_z[row]});
    }
    /* A force is checked by the velocity that it would add in one second, the longest step. */
    crm_motion velocity = given.kind != IMPULSE ? (crm_motion){0} : bodies->velocity[row];
    world->integrator->apply_impulse(bodies, row, linear, angular, &velocity);
    if (!(is_within(velocity.linear, CAROM_MAX_SPEED) && is_within(velocity.angular, CAROM_MAX_SPEED)))
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "%s is too large for this body: it would pass a speed of %g",
                        given.field, CAROM_MAX_SPEED);

    if (given.kind != STEADY_FORCE) crm_disturb_body(&world->sleep, row);
    if (given.kind == IMPULSE)
        bodies->velocity[row] = velocity;
    else
        crm_body_add_force(bodies, row, added.linear, added.angular);
    return CAROM_OK;
}

static carom_status apply(crm_call call, carom_world *world, carom_body_id body, load given)
{
    const crm_float_mode host_mode = crm_float_mode_enter();
    const carom_status status = check_and_apply(call, world, body, given);
    crm_float_mode_restore(host_mode);
    return status;
}

carom_status carom_body_apply_force(carom_world *world, carom_body_id body, carom_vec3 force)
{
    return apply(CRM_WORLD_CALL(world), world, body, (load){FORCE, "force", force, .is_angular = false});
}

carom_status carom_body_apply_force_at(carom_world *world, carom_body_id body, carom_vec3 force, carom_pos point)
{
    return apply(CRM_WORLD_CALL(world), world, body, (load){FORCE, "force", force, .point = &point});
}

carom_status carom_body_apply_torque(carom_world *world, carom_body_id body, carom_vec3 torque)
{
    return apply(CRM_WORLD_CALL(world), world, body, (load){FORCE, "torque", torque, .is_angular = true});
}

carom_status carom_body_apply_impulse(carom_world *world, carom_body_id body, carom_vec3 impulse)
{
    return apply(CRM_WORLD_CALL(world), world, body, (load){IMPULSE, "impulse", impulse, .is_angular = false});
}

carom_status carom_body_apply_impulse_at(carom_world *world, carom_body_id body, carom_vec3 impulse, carom_pos point)
{
    return apply(CRM_WORLD_CALL(world), world, body, (load){IMPULSE, "impulse", impulse, .point = &point});
}

carom_status carom_body_apply_angular_impulse(carom_world *world, carom_body_id body, carom_vec3 angular_impulse)
{
    return apply(CRM_WORLD_CALL(world), world, body,
                 (load){IMPULSE, "angular_impulse", angular_impulse, .is_angular = true});
}

carom_status carom_body_apply_steady_force(carom_world *world, carom_body_id body, carom_vec3 force, carom_vec3 torque)
{
    return apply(CRM_WORLD_CALL(world), world, body, (load){STEADY_FORCE, "force", force, .torque = torque});
}
