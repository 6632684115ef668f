/* One side of a bundle of constraints: a body a lane, of which only the dynamic ones may be written to. */
#ifndef CAROM_SOLVER_SIDES_H
#define CAROM_SOLVER_SIDES_H

#include "body/wide_body.h"

WIDE_INLINE void write_dynamic(crm_motion *motions, const wide_index *rows, uint32_t dynamic_bits, wide_motion motion)
{
    crm_motion sink;
    if (dynamic_bits == WIDE_ALL_BITS)
        wide_write_motion(WIDE_AT(motions, rows->of), motion);
    else if (dynamic_bits)
        wide_write_motion(wide_records_only(WIDE_AT(motions, rows->of), dynamic_bits, &sink), motion);
}

WIDE_INLINE wide_mask mask_of_bits(uint32_t bits)
{
    wide_index flags;
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) flags.of[lane] = bits >> lane;
    return wide_has_flag(flags.of, 1);
}

/* A kinematic body may touch many groups, each at its own time, so its shift is worked out and not read. */
WIDE_INLINE wide_motion read_shift(const crm_bodies *bodies, const wide_index *rows, uint32_t dynamic_bits,
                                   wide_motion velocity, float time)
{
    if (dynamic_bits == WIDE_ALL_BITS) return wide_read_motion(WIDE_AT(bodies->shift, rows->of));
    const wide_motion shift =
        wide_read_motion(wide_records_only(WIDE_AT(bodies->shift, rows->of), dynamic_bits, bodies->shift));
    return wide_motion_select(mask_of_bits(dynamic_bits), shift, wide_motion_scale(velocity, wide_splat(time)));
}

#endif
