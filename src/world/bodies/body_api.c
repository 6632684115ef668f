/* The public calls that create, destroy, get and set bodies. */
#include "core/ranges.h"
#include "core/sized.h"
#include "world/bodies/body_state.h"
#include "world/bodies/characters.h"
#include "world/bodies/creation.h"
#include "world/joints/winding.h"

CRM_ASSERT_ENDS_WITH(carom_body_def, user_data);
CRM_ASSERT_ENDS_WITH(carom_body_state, angular_velocity);

static const carom_body_def default_def = {.rotation.w = 1, .gravity_scale = 1};

void carom_body_def_init(carom_body_def *def, size_t size)
{
    crm_def_write(def, size, &default_def, sizeof default_def);
}

static bool check_velocity(crm_call *call, const char *field, carom_vec3 velocity, bool is_static)
{
    if (!crm_check_vec3(call, field, velocity, -CAROM_MAX_SPEED, CAROM_MAX_SPEED)) return false;
    if (!is_static || vec3_is_zero(velocity)) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "%s is not zero, but the body is static; make it kinematic", field);
    return false;
}

static bool check_asleep(crm_call *call, const carom_body_def *def)
{
    if (!(def->flags & CAROM_BODY_ASLEEP) ||
        (def->flags == CAROM_BODY_ASLEEP && def->motion == CAROM_DYNAMIC && vec3_is_zero(def->linear_velocity) &&
         vec3_is_zero(def->angular_velocity)))
        return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT,
             "def.flags has CAROM_BODY_ASLEEP, which needs a dynamic body with no velocity and no other flag");
    return false;
}

static bool check_def(crm_call *call, const carom_body_def *def)
{
    return crm_check_range(call, "def.motion", (int32_t)def->motion, CAROM_DYNAMIC, CAROM_KINEMATIC) &&
           crm_check_position(call, "def.position", def->position) &&
           crm_check_rotation(call, "def.rotation", def->rotation) &&
           check_velocity(call, "def.linear_velocity", def->linear_velocity, def->motion == CAROM_STATIC) &&
           check_velocity(call, "def.angular_velocity", def->angular_velocity, def->motion == CAROM_STATIC) &&
           crm_check_range(call, "def.locks", def->locks, 0, CRM_BODY_LOCKS) &&
           crm_check_range(call, "def.gravity_scale", def->gravity_scale, -CRM_MAX_GRAVITY_SCALE,
                           CRM_MAX_GRAVITY_SCALE) &&
           crm_check_range(call, "def.linear_damping", def->linear_damping, 0, CRM_MAX_DAMPING) &&
           crm_check_range(call, "def.angular_damping", def->angular_damping, 0, CRM_MAX_DAMPING) &&
           crm_check_range(call, "def.flags", def->flags, 0,
                           CAROM_BODY_NEVER_SLEEPS | CAROM_BODY_DISABLED | CAROM_BODY_ASLEEP) &&
           check_asleep(call, def) && crm_check_range(call, "def.reserved", def->reserved, 0, 0);
}

bool crm_read_body_def(crm_call *call, const carom_body_def *given, carom_body_def *def)
{
    *def = default_def;
    return CRM_DEF_READ(call, "def", given, def, carom_body_def) && check_def(call, def);
}

uint32_t crm_world_add_body(carom_world *world, const carom_body_def *def)
{
    crm_bodies *const bodies = &world->bodies;
    const uint32_t slot =
        crm_bodies_add(&world->allocator, bodies, def->motion != CAROM_STATIC && !(def->flags & CAROM_BODY_DISABLED));
    if (!slot) return 0;

    const uint32_t row = crm_body_row(bodies, slot);
    bodies->position[row].at = def->position;
    bodies->rotation[row] = quat_normalize(def->rotation);
    bodies->flags[row] = def->locks | crm_flags_of_motion(def->motion) |
                         (def->flags & CAROM_BODY_NEVER_SLEEPS ? CRM_BODY_NEVER_SLEEPS : 0u) |
                         (def->flags & CAROM_BODY_DISABLED ? CRM_BODY_DISABLED : 0u);
    bodies->gravity_scale[row] = def->gravity_scale;
    /* These columns are sparse. */
    if (def->user_data) bodies->user_data[row] = def->user_data;
    if (def->linear_damping > 0) bodies->linear_damping[row] = def->linear_damping;
    if (def->angular_damping > 0) bodies->angular_damping[row] = def->angular_damping;
    if (def->motion != CAROM_STATIC) crm_body_set_velocity(bodies, row, def->linear_velocity, def->angular_velocity);
    crm_mark_mass_stale(world, row);
    if (def->flags & CAROM_BODY_ASLEEP && world->enable_sleep) crm_request_sleep(&world->sleep, row);
    return slot;
}

carom_status carom_body_create(carom_world *world, const carom_body_def *def, carom_body_id *body)
{
    CRM_USE_STANDARD_FLOATS(carom_body_create, world, def, body);
    crm_call call = CRM_WORLD_CALL(world);
    carom_body_def own;
    if (!(crm_check_world(&call, world) && crm_read_body_def(&call, def, &own) &&
          crm_ids_check_room(&call, "bodies", &world->bodies.ids, 1)))
        return call.status;
    const uint32_t slot = crm_world_add_body(world, &own);
    if (!slot) return crm_fail_memory(&call);
    if (body) body->bits = crm_id_of(&world->bodies.ids, slot);
    return CAROM_OK;
}

void crm_world_remove_body(carom_world *world, uint32_t row)
{
    crm_bodies *const bodies = &world->bodies;
    if (bodies->flags[row] & CRM_BODY_CHARACTER) crm_release_character(world, row);
    if (bodies->vehicle[row]) crm_world_remove_vehicle(world, bodies->vehicle[row]);
    while (bodies->first_joint[row]) crm_world_remove_joint(world, bodies->first_joint[row] / 2);
    crm_wake_body_and_neighbours(&world->sleep, row);
    crm_broad_phase_remove_body(&world->broad, row);
    while (bodies->first_collider[row]) crm_colliders_remove(&world->colliders, bodies, bodies->first_collider[row]);
    CRM_ASSERT(bodies->joint_count[row] == 0);
    crm_sleep_remove_body(&world->sleep, row);
    crm_bodies_remove(bodies, bodies->slot[row]);
}

carom_status carom_body_destroy(carom_world *world, carom_body_id body)
{
    CRM_USE_STANDARD_FLOATS(carom_body_destroy, world, body);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!crm_find_body(&call, world, body, &row)) return call.status;
    crm_world_remove_body(world, row);
    return CAROM_OK;
}

carom_status carom_body_get_def_sized(const carom_world *world, carom_body_id body, carom_body_def *def,
                                      size_t def_size)
{
    CRM_USE_STANDARD_FLOATS(carom_body_get_def_sized, world, body, def, def_size);
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_body_get_def";
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_pointer(&call, "def", def) &&
          CRM_CHECK_SIZE(&call, def_size, carom_body_def)))
        return call.status;
    const crm_bodies *const bodies = &world->bodies;
    const carom_body_state state = crm_body_state(bodies, row);
    const carom_body_def own = {
        .motion = crm_motion_of_flags(bodies->flags[row]),
        .position = state.position,
        .rotation = state.rotation,
        .linear_velocity = state.linear_velocity,
        .angular_velocity = state.angular_velocity,
        .locks = bodies->flags[row] & CRM_BODY_LOCKS,
        .gravity_scale = bodies->gravity_scale[row],
        .linear_damping = bodies->linear_damping[row],
        .angular_damping = bodies->angular_damping[row],
        .flags = (bodies->flags[row] & CRM_BODY_NEVER_SLEEPS ? CAROM_BODY_NEVER_SLEEPS : 0u) |
                 (bodies->flags[row] & CRM_BODY_DISABLED ? CAROM_BODY_DISABLED : 0u),
        .user_data = bodies->user_data[row],
    };
    crm_def_write(def, def_size, &own, sizeof own);
    return CAROM_OK;
}

carom_status carom_body_get_state_sized(const carom_world *world, carom_body_id body, carom_body_state *state,
                                        size_t state_size)
{
    CRM_USE_STANDARD_FLOATS(carom_body_get_state_sized, world, body, state, state_size);
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_body_get_state";
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_pointer(&call, "state", state) &&
          CRM_CHECK_SIZE(&call, state_size, carom_body_state)))
        return call.status;
    const carom_body_state own = crm_body_state(&world->bodies, row);
    crm_result_write(state, state_size, &own, sizeof own);
    return CAROM_OK;
}

/* Setting an unchanged pose, as a host may in every frame, must wake nothing. */
static bool has_pose(const crm_bodies *bodies, uint32_t row, carom_pos position, carom_quat rotation)
{
    const carom_body_state now = crm_body_state(bodies, row);
    return now.position.x == position.x && now.position.y == position.y && now.position.z == position.z &&
           now.rotation.x == rotation.x && now.rotation.y == rotation.y && now.rotation.z == rotation.z &&
           now.rotation.w == rotation.w;
}

void crm_world_set_pose(carom_world *world, uint32_t row, carom_pos position, carom_quat rotation)
{
    crm_bodies *const bodies = &world->bodies;
    if (has_pose(bodies, row, position, rotation)) return;
    crm_wake_body_and_neighbours(&world->sleep, row);
    bodies->rotation[row] = rotation;
    bodies->position[row].at = pos_add(position, quat_rotate(bodies->rotation[row], bodies->centre[row]));
    for (uint32_t collider = bodies->first_collider[row]; collider; collider = world->colliders.siblings[collider].next)
        crm_broad_phase_reinsert(&world->broad, collider);
    crm_wake_body_and_neighbours(&world->sleep, row);
    crm_recount_turns_of_body(world, row);
}

carom_status carom_body_set_pose(carom_world *world, carom_body_id body, carom_pos position, carom_quat rotation)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_pose, world, body, position, rotation);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_position(&call, "position", position) &&
          crm_check_rotation(&call, "rotation", rotation)))
        return call.status;
    crm_world_set_pose(world, row, position, quat_normalize(rotation));
    return CAROM_OK;
}

/* NULL leaves that velocity unchanged. */
static carom_status set_velocity(crm_call call, carom_world *world, carom_body_id body, const carom_vec3 *linear,
                                 const carom_vec3 *angular)
{
    uint32_t row;
    if (!crm_find_body(&call, world, body, &row)) return call.status;
    const bool is_static = crm_body_is_static(world->bodies.flags[row]);
    if (!((!linear || check_velocity(&call, "linear_velocity", *linear, is_static)) &&
          (!angular || check_velocity(&call, "angular_velocity", *angular, is_static))))
        return call.status;
    const crm_motion old = world->bodies.velocity[row];
    crm_world_set_velocity(world, row, linear ? *linear : old.linear, angular ? *angular : old.angular);
    return CAROM_OK;
}

carom_status carom_body_set_velocity(carom_world *world, carom_body_id body, carom_vec3 linear_velocity,
                                     carom_vec3 angular_velocity)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_velocity, world, body, linear_velocity, angular_velocity);
    return set_velocity(CRM_WORLD_CALL(world), world, body, &linear_velocity, &angular_velocity);
}

carom_status carom_body_set_linear_velocity(carom_world *world, carom_body_id body, carom_vec3 linear_velocity)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_linear_velocity, world, body, linear_velocity);
    return set_velocity(CRM_WORLD_CALL(world), world, body, &linear_velocity, NULL);
}

carom_status carom_body_set_angular_velocity(carom_world *world, carom_body_id body, carom_vec3 angular_velocity)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_angular_velocity, world, body, angular_velocity);
    return set_velocity(CRM_WORLD_CALL(world), world, body, NULL, &angular_velocity);
}

carom_status carom_body_set_locks(carom_world *world, carom_body_id body, uint32_t locks)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_locks, world, body, locks);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_range(&call, "locks", locks, 0, CRM_BODY_LOCKS)))
        return call.status;
    crm_bodies *const bodies = &world->bodies;
    if (locks == (bodies->flags[row] & CRM_BODY_LOCKS)) return CAROM_OK;
    bodies->flags[row] = (bodies->flags[row] & ~(uint32_t)CRM_BODY_LOCKS) | locks;
    crm_body_set_velocity(bodies, row, bodies->velocity[row].linear, bodies->velocity[row].angular);
    crm_mark_mass_stale(world, row);
    return CAROM_OK;
}

carom_status carom_body_set_gravity_scale(carom_world *world, carom_body_id body, float gravity_scale)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_gravity_scale, world, body, gravity_scale);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) &&
          crm_check_range(&call, "gravity_scale", gravity_scale, -CRM_MAX_GRAVITY_SCALE, CRM_MAX_GRAVITY_SCALE)))
        return call.status;
    if (gravity_scale != world->bodies.gravity_scale[row]) crm_wake_body(&world->sleep, row);
    world->bodies.gravity_scale[row] = gravity_scale;
    return CAROM_OK;
}

carom_status carom_body_set_damping(carom_world *world, carom_body_id body, float linear_damping, float angular_damping)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_damping, world, body, linear_damping, angular_damping);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) &&
          crm_check_range(&call, "linear_damping", linear_damping, 0, CRM_MAX_DAMPING) &&
          crm_check_range(&call, "angular_damping", angular_damping, 0, CRM_MAX_DAMPING)))
        return call.status;
    world->bodies.linear_damping[row] = linear_damping;
    world->bodies.angular_damping[row] = angular_damping;
    return CAROM_OK;
}
