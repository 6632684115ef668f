/* Impacts of one moment are one problem, so a symmetric blow has a symmetric outcome. */
#include "kit/ground.h"

#include <math.h>

static vec mirrored(vec v) { return (vec){-v.x, v.y, v.z}; }

Test(simultaneous, a_ball_that_hits_two_at_once_splits_its_blow)
{
    const double r = POOL_RADIUS, share = sqrt(3) / 5;
    carom_world *const world = world_with(0);
    const body cue = ADD(world, ball(r), .at = {0, 0, -0.3}, .v = {0, 0, 1}, .e = 1);
    const body left = ADD(world, ball(r), .at = {-r, 0, 0}, .e = 1),
               right = ADD(world, ball(r), .at = {r, 0, 0}, .e = 1);
    run(world, 30);
    NEAR_VEC(velocity(cue), ((vec){0, 0, -0.2}), 1e-3);
    NEAR_VEC(velocity(left), ((vec){-share, 0, 0.6}), 1e-3);
    NEAR_VEC(velocity(right), ((vec){share, 0, 0.6}), 1e-3);
    carom_world_destroy(world);
}

/* Solved as one problem, the two impacts would throw the first ball back. */
Test(simultaneous, a_much_slower_impact_waits_for_the_blow_to_pass)
{
    const double r = 0.5, time = 0.0517, fast = 5, slow = 0.25;
    carom_world *const world = world_with(0);
    const body first = ADD(world, ball(r), .at = {-2 * r - fast * time, 0, 0}, .v = {fast, 0, 0}, .e = 1);
    const body middle = ADD(world, ball(r), .e = 1);
    const body last = ADD(world, ball(r), .at = {2 * r + slow * time, 0, 0}, .v = {-slow, 0, 0}, .e = 1);
    run(world, 10);
    NEAR(velocity(first).x, -slow, 0.01);
    NEAR(velocity(middle).x, 0, 0.01);
    NEAR(velocity(last).x, fast, 0.01);
    carom_world_destroy(world);
}

Test(simultaneous, a_rack_that_is_hit_dead_centre_breaks_evenly)
{
    enum { ROWS = 5 };
    FOR(e, 0.85, 1)
    FOR(mu, 0, 0.06)
    {
        in_case("e %g, mu %g", e, mu);
        const double r = (float)POOL_RADIUS;
        carom_world *const world = world_with(0);
        ADD(world, ball(r), .at = {0, 0, -0.1}, .v = {0, 0, 6}, .e = e, .mu = mu);
        body rack[ROWS][ROWS];
        for (int row = 0; row < ROWS; row++)
            for (int i = 0; i <= row; i++)
                rack[row][i] = ADD(world, ball(r), .at = {(2 * i - row) * r, 0, row * sqrt(3) * r}, .e = e, .mu = mu);
        const double before = energy(world);
        run(world, 3);
        for (int row = 0; row < ROWS; row++)
            for (int i = 0; i <= row; i++)
                NEAR_VEC(velocity(rack[row][i]), mirrored(velocity(rack[row][row - i])), 0.03);
        AT_LEAST(speed(rack[ROWS - 1][0]), 0.5);
        BETWEEN(energy(world) / before, e == 1 && mu == 0 ? 0.999 : 0.3, 1.001);
        carom_world_destroy(world);
    }
}

Test(simultaneous, a_bar_throws_two_mirror_images_alike)
{
    random_source random = {11};
    FOR(bar_mass, 0.01, 1, 100)
    for (int trial = 0; trial < 20; trial++) {
        in_case("a bar of %g kg, trial %d", bar_mass, trial);
        const double e = any_between(&random, 0.1, 1), mu = any_between(&random, 0, 0.8);
        const ref_quat turn = any_turn(&random);
        carom_world *const world = world_with(0);
        const body bar =
            ADD(world, box(1, 0.4, 0.1), .at = {0, 0, 0.6}, .v = {0, 0, -5}, .mass = bar_mass, .e = e, .mu = mu);
        const body right =
            ADD(world, box(0.2, 0.1, 0.15), .at = {0.6, 0, 0}, .turn = turn, .mass = 1, .e = e, .mu = mu);
        const body left = ADD(world, box(0.2, 0.1, 0.15), .at = {-0.6, 0, 0},
                              .turn = {turn.x, -turn.y, -turn.z, turn.w}, .mass = 1, .e = e, .mu = mu);
        for (int step = 0; step < 10 && speed(right) == 0; step++) run(world, 1);
        AT_LEAST(speed(right), 0.01);
        NEAR_VEC(velocity(left), mirrored(velocity(right)), 0.05);
        NEAR(velocity(bar).x, 0, 0.05);
        carom_world_destroy(world);
    }
}

/* They meet corner to corner, and tumble against each other. Each further meeting would multiply any difference. */
Test(simultaneous, mirror_images_that_then_meet_each_other_part_evenly)
{
    random_source random = {12};
    FOR(e, 0, 0.5)
    for (int trial = 0; trial < 40; trial++) {
        in_case("e %g, trial %d", e, trial);
        const double mu = any_between(&random, 0, 0.8), inwards = any_between(&random, 0.5, 2);
        const ref_quat turn = any_turn(&random);
        carom_world *const world = world_with(0);
        ADD(world, ball(0.7), .at = {0, 0, 1.1}, .v = {0, 0, -5}, .mass = 1, .e = e, .mu = mu);
        const body right = ADD(world, box(0.2, 0.1, 0.15), .at = {0.3, 0, 0}, .v = {-inwards, 0, 0}, .turn = turn,
                               .mass = 1, .e = e, .mu = mu);
        const body left = ADD(world, box(0.2, 0.1, 0.15), .at = {-0.3, 0, 0}, .v = {inwards, 0, 0},
                              .turn = {turn.x, -turn.y, -turn.z, turn.w}, .mass = 1, .e = e, .mu = mu);
        run(world, 8);
        NEAR_VEC(velocity(left), mirrored(velocity(right)), 0.05);
        carom_world_destroy(world);
    }
}

Test(simultaneous, a_box_that_lands_flat_on_a_fine_mesh_stays_down)
{
    FOR(height, 0.1, 0.3, 0.6, 1)
    {
        in_case("from %g m", height);
        carom_world *const world = world_with(G);
        add_ground(world, MESH_GROUND, 20, 1, UNTURNED, 0, 0.6);
        const body crate = ADD(world, cube(0.25), .at = {0.013, 0.25 + height, 0.027},
                               .turn = turn_about(Y_AXIS, 3 * height), .mu = 0.6);
        run(world, (int)(sqrt(2 * height / G) / DT) + 1);
        for (int step = 0; step < 30; step++) {
            run(world, 1);
            NEAR(position(crate).y, 0.25, 5e-4);
        }
        carom_world_destroy(world);
    }
}

/* Each blow makes more, and only the bound per pair ends that. */
Test(simultaneous, a_blast_in_a_wall_takes_a_few_impacts_per_pair)
{
    enum { COLUMNS = 20, ROWS = 8 };
    carom_world *const world = world_with(G);
    ADD_FLOOR(world, 50, .e = 0.1, .mu = 0.6);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int row = i / COLUMNS;
        const vec at = {0.5 * (i % COLUMNS - COLUMNS / 2.0) + 0.12 * (row % 2), 0.125 + 0.25 * row, 0};
        const vec out = ref_sub(at, (vec){0, 1, -1});
        ADD(world, box(0.245, 0.125, 0.15), .at = at, .v = ref_scale(out, 30 * fmax(1 / ref_length(out) - 0.2, 0)),
            .e = 0.1, .mu = 0.6);
    }
    const double before = energy(world);
    for (int step = 0; step < 5; step++) {
        run(world, 1);
        AT_MOST(stats_of(world).impact_count, 8.0 * stats_of(world).swept_pair_count);
        AT_MOST(energy(world), before);
    }
    carom_world_destroy(world);
}

/* Taken in turn, the light ball's impacts would number several times the ratio of the masses. */
Test(simultaneous, a_pinched_body_stops_a_heavy_one_in_a_few_impacts)
{
    FOR(ratio, 100, 300) FOR(restitution, 0.1, 0.3)
    {
        in_case("ratio %g, restitution %g", ratio, restitution);
        carom_world *const world = world_with(0);
        ADD(world, box(2, 1, 2), .motion = CAROM_STATIC, .at = {0, -1, 0}, .e = restitution);
        const body light = ADD(world, ball(0.05), .at = {0, 0.05, 0}, .mass = 1, .e = restitution);
        const body heavy = ADD(world, ball(0.5), .at = {0, 0.7, 0}, .v = {0, -20, 0}, .mass = ratio, .e = restitution);
        run(world, 1);
        AT_MOST(stats_of(world).impact_count, ratio / 3);
        run(world, 5);
        NEAR(velocity(heavy).y, 0, 1);
        AT_LEAST(position(light).y, 0.04);
        AT_LEAST(position(heavy).y, 0.55);
        carom_world_destroy(world);
    }
}

Test(simultaneous, a_heavy_crate_that_lands_on_a_light_one_stays_on_it)
{
    FOR(ratio, 1, 3, 10, 30) FOR(v, 3, 6, 10) FOR(height, 0.85, 0.92, 1) FOR(aside, 0, 0.05)
    {
        in_case("ratio %g, %g m/s, from %g m, %g m aside", ratio, v, height, aside);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 10, .mu = 0.6);
        ADD(world, cube(0.25), .at = {0, 0.25, 0}, .mass = 1, .mu = 0.6);
        run(world, 20);
        const body heavy = ADD(world, cube(0.25), .at = {aside, height, 0}, .v = {0, -v, 0}, .mass = ratio, .mu = 0.6);
        for (int step = 0; step < 40; step++) {
            run(world, 1);
            AT_MOST(velocity(heavy).y, 0.05 * v);
            AT_LEAST(position(heavy).y, 0.73);
        }
        carom_world_destroy(world);
    }
}
