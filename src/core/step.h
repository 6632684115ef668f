#ifndef CAROM_CORE_STEP_H
#define CAROM_CORE_STEP_H

#include <carom/base.h>

/* What every stage needs to know about the step that it is part of. */
typedef struct crm_step {
    float dt; /* s */
    float h;  /* one substep, s */
    uint32_t substep_count;
    carom_vec3 gravity;
    float fall;             /* how far gravity takes a body from rest in one step, m */
    float bounce_threshold; /* m/s */
} crm_step;

#endif
