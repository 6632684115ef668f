/* The scheduler: a fork-join parallel for with work stealing, which spreads each stage of a step over threads.
 *
 * Worker 0 is the stepping thread, which called carom_world_step. The others are helpers: jobs that run on the host's
 * job system or on the world's thread pool. A step submits them once, and each helper stays for all of the step's
 * remaining loops. The stepping thread runs every chunk that no helper claims, so it never waits for a job to start.
 *
 * Which worker runs a chunk depends on timing, and the chunk size may depend on the thread count. Results depend on
 * neither, because every task keeps these rules:
 *
 * - No chunk writes what another chunk of the same loop reads or writes, except to set a shared atomic flag.
 * - An item's result does not depend on the other items in its chunk.
 * - Output of variable length, such as new pairs, is buffered, and merged in item order after the loop.
 *
 * Helpers also run in the same floating-point mode as the stepping thread. scheduler.c describes the protocol.
 * Every function that takes a scheduler accepts NULL, which means the calling thread alone. */
#ifndef CAROM_CORE_SCHEDULER_H
#define CAROM_CORE_SCHEDULER_H

#include "core/memory.h"

#include <carom/world.h>

typedef struct crm_scheduler crm_scheduler;

/* A run of consecutive items: the unit of work that a worker claims. */
typedef struct crm_chunk {
    uint32_t index;      /* among the loop's chunks */
    uint32_t first, end; /* its items; `end` is exclusive */
    uint32_t worker;     /* below crm_worker_count. A worker runs one chunk at a time, so this can index scratch. */
} crm_chunk;

/* The body of a loop. It may run on any thread, so it must not allocate or call the user. Loops do not nest. */
typedef void crm_task(const void *context, crm_chunk chunk);

/* The host's, as in carom_world_def. */
typedef struct crm_job_system {
    void (*submit)(void *context, carom_job *job, void *argument); /* NULL if there is none */
    void *context;
} crm_job_system;

/* The count must be at least 2. Returns NULL if memory ran out. */
crm_scheduler *crm_scheduler_create(const carom_allocator *allocator, uint32_t thread_count, crm_job_system jobs);
/* Does not wait for the host's jobs. If any is outstanding, the last one to return frees the scheduler. */
void crm_scheduler_destroy(crm_scheduler *scheduler);

/* Submits the helper jobs. */
void crm_scheduler_begin_step(crm_scheduler *scheduler);
/* Signals the helpers to return, and does not wait for them. */
void crm_scheduler_end_step(crm_scheduler *scheduler);

/* Includes the stepping thread. */
uint32_t crm_worker_count(const crm_scheduler *scheduler);

/* A chunk size that gives each worker about four chunks, so that stealing can balance the load, clamped to the bounds.
 * With no scheduler it is max_size. Both bounds must be multiples of 8, the widest backend's lane count. The result is
 * one too, so that no SIMD bundle straddles two chunks. */
uint32_t crm_chunk_size(const crm_scheduler *scheduler, uint32_t count, uint32_t min_size, uint32_t max_size);

static inline uint32_t crm_chunk_count(uint32_t count, uint32_t chunk_size)
{
    CRM_ASSERT(chunk_size > 0);
    return (count + chunk_size - 1) / chunk_size;
}

/* Runs the task on every chunk of the items [0, count), and returns when all have finished. Tasks see what the caller
 * wrote before the call, and the caller then sees what they wrote. The chunks are split into one consecutive range per
 * worker, in worker order. So, stealing aside, a worker gets the same items in each loop, which suits its cache. */
void crm_parallel_for(crm_scheduler *scheduler, uint32_t count, uint32_t chunk_size, crm_task *task,
                      const void *context);

/* Writes at most one nonzero value for each of the chunk's items to `kept`, and returns their count. */
typedef uint32_t crm_filter_task(const void *context, crm_chunk chunk, uint32_t *kept);

/* The same loop for a filter. Joins the chunks' values in order in `kept`, which has room for `count`, and returns how
 * many there are. */
uint32_t crm_parallel_filter(crm_scheduler *scheduler, uint32_t count, uint32_t chunk_size, crm_filter_task *filter,
                             const void *context, uint32_t *kept);

#endif
