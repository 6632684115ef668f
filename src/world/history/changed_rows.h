/* The rows of each table in which a world may differ from its shadow. */
#ifndef CAROM_WORLD_HISTORY_CHANGED_ROWS_H
#define CAROM_WORLD_HISTORY_CHANGED_ROWS_H

#include "world/state.h"

typedef struct crm_row_run {
    uint32_t first, end;
} crm_row_run;

/* Finds the next run of such rows after `*run`, which starts as zeros, among the first `count`. Returns false if there
 * is none. */
bool crm_next_changed_run(const crm_changes *changes, uint32_t count, crm_row_run *run);

/* NULL if all the table's rows may have changed. */
static inline crm_changes *crm_changes_of(const carom_world *world, const crm_state_item *it)
{
    return it->changes ? (void *)crm_member_at(world, it->changes) : NULL;
}

/* Notes the rows that steps change without a note. */
void crm_note_working_sets(const carom_world *world);

/* Keeps the notes. False if memory ran out. */
bool crm_changes_reserve(const carom_allocator *allocator, crm_changes *changes, uint32_t count);
/* Clears the notes, for a table that now has so many rows. */
void crm_changes_reset(crm_changes *changes, uint32_t count);
void crm_changes_free(const carom_allocator *allocator, crm_changes *changes);

#endif
