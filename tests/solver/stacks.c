/* Stacks stand, and are as stiff in a large island as alone. */
#include "kit/event_log.h"
#include "kit/ground.h"

#include <math.h>

Test(stacks, stand_however_tall_or_small)
{
    const double cases[][2] = {{1, 20}, {1, 40}, {0.2, 25}, {0.016, 10}, {0.01, 15}, {20, 20}}; /* side, count */
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        const double side = cases[k][0], count = cases[k][1];
        in_case("%g cubes of %g m", count, side);
        random_source random = {k};
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 100 * side, .mu = 0.6);
        body top = {0};
        for (int i = 0; i < count; i++)
            top = ADD(world, cube(side / 2), .at = {any_between(&random, -0.01, 0.01) * side, (i + 0.5) * side, 0},
                      .mu = 0.6);
        const vec start = position(top);
        run(world, 360);
        NEAR_VEC(position(top), start, 0.01 * count * side);
        AT_MOST(speed(top), 0.05 * side);
        carom_world_destroy(world);
    }
}

Test(stacks, bear_a_box_far_heavier_than_themselves)
{
    FOR(ratio, 10, 100, 1000)
    FOR(under, 1, 3)
    {
        in_case("%g times the mass of each of %g", ratio, under);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = 0.6);
        for (int i = 0; i < under; i++) ADD(world, cube(0.5), .at = {0, i + 0.5, 0}, .mass = 1, .mu = 0.6);
        const body heavy = ADD(world, cube(0.5), .at = {0.02, under + 0.5, 0}, .mass = ratio, .mu = 0.6);
        run(world, 240);
        NEAR_VEC(position(heavy), ((vec){0.02, under + 0.5, 0}), 0.02 * under);
        AT_MOST(speed(heavy), 0.02);
        carom_world_destroy(world);
    }
}

Test(stacks, throw_back_no_heavy_box_that_lands_on_a_light_one)
{
    FOR(ratio, 100, 1000)
    FOR(landing_speed, 3, 6, 9)
    {
        in_case("%g times the mass, at %g m/s", ratio, landing_speed);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = 0.6);
        ADD(world, cube(0.2), .at = {0, 0.2, 0}, .mass = 1, .mu = 0.6);
        const body heavy =
            ADD(world, cube(0.2), .at = {0.01, 0.7, 0}, .v = {0, -landing_speed, 0}, .mass = ratio, .mu = 0.6);
        run(world, 3);
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            AT_MOST(position(heavy).y, 0.7);
        }
        NEAR(position(heavy).y, 0.6, 0.02);
        carom_world_destroy(world);
    }
}

/* How far the top of a stack of unit cubes sinks at the most. A square carpet of cubes lies flush with its lowest. */
static double sinking(double ratio, int under, int carpet_side)
{
    carom_world *const world = world_with(G);
    ADD_FLOOR(world, 100, .mu = 0.6);
    for (int i = 0; i < under; i++) ADD(world, cube(0.5), .at = {0, i + 0.5, 0}, .mass = 1, .mu = 0.6);
    const body heavy = ADD(world, cube(0.5), .at = {0, under + 0.5, 0}, .mass = ratio, .mu = 0.6);
    for (int x = 1; x <= carpet_side; x++)
        for (int z = 0; z < carpet_side; z++) ADD(world, cube(0.5), .at = {x, 0.5, z}, .mass = 1, .mu = 0.6);
    double deepest = 0;
    for (int step = 0; step < 45; step++) {
        run(world, 1);
        deepest = fmax(deepest, under + 0.5 - position(heavy).y);
    }
    carom_world_destroy(world);
    return deepest;
}

Test(stacks, sink_no_further_for_touching_many_other_bodies)
{
    FOR(ratio, 100, 1000)
    FOR(under, 1, 3)
    FOR(carpet_side, 10, 32)
    {
        in_case("%g times the mass of each of %g, by %g squared", ratio, under, carpet_side);
        const double alone = sinking(ratio, (int)under, 0);
        AT_MOST(alone, 0.03);
        AT_MOST(sinking(ratio, (int)under, (int)carpet_side), alone + 0.02);
    }
}

enum { MAX_BRICKS = 410 };

/* In running bond: every other row has a half brick at each end. Returns the count. */
static int lay_wall(carom_world *world, int columns, int rows, body bricks[MAX_BRICKS])
{
    int count = 0;
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < columns + row % 2; i++) {
            const double left = fmax(i - row % 2 * 0.5, 0) / 2, right = fmin(i + 1 - row % 2 * 0.5, columns) / 2;
            bricks[count++] = ADD(world, box((right - left) / 2, 0.125, 0.15),
                                  .at = {(left + right) / 2, 0.25 * (row + 0.5), 0}, .mu = 0.6);
        }
    }
    return count;
}

Test(stacks, of_bricks_stand_as_walls_and_sleep)
{
    FOR(rows, 12, 20, 30)
    {
        in_case("%g rows", rows);
        carom_world *const world = sleepy_world(G);
        ADD_FLOOR(world, 100, .mu = 0.6);
        body bricks[MAX_BRICKS];
        vec starts[MAX_BRICKS];
        const int count = lay_wall(world, rows > 20 ? 6 : 20, (int)rows, bricks);
        for (int i = 0; i < count; i++) starts[i] = position(bricks[i]);
        run(world, 300);
        EQUAL(stats_of(world).sleeping_body_count, count);
        for (int i = 0; i < count; i++)
            AT_MOST(hypot(position(bricks[i]).x - starts[i].x, position(bricks[i]).z), 0.01);
        carom_world_destroy(world);
    }
}

Test(stacks, of_bricks_do_not_flutter_while_awake)
{
    FOR(columns, 9, 15)
    {
        in_case("%g columns", columns);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 100, .mu = 0.6);
        body bricks[MAX_BRICKS];
        const int count = lay_wall(world, (int)columns, 18, bricks);
        run(world, 400);
        for (int i = 0; i < count; i++) AT_MOST(speed(bricks[i]), 1e-3);
        carom_world_destroy(world);
    }
}

/* A round face gives other points each time, and a fine mesh gives many manifolds. */
Test(stacks, of_cylinders_come_to_rest_on_any_ground)
{
    FOR(cells, 1, 4, 40)
    FOR(count, 4, 7)
    {
        in_case("%g on %g cells", count, cells);
        carom_world *const world = sleepy_world(G);
        add_ground(world, cells > 1 ? MESH_GROUND : BOX_TILES, (int)cells, 2, UNTURNED, 0, 0.6);
        body top = {0};
        for (int i = 0; i < count; i++)
            top = ADD_SHAPE(world, shape_of_kind(A_CYLINDER, 0.3), .at = {i ? 0.05 : 0.013, 0.301 + 0.6 * i, 0.02},
                            .turn = turn_about(Y_AXIS, 0.3 * i), .mu = 0.6);
        run(world, 240);
        EQUAL(stats_of(world).sleeping_body_count, count);
        AT_MOST(hypot(position(top).x - 0.05, position(top).z - 0.02), 0.01);
        carom_world_destroy(world);
    }
}
