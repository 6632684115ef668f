/* Each kind of joint in a scene with a closed form. */
#include "kit/joints.h"

Test(joint_kinds, leave_free_only_their_own_axes)
{
    const uint32_t free[] = {[BALL_JOINT] = 070, [HINGE] = 040, [SLIDER] = 001, [WELD] = 0, [GENERAL] = 077};
    random_source random = {1};
    for (joint_kind kind = 0; kind < JOINT_KINDS; kind++)
        for (int trial = 0; trial < 20; trial++) {
            in_case("kind %d, trial %d", kind, trial);
            carom_world *const world = world_with(0);
            body pair[2];
            for (int i = 0; i < 2; i++) {
                part wanted = {.shape = random_form(&random, 0.2, 0.6)};
                wanted.at = any_direction(&random, 0.5);
                wanted.turn = any_turn(&random);
                wanted.v = any_direction(&random, 1);
                wanted.w = any_direction(&random, 2);
                pair[i] = add_part(world, wanted);
            }
            const vec linear = ref_add(momentum(pair[0]), momentum(pair[1]));
            const vec angular = ref_add(angular_momentum(pair[0]), angular_momentum(pair[1]));
            const double total = mass(pair[0]) + mass(pair[1]), loose = energy(world);
            const joint j = join(kind, pair[0], pair[1], ZERO, any_turn(&random));
            run(world, 5);
            const double joined = energy(world);
            run(world, 115);
            for (carom_joint_axis axis = CAROM_ALONG_X; axis <= CAROM_ABOUT_Z; axis++)
                if (free[kind] >> axis & 1)
                    AT_LEAST(fabs(measured(j, axis)), 1e-3);
                else if (kind != HINGE || axis < CAROM_ABOUT_X)
                    NEAR(measured(j, axis), 0, 1e-3);
            if (kind == HINGE) AT_MOST(measured(j, CAROM_SWING_Z), 1e-3);
            NEAR_VEC(ref_add(momentum(pair[0]), momentum(pair[1])), linear, 1e-4 * total);
            NEAR_VEC(ref_add(angular_momentum(pair[0]), angular_momentum(pair[1])), angular, 5e-3 * total);
            AT_MOST(joined, 1.002 * loose);
            BETWEEN(energy(world) / joined, 0.97, 1.005);
            carom_world_destroy(world);
        }
}

Test(hinges, turn_about_the_chosen_axis_within_their_range_against_friction)
{
    FOR(index, 0, 1, 2)
    FOR(upper, 0.5, 3)
    {
        in_case("axis %g, up to %g", index, upper);
        carom_world *const world = world_with(0);
        const vec axis = (const vec[]){X_AXIS, Y_AXIS, Z_AXIS}[(int)index], arm = ref_cross(axis, (vec){1, 1, 1});
        const body door = ADD(world, ball(0.5), .at = arm, .v = ref_cross(ref_scale(axis, 2), arm),
                              .w = ref_scale(axis, 2), .mass = 1);
        carom_hinge_joint_def def = carom_hinge_joint_def_default();
        def.b = frame_on(door, ZERO, UNTURNED);
        def.axis = CAROM_ABOUT_X + (int)index;
        def.lower = -1;
        def.upper = (float)upper;
        def.friction = 2 * 2.1f; /* twice the inertia about the hinge, so it turns by 1 rad */
        OK(carom_joint_create_hinge(world, &def, NULL));
        run(world, 90);
        NEAR_VEC(position(door), ref_rotate(turn_about(axis, fmin(upper, 1)), arm), 0.01);
        carom_world_destroy(world);
    }
}

Test(hinges, carry_a_fast_wheel)
{
    FOR(rate, 100, 300, 1000)
    FOR(on_a_body, 0, 1)
    FOR(is_flat, 0, 1)
    {
        in_case("%g rad/s, on a body %g, flat %g", rate, on_a_body, is_flat);
        carom_world *const world = world_with(on_a_body ? 0 : G);
        const body base = on_a_body ? ADD(world, cube(1), .at = {0, 0, -1}, .mass = 500) : GROUND(world);
        const body wheel =
            ADD(world, is_flat ? box(0.3, 0.3, 0.1) : ball(0.3), .at = {0, 0, 0.2}, .w = {0, 0, rate}, .mass = 20);
        const joint axle = join(HINGE, base, wheel, ZERO, UNTURNED);
        OK(carom_body_apply_angular_impulse(world, wheel.id, (carom_vec3){1, 0, 0}));
        for (int step = 0; step < 300; step++) {
            run(world, 1);
            AT_MOST(measured(axle, CAROM_SWING_Z), 0.01);
            AT_MOST(measured(axle, CAROM_DISTANCE), 2e-3);
        }
        NEAR(measured_rate(axle, CAROM_ABOUT_Z), rate, 0.01 * rate);
        carom_world_destroy(world);
    }
}

Test(sliders, run_down_a_slope_against_friction_to_their_stop)
{
    FOR(index, 0, 1, 2)
    FOR(friction, 0, 3, 30)
    {
        in_case("axis %g, friction %g", index, friction);
        carom_world *const world = world_with(G);
        const ref_quat tilt = turn_about((vec){1, 0.3, -1}, 0.8);
        const vec rail = ref_rotate(tilt, (const vec[]){X_AXIS, Y_AXIS, Z_AXIS}[(int)index]), start = {0.3, 0.2, 0.1};
        const body cart = ADD(world, box(0.2, 0.3, 0.4), .at = start, .mass = 2);
        carom_slider_joint_def def = carom_slider_joint_def_default();
        def.a.rotation = narrow_turn(tilt);
        def.b = frame_on(cart, ZERO, tilt);
        def.axis = CAROM_ALONG_X + (int)index;
        def.lower = -2;
        def.upper = 2;
        def.friction = (float)friction;
        OK(carom_joint_create_slider(world, &def, NULL));
        const double pull = copysign(fmax(G * fabs(rail.y) - friction / 2, 0), -rail.y);
        run(world, 30);
        NEAR_VEC(position(cart), along(start, rail, pull / 8), 0.012);
        run(world, 120);
        NEAR_VEC(position(cart), along(start, rail, pull == 0 ? 0 : copysign(2, pull)), 3e-3);
        AT_MOST(angle_between(rotation(cart), UNTURNED), 2e-3);
        carom_world_destroy(world);
    }
}

Test(ball_joints, keep_within_their_cone_and_twist)
{
    random_source random = {2};
    for (int trial = 0; trial < 40; trial++) {
        in_case("trial %d", trial);
        carom_world *const world = world_with(G);
        const body limb = ADD(world, box(0.3, 0.06, 0.08), .at = {0.3, 0, 0});
        carom_ball_joint_def def = carom_ball_joint_def_default();
        def.b = frame_on(limb, ZERO, UNTURNED);
        def.max_swing = random_float(&random, 0.2f, 1.5f);
        def.lower_twist = -0.3f;
        def.upper_twist = 0.5f;
        def.friction = 0.3f;
        joint j = {.world = world};
        OK(carom_joint_create_ball(world, &def, &j.id));
        OK(carom_body_set_velocity(world, limb.id, narrow(ZERO), narrow(any_direction(&random, 20))));
        for (int step = 0; step < 240; step++) {
            run(world, 1);
            const ref_quat q = rotation(limb);
            AT_MOST(acos(ref_rotate(q, X_AXIS).x), def.max_swing + 0.02);
            BETWEEN(2 * atan(q.x / q.w), -0.32, 0.52);
        }
        NEAR(measured(j, CAROM_SWING_X), def.max_swing, 0.05);
        carom_world_destroy(world);
    }
}

Test(distance_joints, push_only_as_a_rod_and_pull_as_a_rope_too)
{
    FOR(least, 0, 1)
    {
        carom_world *const world = world_with(G);
        const body weight = ADD(world, ball(0.1), .at = Y_AXIS, .mass = 3);
        const joint j = tie(GROUND(world), ZERO, weight, Y_AXIS, least, 1, RIGID);
        run(world, 30);
        NEAR(position(weight).y, least ? 1 : 1 - G / 8, 1e-3);
        run(world, 60);
        NEAR(position(weight).y, least ? 1 : -1, 1e-3);
        NEAR_VEC(force_of(j), ref_scale(Y_AXIS, 3 * G), 0.05);
        carom_world_destroy(world);
    }
}

Test(distance_joints, as_springs_sag_by_weight_over_stiffness)
{
    FOR(least, 0, 1)
    FOR(weight_mass, 0.01, 1, 100)
    {
        in_case("from %g, %g kg", least, weight_mass);
        carom_world *const world = world_with(G);
        const body weight = ADD(world, ball(0.1), .at = {0, -1, 0}, .mass = weight_mass);
        tie(GROUND(world), ZERO, weight, position(weight), least, 1,
            (carom_spring){(float)(50 * weight_mass), (float)(10 * weight_mass), 0});
        run(world, 180);
        NEAR(position(weight).y, -1 - G / 50, 1e-3);
        AT_MOST(speed(weight), 1e-3);
        carom_world_destroy(world);
    }
}

Test(joint_kinds, follow_a_turning_kinematic_body_at_either_end)
{
    FOR(kind, HINGE, WELD)
    FOR(end, 0, 1)
    {
        in_case("kind %g, end %g", kind, end);
        carom_world *const world = world_with(0);
        const body table = ADD(world, cube(0.5), CAROM_KINEMATIC, .w = {0, 3, 0});
        const body rider = ADD(world, ball(0.2), .at = {2, 0, 0}, .v = {0, 0, -6}, .w = {0, 3, 0}, .mass = 5);
        const joint j = join((joint_kind)kind, end ? rider : table, end ? table : rider, (vec){1.5, 0, 0}, UNTURNED);
        run(world, 120);
        NEAR_VEC(position(rider), ref_rotate(turn_about(Y_AXIS, 6), (vec){2, 0, 0}), 5e-3);
        NEAR(ref_length(force_of(j)), 5 * 9 * 2, 1);
        carom_world_destroy(world);
    }
}
