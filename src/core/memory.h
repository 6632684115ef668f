/* Allocation through the user's allocator, and growable arrays. */
#ifndef CAROM_CORE_MEMORY_H
#define CAROM_CORE_MEMORY_H

#include "core/assert.h"
#include "core/error.h"
#include "core/intrinsics.h"

/* Every block starts on a cache line, which also suits the widest SIMD registers. */
enum { CRM_ALIGNMENT = CAROM_MAX_ALIGNMENT };

/* Validates and copies the user's allocator. NULL selects the default one. */
bool crm_choose_allocator(crm_call *call, const char *field, const carom_allocator *given, carom_allocator *chosen);

void *crm_allocate(const carom_allocator *allocator, size_t bytes);
void crm_release(const carom_allocator *allocator, void *memory, size_t bytes);

/* Whether a new block of this size is all zeros, in pages that take no memory until they are written. */
bool crm_allocates_lazily(const carom_allocator *allocator, size_t bytes);

/* A hint that the contents of this range of a block are no longer needed, which can lower peak memory. Any thread may
 * call it. */
void crm_discard_pages(const carom_allocator *allocator, void *start, size_t bytes);

/* The capacity to grow to for `needed` items, or 0 if indices would no longer fit in 31 bits. */
uint32_t crm_grown_capacity(uint32_t capacity, size_t needed);

/* A growable array. All zeros is an empty one. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type. */
#define CRM_ARRAY(type)           \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

typedef CRM_ARRAY(uint32_t) crm_indices;

/* Makes room for `needed` items in total, keeping the existing ones. False, with nothing changed, if memory ran out. */
#define CRM_RESERVE(allocator, array, needed)                                                                 \
    ((size_t)(needed) <= (array)->capacity ||                                                                 \
     crm_array_grow(allocator, (void *)&(array)->items, &(array)->capacity, (array)->count, (size_t)(needed), \
                    sizeof *(array)->items))

#define CRM_PUSH(allocator, array, item) \
    (CRM_RESERVE(allocator, array, (size_t)(array)->count + 1) && ((array)->items[(array)->count++] = (item), true))

/* Raises the count to at least `needed`, by appending zeroed items. */
#define CRM_EXTEND_WITH_ZEROS(allocator, array, needed) \
    (CRM_RESERVE(allocator, array, needed) &&           \
     (crm_array_zero_up_to((array)->items, &(array)->count, needed, sizeof *(array)->items), true))

#define CRM_FREE(allocator, array) crm_release(allocator, (array)->items, (array)->capacity * sizeof *(array)->items)

/* These two implement the macros above. */
bool crm_array_grow(const carom_allocator *allocator, void *items_pointer, uint32_t *capacity, uint32_t count,
                    size_t needed, size_t item_size);

void crm_array_zero_up_to(void *items, uint32_t *count, uint32_t needed, size_t item_size);

#endif
