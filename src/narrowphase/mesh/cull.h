/* Most of the triangles near a moving shape are out of its reach. This finds those at a tenth of a manifold's cost. */
#ifndef CAROM_NARROWPHASE_MESH_CULL_H
#define CAROM_NARROWPHASE_MESH_CULL_H

#include "narrowphase/detect.h"
#include "simd/wide.h"

/* The listed pairs all have these kinds: a convex shape and a triangle. Those that cannot touch in this step get a new
 * axis and gap, and leave the list. Returns how many are left. */
uint32_t WIDE_NAME(crm_cull_triangles)(const crm_scene *scene, const crm_step *step, uint32_t kinds, uint32_t *list,
                                       uint32_t count);

#endif
