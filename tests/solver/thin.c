/* Bodies whose moments of inertia differ by many thousand times. */
#include "kit/ground.h"

#include <math.h>

Test(thin, a_rod_that_topples_gains_no_energy)
{
    random_source random = {7};
    const double radius = 0.004;
    FOR(kind, A_BOX, A_CAPSULE, A_CYLINDER)
    for (int trial = 0; trial < 10; trial++) {
        in_case("kind %g, trial %d", kind, trial);
        const double half = any_between(&random, 0.5, 2), lean = any_between(&random, 0.05, 1.2);
        const double mu = any_between(&random, 0.1, 1), e = trial % 2 ? any_between(&random, 0, 0.6) : 0,
                     heading = any_between(&random, 0, 6);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = mu, .e = e);
        const form shape = kind == A_BOX ? box(radius, half, radius) : capsule(radius, half);
        const body rod = ADD(world, shape, .at = {0, half * cos(lean) + 3 * radius, 0},
                             .turn = turn_about((vec){cos(heading), 0, sin(heading)}, lean), .mu = mu, .e = e);
        if (kind == A_CYLINDER) {
            carom_shape *cylinder;
            OK(carom_shape_create_cylinder(NULL, (float)radius, (float)half, &cylinder));
            reshape(rod, cylinder);
        }
        const double start = energy(world);
        double least = start;
        for (int step = 0; step < 240; step++) {
            run(world, 1);
            least = fmin(least, energy(world));
            AT_MOST(energy(world) - least, 0.01 * start + mass(rod) * G * 2 * radius);
        }
        BETWEEN(position(rod).y, 0, 2 * radius);
        carom_world_destroy(world);
    }
}

Test(thin, spinning_plates_bounce_before_they_cut_into_each_other)
{
    random_source random = {8};
    FOR(half_thickness, 0.002, 0.01)
    for (int trial = 0; trial < 50; trial++) {
        in_case("half thickness %g, trial %d", half_thickness, trial);
        carom_world *const world = world_with(0);
        body plates[2];
        for (int i = 0; i < 2; i++)
            plates[i] =
                ADD(world, box(0.2, half_thickness, 0.15), .at = {i ? 0.3 : -0.3, 0, 0}, .turn = any_turn(&random),
                    .v = {i ? -3 : 3, 0, 0}, .w = any_direction(&random, 10), .e = 0.5);
        double deepest = 0;
        for (int step = 0; step < 20; step++) {
            run(world, 1);
            deepest = fmin(deepest, gap_between(plates[0], plates[1]));
        }
        AT_LEAST(deepest, -half_thickness);
        AT_MOST(velocity(plates[0]).x, 2.99);
        carom_world_destroy(world);
    }
}
