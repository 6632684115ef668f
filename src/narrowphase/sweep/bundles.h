/* Running a function over a sweep job's list, one bundle of like pairs at a time. */
#ifndef CAROM_NARROWPHASE_SWEEP_BUNDLES_H
#define CAROM_NARROWPHASE_SWEEP_BUNDLES_H

#include "narrowphase/sweep/sweep.h"
#include "narrowphase/sweep/swept_pair.h"

typedef struct sweep_bundle {
    wide_index places; /* in the job's arrays */
    wide_index pairs;
    uint32_t count; /* of lanes; the others repeat the last */
    wide_swept_pair swept;
} sweep_bundle;

typedef void sweep_bundle_task(const crm_sweep_job *job, sweep_bundle *bundle);

/* The whole list is read before the first task runs. Without paths, see crm_read_swept_shapes. */
void WIDE_NAME(crm_for_each_bundle)(const crm_sweep_job *job, const uint32_t *list, uint32_t count, bool with_paths,
                                    sweep_bundle_task *task);

WIDE_INLINE void for_each_bundle(const crm_sweep_job *job, const uint32_t *list, uint32_t count,
                                 sweep_bundle_task *task)
{
    WIDE_NAME(crm_for_each_bundle)(job, list, count, true, task);
}

#endif
