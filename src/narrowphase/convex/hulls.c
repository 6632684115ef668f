#include "narrowphase/convex/hulls.h"

#include "core/math.h"

enum { MAX_BLOCKS = (CAROM_MAX_HULL_VERTICES + CRM_HULL_BLOCK - 1) / CRM_HULL_BLOCK };
_Static_assert(CRM_HULL_BLOCK % WIDE_LANES == 0, "a block is whole bundles");

void WIDE_NAME(crm_read_hulls)(const carom_shape *const shapes[WIDE_LANES], transposed_hulls *room, wide_hull *hulls)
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
    hulls->transposed = room;
    room->count = 0;
}

/* The last lane, and the others that ask the same of the same hull. */
WIDE_INLINE uint32_t repeated_bits(const wide_hull *hulls, const wide_vec3 *direction)
{
    const wide_mask is_same = wide_vec3_equal(*direction, spread_lane(direction, LAST_LANE));
    return (wide_mask_bits(is_same) & hulls->like_last_bits) | 1u << LAST_LANE;
}

/* Up to this many lanes, it is cheaper to search their hulls one at a time. */
enum { MAX_SEPARATE_LANES = 4 };

WIDE_INLINE bool are_many(uint32_t lane_bits)
{
    if (WIDE_LANES <= MAX_SEPARATE_LANES) return false;
    for (size_t i = 0; i < MAX_SEPARATE_LANES; i++) lane_bits &= lane_bits - 1;
    return lane_bits != 0;
}

WIDE_INLINE void spread_hull(const crm_hull *hull, transposed_hulls *all)
{
    const uint32_t count = hull->vertex_count;
    const crm_hull_vertex *const vertices = hull->vertices;
    uint32_t i = 0;
    WIDE_NO_UNROLL
    for (; i < count; i++) all->vertex[i] = wide_vec3_splat(vertices[i].at);
    WIDE_NO_UNROLL
    for (; i % 4; i++) all->vertex[i] = all->vertex[0];
    all->count = i;
}

WIDE_NO_INLINE static void transpose_hulls(const wide_hull *hulls)
{
    if (hulls->like_last_bits == WIDE_ALL_BITS) {
        spread_hull(hulls->of[0], hulls->transposed);
        return;
    }
    wide_records blocks;
    uint32_t count = 0;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        blocks.at[lane] = (char *)crm_hull_blocks(hulls->of[lane]);
        count = max_u32(count, hulls->of[lane]->vertex_count);
    }
    uint32_t i = 0;
    for (; i < count; i += 4) {
        if (i && i % CRM_HULL_BLOCK == 0) {
            WIDE_UNROLL
            for (size_t lane = 0; lane < WIDE_LANES; lane++)
                blocks.at[lane] += i < hulls->of[lane]->vertex_count ? sizeof(crm_hull_block) : 0;
        }
        const size_t offset = i % CRM_HULL_BLOCK * sizeof(float);
        wide_vec3 *const four = hulls->transposed->vertex + i;
        const wide_quad x = wide_read(blocks, offsetof(crm_hull_block, x) + offset);
        four[0].x = x.x, four[1].x = x.y, four[2].x = x.z, four[3].x = x.w;
        const wide_quad y = wide_read(blocks, offsetof(crm_hull_block, y) + offset);
        four[0].y = y.x, four[1].y = y.y, four[2].y = y.z, four[3].y = y.w;
        const wide_quad z = wide_read(blocks, offsetof(crm_hull_block, z) + offset);
        four[0].z = z.x, four[1].z = z.y, four[2].z = z.z, four[3].z = z.w;
    }
    hulls->transposed->count = i;
}

WIDE_INLINE bool is_transposed(const wide_hull *hulls)
{
    return WIDE_LANES > MAX_SEPARATE_LANES && hulls->transposed->count;
}

WIDE_INLINE const transposed_hulls *transposed(const wide_hull *hulls)
{
    if (!is_transposed(hulls)) transpose_hulls(hulls);
    return hulls->transposed;
}

WIDE_INLINE wide_vec3 support_of_all(const transposed_hulls *hulls, const wide_vec3 *direction)
{
    wide_vec3 best = hulls->vertex[0];
    wide top = wide_splat(-INFINITY);
    for (const wide_vec3 *four = hulls->vertex; four < hulls->vertex + hulls->count; four += 4) {
        WIDE_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const wide height = wide_dot(four[i], *direction);
            best = wide_vec3_select(wide_greater(height, top), four[i], best);
            top = wide_max(height, top);
        }
    }
    return best;
}

WIDE_INLINE wide_index support_index_of_all(const transposed_hulls *hulls, const wide_vec3 *direction)
{
    wide top = wide_splat(-INFINITY), best = wide_zero(), index = wide_zero();
    for (const wide_vec3 *two = hulls->vertex; two < hulls->vertex + hulls->count; two += 2) {
        WIDE_UNROLL
        for (size_t i = 0; i < 2; i++) {
            const wide height = wide_dot(two[i], *direction);
            best = wide_select(wide_greater(height, top), index, best);
            top = wide_max(height, top);
            index = wide_add(index, wide_one());
        }
    }
    return wide_to_index(best);
}

WIDE_INLINE wide extent_of_all(const transposed_hulls *hulls, const wide_vec3 *direction)
{
    wide top = wide_splat(-INFINITY);
    for (const wide_vec3 *four = hulls->vertex; four < hulls->vertex + hulls->count; four += 4)
        top = wide_max(wide_max(wide_max(wide_dot(four[0], *direction), wide_dot(four[1], *direction)),
                                wide_max(wide_dot(four[2], *direction), wide_dot(four[3], *direction))),
                       top);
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

WIDE_INLINE uint32_t support_in_blocks(const crm_hull *hull, wide_vec3 direction, const block_heights *first, wide top)
{
    const size_t count = crm_hull_block_count(hull->vertex_count);
    block_heights heights[MAX_BLOCKS];
    heights[0] = *first;
    WIDE_NO_UNROLL
    for (size_t i = 1; i < count; i++)
        top = wide_max(measure_block(crm_hull_blocks(hull) + i, direction, &heights[i]), top);
    top = wide_max_of_lanes(top);
    /* Backwards and without a branch, which could not be predicted. */
    uint32_t index = 0;
    WIDE_NO_UNROLL
    for (size_t i = count; i-- > 0;) {
        const uint32_t in_block = first_at_top(&heights[i], top);
        index = in_block + in_block / CRM_HULL_BLOCK * index;
    }
    return index;
}

WIDE_INLINE char *support_of(const crm_hull *hull, wide_vec3 direction)
{
    block_heights first;
    const wide top = measure_block(crm_hull_blocks(hull), direction, &first);
    const uint32_t index = hull->vertex_count <= CRM_HULL_BLOCK ? first_at_top(&first, wide_max_of_lanes(top))
                                                                : support_in_blocks(hull, direction, &first, top);
    CRM_ASSERT(index < hull->vertex_count);
    return (char *)(hull->vertices + index);
}

/* Searches the lanes of `other_bits`, and the last if it is wanted. Every other lane gets the last one's result. */
WIDE_NO_INLINE static void search_each(const wide_hull *hulls, const wide_vec3 *direction, uint32_t other_bits,
                                       bool wants_last, wide_records *vertices)
{
    const crm_hull *const last = hulls->of[LAST_LANE];
    char *const of_last = wants_last ? support_of(last, spread_lane(direction, LAST_LANE)) : (char *)last->vertices;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) vertices->at[lane] = of_last;
    for (uint32_t bits = WIDE_LANES > 1 ? other_bits : 0; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        vertices->at[lane] = support_of(hulls->of[lane], spread_lane(direction, lane));
    }
}

void WIDE_NAME(crm_hull_support)(const wide_hull *hulls, const wide_axes *axes, const wide_vec3 *direction,
                                 uint32_t lane_bits, wide_vec3 *point)
{
    const wide_vec3 local = wide_into_axes(*axes, *direction);
    const uint32_t repeats = is_transposed(hulls) ? 0 : repeated_bits(hulls, &local), other_bits = lane_bits & ~repeats;
    const bool wants_last = lane_bits & repeats;
    wide_vec3 support;
    if (is_transposed(hulls) || are_many(other_bits | (uint32_t)wants_last << LAST_LANE)) {
        support = support_of_all(transposed(hulls), &local);
    } else {
        wide_records vertices;
        search_each(hulls, &local, other_bits, wants_last, &vertices);
        support = wide_xyz(wide_read(vertices, 0));
    }
    *point = wide_out_of_axes(*axes, support);
}

void WIDE_NAME(crm_hull_support_vertex)(const wide_hull *hulls, const wide_vec3 *direction, wide_records *vertices)
{
    if (!is_transposed(hulls)) {
        search_each(hulls, direction, WIDE_ALL_BITS & ~repeated_bits(hulls, direction), true, vertices);
        return;
    }
    const wide_index index = support_index_of_all(hulls->transposed, direction);
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        vertices->at[lane] = (char *)(hulls->of[lane]->vertices + index.of[lane]);
}

void WIDE_NAME(crm_hull_extent)(const wide_hull *hulls, const wide_vec3 *direction, wide *extent)
{
    const uint32_t other_bits = is_transposed(hulls) ? 0 : WIDE_ALL_BITS & ~repeated_bits(hulls, direction);
    wide_floats extents;
    if (is_transposed(hulls) || are_many(other_bits | 1u << LAST_LANE)) {
        extents = wide_to_array(extent_of_all(transposed(hulls), direction));
    } else {
        extents = wide_to_array(wide_splat(extent_of_hull(hulls->of[LAST_LANE], spread_lane(direction, LAST_LANE))));
        for (uint32_t bits = other_bits; bits; bits &= bits - 1) {
            const uint32_t lane = lowest_bit(bits);
            extents.of[lane] = extent_of_hull(hulls->of[lane], spread_lane(direction, lane));
        }
    }
    /* The sign of a zero would depend on the width. */
    *extent = wide_add(wide_load(extents.of), wide_zero());
}
