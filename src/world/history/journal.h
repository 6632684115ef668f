/* A journal is a list of entries, each some bytes and their place in a world. */
#ifndef CAROM_WORLD_HISTORY_JOURNAL_H
#define CAROM_WORLD_HISTORY_JOURNAL_H

#include "world/state.h"

/* Fills it with what the shadow has wherever the world differs or has fewer rows. False if memory ran out. */
bool crm_journal_write(crm_journal *journal, const carom_world *world, const carom_world *shadow);
/* Copies the places that the journal names from the world to the shadow, and the world's new rows. */
void crm_journal_follow(const crm_journal *journal, const carom_world *world, carom_world *shadow);
/* Writes the entries to both. */
void crm_journal_undo(const crm_journal *journal, carom_world *world, carom_world *shadow);

/* Copies back from the shadow whatever may have changed. */
void crm_revert_to_shadow(carom_world *world, const carom_world *shadow);

#endif
