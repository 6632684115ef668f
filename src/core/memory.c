/* The default allocator, and the growth of arrays. */
#include "core/memory.h"

#include "core/os.h"

#include <string.h>

static void *default_allocate(void *context, size_t bytes, size_t alignment)
{
    (void)context;
    return crm_os_allocate(bytes, alignment);
}

static void default_release(void *context, void *memory, size_t bytes)
{
    (void)context;
    crm_os_release(memory, bytes);
}

bool crm_choose_allocator(crm_call *call, const char *field, const carom_allocator *given, carom_allocator *chosen)
{
    *chosen = given ? *given : (carom_allocator){.allocate = default_allocate, .release = default_release};
    if (chosen->allocate && chosen->release) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "%s.%s is NULL", field, chosen->allocate ? "release" : "allocate");
    return false;
}

void *crm_allocate(const carom_allocator *allocator, size_t bytes)
{
    return allocator->allocate(allocator->context, bytes, CRM_ALIGNMENT);
}

void crm_release(const carom_allocator *allocator, void *memory, size_t bytes)
{
    if (memory) allocator->release(allocator->context, memory, bytes);
}

bool crm_allocates_lazily(const carom_allocator *allocator, size_t bytes)
{
    return allocator->release == default_release && crm_os_maps_zeros(bytes);
}

void crm_discard_pages(const carom_allocator *allocator, void *start, size_t bytes)
{
    if (allocator->release == default_release) crm_os_discard_pages(start, bytes);
}

uint32_t crm_grown_capacity(uint32_t capacity, size_t needed)
{
    const size_t max_capacity = INT32_MAX;
    if (needed > max_capacity) return 0;
    const size_t grown = (needed > capacity ? needed : capacity) / 2 * 3 + 16;
    return (uint32_t)(grown < max_capacity ? grown : max_capacity);
}

bool crm_array_grow(const carom_allocator *allocator, void *items_pointer, uint32_t *capacity, uint32_t count,
                    size_t needed, size_t item_size)
{
    CRM_ASSERT(count <= *capacity);
    const uint32_t grown = crm_grown_capacity(*capacity, needed);
    if (grown == 0 || grown > SIZE_MAX / item_size) return false;
    void *old;
    memcpy(&old, items_pointer, sizeof old);
    void *items =
        allocator->release == default_release ? crm_os_remap(old, *capacity * item_size, grown * item_size) : NULL;
    if (!items) {
        items = crm_allocate(allocator, grown * item_size);
        if (!items) return false;
        if (count) memcpy(items, old, count * item_size);
        crm_release(allocator, old, *capacity * item_size);
    }
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

void crm_array_zero_up_to(void *items, uint32_t *count, uint32_t needed, size_t item_size)
{
    if (needed <= *count) return;
    memset((char *)items + *count * item_size, 0, (needed - *count) * item_size);
    *count = needed;
}
