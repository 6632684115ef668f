/* Chooses four points from manifolds that share a normal, such as those of a crate on several triangles of a floor.
 *
 * The points need not be coplanar: a sled's nose is further out than the end of its runner, but the runner bears the
 * load. So they are seen in perspective, from just beyond the deepest. The corners of a flat face remain corners, and
 * hide the points that rise behind them. */
#ifndef CAROM_NARROWPHASE_MESH_SELECTION_H
#define CAROM_NARROWPHASE_MESH_SELECTION_H

#include "narrowphase/contact/patch.h"
#include "narrowphase/mesh/clusters.h"
#include "narrowphase/pairs/reduce.h"

/* Points nearer than this count as one. */
#define MERGE_SPACING 0.01f /* sizes */
/* A point whose gap exceeds the deepest one's by this counts as half as far from it. */
#define MERGE_RISE 0.01f /* sizes */

/* The points chosen so far. `at` has their positions from the first, in perspective. */
typedef struct selection {
    wide_manifold manifold;
    wide_axes basis;
    wide_vec2 at[MAX_POINTS];
    wide score, min_score, rise;
    size_t slot; /* that is being filled */
} selection;

/* The criteria of reduce.h. */
WIDE_INLINE wide score_of(const selection *chosen, size_t slot, wide_vec3 point, wide gap, wide_vec2 at)
{
    if (slot == 0) return wide_sub(wide_times(wide_length(point), OUTWARD_BIAS), gap);
    if (slot == 1) return wide_vec2_dot(at, at);
    const wide area = wide_vec2_cross(chosen->at[1], at);
    if (slot == 2) return wide_abs(area);
    const wide winding = wide_vec2_cross(chosen->at[1], chosen->at[2]);
    const wide past_first = wide_flip_sign(area, wide_neg(winding)),
               past_last = wide_flip_sign(wide_vec2_cross(chosen->at[2], at), winding);
    return wide_max(wide_max(past_first, past_last),
                    wide_neg(wide_add(wide_abs(winding), wide_add(past_first, past_last))));
}

/* Puts the best of a manifold's points in the slot, if it beats the one there. */
static inline void offer_points(const wide_manifold *other, selection *chosen)
{
    const size_t slot = chosen->slot;
    wide_manifold *const own = &chosen->manifold;
    /* The first manifold that has a point gives the normal. */
    own->normal =
        wide_vec3_select(wide_and_not(is_present(other->gap[0]), is_present(own->gap[0])), other->normal, own->normal);
    const wide_mask merges = wide_greater(wide_dot(own->normal, other->normal), wide_splat(CRM_MERGE_COSINE));
    WIDE_NO_UNROLL
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide_mask is_usable = wide_and(merges, is_present(other->gap[i]));
        if (!wide_any(is_usable)) continue;
        const wide gap = wide_keep(is_usable, other->gap[i]);
        wide_vec2 at = {wide_zero(), wide_zero()};
        wide min_score = chosen->min_score;
        if (slot > 0) {
            const wide_vec3 offset = wide_vec3_sub(other->point[i], own->point[0]);
            const wide height = wide_keep(is_usable, wide_max(wide_sub(gap, own->gap[0]), wide_zero()));
            const wide scale = wide_div(chosen->rise, wide_add(chosen->rise, height));
            at = wide_vec2_scale((wide_vec2){wide_dot(offset, chosen->basis.x), wide_dot(offset, chosen->basis.y)},
                                 scale);
            /* The perspective shrinks the spacing too, so the raised corners of a tilted face stay distinct. */
            min_score = wide_mul(min_score, wide_square(scale));
        }
        const wide score = score_of(chosen, slot, other->point[i], gap, at);
        const wide_mask wins = wide_and(is_usable, wide_greater(score, wide_max(chosen->score, min_score)));
        chosen->score = wide_select(wins, score, chosen->score);
        chosen->at[slot] = wide_vec2_select(wins, at, chosen->at[slot]);
        own->point[slot] = wide_vec3_select(wins, other->point[i], own->point[slot]);
        own->gap[slot] = wide_select(wins, gap, own->gap[slot]);
    }
}

/* Calls offer_points for each manifold. All must measure their points from one origin. */
typedef void manifold_source(void *context, selection *chosen);

/* Each point is chosen from all the manifolds. Merging two at a time would lose corners of the face to points that only
 * seem to be corners until the rest has been seen. The perspective must not hide the points that gravity can close in a
 * step, or a thin body would be held only on its low side, and would rock itself through the mesh. */
WIDE_INLINE void select_points(manifold_source *offer_all, void *context, wide size, float fall_distance,
                               selection *chosen)
{
    chosen->manifold.normal = (wide_vec3){wide_zero(), wide_one(), wide_zero()};
    clear_points_from(&chosen->manifold, 0);
    chosen->min_score = wide_splat(-CRM_NO_GAP);
    chosen->rise = wide_max(wide_times(size, MERGE_RISE), wide_splat(fall_distance));
    const wide spacing = wide_times(size, MERGE_SPACING);
    WIDE_NO_UNROLL
    for (size_t slot = 0; slot < MAX_POINTS; slot++) {
        chosen->slot = slot;
        chosen->score = wide_splat(-CRM_NO_GAP);
        chosen->at[slot] = (wide_vec2){wide_zero(), wide_zero()};
        offer_all(context, chosen);
        const wide_mask goes_on = is_present(chosen->manifold.gap[slot]);
        if (!wide_any(goes_on)) break;
        if (slot == 0) chosen->basis = wide_contact_basis(chosen->manifold.normal);
        const wide base = slot == 0 ? spacing : wide_sqrt(wide_vec2_dot(chosen->at[1], chosen->at[1]));
        chosen->min_score = wide_select(goes_on, wide_mul(base, spacing), wide_splat(INFINITY));
    }
}

#endif
