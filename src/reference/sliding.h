/* Rigid bodies on level ground, which is normal to y: Coulomb's law in closed form. */
#ifndef CAROM_REFERENCE_SLIDING_H
#define CAROM_REFERENCE_SLIDING_H

#include "reference/motion.h"

typedef struct ref_ground {
    double gravity, friction;
    double rolling_resistance, spinning_resistance; /* m */
    ref_vec velocity;                               /* of its surface */
} ref_ground;

/* Each gives the body with its velocity and spin after the time, and its pose unchanged. */

/* A flat block that does not turn. */
ref_body ref_slide_block(ref_body block, ref_ground ground, double time);
/* A solid ball, which skids until it rolls. The ground's resistances are left out. */
ref_body ref_skid_ball(ref_body ball, ref_ground ground, double time);
/* A solid ball that rolls already, on ground rough enough to keep it rolling. */
ref_body ref_roll_ball(ref_body ball, ref_ground ground, double time);

#endif
