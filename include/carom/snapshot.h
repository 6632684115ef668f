/* Saving a world's state and restoring it, for rollback and for files. */
#ifndef CAROM_SNAPSHOT_H
#define CAROM_SNAPSHOT_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

/* A snapshot has two parts. Its lasting state is the settings, bodies, colliders and joints, which every later version
 * reads and checks in full. Its caches are the contacts, sleep and trees, as they lie in this version's memory. */
typedef enum carom_trust CAROM_AS_INT {
    /* For a file, or whatever came over a network. Any bytes are safe, since the caches are not used: sleepers wake,
     * contacts begin anew, and the run does not repeat to the bit. */
    CAROM_UNTRUSTED,
    /* For what your own program saved, as in a rollback. The same calls then give the same bits, ids and events, if the
     * snapshot is exact. Damage is still refused, but caches that were forged can crash or hang a later step. */
    CAROM_TRUSTED,
} carom_trust;

/* Writes a snapshot, and its bytes to `size`. A NULL buffer only asks for the size. One that is too small gets
 * CAROM_INVALID_ARGUMENT, and the size that it needs. A buffer needs no alignment. Saving never allocates. */
CAROM_API carom_status carom_world_save(const carom_world *world, void *buffer, size_t capacity, size_t *size);

/* Makes the world what the saved one was. It keeps its own allocator, backend, threads, error listener and contact
 * editor. A snapshot names shapes by their hashes. They are looked for on the world's colliders, and then in `shapes`,
 * which may hold more than is needed. */
CAROM_API carom_status carom_world_restore(carom_world *world, const void *buffer, size_t size, carom_trust trust,
                                           carom_shape *const *shapes, size_t shape_count);

/* Lists the hashes of the shapes that a snapshot needs, each once and in rising order. The allocator is for working
 * memory, and may be NULL. */
CAROM_API carom_status carom_snapshot_get_shapes(const carom_allocator *allocator, const void *buffer, size_t size,
                                                 uint64_t *hashes, size_t capacity, size_t *count);

/* Whether it has caches that this version can use. If not, it is restored as if it were untrusted. */
CAROM_API carom_status carom_snapshot_is_exact(const void *buffer, size_t size, bool *is_exact);

/* Cuts a snapshot's caches off, in place, and lowers `size`. They are most of it, and a save file has no use for them.
 */
CAROM_API carom_status carom_snapshot_drop_caches(void *buffer, size_t *size);

CAROM_END_DECLS

#endif
