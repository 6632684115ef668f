/* Walls, corners and ceilings. */
#include "kit.h"

Test(mover_walls, slides_along_a_wall_of_many_pieces_at_its_own_speed)
{
    FOR(is_mesh, 0, 1)
    FOR(into, 0.05, 1, 20)
    {
        in_case("mesh %g, %g m/s into it", is_mesh, into);
        walker w = walker_on_floor();
        for (int i = -1; i < 8; i++) add_block(&w, is_mesh, (vec){0.32, 0, i / 2.0}, (vec){1, 3, i / 2.0 + 0.5});
        walk(&w, into, 3, 60);
        NEAR_VEC(feet(&w), ((vec){0.02, 0, 3}), 0.006);
        EQUAL(w.flags, CAROM_MOVER_HIT_WALL);
        EQUAL(w.airborne, 0);
        finish(&w);
    }
}

Test(mover_walls, no_speed_takes_it_through_a_thin_wall_from_either_side)
{
    FOR(side, -1, 1)
    FOR(pace, 10, 1e3, 1e6)
    {
        in_case("side %g, %g m/s", side, pace);
        walker w = walker_on_floor();
        ADD_SHAPE(w.world, grid_mesh(2, 5, level), CAROM_STATIC, X_AXIS,
                  .turn = turn_about(Z_AXIS, side * 90 * DEGREES));
        walk(&w, pace, 0, 10);
        NEAR(feet(&w).x, 1 - RADIUS, GAP);
        AT_MOST(fabsf(w.mover.velocity.x), 1e-3 * pace);
        finish(&w);
    }
}

Test(mover_walls, comes_to_rest_in_a_corner_and_can_leave_it)
{
    FOR(is_mesh, 0, 1)
    FOR(half_angle, 10, 45, 70)
    {
        in_case("mesh %g, half angle %g", is_mesh, half_angle);
        walker w = walker_on_floor();
        FOR(side, -1, 1)
        {
            const ref_quat turn = turn_about(Y_AXIS, side * half_angle * DEGREES);
            const vec at = along((vec){3, 0, 0}, ref_rotate(turn, Z_AXIS), side);
            ADD_SHAPE(w.world, is_mesh ? box_mesh((vec){9, 3, 1}) : shape_of(box(9, 3, 1)), CAROM_STATIC, at,
                      .turn = turn);
        }
        walk(&w, 4, 0.5, 70);
        const vec rest = feet(&w);
        NEAR_VEC(rest, ((vec){3 - RADIUS / sin(half_angle * DEGREES), 0, 0}), 0.02);
        walk(&w, 4, 0.5, 20);
        NEAR_VEC(feet(&w), rest, 1e-4);
        walk(&w, -3, 0, 20);
        NEAR_VEC(feet(&w), along(rest, X_AXIS, -1), GAP);
        finish(&w);
    }
}

Test(mover_walls, goes_round_a_pillar_of_any_kind)
{
    FOR(kind, A_BALL, A_CAPSULE, A_CYLINDER, A_TAPERED_CAPSULE)
    {
        in_case("kind %g", kind);
        walker w = walker_on_floor();
        ADD_SHAPE(w.world, shape_of_kind((int)kind, 1), CAROM_STATIC, {2, 1, 0.3});
        walk(&w, 3, 0, 120);
        AT_LEAST(feet(&w).x, 4);
        NEAR(feet(&w).y, 0, GAP);
        EQUAL(w.airborne, 0);
        finish(&w);
    }
}

Test(mover_walls, a_ceiling_ends_a_jump_and_a_wall_does_not)
{
    FOR(is_mesh, 0, 1)
    {
        in_case("mesh %g", is_mesh);
        walker w = walker_on_floor();
        add_block(&w, is_mesh, (vec){RADIUS + 0.01, 0, -9}, (vec){1, 9, 9});
        w.mover.velocity.y = (float)G / 2;
        walk(&w, 3, 0, 30);
        NEAR(feet(&w).y, G / 8, GAP);
        walk(&w, 3, 0, 31);
        EQUAL(w.mover.footing, CAROM_STANDING);

        add_block(&w, is_mesh, (vec){-9, 2, -9}, (vec){9, 3, 9});
        w.mover.velocity.y = 5;
        walk(&w, 0, 3, 3);
        EQUAL(w.flags, CAROM_MOVER_HIT_CEILING);
        NEAR(feet(&w).y, 0.2, GAP);
        NEAR(feet(&w).z, 0.15, 1e-4);
        EQUAL(w.mover.velocity.y, 0);
        finish(&w);
    }
}

Test(mover_walls, stops_where_a_ceiling_comes_down_or_the_floor_comes_up)
{
    FOR(is_mesh, 0, 1)
    FOR(floor_rises, 0, 1)
    {
        in_case("mesh %g, floor rises %g", is_mesh, floor_rises);
        walker w = walker_on_floor();
        if (floor_rises) {
            add_ramp(&w, is_mesh, X_AXIS, 20);
            add_block(&w, is_mesh, (vec){-9, 2.2, -9}, (vec){9, 3, 9});
        } else {
            add_ramp(&w, is_mesh, (vec){1, 2.2, 0}, 160);
        }
        walk(&w, 4, 1, 60);
        const double room = 0.4 - RADIUS * (1 / cos(20 * DEGREES) - 1);
        NEAR(feet(&w).x, 1 + room / tan(20 * DEGREES), 0.02);
        NEAR(feet(&w).z, 1, 0.01);
        EQUAL(w.airborne, 0);
        finish(&w);
    }
}

Test(mover_walls, leaves_a_corner_that_it_starts_in)
{
    FOR(is_mesh, 0, 1)
    {
        in_case("mesh %g", is_mesh);
        walker w = walker_at((vec){0, -0.1, 0});
        add_block(&w, is_mesh, (vec){-5, -1, -5}, (vec){5, 0, 5});
        add_block(&w, is_mesh, (vec){0.1, -1, -5}, (vec){5, 5, 5});
        add_block(&w, is_mesh, (vec){-5, -1, 0.15}, (vec){5, 5, 5});
        walk(&w, 0, 0, 1);
        NEAR_VEC(feet(&w), ((vec){-0.2, 0, -0.15}), 2 * GAP);
        EQUAL(w.flags + w.airborne, 0);
        finish(&w);
    }
}

Test(mover_walls, wanders_through_clutter_and_never_enters_it)
{
    random_source random = {11};
    walker w = walker_on_floor();
    add_room(w.world, (vec){4, 6, 4}, 1, 0, 0);
    for (int i = 0; i < 40; i++) {
        const vec at = {any_between(&random, -4, 4), any_between(&random, -0.3, i % 4 ? 0.3 : 2.5),
                        any_between(&random, -4, 4)};
        if (hypot(at.x, at.z) < 1.5) continue;
        ADD_SHAPE(w.world, shape_of_kind(i % (A_MESH + 1), any_between(&random, 0.1, 0.6)), CAROM_STATIC, at,
                  .turn = any_turn(&random));
    }
    double travelled = 0;
    for (int leg = 0; leg < 60; leg++) {
        in_case("leg %d", leg);
        const vec start = feet(&w), way = any_direction(&random, 6);
        if (leg % 3 == 0 && w.mover.footing == CAROM_STANDING) w.mover.velocity.y = 4;
        walk(&w, way.x, way.z, 20);
        HOLDS(!(w.flags & CAROM_MOVER_SQUEEZED));
        travelled += ref_length(ref_sub(feet(&w), start));
    }
    AT_LEAST(travelled, 40);
    finish(&w);
}

Test(mover_walls, fits_between_thin_posts_only_if_the_gap_is_wider_than_it)
{
    FOR(spare, -0.004, 0.012) FOR(pace, 1, 4.4, 9, 40) FOR(distance, 1, 1.02, 1.04)
    {
        in_case("%g m to spare, %g m/s, %g m away", spare, pace, distance);
        walker w = walker_on_floor();
        FOR(side, -1, 1)
        {
            ADD(w.world, box(0.001, 2, 1), CAROM_STATIC, {distance, 2, side * (1 + RADIUS + spare / 2)});
        }
        walk(&w, pace, 0, (int)(120 / pace));
        HOLDS((feet(&w).x > distance) == (spare > 0));
        finish(&w);
    }
}
