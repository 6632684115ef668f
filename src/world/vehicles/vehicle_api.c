/* The public calls that create, change and destroy vehicles. */
#include "body/vehicle_checks.h"
#include "core/sized.h"
#include "world/vehicles/vehicles.h"

#include <stdio.h>

CRM_ASSERT_ENDS_WITH(carom_wheel_def, locking_torque);
CRM_ASSERT_ENDS_WITH(carom_vehicle_def, reserved);

static const carom_wheel_def default_wheel = {
    .radius = 0.33f,
    .width = 0.2f,
    .inertia = 1.2f,
    .travel = 0.25f,
    .frequency = 1.5f,
    .damping_ratio = 0.5f,
    .rolling_resistance = 0.015f,
    .along = {1.8f, 0.1f, 1.5f, 0.6f},
    .across = {1.8f, 0.1f, 1.5f, 0.6f},
    .brake_torque = 1500,
};

static const carom_vehicle_def default_def = {
    .mask = UINT64_MAX,
    .forward = {0, 0, 1},
    .up = {0, 1, 0},
    .max_steer_angle = 0.6f,
    .ackermann = 1,
    .engine = {300, 90, 680, 0.25f, 60, {0.5f, 0.65f, 0.82f, 0.95f, 1, 1, 0.93f, 0.8f}},
    .gearbox = {5, {3.3f, 2.1f, 1.45f, 1.05f, 0.8f}, 3.2f, 3.7f, 600, 0.85f, 0.4f, 0.2f, 0},
    .track_steer_speed = 2,
    .track_steer_torque = 1e5f,
    .max_lean = 0.7f,
    .balance_torque = 5000,
};

void carom_wheel_def_init(carom_wheel_def *def, size_t size)
{
    crm_def_write(def, size, &default_wheel, sizeof default_wheel);
}
void carom_vehicle_def_init(carom_vehicle_def *def, size_t size)
{
    crm_def_write(def, size, &default_def, sizeof default_def);
}

/* A stored definition has a size of 0, so that it is the same whichever header the caller had. */
static bool read_def(crm_call *call, const carom_vehicle_def *given, carom_vehicle_def *def)
{
    *def = default_def;
    if (!CRM_DEF_READ(call, "def", given, def, carom_vehicle_def)) return false;
    def->size = 0;
    return crm_check_vehicle_def(call, def);
}

static bool read_wheel(crm_call *call, const char *name, const carom_wheel_def *given, carom_wheel_def *def)
{
    *def = default_wheel;
    if (!CRM_DEF_READ(call, name, given, def, carom_wheel_def)) return false;
    def->size = 0;
    return crm_check_wheel_def(call, name, def);
}

/* The first wheel's size is the array's stride. */
static bool read_wheel_at(crm_call *call, const carom_wheel_def *wheels, size_t index, carom_wheel_def *def)
{
    char name[16];
    (void)snprintf(name, sizeof name, "wheels[%u]", (unsigned)index);
    const carom_wheel_def *const given = (const void *)((const char *)wheels + index * wheels->size);
    if (given->size == wheels->size) return read_wheel(call, name, given, def);
    crm_fail(call, CAROM_INVALID_ARGUMENT,
             "%s.size differs from the first wheel's; start from carom_wheel_def_default()", name);
    return false;
}

static bool check_tracks(crm_call *call, carom_vehicle_kind kind, bool is_valid)
{
    if (kind != CAROM_TRACKED_VEHICLE || is_valid) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "a tracked vehicle needs an even number of wheels, all of one radius");
    return false;
}

static bool check_wheels(crm_call *call, carom_vehicle_kind kind, const carom_wheel_def *wheels, size_t count)
{
    if (!(crm_check_range(call, "wheel_count", (double)count, 1, CAROM_MAX_WHEELS) &&
          crm_check_pointer(call, "wheels", wheels)))
        return false;
    carom_wheel_def first, def;
    for (size_t i = 0; i < count; i++) {
        if (!read_wheel_at(call, wheels, i, &def)) return false;
        if (i == 0) first = def;
        if (!check_tracks(call, kind, count % 2 == 0 && def.radius == first.radius)) return false;
    }
    return true;
}

static bool reserve(carom_world *world, uint32_t wheel_count)
{
    crm_vehicles *const vehicles = &world->vehicles;
    const carom_allocator *const allocator = &world->allocator;
    return CRM_RESERVE(allocator, &vehicles->all, (size_t)vehicles->all.count + 2) &&
           CRM_RESERVE(allocator, &vehicles->wheels, (size_t)vehicles->wheels.count + wheel_count + 1) &&
           crm_ids_reserve(allocator, &vehicles->ids) &&
           crm_ids_reserve_many(allocator, &vehicles->wheel_ids, wheel_count);
}

static float forward_speed(const crm_bodies *bodies, const crm_vehicle *vehicle)
{
    const uint32_t row = crm_chassis_row(bodies, vehicle);
    return vec3_dot(bodies->velocity[row].linear, quat_rotate(bodies->rotation[row], vehicle->def.forward));
}

carom_status carom_vehicle_create(carom_world *world, const carom_vehicle_def *def, const carom_wheel_def *wheels,
                                  size_t wheel_count, carom_vehicle_id *vehicle)
{
    CRM_USE_STANDARD_FLOATS(carom_vehicle_create, world, def, wheels, wheel_count, vehicle);
    crm_call call = CRM_WORLD_CALL(world);
    crm_vehicle own = {.wheel_count = (uint32_t)wheel_count};
    uint32_t body;
    if (!(crm_check_world(&call, world) && read_def(&call, def, &own.def) &&
          crm_ids_find(&call, "def.chassis", &world->bodies.ids, own.def.chassis.bits, &body) &&
          check_wheels(&call, own.def.kind, wheels, wheel_count) &&
          crm_ids_check_room(&call, "wheels", &world->vehicles.wheel_ids, wheel_count)))
        return call.status;
    crm_bodies *const bodies = &world->bodies;
    crm_vehicles *const vehicles = &world->vehicles;
    const uint32_t row = crm_body_row(bodies, body);
    if (bodies->vehicle[row]) return crm_fail(&call, CAROM_INVALID_ARGUMENT, "def.chassis already has a vehicle");
    if (!reserve(world, own.wheel_count)) return crm_fail_memory(&call);

    const uint32_t slot = bodies->vehicle[row] = crm_ids_allocate(&vehicles->ids);
    uint32_t *link = &own.first_wheel;
    for (size_t i = 0; i < wheel_count; i++) {
        *link = crm_ids_allocate(&vehicles->wheel_ids);
        crm_note_change(&vehicles->wheel_changes, *link);
        crm_wheel *const wheel = &vehicles->wheels.items[*link];
        *wheel = (crm_wheel){.vehicle = slot};
        read_wheel_at(&call, wheels, i, &wheel->def);
        link = &wheel->next;
    }
    vehicles->wheels.items[0] = (crm_wheel){0};
    vehicles->all.items[0] = (crm_vehicle){0};
    crm_restart_vehicle(vehicles, &own, forward_speed(bodies, &own));
    vehicles->all.items[slot] = own;
    vehicles->all.count = vehicles->ids.slots.count;
    vehicles->wheels.count = vehicles->wheel_ids.slots.count;
    crm_note_change(&vehicles->changes, slot);
    crm_disturb_body(&world->sleep, row);
    if (vehicle) vehicle->bits = crm_id_of(&vehicles->ids, slot);
    return CAROM_OK;
}

void crm_world_remove_vehicle(carom_world *world, uint32_t slot)
{
    crm_vehicles *const vehicles = &world->vehicles;
    crm_vehicle *const vehicle = &vehicles->all.items[slot];
    const uint32_t row = crm_chassis_row(&world->bodies, vehicle);
    world->bodies.vehicle[row] = 0;
    crm_disturb_body(&world->sleep, row);
    while (vehicle->first_wheel) {
        const uint32_t wheel = vehicle->first_wheel;
        vehicle->first_wheel = vehicles->wheels.items[wheel].next;
        vehicles->wheels.items[wheel] = (crm_wheel){0};
        crm_ids_release(&vehicles->wheel_ids, wheel);
        crm_note_change(&vehicles->wheel_changes, wheel);
    }
    *vehicle = (crm_vehicle){0};
    crm_ids_release(&vehicles->ids, slot);
    crm_note_change(&vehicles->changes, slot);
}

carom_status carom_vehicle_destroy(carom_world *world, carom_vehicle_id vehicle)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_find_vehicle(&call, world, vehicle)) crm_world_remove_vehicle(world, (uint32_t)vehicle.bits);
    return call.status;
}

carom_status carom_vehicle_reset(carom_world *world, carom_vehicle_id vehicle)
{
    CRM_USE_STANDARD_FLOATS(carom_vehicle_reset, world, vehicle);
    crm_call call = CRM_WORLD_CALL(world);
    crm_vehicle *const found = crm_find_vehicle(&call, world, vehicle);
    if (!found) return call.status;
    crm_vehicles *const vehicles = &world->vehicles;
    crm_restart_vehicle(vehicles, found, forward_speed(&world->bodies, found));
    crm_note_change(&vehicles->changes, (uint32_t)vehicle.bits);
    CRM_FOR_WHEELS (wheel, vehicles, found)
        crm_note_change(&vehicles->wheel_changes, (uint32_t)(wheel - vehicles->wheels.items));
    crm_disturb_body(&world->sleep, crm_chassis_row(&world->bodies, found));
    return CAROM_OK;
}

carom_status carom_vehicle_set_def(carom_world *world, carom_vehicle_id vehicle, const carom_vehicle_def *def)
{
    CRM_USE_STANDARD_FLOATS(carom_vehicle_set_def, world, vehicle, def);
    crm_call call = CRM_WORLD_CALL(world);
    crm_vehicle *const found = crm_find_vehicle(&call, world, vehicle);
    carom_vehicle_def own;
    if (!(found && read_def(&call, def, &own))) return call.status;
    if (own.chassis.bits != found->def.chassis.bits || own.kind != found->def.kind)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "def.chassis and def.kind cannot change");
    crm_change_vehicle(world, found, &found->def, &own, sizeof own);
    const int32_t top = (int32_t)own.gearbox.gear_count;
    if (found->gear > top) found->gear = top;
    if (found->input.gear > top) found->input.gear = top;
    return CAROM_OK;
}

carom_status carom_vehicle_set_wheel_def(carom_world *world, carom_vehicle_id vehicle, uint32_t wheel,
                                         const carom_wheel_def *def)
{
    CRM_USE_STANDARD_FLOATS(carom_vehicle_set_wheel_def, world, vehicle, wheel, def);
    crm_call call = CRM_WORLD_CALL(world);
    crm_wheel *const found = crm_find_wheel(&call, world, vehicle, wheel);
    carom_wheel_def own;
    if (!(found && read_wheel(&call, "def", def, &own))) return call.status;
    const crm_vehicle *const owner = &world->vehicles.all.items[found->vehicle];
    if (check_tracks(&call, owner->def.kind, own.radius == found->def.radius))
        crm_change_vehicle(world, owner, &found->def, &own, sizeof own);
    return call.status;
}

/* `own` is NULL if the call has failed. */
static carom_status write_def(crm_call *call, const char *field, void *theirs, size_t size, const void *own,
                              size_t own_size, size_t alignment)
{
    if (own && crm_check_pointer(call, field, theirs) && crm_check_size(call, "size", size, alignment))
        crm_def_write(theirs, size, own, own_size);
    return call->status;
}

carom_status carom_vehicle_get_def_sized(const carom_world *world, carom_vehicle_id vehicle, carom_vehicle_def *def,
                                         size_t size)
{
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_vehicle_get_def";
    const crm_vehicle *const found = crm_find_vehicle(&call, world, vehicle);
    return write_def(&call, "def", def, size, found ? &found->def : NULL, sizeof *def, _Alignof(carom_vehicle_def));
}

carom_status carom_vehicle_get_input_sized(const carom_world *world, carom_vehicle_id vehicle,
                                           carom_vehicle_input *input, size_t size)
{
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_vehicle_get_input";
    const crm_vehicle *const found = crm_find_vehicle(&call, world, vehicle);
    return write_def(&call, "input", input, size, found ? &found->input : NULL, sizeof *input,
                     _Alignof(carom_vehicle_input));
}

carom_status carom_vehicle_get_wheel_def_sized(const carom_world *world, carom_vehicle_id vehicle, uint32_t wheel,
                                               carom_wheel_def *def, size_t size)
{
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_vehicle_get_wheel_def";
    const crm_wheel *const found = crm_find_wheel(&call, world, vehicle, wheel);
    return write_def(&call, "def", def, size, found ? &found->def : NULL, sizeof *def, _Alignof(carom_wheel_def));
}
