/* Many movers on hills, among crates. */
#ifndef CAROM_TESTS_MOVER_CROWD_H
#define CAROM_TESTS_MOVER_CROWD_H

#include "kit.h"

enum { CROWD_SIDE = 9, CROWD_SIZE = CROWD_SIDE * CROWD_SIDE }; /* enough to be shared among threads */

typedef struct crowd {
    carom_world *world;
    carom_shape *shape;
    carom_mover_def def;
    carom_mover movers[CROWD_SIZE];
    int frame;
} crowd;

/* Takes over the world. Every fourth mover has a user's body, and every third a crate beside it. */
crowd *crowd_in(carom_world *world, double spacing);
void end_crowd(crowd *c);

/* Sets the velocities for this frame. */
void steer(crowd *c);
/* Steers, moves them in one call, and steps. */
void march(crowd *c, int frames);
bool same_movers(const crowd *a, const crowd *b);

typedef struct saved_world {
    void *bytes; /* the caller frees them */
    size_t size;
} saved_world;

saved_world snapshot_of(const carom_world *world);
bool is_unchanged(const carom_world *world, saved_world before);

#endif
