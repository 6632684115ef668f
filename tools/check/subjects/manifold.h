/* What must hold for a manifold, whatever kernel made it. */
#ifndef CAROM_CHECK_SUBJECTS_MANIFOLD_H
#define CAROM_CHECK_SUBJECTS_MANIFOLD_H

#include "check/check.h"
#include "narrowphase/pairs/batch.h"

/* Every slot has the same bits on all backends, and those without a point are blank. Returns how many have one. */
static inline uint32_t check_point_slots(check_run *run, size_t item, const crm_pair_manifold *found)
{
    const uint32_t count = crm_count_points(found);
    for (uint32_t i = 0; i < CAROM_MAX_MANIFOLD_POINTS; i++) {
        const crm_pair_point at = found->points[i];
        check_same(run, item, "point.x", at.point.x);
        check_same(run, item, "point.y", at.point.y);
        check_same(run, item, "point.z", at.point.z);
        check_same(run, item, "gap", at.gap);
        if (i >= count)
            check_that(run, item, "a missing point is blank", at.gap == CRM_NO_GAP && vec3_is_zero(at.point));
    }
    return count;
}

#endif
