/* The scheduler's protocol. It uses no locks: a thread that waits spins, and later yields its core.
 *
 * One step:
 * 1. The stepping thread submits one job per helper, less any from earlier steps that have yet to start. A job that
 *    starts takes a free worker index and polls `loop_number`, or returns if no index is free.
 * 2. Each parallel for stores its task, splits its chunks evenly among the workers' queues, and raises `loop_number`.
 * 3. Each worker, the stepping thread included, claims chunks from the front of its own queue. It then steals from the
 *    back of each other queue in turn, which also drains the queues of helpers that have not started.
 * 4. Helpers add the number of chunks that they ran to `helper_chunks`. The loop ends when that accounts for every
 *    chunk that the stepping thread did not run. So it waits only for chunks in progress, never for an idle helper.
 * 5. After the last loop the state becomes IDLE, and the jobs return.
 *
 * Two release-acquire pairs order all the data:
 * - Filling a queue (release) and claiming from it (acquire) publish the task and its input. `loop_number` could not do
 *   this, because a slow helper that is still scanning the queues for one loop may claim a chunk of the next.
 * - Adding to `helper_chunks` (release) and waiting on it (acquire) publish the output.
 *
 * Atomics that are touched only a few times per step keep the default, sequentially consistent order. */
#include "core/scheduler.h"

#include "core/float_mode.h"
#include "core/math.h"
#include "core/os.h"
#include "core/thread_pool.h"

#include <stdatomic.h>

enum {
    SPIN_POLLS = 2000, /* a waiting thread starts to yield its core after this many polls */
    /* A helper returns if the state is still SUBMITTING after this many. The host's submit_job may be blocked until
     * that very job returns, which would otherwise deadlock. */
    MAX_SUBMIT_POLLS = SPIN_POLLS + 100,
};

typedef enum scheduler_state {
    IDLE,       /* between steps */
    SUBMITTING, /* the stepping thread is calling the host's submit_job */
    RUNNING,
} scheduler_state;

/* Only its address is used, as a portable thread id. */
static _Thread_local char this_thread;

/* One per worker, each on its own cache line to avoid false sharing. */
typedef struct work_queue {
    /* The unclaimed chunks [first, end), packed as end << 32 | first, so that one compare-and-swap claims from either
     * end and no chunk is claimed twice. */
    _Alignas(CRM_ALIGNMENT) _Atomic uint64_t chunks;
    atomic_bool has_helper; /* a running job holds this worker index */
} work_queue;

struct crm_scheduler {
    carom_allocator allocator;
    uint32_t worker_count;
    void (*submit)(void *context, carom_job *job, void *argument);
    void *submit_context;
    crm_thread_pool *pool;    /* NULL if the host has a job system */
    atomic_uint references;   /* one for the world, and one per job that has not returned: a job may outlive it */
    atomic_uint pending_jobs; /* submitted, but not started */
    const char *_Atomic stepping_thread;

    _Alignas(CRM_ALIGNMENT) atomic_uint loop_number; /* a change tells the helpers to scan the queues */
    _Atomic scheduler_state state;
    /* The current loop. These need not be atomic: a helper reads them only after it has claimed a chunk, and the loop
     * cannot end until it has reported that chunk. */
    crm_task *task;
    const void *context;
    uint32_t count, chunk_size;

    _Alignas(CRM_ALIGNMENT) atomic_uint helper_chunks; /* the chunks of this loop that helpers have finished */
    work_queue queues[];
};

static size_t scheduler_bytes(uint32_t worker_count)
{
    return sizeof(crm_scheduler) + worker_count * sizeof(work_queue);
}

static void back_off(uint32_t polls)
{
    if (polls >= SPIN_POLLS)
        crm_thread_yield();
    else
        crm_spin_pause();
}

static bool is_empty(uint64_t chunks) { return (uint32_t)chunks >= chunks >> 32; }

/* The owner takes the first chunk and a thief the last, so the owner's items stay consecutive. False if none is left.
 *
 * Only a successful swap needs to acquire; the other reads just supply the value to compare. ABA is harmless: if a
 * later loop has refilled the queue with the same range, the swap claims a chunk of that loop, and acquires its task.
 */
static bool claim_chunk(work_queue *queue, bool is_owner, uint32_t *chunk)
{
    uint64_t chunks = atomic_load_explicit(&queue->chunks, memory_order_relaxed);
    while (!is_empty(chunks)) {
        const uint64_t remaining = is_owner ? chunks + 1 : chunks - (1ull << 32);
        if (!atomic_compare_exchange_weak_explicit(&queue->chunks, &chunks, remaining, memory_order_acquire,
                                                   memory_order_relaxed))
            continue;
        *chunk = (uint32_t)(is_owner ? chunks : remaining >> 32);
        return true;
    }
    return false;
}

static crm_chunk chunk_of(uint32_t index, uint32_t count, uint32_t chunk_size, uint32_t worker)
{
    CRM_ASSERT(index < crm_chunk_count(count, chunk_size));
    return (crm_chunk){index, index * chunk_size, min_u32((index + 1) * chunk_size, count), worker};
}

/* Drains the worker's own queue, and then each of the others. Returns how many chunks it ran. */
static uint32_t run_chunks(crm_scheduler *scheduler, uint32_t worker)
{
    uint32_t done = 0, chunk;
    for (uint32_t i = 0; i < scheduler->worker_count; i++)
        for (; claim_chunk(&scheduler->queues[(worker + i) % scheduler->worker_count], i == 0, &chunk); done++)
            scheduler->task(scheduler->context, chunk_of(chunk, scheduler->count, scheduler->chunk_size, worker));
    return done;
}

static void help_until_step_ends(crm_scheduler *scheduler, uint32_t worker)
{
    /* The host may run a job on the stepping thread, inside submit_job or another callback. Waiting there for the step
     * to end would deadlock. */
    if (atomic_load(&scheduler->stepping_thread) == &this_thread) return;
    uint32_t last_loop = atomic_load(&scheduler->loop_number) - 1; /* so that it joins a loop in progress */
    for (uint32_t polls = 0;; polls += polls < MAX_SUBMIT_POLLS) {
        /* Relaxed: the state only says when to return, and guards no data. */
        const scheduler_state state = atomic_load_explicit(&scheduler->state, memory_order_relaxed);
        if (state == IDLE || (state == SUBMITTING && polls == MAX_SUBMIT_POLLS)) return;
        /* Acquire, or the helper could see the new number with the old, empty queues, and miss the loop. */
        const uint32_t loop = atomic_load_explicit(&scheduler->loop_number, memory_order_acquire);
        if (loop == last_loop) {
            back_off(polls);
            continue;
        }
        last_loop = loop;
        polls = 0;
        const uint32_t done = run_chunks(scheduler, worker);
        if (done) atomic_fetch_add_explicit(&scheduler->helper_chunks, done, memory_order_release);
    }
}

static void release_reference(crm_scheduler *scheduler)
{
    const uint32_t references = atomic_fetch_sub(&scheduler->references, 1);
    CRM_ASSERT(references > 0);
    if (references > 1) return;
    const carom_allocator allocator = scheduler->allocator;
    crm_release(&allocator, scheduler, scheduler_bytes(scheduler->worker_count));
}

static void helper_job(void *argument)
{
    crm_scheduler *const scheduler = argument;
    atomic_fetch_sub(&scheduler->pending_jobs, 1);
    /* A helper that misses the IDLE state between two steps keeps its index, and serves the next step too. So every
     * index may be taken, and this job then just returns. */
    for (uint32_t worker = 1; worker < scheduler->worker_count; worker++) {
        if (atomic_exchange(&scheduler->queues[worker].has_helper, true)) continue;
        const crm_float_mode host_mode = crm_float_mode_enter();
        help_until_step_ends(scheduler, worker);
        crm_float_mode_restore(host_mode);
        atomic_store(&scheduler->queues[worker].has_helper, false);
        break;
    }
    release_reference(scheduler);
}

crm_scheduler *crm_scheduler_create(const carom_allocator *allocator, uint32_t thread_count, crm_job_system jobs)
{
    CRM_ASSERT(thread_count >= 2);
    const uint32_t worker_count = min_u32(thread_count, CAROM_MAX_THREADS);
    crm_scheduler *const scheduler = crm_allocate(allocator, scheduler_bytes(worker_count));
    if (!scheduler) return NULL;
    *scheduler = (crm_scheduler){.allocator = *allocator,
                                 .worker_count = worker_count,
                                 .submit = jobs.submit,
                                 .submit_context = jobs.context,
                                 .references = 1};
    for (uint32_t worker = 0; worker < worker_count; worker++) scheduler->queues[worker] = (work_queue){0};
    if (scheduler->submit) return scheduler;

    scheduler->submit = crm_thread_pool_submit;
    scheduler->submit_context = scheduler->pool = crm_thread_pool_create(allocator, worker_count - 1);
    if (scheduler->pool) return scheduler;
    release_reference(scheduler);
    return NULL;
}

void crm_scheduler_destroy(crm_scheduler *scheduler)
{
    if (!scheduler) return;
    crm_thread_pool_destroy(&scheduler->allocator, scheduler->pool);
    release_reference(scheduler);
}

void crm_scheduler_begin_step(crm_scheduler *scheduler)
{
    if (!scheduler) return;
    CRM_ASSERT(atomic_load(&scheduler->state) == IDLE);
    atomic_store(&scheduler->stepping_thread, &this_thread);
    /* The thread pool's submit never waits for a job, so its helpers need no timeout. */
    atomic_store(&scheduler->state, scheduler->pool ? RUNNING : SUBMITTING);
    /* Jobs that are still pending from earlier steps count for this one, so a slow host's queue does not grow. */
    for (uint32_t jobs = atomic_load(&scheduler->pending_jobs); jobs < scheduler->worker_count - 1; jobs++) {
        atomic_fetch_add(&scheduler->references, 1);
        atomic_fetch_add(&scheduler->pending_jobs, 1);
        scheduler->submit(scheduler->submit_context, helper_job, scheduler);
    }
    atomic_store(&scheduler->state, RUNNING);
}

void crm_scheduler_end_step(crm_scheduler *scheduler)
{
    if (scheduler) atomic_store(&scheduler->state, IDLE);
}

uint32_t crm_worker_count(const crm_scheduler *scheduler) { return scheduler ? scheduler->worker_count : 1; }

uint32_t crm_chunk_size(const crm_scheduler *scheduler, uint32_t count, uint32_t min_size, uint32_t max_size)
{
    enum { CHUNKS_PER_WORKER = 4, MULTIPLE = 8 };
    CRM_ASSERT(min_size <= max_size && min_size % MULTIPLE == 0 && max_size % MULTIPLE == 0);
    if (!scheduler) return max_size;
    const uint32_t size = crm_chunk_count(count, MULTIPLE * CHUNKS_PER_WORKER * scheduler->worker_count) * MULTIPLE;
    return min_u32(max_u32(size, min_size), max_size);
}

static void fill_queues(crm_scheduler *scheduler, uint32_t chunk_count)
{
    for (uint64_t worker = 0, first = 0; worker < scheduler->worker_count; worker++) {
        const uint64_t end = ((worker + 1) * chunk_count + scheduler->worker_count - 1) / scheduler->worker_count;
        CRM_ASSERT(is_empty(atomic_load_explicit(&scheduler->queues[worker].chunks, memory_order_relaxed)));
        atomic_store_explicit(&scheduler->queues[worker].chunks, end << 32 | first, memory_order_release);
        first = end;
    }
}

void crm_parallel_for(crm_scheduler *scheduler, uint32_t count, uint32_t chunk_size, crm_task *task,
                      const void *context)
{
    const uint32_t chunk_count = crm_chunk_count(count, chunk_size);
    if (!scheduler || chunk_count < 2) {
        for (uint32_t index = 0; index < chunk_count; index++) task(context, chunk_of(index, count, chunk_size, 0));
        return;
    }
    CRM_ASSERT(atomic_load_explicit(&scheduler->state, memory_order_relaxed) == RUNNING);
    scheduler->task = task;
    scheduler->context = context;
    scheduler->count = count;
    scheduler->chunk_size = chunk_size;
    /* Relaxed: the previous loop's additions have all arrived, and the next ones follow a claim from the queues. */
    atomic_store_explicit(&scheduler->helper_chunks, 0, memory_order_relaxed);
    fill_queues(scheduler, chunk_count);
    atomic_fetch_add_explicit(&scheduler->loop_number, 1, memory_order_release);

    const uint32_t claimed_by_helpers = chunk_count - run_chunks(scheduler, 0);
    for (uint32_t polls = 0;
         atomic_load_explicit(&scheduler->helper_chunks, memory_order_acquire) != claimed_by_helpers;
         polls += polls < SPIN_POLLS)
        back_off(polls);
}

typedef struct filter_job {
    crm_filter_task *filter;
    const void *context;
    uint32_t *kept;
} filter_job;

/* Each chunk writes to its own range, and ends its values with a 0 if there is room. */
static void filter_chunk(const void *context, crm_chunk chunk)
{
    const filter_job *const job = context;
    const uint32_t end = chunk.first + job->filter(job->context, chunk, job->kept + chunk.first);
    if (end < chunk.end) job->kept[end] = 0;
}

uint32_t crm_parallel_filter(crm_scheduler *scheduler, uint32_t count, uint32_t chunk_size, crm_filter_task *filter,
                             const void *context, uint32_t *kept)
{
    crm_parallel_for(scheduler, count, chunk_size, filter_chunk, &(filter_job){filter, context, kept});
    uint32_t kept_count = 0;
    for (uint32_t first = 0; first < count; first += chunk_size)
        for (uint32_t i = first, end = min_u32(first + chunk_size, count); i < end && kept[i]; i++)
            kept[kept_count++] = kept[i];
    return kept_count;
}
