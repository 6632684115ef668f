/* A chunk is a piece of a level: static colliders that any thread prepares, and that a world takes in one cheap call.
 */
#ifndef CAROM_CHUNK_H
#define CAROM_CHUNK_H

#include <carom/body.h>
#include <carom/collider.h>

CAROM_BEGIN_DECLS

typedef struct carom_chunk carom_chunk;

/* Takes at least one definition, and holds a reference to each shape. Keep the colliders near the chunk's origin, since
 * their positions are floats. The allocator may be NULL. The stride is in bytes. */
CAROM_API carom_status carom_chunk_create_strided(const carom_allocator *allocator, const carom_collider_def *colliders,
                                                  size_t stride, size_t count, carom_chunk **chunk);
static inline carom_status carom_chunk_create(const carom_allocator *allocator, const carom_collider_def *colliders,
                                              size_t count, carom_chunk **chunk)
{
    return carom_chunk_create_strided(allocator, colliders, sizeof *colliders, count, chunk);
}
/* Worlds keep their own copies, so this may follow at any time. NULL is ignored. */
CAROM_API void carom_chunk_destroy(carom_chunk *chunk);

/* Creates a body, which must be static and enabled, with the chunk's colliders. Their ids are in the order of their
 * definitions. To remove the chunk, destroy the body. A chunk may be added any number of times, to any worlds. */
CAROM_API carom_status carom_world_add_chunk(carom_world *world, const carom_chunk *chunk, const carom_body_def *def,
                                             carom_body_id *body, carom_collider_id *colliders);

CAROM_END_DECLS

#endif
