/* The entry points of convex.h, which run its stages in order, and the snapping of the normal.
 *
 * GJK is iterative, so on a curved shape its normal is only approximate, and a normal that is only nearly the floor's
 * would set a lying cylinder rolling. The features give exact candidates: their face normals and, only if a shape is a
 * frustum (a cylinder or a cone), the cross product of their edges. A candidate within SNAP_ANGLE replaces GJK's normal
 * if the separation along it is at least as large, to within the tolerance. */
#include "narrowphase/convex/feature.h"
#include "narrowphase/convex/gjk.h"

/* The largest angle between GJK's normal and an exact one that may replace it. */
#define SNAP_ANGLE 0.01f /* rad */
/* Between two hulls GJK already ends on an exact normal, to about this, so a smaller correction is skipped. */
#define HULL_NORMAL_ROUNDING 1e-5f /* rad */

static void find_features(const support_pair *pair, const wide_vec3 *normal, feature *a, feature *b)
{
    const wide_vec3 backwards = wide_vec3_neg(*normal);
    WIDE_NAME(crm_find_feature)(&pair->a, normal, a);
    WIDE_NAME(crm_find_feature)(&pair->b, &backwards, b);
}

WIDE_INLINE wide squared_distance(wide_vec3 a, wide_vec3 b) { return wide_length_squared(wide_vec3_sub(a, b)); }

WIDE_INLINE wide_vec3 edge_vector(const support_map *shape, const feature *supporting)
{
    return wide_out_of_axes(shape->axes, wide_vec3_sub(supporting->edge.second, supporting->edge.first));
}

/* An exact normal within SNAP_ANGLE of `normal`. In order of preference: the larger shape's face normal, the other's,
 * and, if a shape is a frustum, the perpendicular to both edges. Returns `normal` if none is that close. */
WIDE_INLINE wide_vec3 exact_normal_near(const support_pair *pair, const feature *a, const feature *b, wide_vec3 normal)
{
    const wide limit = wide_splat(SNAP_ANGLE * SNAP_ANGLE);
    wide_vec3 exact = normal;
    if (pair->a.kind == CRM_FRUSTUM || pair->b.kind == CRM_FRUSTUM) {
        const wide_vec3 perpendicular = unit_or(wide_cross(edge_vector(&pair->a, a), edge_vector(&pair->b, b)), normal);
        const wide_vec3 facing = wide_vec3_flip_sign(perpendicular, wide_vec3_all(wide_dot(perpendicular, normal)));
        exact = wide_vec3_select(wide_less(squared_distance(facing, normal), limit), facing, normal);
    }
    const wide_vec3 of_a = wide_out_of_axes(pair->a.axes, a->normal),
                    of_b = wide_vec3_neg(wide_out_of_axes(pair->b.axes, b->normal));
    const wide_mask a_fits = wide_and(a->has_face, wide_less(squared_distance(of_a, normal), limit));
    const wide_mask b_fits = wide_and(b->has_face, wide_less(squared_distance(of_b, normal), limit));
    const wide_mask b_wins = wide_and_not(b_fits, wide_and(a_fits, wide_greater(pair->a.extent, pair->b.extent)));
    return wide_vec3_select(b_wins, of_b, wide_vec3_select(a_fits, of_a, exact));
}

/* Returns whether the normal changed in any of `lanes`. */
static bool snap_normal(const support_pair *pair, const feature *a, const feature *b, wide_mask lanes,
                        wide_separation *found)
{
    const float rounding = pair->a.kind == CRM_HULL && pair->b.kind == CRM_HULL ? HULL_NORMAL_ROUNDING : 0;
    const wide_vec3 exact = exact_normal_near(pair, a, b, found->normal);
    lanes = wide_and(lanes, wide_greater(squared_distance(exact, found->normal), wide_splat(rounding * rounding)));
    if (!wide_any(lanes)) return false;

    minkowski_point point;
    WIDE_NAME(crm_minkowski_support)(pair, &exact, wide_mask_bits(lanes), &point);
    const wide separation = wide_sub(wide_neg(wide_dot(point.at, exact)), pair->radii);
    const wide_mask snaps = wide_and(lanes, wide_greater(separation, wide_sub(found->separation, pair->tolerance)));
    found->normal = wide_vec3_select(snaps, exact, found->normal);
    found->separation = wide_select(snaps, separation, found->separation);
    return wide_any(snaps);
}

void WIDE_NAME(crm_convex_convex)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                  wide_manifold *manifold)
{
    support_pair shapes;
    wide_separation found;
    WIDE_NAME(crm_prepare_support_pair)(kind_a, kind_b, pair, &shapes);
    WIDE_NAME(crm_gjk)(&shapes, &pair->hint, pair->reach, &found);
    if (kind_a == CRM_SPHERE) {
        set_sphere_manifold(pair, found.normal, found.separation, manifold);
        return;
    }

    feature a, b;
    const wide_mask in_reach = wide_less_equal(found.separation, pair->reach);
    if (wide_any(in_reach)) {
        find_features(&shapes, &found.normal, &a, &b);
        if (snap_normal(&shapes, &a, &b, in_reach, &found)) find_features(&shapes, &found.normal, &a, &b);
    }
    manifold->normal = found.normal;
    manifold->separation = found.separation;
    if (wide_any(in_reach))
        WIDE_NAME(crm_clip_features)(&shapes, &a, &b, &found.point, pair->reach, manifold);
    else
        clear_points_from(manifold, 0);
}

void WIDE_NAME(crm_convex_separation)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                      wide_separation *found)
{
    support_pair shapes;
    WIDE_NAME(crm_prepare_support_pair)(kind_a, kind_b, pair, &shapes);
    WIDE_NAME(crm_gjk)(&shapes, &pair->hint, pair->reach, found);
    found->point = wide_add_scaled(found->point, found->normal, shapes.a.radius);
}

/* How far the shape extends from its centre along the direction that its feature was found for. */
WIDE_INLINE wide support_distance(const support_map *shape, const feature *supporting, wide_vec3 direction)
{
    return wide_add(wide_dot(wide_out_of_axes(shape->axes, supporting->edge.first), direction), shape->radius);
}

void WIDE_NAME(crm_clip_along)(const support_pair *pair, const wide_vec3 *normal, wide reach, wide_manifold *manifold)
{
    feature a, b;
    manifold->normal = *normal;
    find_features(pair, normal, &a, &b);
    manifold->separation =
        wide_sub(wide_sub(wide_dot(pair->offset, *normal), support_distance(&pair->b, &b, wide_vec3_neg(*normal))),
                 support_distance(&pair->a, &a, *normal));
    WIDE_NAME(crm_clip_features)(pair, &a, &b, NULL, reach, manifold);
}

void WIDE_NAME(crm_convex_manifold_along)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                          const wide_vec3 *normal, wide_manifold *manifold)
{
    support_pair shapes;
    WIDE_NAME(crm_prepare_support_pair)(kind_a, kind_b, pair, &shapes);
    WIDE_NAME(crm_clip_along)(&shapes, normal, pair->reach, manifold);
}

void WIDE_NAME(crm_convex_plane)(crm_shape_kind kind_a, const wide_shape_pair *pair, wide_manifold *manifold)
{
    const wide_vec3 normal = wide_vec3_neg(wide_axes_of(pair->b.rotation).y);
    const wide distance = wide_dot(pair->offset, normal);
    if (kind_a == CRM_SPHERE) {
        set_sphere_manifold(pair, normal, wide_sub(distance, pair->a.radius), manifold);
        return;
    }
    support_map shape;
    feature supporting;
    WIDE_NAME(crm_prepare_support)(kind_a, &pair->a, &shape);
    WIDE_NAME(crm_find_feature)(&shape, &normal, &supporting);
    manifold->normal = normal;
    manifold->separation = wide_sub(distance, support_distance(&shape, &supporting, normal));
    WIDE_NAME(crm_collide_feature_with_plane)(&shape, &supporting, distance, pair->reach, manifold);
}
