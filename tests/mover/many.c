/* Moving many in one call. */
#include "crowd.h"
#include "kit/counting_allocator.h"

Test(mover_many, gives_the_same_bits_on_any_number_of_threads)
{
    crowd *const first = crowd_in(world_with(G), 1.2);
    march(first, 60);
    FOR(threads, 2, 4)
    {
        in_case("%g threads", threads);
        crowd *const c = crowd_in(world_with(G), 1.2);
        OK(carom_world_set_thread_count(c->world, (uint32_t)threads));
        march(c, 60);
        HOLDS(same_movers(c, first) && hash_of(c->world) == hash_of(first->world));
        end_crowd(c);
    }
    end_crowd(first);
}

Test(mover_many, matches_single_moves_for_movers_far_apart)
{
    crowd *const together = crowd_in(world_with(G), 8), *const singly = crowd_in(world_with(G), 8);
    march(together, 45);
    while (singly->frame < 45) {
        steer(singly);
        for (int i = 0; i < CROWD_SIZE; i++) OK(carom_mover_move(singly->world, &singly->def, &singly->movers[i], DT));
        run(singly->world, 1);
    }
    HOLDS(same_movers(together, singly) && hash_of(together->world) == hash_of(singly->world));
    end_crowd(together);
    end_crowd(singly);
}

Test(mover_many, a_crowd_that_presses_to_one_spot_stays_apart_and_on_the_ground)
{
    crowd *const c = crowd_in(world_with(G), 1.2);
    carom_query_filter no_crates = carom_query_filter_default();
    no_crates.motions = CAROM_QUERY_STATIC | CAROM_QUERY_KINEMATIC;
    c->def.filter = &no_crates;
    for (int frame = 0; frame < 180; frame++) {
        for (int i = 0; i < CROWD_SIZE; i++) {
            carom_mover *const mover = &c->movers[i];
            const double scale = -2 / fmax(hypot(mover->position.x, mover->position.z), 0.1);
            mover->velocity.x = (float)(scale * mover->position.x);
            mover->velocity.z = (float)(scale * mover->position.z);
        }
        OK(carom_mover_move_many(c->world, &c->def, c->movers, CROWD_SIZE, DT));
        run(c->world, 1);
    }
    for (int i = 0; i < CROWD_SIZE; i++) {
        const carom_pos at = c->movers[i].position;
        BETWEEN(at.y - HALF, -0.21, 0.01);
        for (int k = 0; k < i; k++)
            AT_LEAST(hypot(at.x - c->movers[k].position.x, at.z - c->movers[k].position.z), 1.5 * RADIUS);
    }
    end_crowd(c);
}

Test(mover_many, takes_a_definition_for_each_from_the_users_own_structs)
{
    walker w = walker_on_floor();
    add_block(&w, 0, (vec){1, 0, -9}, (vec){9, 0.3, 9});
    struct {
        carom_mover_def def;
        carom_mover mover;
    } people[2] = {{w.def, w.mover}, {w.def, carom_mover_default()}};
    people[1].def.step_height = 0.1f;
    people[1].mover.position = (carom_pos){0, HALF, 3};
    for (int i = 0; i < 60; i++) {
        people[0].mover.velocity.x = people[1].mover.velocity.x = 2;
        OK(carom_mover_move_many_strided(w.world, &people->def, sizeof *people, &people->mover, sizeof *people, 2, DT));
        run(w.world, 1);
    }
    NEAR(people[0].mover.position.y, HALF + 0.3, GAP);
    NEAR(people[1].mover.position.x, 1 - RADIUS, GAP);
    finish(&w);
}

typedef struct attempt {
    crowd crowd;
    const carom_mover_def *defs;
    carom_mover *movers;
    size_t def_stride, mover_stride, count;
    float dt;
} attempt;

static void reset(attempt *a, const crowd *good)
{
    *a = (attempt){*good, &a->crowd.def, a->crowd.movers, 0, sizeof(carom_mover), CROWD_SIZE, DT};
}

static void expect_no_change(attempt *a, const crowd *good, carom_status status, const char *message)
{
    const crowd before = a->crowd;
    const saved_world saved = snapshot_of(good->world);
    const carom_status result = carom_mover_move_many_strided(a->crowd.world, a->defs, a->def_stride, a->movers,
                                                              a->mover_stride, a->count, a->dt);
    in_case("\"%s\" in \"%s\"", message, carom_last_error());
    EQUAL(result, status);
    HOLDS(strstr(carom_last_error(), message));
    HOLDS(same_movers(&before, &a->crowd) && is_unchanged(good->world, saved));
    free(saved.bytes);
}

#define UNCHANGED(change, status, message) (reset(&a, good), (change), expect_no_change(&a, good, status, message))
#define INVALID(change, message) UNCHANGED(change, CAROM_INVALID_ARGUMENT, message)

Test(mover_many, bad_input_is_named_and_changes_nothing)
{
    crowd *const good = crowd_in(world_with(G), 1.2);
    march(good, 20);
    static attempt a;
    INVALID(a.crowd.world = NULL, "carom_mover_move_many: world is NULL");
    INVALID(a.defs = NULL, "defs is NULL");
    INVALID(a.movers = NULL, "movers is NULL");
    INVALID(a.dt = NAN, "dt");
    INVALID(a.count = SIZE_MAX, "count");
    INVALID(a.def_stride = 3, "def_stride");
    INVALID(a.mover_stride = 0, "mover_stride");
    INVALID(a.mover_stride += 1, "mover_stride");
    INVALID(a.crowd.def.mass = -1, "def.mass");
    INVALID(a.movers[80].velocity.y = NAN, "movers[80]");
    INVALID(a.movers[80].velocity.y = NAN, "velocity.y");
    INVALID(a.movers[7].size = 0, "movers[7]");
    INVALID(a.movers[9].body = a.movers[9].ground_body, "not kinematic");
    UNCHANGED(a.movers[9].body.bits = 7777, CAROM_STALE_ID, "movers[9]");
    INVALID((a.movers[50] = carom_mover_default(), a.movers[50].position.y = -CAROM_MAX_COORDINATE), "new position");
    UNCHANGED(a.dt = 0, CAROM_OK, "");
    UNCHANGED((a.count = 0, a.movers = NULL), CAROM_OK, "");
    end_crowd(good);
}

static crowd *counted_crowd(allocation_counts *counts)
{
    carom_world_def def = carom_world_def_default();
    const carom_allocator allocator = {.context = counts, .allocate = counted_allocate, .release = counted_free};
    def.allocator = &allocator;
    carom_world *world;
    OK(carom_world_create(&def, &world));
    return crowd_in(world, 1.2);
}

Test(mover_many, out_of_memory_loses_nothing)
{
    allocation_counts plenty = {0};
    crowd *const expected = counted_crowd(&plenty);
    march(expected, 5);
    size_t failures = 0;
    for (carom_status status = CAROM_OUT_OF_MEMORY; status != CAROM_OK; failures += status != CAROM_OK) {
        in_case("request %zu", failures + 1);
        allocation_counts counts = {0};
        crowd *const c = counted_crowd(&counts);
        steer(c);
        const crowd before = *c;
        const uint64_t hash = hash_of(c->world);
        counts.first_failure = counts.last_failure = counts.requests + failures + 1;
        status = carom_mover_move_many(c->world, &c->def, c->movers, CROWD_SIZE, DT);
        counts.last_failure = 0;
        if (status != CAROM_OK) {
            EQUAL(status, CAROM_OUT_OF_MEMORY);
            HOLDS(same_movers(&before, c) && hash_of(c->world) == hash);
            OK(carom_mover_move_many(c->world, &c->def, c->movers, CROWD_SIZE, DT));
        }
        run(c->world, 1);
        march(c, 4);
        HOLDS(same_movers(c, expected) && hash_of(c->world) == hash_of(expected->world));
        end_crowd(c);
        HOLDS(counts.live_bytes == 0);
    }
    HOLDS(failures >= 2);
    end_crowd(expected);
}
