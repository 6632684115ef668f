/* Finds the edge or vertex of a triangle that a direction comes from, and tests the neighbours that share it. */
#include "narrowphase/mesh/neighbours.h"

/* A triangle's supporting edge or vertex along a direction. */
typedef struct triangle_feature {
    wide index; /* of the edge or vertex, modulo 3 */
    wide_mask is_edge;
    wide_vec3 edge;
} triangle_feature;

WIDE_INLINE triangle_feature supporting_feature(const wide_triangle *triangle, wide_vec3 direction)
{
    const wide_vec3 *const edge = triangle->edge;
    const wide_vec3 height = {wide_zero(), wide_dot(edge[0], direction), wide_neg(wide_dot(edge[2], direction))};
    /* Take the edge opposite the lowest vertex. Unless it is perpendicular to the direction, its higher end is the
     * feature. */
    const wide_mask is_first = wide_less_equal(height.z, wide_min(height.x, height.y));
    const wide_mask is_second = wide_and_not(wide_less_equal(height.x, height.y), is_first);
    const wide index = wide_select(is_first, wide_zero(), wide_select(is_second, wide_one(), wide_splat(2)));
    const wide_vec3 top = wide_vec3_select(is_first, edge[0], wide_vec3_select(is_second, edge[1], edge[2]));
    const wide rise = wide_dot(top, direction);
    const wide_mask is_edge =
        wide_less(wide_square(rise), wide_times(wide_length_squared(top), PERPENDICULAR_SINE * PERPENDICULAR_SINE));
    return (triangle_feature){
        wide_add(index, wide_keep(wide_and_not(wide_greater(rise, wide_zero()), is_edge), wide_one())), is_edge, top};
}

/* Walking the adjacency chases indices, so it is done one lane at a time. */
void WIDE_NAME(crm_find_occlusion)(const wide_shape *shape, const wide_triangle *triangle, const wide_vec3 *outward,
                                   const wide_mask *lanes, const wide *sine, wide_occlusion *occlusion)
{
    const triangle_feature feature = supporting_feature(triangle, *outward);
    if (!wide_any(*lanes)) {
        *occlusion = (wide_occlusion){wide_false(), feature.is_edge, wide_false(), wide_vec3_zero(), wide_vec3_zero()};
        return;
    }
    const wide_axes axes = wide_axes_of(shape->rotation);
    const wide_vec3 local = wide_into_axes(axes, *outward);
    const wide_floats indices = wide_to_array(feature.index);
    const uint32_t edge_bits = wide_mask_bits(feature.is_edge);

    crm_occluder found[WIDE_LANES] = {0};
    for (uint32_t bits = wide_mask_bits(*lanes); bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits), id = shape->detail->triangle_id[lane],
                       index = (uint32_t)indices.of[lane] % 3;
        const crm_mesh *const mesh = shape->detail->source[lane]->mesh;
        CRM_ASSERT(id < mesh->triangle_slot_count);
        if (edge_bits >> lane & 1)
            found[lane].spoke = crm_mesh_across_edge(mesh, id, index);
        else
            found[lane] = crm_mesh_vertex_occluder(
                mesh, id, index,
                (carom_vec3){wide_lane(&local.x, lane), wide_lane(&local.y, lane), wide_lane(&local.z, lane)},
                wide_lane(sine, lane));
    }
    const wide_quad first = wide_read(WIDE_FROM(found, 0), offsetof(crm_occluder, spoke)),
                    second = wide_read(WIDE_FROM(found, 0), offsetof(crm_occluder, normal));

    /* At an edge, the spoke is the part of that vector that is perpendicular to it. */
    const wide_vec3 across = wide_out_of_axes(axes, wide_xyz(first));
    const wide along =
        wide_mul(wide_dot(across, feature.edge), wide_inverse_or_zero(wide_length_squared(feature.edge)));
    const wide_vec3 spoke = wide_sub_scaled(across, feature.edge, wide_keep(feature.is_edge, along));
    const wide least_rise = wide_mul(*sine, wide_length(spoke));
    const wide_mask occluded = wide_or(wide_greater(first.w, wide_zero()),
                                       wide_and(feature.is_edge, wide_greater(wide_dot(spoke, *outward), least_rise)));
    const wide_vec3 normal =
        wide_vec3_select(feature.is_edge, wide_cross(across, feature.edge), wide_out_of_axes(axes, wide_xyz(second)));
    *occlusion = (wide_occlusion){occluded, feature.is_edge, wide_greater(second.w, wide_zero()),
                                  wide_vec3_keep(occluded, spoke), wide_vec3_keep(occluded, normal)};
}
