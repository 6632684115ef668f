/* Saving a world's state and restoring it, for rollback and for files. */
#ifndef CAROM_SNAPSHOT_H
#define CAROM_SNAPSHOT_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

/* Frames, for rollback. The world keeps them, and each costs only what was awake or has changed since the one before.
 * The first copies the world. They hold references to the shapes that they need. */

/* Saves the present state under a number of your choice, such as the tick, which must be at least the newest frame's.
 * An equal one takes that frame's place. `bytes` may be NULL; it receives the frame's size. */
CAROM_API carom_status carom_world_save_frame(carom_world *world, uint64_t number, size_t *bytes);
/* Returns to a frame, and forgets those after it. The same calls then give bit-identical results, ids and events. It
 * never allocates. */
CAROM_API carom_status carom_world_restore_frame(carom_world *world, uint64_t number);
/* Forgets the frames with lower numbers. If none is left, the copy of the world is freed too. */
CAROM_API carom_status carom_world_forget_frames(carom_world *world, uint64_t before);

/* Snapshots, for files and for other worlds.
 *
 * A snapshot has two parts. The persistent state is the settings, bodies, colliders, joints and which bodies sleep;
 * every later version can read it, and validates it in full. The caches are the contacts, sleeping islands and
 * broad-phase trees, in this version's memory layout. */
typedef enum carom_trust CAROM_AS_INT {
    /* For files and network data. Any bytes are safe, because the caches are ignored. So contacts begin again, and the
       run is not bit-identical to the original. */
    CAROM_UNTRUSTED,
    /* For data that your own program saved, as in rollback. If the snapshot is exact, the same calls then give
     * bit-identical results, ids and events. Accidental corruption is still rejected, but forged caches can crash or
     * hang a later step. */
    CAROM_TRUSTED,
} carom_trust;

/* Writes a snapshot, and sets *size to its length in bytes. Pass a NULL buffer to get only the size. If the buffer is
 * too small, the call returns CAROM_INVALID_ARGUMENT and sets *size to the size needed. The buffer needs no alignment.
 * Saving never allocates. */
CAROM_API carom_status carom_world_save(const carom_world *world, void *buffer, size_t capacity, size_t *size);

/* Replaces the world's state with the snapshot's. The world keeps its own allocator, backend, threads, error callback,
 * pair filter and contact editor, and forgets its frames. A snapshot refers to shapes by hash. They are looked up among
 * the world's colliders, and then in `shapes`, which may include unused ones. */
CAROM_API carom_status carom_world_restore(carom_world *world, const void *buffer, size_t size, carom_trust trust,
                                           carom_shape *const *shapes, size_t shape_count);

/* Lists the hashes of the shapes that a snapshot needs, each once, in ascending order. It holds edited height fields
 * and the capsules of movers itself. The allocator is for temporary memory, and may be NULL. */
CAROM_API carom_status carom_snapshot_get_shapes(const carom_allocator *allocator, const void *buffer, size_t size,
                                                 uint64_t *hashes, size_t capacity, size_t *count);

/* A snapshot is exact if it has caches that this version can use. Otherwise it is restored as if it were untrusted. */
CAROM_API carom_status carom_snapshot_is_exact(const void *buffer, size_t size, bool *is_exact);

/* Removes a snapshot's caches in place, and reduces *size. They are most of its bytes, and a save file does not need
 * them. */
CAROM_API carom_status carom_snapshot_drop_caches(void *buffer, size_t *size);

CAROM_END_DECLS

#endif
