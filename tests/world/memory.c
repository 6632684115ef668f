/* Running out of memory at each allocation in turn. */
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/joints.h"

static bool ran_out(carom_status status)
{
    if (status != CAROM_OUT_OF_MEMORY) OK(status);
    return status == CAROM_OUT_OF_MEMORY;
}

static carom_world *world_on(allocation_counts *counts)
{
    carom_world_def def = carom_world_def_default();
    def.allocator = &(carom_allocator){counts, counted_allocate, counted_free};
    carom_world *world = NULL;
    while (ran_out(carom_world_create(&def, &world))) HOLDS(world == NULL && counts->live_bytes == 0);
    return world;
}

static body add_despite_failures(carom_world *world, form shape, carom_motion motion, vec at, vec v)
{
    carom_body_def def = carom_body_def_default();
    def.motion = motion;
    def.position = place(at);
    def.linear_velocity = narrow(v);
    body made = {.world = world, .shape = shape};
    const uint64_t hash = hash_of(world);
    const uint32_t colliders = stats_of(world).collider_count;
    while (ran_out(carom_body_create(world, &def, &made.id))) HOLDS(hash_of(world) == hash);

    carom_collider_def collider = carom_collider_def_default();
    collider.shape = shape_of(shape);
    collider.restitution = 0.3f;
    while (ran_out(carom_collider_create(world, made.id, &collider, &made.collider)))
        EQUAL(stats_of(world).collider_count, colliders);
    carom_shape_release(collider.shape);
    return made;
}

/* Bodies fall in a pile, one is shot into it, and one is moved. Returns the hash, or 0 if a step ran out. */
static uint64_t play(allocation_counts *counts)
{
    enum { COUNT = 40 };
    carom_world *const world = world_on(counts);
    add_despite_failures(world, box(50, 5, 50), CAROM_STATIC, (vec){0, -5, 0}, ZERO);
    body pile[COUNT];
    bool complete = true;
    for (int i = 0; i < COUNT; i++)
        pile[i] = add_despite_failures(world, of_kind(i % 3, 0.25), CAROM_DYNAMIC,
                                       (vec){0.51 * (i % 5), 0.55 + 1.05 * (i / 20 % 2), 0.51 * (i / 5 % 4)},
                                       (vec){i ? 0 : 30, -1, 0});
    for (int step = 0; step < 40; step++) {
        if (step == 20) OK(carom_body_set_pose(world, pile[7].id, (carom_pos){-9, 1, 0}, (carom_quat){0, 0, 0, 1}));
        complete &= !ran_out(carom_world_step(world, DT));
    }
    for (int i = 0; i < COUNT; i++) {
        AT_LEAST(bottom(pile[i]), -0.05);
        AT_MOST(speed(pile[i]), 30);
    }
    const uint64_t hash = complete ? hash_of(world) : 0;
    carom_world_destroy(world);
    EQUAL(counts->live_bytes, 0);
    return hash;
}

Test(out_of_memory, leaves_a_world_that_works_and_leaks_nothing)
{
    allocation_counts plenty = {0};
    const uint64_t hash = play(&plenty);
    AT_LEAST(plenty.requests, 20);
    FOR(in_a_row, 1, 3)
    for (size_t first = 1; first <= plenty.requests; first++) {
        in_case("%g failures from allocation %zu", in_a_row, first);
        const uint64_t got =
            play(&(allocation_counts){.first_failure = first, .last_failure = first + (size_t)in_a_row - 1});
        /* A failure that no step reported must not have changed the result. */
        HOLDS(got == 0 || got == hash);
    }
}

enum { TOWER = 12, BODY_COUNT = TOWER + 4 };

/* A tower and a hanging sign fall asleep on a mesh, in a sensor. Creation has plenty of memory. */
static void build_scene(carom_world *world, body bodies[BODY_COUNT])
{
    add_ground(world, MESH_GROUND, 8, 4, UNTURNED, 0, 0.6);
    flagged(ADD(world, cube(0.6), CAROM_STATIC, {0, 0.7, 0}), CAROM_COLLIDER_SENSOR);
    ADD(world, cube(0.5), CAROM_STATIC, {-2.5, 0.5, 0}, .e = 1);
    for (int i = 0; i < TOWER; i++)
        bodies[i] = ADD(world, cube(0.25), .at = {0.5 * (i % 3), 0.25 + 0.5 * floor(i / 6.0), 0.5 * (i / 3 % 2)},
                        .mass = 1, .mu = 0.6, .e = 0.2);
    for (int i = TOWER; i < BODY_COUNT; i++) {
        const vec at = {-0.8, 0.3 + 0.25 * (BODY_COUNT - 1 - i), 0};
        bodies[i] = ADD(world, ball(0.1), .at = at, .mass = 0.1, .e = 0.5);
        const joint j =
            join(BALL_JOINT, i > TOWER ? bodies[i - 1] : GROUND(world), bodies[i], along(at, Y_AXIS, 0.12), UNTURNED);
        carom_general_joint_def def = def_of_joint(j);
        def.break_force = 30;
        OK(carom_joint_set_def(world, j.id, &def));
    }
    for (int i = 0; i < BODY_COUNT; i++) flagged(bodies[i], ALL_EVENTS);
}

static void add_drives_despite_failures(body a, body b)
{
    carom_gear_joint_def gear = carom_gear_joint_def_default();
    carom_rack_joint_def rack = carom_rack_joint_def_default();
    carom_pulley_joint_def pulley = carom_pulley_joint_def_default();
    const carom_pose_motor motor = carom_pose_motor_default();
    gear.a.body = rack.a.body = pulley.a.body = a.id;
    gear.b.body = rack.b.body = pulley.b.body = b.id;
    gear.collide = rack.collide = pulley.collide = true;
    pulley.pulley_a.y = pulley.pulley_b.y = 10;
    carom_joint_id id;
    while (ran_out(carom_joint_create_gear(a.world, &gear, &id))) continue;
    while (ran_out(carom_joint_create_rack(a.world, &rack, &id))) continue;
    while (ran_out(carom_joint_create_pulley(a.world, &pulley, &id))) continue;
    while (ran_out(carom_joint_set_pulley_length(a.world, id, 30))) continue;
    while (ran_out(carom_joint_set_pose_motor(a.world, id, &motor))) continue;
}

static bool step_despite_failures(event_log *recorded, int steps)
{
    bool complete = true;
    for (int step = 0; step < steps; step++) {
        complete &= !ran_out(carom_world_step(recorded->world, DT));
        record_events(recorded);
    }
    return complete;
}

/* Three bullets, which a wall sends back at the sleepers in mid step. */
static void shoot_despite_failures(carom_world *world, carom_body_id bullets[3])
{
    carom_body_def defs[3];
    for (int i = 0; i < 3; i++) {
        defs[i] = carom_body_def_default();
        defs[i].position = (carom_pos){-1.5, 0.3, 0.2 * i};
        defs[i].linear_velocity.x = -200;
    }
    carom_collider_def collider_def = carom_collider_def_default();
    collider_def.shape = shape_of(ball(0.02));
    collider_def.restitution = 0.5f;
    collider_def.flags = ALL_EVENTS;
    const uint64_t hash = hash_of(world);
    while (ran_out(carom_body_create_many_strided(world, 3, defs, sizeof *defs, NULL, &collider_def, 0, bullets, NULL)))
        HOLDS(hash_of(world) == hash);
    carom_shape_release(collider_def.shape);
}

/* Failures are counted from the end of creation. Returns the hash of the state and events, or 0 if a step ran out. */
static uint64_t play_with_sleepers(size_t first_failure, size_t in_a_row, size_t *requests)
{
    allocation_counts counts = {0};
    event_log recorded = {.world = world_on(&counts)};
    body bodies[BODY_COUNT];
    build_scene(recorded.world, bodies);
    counts.requests = 0;
    counts.first_failure = first_failure;
    counts.last_failure = first_failure + in_a_row - 1;

    bool complete = step_despite_failures(&recorded, 45);
    if (complete) EQUAL(stats_of(recorded.world).sleeping_body_count, BODY_COUNT);
    carom_body_id bullets[3];
    shoot_despite_failures(recorded.world, bullets);
    complete &= step_despite_failures(&recorded, 1);
    if (complete)
        HOLDS(EVENT_COUNT(recorded, BODY_WOKE) == BODY_COUNT && EVENT_COUNT(recorded, JOINT_BROKE) &&
              EVENT_COUNT(recorded, IMPACT));
    while (ran_out(carom_body_set_motion(recorded.world, bodies[0].id, CAROM_STATIC))) continue;
    const carom_joint_frame hook = frame_on(GROUND(recorded.world), position(bodies[1]), UNTURNED);
    while (ran_out(create_joint(recorded.world, HINGE, hook, frame_on(bodies[1], position(bodies[1]), UNTURNED), NULL)))
        continue;
    add_drives_despite_failures(bodies[2], bodies[3]);
    complete &= step_despite_failures(&recorded, 5);
    *requests = counts.requests;
    const uint64_t hash = complete ? hash_of(recorded.world) ^ recorded.hash : 0;

    counts.first_failure = SIZE_MAX;
    for (int i = 0; i < BODY_COUNT; i++) {
        HOLDS(is_finite(bodies[i]));
        if (i < TOWER) AT_LEAST(position(bodies[i]).y, 0.2);
        OK(carom_body_destroy(recorded.world, bodies[i].id));
    }
    for (int i = 0; i < 3; i++) OK(carom_body_destroy(recorded.world, bullets[i]));
    run_logged(&recorded, 1);
    EQUAL(recorded.open_count, 0);
    carom_world_destroy(recorded.world);
    EQUAL(counts.live_bytes, 0);
    return hash;
}

Test(out_of_memory, among_sleepers_sensors_and_joints_leaves_events_paired)
{
    size_t requests = 0, unused;
    const uint64_t hash = play_with_sleepers(SIZE_MAX, 1, &requests);
    AT_LEAST(requests, 40);
    FOR(in_a_row, 1, 4)
    for (size_t first = 1; first <= requests; first += (size_t)in_a_row) {
        in_case("%g failures from allocation %zu", in_a_row, first);
        const uint64_t got = play_with_sleepers(first, (size_t)in_a_row, &unused);
        HOLDS(got == 0 || got == hash);
    }
}

Test(out_of_memory, cannot_happen_in_a_steady_round_of_sleep_and_events)
{
    allocation_counts counts = {0};
    event_log recorded = {.world = world_on(&counts)};
    body bodies[BODY_COUNT];
    build_scene(recorded.world, bodies);
    size_t requests = 0;
    for (int round = 0; round < 6; round++) {
        if (round == 3) requests = counts.requests;
        set_velocity(bodies[TOWER / 2], (vec){0, 2, 0}, ZERO);
        if (round == 0) set_velocity(bodies[0], (vec){0, 2, 0}, ZERO); /* so that some impacts share a body */
        OK(carom_body_wake(recorded.world, bodies[TOWER].id));
        run_logged(&recorded, 100);
        size_t count = 0;
        OK(carom_body_get_contacts(recorded.world, bodies[0].id, NULL, 0, &count));
        HOLDS(is_asleep(bodies[0]) && count > 0);
    }
    AT_LEAST(EVENT_COUNT(recorded, IMPACT), 6);
    EQUAL(counts.requests, requests);
    carom_world_destroy(recorded.world);
}

Test(out_of_memory, cannot_happen_in_a_steady_step)
{
    allocation_counts counts = {0};
    carom_world *const world = world_on(&counts);
    ADD_FLOOR(world, 50, .e = 1);
    for (int i = 0; i < 30; i++) ADD(world, ball(0.25), .at = {i, 0.25 + i % 2, 0}, .e = 1);
    run(world, 300);
    const size_t requests = counts.requests;
    run(world, 300);
    EQUAL(counts.requests, requests);
    carom_world_destroy(world);
}
