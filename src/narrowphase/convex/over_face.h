/* A shortcut for GJK, where a shape lies on a large face: that of a box, or a triangle.
 *
 * If the other shape's support point along the face's normal projects into the face, the origin projects into a face of
 * the Minkowski difference. So that normal is the one that GJK would end on, and one support query has found it. */
#ifndef CAROM_NARROWPHASE_CONVEX_OVER_FACE_H
#define CAROM_NARROWPHASE_CONVEX_OVER_FACE_H

#include "narrowphase/convex/support.h"
#include "narrowphase/pairs/box.h"

/* A face is tried if the starting normal is this close to its own. The angle is well below SEED_TILT, so little is lost
 * by starting from the face's normal where the shortcut fails. */
#define NEAR_FACE_COSINE 0.9995f

typedef struct tried_face {
    wide_mask lanes;
    wide_vec3 axis; /* a box's face normal, in its own axes */
} tried_face;

/* The face is b's if that is a triangle, else a's if that is a box. Where it is tried, its normal replaces the given
 * one. */
WIDE_INLINE tried_face turn_to_face(const support_pair *pair, wide_vec3 *normal)
{
    tried_face face = {wide_false(), wide_vec3_zero()};
    wide_vec3 exact;
    if (pair->b.kind == CRM_TRIANGLE) {
        exact = pair->b.normal;
    } else if (pair->a.kind == CRM_BOX) {
        face.axis = best_face(wide_into_axes(pair->a.axes, *normal), wide_vec3_zero(), wide_vec3_zero()).normal;
        exact = wide_out_of_axes(pair->a.axes, face.axis);
    } else {
        return face;
    }
    const wide cosine = wide_dot(exact, *normal);
    face.lanes = wide_greater(wide_abs(cosine), wide_splat(NEAR_FACE_COSINE));
    *normal = wide_vec3_select(face.lanes, wide_vec3_flip_sign(exact, wide_vec3_all(cosine)), *normal);
    return face;
}

/* Given the support point along the face's normal, returns the lanes in which that is the answer. Sets their witness
 * point on a. */
WIDE_INLINE wide_mask is_over_face(const support_pair *pair, const tried_face *face, const minkowski_point *support,
                                   separating_axis axis, wide_vec3 *witness)
{
    if (pair->b.kind != CRM_TRIANGLE) {
        const wide_vec3 on_b = wide_vec3_sub(support->on_a, support->at), local = wide_into_axes(pair->a.axes, on_b);
        const wide_vec3 in_face = wide_vec3_sub(local, wide_vec3_mul(local, wide_vec3_abs(face->axis)));
        *witness = wide_sub_scaled(on_b, axis.normal, axis.separation);
        return wide_and(face->lanes, wide_all_at_most(wide_vec3_abs(in_face), pair->a.half));
    }
    const wide_vec3 *const corner = pair->b.vertex;
    const wide_vec3 local = wide_vec3_sub(support->on_a, pair->offset);
    wide_mask inside = face->lanes;
    WIDE_NO_UNROLL
    for (size_t i = 0, before = 2; i < 3; before = i++) {
        const wide_vec3 inwards = wide_cross(pair->b.normal, wide_vec3_sub(corner[i], corner[before]));
        inside = wide_and(inside, wide_greater(wide_dot(inwards, wide_vec3_sub(local, corner[i])), wide_zero()));
    }
    *witness = support->on_a;
    return inside;
}

#endif
