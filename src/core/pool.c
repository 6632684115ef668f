#include "core/pool.h"

#include <pthread.h>
#include <sched.h>

struct crm_pool {
    pthread_mutex_t lock;
    pthread_cond_t has_news;
    carom_job *job;
    void *argument;
    uint32_t waiting_jobs;
    bool is_closing;
    uint32_t thread_count, most_threads;
    pthread_t threads[CAROM_MAX_THREADS];
};

static void *serve(void *argument)
{
    crm_pool *const pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (pool->waiting_jobs || !pool->is_closing) {
        if (!pool->waiting_jobs) {
            pthread_cond_wait(&pool->has_news, &pool->lock);
            continue;
        }
        pool->waiting_jobs--;
        carom_job *const job = pool->job;
        void *const job_argument = pool->argument;
        pthread_mutex_unlock(&pool->lock);
        job(job_argument);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

crm_pool *crm_pool_create(const carom_allocator *allocator, uint32_t thread_count)
{
    crm_pool *const pool = crm_allocate(allocator, sizeof *pool);
    if (pool)
        *pool = (crm_pool){
            .lock = PTHREAD_MUTEX_INITIALIZER, .has_news = PTHREAD_COND_INITIALIZER, .most_threads = thread_count};
    return pool;
}

void crm_pool_destroy(const carom_allocator *allocator, crm_pool *pool)
{
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->has_news);
    serve(pool);
    for (uint32_t i = 0; i < pool->thread_count; i++) pthread_join(pool->threads[i], NULL);
    pthread_cond_destroy(&pool->has_news);
    pthread_mutex_destroy(&pool->lock);
    crm_release(allocator, pool, sizeof *pool);
}

void crm_pool_submit(void *context, carom_job *job, void *argument)
{
    crm_pool *const pool = context;
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->argument = argument;
    pool->waiting_jobs++;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->has_news);
    if (pool->thread_count < pool->most_threads &&
        pthread_create(&pool->threads[pool->thread_count], NULL, serve, pool) == 0)
        pool->thread_count++;
}

void crm_yield_core(void) { sched_yield(); }
