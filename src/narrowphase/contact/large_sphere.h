/* Contacts on a large sphere.
 *
 * A body on a much larger sphere rocks faster than a step can resolve: the smallest tilt moves its one contact point
 * from edge to edge. So the sphere is given a small flat facet under the body, which has a manifold of up to four
 * points. */
#ifndef CAROM_NARROWPHASE_CONTACT_LARGE_SPHERE_H
#define CAROM_NARROWPHASE_CONTACT_LARGE_SPHERE_H

#include "narrowphase/contact/patch.h"
#include "narrowphase/detect.h"

/* The pairs are all of `kinds`, with a sphere as a. Moves those whose sphere counts as large to the end, and returns
 * the number of the others. */
uint32_t WIDE_NAME(crm_partition_large_spheres)(const crm_scene *scene, const crm_step *step, uint32_t kinds,
                                                uint32_t *pairs, uint32_t count);

/* As collide_placed, where a is a large sphere. */
void WIDE_NAME(crm_collide_with_large_sphere)(const crm_step *step, uint32_t kinds, const wide_placement *a,
                                              const wide_placement *b, const wide_detail *detail_b,
                                              const wide_vec3 *centre_offset, const wide *reach,
                                              wide_manifold *manifold);

/* The same with arguments by value, so that the caller's variables can stay in registers. */
WIDE_INLINE void collide_with_large_sphere(const crm_step *step, uint32_t kinds, wide_placement a, wide_placement b,
                                           const wide_detail *detail_b, wide_vec3 centre_offset, wide reach,
                                           wide_manifold *manifold)
{
    WIDE_NAME(crm_collide_with_large_sphere)(step, kinds, &a, &b, detail_b, &centre_offset, &reach, manifold);
}

#endif
