/* Checks that a refused call says why, and leaves the world's snapshot as it was. */
#ifndef CAROM_TESTS_KIT_UNCHANGED_H
#define CAROM_TESTS_KIT_UNCHANGED_H

#include "kit/world.h"

#include <stdlib.h>
#include <string.h>

/* Of a whole snapshot, with its caches. */
static inline uint64_t digest_of(const carom_world *world)
{
    enum { MAX_BYTES = 1 << 22 };
    unsigned char *const bytes = malloc(MAX_BYTES);
    size_t size = 0;
    OK(carom_world_save(world, bytes, MAX_BYTES, &size));
    uint64_t digest = size;
    for (size_t i = 0; i < size; i++) digest = digest * 0x100000001B3u ^ bytes[i];
    free(bytes);
    return digest;
}

#define REFUSED_CLEANLY(world, call, status, text)                     \
    do {                                                               \
        const uint64_t digest_before = digest_of(world);               \
        HOLDS((call) == (status) && strstr(carom_last_error(), text)); \
        HOLDS(digest_of(world) == digest_before);                      \
    } while (0)

#endif
