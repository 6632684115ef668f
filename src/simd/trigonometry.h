/* Sine, cosine, atan2 and the exponential map, by range reduction and Taylor series. libm is not used, because its last
 * bits differ between systems. */
#ifndef CAROM_SIMD_TRIGONOMETRY_H
#define CAROM_SIMD_TRIGONOMETRY_H

#include "simd/quat.h"

/* Rounds to the nearest integer, for |a| below 2^22. Adding 1.5 * 2^23 leaves no bits for a fraction. */
WIDE_INLINE wide wide_round(wide a)
{
    const wide magic = wide_splat(12582912.0f);
    return wide_sub(wide_add(a, magic), magic);
}

typedef struct wide_half_angle {
    wide sine, cosine;
} wide_half_angle;

/* One step of Horner's rule: coefficient + higher * x. */
WIDE_INLINE wide horner(wide x, wide higher, float coefficient)
{
    return wide_add_product(wide_splat(coefficient), higher, x);
}

/* sin(x) / x and cos(x), from the square of x. These Taylor series are accurate to 1e-7 up to pi / 2. */
WIDE_INLINE wide_half_angle sinc_and_cosine(wide xx)
{
    wide sine = wide_splat(-1.0f / 39916800.0f), cosine = wide_splat(1.0f / 479001600.0f);
    sine = horner(xx, horner(xx, horner(xx, sine, 1.0f / 362880), -1.0f / 5040), 1.0f / 120);
    sine = horner(xx, horner(xx, sine, -1.0f / 6), 1);
    cosine = horner(xx, horner(xx, horner(xx, cosine, -1.0f / 3628800), 1.0f / 40320), -1.0f / 720);
    cosine = horner(xx, horner(xx, horner(xx, cosine, 1.0f / 24), -0.5f), 1);
    return (wide_half_angle){sine, cosine};
}

/* The sine and cosine of half the angle, or the negatives of both, which give the same rotation. */
WIDE_INLINE wide_half_angle wide_half_angle_of(wide angle)
{
    wide x = wide_times(angle, 0.5f);
    const wide_mask is_small = wide_less(wide_abs(x), wide_splat(1.5f));
    if (!wide_all(is_small)) {
        /* Subtract the nearest multiple of pi. Pi is split in two, so that its first part times an integer is exact. */
        const wide multiple = wide_round(wide_times(x, 0.318309886f));
        const wide reduced =
            wide_sub(wide_sub(x, wide_times(multiple, 3.140625f)), wide_times(multiple, 9.67653589793e-4f));
        x = wide_select(is_small, x, wide_clamp(reduced, wide_splat(-1.6f), wide_splat(1.6f)));
    }
    const wide_half_angle series = sinc_and_cosine(wide_square(x));
    return (wide_half_angle){wide_mul(series.sine, x), series.cosine};
}

/* sin(length / 2) / length and cos(length / 2), from the square of a length above 1. Few bodies turn so far. */
void WIDE_NAME(crm_large_half_angle)(wide squared, wide_half_angle *half);

/* The exponential map: the rotation about the vector, by its length in radians. */
WIDE_INLINE wide_quat wide_quat_from_rotation_vector(wide_vec3 angle)
{
    /* An angle that needs no range reduction needs no square root either. */
    const wide squared = wide_length_squared(angle);
    const wide_mask is_small = wide_less(squared, wide_splat(9));
    const wide_half_angle series = sinc_and_cosine(wide_times(wide_keep(is_small, squared), 0.25f));
    wide scale = wide_times(series.sine, 0.5f), cosine = series.cosine;
    if (!wide_all(is_small)) {
        wide_half_angle half;
        WIDE_NAME(crm_large_half_angle)(squared, &half);
        scale = wide_select(is_small, scale, half.sine);
        cosine = wide_select(is_small, cosine, half.cosine);
    }
    return wide_quad_of(wide_scale(angle, scale), cosine);
}

/* The angle of the point (x, y), from -pi to pi, and 0 at the origin. Accurate to 4e-7 rad. */
WIDE_INLINE wide wide_atan2(wide y, wide x)
{
    /* Reduce to the first octant, and halve the angle by tan(a / 2) = y / (x + r), so that a short series is enough. */
    const wide smaller = wide_min(wide_abs(x), wide_abs(y)), larger = wide_max(wide_abs(x), wide_abs(y));
    const wide t =
        wide_mul(smaller, wide_inverse_or_zero(wide_add(larger, wide_sqrt(wide_add(wide_square(x), wide_square(y))))));
    const wide tt = wide_square(t);
    wide series = horner(tt, horner(tt, horner(tt, wide_splat(-1.0f / 15), 1.0f / 13), -1.0f / 11), 1.0f / 9);
    series = horner(tt, horner(tt, horner(tt, horner(tt, series, -1.0f / 7), 1.0f / 5), -1.0f / 3), 1);

    wide angle = wide_mul(wide_add(t, t), series);
    angle = wide_select(wide_greater(wide_abs(y), wide_abs(x)), wide_sub(wide_splat(1.57079633f), angle), angle);
    angle = wide_select(wide_less(x, wide_zero()), wide_sub(wide_splat(3.14159265f), angle), angle);
    return wide_flip_sign(angle, y);
}

#endif
