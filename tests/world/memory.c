/* Running out of memory at each allocation in turn. */
#include "kit/diary.h"
#include "kit/ground.h"
#include "kit/joints.h"
#include "kit/ledger.h"

static bool ran_out(carom_status status)
{
    if (status != CAROM_OUT_OF_MEMORY) OK(status);
    return status == CAROM_OUT_OF_MEMORY;
}

static carom_world *world_on(ledger *book)
{
    carom_world_def def = carom_world_def_default();
    def.allocator = &(carom_allocator){book, lend, take_back};
    carom_world *world = NULL;
    while (ran_out(carom_world_create(&def, &world))) HOLDS(world == NULL && book->live_bytes == 0);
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

/* Bodies fall in a heap, one is shot into it, and one is moved. Returns the hash, or 0 if a step ran out. */
static uint64_t play(ledger *book)
{
    enum { COUNT = 40 };
    carom_world *const world = world_on(book);
    add_despite_failures(world, box(50, 5, 50), CAROM_STATIC, (vec){0, -5, 0}, ZERO);
    body heap[COUNT];
    bool whole = true;
    for (int i = 0; i < COUNT; i++)
        heap[i] = add_despite_failures(world, of_kind(i % 3, 0.25), CAROM_DYNAMIC,
                                       (vec){0.51 * (i % 5), 0.55 + 1.05 * (i / 20 % 2), 0.51 * (i / 5 % 4)},
                                       (vec){i ? 0 : 30, -1, 0});
    for (int step = 0; step < 40; step++) {
        if (step == 20) OK(carom_body_set_pose(world, heap[7].id, (carom_pos){-9, 1, 0}, (carom_quat){0, 0, 0, 1}));
        whole &= !ran_out(carom_world_step(world, DT));
    }
    for (int i = 0; i < COUNT; i++) {
        AT_LEAST(bottom(heap[i]), -0.05);
        AT_MOST(speed(heap[i]), 30);
    }
    const uint64_t hash = whole ? hash_of(world) : 0;
    carom_world_destroy(world);
    EQUAL(book->live_bytes, 0);
    return hash;
}

Test(out_of_memory, leaves_a_world_that_works_and_leaks_nothing)
{
    ledger plenty = {0};
    const uint64_t hash = play(&plenty);
    AT_LEAST(plenty.requests, 20);
    FOR(in_a_row, 1, 3)
    for (size_t first = 1; first <= plenty.requests; first++) {
        in_case("%g failures from allocation %zu", in_a_row, first);
        const uint64_t got = play(&(ledger){.first_failure = first, .last_failure = first + (size_t)in_a_row - 1});
        /* A failure that no step reported must not have changed the result. */
        HOLDS(got == 0 || got == hash);
    }
}

enum { TOWER = 12, CAST = TOWER + 4 };

/* A tower and a hanging sign fall asleep on a mesh, in a sensor. Creation has plenty of memory. */
static void set_stage(carom_world *world, body cast[CAST])
{
    add_ground(world, MESH_GROUND, 8, 4, UNTURNED, 0, 0.6);
    flagged(ADD(world, cube(0.6), CAROM_STATIC, {0, 0.7, 0}), CAROM_COLLIDER_SENSOR);
    ADD(world, cube(0.5), CAROM_STATIC, {-2.5, 0.5, 0}, .e = 1);
    for (int i = 0; i < TOWER; i++)
        cast[i] = ADD(world, cube(0.25), .at = {0.5 * (i % 3), 0.25 + 0.5 * floor(i / 6.0), 0.5 * (i / 3 % 2)},
                      .mass = 1, .mu = 0.6, .e = 0.2);
    for (int i = TOWER; i < CAST; i++) {
        const vec at = {-0.8, 0.3 + 0.25 * (CAST - 1 - i), 0};
        cast[i] = ADD(world, ball(0.1), .at = at, .mass = 0.1, .e = 0.5);
        const joint j =
            join(BALL_JOINT, i > TOWER ? cast[i - 1] : GROUND(world), cast[i], along(at, Y_AXIS, 0.12), UNTURNED);
        carom_general_joint_def def = def_of_joint(j);
        def.break_force = 30;
        OK(carom_joint_set_def(world, j.id, &def));
    }
    for (int i = 0; i < CAST; i++) flagged(cast[i], ALL_EVENTS);
}

static bool live_despite_failures(diary *told, int steps)
{
    bool whole = true;
    for (int step = 0; step < steps; step++) {
        whole &= !ran_out(carom_world_step(told->world, DT));
        take_down(told);
    }
    return whole;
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
    carom_collider_def skin = carom_collider_def_default();
    skin.shape = shape_of(ball(0.02));
    skin.restitution = 0.5f;
    skin.flags = ALL_EVENTS;
    const uint64_t hash = hash_of(world);
    while (ran_out(carom_body_create_many_strided(world, 3, defs, sizeof *defs, NULL, &skin, 0, bullets, NULL)))
        HOLDS(hash_of(world) == hash);
    carom_shape_release(skin.shape);
}

/* Failures are counted from the end of creation. Returns the hash of the state and events, or 0 if a step ran out. */
static uint64_t play_with_sleepers(size_t first_failure, size_t in_a_row, size_t *requests)
{
    ledger book = {0};
    diary told = {.world = world_on(&book)};
    body cast[CAST];
    set_stage(told.world, cast);
    book.requests = 0;
    book.first_failure = first_failure;
    book.last_failure = first_failure + in_a_row - 1;

    bool whole = live_despite_failures(&told, 45);
    if (whole) EQUAL(stats_of(told.world).sleeping_body_count, CAST);
    carom_body_id bullets[3];
    shoot_despite_failures(told.world, bullets);
    whole &= live_despite_failures(&told, 1);
    if (whole) HOLDS(TOLD(told, BODY_WOKE) == CAST && TOLD(told, JOINT_BROKE) && TOLD(told, IMPACT));
    while (ran_out(carom_body_set_motion(told.world, cast[0].id, CAROM_STATIC))) continue;
    const carom_joint_frame hook = frame_on(GROUND(told.world), position(cast[1]), UNTURNED);
    while (ran_out(create_joint(told.world, HINGE, hook, frame_on(cast[1], position(cast[1]), UNTURNED), NULL)))
        continue;
    whole &= live_despite_failures(&told, 5);
    *requests = book.requests;
    const uint64_t hash = whole ? hash_of(told.world) ^ told.hash : 0;

    book.first_failure = SIZE_MAX;
    for (int i = 0; i < CAST; i++) {
        HOLDS(is_finite(cast[i]));
        if (i < TOWER) AT_LEAST(position(cast[i]).y, 0.2);
        OK(carom_body_destroy(told.world, cast[i].id));
    }
    for (int i = 0; i < 3; i++) OK(carom_body_destroy(told.world, bullets[i]));
    live(&told, 1);
    EQUAL(told.open_count, 0);
    carom_world_destroy(told.world);
    EQUAL(book.live_bytes, 0);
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
    ledger book = {0};
    diary told = {.world = world_on(&book)};
    body cast[CAST];
    set_stage(told.world, cast);
    size_t requests = 0;
    for (int round = 0; round < 6; round++) {
        if (round == 3) requests = book.requests;
        set_velocity(cast[TOWER / 2], (vec){0, 2, 0}, ZERO);
        OK(carom_body_wake(told.world, cast[TOWER].id));
        live(&told, 100);
        size_t count = 0;
        OK(carom_body_get_contacts(told.world, cast[0].id, NULL, 0, &count));
        HOLDS(is_asleep(cast[0]) && count > 0);
    }
    AT_LEAST(TOLD(told, IMPACT), 6);
    EQUAL(book.requests, requests);
    carom_world_destroy(told.world);
}

Test(out_of_memory, cannot_happen_in_a_steady_step)
{
    ledger book = {0};
    carom_world *const world = world_on(&book);
    ADD_FLOOR(world, 50, .e = 1);
    for (int i = 0; i < 30; i++) ADD(world, ball(0.25), .at = {i, 0.25 + i % 2, 0}, .e = 1);
    run(world, 300);
    const size_t requests = book.requests;
    run(world, 300);
    EQUAL(book.requests, requests);
    carom_world_destroy(world);
}
