/* The part of a shape that lies below a plane, with one shape per lane. */
#ifndef CAROM_SOLVER_FLUIDS_SUBMERGED_H
#define CAROM_SOLVER_FLUIDS_SUBMERGED_H

#include "shape/shape.h"
#include "simd/vec3.h"

/* The plane is a crm_water_plane, and the part a crm_submerged. */
void WIDE_NAME(crm_submerge)(const carom_shape *const shapes[WIDE_LANES], const wide_quad *plane, wide_quad *part);

#endif
