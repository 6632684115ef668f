/* Soft constraints (Catto, "Soft Constraints", 2011, and "Solver2D", 2024).
 *
 * A spring of angular frequency w and damping ratio z, integrated implicitly over h, has for a position error C
 *
 *     lambda = mass_scale (lambda - m_eff (J v + bias_rate C))
 *     bias_rate = w / (2 z + h w),    mass_scale = a / (1 + a),    a = h w (2 z + h w)
 *
 * Box2D's impulse_scale is 1 - mass_scale. */
#ifndef CAROM_SOLVER_SOFT_CONSTRAINT_H
#define CAROM_SOLVER_SOFT_CONSTRAINT_H

#include "body/wide_body.h"
#include "core/math.h"
#include "solver/batch.h"

typedef struct softness {
    float bias_rate; /* 1/s */
    float mass_scale;
} softness;

/* `cycles` is the frequency in cycles per substep, so a group with shorter substeps gets stiffer springs. Their damping
 * ratio rises alike. That keeps the bias rate, or a deep contact would throw a heavy body off a light one. */
WIDE_INLINE softness softness_of(float cycles, float damping_ratio, crm_substep substep)
{
    const float phase = 2 * (float)CRM_PI * cycles * substep.frequency_scale,
                damped = 2 * damping_ratio * substep.multiplier + phase;
    return (softness){phase / (substep.h * damped), phase * damped / (1 + phase * damped)};
}

/* Converts a substep's impulse, given as the speed lambda / m_eff, into the spring's static deflection under that load:
 *
 *     deflection = force / stiffness = (lambda / h) / (m_eff w^2)
 *
 * Returns 1 / (h w^2), in seconds. w is taken at a substep multiplier of 1, so that the deflection does not depend on
 * the group's multiplier. */
WIDE_INLINE float deflection_per_speed(float cycles, crm_substep substep)
{
    const float phase = 2 * (float)CRM_PI * cycles * substep.frequency_scale;
    return substep.h * substep.multiplier * substep.multiplier / (phase * phase);
}

#endif
