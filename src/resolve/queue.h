/* Contacts by severity: a binary heap that knows where each contact is, so that any one's severity can change.
 * It holds only those that need work, so a blow that crosses a large, still pile keeps it small. */
#ifndef CAROM_RESOLVE_QUEUE_H
#define CAROM_RESOLVE_QUEUE_H

#include <stdint.h>

typedef struct crm_queue_entry {
    float severity;
    uint32_t contact;
} crm_queue_entry;

typedef struct crm_queue {
    crm_queue_entry *heap; /* heap[0] is the most severe, and of equals the lowest contact */
    uint32_t *places;      /* by contact */
    uint32_t count;
} crm_queue;

void crm_queue_clear(crm_queue *queue, uint32_t contact_count);
/* Adds the contact, or moves it. */
void crm_queue_set(crm_queue *queue, uint32_t contact, float severity);
/* Ignores a contact that is not there. */
void crm_queue_remove(crm_queue *queue, uint32_t contact);

#endif
