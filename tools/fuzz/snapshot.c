/* Any snapshot is restored, or refused with the world left as it was. One with no caches can then be stepped.
 *
 * Random bytes would never get past the checksums, so the input is a list of edits to a real snapshot, whose checksums
 * are then recomputed. */
#include "edit.h"
#include "rollback/busy.h"

#include <stdlib.h>
#include <string.h>

enum { MOMENTS = 4, STEPS_APART = 25 };

typedef struct snapshot {
    unsigned char *bytes;
    size_t size;
} snapshot;

static carom_world *world;
static busy_game game;
static snapshot moments[MOMENTS];

static snapshot save(void)
{
    snapshot saved = {0};
    REQUIRE(carom_world_save(world, NULL, 0, &saved.size) == CAROM_OK);
    saved.bytes = exact_array(saved.size, 1);
    REQUIRE(carom_world_save(world, saved.bytes, saved.size, &saved.size) == CAROM_OK);
    return saved;
}

static carom_status restore(snapshot saved)
{
    return carom_world_restore(world, saved.bytes, saved.size, CAROM_TRUSTED, game.shapes, BUSY_SHAPES);
}

static void require_saves_as(snapshot saved)
{
    const snapshot again = save();
    REQUIRE(again.size == saved.size && memcmp(again.bytes, saved.bytes, saved.size) == 0);
    free(again.bytes);
}

static void record_moments(void)
{
    const carom_world_def def = carom_world_def_default();
    REQUIRE(carom_world_create(&def, &world) == CAROM_OK);
    game = busy_open(world, 1);
    for (size_t moment = 0; moment < MOMENTS; moment++) {
        for (int step = 0; moment > 0 && step < STEPS_APART; step++) {
            REQUIRE(busy_step(&game, world) == CAROM_OK);
            busy_random_calls(&game, world);
        }
        moments[moment] = save();
    }
}

static snapshot forge(fuzz_input *input, snapshot original, bool keeps_caches)
{
    snapshot draft = {memcpy(exact_array(original.size, 1), original.bytes, original.size), original.size};
    if (!keeps_caches) REQUIRE(carom_snapshot_drop_caches(draft.bytes, &draft.size) == CAROM_OK);
    snapshot forged = draft;
    forged.bytes = edited_copy(input, draft.bytes, &forged.size);
    free(draft.bytes);
    return forged;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    if (!world) record_moments();
    fuzz_input input = {bytes, count};
    const uint8_t choice = take_byte(&input);
    const snapshot before = moments[choice / MOMENTS % MOMENTS];
    const bool keeps_caches = choice < 160;
    const snapshot forged = forge(&input, moments[choice % MOMENTS], keeps_caches);
    REQUIRE(restore(before) == CAROM_OK);

    uint64_t hashes[2];
    size_t shape_count;
    const carom_status listed = carom_snapshot_get_shapes(NULL, forged.bytes, forged.size, hashes, 2, &shape_count);
    if (restore(forged) == CAROM_OK) {
        REQUIRE(listed == CAROM_OK && shape_count <= BUSY_SHAPES);
        const snapshot taken_in = save();
        REQUIRE(restore(taken_in) == CAROM_OK);
        free(taken_in.bytes);
        for (int step = 0; !keeps_caches && step < 2; step++) REQUIRE(carom_world_step(world, 1.0f / 60) == CAROM_OK);
    } else {
        require_saves_as(before);
    }
    free(forged.bytes);
    return 0;
}
