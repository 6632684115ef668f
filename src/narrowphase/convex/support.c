/* Gathers shapes into support maps, and evaluates the support functions that support.h defines. */
#include "narrowphase/convex/support.h"

#include "core/assert.h"
#include "core/math.h"

/* A pair's tolerance is the sum of these fractions: of the smaller shape's extent, and of the whole pair's span. */
#define GJK_PRECISION 2e-6f
#define GJK_ROUNDING 1.5e-7f

static void gather_hulls(const wide_detail *detail, support_map *prepared)
{
    uint32_t min_count = CAROM_MAX_HULL_VERTICES, max_count = 0;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        CRM_ASSERT(detail->source[lane]->kind == CRM_HULL);
        const crm_hull *const hull = prepared->hull[lane] = detail->source[lane]->hull;
        prepared->hull_vertices.at[lane] = (char *)hull->vertices;
        min_count = min_u32(min_count, hull->vertex_count);
        max_count = max_u32(max_count, hull->vertex_count);
    }
    CRM_ASSERT(min_count > 0 && max_count <= CAROM_MAX_HULL_VERTICES);
    prepared->vertex_count = max_count;
    const wide_records records = prepared->hull_vertices;
    for (uint32_t i = 0; i < min_count; i++)
        prepared->vertex[i] = wide_xyz(wide_read(records, i * sizeof(crm_hull_vertex)));
    for (uint32_t i = min_count; i < max_count; i++) {
        wide_index index;
        for (size_t lane = 0; lane < WIDE_LANES; lane++)
            index.of[lane] = min_u32(i, prepared->hull[lane]->vertex_count - 1);
        prepared->vertex[i] = hull_vertex(prepared, index);
    }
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
    wide_records sources;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        sizes.of[lane] = shape->detail->source[lane]->inner_radius;
        sources.at[lane] = (char *)shape->detail->source[lane];
    }
    prepared->size = wide_load(sizes.of);
    if (kind == CRM_HULL)
        gather_hulls(shape->detail, prepared);
    else
        prepared->ends = wide_read(sources, offsetof(carom_shape, ends));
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

WIDE_INLINE wide_vec3 local_support(const support_map *shape, wide_vec3 direction)
{
    switch (shape->kind) {
    case CRM_HULL: return hull_vertex(shape, support_vertex(shape, direction));
    case CRM_FRUSTUM:
    case CRM_TAPERED_CAPSULE: return support_of_ends(shape, direction).first;
    case CRM_TRIANGLE: return support_of_triangle(shape, direction).first;
    default: return wide_vec3_flip_sign(shape->half, direction); /* a box, or a capsule's segment */
    }
}

WIDE_INLINE wide_vec3 core_support(const support_map *shape, wide_vec3 direction)
{
    if (shape->kind == CRM_SPHERE) return wide_vec3_zero();
    return wide_out_of_axes(shape->axes, local_support(shape, wide_into_axes(shape->axes, direction)));
}

void WIDE_NAME(crm_minkowski_support)(const support_pair *pair, const wide_vec3 *direction, minkowski_point *point)
{
    const wide_vec3 on_a = core_support(&pair->a, *direction);
    const wide_vec3 on_b = wide_vec3_add(pair->offset, core_support(&pair->b, wide_vec3_neg(*direction)));
    *point = (minkowski_point){wide_vec3_sub(on_a, on_b), on_a};
}

void WIDE_NAME(crm_convex_support)(crm_shape_kind kind, const wide_shape *shape, const wide_vec3 *direction,
                                   wide_vec3 *point)
{
    support_map prepared;
    WIDE_NAME(crm_prepare_support)(kind, shape, &prepared);
    *point = wide_add_scaled(core_support(&prepared, *direction), *direction, prepared.radius);
}

/* A hull's needs no vertex to be looked up. */
WIDE_INLINE wide local_extent(const support_map *shape, wide_vec3 direction)
{
    if (shape->kind != CRM_HULL) return wide_dot(local_support(shape, direction), direction);
    wide extent = wide_dot(shape->vertex[0], direction);
    for (uint32_t i = 1; i < shape->vertex_count; i++) extent = wide_max(wide_dot(shape->vertex[i], direction), extent);
    return extent;
}

void WIDE_NAME(crm_support_extent)(const support_map *shape, const wide_vec3 *direction, wide *extent)
{
    *extent = wide_add(local_extent(shape, wide_into_axes(shape->axes, *direction)), shape->radius);
}

void WIDE_NAME(crm_support_growth)(crm_shape_kind kind, const wide_shape *shape, const wide_vec3 *direction,
                                   const wide_vec3 *later, wide *growth)
{
    support_map prepared;
    WIDE_NAME(crm_prepare_support)(kind, shape, &prepared);
    const wide_vec3 *const directions[2] = {direction, later};
    wide extent[2];
    for (size_t i = 0; i < 2; i++) extent[i] = local_extent(&prepared, *directions[i]);
    *growth = wide_sub(extent[1], extent[0]);
}
