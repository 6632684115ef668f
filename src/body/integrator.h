/* The integrator's kernels. integrator.c gives the equations, and bodies.h explains the columns.
 *
 * A step calls begin; then integrate_velocities, integrate_positions and integrate_rotations in each substep; and then
 * finish and update_sleep_timers. */
#ifndef CAROM_BODY_INTEGRATOR_H
#define CAROM_BODY_INTEGRATOR_H

#include "body/bodies.h"
#include "core/step.h"
#include "simd/backend.h"

/* Processes the body rows [first, end) in whole bundles. So the range must be a multiple of CRM_MAX_LANES long, or
 * reach the last row, where the kernel may run into the padding. */
typedef void crm_body_kernel(const crm_bodies *bodies, const crm_step *step, uint32_t first, uint32_t end);

/* Processes exactly the rows [first, end). `h` (s) is step->h times `fraction`, which is 1 over the island's substep
 * multiplier. */
typedef void crm_substep_kernel(const crm_bodies *bodies, float h, float fraction, uint32_t first, uint32_t end);

typedef struct crm_integrator {
    crm_body_kernel *begin;                   /* sets inverse_mass, external_dv, free_velocity; damps */
    crm_substep_kernel *integrate_velocities; /* adds gravity, forces and the warm start to the velocity */
    crm_substep_kernel *integrate_positions;  /* adds h times the velocity to the displacement */
    crm_substep_kernel *integrate_freely;     /* both in one pass, where no constraint is solved between them */
    /* Applies the displacement, damps, and clears forces. It stops and flags the bodies that have exceeded the position
     * or speed limit, and returns whether there are any. */
    bool (*finish)(const crm_bodies *bodies, const crm_step *step, uint32_t first, uint32_t end);
    crm_body_kernel *update_sleep_timers; /* advances each body's sleep timer, or resets it */
    /* Updates the listed bodies' `rotation` and `inverse_mass` to match their displacement. `h` is the time since the
     * last such update, s. */
    void (*integrate_rotations)(const crm_bodies *bodies, float h, float dt, const uint32_t *rows, uint32_t count);
    /* Adds the effect of a linear and an angular impulse on that body to *velocity. */
    void (*apply_impulse)(const crm_bodies *bodies, uint32_t row, carom_vec3 impulse, carom_vec3 angular_impulse,
                          crm_motion *velocity);
} crm_integrator;

CRM_DECLARE_KERNELS(crm_integrator)

#endif
