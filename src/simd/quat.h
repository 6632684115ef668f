/* One unit quaternion per lane. */
#ifndef CAROM_SIMD_QUAT_H
#define CAROM_SIMD_QUAT_H

#include "simd/matrix.h"

typedef wide_quad wide_quat;

WIDE_INLINE wide_quat wide_quat_splat(carom_quat q)
{
    return (wide_quat){wide_splat(q.x), wide_splat(q.y), wide_splat(q.z), wide_splat(q.w)};
}

WIDE_INLINE wide_quat wide_quat_inverse(wide_quat q) { return wide_quad_of(wide_vec3_neg(wide_xyz(q)), q.w); }

WIDE_INLINE wide_quat wide_quat_select(wide_mask mask, wide_quat a, wide_quat b)
{
    return wide_quad_of(wide_vec3_select(mask, wide_xyz(a), wide_xyz(b)), wide_select(mask, a.w, b.w));
}

/* Applies b first, then a. */
WIDE_INLINE wide_quat wide_quat_mul(wide_quat a, wide_quat b)
{
    const wide_vec3 u = wide_xyz(a), v = wide_xyz(b);
    return wide_quad_of(wide_vec3_add(wide_add_scaled(wide_scale(v, a.w), u, b.w), wide_cross(u, v)),
                        wide_sub(wide_mul(a.w, b.w), wide_dot(u, v)));
}

/* Removes rounding drift from a nearly unit quaternion, by one Newton step for 1 / length. */
WIDE_INLINE wide_quat wide_quat_renormalize(wide_quat q)
{
    const wide squared = wide_add(wide_length_squared(wide_xyz(q)), wide_square(q.w));
    const wide scale = wide_sub(wide_splat(1.5f), wide_times(squared, 0.5f));
    return wide_quad_of(wide_scale(wide_xyz(q), scale), wide_mul(q.w, scale));
}

WIDE_INLINE wide_vec3 wide_rotate(wide_quat q, wide_vec3 v)
{
    const wide_vec3 once = wide_cross(wide_xyz(q), v), twice = wide_vec3_add(once, once);
    return wide_vec3_add(wide_add_scaled(v, twice, q.w), wide_cross(wide_xyz(q), twice));
}

WIDE_INLINE wide_vec3 wide_unrotate(wide_quat q, wide_vec3 v) { return wide_rotate(wide_quat_inverse(q), v); }

WIDE_INLINE wide_axes wide_axes_of(wide_quat q)
{
    const wide x2 = wide_add(q.x, q.x), y2 = wide_add(q.y, q.y), z2 = wide_add(q.z, q.z);
    const wide xx = wide_mul(q.x, x2), yy = wide_mul(q.y, y2), zz = wide_mul(q.z, z2);
    const wide xy = wide_mul(q.x, y2), xz = wide_mul(q.x, z2), yz = wide_mul(q.y, z2);
    const wide wx = wide_mul(q.w, x2), wy = wide_mul(q.w, y2), wz = wide_mul(q.w, z2);
    return (wide_axes){
        {wide_sub(wide_one(), wide_add(yy, zz)), wide_add(xy, wz), wide_sub(xz, wy)},
        {wide_sub(xy, wz), wide_sub(wide_one(), wide_add(xx, zz)), wide_add(yz, wx)},
        {wide_add(xz, wy), wide_sub(yz, wx), wide_sub(wide_one(), wide_add(xx, yy))},
    };
}

#endif
