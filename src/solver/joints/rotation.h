/* The free rotation of links. rotation.c gives the method. */
#ifndef CAROM_SOLVER_JOINTS_ROTATION_H
#define CAROM_SOLVER_JOINTS_ROTATION_H

#include "solver/joints/passes.h"

/* A rotation is one long chain of dependent operations. So this many bundles go through each part of it in turn, and
 * the CPU overlaps them. */
enum { DRIFT_RUN = 8 };

/* How many bundles the run from that link on has. */
WIDE_INLINE uint32_t drift_count(uint32_t first, uint32_t end)
{
    return min_u32((end - first + WIDE_LANES - 1) / WIDE_LANES, DRIFT_RUN);
}

/* One bundle's drift. */
typedef struct link_drift {
    wide_angular_state state; /* before, and then after; the rotation is not renormalised */
    wide_vec3 angle;          /* the spin times the time */
    wide time;
    const wide_axes *axes; /* the principal ones if they are known, or NULL */
    /* Between the parts. */
    wide_axes found_axes;
    wide_vec3 change;
    wide half_time;
    wide_mask is_small;
} link_drift;

WIDE_INLINE void set_drift(link_drift *drift, wide_angular_state state, wide_vec3 angle, wide time,
                           const wide_axes *axes)
{
    drift->state = state;
    drift->angle = angle;
    drift->time = time;
    drift->axes = axes;
}

/* Once the links have their flags and inertia. */
void WIDE_NAME(crm_prepare_drift)(link_bundle *links);

/* For `count` consecutive bundles of links. */
void WIDE_NAME(crm_drift_rotations)(const crm_bodies *bodies, const link_bundle *links, link_drift *drifts,
                                    uint32_t count);

/* By any angle. */
void WIDE_NAME(crm_turn_links)(const crm_bodies *bodies, const link_bundle *links, const wide_vec3 *angle,
                               wide_angular_state *state);

#endif
