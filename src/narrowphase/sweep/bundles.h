/* Running a function over a sweep job's list, one bundle of like pairs at a time. */
#ifndef CAROM_NARROWPHASE_SWEEP_BUNDLES_H
#define CAROM_NARROWPHASE_SWEEP_BUNDLES_H

#include "narrowphase/by_kind.h"
#include "narrowphase/sweep/sweep.h"
#include "narrowphase/sweep/swept_pair.h"

typedef struct sweep_bundle {
    wide_index places; /* in the job's arrays */
    wide_index pairs;
    uint32_t count; /* of lanes; the others repeat the last */
    wide_swept_pair swept;
} sweep_bundle;

WIDE_INLINE void prefetch_motion(const crm_bodies *bodies, uint32_t row)
{
    crm_prefetch(&bodies->velocity[row]);
    crm_prefetch(&bodies->displacement[row]);
    crm_prefetch(&bodies->external_dv[row]);
}

WIDE_INLINE void prefetch_side(const crm_scene *scene, uint32_t row, uint32_t collider)
{
    prefetch_motion(scene->bodies, row);
    crm_prefetch(&scene->bodies->free_velocity[row]);
    crm_prefetch(&scene->bodies->checkpoint[row]);
    crm_prefetch(&scene->bodies->rotation[row]);
    crm_prefetch(&scene->bodies->position[row]);
    crm_prefetch(&scene->bodies->flags[row]);
    crm_prefetch(&scene->colliders->placement[collider]);
    crm_prefetch(&scene->colliders->placement[collider].max_extent);
}

/* Swept pairs are few and far apart, so little of what they need is in cache. */
static inline void prefetch_swept_pairs(const crm_sweep_job *job, const uint32_t *places, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t pair = job->pairs[places[i]];
        crm_prefetch(&job->scene->pairs->axis[pair]);
        prefetch_side(job->scene, job->guards[places[i]].row_a, job->scene->pairs->a[pair]);
        prefetch_side(job->scene, job->guards[places[i]].row_b, job->scene->pairs->b[pair]);
    }
}

WIDE_INLINE void for_each_bundle(const crm_sweep_job *job, const uint32_t *list, uint32_t count,
                                 void (*work)(const crm_sweep_job *job, sweep_bundle *bundle))
{
    crm_by_kind sorted;
    crm_sort_by_kind(job->scene->pairs, job->pairs, list, count, &sorted);
    for (const crm_kind_run *run = sorted.runs; run < sorted.runs + sorted.run_count; run++) {
        for (uint32_t at = run->first; at < run->end; at += WIDE_LANES) {
            sweep_bundle bundle;
            bundle.places = wide_index_from(sorted.items, at, run->end);
            bundle.count = min_u32(WIDE_LANES, run->end - at);
            bundle.pairs = wide_gather_indices(job->pairs, bundle.places);
            WIDE_NAME(crm_read_swept_pair)(job->scene, job->step, &bundle.pairs, &bundle.swept);
            const uint32_t next = min_u32(at + WIDE_LANES, run->end);
            prefetch_swept_pairs(job, sorted.items + next, min_u32(WIDE_LANES, count - next));
            work(job, &bundle);
        }
    }
}

#endif
