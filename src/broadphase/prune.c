/* Prunes the pairs with one counting sort, keyed by body row. The hash table is refilled afterwards, so until then it
 * serves as scratch: it has at least 16 bytes per pair. */
#include "broadphase/prune.h"

#include "core/assert.h"
#include "core/counting_sort.h"

#include <string.h>

static bool has_separated(const crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair)
{
    return pairs->gap[pair] == CRM_CULLED_GAP ||
           !crm_aabbs_overlap(&colliders->aabb[pairs->a[pair]], &colliders->aabb[pairs->b[pair]]);
}

/* Returns whether any pair is dropped or out of order. */
static bool compute_keys(const crm_pairs *pairs, const crm_bodies *bodies, const crm_colliders *colliders,
                         uint32_t shift, uint32_t dropped_key, uint32_t *keys)
{
    bool needs_sort = false;
    for (uint32_t pair = 0, last = 0; pair < pairs->rows.count; last = keys[pair++]) {
        const uint32_t row = max_u32(crm_body_row(bodies, colliders->body[pairs->a[pair]]),
                                     crm_body_row(bodies, colliders->body[pairs->b[pair]]));
        const bool is_dropped = !(pairs->contact[pair] | pairs->touch[pair]) && has_separated(pairs, colliders, pair);
        keys[pair] = is_dropped ? dropped_key : (max_u32(row, bodies->first_moving) - bodies->first_moving) >> shift;
        needs_sort |= is_dropped | (keys[pair] < last);
    }
    return needs_sort;
}

/* Replaces the keys with the source row of each new row, and returns the number of rows kept. */
static uint32_t sort_keys(uint32_t *keys, uint32_t count, uint32_t dropped_key, uint32_t *scratch)
{
    uint32_t *const sources = scratch, *const ends = scratch + count;
    crm_counting_sort(keys, NULL, count, dropped_key + 1, ends, sources);
    const uint32_t kept = ends[dropped_key - 1];
    memcpy(keys, sources, kept * sizeof *keys);
    return kept;
}

static inline void reorder(void *column, size_t cell_size, const uint32_t *sources, uint32_t count, char *scratch)
{
    if (column == sources) return;
    for (uint32_t i = 0; i < count; i++)
        memcpy(scratch + i * cell_size, (char *)column + sources[i] * cell_size, cell_size);
    memcpy(column, scratch, count * cell_size);
}

void crm_pairs_prune(crm_pairs *pairs, const crm_bodies *bodies, const crm_colliders *colliders)
{
    const uint32_t count = pairs->rows.count, moving_count = bodies->rows.count - bodies->first_moving;
    CRM_ASSERT(count <= pairs->table.count / 2);
    /* Coarsen the keys until there are no more buckets than about one per pair, so that they fit in the scratch. */
    uint32_t shift = 0;
    while (moving_count >> shift > count) shift++;

    uint32_t *const keys = pairs->sweep; /* which is all zero between steps */
    const uint32_t dropped_key = (moving_count >> shift) + 1;
    if (compute_keys(pairs, bodies, colliders, shift, dropped_key, keys)) {
        void *const scratch = pairs->table.items;
        pairs->rows.count = sort_keys(keys, count, dropped_key, scratch);
#define REORDER(type, name)                                                                   \
    _Static_assert(sizeof(type) <= 2 * sizeof(crm_pair_entry), "a column fits in the table"); \
    reorder(pairs->name, sizeof(type), keys, pairs->rows.count, scratch);
#define REORDER_SPARSE(type, name)                                \
    if (!crm_cells_are_zero(pairs->name, count * sizeof(type))) { \
        REORDER(type, name)                                       \
    }
        CRM_PAIR_COLUMNS_BY_USE(REORDER, REORDER_SPARSE)
        crm_pairs_rehash(pairs);
    }
    memset(keys, 0, count * sizeof *keys);
}
