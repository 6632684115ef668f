/* The order of hits, and a list that keeps the first of them in the caller's memory. */
#ifndef CAROM_QUERY_HITS_H
#define CAROM_QUERY_HITS_H

#include <carom/query.h>
#include <string.h>

static const carom_hit CRM_NO_HIT = {.fraction = 1, .triangle = CAROM_NO_TRIANGLE};

/* The caller's array. Its hits are at least as large as ours. */
typedef struct crm_hit_list {
    void *items;
    size_t hit_size, capacity;
    size_t count; /* offered, which may be more than were kept */
} crm_hit_list;

static inline carom_hit *crm_hit_at(const crm_hit_list *list, size_t index)
{
    return (carom_hit *)((char *)list->items + index * list->hit_size);
}

static inline void crm_hit_write(const crm_hit_list *list, size_t index, const carom_hit *hit)
{
    carom_hit *const theirs = crm_hit_at(list, index);
    *theirs = *hit;
    if (list->hit_size > sizeof *hit) memset(theirs + 1, 0, list->hit_size - sizeof *hit);
}

/* Any hit comes before none. */
static inline bool crm_hit_precedes(const carom_hit *a, const carom_hit *b)
{
    if (!b->collider.bits) return true;
    if (a->distance != b->distance) return a->distance < b->distance;
    if (a->collider.bits != b->collider.bits) return (uint32_t)a->collider.bits < (uint32_t)b->collider.bits;
    return a->triangle < b->triangle;
}

/* Offer any number of hits, then sort once. */
void crm_hits_offer(crm_hit_list *list, const carom_hit *hit);
void crm_hits_sort(const crm_hit_list *list);

#endif
