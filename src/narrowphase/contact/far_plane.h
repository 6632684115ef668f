/* Precision for planes. A plane is unbounded, so a shape may touch it very far from its body's centre of mass. */
#ifndef CAROM_NARROWPHASE_CONTACT_FAR_PLANE_H
#define CAROM_NARROWPHASE_CONTACT_FAR_PLANE_H

#include "body/wide_collider.h"

/* wide_centre_offset for pairs whose b is a plane. Sliding a non-rotating plane along itself changes nothing, so its
 * body is taken to be directly under a's. Only the height, computed in double, is then rounded to float. */
wide_vec3 WIDE_NAME(crm_centre_offset_to_plane)(const crm_bodies *bodies, wide_index a, wide_index b,
                                                wide_quat plane_rotation);

/* Limits a plane's max_extent, which bounds the motion due to its rotation, to the part that is near the other
 * shape. */
static inline void limit_plane_extent(const wide_placement *other, wide_vec3 centre_offset, wide_placement *plane)
{
    plane->max_extent = wide_times(wide_add(wide_length(centre_offset), wide_add(other->max_extent, other->radius)), 2);
}

#endif
