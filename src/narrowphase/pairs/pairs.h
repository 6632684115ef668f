/* The specialised kernels of the shape pairs, and the helpers that they share. */
#ifndef CAROM_NARROWPHASE_PAIRS_PAIRS_H
#define CAROM_NARROWPHASE_PAIRS_PAIRS_H

#include "core/assert.h"
#include "narrowphase/pairs/manifold.h"

typedef void pair_kernel(const wide_shape_pair *pair, wide_manifold *manifold);

pair_kernel WIDE_NAME(crm_sphere_sphere), WIDE_NAME(crm_sphere_capsule), WIDE_NAME(crm_sphere_box);
pair_kernel WIDE_NAME(crm_sphere_frustum), WIDE_NAME(crm_sphere_tapered_capsule);
pair_kernel WIDE_NAME(crm_capsule_capsule), WIDE_NAME(crm_capsule_box), WIDE_NAME(crm_box_box);

/* A bound on the error of a few roundings, as a fraction of the lengths that a result was computed from. */
#define ROUNDING 4e-7f
/* A vector with a smaller squared length is too near underflow to be normalised. */
#define MIN_SQUARED_LENGTH 1e-30f
/* Two directions are parallel if their squared sine is less: their cross product would be mostly rounding. */
#define PARALLEL_SINE_SQUARED 1e-12f

WIDE_INLINE wide sum_of_components(wide_vec3 a) { return wide_add(wide_add(a.x, a.y), a.z); }
WIDE_INLINE wide clamp_within(wide a, wide half) { return wide_clamp(a, wide_neg(half), half); }
/* How far a lies outside [-half, half], with a's sign. */
WIDE_INLINE wide excess_over(wide a, wide half) { return wide_sub(a, clamp_within(a, half)); }

/* Divides each component, rather than multiplying by a reciprocal, so that a vector along an axis gives exactly that
 * axis. */
WIDE_INLINE wide_vec3 divided_by(wide_vec3 a, wide length)
{
    return (wide_vec3){wide_div(a.x, length), wide_div(a.y, length), wide_div(a.z, length)};
}

/* A candidate axis: a unit direction from a to b, and the separation along it, which may be negative. */
typedef struct separating_axis {
    wide_vec3 normal;
    wide separation;
} separating_axis;

WIDE_INLINE separating_axis separating_axis_select(wide_mask mask, separating_axis a, separating_axis b)
{
    return (separating_axis){wide_vec3_select(mask, a.normal, b.normal), wide_select(mask, a.separation, b.separation)};
}

/* The candidate, if its separation exceeds the current one's by more than the margin. */
WIDE_INLINE separating_axis better_axis(separating_axis current, separating_axis candidate, wide margin)
{
    return separating_axis_select(wide_greater(wide_sub(candidate.separation, margin), current.separation), candidate,
                                  current);
}

/* The direction and length of the vector between two closest points, or `otherwise` where they coincide. */
WIDE_INLINE separating_axis axis_along(wide_vec3 between, separating_axis otherwise)
{
    const wide squared = wide_length_squared(between), length = wide_sqrt(squared);
    return separating_axis_select(wide_greater(squared, wide_splat(MIN_SQUARED_LENGTH)),
                                  (separating_axis){divided_by(between, length), length}, otherwise);
}

WIDE_INLINE void set_point(wide_manifold *manifold, size_t index, wide_mask present, wide_vec3 point, wide gap)
{
    CRM_ASSERT(index < CAROM_MAX_MANIFOLD_POINTS);
    manifold->point[index] = wide_vec3_keep(present, point);
    manifold->gap[index] = wide_select(present, gap, wide_splat(CRM_NO_GAP));
}

WIDE_INLINE void clear_points_from(wide_manifold *manifold, size_t first)
{
    WIDE_UNROLL
    for (size_t index = first; index < CAROM_MAX_MANIFOLD_POINTS; index++) {
        manifold->point[index] = wide_vec3_zero();
        manifold->gap[index] = wide_splat(CRM_NO_GAP);
    }
}

/* Sets the whole manifold where a is a sphere. The separation is between the surfaces. */
WIDE_INLINE void set_sphere_manifold(const wide_shape_pair *pair, wide_vec3 normal, wide separation,
                                     wide_manifold *manifold)
{
    const wide_vec3 point = wide_scale(normal, pair->a.radius);
    set_point(manifold, 0, wide_less_equal(separation, pair->reach), point, separation);
    clear_points_from(manifold, 1);
    manifold->normal = normal;
    manifold->separation = separation;
}

#endif
