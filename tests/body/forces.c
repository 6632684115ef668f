/* Forces, impulses, axis locks and kinematic bodies. */
#include "kit/event_log.h"
#include "kit/unchanged.h"

Test(force, adds_up_acts_for_one_step_and_is_cleared)
{
    carom_world *const world = world_with(0);
    const body b = ADD(world, ball(0.5), .mass = 2);
    OK(carom_body_apply_force(world, b.id, (carom_vec3){10, 0, 0}));
    OK(carom_body_apply_force(world, b.id, (carom_vec3){2, 6, 0}));
    OK(carom_body_apply_torque(world, b.id, (carom_vec3){0, 0, 0.6f}));
    EQUAL(speed(b), 0);
    OK(carom_world_step(world, 0));
    run(world, 2);
    NEAR_VEC(velocity(b), ref_scale((vec){6, 3, 0}, DT), 1e-7);
    NEAR_VEC(position(b), ref_scale((vec){6, 3, 0}, 1.5 * DT * DT), 1e-8);
    NEAR_VEC(spin(b), ref_scale(Z_AXIS, 3 * DT), 1e-7);
    carom_world_destroy(world);
}

Test(force, at_a_point_also_rotates_the_body)
{
    FOR(origin, 0, 1e8)
    FOR(is_impulse, 0, 1)
    {
        in_case("at %g, impulse %g", origin, is_impulse);
        carom_world *const world = world_with(0);
        const vec at = {origin, 2, 3}, arm = {0.25, -0.5, 1}, push = {1, 2, -3};
        const body b = ADD(world, box(0.2, 0.5, 1), .at = at, .turn = turn_about((vec){1, 1, 0}, 1), .mass = 4);
        OK((is_impulse ? carom_body_apply_impulse_at : carom_body_apply_force_at)(world, b.id, narrow(push),
                                                                                  place(ref_add(at, arm))));
        if (!is_impulse) run(world, 1);
        const vec impulse = ref_scale(push, is_impulse ? 1 : DT);
        NEAR_VEC(momentum(b), impulse, 1e-6 * ref_length(impulse));
        NEAR_VEC(own_angular_momentum(b), ref_cross(arm, impulse), 1e-3 * ref_length(impulse));
        carom_world_destroy(world);
    }
}

Test(force, an_impulse_acts_at_once)
{
    carom_world *const world = world_with(G);
    const body b = ADD(world, ball(0.5), .v = {1, 0, 0}, .mass = 2);
    OK(carom_body_apply_impulse(world, b.id, (carom_vec3){2, 4, 0}));
    OK(carom_body_apply_angular_impulse(world, b.id, (carom_vec3){0, 1, 0}));
    NEAR_VEC(velocity(b), ((vec){2, 2, 0}), 1e-6);
    NEAR_VEC(spin(b), ((vec){0, 5, 0}), 1e-5);
    carom_world_destroy(world);
}

Test(force, a_steady_torque_gives_angular_momentum_at_its_own_rate)
{
    carom_world *const world = world_with(0);
    const body b = ADD(world, box(0.1, 0.3, 0.5), .w = {3, 2, 1}, .mass = 10);
    const vec before = own_angular_momentum(b), torque = {0.5, -1, 2};
    for (int step = 0; step < 120; step++) {
        OK(carom_body_apply_torque(world, b.id, narrow(torque)));
        run(world, 1);
    }
    NEAR_VEC(own_angular_momentum(b), along(before, torque, 2), 5e-3);
    carom_world_destroy(world);
}

Test(force, moves_only_dynamic_bodies)
{
    FOR(motion, CAROM_STATIC, CAROM_KINEMATIC)
    {
        carom_world *const world = world_with(G);
        const body b = ADD(world, cube(1), (carom_motion)motion);
        const uint64_t before = hash_of(world);
        OK(carom_body_apply_force_at(world, b.id, (carom_vec3){1, 2, 3}, (carom_pos){1, 0, 0}));
        OK(carom_body_apply_impulse_at(world, b.id, (carom_vec3){1, 2, 3}, (carom_pos){1, 0, 0}));
        run(world, 2);
        HOLDS(hash_of(world) == before);
        carom_world_destroy(world);
    }
}

static void expect_zero_where_locked(vec v, uint32_t three_locks)
{
    if (three_locks & 1) EQUAL(v.x, 0);
    if (three_locks & 2) EQUAL(v.y, 0);
    if (three_locks & 4) EQUAL(v.z, 0);
}

Test(lock, every_set_of_locks_holds_exactly_through_contacts)
{
    for (uint32_t locks = 0; locks < 64; locks++) FOR(e, 0, 0.6)
        {
            in_case("locks %u, e %g", locks, e);
            carom_world *const world = world_with(G);
            ADD(world, box(50, 1, 50), CAROM_STATIC, {0, -1.5, 0}, .turn = turn_about((vec){1, 0, 1}, 0.3), .e = e,
                .mu = 0.5);
            const body b = ADD(world, box(0.2, 0.3, 0.4), .at = {0, 0.2, 0}, .v = {1, -4, -2}, .w = {3, 2, 1},
                               .turn = turn_about((vec){1, 2, 3}, 1), .e = e, .mu = 0.5, .locks = locks);
            OK(carom_body_apply_impulse_at(world, b.id, (carom_vec3){9, 9, 9}, (carom_pos){1, 0, 0}));
            const double before = energy(world);
            run(world, 60);
            AT_MOST(energy(world), before + 1e-3 * fabs(before));
            expect_zero_where_locked(velocity(b), locks);
            expect_zero_where_locked(ref_sub(position(b), (vec){0, 0.2, 0}), locks);
            expect_zero_where_locked(spin(b), locks >> 3);
            carom_world_destroy(world);
        }
}

static void expect_wheel_in_wall_to_stay_put(double tilt)
{
    for (int kind = 0; kind < KIND_COUNT; kind++) FOR(depth, 1e-4, 0.1, 0.6)
    FOR(mu, 0, 0.6)
    {
        in_case("kind %d, depth %g, wall tilted by %g, mu %g", kind, depth, tilt, mu);
        carom_world *const world = world_with(G);
        ADD(world, box(5, 5, 1), CAROM_STATIC, {0, 0, depth - 1.5}, .turn = turn_about(X_AXIS, tilt), .e = 0.5,
            .mu = mu);
        const uint32_t locks = CAROM_LOCK_TO_XY_PLANE | CAROM_LOCK_LINEAR_X | CAROM_LOCK_LINEAR_Y;
        const body b = ADD(world, of_kind(kind, 0.5), .w = {0, 0, 2}, .e = 0.5, .mu = mu, .locks = locks);
        run(world, 60);
        HOLDS(is_finite(b));
        EQUAL(ref_length(position(b)) + speed(b) + hypot(spin(b).x, spin(b).y), 0);
        AT_MOST(fabs(spin(b).z), 2.001);
        carom_world_destroy(world);
    }
}

Test(lock, a_wheel_inside_a_wall_that_it_cannot_leave_stays_finite) { expect_wheel_in_wall_to_stay_put(0); }

Test(lock, a_wheel_inside_a_slightly_tilted_wall_is_not_thrown)
{
    FOR(tilt, 1e-7, 1e-3) expect_wheel_in_wall_to_stay_put(tilt);
}

Test(lock, can_be_set_and_cleared_between_steps)
{
    carom_world *const world = world_with(G);
    const body b = ADD(world, ball(1), .v = {1, 2, 3});
    OK(carom_body_set_locks(world, b.id, CAROM_LOCK_LINEAR_Y));
    run(world, 60);
    NEAR_VEC(position(b), ((vec){1, 0, 3}), 1e-5);
    OK(carom_body_set_locks(world, b.id, 0));
    run(world, 60);
    NEAR_VEC(velocity(b), ((vec){1, -G, 3}), 1e-3);
    carom_world_destroy(world);
}

Test(lock, a_hinged_body_rotates_with_its_moment_about_the_hinge)
{
    carom_world *const world = world_with(0);
    const ref_quat turn = turn_about((vec){1, 2, 0}, 0.8);
    const body b = ADD(world, box(0.1, 0.4, 0.9), .turn = turn, .mass = 3, .locks = CAROM_LOCK_TO_XY_PLANE);
    const vec z = ref_unrotate(turn, Z_AXIS);
    const double moment = z.x * z.x * (0.16 + 0.81) + z.y * z.y * (0.01 + 0.81) + z.z * z.z * (0.01 + 0.16);
    OK(carom_body_apply_angular_impulse(world, b.id, (carom_vec3){5, 6, 1}));
    run(world, 30);
    NEAR(spin(b).z, 1 / moment, 1e-4);
    carom_world_destroy(world);
}

Test(kinematic, keeps_its_velocity_through_anything)
{
    carom_world *const world = world_with(G);
    const body pusher = ADD(world, cube(0.5), CAROM_KINEMATIC, {0, 0.5, 0}, .v = {2, 0, 0});
    ADD(world, cube(0.1), CAROM_STATIC, {0.7, 0.5, 0});
    ADD_FLOOR(world, 20, .mu = 0.5);
    const body pushed = ADD(world, cube(0.4), .at = {2, 0.4, 0}, .mass = 1e5, .mu = 0.5);
    run(world, 120);
    NEAR_VEC(position(pusher), ((vec){4, 0.5, 0}), 1e-5);
    NEAR(position(pushed).x, 4.9, 1e-3);
    carom_world_destroy(world);
}

Test(kinematic, a_head_on_push_sends_a_box_straight)
{
    carom_world *const world = world_with(G);
    ADD(world, cube(0.5), CAROM_KINEMATIC, {0, 0.5, 0}, .v = {2, 0, 0});
    ADD_FLOOR(world, 20, .mu = 0.5);
    const body pushed = ADD(world, cube(0.4), .at = {2, 0.4, 0}, .mu = 0.5);
    run(world, 120);
    NEAR_VEC(position(pushed), ((vec){4.9, 0.4, 0}), 5e-3);
    carom_world_destroy(world);
}

Test(kinematic, a_platform_carries_its_load)
{
    FOR(across, 0, 1e-3, 3, 40)
    FOR(up, -20, 0, 2, 20)
    FOR(e, 0, 0.7)
    {
        in_case("%g m/s across, %g up, e %g", across, up, e);
        carom_world *const world = world_with(G);
        const vec v = {across, up, 0};
        const body platform = ADD(world, box(2, 0.1, 2), CAROM_KINEMATIC, .v = v, .e = e, .mu = 0.6);
        const body load = ADD(world, cube(0.25), .at = {0, 0.35, 0}, .v = v, .e = e, .mu = 0.6);
        run(world, 120);
        NEAR_VEC(ref_sub(position(load), position(platform)), ((vec){0, 0.35, 0}), 1e-3);
        carom_world_destroy(world);
    }
}

Test(kinematic, a_turntable_carries_its_load_round)
{
    carom_world *const world = world_with(G);
    ADD(world, box(3, 0.1, 3), CAROM_KINEMATIC, .w = {0, 1, 0}, .mu = 0.8);
    const body load = ADD(world, cube(0.25), .at = {2, 0.35, 0}, .v = {0, 0, -2}, .w = {0, 1, 0}, .mu = 0.8);
    run(world, 600);
    NEAR_VEC(position(load), ((vec){2 * cos(10), 0.35, -2 * sin(10)}), 0.05);
    carom_world_destroy(world);
}

Test(force, a_steady_one_accelerates_a_body_and_lets_it_sleep)
{
    carom_world *const world = sleepy_world(0);
    ADD_FLOOR(world, 10, .mu = 0.6);
    const body b = ADD(world, cube(0.5), .at = {0, 1, 0}, .mass = 3, .mu = 0.6);
    const carom_vec3 weight = {0, -30, 0}, torque = {0, 0.05f, 0};
    for (int step = 0; step < 120; step++) {
        OK(carom_body_apply_steady_force(world, b.id, weight, torque));
        run(world, 1);
        if (step != 0) continue;
        NEAR(velocity(b).y, -10 * DT, 1e-6);
        NEAR(spin(b).y, 0.1 * DT, 1e-7);
    }
    HOLDS(is_asleep(b));
    NEAR(position(b).y, 0.5, 2e-3);
    /* None has built up during its sleep. */
    put(b, (vec){0, 5, 0});
    run(world, 1);
    EQUAL(speed(b), 0);
    REFUSED_CLEANLY(world, carom_body_apply_steady_force(world, b.id, weight, (carom_vec3){NAN, 0, 0}),
                    CAROM_INVALID_ARGUMENT, "torque.x");
    carom_world_destroy(world);
}
