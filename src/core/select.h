/* Partitioning items at a given rank along a coordinate, as for a median split. */
#ifndef CAROM_CORE_SELECT_H
#define CAROM_CORE_SELECT_H

#include <stdint.h>
#include <string.h>

/* An integer that sorts as the float does. */
static inline uint32_t crm_ordered_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ ((0u - (bits >> 31)) | 0x80000000u);
}

/* Packs a coordinate above an item index, so that integer order is coordinate order, with ties broken by item. */
static inline uint64_t crm_sort_key(float coordinate, uint32_t item)
{
    return (uint64_t)crm_ordered_bits(coordinate) << 32 | item;
}

static inline uint64_t median_of_three(uint64_t a, uint64_t b, uint64_t c)
{
    const uint64_t low = a < b ? a : b, high = a < b ? b : a, upper = high < c ? high : c;
    return low > upper ? low : upper;
}

/* Quickselect: moves the `wanted` smallest keys to the front. The keys must be distinct. The partition loop is
 * branchless. */
static inline void crm_quickselect(uint64_t *keys, uint32_t count, uint32_t wanted)
{
    while (wanted > 0 && wanted < count) {
        const uint64_t pivot = count == 2
                                   ? (keys[0] > keys[1] ? keys[0] : keys[1])
                                   : median_of_three(keys[count / 4], keys[count / 2], keys[count - 1 - count / 4]);
        uint32_t below = 0;
        for (uint32_t i = 0; i < count; i++) {
            const uint64_t key = keys[i];
            keys[i] = keys[below];
            keys[below] = key;
            below += key < pivot;
        }
        if (below >= wanted) {
            count = below;
        } else {
            keys += below;
            count -= below;
            wanted -= below;
        }
    }
}

#endif
