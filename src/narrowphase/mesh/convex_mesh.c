/* A convex shape against one triangle of a mesh, without ghost collisions at internal edges.
 *
 * First the normal is found as for a lone triangle. Then neighbours.h tests it against the adjacent triangles, with one
 * of three outcomes:
 *
 *   Keep it               It is the face normal, or a real normal of an edge or vertex.
 *   Use the face normal   A neighbour occludes it. Points are made only where the shape is over this triangle.
 *                         A shape that penetrates a height field from below also gets the face normal.
 *   No contact            It comes from behind a one-sided triangle, or a neighbour gives the same or a better contact.
 *
 * Last, the points are generated along the chosen normal. */
#include "narrowphase/convex/gjk.h"
#include "narrowphase/mesh/mesh_pairs.h"
#include "narrowphase/mesh/neighbours.h"

/* A neighbour that leaves the triangle's plane by more than this makes the shared edge convex or concave, rather than
 * flat. */
#define FOLD_SINE 1e-3f
/* A normal that opposes the face normal by more than this comes from behind the face, and not from round a convex
 * edge. */
#define BEHIND_COSINE 0.7f
/* A shape only grazes a triangle if it is free within this share of the depth behind its face. */
#define GRAZE_SHARE 0.1f

/* The other kinds use convex/. */
static const struct {
    triangle_separation_kernel *find_separation;
    triangle_points_kernel *find_points;
} own_kernels[CRM_BOX + 1] = {
    [CRM_SPHERE] = {WIDE_NAME(crm_sphere_triangle_separation), WIDE_NAME(crm_sphere_triangle_points)},
    [CRM_CAPSULE] = {WIDE_NAME(crm_capsule_triangle_separation), WIDE_NAME(crm_capsule_triangle_points)},
    [CRM_BOX] = {WIDE_NAME(crm_box_triangle_separation), WIDE_NAME(crm_box_triangle_points)},
};

/* The separation of the shape and the triangle along a unit direction. Here and below, `general` is NULL for the kinds
 * that have their own kernels. */
static wide separation_along(const support_pair *general, const wide_shape *shape, const wide_triangle *triangle,
                             const wide_vec3 *direction)
{
    const wide nearest = min_projection(triangle->corner, *direction);
    if (general) {
        wide extent;
        WIDE_NAME(crm_support_extent)(&general->a, direction, &extent);
        return wide_sub(nearest, extent);
    }
    const wide projected_radius = wide_dot(shape->core, wide_vec3_abs(wide_unrotate(shape->rotation, *direction)));
    return wide_sub(nearest, wide_add(projected_radius, shape->radius));
}

static wide_mask is_mesh_smaller(const wide_shape_pair *pair)
{
    wide_floats extent;
    for (size_t lane = 0; lane < WIDE_LANES; lane++)
        extent.of[lane] = vec3_length(pair->b.detail->source[lane]->geometry.core);
    return wide_less(wide_load(extent.of), wide_length(pair->a.core));
}

/* Lanes in neither of the first two masks get no point. */
typedef struct normal_choice {
    wide_mask keeps_normal, uses_face;
    wide_mask extends_face; /* a sphere gets its point even if it is not over the triangle */
    separating_axis face;
} normal_choice;

WIDE_INLINE normal_choice choose_normal(crm_shape_kind kind, const support_pair *general, const wide_shape_pair *pair,
                                        const wide_triangle *triangle, const wide_separation *found, wide_mask in_reach)
{
    /* The shape's centre is the origin. The front of a two-sided triangle is the side that the centre is on. */
    const wide_vec3 outward = wide_vec3_neg(found->normal);
    const wide_mask two_sided = has_sidedness(pair->b.detail, CRM_BOTH_SIDES);
    const wide_mask centre_behind = wide_greater(wide_dot(triangle->normal, triangle->corner[0]), wide_zero());
    const wide side = wide_select(wide_and(two_sided, centre_behind), wide_splat(-1), wide_one());
    const wide_vec3 front = wide_scale(triangle->normal, side);
    const wide facing = wide_dot(outward, front);
    const wide_mask from_behind = wide_and_not(wide_less(facing, wide_splat(-PERPENDICULAR_SINE)), two_sided);

    wide_occlusion occlusion;
    const wide_mask off_face = wide_and_not(in_reach, is_parallel(outward, front, COPLANAR_SINE));
    const wide sine = wide_splat(COPLANAR_SINE);
    WIDE_NAME(crm_find_occlusion)(&pair->b, triangle, &outward, &off_face, &sine, &occlusion);

    /* A mesh may topple onto a larger shape. A triangle that faces it then needs points at its other corners. */
    wide_mask is_redundant = occlusion.is_duplicate;
    const wide_mask may_land = wide_and(is_redundant, wide_greater(facing, wide_splat(BEHIND_COSINE)));
    if (wide_any(may_land)) is_redundant = wide_and_not(is_redundant, wide_and(may_land, is_mesh_smaller(pair)));
    normal_choice choice = {.keeps_normal =
                                wide_and_not(in_reach, wide_or(wide_or(occlusion.occluded, is_redundant), from_behind)),
                            .uses_face = wide_false(),
                            .extends_face = wide_false(),
                            .face.normal = wide_vec3_neg(front)};
    /* Only an occluded normal, or one from behind, is ever replaced. */
    if (!wide_any(wide_or(occlusion.occluded, wide_less(facing, wide_splat(-BEHIND_COSINE))))) return choice;
    choice.face.separation = separation_along(general, &pair->a, triangle, &choice.face.normal);

    /* Past a convex edge the triangle's plane lies above the surface, so only the face with the larger separation makes
     * the contact. A sphere is always left to the neighbour. */
    const wide fold = wide_dot(occlusion.into_neighbour, front),
               min_fold = wide_times(wide_length(occlusion.into_neighbour), FOLD_SINE);
    wide_mask neighbour_wins = wide_less(fold, wide_neg(min_fold));
    if (kind != CRM_SPHERE && wide_any(neighbour_wins)) {
        const wide_vec3 other = axis_along(wide_scale(occlusion.normal, wide_neg(side)), choice.face).normal;
        neighbour_wins = wide_and(neighbour_wins, wide_greater(separation_along(general, &pair->a, triangle, &other),
                                                               choice.face.separation));
    }

    /* An occluded normal is replaced only for a shape that is on the front side. A height field is solid behind, so any
     * shape that penetrates it counts as that. */
    const wide_mask penetrates = wide_less(found->separation, wide_zero());
    const wide_mask in_solid =
        wide_and(wide_and(in_reach, penetrates), has_sidedness(pair->b.detail, CRM_SOLID_BEHIND));
    const wide_mask pushed_to_front = wide_and(in_solid, wide_less(facing, wide_splat(-BEHIND_COSINE)));
    const wide_mask in_front = wide_or(wide_or(two_sided, in_solid), wide_not(centre_behind));
    const wide_mask can_touch = wide_or(penetrates, wide_greater(facing, wide_splat(-PERPENDICULAR_SINE)));
    choice.uses_face = wide_or(
        pushed_to_front, wide_and_not(wide_and(occlusion.occluded, wide_and(in_front, can_touch)), neighbour_wins));

    /* Past a concave edge the plane runs under the neighbour, so a sphere can safely get a speculative contact with it
     * before it is over the triangle. */
    const wide_mask is_concave = wide_and(wide_and(occlusion.at_edge, wide_greater(fold, min_fold)),
                                          wide_greater(choice.face.separation, wide_zero()));
    choice.extends_face = wide_or(pushed_to_front, wide_and(choice.uses_face, is_concave));
    return choice;
}

WIDE_INLINE void generate_points(crm_shape_kind kind, const support_pair *general, const wide_shape_pair *pair,
                                 const wide_triangle *triangle, const wide_separation *chosen,
                                 const normal_choice *choice, wide_manifold *manifold)
{
    if (!general) {
        const wide_mask is_nearest =
            kind == CRM_SPHERE ? wide_or(choice->keeps_normal, choice->extends_face) : choice->keeps_normal;
        manifold->normal = chosen->normal;
        own_kernels[kind].find_points(pair, triangle, chosen, &is_nearest, manifold);
        return;
    }
    WIDE_NAME(crm_clip_along)(general, &chosen->normal, pair->reach, manifold);
    /* Where clipping finds no point along a normal that was kept, GJK's witness point is used. */
    const wide_mask needs_witness = wide_and_not(choice->keeps_normal, has_point(manifold));
    manifold->point[0] = wide_vec3_select(needs_witness, chosen->point, manifold->point[0]);
    manifold->gap[0] = wide_select(needs_witness, chosen->separation, manifold->gap[0]);
}

/* The lanes in which a shape lies across the triangle's rim, far behind its face. A floor reaches far behind the sides
 * of a crate that stands on it, but must not be pushed out through them. A shape that has really sunk into a face is
 * cut deeply by one of its triangles. */
WIDE_INLINE wide_mask only_grazes(const wide_shape *shape, const wide_triangle *triangle, wide separation, wide gap)
{
    const wide thickness = wide_add(min_component(shape->core), shape->radius);
    return wide_and(
        wide_less(wide_times(gap, GRAZE_SHARE), wide_sub(wide_min(separation, wide_zero()), triangle->rounding)),
        wide_greater(separation, wide_times(thickness, -0.25f)));
}

static void convex_mesh(crm_shape_kind kind, const wide_shape_pair *pair, wide_manifold *manifold)
{
    CRM_ASSERT(kind < CRM_TRIANGLE);
    wide_triangle triangle;
    place_triangle(&pair->b, pair->offset, &triangle);
    wide_separation found;
    support_pair shapes;
    const support_pair *const general = crm_kind_has_detail(kind) ? &shapes : NULL;
    if (general) {
        WIDE_NAME(crm_prepare_support_pair)(kind, CRM_TRIANGLE, pair, &shapes);
        WIDE_NAME(crm_gjk)(&shapes, &pair->hint, pair->reach, &found);
        found.point = wide_add_scaled(found.point, found.normal, shapes.a.radius);
    } else {
        own_kernels[kind].find_separation(pair, &triangle, &found);
    }

    separating_axis result = {found.normal, found.separation};
    const wide_mask in_reach = wide_less_equal(found.separation, pair->reach);
    normal_choice choice = {.keeps_normal = wide_false(), .uses_face = wide_false()};
    if (wide_any(in_reach)) choice = choose_normal(kind, general, pair, &triangle, &found, in_reach);
    const wide_mask touches = wide_or(choice.keeps_normal, choice.uses_face);
    if (wide_any(touches)) {
        const separating_axis chosen = separating_axis_select(choice.uses_face, choice.face, result);
        generate_points(kind, general, pair, &triangle,
                        &(wide_separation){chosen.normal, chosen.separation, found.point}, &choice, manifold);
        const wide_mask grazes = wide_and(wide_and_not(choice.uses_face, choice.extends_face),
                                          only_grazes(&pair->a, &triangle, found.separation, manifold->gap[0]));
        keep_points(wide_and_not(touches, grazes), manifold);
        /* With no point, report the original axis: its separation is larger, so the narrow phase can skip the pair for
         * longer. */
        result = separating_axis_select(has_point(manifold), chosen, result);
    } else {
        clear_points_from(manifold, 0);
    }
    manifold->normal = result.normal;
    manifold->separation = result.separation;
}

void WIDE_NAME(crm_collide_with_mesh)(crm_shape_kind kind, const wide_shape_pair *pair, wide_manifold *manifold)
{
    if (kind == CRM_TRIANGLE)
        WIDE_NAME(crm_mesh_mesh)(pair, manifold);
    else
        convex_mesh(kind, pair, manifold);
}
