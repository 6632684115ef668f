/* The impulse of one contact, as docs/resolver.md derives it. */
#ifndef CAROM_REFERENCE_IMPULSE_H
#define CAROM_REFERENCE_IMPULSE_H

#include "reference/vector.h"

typedef struct ref_struck_body {
    ref_vec linear_velocity, angular_velocity, arm;
    ref_vec inverse_mass;       /* along each axis */
    ref_vec inverse_inertia[3]; /* rows */
} ref_struck_body;

/* The velocity of b's contact point as seen from a's. */
ref_vec ref_contact_velocity(const ref_struck_body *a, const ref_struck_body *b);

/* Changes both bodies' velocities, and returns the impulse on b. The normal is unit, from a to b. */
ref_vec ref_resolve_contact(ref_struck_body *a, ref_struck_body *b, ref_vec normal, double restitution,
                            double friction);

/* Discs lie in the plane z = 0. */
typedef struct ref_disc {
    ref_vec position, velocity;
    double mass; /* at most one of a pair may be infinite */
} ref_disc;

void ref_resolve_discs(ref_disc *a, ref_disc *b, double restitution);
/* The velocity after meeting a wall whose unit normal points at the disc. */
ref_vec ref_bounce_off_wall(ref_vec velocity, ref_vec normal, double restitution);

#endif
