/* A small game that uses all that a snapshot must hold: every kind of shape, sleeping bodies, sensors, events,
 * joints, characters, chunks, water, vehicles and edited ground, and random calls between the steps. It keeps nothing
 * outside this struct, so a copy of it goes with a snapshot. */
#ifndef CAROM_ROLLBACK_BUSY_H
#define CAROM_ROLLBACK_BUSY_H

#include "scenes/random.h"

#include <carom/carom.h>

enum { BUSY_SHAPES = 9, BUSY_BODIES = 30, BUSY_JOINTS = 11, BUSY_MOVERS = 2, BUSY_CHUNKS = 2, BUSY_VEHICLES = 3 };

typedef struct busy_game {
    random_source random;
    uint64_t trace; /* a hash of every status, new id, event and state so far */
    carom_shape *shapes[BUSY_SHAPES];
    /* Any of these may be stale. */
    carom_body_id bodies[BUSY_BODIES];
    carom_collider_id colliders[BUSY_BODIES];
    carom_joint_id joints[BUSY_JOINTS];
    carom_body_id chunks[BUSY_CHUNKS];
    carom_collider_id hills;
    carom_fluid_id pond;
    carom_vehicle_id vehicles[BUSY_VEHICLES];
    carom_mover movers[BUSY_MOVERS];
} busy_game;

/* New shapes, equal to those of any other game. */
void busy_make_shapes(busy_game *game);
void busy_release_shapes(busy_game *game);

/* Makes the shapes, and fills an empty world. */
busy_game busy_open(carom_world *world, uint64_t seed);
/* Makes a few calls, of which some are refused. */
void busy_random_calls(busy_game *game, carom_world *world);
carom_status busy_step(busy_game *game, carom_world *world);

#endif
