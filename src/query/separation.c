/* The distance from a probe to a bundle of targets. A sphere or a capsule has closed forms against spheres, capsules,
 * boxes and triangles, and so has a box against the first two. Other pairs take GJK. */
#include "narrowphase/mesh/capsule_edge.h"
#include "narrowphase/mesh/triangle.h"
#include "query/bundle.h"

WIDE_INLINE wide_shape_pair swapped(const wide_shape_pair *pair)
{
    return (wide_shape_pair){pair->b, pair->a, wide_vec3_neg(pair->offset), pair->reach, wide_vec3_neg(pair->hint)};
}

WIDE_INLINE void swap_back(const wide_shape_pair *pair, wide_separation *found)
{
    found->normal = wide_vec3_neg(found->normal);
    found->point = wide_sub_scaled(wide_vec3_add(pair->offset, found->point), found->normal, found->separation);
}

/* GJK's witness point lies exactly on its first shape, and only approximately on the second, so the pair is swapped. */
static void separation_by_gjk(const probe_bundle *bundle, wide_separation *found)
{
    const wide_shape_pair pair = swapped(&bundle->pair);
    WIDE_NAME(crm_convex_separation)(bundle->kind, bundle->probe_kind, &pair, found);
    swap_back(&bundle->pair, found);
}

static void separation_by_manifold(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                   wide_separation *found)
{
    wide_manifold manifold;
    WIDE_NAME(crm_collide_shapes)(kind_a, kind_b, pair, &manifold);
    *found = (wide_separation){manifold.normal, manifold.separation, manifold.point[0]};
}

/* The core is nearest to an edge, unless its nearest point to the plane lies over the face. Returns the lanes in which
 * it touches the triangle, and so has no direction to it. */
WIDE_INLINE wide_mask capsule_to_triangle(const wide_shape *capsule, const wide_triangle *triangle,
                                          wide_separation *found)
{
    const wide_vec3 direction = wide_axes_of(capsule->rotation).y;
    separating_axis face = towards_face(triangle);
    const wide slope = wide_dot(face.normal, direction), half_height = capsule->core.y;
    const wide lowest = wide_flip_sign(wide_min(wide_div(face.separation, wide_abs(slope)), half_height), slope);
    face.separation = wide_sub_product(face.separation, lowest, slope);

    edge_witness nearest = {wide_vec3_zero(), wide_zero()};
    wide min_squared = wide_splat(INFINITY);
    wide_mask over = wide_true();
    for (size_t i = 0; i < 3; i++) {
        const wide_vec3 corner = triangle->corner[i], edge = triangle->edge[i];
        const edge_witness next = closest_to_edge(direction, half_height, corner, edge);
        const wide squared = wide_length_squared(next.between);
        const wide_mask nearer = wide_less(squared, min_squared);
        nearest = (edge_witness){wide_vec3_select(nearer, next.between, nearest.between),
                                 wide_select(nearer, next.along, nearest.along)};
        min_squared = wide_min(squared, min_squared);
        const wide outside = wide_dot(wide_cross(triangle->normal, edge), wide_sub_scaled(corner, direction, lowest));
        over = wide_and(over, wide_less(outside, wide_zero()));
    }
    const separating_axis edge = axis_along(nearest.between, (separating_axis){face.normal, wide_zero()});
    const separating_axis best = separating_axis_select(over, face, edge);
    const wide_vec3 on_core = wide_scale(direction, wide_select(over, lowest, nearest.along));
    *found = (wide_separation){best.normal, wide_sub(best.separation, capsule->radius),
                               wide_add_scaled(on_core, best.normal, capsule->radius)};
    return wide_less_equal(best.separation, wide_add_product(triangle->rounding, half_height, wide_splat(ROUNDING)));
}

static void round_to_triangle(const probe_bundle *bundle, wide_mask is_wanted, wide_separation *found)
{
    const wide_shape_pair *const pair = &bundle->pair;
    const wide_vec3 *const corner = bundle->target_detail.corner;
    const separating_axis any = {{wide_zero(), wide_one(), wide_zero()}, wide_zero()};
    const wide_triangle triangle = {
        {pair->offset, wide_vec3_add(pair->offset, corner[1]), wide_vec3_add(pair->offset, corner[2])},
        {corner[1], wide_vec3_sub(corner[2], corner[1]), wide_vec3_neg(corner[2])},
        axis_along(wide_cross(corner[1], corner[2]), any).normal,
        wide_times(wide_add(sum_of_components(wide_vec3_abs(pair->offset)), bundle->target_radius), ROUNDING)};
    if (bundle->probe_kind == CRM_SPHERE) {
        WIDE_NAME(crm_sphere_triangle_separation)(pair, &triangle, found);
        return;
    }
    const wide_mask pierces = wide_and(capsule_to_triangle(&pair->a, &triangle, found), is_wanted);
    if (!wide_any(pierces)) return;
    wide_separation deep;
    separation_by_gjk(bundle, &deep);
    *found = (wide_separation){wide_vec3_select(pierces, deep.normal, found->normal),
                               wide_select(pierces, deep.separation, found->separation),
                               wide_vec3_select(pierces, deep.point, found->point)};
}

void WIDE_NAME(crm_probe_separation)(const probe_bundle *bundle, const wide_mask *is_wanted, wide_separation *found)
{
    const crm_shape_kind own = bundle->probe_kind, other = bundle->kind;
    const wide_shape_pair *const pair = &bundle->pair;
    if (other == CRM_TRIANGLE && own <= CRM_CAPSULE) {
        round_to_triangle(bundle, *is_wanted, found);
    } else if (other == CRM_PLANE) {
        found->normal = wide_vec3_neg(wide_axes_of(pair->b.rotation).y);
        WIDE_NAME(crm_convex_support)(own, &pair->a, &found->normal, &found->point);
        found->separation = wide_dot(wide_vec3_sub(pair->offset, found->point), found->normal);
    } else if (own == CRM_SPHERE || (own == CRM_CAPSULE && (other == CRM_CAPSULE || other == CRM_BOX))) {
        separation_by_manifold(own, other, pair, found);
    } else if (own <= CRM_BOX && other <= CRM_CAPSULE) {
        const wide_shape_pair reversed = swapped(pair);
        separation_by_manifold(other, own, &reversed, found);
        swap_back(pair, found);
    } else {
        separation_by_gjk(bundle, found);
    }
}
