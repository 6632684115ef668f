/* The public calls that a game makes on a vehicle in every frame: its controls, and its state. */
#include "body/vehicle_checks.h"
#include "core/sized.h"
#include "world/vehicles/vehicles.h"

#include <carom/mesh.h>
#include <string.h>

CRM_ASSERT_ENDS_WITH(carom_vehicle_input, gear);
CRM_ASSERT_ENDS_WITH(carom_vehicle_state, wheel_count);
CRM_ASSERT_ENDS_WITH(carom_wheel_state, reserved);

crm_vehicle *crm_find_vehicle(crm_call *call, const carom_world *world, carom_vehicle_id id)
{
    uint32_t slot;
    if (!(crm_check_world(call, world) && crm_ids_find(call, "vehicle", &world->vehicles.ids, id.bits, &slot)))
        return NULL;
    if (call->changes_world) crm_note_change(&world->vehicles.changes, slot);
    return &world->vehicles.all.items[slot];
}

crm_wheel *crm_find_wheel(crm_call *call, const carom_world *world, carom_vehicle_id id, uint32_t index)
{
    const crm_vehicle *const vehicle = crm_find_vehicle(call, world, id);
    if (!(vehicle && crm_check_range(call, "wheel", index, 0, vehicle->wheel_count - 1))) return NULL;
    uint32_t slot = vehicle->first_wheel;
    while (index-- > 0) slot = world->vehicles.wheels.items[slot].next;
    if (call->changes_world) crm_note_change(&world->vehicles.wheel_changes, slot);
    return &world->vehicles.wheels.items[slot];
}

void crm_change_vehicle(carom_world *world, const crm_vehicle *vehicle, void *setting, const void *value, size_t bytes)
{
    if (memcmp(setting, value, bytes) == 0) return;
    memcpy(setting, value, bytes);
    crm_disturb_body(&world->sleep, crm_chassis_row(&world->bodies, vehicle));
}

void carom_vehicle_input_init(carom_vehicle_input *def, size_t size)
{
    crm_def_write(def, size, &(carom_vehicle_input){0}, sizeof(carom_vehicle_input));
}

carom_status carom_vehicle_set_input(carom_world *world, carom_vehicle_id vehicle, const carom_vehicle_input *input)
{
    CRM_USE_STANDARD_FLOATS(carom_vehicle_set_input, world, vehicle, input);
    crm_call call = CRM_WORLD_CALL(world);
    carom_vehicle_input own = {0};
    crm_vehicle *const found = crm_find_vehicle(&call, world, vehicle);
    if (!(found && CRM_DEF_READ(&call, "input", input, &own, carom_vehicle_input) &&
          crm_check_vehicle_input(&call, &found->def, &own)))
        return call.status;
    own.size = 0;
    crm_change_vehicle(world, found, &found->input, &own, sizeof own);
    return CAROM_OK;
}

carom_status carom_vehicle_set_wheel_torque(carom_world *world, carom_vehicle_id vehicle, uint32_t wheel, float drive,
                                            float brake)
{
    CRM_USE_STANDARD_FLOATS(carom_vehicle_set_wheel_torque, world, vehicle, wheel, drive, brake);
    crm_call call = CRM_WORLD_CALL(world);
    crm_wheel *const found = crm_find_wheel(&call, world, vehicle, wheel);
    if (!(found && crm_check_wheel_torques(&call, drive, brake))) return call.status;
    const crm_vehicle *const owner = &world->vehicles.all.items[found->vehicle];
    crm_change_vehicle(world, owner, &found->drive_torque, &drive, sizeof drive);
    crm_change_vehicle(world, owner, &found->brake_torque, &brake, sizeof brake);
    return CAROM_OK;
}

carom_status carom_vehicle_get_state_sized(const carom_world *world, carom_vehicle_id vehicle,
                                           carom_vehicle_state *state, size_t size)
{
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_vehicle_get_state";
    const crm_vehicle *const found = crm_find_vehicle(&call, world, vehicle);
    if (found && crm_check_between_steps(&call, world) && crm_check_pointer(&call, "state", state) &&
        CRM_CHECK_SIZE(&call, size, carom_vehicle_state))
        crm_result_write(state, size,
                         &(carom_vehicle_state){found->speed, found->engine_speed, found->gear, found->wheel_count},
                         sizeof *state);
    return call.status;
}

carom_wheel_state crm_wheel_state(const carom_world *world, const crm_wheel *wheel)
{
    const crm_bodies *const bodies = &world->bodies;
    const crm_vehicle *const vehicle = &world->vehicles.all.items[wheel->vehicle];
    const uint32_t row = crm_chassis_row(bodies, vehicle);
    const carom_vec3 up = vehicle->def.up, sine = vec3_scale(up, wheel->steer_sine);
    const carom_quat steering = wheel->steer_cosine > -1
                                    ? quat_normalize((carom_quat){sine.x, sine.y, sine.z, 1 + wheel->steer_cosine})
                                    : (carom_quat){up.x, up.y, up.z, 0};
    const carom_quat spin = carom_quat_about(vec3_cross(up, vehicle->def.forward), wheel->angle);
    const float length = min_float(max_float(wheel->length, 0), wheel->def.travel);
    carom_wheel_state state = {
        .position = pos_add(bodies->position[row].at, crm_wheel_arm(bodies, row, vehicle, wheel, length)),
        .rotation = quat_mul(bodies->rotation[row], quat_mul(steering, spin)),
        .suspension_length = length,
        .spin = wheel->spin,
        .triangle = CAROM_NO_TRIANGLE};
    if (!(wheel->load > 0 && crm_ids_contain(&world->colliders.ids, wheel->ground))) return state;
    state.collider.bits = wheel->ground;
    state.point =
        pos_add(state.position,
                vec3_add(wheel->contact, quat_rotate(bodies->rotation[row], vec3_scale(up, length - wheel->length))));
    state.normal = wheel->normal;
    state.load = wheel->load;
    state.force_along = wheel->force_along;
    state.force_across = wheel->force_across;
    state.slip_along = wheel->slip_along;
    state.slip_across = wheel->slip_across;
    state.triangle = wheel->triangle;
    return state;
}

carom_status carom_vehicle_get_wheel_state_sized(const carom_world *world, carom_vehicle_id vehicle, uint32_t wheel,
                                                 carom_wheel_state *state, size_t size)
{
    CRM_USE_STANDARD_FLOATS(carom_vehicle_get_wheel_state_sized, world, vehicle, wheel, state, size);
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_vehicle_get_wheel_state";
    const crm_wheel *const found = crm_find_wheel(&call, world, vehicle, wheel);
    if (!(found && crm_check_between_steps(&call, world) && crm_check_pointer(&call, "state", state) &&
          CRM_CHECK_SIZE(&call, size, carom_wheel_state)))
        return call.status;
    const carom_wheel_state own = crm_wheel_state(world, found);
    crm_result_write(state, size, &own, sizeof own);
    return CAROM_OK;
}
