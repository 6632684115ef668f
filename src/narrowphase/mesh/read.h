/* Gathers the triangles of a bundle of pairs from their meshes. */
#ifndef CAROM_NARROWPHASE_MESH_READ_H
#define CAROM_NARROWPHASE_MESH_READ_H

#include "narrowphase/contact/patch.h"
#include "narrowphase/detect.h"

/* Replaces each placement of a whole mesh, in its body's axes, by that of the pair's triangle, and completes its
 * detail. `apart` runs between the bodies' centres of mass. A static second body counts as centred on the triangle, so
 * that `apart` stays precise however large the mesh is. */
void WIDE_NAME(crm_read_triangles)(const crm_scene *scene, const wide_index *pairs, wide_placement *a,
                                   wide_placement *b, wide_vec3 *apart, wide_pair_detail *detail);

/* The same through copies, so that the caller's variables have no address taken and can stay in registers for other
 * kinds. */
WIDE_INLINE void read_triangles(const crm_scene *scene, wide_index pairs, wide_placement *a, wide_placement *b,
                                wide_vec3 *apart, wide_pair_detail *detail)
{
    wide_placement copy_a = *a, copy_b = *b;
    wide_vec3 copy_apart = *apart;
    WIDE_NAME(crm_read_triangles)(scene, &pairs, &copy_a, &copy_b, &copy_apart, detail);
    *a = copy_a;
    *b = copy_b;
    *apart = copy_apart;
}

#endif
