/* Friction, rolling and spinning resistance, and surface velocity, in persistent contacts. */
#include "kit/ground.h"

static vec heading_of(double angle) { return (vec){cos(angle), 0, sin(angle)}; }

static vec rolling_spin(vec v, double radius) { return ref_scale(ref_cross(Y_AXIS, v), 1 / radius); }

static vec on_floor(body b) { return (vec){position(b).x, 0, position(b).z}; }

/* A level floor under tilted gravity is a slope. */
static carom_world *slope_world(double angle, double heading)
{
    carom_world *const world = world_with(0);
    OK(carom_world_set_gravity(world,
                               narrow(along((vec){0, -G * cos(angle), 0}, heading_of(heading), G * sin(angle)))));
    return world;
}

Test(friction, a_box_skids_straight_for_the_textbook_distance)
{
    FOR(half, 0.008, 0.5, 50)
    FOR(heading, 0, 0.4, 2.4)
    FOR(v, 2, 12)
    FOR(e, 0, 0.8)
    {
        in_case("half %g, heading %g, %g m/s, e %g", half, heading, v, e);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 200, .e = e, .mu = 0.4);
        const body b = ADD(world, box(half, half / 2, half), .at = {0, half / 2, 0},
                           .v = ref_scale(heading_of(heading), v), .e = e, .mu = 0.4);
        run(world, 30 + (int)(v / (0.4 * G * DT)));
        const double distance = v * v / (0.8 * G);
        NEAR_VEC(on_floor(b), ref_scale(heading_of(heading), distance), 0.02 * distance);
        AT_MOST(speed(b), 2e-3);
        carom_world_destroy(world);
    }
}

Test(friction, holds_on_a_slope_up_to_its_angle)
{
    FOR(half, 0.008, 0.5)
    FOR(heading, 0, 0.8)
    FOR(mu, 0.2, 0.7)
    FOR(fraction, 0.95, 1.1)
    {
        in_case("half %g, heading %g, mu %g, at %g of the limit", half, heading, mu, fraction);
        const double angle = atan(fraction * mu);
        carom_world *const world = slope_world(angle, heading);
        ADD_FLOOR(world, 20, .mu = mu);
        const body b = ADD(world, box(half, half / 2, half), .at = {0, half / 2, 0}, .mu = mu);
        run(world, 120);
        const double expected = 2 * G * fmax(sin(angle) - mu * cos(angle), 0);
        NEAR_VEC(on_floor(b), ref_scale(heading_of(heading), expected), 0.03 * expected + 2e-3);
        carom_world_destroy(world);
    }
}

/* The impulse that stops it dead is inside the friction cone, and its line meets the cube's face. */
Test(friction, a_cube_that_lands_flat_on_a_rough_slope_sticks)
{
    FOR(ground, MESH_GROUND, FIELD_GROUND, BOX_TILES)
    FOR(drop, 0.1, 0.4, 0.8, 1.6)
    {
        in_case("ground %g, from %g m", ground, drop);
        const ref_quat slope = turn_about(X_AXIS, CRM_PI / 6);
        carom_world *const world = world_with(G);
        add_ground(world, (int)ground, 1, 10, slope, 0, 1);
        const vec rest = ref_rotate(slope, (vec){3, 0.5, 0});
        const body b = ADD(world, cube(0.5), .at = along(rest, Y_AXIS, drop), .turn = slope, .mu = 1);
        run(world, 120);
        NEAR_VEC(position(b), rest, 0.01);
        carom_world_destroy(world);
    }
}

static void expect_static_and_sliding_friction(double half)
{
    FOR(heading, 0, 2)
    FOR(push, 0, 0.5)
    FOR(slope, 0.5, 0.7)
    {
        in_case("half %g, heading %g, pushed at %g m/s, slope %g", half, heading, push, slope);
        const double angle = atan(slope);
        carom_world *const world = slope_world(angle, heading);
        ADD_FLOOR(world, 200, .mu = 0.3, .static_mu = 0.6);
        const body b = ADD(world, box(half, half / 2, half), .at = {0, half / 2, 0},
                           .v = ref_scale(heading_of(heading), push), .mu = 0.3, .static_mu = 0.6);
        run(world, 120);
        const double expected = push == 0 && slope < 0.6 ? 0 : push + 2 * G * (sin(angle) - 0.3 * cos(angle));
        NEAR(speed(b), expected, 0.05 * expected + 1e-3);
        carom_world_destroy(world);
    }
}

Test(friction, static_friction_holds_what_sliding_friction_cannot_stop)
{
    FOR(half, 0.008, 0.5) expect_static_and_sliding_friction(half);
}

Test(friction, a_ship_breaks_free_as_soon_as_a_crate) { expect_static_and_sliding_friction(50); }

Test(friction, a_skidding_ball_ends_at_five_sevenths_of_its_speed)
{
    FOR(r, 0.005, POOL_RADIUS, 0.5)
    FOR(heading, 0, 1)
    FOR(v, 1, 8)
    FOR(e, 0, 0.9)
    {
        in_case("radius %g, heading %g, %g m/s, e %g", r, heading, v, e);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 100, .e = e, .mu = 0.2);
        const body b = ADD(world, ball(r), .at = {0, r, 0}, .v = ref_scale(heading_of(heading), v), .e = e, .mu = 0.2);
        run(world, 180);
        NEAR_VEC(velocity(b), ref_scale(heading_of(heading), v * 5 / 7), 0.005 * v);
        NEAR_VEC(spin(b), rolling_spin(velocity(b), r), 0.01 * v / r);
        carom_world_destroy(world);
    }
}

Test(friction, a_ball_rolls_down_a_slope_at_five_sevenths_of_the_sliding_acceleration)
{
    FOR(r, 0.005, 0.5)
    FOR(heading, 0, 1)
    {
        in_case("radius %g, heading %g", r, heading);
        carom_world *const world = slope_world(20 * CRM_PI / 180, heading);
        ADD_FLOOR(world, 100, .mu = 0.6);
        const body b = ADD(world, ball(r), .at = {0, r, 0}, .mu = 0.6);
        run(world, 180);
        NEAR_VEC(velocity(b), ref_scale(heading_of(heading), 3 * 2.397), 0.03);
        carom_world_destroy(world);
    }
}

Test(friction, a_capsule_rolls_on_without_loss)
{
    FOR(r, 0.01, 0.3)
    FOR(v, 0.5, 10)
    {
        in_case("radius %g, %g m/s", r, v);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 100, .mu = 0.6);
        const body b = ADD(world, capsule(r, 4 * r), .at = {0, r, 0}, .v = {v, 0, 0}, .w = {0, 0, -v / r},
                           .turn = turn_about(X_AXIS, CRM_PI / 2), .mu = 0.6);
        run(world, 240);
        NEAR_VEC(on_floor(b), ref_scale(X_AXIS, 4 * v), 0.04 * v);
        NEAR(bottom(b), 0, 0.05 * r);
        carom_world_destroy(world);
    }
}

Test(friction, a_ball_leaves_a_dome_where_it_should)
{
    FOR(r, 0.02, 0.5)
    {
        in_case("radius %g", r);
        carom_world *const world = world_with(G);
        ADD(world, ball(2 - r), CAROM_STATIC);
        const body b = ADD(world, ball(r), .at = {0, 2, 0}, .v = {0.05, 0, 0});
        run(world, 240);
        /* It leaves at two thirds of the height, and keeps its horizontal speed from there. */
        NEAR(velocity(b).x, 2.0 / 3 * sqrt(4 * G / 3), 0.05);
        carom_world_destroy(world);
    }
}

Test(friction, rolling_resistance_stops_a_ball_straight_and_by_the_square_of_its_speed)
{
    FOR(r, POOL_RADIUS, 1)
    FOR(heading, 0, 0.3, CRM_PI / 4, 2, 4)
    FOR(v, 0.5, 1, 2)
    FOR(e, 0, 0.9)
    {
        in_case("radius %g, heading %g, %g m/s, e %g", r, heading, v, e);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 20, .e = e, .mu = 0.2, .rolling = 0.05 * r);
        const vec start = ref_scale(heading_of(heading), v);
        const body b = ADD(world, ball(r), .at = {0, r, 0}, .v = start, .w = rolling_spin(start, r), .e = e, .mu = 0.2);
        const double deceleration = 0.05 * G * 5 / 7, distance = v * v / (2 * deceleration);
        run(world, 30 + (int)(v / deceleration / DT));
        NEAR_VEC(on_floor(b), ref_scale(heading_of(heading), distance), 0.01 * distance);
        AT_MOST(speed(b), 1e-4);
        carom_world_destroy(world);
    }
}

Test(friction, spinning_resistance_slows_a_top_evenly)
{
    FOR(r, POOL_RADIUS, 1)
    FOR(resistance, 0, 0.02)
    FOR(sense, -1, 1)
    {
        in_case("radius %g, resistance %g radii, sense %g", r, resistance, sense);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 20, .mu = 0.5);
        const double deceleration = resistance * G / (0.4 * r), start = 1 / r;
        const body b =
            ADD(world, ball(r), .at = {0, r, 0}, .w = {0, sense * start, 0}, .mu = 0.5, .spinning = resistance * r);
        run(world, 60);
        NEAR(sense * spin(b).y, start - deceleration, 0.01 * start);
        run(world, 90);
        NEAR(sense * spin(b).y, resistance > 0 ? 0 : start, 1e-4 * start);
        carom_world_destroy(world);
    }
}

Test(friction, a_belt_brings_a_box_up_to_its_speed)
{
    FOR(half, 0.02, 0.5)
    FOR(heading, 0, 1, 3.5)
    FOR(belt_first, 0, 1)
    {
        in_case("half %g, heading %g, belt first %g", half, heading, belt_first);
        carom_world *const world = world_with(G);
        const part belt = {box(20, 1, 20), CAROM_STATIC,     {0, -1, 0}, .turn = turn_about(Y_AXIS, -heading),
                           .mu = 0.3,      .belt = {2, 5, 0}};
        if (belt_first) add_part(world, belt);
        const body b = ADD(world, cube(half), .at = {0, half, 0}, .mu = 0.3);
        if (!belt_first) add_part(world, belt);
        run(world, 30);
        NEAR_VEC(velocity(b), ref_scale(heading_of(heading), 0.15 * G), 0.03);
        run(world, 60);
        NEAR_VEC(velocity(b), ref_scale(heading_of(heading), 2), 1e-3);
        carom_world_destroy(world);
    }
}

Test(friction, a_belt_throws_a_bouncing_ball_along)
{
    carom_world *const world = world_with(0);
    ADD_FLOOR(world, 10, .e = 0.8, .mu = 1, .belt = {0, 0, 3.5});
    const body b = ADD(world, ball(0.1), .at = {0, 0.2, 0}, .v = {0, -5, 0}, .e = 0.8, .mu = 1);
    run(world, 3);
    NEAR_VEC(velocity(b), ((vec){0, 4, 1}), 1e-3);
    carom_world_destroy(world);
}

Test(friction, a_box_slides_over_flush_tiles_without_ghost_collisions)
{
    FOR(kind, SPHERE, BOX)
    FOR(v, 0.5, 3, 20)
    FOR(e, 0, 0.5)
    {
        in_case("kind %g, %g m/s, e %g", kind, v, e);
        carom_world *const world = world_with(G);
        for (int i = 0; i < 25; i++) ADD(world, cube(0.5), CAROM_STATIC, {i, -0.5, 0}, .e = e);
        const body b = ADD(world, of_kind((int)kind, 0.25), .at = {0, 0.25, 0}, .v = {v, 0, 0}, .e = e);
        run(world, (int)(fmin(4, 20 / v) / DT));
        NEAR_VEC(velocity(b), ref_scale(X_AXIS, v), 0.01 * v);
        carom_world_destroy(world);
    }
}

Test(friction, does_not_lock_a_body_that_is_pushed_out_of_a_floor_and_a_wall)
{
    FOR(mu, 1, 1.25, 2) FOR(depth, 0.2, 0.3, 0.4)
    {
        in_case("friction %g, %g m in the floor", mu, depth);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 50, .mu = mu);
        ADD(world, box(2, 3, 2), CAROM_STATIC, {3.6, 2, 0}, .mu = mu);
        const body b = ADD(world, box(2, 0.6, 0.6), .at = {0, 0.6 - depth, 0}, .mu = mu);
        for (int step = 0; step < 120; step++) {
            run(world, 1);
            AT_MOST(speed(b), 1);
        }
        NEAR(position(b).y, 0.6, 0.01);
        carom_world_destroy(world);
    }
}
