/* Everything that the library needs from an operating system. os_posix.c and os_windows.c each implement all of it. */
#ifndef CAROM_CORE_OS_H
#define CAROM_CORE_OS_H

#include "core/clock.h" /* crm_clock_seconds */

#include <stdbool.h>
#include <stddef.h>

/* A monitor is a mutex and a condition variable. */
#ifdef _WIN32
/* On Windows each of these is one pointer. Including windows.h would define macros such as `near` in every file. */
typedef void *crm_thread_handle;
typedef struct crm_monitor {
    void *lock, *condition;
} crm_monitor;
#define CRM_NEW_MONITOR ((crm_monitor){NULL, NULL})
#else
#include <pthread.h>
typedef pthread_t crm_thread_handle;
typedef struct crm_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
} crm_monitor;
#define CRM_NEW_MONITOR ((crm_monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER})
#endif

void crm_monitor_lock(crm_monitor *monitor);
void crm_monitor_unlock(crm_monitor *monitor);
/* Unlocks the mutex while it waits. May wake spuriously. */
void crm_monitor_wait(crm_monitor *monitor);
void crm_monitor_wake_one(crm_monitor *monitor);
void crm_monitor_wake_all(crm_monitor *monitor);
void crm_monitor_destroy(crm_monitor *monitor);

typedef struct crm_thread {
    void (*run)(void *argument);
    void *argument;
    crm_thread_handle handle;
} crm_thread;

/* False if the system cannot create a thread. The struct must not move until the thread is joined. */
bool crm_thread_start(crm_thread *thread);
void crm_thread_join(crm_thread *thread);
/* Lets another thread have the core. */
void crm_thread_yield(void);

/* The default allocator. NULL if memory ran out. */
void *crm_os_allocate(size_t bytes, size_t alignment);
void crm_os_release(void *memory, size_t bytes);
/* Enlarges a block by moving its pages, which spares both a copy and a fault for each. NULL, with nothing changed, if
 * it cannot. */
void *crm_os_remap(void *memory, size_t bytes, size_t new_bytes);
/* Whether a block of this size starts as zeros, in pages that take no memory until they are written. */
bool crm_os_maps_zeros(size_t bytes);
/* The contents of this range of a block are no longer needed. */
void crm_os_discard_pages(void *start, size_t bytes);

/* Whether the CPU has AVX2, and the operating system saves its registers. */
bool crm_os_runs_avx2(void);

#endif
