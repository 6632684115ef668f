#include "narrowphase/by_kind.h"

#include "core/counting_sort.h"

#include <string.h>

void crm_sort_by_kind(const crm_pairs *pairs, const uint32_t *pair_of, const uint32_t *list, uint32_t count,
                      crm_by_kind *sorted)
{
    CRM_ASSERT(count <= CRM_PAIR_CHUNK);
    sorted->run_count = 0;
    if (count == 0) return;
    uint32_t kinds[CRM_PAIR_CHUNK], differing_bits = 0;
    const uint32_t *listed_pairs = list;
    if (pair_of) {
        for (uint32_t i = 0; i < count; i++) kinds[i] = pair_of[list[i]];
        listed_pairs = kinds;
    }
    const uint32_t first_kinds = pairs->flags[listed_pairs[0]] & CRM_PAIR_KINDS;
    for (uint32_t i = 0; i < count; i++) {
        kinds[i] = pairs->flags[listed_pairs[i]] & CRM_PAIR_KINDS;
        differing_bits |= kinds[i] ^ first_kinds;
    }
    if (!differing_bits) {
        sorted->runs[sorted->run_count++] = (crm_kind_run){first_kinds, 0, count};
        memcpy(sorted->items, list, count * sizeof *list);
        return;
    }
    uint32_t ends[CRM_PAIR_KIND_COUNT];
    crm_counting_sort(kinds, list, count, CRM_PAIR_KIND_COUNT, ends, sorted->items);
    for (uint32_t kind = 0, first = 0; first < count; first = ends[kind++])
        if (ends[kind] > first) sorted->runs[sorted->run_count++] = (crm_kind_run){kind, first, ends[kind]};
}
