/* What the snapshots' tests share. */
#include "kit.h"

#include "rollback/forge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

snapshot save(const carom_world *world)
{
    snapshot saved = {0};
    OK(carom_world_save(world, NULL, 0, &saved.size));
    saved.bytes = malloc(saved.size);
    OK(carom_world_save(world, saved.bytes, saved.size, &saved.size));
    return saved;
}

snapshot copy_of(snapshot original)
{
    return (snapshot){memcpy(malloc(original.size), original.bytes, original.size), original.size};
}

snapshot stored_snapshot(const char *name)
{
    static unsigned char bytes[1 << 16];
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/tests/snapshot/data/%s.snapshot", CAROM_SOURCE_ROOT, name);
    FILE *const file = fopen(path, "rb");
    cr_assert(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return copy_of((snapshot){bytes, size});
}

/* A body that falls asleep changes its row, and has its mass computed. */
static bool has_same_bodies(forge_column a, forge_column a_slots, forge_column b, forge_column b_slots)
{
    const bool is_mass = strcmp((const char *)a.heading, "body.mass") == 0;
    const size_t bytes = a.element_bytes;
    uint32_t same = 0;
    for (size_t i = 0; a.bytes == b.bytes && i < a.count; i++)
        for (size_t k = 0; k < b.count; k++)
            same += memcmp(a_slots.elements + 4 * i, b_slots.elements + 4 * k, 4) == 0 &&
                    memcmp(a.elements + i * bytes, b.elements + k * bytes,
                           is_mass && a.elements[i * bytes] == 0 ? 4 : bytes) == 0;
    return same == a.count;
}

void expect_columns_of(snapshot stored, const carom_world *world)
{
    const snapshot saved = save(world);
    const forge_column stored_slots = forge_find(stored.bytes, stored.size, "body.slot"),
                       slots = forge_find(saved.bytes, saved.size, "body.slot");
    for (forge_column column = {0}; forge_next(stored.bytes, stored.size, &column);) {
        in_case("%s", (const char *)column.heading);
        const forge_column now = forge_find(saved.bytes, saved.size, (const char *)column.heading);
        if (strncmp((const char *)column.heading, "body.", 5) == 0)
            HOLDS(has_same_bodies(column, stored_slots, now, slots));
        else
            HOLDS(now.heading && memcmp(now.heading, column.heading, FORGE_HEADING_BYTES) == 0);
    }
    free(saved.bytes);
}

carom_status restore(carom_world *world, snapshot saved, const busy_game *game)
{
    return carom_world_restore(world, saved.bytes, saved.size, CAROM_TRUSTED, game ? game->shapes : NULL,
                               game ? BUSY_SHAPES : 0);
}

bool saves_as(const carom_world *world, snapshot saved)
{
    const snapshot again = save(world);
    const bool is_same = again.size == saved.size && memcmp(again.bytes, saved.bytes, saved.size) == 0;
    free(again.bytes);
    return is_same;
}

carom_world *new_world(const carom_allocator *allocator)
{
    carom_world_def def = carom_world_def_default();
    def.allocator = allocator;
    carom_world *world = NULL;
    OK(carom_world_create(&def, &world));
    return world;
}

void play_on(busy_game *game, carom_world *world, int steps)
{
    for (int step = 0; step < steps; step++) {
        busy_random_calls(game, world);
        OK(busy_step(game, world));
    }
}

moment busy_moment(const carom_allocator *allocator)
{
    moment now = {.world = new_world(allocator)};
    now.game = busy_open(now.world, 1);
    play_on(&now.game, now.world, 60);
    AT_LEAST(stats_of(now.world).sleeping_body_count, 2);
    now.saved = save(now.world);
    return now;
}

moment first_moment(void)
{
    moment now = {.world = new_world(NULL)};
    now.game = busy_open(now.world, 1);
    OK(busy_step(&now.game, now.world));
    now.saved = save(now.world);
    return now;
}

void end_moment(moment *now)
{
    free(now->saved.bytes);
    carom_world_destroy(now->world);
    busy_release_shapes(&now->game);
}

size_t count_events(const carom_world *world, carom_event_kind kind)
{
    carom_events events;
    OK(carom_world_get_events(world, &events));
    size_t count = 0;
    for (size_t i = 0; i < events.count; i++) count += carom_event_at(events, i)->kind == kind;
    return count;
}

bool last_error_has(const char *words) { return strstr(carom_last_error(), words) != NULL; }
