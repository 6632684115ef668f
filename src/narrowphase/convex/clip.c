/* Contact points from two supporting features: clipping, and then reduction to at most four.
 *
 * The work is done in the contact frame, whose z is the normal. So clipping is in x and y, and a gap is a difference in
 * z.
 *
 * The contact polygon is the intersection of the two features, projected along z. With both polygons wound the same
 * way, each corner of the intersection is where a side of one enters the other, or starts inside it. So each side is
 * clipped by itself (Cyrus and Beck, "Generalized two- and three-dimensional clipping", 1978). If f0 and f1 are the
 * signed distances of its start and end inside a boundary of the other face, it crosses that boundary at
 *
 *     t = f0 / (f0 - f1)
 *
 * It enters at the largest t with f0 < 0, leaves at the smallest with f1 < 0, and gives one candidate point unless it
 * leaves first. Unlike Sutherland-Hodgman clipping, this has no reference face and puts each candidate in a fixed slot,
 * so no lane needs a list of its own length. An edge is clipped as a polygon with two sides.
 *
 * Where a feature has no face, the two edges are also tested against each other. GJK's witness point is the last
 * candidate, in case clipping missed the deepest point. The reduction is that of pairs/reduce.h, for a list of any
 * length. */
#include "core/assert.h"
#include "narrowphase/convex/feature.h"
#include "narrowphase/pairs/reduce.h"

/* Faces are grown by this, so that sides that coincide count as inside each other. */
#define FLUSH_SLACK 2.0f /* tolerances */
/* An edge's end gives a candidate if it is within this distance of the other edge in x and y. The first applies between
 * two polytopes. The second applies if either shape is curved, and is larger as the gap then grows slowly sideways. */
#define SHARP_EDGE_WIDTH 0.002f /* sizes */
#define CURVED_SIDE_WIDTH 0.05f /* sizes */
/* Points closer than this count as one. */
#define POINT_SPACING 0.01f /* sizes */
/* The witness point is added if every clipped point is shallower than it by more than this. */
#define DEPTH_SLACK 1e-4f /* sizes */
/* The corners of a level face tie for deepest, and rounding would pick a different one each step. This slight slope
 * breaks the tie. No likely side is perpendicular to it. */
#define TIE_SLOPE_X 1.7e-5f
#define TIE_SLOPE_Y 1.1e-5f

typedef struct candidate {
    wide_vec3 at; /* on a's core */
    wide gap;     /* between the cores; CRM_NO_GAP for an empty slot */
} candidate;

/* One per side of each feature, five from the two edges, and the witness point. */
enum { MAX_CANDIDATES = 2 * MAX_FEATURE_CORNERS + 6 };

typedef struct candidates {
    wide reach;   /* between the cores. A candidate beyond it counts as an empty slot */
    wide min_gap; /* of those within reach */
    uint32_t count;
    candidate of[MAX_CANDIDATES];
} candidates;

WIDE_INLINE wide_vec2 xy_of(wide_vec3 a) { return (wide_vec2){a.x, a.y}; }

WIDE_INLINE candidate candidate_select(wide_mask mask, candidate p, candidate q)
{
    return (candidate){wide_vec3_select(mask, p.at, q.at), wide_select(mask, p.gap, q.gap)};
}

WIDE_INLINE void swap_where(wide_mask mask, candidate *p, candidate *q)
{
    const candidate first = *p;
    *p = candidate_select(mask, *q, first);
    *q = candidate_select(mask, first, *q);
}

WIDE_INLINE void start_candidates(candidates *list, wide core_reach)
{
    list->reach = wide_min(core_reach, wide_splat(0.5f * CRM_NO_GAP));
    list->min_gap = wide_splat(CRM_NO_GAP);
    list->count = 0;
}

/* A slot that is empty in every lane is not kept. */
WIDE_INLINE void add_candidate(candidates *list, wide_mask present, wide_vec3 at, wide gap)
{
    CRM_ASSERT(list->count < MAX_CANDIDATES);
    present = wide_and(present, wide_less_equal(gap, list->reach));
    gap = wide_select(present, gap, wide_splat(CRM_NO_GAP));
    const uint32_t slot = list->count;
    list->count = slot + wide_any(present);
    list->of[slot] = (candidate){wide_vec3_keep(present, at), gap};
    list->min_gap = wide_min(list->min_gap, gap);
}

static void move_into_frame(const wide_axes *basis, const support_map *shape, const wide_vec3 *centre, bool with_edge,
                            feature *supporting)
{
    CRM_ASSERT(supporting->max_count >= 2 && supporting->max_count <= MAX_FEATURE_CORNERS);
    const wide_axes axes = {wide_into_axes(*basis, shape->axes.x), wide_into_axes(*basis, shape->axes.y),
                            wide_into_axes(*basis, shape->axes.z)};
    const wide_vec3 translation = wide_into_axes(*basis, *centre);
    supporting->normal = wide_out_of_axes(axes, supporting->normal);
    if (with_edge) {
        supporting->edge.first = wide_vec3_add(wide_out_of_axes(axes, supporting->edge.first), translation);
        supporting->edge.second = wide_vec3_add(wide_out_of_axes(axes, supporting->edge.second), translation);
    }
    for (uint32_t i = 0; i < supporting->max_count; i++)
        supporting->corner[i] = wide_vec3_add(wide_out_of_axes(axes, supporting->corner[i]), translation);
    supporting->corner[supporting->max_count] = supporting->corner[0];
}

/* The line through a side of a face, moved out by the slack. */
typedef struct boundary {
    wide_vec2 inwards;
    wide offset;
} boundary;

/* Not negative for a point that is inside. It is scaled by the side's length. */
WIDE_INLINE wide depth_inside(const boundary *side, const wide_vec3 *point)
{
    return wide_add(wide_vec2_dot(side->inwards, xy_of(*point)), side->offset);
}

/* Those of the lanes in which all of a feature's corners are inside all of the boundaries. */
WIDE_INLINE wide_mask lies_within(const feature *own, const boundary *sides, size_t count, wide_mask lanes)
{
    for (size_t i = 0; i < own->max_count; i++) {
        wide least = wide_zero();
        for (size_t j = 0; j < count; j++) least = wide_min(depth_inside(&sides[j], &own->corner[i]), least);
        lanes = wide_and_not(lanes, wide_less(least, wide_zero()));
    }
    return lanes;
}

/* In the given lanes, adds the point at which each side of `own` enters `face`. If the face is likely to be large,
 * returns those in which `own` lies wholly within it. b's feature faces -z, and so winds clockwise in x and y: its
 * sides are taken from end to start. */
static wide_mask clip_sides_to_face(const feature *own, const feature *face, bool own_is_a, bool is_large,
                                    wide_mask lanes, wide slack, candidates *list)
{
    if (!wide_any(lanes)) return lanes;
    boundary sides[MAX_FEATURE_CORNERS];
    wide before[MAX_FEATURE_CORNERS];
    for (size_t j = 0; j < face->max_count; j++) {
        const wide_vec2 side = wide_vec2_sub(xy_of(face->corner[j + !own_is_a]), xy_of(face->corner[j + own_is_a]));
        const wide_vec2 inwards = {wide_neg(side.y), side.x};
        const wide margin = wide_mul(wide_add(wide_abs(side.x), wide_abs(side.y)), slack);
        sides[j] = (boundary){inwards, wide_sub(margin, wide_vec2_dot(inwards, xy_of(face->corner[j])))};
        before[j] = depth_inside(&sides[j], &own->corner[0]);
    }
    const wide_mask is_within = is_large ? lies_within(own, sides, face->max_count, lanes) : wide_false();
    const size_t crossed = wide_any(wide_and_not(lanes, is_within)) ? face->max_count : 0;
    /* The gradient of z over the face's plane. */
    const wide_vec2 slope = wide_vec2_scale(xy_of(face->normal), wide_div(wide_splat(-1), face->normal.z));

    wide place = wide_zero();
    for (size_t i = 0; i < own->max_count; i++) {
        const wide_vec3 *const start = &own->corner[i], *const end = start + 1;
        /* A side with both ends outside a boundary crosses it beyond one of them, and so leaves before it enters. */
        wide enters = wide_zero(), leaves = wide_one();
        for (size_t j = 0; j < crossed; j++) {
            const wide after = depth_inside(&sides[j], end), crossing = wide_div(before[j], wide_sub(before[j], after));
            enters = wide_max(wide_keep(wide_less(before[j], wide_zero()), crossing), enters);
            leaves = wide_min(wide_select(wide_less(after, wide_zero()), crossing, wide_one()), leaves);
            before[j] = after;
        }
        const wide_vec3 at = wide_add_scaled(*start, wide_vec3_sub(*end, *start), own_is_a ? enters : leaves);
        const wide height =
            wide_add(face->corner[0].z, wide_vec2_dot(slope, wide_vec2_sub(xy_of(at), xy_of(face->corner[0]))));
        add_candidate(list, wide_and(wide_and(lanes, wide_less(place, own->count)), wide_less_equal(enters, leaves)),
                      (wide_vec3){at.x, at.y, own_is_a ? at.z : height},
                      own_is_a ? wide_sub(height, at.z) : wide_sub(at.z, height));
        place = wide_add(place, wide_one());
    }
    return is_within;
}

/* Adds the point where two edges cross in x and y, and each end that lies along the other edge. An end that is a
 * distance x to one side gets the extra gap of two parallel cylinders, x^2 / (2 (size_a + size_b)). */
static void collide_edges(const support_pair *pair, const segment *a, const segment *b, wide_mask lanes,
                          candidates *list)
{
    const wide_vec3 along_a = wide_vec3_sub(a->second, a->first), along_b = wide_vec3_sub(b->second, b->first);
    const wide_vec2 between = wide_vec2_sub(xy_of(b->first), xy_of(a->first));
    const wide determinant = wide_vec2_cross(xy_of(along_a), xy_of(along_b)), half = wide_splat(0.5f);
    const wide s = wide_div(wide_vec2_cross(between, xy_of(along_b)), determinant),
               t = wide_div(wide_vec2_cross(between, xy_of(along_a)), determinant);
    const wide lengths = wide_mul(wide_length_squared(along_a), wide_length_squared(along_b));
    const wide_mask crosses =
        wide_and(wide_greater(wide_square(determinant), wide_times(lengths, 1e-6f)),
                 wide_less_equal(wide_max(wide_abs(wide_sub(s, half)), wide_abs(wide_sub(t, half))), half));
    const wide_vec3 crossing = wide_add_scaled(a->first, along_a, s);
    add_candidate(list, wide_and(lanes, crosses), crossing,
                  wide_sub(wide_add_product(b->first.z, along_b.z, t), crossing.z));

    const bool is_sharp = is_polytope(pair->a.kind) && is_polytope(pair->b.kind);
    const wide max_lateral_squared =
        wide_square(wide_times(pair->size, is_sharp ? SHARP_EDGE_WIDTH : CURVED_SIDE_WIDTH));
    const wide curvature = wide_div(half, wide_add(pair->a.size, pair->b.size));
    const wide_vec3 ends[4] = {a->first, a->second, b->first, b->second};
    for (size_t i = 0; i < 4; i++) {
        const wide_vec3 start = i < 2 ? b->first : a->first, along = i < 2 ? along_b : along_a;
        const wide ratio =
            wide_div(wide_vec2_dot(wide_vec2_sub(xy_of(ends[i]), xy_of(start)), xy_of(along)),
                     wide_max(wide_vec2_dot(xy_of(along), xy_of(along)), wide_splat(MIN_SQUARED_LENGTH)));
        const wide_vec3 beside = wide_add_scaled(start, along, wide_clamp(ratio, wide_zero(), wide_one()));
        const wide_vec3 on_a = i < 2 ? ends[i] : beside, a_to_b = wide_vec3_sub(i < 2 ? beside : ends[i], on_a);
        const wide lateral_squared = wide_vec2_dot(xy_of(a_to_b), xy_of(a_to_b));
        const wide_mask overlaps = wide_less_equal(wide_abs(wide_sub(ratio, half)), wide_splat(0.5001f));
        add_candidate(list, wide_and(wide_and(lanes, overlaps), wide_less(lateral_squared, max_lateral_squared)), on_a,
                      wide_add_product(a_to_b.z, lateral_squared, curvature));
    }
}

typedef struct best_candidate {
    candidate point;
    wide score;
} best_candidate;

WIDE_INLINE best_candidate keep_better(best_candidate best, candidate other, wide score)
{
    return (best_candidate){candidate_select(wide_greater(score, best.score), other, best.point),
                            wide_max(score, best.score)};
}

WIDE_INLINE wide_mask is_filled(candidate slot) { return wide_less(slot.gap, wide_splat(CRM_NO_GAP)); }

/* Zero for an empty slot, which therefore spans no length or area. */
WIDE_INLINE wide_vec2 offset_from(wide_vec2 origin, candidate slot)
{
    const wide_vec2 offset = wide_vec2_sub(xy_of(slot.at), origin);
    return (wide_vec2){wide_keep(is_filled(slot), offset.x), wide_keep(is_filled(slot), offset.y)};
}

/* Manifold reduction. Picks the deepest candidate, the furthest from it, the furthest from the line through both, and
 * the one that adds the most area to that triangle. Returns how many slots it has set; no lane has more points. */
WIDE_INLINE size_t reduce_candidates(const candidates *list, wide spacing, candidate chosen[CAROM_MAX_MANIFOLD_POINTS])
{
    const candidate none = {wide_vec3_zero(), wide_splat(CRM_NO_GAP)};
    const size_t count = list->count;
    const wide_vec2 tie_slope = {wide_splat(TIE_SLOPE_X), wide_splat(TIE_SLOPE_Y)};
    best_candidate first = {none, wide_splat(-CRM_NO_GAP)}, second = {none, wide_square(spacing)};
    for (size_t i = 0; i < count; i++)
        first =
            keep_better(first, list->of[i], wide_sub(wide_vec2_dot(xy_of(list->of[i].at), tie_slope), list->of[i].gap));
    chosen[0] = first.point;

    const wide_vec2 origin = xy_of(first.point.at);
    wide_vec2 from_first[MAX_CANDIDATES];
    for (size_t i = 0; i < count; i++) {
        from_first[i] = offset_from(origin, list->of[i]);
        second = keep_better(second, list->of[i], wide_vec2_dot(from_first[i], from_first[i]));
    }
    if (!wide_any(is_filled(second.point))) return 1;
    chosen[1] = second.point;

    /* Areas are doubled, and signed by the side of the line. */
    const wide_vec2 line = offset_from(origin, second.point);
    best_candidate third = {none, wide_mul(wide_sqrt(second.score), spacing)}, fourth = third;
    for (size_t i = 0; i < count; i++)
        third = keep_better(third, list->of[i], wide_abs(wide_vec2_cross(line, from_first[i])));
    if (!wide_any(is_filled(third.point))) return 2;
    chosen[2] = third.point;

    const wide_vec2 last_side = offset_from(origin, third.point);
    const wide winding = wide_vec2_cross(line, last_side);
    for (size_t i = 0; i < count; i++) {
        const wide past_first = wide_flip_sign(wide_vec2_cross(from_first[i], line), winding),
                   past_last = wide_flip_sign(wide_vec2_cross(last_side, from_first[i]), winding);
        const wide past_middle = wide_sub(wide_neg(third.score), wide_add(past_first, past_last));
        fourth = keep_better(fourth, list->of[i], wide_max(wide_max(past_first, past_last), past_middle));
    }
    chosen[3] = fourth.point;
    return 4;
}

/* What is needed to convert a candidate into a manifold point on a's surface. */
typedef struct contact_frame {
    wide_axes basis;
    wide_vec3 origin; /* the frame's, from a's centre, and moved along the normal by a's radius */
    wide radii, size;
} contact_frame;

static void set_points(const candidates *list, const contact_frame *contact, wide reach, wide_manifold *manifold)
{
    candidate chosen[CAROM_MAX_MANIFOLD_POINTS];
    const size_t count = reduce_candidates(list, wide_times(contact->size, POINT_SPACING), chosen);
    /* The tie-breaking slope may have put a slightly shallower point first. The solver needs each diagonal's ends to
     * stay together. */
    if (count > 1) swap_where(wide_less(chosen[1].gap, chosen[0].gap), &chosen[0], &chosen[1]);
    if (count > 2) {
        swap_where(wide_less(chosen[3].gap, chosen[2].gap), &chosen[2], &chosen[3]);
        const wide_mask other_is_deeper = wide_less(chosen[2].gap, chosen[0].gap);
        swap_where(other_is_deeper, &chosen[0], &chosen[2]);
        swap_where(wide_and(other_is_deeper, is_filled(chosen[3])), &chosen[1], &chosen[3]);
    }
    clear_points_from(manifold, 1);
    /* Clipping is skipped when a whole bundle is out of reach. So a lane that is out of reach must get no point
     * here either, or its result would depend on the other lanes. */
    const wide_mask in_reach = wide_less_equal(manifold->separation, reach);
    WIDE_NO_UNROLL
    for (size_t i = 0; i < count; i++) {
        set_point(manifold, i, wide_and(is_filled(chosen[i]), in_reach),
                  wide_vec3_add(wide_out_of_axes(contact->basis, chosen[i].at), contact->origin),
                  wide_min(wide_sub(chosen[i].gap, contact->radii), reach));
    }
}

void WIDE_NAME(crm_clip_features)(const support_pair *pair, feature *a, feature *b, const wide_vec3 *deepest,
                                  wide reach, wide_manifold *manifold)
{
    /* Measuring from the smaller shape keeps its corners precise. */
    const wide_vec3 origin = wide_vec3_keep(wide_less(pair->b.extent, pair->a.extent), pair->offset);
    const wide_vec3 centre_a = wide_vec3_neg(origin), centre_b = wide_vec3_sub(pair->offset, origin);
    const contact_frame contact = {wide_contact_basis(manifold->normal),
                                   wide_add_scaled(origin, manifold->normal, pair->a.radius), pair->radii, pair->size};
    const wide_mask lacks_face = wide_not(wide_and(a->has_face, b->has_face));
    move_into_frame(&contact.basis, &pair->a, &centre_a, wide_any(lacks_face), a);
    move_into_frame(&contact.basis, &pair->b, &centre_b, wide_any(lacks_face), b);

    candidates list;
    start_candidates(&list, wide_add(reach, pair->radii));
    const wide slack = wide_times(pair->tolerance, FLUSH_SLACK);
    /* A feature that lies within the other is the whole intersection. A box or a triangle is most often the larger. */
    const bool a_first = pair->a.kind != CRM_BOX;
    const feature *const first = a_first ? a : b, *const second = a_first ? b : a;
    const wide_mask is_within = clip_sides_to_face(first, second, a_first, !a_first || pair->b.kind == CRM_TRIANGLE,
                                                   second->has_face, slack, &list);
    clip_sides_to_face(second, first, !a_first, false, wide_and_not(first->has_face, is_within), slack, &list);
    if (wide_any(lacks_face)) collide_edges(pair, &a->edge, &b->edge, lacks_face, &list);

    if (deepest) {
        const wide gap = wide_add(manifold->separation, pair->radii);
        const wide max_deepest_gap = wide_add(gap, wide_add(slack, wide_times(pair->size, DEPTH_SLACK)));
        add_candidate(&list, wide_greater(list.min_gap, max_deepest_gap),
                      wide_into_axes(contact.basis, wide_vec3_add(*deepest, centre_a)), gap);
    }
    set_points(&list, &contact, reach, manifold);
}

void WIDE_NAME(crm_collide_feature_with_plane)(const support_map *shape, feature *a, wide distance, wide reach,
                                               wide_manifold *manifold)
{
    const wide_vec3 centre = wide_vec3_zero();
    const contact_frame contact = {wide_contact_basis(manifold->normal), wide_scale(manifold->normal, shape->radius),
                                   shape->radius, shape->size};
    move_into_frame(&contact.basis, shape, &centre, true, a);
    candidates list;
    start_candidates(&list, wide_add(reach, shape->radius));
    for (uint32_t i = 0; i < a->max_count; i++)
        add_candidate(&list, wide_less(wide_splat((float)i), a->count), a->corner[i],
                      wide_sub(distance, a->corner[i].z));
    /* A level cap's corners need not include the rim's support point, so that is added if none of them is within
     * reach. */
    add_candidate(&list, wide_greater(list.min_gap, list.reach), a->edge.first,
                  wide_add(manifold->separation, shape->radius));
    set_points(&list, &contact, reach, manifold);
}
