#include "solver/schedule.h"

#include "solver/contacts/kernels.h"

#include <string.h>

/* Fewer links than this are not worth sharing out. */
enum { LINK_CHUNK = 1024 };

void crm_schedule_free(crm_schedule *schedule)
{
    const carom_allocator *const allocator = schedule->allocator;
    CRM_FREE(allocator, &schedule->lists);
    CRM_FREE(allocator, &schedule->batches);
    CRM_FREE(allocator, &schedule->links);
    CRM_FREE(allocator, &schedule->bundles);
    CRM_FREE(allocator, &schedule->palettes);
    CRM_FREE(allocator, &schedule->buckets);
    CRM_FREE(allocator, &schedule->sorted);
    CRM_FREE(allocator, &schedule->list_ends);
    CRM_FREE(allocator, &schedule->keys);
    CRM_FREE(allocator, &schedule->key_ends);
}

void crm_schedule_reset(crm_schedule *schedule, bool groups_take_turns)
{
    schedule->lists.count = schedule->batches.count = schedule->links.count = schedule->bundles.count = 0;
    schedule->lines_a_worker = schedule->contact_count = schedule->crossing_count = 0;
    schedule->groups_take_turns = groups_take_turns;
}

bool crm_schedule_cover_parts(crm_schedule *schedule, uint32_t part_count)
{
    return CRM_EXTEND_WITH_ZEROS(schedule->allocator, &schedule->lists, part_count * CRM_CONSTRAINT_SETS);
}

typedef struct addition {
    const crm_schedule *schedule;
    const crm_link *links;
    uint32_t joint_count;
} addition;

static uint32_t form_count_of(const crm_schedule *schedule, uint32_t list)
{
    return list % CRM_CONSTRAINT_SETS == CRM_JOINTS ? schedule->scene->joints->layouts.count : CRM_CONTACT_FORMS;
}

static uint32_t key_count_of(const crm_schedule *schedule, const crm_bucket *bucket)
{
    return bucket->colour_count * form_count_of(schedule, bucket->list);
}

/* Turns counts into the places at which each key's items start. */
static void accumulate(uint32_t *counts, uint32_t key_count)
{
    for (uint32_t key = 0, first = 0; key < key_count; key++) {
        const uint32_t count = counts[key];
        counts[key] = first;
        first += count;
    }
}

static bool is_with_wall(crm_link link) { return min_u32(link.a, link.b) == 0; }

/* A counting sort by list. Each chunk of links counts for itself, so that all can then be placed at once. */
static uint32_t *counts_of_chunk(const crm_schedule *schedule, uint32_t chunk)
{
    return schedule->list_ends.items + (size_t)chunk * schedule->lists.count;
}

static void count_by_list(const void *context, crm_chunk chunk)
{
    const addition job = *(const addition *)context;
    const crm_groups groups = *job.schedule->groups;
    uint32_t *const counts = counts_of_chunk(job.schedule, chunk.index), *const keys = job.schedule->keys.items;
    memset(counts, 0, job.schedule->lists.count * sizeof *counts);
    const bool is_late = job.schedule->links.count > 0;
    for (uint32_t i = chunk.first; i < chunk.end; i++) {
        const crm_link link = job.links[i];
        const uint32_t set =
            i < job.joint_count ? CRM_JOINTS : CRM_CONTACTS - (uint32_t)(is_late & !is_with_wall(link));
        counts[keys[i] = crm_part_of_link(&groups, link) * CRM_CONSTRAINT_SETS + set]++;
    }
}

static void place_by_list(const void *context, crm_chunk chunk)
{
    const crm_schedule *const schedule = ((const addition *)context)->schedule;
    uint32_t *const next = counts_of_chunk(schedule, chunk.index), *const sorted = schedule->sorted.items;
    for (uint32_t i = chunk.first; i < chunk.end; i++) sorted[next[schedule->keys.items[i]]++] = i;
}

static bool fill_buckets(crm_schedule *schedule, crm_crew *crew, const addition *job, uint32_t count)
{
    const uint32_t chunk_size = crm_chunk_count(count, crm_crew_size(crew)),
                   chunk_count = crm_chunk_count(count, chunk_size);
    if (!CRM_RESERVE(schedule->allocator, &schedule->list_ends, (size_t)chunk_count * schedule->lists.count))
        return false;
    crm_share(crew, count, chunk_size, count_by_list, job);
    schedule->buckets.count = 0;
    for (uint32_t list = 0, end = 0; list < schedule->lists.count; list++) {
        const uint32_t first = end;
        for (uint32_t chunk = 0; chunk < chunk_count; chunk++) {
            const uint32_t in_chunk = counts_of_chunk(schedule, chunk)[list];
            counts_of_chunk(schedule, chunk)[list] = end;
            end += in_chunk;
        }
        if (end > first && !CRM_PUSH(schedule->allocator, &schedule->buckets,
                                     ((crm_bucket){.list = list, .first = first, .count = end - first})))
            return false;
    }
    crm_share(crew, count, chunk_size, place_by_list, job);
    return true;
}

/* Keeps the order otherwise, and returns how many links come before them. */
static uint32_t put_walls_last(const crm_link *links, uint32_t *sorted, uint32_t count, uint32_t *scratch)
{
    uint32_t mutual_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t link = sorted[mutual_count] = scratch[i - mutual_count] = sorted[i];
        mutual_count += !is_with_wall(links[link]);
    }
    memcpy(sorted + mutual_count, scratch, (count - mutual_count) * sizeof *sorted);
    return mutual_count;
}

/* Gives each link a key that sorts it by colour and then by form. */
static void colour_bucket(const void *context, crm_chunk chunk)
{
    const addition job = *(const addition *)context;
    const crm_schedule *const schedule = job.schedule;
    crm_bucket *const bucket = &schedule->buckets.items[chunk.index];
    crm_palette *const palettes = schedule->palettes.items + (size_t)chunk.worker * schedule->groups->part_of.count;
    uint32_t *const sorted = schedule->sorted.items + bucket->first, *const keys = schedule->keys.items + bucket->first;
    const uint32_t form_count = form_count_of(schedule, bucket->list), count = bucket->count;
    const uint32_t first_wall =
        bucket->list % CRM_CONSTRAINT_SETS == CRM_CONTACTS ? put_walls_last(job.links, sorted, count, keys) : count;
    uint32_t colour_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const crm_link link = job.links[sorted[i]];
        if (i >= first_wall) crm_close_earlier_colours(&palettes[max_u32(link.a, link.b)]);
        const uint32_t colour = crm_take_colour(palettes, link.a, link.b);
        keys[i] = colour * form_count + link.form;
        colour_count = max_u32(colour_count, colour + 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        const crm_link link = job.links[sorted[i]];
        palettes[link.a] = palettes[link.b] = (crm_palette){0};
    }
    bucket->colour_count = colour_count;
}

static void sort_bucket(const void *context, crm_chunk chunk)
{
    const crm_schedule *const schedule = ((const addition *)context)->schedule;
    const crm_bucket bucket = schedule->buckets.items[chunk.index];
    const uint32_t key_count = key_count_of(schedule, &bucket), *const keys = schedule->keys.items + bucket.first;
    uint32_t *const ends = schedule->key_ends.items + bucket.first_key;
    const crm_link *const from = ((const addition *)context)->links;
    crm_link *const to = schedule->links.items + schedule->links.count + bucket.first;
    memset(ends, 0, key_count * sizeof *ends);
    for (uint32_t i = 0; i < bucket.count; i++) ends[keys[i]]++;
    accumulate(ends, key_count);
    for (uint32_t i = 0; i < bucket.count; i++) to[ends[keys[i]]++] = from[schedule->sorted.items[bucket.first + i]];
}

static const crm_group *group_of_list(const crm_schedule *schedule, uint32_t list)
{
    return &schedule->groups->groups.items[schedule->groups->parts.items[list / CRM_CONSTRAINT_SETS].group];
}

static bool uses_workers_lines(const crm_schedule *schedule, uint32_t list)
{
    return schedule->groups_take_turns && group_of_list(schedule, list)->depth == 0;
}

/* Writes a batch for each key that the bucket has links for, from `batch` on. Returns where they end. */
static uint32_t lay_out(const crm_schedule *schedule, const crm_bucket *bucket, uint32_t batch, size_t *line)
{
    const crm_constraint_kernels *const kernels = schedule->kernels[bucket->list % CRM_CONSTRAINT_SETS];
    const uint32_t *const ends = schedule->key_ends.items + bucket->first_key,
                          form_count = form_count_of(schedule, bucket->list);
    for (uint32_t key = 0, first = 0; first < bucket->count; first = ends[key++]) {
        const uint32_t count = ends[key] - first;
        if (count == 0) continue;
        const uint32_t form = key % form_count;
        schedule->batches.items[batch] = (crm_batch_place){schedule->links.count + bucket->first + first,
                                                           count,
                                                           bucket->count - ends[key],
                                                           (uint32_t)*line,
                                                           form,
                                                           batch + 2};
        batch++;
        const size_t bytes = crm_chunk_count(count, schedule->lanes) * kernels->bundle_bytes(schedule->scene, form);
        *line += (bytes + sizeof(crm_cache_line) - 1) / sizeof(crm_cache_line);
    }
    schedule->batches.items[batch - 1].next = 0;
    return batch;
}

static void append_batches(crm_schedule *schedule, const crm_bucket *bucket)
{
    crm_batch_list *const list = &schedule->lists.items[bucket->list];
    *(list->last ? &schedule->batches.items[list->last - 1].next : &list->first) = schedule->batches.count + 1;
    if (!list->first_unprepared) list->first_unprepared = schedule->batches.count + 1;
    while (schedule->batches.items[schedule->batches.count++].next) continue;
    list->last = schedule->batches.count;
    list->colour_count += bucket->colour_count;
    if (bucket->list % CRM_CONSTRAINT_SETS != CRM_JOINTS) schedule->contact_count += bucket->count;
    if (bucket->list / CRM_CONSTRAINT_SETS < crm_first_part_of_tier(group_of_list(schedule, bucket->list), 0))
        schedule->crossing_count += bucket->count;
}

static bool make_batches(crm_schedule *schedule, uint32_t worker_count)
{
    const crm_bucket *const buckets = schedule->buckets.items;
    size_t own_lines = schedule->bundles.count, turn_lines = 0, lines_a_worker = 0;
    for (uint32_t i = 0, batch = schedule->batches.count; i < schedule->buckets.count; i++) {
        if (i > 0 && buckets[i].list / CRM_CONSTRAINT_SETS != buckets[i - 1].list / CRM_CONSTRAINT_SETS) turn_lines = 0;
        batch = lay_out(schedule, &buckets[i], batch,
                        uses_workers_lines(schedule, buckets[i].list) ? &turn_lines : &own_lines);
        if (turn_lines > lines_a_worker) lines_a_worker = turn_lines;
    }
    if (!CRM_RESERVE(schedule->allocator, &schedule->bundles, own_lines + lines_a_worker * worker_count)) return false;
    schedule->bundles.count = (uint32_t)own_lines;
    schedule->lines_a_worker = (uint32_t)lines_a_worker;
    for (uint32_t i = 0; i < schedule->buckets.count; i++) append_batches(schedule, &buckets[i]);
    return true;
}

bool crm_schedule_add(crm_schedule *schedule, crm_crew *crew, const crm_link *links, uint32_t count,
                      uint32_t joint_count)
{
    if (count == 0) return true;
    const carom_allocator *const allocator = schedule->allocator;
    const uint32_t worker_count = crm_crew_size(crew);
    const addition job = {schedule, links, joint_count};
    if (count < LINK_CHUNK) crew = NULL;
    if (!(CRM_EXTEND_WITH_ZEROS(allocator, &schedule->palettes,
                                crm_crew_size(crew) * schedule->groups->part_of.count) &&
          CRM_RESERVE(allocator, &schedule->keys, count) && CRM_RESERVE(allocator, &schedule->sorted, count) &&
          CRM_RESERVE(allocator, &schedule->links, (size_t)schedule->links.count + count) &&
          fill_buckets(schedule, crew, &job, count)))
        return false;

    crm_share(crew, schedule->buckets.count, 1, colour_bucket, &job);
    size_t key_count = 0;
    for (uint32_t i = 0; i < schedule->buckets.count; i++) {
        schedule->buckets.items[i].first_key = (uint32_t)key_count;
        key_count += key_count_of(schedule, &schedule->buckets.items[i]);
    }
    if (!(CRM_RESERVE(allocator, &schedule->key_ends, key_count) &&
          CRM_RESERVE(allocator, &schedule->batches,
                      schedule->batches.count + (key_count < count ? key_count : count))))
        return false;
    crm_share(crew, schedule->buckets.count, 1, sort_bucket, &job);
    if (!make_batches(schedule, worker_count)) return false;
    schedule->links.count += count;
    return true;
}

void crm_schedule_run(const crm_schedule *schedule, uint32_t part, crm_constraint_set set, crm_pass pass, crm_beat beat,
                      uint32_t worker)
{
    crm_batch_list *const list = crm_list_of(schedule, part, set);
    uint32_t next = pass == CRM_PREPARE ? list->first_unprepared : list->first;
    if (!next) return;
    crm_cache_line *lines = schedule->bundles.items;
    if (uses_workers_lines(schedule, part * CRM_CONSTRAINT_SETS))
        lines += schedule->bundles.count + (size_t)worker * schedule->lines_a_worker;

    /* Batches that join in mid step have not seen their bodies' shifts yet. */
    const uint32_t first_unmeasured = pass == CRM_REPEL && beat.time > 0 ? list->first_unmeasured : 0;
    if (list->first_unprepared || list->first_unmeasured) {
        list->first_unmeasured = pass == CRM_PREPARE ? list->first_unprepared : 0;
        list->first_unprepared = 0;
    }
    while (next) {
        const crm_batch_place place = schedule->batches.items[next - 1];
        const crm_batch batch = {
            schedule->scene,          beat,           place.form, schedule->links.items + place.first, place.count,
            lines + place.first_line, place.following};
        if (next == first_unmeasured) pass = CRM_MEASURE_AND_REPEL;
        schedule->kernels[set]->kernel(pass, place.form)(&batch, 0, place.count);
        next = place.next;
    }
}

uint32_t crm_schedule_colour_count(const crm_schedule *schedule)
{
    uint32_t most = 0;
    for (uint32_t list = 0, sum = 0; list < schedule->lists.count; list++) {
        sum = (list % CRM_CONSTRAINT_SETS ? sum : 0) + schedule->lists.items[list].colour_count;
        most = max_u32(most, sum);
    }
    return most;
}
