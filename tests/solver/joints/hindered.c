/* Joints that cannot close at once: far open, or on bodies whose axis locks stand in the way. */
#include "kit/joints.h"

static double top_speed(body b, int steps)
{
    double top = 0;
    for (int step = 0; step < steps; step++) {
        run(b.world, 1);
        top = fmax(top, speed(b) + 0.25 * ref_length(spin(b)));
    }
    carom_body_def def = carom_body_def_default();
    OK(carom_body_get_def(b.world, b.id, &def));
    return def.flags & CAROM_BODY_DISABLED ? INFINITY : top;
}

Test(hindered_joints, do_not_throw_a_body_whose_locks_keep_them_open)
{
    random_source random = {3};
    for (uint32_t locks = 1; locks < 64; locks++) {
        FOR(kind, BALL_JOINT, HINGE, SLIDER, WELD)
        {
            in_case("locks %u, kind %g", locks, kind);
            carom_world *const world = world_with(G);
            const body b = ADD(world, box(0.3, 0.25, 0.2), .turn = any_turn(&random), .locks = locks);
            join((joint_kind)kind, GROUND(world), b, any_direction(&random, 0.1), any_turn(&random));
            OK(carom_body_set_pose(world, b.id, place(any_direction(&random, 1)), narrow_turn(any_turn(&random))));
            AT_MOST(top_speed(b, 6), 50);
            carom_world_destroy(world);
        }
    }
}

Test(hindered_joints, reel_in_a_teleported_body_without_flinging_it)
{
    FOR(distance, 5, 20)
    {
        in_case("%g m away", distance);
        carom_world *const world = world_with(0);
        const body b = ADD(world, cube(0.25), .at = {1, 0, 0});
        const joint rope = tie(GROUND(world), ZERO, b, (vec){1, 0.1, 0}, 0, 2, RIGID);
        OK(carom_body_set_pose(world, b.id, (carom_pos){distance, 0, 0}, narrow_turn(UNTURNED)));
        AT_MOST(top_speed(b, 240), 15);
        AT_MOST(measured(rope, CAROM_DISTANCE), 2.01);
        carom_world_destroy(world);
    }
}

Test(hindered_joints, close_a_torn_pivot_gently_whichever_body_is_first)
{
    FOR(kind, BALL_JOINT, HINGE, WELD) FOR(distance, 2, 10) FOR(is_first, 0, 1) FOR(is_anchored, 0, 1)
    {
        in_case("kind %g, %g m away, first %g, anchored %g", kind, distance, is_first, is_anchored);
        carom_world *const world = world_with(0);
        const body moved = ADD(world, box(0.1, 0.2, 0.1), .at = {0, -0.25, 0});
        const body other = is_anchored ? GROUND(world) : ADD(world, box(0.1, 0.2, 0.1), .at = {0, 0.25, 0});
        const joint torn = join((joint_kind)kind, is_first ? moved : other, is_first ? other : moved, ZERO, UNTURNED);
        const carom_pos away = {distance, 0.3 * distance, 0.2 * distance};
        OK(carom_body_set_pose(world, moved.id, away, narrow_turn(UNTURNED)));
        AT_MOST(top_speed(moved, 180), 10);
        AT_MOST(measured(torn, CAROM_DISTANCE), 0.005);
        carom_world_destroy(world);
    }
}

Test(hindered_joints, swing_a_pendulum_whose_frames_lie_in_two_planes)
{
    double reached[2];
    FOR(layer, 0, 1)
    {
        carom_world *const world = world_with(G);
        const body bob = ADD(world, cube(0.1), .at = {1, 0, 0},
                             .locks = CAROM_LOCK_LINEAR_Z | CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Y);
        join(BALL_JOINT, GROUND(world), bob, ZERO, UNTURNED);
        OK(carom_body_set_pose(world, bob.id, (carom_pos){1, 0, layer}, narrow_turn(UNTURNED)));
        run(world, 30);
        reached[(int)layer] = position(bob).y;
        carom_world_destroy(world);
    }
    AT_MOST(reached[0], -0.8);
    NEAR(reached[1], reached[0], 0.001);
}

Test(hindered_joints, let_a_light_trolley_on_a_rail_carry_a_heavy_load)
{
    carom_world *const world = world_with(G);
    const body trolley = ADD(world, cube(0.1), .mass = 1, .locks = 63 & ~(uint32_t)CAROM_LOCK_LINEAR_X);
    const body load = ADD(world, cube(0.25), .at = {0, -1, 0}, .mass = 1000);
    const joint hook = join(BALL_JOINT, trolley, load, ZERO, UNTURNED);
    run(world, 60);
    NEAR(position(load).y, -1, 0.002);
    NEAR(force_of(hook).y, 1000 * G, 100);
    carom_world_destroy(world);
}
