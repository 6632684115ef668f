/* Bodies that rest on curved surfaces, where the contact point moves as they rock. */
#include "kit/ground.h"

/* A sphere or a lying capsule, whose top is at the origin. */
static void add_dome(carom_world *world, int kind, double radius)
{
    ADD(world, kind == SPHERE ? ball(radius) : capsule(radius, 1), CAROM_STATIC, {0, -radius, 0},
        .turn = turn_about(X_AXIS, acos(0)), .mu = 0.6);
}

Test(rocking, a_box_on_a_dome_gains_no_energy)
{
    FOR(kind, SPHERE, CAPSULE)
    FOR(radius, 0.5, 2, 10)
    FOR(rate, 60, 500)
    {
        in_case("kind %g, radius %g, %g Hz", kind, radius, rate);
        carom_world *const world = world_with(G);
        add_dome(world, (int)kind, radius);
        const body crate = ADD(world, box(0.3, 0.1, 0.3), .at = {0.02, 0.1, 0}, .mass = 1, .mu = 0.6);
        const double start = energy(world);
        double max_spin[4] = {0};
        for (int step = 0; step < 4 * rate; step++) {
            OK(carom_world_step(world, (float)(1 / rate)));
            AT_MOST(energy(world), start + 2e-4);
            max_spin[step / (int)rate] = fmax(max_spin[step / (int)rate], ref_length(spin(crate)));
        }
        AT_MOST(max_spin[3], max_spin[0]);
        NEAR(position(crate).y, 0.1, 2e-3);
        carom_world_destroy(world);
    }
}

Test(rocking, shapes_land_and_lie_still_all_round_a_large_sphere)
{
    random_source random = {3};
    FOR(radius, 20, 100, 1000)
    FOR(kind, CAPSULE, BOX)
    FOR(y, -1, -0.3, 0.5, 1)
    {
        in_case("radius %g, kind %g, at a height of %g radii", radius, kind, y);
        const ref_quat turn = turn_about(ref_rotate(turn_about(Y_AXIS, any_between(&random, 0, 6)), X_AXIS), acos(y));
        const vec up = ref_rotate(turn, Y_AXIS);
        carom_world *const world = world_with(0);
        OK(carom_world_set_gravity(world, narrow(ref_scale(up, -G))));
        ADD(world, ball(radius), CAROM_STATIC, .mu = 0.6);
        const body b =
            ADD(world, kind == BOX ? box(0.3, 0.1, 0.3) : capsule(0.1, 0.3), .at = ref_scale(up, radius + 0.6),
                .turn = ref_compose(turn, turn_about(Z_AXIS, kind == BOX ? 0.2 : 1.3)), .mass = 1, .mu = 0.6,
                .rolling = 0.01, .spinning = 0.01);
        run(world, 180);
        AT_MOST(ref_length(spin(b)), 0.01);
        NEAR(ref_length(position(b)), radius + 0.1, 1e-3);
        carom_world_destroy(world);
    }
}

Test(rocking, a_die_or_a_coin_lies_still_on_a_sphere)
{
    FOR(radius, 0.05, 0.11, 0.4)
    FOR(half_height, 0.001, 0.01)
    {
        in_case("radius %g, half a height of %g", radius, half_height);
        carom_world *const world = world_with(G);
        add_dome(world, SPHERE, radius);
        const body b = ADD(world, box(0.01, half_height, 0.01), .at = {5e-4, half_height, 3e-4}, .mu = 0.6);
        run(world, 300);
        AT_MOST(ref_length(spin(b)), 0.05);
        NEAR(position(b).y, half_height, 1e-4);
        carom_world_destroy(world);
    }
}

Test(rocking, a_plank_lies_still_on_a_sphere_of_any_size)
{
    FOR(radius, 1.5, 3, 6, 10, 16, 30)
    FOR(drop, 0, 0.1)
    {
        in_case("radius %g, dropped from %g m", radius, drop);
        carom_world *const world = world_with(G);
        add_dome(world, SPHERE, radius);
        const body plank = ADD(world, box(0.5, 0.02, 0.05), .at = {0.01, 0.02 + drop, 0.004},
                               .turn = turn_about((vec){0.6, 0, 0.8}, drop / 2), .mu = 0.6);
        run(world, 240);
        AT_MOST(ref_length(spin(plank)), 0.01);
        NEAR(ref_length(ref_add(position(plank), (vec){0, radius, 0})), radius + 0.02, 1e-3);
        carom_world_destroy(world);
    }
}

Test(rocking, a_plank_that_leans_on_a_sphere_rests_close_to_it)
{
    FOR(radius, 1.5, 3, 10)
    {
        in_case("radius %g", radius);
        carom_world *const world = world_with(G);
        const body dome = ADD(world, ball(radius), CAROM_STATIC, {0, -radius, 0}, .mu = 0.6);
        ADD(world, box(0.1, 0.5, 0.5), CAROM_STATIC, {0.9, -0.5, 0}, .mu = 0.6);
        const body plank = ADD(world, box(0.5, 0.02, 0.05), .at = {0.4, 0.03, 0}, .mu = 0.6);
        run(world, 180);
        const vec settled = position(plank);
        run(world, 60);
        NEAR_VEC(position(plank), settled, 2e-4);
        BETWEEN(gap_between(dome, plank), -1e-3, 5e-3);
        carom_world_destroy(world);
    }
}

Test(rocking, a_wheel_that_wobbles_on_its_rim_gains_no_energy)
{
    random_source random = {1};
    FOR(on_mesh, 0, 1)
    for (int i = 0; i < 4; i++) {
        in_case("on a mesh %g, wheel %d", on_mesh, i);
        carom_world *const world = world_with(G);
        if (on_mesh != 0)
            add_ground(world, MESH_GROUND, 20, 20, UNTURNED, 0, 0.6);
        else
            ADD_FLOOR(world, 20, .mu = 0.6);
        const double radius = 0.35, half_width = 0.06, lean = any_between(&random, 0.3, 0.6), rate = 5;
        carom_shape *shape = NULL;
        OK(carom_shape_create_cylinder(NULL, (float)radius, (float)half_width, &shape));
        const ref_quat turn = turn_about(X_AXIS, acos(0) - lean);
        ADD_SHAPE(world, shape, .at = {0, radius * cos(lean) + half_width * sin(lean), 0}, .turn = turn,
                  .v = {-rate * radius, 0, 0}, .w = {0, rate * sin(lean), rate * cos(lean)}, .mass = 1, .mu = 0.6);
        run(world, 60);
        const double start = energy(world);
        run(world, 400);
        AT_MOST(energy(world), 1.01 * start);
        carom_world_destroy(world);
    }
}
