/* The pair table against an adjacency matrix, and a running world's pairs against a brute-force search. */
#include "broadphase/prune.h"
#include "kit/world.h"
#include "world/world.h"

Test(pair_table, finds_what_a_matrix_holds_through_any_edits)
{
    enum { COUNT = 60 };
    random_source random = {41};
    carom_world *const world = world_with(0);
    uint32_t slot[COUNT], count = 0;
    for (int i = 0; i < COUNT; i++) slot[i] = (uint32_t)ADD(world, of_kind(i % 3, 1 + i % 2)).collider.bits;
    crm_pairs pairs = {0};
    HOLDS(crm_pairs_init(&world->allocator, &pairs));
    bool present[COUNT][COUNT] = {0};
    FOR(fullness, 0.01, 0.9, 0.1, 0.6, 0)
    for (int round = 0; round < 20000; round++) {
        const uint32_t i = random_below(&random, COUNT), k = (i + 1 + random_below(&random, COUNT - 1)) % COUNT;
        const uint32_t pair = crm_pairs_find(&pairs, slot[i], slot[k]);
        if (!EQUAL(pair != CRM_NO_PAIR, present[i][k])) break;
        if (present[i][k])
            HOLDS(min_u32(pairs.a[pair], pairs.b[pair]) == min_u32(slot[i], slot[k]) &&
                  max_u32(pairs.a[pair], pairs.b[pair]) == max_u32(slot[i], slot[k]));
        const bool wanted = any_between(&random, 0, 1) < fullness;
        if (wanted && !present[i][k]) {
            const crm_new_pair described = crm_describe_pair(&world->colliders, slot[i], slot[k]);
            HOLDS(crm_pairs_reserve(&world->allocator, &pairs, 1));
            EQUAL(crm_pairs_add(&pairs, &described), count);
            count++;
        }
        if (!wanted && present[i][k]) {
            crm_pairs_remove(&pairs, pair);
            count--;
        }
        present[i][k] = present[k][i] = wanted;
        EQUAL(pairs.rows.count, count);
    }
    crm_pairs_free(&world->allocator, &pairs);
    carom_world_destroy(world);
}

enum { BODY_COUNT = 48 };

static body add_anywhere(carom_world *world, random_source *random, int i, double v, double e)
{
    part p = {random_form(random, 0.05, 0.5), i % 8 ? CAROM_DYNAMIC : CAROM_STATIC, .e = e, .mu = 0.3};
    p.at = widen(random_vec3(random, -1.5f, 1.5f));
    p.turn = any_turn(random);
    if (i % 8) p.v = any_direction(random, v);
    if (i % 8) p.w = any_direction(random, v);
    return add_part(world, p);
}

static double outer_radius(body b) { return ref_length(b.shape.core) + b.shape.radius; }

/* Returns how many pairs touch. */
static int expect_every_touching_pair(const body *all)
{
    int touching = 0;
    for (int i = 0; i < BODY_COUNT; i++)
        for (int k = 0; k < i; k++) {
            const body a = all[i], b = all[k];
            if (i % 8 == 0 && k % 8 == 0) continue;
            if (ref_length(ref_sub(position(a), position(b))) > outer_radius(a) + outer_radius(b) ||
                gap_between(a, b) > 0)
                continue;
            touching++;
            HOLDS(crm_pairs_find(&a.world->broad.pairs, (uint32_t)a.collider.bits, (uint32_t)b.collider.bits) !=
                  CRM_NO_PAIR);
        }
    return touching;
}

/* A step too short to move anything updates the pairs for the poses that the last step left. */
Test(broad_phase, misses_no_touching_pair_in_a_running_world)
{
    random_source random = {42};
    FOR(v, 1, 30)
    FOR(e, 0, 0.8)
    {
        carom_world *const world = world_with(G);
        add_room(world, (vec){2, 2, 2}, 1, e, 0.3);
        body all[BODY_COUNT];
        for (int i = 0; i < BODY_COUNT; i++) all[i] = add_anywhere(world, &random, i, v, e);
        int touching = 0;
        for (int step = 0; step < 80; step++) {
            in_case("%g m/s, e %g, step %d", v, e, step);
            run(world, 1);
            const int recreated = (int)random_below(&random, BODY_COUNT),
                      moved = (int)random_below(&random, BODY_COUNT);
            OK(carom_body_destroy(world, all[recreated].id));
            all[recreated] = add_anywhere(world, &random, recreated, v, e);
            const vec to = any_direction(&random, 1);
            OK(carom_body_set_pose(world, all[moved].id, place(to), random_rotation(&random)));
            OK(carom_world_step(world, 1e-6f));
            touching += expect_every_touching_pair(all);
        }
        AT_LEAST(touching, 200);
        carom_world_destroy(world);
    }
}

Test(broad_phase, drops_pairs_that_have_separated)
{
    carom_world *const world = world_with(0);
    for (int i = 0; i < 50; i++) ADD(world, ball(0.5), .at = {1.01 * i, 0, 0}, .v = {i, 0, 0});
    run(world, 1);
    AT_LEAST(stats_of(world).pair_count, 49);
    run(world, 200);
    EQUAL(stats_of(world).pair_count, 0);
    carom_world_destroy(world);
}

Test(broad_phase, pruning_sorts_the_pairs_and_keeps_those_that_overlap)
{
    enum { COUNT = 300 };
    random_source random = {43};
    carom_world *const world = world_with(0);
    add_room(world, (vec){2, 2, 2}, 1, 1, 0);
    for (int i = 0; i < COUNT; i++)
        ADD(world, ball(0.1), .at = widen(random_vec3(&random, -1.8f, 1.8f)), .v = any_direction(&random, 5), .e = 1);
    crm_pairs *const pairs = &world->broad.pairs;
    const crm_colliders *const colliders = &world->colliders;
    uint32_t dropped = 0;
    for (int round = 0; round < 10; round++) {
        run(world, 2);
        const uint32_t count = pairs->rows.count;
        struct {
            uint32_t a, b;
            float gap;
            bool stays;
        } before[10 * COUNT];
        if (!AT_MOST(count, 10 * COUNT)) break;
        for (uint32_t i = 0; i < count; i++) {
            before[i].a = pairs->a[i];
            before[i].b = pairs->b[i];
            before[i].gap = pairs->gap[i];
            before[i].stays =
                pairs->contact[i] || crm_aabbs_overlap(&colliders->aabb[pairs->a[i]], &colliders->aabb[pairs->b[i]]);
        }
        crm_pairs_prune(pairs, NULL, &world->bodies, colliders);
        dropped += count - pairs->rows.count;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t pair = crm_pairs_find(pairs, before[i].a, before[i].b);
            if (EQUAL(pair != CRM_NO_PAIR, before[i].stays) && before[i].stays)
                HOLDS(pairs->gap[pair] == before[i].gap);
        }
        for (uint32_t i = 0, last = 0; i < pairs->rows.count; i++) {
            const uint32_t row = max_u32(crm_body_row(&world->bodies, colliders->body[pairs->a[i]]),
                                         crm_body_row(&world->bodies, colliders->body[pairs->b[i]]));
            AT_LEAST(row, last);
            EQUAL(pairs->sweep[i], 0);
            last = row;
        }
    }
    AT_LEAST(dropped, 100);
    carom_world_destroy(world);
}

Test(broad_phase, the_hash_table_shrinks_after_most_bodies_are_destroyed)
{
    enum { COUNT = 400 };
    carom_world *const world = world_with(0);
    body bodies[COUNT];
    for (int i = 0; i < COUNT; i++)
        bodies[i] = ADD(world, ball(0.5), .at = {1.05 * (i % 20), 1.05 * floor(i / 20.0), 50});
    for (int i = 0; i < 4; i++) ADD(world, ball(0.5), .at = {1.01 * i, 0, 0}, .v = {10 * i, 0, 0});
    run(world, 2);
    AT_LEAST(world->broad.pairs.table.count, 2048);
    for (int i = 0; i < COUNT; i++) OK(carom_body_destroy(world, bodies[i].id));
    run(world, 30);
    EQUAL(stats_of(world).pair_count, 0);
    AT_MOST(world->broad.pairs.table.count, 64);
    carom_world_destroy(world);
}
