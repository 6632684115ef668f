/* What a vehicle's controls do: steering, the choice of gear, the engine's torque and a rider's lean. These run once a
 * step, and mostly branch, so they take one vehicle at a time. */
#ifndef CAROM_SOLVER_VEHICLES_DRIVER_H
#define CAROM_SOLVER_VEHICLES_DRIVER_H

#include "body/vehicles.h"
#include "core/step.h"

/* The controls, as the solver sees them through a step. Five quads. */
typedef struct crm_controls {
    float ratio;                        /* the engine's speed over the driven wheels'; 0 in neutral */
    float clutch_torque;                /* the most that it carries when the engine is well above idle, N m */
    float throttle_torque, full_torque; /* that the throttle asks of the engine, and the most it has, N m */
    float drag_torque, idle_speed, max_speed, engine_inertia;
    float brake, handbrake;
    float track_spin, track_torque; /* what steering adds to the left track, rad/s, and with what torque */
    carom_vec3 lean_axis;
    float lean_rate; /* that the rider wants, rad/s */
    float balance_torque;
    float inverse_share_sum; /* of the wheels' drive shares */
    float sprung_mass;       /* for each wheel, kg */
    float bearing_load;      /* N */
} crm_controls;

/* Steers the wheels and shifts the gears. */
void crm_drive_vehicle(const crm_vehicles *vehicles, const crm_bodies *bodies, const crm_step *step,
                       crm_vehicle *vehicle);

void crm_read_controls(const crm_vehicles *vehicles, const crm_bodies *bodies, const crm_step *step,
                       const crm_vehicle *vehicle, crm_controls *controls);

#endif
