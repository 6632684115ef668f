/* Sorts lists of pairs by shape kinds, because all lanes of a bundle must run the same collision kernel. */
#ifndef CAROM_NARROWPHASE_BY_KIND_H
#define CAROM_NARROWPHASE_BY_KIND_H

#include "narrowphase/detect.h"

typedef struct crm_kind_run {
    uint32_t kinds, first, end; /* in `items` */
} crm_kind_run;

typedef struct crm_by_kind {
    uint32_t run_count;
    crm_kind_run runs[CRM_PAIR_KIND_COUNT];
    uint32_t items[CRM_PAIR_CHUNK];
} crm_by_kind;

/* A stable sort of at most CRM_PAIR_CHUNK items. The items are pairs, or indices into `pair_of` if that is given. */
void crm_sort_by_kind(const crm_pairs *pairs, const uint32_t *pair_of, const uint32_t *list, uint32_t count,
                      crm_by_kind *sorted);

#endif
