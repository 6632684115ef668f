#include "narrowphase/contact/approach.h"

#include "narrowphase/convex/convex.h"

/* The part of a spin that moves a shape's surface: none for a sphere, and none about a round shape's axis. */
WIDE_INLINE wide_vec3 tumbling_of(uint32_t kind, const wide_placement *shape, wide_vec3 spin)
{
    if (kind == CRM_SPHERE) return wide_vec3_zero();
    if (kind == CRM_BOX || kind == CRM_HULL || kind == CRM_TRIANGLE) return spin;
    const wide_vec3 axis = wide_axes_of(shape->rotation).y;
    return wide_sub_scaled(spin, axis, wide_dot(spin, axis));
}

/* A side's part of the bend comes from the curved paths of its centre and its core, and from precession. */
WIDE_INLINE void add_side(wide_moving_shape moving, wide_vec3 direction, wide_vec3 relative_spin, wide plane_rate,
                          wide_approach_side *side, wide_approach *approach)
{
    const wide_placement *const shape = moving.placement;
    const wide rate = wide_length(moving.velocity->angular);
    approach->bend = wide_add_product(approach->bend, wide_square(rate), wide_length(shape->offset));
    side->rate = wide_vec3_zero();
    /* The plane often turns with the same side in every lane, such as the ground. */
    if (wide_all(wide_vec3_equal(relative_spin, wide_vec3_zero()))) return;
    *side = (wide_approach_side){wide_unrotate(shape->rotation, direction),
                                 wide_unrotate(shape->rotation, wide_cross(direction, relative_spin)),
                                 {shape->rotation, shape->core, shape->radius, moving.detail}};
    const wide swing = wide_mul(wide_length(relative_spin), wide_core_radius(shape));
    approach->swing = wide_add(approach->swing, swing);
    approach->bend = wide_add_product(approach->bend, swing, wide_add(rate, plane_rate));
}

void WIDE_NAME(crm_find_approach)(uint32_t kinds, wide_moving_shape a, wide_moving_shape b,
                                  const wide_vec3 *centre_offset, const wide_vec3 *normal, wide_approach *approach)
{
    const uint32_t kind_a = kinds / CRM_SHAPE_KINDS, kind_b = kinds % CRM_SHAPE_KINDS;
    const wide_vec3 spin_a = tumbling_of(kind_a, a.placement, a.velocity->angular),
                    spin_b = tumbling_of(kind_b, b.placement, b.velocity->angular);
    const wide size_a = wide_length_squared(a.placement->core), size_b = wide_length_squared(b.placement->core);
    const wide_mask follows_b = kind_b == CRM_PLANE ? wide_true() : wide_greater_equal(size_b, size_a);
    const wide_vec3 plane_spin = wide_vec3_select(follows_b, spin_b, spin_a);
    const wide plane_rate = wide_length(plane_spin);

    const wide_vec3 offset = wide_vec3_add(*centre_offset, wide_vec3_sub(b.placement->offset, a.placement->offset));
    const wide_vec3 velocity = wide_vec3_sub(wide_motion_at(*b.velocity, b.placement->offset),
                                             wide_motion_at(*a.velocity, a.placement->offset));
    approach->kinds = kinds;
    approach->speed =
        wide_neg(wide_add(wide_dot(*normal, velocity), wide_dot(wide_cross(plane_spin, *normal), offset)));
    approach->slide = wide_length(wide_vec3_sub(velocity, wide_cross(plane_spin, offset)));
    approach->swing = approach->bend = wide_zero();
    add_side(a, *normal, wide_vec3_sub(spin_a, plane_spin), plane_rate, &approach->a, approach);
    add_side(b, wide_vec3_neg(*normal), wide_vec3_sub(spin_b, plane_spin), plane_rate, &approach->b, approach);
    const wide precession = wide_length(wide_vec3_select(follows_b, b.velocity->angular, a.velocity->angular));
    const wide reach = wide_add(wide_length(offset), wide_sqrt(wide_min(size_a, size_b)));
    approach->bend =
        wide_add_product(approach->bend, plane_rate, wide_add_product(wide_length(velocity), precession, reach));
}

WIDE_INLINE wide growth_of(uint32_t kind, const wide_approach_side *side, wide time)
{
    if (wide_all(wide_vec3_equal(side->rate, wide_vec3_zero()))) return wide_zero();
    const wide_vec3 later = wide_add_scaled(side->direction, side->rate, time);
    if (!crm_kind_has_detail(kind))
        return wide_dot(wide_vec3_sub(wide_vec3_abs(later), wide_vec3_abs(side->direction)), side->shape.core);
    wide growth;
    WIDE_NAME(crm_support_growth)(kind, &side->shape, &side->direction, &later, &growth);
    return growth;
}

void WIDE_NAME(crm_linear_closing)(const wide_approach *approach, const wide *time, wide *closing)
{
    const wide growth = wide_add(growth_of(approach->kinds / CRM_SHAPE_KINDS, &approach->a, *time),
                                 growth_of(approach->kinds % CRM_SHAPE_KINDS, &approach->b, *time));
    *closing = wide_add_product(growth, approach->speed, *time);
}
