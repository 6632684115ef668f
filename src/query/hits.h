/* The ordering of hits, and a bounded list that keeps the nearest ones in the caller's array. */
#ifndef CAROM_QUERY_HITS_H
#define CAROM_QUERY_HITS_H

#include "core/assert.h"
#include "core/sized.h"

#include <carom/mesh.h>
#include <carom/query.h>
#include <string.h>

static const carom_hit CRM_NO_HIT = {.fraction = 1, .triangle = CAROM_NO_TRIANGLE, .material_index = CAROM_NO_MATERIAL};

/* The fields that every header has, which include those that order hits. */
#define CRM_MIN_HIT_SIZE offsetof(carom_hit, body_data)

/* hit_size is the stride of the caller's array. It differs from sizeof(carom_hit) if the caller has another header. */
typedef struct crm_hit_list {
    void *items;
    size_t hit_size, capacity;
    size_t count; /* of hits added, which may exceed the capacity */
} crm_hit_list;

static inline carom_hit *crm_hit_at(const crm_hit_list *list, size_t index)
{
    CRM_ASSERT(index < list->capacity && list->hit_size >= CRM_MIN_HIT_SIZE);
    return (carom_hit *)((char *)list->items + index * list->hit_size);
}

static inline void crm_hit_write(const crm_hit_list *list, size_t index, const carom_hit *hit)
{
    if (list->hit_size == sizeof *hit)
        *crm_hit_at(list, index) = *hit;
    else
        crm_result_write(crm_hit_at(list, index), list->hit_size, hit, sizeof *hit);
}

static inline carom_hit crm_hit_read(const crm_hit_list *list, size_t index)
{
    carom_hit hit = CRM_NO_HIT;
    memcpy(&hit, crm_hit_at(list, index), list->hit_size < sizeof hit ? list->hit_size : sizeof hit);
    return hit;
}

/* Orders by distance, then collider slot, then triangle. Any hit precedes a miss. */
static inline bool crm_hit_precedes(const carom_hit *a, const carom_hit *b)
{
    if (!b->collider.bits) return true;
    if (a->distance != b->distance) return a->distance < b->distance;
    if (a->collider.bits != b->collider.bits) return (uint32_t)a->collider.bits < (uint32_t)b->collider.bits;
    return a->triangle < b->triangle;
}

/* Add any number of hits, then sort once. */
void crm_hits_add(crm_hit_list *list, const carom_hit *hit);
void crm_hits_sort(const crm_hit_list *list);

#endif
