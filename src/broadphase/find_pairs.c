/* Turns overlaps of AABBs into pairs: batched tree queries, collision filtering, and insertion into the pair table. */
#include "broadphase/find_pairs.h"

#include "broadphase/crowds.h"
#include "core/assert.h"

bool crm_character_collides(const crm_broad_phase *broad, uint32_t own, uint32_t other)
{
    const uint32_t row = crm_body_row(broad->bodies, broad->colliders->body[own]),
                   flags = broad->colliders->flags[other];
    const crm_character_filter *const filter = &crm_character_of(broad->bodies, row)->filter;
    for (size_t i = 0; i < CRM_MAX_IGNORED_BODIES; i++)
        if (filter->ignored[i] == broad->colliders->body[other]) return false;
    return !(flags & CRM_COLLIDER_CHARACTER) && filter->motions & crm_query_flag_of(flags) &&
           (flags & CRM_COLLIDER_MOVING || broad->bodies->flags[row] & CRM_BODY_IS_JOSTLED);
}

uint32_t crm_broad_phase_find_sleepers(crm_broad_phase *broad, uint32_t collider)
{
    if (broad->colliders->flags[collider] & CRM_COLLIDER_DISABLED) return 0;
    CRM_ASSERT(broad->found.count == 0 && broad->sleeping_tree.item_count <= broad->found.capacity);
    uint32_t *const found = broad->found.items, kept = 0;
    const uint32_t count = broad->kernels->query(&broad->sleeping_tree, &broad->colliders->aabb[collider], found);
    for (uint32_t i = 0; i < count; i++)
        if (crm_may_collide(broad, collider, found[i])) found[kept++] = found[i];
    return kept;
}

/* A static or stationary kinematic collider skips the sleeping tree. Sleeping islands store their pairs with it, and
 * any change to it wakes them. */
static bool needs_sleeping_tree(const crm_broad_phase *broad, uint32_t collider)
{
    const uint32_t flags = broad->colliders->flags[collider];
    return broad->sleeping_tree.item_count &&
           (flags & CRM_COLLIDER_DYNAMIC ||
            !crm_body_stands_still(broad->bodies, crm_body_row(broad->bodies, broad->colliders->body[collider])));
}

static bool needs_static_tree(const crm_broad_phase *broad, uint32_t collider)
{
    const uint32_t flags = broad->colliders->flags[collider];
    if (flags & CRM_COLLIDER_MOVING && broad->options & CRM_COLLIDER_SENSOR) return true;
    if (!(flags & CRM_COLLIDER_CHARACTER)) return flags & CRM_COLLIDER_DYNAMIC;
    return broad->bodies->flags[crm_body_row(broad->bodies, broad->colliders->body[collider])] & CRM_BODY_IS_JOSTLED;
}

typedef struct query_job {
    const crm_broad_phase *broad;
    const crm_pair_query *query;
    const uint32_t *colliders;
    crm_pair_buffer *buffer;
    size_t overlaps_left; /* before the query is given up */
} query_job;

static void prefetch_for_new_pair(const crm_colliders *colliders, uint32_t collider)
{
    crm_prefetch(&colliders->filter[collider]);
    crm_prefetch(&colliders->placement[collider]);
    crm_prefetch(&colliders->inner_radius[collider]);
    crm_prefetch(&colliders->material[collider]);
    crm_prefetch(&colliders->material[collider].is_extended);
}

/* Finds or describes each overlap's pair, and puts those that the query wants in the buffer. */
static void report_pairs(const query_job *job, const crm_overlap *overlaps, uint32_t count)
{
    const crm_broad_phase *const broad = job->broad;
    const crm_colliders *const colliders = broad->colliders;
    uint32_t pairs[CRM_MAX_OVERLAPS], fresh[CRM_MAX_OVERLAPS], fresh_count = 0;
    crm_pairs_find_many(&broad->pairs, overlaps, count, pairs);
    for (uint32_t i = 0; i < count; i++) {
        fresh[fresh_count] = i;
        fresh_count += pairs[i] == CRM_NO_PAIR;
    }
    for (uint32_t k = 0; k < fresh_count; k++) {
        prefetch_for_new_pair(colliders, overlaps[fresh[k]].querier);
        prefetch_for_new_pair(colliders, overlaps[fresh[k]].hit);
    }
    for (uint32_t i = 0; job->query->all_pairs && i < count; i++)
        if (pairs[i] != CRM_NO_PAIR) crm_pair_buffer_push(job->buffer, (crm_found_pair){.pair = pairs[i]});
    for (uint32_t k = 0; k < fresh_count; k++) {
        const uint32_t querier = overlaps[fresh[k]].querier, hit = overlaps[fresh[k]].hit;
        if (job->query->is_for_sensors && !((colliders->flags[querier] | colliders->flags[hit]) & CRM_COLLIDER_SENSOR))
            continue;
        if (!crm_may_collide(broad, querier, hit)) continue;
        const uint32_t a = crm_comes_first(colliders, querier, hit) ? querier : hit;
        crm_pair_buffer_push(job->buffer,
                             (crm_found_pair){crm_describe_pair(colliders, a, querier ^ hit ^ a), CRM_NO_PAIR});
    }
}

/* The query for crowds wants only hits in one, and a query after impacts no pairs within one. Returns the new count. */
static uint32_t filter_by_crowd(const query_job *job, crm_overlap *overlaps, uint32_t count)
{
    const uint32_t *const flags = job->broad->colliders->flags;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const crm_overlap overlap = overlaps[kept] = overlaps[i];
        kept += flags[overlap.hit] & CRM_COLLIDER_IN_CROWD
                    ? !(job->query->all_pairs && flags[overlap.querier] & CRM_COLLIDER_IN_CROWD)
                    : !job->query->is_for_crowds;
    }
    return kept;
}

/* If both colliders of an overlap are in the move buffer, only the one with the lower index reports it. */
static bool report_overlaps(void *context, const uint32_t *queriers, const uint32_t *hits, uint32_t count)
{
    query_job *const job = context;
    if (count > job->overlaps_left) return false;
    job->overlaps_left -= count;
    const uint32_t *const flags = job->broad->colliders->flags;
    const uint32_t *const owner_of = job->broad->owners_are_marked ? job->broad->colliders->body : NULL;
    const bool is_step_start = crm_is_main_query(job->query);
    crm_overlap overlaps[CRM_MAX_OVERLAPS];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t querier = queriers[i], hit = hits[i];
        const bool other_finds_it = is_step_start & (hit < querier) & crm_needs_query(flags[hit]);
        const bool is_own = owner_of ? owner_of[hit] == owner_of[querier] : hit == querier;
        overlaps[kept] = (crm_overlap){querier, hit};
        kept += !(other_finds_it | is_own);
    }
    report_pairs(job, overlaps, job->broad->has_crowds ? filter_by_crowd(job, overlaps, kept) : kept);
    return true;
}

static bool query_tree_with(query_job *job, const crm_tree *tree, const uint32_t *queriers, uint32_t count,
                            size_t max_overlaps)
{
    const crm_broad_phase *const broad = job->broad;
    const bool has_owners = tree == &broad->moving_tree && broad->owners_are_marked;
    job->overlaps_left = max_overlaps;
    return broad->kernels->query_many(&(crm_tree_query){tree, broad->colliders->aabb,
                                                        has_owners ? broad->colliders->body : NULL, report_overlaps,
                                                        job},
                                      queriers, count);
}

/* At the step's start, a batch with very many overlaps may hold a crowd, so it starts again, one collider at a time. */
static void query_moving_tree(query_job *job, const uint32_t *queriers, uint32_t count)
{
    const crm_tree *const tree = &job->broad->moving_tree;
    const size_t found_before = job->buffer->found_count;
    if (query_tree_with(job, tree, queriers, count,
                        crm_is_main_query(job->query) ? (size_t)count * CRM_CROWD_SAMPLE : SIZE_MAX))
        return;
    job->buffer->found_count = found_before;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t partners[CRM_CROWD_PARTNERS];
        if (!crm_sample_crowd(job->broad, queriers[i], partners)) {
            query_tree_with(job, tree, queriers + i, 1, SIZE_MAX);
            continue;
        }
        crm_pair_buffer_push(job->buffer, (crm_found_pair){{.a = queriers[i]}, CRM_FOUND_CROWD});
        for (size_t k = 0; k < CRM_CROWD_PARTNERS; k++) report_pairs(job, &(crm_overlap){queriers[i], partners[k]}, 1);
    }
}

static void query_batch(query_job *job, const uint32_t *list, uint32_t count)
{
    const crm_broad_phase *const broad = job->broad;
    const crm_colliders *const colliders = broad->colliders;
    uint32_t queriers[CRM_TREE_KINDS][CRM_QUERY_BATCH], counts[CRM_TREE_KINDS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t collider = list[i], flags = colliders->flags[collider];
        const bool queries = job->query->is_for_crowds ? !(flags & CRM_COLLIDER_IN_CROWD)
                                                       : !crm_is_main_query(job->query) || crm_needs_query(flags);
        if (!(queries && colliders->filter[collider].mask && colliders->filter[collider].category)) continue;
        crm_prefetch(&colliders->aabb[collider]);
        queriers[0][counts[0]++] = collider;
        if (needs_sleeping_tree(broad, collider)) queriers[1][counts[1]++] = collider;
        if (needs_static_tree(broad, collider)) queriers[2][counts[2]++] = collider;
    }
    query_moving_tree(job, queriers[0], counts[0]);
    if (job->query->is_for_crowds) return;
    query_tree_with(job, &broad->sleeping_tree, queriers[1], counts[1], SIZE_MAX);
    query_tree_with(job, &broad->static_tree, queriers[2], counts[2], SIZE_MAX);
}

/* The order of the results depends on the batches, so a chunk holds whole batches whatever the number of workers. */
static void query_chunk(const void *context, crm_chunk chunk, crm_pair_buffer *buffer)
{
    query_job job = *(const query_job *)context;
    CRM_ASSERT(chunk.first % CRM_QUERY_BATCH == 0);
    job.buffer = buffer;
    for (uint32_t first = chunk.first; first < chunk.end; first += CRM_QUERY_BATCH)
        query_batch(&job, job.colliders + first, min_u32(CRM_QUERY_BATCH, chunk.end - first));
}

static bool user_accepts(const crm_broad_phase *broad, const crm_new_pair *found)
{
    const carom_party a = crm_party_of(broad->bodies, broad->colliders, found->a),
                      b = crm_party_of(broad->bodies, broad->colliders, found->b);
    return broad->filter.accept(broad->filter.context, &a, &b);
}

static uint32_t add_pair(crm_broad_phase *broad, const crm_new_pair *found)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t sides[] = {found->a, found->b};
    for (size_t side = 0; side < 2; side++) {
        if (colliders->flags[sides[side]] & CRM_COLLIDER_PAIRED) continue;
        colliders->flags[sides[side]] |= CRM_COLLIDER_PAIRED;
        crm_note_change(&colliders->changes, sides[side]);
    }
    return crm_pairs_add(&broad->pairs, found);
}

static bool add_found_pairs(crm_broad_phase *broad, const crm_pair_query *query, const crm_found_pair *results,
                            uint32_t count)
{
    crm_indices *const all_pairs = query->all_pairs;
    crm_pairs *const pairs = &broad->pairs;
    if (all_pairs && !CRM_RESERVE(broad->allocator, all_pairs, (size_t)all_pairs->count + count)) return false;
    enum { PREFETCH_DISTANCE = 8 };
    for (uint32_t i = 0; i < count; i++) {
        const crm_new_pair *const found = &results[i].described;
        const crm_found_pair *const upcoming = &results[min_u32(i + PREFETCH_DISTANCE, count - 1)];
        if (upcoming->pair == CRM_NO_PAIR)
            crm_pairs_prefetch(pairs,
                               crm_pair_hash(upcoming->described.a, upcoming->described.b, (crm_triangle_ids){0}));
        uint32_t pair = results[i].pair;
        if (pair == CRM_FOUND_CROWD) {
            broad->has_crowds = true;
            broad->colliders->flags[found->a] |= CRM_COLLIDER_IN_CROWD;
            continue;
        }
        /* Two colliders can both find the pair between them, except in the main query of a step without crowds. */
        if (pair == CRM_NO_PAIR && (!crm_is_main_query(query) || broad->has_crowds))
            pair = crm_pairs_find(pairs, found->a, found->b);
        if (pair == CRM_NO_PAIR && broad->filter.accept && !user_accepts(broad, found)) continue;
        if (pair == CRM_NO_PAIR) pair = add_pair(broad, found);
        if (all_pairs) all_pairs->items[all_pairs->count++] = pair;
    }
    return true;
}

void crm_pair_buffer_grow(crm_pair_buffer *buffer)
{
    buffer->pairs.count = buffer->pairs.capacity;
    if (buffer->allocator) (void)CRM_RESERVE(buffer->allocator, &buffer->pairs, buffer->found_count + 1);
    buffer->pairs.count = 0;
}

typedef struct buffered_job {
    crm_pair_buffer *buffers;
    crm_pair_task *task;
    const void *context;
    const carom_allocator *allocator;
} buffered_job;

static bool is_filled(const crm_pair_buffer *buffer) { return buffer->found_count <= buffer->pairs.capacity; }

/* The task gets a copy of the buffer, since neighbours share a cache line. */
static void fill_buffer(const void *context, crm_chunk chunk)
{
    const buffered_job *const job = context;
    if (is_filled(&job->buffers[chunk.index])) return;
    crm_pair_buffer buffer = {job->buffers[chunk.index].pairs, 0, job->allocator};
    job->task(job->context, chunk, &buffer);
    job->buffers[chunk.index] = buffer;
}

bool crm_fill_pair_buffers(crm_broad_phase *broad, crm_scheduler *scheduler, uint32_t count, uint32_t chunk_size,
                           crm_pair_task *task, const void *context)
{
    const uint32_t chunk_count = crm_chunk_count(count, chunk_size);
    if (!CRM_EXTEND_WITH_ZEROS(broad->allocator, &broad->pair_buffers, chunk_count)) return false;
    const buffered_job job = {broad->pair_buffers.items, task, context, scheduler ? NULL : broad->allocator};
    for (uint32_t index = 0; index < chunk_count; index++) job.buffers[index].found_count = SIZE_MAX;
    for (bool has_overflowed = true; has_overflowed;) {
        crm_parallel_for(scheduler, count, chunk_size, fill_buffer, &job);
        has_overflowed = false;
        for (crm_pair_buffer *buffer = job.buffers; buffer < job.buffers + chunk_count; buffer++) {
            if (is_filled(buffer)) continue;
            if (!CRM_RESERVE(broad->allocator, &buffer->pairs, buffer->found_count)) return false;
            buffer->found_count = SIZE_MAX;
            has_overflowed = true;
        }
    }
    return true;
}

static bool query_wave(crm_broad_phase *broad, const crm_pair_query *query, const uint32_t *colliders, uint32_t count)
{
    crm_scheduler *const scheduler = query->step->scheduler;
    const uint32_t chunk_size =
        crm_chunk_size(scheduler, count, CRM_QUERY_BATCH, 8 * CRM_QUERY_BATCH) / CRM_QUERY_BATCH * CRM_QUERY_BATCH;
    const uint32_t chunk_count = crm_chunk_count(count, chunk_size);
    const query_job job = {.broad = broad, .query = query, .colliders = colliders};
    if (!crm_fill_pair_buffers(broad, scheduler, count, chunk_size, query_chunk, &job)) return false;
    const crm_pair_buffer *const buffers = broad->pair_buffers.items;
    /* The pair table grows once for the whole wave. */
    uint32_t new_count = 0;
    for (const crm_pair_buffer *buffer = buffers; buffer < buffers + chunk_count; buffer++)
        for (size_t i = 0; i < buffer->found_count; i++) new_count += buffer->pairs.items[i].pair == CRM_NO_PAIR;
    if (!crm_pairs_reserve(broad->allocator, &broad->pairs, new_count)) return false;
    for (const crm_pair_buffer *buffer = buffers; buffer < buffers + chunk_count; buffer++)
        if (!add_found_pairs(broad, query, buffer->pairs.items, (uint32_t)buffer->found_count)) return false;
    return true;
}

/* Works in waves, so that the pair buffers stay small, and the data that a query touched is still in cache when its
 * pairs are added. */
bool crm_find_pairs(crm_broad_phase *broad, const crm_pair_query *query, const crm_indices *colliders)
{
    enum { WAVE = 128 * CRM_QUERY_BATCH };
    for (uint32_t first = 0; first < colliders->count; first += WAVE)
        if (!query_wave(broad, query, colliders->items + first, min_u32(WAVE, colliders->count - first))) return false;
    return true;
}
