/* One index per lane, and gathers through it, for kernels that process a list of items. */
#ifndef CAROM_SIMD_INDEX_H
#define CAROM_SIMD_INDEX_H

#include "simd/wide.h"

#include <string.h>

typedef struct wide_index {
    uint32_t of[WIDE_LANES];
} wide_index;

/* For indices that were just found lane by lane: see wide_join. */
WIDE_INLINE wide_index wide_index_of(const uint32_t lanes[WIDE_LANES])
{
    wide_index index;
    wide_join_integers(index.of, lanes);
    return index;
}

WIDE_INLINE wide_index wide_index_splat(uint32_t value)
{
    wide_index index;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) index.of[lane] = value;
    return index;
}

/* The next bundle of indices, from list[first, end). Lanes past the end repeat the last index, so they compute and
 * write the same values as that lane, and need no mask. */
WIDE_INLINE wide_index wide_index_from(const uint32_t *list, uint32_t first, uint32_t end)
{
    CRM_ASSERT(first < end);
    wide_index index;
    if (first + WIDE_LANES <= end) {
        memcpy(index.of, list + first, sizeof index.of);
        return index;
    }
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it cannot follow a counting sort. */
        index.of[lane] = list[first + lane < end ? first + lane : end - 1];
    return index;
}

WIDE_INLINE wide_index wide_gather_indices(const uint32_t *column, wide_index index)
{
    uint32_t found[WIDE_LANES];
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) found[lane] = column[index.of[lane]];
    return wide_index_of(found);
}

/* Lanes as an array, for scalar code that handles one lane at a time. */
typedef struct wide_floats {
    float of[WIDE_LANES];
} wide_floats;

WIDE_INLINE wide_floats wide_to_array(wide a)
{
    wide_floats floats;
    wide_store(floats.of, a);
    return floats;
}

/* One lane's value; and that in every lane. */
WIDE_INLINE float wide_lane(const wide *a, size_t lane)
{
    float value;
    memcpy(&value, (const char *)a + lane * sizeof value, sizeof value);
    return value;
}

WIDE_INLINE wide wide_splat_lane(const wide *a, size_t lane) { return wide_splat(wide_lane(a, lane)); }

WIDE_INLINE wide_index wide_to_index(wide a)
{
    wide_index index;
    wide_store_integers(index.of, a);
    return index;
}

WIDE_INLINE wide wide_gather(const float *column, wide_index index)
{
    wide_floats floats;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) floats.of[lane] = column[index.of[lane]];
    return wide_join(floats.of);
}

#endif
