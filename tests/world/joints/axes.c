/* Limits, motors, springs and friction on each axis in turn, with each kind of thing at the other end. */
#include "kit/joints.h"

Test(joint_axes, are_measured_and_hold_nothing_by_default)
{
    FOR_EACH_RIG(r, 0.5, 0.8)
    for (int step = 0; step <= 60; step += 30) {
        NEAR(position_of(r), 0.5 + 0.8 * step / 60, 1e-4);
        NEAR(measured(r.joint, r.axis), position_of(r), 1e-5);
        NEAR(measured_rate(r.joint, r.axis), 0.8, 1e-4);
        run(r.world, 30);
    }
}

Test(joint_limits, stop_the_axis_at_either_bound)
{
    FOR(rate, -30, -1, 1, 30)
    FOR_EACH_RIG(r, 1, rate)
    {
        limit(r.joint, r.axis, 0.6, 1.4);
        double impulse = 0;
        for (int step = 1; step <= 40; step++) {
            run(r.world, 1);
            NEAR(position_of(r), fmin(fmax(1 + rate * step / 60, 0.6), 1.4), 2e-3);
            impulse += load_of(r) * DT;
        }
        NEAR(rate_of(r), 0, 2e-3);
        NEAR(impulse, -r.inertia * rate, 0.01 * r.inertia * fabs(rate));
    }
}

Test(joint_limits, with_equal_bounds_lock_the_axis_there)
{
    FOR_EACH_RIG(r, 0.9, 2)
    {
        limit(r.joint, r.axis, 0.7, 0.7);
        run(r.world, 40);
        NEAR(position_of(r), 0.7, 1e-4);
        NEAR(rate_of(r), 0, 1e-3);
    }
}

Test(joint_limits, with_a_spring_give_and_throw_back)
{
    const double w = 2 * PI;
    FOR(rate, -1, 1)
    FOR_EACH_RIG(r, 1, rate)
    {
        sprung_limit(r.joint, r.axis, 0.75, 1.25, (carom_spring){.stiffness = (float)(r.inertia * w * w)});
        run(r.world, 30); /* a quarter of a second to the bound, and a quarter of a cycle beyond it */
        NEAR(position_of(r), 1 + rate * (0.25 + 1 / w), 2e-3);
        run(r.world, 30);
        NEAR(position_of(r), 1, 6e-3);
        NEAR(rate_of(r), -rate, 5e-3);
    }
}

Test(joint_limits, of_a_twist_may_cross_half_a_turn)
{
    for (carom_joint_axis axis = CAROM_ABOUT_X; axis <= CAROM_ABOUT_Z; axis++)
        for (mounting mount = 0; mount < MOUNTINGS; mount++) {
            /* The start, the rate, the range, and where it stops. */
            const double cases[][5] = {{2.5, 3, 2, 4, 4},    {-2.5, -3, 2, 4, 2}, {0, 20, -3.1, 3.1, 3.1},
                                       {1, -9, -5, 1.1, -5}, {1, 9, 0, 6, 6},     {3, 0, PI, PI, PI}};
            for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
                const rig r = rig_at(axis, mount, cases[i][0], cases[i][1]);
                in_case("axis %d, mounting %d, case %zu", axis, mount, i);
                limit(r.joint, axis, cases[i][2], cases[i][3]);
                run(r.world, 60);
                NEAR(remainder(position_of(r) - cases[i][4], 2 * PI), 0, 2e-3);
                NEAR(rate_of(r), 0, 2e-3);
                carom_world_destroy(r.world);
            }
        }
}

Test(joint_motors, reach_their_speed_as_fast_as_their_force_allows)
{
    FOR_EACH_RIG(r, 0.5, 0)
    {
        drive(r.joint, r.axis, 0, 1, RIGID, 2 * r.inertia);
        run(r.world, 15);
        NEAR(rate_of(r), 0.5, 1e-3);
        NEAR(load_of(r), 2 * r.inertia, 2e-3 * r.inertia);
        run(r.world, 45);
        NEAR(rate_of(r), 1, 1e-3);
        NEAR(position_of(r), 0.5 + 0.25 + 0.5, 5e-3);
        NEAR(load_of(r), 0, 0.01 * r.inertia);
    }
}

Test(joint_motors, stall_against_a_limit)
{
    FOR_EACH_RIG(r, 1, 0)
    {
        limit(r.joint, r.axis, 0.5, 1.2);
        drive(r.joint, r.axis, 0, 2, RIGID, 100 * r.inertia);
        run(r.world, 60);
        NEAR(position_of(r), 1.2, 2e-3);
        NEAR(rate_of(r), 0, 2e-3);
    }
}

Test(joint_motors, with_only_damping_near_their_speed_exponentially)
{
    FOR_EACH_RIG(r, 0.5, 0)
    {
        drive(r.joint, r.axis, 0, 1, (carom_spring){.damping = (float)(2 * r.inertia)}, INFINITY);
        run(r.world, 30);
        NEAR(rate_of(r), 1 - exp(-1), 3e-3);
    }
}

Test(joint_motors, pull_to_a_position_with_no_more_than_their_force)
{
    FOR_EACH_RIG(r, 0.5, 0)
    {
        drive(r.joint, r.axis, 1, 0, carom_spring_at_frequency(3, 1), 4 * r.inertia);
        run(r.world, 12);
        NEAR(rate_of(r), 0.8, 2e-3);
        run(r.world, 168);
        NEAR(position_of(r), 1, 1e-3);
    }
}

Test(joint_springs, swing_with_their_period_and_decay)
{
    const double w = 2 * PI * 1.5;
    FOR(ratio, 0, 0.1, 0.7)
    FOR(by_frequency, 0, 1)
    FOR_EACH_RIG(r, 1.3, 0)
    {
        const carom_spring by_stiffness = {(float)(r.inertia * w * w), (float)(2 * ratio * w * r.inertia), 0};
        drive(r.joint, r.axis, 1, 0, by_frequency ? carom_spring_at_frequency(1.5f, (float)ratio) : by_stiffness,
              INFINITY);
        const double damped = w * sqrt(1 - ratio * ratio);
        for (int step = 5; step <= 80; step += 5) {
            run(r.world, 5);
            const double t = step / 60.0;
            NEAR(position_of(r),
                 1 + 0.3 * exp(-ratio * w * t) * (cos(damped * t) + ratio * w / damped * sin(damped * t)), 0.3 * 0.025);
        }
    }
}

Test(joint_springs, too_stiff_for_a_substep_settle)
{
    FOR(frequency, 30, 300, 1e5)
    FOR_EACH_RIG(r, 1.1, 0)
    {
        drive(r.joint, r.axis, 1, 0, carom_spring_at_frequency((float)frequency, 0), INFINITY);
        run(r.world, 30);
        NEAR(position_of(r), 1, 1e-3);
    }
}

Test(joint_friction, brakes_evenly_and_then_holds)
{
    FOR(rate, -1, 1)
    FOR_EACH_RIG(r, 1, rate)
    {
        OK(carom_joint_set_friction(r.world, r.joint.id, r.axis, 2 * r.inertia));
        run(r.world, 15);
        NEAR(rate_of(r), rate / 2, 1e-3);
        NEAR(load_of(r), -2 * r.inertia * rate, 2e-3 * r.inertia);
        run(r.world, 30);
        drive(r.joint, r.axis, 0, 1, RIGID, r.inertia);
        run(r.world, 30);
        NEAR(position_of(r), 1 + rate / 4, 5e-3);
        NEAR(rate_of(r), 0, 1e-3);
    }
}

Test(joint_axes, can_be_changed_while_running)
{
    FOR_EACH_RIG(r, 1, 0)
    {
        limit(r.joint, r.axis, 0.9, 1.1);
        drive(r.joint, r.axis, 0, 1, RIGID, 100 * r.inertia);
        run(r.world, 30);
        NEAR(position_of(r), 1.1, 2e-3);
        OK(carom_joint_set_limit(r.world, r.joint.id, r.axis, NULL));
        run(r.world, 30);
        NEAR(position_of(r), 1.6, 0.01);
        drive(r.joint, r.axis, 0, -0.5, RIGID, INFINITY);
        run(r.world, 30);
        OK(carom_joint_set_motor(r.world, r.joint.id, r.axis, NULL));
        run(r.world, 30);
        NEAR(position_of(r), 1.1, 0.01);
        NEAR(rate_of(r), -0.5, 1e-3);
        limit(r.joint, r.axis, 1.5, 2);
        run(r.world, 30);
        NEAR(position_of(r), 1.5, 0.01);
        NEAR(rate_of(r), 0, 0.01);
    }
}
