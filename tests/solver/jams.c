/* A kinematic body carries and pushes with any force that this needs, and passes into what it jams. */
#include "kit/shapes.h"
#include "kit/world.h"

#include <math.h>

Test(jams, a_press_does_not_shoot_out_what_it_squeezes)
{
    enum { LAYERS = 3, STROKE = 12 };
    const double half = 0.075, press_speed = 1.5;
    random_source random = {22};
    for (int trial = 0; trial < 10; trial++) {
        in_case("trial %d", trial);
        const double mu = any_between(&random, 0, 1);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = mu);
        body layers[LAYERS];
        for (int i = 0; i < LAYERS; i++)
            layers[i] =
                ADD(world, box(0.3, half, 0.3), .at = {0, (2 * i + 1) * half, 0}, .mu = mu,
                    .turn = turn_about(Y_AXIS, any_between(&random, 0, 3)), .mass = any_between(&random, 1, 10));
        const double lowest = 2 * LAYERS * half * any_between(&random, 0.67, 0.85);
        const body press =
            ADD(world, box(4, 0.5, 4), CAROM_KINEMATIC, {0, lowest + 0.5 + press_speed * STROKE * DT, 0}, .mu = mu);
        FOR(direction, -1, 0, 0, 1, 1, 1)
        {
            OK(carom_body_set_linear_velocity(world, press.id, (carom_vec3){0, (float)(direction * press_speed), 0}));
            for (int step = 0; step < STROKE; step++) {
                run(world, 1);
                for (int i = 0; i < LAYERS; i++) AT_MOST(speed(layers[i]), 4 * press_speed);
            }
        }
        carom_world_destroy(world);
    }
}

/* The light disc sinks into its neighbours, so the contact with the press stays shallow while its load grows. */
Test(jams, a_press_that_waits_stores_no_energy_in_a_stack)
{
    enum { LAYERS = 3 };
    const double half = 0.0827, press_speed = 2.27, masses[LAYERS] = {80, 1.75, 6.5};
    for (int trial = 0; trial < 8; trial++) {
        in_case("trial %d", trial);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = 0.9);
        body layers[LAYERS];
        for (int i = 0; i < LAYERS; i++)
            layers[i] = ADD_SHAPE(world, cylinder(0.42f, (float)half), .at = {0, (2 * i + 1) * half, 0}, .mu = 0.9,
                                  .mass = masses[i]);
        const double lowest = 0.39 + 0.005 * trial;
        const body press = ADD(world, box(4, 0.5, 4), CAROM_KINEMATIC, {0, lowest + 0.5 + press_speed * 14 * DT, 0},
                               .v = {0, -press_speed, 0}, .mu = 0.9);
        run(world, 14);
        OK(carom_body_set_linear_velocity(world, press.id, (carom_vec3){0, 0, 0}));
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            for (int i = 0; i < LAYERS; i++) AT_MOST(speed(layers[i]), press_speed);
        }
        carom_world_destroy(world);
    }
}

/* Each bounce off the press adds twice its speed, and in the last of the gap they come ever faster. */
Test(jams, a_press_bounds_the_speed_of_an_elastic_ball)
{
    const double radius = 0.1, press_speed = 1;
    carom_world *const world = world_with(0);
    ADD_FLOOR(world, 50, .e = 1);
    const body squeezed = ADD(world, ball(radius), .at = {0, radius, 0}, .e = 1);
    ADD(world, box(4, 0.5, 4), CAROM_KINEMATIC, {0, 2 * radius + 0.502, 0}, .v = {0, -press_speed, 0}, .e = 1);
    for (int step = 0; step < 3; step++) {
        run(world, 1);
        AT_MOST(speed(squeezed), 4 * press_speed);
        AT_MOST(stats_of(world).impact_count, 100);
    }
    carom_world_destroy(world);
}

/* The blade leaves less room than a ball needs, as a screw does in its casing. */
Test(jams, a_blade_forces_no_ball_through_a_thin_casing)
{
    enum { BALLS = 6 };
    const vec half = {1, 0.15, 1};
    random_source random = {23};
    FOR(rate, 1, 3)
    FOR(mu, 0.2, 0.8)
    {
        in_case("%g rad/s, mu %g", rate, mu);
        carom_world *const world = world_with(G);
        add_room(world, half, 0.02, 0, mu);
        ADD(world, box(0.95, 0.15, 0.02), CAROM_KINEMATIC, .w = {0, rate, 0}, .mu = mu);
        body balls[BALLS];
        for (int i = 0; i < BALLS; i++)
            balls[i] = ADD(world, ball(0.1), .at = {0.3 * i - 0.75, -0.05, any_between(&random, 0.5, 0.85)}, .mu = mu);
        for (int step = 0; step < 360; step++) {
            run(world, 1);
            for (int i = 0; i < BALLS; i++) {
                AT_MOST(fmax(fabs(position(balls[i]).x), fabs(position(balls[i]).z)), half.x);
                AT_MOST(fabs(position(balls[i]).y), half.y);
                AT_MOST(speed(balls[i]), 4 * rate);
            }
        }
        carom_world_destroy(world);
    }
}

Test(jams, a_press_that_stops_leaves_what_it_trapped_above_the_floor)
{
    FOR(stroke, 0.05, 0.1, 0.2)
    {
        in_case("%g m deep", stroke);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = 0.6);
        const body crate = ADD(world, cube(0.15), .at = {0, 0.15, 0}, .mu = 0.6);
        const body press = ADD(world, box(1, 0.5, 1), CAROM_KINEMATIC, {0, 0.8, 0}, {0, -stroke, 0}, .mu = 0.6);
        run(world, 60);
        OK(carom_body_set_linear_velocity(world, press.id, (carom_vec3){0}));
        run(world, 60);
        AT_LEAST(bottom(crate), -0.01);
        carom_world_destroy(world);
    }
}

/* Each jaw needs five times the box's weight. */
Test(jams, jaws_lift_a_slippery_box)
{
    carom_world *const world = world_with(G);
    const body held = ADD(world, cube(0.1), .mu = 0.1);
    FOR(side, -1, 1) ADD(world, cube(0.1), CAROM_KINEMATIC, {0.1991 * side, 0, 0}, {0, 0.05, 0}, .mu = 0.1);
    run(world, 120);
    NEAR(position(held).y, 0.1, 0.02);
    carom_world_destroy(world);
}

Test(jams, a_lift_carries_any_load_that_rubs_on_its_shaft)
{
    FOR(load, 1, 1e3, 1e6)
    FOR(lift_speed, 0.5, 5)
    {
        in_case("%g kg at %g m/s", load, lift_speed);
        carom_world *const world = world_with(G);
        ADD(world, box(0.5, 50, 2), CAROM_STATIC, {1, 0, 0}, .mu = 0.5);
        const body lift = ADD(world, box(0.5, 0.5, 2), CAROM_KINEMATIC, {0, -0.5, 0}, {0, lift_speed, 0}, .mu = 0.5);
        ADD(world, cube(0.5), .at = {0, 0.5, 0}, .mass = load, .mu = 0.5);
        const body top = ADD(world, cube(0.5), .at = {0, 1.5, 0}, .mass = load, .mu = 0.5);
        run(world, 120);
        NEAR(position(top).y - position(lift).y, 2, 0.01);
        carom_world_destroy(world);
    }
}

Test(jams, a_blade_pushes_a_row_of_crates_over_a_rough_floor)
{
    enum { CRATES = 5 };
    FOR(blade_speed, 0.2, 2)
    FOR(mu, 0.3, 0.9)
    {
        in_case("%g m/s, mu %g", blade_speed, mu);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = mu);
        const body blade = ADD(world, box(0.1, 0.2, 2), CAROM_KINEMATIC, {-0.6, 0.25, 0}, {blade_speed, 0, 0});
        body last;
        for (int i = 0; i < CRATES; i++) last = ADD(world, box(0.5, 0.25, 0.5), .at = {i, 0.25, 0}, .mu = mu);
        run(world, 120);
        NEAR(position(last).x - position(blade).x, CRATES - 0.4, 0.02);
        carom_world_destroy(world);
    }
}
