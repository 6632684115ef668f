/* Rollback frames. A snapshot holds all of a world's state, so equal snapshots show that a frame misses nothing. */
#include "kit.h"
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/random_player.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT = 8, SEEDS = 3 };

static size_t save_frame(carom_world *world, uint64_t number)
{
    size_t bytes = 0;
    OK(carom_world_save_frame(world, number, &bytes));
    OK(carom_world_forget_frames(world, number < KEPT ? 0 : number - KEPT + 1));
    return bytes;
}

Test(frames, bring_back_every_byte_of_a_busy_game)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        carom_world *const world = new_world(NULL);
        busy_game game = busy_open(world, seed), games[KEPT];
        snapshot saved[KEPT] = {0};
        random_source random = {seed};
        for (uint32_t round = 0, now = 0, newest = 0; round < 250; round++, now++) {
            in_case("seed %d, round %d", (int)seed, (int)round);
            save_frame(world, now);
            newest = now > newest ? now : newest;
            free(saved[now % KEPT].bytes);
            saved[now % KEPT] = save(world);
            games[now % KEPT] = game;
            if (random_below(&random, 6) == 0) {
                play_on(&game, world, (int)random_below(&random, 3));
                busy_random_calls(&game, world);
                const uint32_t oldest = newest < KEPT ? 0 : newest - KEPT + 1;
                now -= random_below(&random, now - oldest + 1);
                OK(carom_world_restore_frame(world, now));
                if (!HOLDS(saves_as(world, saved[now % KEPT]))) break;
                game = games[now % KEPT];
                game.random.state += round;
            }
            if (random_below(&random, 8))
                play_on(&game, world, 1);
            else
                busy_random_calls(&game, world);
        }
        for (size_t i = 0; i < KEPT; i++) free(saved[i].bytes);
        carom_world_destroy(world);
        busy_release_shapes(&game);
    }
}

/* The input of a frame seeds that frame's calls, which stream chunks, edit the ground and steer characters. */
static void play_input(busy_game *game, carom_world *world, uint64_t input)
{
    game->random.state = input;
    play_on(game, world, 1);
}

Test(frames, a_peer_with_late_inputs_that_rolls_back_in_every_frame_stays_equal)
{
    enum { FRAMES = 150, DELAY = 4 };
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        carom_world *const host = new_world(NULL), *const peer = new_world(NULL);
        OK(carom_world_set_backend(peer, next_backend(CAROM_BACKEND_AUTO)));
        OK(carom_world_set_thread_count(peer, (uint32_t)seed % 3 + 1));
        busy_game game = busy_open(host, seed), confirmed = busy_open(peer, seed);
        OK(carom_world_save_frame(peer, 0, NULL));
        for (uint64_t frame = 0; frame < FRAMES; frame++) {
            in_case("seed %d, frame %d", (int)seed, (int)frame);
            play_input(&game, host, seed * FRAMES + frame);
            OK(carom_world_restore_frame(peer, frame));
            play_input(&confirmed, peer, seed * FRAMES + frame);
            save_frame(peer, frame + 1);
            const snapshot truth = save(host);
            const bool is_equal = HOLDS(confirmed.trace == game.trace) && HOLDS(saves_as(peer, truth));
            free(truth.bytes);
            if (!is_equal) break;
            busy_game predicted = confirmed;
            for (uint64_t ahead = 2; ahead <= DELAY; ahead++) {
                play_input(&predicted, peer, ~(frame * DELAY + ahead));
                save_frame(peer, frame + ahead);
            }
        }
        carom_world_destroy(host);
        carom_world_destroy(peer);
        busy_release_shapes(&game);
        busy_release_shapes(&confirmed);
    }
}

/* This player leaves long quiet periods, in which whole piles fall asleep. */
Test(frames, undo_falling_asleep_and_waking)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        player p;
        open_player(&p, world_for_player(CAROM_BACKEND_AUTO, 1), seed, 30);
        carom_world *const world = p.events.world;
        for (uint64_t round = 0; round < 20; round++) {
            in_case("seed %d, round %d", (int)seed, (int)round);
            const snapshot before = save(world);
            player detour = p;
            for (uint64_t i = 0; i < 3; i++) {
                save_frame(world, round + i);
                play_frames(&detour, 4);
            }
            OK(carom_world_restore_frame(world, round));
            HOLDS(saves_as(world, before));
            play_frames(&p, 12);
            HOLDS(p.trace == detour.trace);
            free(before.bytes);
        }
        close_player(&p);
    }
}

static size_t frame_bytes_among(int idle_count)
{
    carom_world *const world = sleepy_world(G);
    ADD_FLOOR(world, 100, .mu = 0.5);
    for (int i = 0; i < 2 * idle_count; i++) {
        const int row = i / 50;
        ADD(world, cube(0.5), .at = {2.0 * (i % 50) - 50, 0.5, 2.0 * row + 5}, .mu = 0.5,
            .motion = i % 2 ? CAROM_STATIC : CAROM_DYNAMIC);
    }
    AT_MOST(time_to_sleep(world, 2), 2);
    ADD(world, ball(0.5), .at = {0, 0.5, 0}, .v = {3, 0, 0}, .mu = 0.5);
    size_t bytes = 0;
    for (uint64_t frame = 0; frame < 10; frame++) {
        run(world, 1);
        bytes = save_frame(world, frame);
    }
    carom_world_destroy(world);
    return bytes;
}

Test(frames, cost_nothing_for_static_and_sleeping_bodies)
{
    const size_t alone = frame_bytes_among(1);
    BETWEEN(alone, 50, 2000);
    AT_MOST(frame_bytes_among(1000), alone + 100);
}

Test(frames, keep_the_shapes_that_they_need_and_no_more)
{
    allocation_counts counts = {0};
    const carom_allocator allocator = {&counts, counted_allocate, counted_free};
    carom_world *const world = world_with(G);
    carom_shape *shape = NULL;
    OK(carom_shape_create_sphere(&allocator, 1, &shape));
    const body b = ADD_SHAPE(world, shape);
    save_frame(world, 0);
    OK(carom_body_destroy(world, b.id));
    save_frame(world, 1);
    OK(carom_world_restore_frame(world, 0));
    HOLDS(def_of_collider(b).shape == shape);
    OK(carom_body_destroy(world, b.id));
    save_frame(world, 1);
    AT_LEAST(counts.live_bytes, 1);
    OK(carom_world_forget_frames(world, 1));
    EQUAL(counts.live_bytes, 0);
    carom_world_destroy(world);
}

Test(frames, refuse_bad_numbers_and_change_nothing)
{
    moment now = busy_moment(NULL);
    HOLDS(carom_world_restore_frame(now.world, 0) == CAROM_INVALID_ARGUMENT && last_error_has("no frame 0"));
    OK(carom_world_save_frame(now.world, 5, NULL));
    OK(carom_world_save_frame(now.world, UINT64_MAX, NULL));
    HOLDS(carom_world_save_frame(now.world, 7, NULL) == CAROM_INVALID_ARGUMENT && last_error_has("newest"));
    HOLDS(carom_world_restore_frame(now.world, 6) == CAROM_INVALID_ARGUMENT && last_error_has("no frame 6"));
    EQUAL(carom_world_save_frame(NULL, 0, NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_world_restore_frame(NULL, 0), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_world_forget_frames(NULL, 0), CAROM_INVALID_ARGUMENT);
    HOLDS(saves_as(now.world, now.saved));

    OK(carom_world_restore_frame(now.world, 5));
    EQUAL(carom_world_restore_frame(now.world, UINT64_MAX), CAROM_INVALID_ARGUMENT);
    OK(restore(now.world, now.saved, &now.game));
    EQUAL(carom_world_restore_frame(now.world, 5), CAROM_INVALID_ARGUMENT);
    end_moment(&now);
}

Test(frames, with_one_number_replace_each_other)
{
    moment now = busy_moment(NULL);
    save_frame(now.world, 1);
    play_on(&now.game, now.world, 2);
    save_frame(now.world, 2);
    play_on(&now.game, now.world, 2);
    save_frame(now.world, 2);
    const snapshot second = save(now.world);
    play_on(&now.game, now.world, 2);
    OK(carom_world_restore_frame(now.world, 2));
    HOLDS(saves_as(now.world, second));
    OK(carom_world_restore_frame(now.world, 1));
    HOLDS(saves_as(now.world, now.saved));
    free(second.bytes);
    end_moment(&now);
}

Test(frames, lose_nothing_when_memory_runs_out_and_restore_without_any)
{
    allocation_counts counts = {0};
    const carom_allocator allocator = {&counts, counted_allocate, counted_free};
    moment now = busy_moment(&allocator);
    int failures = 0;
    for (uint64_t frame = 0; frame < 6; frame++) {
        for (size_t granted = 0;; granted++, failures++) {
            counts.first_failure = counts.last_failure = counts.requests + 1 + granted;
            const carom_status status = carom_world_save_frame(now.world, frame, NULL);
            if (status == CAROM_OK || !EQUAL(status, CAROM_OUT_OF_MEMORY)) break;
        }
        counts.first_failure = counts.last_failure = 0;
        play_on(&now.game, now.world, 5);
    }
    AT_LEAST(failures, 20);
    const size_t requests = counts.requests;
    OK(carom_world_restore_frame(now.world, 0));
    EQUAL(counts.requests, requests);
    HOLDS(saves_as(now.world, now.saved));
    end_moment(&now);
    EQUAL(counts.live_bytes, 0);
}
