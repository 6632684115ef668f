/* The eight-lane backend: AVX2. lanes_1.h defines each operation. */
#ifndef CAROM_SIMD_LANES_8_H
#define CAROM_SIMD_LANES_8_H

#include "core/intrinsics.h"

#include <simde/x86/avx2.h>

#define WIDE_LANES 8

typedef simde__m256 wide;
typedef simde__m256 wide_mask;

typedef struct wide_quad {
    wide x, y, z, w;
} wide_quad;

WIDE_INLINE wide wide_splat(float a) { return simde_mm256_set1_ps(a); }
WIDE_INLINE wide wide_load(const float *from) { return simde_mm256_loadu_ps(from); }
WIDE_INLINE void wide_store(float *to, wide a) { simde_mm256_storeu_ps(to, a); }

WIDE_INLINE wide wide_join(const float from[WIDE_LANES])
{
    return simde_mm256_setr_ps(from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]);
}
WIDE_INLINE void wide_join_integers(uint32_t *to, const uint32_t from[WIDE_LANES])
{
    const int32_t *const of = (const int32_t *)from;
    simde_mm256_storeu_si256((void *)to,
                             simde_mm256_setr_epi32(of[0], of[1], of[2], of[3], of[4], of[5], of[6], of[7]));
}

WIDE_INLINE wide wide_load_bytes(const uint8_t *from)
{
    return simde_mm256_cvtepi32_ps(simde_mm256_cvtepu8_epi32(simde_mm_loadl_epi64((const void *)from)));
}
WIDE_INLINE void wide_store_integers(uint32_t *to, wide a)
{
    simde_mm256_storeu_si256((void *)to, simde_mm256_cvttps_epi32(a));
}

WIDE_INLINE wide wide_add(wide a, wide b) { return simde_mm256_add_ps(a, b); }
WIDE_INLINE wide wide_sub(wide a, wide b) { return simde_mm256_sub_ps(a, b); }
WIDE_INLINE wide wide_mul(wide a, wide b) { return simde_mm256_mul_ps(a, b); }
WIDE_INLINE wide wide_div(wide a, wide b) { return simde_mm256_div_ps(a, b); }
WIDE_INLINE wide wide_min(wide a, wide b) { return simde_mm256_min_ps(a, b); }
WIDE_INLINE wide wide_max(wide a, wide b) { return simde_mm256_max_ps(a, b); }
WIDE_INLINE wide wide_max_of_lanes(wide a)
{
    a = wide_max(a, simde_mm256_permute2f128_ps(a, a, 1));
    a = wide_max(a, simde_mm256_shuffle_ps(a, a, 0x4E));
    return wide_max(a, simde_mm256_shuffle_ps(a, a, 0xB1));
}
WIDE_INLINE wide wide_sqrt(wide a) { return simde_mm256_sqrt_ps(a); }
WIDE_INLINE wide wide_neg(wide a) { return simde_mm256_xor_ps(a, wide_splat(-0.0f)); }
WIDE_INLINE wide wide_abs(wide a) { return simde_mm256_andnot_ps(wide_splat(-0.0f), a); }
WIDE_INLINE wide wide_flip_sign(wide a, wide by)
{
    return simde_mm256_xor_ps(a, simde_mm256_and_ps(by, wide_splat(-0.0f)));
}

WIDE_INLINE wide_mask wide_less(wide a, wide b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ); }
WIDE_INLINE wide_mask wide_less_equal(wide a, wide b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LE_OQ); }
WIDE_INLINE wide_mask wide_equal(wide a, wide b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_EQ_OQ); }
WIDE_INLINE wide_mask wide_and(wide_mask a, wide_mask b) { return simde_mm256_and_ps(a, b); }
WIDE_INLINE wide_mask wide_or(wide_mask a, wide_mask b) { return simde_mm256_or_ps(a, b); }
WIDE_INLINE wide_mask wide_and_not(wide_mask a, wide_mask b) { return simde_mm256_andnot_ps(b, a); }
WIDE_INLINE uint32_t wide_mask_bits(wide_mask a) { return (uint32_t)simde_mm256_movemask_ps(a); }
WIDE_INLINE wide wide_keep(wide_mask mask, wide a) { return simde_mm256_and_ps(mask, a); }

WIDE_INLINE wide wide_select(wide_mask mask, wide a, wide b)
{
#if defined(__GNUC__) && !defined(__clang__)
    /* GCC models the intrinsic as "mask < 0", and emits that extra comparison wherever a mask is used twice. */
    wide chosen;
    __asm__("vblendvps %3, %2, %1, %0" : "=x"(chosen) : "x"(b), "xm"(a), "x"(mask));
    return chosen;
#else
    return simde_mm256_blendv_ps(b, a, mask);
#endif
}

WIDE_INLINE wide_mask wide_has_flag(const uint32_t *flags, uint32_t flag)
{
    const simde__m256i wanted = simde_mm256_set1_epi32((int32_t)flag);
    const simde__m256i found = simde_mm256_and_si256(simde_mm256_loadu_si256((const void *)flags), wanted);
    return simde_mm256_castsi256_ps(simde_mm256_cmpeq_epi32(found, wanted));
}

WIDE_INLINE wide_mask wide_mask_of_bits(uint32_t bits)
{
    const simde__m256i own = simde_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    return simde_mm256_castsi256_ps(
        simde_mm256_cmpeq_epi32(simde_mm256_and_si256(simde_mm256_set1_epi32((int32_t)bits), own), own));
}

/* For each mask of the lowest 2, 4 or 6 bits: the indices of its set bits, four bits each, and then those of `rest`. */
#define SET_BITS_2(rest) (rest), (rest)*16, (rest)*16 + 1, ((rest)*16 + 1) * 16
#define SET_BITS_4(rest) \
    SET_BITS_2(rest), SET_BITS_2((rest)*16 + 2), SET_BITS_2((rest)*16 + 3), SET_BITS_2((rest)*256 + 0x32)
#define SET_BITS_6(rest) \
    SET_BITS_4(rest), SET_BITS_4((rest)*16 + 4), SET_BITS_4((rest)*16 + 5), SET_BITS_4((rest)*256 + 0x54)

WIDE_INLINE uint32_t wide_compress(uint32_t *to, const uint32_t *from, uint32_t bits)
{
    static const int32_t set_bits[] = {SET_BITS_6(0), SET_BITS_6(6), SET_BITS_6(7), SET_BITS_6(0x76)};
    const simde__m256i lanes = simde_mm256_srlv_epi32(simde_mm256_set1_epi32(set_bits[bits]),
                                                      simde_mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    simde_mm256_storeu_si256((void *)to,
                             simde_mm256_permutevar8x32_epi32(simde_mm256_loadu_si256((const void *)from), lanes));
    return bit_count(bits);
}

WIDE_INLINE wide_quad wide_transpose(wide a, wide b, wide c, wide d)
{
    const wide ab_low = simde_mm256_unpacklo_ps(a, b), ab_high = simde_mm256_unpackhi_ps(a, b);
    const wide cd_low = simde_mm256_unpacklo_ps(c, d), cd_high = simde_mm256_unpackhi_ps(c, d);
    return (wide_quad){simde_mm256_shuffle_ps(ab_low, cd_low, 0x44), simde_mm256_shuffle_ps(ab_low, cd_low, 0xEE),
                       simde_mm256_shuffle_ps(ab_high, cd_high, 0x44), simde_mm256_shuffle_ps(ab_high, cd_high, 0xEE)};
}

/* Shuffles are cheap only within a 128-bit half, so the quads of lanes i and i + 4 are loaded into one register. */
WIDE_INLINE wide join_halves(simde__m128 low, simde__m128 high)
{
    return simde_mm256_insertf128_ps(simde_mm256_castps128_ps256(low), high, 1);
}

WIDE_INLINE wide load_halves(char *const at[WIDE_LANES], size_t offset, size_t lane)
{
    return join_halves(simde_mm_loadu_ps((const float *)(at[lane] + offset)),
                       simde_mm_loadu_ps((const float *)(at[lane + 4] + offset)));
}

WIDE_INLINE void store_halves(char *const at[WIDE_LANES], size_t offset, size_t lane, wide halves)
{
    simde_mm_storeu_ps((float *)(at[lane] + offset), simde_mm256_castps256_ps128(halves));
    simde_mm_storeu_ps((float *)(at[lane + 4] + offset), simde_mm256_extractf128_ps(halves, 1));
}

WIDE_INLINE wide_quad wide_transpose_in(char *const at[WIDE_LANES], size_t offset)
{
    return wide_transpose(load_halves(at, offset, 0), load_halves(at, offset, 1), load_halves(at, offset, 2),
                          load_halves(at, offset, 3));
}

WIDE_INLINE void wide_transpose_out(char *const at[WIDE_LANES], size_t offset, wide_quad quad)
{
    const wide_quad rows = wide_transpose(quad.x, quad.y, quad.z, quad.w);
    store_halves(at, offset, 0, rows.x);
    store_halves(at, offset, 1, rows.y);
    store_halves(at, offset, 2, rows.z);
    store_halves(at, offset, 3, rows.w);
}

WIDE_INLINE simde__m128 narrow_difference(const char *a, const char *b)
{
    return simde_mm256_cvtpd_ps(
        simde_mm256_sub_pd(simde_mm256_loadu_pd((const double *)a), simde_mm256_loadu_pd((const double *)b)));
}

WIDE_INLINE wide difference_halves(char *const a[WIDE_LANES], char *const b[WIDE_LANES], size_t lane)
{
    return join_halves(narrow_difference(a[lane], b[lane]), narrow_difference(a[lane + 4], b[lane + 4]));
}

WIDE_INLINE wide_quad wide_subtract_doubles(char *const a[WIDE_LANES], char *const b[WIDE_LANES])
{
    return wide_transpose(difference_halves(a, b, 0), difference_halves(a, b, 1), difference_halves(a, b, 2),
                          difference_halves(a, b, 3));
}

WIDE_INLINE void add_row_to_doubles(char *to, simde__m128 row)
{
    double *const p = (double *)to;
    simde_mm256_storeu_pd(p, simde_mm256_add_pd(simde_mm256_loadu_pd(p), simde_mm256_cvtps_pd(row)));
}

WIDE_INLINE void add_halves_to_doubles(char *const at[WIDE_LANES], size_t lane, wide halves)
{
    add_row_to_doubles(at[lane], simde_mm256_castps256_ps128(halves));
    add_row_to_doubles(at[lane + 4], simde_mm256_extractf128_ps(halves, 1));
}

WIDE_INLINE void wide_add_to_doubles(char *const at[WIDE_LANES], wide_quad quad)
{
    const wide_quad rows = wide_transpose(quad.x, quad.y, quad.z, quad.w);
    add_halves_to_doubles(at, 0, rows.x);
    add_halves_to_doubles(at, 1, rows.y);
    add_halves_to_doubles(at, 2, rows.z);
    add_halves_to_doubles(at, 3, rows.w);
}

#endif
