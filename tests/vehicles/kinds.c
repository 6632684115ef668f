/* Tracked vehicles, two-wheelers, and other numbers of wheels. */
#include "kit.h"

Test(vehicle_kinds, a_tank_drives_turns_on_the_spot_and_parks)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = road_world(ROAD);
        const car tank = build(world, default_tank());
        run_for(world, rate, 1);
        NEAR(total_load(tank), 6000 * G, 10);
        DRIVE(tank, .steer = 1);
        run_for(world, rate, 3);
        NEAR((wheel_of(tank, 0).spin - wheel_of(tank, 1).spin) * WHEEL_RADIUS, 4, 0.02);
        BETWEEN(-spin(tank.chassis).y, 0.3 * 2 / 1.3, 2 / 1.3); /* its tracks skid */
        AT_MOST(hypot(position(tank.chassis).x, position(tank.chassis).z), 0.3);
        cruise(tank, rate, 2, 8, 0);
        const double course = heading(tank);
        cruise(tank, rate, 5, 8, 0);
        NEAR(forward_speed(tank), 8, 0.5);
        NEAR(heading(tank), course, 0.01);
        cruise(tank, rate, 2, 8, -0.3);
        AT_LEAST(spin(tank.chassis).y, 0.15);
        for (uint32_t i = 2; i < tank.wheel_count; i++) EQUAL(wheel_of(tank, i).spin, wheel_of(tank, i % 2).spin);
        DRIVE(tank, .brake = 1);
        run_for(world, rate, 5);
        HOLDS(is_asleep(tank.chassis));
        carom_world_destroy(world);
    }
}

Test(vehicle_kinds, a_bike_stands_and_leans_into_a_turn_as_far_as_balance_asks)
{
    FOR_EACH_RATE(rate) FOR(v, 3, 10, 30) FOR(steer, -1, 0.3)
    {
        in_case("%g Hz, %g m/s, steer %g", rate, v, steer);
        carom_world *const world = road_world(ROAD);
        const car bike = build(world, parked(default_bike(), ZERO, turn_about(Z_AXIS, 0.3)));
        run_for(world, rate, 4);
        NEAR(axis_of(bike, X_AXIS).y, 0, 0.005);
        HOLDS(is_asleep(bike.chassis));
        cruise(bike, rate, 15, v, 0);
        cruise(bike, rate, 8, v, steer);
        const double lean = -asin(axis_of(bike, X_AXIS).y), sideways = forward_speed(bike) * spin(bike.chassis).y;
        NEAR(lean, atan(sideways / G), 0.03);
        const double wanted =
            fmin(pow(forward_speed(bike), 2) * tan(0.6 * fabs(steer)) / 1.5, fabs(steer) * G * tan(0.7));
        NEAR(sideways, copysign(wanted, -steer), 0.15 * wanted);
        cruise(bike, rate, 4, v, 0);
        NEAR(axis_of(bike, X_AXIS).y, 0, 0.02);
        carom_world_destroy(world);
    }
}

Test(vehicle_kinds, any_number_of_wheels_share_the_weight_and_drive)
{
    FOR_EACH_RATE(rate) FOR(count, 3, 6, 7, 16)
    {
        in_case("%g Hz, %g wheels", rate, count);
        carom_world *const world = road_world(ROAD);
        blueprint plan = default_car();
        plan.wheel_count = (uint32_t)count;
        const double last_axle = ceil(count / 2) - 1;
        for (uint32_t i = 0; i < plan.wheel_count; i++) {
            const bool is_alone = i % 2 == 0 && i + 1 == plan.wheel_count;
            plan.wheels[i] = default_car().wheels[i < 2 ? 0 : 2];
            plan.wheels[i].position = (carom_vec3){is_alone ? 0
                                                   : i % 2  ? -0.8f
                                                            : 0.8f,
                                                   (float)MOUNT, (float)(1.2 - 3 * floor(i / 2.0) / last_axle)};
        }
        const car c = build(world, plan);
        run_for(world, rate, 3);
        NEAR(total_load(c), CAR_MASS * G, 0.003 * CAR_MASS * G);
        cruise(c, rate, 6, 10, 0);
        NEAR(forward_speed(c), 10, 0.5);
        NEAR(heading(c), 0, 0.01);
        carom_world_destroy(world);
    }
}
