/* The store of vehicles and their wheels. Both are by slot, and a free slot is zero. Their structs are also a
 * snapshot's elements, so they have no padding. Kernels read any four floats in a row as a quad. */
#ifndef CAROM_BODY_VEHICLES_H
#define CAROM_BODY_VEHICLES_H

#include "body/colliders.h"

#include <carom/vehicle.h>

typedef struct crm_wheel {
    carom_wheel_def def;
    float drive_torque, brake_torque; /* the user's own for this wheel, N m */
    float steer_cosine, steer_sine;   /* of its angle to the left */

    /* From the last cast. Without ground, the length is the travel and the rest is zero. */
    carom_vec3 normal;
    float length; /* of the suspension; until the step ends, that at which it would touch, which may pass the travel */
    carom_vec3 surface_velocity; /* in world axes */
    float ground_friction;
    carom_vec3 contact; /* from its centre, in world axes */

    /* From the last substep. The forces and torques warm start the next step. */
    float locking;
    float load, force_along, force_across, braking;
    float spin, angle, slip_along, slip_across;

    uint32_t triangle;      /* the user's index */
    uint32_t vehicle, next; /* slots; 0 ends the list */
    uint64_t ground;        /* a collider's id, which may have gone stale; 0 for none */
} crm_wheel;

typedef struct crm_vehicle {
    carom_vehicle_def def;
    carom_vehicle_input input;
    float engine_speed, engine_torque, clutch_torque, balance_torque; /* from the last substep */
    float speed;                                                      /* over the ground, when it last had any, m/s */
    float shift_timer;                                                /* s until the drive returns */
    int32_t gear;
    uint32_t first_wheel, wheel_count;
} crm_vehicle;

typedef struct crm_vehicles {
    CRM_ARRAY(crm_vehicle) all;
    CRM_ARRAY(crm_wheel) wheels;
    crm_ids ids, wheel_ids;
    crm_changes changes, wheel_changes; /* a step notes the rows that it works on */
    crm_indices awake;                  /* scratch: the slots that this step works on, in the order of their rows */
} crm_vehicles;

#define CRM_FOR_WHEELS(wheel, vehicles, vehicle)                                                                       \
    for (crm_wheel * (wheel) = (vehicles)->wheels.items + (vehicle)->first_wheel; (wheel) != (vehicles)->wheels.items; \
         (wheel) = (vehicles)->wheels.items + (wheel)->next)

static inline uint32_t crm_chassis_row(const crm_bodies *bodies, const crm_vehicle *vehicle)
{
    return crm_body_row(bodies, (uint32_t)vehicle->def.chassis.bits);
}

/* An equal share of the chassis's mass for each wheel. */
static inline float crm_sprung_mass(const crm_bodies *bodies, const crm_vehicle *vehicle)
{
    const float inverse_mass = bodies->inertia[crm_chassis_row(bodies, vehicle)].inverse_mass;
    return inverse_mass > 0 ? 1 / (inverse_mass * (float)vehicle->wheel_count) : 0;
}

/* The row of the body that the wheel touches or nears, or 0. */
static inline uint32_t crm_ground_row(const crm_bodies *bodies, const crm_colliders *colliders, const crm_wheel *wheel)
{
    return crm_ids_contain(&colliders->ids, wheel->ground)
               ? crm_body_row(bodies, colliders->body[(uint32_t)wheel->ground])
               : 0;
}

/* The slot of the vehicle that runs on the body in this row, or 0. */
static inline uint32_t crm_vehicle_of_row(const crm_bodies *bodies, uint32_t row)
{
    return (bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_CHARACTER)) == CRM_BODY_DYNAMIC ? bodies->vehicle[row]
                                                                                              : 0;
}

void crm_vehicles_free(const carom_allocator *allocator, crm_vehicles *vehicles);
/* Gives it the state of a new one that rolls at this speed, and keeps its settings and controls. */
void crm_restart_vehicle(const crm_vehicles *vehicles, crm_vehicle *vehicle, float speed);
/* Appends the vehicles of the moving rows from `first_row` on to `awake`, and notes them as changed. False if memory
 * ran out. */
bool crm_list_awake_vehicles(const carom_allocator *allocator, crm_vehicles *vehicles, const crm_bodies *bodies,
                             uint32_t first_row);

/* The body's first collider that is not a sensor, or 0. It stands in for the wheels: they share its filter, and while
 * it sleeps its AABB covers them, so that a change to the ground wakes it. */
uint32_t crm_wheel_proxy(const crm_bodies *bodies, const crm_colliders *colliders, uint32_t row);
/* Of the wheels through all their travel. */
crm_aabb crm_wheels_aabb(const crm_vehicles *vehicles, const crm_bodies *bodies, const crm_vehicle *vehicle);

/* In the chassis's frame, pointing left. */
carom_vec3 crm_wheel_axle(const crm_vehicle *vehicle, const crm_wheel *wheel);
/* The wheel's centre at this suspension length, from the chassis's centre of mass and in world axes. */
carom_vec3 crm_wheel_arm(const crm_bodies *bodies, uint32_t row, const crm_vehicle *vehicle, const crm_wheel *wheel,
                         float length);

#endif
