/* A character of 1.8 m, and scenery for it. */
#ifndef CAROM_TESTS_MOVER_KIT_H
#define CAROM_TESTS_MOVER_KIT_H

#include "kit/ground.h"

#define RADIUS 0.3
#define HALF 0.9
#define GAP 0.004 /* a little more than the mover's skin */
#define DEGREES (3.14159265358979323846 / 180)

typedef struct walker {
    carom_world *world;
    carom_shape *shape;
    carom_mover_def def;
    carom_mover mover;
    float dt;       /* of its moves, and of the world's steps */
    uint32_t flags; /* of the last walk */
    int airborne;   /* moves of the last walk after which it did not stand */
} walker;

/* In a new world with gravity, which finish destroys. */
walker walker_at(vec feet_at);
/* The same, standing at the origin on a floor. */
walker walker_on_floor(void);
void finish(walker *w);

vec feet(const walker *w);
/* Moves and steps, with this horizontal velocity. Unless it is squeezed, it must end each move penetrating nothing. */
void walk(walker *w, double x, double z, int moves);
/* The same for so many seconds, among bodies that may press into it. */
void play(walker *w, double x, double z, double seconds);

/* Whether the mover makes its body, or is given a narrower and shorter one. */
enum { MADE_BODY, USER_BODY };
#define FOR_EITHER_BODY(name) FOR(name, MADE_BODY, USER_BODY)
void choose_body(walker *w, double kind);
body body_of(const walker *w);

/* Static, and a box or a mesh of one. */
body add_block(walker *w, double is_mesh, vec low, vec high);
/* A slab whose top passes through a point, and rises along x. */
body add_ramp(walker *w, double is_mesh, vec through, double degrees);

#endif
