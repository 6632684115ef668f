#include "broadphase/mid_phase/mid_phase.h"

#include "broadphase/find_pairs.h"

/* A triangle that the cull has left. */
typedef struct kept_triangle {
    uint32_t a, b, hash;
    crm_triangle_ids triangles;
} kept_triangle;

/* Triangles are looked up this many at a time, so that the cache misses overlap. */
enum { LOOKUP_BATCH = 64 };

/* The kernel passes on its first member. */
typedef struct mid_job {
    crm_cull_job cull;
    const crm_mid_kernels *kernels;
    const uint32_t *mesh_pairs;
    uint32_t first_unseen; /* by the narrow phase */
    crm_pair_buffer *buffer;
    kept_triangle *kept;
    uint32_t kept_count;
} mid_job;

static void look_up_kept(mid_job *job)
{
    const crm_pairs *const pairs = job->cull.pairs;
    for (uint32_t i = 0; i < job->kept_count; i++) {
        const uint32_t likely = pairs->table.items[job->kept[i].hash & (pairs->table.count - 1)].pair;
        crm_prefetch(&pairs->a[likely]);
        crm_prefetch(&pairs->b[likely]);
        crm_prefetch(&pairs->triangles[likely]);
        crm_prefetch(&pairs->flags[likely]);
        crm_prefetch(&pairs->gap[likely]);
    }
    for (const kept_triangle *kept = job->kept; kept < job->kept + job->kept_count; kept++) {
        const uint32_t pair = crm_pairs_find_triangles(pairs, kept->a, kept->b, kept->triangles);
        if (pair == CRM_NO_PAIR) {
            crm_pair_buffer_push(
                job->buffer,
                (crm_found_pair){crm_describe_triangles(job->cull.colliders, kept->a, kept->b, kept->triangles), pair});
            continue;
        }
        if (pairs->gap[pair] == CRM_CULLED_GAP) pairs->gap[pair] = pairs->recycle_distance[pair] = -INFINITY;
        if (job->cull.is_after_impact)
            crm_pair_buffer_push(job->buffer, (crm_found_pair){.pair = pair});
        else if (pair >= job->first_unseen)
            pairs->role[pair] = CRM_ROLE_KEPT;
    }
    job->kept_count = 0;
}

static bool keep_triangles(void *context, uint32_t triangle_a, const uint32_t *triangles_b, uint32_t count)
{
    mid_job *const job = context;
    const crm_pairs *const pairs = job->cull.pairs;
    const uint32_t a = pairs->a[job->cull.mesh_pair], b = pairs->b[job->cull.mesh_pair];
    for (uint32_t i = 0; i < count; i++) {
        if (job->kept_count == LOOKUP_BATCH) look_up_kept(job);
        const crm_triangle_ids triangles = {triangle_a, triangles_b[i]};
        const uint32_t hash = crm_pair_hash(a, b, triangles);
        crm_pairs_prefetch(pairs, hash);
        job->kept[job->kept_count++] = (kept_triangle){a, b, hash, triangles};
    }
    return true;
}

static void cull_chunk(const void *context, crm_chunk chunk, crm_pair_buffer *buffer)
{
    kept_triangle kept[LOOKUP_BATCH];
    mid_job job = *(const mid_job *)context;
    job.buffer = buffer;
    job.kept = kept;
    job.kernels->cull(&job.cull, job.mesh_pairs + chunk.first, chunk.end - chunk.first);
    look_up_kept(&job);
}

static bool add_triangles(crm_broad_phase *broad, const crm_pair_buffer *buffer, crm_indices *kept)
{
    const uint32_t count = (uint32_t)buffer->found_count;
    if (!crm_pairs_reserve(broad->allocator, &broad->pairs, count) ||
        (kept && !CRM_RESERVE(broad->allocator, kept, (size_t)kept->count + count)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const crm_found_pair *const found = &buffer->pairs.items[i];
        const uint32_t pair =
            found->pair == CRM_NO_PAIR ? crm_pairs_add(&broad->pairs, &found->described) : found->pair;
        if (kept)
            kept->items[kept->count++] = pair;
        else
            broad->pairs.role[pair] = CRM_ROLE_KEPT;
    }
    return true;
}

/* Culls the pairs in `mesh_pairs`. After an impact, appends the triangles that are left to `kept`. */
static bool cull(crm_broad_phase *broad, mid_job *job, crm_indices *kept)
{
    const uint32_t count = broad->mesh_pairs.count;
    if (count == 0) return true;
    const uint32_t chunk_size = crm_chunk_size(job->cull.step->scheduler, count, 32, 512);
    job->mesh_pairs = broad->mesh_pairs.items;
    bool complete = crm_triangle_lists_reserve(broad->allocator, &broad->triangle_lists, &broad->pairs, count) &&
                    crm_fill_pair_buffers(broad, job->cull.step->scheduler, count, chunk_size, cull_chunk, job);
    for (uint32_t chunk = 0; complete && chunk < crm_chunk_count(count, chunk_size); chunk++)
        complete = add_triangles(broad, &broad->pair_buffers.items[chunk], kept);
    return complete;
}

static mid_job job_for(crm_broad_phase *broad, const crm_step *step)
{
    return (mid_job){
        .cull = {broad->bodies, broad->colliders, &broad->pairs, &broad->triangle_lists, step, .visit = keep_triangles},
        .kernels = broad->mid_kernels};
}

bool crm_mid_phase(crm_broad_phase *broad, const crm_step *step, uint32_t first)
{
    enum { CHUNK = 4096 };
    crm_pairs *const pairs = &broad->pairs;
    crm_indices *const due = &broad->mesh_pairs;
    mid_job job = job_for(broad, step);
    job.first_unseen = first;
    crm_pairs_clear_padding(pairs);
    due->count = 0;
    bool complete = true;
    while (complete && (first = crm_next_pair_with(pairs, first, CRM_PAIR_WHOLE_MESH)) < pairs->rows.count) {
        const uint32_t end = min_u32(first + CHUNK, pairs->rows.count);
        complete = CRM_RESERVE(broad->allocator, due, (size_t)due->count + end - first);
        if (complete) due->count += job.kernels->find_due(&job.cull, first, end, due->items + due->count);
        first = end;
    }
    if (complete && cull(broad, &job, NULL)) return true;
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_WHOLE_MESH) pairs->recycle_distance[pair] = -INFINITY;
    return false;
}

bool crm_mid_phase_after_impacts(crm_broad_phase *broad, const crm_step *step, float substep_start, crm_indices *pairs)
{
    crm_indices *const due = &broad->mesh_pairs;
    uint8_t *const is_listed = broad->pairs.role; /* a whole mesh has no role, and may be in `pairs` twice */
    uint32_t count = 0;
    bool complete = true;
    due->count = 0;
    for (uint32_t i = 0; i < pairs->count; i++) {
        const uint32_t pair = pairs->items[i];
        if (!(broad->pairs.flags[pair] & CRM_PAIR_WHOLE_MESH))
            pairs->items[count++] = pair;
        else if (!is_listed[pair])
            complete &= is_listed[pair] = CRM_PUSH(broad->allocator, due, pair);
    }
    pairs->count = count;
    for (uint32_t i = 0; i < due->count; i++) is_listed[due->items[i]] = 0;

    mid_job job = job_for(broad, step);
    job.cull.substep_start = substep_start;
    job.cull.is_after_impact = true;
    return cull(broad, &job, pairs) && complete;
}
