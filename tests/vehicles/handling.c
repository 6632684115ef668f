/* Braking, loads, turning and towing, against the textbook's answers. */
#include "kit.h"

static blueprint with_strong_brakes(blueprint plan)
{
    for (uint32_t i = 0; i < plan.wheel_count; i++) plan.wheels[i].brake_torque = 8000;
    return plan;
}

static blueprint without_losses(blueprint plan)
{
    for (uint32_t i = 0; i < plan.wheel_count; i++) plan.wheels[i].rolling_resistance = 0;
    return plan;
}

Test(vehicle_handling, stops_in_the_distance_that_friction_gives)
{
    FOR_EACH_RATE(rate) FOR(friction, 0.1, ROAD) FOR(v, 12, 30)
    {
        in_case("%g Hz, friction %g, %g m/s", rate, friction, v);
        carom_world *const world = road_world(friction);
        const car c = build(world, rolling(with_strong_brakes(default_car()), v));
        const double mu = 1.5 * friction, distance = v * v / (2 * mu * G);
        DRIVE(c, .brake = 1);
        run_for(world, rate, 0.5);
        NEAR(wheel_of(c, 0).slip_along, 1, 1e-3);
        run_for(world, rate, v / (mu * G) + 3);
        NEAR(position(c.chassis).z, distance, 0.02 * distance);
        NEAR(position(c.chassis).x, 0, 0.005 * distance);
        HOLDS(is_asleep(c.chassis));
        carom_world_destroy(world);
    }
}

Test(vehicle_handling, loads_sum_to_the_weight_and_shift_under_braking)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = road_world(ROAD);
        const car c = build(world, rolling(without_losses(default_car()), 30));
        run_for(world, rate, 1);
        for (uint32_t i = 0; i < 4; i++) {
            NEAR(wheel_of(c, i).load, CAR_MASS * G / 4, 2);
            NEAR(wheel_of(c, i).suspension_length, 0.25 - SAG, 1e-4);
            NEAR(wheel_of(c, i).point.y, 0, 1e-4);
        }
        DRIVE(c, .brake = 0.6f);
        run_for(world, rate, 2.5);
        const double before = speed(c.chassis);
        run_for(world, rate, 0.1);
        const double slowing = (before - speed(c.chassis)) / 0.1, height = position(c.chassis).y;
        NEAR(slowing, 0.6 * 2 * (1700 + 600) / WHEEL_RADIUS / (CAR_MASS + 4 * 1.2 / (WHEEL_RADIUS * WHEEL_RADIUS)),
             0.03);
        /* The chassis pitches, which moves the contact points a little. */
        const double ahead = wheel_of(c, 0).point.z - position(c.chassis).z,
                     behind = position(c.chassis).z - wheel_of(c, 2).point.z;
        const double front = CAR_MASS * (G * behind + slowing * height) / (ahead + behind);
        NEAR(wheel_of(c, 0).load + wheel_of(c, 1).load, front, 0.003 * front);
        NEAR(total_load(c), CAR_MASS * G, 0.003 * CAR_MASS * G);
        carom_world_destroy(world);
    }
}

Test(vehicle_handling, a_slow_turn_has_its_geometric_radius)
{
    FOR_EACH_RATE(rate) FOR(steer, -1, 0.3)
    {
        in_case("%g Hz, steer %g", rate, steer);
        carom_world *const world = road_world(ROAD);
        blueprint plan = default_car();
        for (uint32_t i = 0; i < 4; i++) plan.wheels[i].limited_slip = 0;
        const car c = build(world, plan);
        cruise(c, rate, 6, 1, steer);
        const double radius = -WHEELBASE / tan(0.6 * steer); /* of the rear axle's middle, to the left */
        NEAR(forward_speed(c) / spin(c.chassis).y, radius, 0.01 * fabs(radius));
        for (uint32_t i = 0; i < 4; i++) {
            const double x = (i % 2 ? -TRACK : TRACK) / 2, z = i < 2 ? WHEELBASE : 0;
            const vec axle = ref_rotate(widen_turn(wheel_of(c, i).rotation), X_AXIS);
            NEAR(-ref_dot(axle, axis_of(c, Z_AXIS)) / ref_dot(axle, axis_of(c, X_AXIS)), z / (radius - x), 1e-3);
            NEAR(wheel_of(c, i).spin * WHEEL_RADIUS, fabs(spin(c.chassis).y) * hypot(radius - x, z), 0.03);
        }
        carom_world_destroy(world);
    }
}

Test(vehicle_handling, a_tyre_follows_its_slip_curve_within_the_friction_ellipse)
{
    FOR_EACH_RATE(rate) FOR(torque, 0, 400, 900, 3000) FOR(sideways, 0, 0.6, 1.5, 6, 20)
    {
        in_case("%g Hz, %g N m, %g m/s sideways", rate, torque, sideways);
        carom_world *const world = sleepy_world(G);
        ADD_FLOOR(world, 10, .mu = ROAD, .belt = {-sideways, 0, -20});
        blueprint plan = without_losses(default_car());
        plan.chassis.locks = 63 & ~(uint32_t)CAROM_LOCK_LINEAR_Y;
        plan.wheels[0].along = (carom_slip_curve){2, 0.08f, 1.2f, 0.5f};
        plan.wheels[0].across = (carom_slip_curve){1.5f, 0.12f, 1, 0.7f};
        const car c = build(world, plan);
        run_for(world, rate, 1);
        OK(carom_vehicle_set_wheel_torque(world, c.id, 0, 0, (float)torque));
        run_for(world, rate, 2);
        const carom_wheel_state wheel = wheel_of(c, 0);
        const double slips[] = {wheel.slip_along, wheel.slip_across},
                     forces[] = {wheel.force_along, wheel.force_across};
        NEAR(slips[0], 1 - wheel.spin * WHEEL_RADIUS / 20, 1e-4);
        NEAR(slips[1], sideways / 20, 1e-4);
        double used[2], linear[2];
        for (size_t i = 0; i < 2; i++) {
            const carom_slip_curve curve = i ? plan.wheels[0].across : plan.wheels[0].along;
            const double fall = fmin(
                fmax((hypot(slips[0], slips[1]) - curve.peak_slip) / (curve.sliding_slip - curve.peak_slip), 0), 1);
            used[i] = -forces[i] / (wheel.load * ROAD *
                                    (curve.peak_friction + fall * (curve.sliding_friction - curve.peak_friction)));
            linear[i] = slips[i] / curve.peak_slip;
            AT_LEAST(used[i] * slips[i], -1e-9);
        }
        NEAR(hypot(used[0], used[1]), fmin(hypot(linear[0], linear[1]), 1), 2e-3);
        if (wheel.spin > 0) NEAR(-forces[0] * WHEEL_RADIUS, torque, 2);
        carom_world_destroy(world);
    }
}

Test(vehicle_handling, an_anti_roll_bar_lessens_roll_as_its_stiffness_says)
{
    FOR_EACH_RATE(rate) FOR(bar, 0, 1)
    {
        in_case("%g Hz, bar %g", rate, bar);
        carom_world *const world = world_with(G);
        add_plane(world, UNTURNED, 0);
        blueprint plan = default_car();
        for (uint32_t i = 0; i < 4; i++) plan.wheels[i].anti_roll = (float)bar;
        const car c = build(world, plan);
        for (int i = 0; i < 4 * rate; i++) {
            OK(carom_body_apply_torque(world, c.chassis.id, (carom_vec3){0, 0, 1000}));
            run_for(world, rate, 1 / rate);
        }
        const double spring = CAR_MASS * G / 4 / SAG, lever = RIDE_HEIGHT - 0.1; /* the tread is round */
        const double roll = 1000 / (spring * (1 + 2 * bar) * TRACK * TRACK - CAR_MASS * G * lever);
        NEAR(axis_of(c, X_AXIS).y, roll, 0.01 * roll);
        carom_world_destroy(world);
    }
}

Test(vehicle_handling, preload_raises_it_and_the_bump_stop_ends_a_fall_without_gaining_energy)
{
    FOR_EACH_RATE(rate) FOR(preload, 0, 0.05, 0.3)
    {
        in_case("%g Hz, preload %g", rate, preload);
        carom_world *const world = road_world(ROAD);
        blueprint plan = parked(default_car(), (vec){0, 4, 0}, UNTURNED);
        for (uint32_t i = 0; i < 4; i++) plan.wheels[i].preload = (float)preload;
        const car c = build(world, plan);
        run_for(world, rate, 0.8);
        double lowest = INFINITY, highest = 0;
        for (int i = 0; i < 6 * rate; i++) {
            run_for(world, rate, 1 / rate);
            lowest = fmin(lowest, position(c.chassis).y);
            if (lowest < RIDE_HEIGHT) highest = fmax(highest, position(c.chassis).y);
        }
        AT_LEAST(lowest, 0.7 * WHEEL_RADIUS - MOUNT - 0.005);
        AT_MOST(highest, RIDE_HEIGHT + 1);
        NEAR(position(c.chassis).y, RIDE_HEIGHT + fmin(preload, SAG), 2e-3);
        NEAR(hypot(position(c.chassis).x, position(c.chassis).z), 0, 0.03);
        HOLDS(is_asleep(c.chassis));
        carom_world_destroy(world);
    }
}

Test(vehicle_handling, the_handbrake_turns_it_round)
{
    FOR_EACH_RATE(rate) FOR(handbrake, 0, 1)
    {
        in_case("%g Hz, handbrake %g", rate, handbrake);
        carom_world *const world = road_world(ROAD);
        const car c = build(world, rolling(default_car(), 18));
        DRIVE(c, .steer = -0.5f, .handbrake = (float)handbrake);
        double most_drift = 0; /* between where it points and where it goes */
        for (int i = 0; i < 3 * rate; i++) {
            run_for(world, rate, 1 / rate);
            if (speed(c.chassis) > 2) most_drift = fmax(most_drift, acos(fmin(forward_speed(c) / speed(c.chassis), 1)));
            AT_LEAST(axis_of(c, Y_AXIS).y, 0.98);
        }
        if (handbrake)
            AT_LEAST(most_drift, PI / 2);
        else
            AT_MOST(most_drift, 0.2);
        carom_world_destroy(world);
    }
}

Test(vehicle_handling, the_default_car_neither_spins_nor_rolls_over_in_a_fast_swerve)
{
    FOR_EACH_RATE(rate) FOR(v, 20, 45) FOR(pedal, -1, 0, 1)
    {
        in_case("%g Hz, %g m/s, pedal %g", rate, v, pedal);
        carom_world *const world = road_world(ROAD);
        const car c = build(world, rolling(default_car(), v));
        FOR(steer, 1, -1, 0, 0, 0)
        {
            DRIVE(c, .steer = (float)steer, .throttle = pedal > 0, .brake = pedal < 0);
            run_for(world, rate, 0.6);
            AT_LEAST(axis_of(c, Y_AXIS).y, 0.98);
            if (speed(c.chassis) > 2) AT_LEAST(forward_speed(c) / speed(c.chassis), 0.95);
        }
        NEAR(spin(c.chassis).y, 0, 0.05);
        carom_world_destroy(world);
    }
}

Test(vehicle_handling, a_truck_tows_a_trailer)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = road_world(ROAD);
        blueprint plan = default_car(), towed = parked(default_car(), (vec){0, 0, -6}, UNTURNED);
        plan.chassis.mass = 3000;
        plan.def.engine.max_torque = 500;
        towed.chassis.mass = 4000;
        towed.wheel_count = 2;
        for (uint32_t i = 0; i < 2; i++) {
            towed.wheels[i] = carom_wheel_def_default();
            towed.wheels[i].position = (carom_vec3){i ? -0.9f : 0.9f, (float)MOUNT, -0.4f};
        }
        const car truck = build(world, plan), trailer = build(world, towed);
        carom_ball_joint_def hitch = carom_ball_joint_def_default();
        hitch.a = (carom_joint_frame){truck.chassis.id, {0, 0, -2.2}, {0, 0, 0, 1}};
        hitch.b = (carom_joint_frame){trailer.chassis.id, {0, 0, 3.8}, {0, 0, 0, 1}};
        OK(carom_joint_create_ball(world, &hitch, NULL));
        run_for(world, rate, 4);
        NEAR(total_load(trailer), 4000 * G * 3.8 / 4.2, 0.01 * 4000 * G);
        NEAR(total_load(truck) + total_load(trailer), 7000 * G, 0.003 * 7000 * G);

        cruise(truck, rate, 12, 15, 0);
        AT_LEAST(forward_speed(trailer), 14);
        NEAR(heading(trailer), 0, 0.01);
        cruise(truck, rate, 8, 2, 0);
        cruise(truck, rate, 25, 2, -0.4);
        /* Its axle cuts inside the truck's, by Pythagoras. */
        const double outer = WHEELBASE / tan(0.24), inner = sqrt(outer * outer + 0.85 * 0.85 - 4.2 * 4.2);
        NEAR(forward_speed(trailer) / spin(trailer.chassis).y, inner, 0.03 * inner);
        DRIVE(truck, .brake = 1);
        run_for(world, rate, 8);
        HOLDS(is_asleep(truck.chassis) && is_asleep(trailer.chassis));
        carom_world_destroy(world);
    }
}
