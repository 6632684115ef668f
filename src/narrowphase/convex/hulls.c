#include "narrowphase/convex/hulls.h"

#include "core/math.h"
#include "simd/index.h"

enum { LAST_LANE = WIDE_LANES - 1, BLOCK_PARTS = CRM_HULL_BLOCK / WIDE_LANES };
enum { MAX_BLOCKS = (CAROM_MAX_HULL_VERTICES + CRM_HULL_BLOCK - 1) / CRM_HULL_BLOCK };
_Static_assert(CRM_HULL_BLOCK % WIDE_LANES == 0, "a block is whole bundles");

/* One lane's vector, in every lane. */
WIDE_INLINE wide_vec3 spread_lane(const wide_vec3 *vectors, uint32_t lane)
{
    return (wide_vec3){wide_splat_lane(&vectors->x, lane), wide_splat_lane(&vectors->y, lane),
                       wide_splat_lane(&vectors->z, lane)};
}

/* The last lane, and the others that ask the same of the same hull. */
WIDE_INLINE uint32_t repeated_bits(const wide_hull *hulls, const wide_vec3 *direction)
{
    const wide_mask is_same = wide_vec3_equal(*direction, spread_lane(direction, LAST_LANE));
    return (wide_mask_bits(is_same) & hulls->like_last_bits) | 1u << LAST_LANE;
}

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

/* The first of a block's vertices that is not below the top, or CRM_HULL_BLOCK. A NaN counts too, so that some block
 * always has one. */
WIDE_INLINE uint32_t first_at_top(const block_heights *heights, wide top)
{
    uint32_t below_bits = 0;
    WIDE_UNROLL
    for (size_t part = 0; part < BLOCK_PARTS; part++)
        below_bits |= wide_mask_bits(wide_less(heights->of[part], top)) << part * WIDE_LANES;
    return lowest_bit(~below_bits);
}

WIDE_INLINE crm_hull_vertex *support_of(const crm_hull *hull, wide_vec3 direction)
{
    const crm_hull_block *const blocks = crm_hull_blocks(hull);
    block_heights first, others[MAX_BLOCKS];
    wide top = measure_block(blocks, direction, &first);
    if (hull->vertex_count <= CRM_HULL_BLOCK) return hull->vertices + first_at_top(&first, wide_max_of_lanes(top));

    const size_t count = crm_hull_block_count(hull->vertex_count);
    others[0] = first;
    WIDE_NO_UNROLL
    for (size_t i = 1; i < count; i++) top = wide_max(measure_block(blocks + i, direction, &others[i]), top);
    top = wide_max_of_lanes(top);
    /* Backwards and without a branch, which could not be predicted. */
    uint32_t index = 0;
    WIDE_NO_UNROLL
    for (size_t i = count; i-- > 0;) {
        const uint32_t in_block = first_at_top(&others[i], top);
        index = in_block + in_block / CRM_HULL_BLOCK * index;
    }
    CRM_ASSERT(index < hull->vertex_count);
    return hull->vertices + index;
}

void WIDE_NAME(crm_hull_support)(const wide_hull *hulls, const wide_vec3 *direction, uint32_t lane_bits,
                                 wide_records *vertices)
{
    const uint32_t repeats = repeated_bits(hulls, direction);
    const crm_hull *const last = hulls->of[LAST_LANE];
    crm_hull_vertex *const of_last =
        lane_bits & repeats ? support_of(last, spread_lane(direction, LAST_LANE)) : last->vertices;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) vertices->at[lane] = (char *)of_last;
    for (uint32_t bits = lane_bits & ~repeats; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        vertices->at[lane] = (char *)support_of(hulls->of[lane], spread_lane(direction, lane));
    }
}

/* The same in every lane. */
WIDE_INLINE wide extent_of(const crm_hull *hull, wide_vec3 direction)
{
    const crm_hull_block *block = crm_hull_blocks(hull);
    block_heights heights;
    wide top = measure_block(block, direction, &heights);
    WIDE_NO_UNROLL
    for (uint32_t done = CRM_HULL_BLOCK; done < hull->vertex_count; done += CRM_HULL_BLOCK)
        top = wide_max(measure_block(++block, direction, &heights), top);
    return wide_max_of_lanes(top);
}

void WIDE_NAME(crm_hull_extent)(const wide_hull *hulls, const wide_vec3 *direction, wide *extent)
{
    wide_floats extents = wide_to_array(extent_of(hulls->of[LAST_LANE], spread_lane(direction, LAST_LANE)));
    for (uint32_t bits = WIDE_ALL_BITS & ~repeated_bits(hulls, direction); bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        extents.of[lane] = wide_to_array(extent_of(hulls->of[lane], spread_lane(direction, lane))).of[0];
    }
    /* The sign of a zero would depend on the width. */
    *extent = wide_add(wide_load(extents.of), wide_zero());
}
