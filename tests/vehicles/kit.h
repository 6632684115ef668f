/* What the vehicles' tests share: a default car, and ways to drive and measure it. */
#ifndef CAROM_TESTS_VEHICLES_KIT_H
#define CAROM_TESTS_VEHICLES_KIT_H

#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/joints.h"

#define FOR_EACH_RATE(rate) FOR(rate, 30, 60, 240)

#define CAR_MASS 1500.0
#define TRACK 1.6
#define WHEELBASE 2.7
#define WHEEL_RADIUS 0.33
#define MOUNT (-0.15)                                   /* the wheels' height in the chassis */
#define SAG (G / (4 * PI * PI * 1.5 * 1.5))             /* of the default springs */
#define RIDE_HEIGHT (WHEEL_RADIUS + 0.25 - SAG - MOUNT) /* of the chassis's centre, at rest */
#define ROAD 0.6                                        /* its friction */

/* What a vehicle is made from. A test changes it before it builds. */
typedef struct blueprint {
    part chassis;
    carom_vehicle_def def;
    carom_wheel_def wheels[16];
    uint32_t wheel_count;
} blueprint;

typedef struct car {
    body chassis;
    carom_vehicle_id id;
    uint32_t wheel_count;
} car;

/* These stand on y = 0 at the origin, and face along z. */
blueprint default_car(void);
blueprint default_tank(void);
blueprint default_bike(void);
/* Moves it to stand on that point of ground that is turned like this. */
blueprint parked(blueprint plan, vec at, ref_quat turn);
blueprint rolling(blueprint plan, double forward_speed);
car build(carom_world *world, blueprint plan);

/* Things may sleep in it. The ground is a static plane. */
carom_world *road_world(double friction);
body add_plane(carom_world *world, ref_quat turn, double friction);
/* A_BOX, A_HULL or A_MESH, in the shape of a box. */
carom_shape *block(int kind, vec half);

void drive_with(car c, carom_vehicle_input input);
#define DRIVE(c, ...) drive_with(c, (carom_vehicle_input){.size = sizeof(carom_vehicle_input), __VA_ARGS__})
void run_for(carom_world *world, double rate, double seconds);
/* Holds a speed with the pedals. */
void cruise(car c, double rate, double seconds, double target, double steer);

carom_vehicle_state state_of_car(car c);
carom_wheel_state wheel_of(car c, uint32_t index);
double total_load(car c);
static inline vec axis_of(car c, vec own) { return ref_rotate(rotation(c.chassis), own); }
static inline double forward_speed(car c) { return ref_dot(velocity(c.chassis), axis_of(c, Z_AXIS)); }
/* To the left of z, rad. */
static inline double heading(car c) { return atan2(axis_of(c, Z_AXIS).x, axis_of(c, Z_AXIS).z); }

#endif
