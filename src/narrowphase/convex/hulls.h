/* The support function of one hull per lane.
 *
 * There are two ways to search, with the same result. For a few lanes, each hull is searched by itself, with the lanes
 * across its vertices. Then a lane costs nothing if its result is not wanted, or if it repeats the last lane, as idle
 * lanes do. For many lanes, the vertices are transposed once, and all hulls are searched together from then on. */
#ifndef CAROM_NARROWPHASE_CONVEX_HULLS_H
#define CAROM_NARROWPHASE_CONVEX_HULLS_H

#include "shape/hull/hull.h"
#include "simd/index.h"
#include "simd/matrix.h"

enum { LAST_LANE = WIDE_LANES - 1 };

/* One lane's vector, in every lane. */
WIDE_INLINE wide_vec3 spread_lane(const wide_vec3 *vectors, uint32_t lane)
{
    return (wide_vec3){wide_splat_lane(&vectors->x, lane), wide_splat_lane(&vectors->y, lane),
                       wide_splat_lane(&vectors->z, lane)};
}

/* Filled by the first query that needs it. A lane with fewer vertices repeats some. */
typedef struct transposed_hulls {
    uint32_t count; /* a multiple of four; zero until it is filled */
    wide_vec3 vertex[CAROM_MAX_HULL_VERTICES];
} transposed_hulls;

typedef struct wide_hull {
    const crm_hull *of[WIDE_LANES];
    uint32_t like_last_bits; /* the lanes that have the same hull as the last */
    transposed_hulls *transposed;
} wide_hull;

void WIDE_NAME(crm_read_hulls)(const carom_shape *const shapes[WIDE_LANES], transposed_hulls *room, wide_hull *hulls);

/* The furthest vertex along the direction; the first wins a tie. Both are in the frame that the axes are given in.
 * Lanes that are not in `lane_bits` get some vertex of some hull. */
void WIDE_NAME(crm_hull_support)(const wide_hull *hulls, const wide_axes *axes, const wide_vec3 *direction,
                                 uint32_t lane_bits, wide_vec3 *point);

/* The same, as each lane's crm_hull_vertex. Here and below, the direction is in the hulls' own axes. */
void WIDE_NAME(crm_hull_support_vertex)(const wide_hull *hulls, const wide_vec3 *direction, wide_records *vertices);

/* The largest vertex . direction. */
void WIDE_NAME(crm_hull_extent)(const wide_hull *hulls, const wide_vec3 *direction, wide *extent);

#endif
