/* Bodies in free flight: Newton's and Euler's equations, by many small Runge-Kutta steps. */
#ifndef CAROM_REFERENCE_MOTION_H
#define CAROM_REFERENCE_MOTION_H

#include "reference/collide.h"

#include <stdbool.h>

typedef struct ref_body {
    ref_shape shape; /* its centre is the centre of mass, and its axes are the principal ones */
    ref_vec velocity, spin;
    double mass;
    ref_vec moments;
    ref_vec force, torque; /* weight included */
    double linear_damping, angular_damping;
    bool is_planar; /* it moves only along x and y, and turns only about z */
} ref_body;

/* The change of spin for an angular impulse. */
ref_vec ref_spin_from(const ref_body *body, ref_vec angular_impulse);

/* The body after a time, which may be negative. */
ref_body ref_fly(ref_body body, double time);

/* How far the shape reaches along a unit direction, from the world's origin. */
double ref_extent_along(const ref_shape *shape, ref_vec direction);

/* ref_part's separation, for shapes in either order. */
double ref_gap(const ref_shape *a, const ref_shape *b);

/* When the two first come within `gap` of each other; infinity if they do not within the duration. */
double ref_time_of_touch(ref_body a, ref_body b, double gap, double duration);

#endif
