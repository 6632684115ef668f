/* The parameters of the current step, which every stage receives. */
#ifndef CAROM_CORE_STEP_H
#define CAROM_CORE_STEP_H

#include "core/math.h"
#include "core/scheduler.h"
#include "core/tuning.h"

/* A shorter step changes nothing that a float can hold, and dividing by it overflows. */
#define CRM_MIN_DT 1e-9f /* s */

typedef struct crm_step {
    float dt; /* s */
    float h;  /* one substep, s */
    uint32_t substep_count;
    /* h * CRM_SUBSTEP_RATE, at most 1. It keeps soft constraints at their usual frequency in a short step. Stiffer ones
     * would launch a stack out of its resting penetration. */
    float frequency_scale;
    /* The fraction of the previous step's forces to warm start with. It is below 1 after a much shorter step, which
     * finds huge forces for tiny errors. */
    float warm_start_scale;
    carom_vec3 gravity;       /* m/s^2 */
    float fall_distance;      /* how far gravity takes a body from rest in one step, m */
    float bounce_threshold;   /* slower impacts do not bounce, m/s */
    crm_scheduler *scheduler; /* NULL if the step runs on one thread */
} crm_step;

/* One body rests on another if their normal's dot product with gravity is more than this. */
static inline float crm_least_support(const crm_step *step) { return CRM_SUPPORT_COSINE * vec3_length(step->gravity); }

/* Without restitution, an impact gets its own impulse only if it closes faster than this, in sizes per second. The soft
 * solver gives slower ones the same result at less cost. It is no stiffer in a short step, and so takes no more. */
static inline float crm_hard_impact_rate(const crm_step *step) { return step->frequency_scale / step->dt; }

#endif
