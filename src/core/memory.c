#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for MAP_ANONYMOUS */
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

/* Linux's malloc keeps the blocks that growing arrays leave behind, which adds a quarter to a large world's peak. Pages
 * go straight back. */
#if defined(__linux__) && !defined(CRM_NO_FORCED_INLINING)
#include <sys/mman.h>
#define LEAST_MAPPED_BYTES 65536
#endif

static void *c_allocate(void *context, size_t bytes, size_t alignment)
{
    (void)context;
#ifdef LEAST_MAPPED_BYTES
    if (bytes >= LEAST_MAPPED_BYTES) {
        void *const pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        return pages == MAP_FAILED ? NULL : pages;
    }
#endif
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void c_release(void *context, void *memory, size_t bytes)
{
    (void)context;
    (void)bytes;
#ifdef LEAST_MAPPED_BYTES
    if (bytes >= LEAST_MAPPED_BYTES) {
        munmap(memory, bytes);
        return;
    }
#endif
    free(memory);
}

bool crm_choose_allocator(crm_call *call, const char *field, const carom_allocator *given, carom_allocator *chosen)
{
    *chosen = given ? *given : (carom_allocator){.allocate = c_allocate, .release = c_release};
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

void crm_abandon(const carom_allocator *allocator, void *part, size_t bytes)
{
#ifdef LEAST_MAPPED_BYTES
    /* No page is larger than the least that is mapped. */
    const size_t skipped = (0 - (uintptr_t)part) % LEAST_MAPPED_BYTES;
    if (allocator->release == c_release && bytes >= skipped + LEAST_MAPPED_BYTES)
        madvise((char *)part + skipped, (bytes - skipped) / LEAST_MAPPED_BYTES * LEAST_MAPPED_BYTES, MADV_DONTNEED);
#else
    (void)allocator;
    (void)part;
    (void)bytes;
#endif
}

uint32_t crm_grown_capacity(uint32_t capacity, size_t needed)
{
    const size_t most = INT32_MAX;
    if (needed > most) return 0;
    const size_t grown = (needed > capacity ? needed : capacity) / 2 * 3 + 16;
    return (uint32_t)(grown < most ? grown : most);
}

bool crm_array_grow(const carom_allocator *allocator, void *items_pointer, uint32_t *capacity, uint32_t count,
                    size_t needed, size_t item_size)
{
    const uint32_t grown = crm_grown_capacity(*capacity, needed);
    if (grown == 0 || grown > SIZE_MAX / item_size) return false;
    void *const items = crm_allocate(allocator, grown * item_size);
    if (!items) return false;

    void *old;
    memcpy(&old, items_pointer, sizeof old);
    if (count) memcpy(items, old, count * item_size);
    crm_release(allocator, old, *capacity * item_size);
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
