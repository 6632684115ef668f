/* Choosing four of a contact polygon's corners: the deepest, then those that span the most area. */
#ifndef CAROM_NARROWPHASE_PAIRS_REDUCE_H
#define CAROM_NARROWPHASE_PAIRS_REDUCE_H

#include "narrowphase/pairs/box.h"

/* A kernel with more candidates defines this first. */
#ifndef POLYGON_CORNERS
#define POLYGON_CORNERS 8
#endif

/* Depth, per unit of distance from the middle, that a corner is credited with. Without it, rounding could call a point
 * half way along a level side the deepest, and the manifold would lose a corner to it. */
#define OUTWARD_CREDIT 1e-5f

/* Corners in a plane, in any order and perhaps repeated. */
typedef struct polygon {
    wide_vec2 at[POLYGON_CORNERS];
    wide gap[POLYGON_CORNERS]; /* CRM_NO_GAP for one that is not there */
} polygon;

typedef struct ranked_corner {
    wide_vec2 at;
    wide rank;
} ranked_corner;

WIDE_INLINE ranked_corner higher_ranked(ranked_corner best, wide_vec2 at, wide rank)
{
    return (ranked_corner){wide_vec2_select(wide_greater(rank, best.rank), at, best.at), wide_max(rank, best.rank)};
}

/* Its rank is -CRM_NO_GAP where the polygon has no corners. */
WIDE_INLINE ranked_corner deepest_corner(const polygon *corners)
{
    ranked_corner best = {{wide_zero(), wide_zero()}, wide_splat(-CRM_NO_GAP)};
    WIDE_UNROLL
    for (size_t i = 0; i < POLYGON_CORNERS; i++) {
        const wide_vec2 at = corners->at[i];
        const wide credit = wide_times(wide_add(wide_abs(at.x), wide_abs(at.y)), OUTWARD_CREDIT);
        best = higher_ranked(best, at, wide_sub(credit, corners->gap[i]));
    }
    return best;
}

typedef struct chosen_corners {
    wide_vec2 at[CAROM_MAX_MANIFOLD_POINTS];
    wide_mask present[CAROM_MAX_MANIFOLD_POINTS];
} chosen_corners;

/* After the first corner come the furthest from it, the furthest from the line through both, and the one that adds the
 * most area to that triangle. Each must be within reach, and stand out from those before by about `spacing`. */
WIDE_INLINE chosen_corners spread_from(const polygon *corners, wide_vec2 first, wide_mask has_first, wide reach,
                                       wide spacing)
{
    /* A corner that is missing or out of reach moves onto the first, where it can win nothing. */
    wide_vec2 arm[POLYGON_CORNERS];
    const ranked_corner none = {{wide_zero(), wide_zero()}, wide_zero()};
    ranked_corner second = none, third = none, fourth = none;
    WIDE_UNROLL
    for (size_t i = 0; i < POLYGON_CORNERS; i++) {
        const wide_mask usable = wide_less_equal(corners->gap[i], reach);
        const wide_vec2 from_first = wide_vec2_sub(corners->at[i], first);
        arm[i] = (wide_vec2){wide_keep(usable, from_first.x), wide_keep(usable, from_first.y)};
        second = higher_ranked(second, arm[i], wide_vec2_dot(arm[i], arm[i]));
    }

    /* Areas are doubled throughout. */
    wide beside[POLYGON_CORNERS];
    WIDE_UNROLL
    for (size_t i = 0; i < POLYGON_CORNERS; i++) {
        beside[i] = wide_vec2_cross(second.at, arm[i]);
        third = higher_ranked(third, arm[i], wide_abs(beside[i]));
    }

    /* A corner makes a signed area with each side of the triangle. The three sum to its area, and one is negative. */
    const wide turn = wide_vec2_cross(second.at, third.at);
    const wide_vec2 last_side = {wide_flip_sign(third.at.x, turn), wide_flip_sign(third.at.y, turn)};
    WIDE_UNROLL
    for (size_t i = 0; i < POLYGON_CORNERS; i++) {
        const wide past_first = wide_flip_sign(beside[i], wide_neg(turn)),
                   past_last = wide_vec2_cross(last_side, arm[i]);
        const wide past_middle = wide_sub(wide_neg(third.rank), wide_add(past_first, past_last));
        fourth = higher_ranked(fourth, arm[i], wide_max(wide_max(past_first, past_last), past_middle));
    }

    const wide length = wide_sqrt(second.rank), least_area = wide_mul(length, spacing);
    const wide_mask has_second = wide_and(has_first, wide_greater(length, spacing));
    const wide_mask has_third = wide_and(has_second, wide_greater(third.rank, least_area));
    return (chosen_corners){
        {first, wide_vec2_add(first, second.at), wide_vec2_add(first, third.at), wide_vec2_add(first, fourth.at)},
        {has_first, has_second, has_third, wide_and(has_third, wide_greater(fourth.rank, least_area))},
    };
}

#endif
