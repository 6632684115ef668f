/* The support function of one hull per lane. Directions are in the hulls' own axes.
 *
 * The hulls are searched one at a time, with the lanes across a hull's vertices. So no vertices are gathered, and a
 * lane costs nothing if its result is not wanted, or if it repeats the last lane, as idle lanes do. */
#ifndef CAROM_NARROWPHASE_CONVEX_HULLS_H
#define CAROM_NARROWPHASE_CONVEX_HULLS_H

#include "shape/hull/hull.h"
#include "simd/vec3.h"

typedef struct wide_hull {
    const crm_hull *of[WIDE_LANES];
    uint32_t like_last_bits; /* the lanes that have the same hull as the last */
} wide_hull;

WIDE_INLINE void read_hulls(const carom_shape *const shapes[WIDE_LANES], wide_hull *hulls)
{
    const crm_hull *const last = shapes[WIDE_LANES - 1]->hull;
    uint32_t bits = 0;
    WIDE_UNROLL
    for (size_t lane = WIDE_LANES; lane-- > 0;) {
        CRM_ASSERT(shapes[lane]->kind == CRM_HULL);
        hulls->of[lane] = shapes[lane]->hull;
        bits = 2 * bits + (shapes[lane]->hull == last);
    }
    hulls->like_last_bits = bits;
}

/* The furthest crm_hull_vertex along the direction; the first wins a tie. Lanes that are not in `lane_bits` get some
 * vertex of some hull. */
void WIDE_NAME(crm_hull_support)(const wide_hull *hulls, const wide_vec3 *direction, uint32_t lane_bits,
                                 wide_records *vertices);

/* The largest vertex . direction. */
void WIDE_NAME(crm_hull_extent)(const wide_hull *hulls, const wide_vec3 *direction, wide *extent);

#endif
