/* A contact's Jacobian and inverse effective mass matrix K = J M^-1 J^T, one contact per lane.
 *
 * The contact basis has the normal as z, and its origin at the centre of the manifold. There, b's velocity relative to
 * a's has six components, in two blocks:
 *
 *     normal    (angular x, angular y, linear z)    opens or closes the points
 *     tangent   (linear x, linear y, angular z)     sliding and twisting, which friction resists
 *
 * All of a manifold's points lie in one plane. A point at (x, y) in it has the lever (lx, ly) = (y, -x), which is its
 * offset crossed with the normal. It separates at (lx, ly, 1) . normal, and an impulse j there is the generalised
 * impulse j (lx, ly, 1). So the points are solved in the 3 by 3 normal block, and the bodies' velocities are read and
 * written once per contact instead of once per point. */
#ifndef CAROM_SOLVER_CONTACT_FRAME_H
#define CAROM_SOLVER_CONTACT_FRAME_H

#include "narrowphase/contact/patch.h"
#include "simd/vec2.h"
#include "solver/jacobian.h"

typedef struct wide_contact_frame {
    wide_axes basis;
    wide_anchors anchors;
} wide_contact_frame;

/* b's velocity relative to a's, or an impulse on b. */
typedef struct wide_contact_vector {
    wide_vec3 normal, tangent;
} wide_contact_vector;

WIDE_INLINE wide_contact_vector contact_velocity(const wide_contact_frame *frame, wide_motion a, wide_motion b)
{
    const wide_vec3 linear = wide_into_axes(frame->basis, relative_velocity(&frame->anchors, a, b));
    const wide_vec3 angular = wide_into_axes(frame->basis, wide_vec3_sub(b.angular, a.angular));
    return (wide_contact_vector){{angular.x, angular.y, linear.z}, {linear.x, linear.y, angular.z}};
}

/* Applies the impulse to b, and its opposite to a. `has_torque` is false if its angular parts are all zero. */
WIDE_INLINE void apply_impulse(const wide_contact_frame *frame, wide_contact_vector impulse, bool has_torque,
                               wide_motion *a, wide_motion *b)
{
    const wide_vec3 linear =
        wide_out_of_axes(frame->basis, (wide_vec3){impulse.tangent.x, impulse.tangent.y, impulse.normal.z});
    const wide_vec3 torque =
        wide_out_of_axes(frame->basis, (wide_vec3){impulse.normal.x, impulse.normal.y, impulse.tangent.z});
    apply_impulse_at_anchors(&frame->anchors, (wide_motion){linear, torque}, has_torque, a, b);
}

/* The separating speed at a point, given the normal block of the velocity. */
WIDE_INLINE wide at_lever(wide_vec3 normal, wide lever_x, wide lever_y)
{
    return wide_add(normal.z, wide_add(wide_mul(normal.x, lever_x), wide_mul(normal.y, lever_y)));
}

/* K, in blocks: the change of the contact velocity per unit impulse. */
typedef struct wide_contact_matrix {
    wide_symmetric normal;
    wide_axes tangent_by_normal; /* one row per tangent component */
    wide_symmetric tangent;
} wide_contact_matrix;

WIDE_INLINE wide_contact_matrix contact_matrix_of(const wide_contact_frame *frame)
{
    const wide_axes axes = frame->basis;
    const jacobian_row x = row_along(&frame->anchors, axes.x), y = row_along(&frame->anchors, axes.y),
                       n = row_along(&frame->anchors, axes.z);
    const jacobian_row about_x = row_of(&frame->anchors, axes.x, axes.x),
                       about_y = row_of(&frame->anchors, axes.y, axes.y);
    const jacobian_row about_n = row_of(&frame->anchors, axes.z, axes.z);
    return (wide_contact_matrix){
        .normal = {angular_inverse_mass(about_x, about_x), angular_inverse_mass(about_y, about_y),
                   wide_add(angular_inverse_mass(n, n), linear_inverse_mass(&frame->anchors, axes.z, axes.z)),
                   angular_inverse_mass(about_x, about_y), angular_inverse_mass(about_x, n),
                   angular_inverse_mass(about_y, n)},
        .tangent_by_normal =
            {{angular_inverse_mass(x, about_x), angular_inverse_mass(x, about_y),
              wide_add(angular_inverse_mass(x, n), linear_inverse_mass(&frame->anchors, axes.x, axes.z))},
             {angular_inverse_mass(y, about_x), angular_inverse_mass(y, about_y),
              wide_add(angular_inverse_mass(y, n), linear_inverse_mass(&frame->anchors, axes.y, axes.z))},
             {angular_inverse_mass(about_n, about_x), angular_inverse_mass(about_n, about_y),
              angular_inverse_mass(about_n, n)}},
        .tangent = {wide_add(angular_inverse_mass(x, x), linear_inverse_mass(&frame->anchors, axes.x, axes.x)),
                    wide_add(angular_inverse_mass(y, y), linear_inverse_mass(&frame->anchors, axes.y, axes.y)),
                    angular_inverse_mass(about_n, about_n),
                    wide_add(angular_inverse_mass(x, y), linear_inverse_mass(&frame->anchors, axes.x, axes.y)),
                    angular_inverse_mass(x, about_n), angular_inverse_mass(y, about_n)},
    };
}

/* The change of the normal block of the velocity per unit impulse at a point. */
WIDE_INLINE wide_vec3 normal_change_by_point(const wide_symmetric *normal, wide lever_x, wide lever_y)
{
    return (wide_vec3){at_lever((wide_vec3){normal->xx, normal->xy, normal->xz}, lever_x, lever_y),
                       at_lever((wide_vec3){normal->xy, normal->yy, normal->yz}, lever_x, lever_y),
                       at_lever((wide_vec3){normal->xz, normal->yz, normal->zz}, lever_x, lever_y)};
}

/* The scale of a body's inverse mass at an arm, over the directions that its axis locks leave free. */
WIDE_INLINE wide typical_inverse_mass(const wide_inverse_mass *body, wide_vec3 arm)
{
    const wide moving = inverse_mass_trace(body);
    return wide_select(wide_greater(moving, wide_zero()), moving,
                       wide_mul(inverse_inertia_trace(body), wide_length_squared(arm)));
}

/* 1 / K for a point's normal row. It is zero for an absent point, and for one that axis locks hold along the normal: K
 * is then only rounding, and its inverse would launch the body. */
WIDE_INLINE wide effective_mass_at_point(const wide_contact_frame *frame, wide inverse_mass, wide gap)
{
    const wide_anchors *const anchors = &frame->anchors;
    const wide typical =
        wide_add(typical_inverse_mass(&anchors->a, anchors->arm_a), typical_inverse_mass(&anchors->b, anchors->arm_b));
    return wide_keep(wide_and(is_present(gap), wide_greater(inverse_mass, wide_times(typical, 1e-4f))),
                     wide_inverse_or_zero(inverse_mass));
}

/* One effective mass for two rows that share a circular limit: 1 over the larger eigenvalue of their K. With a mass
 * per row, a clamped impulse would not oppose the sliding velocity, and a sliding box would curve. */
WIDE_INLINE wide effective_mass_in_plane(wide_symmetric matrix)
{
    const wide mean = wide_times(wide_add(matrix.xx, matrix.yy), 0.5f), half_difference = wide_sub(matrix.xx, mean);
    const wide inverse_mean = wide_inverse_or_zero(mean); /* scaled first, or squares would leave a float's range */
    const wide spread = wide_sqrt(
        wide_add(wide_square(wide_mul(half_difference, inverse_mean)), wide_square(wide_mul(matrix.xy, inverse_mean))));
    return wide_div(inverse_mean, wide_add(wide_one(), spread));
}

/* solve_clamped for two rows whose impulse is limited to a disc, as by the friction cone. */
WIDE_INLINE wide_vec2 solve_in_circle(wide_vec2 *impulse, wide_vec2 rate, wide mass, wide radius)
{
    const wide x = wide_sub_product(impulse->x, mass, rate.x), y = wide_sub_product(impulse->y, mass, rate.y);
    const wide length = wide_vec2_length((wide_vec2){x, y});
    const wide scale = wide_min(wide_div(radius, length), wide_one());
    const wide_vec2 old = *impulse;
    *impulse = (wide_vec2){wide_mul(x, scale), wide_mul(y, scale)};
    return (wide_vec2){wide_sub(impulse->x, old.x), wide_sub(impulse->y, old.y)};
}

/* Takes the inverse mass from each side that the contact editor has made immovable. These are the pairs' flags. */
void WIDE_NAME(crm_fix_immovable_sides)(const wide_index *flags, wide_anchors *anchors);

#endif
