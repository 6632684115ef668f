/* One 3D vector per lane. */
#ifndef CAROM_SIMD_VEC3_H
#define CAROM_SIMD_VEC3_H

#include "simd/wide.h"

typedef struct wide_vec3 {
    wide x, y, z;
} wide_vec3;

WIDE_INLINE wide_vec3 wide_vec3_all(wide a) { return (wide_vec3){a, a, a}; }
WIDE_INLINE wide_vec3 wide_vec3_zero(void) { return wide_vec3_all(wide_zero()); }
WIDE_INLINE wide_vec3 wide_vec3_splat(carom_vec3 a)
{
    return (wide_vec3){wide_splat(a.x), wide_splat(a.y), wide_splat(a.z)};
}
WIDE_INLINE wide_vec3 wide_xyz(wide_quad a) { return (wide_vec3){a.x, a.y, a.z}; }
WIDE_INLINE wide_quad wide_quad_of(wide_vec3 a, wide w) { return (wide_quad){a.x, a.y, a.z, w}; }
WIDE_INLINE wide_vec3 wide_vec3_neg(wide_vec3 a) { return (wide_vec3){wide_neg(a.x), wide_neg(a.y), wide_neg(a.z)}; }
WIDE_INLINE wide_vec3 wide_vec3_abs(wide_vec3 a) { return (wide_vec3){wide_abs(a.x), wide_abs(a.y), wide_abs(a.z)}; }

/* Component-wise operations. */
#define WIDE_VEC3_BY_PARTS(operation)                                                                           \
    WIDE_INLINE wide_vec3 wide_vec3_##operation(wide_vec3 a, wide_vec3 b)                                       \
    {                                                                                                           \
        return (wide_vec3){wide_##operation(a.x, b.x), wide_##operation(a.y, b.y), wide_##operation(a.z, b.z)}; \
    }
WIDE_VEC3_BY_PARTS(add)
WIDE_VEC3_BY_PARTS(sub)
WIDE_VEC3_BY_PARTS(mul)
WIDE_VEC3_BY_PARTS(min)
WIDE_VEC3_BY_PARTS(max)
WIDE_VEC3_BY_PARTS(flip_sign)
#undef WIDE_VEC3_BY_PARTS

WIDE_INLINE wide_vec3 wide_vec3_select(wide_mask mask, wide_vec3 a, wide_vec3 b)
{
    return (wide_vec3){wide_select(mask, a.x, b.x), wide_select(mask, a.y, b.y), wide_select(mask, a.z, b.z)};
}

WIDE_INLINE wide_vec3 wide_vec3_keep(wide_mask mask, wide_vec3 a)
{
    return (wide_vec3){wide_keep(mask, a.x), wide_keep(mask, a.y), wide_keep(mask, a.z)};
}

WIDE_INLINE wide_mask wide_vec3_equal(wide_vec3 a, wide_vec3 b)
{
    return wide_and(wide_and(wide_equal(a.x, b.x), wide_equal(a.y, b.y)), wide_equal(a.z, b.z));
}

WIDE_INLINE wide_mask wide_all_at_most(wide_vec3 a, wide_vec3 b)
{
    return wide_and(wide_and(wide_less_equal(a.x, b.x), wide_less_equal(a.y, b.y)), wide_less_equal(a.z, b.z));
}

WIDE_INLINE wide_vec3 wide_scale(wide_vec3 a, wide s) { return wide_vec3_mul(a, wide_vec3_all(s)); }
/* a + b s and a - b s. */
WIDE_INLINE wide_vec3 wide_add_scaled(wide_vec3 a, wide_vec3 b, wide s) { return wide_vec3_add(a, wide_scale(b, s)); }
WIDE_INLINE wide_vec3 wide_sub_scaled(wide_vec3 a, wide_vec3 b, wide s) { return wide_vec3_sub(a, wide_scale(b, s)); }

WIDE_INLINE wide min_component(wide_vec3 a) { return wide_min(wide_min(a.x, a.y), a.z); }
WIDE_INLINE wide max_component(wide_vec3 a) { return wide_max(wide_max(a.x, a.y), a.z); }

WIDE_INLINE wide wide_dot(wide_vec3 a, wide_vec3 b)
{
    return wide_add(wide_add(wide_mul(a.x, b.x), wide_mul(a.y, b.y)), wide_mul(a.z, b.z));
}

WIDE_INLINE wide_vec3 wide_cross(wide_vec3 a, wide_vec3 b)
{
    return (wide_vec3){wide_sub(wide_mul(a.y, b.z), wide_mul(a.z, b.y)),
                       wide_sub(wide_mul(a.z, b.x), wide_mul(a.x, b.z)),
                       wide_sub(wide_mul(a.x, b.y), wide_mul(a.y, b.x))};
}

WIDE_INLINE wide wide_length_squared(wide_vec3 a) { return wide_dot(a, a); }
WIDE_INLINE wide wide_length(wide_vec3 a) { return wide_sqrt(wide_dot(a, a)); }

/* Loads from three float columns, one per axis. */
WIDE_INLINE wide_vec3 wide_vec3_load(const float *x, const float *y, const float *z, size_t first)
{
    return (wide_vec3){wide_load(x + first), wide_load(y + first), wide_load(z + first)};
}

WIDE_INLINE void wide_vec3_store(float *x, float *y, float *z, size_t first, wide_vec3 a)
{
    wide_store(x + first, a.x);
    wide_store(y + first, a.y);
    wide_store(z + first, a.z);
}

#endif
