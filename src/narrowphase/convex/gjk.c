/* The normal and separation of two convex cores: GJK, extended to penetration by depth refinement.
 *
 * Let D = A - B be the cores' Minkowski difference. Along a unit direction n from a to b, their separation is
 *
 *     s(n) = -support_D(n) . n
 *
 * The normal is the n that maximises s. That maximum is the distance if the cores are apart, and minus the penetration
 * depth if not. We keep the best n so far, a simplex of three points of D, and a target point
 *
 *     t = max(0, -s(n)) n
 *
 * Each iteration does this:
 *
 *   1. Find the simplex's closest point p to t.
 *   2. Stop if |t - p| <= max(0, s(n)) + tolerance.
 *   3. Take the support point w along d = (t - p) / |t - p|. If s(d) > s(n), d becomes n.
 *   4. Put w in place of the vertex that is least useful for reaching t.
 *
 * While s(n) >= 0, t is the origin and this is GJK (Gilbert, Johnson and Keerthi, "A fast procedure for computing the
 * distance between complex objects in three-dimensional space", 1988). |p| is an upper bound on the distance and s(n) a
 * lower bound, and step 2 stops when they meet.
 *
 * Plain GJK would stop on finding the origin inside D. The moving target, from Ross Nordby's DepthRefiner in Bepu
 * Physics, lets it go on. While s(n) < 0, t is the point of D's supporting plane that is closest to the origin. So t is
 * never in D's interior, and no tetrahedron is needed to enclose it. Either d improves on n, or w . d >= t . d and the
 * simplex moves closer to t. When it reaches t, t is on D's surface and n is the surface normal there.
 *
 * That gives a local minimum of the depth, which is enough for a shallow penetration that starts from the last step's
 * normal. Any other may have a smaller depth in a quite different direction, so it also gets EPA.
 *
 * Where a shape lies on a box's face or a triangle, over_face.h ends the search after its first support point. */
#include "narrowphase/convex/gjk.h"

#include "narrowphase/convex/over_face.h"

/* Polytopes take about three iterations from a hint. Curved shapes halve their normal's error with each. */
enum { MAX_ITERATIONS = 40 };

/* The angle between the starting normal and the other two seed directions: more than a hint's likely error, but seldom
 * enough to reach the next face of D. */
#define SEED_TILT 0.1f /* rad */

/* Cores that penetrate deeper than this get EPA even if they have a hint. */
#define DEEP_PENETRATION 0.25f /* sizes */

/* Always three points, which may coincide or be collinear, so that all lanes run the same code. c is the newest. */
typedef struct simplex {
    minkowski_point a, b, c;
} simplex;

WIDE_INLINE minkowski_point point_select(wide_mask mask, minkowski_point p, minkowski_point q)
{
    return (minkowski_point){wide_vec3_select(mask, p.at, q.at), wide_vec3_select(mask, p.on_a, q.on_a)};
}

/* Makes edge bc, or else edge ca, the new edge ab, in the lanes of its mask. c is stale there until add_vertex replaces
 * it. */
WIDE_INLINE simplex move_edge_to_ab(simplex s, wide_mask bc, wide_mask ca)
{
    return (simplex){point_select(bc, s.b, point_select(ca, s.c, s.a)),
                     point_select(bc, s.c, point_select(ca, s.a, s.b)), s.c};
}

/* The projection of a onto an edge, as a fraction of the edge. */
WIDE_INLINE wide fraction_along(wide_vec3 a, wide_vec3 edge)
{
    return wide_div(wide_dot(a, edge), wide_max(wide_length_squared(edge), wide_splat(MIN_SQUARED_LENGTH)));
}

/* A direction to search along. Only a curved core needs it normalised. The others need not wait for that. */
typedef struct search_direction {
    wide_vec3 any_length, unit;
} search_direction;

/* An edge's closest point to the target. */
typedef struct edge_closest {
    wide along;          /* from 0 at the edge's start to 1 at its end */
    wide_vec3 to_target; /* from the closest point */
    wide third_ahead;    /* (the simplex's third vertex - the closest point) . to_target */
} edge_closest;

WIDE_INLINE edge_closest closest_on_edge(wide_vec3 start_to_target, wide_vec3 edge, wide_vec3 previous_edge)
{
    const wide along = wide_clamp(fraction_along(start_to_target, edge), wide_zero(), wide_one());
    const wide_vec3 to_target = wide_sub_scaled(start_to_target, edge, along);
    return (edge_closest){along, to_target, wide_neg(wide_dot(wide_add_scaled(previous_edge, edge, along), to_target))};
}

WIDE_INLINE edge_closest edge_closest_select(wide_mask mask, edge_closest p, edge_closest q)
{
    return (edge_closest){wide_select(mask, p.along, q.along), wide_vec3_select(mask, p.to_target, q.to_target),
                          wide_select(mask, p.third_ahead, q.third_ahead)};
}

/* The simplex's closest point to the target. */
typedef struct simplex_closest {
    search_direction direction; /* towards the target */
    wide distance;
    wide_mask is_far;  /* the distance is above the limit */
    wide_vec3 on_a;    /* the witness point: the same barycentric combination of a's support points */
    wide_mask on_face; /* inside the triangle; otherwise on edge ab */
    wide facing;       /* has the sign of direction . (b - a) x (c - a) */
} simplex_closest;

/* Steps 1 and 2. Where the closest point is on an edge, that edge becomes ab. The direction is meaningful only where
 * the distance is above the limit. */
WIDE_INLINE simplex_closest closest_on_simplex(simplex *s, wide_vec3 target, wide limit)
{
    const wide_vec3 ab = wide_vec3_sub(s->b.at, s->a.at), bc = wide_vec3_sub(s->c.at, s->b.at);
    const wide_vec3 ca = wide_vec3_sub(s->a.at, s->c.at), from_a = wide_vec3_sub(target, s->a.at);
    const wide_vec3 from_b = wide_vec3_sub(target, s->b.at), from_c = wide_vec3_sub(target, s->c.at);

    /* The target projects into the triangle if no barycentric weight is negative and the triangle is not degenerate. */
    const wide_vec3 area = wide_cross(ca, ab);
    const wide squared_area = wide_length_squared(area);
    const wide weight_c = wide_dot(wide_cross(ab, from_a), area), weight_a = wide_dot(wide_cross(bc, from_b), area);
    const wide weight_b = wide_dot(wide_cross(ca, from_c), area);
    const wide min_area = wide_times(wide_mul(wide_length_squared(ab), wide_length_squared(ca)), PARALLEL_SINE_SQUARED);
    const wide_mask on_face =
        wide_and(wide_greater(squared_area, wide_max(min_area, wide_splat(MIN_SQUARED_LENGTH))),
                 wide_greater_equal(min_component((wide_vec3){weight_a, weight_b, weight_c}), wide_zero()));
    const wide inverse_sum = wide_div(wide_one(), wide_add(wide_add(weight_a, weight_b), weight_c));
    const wide_vec3 face_on_a = wide_out_of_axes((wide_axes){s->a.on_a, s->b.on_a, s->c.on_a},
                                                 wide_scale((wide_vec3){weight_a, weight_b, weight_c}, inverse_sum));

    /* Otherwise the closest point is on one of the edges at c, the newest vertex. Their distances can tie to rounding
     * well before convergence, so take the edge whose opposite vertex lies least far ahead of it, towards the
     * target. */
    const edge_closest on_bc = closest_on_edge(from_b, bc, ab), on_ca = closest_on_edge(from_c, ca, bc);
    const wide_mask bc_is_nearer = wide_less_equal(on_bc.third_ahead, on_ca.third_ahead);
    const edge_closest closest = edge_closest_select(bc_is_nearer, on_bc, on_ca);
    *s = move_edge_to_ab(*s, wide_and_not(bc_is_nearer, on_face), wide_not(wide_or(bc_is_nearer, on_face)));

    /* A short to_target is the difference of long vectors, so it is made perpendicular to the edge a second time. */
    const wide_vec3 edge = wide_vec3_sub(s->b.at, s->a.at);
    const wide_mask between = wide_and(wide_greater(closest.along, wide_zero()), wide_less(closest.along, wide_one()));
    const wide skew = wide_keep(between, fraction_along(closest.to_target, edge));

    const wide height = wide_dot(from_a, area);
    const wide_vec3 towards = wide_vec3_select(on_face, area, wide_sub_scaled(closest.to_target, edge, skew));
    const wide squared = wide_length_squared(towards), length = wide_sqrt(squared);
    const wide distance = wide_select(on_face, wide_div(wide_abs(height), length), length);
    /* In squares, so that the next search need not wait for the root. */
    const wide squared_distance = wide_select(on_face, wide_mul(height, wide_div(height, squared_area)), squared);
    const wide_mask is_far =
        wide_greater(squared_distance, wide_max(wide_square(limit), wide_splat(MIN_SQUARED_LENGTH)));
    const wide_vec3 facing = wide_vec3_flip_sign(towards, wide_vec3_all(wide_keep(on_face, height)));
    return (simplex_closest){
        {facing, divided_by(facing, length)},
        distance,
        is_far,
        wide_vec3_select(on_face, face_on_a,
                         wide_add_scaled(s->a.on_a, wide_vec3_sub(s->b.on_a, s->a.on_a), closest.along)),
        on_face,
        height};
}

/* Step 4. If the closest point was on edge ab, the new point replaces c. Otherwise, projected along the search
 * direction, the new point splits the triangle in three, and the one that contains the target is kept. */
WIDE_INLINE simplex add_vertex(simplex s, const simplex_closest *closest, minkowski_point point, wide_vec3 target)
{
    const wide_vec3 across = wide_vec3_flip_sign(wide_cross(wide_vec3_sub(target, point.at), closest->direction.unit),
                                                 wide_vec3_all(closest->facing));
    const wide_mask past_a = wide_greater_equal(wide_dot(wide_vec3_sub(s.a.at, point.at), across), wide_zero());
    const wide_mask past_b = wide_greater_equal(wide_dot(wide_vec3_sub(s.b.at, point.at), across), wide_zero());
    const wide_mask past_c = wide_greater_equal(wide_dot(wide_vec3_sub(s.c.at, point.at), across), wide_zero());
    s = move_edge_to_ab(s, wide_and(closest->on_face, wide_and_not(past_b, past_c)),
                        wide_and(closest->on_face, wide_and_not(past_c, past_a)));
    s.c = point;
    return s;
}

WIDE_INLINE wide_vec3 target_of(separating_axis best)
{
    return wide_scale(best.normal, wide_max(wide_neg(best.separation), wide_zero()));
}

/* The normal, tilted by about SEED_TILT towards to_target. */
WIDE_INLINE search_direction tilt_towards(wide_vec3 normal, wide_vec3 to_target)
{
    const wide_vec3 across = wide_sub_scaled(to_target, normal, wide_dot(to_target, normal));
    /* If to_target is within that angle of the normal's line, the tilt is only as large as its own. */
    const wide min_squared =
        wide_max(wide_times(wide_length_squared(to_target), SEED_TILT * SEED_TILT), wide_splat(MIN_SQUARED_LENGTH));
    const wide squared = wide_max(wide_length_squared(across), min_squared);
    const wide_vec3 tilted = wide_add_scaled(normal, across, wide_div(wide_splat(SEED_TILT), wide_sqrt(squared)));
    return (search_direction){tilted, wide_scale(tilted, wide_div(wide_one(), wide_length(tilted)))};
}

/* Step 3. Gets the support point along a direction, which replaces `best` in the active lanes where its separation is
 * larger. Returns those lanes. */
WIDE_INLINE wide_mask try_direction(const support_pair *pair, search_direction direction, wide_mask active,
                                    separating_axis *best, minkowski_point *point)
{
    WIDE_NAME(crm_minkowski_support)
    (pair, pair->is_curved ? &direction.unit : &direction.any_length, wide_mask_bits(active), point);
    const wide separation = wide_neg(wide_dot(point->at, direction.unit));
    const wide_mask better = wide_and(active, wide_greater(separation, best->separation));
    *best = separating_axis_select(better, (separating_axis){direction.unit, separation}, *best);
    return better;
}

/* Step 2's limit on |t - p|. Beyond the reach a rough lower bound is enough, so the tolerance grows with the excess. */
WIDE_INLINE wide close_enough(wide separation, wide reach, wide tolerance)
{
    const wide slack = wide_add(tolerance, wide_times(wide_max(wide_sub(separation, reach), wide_zero()), 0.5f));
    return wide_add(wide_max(separation, wide_zero()), slack);
}

/* Completes the first simplex, given its vertex a. A hint is nearly right, so the second and third directions only tilt
 * away from it. That finds the vertices of D's nearest face, whereas searching straight towards the target would find
 * the far side of D. Returns the lanes that have not already passed step 2. */
WIDE_INLINE wide_mask seed_simplex(const support_pair *pair, wide_mask active, wide reach, separating_axis *best,
                                   simplex *s, wide_vec3 *witness)
{
    wide_vec3 to_target = wide_vec3_sub(target_of(*best), s->a.at), on_a = s->a.on_a;
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 2; i++) {
        const wide limit = close_enough(best->separation, reach, pair->tolerance);
        *witness = wide_vec3_select(active, on_a, *witness);
        active = wide_and(active, wide_greater(wide_length_squared(to_target), wide_square(limit)));
        if (!wide_any(active)) break;
        try_direction(pair, tilt_towards(best->normal, to_target), active, best, i ? &s->c : &s->b);
        if (i) break;
        const wide_vec3 edge = wide_vec3_sub(s->b.at, s->a.at);
        const edge_closest closest = closest_on_edge(wide_vec3_sub(target_of(*best), s->a.at), edge, edge);
        to_target = closest.to_target;
        on_a = wide_add_scaled(s->a.on_a, wide_vec3_sub(s->b.on_a, s->a.on_a), closest.along);
    }
    return active;
}

/* The main loop, in the given lanes, starting from found->normal. `face` may be NULL. Separations and the reach here
 * are between the cores. */
static void refine_normal(const support_pair *pair, wide_mask lanes, const tried_face *face, wide reach,
                          wide_separation *found)
{
    separating_axis best = {found->normal, wide_splat(-INFINITY)};
    simplex s;
    try_direction(pair, (search_direction){best.normal, best.normal}, lanes, &best, &s.a);
    wide_mask active = lanes;
    if (face && wide_any(face->lanes))
        active = wide_and_not(active, is_over_face(pair, face, &s.a, best, &found->point));
    if (wide_any(active)) active = seed_simplex(pair, active, reach, &best, &s, &found->point);

    wide_vec3 target = target_of(best);
    wide limit = close_enough(best.separation, reach, pair->tolerance);
    for (uint32_t iteration = 0; iteration < MAX_ITERATIONS && wide_any(active); iteration++) {
        const simplex_closest closest = closest_on_simplex(&s, target, limit);
        found->point = wide_vec3_select(active, closest.on_a, found->point);
        active = wide_and(active, closest.is_far);
        if (!wide_any(active)) break;

        minkowski_point point;
        const wide_mask better = try_direction(pair, closest.direction, active, &best, &point);
        /* Step 2 again, for the new direction and the old p. This usually saves the last step 1. */
        const wide_vec3 to_target =
            wide_add_scaled(wide_vec3_sub(target_of(best), target), closest.direction.unit, closest.distance);
        target = target_of(best);
        limit = close_enough(best.separation, reach, pair->tolerance);
        active = wide_and(active, wide_greater(wide_length_squared(to_target), wide_square(limit)));
        /* With neither a better direction nor a new vertex, no further progress is possible. */
        const wide_mask is_repeat = wide_or(wide_vec3_equal(point.at, s.a.at), wide_vec3_equal(point.at, s.b.at));
        active = wide_and_not(active, wide_and_not(is_repeat, better));
        if (!wide_any(active)) break;
        s = add_vertex(s, &closest, point, target);
    }
    found->normal = wide_vec3_select(lanes, best.normal, found->normal);
    found->separation = wide_select(lanes, best.separation, found->separation);
}

/* The direction from a shape's bounding box to a point, which is given from the box's centre. For a point inside, it is
 * the outward normal of the nearest face. */
WIDE_INLINE wide_vec3 away_from_box(const support_map *shape, wide_vec3 point)
{
    const wide_vec3 local = wide_into_axes(shape->axes, point);
    return wide_out_of_axes(
        shape->axes, axis_along(to_box(local, shape->half), best_face(local, shape->half, wide_vec3_zero())).normal);
}

WIDE_INLINE wide_vec3 centre_of(const support_map *shape)
{
    if (shape->kind != CRM_TRIANGLE) return wide_vec3_zero();
    const wide_vec3 sum = wide_vec3_add(wide_vec3_add(shape->vertex[0], shape->vertex[1]), shape->vertex[2]);
    return wide_scale(sum, wide_splat(1.0f / 3));
}

/* The starting normal where there is no hint: b's face normal if b is a triangle, else from a's surface to b's centre
 * if a is a box, else from centre to centre. */
static void guess_direction(const support_pair *pair, wide_vec3 *guess)
{
    const wide_vec3 between = wide_vec3_add(pair->offset, wide_vec3_sub(centre_of(&pair->b), centre_of(&pair->a)));
    *guess = unit_or(between, (wide_vec3){wide_zero(), wide_one(), wide_zero()});
    if (pair->a.kind == CRM_BOX) *guess = away_from_box(&pair->a, between);
    if (pair->b.kind == CRM_TRIANGLE) {
        const wide_vec3 face =
            wide_vec3_select(wide_vec3_equal(pair->b.normal, wide_vec3_zero()), *guess, pair->b.normal);
        *guess = wide_vec3_flip_sign(face, wide_vec3_all(wide_dot(face, between)));
    }
}

void WIDE_NAME(crm_gjk)(const support_pair *pair, const wide_vec3 *hint, wide reach, wide_separation *found)
{
    const wide_mask has_hint = wide_greater(wide_length_squared(*hint), wide_splat(0.5f));
    wide_vec3 start = *hint;
    if (!wide_all(has_hint)) guess_direction(pair, &start);
    *found = (wide_separation){wide_vec3_select(has_hint, *hint, start), wide_zero(), wide_vec3_zero()};
    const wide core_reach = wide_add(reach, pair->radii);
    const tried_face face = turn_to_face(pair, &found->normal);
    refine_normal(pair, wide_true(), &face, core_reach, found);

    /* Two triangles have no thickness, so no penetration between them counts as shallow. */
    const bool both_triangles = pair->a.kind == CRM_TRIANGLE && pair->b.kind == CRM_TRIANGLE;
    const wide max_trusted_depth = wide_keep(has_hint, wide_times(pair->size, both_triangles ? 0 : DEEP_PENETRATION));
    const wide_mask needs_epa = wide_less(found->separation, wide_neg(wide_max(max_trusted_depth, pair->tolerance)));
    if (wide_any(needs_epa)) {
        separating_axis best = {found->normal, found->separation};
        WIDE_NAME(crm_epa)(pair, wide_mask_bits(needs_epa), &best);
        const wide_mask improved = wide_greater(best.separation, found->separation);
        found->normal = best.normal;
        /* EPA gives only an axis. Refining from it finds the witness point. */
        if (wide_any(improved)) refine_normal(pair, improved, NULL, core_reach, found);
    }
    found->separation = wide_sub(found->separation, pair->radii);
}
