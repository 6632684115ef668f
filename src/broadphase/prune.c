/* Prunes the pairs with one counting sort, keyed by body row. The hash table is refilled afterwards, so until then it
 * serves as scratch: it has at least 16 bytes per pair. */
#include "broadphase/prune.h"

#include "core/assert.h"
#include "core/counting_sort.h"

#include <string.h>

enum { PAIRS_PER_CHUNK = 2048 };

typedef struct key_job {
    const crm_pairs *pairs;
    const crm_bodies *bodies;
    const crm_colliders *colliders;
    uint32_t shift, dropped_key, *keys;
} key_job;

/* Which pairs are dropped cannot be predicted, so this has no branches. */
static void compute_keys(const void *context, crm_chunk chunk)
{
    const key_job job = *(const key_job *)context;
    const crm_pairs *const pairs = job.pairs;
    const crm_aabb *const aabbs = job.colliders->aabb;
    const uint32_t first_moving = job.bodies->first_moving, *const body = job.colliders->body;
    for (uint32_t pair = chunk.first; pair < chunk.end; pair++) {
        const uint32_t a = pairs->a[pair], b = pairs->b[pair];
        const uint32_t row = max_u32(crm_body_row(job.bodies, body[a]), crm_body_row(job.bodies, body[b]));
        const bool is_near = crm_aabbs_overlap(&aabbs[a], &aabbs[b]), is_culled = pairs->gap[pair] >= CRM_CULLED_GAP,
                   is_idle = !(pairs->contact[pair] | pairs->touch[pair]);
        const uint32_t is_dropped = is_idle & (is_culled | !is_near);
        job.keys[pair] =
            max_u32((max_u32(row, first_moving) - first_moving) >> job.shift, is_dropped * job.dropped_key);
    }
}

/* Whether any pair is dropped or out of order. */
static bool needs_sort(const uint32_t *keys, uint32_t count, uint32_t dropped_key)
{
    for (uint32_t pair = 0, last = 0; pair < count; last = keys[pair++])
        if (keys[pair] < last || keys[pair] == dropped_key) return true;
    return false;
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

typedef struct column_job {
    char *column, *scratch;
    size_t cell_size;
    const uint32_t *sources;
} column_job;

static inline void gather_cells(column_job job, crm_chunk chunk, size_t cell_size)
{
    for (size_t i = chunk.first; i < chunk.end; i++)
        memcpy(job.scratch + i * cell_size, job.column + job.sources[i] * cell_size, cell_size);
}

/* A copy of constant size is one instruction. */
static void gather_chunk(const void *context, crm_chunk chunk)
{
    const column_job job = *(const column_job *)context;
    switch (job.cell_size) {
    case 1: gather_cells(job, chunk, 1); break;
    case 4: gather_cells(job, chunk, 4); break;
    case 8: gather_cells(job, chunk, 8); break;
    default: gather_cells(job, chunk, 16); break;
    }
}

static void copy_chunk_back(const void *context, crm_chunk chunk)
{
    const column_job *const job = context;
    memcpy(job->column + chunk.first * job->cell_size, job->scratch + chunk.first * job->cell_size,
           (chunk.end - chunk.first) * job->cell_size);
}

static void reorder(const crm_pairs *pairs, crm_scheduler *scheduler, void *column, size_t cell_size,
                    const uint32_t *sources)
{
    if (column == sources) return;
    const column_job job = {column, (char *)pairs->table.items, cell_size, sources};
    crm_parallel_for(scheduler, pairs->rows.count, PAIRS_PER_CHUNK, gather_chunk, &job);
    crm_parallel_for(scheduler, pairs->rows.count, PAIRS_PER_CHUNK, copy_chunk_back, &job);
}

void crm_pairs_prune(crm_pairs *pairs, crm_scheduler *scheduler, const crm_bodies *bodies,
                     const crm_colliders *colliders)
{
    const uint32_t count = pairs->rows.count, moving_count = bodies->rows.count - bodies->first_moving;
    CRM_ASSERT(count <= pairs->table.count / 2);
    /* Coarsen the keys until there are no more buckets than about one per pair, so that they fit in the scratch. */
    uint32_t shift = 0;
    while (moving_count >> shift > count) shift++;

    uint32_t *const keys = pairs->sweep; /* which is all zero between steps */
    const uint32_t dropped_key = (moving_count >> shift) + 1;
    crm_parallel_for(scheduler, count, PAIRS_PER_CHUNK, compute_keys,
                     &(key_job){pairs, bodies, colliders, shift, dropped_key, keys});
    if (needs_sort(keys, count, dropped_key)) {
        pairs->rows.count = sort_keys(keys, count, dropped_key, (uint32_t *)pairs->table.items);
#define REORDER(type, name)                                                                                          \
    _Static_assert(sizeof(type) != 2 && 16 % sizeof(type) == 0, "gather_chunk knows the size, and the column fits"); \
    reorder(pairs, scheduler, pairs->name, sizeof(type), keys);
#define REORDER_SPARSE(type, name)                                \
    if (!crm_cells_are_zero(pairs->name, count * sizeof(type))) { \
        REORDER(type, name)                                       \
    }
        CRM_PAIR_COLUMNS_BY_USE(REORDER, REORDER_SPARSE)
        crm_pairs_rehash(pairs);
    }
    memset(keys, 0, count * sizeof *keys);
}
