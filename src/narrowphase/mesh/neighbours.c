/* Finds the edge or vertex of a triangle that a direction comes from, and tests the neighbours that share it. */
#include "narrowphase/mesh/neighbours.h"

/* A triangle's supporting edge or vertex along a direction. */
typedef struct triangle_feature {
    wide index; /* of the edge or vertex, modulo 3 */
    wide_mask is_edge;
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
        wide_add(index, wide_keep(wide_and_not(wide_greater(rise, wide_zero()), is_edge), wide_one())), is_edge};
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
    const wide_floats x = wide_to_array(local.x), y = wide_to_array(local.y), z = wide_to_array(local.z);
    const wide_floats indices = wide_to_array(feature.index);
    const uint32_t edge_bits = wide_mask_bits(feature.is_edge);

    crm_occluder found[WIDE_LANES] = {0};
    for (uint32_t bits = wide_mask_bits(*lanes); bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits), id = shape->detail->triangle_id[lane],
                       index = (uint32_t)indices.of[lane] % 3;
        const crm_mesh *const mesh = shape->detail->source[lane]->mesh;
        CRM_ASSERT(id < mesh->triangle_slot_count);
        const carom_vec3 direction = {x.of[lane], y.of[lane], z.of[lane]};
        found[lane] = edge_bits >> lane & 1
                          ? crm_mesh_edge_occluder(mesh, id, index, direction, wide_lane(sine, lane))
                          : crm_mesh_vertex_occluder(mesh, id, index, direction, wide_lane(sine, lane));
    }
    const wide_quad into_neighbour = wide_read(WIDE_FROM(found, 0), offsetof(crm_occluder, spoke));
    const wide_quad normal = wide_read(WIDE_FROM(found, 0), offsetof(crm_occluder, normal));
    *occlusion = (wide_occlusion){wide_greater(into_neighbour.w, wide_zero()), feature.is_edge,
                                  wide_greater(normal.w, wide_zero()), wide_out_of_axes(axes, wide_xyz(into_neighbour)),
                                  wide_out_of_axes(axes, wide_xyz(normal))};
}
