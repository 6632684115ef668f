/* Rigid joints over a moment so short that the bodies do not move. Each axis is defined only by what it measures: the
 * direction of its impulse comes from moving the bodies a little. */
#ifndef CAROM_REFERENCE_JOINT_H
#define CAROM_REFERENCE_JOINT_H

#include "reference/motion.h"

#include <carom/joint.h>

typedef enum ref_law {
    REF_NO_LAW,
    REF_STOP,     /* the position may not grow */
    REF_MOTOR,    /* holds the rate at the target, with at most the strength as its force */
    REF_FRICTION, /* the same, with a target of zero */
    REF_SPRING,   /* pulls the position to the target; the strength is the stiffness */
    REF_DAMPER,   /* pulls the rate to the target; the strength is the damping over the mass that the axis moves */
    REF_LAWS,
} ref_law;

typedef struct ref_joint {
    ref_body bodies[2]; /* an infinite mass and moments make the world */
    ref_vec anchors[2]; /* the frames, in the bodies' axes */
    ref_quat frames[2];
    unsigned locks;        /* a bit for each of the first six axes */
    carom_joint_axis axis; /* of the law, which the locks must leave free */
    ref_law law;
    double target, strength;
} ref_joint;

double ref_joint_position(const ref_joint *joint, carom_joint_axis axis);
double ref_joint_rate(const ref_joint *joint, carom_joint_axis axis);

/* The joint with its bodies' velocities after the time. */
ref_joint ref_joint_act(ref_joint joint, double time);

#endif
