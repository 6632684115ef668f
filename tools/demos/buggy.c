/* Builds a default car, and turns a player's controls into its input. */
#include "buggy.h"

#define TOP_SPEED 14.0f       /* m/s */
#define THRUST 5000.0f        /* of the propeller, N */
#define RUDDER_TORQUE 4000.0f /* N m */

enum { WHEELS = 4, GLASS = 0x2B3A52 };

buggy add_buggy(carom_pos ground)
{
    buggy car = {.chassis = add_empty(CAROM_DYNAMIC, (carom_pos){ground.x, ground.y + 0.75, ground.z}, UPRIGHT)};
    attach(car.chassis, (carom_vec3){0}, box(0.8f, 0.22f, 1.8f), 500, RED);
    /* The cabin is light, to keep the centre of mass low. */
    const carom_vec3 corners[] = {{-0.74f, 0, -1.1f},    {0.74f, 0, -1.1f},      {-0.74f, 0, 0.8f},
                                  {0.74f, 0, 0.8f},      {-0.62f, 0.45f, -0.8f}, {0.62f, 0.45f, -0.8f},
                                  {-0.62f, 0.45f, 0.3f}, {0.62f, 0.45f, 0.3f}};
    carom_shape *cabin = NULL;
    carom_shape_create_hull(NULL, corners, sizeof corners / sizeof *corners, &cabin);
    attach(car.chassis, (carom_vec3){0, 0.22f, -0.15f}, cabin, 20, GLASS);
    attach(car.chassis, (carom_vec3){0, 0.69f, -0.4f}, box(0.64f, 0.03f, 0.58f), 20, CREAM);

    carom_wheel_def wheels[WHEELS];
    carom_car_wheels(1.8f, 2.4f, -0.1f, wheels);
    for (int i = 0; i < WHEELS; i++) {
        wheels[i].radius = 0.4f;
        wheels[i].width = 0.3f;
    }
    carom_vehicle_def def = carom_vehicle_def_default();
    def.chassis = car.chassis;
    carom_vehicle_create(world, &def, wheels, WHEELS, &car.vehicle);
    return car;
}

void buggy_drive(buggy car, float throttle, float steer, bool pulls_handbrake)
{
    const float speed = fabsf(buggy_speed(car));
    carom_vehicle_input input = carom_vehicle_input_default();
    const bool speeds_up = throttle * buggy_speed(car) > 0;
    input.throttle = speeds_up ? limited(throttle, fmaxf(TOP_SPEED - speed, 0)) : throttle;
    input.steer = steer / (1 + 0.1f * speed); /* a key is all or nothing, so it turns less at speed */
    input.brake = throttle == 0 && speed < 1 ? 1 : 0;
    input.handbrake = pulls_handbrake ? 1 : 0;
    carom_vehicle_set_input(world, car.vehicle, &input);
    if (!buggy_is_wet(car) || (throttle == 0 && steer == 0)) return;

    const carom_vec3 ahead = buggy_forward(car);
    carom_body_apply_force(world, car.chassis,
                           (carom_vec3){THRUST * throttle * ahead.x, 0, THRUST * throttle * ahead.z});
    carom_body_apply_torque(world, car.chassis, (carom_vec3){0, -RUDDER_TORQUE * steer, 0});
}

carom_vec3 buggy_forward(buggy car) { return carom_quat_rotate(state_of(car.chassis).rotation, (carom_vec3){0, 0, 1}); }

float buggy_speed(buggy car)
{
    const carom_vec3 velocity = state_of(car.chassis).linear_velocity, ahead = buggy_forward(car);
    return velocity.x * ahead.x + velocity.y * ahead.y + velocity.z * ahead.z;
}

bool buggy_is_wet(buggy car) { return state_of(car.chassis).position.y < 0.22; }

carom_body_id buggy_ground(buggy car)
{
    carom_body_id ground = {0};
    for (uint32_t i = 0; i < WHEELS && !ground.bits; i++) {
        carom_wheel_state wheel;
        carom_vehicle_get_wheel_state(world, car.vehicle, i, &wheel);
        if (wheel.collider.bits) carom_collider_get_body(world, wheel.collider, &ground);
    }
    return ground;
}
