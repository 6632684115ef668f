/* One body per lane: gathering and scattering its columns, and its inverse mass and inertia in world axes.
 *
 *     I^-1 = R diag(1 / moments) R^T,    dv = M^-1 P,    dw = I^-1 L
 *
 * R is the rotation of the principal frame, P an impulse, and L an angular impulse. */
#ifndef CAROM_BODY_WIDE_BODY_H
#define CAROM_BODY_WIDE_BODY_H

#include "body/bodies.h"
#include "simd/index.h"
#include "simd/quat.h"

typedef struct wide_motion {
    wide_vec3 linear, angular;
} wide_motion;

WIDE_INLINE wide_motion wide_read_motion(wide_records motions)
{
    return (wide_motion){wide_xyz(wide_read(motions, offsetof(crm_motion, linear))),
                         wide_xyz(wide_read(motions, offsetof(crm_motion, angular)))};
}

WIDE_INLINE void wide_write_motion(wide_records motions, wide_motion motion)
{
    wide_write(motions, offsetof(crm_motion, linear), wide_quad_of(motion.linear, wide_zero()));
    wide_write(motions, offsetof(crm_motion, angular), wide_quad_of(motion.angular, wide_zero()));
}

WIDE_INLINE wide_motion wide_motion_add(wide_motion a, wide_motion b)
{
    return (wide_motion){wide_vec3_add(a.linear, b.linear), wide_vec3_add(a.angular, b.angular)};
}

WIDE_INLINE wide_motion wide_motion_sub(wide_motion a, wide_motion b)
{
    return (wide_motion){wide_vec3_sub(a.linear, b.linear), wide_vec3_sub(a.angular, b.angular)};
}

WIDE_INLINE wide_motion wide_motion_scale(wide_motion a, wide s)
{
    return (wide_motion){wide_scale(a.linear, s), wide_scale(a.angular, s)};
}

WIDE_INLINE wide_motion wide_motion_select(wide_mask mask, wide_motion a, wide_motion b)
{
    return (wide_motion){wide_vec3_select(mask, a.linear, b.linear), wide_vec3_select(mask, a.angular, b.angular)};
}

/* The velocity or displacement of the point at `arm`, its offset from the centre of mass: v + w x arm. */
WIDE_INLINE wide_vec3 wide_motion_at(wide_motion motion, wide_vec3 arm)
{
    return wide_vec3_add(motion.linear, wide_cross(motion.angular, arm));
}

typedef struct wide_inertia {
    wide_vec3 inverse_moments;
    wide inverse_mass;
    wide_quat axes;
} wide_inertia;

WIDE_INLINE wide_inertia wide_read_inertia(wide_records inertias)
{
    const wide_quad inverses = wide_read(inertias, offsetof(crm_inertia, inverse_moments));
    return (wide_inertia){wide_xyz(inverses), inverses.w, wide_read(inertias, offsetof(crm_inertia, axes))};
}

typedef struct wide_inverse_mass {
    wide_vec3 linear;
    wide_symmetric angular;
} wide_inverse_mass;

WIDE_INLINE wide_inverse_mass wide_read_inverse_mass(wide_records inverse_masses)
{
    const wide_quad first = wide_read(inverse_masses, 0),
                    second = wide_read(inverse_masses, offsetof(crm_inverse_mass, yy));
    return (wide_inverse_mass){
        wide_xyz(first),
        {first.w, second.x, second.y, second.z, second.w, wide_read(inverse_masses, offsetof(crm_inverse_mass, zz)).w}};
}

WIDE_INLINE void wide_write_inverse_mass(wide_records inverse_masses, wide_inverse_mass inverse_mass)
{
    const wide_symmetric m = inverse_mass.angular;
    wide_write(inverse_masses, 0, wide_quad_of(inverse_mass.linear, m.xx));
    wide_write(inverse_masses, offsetof(crm_inverse_mass, yy), (wide_quad){m.yy, m.zz, m.xy, m.xz});
    wide_write(inverse_masses, offsetof(crm_inverse_mass, zz), (wide_quad){m.zz, m.xy, m.xz, m.yz});
}

/* The change of velocity that an impulse and an angular impulse cause. */
WIDE_INLINE wide_motion wide_velocity_change(const wide_inverse_mass *inverse_mass, wide_vec3 impulse,
                                             wide_vec3 angular_impulse)
{
    return (wide_motion){wide_vec3_mul(inverse_mass->linear, impulse),
                         wide_symmetric_times(inverse_mass->angular, angular_impulse)};
}

/* Locks rotation about x in an inverse inertia tensor, and permutes the axes so that the next call locks y. A lock is a
 * constraint, whose reaction torque cancels any rotation about x. Eliminating that torque leaves the Schur complement.
 * Zeroing the row and column alone would leave too little inertia about the free axes. */
WIDE_INLINE wide_symmetric lock_next_axis(wide_symmetric m, wide_mask locked)
{
    const wide pivot = wide_inverse_or_zero(m.xx), y = wide_mul(m.xy, pivot), z = wide_mul(m.xz, pivot);
    const wide_mask unlocked = wide_not(locked);
    return (wide_symmetric){
        .xx = wide_select(locked, wide_max(wide_sub_product(m.yy, y, m.xy), wide_zero()), m.yy),
        .yy = wide_select(locked, wide_max(wide_sub_product(m.zz, z, m.xz), wide_zero()), m.zz),
        .zz = wide_keep(unlocked, m.xx),
        .xy = wide_select(locked, wide_sub_product(m.yz, y, m.xz), m.yz),
        .xz = wide_keep(unlocked, m.xy),
        .yz = wide_keep(unlocked, m.xz),
    };
}

/* `value` along each of the linear axes that the bodies' flags leave free, and zero along the others. */
WIDE_INLINE wide_vec3 wide_along_free_axes(const uint32_t *flags, wide_vec3 value)
{
    return (wide_vec3){wide_keep(wide_not(wide_has_flag(flags, CAROM_LOCK_LINEAR_X)), value.x),
                       wide_keep(wide_not(wide_has_flag(flags, CAROM_LOCK_LINEAR_Y)), value.y),
                       wide_keep(wide_not(wide_has_flag(flags, CAROM_LOCK_LINEAR_Z)), value.z)};
}

/* `axes` are the principal ones, and may be NULL if each body's three moments are equal. */
WIDE_INLINE wide_inverse_mass wide_inverse_mass_along(wide_inertia inertia, const wide_axes *axes,
                                                      const uint32_t *flags)
{
    /* Only the difference from the middle moment is rotated, so that a sphere's tensor stays exactly diagonal. */
    const wide middle = inertia.inverse_moments.y;
    const wide_vec3 excess = wide_vec3_sub(inertia.inverse_moments, wide_vec3_all(middle));
    wide_symmetric m = {middle, middle, middle, wide_zero(), wide_zero(), wide_zero()};
    if (axes) m = wide_symmetric_add(wide_symmetric_along(*axes, excess), m);

    const wide_mask x = wide_has_flag(flags, CAROM_LOCK_ANGULAR_X), y = wide_has_flag(flags, CAROM_LOCK_ANGULAR_Y),
                    z = wide_has_flag(flags, CAROM_LOCK_ANGULAR_Z);
    if (wide_any(wide_or(wide_or(x, y), z))) m = lock_next_axis(lock_next_axis(lock_next_axis(m, x), y), z);
    return (wide_inverse_mass){wide_along_free_axes(flags, wide_vec3_all(inertia.inverse_mass)), m};
}

WIDE_INLINE wide_inverse_mass wide_inverse_mass_of(wide_inertia inertia, wide_quat rotation, const uint32_t *flags)
{
    const wide_axes axes = wide_axes_of(wide_quat_mul(rotation, inertia.axes));
    return wide_inverse_mass_along(inertia, &axes, flags);
}

WIDE_INLINE wide_index wide_body_rows(const crm_bodies *bodies, wide_index slots)
{
    uint32_t rows[WIDE_LANES];
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) rows[lane] = crm_body_row(bodies, slots.of[lane]);
    return wide_index_of(rows);
}

/* The vector from a's centre of mass to b's. It is the only double-precision operation that a pair needs. */
WIDE_INLINE wide_vec3 wide_centre_offset(const crm_bodies *bodies, wide_index a, wide_index b)
{
    const wide_records from = WIDE_AT(bodies->position, a.of), to = WIDE_AT(bodies->position, b.of);
    return wide_xyz(wide_subtract_doubles(to.at, from.at));
}

#endif
