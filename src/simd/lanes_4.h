/* The four-lane backends: SSE2, which SIMDe maps to NEON on ARM and to SIMD128 in WebAssembly. lanes_1.h defines each
 * operation. */
#ifndef CAROM_SIMD_LANES_4_H
#define CAROM_SIMD_LANES_4_H

#include <simde/x86/sse2.h>
#include <string.h>

#define WIDE_LANES 4

typedef simde__m128 wide;
typedef simde__m128 wide_mask;

typedef struct wide_quad {
    wide x, y, z, w;
} wide_quad;

WIDE_INLINE wide wide_splat(float a) { return simde_mm_set1_ps(a); }
WIDE_INLINE wide wide_load(const float *from) { return simde_mm_loadu_ps(from); }
WIDE_INLINE void wide_store(float *to, wide a) { simde_mm_storeu_ps(to, a); }

WIDE_INLINE wide wide_add(wide a, wide b) { return simde_mm_add_ps(a, b); }
WIDE_INLINE wide wide_sub(wide a, wide b) { return simde_mm_sub_ps(a, b); }
WIDE_INLINE wide wide_mul(wide a, wide b) { return simde_mm_mul_ps(a, b); }
WIDE_INLINE wide wide_div(wide a, wide b) { return simde_mm_div_ps(a, b); }
WIDE_INLINE wide wide_sqrt(wide a) { return simde_mm_sqrt_ps(a); }
WIDE_INLINE wide wide_flip_sign(wide a, wide by) { return simde_mm_xor_ps(a, simde_mm_and_ps(by, wide_splat(-0.0f))); }

WIDE_INLINE wide_mask wide_less(wide a, wide b)
{
    wide_mask mask = simde_mm_cmplt_ps(a, b);
#if defined(__clang__) && defined(__aarch64__)
    __asm__("" : "+w"(mask)); /* see crm_is_less */
#endif
    return mask;
}
WIDE_INLINE wide_mask wide_less_equal(wide a, wide b) { return simde_mm_cmple_ps(a, b); }
WIDE_INLINE wide_mask wide_equal(wide a, wide b) { return simde_mm_cmpeq_ps(a, b); }
WIDE_INLINE wide_mask wide_and(wide_mask a, wide_mask b) { return simde_mm_and_ps(a, b); }
WIDE_INLINE wide_mask wide_or(wide_mask a, wide_mask b) { return simde_mm_or_ps(a, b); }
WIDE_INLINE wide_mask wide_and_not(wide_mask a, wide_mask b) { return simde_mm_andnot_ps(b, a); }
WIDE_INLINE wide wide_keep(wide_mask mask, wide a) { return simde_mm_and_ps(mask, a); }

WIDE_INLINE wide_mask wide_has_flag(const uint32_t *flags, uint32_t flag)
{
    const simde__m128i wanted = simde_mm_set1_epi32((int32_t)flag);
    const simde__m128i found = simde_mm_and_si128(simde_mm_loadu_si128((const void *)flags), wanted);
    return simde_mm_castsi128_ps(simde_mm_cmpeq_epi32(found, wanted));
}

WIDE_INLINE wide_mask wide_mask_of_bits(uint32_t bits)
{
    const simde__m128i own = simde_mm_setr_epi32(1, 2, 4, 8);
    return simde_mm_castsi128_ps(
        simde_mm_cmpeq_epi32(simde_mm_and_si128(simde_mm_set1_epi32((int32_t)bits), own), own));
}

/* SSE2 has no shuffle by a variable. */
WIDE_INLINE uint32_t wide_compress(uint32_t *to, const uint32_t *from, uint32_t bits)
{
    uint32_t count = 0;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        to[count] = from[lane];
        count += bits >> lane & 1;
    }
    return count;
}

/* SIMDe has to reproduce every corner case of an SSE2 instruction. For these operations that costs up to several times
 * as much as the native instruction. */
#if defined(SIMDE_ARM_NEON_A64V8_NATIVE)
WIDE_INLINE wide wide_neg(wide a) { return vnegq_f32(a); }
WIDE_INLINE wide wide_abs(wide a) { return vabsq_f32(a); }
WIDE_INLINE wide wide_select(wide_mask mask, wide a, wide b) { return vbslq_f32(vreinterpretq_u32_f32(mask), a, b); }
/* NEON's own minimum and maximum differ for NaNs and zeros. */
WIDE_INLINE wide wide_max(wide a, wide b) { return wide_select(wide_less(b, a), a, b); }
WIDE_INLINE wide wide_min(wide a, wide b) { return wide_select(wide_less(a, b), a, b); }
WIDE_INLINE wide wide_max_of_lanes(wide a) { return vdupq_n_f32(vmaxnmvq_f32(a)); }
WIDE_INLINE uint32_t wide_mask_bits(wide_mask a)
{
    static const uint32_t bits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vreinterpretq_u32_f32(a), vld1q_u32(bits)));
}
WIDE_INLINE wide wide_join(const float from[WIDE_LANES])
{
    return vsetq_lane_f32(from[3], vsetq_lane_f32(from[2], vsetq_lane_f32(from[1], vdupq_n_f32(from[0]), 1), 2), 3);
}
WIDE_INLINE void wide_join_integers(uint32_t *to, const uint32_t from[WIDE_LANES])
{
    const uint32x4_t two = vsetq_lane_u32(from[1], vdupq_n_u32(from[0]), 1);
    vst1q_u32(to, vsetq_lane_u32(from[3], vsetq_lane_u32(from[2], two, 2), 3));
}
WIDE_INLINE void wide_store_integers(uint32_t *to, wide a) { vst1q_u32(to, vcvtq_u32_f32(a)); }
WIDE_INLINE wide bytes_to_lanes(uint32_t word)
{
    return vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vreinterpret_u8_u32(vdup_n_u32(word))))));
}
WIDE_INLINE wide high_halves(wide a, wide b)
{
    return vreinterpretq_f32_f64(vzip2q_f64(vreinterpretq_f64_f32(a), vreinterpretq_f64_f32(b)));
}
WIDE_INLINE simde__m128d low_doubles(wide a) { return vcvt_f64_f32(vget_low_f32(a)); }
WIDE_INLINE simde__m128d high_doubles(wide a) { return vcvt_high_f64_f32(a); }
WIDE_INLINE wide to_floats(simde__m128d low, simde__m128d high) { return vcvt_high_f32_f64(vcvt_f32_f64(low), high); }
#elif defined(SIMDE_WASM_SIMD128_NATIVE)
WIDE_INLINE wide wide_neg(wide a) { return wasm_f32x4_neg(a); }
WIDE_INLINE wide wide_abs(wide a) { return wasm_f32x4_abs(a); }
WIDE_INLINE wide wide_select(wide_mask mask, wide a, wide b) { return wasm_v128_bitselect(a, b, mask); }
/* WebAssembly's min and max differ for NaNs and zeros. Its pmin(b, a) is defined as a < b ? a : b. */
WIDE_INLINE wide wide_min(wide a, wide b) { return wasm_f32x4_pmin(b, a); }
WIDE_INLINE wide wide_max(wide a, wide b) { return wasm_f32x4_pmax(b, a); }
WIDE_INLINE uint32_t wide_mask_bits(wide_mask a) { return (uint32_t)wasm_i32x4_bitmask(a); }
WIDE_INLINE void wide_store_integers(uint32_t *to, wide a) { wasm_v128_store(to, wasm_i32x4_trunc_sat_f32x4(a)); }
WIDE_INLINE wide bytes_to_lanes(uint32_t word)
{
    return wasm_f32x4_convert_i32x4(wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_u32x4_splat(word))));
}
WIDE_INLINE wide high_halves(wide a, wide b) { return wasm_i64x2_shuffle(a, b, 1, 3); }
WIDE_INLINE simde__m128d low_doubles(wide a) { return wasm_f64x2_promote_low_f32x4(a); }
WIDE_INLINE simde__m128d high_doubles(wide a) { return low_doubles(high_halves(a, a)); }
WIDE_INLINE wide to_floats(simde__m128d low, simde__m128d high)
{
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high), 0, 2);
}
#else
WIDE_INLINE wide wide_neg(wide a) { return simde_mm_xor_ps(a, wide_splat(-0.0f)); }
WIDE_INLINE wide wide_abs(wide a) { return simde_mm_andnot_ps(wide_splat(-0.0f), a); }
WIDE_INLINE wide wide_select(wide_mask mask, wide a, wide b)
{
    return simde_mm_or_ps(simde_mm_and_ps(mask, a), simde_mm_andnot_ps(mask, b));
}
WIDE_INLINE wide wide_min(wide a, wide b) { return simde_mm_min_ps(a, b); }
WIDE_INLINE wide wide_max(wide a, wide b) { return simde_mm_max_ps(a, b); }
WIDE_INLINE uint32_t wide_mask_bits(wide_mask a) { return (uint32_t)simde_mm_movemask_ps(a); }
WIDE_INLINE void wide_store_integers(uint32_t *to, wide a)
{
    simde_mm_storeu_si128((void *)to, simde_mm_cvttps_epi32(a));
}
WIDE_INLINE wide bytes_to_lanes(uint32_t word)
{
    const simde__m128i bytes = simde_mm_cvtsi32_si128((int32_t)word), zero = simde_mm_setzero_si128();
    return simde_mm_cvtepi32_ps(simde_mm_unpacklo_epi16(simde_mm_unpacklo_epi8(bytes, zero), zero));
}
WIDE_INLINE wide high_halves(wide a, wide b) { return simde_mm_movehl_ps(b, a); }
WIDE_INLINE simde__m128d low_doubles(wide a) { return simde_mm_cvtps_pd(a); }
WIDE_INLINE simde__m128d high_doubles(wide a) { return simde_mm_cvtps_pd(high_halves(a, a)); }
WIDE_INLINE wide to_floats(simde__m128d low, simde__m128d high)
{
    return simde_mm_movelh_ps(simde_mm_cvtpd_ps(low), simde_mm_cvtpd_ps(high));
}
#endif

/* NEON has its own forms of these, above. */
#if !defined(SIMDE_ARM_NEON_A64V8_NATIVE)
WIDE_INLINE wide wide_join(const float from[WIDE_LANES])
{
    return simde_mm_setr_ps(from[0], from[1], from[2], from[3]);
}
WIDE_INLINE void wide_join_integers(uint32_t *to, const uint32_t from[WIDE_LANES])
{
    simde_mm_storeu_si128((void *)to,
                          simde_mm_setr_epi32((int32_t)from[0], (int32_t)from[1], (int32_t)from[2], (int32_t)from[3]));
}
WIDE_INLINE wide wide_max_of_lanes(wide a)
{
    a = wide_max(a, simde_mm_shuffle_ps(a, a, 0x4E));
    return wide_max(a, simde_mm_shuffle_ps(a, a, 0xB1));
}
#endif

WIDE_INLINE wide wide_load_bytes(const uint8_t *from)
{
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return bytes_to_lanes(word);
}

WIDE_INLINE wide_quad wide_transpose(wide a, wide b, wide c, wide d)
{
    const wide ab_low = simde_mm_unpacklo_ps(a, b), ab_high = simde_mm_unpackhi_ps(a, b);
    const wide cd_low = simde_mm_unpacklo_ps(c, d), cd_high = simde_mm_unpackhi_ps(c, d);
    return (wide_quad){simde_mm_movelh_ps(ab_low, cd_low), high_halves(ab_low, cd_low),
                       simde_mm_movelh_ps(ab_high, cd_high), high_halves(ab_high, cd_high)};
}

WIDE_INLINE wide_quad wide_transpose_in(char *const at[WIDE_LANES], size_t offset)
{
    return wide_transpose(wide_load((const float *)(at[0] + offset)), wide_load((const float *)(at[1] + offset)),
                          wide_load((const float *)(at[2] + offset)), wide_load((const float *)(at[3] + offset)));
}

WIDE_INLINE void wide_transpose_out(char *const at[WIDE_LANES], size_t offset, wide_quad quad)
{
    const wide_quad rows = wide_transpose(quad.x, quad.y, quad.z, quad.w);
    wide_store((float *)(at[0] + offset), rows.x);
    wide_store((float *)(at[1] + offset), rows.y);
    wide_store((float *)(at[2] + offset), rows.z);
    wide_store((float *)(at[3] + offset), rows.w);
}

WIDE_INLINE wide narrow_difference(const char *a, const char *b)
{
    const double *const p = (const double *)a, *const q = (const double *)b;
    const simde__m128d low = simde_mm_sub_pd(simde_mm_loadu_pd(p), simde_mm_loadu_pd(q));
    const simde__m128d high = simde_mm_sub_pd(simde_mm_loadu_pd(p + 2), simde_mm_loadu_pd(q + 2));
    return to_floats(low, high);
}

WIDE_INLINE wide_quad wide_subtract_doubles(char *const a[WIDE_LANES], char *const b[WIDE_LANES])
{
    return wide_transpose(narrow_difference(a[0], b[0]), narrow_difference(a[1], b[1]), narrow_difference(a[2], b[2]),
                          narrow_difference(a[3], b[3]));
}

WIDE_INLINE void add_row_to_doubles(char *to, wide row)
{
    double *const p = (double *)to;
    simde_mm_storeu_pd(p, simde_mm_add_pd(simde_mm_loadu_pd(p), low_doubles(row)));
    simde_mm_storeu_pd(p + 2, simde_mm_add_pd(simde_mm_loadu_pd(p + 2), high_doubles(row)));
}

WIDE_INLINE void wide_add_to_doubles(char *const at[WIDE_LANES], wide_quad quad)
{
    const wide_quad rows = wide_transpose(quad.x, quad.y, quad.z, quad.w);
    add_row_to_doubles(at[0], rows.x);
    add_row_to_doubles(at[1], rows.y);
    add_row_to_doubles(at[2], rows.z);
    add_row_to_doubles(at[3], rows.w);
}

#endif
