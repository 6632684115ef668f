/* How far a core reaches along a direction. For a hull or a triangle, that needs no support point to be found. */
#include "narrowphase/convex/support.h"

WIDE_INLINE wide extent_of_triangle(const wide_vec3 corner[3], wide_vec3 direction)
{
    return max_component(wide_into_axes((wide_axes){corner[0], corner[1], corner[2]}, direction));
}

WIDE_INLINE wide local_extent(const support_map *shape, const wide_vec3 *direction)
{
    if (shape->kind == CRM_TRIANGLE) return extent_of_triangle(shape->vertex, *direction);
    if (shape->kind != CRM_HULL) return wide_dot(support_of_primitive(shape, *direction), *direction);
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
    if (kind == CRM_TRIANGLE) {
        const wide_vec3 *const corner = shape->detail->corner;
        *growth = wide_sub(extent_of_triangle(corner, *later), extent_of_triangle(corner, *direction));
        return;
    }
    support_map prepared;
    if (kind == CRM_HULL) {
        prepared.kind = kind;
        WIDE_NAME(crm_read_hulls)(shape->detail->source, &prepared.transposed, &prepared.hulls);
    } else {
        WIDE_NAME(crm_prepare_support)(kind, shape, &prepared);
    }
    const wide_vec3 *const directions[2] = {direction, later};
    wide extent[2];
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 2; i++) extent[i] = local_extent(&prepared, directions[i]);
    *growth = wide_sub(extent[1], extent[0]);
}
