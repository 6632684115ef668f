#include "solver/impacts/screen.h"

#include "solver/impacts/swept.h"

typedef struct sweep_task {
    const crm_sweep_job *job;
    const uint32_t *places;
    crm_sweep_kernel *kernel;
} sweep_task;

static void run_chunk(const void *context, crm_chunk chunk)
{
    const sweep_task *const task = context;
    task->kernel(task->job, task->places + chunk.first, chunk.end - chunk.first);
}

void crm_run_in_chunks(const crm_sweep_job *job, const uint32_t *places, uint32_t count, crm_sweep_kernel *kernel)
{
    crm_parallel_for(job->step->scheduler, count, crm_chunk_size(job->step->scheduler, count, 24, CRM_PAIR_CHUNK),
                     run_chunk, &(sweep_task){job, places, kernel});
}

typedef struct screen_task {
    const crm_sweep_job *job;
    const crm_impacts *impacts;
} screen_task;

static uint32_t screen_chunk(const void *context, crm_chunk chunk, uint32_t *kept)
{
    const screen_task *const task = context;
    return task->impacts->sweeper->screen(task->job, task->impacts->nearby.items + chunk.first, chunk.end - chunk.first,
                                          kept);
}

/* Empties `nearby`. Those that their guards do not clear go to `searched` and to the queue. */
static void screen_nearby(crm_impacts *impacts, const crm_sweep_job *job)
{
    crm_run_in_chunks(job, impacts->redirected.items, impacts->redirected.count, impacts->sweeper->find_ends);
    crm_scheduler *const scheduler = job->step->scheduler;
    const uint32_t count = impacts->nearby.count;
    impacts->searched.count =
        crm_parallel_filter(scheduler, count, crm_chunk_size(scheduler, count, 128, CRM_PAIR_CHUNK), screen_chunk,
                            &(screen_task){job, impacts}, impacts->searched.items);
    impacts->redirected.count = impacts->nearby.count = 0;
    for (uint32_t i = 0; i < impacts->searched.count; i++) crm_enqueue(impacts, --impacts->searched.items[i]);
}

void crm_screen_all(crm_impacts *impacts, const crm_sweep_job *job)
{
    for (uint32_t i = 0; i < impacts->nearby.count; i++)
        impacts->links.items[impacts->nearby.items[i]].is_nearby = false;
    impacts->redirected.count = impacts->mover_rows.count - 1;
    for (uint32_t i = 0; i < impacts->redirected.count; i++) impacts->redirected.items[i] = i + 1;
    impacts->nearby.count = impacts->pairs.count;
    for (uint32_t place = 0; place < impacts->pairs.count; place++) impacts->nearby.items[place] = place;
    screen_nearby(impacts, job);
}

void crm_screen_neighbours(crm_impacts *impacts, const crm_sweep_job *job)
{
    for (uint32_t i = 0; i < impacts->nearby.count; i++) {
        const uint32_t place = impacts->nearby.items[i];
        impacts->links.items[place].is_nearby = false;
        if (!impacts->links.items[place].is_active) continue;
        crm_forget_times(&impacts->sweeps.items[place]);
        if (impacts->sensing.count) crm_enqueue(impacts, place);
    }
    screen_nearby(impacts, job);
}
