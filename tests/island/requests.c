/* Bodies that are created asleep, or put to sleep. */
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/joints.h"
#include "kit/unchanged.h"

static body add_asleep(carom_world *world, form shape, vec at)
{
    body made = {.world = world, .shape = shape};
    carom_body_def def = carom_body_def_default();
    def.position = place(at);
    def.flags = CAROM_BODY_ASLEEP;
    carom_collider_def collider = carom_collider_def_default();
    collider.shape = shape_of(shape);
    OK(carom_body_create(world, &def, &made.id));
    OK(carom_collider_create(world, made.id, &collider, &made.collider));
    carom_shape_release(collider.shape);
    return made;
}

static body lulled(body b)
{
    OK(carom_body_sleep(b.world, b.id));
    return b;
}

Test(sleep_requests, hold_a_body_in_mid_air_until_it_wakes)
{
    FOR(is_created, 0, 1)
    {
        event_log book = {.world = sleepy_world(G)};
        const body b = is_created > 0 ? add_asleep(book.world, cube(0.5), ZERO)
                                      : lulled(ADD(book.world, cube(0.5), .v = {1, 2, 3}, .w = {3, 2, 1}));
        HOLDS(is_asleep(b) && speed(b) == 0);
        run_logged(&book, 10);
        HOLDS(is_asleep(b) && EVENT_COUNT(book, BODY_SLEPT) == 1 && stats_of(book.world).moving_body_count == 0);
        NEAR_VEC(position(b), ZERO, 0);
        OK(carom_body_wake(book.world, b.id));
        run_logged(&book, 6);
        EQUAL(EVENT_COUNT(book, BODY_WOKE), 1);
        NEAR_VEC(velocity(b), ((vec){0, -G / 10, 0}), 1e-5);
        carom_world_destroy(book.world);
    }
}

Test(sleep_requests, clear_the_forces_that_came_before)
{
    carom_world *const world = sleepy_world(0);
    const body b = ADD(world, cube(0.5));
    OK(carom_body_apply_force_at(world, b.id, (carom_vec3){1e4f, 0, 0}, (carom_pos){0, 1, 0}));
    lulled(b);
    run(world, 2);
    OK(carom_body_wake(world, b.id));
    run(world, 1);
    EQUAL(speed(b) + ref_length(spin(b)), 0);
    carom_world_destroy(world);
}

Test(sleep_requests, give_way_to_a_push_on_any_body_of_the_island)
{
    FOR(pushed, 0, 1)
    for (int how = 0; how < 6; how++) {
        in_case("body %g, way %d", pushed, how);
        carom_world *const world = sleepy_world(G);
        const body parts[] = {add_asleep(world, cube(0.5), ZERO), add_asleep(world, cube(0.5), (vec){2, 0, 0})};
        join(WELD, parts[0], parts[1], X_AXIS, UNTURNED);
        const body b = parts[(int)pushed];
        if (how == 0) OK(carom_body_apply_impulse(world, b.id, (carom_vec3){2000, 0, 0}));
        if (how == 1) OK(carom_body_apply_force(world, b.id, (carom_vec3){120000, 0, 0}));
        if (how == 2) set_velocity(b, (vec){2, 0, 0}, ZERO);
        if (how == 3) OK(carom_body_wake(world, b.id));
        if (how == 4) OK(carom_world_set_sleep_allowed(world, false));
        if (how == 5) OK(carom_body_set_sleep_allowed(world, b.id, false));
        HOLDS(!is_asleep(b));
        run(world, 1);
        HOLDS(!is_asleep(parts[0]) && !is_asleep(parts[1]));
        NEAR(momentum(parts[0]).x + momentum(parts[1]).x, how < 3 ? 2000 : 0, 0.1);
        carom_world_destroy(world);
    }
}

Test(sleep_requests, take_a_resting_stack_along_and_keep_its_contacts)
{
    event_log book = {.world = sleepy_world(G)};
    ADD_FLOOR(book.world, 10, .mu = 0.6);
    body stack[3];
    for (int i = 0; i < 3; i++) stack[i] = flagged(ADD(book.world, cube(0.5), .at = {0, 0.5 + i, 0}), ALL_EVENTS);
    run_logged(&book, 15);
    HOLDS(!is_asleep(stack[2]));
    lulled(stack[0]);
    run_logged(&book, 1);
    HOLDS(is_asleep(stack[2]) && EVENT_COUNT(book, BODY_SLEPT) == 3);
    OK(carom_body_wake(book.world, stack[1].id));
    run_logged(&book, 1);
    AT_MOST(speed(stack[2]), G * DT / 20);
    HOLDS(EVENT_COUNT(book, BODY_WOKE) == 3 && EVENT_COUNT(book, CONTACT_BEGAN) == 3 &&
          EVENT_COUNT(book, CONTACT_ENDED) == 0);
    carom_world_destroy(book.world);
}

Test(sleep_requests, do_not_stop_a_body_that_slides_over_the_sleeper)
{
    carom_world *const world = sleepy_world(G);
    ADD_FLOOR(world, 10, .mu = 0.6);
    const body slab = ADD(world, box(5, 0.1, 1), .at = {0, 0.1, 0});
    const body puck = ADD(world, cube(0.1), .at = {-4, 0.3, 0}, .v = {3, 0, 0});
    run(world, 10);
    lulled(slab);
    run(world, 10);
    NEAR(velocity(puck).x, 3, 1e-3);
    carom_world_destroy(world);
}

Test(sleep_requests, leave_no_stack_hanging_when_its_support_goes)
{
    FOR(gap, 0, 1e-3)
    FOR(steps, 1, 5)
    for (int how = 0; how < 4; how++) {
        in_case("gap %g, %g steps, way %d", gap, steps, how);
        carom_world *const world = sleepy_world(G);
        const body shelf = ADD(world, box(2, 0.5, 2), how == 2 ? CAROM_KINEMATIC : CAROM_STATIC, {0, -0.5, 0});
        body stack[4];
        for (int i = 0; i < 4; i++) stack[i] = add_asleep(world, cube(0.5), (vec){0, 0.5 + i + (i + 1) * gap, 0});
        run(world, (int)steps);
        EQUAL(stats_of(world).sleeping_body_count, 4);
        if (how == 0) OK(carom_body_destroy(world, shelf.id));
        if (how == 1) OK(carom_body_destroy(world, stack[0].id));
        if (how == 2) set_velocity(shelf, (vec){0, -5, 0}, ZERO);
        if (how == 3) set_velocity(stack[0], (vec){100, 0, 0}, ZERO);
        run(world, 40);
        AT_MOST(position(stack[3]).y, 3);
        carom_world_destroy(world);
    }
}

Test(sleep_requests, leave_bodies_that_are_struck_like_awake_ones)
{
    FOR(v, 2, 200)
    {
        carom_world *const world = sleepy_world(0);
        const body first = add_asleep(world, ball(0.1), ZERO), last = add_asleep(world, ball(0.1), (vec){0.2, 0, 0});
        const body cue = ADD(world, ball(0.1), .at = {-0.5, 0, 0}, .v = {v, 0, 0});
        run(world, 30);
        NEAR(velocity(cue).x + velocity(first).x + velocity(last).x, v, 1e-3 * v);
        AT_LEAST(velocity(last).x, 0.33 * v);
        carom_world_destroy(world);
    }
}

Test(sleep_requests, stop_a_fast_body_where_it_is_still_solid)
{
    FOR(steps, 1, 2, 3, 4)
    {
        in_case("%g steps", steps);
        carom_world *const world = sleepy_world(0);
        const body fast = ADD(world, ball(0.5), .at = {-1.1 - 20 * DT * steps, 0, 0}, .v = {20, 0, 0});
        const body slow = ADD(world, ball(0.5), .v = {-1, 0, 0});
        run(world, (int)steps);
        lulled(fast);
        for (int step = 0; step < 30; step++) {
            run(world, 1);
            AT_LEAST(gap_between(fast, slow), -0.01);
        }
        NEAR(velocity(fast).x + velocity(slow).x, -1, 1e-3);
        carom_world_destroy(world);
    }
}

Test(sleep_requests, fail_on_a_moving_support_or_with_a_running_motor)
{
    carom_world *const world = sleepy_world(G);
    ADD(world, box(2, 0.5, 2), CAROM_KINEMATIC, {0, -0.5, 0}, .v = {0, 1, 0});
    const body rider = ADD(world, cube(0.5), .at = {0, 0.5, 0}, .v = {0, 1, 0});
    const body wheel = ADD(world, ball(0.5), .at = {9, 0, 0});
    drive(join(HINGE, GROUND(world), wheel, position(wheel), UNTURNED), CAROM_ABOUT_Z, 0, 2, RIGID, 1e6);
    run(world, 5);
    lulled(rider);
    lulled(wheel);
    run(world, 10);
    NEAR(velocity(rider).y, 1, 0.01);
    NEAR(spin(wheel).z, 2, 0.01);
    carom_world_destroy(world);
}

/* The step that carries out the requests fails at this allocation, if it makes so many. */
static bool senses_sleepers_despite_failure(carom_motion motion, size_t failure)
{
    allocation_counts counts = {0};
    carom_world_def def = carom_world_def_default();
    def.gravity.y = 0;
    def.allocator = &(carom_allocator){&counts, counted_allocate, counted_free};
    event_log book = {0};
    OK(carom_world_create(&def, &book.world));
    const body zone = flagged(ADD(book.world, cube(2), motion), CAROM_COLLIDER_SENSOR);
    if (motion == CAROM_DYNAMIC) lulled(zone);
    run(book.world, 2);
    const body b = add_asleep(book.world, cube(0.5), ZERO);
    counts.first_failure = counts.last_failure = counts.requests + failure;
    const carom_status status = carom_world_step(book.world, DT);
    counts.last_failure = 0;
    HOLDS(status == CAROM_OK || status == CAROM_OUT_OF_MEMORY);
    record_events(&book);
    run_logged(&book, 3);
    HOLDS(is_asleep(b));
    EQUAL(EVENT_COUNT(book, SENSOR_ENTERED), 1);
    EQUAL(EVENT_COUNT(book, SENSOR_LEFT), 0);
    carom_world_destroy(book.world);
    EQUAL(counts.live_bytes, 0);
    return status != CAROM_OK;
}

Test(sleep_requests, hide_nothing_from_sensors_even_if_memory_runs_out)
{
    FOR(motion, CAROM_STATIC, CAROM_KINEMATIC, CAROM_DYNAMIC)
    {
        size_t failure = 0;
        do in_case("motion %g, allocation %zu", motion, ++failure);
        while (senses_sleepers_despite_failure((carom_motion)motion, failure));
        AT_LEAST(failure, 3);
    }
}

Test(sleep_requests, keep_the_sensors_that_a_body_is_in_and_find_those_that_have_just_come)
{
    event_log book = {.world = sleepy_world(0)};
    flagged(ADD(book.world, cube(2), CAROM_STATIC), CAROM_COLLIDER_SENSOR);
    const body coming = flagged(ADD(book.world, cube(2), CAROM_STATIC, {9, 0, 0}), CAROM_COLLIDER_SENSOR);
    const body b = ADD(book.world, cube(0.5));
    run_logged(&book, 3);
    put(coming, ZERO);
    for (int round = 0; round < 3; round++) {
        if (round > 0) OK(carom_body_wake(book.world, b.id));
        lulled(b);
        run_logged(&book, 2);
        HOLDS(is_asleep(b) && EVENT_COUNT(book, SENSOR_ENTERED) == 2 && EVENT_COUNT(book, SENSOR_LEFT) == 0);
    }
    carom_world_destroy(book.world);
}

Test(sleep_requests, are_refused_for_bodies_that_cannot_sleep)
{
    carom_world *const world = sleepy_world(G);
    for (int how = 0; how < 6; how++) {
        in_case("way %d", how);
        const body b = ADD(world, cube(0.5), how < 2 ? CAROM_STATIC + how : CAROM_DYNAMIC, {3 * how, 0, 0});
        if (how == 2) OK(carom_body_set_enabled(world, b.id, false));
        if (how == 3) OK(carom_body_set_sleep_allowed(world, b.id, false));
        if (how == 4) OK(carom_body_destroy(world, b.id));
        if (how == 5) OK(carom_world_set_sleep_allowed(world, false));
        REFUSED_CLEANLY(world, carom_body_sleep(world, b.id), how == 4 ? CAROM_STALE_ID : CAROM_INVALID_ARGUMENT,
                        "body");
    }
    HOLDS(!is_asleep(add_asleep(world, cube(0.5), (vec){0, 9, 0})));
    for (int how = 0; how < 3; how++) {
        carom_body_def def = carom_body_def_default();
        def.flags = CAROM_BODY_ASLEEP | (how == 0 ? CAROM_BODY_NEVER_SLEEPS : 0);
        if (how == 1) def.motion = CAROM_KINEMATIC;
        if (how == 2) def.angular_velocity.x = 1;
        carom_body_id id;
        REFUSED_CLEANLY(world, carom_body_create(world, &def, &id), CAROM_INVALID_ARGUMENT, "CAROM_BODY_ASLEEP");
    }
    carom_world_destroy(world);
}
