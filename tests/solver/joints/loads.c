/* Joints under sudden loads: breaking, and impacts between hanging bodies. */
#include "kit/joints.h"

Test(joints, break_above_their_threshold_and_not_below)
{
    FOR(by_torque, 0, 1)
    FOR(margin, 0.8, 1.5)
    {
        in_case("by torque %g, at %g of the load", by_torque, margin);
        carom_world *const world = world_with(G);
        const body shelf = ADD(world, cube(0.5), .at = {2, 0, 0}, .mass = 3);
        const joint weld = join(WELD, GROUND(world), shelf, ZERO, UNTURNED);
        carom_general_joint_def def = def_of_joint(weld);
        *(by_torque ? &def.break_torque : &def.break_force) = (float)(margin * 3 * G * (by_torque ? 2 : 1));
        OK(carom_joint_set_def(world, weld.id, &def));
        run(world, 30);
        const double before = velocity(shelf).y;
        run(world, 30);
        EQUAL(state_of_joint(weld).is_broken, margin < 1);
        NEAR(velocity(shelf).y - before, margin < 1 ? -G / 2 : 0, 1e-3);
        AT_LEAST(by_torque ? torque_of(weld).z / 2 : force_of(weld).y, 0.8 * 3 * G);
        OK(carom_joint_destroy(world, weld.id));
        carom_world_destroy(world);
    }
}

Test(hanging_cradles, keep_clicking)
{
    enum { ROD = JOINT_KINDS, ROPE };
    const double radius = 0.0625, length = 1, lift = 0.5;
    FOR(kind, BALL_JOINT, HINGE, ROD, ROPE)
    FOR(count, 2, 5)
    FOR(gap, 0, 1e-4)
    {
        in_case("kind %g, %g balls, %g apart", kind, count, gap);
        carom_world *const world = world_with(G);
        body balls[5] = {0};
        for (int i = 0; i < count; i++) {
            const vec pivot = {i * (2 * radius + gap), 0, 0};
            const vec at = along(pivot, ref_rotate(turn_about(Z_AXIS, i ? 0 : -lift), Y_AXIS), -length);
            balls[i] = ADD(world, ball(radius), .at = at, .e = 1);
            if (kind < ROD)
                join((joint_kind)kind, GROUND(world), balls[i], pivot, UNTURNED);
            else
                tie(GROUND(world), pivot, balls[i], at, kind == ROD ? length : 0, length, RIGID);
        }
        run(world, 480);
        double reach[5] = {0};
        for (int step = 0; step < 130; step++) {
            run(world, 1);
            for (int i = 0; i < count; i++)
                reach[i] = fmax(reach[i], fabs(position(balls[i]).x - i * (2 * radius + gap)) / sin(lift));
        }
        for (int i = 0; i < count; i++) NEAR(reach[i], i == 0 || i == count - 1, 0.05);
        carom_world_destroy(world);
    }
}
