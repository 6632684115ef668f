/* Steps, stairs and ledges. */
#include "kit.h"

Test(mover_steps, climbs_a_step_up_to_its_limit_at_any_pace_and_angle)
{
    FOR(is_mesh, 0, 1)
    FOR(limit, 0.15, 0.35, 0.6)
    FOR(excess, 0, 0.02)
    FOR(pace, 0.25, 2, 15)
    FOR(sideways, 0, 2)
    {
        in_case("mesh %g, limit %g + %g, %g m/s, sideways %g", is_mesh, limit, excess, pace, sideways);
        walker w = walker_on_floor();
        w.def.step_height = (float)limit;
        add_block(&w, is_mesh, (vec){0.31, -1, -9}, (vec){9, limit + excess, 9});
        walk(&w, pace, sideways * pace, (int)(0.5 * 60 / pace));
        EQUAL(w.airborne, 0);
        NEAR(feet(&w).y, excess ? 0 : limit, GAP);
        NEAR(feet(&w).z, sideways / 2, 0.01);
        EQUAL((w.flags & CAROM_MOVER_STEPPED_UP) != 0, excess == 0);
        if (excess == 0) NEAR(feet(&w).x, 0.5, 0.02);
        finish(&w);
    }
}

enum { STAIRS = 8 };

static void add_stairs(walker *w, double is_mesh, double rise, double tread)
{
    carom_vec3 corners[STAIRS][8];
    uint32_t indices[STAIRS * 36];
    for (int i = 0; i < STAIRS; i++) {
        const vec low = {0.5 + i * tread, i * rise, -3}, high = {9, (i + 1) * rise, 3};
        cube_corners(ref_scale(ref_sub(high, low), 0.5), ref_scale(ref_add(high, low), 0.5), corners[i]);
        for (int k = 0; k < 36; k++) indices[36 * i + k] = 8 * i + cube_indices[k];
        if (!is_mesh) add_block(w, 0, low, high);
    }
    if (is_mesh) ADD_SHAPE(w->world, mesh_of((carom_vec3 *)corners, 8 * STAIRS, indices, 12 * STAIRS), CAROM_STATIC);
}

Test(mover_steps, goes_up_and_down_stairs_without_slowing_or_leaving_them)
{
    FOR(is_mesh, 0, 1)
    FOR(rise, 0.17, 0.3)
    FOR(tread, 0.2, 0.3)
    FOR(pace, 1.5, 5, 12)
    {
        in_case("mesh %g, rise %g, tread %g, %g m/s", is_mesh, rise, tread, pace);
        walker w = walker_on_floor();
        add_stairs(&w, is_mesh, rise, tread);
        walk(&w, pace, 0, (int)(3 * 60 / pace));
        NEAR(feet(&w).x, 3, 0.05);
        NEAR(feet(&w).y, STAIRS * rise, GAP);
        EQUAL(w.airborne, 0);
        walk(&w, -pace, 0, (int)(3 * 60 / pace));
        NEAR_VEC(feet(&w), ZERO, 0.05);
        EQUAL(w.airborne, 0);
        finish(&w);
    }
}

Test(mover_steps, rests_anywhere_on_stairs)
{
    walker w = walker_on_floor();
    add_stairs(&w, 1, 0.25, 0.25);
    for (int stop = 0; stop < 30; stop++) {
        in_case("stop %d", stop);
        walk(&w, 2, 0, 1);
        const vec rest = feet(&w);
        walk(&w, 0, 0, 10);
        NEAR_VEC(feet(&w), rest, GAP);
        EQUAL(w.airborne, 0);
    }
    finish(&w);
}

Test(mover_steps, steps_under_a_lintel_only_if_it_fits)
{
    FOR(is_mesh, 0, 1)
    FOR(room, 1.75, 1.85)
    {
        in_case("mesh %g, %g m of room", is_mesh, room);
        walker w = walker_on_floor();
        add_block(&w, is_mesh, (vec){1, -1, -9}, (vec){9, 0.15, 9});
        add_block(&w, is_mesh, (vec){1, 0.15 + room, -9}, (vec){9, 5, 9});
        walk(&w, 2, 0, 60);
        if (room > 2 * HALF)
            NEAR_VEC(feet(&w), ((vec){2, 0.15, 0}), 0.05);
        else
            AT_MOST(feet(&w).x, 1);
        finish(&w);
    }
}

Test(mover_steps, steps_over_a_log)
{
    FOR(radius, 0.05, 0.1, 0.15)
    {
        in_case("radius %g", radius);
        walker w = walker_on_floor();
        ADD(w.world, capsule(radius, 3), CAROM_STATIC, {1, radius, 0}, .turn = turn_about(X_AXIS, 90 * DEGREES));
        walk(&w, 2, 0, 60);
        NEAR_VEC(feet(&w), ((vec){2, 0, 0}), 0.1);
        finish(&w);
    }
}

Test(mover_steps, a_moulding_on_a_wall_is_no_ladder)
{
    FOR(is_mesh, 0, 1)
    {
        in_case("mesh %g", is_mesh);
        walker w = walker_on_floor();
        add_block(&w, is_mesh, (vec){1, 0, -9}, (vec){2, 9, 9});
        for (int i = 1; i < 9; i++) add_block(&w, is_mesh, (vec){0.98, 0.32 * i - 0.05, -9}, (vec){2, 0.32 * i, 9});
        walk(&w, 3, 0, 60);
        NEAR(feet(&w).y, 0, GAP);
        finish(&w);
    }
}

Test(mover_steps, snaps_down_a_small_drop_and_falls_off_a_large_one)
{
    FOR(is_mesh, 0, 1)
    FOR(drop, 0.3, 1.5)
    FOR(snap, 0, 0.35)
    {
        in_case("mesh %g, a drop of %g, snap %g", is_mesh, drop, snap);
        walker w = walker_at(ZERO);
        w.def.snap_distance = (float)snap;
        add_block(&w, is_mesh, (vec){-9, -9, -9}, (vec){1, 0, 9});
        add_block(&w, is_mesh, (vec){-9, -9, -9}, (vec){9, -drop, 9});
        walk(&w, 4, 0, 60);
        EQUAL(w.airborne == 0, drop < snap);
        NEAR_VEC(feet(&w), ((vec){4, -drop, 0}), 0.01);
        finish(&w);
    }
}

Test(mover_steps, climbs_stairs_at_any_rate_and_slant)
{
    FOR(hertz, 30, 60, 240) FOR(slant, 0, 45, 75) FOR(pace, 0.5, 5) FOR(is_mesh, 0, 1)
    {
        in_case("%g Hz, %g degrees, %g m/s, mesh %g", hertz, slant, pace, is_mesh);
        walker w = walker_on_floor();
        w.dt = (float)(1 / hertz);
        for (int i = 0; i < 3; i++)
            add_block(&w, is_mesh, (vec){0.37 + 0.3 * i, 0.18 * i, -20}, (vec){9, 0.18 * (i + 1), 20});
        const double x = pace * cos(slant * DEGREES), z = pace * sin(slant * DEGREES);
        play(&w, x, z, 2 / x);
        NEAR(feet(&w).y, 3 * 0.18, GAP);
        EQUAL(w.airborne, 0);
        finish(&w);
    }
}
