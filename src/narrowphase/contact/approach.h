/* A bound on how far a pair can close in a time t, from its shapes' support functions h. One pair per lane.
 *
 * The plane between the shapes is taken to turn with the larger, at the rate w_p. So a common motion closes nothing,
 * and only the smaller shape's reach towards the plane can grow. With n the normal and c a shape's centre:
 *
 *     closing(t) = speed t + growth_a(t) + growth_b(t) + bend t^2
 *     speed = -n . (c_b' - c_a') - (w_p x n) . (c_b - c_a)
 *     growth(t) = h(n - t (w - w_p) x n) - h(n),    with -n for b
 *
 * `bend` bounds all that is of second order. closing(t) is convex, so it stays below its chord from 0 to t. */
#ifndef CAROM_NARROWPHASE_CONTACT_APPROACH_H
#define CAROM_NARROWPHASE_CONTACT_APPROACH_H

#include "narrowphase/contact/patch.h"

/* In the shape's own axes. If the rate is zero in every lane, the rest may be unset. */
typedef struct wide_approach_side {
    wide_vec3 direction, rate;
    wide_shape shape;
} wide_approach_side;

typedef struct wide_approach {
    uint32_t kinds;
    wide speed, bend;
    wide slide,
        swing; /* how fast the centres move against the plane, and the most that turning adds, in any direction */
    wide_approach_side a, b;
} wide_approach;

/* A collider in world axes, and its body's velocity. */
typedef struct wide_moving_shape {
    const wide_placement *placement;
    const wide_detail *detail;
    const wide_motion *velocity;
} wide_moving_shape;

/* `centre_offset` runs from a's centre of mass to b's. */
void WIDE_NAME(crm_find_approach)(uint32_t kinds, wide_moving_shape a, wide_moving_shape b,
                                  const wide_vec3 *centre_offset, const wide_vec3 *normal, wide_approach *approach);

/* closing(t) without the bend. */
void WIDE_NAME(crm_linear_closing)(const wide_approach *approach, const wide *time, wide *closing);

#endif
