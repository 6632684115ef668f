#ifndef CAROM_CORE_STEP_H
#define CAROM_CORE_STEP_H

#include "core/crew.h"

/* What every stage needs to know about the step that it is part of. */
typedef struct crm_step {
    float dt; /* s */
    float h;  /* one substep, s */
    uint32_t substep_count;
    /* h over the usual substep, up to 1. Springs keep their usual frequency in a short step, or the overlap that a
     * stack rests at would throw it. */
    float shortness;
    /* The share of the last step's forces to start from. A much shorter step finds huge ones for tiny errors. */
    float trust;
    carom_vec3 gravity;
    float fall;             /* how far gravity takes a body from rest in one step, m */
    float bounce_threshold; /* m/s */
    crm_crew *crew;         /* NULL if the step runs on one thread */
} crm_step;

#endif
