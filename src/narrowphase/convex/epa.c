/* EPA, the expanding polytope algorithm: the global minimum of two cores' penetration depth (van den Bergen, "Proximity
 * Queries and Penetration Depth Computation on 3D Game Objects", 2001).
 *
 * With D the Minkowski difference, the depth is the distance from the origin to D's surface:
 *
 *     depth = min over unit n of support_D(n) . n
 *
 * A polytope of support points is grown inside D. Each iteration takes the face with the smallest signed distance from
 * the origin, and adds the support point along that face's normal. The face's distance is a lower bound on the depth,
 * and each support query gives an upper bound. The loop ends when they meet, or the polytope cannot grow.
 *
 * It differs from the usual form in two ways. It starts from a two-sided triangle, not from a simplex round the origin:
 * a face with the origin outside it has a negative distance, and so is expanded first. And the polytope only proposes
 * directions, while the result is the best separation that a support query has measured. So rounding or a full polytope
 * can overstate the depth, but the result is always the true separation along its axis.
 *
 * Each lane grows its own polytope in scalar code. Only the support queries are wide. */
#include "narrowphase/convex/gjk.h"

#include "core/assert.h"
#include "core/math.h"
#include "shape/exact.h"

enum { MAX_VERTICES = 64, MAX_FACES = 2 * MAX_VERTICES };
_Static_assert(MAX_VERTICES <= 64, "expand keeps one bit per vertex in a uint64_t");

/* In double precision: in float, a point that is nearly coplanar could land on the wrong side and fold the surface. */
typedef struct polytope_face {
    carom_pos normal;
    double distance; /* of its plane from the origin; negative if the origin is outside */
    uint8_t vertex[3];
} polytope_face;

typedef struct polytope {
    carom_vec3 vertices[MAX_VERTICES];
    polytope_face faces[MAX_FACES];
    uint32_t vertex_count, face_count;
} polytope;

static double height_along(carom_pos normal, carom_vec3 point)
{
    return exact_dot(normal, (carom_pos){point.x, point.y, point.z});
}

/* Returns false if there is no room, or the face has no area. */
static bool add_face(polytope *poly, uint8_t a, uint8_t b, uint8_t c)
{
    CRM_ASSERT(a < poly->vertex_count && b < poly->vertex_count && c < poly->vertex_count);
    const carom_vec3 base = poly->vertices[a];
    const carom_pos area = exact_cross(exact_between(base, poly->vertices[b]), exact_between(base, poly->vertices[c]));
    const double length = exact_length(area);
    if (!(length > 0) || poly->face_count == MAX_FACES) return false;
    const carom_pos normal = exact_add_scaled((carom_pos){0, 0, 0}, area, 1 / length);
    poly->faces[poly->face_count++] = (polytope_face){normal, height_along(normal, base), {a, b, c}};
    return true;
}

static const polytope_face *nearest_face(const polytope *poly)
{
    CRM_ASSERT(poly->face_count > 0);
    const polytope_face *nearest = poly->faces;
    for (uint32_t i = 1; i < poly->face_count; i++)
        if (poly->faces[i].distance < nearest->distance) nearest = &poly->faces[i];
    return nearest;
}

/* Adds a vertex: removes the faces that it is more than `noise` in front of, and joins it to the horizon. The horizon
 * is the removed half-edges whose twins remain. Returns false if the polytope cannot grow. */
static bool expand(polytope *poly, carom_vec3 point, double noise)
{
    if (poly->vertex_count == MAX_VERTICES) return false;
    uint64_t removed_edges[MAX_VERTICES] = {0}; /* bit j of [i]: a removed face had the half-edge from i to j */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < poly->face_count; i++) {
        const polytope_face old = poly->faces[i];
        if (height_along(old.normal, point) - old.distance <= noise)
            poly->faces[kept++] = old;
        else
            for (size_t k = 0; k < 3; k++) removed_edges[old.vertex[k]] |= UINT64_C(1) << old.vertex[(k + 1) % 3];
    }
    if (kept == poly->face_count) return false;
    poly->face_count = kept;
    const uint8_t apex = (uint8_t)poly->vertex_count++;
    poly->vertices[apex] = point;
    for (uint8_t from = 0; from < apex; from++)
        for (uint64_t ends = removed_edges[from]; ends; ends &= ends - 1) {
            const uint32_t low = (uint32_t)ends;
            const uint8_t to = (uint8_t)(low ? lowest_bit(low) : 32 + lowest_bit((uint32_t)(ends >> 32)));
            if (!(removed_edges[to] >> from & 1) && !add_face(poly, from, to, apex)) return false;
        }
    return poly->face_count > 0;
}

typedef struct lane_vectors {
    float x[WIDE_LANES], y[WIDE_LANES], z[WIDE_LANES];
} lane_vectors;

static carom_vec3 in_lane(const lane_vectors *vectors, size_t lane)
{
    return (carom_vec3){vectors->x[lane], vectors->y[lane], vectors->z[lane]};
}

/* Gets the support point along a direction, which replaces `best` in the given lanes if its separation is larger by
 * more than the tolerance. */
static void try_direction(const support_pair *pair, uint32_t lane_bits, const wide_vec3 *direction,
                          separating_axis *best, wide_vec3 *support)
{
    minkowski_point point;
    WIDE_NAME(crm_minkowski_support)(pair, direction, lane_bits, &point);
    const separating_axis tried = {*direction, wide_neg(wide_dot(point.at, *direction))};
    *best = separating_axis_select(wide_mask_of_bits(lane_bits), better_axis(*best, tried, pair->tolerance), *best);
    *support = point.at;
}

/* Starts each polytope as the two sides of a large triangle: the support points along and against the best normal, and
 * the further of the two along a perpendicular to the line through those. Returns the lanes in which it has an area. */
static uint32_t seed_polytopes(const support_pair *pair, uint32_t lane_bits, separating_axis *best,
                               polytope polytopes[WIDE_LANES])
{
    wide_vec3 vertex[4], direction = best->normal;
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 4; i++) {
        if (i == 2) direction = wide_contact_basis(unit_or(wide_vec3_sub(vertex[1], vertex[0]), direction)).x;
        try_direction(pair, lane_bits, &direction, best, &vertex[i]);
        direction = wide_vec3_neg(direction);
    }
    const wide balance =
        wide_dot(wide_vec3_add(wide_vec3_sub(vertex[2], vertex[0]), wide_vec3_sub(vertex[3], vertex[0])), direction);
    vertex[2] = wide_vec3_select(wide_less(balance, wide_zero()), vertex[3], vertex[2]);

    for (size_t i = 0; i < 3; i++) {
        lane_vectors points;
        wide_vec3_store(points.x, points.y, points.z, 0, vertex[i]);
        for (size_t lane = 0; lane < WIDE_LANES; lane++) polytopes[lane].vertices[i] = in_lane(&points, lane);
    }
    for (uint32_t bits = lane_bits; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        polytopes[lane].vertex_count = 3;
        polytopes[lane].face_count = 0;
        if (!(add_face(&polytopes[lane], 0, 1, 2) && add_face(&polytopes[lane], 0, 2, 1))) lane_bits &= ~(1u << lane);
    }
    return lane_bits;
}

static void grow_polytopes(const support_pair *pair, uint32_t lane_bits, separating_axis *best)
{
    polytope polytopes[WIDE_LANES];
    const wide_floats tolerance = wide_to_array(pair->tolerance);
    for (lane_bits = seed_polytopes(pair, lane_bits, best, polytopes); lane_bits;) {
        lane_vectors normals = {0}, points;
        wide_floats lower_bound = {{0}};
        for (uint32_t bits = lane_bits; bits; bits &= bits - 1) {
            const uint32_t lane = lowest_bit(bits);
            const polytope_face *const nearest = nearest_face(&polytopes[lane]);
            normals.x[lane] = (float)nearest->normal.x;
            normals.y[lane] = (float)nearest->normal.y;
            normals.z[lane] = (float)nearest->normal.z;
            lower_bound.of[lane] = (float)nearest->distance;
        }
        const wide_vec3 direction = wide_vec3_load(normals.x, normals.y, normals.z, 0);
        wide_vec3 support;
        try_direction(pair, lane_bits, &direction, best, &support);
        wide_vec3_store(points.x, points.y, points.z, 0, support);

        /* A lane is done when its bounds meet, or an axis turns out to separate the cores. */
        const wide depth = wide_neg(best->separation);
        const wide slack = wide_times(pair->tolerance, 2);
        lane_bits &=
            wide_mask_bits(wide_greater(depth, wide_max(wide_add(wide_load(lower_bound.of), slack), wide_zero())));
        for (uint32_t bits = lane_bits; bits; bits &= bits - 1) {
            const uint32_t lane = lowest_bit(bits);
            if (!expand(&polytopes[lane], in_lane(&points, lane), 1e-6 * tolerance.of[lane]))
                lane_bits &= ~(1u << lane);
        }
    }
}

/* Whether a lane has the same bits as the last, in a struct of wide values. */
WIDE_NO_INLINE static bool is_like_last(const void *wides, size_t bytes, uint32_t lane)
{
    for (const char *at = wides; at < (const char *)wides + bytes; at += sizeof(wide))
        if (memcmp(at + lane * sizeof(float), at + LAST_LANE * sizeof(float), sizeof(float)) != 0) return false;
    return true;
}

#define IS_LIKE_LAST(wides, lane) is_like_last(&(wides), sizeof(wides), lane)

static bool repeats_last_core(const support_map *shape, uint32_t lane)
{
    if (shape->kind == CRM_TRIANGLE) return IS_LIKE_LAST(shape->vertex, lane);
    if (!IS_LIKE_LAST(shape->axes, lane)) return false;
    if (shape->kind == CRM_HULL) return shape->hulls.like_last_bits >> lane & 1;
    return has_ends(shape->kind) ? IS_LIKE_LAST(shape->ends, lane) : IS_LIKE_LAST(shape->half, lane);
}

/* Idle lanes repeat the last pair, and take its result. */
void WIDE_NAME(crm_epa)(const support_pair *pair, uint32_t lane_bits, separating_axis *best)
{
    CRM_ASSERT(lane_bits >> WIDE_LANES == 0);
    uint32_t repeats = 0;
    for (uint32_t bits = lane_bits >> LAST_LANE ? lane_bits ^ 1u << LAST_LANE : 0; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        if (IS_LIKE_LAST(pair->offset, lane) && IS_LIKE_LAST(pair->tolerance, lane) && IS_LIKE_LAST(*best, lane) &&
            repeats_last_core(&pair->a, lane) && repeats_last_core(&pair->b, lane))
            repeats |= 1u << lane;
    }
    grow_polytopes(pair, lane_bits & ~repeats, best);
    const separating_axis last = {spread_lane(&best->normal, LAST_LANE), wide_splat_lane(&best->separation, LAST_LANE)};
    *best = separating_axis_select(wide_mask_of_bits(repeats), last, *best);
}
