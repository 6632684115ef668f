/* Running out of memory at each allocation in turn. */
#include "kit.h"
#include "ledger.h"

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
