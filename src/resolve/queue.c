#include "resolve/queue.h"

#include <stdbool.h>

#define NOWHERE UINT32_MAX

static bool comes_before(crm_queue_entry a, crm_queue_entry b)
{
    return a.severity > b.severity || (a.severity == b.severity && a.contact < b.contact);
}

static void put(crm_queue *queue, uint32_t place, crm_queue_entry entry)
{
    queue->heap[place] = entry;
    queue->places[entry.contact] = place;
}

/* Moves a hole up or down to where the entry belongs, and fills it. */
static void settle(crm_queue *queue, uint32_t hole, crm_queue_entry entry)
{
    const crm_queue_entry *const heap = queue->heap;
    for (; hole > 0 && comes_before(entry, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        put(queue, hole, heap[(hole - 1) / 2]);
    for (uint32_t child = 2 * hole + 1; child < queue->count; child = 2 * hole + 1) {
        if (child + 1 < queue->count && comes_before(heap[child + 1], heap[child])) child++;
        if (!comes_before(heap[child], entry)) break;
        put(queue, hole, heap[child]);
        hole = child;
    }
    put(queue, hole, entry);
}

void crm_queue_clear(crm_queue *queue, uint32_t contact_count)
{
    queue->count = 0;
    for (uint32_t contact = 0; contact < contact_count; contact++) queue->places[contact] = NOWHERE;
}

void crm_queue_set(crm_queue *queue, uint32_t contact, float severity)
{
    const uint32_t place = queue->places[contact];
    settle(queue, place == NOWHERE ? queue->count++ : place, (crm_queue_entry){severity, contact});
}

void crm_queue_remove(crm_queue *queue, uint32_t contact)
{
    const uint32_t place = queue->places[contact];
    if (place == NOWHERE) return;
    queue->places[contact] = NOWHERE;
    if (place != --queue->count) settle(queue, place, queue->heap[queue->count]);
}
