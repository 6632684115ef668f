/* os.h for POSIX systems, and for WebAssembly through Emscripten. */
#define _GNU_SOURCE /* NOLINT(clang-diagnostic-reserved-macro-identifier): for MAP_ANONYMOUS and mremap */
#include "core/os.h"

#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

/* Large blocks come from mmap, which returns them to the system at once. Linux's malloc keeps the blocks that growing
 * arrays free, which adds a quarter to a large world's peak memory. Sanitised builds use malloc, since a sanitiser
 * guards nothing else. */
#if defined(__linux__) && !defined(CRM_SANITISED)
#include <sys/mman.h>
#define MIN_MAPPED_BYTES 65536
#endif

void crm_monitor_lock(crm_monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void crm_monitor_unlock(crm_monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
/* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con36-c,cert-con54-cpp): the caller loops */
void crm_monitor_wait(crm_monitor *monitor) { pthread_cond_wait(&monitor->condition, &monitor->lock); }
void crm_monitor_wake_one(crm_monitor *monitor) { pthread_cond_signal(&monitor->condition); }
void crm_monitor_wake_all(crm_monitor *monitor) { pthread_cond_broadcast(&monitor->condition); }

void crm_monitor_destroy(crm_monitor *monitor)
{
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
}

static void *run_thread(void *argument)
{
    const crm_thread *const thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool crm_thread_start(crm_thread *thread) { return pthread_create(&thread->handle, NULL, run_thread, thread) == 0; }
void crm_thread_join(crm_thread *thread) { pthread_join(thread->handle, NULL); }
void crm_thread_yield(void) { sched_yield(); }

void *crm_os_allocate(size_t bytes, size_t alignment)
{
#ifdef MIN_MAPPED_BYTES
    if (bytes >= MIN_MAPPED_BYTES) {
        void *const pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        return pages == MAP_FAILED ? NULL : pages;
    }
#endif
    if (bytes > SIZE_MAX - alignment) return NULL;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

void crm_os_release(void *memory, size_t bytes)
{
    (void)bytes;
#ifdef MIN_MAPPED_BYTES
    if (bytes >= MIN_MAPPED_BYTES) {
        munmap(memory, bytes);
        return;
    }
#endif
    free(memory);
}

void *crm_os_remap(void *memory, size_t bytes, size_t new_bytes)
{
#ifdef MIN_MAPPED_BYTES
    void *const pages = bytes >= MIN_MAPPED_BYTES ? mremap(memory, bytes, new_bytes, MREMAP_MAYMOVE) : MAP_FAILED;
    return pages == MAP_FAILED ? NULL : pages;
#else
    (void)memory;
    (void)bytes;
    (void)new_bytes;
    return NULL;
#endif
}

bool crm_os_maps_zeros(size_t bytes)
{
#ifdef MIN_MAPPED_BYTES
    return bytes >= MIN_MAPPED_BYTES;
#else
    (void)bytes;
    return false;
#endif
}

void crm_os_discard_pages(void *start, size_t bytes)
{
#ifdef MIN_MAPPED_BYTES
    /* Round inwards to multiples of MIN_MAPPED_BYTES, which is at least the page size. */
    const size_t skipped = (0 - (uintptr_t)start) % MIN_MAPPED_BYTES;
    if (bytes >= skipped + MIN_MAPPED_BYTES)
        madvise((char *)start + skipped, (bytes - skipped) / MIN_MAPPED_BYTES * MIN_MAPPED_BYTES, MADV_DONTNEED);
#else
    (void)start;
    (void)bytes;
#endif
}

double crm_clock_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool crm_os_runs_avx2(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}
