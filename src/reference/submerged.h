/* The part of a solid in the half-space normal . x <= offset. */
#ifndef CAROM_REFERENCE_SUBMERGED_H
#define CAROM_REFERENCE_SUBMERGED_H

#include "reference/convex.h"

typedef struct ref_part_below {
    double volume;
    ref_vec moment; /* the volume times its centre */
} ref_part_below;

/* Adds one triangle of a closed surface. */
void ref_submerge_triangle(const ref_vec corners[3], ref_vec normal, double offset, ref_part_below *sum);
/* For the hull of two discs or spheres on the y axis, the lower first. It sums thin slices. */
ref_part_below ref_submerge_round(const ref_convex *shape, ref_vec normal, double offset);

#endif
