/* carom_collide for meshes and height fields. */
#ifndef CAROM_NARROWPHASE_COLLIDE_MESH_H
#define CAROM_NARROWPHASE_COLLIDE_MESH_H

#include "narrowphase/pairs/batch.h"

/* Takes a pair of whole shapes, one or both of them meshes. Returns the deepest triangle's manifold, merged with those
 * of the triangles that share its normal. */
crm_pair_manifold crm_collide_whole_mesh(carom_backend backend, const crm_shape_pair *whole);

/* If the shape is a mesh, replaces it by one of its triangles. Returns the vector from the old centre to the new. */
carom_vec3 crm_narrow_to_triangle(crm_oriented_shape *shape, crm_detail *detail, uint32_t id);

#endif
