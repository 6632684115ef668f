#include "kit.h"

blueprint default_car(void)
{
    blueprint plan = {.chassis = {box(0.85, 0.25, 2.1), .at = {0, RIDE_HEIGHT, 0}, .mass = CAR_MASS, .mu = 0.5},
                      .def = carom_vehicle_def_default(),
                      .wheel_count = 4};
    carom_car_wheels((float)TRACK, (float)WHEELBASE, (float)MOUNT, plan.wheels);
    return plan;
}

blueprint default_tank(void)
{
    blueprint plan = default_car();
    plan.chassis.shape = box(1.4, 0.25, 2.5);
    plan.chassis.mass = 6000;
    plan.def.kind = CAROM_TRACKED_VEHICLE;
    plan.def.engine.max_torque = plan.def.gearbox.clutch_torque = 1200;
    plan.def.engine.inertia = 1;
    plan.wheel_count = 10;
    for (uint32_t i = 0; i < plan.wheel_count; i++) {
        const uint32_t axle = i / 2;
        plan.wheels[i] = carom_wheel_def_default();
        plan.wheels[i].position = (carom_vec3){i % 2 ? -1.3f : 1.3f, (float)MOUNT, 1.8f - 0.9f * (float)axle};
        plan.wheels[i].drive_share = 1;
        plan.wheels[i].brake_torque = 3000;
    }
    return plan;
}

blueprint default_bike(void)
{
    blueprint plan = default_car();
    plan.chassis.shape = box(0.15, 0.25, 0.6);
    plan.chassis.mass = 250;
    plan.def.kind = CAROM_LEANING_VEHICLE;
    plan.def.engine.max_torque = 30;
    plan.def.engine.drag_torque = 6;
    plan.def.engine.inertia = 0.03f;
    plan.def.gearbox.clutch_torque = 70;
    plan.wheel_count = 2;
    for (uint32_t i = 0; i < 2; i++) {
        plan.wheels[i] = carom_wheel_def_default();
        plan.wheels[i].position = (carom_vec3){0, (float)MOUNT, i ? -0.75f : 0.75f};
        plan.wheels[i].width = 0.12f;
        plan.wheels[i].inertia = 0.6f;
        plan.wheels[i].brake_torque = i ? 100 : 400;
    }
    plan.wheels[0].steering = plan.wheels[1].drive_share = 1;
    return plan;
}

blueprint parked(blueprint plan, vec at, ref_quat turn)
{
    plan.chassis.at = ref_add(at, ref_rotate(turn, plan.chassis.at));
    plan.chassis.v = ref_rotate(turn, plan.chassis.v);
    plan.chassis.turn = turn;
    return plan;
}

blueprint rolling(blueprint plan, double forward_speed)
{
    plan.chassis.v.z = forward_speed;
    return plan;
}

car build(carom_world *world, blueprint plan)
{
    car c = {add_part(world, plan.chassis), {0}, plan.wheel_count};
    plan.def.chassis = c.chassis.id;
    OK(carom_vehicle_create(world, &plan.def, plan.wheels, plan.wheel_count, &c.id));
    return c;
}

body add_plane(carom_world *world, ref_quat turn, double friction)
{
    carom_shape *plane;
    OK(carom_shape_create_plane(NULL, &plane));
    return ADD_SHAPE(world, plane, .motion = CAROM_STATIC, .turn = turn, .mu = friction);
}

carom_shape *block(int kind, vec half)
{
    carom_vec3 corners[8];
    cube_corners(half, ZERO, corners);
    carom_shape *shape = NULL;
    if (kind == A_HULL) OK(carom_shape_create_hull(NULL, corners, 8, &shape));
    return kind == A_HULL ? shape : kind == A_MESH ? box_mesh(half) : shape_of(box(half.x, half.y, half.z));
}

carom_world *road_world(double friction)
{
    carom_world *const world = sleepy_world(G);
    add_plane(world, UNTURNED, friction);
    return world;
}

void drive_with(car c, carom_vehicle_input input) { OK(carom_vehicle_set_input(c.chassis.world, c.id, &input)); }

void run_for(carom_world *world, double rate, double seconds)
{
    for (long i = lround(rate * seconds); i > 0; i--) OK(carom_world_step(world, (float)(1 / rate)));
}

void cruise(car c, double rate, double seconds, double target, double steer)
{
    for (long i = lround(rate * seconds); i > 0; i--) {
        const double lack = 0.5 * (target - forward_speed(c));
        DRIVE(c, .throttle = (float)fmin(fmax(lack, 0), 1), .brake = (float)fmin(fmax(-lack, 0), 1),
              .steer = (float)steer);
        OK(carom_world_step(c.chassis.world, (float)(1 / rate)));
    }
}

carom_vehicle_state state_of_car(car c)
{
    carom_vehicle_state state;
    OK(carom_vehicle_get_state(c.chassis.world, c.id, &state));
    return state;
}

carom_wheel_state wheel_of(car c, uint32_t index)
{
    carom_wheel_state state;
    OK(carom_vehicle_get_wheel_state(c.chassis.world, c.id, index, &state));
    return state;
}

double total_load(car c)
{
    double sum = 0;
    for (uint32_t i = 0; i < c.wheel_count; i++) sum += wheel_of(c, i).load;
    return sum;
}
