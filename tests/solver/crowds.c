/* Bodies that are created inside each other part gently, at a cost that grows as their number does. */
#include "kit/world.h"

#include <math.h>

Test(crowds, at_one_point_part_at_a_bounded_speed)
{
    enum { COUNT = 100 };
    random_source random = {21};
    FOR(last_kind, SPHERE, BOX)
    FOR(ratio, 1, 1000)
    {
        in_case("up to kind %g, masses up to %g", last_kind, ratio);
        carom_world *const world = world_with(0);
        body all[COUNT];
        vec places[COUNT] = {0};
        for (int i = 0; i < COUNT; i++)
            all[i] = ADD(world, of_kind(i % ((int)last_kind + 1), 0.2), .turn = any_turn(&random),
                         .mass = pow(ratio, any_between(&random, 0, 1)), .mu = 0.6);
        double fastest = 0;
        for (int step = 0; step < 150; step++) {
            run(world, 1);
            for (int i = 0; i < COUNT; i++) {
                fastest = fmax(fastest, fmax(speed(all[i]), ref_length(ref_sub(position(all[i]), places[i])) / DT));
                places[i] = position(all[i]);
            }
        }
        AT_MOST(fastest, 12);
        for (int i = 0; i < COUNT; i++)
            for (int k = 0; k < i; k++) AT_LEAST(ref_length(ref_sub(places[i], places[k])), 0.15);
        carom_world_destroy(world);
    }
}

Test(crowds, have_a_few_pairs_for_each_body_and_miss_nothing_around_them)
{
    enum { MOST = 1200 };
    FOR(count, 300, MOST)
    FOR(kind, SPHERE, BOX)
    {
        in_case("%g of kind %g", count, kind);
        carom_world *const world = world_with(G);
        ADD(world, box(50, 0.5, 50), CAROM_KINEMATIC, {0, -0.8, 0}, .mu = 0.6);
        body all[MOST];
        for (int i = 0; i < count; i++) all[i] = ADD(world, of_kind((int)kind, 0.2), .mu = 0.6);
        for (int step = 0; step < 30; step++) {
            run(world, 1);
            AT_MOST(stats_of(world).pair_count, 70 * count);
        }
        for (int i = 0; i < count; i++) {
            AT_MOST(speed(all[i]), 12);
            AT_LEAST(position(all[i]).y, -0.3);
        }
        carom_world_destroy(world);
    }
}

Test(crowds, that_are_shot_at_pass_through_no_wall)
{
    enum { COUNT = 160 };
    FOR(motion, CAROM_STATIC, CAROM_KINEMATIC, CAROM_DYNAMIC)
    {
        in_case("a wall of motion %g", motion);
        random_source random = {24};
        carom_world *const world = world_with(0);
        const body wall = ADD(world, box(0.02, 50, 50), (carom_motion)motion, {0.6, 0, 0});
        body all[COUNT];
        for (int i = 0; i < COUNT; i++) all[i] = ADD(world, ball(0.1), .at = any_direction(&random, 0.02));
        ADD(world, ball(0.2), .at = {-0.4, 0, 0}, .v = {60, 0, 0}, .mass = 3000);
        run(world, 3);
        for (int i = 0; i < COUNT; i++) AT_MOST(position(all[i]).x, position(wall).x);
        carom_world_destroy(world);
    }
}

Test(crowds, a_body_created_in_the_foot_of_a_wall_is_not_shot_out)
{
    random_source random = {1};
    for (int i = 0; i < 100; i++) {
        in_case("body %d", i);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 20, .mu = 0.6);
        ADD(world, box(0.5, 2, 3), CAROM_STATIC, {-0.5, 2, 0}, .mu = 0.6);
        const vec at = {any_between(&random, 0.03, 0.2), any_between(&random, 0.03, 0.2), 0};
        const body b = ADD(world, capsule(0.25, 0.3), .at = at, .turn = any_turn(&random), .mu = 0.6);
        double fastest = 0;
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            fastest = fmax(fastest, speed(b));
        }
        AT_MOST(fastest, 5);
        AT_LEAST(bottom(b), -0.01);
        carom_world_destroy(world);
    }
}
