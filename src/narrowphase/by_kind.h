/* Lanes must run the same shape pair's kernel, so lists are sorted by it. */
#ifndef CAROM_NARROWPHASE_BY_KIND_H
#define CAROM_NARROWPHASE_BY_KIND_H

#include "narrowphase/detect.h"

#include <string.h>

typedef struct crm_by_kind {
    uint32_t start[CRM_PAIR_KIND_COUNT + 1]; /* each kind's items end where the next's start */
    uint32_t items[CRM_PAIR_CHUNK];
} crm_by_kind;

/* Sorts at most CRM_PAIR_CHUNK items, keeping their order within a kind. They are pairs, unless `pair_of` is given. */
static inline void crm_sort_by_kind(const crm_pairs *pairs, const uint32_t *pair_of, const uint32_t *list,
                                    uint32_t count, crm_by_kind *sorted)
{
    uint8_t kinds[CRM_PAIR_CHUNK];
    uint32_t next[CRM_PAIR_KIND_COUNT] = {0}, differences = 0;
    for (uint32_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): it cannot count the bits of a mask. */
        kinds[i] = (uint8_t)(pairs->flags[pair_of ? pair_of[list[i]] : list[i]] & CRM_PAIR_KINDS);
        differences |= (uint32_t)(kinds[i] ^ kinds[0]);
    }
    if (differences)
        for (uint32_t i = 0; i < count; i++) next[kinds[i]]++;
    else if (count)
        next[kinds[0]] = count;

    sorted->start[0] = 0;
    for (uint32_t kind = 0; kind < CRM_PAIR_KIND_COUNT; kind++) {
        sorted->start[kind + 1] = sorted->start[kind] + next[kind];
        next[kind] = sorted->start[kind];
    }
    if (differences)
        for (uint32_t i = 0; i < count; i++) sorted->items[next[kinds[i]]++] = list[i];
    else
        memcpy(sorted->items, list, count * sizeof *list);
}

#endif
