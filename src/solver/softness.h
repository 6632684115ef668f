/* A spring of angular frequency w and damping ratio z, integrated implicitly over h, is a rigid constraint that aims
 * for a speed of w / (2 z + h w) times its error, and applies only the share `firmness` of the impulse for that.
 * See Catto, "Soft Constraints" (2011) and "Solver2D" (2024). */
#ifndef CAROM_SOLVER_SOFTNESS_H
#define CAROM_SOLVER_SOFTNESS_H

#include "body/wide_body.h"
#include "core/math.h"
#include "solver/batch.h"

typedef struct softness {
    float push_rate; /* 1/s */
    float firmness;
} softness;

/* `cycles` is the frequency times a substep of the usual length. */
WIDE_INLINE softness softness_of(float cycles, float damping_ratio, crm_beat beat)
{
    const float phase = 2 * (float)CRM_PI * cycles * beat.shortness, damped = 2 * damping_ratio + phase;
    return (softness){phase / (beat.h * damped), phase * damped / (1 + phase * damped)};
}

/* How far such a spring would give with no extra substeps, for each unit of speed that its impulse now imparts. */
WIDE_INLINE float give_per_speed(float cycles, crm_beat beat)
{
    const float phase = 2 * (float)CRM_PI * cycles * beat.shortness;
    return beat.h * beat.split * beat.split / (phase * phase);
}

#endif
