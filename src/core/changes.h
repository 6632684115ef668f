/* A set of the rows of one table that may have changed since the last rollback frame: see world/history/history.h.
 *
 * The rows that a step works on, such as moving bodies, are taken to have changed, and need no note. Whatever writes to
 * any other row notes it, and so does whatever takes a row out of that working set. A needless note costs only time. */
#ifndef CAROM_CORE_CHANGES_H
#define CAROM_CORE_CHANGES_H

#include <stdint.h>

enum { CRM_WORD_BITS = 32 };

typedef struct crm_changes {
    uint32_t *rows;  /* a bit for each */
    uint32_t *words; /* a bit for each word of `rows` that is not zero, so that few changes are found quickly */
    uint32_t count;  /* the table's rows in the last frame, so that later ones are new; 0 if there is no frame */
    uint32_t capacity;
} crm_changes;

static inline void crm_note_change(const crm_changes *changes, uint32_t row)
{
    if (row >= changes->count) return;
    const uint32_t word = row / CRM_WORD_BITS;
    changes->rows[word] |= 1u << row % CRM_WORD_BITS;
    changes->words[word / CRM_WORD_BITS] |= 1u << word % CRM_WORD_BITS;
}

#endif
