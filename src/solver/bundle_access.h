/* Gathering and scattering a bundle's constraints and bodies. Only dynamic bodies may be written: a static or kinematic
 * one can be in several lanes, and in other threads' bundles. */
#ifndef CAROM_SOLVER_BUNDLE_ACCESS_H
#define CAROM_SOLVER_BUNDLE_ACCESS_H

#include "body/wide_body.h"
#include "solver/batch.h"

/* The batch's constraints from `first` on, one per lane. Lanes past its end repeat the last. */
WIDE_INLINE wide_records constraints_from(const crm_batch *batch, uint32_t first)
{
    if (first + WIDE_LANES <= batch->count) return WIDE_FROM(batch->constraints, first);
    wide_records constraints;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
        constraints.at[lane] = (char *)&batch->constraints[min_u32(first + lane, batch->count - 1)];
    return constraints;
}

#define CONSTRAINT_FIELD(constraints, field) constraint_field(constraints, offsetof(crm_constraint, field))
WIDE_INLINE wide_index constraint_field(wide_records constraints, size_t offset)
{
    wide_index index;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        index.of[lane] = *(const uint32_t *)(constraints.at[lane] + offset);
    return wide_index_of(index.of);
}

/* Sets the body rows of side `a` or `b`, and returns a bit for each lane in which that body is dynamic. */
#define FIND_ROWS(bodies, constraints, side, rows) find_rows(bodies, constraints, offsetof(crm_constraint, side), rows)
WIDE_INLINE uint32_t find_rows(const crm_bodies *bodies, wide_records constraints, size_t side, wide_index *rows)
{
    const uint32_t before_first = crm_row_of_node(bodies, 0);
    uint32_t dynamic_bits = 0;
    WIDE_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const uint32_t node = *(const uint32_t *)(constraints.at[lane] + side),
                       other_row = ((const crm_constraint *)constraints.at[lane])->other_row;
        rows->of[lane] = node ? before_first + node : other_row;
        dynamic_bits |= (uint32_t)(node != 0) << lane;
    }
    return dynamic_bits;
}

/* The hardware prefetcher cannot follow the order in which a kernel reads a bundle, so kernels prefetch. A burst of
 * prefetches is partly dropped, so they are spread through the kernel in portions. */
enum { PREFETCH_PORTIONS = 5 };

WIDE_INLINE void prefetch_portion_of(const void *bundle, size_t distance, size_t bytes, size_t share)
{
    const size_t lines = bytes / CRM_ALIGNMENT / PREFETCH_PORTIONS + 1;
    const uintptr_t first = (uintptr_t)bundle + distance + share * lines * CRM_ALIGNMENT; /* maybe past the array */
    WIDE_UNROLL
    for (size_t line = 0; line < lines; line++)
        crm_prefetch((const void *)(first + line * CRM_ALIGNMENT)); /* NOLINT(performance-no-int-to-ptr) */
}

/* The constraints of the next bundle, which may be in the next batch, so that their scattered data can be prefetched.
 */
typedef struct constraint_range {
    const crm_constraint *next, *end;
} constraint_range;

WIDE_INLINE constraint_range constraints_of_next_bundle(const crm_batch *batch, uint32_t first)
{
    const uint32_t next = min_u32(first + WIDE_LANES, batch->count);
    return (constraint_range){batch->constraints + next,
                              batch->constraints + min_u32(next + WIDE_LANES, batch->count + batch->following)};
}

WIDE_INLINE void write_dynamic(crm_motion *motions, const wide_index *rows, uint32_t dynamic_bits, wide_motion motion)
{
    crm_motion sink;
    if (dynamic_bits == WIDE_ALL_BITS)
        wide_write_motion(WIDE_AT(motions, rows->of), motion);
    else if (dynamic_bits)
        wide_write_motion(wide_records_only(WIDE_AT(motions, rows->of), dynamic_bits, &sink), motion);
}

/* A kinematic body may touch many groups, each at its own time, so its displacement is computed and not read. */
WIDE_INLINE wide_motion read_displacement(const crm_bodies *bodies, const wide_index *rows, uint32_t dynamic_bits,
                                          wide_motion velocity, float time)
{
    if (dynamic_bits == WIDE_ALL_BITS) return wide_read_motion(WIDE_AT(bodies->displacement, rows->of));
    const wide_motion displacement = wide_read_motion(
        wide_records_only(WIDE_AT(bodies->displacement, rows->of), dynamic_bits, bodies->displacement));
    return wide_motion_select(wide_mask_of_bits(dynamic_bits), displacement,
                              wide_motion_scale(velocity, wide_splat(time)));
}

#endif
