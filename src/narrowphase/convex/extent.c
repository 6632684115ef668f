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

static float extent_of_ends(const carom_shape *shape, carom_vec3 direction)
{
    const float outward =
        vec3_length((carom_vec3){direction.x, shape->kind == CRM_FRUSTUM ? 0 : direction.y, direction.z});
    return max_float(direction.y * shape->ends.bottom_y + outward * shape->ends.bottom_radius,
                     direction.y * shape->ends.top_y + outward * shape->ends.top_radius);
}

void WIDE_NAME(crm_extents_in_lanes)(const carom_shape *const shapes[WIDE_LANES], uint32_t lane_bits,
                                     const wide_vec3 *direction, wide *extent)
{
    wide_floats extents = wide_to_array(*extent);
    for (; lane_bits; lane_bits &= lane_bits - 1) {
        const uint32_t lane = lowest_bit(lane_bits);
        const carom_vec3 own = {wide_lane(&direction->x, lane), wide_lane(&direction->y, lane),
                                wide_lane(&direction->z, lane)};
        extents.of[lane] = shapes[lane]->kind == CRM_HULL
                               ? extent_of_hull(shapes[lane]->hull, spread_lane(direction, lane))
                               : extent_of_ends(shapes[lane], own);
    }
    *extent = wide_join(extents.of);
}
