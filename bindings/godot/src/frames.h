/* Frames for rollback. Carom keeps the world. Beside it, a frame here keeps what only the server knows: what is in each
 * area, where kinematic bodies are going, contact reports, constant forces and sleep timers.
 *
 * Saving and restoring visit only the space's *tracked* objects: those that can move, and those that a script has
 * changed since the oldest frame. So a static level costs nothing. */
#ifndef CAROM_GODOT_FRAMES_H
#define CAROM_GODOT_FRAMES_H

#include "server.h"

typedef struct saved_body {
    gd_rid rid;
    gd_transform transform, target;
    carom_vec3 constant_force, constant_torque;
    float slow_time;
    touch_list contacts;
} saved_body;

/* Carom's pose would not give back the same bits. */
typedef struct old_transform {
    gd_rid rid;
    gd_transform transform;
} old_transform;

typedef struct frame {
    uint64_t number, clock;
    overlap_list overlaps;
    LIST(saved_body) bodies;
    /* What scripts did before the next frame. */
    LIST(old_transform) moved;
    LIST(carom_body_id) removed;
} frame;

size_t frames_before(const space *s, uint64_t number);
/* Takes those from `first` up to `end` out of the list. */
void frames_drop(space *s, size_t first, size_t end);
/* NULL if it has left the space. */
object *tracked_object(const space *s, size_t index);

#endif
