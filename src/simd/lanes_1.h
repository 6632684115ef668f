/* The scalar backend: one lane, in plain C. It also defines what the wider backends must compute in each lane. */
#ifndef CAROM_SIMD_LANES_1_H
#define CAROM_SIMD_LANES_1_H

#include "core/intrinsics.h"

#include <math.h>
#include <string.h>

#define WIDE_LANES 1

typedef float wide;
typedef uint32_t wide_mask; /* 0 or 1; as large as a lane, so that bundles have one layout at every width */

typedef struct wide_quad {
    wide x, y, z, w;
} wide_quad;

WIDE_INLINE wide wide_splat(float a) { return a; }
/* Loads and stores need no alignment. */
WIDE_INLINE wide wide_load(const float *from) { return *from; }
WIDE_INLINE void wide_store(float *to, wide a) { *to = a; }

/* A load and a copy, for values that were just computed lane by lane. They are put together in a register: a wide load
 * would stall until the narrow stores before it had reached the cache. */
WIDE_INLINE wide wide_join(const float from[WIDE_LANES]) { return *from; }
WIDE_INLINE void wide_join_integers(uint32_t *to, const uint32_t from[WIDE_LANES]) { *to = *from; }

/* Loads one byte per lane, as a number from 0 to 255. */
WIDE_INLINE wide wide_load_bytes(const uint8_t *from) { return *from; }
/* For integers from 0 to 2^24. */
WIDE_INLINE void wide_store_integers(uint32_t *to, wide a) { *to = (uint32_t)a; }

WIDE_INLINE wide wide_add(wide a, wide b) { return a + b; }
WIDE_INLINE wide wide_sub(wide a, wide b) { return a - b; }
WIDE_INLINE wide wide_mul(wide a, wide b) { return a * b; }
WIDE_INLINE wide wide_div(wide a, wide b) { return a / b; }
WIDE_INLINE wide wide_min(wide a, wide b) { return crm_is_less(a, b) ? a : b; }
WIDE_INLINE wide wide_max(wide a, wide b) { return crm_is_less(b, a) ? a : b; }
/* The largest of the lanes, in every lane. It is not defined which of two zeros that is, or what a NaN gives. */
WIDE_INLINE wide wide_max_of_lanes(wide a) { return a; }
WIDE_INLINE wide wide_sqrt(wide a) { return sqrtf(a); }
WIDE_INLINE wide wide_neg(wide a) { return -a; }
WIDE_INLINE wide wide_abs(wide a) { return fabsf(a); }
/* -a where the sign bit of `by` is set. */
WIDE_INLINE wide wide_flip_sign(wide a, wide by) { return a * copysignf(1, by); }

WIDE_INLINE wide_mask wide_less(wide a, wide b) { return crm_is_less(a, b); }
WIDE_INLINE wide_mask wide_less_equal(wide a, wide b) { return a <= b; }
WIDE_INLINE wide_mask wide_equal(wide a, wide b) { return a == b; }
WIDE_INLINE wide_mask wide_and(wide_mask a, wide_mask b) { return a & b; }
WIDE_INLINE wide_mask wide_or(wide_mask a, wide_mask b) { return a | b; }
/* a & ~b. */
WIDE_INLINE wide_mask wide_and_not(wide_mask a, wide_mask b) { return a & ~b; }
/* Bit i is lane i. */
WIDE_INLINE uint32_t wide_mask_bits(wide_mask a) { return a; }
/* `a` where the mask is true, and +0 elsewhere. */
WIDE_INLINE wide wide_keep(wide_mask mask, wide a) { return mask ? a : 0; }
WIDE_INLINE wide wide_select(wide_mask mask, wide a, wide b) { return mask ? a : b; }

/* The inverse of wide_mask_bits. */
WIDE_INLINE wide_mask wide_mask_of_bits(uint32_t bits) { return bits & 1; }
/* Loads one word of flags per lane, and tests whether it has every bit of `flag`. */
WIDE_INLINE wide_mask wide_has_flag(const uint32_t *flags, uint32_t flag) { return (*flags & flag) == flag; }

/* Copies the words of the lanes whose bits are set to the front of `to`, in order, and returns their count. It may
 * write a word for every lane. */
WIDE_INLINE uint32_t wide_compress(uint32_t *to, const uint32_t *from, uint32_t bits)
{
    *to = *from;
    return bits;
}

/* Gathers the quad at at[lane] + offset into each lane (AoS to SoA). wide_transpose_out is the matching scatter. */
WIDE_INLINE wide_quad wide_transpose_in(char *const at[WIDE_LANES], size_t offset)
{
    wide_quad quad;
    memcpy(&quad, at[0] + offset, sizeof quad);
    return quad;
}

WIDE_INLINE void wide_transpose_out(char *const at[WIDE_LANES], size_t offset, wide_quad quad)
{
    memcpy(at[0] + offset, &quad, sizeof quad);
}

/* For each lane, the four doubles at a minus those at b, rounded to floats. */
WIDE_INLINE wide_quad wide_subtract_doubles(char *const a[WIDE_LANES], char *const b[WIDE_LANES])
{
    const double *const p = (const double *)a[0], *const q = (const double *)b[0];
    return (wide_quad){(float)(p[0] - q[0]), (float)(p[1] - q[1]), (float)(p[2] - q[2]), (float)(p[3] - q[3])};
}

WIDE_INLINE void wide_add_to_doubles(char *const at[WIDE_LANES], wide_quad quad)
{
    double *const p = (double *)at[0];
    p[0] += quad.x;
    p[1] += quad.y;
    p[2] += quad.z;
    p[3] += quad.w;
}

#endif
