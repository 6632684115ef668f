/* A mover has real mass: what hits it, rests on it or pins it. */
#include "kit.h"

static walker walker_on_ice(double kind)
{
    walker w = walker_at(ZERO);
    ADD_FLOOR(w.world, 100, .mu = 0);
    choose_body(&w, kind);
    return w;
}

Test(mover_blows, a_thrown_ball_hardly_moves_it)
{
    FOR_EITHER_BODY(kind) FOR(ball_mass, 0.05, 0.5) FOR(height, 0.2, 1.0, 1.6) FOR(pace, 8, 30)
    {
        in_case("body %g, %g kg, %g m up, %g m/s", kind, ball_mass, height, pace);
        walker w = walker_on_floor();
        choose_body(&w, kind);
        const body thrown = ADD(w.world, ball(0.14 * cbrt(ball_mass)), .at = {-2, height, 0}, .v = {pace, G / pace, 0},
                                .mass = ball_mass, .e = 0.5, .mu = 0.5);
        play(&w, 0, 0, 1);
        NEAR_VEC(feet(&w), ZERO, 0.03);
        EQUAL(w.airborne, 0);
        AT_MOST(velocity(thrown).x, 0.7 * pace);
        finish(&w);
    }
}

Test(mover_blows, a_car_takes_it_along)
{
    FOR_EITHER_BODY(kind) FOR(pace, 5, 20, 50)
    {
        in_case("body %g, %g m/s", kind, pace);
        walker w = walker_on_ice(kind);
        const body car = ADD(w.world, box(2, 1, 1), .at = {-5, 1, 0}, .v = {pace, 0, 0}, .mass = 1500);
        play(&w, 0, 0, 3 / pace + 0.2);
        NEAR(velocity(car).x, pace * 1500 / 1580, 0.02 * pace);
        NEAR(feet(&w).x - position(car).x, 2 + RADIUS, 0.1);
        finish(&w);
    }
}

/* Without gravity or a push force, nothing but the blow changes its momentum. */
Test(mover_blows, shares_momentum_with_what_hits_it)
{
    FOR_EITHER_BODY(kind) FOR(other_mass, 4, 80, 800) FOR(e, 0, 1)
    {
        in_case("body %g, %g kg, restitution %g", kind, other_mass, e);
        walker w = walker_at(ZERO);
        OK(carom_world_set_gravity(w.world, (carom_vec3){0}));
        w.def.push_force = 0;
        choose_body(&w, kind);
        const body other = ADD(w.world, ball(0.3), .at = {-2, HALF, 0}, .v = {6, 0, 0}, .mass = other_mass, .e = e);
        play(&w, 0, 0, 0.5);
        const double before = feet(&w).x;
        play(&w, 0, 0, 0.5);
        const double own_speed = (feet(&w).x - before) / 0.5;
        NEAR(80 * own_speed + momentum(other).x, 6 * other_mass, 0.06 * other_mass);
        NEAR(w.mover.knockback.x, own_speed, 0.02);
        BETWEEN(own_speed - velocity(other).x, -0.02, 6 * e + 0.05);
        finish(&w);
    }
}

Test(mover_blows, an_impulse_on_its_body_knocks_it_back_until_its_legs_stop_it)
{
    FOR_EITHER_BODY(kind)
    {
        walker w = walker_on_floor();
        choose_body(&w, kind);
        OK(carom_body_apply_impulse(w.world, w.mover.body, (carom_vec3){80 * 4, 0, 0}));
        walk(&w, 0, 0, 60);
        NEAR_VEC(feet(&w), ((vec){80.0 * 4 * 4 / (2 * 500), 0, 0}), 0.05);
        EQUAL(w.mover.knockback.x, 0);
        finish(&w);
    }
}

Test(mover_blows, carries_a_crate_on_its_head)
{
    FOR_EITHER_BODY(kind) FOR(crate_mass, 2, 50, 500)
    {
        in_case("body %g, %g kg", kind, crate_mass);
        walker w = walker_on_floor();
        choose_body(&w, kind);
        const body crate =
            ADD(w.world, cube(0.4), .at = {0, 2.5, 0}, .mass = crate_mass, .locks = 63 - CAROM_LOCK_LINEAR_Y);
        play(&w, 0, 0, 2);
        NEAR_VEC(feet(&w), ZERO, GAP);
        EQUAL(w.airborne, 0);
        NEAR(bottom(crate), kind == MADE_BODY ? 2 * HALF : 1.8 * HALF + 0.05, kind == MADE_BODY ? 0.02 : 0.06);
        AT_MOST(speed(crate), 0.05);
        play(&w, 2, 0, 1.5);
        /* A user's body keeps its own friction with the floor, which half a tonne makes too much for its legs. */
        if (kind == MADE_BODY || crate_mass < 500) {
            NEAR_VEC(feet(&w), ((vec){3, 0, 0}), 1);
            NEAR(bottom(crate), 0, 0.01);
        }
        finish(&w);
    }
}

Test(mover_blows, pinned_against_a_wall_it_stops_the_load_and_can_walk_out)
{
    FOR_EITHER_BODY(kind) FOR(is_mesh, 0, 1) FOR(pace, 1, 10)
    {
        in_case("body %g, mesh %g, %g m/s", kind, is_mesh, pace);
        walker w = walker_on_ice(kind);
        add_block(&w, is_mesh, (vec){1, -1, -9}, (vec){1.05, 5, 9});
        const body load = ADD(w.world, cube(1), .at = {-1.5, 1, 0}, .v = {pace, 0, 0}, .mass = 1500);
        for (int i = 0; i < 360; i++) {
            OK(carom_body_apply_force(w.world, load.id, (carom_vec3){6000, 0, 0}));
            play(&w, 0, 0, DT);
            AT_MOST(feet(&w).x, 1 - RADIUS + GAP);
        }
        NEAR_VEC(feet(&w), ((vec){1 - RADIUS, 0, 0}), 0.04);
        NEAR(position(load).x, -2 * RADIUS, 0.08);
        AT_MOST(speed(load), 0.1);
        play(&w, 0, 2, 1);
        AT_LEAST(feet(&w).z, 1.5);
        finish(&w);
    }
}

Test(mover_blows, with_no_mass_it_takes_no_speed_from_anything)
{
    FOR(force, 0, 500)
    {
        in_case("%g N", force);
        walker w = walker_on_ice(MADE_BODY);
        w.def.mass = 0;
        w.def.push_force = (float)force;
        const body car = ADD(w.world, box(2, 1, 1), .at = {-3, 1, 0}, .v = {5, 0, 0}, .mass = 1500);
        play(&w, 0, 0, 1);
        NEAR_VEC(feet(&w), ZERO, GAP);
        AT_MOST(velocity(car).x, 0.01);
        const body wall = ADD(w.world, box(0.2, 2, 1), CAROM_KINEMATIC, {0, 2, -1.5}, {0, 0, 3});
        play(&w, 0, 0, 0.5);
        OK(carom_body_destroy(w.world, wall.id));
        play(&w, 0, 0, 0.5);
        NEAR(feet(&w).z, 1 + RADIUS, 0.01);
        finish(&w);
    }
}
