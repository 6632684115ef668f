/* Growing an array on the C library's heap. */
#ifndef CAROM_SCENES_ROOM_H
#define CAROM_SCENES_ROOM_H

#include <stdlib.h>

/* Returns the items, moved if they must be for `*room` to reach `needed`. Without memory, both stay as they were.
 * It grows by only a quarter, as a film keeps hundreds of these arrays. */
static inline void *with_room(void *items, size_t *room, size_t needed, size_t item_size)
{
    if (needed <= *room) return items;
    const size_t wanted = needed + needed / 4 + 16;
    void *const moved = realloc(items, wanted * item_size);
    if (!moved) return items;
    *room = wanted;
    return moved;
}

/* Whether the array has room for `needed` items, after growing it if need be. Its arguments are used twice. */
#define MAKE_ROOM(items, room, needed) \
    ((items) = with_room((void *)(items), &(room), needed, sizeof *(items)), (needed) <= (room))

#endif
