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

enum { BLOCK_PARTS = CRM_HULL_BLOCK / WIDE_LANES };

typedef struct block_heights {
    wide of[BLOCK_PARTS];
} block_heights;

/* Returns the largest in each lane. */
WIDE_INLINE wide measure_block(const crm_hull_block *block, wide_vec3 direction, block_heights *heights)
{
    wide top = wide_zero();
    WIDE_UNROLL
    for (size_t part = 0; part < BLOCK_PARTS; part++) {
        heights->of[part] = wide_dot(wide_vec3_load(block->x, block->y, block->z, part * WIDE_LANES), direction);
        top = part ? wide_max(heights->of[part], top) : heights->of[part];
    }
    return top;
}

/* The largest vertex . direction, which is the same in every lane. The sign of a zero would depend on the width. */
WIDE_INLINE float extent_of_hull(const crm_hull *hull, wide_vec3 direction)
{
    const crm_hull_block *block = crm_hull_blocks(hull);
    block_heights heights;
    wide top = measure_block(block, direction, &heights);
    WIDE_NO_UNROLL
    for (uint32_t done = CRM_HULL_BLOCK; done < hull->vertex_count; done += CRM_HULL_BLOCK)
        top = wide_max(measure_block(++block, direction, &heights), top);
    return wide_to_array(wide_max_of_lanes(top)).of[0] + 0.0f;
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
