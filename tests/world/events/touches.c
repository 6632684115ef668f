/* Contacts begin and end in pairs. The event log checks that for every event that it records. */
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/joints.h"

Test(touches, begin_on_landing_last_through_sleep_and_end_on_leaving)
{
    event_log book = {.world = sleepy_world(G)};
    const body floor = ADD_FLOOR(book.world, 10, .mu = 0.6);
    const body crate = flagged(ADD(book.world, cube(0.5), .at = {0, 1.5, 0}, .mu = 0.6), ALL_EVENTS);
    ADD(book.world, cube(0.5), .at = {3, 1.5, 0});
    run_logged(&book, 26);
    EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), 0);
    run_logged(&book, 2);
    EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), 1);
    const carom_event began = LAST(book, CONTACT_BEGAN);
    HOLDS((began.a.collider.bits ^ began.b.collider.bits) == (floor.collider.bits ^ crate.collider.bits));
    run_logged(&book, 90);
    HOLDS(is_asleep(crate));
    OK(carom_body_wake(book.world, crate.id));
    run_logged(&book, 90);
    HOLDS(EVENT_COUNT(book, CONTACT_BEGAN) == 1 && EVENT_COUNT(book, CONTACT_ENDED) == 0);
    set_velocity(crate, (vec){0, 3, 0}, ZERO);
    run_logged(&book, 2);
    EQUAL(EVENT_COUNT(book, CONTACT_ENDED), 1);
    carom_world_destroy(book.world);
}

Test(touches, end_however_either_side_goes)
{
    FOR(steps, 10, 60)
    FOR(is_mesh, 0, 1)
    FOR(side, 0, 1)
    for (int how = 0; how < 6; how++) {
        in_case("after %g steps, mesh %g, side %g, way %d", steps, is_mesh, side, how);
        event_log book = {.world = sleepy_world(G)};
        const body floor = ADD_FLOOR(book.world, 10, .mu = 0.6);
        if (is_mesh > 0) reshape(floor, box_mesh((vec){10, 1, 10}));
        const body crate = flagged(ADD(book.world, cube(0.5), .at = {0, 0.5, 0}), CAROM_COLLIDER_CONTACT_EVENTS);
        OK(carom_body_set_user_data(book.world, crate.id, 5));
        run_logged(&book, (int)steps);
        const body gone = side > 0 ? floor : crate;
        carom_collider_def def = def_of_collider(gone);
        def.category = 0;
        if (how <= 1) OK(carom_body_destroy(book.world, gone.id));
        if (how == 1) ADD(book.world, cube(0.5), .at = {50, 0, 0}); /* reuses its slots */
        if (how == 2) OK(carom_body_set_enabled(book.world, gone.id, false));
        if (how == 3) OK(carom_collider_set_def(book.world, gone.collider, &def));
        if (how == 4) put(gone, (vec){50, 50, 0});
        if (how == 5) OK(carom_collider_destroy(book.world, gone.collider));
        run_logged(&book, 1);
        EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), 1);
        EQUAL(EVENT_COUNT(book, CONTACT_ENDED), 1);
        EQUAL(LAST(book, CONTACT_ENDED).a.body_data, 5);
        carom_world_destroy(book.world);
    }
}

Test(touches, outlast_changes_that_do_not_separate_them)
{
    for (int how = 0; how < 4; how++) {
        in_case("way %d", how);
        event_log book = {.world = sleepy_world(G)};
        ADD_FLOOR(book.world, 10, .mu = 0.6);
        const body crate = flagged(ADD(book.world, cube(0.5), .at = {0, 0.5, 0}), ALL_EVENTS);
        run_logged(&book, 60);
        carom_collider_def def = def_of_collider(crate);
        def.friction = 0.1f;
        if (how == 0) OK(carom_collider_set_def(book.world, crate.collider, &def));
        if (how == 1) put(crate, (vec){3, 0.5, 0});
        if (how == 2) join(WELD, ADD(book.world, ball(0.1), .at = {0, 2, 0}), crate, ZERO, UNTURNED);
        if (how == 3) OK(carom_body_set_locks(book.world, crate.id, CAROM_LOCK_ANGULAR_X));
        run_logged(&book, 60);
        HOLDS(EVENT_COUNT(book, CONTACT_BEGAN) == 1 && EVENT_COUNT(book, CONTACT_ENDED) == 0 &&
              EVENT_COUNT(book, IMPACT) == 0);
        carom_world_destroy(book.world);
    }
}

Test(touches, are_one_across_the_triangles_of_a_mesh)
{
    FOR(ground, MESH_GROUND, FIELD_GROUND)
    FOR(kind, A_BALL, A_BOX, A_MESH)
    FOR(v, 1, 12)
    {
        in_case("ground %g, kind %g, %g m/s", ground, kind, v);
        event_log book = {.world = sleepy_world(G)};
        add_ground(book.world, (int)ground, 32, 8, UNTURNED, 0, 0);
        flagged(ADD_SHAPE(book.world, shape_of_kind((int)kind, 0.3), .at = {-6, 0.3, 0.1}, .v = {v, 0, v / 3}),
                ALL_EVENTS);
        run_logged(&book, 60);
        EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), 1);
        EQUAL(EVENT_COUNT(book, CONTACT_ENDED), 0);
        EQUAL(EVENT_COUNT(book, IMPACT), 0);
        carom_world_destroy(book.world);
    }
}

Test(touches, begin_and_end_once_for_a_bounce_and_never_for_a_near_miss)
{
    FOR(v, 1, 10, 200)
    FOR(phase, 0.01, 0.5, 0.99)
    FOR(aside, 0, 0.21)
    {
        in_case("%g m/s, phase %g, %g aside", v, phase, aside);
        event_log book = {.world = sleepy_world(0)};
        ADD(book.world, ball(0.1), CAROM_STATIC, .e = 1);
        flagged(ADD(book.world, ball(0.1), .at = {-0.2 - v * DT * (2 + phase), aside, 0}, .v = {v, 0, 0}, .e = 1),
                ALL_EVENTS);
        run_logged(&book, 30);
        EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), aside == 0);
        EQUAL(EVENT_COUNT(book, CONTACT_ENDED), aside == 0);
        carom_world_destroy(book.world);
    }
}

Test(touches, stay_put_in_a_rack_that_sleeps_and_wakes)
{
    event_log book = {.world = sleepy_world(G)};
    ADD_FLOOR(book.world, 5, .mu = 0.2);
    body last = {0};
    for (int i = 0; i < 5; i++)
        last = flagged(ADD(book.world, ball(0.25), .at = {0.5 * i, 0.25, 0}, .e = 0.9), ALL_EVENTS);
    run_logged(&book, 60);
    HOLDS(is_asleep(last));
    OK(carom_body_wake(book.world, last.id));
    run_logged(&book, 60);
    EQUAL(EVENT_COUNT(book, CONTACT_BEGAN), 9);
    EQUAL(EVENT_COUNT(book, CONTACT_ENDED), 0);
    carom_world_destroy(book.world);
}

static void change_nothing(void *calls, carom_contact_edit *contact)
{
    (void)contact;
    ++*(int *)calls;
}

static uint64_t hash_of_pile(uint32_t flags, uint64_t seed)
{
    event_log book = {.world = sleepy_world(G)};
    random_source random = {seed};
    int calls = 0;
    OK(carom_world_set_contact_editor(book.world, change_nothing, &calls));
    add_ground(book.world, MESH_GROUND, 4, 8, UNTURNED, 0.3, 0.6);
    body pile[24];
    for (int i = 0; i < 24; i++) {
        const vec at = {0.7 * (i % 3), 0.5 + 0.9 * floor(i / 6.0), 0.7 * (i / 3 % 2)};
        pile[i] = ADD(book.world, of_kind(i % 3, 0.2), .at = at, .turn = any_turn(&random), .e = i % 2 * 0.5, .mu = 0.6,
                      .rolling = 0.05, .spinning = 0.05);
        flagged(pile[i], flags);
    }
    const body zone = ADD(book.world, cube(1), CAROM_STATIC, {0, 0.5, 0});
    flagged(zone, CAROM_COLLIDER_SENSOR);
    run_logged(&book, 260);
    AT_LEAST(EVENT_COUNT(book, BODY_SLEPT), 10);
    set_velocity(pile[0], (vec){20, 0, 5}, ZERO);
    run_logged(&book, 20);
    HOLDS((EVENT_COUNT(book, CONTACT_BEGAN) > 0) == ((flags & CAROM_COLLIDER_CONTACT_EVENTS) != 0));
    HOLDS((EVENT_COUNT(book, IMPACT) > 0) == ((flags & CAROM_COLLIDER_IMPACT_EVENTS) != 0));
    HOLDS((calls > 0) == ((flags & CAROM_COLLIDER_EDITS_CONTACTS) != 0));
    const uint64_t hash = hash_of(book.world);
    carom_world_destroy(book.world);
    return hash;
}

Test(touches, change_no_bit_of_the_run_by_being_asked_for)
{
    for (int seed = 11; seed < 21; seed++) {
        in_case("seed %d", seed);
        const uint64_t unwatched = hash_of_pile(0, seed);
        HOLDS(hash_of_pile(CAROM_COLLIDER_CONTACT_EVENTS, seed) == unwatched);
        HOLDS(hash_of_pile(CAROM_COLLIDER_IMPACT_EVENTS, seed) == unwatched);
        HOLDS(hash_of_pile(CAROM_COLLIDER_EDITS_CONTACTS, seed) == unwatched);
    }
}
