/* A quarter car: a mass on one sprung wheel, which rolls along z over level ground, and does not rotate. */
#ifndef CAROM_REFERENCE_VEHICLE_H
#define CAROM_REFERENCE_VEHICLE_H

#include "reference/vector.h"

typedef struct ref_slip_curve {
    double peak_friction, peak_slip, sliding_friction, sliding_slip;
} ref_slip_curve;

typedef struct ref_quarter_car {
    double mass, gravity;
    double stiffness, damping, preload;
    double radius, inertia, drive_torque, brake_torque;
    ref_slip_curve along, across;
    /* Its state. */
    double compression, spin;
    ref_vec velocity;
} ref_quarter_car;

/* It must keep moving forwards, within its travel. */
ref_quarter_car ref_advance_quarter_car(ref_quarter_car car, double time);

#endif
