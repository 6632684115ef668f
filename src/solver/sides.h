/* One side of a bundle of constraints: a body a lane, of which only the dynamic ones may be written to. */
#ifndef CAROM_SOLVER_SIDES_H
#define CAROM_SOLVER_SIDES_H

#include "body/wide_body.h"
#include "solver/batch.h"

/* The batch's links from `first` on, one a lane. Lanes past its end repeat the last. */
WIDE_INLINE wide_records links_from(const crm_batch *batch, uint32_t first)
{
    if (first + WIDE_LANES <= batch->count) return WIDE_FROM(batch->links, first);
    wide_records links;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        links.at[lane] = (char *)&batch->links[min_u32(first + lane, batch->count - 1)];
    return links;
}

#define LINK_FIELD(links, field) link_field(links, offsetof(crm_link, field))
WIDE_INLINE wide_index link_field(wide_records links, size_t offset)
{
    wide_index index;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) index.of[lane] = *(const uint32_t *)(links.at[lane] + offset);
    return index;
}

/* Sets the rows of side `a` or `b`, and returns a bit for each lane in which it is dynamic. */
#define FIND_ROWS(bodies, links, side, rows) find_rows(bodies, links, offsetof(crm_link, side), rows)
WIDE_INLINE uint32_t find_rows(const crm_bodies *bodies, wide_records links, size_t side, wide_index *rows)
{
    const uint32_t before_first = crm_row_of_node(bodies, 0);
    uint32_t dynamic_bits = 0;
    WIDE_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const uint32_t node = *(const uint32_t *)(links.at[lane] + side),
                       other_row = ((const crm_link *)links.at[lane])->other_row;
        rows->of[lane] = node ? before_first + node : other_row;
        dynamic_bits |= (uint32_t)(node != 0) << lane;
    }
    return dynamic_bits;
}

/* A kernel reads a bundle in no order that the processor could foresee, so it fetches ahead itself. A burst of
 * prefetches is partly dropped, so it spreads them over its work, in shares. */
enum { PREFETCH_SHARES = 5 };

WIDE_INLINE void prefetch_share_of(const void *bundle, size_t distance, size_t bytes, size_t share)
{
    const size_t lines = bytes / CRM_ALIGNMENT / PREFETCH_SHARES + 1;
    const uintptr_t first = (uintptr_t)bundle + distance + share * lines * CRM_ALIGNMENT; /* maybe past the array */
    WIDE_UNROLL
    for (size_t line = 0; line < lines; line++)
        crm_prefetch((const void *)(first + line * CRM_ALIGNMENT)); /* NOLINT(performance-no-int-to-ptr) */
}

/* A kernel that starts on a bundle fetches what lies at random for the next, which may be another batch's. */
typedef struct link_range {
    const crm_link *next, *end;
} link_range;

WIDE_INLINE link_range links_of_next_bundle(const crm_batch *batch, uint32_t first)
{
    const uint32_t next = min_u32(first + WIDE_LANES, batch->count);
    return (link_range){batch->links + next,
                        batch->links + min_u32(next + WIDE_LANES, batch->count + batch->following)};
}

WIDE_INLINE void write_dynamic(crm_motion *motions, const wide_index *rows, uint32_t dynamic_bits, wide_motion motion)
{
    crm_motion sink;
    if (dynamic_bits == WIDE_ALL_BITS)
        wide_write_motion(WIDE_AT(motions, rows->of), motion);
    else if (dynamic_bits)
        wide_write_motion(wide_records_only(WIDE_AT(motions, rows->of), dynamic_bits, &sink), motion);
}

/* A kinematic body may touch many groups, each at its own time, so its shift is worked out and not read. */
WIDE_INLINE wide_motion read_shift(const crm_bodies *bodies, const wide_index *rows, uint32_t dynamic_bits,
                                   wide_motion velocity, float time)
{
    if (dynamic_bits == WIDE_ALL_BITS) return wide_read_motion(WIDE_AT(bodies->shift, rows->of));
    const wide_motion shift =
        wide_read_motion(wide_records_only(WIDE_AT(bodies->shift, rows->of), dynamic_bits, bodies->shift));
    return wide_motion_select(wide_mask_of_bits(dynamic_bits), shift, wide_motion_scale(velocity, wide_splat(time)));
}

#endif
