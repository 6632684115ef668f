/* Parking, sleeping, and all that must wake a vehicle. */
#include "kit.h"

Test(vehicle_sleeping, stays_parked_on_a_20_degree_slope_without_creep_and_sleeps)
{
    FOR_EACH_RATE(rate) FOR(facing, 0, 1, PI / 2, PI) FOR(handbrake, 0, 1)
    {
        in_case("%g Hz, facing %g, handbrake %g", rate, facing, handbrake);
        carom_world *const world = world_with(G);
        const ref_quat slope = turn_about(X_AXIS, 20 * PI / 180);
        add_plane(world, slope, ROAD);
        const car c = build(world, parked(default_car(), ZERO, ref_compose(slope, turn_about(Y_AXIS, facing))));
        const vec start = position(c.chassis);
        DRIVE(c, .brake = !handbrake, .handbrake = (float)handbrake);
        run_for(world, rate, 6);
        const vec settled = position(c.chassis);
        NEAR_VEC(settled, start, 0.06);
        run_for(world, rate, 30);
        NEAR_VEC(position(c.chassis), settled, 3e-4); /* a float's rounding of the rotation */
        NEAR(total_load(c), CAR_MASS * G * cos(20 * PI / 180), 5);
        OK(carom_world_set_sleep_allowed(world, true));
        run_for(world, rate, 1);
        HOLDS(is_asleep(c.chassis));
        DRIVE(c, .brake = !handbrake, .handbrake = (float)handbrake);
        HOLDS(is_asleep(c.chassis));
        DRIVE(c, .brake = 0);
        run_for(world, rate, 1);
        if (facing != PI / 2) AT_LEAST(speed(c.chassis), 1);
        carom_world_destroy(world);
    }
}

enum { DESTROY_BODY, DESTROY_COLLIDER, MOVE, DISABLE, LOWER_HEIGHTS, MAKE_SENSOR, DESTROY_VEHICLE };

Test(vehicle_sleeping, falls_when_its_ground_or_its_wheels_go)
{
    FOR(change, DESTROY_BODY, DESTROY_COLLIDER, MOVE, DISABLE, LOWER_HEIGHTS, MAKE_SENSOR, DESTROY_VEHICLE)
    FOR(steps, 5, 60)
    {
        in_case("change %g after %g steps", change, steps);
        carom_world *const world = sleepy_world(G);
        const body ground = change == LOWER_HEIGHTS ? ADD_SHAPE(world, grid_field(1, 10, level, ZERO, NULL),
                                                                .motion = CAROM_STATIC, .at = {-10, 0, -10})
                                                    : ADD_FLOOR(world, 10, .mu = ROAD);
        const car c = build(world, default_car());
        run(world, (int)steps);
        HOLDS(is_asleep(c.chassis) == (steps > 30));
        switch ((int)change) {
        case DESTROY_BODY: OK(carom_body_destroy(world, ground.id)); break;
        case DESTROY_COLLIDER: OK(carom_collider_destroy(world, ground.collider)); break;
        case MOVE: OK(carom_body_set_pose(world, ground.id, (carom_pos){0, -9, 0}, (carom_quat){0, 0, 0, 1})); break;
        case DISABLE: OK(carom_body_set_enabled(world, ground.id, false)); break;
        case LOWER_HEIGHTS:
            OK(carom_collider_set_heights(world, ground.collider, 0, 0, 2, 2, (const float[]){-5, -5, -5, -5}));
            break;
        case MAKE_SENSOR: flagged(ground, CAROM_COLLIDER_SENSOR); break;
        default: OK(carom_vehicle_destroy(world, c.id));
        }
        if (change <= DESTROY_COLLIDER) EQUAL(wheel_of(c, 0).collider.bits, 0);
        run(world, 12);
        NEAR(velocity(c.chassis).y, -G * 12 * DT, 1e-3);
        carom_world_destroy(world);
    }
}

Test(vehicle_sleeping, sleeps_and_wakes_with_the_body_under_it)
{
    FOR(on_request, 0, 1)
    {
        in_case("on request %g", on_request);
        carom_world *const world = road_world(ROAD);
        const body slab = ADD(world, box(2, 0.2, 3), .at = {0, 0.2, 0}, .mass = 2000, .mu = ROAD);
        const car c = build(world, parked(default_car(), (vec){0, 0.4, 0}, UNTURNED));
        run(world, on_request ? 20 : 120);
        if (on_request) {
            OK(carom_body_sleep(world, slab.id));
            OK(carom_body_sleep(world, c.chassis.id));
        }
        run(world, 2);
        HOLDS(is_asleep(slab) && is_asleep(c.chassis));
        OK(carom_body_wake(world, slab.id));
        run(world, 1);
        HOLDS(!is_asleep(c.chassis));
        NEAR(total_load(c), CAR_MASS * G, 0.02 * CAR_MASS * G);
        carom_world_destroy(world);
    }
}

/* The first ball strikes the second, which reaches the car in the same step. */
Test(vehicle_sleeping, has_its_wheels_in_the_step_in_which_an_impact_wakes_it)
{
    carom_world *const world = road_world(ROAD);
    const car c = build(world, default_car());
    run(world, 60);
    HOLDS(is_asleep(c.chassis));
    ADD(world, ball(0.05), .at = {1.5, RIDE_HEIGHT, 0}, .mass = 0.01, .e = 1);
    ADD(world, ball(0.05), .at = {1.7, RIDE_HEIGHT, 0}, .v = {-200, 0, 0}, .mass = 0.01, .e = 1);
    run(world, 1);
    HOLDS(!is_asleep(c.chassis));
    NEAR(velocity(c.chassis).y, 0, 0.02 * G * DT);
    carom_world_destroy(world);
}

Test(vehicle_sleeping, stays_awake_while_driven_against_its_brakes_or_on_a_belt)
{
    carom_world *const world = road_world(ROAD);
    ADD(world, box(3, 0.05, 50), .motion = CAROM_STATIC, .at = {20, 0, 0}, .mu = ROAD, .belt = {0, 0, 1});
    blueprint free_wheeling = parked(default_car(), (vec){20, 0.05, 0}, UNTURNED);
    free_wheeling.chassis.locks = CAROM_LOCK_LINEAR_Z;
    const car held = build(world, default_car()), belted = build(world, free_wheeling);
    DRIVE(held, .throttle = 0.3f, .brake = 1);
    run(world, 300);
    HOLDS(!is_asleep(held.chassis) && !is_asleep(belted.chassis));
    NEAR(position(held.chassis).z, 0, 0.01);
    NEAR(wheel_of(belted, 0).spin, -1 / WHEEL_RADIUS, 0.02);
    carom_world_destroy(world);
}

Test(vehicle_sleeping, on_its_roof_it_sleeps_once_its_wheels_have_run_down)
{
    carom_world *const world = road_world(ROAD);
    blueprint plan = rolling(default_car(), 5);
    plan.chassis.turn = turn_about(Z_AXIS, PI);
    const car c = build(world, plan);
    run(world, 180);
    HOLDS(!is_asleep(c.chassis) && speed(c.chassis) < 0.01 && wheel_of(c, 0).spin > 1);
    EQUAL(total_load(c), 0);
    run(world, 180);
    HOLDS(is_asleep(c.chassis));
    carom_world_destroy(world);
}

Test(vehicle_sleeping, wakes_when_a_lift_reaches_its_wheels_and_not_before)
{
    FOR(kind, A_BOX, A_HULL, A_MESH)
    {
        in_case("kind %g", kind);
        carom_world *const world = road_world(ROAD);
        const car c = build(world, default_car());
        DRIVE(c, .brake = 1);
        run(world, 60);
        ADD_SHAPE(world, block((int)kind, (vec){3, 0.1, 3}), .motion = CAROM_KINEMATIC, .at = {0, -0.5, 0},
                  .v = {0, 0.2, 0}, .mu = ROAD);
        run(world, 50);
        for (int i = 0; i < 60; i++) {
            run(world, 1);
            HOLDS(is_asleep(c.chassis));
        }
        run(world, 100);
        NEAR(position(c.chassis).y, RIDE_HEIGHT + 0.3, 0.005);
        carom_world_destroy(world);
    }
}
