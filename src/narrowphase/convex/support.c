/* Gathers shapes into support maps, and evaluates the support functions that support.h defines. */
#include "narrowphase/convex/support.h"

#include "core/assert.h"

/* A pair's tolerance is the sum of these fractions: of the smaller shape's extent, and of the whole pair's span. */
#define GJK_PRECISION 2e-6f
#define GJK_ROUNDING 1.5e-7f

WIDE_INLINE wide_quad read_ends(const wide_detail *detail)
{
    wide_records sources;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) sources.at[lane] = (char *)detail->source[lane];
    return wide_read(sources, offsetof(carom_shape, ends));
}

WIDE_INLINE void prepare_triangle(const wide_vec3 corner[3], support_map *prepared)
{
    const wide_vec3 area = wide_cross(wide_vec3_sub(corner[1], corner[0]), wide_vec3_sub(corner[2], corner[0]));
    prepared->normal = wide_out_of_axes(prepared->axes, unit_or(area, wide_vec3_zero()));
    for (size_t i = 0; i < 3; i++) prepared->vertex[i] = wide_out_of_axes(prepared->axes, corner[i]);
    const wide zero = wide_zero(), one = wide_one();
    prepared->axes = (wide_axes){{one, zero, zero}, {zero, one, zero}, {zero, zero, one}};
    const wide_vec3 low = wide_vec3_min(wide_vec3_min(corner[0], corner[1]), corner[2]);
    const wide_vec3 high = wide_vec3_max(wide_vec3_max(corner[0], corner[1]), corner[2]);
    prepared->radius = zero;
    prepared->extent = prepared->size = wide_times(wide_length(wide_vec3_sub(high, low)), 0.5f);
}

void WIDE_NAME(crm_prepare_support)(crm_shape_kind kind, const wide_shape *shape, support_map *prepared)
{
    CRM_ASSERT(!crm_kind_has_detail(kind) || shape->detail);
    prepared->kind = kind;
    prepared->axes = wide_axes_of(shape->rotation);
    if (kind == CRM_TRIANGLE) {
        prepare_triangle(shape->detail->corner, prepared);
        return;
    }
    prepared->half = shape->core;
    prepared->radius = shape->radius;
    prepared->extent = wide_add(wide_length(shape->core), shape->radius);
    prepared->size = wide_add(min_component(shape->core), shape->radius);
    if (!crm_kind_has_detail(kind)) return;

    wide_floats sizes;
    WIDE_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) sizes.of[lane] = shape->detail->source[lane]->inner_radius;
    prepared->size = wide_join(sizes.of);
    if (kind == CRM_HULL)
        WIDE_NAME(crm_read_hulls)(shape->detail->source, &prepared->transposed, &prepared->hulls);
    else
        prepared->ends = read_ends(shape->detail);
}

void WIDE_NAME(crm_prepare_support_pair)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                         support_pair *prepared)
{
    const support_map *const a = &prepared->a, *const b = &prepared->b;
    WIDE_NAME(crm_prepare_support)(kind_a, &pair->a, &prepared->a);
    WIDE_NAME(crm_prepare_support)(kind_b, &pair->b, &prepared->b);
    prepared->is_curved = has_ends(kind_a) || has_ends(kind_b);
    prepared->offset = pair->offset;
    prepared->radii = wide_add(a->radius, b->radius);
    prepared->size = wide_min(a->size, b->size);
    const wide span = wide_add(wide_add(a->extent, b->extent), wide_length(pair->offset));
    prepared->tolerance =
        wide_add(wide_times(wide_min(a->extent, b->extent), GJK_PRECISION), wide_times(span, GJK_ROUNDING));
}

WIDE_INLINE wide_vec3 support_of_triangle(const wide_vec3 corner[3], wide_vec3 direction)
{
    const wide second = wide_dot(wide_vec3_sub(corner[1], corner[0]), direction),
               third = wide_dot(wide_vec3_sub(corner[2], corner[0]), direction);
    return wide_vec3_select(wide_greater(third, wide_max(second, wide_zero())), corner[2],
                            wide_vec3_select(wide_greater(second, wide_zero()), corner[1], corner[0]));
}

WIDE_NO_INLINE void WIDE_NAME(crm_support_of_curved)(const support_map *shape, const wide_vec3 *direction,
                                                     wide_vec3 *point)
{
    *point = support_of_ends(shape, *direction).first;
}

WIDE_NO_INLINE static void rotated_support(const support_map *shape, const wide_vec3 *direction, wide_vec3 *point)
{
    *point = wide_out_of_axes(shape->axes, support_of_primitive(shape, wide_into_axes(shape->axes, *direction)));
}

/* In world axes, as is the direction. */
WIDE_INLINE void core_support(const support_map *shape, const wide_vec3 *direction, uint32_t lane_bits,
                              wide_vec3 *point)
{
    if (shape->kind == CRM_HULL)
        WIDE_NAME(crm_hull_support)(&shape->hulls, &shape->axes, direction, lane_bits, point);
    else if (shape->kind == CRM_TRIANGLE)
        *point = support_of_triangle(shape->vertex, *direction);
    else if (shape->kind == CRM_SPHERE)
        *point = wide_vec3_zero();
    else
        rotated_support(shape, direction, point);
}

void WIDE_NAME(crm_minkowski_support)(const support_pair *pair, const wide_vec3 *direction, uint32_t lane_bits,
                                      minkowski_point *point)
{
    const wide_vec3 backwards = wide_vec3_neg(*direction);
    core_support(&pair->b, &backwards, lane_bits, &point->at);
    core_support(&pair->a, direction, lane_bits, &point->on_a);
    point->at = wide_vec3_sub(point->on_a, wide_vec3_add(pair->offset, point->at));
}

void WIDE_NAME(crm_convex_support)(crm_shape_kind kind, const wide_shape *shape, const wide_vec3 *direction,
                                   wide_vec3 *point)
{
    support_map prepared;
    wide_vec3 on_core;
    WIDE_NAME(crm_prepare_support)(kind, shape, &prepared);
    core_support(&prepared, direction, WIDE_ALL_BITS, &on_core);
    *point = wide_add_scaled(on_core, *direction, prepared.radius);
}
