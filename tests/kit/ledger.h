/* An allocator that keeps count, and fails when it is told to. */
#ifndef CAROM_TESTS_KIT_LEDGER_H
#define CAROM_TESTS_KIT_LEDGER_H

#include <stdlib.h>
#include <string.h>

typedef struct ledger {
    size_t live_bytes, requests;
    size_t first_failure, last_failure; /* counted from 1 */
} ledger;

/* Fresh memory is filled with NaNs, so that reading it shows. */
static inline void *lend(void *context, size_t bytes, size_t alignment)
{
    ledger *const book = context;
    book->requests++;
    if (book->first_failure <= book->requests && book->requests <= book->last_failure) return NULL;
    book->live_bytes += bytes;
    return memset(aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment), 0xFF, bytes);
}

static inline void take_back(void *context, void *memory, size_t bytes)
{
    ((ledger *)context)->live_bytes -= bytes;
    free(memory);
}

#endif
