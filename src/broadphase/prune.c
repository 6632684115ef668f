/* A counting sort. The table has to be filled afresh anyway, so until then it is the scratch: it has 16 bytes a pair.
 */
#include "broadphase/prune.h"

#include <string.h>

#define DROPPED UINT32_MAX

/* A triangle has no box of its own. It has parted if the last search for the pair's triangles did not find it. */
static bool has_parted(const crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair)
{
    const uint32_t a = pairs->a[pair], b = pairs->b[pair];
    if (pairs->flags[pair] & CRM_PAIR_TRIANGLES) return pairs->parts[pair].searches != crm_searches_of(colliders, a, b);
    return !crm_boxes_overlap(&colliders->box[a], &colliders->box[b]);
}

/* Returns whether any pair is dropped or out of order. */
static bool find_keys(const crm_pairs *pairs, const crm_bodies *bodies, const crm_colliders *colliders, uint32_t shift,
                      uint32_t *keys)
{
    bool is_untidy = false;
    for (uint32_t pair = 0, last = 0; pair < pairs->rows.count; last = keys[pair++]) {
        const uint32_t row = max_u32(crm_body_row(bodies, colliders->body[pairs->a[pair]]),
                                     crm_body_row(bodies, colliders->body[pairs->b[pair]]));
        const bool goes = !(pairs->contact[pair] | pairs->touch[pair]) && has_parted(pairs, colliders, pair);
        keys[pair] = (max_u32(row, bodies->first_moving) - bodies->first_moving) >> shift | (goes ? DROPPED : 0);
        is_untidy |= goes | (keys[pair] < last);
    }
    return is_untidy;
}

/* Turns the keys into the pair that each row is to take, and returns how many rows there are. */
static uint32_t sort_keys(uint32_t *keys, uint32_t count, uint32_t key_count, uint32_t *scratch)
{
    uint32_t *const sources = scratch, *const starts = scratch + count, kept = 0;
    memset(starts, 0, (key_count + (size_t)1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) starts[min_u32(keys[i], key_count)]++;
    for (uint32_t key = 0; key < key_count; key++) {
        const uint32_t with_key = starts[key];
        starts[key] = kept;
        kept += with_key;
    }
    starts[key_count] = kept;
    for (uint32_t i = 0; i < count; i++) sources[starts[min_u32(keys[i], key_count)]++] = i;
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
    uint32_t shift = 0;
    while (moving_count >> shift > count) shift++;

    uint32_t *const keys = pairs->sweep; /* which is all zero between steps */
    if (find_keys(pairs, bodies, colliders, shift, keys)) {
        void *const scratch = pairs->table.items;
        pairs->rows.count = sort_keys(keys, count, (moving_count >> shift) + 1, scratch);
#define REORDER(type, name)                                                                   \
    _Static_assert(sizeof(type) <= 2 * sizeof(crm_pair_entry), "a column fits in the table"); \
    reorder(pairs->name, sizeof(type), keys, pairs->rows.count, scratch);
        CRM_PAIR_COLUMNS(REORDER)
        crm_pairs_enter_all(pairs);
    }
    memset(keys, 0, count * sizeof *keys);
}
