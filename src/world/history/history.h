/* Rollback frames, as an undo log.
 *
 * The shadow is a copy of the world's state as of the newest frame. Saving a frame compares the two, but only in the
 * rows that may have changed (see core/changes.h). It writes the shadow's side of each difference to the frame's
 * journal, and brings the shadow up to date. Restoring copies those rows back from the shadow, and then applies
 * journals from the newest on. Tables never give up capacity, so restoring needs no memory. */
#ifndef CAROM_WORLD_HISTORY_HISTORY_H
#define CAROM_WORLD_HISTORY_HISTORY_H

#include "shape/mesh/height_patch.h"

/* The shape that a collider had before. It holds a reference. */
typedef struct crm_old_shape {
    carom_shape *shape;
    uint32_t collider;
} crm_old_shape;

typedef CRM_ARRAY(unsigned char) crm_journal;

/* What undoes everything since the frame before. */
typedef struct crm_frame {
    uint64_t number;
    crm_journal journal;
    CRM_ARRAY(crm_old_shape) shapes;
    crm_height_patch *patches; /* a list, newest first */
} crm_frame;

typedef struct crm_history {
    carom_world *shadow; /* NULL without frames; it has only the members in state.c, and references to its shapes */
    CRM_ARRAY(crm_frame) frames; /* oldest first. Those from frame_count on are spare, and only keep their memory */
    uint32_t frame_count;
    crm_height_patch *patches; /* since the newest frame */
} crm_history;

/* Forgets every frame. */
void crm_history_free(carom_world *world);

/* Returns false, and changes nothing, if memory ran out. */
bool crm_history_save(carom_world *world, uint64_t number);
/* These take an index in `frames`. The first forgets the frames after it, and the second those before. */
void crm_history_restore(carom_world *world, uint32_t index);
void crm_history_forget(carom_world *world, uint32_t index);

#endif
