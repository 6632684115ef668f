#include "narrowphase/sweep/bundles.h"

#include "narrowphase/by_kind.h"

WIDE_INLINE void prefetch_side(const crm_scene *scene, uint32_t row, uint32_t collider, bool with_paths)
{
    crm_prefetch(&scene->bodies->rotation[row]);
    crm_prefetch(&scene->bodies->position[row]);
    crm_prefetch(&scene->colliders->placement[collider]);
    crm_prefetch(&scene->colliders->placement[collider].max_extent);
    if (!with_paths) return;
    crm_prefetch(&scene->bodies->velocity[row]);
    crm_prefetch(&scene->bodies->displacement[row]);
    crm_prefetch(&scene->bodies->external_dv[row]);
    crm_prefetch(&scene->bodies->free_velocity[row]);
    crm_prefetch(&scene->bodies->checkpoint[row]);
    crm_prefetch(&scene->bodies->flags[row]);
}

/* Swept pairs are few and far apart, so little of what they need is in cache. */
static void prefetch_pairs(const crm_sweep_job *job, const uint32_t *places, uint32_t count, bool with_paths)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t pair = job->pairs[places[i]];
        crm_prefetch(&job->scene->pairs->axis[pair]);
        prefetch_side(job->scene, job->guards[places[i]].row_a, job->scene->pairs->a[pair], with_paths);
        prefetch_side(job->scene, job->guards[places[i]].row_b, job->scene->pairs->b[pair], with_paths);
    }
}

void WIDE_NAME(crm_for_each_bundle)(const crm_sweep_job *job, const uint32_t *list, uint32_t count, bool with_paths,
                                    sweep_bundle_task *task)
{
    crm_by_kind sorted;
    crm_sort_by_kind(job->scene->pairs, job->pairs, list, count, &sorted);
    for (const crm_kind_run *run = sorted.runs; run < sorted.runs + sorted.run_count; run++) {
        for (uint32_t at = run->first; at < run->end; at += WIDE_LANES) {
            sweep_bundle bundle;
            bundle.places = wide_index_from(sorted.items, at, run->end);
            bundle.count = min_u32(WIDE_LANES, run->end - at);
            bundle.pairs = wide_gather_indices(job->pairs, bundle.places);
            WIDE_NAME(crm_read_swept_shapes)(job->scene, &bundle.pairs, &bundle.swept);
            if (with_paths) WIDE_NAME(crm_read_swept_paths)(job->scene, job->step, &bundle.pairs, &bundle.swept);
            const uint32_t next = min_u32(at + WIDE_LANES, run->end);
            prefetch_pairs(job, sorted.items + next, min_u32(WIDE_LANES, count - next), with_paths);
            task(job, &bundle);
        }
    }
}
