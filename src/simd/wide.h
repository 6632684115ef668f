/* The SIMD types that all kernels are written against.
 *
 * A lane is one element of a SIMD register, and holds one item: a body, a pair, a contact. A bundle is one register's
 * worth of items, WIDE_LANES of them. `wide` holds one float per lane, and `wide_mask` one boolean per lane.
 *
 * Every operation is correctly rounded and acts on each lane separately, so a lane's result depends on neither the
 * width nor the other lanes. There is no fused multiply-add, no approximate reciprocal and no horizontal sum. On every
 * backend, wide_min and wide_max return their second argument if either is a NaN, or if both are zeros.
 *
 * wide_max_of_lanes is the one operation across lanes. A maximum is exact, so it too is the same at every width.
 *
 * Data that is accessed at random is stored as quads (four consecutive floats), and transposed into lanes on load. */
#ifndef CAROM_SIMD_WIDE_H
#define CAROM_SIMD_WIDE_H

#include "simd/backend.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Inlining is forced, because a call would pass SIMD structs through memory. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(CRM_NO_FORCED_INLINING)
#define WIDE_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER) && !defined(CRM_NO_FORCED_INLINING)
#define WIDE_INLINE static __forceinline
#else
#define WIDE_INLINE static inline
#endif

/* Goes before a short loop of fixed length, so that the arrays it indexes can stay in registers. */
#if !defined(__GNUC__) || defined(CRM_NO_FORCED_INLINING)
#define WIDE_UNROLL
#elif defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed" /* some callers' lengths are not fixed */
#define WIDE_UNROLL _Pragma("unroll")
#else
#define WIDE_UNROLL _Pragma("GCC unroll 8")
#endif

/* These keep a large function or loop to one copy, where speed gains too little from more. */
#if defined(__GNUC__)
#define WIDE_NO_INLINE __attribute__((noinline))
#define WIDE_NO_UNROLL _Pragma("GCC unroll 1")
#else
#define WIDE_NO_INLINE
#define WIDE_NO_UNROLL
#endif

/* WIDE_NAME(name) is this backend's copy of a function or table that has external linkage. */
#if defined(CRM_WIDE_AVX2)
#define WIDE_NAME(name) name##_avx2
#include "simd/lanes_8.h"
#elif defined(CRM_WIDE_SSE2)
#define WIDE_NAME(name) name##_sse2
#include "simd/lanes_4.h"
#elif defined(CRM_WIDE_NEON)
#define WIDE_NAME(name) name##_neon
#include "simd/lanes_4.h"
#elif defined(CRM_WIDE_SIMD128)
#define WIDE_NAME(name) name##_simd128
#include "simd/lanes_4.h"
#else
#define WIDE_NAME(name) name##_scalar
#include "simd/lanes_1.h"
#endif

_Static_assert(CRM_MAX_LANES % WIDE_LANES == 0, "arrays are padded for the widest backend");

/* wide_mask_bits of a mask that is true in every lane. */
#define WIDE_ALL_BITS ((1u << WIDE_LANES) - 1)

WIDE_INLINE wide wide_zero(void) { return wide_splat(0); }
WIDE_INLINE wide wide_one(void) { return wide_splat(1); }
WIDE_INLINE wide wide_square(wide a) { return wide_mul(a, a); }
WIDE_INLINE wide wide_times(wide a, float factor) { return wide_mul(a, wide_splat(factor)); }
WIDE_INLINE wide wide_clamp(wide a, wide low, wide high) { return wide_min(wide_max(a, low), high); }
/* a + b c and a - b c, each rounded twice. */
WIDE_INLINE wide wide_add_product(wide a, wide b, wide c) { return wide_add(a, wide_mul(b, c)); }
WIDE_INLINE wide wide_sub_product(wide a, wide b, wide c) { return wide_sub(a, wide_mul(b, c)); }

WIDE_INLINE wide_mask wide_greater(wide a, wide b) { return wide_less(b, a); }
WIDE_INLINE wide_mask wide_greater_equal(wide a, wide b) { return wide_less_equal(b, a); }
WIDE_INLINE wide_mask wide_false(void) { return wide_less(wide_zero(), wide_zero()); }
WIDE_INLINE wide_mask wide_true(void) { return wide_equal(wide_zero(), wide_zero()); }
WIDE_INLINE wide_mask wide_not(wide_mask a) { return wide_and_not(wide_true(), a); }

/* A branch on these may skip work only if that changes no lane's result. Otherwise results would depend on the
 * width. */
WIDE_INLINE bool wide_any(wide_mask a) { return wide_mask_bits(a) != 0; }
WIDE_INLINE bool wide_all(wide_mask a) { return wide_mask_bits(a) == WIDE_ALL_BITS; }

/* A bit for each lane that holds one of the `remaining` items. The other lanes are idle. */
WIDE_INLINE uint32_t wide_live_bits(size_t remaining)
{
    return remaining < WIDE_LANES ? (1u << remaining) - 1 : WIDE_ALL_BITS;
}

/* 1 / a, or 0 where a is too small to invert. So a constraint with no inverse mass gets no impulse. */
WIDE_INLINE wide wide_inverse_or_zero(wide a)
{
    return wide_keep(wide_greater(a, wide_splat(1e-36f)), wide_div(wide_one(), a));
}

/* A pointer per lane to one record (struct) of an array. Quads are gathered and scattered by their offset in it. */
typedef struct wide_records {
    char *at[WIDE_LANES];
} wide_records;

WIDE_INLINE wide_records wide_records_at(const void *array, size_t record_size, const uint32_t indices[WIDE_LANES])
{
    wide_records records;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) records.at[lane] = (char *)array + indices[lane] * record_size;
    return records;
}

WIDE_INLINE wide_records wide_records_from(const void *array, size_t record_size, size_t first)
{
    wide_records records;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) records.at[lane] = (char *)array + (first + lane) * record_size;
    return records;
}

/* The records at the given indices, and consecutive records from `first` on. */
#define WIDE_AT(array, indices) wide_records_at(array, sizeof *(array), indices)
#define WIDE_FROM(array, first) wide_records_from(array, sizeof *(array), first)

/* For a masked scatter: points each lane whose bit is clear at `sink`, a dummy record that absorbs its writes. */
WIDE_INLINE wide_records wide_records_only(wide_records records, uint32_t lane_bits, void *sink)
{
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) records.at[lane] = lane_bits >> lane & 1 ? records.at[lane] : sink;
    return records;
}

WIDE_INLINE wide_quad wide_read(wide_records records, size_t offset) { return wide_transpose_in(records.at, offset); }

WIDE_INLINE void wide_write(wide_records records, size_t offset, wide_quad quad)
{
    wide_transpose_out(records.at, offset, quad);
}

#endif
