/* Building the constraint graph: sort the constraints by list, colour each list, and sort it by colour and type. */
#include "solver/constraint_graph.h"

#include "core/assert.h"
#include "core/counting_sort.h"
#include "solver/contacts/kernels.h"

#include <string.h>

/* With fewer, threads cost more than they save. */
enum { MIN_PARALLEL_CONSTRAINTS = 1024 };

void crm_graph_free(crm_constraint_graph *graph)
{
    const carom_allocator *const allocator = graph->allocator;
    CRM_FREE(allocator, &graph->lists);
    CRM_FREE(allocator, &graph->batches);
    CRM_FREE(allocator, &graph->constraints);
    CRM_FREE(allocator, &graph->bundles);
    CRM_FREE(allocator, &graph->scratch);
    CRM_FREE(allocator, &graph->colour_sets);
    CRM_FREE(allocator, &graph->buckets);
    CRM_FREE(allocator, &graph->sorted);
    CRM_FREE(allocator, &graph->list_ends);
    CRM_FREE(allocator, &graph->keys);
    CRM_FREE(allocator, &graph->key_ends);
}

void crm_graph_reset(crm_constraint_graph *graph)
{
    graph->lists.count = graph->batches.count = graph->constraints.count = graph->bundles.count = 0;
    graph->lines_per_worker = graph->contact_count = graph->crossing_count = 0;
}

bool crm_graph_cover_partitions(crm_constraint_graph *graph, uint32_t partition_count)
{
    return CRM_EXTEND_WITH_ZEROS(graph->allocator, &graph->lists, partition_count * CRM_CONSTRAINT_SETS);
}

typedef struct add_job {
    const crm_constraint_graph *graph;
    const crm_constraint *constraints;
} add_job;

static uint32_t key_count_of(const crm_bucket *bucket) { return bucket->colour_count * CRM_CONTACT_TYPES; }

static bool has_one_dynamic_body(crm_constraint constraint) { return min_u32(constraint.a, constraint.b) == 0; }

/* A list has two keys, so that its contacts with static bodies sort last. */
static uint32_t list_key_count(const crm_constraint_graph *graph) { return 2 * graph->lists.count; }

/* Each chunk of constraints counts its own keys, so that all chunks can then scatter in parallel. */
static uint32_t *counts_of_chunk(const crm_constraint_graph *graph, uint32_t chunk)
{
    return graph->list_ends.items + (size_t)chunk * list_key_count(graph);
}

/* With fewer iterations than its stiffness, a contact would ring. */
static uint32_t list_of_stiffened(const crm_groups *groups, crm_constraint constraint)
{
    const uint32_t stiffness = constraint.extra_stiffness / CRM_STIFFNESS_UNIT + 1;
    const uint32_t set = stiffness >= 16 ? CRM_CONTACTS_64 : stiffness >= 4 ? CRM_CONTACTS_16 : CRM_CONTACTS_4;
    const crm_group *const group = &groups->groups.items[crm_group_of(groups, max_u32(constraint.a, constraint.b))];
    return group->first_partition * CRM_CONSTRAINT_SETS + set;
}

static void count_by_list(const void *context, crm_chunk chunk)
{
    const add_job job = *(const add_job *)context;
    const crm_groups groups = *job.graph->groups;
    uint32_t *const counts = counts_of_chunk(job.graph, chunk.index), *const keys = job.graph->keys.items;
    for (uint32_t i = chunk.first; i < chunk.end; i++) {
        const crm_constraint constraint = job.constraints[i];
        const uint32_t set = CRM_MUTUAL_CONTACTS + (uint32_t)has_one_dynamic_body(constraint);
        const uint32_t list = constraint.flags & CRM_CONSTRAINT_ITERATED
                                  ? list_of_stiffened(&groups, constraint)
                                  : crm_partition_of_constraint(&groups, constraint) * CRM_CONSTRAINT_SETS + set;
        keys[i] = 2 * list + has_one_dynamic_body(constraint);
    }
    crm_count_keys(keys, chunk.first, chunk.end, list_key_count(job.graph), counts);
}

static void place_by_list(const void *context, crm_chunk chunk)
{
    const crm_constraint_graph *const graph = ((const add_job *)context)->graph;
    crm_scatter_by_key(graph->keys.items, NULL, chunk.first, chunk.end, counts_of_chunk(graph, chunk.index),
                       graph->sorted.items);
}

static bool fill_buckets(crm_constraint_graph *graph, crm_scheduler *scheduler, const add_job *job, uint32_t count)
{
    const uint32_t chunk_size = crm_chunk_count(count, crm_worker_count(scheduler)),
                   chunk_count = crm_chunk_count(count, chunk_size);
    if (!CRM_RESERVE(graph->allocator, &graph->list_ends, (size_t)chunk_count * list_key_count(graph))) return false;
    crm_parallel_for(scheduler, count, chunk_size, count_by_list, job);
    crm_counts_to_offsets(graph->list_ends.items, list_key_count(graph), chunk_count);
    crm_parallel_for(scheduler, count, chunk_size, place_by_list, job);

    const uint32_t *ends = counts_of_chunk(graph, chunk_count - 1);
    graph->buckets.count = 0;
    for (uint32_t list = 0, first = 0; first < count; list++, first = ends[1], ends += 2) {
        const crm_bucket bucket = {
            .list = list, .first = first, .count = ends[1] - first, .mutual_count = ends[0] - first};
        if (bucket.count && !CRM_PUSH(graph->allocator, &graph->buckets, bucket)) return false;
    }
    return true;
}

/* Gives each constraint a key that sorts it by colour and then by type. */
static void colour_bucket(const void *context, crm_chunk chunk)
{
    const add_job job = *(const add_job *)context;
    const crm_constraint_graph *const graph = job.graph;
    crm_bucket *const bucket = &graph->buckets.items[chunk.index];
    crm_colour_set *const colour_sets =
        graph->colour_sets.items + (size_t)chunk.worker * graph->groups->partition_of.count;
    const uint32_t *const sorted = graph->sorted.items + bucket->first;
    uint32_t *const keys = graph->keys.items + bucket->first;
    const uint32_t count = bucket->count, first_static = bucket->mutual_count;
    uint32_t colour_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const crm_constraint constraint = job.constraints[sorted[i]];
        CRM_ASSERT(constraint.a != constraint.b && constraint.type < CRM_CONTACT_TYPES);
        if (i >= first_static) crm_close_earlier_colours(&colour_sets[max_u32(constraint.a, constraint.b)]);
        const uint32_t colour = crm_take_colour(colour_sets, constraint.a, constraint.b);
        keys[i] = colour * CRM_CONTACT_TYPES + constraint.type;
        colour_count = max_u32(colour_count, colour + 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        const crm_constraint constraint = job.constraints[sorted[i]];
        colour_sets[constraint.a] = colour_sets[constraint.b] = (crm_colour_set){0};
    }
    bucket->colour_count = colour_count;
}

static void sort_bucket(const void *context, crm_chunk chunk)
{
    const crm_constraint_graph *const graph = ((const add_job *)context)->graph;
    const crm_bucket bucket = graph->buckets.items[chunk.index];
    const uint32_t key_count = key_count_of(&bucket), *const keys = graph->keys.items + bucket.first;
    uint32_t *const ends = graph->key_ends.items + bucket.first_key;
    const crm_constraint *const from = ((const add_job *)context)->constraints;
    crm_constraint *const to = graph->constraints.items + graph->constraints.count + bucket.first;
    const uint32_t *const sorted = graph->sorted.items + bucket.first;
    crm_count_keys(keys, 0, bucket.count, key_count, ends);
    crm_counts_to_offsets(ends, key_count, 1);
    for (uint32_t i = 0; i < bucket.count; i++) to[ends[keys[i]]++] = from[sorted[i]];
}

static const crm_group *group_of_list(const crm_constraint_graph *graph, uint32_t list)
{
    return &graph->groups->groups.items[graph->groups->partitions.items[list / CRM_CONSTRAINT_SETS].group];
}

static bool uses_scratch(const crm_constraint_graph *graph, uint32_t list)
{
    const crm_group *const group = group_of_list(graph, list);
    return group->is_deferred && group->depth == 0;
}

/* A colour's last few point contacts cost nothing if they are solved as patches, with the same result. The widest
 * backend decides, so that all have the same batches. */
static bool fit_in_idle_lanes(uint32_t point_count, uint32_t patch_count)
{
    _Static_assert(CRM_PATCH_CONTACT == CRM_POINT_CONTACT + 1, "they are adjacent");
    return point_count <= (0 - patch_count) % CRM_MAX_LANES;
}

static void make_patch(const crm_constraint_graph *graph, crm_constraint *point)
{
    point->type = CRM_PATCH_CONTACT;
    crm_keep_first_point(&graph->scene->pool->contacts.items[point->contact]);
}

/* Writes a batch for each key that the bucket uses, from `batch` on, and allots its bundles. Returns the next batch. */
static uint32_t lay_out(const crm_constraint_graph *graph, const crm_bucket *bucket, uint32_t batch, size_t *line)
{
    const uint32_t *const ends = graph->key_ends.items + bucket->first_key;
    for (uint32_t key = 0, first = 0; first < bucket->count; first = ends[key++]) {
        if (ends[key] == first) continue;
        if (key % CRM_CONTACT_TYPES == CRM_POINT_CONTACT &&
            fit_in_idle_lanes(ends[key] - first, ends[key + 1] - ends[key])) {
            for (uint32_t i = first; i < ends[key]; i++)
                make_patch(graph, &graph->constraints.items[graph->constraints.count + bucket->first + i]);
            key++;
        }
        const uint32_t count = ends[key] - first;
        const uint32_t type = key % CRM_CONTACT_TYPES;
        CRM_ASSERT(batch < graph->batches.capacity);
        graph->batches.items[batch] = (crm_batch_entry){graph->constraints.count + bucket->first + first,
                                                        count,
                                                        bucket->count - ends[key],
                                                        (uint32_t)*line,
                                                        type,
                                                        batch + 2,
                                                        batch};
        batch++;
        const size_t bytes = crm_chunk_count(count, graph->lanes) * graph->kernels->bundle_bytes(type);
        *line += (bytes + sizeof(crm_cache_line) - 1) / sizeof(crm_cache_line);
    }
    graph->batches.items[batch - 1].next = 0;
    return batch;
}

static void append_batches(crm_constraint_graph *graph, const crm_bucket *bucket)
{
    crm_batch_list *const list = &graph->lists.items[bucket->list];
    *(list->last ? &graph->batches.items[list->last - 1].next : &list->first) = graph->batches.count + 1;
    graph->batches.items[graph->batches.count].previous = list->last;
    if (!list->first_unprepared) list->first_unprepared = graph->batches.count + 1;
    while (graph->batches.items[graph->batches.count++].next) continue;
    list->last = graph->batches.count;
    list->colour_count += bucket->colour_count;
    graph->contact_count += bucket->count;
    if (bucket->list % CRM_CONSTRAINT_SETS >= CRM_MUTUAL_CONTACTS &&
        bucket->list / CRM_CONSTRAINT_SETS < crm_first_partition_of_tier(group_of_list(graph, bucket->list), 0))
        graph->crossing_count += bucket->count;
}

static bool make_batches(crm_constraint_graph *graph, uint32_t worker_count)
{
    const crm_bucket *const buckets = graph->buckets.items;
    size_t line = graph->bundles.count, partition_line = line, lines_per_worker = graph->lines_per_worker;
    for (uint32_t i = 0, batch = graph->batches.count; i < graph->buckets.count; i++) {
        if (i > 0 && buckets[i].list / CRM_CONSTRAINT_SETS != buckets[i - 1].list / CRM_CONSTRAINT_SETS)
            partition_line = line;
        batch = lay_out(graph, &buckets[i], batch, &line);
        if (!uses_scratch(graph, buckets[i].list)) continue;
        graph->lists.items[buckets[i].list].first_line = (uint32_t)partition_line;
        if (line - partition_line > lines_per_worker) lines_per_worker = line - partition_line;
    }
    if (!(CRM_RESERVE(graph->allocator, &graph->bundles, line) &&
          CRM_RESERVE(graph->allocator, &graph->scratch, lines_per_worker * worker_count)))
        return false;
    graph->bundles.count = (uint32_t)line;
    graph->lines_per_worker = (uint32_t)lines_per_worker;
    for (uint32_t i = 0; i < graph->buckets.count; i++) append_batches(graph, &buckets[i]);
    return true;
}

bool crm_graph_add(crm_constraint_graph *graph, crm_scheduler *scheduler, const crm_constraint *constraints,
                   uint32_t count)
{
    if (count == 0) return true;
    const carom_allocator *const allocator = graph->allocator;
    const uint32_t worker_count = crm_worker_count(scheduler);
    const add_job job = {graph, constraints};
    if (count < MIN_PARALLEL_CONSTRAINTS) scheduler = NULL;
    if (!(CRM_EXTEND_WITH_ZEROS(allocator, &graph->colour_sets,
                                crm_worker_count(scheduler) * graph->groups->partition_of.count) &&
          CRM_RESERVE(allocator, &graph->keys, count) && CRM_RESERVE(allocator, &graph->sorted, count) &&
          CRM_RESERVE(allocator, &graph->constraints, (size_t)graph->constraints.count + count) &&
          fill_buckets(graph, scheduler, &job, count)))
        return false;

    crm_parallel_for(scheduler, graph->buckets.count, 1, colour_bucket, &job);
    size_t key_count = 0;
    for (uint32_t i = 0; i < graph->buckets.count; i++) {
        graph->buckets.items[i].first_key = (uint32_t)key_count;
        key_count += key_count_of(&graph->buckets.items[i]);
    }
    if (!(CRM_RESERVE(allocator, &graph->key_ends, key_count) &&
          CRM_RESERVE(allocator, &graph->batches, graph->batches.count + (key_count < count ? key_count : count))))
        return false;
    crm_parallel_for(scheduler, graph->buckets.count, 1, sort_bucket, &job);
    if (!make_batches(graph, worker_count)) return false;
    graph->constraints.count += count;
    return true;
}

void crm_graph_run(const crm_constraint_graph *graph, uint32_t partition, crm_constraint_set set, crm_pass pass,
                   crm_substep substep, uint32_t worker)
{
    crm_batch_list *const list = crm_list_of(graph, partition, set);
    const bool is_reversed =
        substep.is_reversed && set == CRM_MUTUAL_CONTACTS && pass != CRM_PREPARE && pass != CRM_STORE;
    uint32_t next = pass == CRM_PREPARE ? list->first_unprepared : is_reversed ? list->last : list->first;
    if (!next) return;
    const bool is_in_scratch = uses_scratch(graph, partition * CRM_CONSTRAINT_SETS);
    crm_cache_line *const lines =
        is_in_scratch ? graph->scratch.items + (size_t)worker * graph->lines_per_worker : graph->bundles.items;
    const uint32_t first_line = is_in_scratch ? list->first_line : 0;

    /* Batches that were added in mid step have not yet seen their bodies' displacements. */
    const uint32_t first_outdated = pass == CRM_SOLVE_BIASED && substep.time > 0 ? list->first_outdated : 0;
    if (list->first_unprepared || list->first_outdated) {
        list->first_outdated = pass == CRM_PREPARE ? list->first_unprepared : 0;
        list->first_unprepared = 0;
    }
    while (next) {
        const crm_batch_entry entry = graph->batches.items[next - 1];
        const crm_batch batch = {graph->scene,   substep,
                                 entry.type,     graph->constraints.items + entry.first,
                                 entry.count,    lines + (entry.first_line - first_line),
                                 entry.following};
        const bool is_outdated = first_outdated && next >= first_outdated;
        graph->kernels->kernel(is_outdated ? CRM_UPDATE_AND_SOLVE_BIASED : pass, entry.type)(&batch, 0, entry.count);
        next = is_reversed ? entry.previous : entry.next;
    }
}

uint32_t crm_graph_colour_count(const crm_constraint_graph *graph)
{
    uint32_t most = 0;
    for (uint32_t list = 0, sum = 0; list < graph->lists.count; list++) {
        sum = (list % CRM_CONSTRAINT_SETS ? sum : 0) + graph->lists.items[list].colour_count;
        most = max_u32(most, sum);
    }
    return most;
}
