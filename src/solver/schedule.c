#include "solver/schedule.h"

#include <string.h>

void crm_schedule_free(crm_schedule *schedule)
{
    const carom_allocator *const allocator = schedule->allocator;
    CRM_FREE(allocator, &schedule->lists);
    CRM_FREE(allocator, &schedule->batches);
    CRM_FREE(allocator, &schedule->items);
    CRM_FREE(allocator, &schedule->bundles);
    CRM_FREE(allocator, &schedule->palettes);
    CRM_FREE(allocator, &schedule->by_group);
    CRM_FREE(allocator, &schedule->group_ends);
    CRM_FREE(allocator, &schedule->keys);
    CRM_FREE(allocator, &schedule->key_ends);
}

bool crm_schedule_reset(crm_schedule *schedule, uint32_t form_count, bool groups_take_turns)
{
    const uint32_t group_count = schedule->islands->groups.count;
    schedule->lists.count = schedule->batches.count = schedule->items.count = schedule->bundles.count = 0;
    schedule->form_count = form_count;
    schedule->groups_take_turns = groups_take_turns;
    return CRM_EXTEND_WITH_ZEROS(schedule->allocator, &schedule->lists, group_count);
}

/* Turns counts into the places at which each key's items start. */
static void accumulate(uint32_t *counts, uint32_t key_count, uint32_t first)
{
    for (uint32_t key = 0; key < key_count; key++) {
        const uint32_t count = counts[key];
        counts[key] = first;
        first += count;
    }
}

static void sort_by_group(crm_schedule *schedule, const crm_links *links)
{
    uint32_t *const ends = schedule->group_ends.items;
    memset(ends, 0, schedule->lists.count * sizeof *ends);
    for (uint32_t i = 0; i < links->count; i++)
        ends[schedule->keys.items[i] = crm_group_of_link(schedule->islands, links->items[i])]++;
    accumulate(ends, schedule->lists.count, 0);
    for (uint32_t i = 0; i < links->count; i++) schedule->by_group.items[ends[schedule->keys.items[i]]++] = i;
}

/* Gives each link a key that sorts it by colour and then by form. Returns the number of colours. */
static uint32_t colour_links(crm_schedule *schedule, const crm_link *links, const uint32_t *chosen, uint32_t count)
{
    crm_palette *const palettes = schedule->palettes.items;
    uint32_t colour_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const crm_link link = links[chosen[i]];
        const uint32_t colour = crm_take_colour(palettes, link.a, link.b);
        schedule->keys.items[i] = colour * schedule->form_count + link.form;
        colour_count = max_u32(colour_count, colour + 1);
    }
    for (uint32_t i = 0; i < count; i++) palettes[links[chosen[i]].a] = palettes[links[chosen[i]].b] = (crm_palette){0};
    return colour_count;
}

static size_t lines_for(const crm_schedule *schedule, uint32_t form, uint32_t count)
{
    const size_t bytes =
        (count + schedule->lanes - 1) / schedule->lanes * schedule->kernels->bundle_bytes(schedule->scene, form);
    return (bytes + sizeof(crm_cache_line) - 1) / sizeof(crm_cache_line);
}

/* Makes a batch for each key that `counts` has links for. If memory runs out, it makes none. */
static bool lay_out_batches(crm_schedule *schedule, crm_batch_list *list, const uint32_t *counts, uint32_t key_count)
{
    const size_t first_line = schedule->groups_take_turns ? 0 : schedule->bundles.count;
    size_t line = first_line;
    uint32_t first = schedule->items.count, batch = schedule->batches.count;
    for (uint32_t key = 0; key < key_count; key++) {
        if (counts[key] == 0) continue;
        const uint32_t form = key % schedule->form_count;
        schedule->batches.items[batch] = (crm_batch_place){first, counts[key], (uint32_t)line, form, batch + 2};
        batch++;
        first += counts[key];
        line += lines_for(schedule, form, counts[key]);
    }
    if (!CRM_RESERVE(schedule->allocator, &schedule->bundles, line)) return false;
    if (!schedule->groups_take_turns) schedule->bundles.count = (uint32_t)line;

    schedule->batches.items[batch - 1].next = 0;
    *(list->last ? &schedule->batches.items[list->last - 1].next : &list->first) = schedule->batches.count + 1;
    if (!list->first_unprepared) list->first_unprepared = schedule->batches.count + 1;
    list->last = schedule->batches.count = batch;
    return true;
}

static bool add_to_group(crm_schedule *schedule, crm_batch_list *list, const crm_link *links, const uint32_t *chosen,
                         uint32_t count)
{
    const uint32_t colour_count = colour_links(schedule, links, chosen, count);
    const size_t key_count = (size_t)colour_count * schedule->form_count;
    if (!(CRM_RESERVE(schedule->allocator, &schedule->key_ends, key_count) &&
          CRM_RESERVE(schedule->allocator, &schedule->batches,
                      schedule->batches.count + min_u32(count, (uint32_t)key_count))))
        return false;

    uint32_t *const ends = schedule->key_ends.items;
    memset(ends, 0, key_count * sizeof *ends);
    for (uint32_t i = 0; i < count; i++) ends[schedule->keys.items[i]]++;
    if (!lay_out_batches(schedule, list, ends, (uint32_t)key_count)) return false;

    accumulate(ends, (uint32_t)key_count, schedule->items.count);
    for (uint32_t i = 0; i < count; i++) schedule->items.items[ends[schedule->keys.items[i]]++] = links[chosen[i]].item;
    schedule->items.count += count;
    list->colour_count += colour_count;
    return true;
}

bool crm_schedule_add(crm_schedule *schedule, const crm_links *links)
{
    if (links->count == 0) return true;
    const carom_allocator *const allocator = schedule->allocator;
    if (!(CRM_EXTEND_WITH_ZEROS(allocator, &schedule->palettes, crm_node_count(schedule->scene->bodies)) &&
          CRM_RESERVE(allocator, &schedule->keys, links->count) &&
          CRM_RESERVE(allocator, &schedule->by_group, links->count) &&
          CRM_RESERVE(allocator, &schedule->group_ends, schedule->lists.count) &&
          CRM_RESERVE(allocator, &schedule->items, schedule->items.count + links->count)))
        return false;

    sort_by_group(schedule, links);
    for (uint32_t group = 0, first = 0; group < schedule->lists.count; first = schedule->group_ends.items[group++]) {
        const uint32_t count = schedule->group_ends.items[group] - first;
        if (count && !add_to_group(schedule, &schedule->lists.items[group], links->items,
                                   schedule->by_group.items + first, count))
            return false;
    }
    return true;
}

void crm_schedule_run(const crm_schedule *schedule, uint32_t group, crm_pass pass, crm_beat beat)
{
    crm_batch_list *const list = &schedule->lists.items[group];
    /* Batches that join in mid step have not seen their bodies' shifts yet. */
    const bool joins_late = pass == CRM_REPEL && beat.time > 0;
    for (uint32_t next = pass == CRM_PREPARE ? list->first_unprepared : list->first; next;) {
        const crm_batch_place place = schedule->batches.items[next - 1];
        const crm_batch batch = {schedule->scene, beat,
                                 place.form,      schedule->items.items + place.first,
                                 place.count,     schedule->bundles.items + place.first_line};
        if (joins_late && next == list->first_unmeasured) pass = CRM_MEASURE_AND_REPEL;
        schedule->kernels->kernel(pass, place.form)(&batch, 0, place.count);
        next = place.next;
    }
    if (pass != CRM_PREPARE)
        list->first_unmeasured = 0;
    else if (list->first_unprepared)
        list->first_unmeasured = list->first_unprepared;
    list->first_unprepared = 0;
}

uint32_t crm_schedule_colour_count(const crm_schedule *schedule)
{
    uint32_t most = 0;
    for (uint32_t group = 0; group < schedule->lists.count; group++)
        most = max_u32(most, schedule->lists.items[group].colour_count);
    return most;
}
