/* What falls asleep, how soon, and what must stay awake. */
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/joints.h"

enum { MAX_BODIES = 64 };

/* The bodies must sleep within the time, stay unchanged, and then wake with no speed above `max_wake_speed`. Returns
 * the time that they took to sleep. */
static double expect_sleep_and_wake(carom_world *world, const body *bodies, int count, double within,
                                    double max_wake_speed)
{
    const double taken = time_to_sleep(world, 2 * within);
    AT_MOST(taken, within);
    const uint64_t hash = hash_of(world);
    run(world, 10);
    HOLDS(hash_of(world) == hash);
    EQUAL(stats_of(world).pair_count + stats_of(world).contact_count, 0);

    for (int i = 0; i < count; i++) OK(carom_body_wake(world, bodies[i].id));
    double max_speed = 0;
    for (int step = 0; step < 20; step++) {
        run(world, 1);
        for (int i = 0; i < count; i++) max_speed = fmax(max_speed, speed(bodies[i]));
    }
    EQUAL(stats_of(world).sleeping_body_count, 0);
    AT_MOST(max_speed, max_wake_speed);
    AT_MOST(time_to_sleep(world, within), within);
    carom_world_destroy(world);
    return taken;
}

Test(sleep, stacks_of_any_size_sleep)
{
    FOR(half, 0.01, 0.5, 10)
    FOR(height, 1, 10)
    FOR(e, 0, 0.5)
    {
        in_case("%g cubes of half %g, e = %g", height, half, e);
        carom_world *const world = sleepy_world(G);
        ADD_FLOOR(world, 20 * half, .mu = 0.6, .e = e);
        body stack[MAX_BODIES];
        for (int i = 0; i < height; i++)
            stack[i] = ADD(world, cube(half), .at = {0, (2 * i + 1) * half, 0}, .mu = 0.6, .e = e);
        expect_sleep_and_wake(world, stack, (int)height, 2, 0.01 * half + 0.001);
    }
}

/* The settling time of one pile is chaotic, so the tighter bound is on the mean. */
Test(sleep, a_pile_sleeps)
{
    double mean_time = 0;
    FOR(seed, 1, 2, 3, 4)
    {
        in_case("seed %g", seed);
        carom_world *const world = sleepy_world(G);
        random_source random = {(uint64_t)seed};
        add_room(world, (vec){1.2, 4, 1.2}, 1, 0.2, 0.6);
        body pile[MAX_BODIES];
        for (int i = 0; i < 45; i++)
            pile[i] =
                ADD(world, of_kind(i % 3, 0.2), .turn = any_turn(&random), .mu = 0.6, .e = 0.2, .rolling = 0.02,
                    .spinning = 0.02, .at = {0.8 * (i % 3 - 1), 0.8 * floor(i / 9.0) - 3.5, 0.8 * (i / 3 % 3 - 1)});
        mean_time += expect_sleep_and_wake(world, pile, 45, 10, 0.01) / 4;
    }
    AT_MOST(mean_time, 6);
}

Test(sleep, every_shape_sleeps_on_every_ground)
{
    FOR(ground, MESH_GROUND, FIELD_GROUND, BOX_TILES)
    FOR_EVERY_KIND(kind)
    {
        in_case("ground %g, kind %g", ground, kind);
        carom_world *const world = sleepy_world(G);
        add_ground(world, (int)ground, 4, 2, UNTURNED, 0, 0.6);
        const body b = ADD_SHAPE(world, shape_of_kind((int)kind, 0.3), .at = {0.1, 0.5, 0.05}, .mu = 0.6,
                                 .rolling = kind == A_CAPSULE || kind == A_TAPERED_CAPSULE ? 0.02 : 0);
        expect_sleep_and_wake(world, &b, 1, 4, 0.002);
    }
}

/* A new manifold must not jolt its bodies enough to need another. */
Test(sleep, piles_of_crates_and_planks_do_not_tremble_for_ever)
{
    random_source random = {3};
    int awake = 0;
    for (int trial = 0; trial < 20; trial++) {
        carom_world *const world = sleepy_world(G);
        add_room(world, (vec){1.5, 4, 1.5}, 1, 0, 0.6);
        for (int i = 0; i < 128; i++)
            ADD(world, trial % 2 ? box(0.2, 0.15, 0.25) : box(0.3, 0.05, 0.12),
                .at = {0.7 * (i % 4 - 1.5), 0.7 * floor(i / 16.0) - 3.5, 0.7 * (i / 4 % 4 - 1.5)},
                .turn = any_turn(&random), .mu = 0.6);
        awake += isinf(time_to_sleep(world, 8)) != 0;
        carom_world_destroy(world);
    }
    AT_MOST(awake, 3);
}

Test(sleep, a_ragdoll_sleeps)
{
    carom_world *const world = sleepy_world(G);
    ADD_FLOOR(world, 10, .mu = 0.6);
    body parts[MAX_BODIES] = {ADD(world, box(0.2, 0.3, 0.1), .at = {0, 1.5, 0}, .w = {2, 0, 1}, .mu = 0.6)};
    int count = 1;
    FOR(x, -0.15, 0.15)
    FOR(up, -1, 1)
    for (int i = 0; i < 2; i++, count++) {
        parts[count] = ADD(world, capsule(0.06, 0.13), .at = {x, 1.5 + up * (0.5 + 0.4 * i), 0}, .mu = 0.6);
        const joint j =
            join(BALL_JOINT, parts[i ? count - 1 : 0], parts[count], (vec){x, 1.5 + up * (0.3 + 0.4 * i), 0}, UNTURNED);
        limit(j, CAROM_SWING_Y, -INFINITY, 1.2);
        limit(j, CAROM_ABOUT_Y, -0.5, 0.5);
        OK(carom_joint_set_friction(world, j.id, CAROM_ABOUT_Y, 0.02f)); /* or a limb would roll to and fro */
    }
    expect_sleep_and_wake(world, parts, count, 6, 0.01);
}

Test(sleep, a_loaded_chain_sleeps_and_still_reports_its_load)
{
    carom_world *const world = sleepy_world(G);
    body links[MAX_BODIES];
    joint top = {0};
    for (int i = 0; i < 10; i++) {
        links[i] = ADD(world, ball(0.2), .at = {0, -0.5 * i - 0.25, 0}, .mass = i == 9 ? 50 : 1);
        const joint j = join(BALL_JOINT, i ? links[i - 1] : GROUND(world), links[i], (vec){0, -0.5 * i, 0}, UNTURNED);
        if (i == 0) top = j;
    }
    AT_MOST(time_to_sleep(world, 5), 5);
    NEAR(force_of(top).y, 59 * G, 5);
    expect_sleep_and_wake(world, links, 10, 2, 0.01);
}

Test(sleep, a_braked_car_sleeps_on_a_slope)
{
    carom_world *const world = sleepy_world(G);
    OK(carom_world_set_gravity(world, (carom_vec3){2, -9.6f, 0}));
    add_ground(world, MESH_GROUND, 8, 8, UNTURNED, 0, 0.9);
    body parts[MAX_BODIES] = {ADD(world, box(2, 0.2, 0.7), .at = {0, 0.8, 0}, .mass = 1000)};
    int count = 1;
    FOR(x, -1.4, 1.4)
    FOR(z, -1, 1)
    {
        parts[count] = ADD(world, ball(0.3), .at = {x, 0.4, z}, .mass = 20, .mu = 0.9);
        const joint j = join(HINGE, parts[0], parts[count++], (vec){x, 0.4, z}, UNTURNED);
        limit(j, CAROM_ALONG_Y, -0.2, 0.2);
        drive(j, CAROM_ALONG_Y, 0, 0, (carom_spring){40000, 3000, 0}, INFINITY);
        drive(j, CAROM_ABOUT_Z, 0, 0, RIGID, 2000);
    }
    expect_sleep_and_wake(world, parts, count, 4, 0.005);
}

Test(sleep, a_pendulum_sleeps_only_at_the_bottom)
{
    FOR(damping, 0, 2)
    FOR(length, 1, 20)
    {
        in_case("damping %g, length %g", damping, length);
        carom_world *const world = sleepy_world(G);
        const body bob = ADD(world, ball(0.2), .at = {0, -length, 0}, .v = {0.05, 0, 0});
        OK(carom_body_set_damping(world, bob.id, (float)damping, (float)damping));
        join(BALL_JOINT, GROUND(world), bob, ZERO, UNTURNED);
        const double time = time_to_sleep(world, 20);
        HOLDS(isinf(time) == (damping == 0));
        if (damping > 0) NEAR(position(bob).x / length, 0, 0.002);
        carom_world_destroy(world);
    }
}

Test(sleep, an_unsupported_body_stays_awake)
{
    FOR(drift, 0, 1e-4, 0.03)
    {
        carom_world *const world = sleepy_world(0);
        ADD_FLOOR(world, 10, .mu = 0);
        const body lone = ADD(world, cube(0.5), .at = {0, 3, 0}, .v = {drift, 0, 0});
        const body joined = ADD(world, cube(0.5), .at = {0, 3, 2}, .v = {drift, 0, 0});
        join(WELD, joined, ADD(world, cube(0.5), .at = {0, 3, 4}, .v = {drift, 0, 0}), (vec){0, 3, 3}, UNTURNED);
        ADD(world, cube(0.5), .at = {0, 0.501, 0}, .v = {drift, 0, 0});
        run(world, 300);
        EQUAL(stats_of(world).sleeping_body_count, 0);
        NEAR(position(lone).x, 5 * drift, 1e-5);
        NEAR(position(joined).x, 5 * drift, 1e-5);
        carom_world_destroy(world);
    }
}

Test(sleep, a_body_driven_by_a_slow_belt_or_motor_stays_awake)
{
    carom_world *const world = sleepy_world(G);
    ADD_FLOOR(world, 10, .mu = 0.6, .belt = {1e-3, 0, 0});
    const body crate = ADD(world, cube(0.5), .at = {0, 0.5, 0}, .mu = 0.6);
    const body hand = ADD(world, cube(0.5), .at = {0, 5, 0});
    const joint clock = join(HINGE, GROUND(world), hand, position(hand), UNTURNED);
    drive(clock, CAROM_ABOUT_Z, 0, 1e-3, RIGID, INFINITY);
    run(world, 300);
    NEAR(position(crate).x, 5e-3, 2e-4);
    NEAR(measured(clock, CAROM_ABOUT_Z), 5e-3, 2e-4);
    carom_world_destroy(world);
}

Test(sleep, one_body_that_may_not_sleep_keeps_its_island_awake)
{
    carom_world *const world = sleepy_world(G);
    ADD_FLOOR(world, 10, .mu = 0.6);
    const body under = ADD(world, cube(0.5), .at = {0, 0.5, 0}), over = ADD(world, cube(0.5), .at = {0, 1.5, 0});
    const body apart = ADD(world, cube(0.5), .at = {1.1, 0.5, 0});
    OK(carom_body_set_sleep_allowed(world, over.id, false));
    run(world, 90);
    HOLDS(!is_asleep(under) && !is_asleep(over) && is_asleep(apart));
    OK(carom_body_set_sleep_allowed(world, over.id, true));
    AT_MOST(time_to_sleep(world, 1), 1);
    carom_world_destroy(world);
}

Test(sleep, setting_the_same_values_in_every_frame_does_not_prevent_it)
{
    carom_world *const world = sleepy_world(G);
    const body floor = ADD_FLOOR(world, 10, .mu = 0.6), crate = ADD(world, cube(0.5), .at = {0, 0.5, 0}, .mu = 0.6);
    const body door = ADD(world, cube(0.5), .at = {0, 5, 0});
    const joint hinge = join(HINGE, GROUND(world), door, position(door), UNTURNED);
    for (int step = 0; step < 120; step++) {
        put(floor, position(floor));
        OK(carom_world_set_gravity(world, (carom_vec3){0, (float)-G, 0}));
        OK(carom_body_apply_force(world, crate.id, narrow(ZERO)));
        OK(carom_body_set_enabled(world, crate.id, true));
        OK(carom_body_set_locks(world, crate.id, 0));
        drive(hinge, CAROM_ABOUT_Z, 0.5, 0, carom_spring_at_frequency(4, 1), INFINITY);
        run(world, 1);
    }
    HOLDS(is_asleep(crate));
    HOLDS(is_asleep(door));
    carom_world_destroy(world);
}
