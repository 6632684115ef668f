/* Sleep and characters outlast a restore without caches. */
#include "kit.h"
#include "kit/event_log.h"
#include "rollback/forge.h"

#include <stdlib.h>

enum { HEIGHT = 4 };

/* A sleeping stack in a sensor, and a crate that sleeps on its own. */
typedef struct yard {
    event_log log;
    body floor, stack[HEIGHT], apart;
} yard;

static void open_yard(yard *y)
{
    carom_world *const world = sleepy_world(G);
    *y = (yard){.log.world = world, .floor = ADD_FLOOR(world, 20, .mu = 0.6)};
    for (int i = 0; i < HEIGHT; i++) y->stack[i] = ADD(world, cube(0.5), .at = {0, 0.5 + i, 0}, .mu = 0.6);
    y->apart = ADD(world, cube(0.5), .at = {-8, 0.5, 5}, .mu = 0.6);
    flagged(ADD(world, cube(0.2), .at = {0, 0.5, 0}, .motion = CAROM_STATIC), CAROM_COLLIDER_SENSOR);
    AT_MOST(time_to_sleep(world, 3), 3);
}

static void reload(carom_world *world, bool is_trusted)
{
    snapshot saved = save(world);
    if (is_trusted) OK(carom_snapshot_drop_caches(saved.bytes, &saved.size));
    OK(carom_world_restore(world, saved.bytes, saved.size, is_trusted ? CAROM_TRUSTED : CAROM_UNTRUSTED, NULL, 0));
    free(saved.bytes);
}

Test(snapshot_roles, sleepers_stay_asleep_and_still_with_no_events)
{
    FOR(is_trusted, 0, 1)
    {
        yard y;
        open_yard(&y);
        const vec top = position(y.stack[HEIGHT - 1]);
        reload(y.log.world, is_trusted != 0);
        reload(y.log.world, is_trusted != 0);
        for (int step = 0; step < 40; step++) {
            HOLDS(is_asleep(y.stack[0]) && is_asleep(y.stack[HEIGHT - 1]) && is_asleep(y.apart));
            run_logged(&y.log, 1);
        }
        NEAR_VEC(position(y.stack[HEIGHT - 1]), top, 0);
        EQUAL(EVENT_COUNT(y.log, BODY_WOKE) + EVENT_COUNT(y.log, BODY_SLEPT), 0);
        EQUAL(y.log.open_count, 1);
        carom_world_destroy(y.log.world);
    }
}

Test(snapshot_roles, sleepers_wake_when_struck_or_when_their_support_goes)
{
    enum { STRUCK, DESTROYED, MOVED, DISABLED, NO_FLOOR };
    FOR(steps_first, 0, 1)
    FOR(cause, STRUCK, DESTROYED, MOVED, DISABLED, NO_FLOOR)
    {
        in_case("cause %g after %g steps", cause, steps_first);
        yard y;
        open_yard(&y);
        carom_world *const world = y.log.world;
        reload(world, false);
        run_logged(&y.log, (int)steps_first);
        if (cause == STRUCK) ADD(world, ball(0.4), .at = {-2, 0.5, 0}, .v = {30, 0, 0}, .mass = 3000);
        if (cause == DESTROYED) OK(carom_body_destroy(world, y.stack[0].id));
        if (cause == MOVED) put(y.stack[0], (vec){5, 0.5, 0});
        if (cause == DISABLED) OK(carom_body_set_enabled(world, y.stack[0].id, false));
        if (cause == NO_FLOOR) OK(carom_body_destroy(world, y.floor.id));
        run_logged(&y.log, 60);
        AT_MOST(position(y.stack[HEIGHT - 1]).y, HEIGHT - 1.2);
        AT_LEAST(EVENT_COUNT(y.log, BODY_WOKE), HEIGHT - 1);
        HOLDS(is_asleep(y.apart) == (cause != NO_FLOOR));
        carom_world_destroy(world);
    }
}

Test(snapshot_roles, a_character_keeps_its_body_if_saved_before_or_after_its_move)
{
    FOR(has_moved, 0, 1)
    {
        in_case("has moved: %g", has_moved);
        carom_world *const world = sleepy_world(G);
        ADD_FLOOR(world, 20, .mu = 0.6);
        carom_shape *const shape = shape_of(capsule(0.3, 0.6));
        carom_mover_def def = carom_mover_def_default();
        def.shape = shape;
        carom_mover mover = carom_mover_default();
        mover.position.y = 0.9;
        for (int step = 0; step < 30; step++) {
            mover.velocity.x = 2;
            if (step == 10 && !has_moved) reload(world, false);
            OK(carom_mover_move(world, &def, &mover, DT));
            if (step == 10 && has_moved) reload(world, false);
            run(world, 1);
            NEAR(position((body){.world = world, .id = mover.body}).x, 2.0 * DT * (step + 1), 0.01);
        }
        /* Ending a character looks for sleepers around it, with its filter. */
        const body prop = ADD(world, cube(0.2), .at = {mover.position.x, 1.9, 0});
        OK(carom_body_sleep(world, prop.id));
        reload(world, false);
        run(world, 1);
        HOLDS(!carom_body_exists(world, mover.body));
        carom_shape_release(shape);
        carom_world_destroy(world);
    }
}

Test(snapshot_roles, forged_roles_and_own_shapes_are_refused_or_harmless)
{
    moment now = busy_moment(NULL);
    OK(carom_collider_set_heights(now.world, now.game.hills, 1, 1, 1, 1, (const float[]){0.3f}));
    const snapshot good = save(now.world);
    const char *const tags[] = {"body.role", "own_shape.size", "own_shapes"};
    random_source random = {1};
    int accepted = 0;
    for (uint32_t round = 0; round < 300; round++) {
        in_case("round %u", round);
        const snapshot bad = copy_of(good);
        const forge_column column = forge_find(bad.bytes, bad.size, tags[round % 3]);
        column.elements[random_below(&random, (uint32_t)column.bytes)] ^= (unsigned char)(1 + random_below(&random, 7));
        forge_seal(bad.bytes, bad.size);
        const carom_status status =
            carom_world_restore(now.world, bad.bytes, bad.size, CAROM_UNTRUSTED, now.game.shapes, BUSY_SHAPES);
        free(bad.bytes);
        HOLDS(status == CAROM_OK || status == CAROM_INVALID_ARGUMENT || status == CAROM_UNSUPPORTED);
        if (status != CAROM_OK) continue;
        accepted++;
        busy_game game = now.game;
        game.random.state = round;
        play_on(&game, now.world, 2);
        const snapshot after = save(now.world);
        OK(restore(now.world, after, &game));
        free(after.bytes);
        OK(carom_collider_set_heights(now.world, game.hills, 0, 0, 1, 1, (const float[]){0.2f}));
    }
    BETWEEN(accepted, 5, 200);
    free(good.bytes);
    end_moment(&now);
}

Test(snapshot_roles, a_busy_game_goes_on_through_restores_without_caches)
{
    enum { SEEDS = 2 };
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        carom_world *const world = new_world(NULL);
        busy_game game = busy_open(world, seed);
        for (int round = 0; round < 15; round++) {
            in_case("seed %d, round %d", (int)seed, (int)round);
            play_on(&game, world, 10);
            busy_random_calls(&game, world);
            const uint64_t hash = hash_of(world);
            reload(world, false);
            HOLDS(hash_of(world) == hash);

            /* The rebuilt caches pass the checks on saved ones, and frames work on them. */
            const snapshot rebuilt = save(world);
            OK(restore(world, rebuilt, NULL));
            OK(carom_world_save_frame(world, 0, NULL));
            busy_game detour = game;
            play_on(&detour, world, 2);
            OK(carom_world_restore_frame(world, 0));
            HOLDS(saves_as(world, rebuilt));
            free(rebuilt.bytes);
        }
        carom_world_destroy(world);
        busy_release_shapes(&game);
    }
}
