/* Each pair with a whole mesh keeps a copy of the triangles in a region of it, in the order of the mesh's BVH.
 *
 * The cull gives the same result from any list that covers the collider's path. So lists are no part of a world's
 * state: they can be lost at any time, and workers can take their memory in any order. */
#ifndef CAROM_BROADPHASE_MID_PHASE_LISTS_H
#define CAROM_BROADPHASE_MID_PHASE_LISTS_H

#include "broadphase/pairs.h"

#include <stdatomic.h>

/* One cache line. The triangles follow, in a form that only the kernel knows. */
typedef struct crm_triangle_list {
    _Alignas(CRM_ALIGNMENT) crm_aabb region; /* in the mesh's frame */
    uint32_t triangle_count;
    uint32_t line_count; /* that it has room for, with this one */
    uint32_t used_lines;
    uint32_t owner; /* while the arena is compacted, its pair plus one; otherwise 0 */
} crm_triangle_list;

/* An arena, in cache lines. A pair's `triangle_list` is its first line, plus one. */
typedef struct crm_triangle_lists {
    CRM_ARRAY(crm_triangle_list) lines;
    size_t compacted;     /* the lines in use after the last compaction */
    atomic_size_t wanted; /* the lines in use, and those that were asked for in vain */
} crm_triangle_lists;

/* Makes room for what was asked for in vain, and for new lists of that many pairs. False if memory ran out. */
bool crm_triangle_lists_reserve(const carom_allocator *allocator, crm_triangle_lists *lists, const crm_pairs *pairs,
                                uint32_t pair_count);

/* Returns the pair's list, with room for that many lines; NULL if the arena is full. Any thread may call it. */
crm_triangle_list *crm_triangle_list_resize(crm_triangle_lists *lists, const crm_pairs *pairs, uint32_t pair,
                                            size_t line_count);

/* For after the pairs have been restored, or the backend has changed: a list is laid out for one lane width. */
void crm_triangle_lists_clear(crm_triangle_lists *lists, const crm_pairs *pairs);

#endif
