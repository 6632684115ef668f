/* Checks the vehicles' settings, their state, and their lists of wheels. */
#include "body/vehicle_checks.h"
#include "snapshot/check.h"

#include <string.h>

/* The floats of a struct from one member up to another. */
#define ARE_FINITE(type, item, first, end) \
    are_finite((const char *)(item) + offsetof(type, first), offsetof(type, end) - offsetof(type, first))

static bool are_finite(const char *floats, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float value;
        memcpy(&value, floats + at, sizeof value);
        if (!isfinite(value)) return false;
    }
    return true;
}

static bool has_valid_wheels(const crm_vehicles *vehicles, uint32_t slot)
{
    const crm_vehicle *const vehicle = &vehicles->all.items[slot];
    const bool is_tracked = vehicle->def.kind == CAROM_TRACKED_VEHICLE;
    if (vehicle->wheel_count - 1 >= CAROM_MAX_WHEELS || (is_tracked && vehicle->wheel_count % 2)) return false;
    uint32_t at = vehicle->first_wheel;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        if (!crm_names_live_slot(&vehicles->wheel_ids, at)) return false;
        const crm_wheel *const wheel = &vehicles->wheels.items[at];
        if (!(wheel->vehicle == slot && crm_check_wheel_def(&CRM_CALL, "", &wheel->def) &&
              crm_check_wheel_torques(&CRM_CALL, wheel->drive_torque, wheel->brake_torque) &&
              ARE_FINITE(crm_wheel, wheel, steer_cosine, triangle)))
            return false;
        at = wheel->next;
    }
    return at == 0;
}

static bool is_valid(const carom_world *world, uint32_t slot)
{
    const crm_vehicle *const vehicle = &world->vehicles.all.items[slot];
    return crm_ids_contain(&world->bodies.ids, vehicle->def.chassis.bits) &&
           world->bodies.vehicle[crm_chassis_row(&world->bodies, vehicle)] == slot &&
           crm_check_vehicle_def(&CRM_CALL, &vehicle->def) &&
           crm_check_vehicle_input(&CRM_CALL, &vehicle->def, &vehicle->input) &&
           ARE_FINITE(crm_vehicle, vehicle, engine_speed, gear) && vehicle->gear >= -1 &&
           vehicle->gear <= (int32_t)vehicle->def.gearbox.gear_count && has_valid_wheels(&world->vehicles, slot);
}

bool crm_check_vehicles(crm_fault *fault, const carom_world *world)
{
    const crm_vehicles *const vehicles = &world->vehicles;
    uint32_t wheel_count = 0, chassis_count = 0;
    for (uint32_t slot = 1; slot < vehicles->all.count; slot++) {
        if (!crm_slot_is_live(&vehicles->ids, slot)) continue;
        if (!is_valid(world, slot)) return crm_fault_set(fault, "the vehicle in slot %u has a bad value", slot);
        wheel_count += vehicles->all.items[slot].wheel_count;
    }
    for (uint32_t row = 1; row < world->bodies.rows.count; row++) chassis_count += world->bodies.vehicle[row] != 0;
    return (wheel_count == vehicles->wheel_ids.live_count && chassis_count == vehicles->ids.live_count) ||
           crm_fault_set(fault, "it has a wheel or a chassis with no vehicle");
}
