/* Which impacts are too slow to bounce, one pair per lane. */
#ifndef CAROM_NARROWPHASE_CONTACT_BOUNCE_H
#define CAROM_NARROWPHASE_CONTACT_BOUNCE_H

#include "broadphase/pairs.h"
#include "core/step.h"
#include "simd/index.h"

/* The closing speed that gives a unit of rebound. It is huge for a pair that cannot bounce. */
WIDE_INLINE wide closing_per_rebound(const crm_pairs *pairs, const uint32_t *index)
{
    wide_floats restitution;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) restitution.of[lane] = pairs->surface[index[lane]].restitution;
    return wide_div(wide_one(), wide_clamp(wide_join(restitution.of), wide_splat(1e-9f), wide_one()));
}

/* How far a contact may close in a step and still be held with no bounce. Its rebound would be under the threshold, or
 * gravity would end it within the step. */
WIDE_INLINE wide closing_without_bounce(const crm_step *step, wide per_rebound)
{
    return wide_times(per_rebound, step->bounce_threshold * step->dt + step->fall_distance);
}

#endif
