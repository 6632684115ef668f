/* Chunks of a level. */
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "snapshot/kit.h"

enum { MAX_PIECES = 700 };

typedef struct layout {
    carom_shape *block;
    carom_collider_def pieces[MAX_PIECES];
    carom_body_def body;
} layout;

/* Blocks of 1 m, 2 m apart. The caller releases `block`. */
static void lay_out(layout *level)
{
    level->block = shape_of(cube(0.5));
    for (uint32_t i = 0; i < MAX_PIECES; i++) {
        const uint32_t cell = i * 11 % MAX_PIECES, row = cell / 25;
        level->pieces[i] = carom_collider_def_default();
        level->pieces[i].shape = level->block;
        level->pieces[i].position = (carom_vec3){2 * (float)(cell % 25), 0, 2 * (float)row};
        level->pieces[i].user_data = i;
    }
    level->body = carom_body_def_default();
    level->body.motion = CAROM_STATIC;
}

static carom_hit hit_from_above(const carom_world *world, vec at)
{
    const carom_ray ray = {.origin = {at.x, at.y + 5, at.z}, .translation = {0, -10, 0}};
    carom_hit hit = {0};
    OK(carom_world_cast_rays(world, &ray, 1, NULL, &hit));
    return hit;
}

Test(chunks, of_any_size_come_and_go_at_any_pose)
{
    enum { PLACES = 5 };
    static layout level;
    static carom_collider_id ids[PLACES][MAX_PIECES];
    lay_out(&level);
    random_source random = {1};
    carom_world *const world = world_with(G);
    carom_body_id bodies[PLACES] = {0};
    size_t counts[PLACES] = {0};
    ref_quat turns[PLACES];
    for (size_t k = 0; k < PLACES; k++) turns[k] = turn_about(Y_AXIS, 0);
    for (int round = 0; round < 30; round++) {
        in_case("round %d", round);
        const uint32_t k = random_below(&random, PLACES);
        if (counts[k]) OK(carom_body_destroy(world, bodies[k]));
        counts[k] = 1 + random_below(&random, round % 2 ? MAX_PIECES : 12);
        turns[k] = turn_about(Y_AXIS, round % 3 ? any_between(&random, 0, 6) : 0);
        level.body.position.x = 200.0 * k;
        level.body.rotation = narrow_turn(turns[k]);
        carom_chunk *chunk = NULL;
        OK(carom_chunk_create(NULL, level.pieces, counts[k], &chunk));
        OK(carom_world_add_chunk(world, chunk, &level.body, &bodies[k], ids[k]));
        carom_chunk_destroy(chunk);
        if (round % 4) run(world, 1);
        for (size_t i = 0; i < 400; i++) {
            const uint32_t p = random_below(&random, PLACES), piece = random_below(&random, i % 2 ? MAX_PIECES : 12);
            const vec at = along(ref_rotate(turns[p], widen(level.pieces[piece].position)), X_AXIS, 200.0 * p);
            const carom_hit hit = hit_from_above(world, at);
            HOLDS(hit.collider.bits == (piece < counts[p] ? ids[p][piece].bits : 0));
            if (piece < counts[p]) HOLDS(hit.collider_data == piece && hit.body.bits == bodies[p].bits);
        }
    }
    carom_shape_release(level.block);
    carom_world_destroy(world);
}

Test(chunks, catch_a_falling_body_and_drop_it_when_they_go)
{
    static layout level;
    lay_out(&level);
    event_log log = {.world = sleepy_world(G)};
    const body crate = flagged(ADD(log.world, cube(0.3), .at = {4, 1.5, 6}, .mu = 0.5), ALL_EVENTS);
    run_logged(&log, 20);
    carom_chunk *chunk = NULL;
    carom_body_id ground;
    OK(carom_chunk_create(NULL, level.pieces, MAX_PIECES, &chunk));
    carom_shape_release(level.block);
    OK(carom_world_add_chunk(log.world, chunk, &level.body, &ground, NULL));
    carom_chunk_destroy(chunk);
    run_logged(&log, 90);
    HOLDS(is_asleep(crate) && log.open_count == 1);
    NEAR(bottom(crate), 0.5, 0.005);
    OK(carom_body_destroy(log.world, ground));
    run_logged(&log, 30);
    HOLDS(bottom(crate) < 0 && log.open_count == 0);
    carom_world_destroy(log.world);
}

Test(chunks, bad_input_and_a_lack_of_memory_change_nothing)
{
    static layout level;
    lay_out(&level);
    allocation_counts counts = {0};
    const carom_allocator allocator = {&counts, counted_allocate, counted_free};
    carom_chunk *chunk = NULL;
    EQUAL(carom_chunk_create(NULL, level.pieces, 0, &chunk), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_chunk_create(NULL, NULL, 1, &chunk), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_chunk_create(NULL, level.pieces, 1, NULL), CAROM_INVALID_ARGUMENT);
    HOLDS(carom_chunk_create(NULL, level.pieces, SIZE_MAX, &chunk) != CAROM_OK);
    level.pieces[7].friction = NAN;
    HOLDS(carom_chunk_create(NULL, level.pieces, 9, &chunk) == CAROM_INVALID_ARGUMENT && last_error_has("friction"));
    level.pieces[7].friction = 0;
    for (counts.first_failure = 1; !chunk; counts.first_failure++) {
        EQUAL(counts.live_bytes, 0);
        counts.requests = 0;
        counts.last_failure = counts.first_failure;
        const carom_status status = carom_chunk_create(&allocator, level.pieces, MAX_PIECES, &chunk);
        if (!EQUAL(status, chunk ? CAROM_OK : CAROM_OUT_OF_MEMORY)) break;
    }
    counts.last_failure = 0;

    moment now = busy_moment(&allocator);
    carom_body_def dynamic = carom_body_def_default(), disabled = level.body, lost = level.body;
    disabled.flags = CAROM_BODY_DISABLED;
    lost.position.z = NAN;
    HOLDS(carom_world_add_chunk(now.world, chunk, &dynamic, NULL, NULL) == CAROM_INVALID_ARGUMENT &&
          last_error_has("static"));
    EQUAL(carom_world_add_chunk(now.world, chunk, &disabled, NULL, NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_world_add_chunk(now.world, chunk, &lost, NULL, NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_world_add_chunk(now.world, NULL, &level.body, NULL, NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_world_add_chunk(now.world, chunk, NULL, NULL, NULL), CAROM_INVALID_ARGUMENT);
    int failures = 0;
    for (carom_status status = CAROM_OUT_OF_MEMORY; status != CAROM_OK && HOLDS(saves_as(now.world, now.saved));
         failures++) {
        counts.first_failure = counts.last_failure = counts.requests + 1 + (size_t)failures % 2;
        status = carom_world_add_chunk(now.world, chunk, &level.body, NULL, NULL);
    }
    AT_LEAST(failures, 3);
    end_moment(&now);
    carom_chunk_destroy(chunk);
    carom_chunk_destroy(NULL);
    carom_shape_release(level.block);
    EQUAL(counts.live_bytes, 0);
}
