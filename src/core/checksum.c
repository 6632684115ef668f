#include "core/checksum.h"

#include <string.h>

/* A multiplication takes several cycles, so eight sums run side by side. */
enum { LANES = 8, BLOCK = LANES * sizeof(uint64_t) };

typedef struct sums {
    uint64_t of[LANES];
} sums;

static inline uint64_t add_word(sums before, const unsigned char *block, size_t lane)
{
    uint64_t word;
    memcpy(&word, block + lane * sizeof word, sizeof word);
    return crm_checksum_word(before.of[lane], word);
}

/* Written out, so that the sums stay in registers. */
static inline sums add_block(sums before, const unsigned char *block)
{
    return (sums){{add_word(before, block, 0), add_word(before, block, 1), add_word(before, block, 2),
                   add_word(before, block, 3), add_word(before, block, 4), add_word(before, block, 5),
                   add_word(before, block, 6), add_word(before, block, 7)}};
}

uint64_t crm_checksum_copy(uint64_t seed, void *to, const void *data, size_t bytes)
{
    unsigned char *const copy = to;
    const unsigned char *const from = data;
    const size_t whole = bytes / BLOCK * BLOCK;
    sums lanes = {{1, 2, 3, 4, 5, 6, 7, 8}};
    for (size_t at = 0; at < whole; at += BLOCK) {
        lanes = add_block(lanes, from + at);
        if (copy) memcpy(copy + at, from + at, BLOCK);
    }

    unsigned char last[BLOCK] = {0};
    if (whole < bytes) memcpy(last, from + whole, bytes - whole);
    if (whole < bytes && copy) memcpy(copy + whole, last, bytes - whole);
    const sums ends = add_block(lanes, last);

    uint64_t sum = crm_checksum_word(seed, bytes);
    for (size_t lane = 0; lane < LANES; lane++) sum = crm_checksum_word(sum, ends.of[lane]);
    return sum;
}

uint64_t crm_checksum(uint64_t seed, const void *data, size_t bytes)
{
    return crm_checksum_copy(seed, NULL, data, bytes);
}
