/* Box against box: SAT (box_sat.h) gives the normal, and the points are the corners of the overlap of two faces,
 * projected along it, reduced to four (reduce.h).
 *
 * Whichever axis won, each box supplies the face whose normal is closest to it. Two crossing edges are edges of those
 * faces, so they need no code of their own, and a stack keeps its four points when its normal passes from a face to an
 * edge pair. The idea is from Bepu Physics.
 *
 * The work is done in the coordinates (u, v) of the smaller face, which keeps that face's precision. Projecting along
 * the normal onto the larger face is an affine map, and the distance covered, the gap, is affine too:
 *
 *     projection(u, v) = centre + u x + v y,    gap(u, v) = centre_gap + gap_slope . (u, v)
 *
 * The overlap is a convex polygon, each of whose sides is part of one of the faces' eight edges. With both faces wound
 * the same way, each corner is where one of those edges enters the other face, or starts inside it. That gives eight
 * candidates in fixed slots, so no lane needs a list. */
#include "core/tuning.h"
#include "narrowphase/pairs/box_sat.h"
#include "narrowphase/pairs/reduce.h"

/* Points closer than this fraction of the faces' smallest half extent count as one: the second would add no
 * leverage. */
#define BOX_POINT_SPACING 0.01f

/* x and y lie in the face. z is the box's remaining axis, signed to point along the contact normal. */
typedef struct box_face {
    wide_axes axes;
    wide_vec3 half;
} box_face;

WIDE_INLINE box_face face_along(wide_axes axes, wide_vec3 half, wide_vec3 normal)
{
    const wide_vec3 local = wide_into_axes(axes, normal);
    const axis_choice face = max_axis(wide_vec3_abs(local));
    const wide_vec3 z = wide_vec3_select(face.is_x, axes.x, wide_vec3_select(face.is_z, axes.z, axes.y));
    return (box_face){{wide_vec3_select(face.is_x, axes.y, axes.x), wide_vec3_select(face.is_z, axes.y, axes.z),
                       wide_vec3_flip_sign(z, wide_vec3_all(in_face_order(face, local).z))},
                      in_face_order(face, half)};
}

WIDE_INLINE box_face face_select(wide_mask mask, box_face a, box_face b)
{
    return (box_face){{wide_vec3_select(mask, a.axes.x, b.axes.x), wide_vec3_select(mask, a.axes.y, b.axes.y),
                       wide_vec3_select(mask, a.axes.z, b.axes.z)},
                      wide_vec3_select(mask, a.half, b.half)};
}

/* One face projected along the normal into the other's coordinates: its point (u, v) lands on centre + u x + v y. */
typedef struct projection {
    wide_vec2 centre, x, y;
} projection;

WIDE_INLINE wide_vec2 project(projection face, wide_vec2 at)
{
    return wide_vec2_add(face.centre, wide_vec2_add(wide_vec2_scale(face.x, at.x), wide_vec2_scale(face.y, at.y)));
}

typedef struct face_pair {
    wide_vec2 small_half, large_half;
    projection small_on_large, large_on_small;
    wide centre_gap;
    wide_vec2 gap_slope;
} face_pair;

WIDE_INLINE wide gap_at(const face_pair *faces, wide_vec2 at)
{
    return wide_add(faces->centre_gap, wide_vec2_dot(faces->gap_slope, at));
}

/* `sign` is 1 where the small face is a's, and -1 where it is b's. Both face normals are within 55 degrees of the
 * contact normal, so neither divisor comes near zero. */
WIDE_INLINE face_pair project_faces(box_face small, box_face large, wide_vec3 normal, wide_vec3 offset, wide sign)
{
    /* In the large face's axes, from its middle. */
    const wide_vec3 n = wide_into_axes(large.axes, normal), x = wide_into_axes(large.axes, small.axes.x);
    const wide_vec3 y = wide_into_axes(large.axes, small.axes.y), z = wide_into_axes(large.axes, small.axes.z);
    wide_vec3 from_b = wide_into_axes(large.axes, offset);
    from_b.z = wide_sub(from_b.z, large.half.z);
    const wide_vec3 centre = wide_scale(wide_sub_scaled(from_b, z, small.half.z), wide_neg(sign));

    /* Project each along the normal into that face's plane. */
    const wide inverse = wide_div(wide_one(), n.z);
    const wide_vec3 slide = wide_scale((wide_vec3){x.z, y.z, centre.z}, inverse);
    const wide_vec2 u = {wide_sub_product(x.x, n.x, slide.x), wide_sub_product(x.y, n.y, slide.x)};
    wide_vec2 v = {wide_sub_product(y.x, n.x, slide.y), wide_sub_product(y.y, n.y, slide.y)};
    wide_vec2 c = {wide_sub_product(centre.x, n.x, slide.z), wide_sub_product(centre.y, n.y, slide.z)};

    /* Mirroring the large face's y, where needed, winds both faces the same way. Then invert the map. */
    const wide determinant = wide_vec2_cross(u, v), scale = wide_div(wide_one(), wide_abs(determinant));
    const wide uy = wide_flip_sign(u.y, determinant);
    v.y = wide_flip_sign(v.y, determinant);
    c.y = wide_flip_sign(c.y, determinant);
    const wide_vec2 back_x = wide_vec2_scale((wide_vec2){v.y, wide_neg(uy)}, scale);
    const wide_vec2 back_y = wide_vec2_scale((wide_vec2){wide_neg(v.x), u.x}, scale);
    const wide_vec2 back_centre = wide_vec2_sub(wide_vec2_scale(back_x, wide_neg(c.x)), wide_vec2_scale(back_y, c.y));

    const wide_vec3 gap = wide_scale(slide, wide_neg(sign));
    return (face_pair){{small.half.x, small.half.y},
                       {large.half.x, large.half.y},
                       {c, {u.x, uy}, v},
                       {back_centre, back_x, back_y},
                       gap.z,
                       {gap.x, gap.y}};
}

typedef struct edge_entries {
    wide_vec2 at[4]; /* in the coordinates of the face whose edges they are */
    wide_mask found[4];
} edge_entries;

/* Where each edge of a face, taken counter-clockwise, enters the other face. That one is grown by the rounding error,
 * so that edges which coincide are both kept rather than both lost. */
WIDE_INLINE edge_entries clip_edges_to_face(projection face, wide_vec2 half, wide_vec2 other_half, wide rounding)
{
    const wide_vec2 bounds = {wide_add(other_half.x, rounding), wide_add(other_half.y, rounding)};
    const wide_vec2 x = wide_vec2_scale(face.x, half.x), y = wide_vec2_scale(face.y, half.y);
    const span bottom = clip_to_rectangle(wide_vec2_sub(face.centre, y), face.x, half.x, bounds);
    const span right = clip_to_rectangle(wide_vec2_add(face.centre, x), face.y, half.y, bounds);
    const span top = clip_to_rectangle(wide_vec2_add(face.centre, y), face.x, half.x, bounds);
    const span left = clip_to_rectangle(wide_vec2_sub(face.centre, x), face.y, half.y, bounds);
    return (edge_entries){
        {{bottom.low, wide_neg(half.y)}, {half.x, right.low}, {top.high, half.y}, {wide_neg(half.x), left.high}},
        {wide_less_equal(bottom.low, bottom.high), wide_less_equal(right.low, right.high),
         wide_less_equal(top.low, top.high), wide_less_equal(left.low, left.high)},
    };
}

WIDE_INLINE wide_vec2 clamp_to_face(wide_vec2 at, wide_vec2 half)
{
    return (wide_vec2){clamp_within(at.x, half.x), clamp_within(at.y, half.y)};
}

WIDE_INLINE void overlap_faces(const face_pair *faces, wide rounding, polygon *corners)
{
    const edge_entries small =
        clip_edges_to_face(faces->small_on_large, faces->small_half, faces->large_half, rounding);
    const edge_entries large =
        clip_edges_to_face(faces->large_on_small, faces->large_half, faces->small_half, rounding);
    const wide none = wide_splat(CRM_NO_GAP);
    WIDE_UNROLL
    for (size_t edge = 0; edge < 4; edge++) {
        const wide_vec2 own = small.at[edge];
        const wide_vec2 other = clamp_to_face(project(faces->large_on_small, large.at[edge]), faces->small_half);
        corners->at[edge] = own;
        corners->gap[edge] = wide_select(small.found[edge], gap_at(faces, own), none);
        corners->at[edge + 4] = other;
        corners->gap[edge + 4] = wide_select(large.found[edge], gap_at(faces, other), none);
    }
}

/* Where an axis has won only by FACE_PREFERENCE, the faces of touching boxes may just fail to overlap. The fallback is
 * the small face's closest point to the large one. One end of that distance is a corner, so all eight are tried. */
WIDE_INLINE wide_vec2 closest_to_large_face(const face_pair *faces)
{
    scored_corner best = {{wide_zero(), wide_zero()}, wide_splat(-CRM_NO_GAP)};
    for (size_t corner = 0; corner < 8; corner++) {
        const wide_vec2 half = corner & 4 ? faces->large_half : faces->small_half;
        const wide_vec2 own = {corner & 1 ? half.x : wide_neg(half.x), corner & 2 ? half.y : wide_neg(half.y)};
        const wide_vec2 on_large =
            corner & 4 ? own : clamp_to_face(project(faces->small_on_large, own), faces->large_half);
        const wide_vec2 target = project(faces->large_on_small, on_large);
        const wide_vec2 at = clamp_to_face(target, faces->small_half), to_target = wide_vec2_sub(target, at);
        best = higher_scoring(best, at, wide_neg(wide_vec2_dot(to_target, to_target)));
    }
    return best.at;
}

/* Boxes that touch always get a first point, even if rounding has put it out of reach. So do those that a sweep would
 * take to touch. */
WIDE_INLINE chosen_corners choose_corners(const face_pair *faces, wide separation, wide reach, wide rounding)
{
    polygon corners;
    overlap_faces(faces, rounding, &corners);
    scored_corner first = deepest_corner(&corners);
    const wide_vec2 small = faces->small_half, large = faces->large_half;
    const wide min_half = wide_min(wide_min(small.x, small.y), wide_min(large.x, large.y));
    const wide_mask touching =
        wide_less_equal(separation, wide_min(reach, wide_times(min_half, 2 * CRM_TOI_TOLERANCE)));
    const wide_mask found = wide_greater(first.score, wide_splat(-CRM_NO_GAP)),
                    no_overlap = wide_and_not(touching, found);
    if (wide_any(no_overlap)) first.at = wide_vec2_select(no_overlap, closest_to_large_face(faces), first.at);
    const wide_mask in_reach = wide_and(found, wide_less_equal(wide_max(gap_at(faces, first.at), separation), reach));

    const wide spacing =
        wide_add(wide_times(min_half, BOX_POINT_SPACING), wide_times(wide_add(small.x, small.y), 4 * ROUNDING));
    return reduce_polygon(&corners, first.at, wide_or(touching, in_reach), reach, spacing);
}

void WIDE_NAME(crm_box_box)(const wide_shape_pair *pair, wide_manifold *manifold)
{
    const box_pair boxes = {wide_axes_of(pair->a.rotation), wide_axes_of(pair->b.rotation), pair->a.core, pair->b.core,
                            pair->offset};
    const separating_axis best = box_box_sat(&boxes);
    manifold->normal = best.normal;
    manifold->separation = best.separation;
    if (!wide_any(wide_less_equal(best.separation, pair->reach))) {
        clear_points_from(manifold, 0);
        return;
    }

    const box_face a = face_along(boxes.axes_a, boxes.half_a, best.normal);
    const box_face b = face_along(boxes.axes_b, boxes.half_b, best.normal);
    const wide_mask b_is_small = wide_less(wide_add(b.half.x, b.half.y), wide_add(a.half.x, a.half.y));
    const box_face small = face_select(b_is_small, b, a), large = face_select(b_is_small, a, b);
    const wide sign = wide_select(b_is_small, wide_splat(-1), wide_one());
    const face_pair faces = project_faces(small, large, best.normal, boxes.offset, sign);

    const wide rounding = wide_times(sum_of_components(wide_vec3_add(boxes.half_a, boxes.half_b)), ROUNDING);
    const chosen_corners chosen = choose_corners(&faces, best.separation, pair->reach, rounding);

    /* Manifold points are on a, so a point on b's face is moved back along the normal by its gap. */
    const wide_vec3 middle =
        wide_add_scaled(wide_vec3_keep(b_is_small, boxes.offset), small.axes.z, wide_mul(small.half.z, sign));
    WIDE_UNROLL
    for (size_t i = 0; i < CAROM_MAX_MANIFOLD_POINTS; i++) {
        const wide_vec2 at = chosen.at[i];
        const wide gap = gap_at(&faces, at);
        const wide_vec3 across = wide_add_scaled(wide_scale(small.axes.x, at.x), small.axes.y, at.y);
        const wide_vec3 point = wide_vec3_add(middle, wide_sub_scaled(across, best.normal, wide_keep(b_is_small, gap)));
        set_point(manifold, i, chosen.present[i], point, wide_min(gap, pair->reach));
    }
}
