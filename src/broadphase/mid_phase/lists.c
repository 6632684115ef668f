#include "broadphase/mid_phase/lists.h"

/* Enough for a list of one bundle. */
enum { USUAL_LINES = 6 };

static crm_triangle_list *list_of(const crm_triangle_lists *lists, const crm_pairs *pairs, uint32_t pair)
{
    return pairs->triangle_list[pair] ? &lists->lines.items[pairs->triangle_list[pair] - 1] : NULL;
}

/* Drops the lists that were outgrown, or whose pairs are gone, and trims the others. */
static void compact(crm_triangle_lists *lists, const crm_pairs *pairs)
{
    uint32_t end = 0;
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_WHOLE_MESH) {
        if (pairs->triangle_list[pair]) list_of(lists, pairs, pair)->owner = pair + 1;
        end = max_u32(end, pairs->triangle_list[pair]);
    }
    lists->lines.count = 0;
    for (uint32_t line = 0; line < end;) {
        crm_triangle_list *const list = &lists->lines.items[line];
        line += list->line_count;
        if (!list->owner) continue;
        pairs->triangle_list[list->owner - 1] = lists->lines.count + 1;
        list->owner = 0;
        const uint32_t size = list->line_count = list->used_lines;
        memmove(lists->lines.items + lists->lines.count, list, size * sizeof *list);
        lists->lines.count += size;
    }
}

bool crm_triangle_lists_reserve(const carom_allocator *allocator, crm_triangle_lists *lists, const crm_pairs *pairs,
                                uint32_t pair_count)
{
    const size_t room = (size_t)pair_count * USUAL_LINES, capacity = lists->lines.capacity, wanted = lists->wanted;
    /* Moving lists costs far less than touching new pages. */
    if (wanted + room <= capacity && wanted <= lists->compacted + lists->compacted / 2 + room) return true;
    compact(lists, pairs);
    lists->wanted = lists->compacted = lists->lines.count;
    const size_t needed = lists->lines.count + room + (wanted > capacity ? wanted - capacity : 0);
    return CRM_RESERVE(allocator, &lists->lines, needed + needed / 4);
}

crm_triangle_list *crm_triangle_list_resize(crm_triangle_lists *lists, const crm_pairs *pairs, uint32_t pair,
                                            size_t line_count)
{
    crm_triangle_list *const old = list_of(lists, pairs, pair);
    if (old && old->line_count >= line_count) {
        old->used_lines = (uint32_t)line_count;
        return old;
    }
    const size_t first = atomic_fetch_add_explicit(&lists->wanted, line_count, memory_order_relaxed);
    if (first + line_count > lists->lines.capacity) return NULL;
    pairs->triangle_list[pair] = (uint32_t)first + 1;
    lists->lines.items[first] =
        (crm_triangle_list){.line_count = (uint32_t)line_count, .used_lines = (uint32_t)line_count};
    return &lists->lines.items[first];
}

void crm_triangle_lists_clear(crm_triangle_lists *lists, const crm_pairs *pairs)
{
    memset(pairs->triangle_list, 0, pairs->rows.count * sizeof *pairs->triangle_list);
    lists->wanted = lists->compacted = 0;
}
