/* os.h for Windows. It uses native calls, so that MinGW needs no winpthreads. */
#include "core/os.h"

#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(SRWLOCK) == sizeof(void *) && sizeof(CONDITION_VARIABLE) == sizeof(void *), "see crm_monitor");

static SRWLOCK *lock_of(crm_monitor *monitor) { return (SRWLOCK *)&monitor->lock; }
static CONDITION_VARIABLE *condition_of(crm_monitor *monitor) { return (CONDITION_VARIABLE *)&monitor->condition; }

void crm_monitor_lock(crm_monitor *monitor) { AcquireSRWLockExclusive(lock_of(monitor)); }
void crm_monitor_unlock(crm_monitor *monitor) { ReleaseSRWLockExclusive(lock_of(monitor)); }
void crm_monitor_wait(crm_monitor *monitor)
{
    SleepConditionVariableSRW(condition_of(monitor), lock_of(monitor), INFINITE, 0);
}
void crm_monitor_wake_one(crm_monitor *monitor) { WakeConditionVariable(condition_of(monitor)); }
void crm_monitor_wake_all(crm_monitor *monitor) { WakeAllConditionVariable(condition_of(monitor)); }
void crm_monitor_destroy(crm_monitor *monitor) { (void)monitor; /* neither part holds a resource */ }

static unsigned __stdcall run_thread(void *argument)
{
    const crm_thread *const thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool crm_thread_start(crm_thread *thread)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number */
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void crm_thread_join(crm_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void crm_thread_yield(void) { SwitchToThread(); }

void *crm_os_allocate(size_t bytes, size_t alignment) { return _aligned_malloc(bytes, alignment); }

void crm_os_release(void *memory, size_t bytes)
{
    (void)bytes;
    _aligned_free(memory);
}

void *crm_os_remap(void *memory, size_t bytes, size_t new_bytes)
{
    (void)memory;
    (void)bytes;
    (void)new_bytes;
    return NULL;
}

bool crm_os_maps_zeros(size_t bytes)
{
    (void)bytes;
    return false;
}

void crm_os_discard_pages(void *start, size_t bytes)
{
    (void)start;
    (void)bytes;
}

double crm_clock_seconds(void)
{
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

/* A Windows too old to know this feature returns false. SSE2 is then used, and gives the same bits. */
bool crm_os_runs_avx2(void) { return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE); }
