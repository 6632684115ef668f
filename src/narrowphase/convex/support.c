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

void WIDE_NAME(crm_prepare_support)(crm_shape_kind kind, const wide_shape *shape, support_map *prepared)
{
    CRM_ASSERT(!crm_kind_has_detail(kind) || shape->detail);
    prepared->kind = kind;
    prepared->axes = wide_axes_of(shape->rotation);
    if (kind == CRM_TRIANGLE) {
        const wide_vec3 *const corner = shape->detail->corner;
        for (size_t i = 0; i < 3; i++) prepared->vertex[i] = corner[i];
        const wide_vec3 low = wide_vec3_min(wide_vec3_min(corner[0], corner[1]), corner[2]);
        const wide_vec3 high = wide_vec3_max(wide_vec3_max(corner[0], corner[1]), corner[2]);
        prepared->half = wide_scale(wide_vec3_sub(high, low), wide_splat(0.5f));
        prepared->radius = wide_zero();
        prepared->extent = prepared->size = wide_length(prepared->half);
        return;
    }
    prepared->half = shape->core;
    prepared->radius = shape->radius;
    prepared->extent = wide_add(wide_length(shape->core), shape->radius);
    prepared->size = wide_add(min_component(shape->core), shape->radius);
    if (!crm_kind_has_detail(kind)) return;

    wide_floats sizes;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) sizes.of[lane] = shape->detail->source[lane]->inner_radius;
    prepared->size = wide_load(sizes.of);
    if (kind == CRM_HULL)
        read_hulls(shape->detail->source, &prepared->hulls);
    else
        prepared->ends = read_ends(shape->detail);
}

void WIDE_NAME(crm_prepare_support_pair)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                         support_pair *prepared)
{
    const support_map *const a = &prepared->a, *const b = &prepared->b;
    WIDE_NAME(crm_prepare_support)(kind_a, &pair->a, &prepared->a);
    WIDE_NAME(crm_prepare_support)(kind_b, &pair->b, &prepared->b);
    prepared->offset = pair->offset;
    prepared->radii = wide_add(a->radius, b->radius);
    prepared->size = wide_min(a->size, b->size);
    const wide span = wide_add(wide_add(a->extent, b->extent), wide_length(pair->offset));
    prepared->tolerance =
        wide_add(wide_times(wide_min(a->extent, b->extent), GJK_PRECISION), wide_times(span, GJK_ROUNDING));
}

WIDE_INLINE wide_vec3 support_of_hull(const wide_hull *hulls, wide_vec3 direction, uint32_t lane_bits)
{
    wide_records vertices;
    WIDE_NAME(crm_hull_support)(hulls, &direction, lane_bits, &vertices);
    return wide_xyz(wide_read(vertices, 0));
}

WIDE_INLINE wide_vec3 local_support(const support_map *shape, wide_vec3 direction, uint32_t lane_bits)
{
    switch (shape->kind) {
    case CRM_HULL: return support_of_hull(&shape->hulls, direction, lane_bits);
    case CRM_FRUSTUM:
    case CRM_TAPERED_CAPSULE: return support_of_ends(shape, direction).first;
    case CRM_TRIANGLE: return support_of_triangle(shape, direction).first;
    default: return wide_vec3_flip_sign(shape->half, direction); /* a box, or a capsule's segment */
    }
}

WIDE_INLINE wide_vec3 core_support(const support_map *shape, wide_vec3 direction, uint32_t lane_bits)
{
    if (shape->kind == CRM_SPHERE) return wide_vec3_zero();
    return wide_out_of_axes(shape->axes, local_support(shape, wide_into_axes(shape->axes, direction), lane_bits));
}

void WIDE_NAME(crm_minkowski_support)(const support_pair *pair, const wide_vec3 *direction, uint32_t lane_bits,
                                      minkowski_point *point)
{
    const wide_vec3 on_a = core_support(&pair->a, *direction, lane_bits);
    const wide_vec3 on_b = wide_vec3_add(pair->offset, core_support(&pair->b, wide_vec3_neg(*direction), lane_bits));
    *point = (minkowski_point){wide_vec3_sub(on_a, on_b), on_a};
}

void WIDE_NAME(crm_convex_support)(crm_shape_kind kind, const wide_shape *shape, const wide_vec3 *direction,
                                   wide_vec3 *point)
{
    support_map prepared;
    WIDE_NAME(crm_prepare_support)(kind, shape, &prepared);
    *point = wide_add_scaled(core_support(&prepared, *direction, WIDE_ALL_BITS), *direction, prepared.radius);
}

/* A hull's needs no vertex to be looked up. */
WIDE_INLINE wide local_extent(const support_map *shape, const wide_vec3 *direction)
{
    if (shape->kind != CRM_HULL) return wide_dot(local_support(shape, *direction, WIDE_ALL_BITS), *direction);
    wide extent;
    WIDE_NAME(crm_hull_extent)(&shape->hulls, direction, &extent);
    return extent;
}

void WIDE_NAME(crm_support_extent)(const support_map *shape, const wide_vec3 *direction, wide *extent)
{
    const wide_vec3 local = wide_into_axes(shape->axes, *direction);
    *extent = wide_add(local_extent(shape, &local), shape->radius);
}

void WIDE_NAME(crm_support_growth)(crm_shape_kind kind, const wide_shape *shape, const wide_vec3 *direction,
                                   const wide_vec3 *later, wide *growth)
{
    support_map prepared;
    if (kind == CRM_HULL) {
        prepared.kind = kind;
        read_hulls(shape->detail->source, &prepared.hulls);
    } else {
        WIDE_NAME(crm_prepare_support)(kind, shape, &prepared);
    }
    const wide_vec3 *const directions[2] = {direction, later};
    wide extent[2];
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 2; i++) extent[i] = local_extent(&prepared, directions[i]);
    *growth = wide_sub(extent[1], extent[0]);
}
