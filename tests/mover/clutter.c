/* Walking through loose things, and standing on them. */
#include "kit.h"
#include "kit/event_log.h"

Test(mover_clutter, loose_boards_do_not_slow_it)
{
    FOR_EITHER_BODY(kind) FOR(board_mass, 0.3, 1, 5) FOR(spacing, 0.45, 0.7) FOR(pace, 1, 4)
    {
        in_case("body %g, %g kg, %g m apart, %g m/s", kind, board_mass, spacing, pace);
        walker w = walker_on_floor();
        choose_body(&w, kind);
        body boards[5];
        for (int i = 0; i < 5; i++) {
            const double half = 0.04 + 0.008 * i;
            boards[i] =
                ADD(w.world, box(0.2, half, 0.5), .at = {1 + spacing * i, half, 0}, .mass = board_mass, .mu = 0.6);
        }
        play(&w, pace, 0, 6 / pace);
        BETWEEN(feet(&w).x, 5, 6.2);
        for (int i = 0; i < 5; i++) AT_MOST(speed(boards[i]), 2 * pace);
        finish(&w);
    }
}

Test(mover_clutter, wades_through_gravel)
{
    FOR_EITHER_BODY(kind) FOR(shape, SPHERE, BOX) FOR(size, 0.02, 0.06) FOR(pace, 2, 5)
    {
        in_case("body %g, shape %g, %g m, %g m/s", kind, shape, size, pace);
        walker w = walker_on_floor();
        choose_body(&w, kind);
        random_source random = {7};
        body stones[60];
        for (int i = 0; i < 60; i++) {
            const int row = i / 5;
            const vec at = {1 + 0.15 * row, size, 0.15 * (i % 5 - 2) + any_between(&random, -0.01, 0.01)};
            stones[i] = ADD(w.world, shape == SPHERE ? ball(size) : cube(size), .at = at, .mu = 0.6, .rolling = 0.01);
        }
        for (int i = 0; i < 240 / pace; i++) {
            play(&w, pace, 0, DT);
            BETWEEN(feet(&w).y, -GAP, 0.15);
            for (int k = 0; k < 60; k++) AT_MOST(speed(stones[k]), 3 * pace);
        }
        /* The larger stones weigh up to 1.7 kg each, and take some effort to clear. */
        NEAR_VEC(feet(&w), ((vec){4, 0, 0}), size < 0.05 ? 0.1 : 0.3 * pace);
        for (int k = 0; k < 60; k++) AT_LEAST(position(stones[k]).y, 0.9 * size);
        finish(&w);
    }
}

Test(mover_clutter, a_crate_sleeps_under_it_and_wakes_when_it_walks)
{
    FOR_EITHER_BODY(kind) FOR(crate_mass, 5, 100)
    {
        in_case("body %g, %g kg", kind, crate_mass);
        walker w = walker_at((vec){0, 0.6, 0});
        OK(carom_world_set_sleep_allowed(w.world, true));
        ADD_FLOOR(w.world, 20, .mu = 0.5);
        const body crate = ADD(w.world, box(1, 0.3, 1), .at = {0, 0.3, 0}, .mass = crate_mass, .mu = 0.5);
        choose_body(&w, kind);
        play(&w, 0, 0, 2);
        for (int i = 0; i < 30; i++) {
            play(&w, 0, 0, DT);
            HOLDS(is_asleep(crate));
        }
        NEAR_VEC(feet(&w), ((vec){0, 0.6, 0}), 0.01);
        play(&w, 1, 0, 0.1);
        HOLDS(!is_asleep(crate));
        finish(&w);
    }
}

Test(mover_clutter, the_crate_under_it_wakes_when_it_is_moved_no_more)
{
    FOR_EITHER_BODY(kind)
    {
        walker w = walker_at((vec){0, 0.6, 0});
        OK(carom_world_set_sleep_allowed(w.world, true));
        ADD_FLOOR(w.world, 20, .mu = 0.5);
        const body crate = ADD(w.world, box(1, 0.3, 1), .at = {0, 0.3, 0}, .mass = 50, .mu = 0.5);
        choose_body(&w, kind);
        play(&w, 0, 0, 2);
        HOLDS(is_asleep(crate));
        run(w.world, 1);
        HOLDS(!is_asleep(crate));
        finish(&w);
    }
}

Test(mover_clutter, a_crate_beside_it_stays_asleep)
{
    walker w = walker_on_floor();
    OK(carom_world_set_sleep_allowed(w.world, true));
    const body crate = ADD(w.world, cube(0.3), .at = {0.55, 0.3, 0.55}, .mass = 20, .mu = 0.5);
    play(&w, 0, 0, 2);
    for (int i = 0; i < 60; i++) {
        play(&w, 0, 0, DT);
        HOLDS(is_asleep(crate));
    }
    finish(&w);
}

Test(mover_clutter, a_seesaw_that_slept_under_it_swings_back_when_it_teleports)
{
    FOR_EITHER_BODY(kind)
    {
        in_case("body %g", kind);
        walker w = walker_at((vec){1.5, 0.3, 0});
        OK(carom_world_set_sleep_allowed(w.world, true));
        ADD_FLOOR(w.world, 50, .mu = 0.8);
        ADD(w.world, box(0.05, 0.1, 1), CAROM_STATIC, {0, 0.1, 0}, .mu = 0.8);
        const body plank = ADD(w.world, box(2.5, 0.05, 0.4), .at = {-0.5, 0.25, 0}, .mass = 40, .mu = 0.8);
        choose_body(&w, kind);
        play(&w, 0, 0, 4);
        HOLDS(is_asleep(plank));
        AT_LEAST(position(plank).y, 0.27);
        const carom_body_id own = w.mover.body;
        w.mover = carom_mover_default();
        w.mover.position = (carom_pos){20, HALF, 0};
        if (kind == USER_BODY) w.mover.body = own;
        play(&w, 0, 0, 2);
        AT_MOST(position(plank).y, 0.23);
        finish(&w);
    }
}

/* The plank overhangs a ledge by a third of its length. */
Test(mover_clutter, tips_a_sleeping_plank_by_walking_out_on_it)
{
    walker w = walker_at((vec){-1, 0.1, 0});
    OK(carom_world_set_sleep_allowed(w.world, true));
    add_block(&w, 0, (vec){-9, -1, -9}, (vec){0, 0, 9});
    const body plank = ADD(w.world, box(1.5, 0.05, 0.4), .at = {-0.5, 0.05, 0}, .mass = 20, .mu = 0.5);
    play(&w, 0, 0, 2);
    HOLDS(is_asleep(plank));
    play(&w, 0.3, 0, 5);
    play(&w, 0, 0, 2);
    AT_MOST(feet(&w).y, -1);
    finish(&w);
}
