/* No ghost collisions, inside a mesh or between static colliders; and real steps, gaps and ridges stay real. */
#include "kit/ground.h"

#define FOR_EVERY_GROUND(name) FOR(name, MESH_GROUND, FIELD_GROUND, TWO_FIELDS, BOX_TILES, HULL_TILES, MESH_TILES)

/* Gravity acts along the rotated floor's normal, so the floor may face any way. */
static carom_world *rotated_world(ref_quat rotation)
{
    carom_world *const world = world_with(0);
    OK(carom_world_set_gravity(world, narrow(ref_rotate(rotation, (vec){0, -G, 0}))));
    return world;
}

Test(seams, sliding_bodies_keep_their_velocity)
{
    random_source random = {1};
    FOR_EVERY_GROUND(ground) FOR(kind, A_BALL, A_BOX, A_HULL, A_CYLINDER, A_MESH) FOR(initial_speed, 1, 8, 40)
    {
        in_case("ground %g, kind %g, %g m/s", ground, kind, initial_speed);
        const ref_quat rotation = random_below(&random, 2) ? any_turn(&random) : UNTURNED;
        carom_world *const world = rotated_world(rotation);
        add_ground(world, (int)ground, 8, 4, rotation, 0, 0);
        const vec v = ref_rotate(rotation, (vec){initial_speed, 0, 0.3 * initial_speed});
        const int steps = initial_speed == 1 ? 60 : (int)(5 / initial_speed / DT);
        const body slider = ADD_SHAPE(world, shape_of_kind((int)kind, 0.3),
                                      .at = ref_rotate(rotation, (vec){initial_speed == 1 ? -0.6 : -2.7, 0.3, -0.5}),
                                      .v = v, .turn = rotation);
        double worst = 0;
        for (int i = 0; i < steps; i++) {
            run(world, 1);
            worst = fmax(worst, ref_length(ref_sub(velocity(slider), v)));
        }
        AT_MOST(worst, 0.05);
        carom_world_destroy(world);
    }
}

Test(seams, a_body_may_cover_or_cross_many_tiles_in_a_step)
{
    FOR(tile, 0.1, 0.5) FOR(half, 0.1, 0.5) FOR(initial_speed, 2, 20, 100)
    {
        in_case("tiles of %g m, a cube of %g m, %g m/s", tile, 2 * half, initial_speed);
        enum { STEPS = 6 };
        carom_world *const world = world_with(G);
        const int across = (int)(half / tile) + 2, along = across + (int)(initial_speed * STEPS * DT / tile);
        for (int i = -across; i <= along; i++)
            for (int k = -across; k <= across; k++)
                ADD(world, cube(tile / 2), CAROM_STATIC, {i * tile, -tile / 2, k * tile});
        const body slider = ADD(world, cube(half), .at = {0.013, half, 0.021}, .v = {initial_speed, 0, 0});
        run(world, STEPS);
        AT_MOST(ref_length(ref_sub(velocity(slider), (vec){initial_speed, 0, 0})), 0.05);
        carom_world_destroy(world);
    }
}

Test(seams, a_body_that_lands_at_a_slant_does_not_trip)
{
    random_source random = {7};
    for (int trial = 0; trial < 150; trial++) {
        in_case("trial %d", trial);
        carom_world *const world = world_with(G);
        for (int i = -1; i < 7; i++) ADD(world, box(0.5, 0.5, 5), CAROM_STATIC, {i, -0.5, 0});
        part p = {trial % 2 ? ball(0.25) : cube(0.25), CAROM_DYNAMIC, .mu = 0};
        p.v.x = any_between(&random, 3, 30);
        p.v.y = any_between(&random, -3, 0);
        p.at.x = any_between(&random, 0, 1);
        p.at.y = any_between(&random, 0.25, 0.35);
        const body b = add_part(world, p);
        run(world, 10);
        NEAR(velocity(b).x, p.v.x, 0.01 * p.v.x);
        carom_world_destroy(world);
    }
}

Test(seams, a_sphere_dropped_beside_a_seam_gains_no_sideways_speed)
{
    FOR_EVERY_GROUND(ground) FOR(aside, 0, 0.001, -0.004) FOR(radius, 0.03, 0.5) FOR(drift, 0, 3)
    {
        in_case("ground %g, %g m aside, radius %g, drift %g", ground, aside, radius, drift);
        carom_world *const world = world_with(G);
        add_ground(world, (int)ground, 2, 4, UNTURNED, 0.8, 0);
        const body dropped = ADD(world, ball(radius), .at = {aside - drift * sqrt(2 / G), radius + 1, aside},
                                 .v = {drift, 0, 0}, .e = 0.8);
        run(world, 35);
        NEAR(velocity(dropped).x, drift, 1e-3);
        NEAR(velocity(dropped).z, 0, 1e-3);
        NEAR(velocity(dropped).y, 1.8 * sqrt(2 * G) - G * 35 * DT, 0.05);
        carom_world_destroy(world);
    }
}

Test(seams, a_flat_landing_across_seams_stays_flat)
{
    FOR_EVERY_GROUND(ground) FOR(kind, A_BOX, A_HULL, A_MESH)
    {
        in_case("ground %g, kind %g", ground, kind);
        carom_world *const world = world_with(0);
        add_ground(world, (int)ground, 4, 2, UNTURNED, 0.5, 0.5);
        const body crate = ADD_SHAPE(world, shape_of_kind((int)kind, 0.4), .at = {0.13, 0.7, -0.21}, .v = {0, -5, 0},
                                     .e = 0.5, .mu = 0.5);
        run(world, 8);
        NEAR_VEC(velocity(crate), ((vec){0, 2.5, 0}), 0.03);
        NEAR_VEC(spin(crate), ZERO, 0.05);
        carom_world_destroy(world);
    }
}

Test(seams, a_sphere_rolls_straight_down_a_ramp_however_it_is_cut)
{
    const double slope = 20 * 3.14159265358979 / 180, expected = 5.0 / 7 * G * sin(slope);
    const ref_quat rotation = turn_about(Z_AXIS, -slope);
    FOR_EVERY_GROUND(ground) FOR(cells, 1, 20) FOR(e, 0, 0.8)
    {
        in_case("ground %g, %g cells, e %g", ground, cells, e);
        carom_world *const world = world_with(G);
        add_ground(world, (int)ground, (int)cells, 4, rotation, e, 0.6);
        const body roller =
            ADD(world, ball(0.25), .at = ref_rotate(rotation, (vec){-2, 0.25, 0.01}), .e = e, .mu = 0.6);
        run(world, 120);
        NEAR_VEC(ref_unrotate(rotation, velocity(roller)), ((vec){2 * expected, 0, 0}), 0.03);
        NEAR(position(roller).z, 0.01, 1e-3);
        carom_world_destroy(world);
    }
}

Test(seams, a_real_step_stops_a_crate)
{
    FOR(kind, A_BOX, A_HULL, A_MESH) FOR(height, 0.01, 0.1)
    {
        in_case("kind %g, height %g", kind, height);
        carom_world *const world = world_with(G);
        ADD(world, box(2, 0.5, 2), CAROM_STATIC, {-2, -0.5, 0});
        ADD_SHAPE(world, shape_of_kind((int)kind, 2), CAROM_STATIC, {2, height - 2, 0});
        const body crate = ADD(world, box(0.4, 0.2, 0.4), .at = {-1, 0.2, 0}, .v = {1, 0, 0});
        run(world, 90);
        AT_MOST(position(crate).x, -0.35);
        carom_world_destroy(world);
    }
}

Test(seams, a_sphere_sinks_into_a_real_gap)
{
    FOR(kind, A_BOX, A_MESH) FOR(half_gap, 0.05, 0.3)
    {
        in_case("kind %g, half gap %g", kind, half_gap);
        carom_world *const world = world_with(G);
        FOR(side, -1, 1) ADD_SHAPE(world, shape_of_kind((int)kind, 1), CAROM_STATIC, {side * (1 + half_gap), -1, 0});
        const body dropped = ADD(world, ball(0.5), .at = {0, 0.6, 0.2});
        run(world, 60);
        NEAR(position(dropped).y, sqrt(0.25 - half_gap * half_gap), 1e-3);
        carom_world_destroy(world);
    }
}

static double roof(double x, double z) { return -fabs(x) + 0 * z; }
static double spire(double x, double z) { return -fabs(x) - fabs(z); }

Test(seams, ridges_and_peaks_push_from_the_edge_itself)
{
    FOR(is_peak, 0, 1) FOR(aside, 0, 0.1, -0.2)
    {
        in_case("peak %g, %g m aside", is_peak, aside);
        carom_world *const world = world_with(0);
        ADD_SHAPE(world, grid_mesh(4, 2, is_peak ? spire : roof), CAROM_STATIC, .e = 1);
        const body dropped = ADD(world, ball(0.5), .at = {aside, 1, is_peak ? 0 : 0.02}, .v = {0, -4, 0}, .e = 1);
        run(world, 12);
        const vec normal = {aside / 0.5, sqrt(1 - aside * aside / 0.25), 0};
        NEAR_VEC(velocity(dropped), along((vec){0, -4, 0}, normal, 8 * normal.y), 0.02);
        carom_world_destroy(world);
    }
}

static double hills(double x, double z) { return 0.3 * sin(x) * cos(z); }

static vec velocity_after_hills(int kind, double speed, bool is_cut)
{
    carom_world *const world = world_with(G);
    if (!is_cut) ADD_SHAPE(world, grid_field(32, 4, hills, ZERO, NULL), CAROM_STATIC, {-4, 0, -4});
    for (int i = 0; is_cut && i < 2; i++)
        ADD_SHAPE(world, grid_field(16, 2, hills, (vec){4 * i - 2, 0, 0}, NULL), CAROM_STATIC, {4 * i - 4, 0, -2});
    const body slider = ADD_SHAPE(world, shape_of_kind(kind, 0.2), .at = {-1.5, -0.08, 0.1}, .v = {speed, 0, 0});
    run(world, 40);
    const vec end = velocity(slider);
    carom_world_destroy(world);
    return end;
}

/* The same ground in one piece is the reference. A box that skips over the facets is chaotic, so the mean counts. */
Test(seams, hilly_fields_side_by_side_act_as_one)
{
    enum { TRIALS = 40 };
    FOR(kind, A_BALL, A_BOX)
    {
        in_case("kind %g", kind);
        double sum = 0;
        for (int trial = 0; trial < TRIALS; trial++)
            sum += ref_length(ref_sub(velocity_after_hills((int)kind, 4 + 0.01 * trial, true),
                                      velocity_after_hills((int)kind, 4 + 0.01 * trial, false)));
        AT_MOST(sum / TRIALS, 0.1);
    }
}

Test(seams, a_crate_slides_over_the_parts_of_a_moving_deck)
{
    FOR(motion, CAROM_KINEMATIC, CAROM_DYNAMIC)
    FOR(deck_speed, 0, 3)
    {
        in_case("motion %g, at %g m/s", motion, deck_speed);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = 0);
        const vec drift = {0, 0, deck_speed};
        const body deck = ADD(world, box(0.5, 0.1, 1.5), .motion = (carom_motion)motion, .at = {0, 0.1, 0}, .v = drift);
        carom_collider_def tile = carom_collider_def_default();
        tile.shape = shape_of(deck.shape);
        tile.friction = 0;
        for (int i = 1; i < 12; i++) {
            tile.position.x = (float)i;
            OK(carom_collider_create(world, deck.id, &tile, NULL));
        }
        carom_shape_release(tile.shape);
        const body crate = ADD(world, cube(0.25), .at = {0, 0.45, 0}, .v = along(drift, X_AXIS, 8), .mass = 20);
        for (int step = 0; step < 75; step++) {
            run(world, 1);
            NEAR_VEC(velocity(crate), along(drift, X_AXIS, 8), 0.1);
        }
        carom_world_destroy(world);
    }
}
