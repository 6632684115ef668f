/* Listing vehicles, and the geometry of their wheels. */
#include "body/vehicles.h"

#include <string.h>

void crm_vehicles_free(const carom_allocator *allocator, crm_vehicles *vehicles)
{
    CRM_FREE(allocator, &vehicles->all);
    CRM_FREE(allocator, &vehicles->wheels);
    CRM_FREE(allocator, &vehicles->ids.slots);
    CRM_FREE(allocator, &vehicles->wheel_ids.slots);
    CRM_FREE(allocator, &vehicles->awake);
}

void crm_restart_vehicle(const crm_vehicles *vehicles, crm_vehicle *vehicle, float speed)
{
    vehicle->engine_speed = vehicle->def.engine.idle_speed;
    vehicle->engine_torque = vehicle->clutch_torque = vehicle->balance_torque = 0;
    vehicle->speed = speed;
    CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
        memset((char *)wheel + offsetof(crm_wheel, steer_cosine), 0,
               offsetof(crm_wheel, vehicle) - offsetof(crm_wheel, steer_cosine));
        wheel->steer_cosine = 1;
        wheel->length = wheel->def.travel;
        wheel->spin = speed / wheel->def.radius;
        wheel->ground = 0;
    }
}

bool crm_list_awake_vehicles(const carom_allocator *allocator, crm_vehicles *vehicles, const crm_bodies *bodies,
                             uint32_t first_row)
{
    if (!CRM_RESERVE(allocator, &vehicles->awake, vehicles->ids.live_count)) return false;
    for (uint32_t row = first_row; row < bodies->rows.count && vehicles->awake.count < vehicles->ids.live_count;
         row++) {
        const uint32_t slot = crm_vehicle_of_row(bodies, row);
        if (!slot) continue;
        vehicles->awake.items[vehicles->awake.count++] = slot;
        if (!vehicles->changes.count) continue;
        crm_note_change(&vehicles->changes, slot);
        CRM_FOR_WHEELS (wheel, vehicles, &vehicles->all.items[slot])
            crm_note_change(&vehicles->wheel_changes, (uint32_t)(wheel - vehicles->wheels.items));
    }
    return true;
}

uint32_t crm_wheel_proxy(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t row)
{
    /* The list's order differs after a snapshot's caches are rebuilt, and the slots do not. */
    uint32_t first = UINT32_MAX;
    for (uint32_t collider = bodies->first_collider[row]; collider; collider = colliders->siblings[collider].next)
        if (!(colliders->flags[collider] & CRM_COLLIDER_SENSOR)) first = min_u32(first, collider);
    return first == UINT32_MAX ? 0 : first;
}

carom_vec3 crm_wheel_axle(const crm_vehicle *vehicle, const crm_wheel *wheel)
{
    return vec3_sub(vec3_scale(vec3_cross(vehicle->def.up, vehicle->def.forward), wheel->steer_cosine),
                    vec3_scale(vehicle->def.forward, wheel->steer_sine));
}

carom_vec3 crm_wheel_arm(const crm_bodies *bodies, uint32_t row, const crm_vehicle *vehicle, const crm_wheel *wheel,
                         float length)
{
    return quat_rotate(bodies->rotation[row], vec3_sub(vec3_sub(wheel->def.position, bodies->centre[row]),
                                                       vec3_scale(vehicle->def.up, length)));
}

crm_aabb crm_wheels_aabb(const crm_vehicles *vehicles, const crm_bodies *bodies, const crm_vehicle *vehicle)
{
    const uint32_t row = crm_chassis_row(bodies, vehicle);
    const carom_vec3 centre = pos_sub(bodies->position[row].at, (carom_pos){0});
    const float rounding = vec3_dot(vec3_abs(centre), vec3_splat(0x1p-21f));
    crm_aabb aabb = CRM_EMPTY_AABB;
    CRM_FOR_WHEELS (wheel, vehicles, vehicle) {
        const carom_vec3 p = vec3_add(centre, crm_wheel_arm(bodies, row, vehicle, wheel, 0.5f * wheel->def.travel));
        const float r = 1.01f * wheel->def.radius + 0.5f * wheel->def.travel + rounding;
        aabb = crm_aabb_union(aabb, (crm_aabb){{p.x - r, p.y - r, p.z - r, 0}, {p.x + r, p.y + r, p.z + r, 0}});
    }
    return aabb;
}
