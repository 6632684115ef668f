/* The inline operations of src/simd, built once per backend so that they can be checked on their own.
 * Every array is padded to a multiple of CRM_MAX_LANES. */
#ifndef CAROM_CHECK_LANE_PROBES_H
#define CAROM_CHECK_LANE_PROBES_H

#include "simd/backend.h"

typedef struct probe_quad {
    carom_vec3 xyz;
    float w;
} probe_quad;

typedef struct probe_doubles {
    double parts[4];
} probe_doubles;

enum { PROBE_FLAG = 0x5 };

/* Each operation: its name, its wide form, and what wide.h promises of it in plain C, for the floats a and b and the
 * word `flags`. `truth` turns a mask into 1 or 0 through wide_mask_bits. */
#define PROBE_OPERATIONS(X)                                                                          \
    X("add", wide_add(a, b), a + b)                                                                  \
    X("sub", wide_sub(a, b), a - b)                                                                  \
    X("mul", wide_mul(a, b), (a)*b)                                                                  \
    X("div", wide_div(a, b), a / b)                                                                  \
    X("sqrt", wide_sqrt(a), sqrtf(a))                                                                \
    X("min", wide_min(a, b), a < b ? a : b)                                                          \
    X("max", wide_max(a, b), a > b ? a : b)                                                          \
    X("min with 0", wide_min(a, wide_zero()), min_float(a, 0))                                       \
    X("max of 0", wide_max(wide_zero(), b), max_float(0, b))                                         \
    X("neg", wide_neg(a), -a)                                                                        \
    X("abs", wide_abs(a), fabsf(a))                                                                  \
    X("flip_sign", wide_flip_sign(a, b), signbit(b) ? -a : a)                                        \
    X("add_product", wide_add_product(b, a, a), b + (float)((double)a * a))                          \
    X("less", truth(wide_less(a, b)), a < b)                                                         \
    X("less_equal", truth(wide_less_equal(a, b)), a <= b)                                            \
    X("equal", truth(wide_equal(a, b)), a == b)                                                      \
    X("not", truth(wide_not(wide_less(a, b))), !(a < b))                                             \
    X("and", truth(wide_and(wide_less(a, b), wide_less(a, wide_zero()))), a < b && a < 0)            \
    X("or", truth(wide_or(wide_less(a, b), wide_less(a, wide_zero()))), a < b || a < 0)              \
    X("and_not", truth(wide_and_not(wide_less(a, b), wide_less(a, wide_zero()))), a < b && !(a < 0)) \
    X("has_flag", truth(wide_has_flag(flags, PROBE_FLAG)), (*flags & PROBE_FLAG) == PROBE_FLAG)      \
    X("mask_of_bits", truth(wide_mask_of_bits(wide_mask_bits(wide_less(a, b)))), a < b)              \
    X("keep", wide_keep(wide_has_flag(flags, 1), a), *flags & 1 ? a : 0)                             \
    X("select", wide_select(wide_has_flag(flags, 1), a, b), *flags & 1 ? a : b)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a term of a sum. */
#define PROBE_ONE(name, wide_form, plain_form) +1
enum { PROBE_OPERATION_COUNT = 0 PROBE_OPERATIONS(PROBE_ONE) };
#undef PROBE_ONE

typedef struct lane_probes {
    void (*contact_basis)(size_t count, const probe_quad *normals, probe_quad *first, probe_quad *second);
    /* Fills one column of `stride` floats for each operation. */
    void (*operations)(size_t count, const float *as, const float *bs, const uint32_t *all_flags, float *results,
                       size_t stride);
    /* Reads quads[order[i]], gives its x as xs[i], and writes it to permuted[i] as y, z, w, x. */
    void (*transposes)(size_t count, const probe_quad *quads, const uint32_t *order, float *xs, probe_quad *permuted);
    /* For i below count, which need not fill a bundle: twice[i] = order[order[i]], and found[i] = floats[order[i]].
     * The rest of the last bundle repeats the last of them. */
    void (*gathers)(uint32_t count, const uint32_t *order, const float *floats, uint32_t *twice, float *found);
    /* Lists the odd words, and returns their count. */
    uint32_t (*compress)(size_t count, const uint32_t *words, uint32_t *odd);
    /* differences = a - b, and then b += differences. */
    void (*doubles)(size_t count, const probe_doubles *a, probe_doubles *b, probe_quad *differences);
} lane_probes;

CRM_DECLARE_KERNELS(lane_probes)

#endif
