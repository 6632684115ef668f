/* A runaway body affects no other, and no body tunnels out of a crowd. Also disabling, and changes of motion. */
#include "kit/event_log.h"
#include "kit/joints.h"

static body add_stack(carom_world *world)
{
    ADD_FLOOR(world, 10, .mu = 0.6);
    ADD(world, cube(0.5), .at = {0, 0.5, 0}, .mu = 0.6);
    return ADD(world, cube(0.5), .at = {0.1, 1.5, 0}, .mu = 0.6);
}

static bool is_disabled(body b)
{
    carom_body_def def = carom_body_def_default();
    OK(carom_body_get_def(b.world, b.id, &def));
    return def.flags & CAROM_BODY_DISABLED;
}

Test(runaways, are_stopped_and_named_and_leave_a_stack_as_it_would_be)
{
    carom_world *const calm = world_with(G);
    const body twin = add_stack(calm);
    run(calm, 300);
    FOR(too_fast, 0, 1)
    {
        event_log book = {.world = world_with(G)};
        const body top = add_stack(book.world);
        const body lost = ADD(book.world, ball(0.5), .at = {50, too_fast > 0 ? 0 : -1e9, 0}, .v = {0, -9e6, 0});
        if (too_fast > 0) OK(carom_body_set_gravity_scale(book.world, lost.id, 1e6f));
        EQUAL(carom_body_set_velocity(book.world, lost.id, (carom_vec3){NAN, 0, 0}, narrow(ZERO)),
              CAROM_INVALID_ARGUMENT);
        run_logged(&book, 300);
        EQUAL(EVENT_COUNT(book, BODY_RAN_AWAY), 1);
        HOLDS(LAST(book, BODY_RAN_AWAY).a.body.bits == lost.id.bits);
        HOLDS(is_finite(lost) && is_disabled(lost) && speed(lost) == 0);
        NEAR_VEC(position(top), position(twin), 0);

        OK(carom_body_set_gravity_scale(book.world, lost.id, 1));
        put(lost, (vec){5, 1, 0});
        OK(carom_body_set_enabled(book.world, lost.id, true));
        run_logged(&book, 60);
        NEAR(position(lost).y, 0.5, 0.01);
        carom_world_destroy(book.world);
    }
    carom_world_destroy(calm);
}

Test(runaways, go_together_when_they_are_joined)
{
    event_log book = {.world = sleepy_world(G)};
    const body top = add_stack(book.world);
    body last = {0};
    for (int i = 0; i < 5; i++) {
        const body link = ADD(book.world, ball(0.4), .at = {50 + i, 0, 0}, .v = {0, -9.9e6, 0});
        OK(carom_body_set_gravity_scale(book.world, link.id, 1e5f));
        if (i) join(BALL_JOINT, last, link, position(link), UNTURNED);
        last = link;
    }
    run_logged(&book, 60);
    EQUAL(EVENT_COUNT(book, BODY_RAN_AWAY), 5);
    HOLDS(is_finite(last) && is_asleep(top));
    carom_world_destroy(book.world);
}

Test(zero_step, moves_nothing_and_reports_nothing_twice)
{
    event_log book = {.world = sleepy_world(G)};
    flagged(add_stack(book.world), ALL_EVENTS);
    ADD(book.world, ball(0.5), .at = {5, 5, 0}, .v = {1, 2, 3}, .w = {3, 2, 1});
    run_logged(&book, 1);
    const uint64_t hash = hash_of(book.world);
    OK(carom_world_step(book.world, 0));
    record_events(&book);
    HOLDS(hash_of(book.world) == hash);
    EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), 1);
    carom_world_destroy(book.world);
}

Test(crowd, of_ten_thousand_cubes_in_a_bin_loses_none)
{
    enum { SIDE = 50, COUNT = 4 * SIDE * SIDE };
    static body cubes[COUNT];
    carom_world *const world = sleepy_world(G);
    add_room(world, (vec){0.6 * SIDE, 4, 0.6 * SIDE}, 1, 0, 0.5);
    for (int i = 0; i < COUNT; i++) {
        const int layer = i / (SIDE * SIDE);
        const vec at = {1.15 * (i % SIDE - SIDE / 2.0) + 0.1 * layer, 1.05 * layer - 3.45,
                        1.15 * (i / SIDE % SIDE - SIDE / 2.0)};
        cubes[i] = ADD(world, cube(0.5), .at = at, .v = {0, -4, 0}, .mu = 0.5);
    }
    double most_contacts = 0;
    for (int step = 0; step < 8; step++) {
        run(world, 1);
        most_contacts = fmax(most_contacts, stats_of(world).contact_count);
    }
    AT_LEAST(most_contacts, COUNT);
    for (int i = 0; i < COUNT; i++) NEAR(position(cubes[i]).y, floor(i / (double)(SIDE * SIDE)) - 3.5, 0.1);
    carom_world_destroy(world);
}

Test(disabled_body, keeps_its_state_and_is_not_there)
{
    carom_world *const world = sleepy_world(G);
    const body held = ADD(world, cube(0.5), .v = {1, 0, 0}), hung = ADD(world, ball(0.1), .at = {3, 0, 0});
    const body passing = ADD(world, ball(0.1), .at = {0, 1, 0});
    join(WELD, held, hung, ZERO, UNTURNED);
    OK(carom_body_set_enabled(world, held.id, false));
    OK(carom_body_apply_impulse(world, held.id, (carom_vec3){0, 500, 0}));
    run(world, 60);
    size_t count = 1;
    OK(carom_world_overlap_point(world, place(ZERO), NULL, NULL, 0, &count));
    EQUAL(count, 0);
    NEAR_VEC(position(held), ZERO, 0);
    NEAR_VEC(velocity(held), X_AXIS, 0);
    NEAR(velocity(passing).y, -G, 1e-3);
    NEAR(velocity(hung).y, -G, 1e-3);
    OK(carom_body_destroy(world, hung.id));
    OK(carom_body_set_enabled(world, held.id, true));
    run(world, 60);
    NEAR_VEC(position(held), ((vec){1, -G / 2, 0}), 1e-3);
    carom_world_destroy(world);
}

Test(set_motion, makes_a_body_act_as_if_created_so)
{
    FOR(from, CAROM_DYNAMIC, CAROM_STATIC, CAROM_KINEMATIC)
    FOR(to, CAROM_DYNAMIC, CAROM_STATIC, CAROM_KINEMATIC)
    {
        in_case("from %g to %g", from, to);
        carom_world *const world = sleepy_world(G);
        const body floor = ADD_FLOOR(world, 10, .mu = 0.6);
        const body shelf = ADD(world, cube(0.5), (carom_motion)from, {0, 0.5, 0}, .mu = 0.6);
        const body crate = ADD(world, cube(0.25), .at = {0, 1.25, 0}, .mu = 0.6);
        run(world, 60);
        OK(carom_body_set_motion(world, shelf.id, (carom_motion)to));
        OK(carom_body_destroy(world, floor.id));
        if (to == CAROM_KINEMATIC) set_velocity(shelf, (vec){0, 0.1, 0}, ZERO);
        run(world, 60);
        const double rise = to == CAROM_DYNAMIC ? -G / 2 : (to == CAROM_KINEMATIC) * 0.1;
        NEAR(position(crate).y, 1.25 + rise, 0.1);
        NEAR(position(crate).y - position(shelf).y, 0.75, 0.05);
        carom_world_destroy(world);
    }
}
