/* The engine, the gears, the clutch, the differentials, and torques on single wheels. */
#include "kit.h"

#define WHEELS_MASS (4 * 1.2 / (WHEEL_RADIUS * WHEEL_RADIUS)) /* that their inertia adds */
#define ROLLING_FORCE (0.015 * CAR_MASS * G)

Test(vehicle_drivetrain, an_automatic_runs_through_its_gears_to_its_top_speed_and_reverses)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = road_world(ROAD);
        const car c = build(world, default_car());
        DRIVE(c, .throttle = 1);
        int32_t gear = 1;
        for (int i = 0; i < 90 * rate; i++) {
            run_for(world, rate, 1 / rate);
            BETWEEN(state_of_car(c).gear, gear, gear + 1);
            gear = state_of_car(c).gear;
            BETWEEN(state_of_car(c).engine_speed, 89, 681);
            if (i == 8 * rate) BETWEEN(forward_speed(c), 27, 35);
        }
        EQUAL(gear, 5);
        NEAR(state_of_car(c).speed, 680 / (0.8 * 3.7) * WHEEL_RADIUS, 0.3);
        NEAR(heading(c), 0, 1e-3);
        DRIVE(c, .throttle = -1);
        run_for(world, rate, 16);
        EQUAL(state_of_car(c).gear, -1);
        NEAR(forward_speed(c), -680 / (3.2 * 3.7) * WHEEL_RADIUS, 0.2);
        DRIVE(c, .throttle = 1);
        run_for(world, rate, 5);
        AT_LEAST(forward_speed(c), 5);
        carom_world_destroy(world);
    }
}

Test(vehicle_drivetrain, accelerates_as_the_torque_curve_and_the_gear_say)
{
    FOR_EACH_RATE(rate) FOR(gear, 2, 4)
    {
        in_case("%g Hz, gear %g", rate, gear);
        carom_world *const world = road_world(ROAD);
        blueprint plan = rolling(default_car(), gear == 2 ? 9 : 24);
        plan.def.gearbox.is_manual = 1;
        for (int i = 0; i < CAROM_TORQUE_POINTS; i++) plan.def.engine.torque_curve[i] = 0.3f + 0.1f * (float)i;
        const car c = build(world, plan);
        DRIVE(c, .throttle = 1, .gear = (int32_t)gear);
        run_for(world, rate, 2);
        const double before = forward_speed(c);
        run_for(world, rate, 0.1);
        const double ratio = plan.def.gearbox.ratios[(int)gear - 1] * 3.7 / WHEEL_RADIUS,
                     engine_speed = state_of_car(c).engine_speed;
        NEAR(engine_speed, ratio * WHEEL_RADIUS * (wheel_of(c, 0).spin + wheel_of(c, 2).spin) / 2, 0.1);
        run_for(world, rate, 0.1);
        const double expected = (300 * (0.3 + 0.7 * engine_speed / 680) * ratio - ROLLING_FORCE) /
                                (CAR_MASS + WHEELS_MASS + 0.25 * ratio * ratio);
        NEAR((forward_speed(c) - before) / 0.2, expected, 0.015 * expected);
        carom_world_destroy(world);
    }
}

Test(vehicle_drivetrain, neutral_and_the_clutch_pedal_free_the_engine_which_otherwise_brakes)
{
    FOR_EACH_RATE(rate) FOR(gear, 0, 2) FOR(clutch, 0, 1)
    {
        in_case("%g Hz, gear %g, clutch %g", rate, gear, clutch);
        carom_world *const world = road_world(ROAD);
        blueprint plan = rolling(default_car(), 20);
        plan.def.gearbox.is_manual = 1;
        const car c = build(world, plan);
        DRIVE(c, .throttle = 1);
        run_for(world, rate, 1);
        NEAR(state_of_car(c).engine_speed, 680, 0.1);
        const double before = forward_speed(c);
        DRIVE(c, .gear = (int32_t)gear, .clutch = (float)clutch);
        run_for(world, rate, 3);
        const double coasted = before - 3 * ROLLING_FORCE / (CAR_MASS + WHEELS_MASS);
        if (gear && !clutch)
            BETWEEN(forward_speed(c), coasted - 2.5, coasted - 0.5);
        else
            NEAR(forward_speed(c), coasted, 0.01);
        DRIVE(c, .gear = (int32_t)gear, .brake = 1);
        run_for(world, rate, 3);
        AT_LEAST(state_of_car(c).engine_speed, 89.9);
        carom_world_destroy(world);
    }
}

/* An open differential gives the wheel with grip no more torque than the one on ice can use. */
Test(vehicle_drivetrain, a_limited_slip_differential_pulls_away_with_one_side_on_ice)
{
    FOR_EACH_RATE(rate) FOR(limited_slip, 0, 0.5, 1)
    {
        in_case("%g Hz, limited slip %g", rate, limited_slip);
        carom_world *const world = sleepy_world(G);
        ADD(world, box(50, 1, 500), .motion = CAROM_STATIC, .at = {50, -1, 0}, .mu = 0.03);
        ADD(world, box(50, 1, 500), .motion = CAROM_STATIC, .at = {-50, -1, 0}, .mu = ROAD);
        blueprint plan = default_car();
        plan.chassis.locks = CAROM_LOCK_LINEAR_X | CAROM_LOCK_LINEAR_Z | CAROM_LOCK_ANGULAR_Y;
        for (uint32_t i = 0; i < 4; i++) {
            plan.wheels[i].drive_share = i >= 2 ? 1.0f : 0.0f;
            plan.wheels[i].limited_slip = limited_slip < 1 ? (float)limited_slip : 0;
            plan.wheels[i].locking_torque = limited_slip < 1 ? 0 : 1e5f;
            plan.wheels[i].rolling_resistance = 0;
        }
        const car c = build(world, plan);
        DRIVE(c, .throttle = 1);
        run_for(world, rate, 6);
        const carom_wheel_state icy = wheel_of(c, 2), dry = wheel_of(c, 3);
        NEAR(icy.force_along, 1.5 * 0.03 * icy.load, 1);
        if (limited_slip < 1)
            NEAR(dry.force_along / icy.force_along, (1 + limited_slip) / (1 - limited_slip), 0.03);
        else
            NEAR(icy.spin, dry.spin, 0.01);
        carom_world_destroy(world);
    }
}

Test(vehicle_drivetrain, torques_on_the_wheels_drive_it_without_an_engine)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = road_world(ROAD);
        blueprint plan = default_car();
        for (uint32_t i = 0; i < 4; i++) plan.wheels[i].drive_share = 0;
        const car c = build(world, plan);
        run_for(world, rate, 1);
        HOLDS(is_asleep(c.chassis));
        for (uint32_t i = 0; i < 4; i++) OK(carom_vehicle_set_wheel_torque(world, c.id, i, 300, 0));
        run_for(world, rate, 4);
        const double expected = 4 * (1200 / WHEEL_RADIUS - ROLLING_FORCE) / (CAR_MASS + WHEELS_MASS);
        NEAR(forward_speed(c), expected, 0.005 * expected);
        for (uint32_t i = 0; i < 4; i++) OK(carom_vehicle_set_wheel_torque(world, c.id, i, 0, 500));
        run_for(world, rate, 6);
        HOLDS(is_asleep(c.chassis));
        carom_world_destroy(world);
    }
}

Test(vehicle_drivetrain, pulls_away_up_a_steep_hill)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = sleepy_world(G);
        const ref_quat slope = turn_about(X_AXIS, -20 * PI / 180);
        add_plane(world, slope, ROAD);
        const car c = build(world, parked(default_car(), ZERO, slope));
        DRIVE(c, .brake = 1);
        run_for(world, rate, 2);
        DRIVE(c, .throttle = 1);
        run_for(world, rate, 5);
        AT_LEAST(forward_speed(c), 6);
        carom_world_destroy(world);
    }
}
