/* What the snapshots' tests share. Each test has a process of its own, and frees what it makes. */
#ifndef CAROM_TESTS_SNAPSHOT_KIT_H
#define CAROM_TESTS_SNAPSHOT_KIT_H

#include "kit/world.h"
#include "rollback/busy.h"

/* The caller frees `bytes`. */
typedef struct snapshot {
    unsigned char *bytes;
    size_t size;
} snapshot;

snapshot save(const carom_world *world);
snapshot copy_of(snapshot original);
/* The file of that name in data/. */
snapshot stored_snapshot(const char *name);
/* Checks that the world saves each of the snapshot's columns as it is there. */
void expect_columns_of(snapshot stored, const carom_world *world);
/* With the game's shapes to draw on. */
carom_status restore(carom_world *world, snapshot saved, const busy_game *game);
/* Whether saving the world now gives these bytes. */
bool saves_as(const carom_world *world, snapshot saved);

/* Of the default settings. The allocator may be NULL. */
carom_world *new_world(const carom_allocator *allocator);
/* Makes random calls and then a step, so many times. */
void play_on(busy_game *game, carom_world *world, int steps);

/* A busy game with sleepers, and its snapshot. */
typedef struct moment {
    carom_world *world;
    busy_game game;
    snapshot saved;
} moment;

moment busy_moment(const carom_allocator *allocator);
/* After one step and no random call, so it still has every kind of joint and shape. */
moment first_moment(void);
void end_moment(moment *now);

size_t count_events(const carom_world *world, carom_event_kind kind);
bool last_error_has(const char *words);

#endif
