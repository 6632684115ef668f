/* Continuous collision detection (CCD): fast bodies hit what lies on their path, and nothing else. */
#include "kit/world.h"

Test(continuous, no_bullet_tunnels_through_a_thin_wall)
{
    random_source random = {7};
    for (int kind = 0; kind < KIND_COUNT; kind++) FOR(motion, CAROM_STATIC, CAROM_DYNAMIC, CAROM_KINEMATIC)
    FOR(v, 10, 300, 3000)
    FOR(e, 0, 0.7)
    FOR(rate, 0, 200)
    for (int trial = 0; trial < 6; trial++) {
        const double wall_speed = motion != CAROM_STATIC && trial % 2 ? v / 2 : 0;
        in_case("kind %d, wall motion %g at %g, %g m/s, e %g, spin %g, trial %d", kind, motion, wall_speed, v, e, rate,
                trial);
        carom_world *const world = world_with(0);
        const double width = 5 + v * DT * 5, mu = (trial / 2 % 3) * 0.3;
        const body wall =
            ADD(world, box(0.005, width, width), (carom_motion)motion, .v = {-wall_speed, 0, 0}, .e = e, .mu = mu);
        part bullet = {of_kind(kind, 0.01), .v = {v, 0.2 * v, 0}, .e = e, .mu = mu};
        bullet.at.x = -0.04 - any_between(&random, 0, 2 * v * DT);
        bullet.turn = any_turn(&random);
        bullet.w = any_direction(&random, rate);
        const body b = add_part(world, bullet);
        run(world, 5);
        AT_MOST(ref_unrotate(rotation(wall), ref_sub(position(b), position(wall))).x, -0.012);
        AT_MOST(ref_length(ref_sub(velocity(b), velocity(wall))), 1.03 * (v + wall_speed) + 0.03 * rate);
        carom_world_destroy(world);
    }
}

Test(continuous, a_rotating_bar_hits_a_sphere_whatever_the_start_angle)
{
    FOR(kind, CAPSULE, BOX)
    FOR(rate, 10, 50, -50, 400)
    FOR(e, 0, 0.5)
    for (int i = 0; i < 20; i++) {
        const double angle = 0.2 + i * (CRM_PI - 0.4) / 19;
        in_case("kind %g, %g rad/s, e %g, from %g rad", kind, rate, e, angle);
        carom_world *const world = world_with(0);
        ADD(world, kind == BOX ? box(0.02, 1, 0.02) : capsule(0.02, 1), CAROM_KINEMATIC,
            .turn = turn_about(Z_AXIS, angle), .w = {0, 0, rate}, .e = e);
        const body b = ADD(world, ball(0.03), .at = {0, 0.8, 0}, .e = e);
        run(world, 1 + (int)(CRM_PI / fabs(rate) / DT));
        /* Without restitution the bar keeps pushing, and slings the sphere outwards. */
        const double expected_speed = (1 + e) * 0.8 * fabs(rate);
        BETWEEN(speed(b), 0.97 * expected_speed, (e > 0 ? 1.03 : 1.7) * expected_speed);
        AT_LEAST(-velocity(b).x * rate, 0);
        carom_world_destroy(world);
    }
}

Test(continuous, a_spinning_rod_is_stopped_by_a_post)
{
    FOR(kind, CAPSULE, BOX)
    FOR(post, SPHERE, CAPSULE, BOX)
    FOR(rate, 30, 300)
    FOR(angle, 0.3, 1.1, 2.9)
    {
        in_case("kind %g, post %g, %g rad/s, from %g rad", kind, post, rate, angle);
        carom_world *const world = world_with(0);
        ADD(world, of_kind((int)post, 0.01), CAROM_STATIC, {0, 0.8, 0}, .turn = turn_about(X_AXIS, CRM_PI / 2));
        const body rod =
            ADD(world, kind == BOX ? box(0.01, 1, 0.01) : capsule(0.01, 1), .turn = turn_about(Z_AXIS, angle),
                .w = {0, 0, rate}, .locks = CAROM_LOCK_TO_XY_PLANE | CAROM_LOCK_LINEAR_X | CAROM_LOCK_LINEAR_Y);
        run(world, 12);
        NEAR(spin(rod).z, 0, 0.02 * rate);
        carom_world_destroy(world);
    }
}

static void expect_near_miss(double v)
{
    for (int kinds = 0; kinds < 9; kinds++) FOR(clearance, 0.001, 0.02)
    FOR(e, 0, 0.8)
    FOR(motion, CAROM_STATIC, CAROM_DYNAMIC)
    FOR(phase, 0, 0.45)
    {
        in_case("kinds %d and %d, %g m/s, clearance %g, e %g, motion %g, phase %g", kinds / 3, kinds % 3, v, clearance,
                e, motion, phase);
        carom_world *const world = world_with(0);
        ADD(world, of_kind(kinds / 3, 0.25), (carom_motion)motion, .e = e, .mu = 0.6);
        const body b = ADD(world, of_kind(kinds % 3, 0.25), .at = {-0.6 - phase * v * DT, 0, 0.5 + clearance},
                           .v = {v, 0, 0}, .e = e, .mu = 0.6);
        run(world, 2 + (int)(1.2 / (v * DT)));
        NEAR_VEC(velocity(b), ref_scale(X_AXIS, v), 1e-4 * v);
        carom_world_destroy(world);
    }
}

Test(continuous, a_fast_near_miss_stays_a_miss) { FOR(v, 7, 20, 500) expect_near_miss(v); }

Test(continuous, a_slow_near_miss_stays_a_miss) { FOR(v, 0.3, 1, 3) expect_near_miss(v); }

Test(continuous, a_sphere_falls_past_a_ledge_untouched)
{
    FOR(height, 0.1, 1, 30)
    FOR(clearance, 0.001, 0.01)
    FOR(e, 0, 0.5)
    FOR(r, 0.05, 0.5)
    {
        in_case("height %g, clearance %g, e %g, radius %g", height, clearance, e, r);
        carom_world *const world = world_with(G);
        ADD(world, cube(1), CAROM_STATIC, {-1, -1, 0}, .e = e, .mu = 0.6);
        const body b = ADD(world, ball(r), .at = {r + clearance, r + height, 0}, .e = e, .mu = 0.6);
        run(world, 170);
        NEAR(velocity(b).x, 0, 1e-4);
        carom_world_destroy(world);
    }
}

static void expect_pile_to_stay_in_its_bin(double v, double bullet_mass)
{
    FOR(kind, SPHERE, BOX)
    FOR(e, 0, 0.5)
    {
        in_case("kind %g, %g m/s, %g kg, e %g", kind, v, bullet_mass, e);
        carom_world *const world = world_with(G);
        add_room(world, (vec){0.31, 3, 0.31}, 0.01, e, 0.5);
        body all[28];
        for (int i = 0; i < 27; i++)
            all[i] = ADD(world, of_kind((int)kind, 0.1),
                         .at = {0.201 * (i % 3 - 1), -2.9 + 0.2 * (i / 9 % 3), 0.201 * (i / 3 % 3 - 1)}, .mass = 1,
                         .e = e, .mu = 0.5);
        run(world, 10);
        all[27] =
            ADD(world, ball(0.03), .at = {0.02, -1, 0.01}, .v = {0, -v, 0}, .mass = bullet_mass, .e = e, .mu = 0.5);
        const double before = energy(world);
        run(world, 20);
        AT_MOST(energy(world), before);
        for (int i = 0; i < 28; i++) {
            const vec at = position(all[i]);
            if (!(AT_MOST(fabs(at.y), 3) && AT_MOST(fmax(fabs(at.x), fabs(at.z)), 0.31))) break;
        }
        carom_world_destroy(world);
    }
}

Test(continuous, a_bullet_drives_nothing_through_the_floor) { FOR(v, 50, 400) expect_pile_to_stay_in_its_bin(v, 0.05); }

Test(continuous, a_cannonball_drives_nothing_through_the_floor)
{
    FOR(v, 50, 400) expect_pile_to_stay_in_its_bin(v, 20);
}

Test(continuous, a_sphere_rattles_in_a_narrow_gap)
{
    FOR(clearance, 0.1, 0.01, 1e-3, 1e-4)
    FOR(v, 5, 100, 1000)
    {
        in_case("clearance %g, %g m/s", clearance, v);
        carom_world *const world = world_with(0);
        FOR(side, -1, 1) ADD(world, box(0.005, 9, 9), CAROM_STATIC, {side * (0.055 + clearance / 2), 0, 0}, .e = 1);
        const body b = ADD(world, ball(0.05), .v = {v, 1, 0}, .e = 1);
        for (int step = 0; step < 10; step++) {
            run(world, 1);
            if (!NEAR(position(b).x, 0, clearance / 2 + 2e-3)) break;
        }
        const bool rounds_suffice = v * DT / clearance < 200;
        BETWEEN(fabs(velocity(b).x), rounds_suffice ? 0.999 * v : 0, 1.001 * v);
        NEAR(position(b).y, 10 * DT, 1e-3);
        carom_world_destroy(world);
    }
}

Test(continuous, nothing_leaves_a_thin_walled_room)
{
    random_source random = {8};
    FOR(e, 0, 0.5, 1)
    FOR(v, 20, 200)
    {
        in_case("e %g, %g m/s", e, v);
        carom_world *const world = world_with(G);
        add_room(world, (vec){1, 1, 1}, 0.01, e, 0.3);
        body all[16];
        for (int i = 0; i < 16; i++) {
            part p = {random_form(&random, 0.01, 0.12), .at = {0.5 * (i % 4) - 0.75, 0, 0.5 * (i / 4 % 4) - 0.75},
                      .e = e, .mu = 0.3};
            p.v = any_direction(&random, v);
            p.w = any_direction(&random, v);
            all[i] = add_part(world, p);
        }
        const double before = energy(world);
        run(world, 40);
        AT_MOST(energy(world), 1.01 * before);
        for (int i = 0; i < 16; i++) {
            const vec at = position(all[i]);
            AT_MOST(fmax(fabs(at.x), fmax(fabs(at.y), fabs(at.z))), 1);
        }
        carom_world_destroy(world);
    }
}

Test(continuous, a_scene_at_rest_sweeps_nothing)
{
    FOR(e, 0, 0.5)
    {
        in_case("e %g", e);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 10, .e = e, .mu = 0.6);
        for (int i = 0; i < 12; i++)
            ADD(world, cube(0.5), .at = {1.5 * (i % 3), 0.5 + (i / 3 % 4), 0}, .e = e, .mu = 0.6);
        run(world, 120);
        EQUAL(stats_of(world).swept_pair_count, 0);
        EQUAL(stats_of(world).contact_count, 12);
        carom_world_destroy(world);
    }
}

Test(continuous, a_spinning_plank_is_swept_only_against_what_its_tips_can_reach)
{
    FOR(aside, 0.9, 1.2)
    {
        in_case("%g m aside", aside);
        carom_world *const world = world_with(0);
        ADD(world, box(1, 0.1, 0.1), .w = {0, 0, 200}, .turn = turn_about(Z_AXIS, 0.8), .e = 0.5);
        const body passing = ADD(world, ball(0.1), .at = {-2, aside, 0}, .v = {60, 0, 0}, .e = 0.5);
        uint32_t swept = 0;
        for (int step = 0; step < 4; step++) {
            run(world, 1);
            swept += stats_of(world).swept_pair_count;
        }
        EQUAL(swept > 0, aside < 1);
        EQUAL(velocity(passing).y != 0, aside < 1);
        carom_world_destroy(world);
    }
}
