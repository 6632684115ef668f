/* Lanes must run the same shape pair's kernel, so lists are sorted by it. */
#ifndef CAROM_NARROWPHASE_BY_KIND_H
#define CAROM_NARROWPHASE_BY_KIND_H

#include "narrowphase/detect.h"

#include <string.h>

typedef struct crm_kind_run {
    uint32_t kinds, first, end; /* in `items` */
} crm_kind_run;

typedef struct crm_by_kind {
    uint32_t run_count;
    crm_kind_run runs[CRM_PAIR_KIND_COUNT];
    uint32_t items[CRM_PAIR_CHUNK];
} crm_by_kind;

/* Sorts at most CRM_PAIR_CHUNK items, keeping their order within a kind. They are pairs, unless `pair_of` is given. */
static inline void crm_sort_by_kind(const crm_pairs *pairs, const uint32_t *pair_of, const uint32_t *list,
                                    uint32_t count, crm_by_kind *sorted)
{
    _Static_assert(CRM_PAIR_KIND_COUNT <= 64, "each pair of kinds has a bit");
    uint8_t kinds[CRM_PAIR_CHUNK];
    uint64_t present = 0;
    for (uint32_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): it cannot count the bits of a mask. */
        kinds[i] = (uint8_t)(pairs->flags[pair_of ? pair_of[list[i]] : list[i]] & CRM_PAIR_KINDS);
        present |= UINT64_C(1) << kinds[i];
    }
    sorted->run_count = count != 0;
    if (count == 0) return;
    if (!(present & (present - 1))) {
        sorted->runs[0] = (crm_kind_run){kinds[0], 0, count};
        memcpy(sorted->items, list, count * sizeof *list);
        return;
    }

    uint16_t next[CRM_PAIR_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) next[kinds[i]]++;
    sorted->run_count = 0;
    for (uint32_t first = 0; present; present &= present - 1) {
        const uint32_t kind =
            (uint32_t)present ? lowest_bit((uint32_t)present) : 32 + lowest_bit((uint32_t)(present >> 32));
        const crm_kind_run run = sorted->runs[sorted->run_count++] = (crm_kind_run){kind, first, first + next[kind]};
        next[kind] = (uint16_t)first;
        first = run.end;
    }
    for (uint32_t i = 0; i < count; i++) sorted->items[next[kinds[i]]++] = list[i];
}

#endif
