/* Where wheels hit their targets, one wheel and target per lane.
 *
 * A disc of radius r on the axle a, with the convex radius s, has the support point
 *
 *     support(n) = r unit(n - (n . a) a) + s n
 *
 * That gives in closed form when it meets a triangle's plane. If the point is in the triangle, that is the hit.
 * Otherwise the wheel may hit an edge later. A separating axis rules out most of those, and the rest take conservative
 * advancement, as other shapes do. */
#include "core/tuning.h"
#include "query/bundle.h"
#include "query/wheel_targets.h"
#include "simd/index.h"

/* A hit on an edge must be this many radii nearer than one on a face, so that rounding finds no edge in a flat seam. */
#define EDGE_HANDICAP 1e-3f
/* How far outside a triangle a point may be, in barycentric coordinates, so that none falls between two. */
#define SEAM_SLACK 1e-6f

typedef struct wide_wheel {
    wide_vec3 direction, axle;
    wide length, disc_radius, convex_radius;
} wide_wheel;

/* Lanes past the last target repeat it. */
typedef struct target_bundle {
    const wheel_target *first;
    uint32_t live_bits;
    wide_wheel wheel;
    wide_vec3 offset;
    wide_quad second, third;
    wide best_rank;
} target_bundle;

static void read_bundle(const wheel_target *targets, uint32_t count, target_bundle *bundle)
{
    wide_records records, casts;
    wide_floats convex_radius, rank;
    WIDE_NO_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const wheel_target *const target = &targets[min_u32(lane, count - 1)];
        records.at[lane] = (char *)target;
        casts.at[lane] = (char *)target->cast;
        convex_radius.of[lane] = target->cast->convex_radius;
        rank.of[lane] = target->cast->rank;
    }
    const wide_quad path = wide_read(casts, offsetof(crm_wheel_cast, direction)),
                    disc = wide_read(casts, offsetof(crm_wheel_cast, axle));
    *bundle = (target_bundle){targets,
                              wide_live_bits(count),
                              {wide_xyz(path), wide_xyz(disc), path.w, disc.w, wide_load(convex_radius.of)},
                              wide_xyz(wide_read(records, offsetof(wheel_target, offset))),
                              wide_read(records, offsetof(wheel_target, geometry)),
                              wide_read(records, offsetof(wheel_target, rotation)),
                              wide_load(rank.of)};
}

/* Ties go by collider and triangle, so the order of the targets does not matter. */
static void keep_hits(const target_bundle *bundle, uint32_t bits, const wide_quad *normal_and_distance, float handicap)
{
    bits &= bundle->live_bits;
    if (!bits) return;
    struct {
        carom_vec3 normal;
        float distance;
    } hits[WIDE_LANES] = {0};
    wide_write(WIDE_FROM(hits, 0), 0, *normal_and_distance);
    for (; bits; bits &= bits - 1) {
        const uint32_t lane = lowest_bit(bits);
        const wheel_target *const target = &bundle->first[lane];
        crm_wheel_cast *const cast = target->cast;
        crm_wheel_hit hit = {hits[lane].normal, hits[lane].distance, target->collider, target->triangle, 0};
        const float rank = hit.distance + handicap * (cast->disc_radius + cast->convex_radius);
        const bool wins_tie =
            hit.collider != cast->hit.collider ? hit.collider < cast->hit.collider : hit.triangle < cast->hit.triangle;
        if (!(rank < cast->rank || (rank == cast->rank && wins_tie)) ||
            -vec3_dot(hit.normal, cast->direction) < CRM_MIN_GROUND_COSINE ||
            (cast->accept && !cast->accept(cast, &hit)))
            continue;
        cast->hit = hit;
        cast->rank = rank;
    }
}

WIDE_INLINE wide_vec3 unit(wide_vec3 v) { return wide_scale(v, wide_inverse_or_zero(wide_length(v))); }

WIDE_INLINE wide_vec3 support(const wide_wheel *wheel, wide_vec3 direction)
{
    const wide_vec3 radial = unit(wide_sub_scaled(direction, wheel->axle, wide_dot(direction, wheel->axle)));
    return wide_add_scaled(wide_scale(radial, wheel->disc_radius), direction, wheel->convex_radius);
}

/* Returns a bit for each lane whose wheel meets the plane in time, but outside the triangle. */
static uint32_t cast_at_faces(const target_bundle *bundle)
{
    const wide_wheel *const wheel = &bundle->wheel;
    const wide_vec3 u = wide_xyz(bundle->second), v = wide_xyz(bundle->third), area = wide_cross(u, v);
    const wide_vec3 normal = unit(area),
                    from_corner = wide_vec3_neg(wide_vec3_add(support(wheel, normal), bundle->offset));
    const wide distance =
        wide_mul(wide_dot(from_corner, normal), wide_inverse_or_zero(wide_neg(wide_dot(normal, wheel->direction))));
    const wide_vec3 point = wide_add_scaled(from_corner, wheel->direction, distance);
    const wide whole = wide_dot(area, normal), slack = wide_times(whole, -SEAM_SLACK);
    const wide along_u = wide_dot(wide_cross(point, v), normal), along_v = wide_dot(wide_cross(u, point), normal);
    const wide least = wide_min(wide_min(along_u, along_v), wide_sub(whole, wide_add(along_u, along_v)));
    const wide_mask is_inside = wide_greater_equal(least, slack), is_in_time = wide_less(distance, bundle->best_rank);
    const wide_mask is_hit = wide_and(wide_and(is_inside, wide_greater(distance, wide_zero())),
                                      wide_less_equal(distance, bundle->best_rank));
    keep_hits(bundle, wide_mask_bits(is_hit), &(wide_quad){normal.x, normal.y, normal.z, distance}, 0);
    return wide_mask_bits(wide_and_not(is_in_time, is_inside));
}

/* Tries the axis from the triangle's nearest edge to where the wheel's best hit puts it. If that separates them, and
 * the wheel came from further along it, they never touched. Returns a bit for each lane in which they may. */
static uint32_t may_hit_edges(const target_bundle *bundle)
{
    const wide_wheel *const wheel = &bundle->wheel;
    const wide_vec3 first = wide_sub_scaled(bundle->offset, wheel->direction, bundle->best_rank);
    const wide_vec3 corners[] = {first, wide_vec3_add(first, wide_xyz(bundle->second)),
                                 wide_vec3_add(first, wide_xyz(bundle->third)), first};
    wide_vec3 nearest = first;
    WIDE_NO_UNROLL
    for (size_t i = 0; i < 3; i++) {
        const wide_vec3 edge = wide_vec3_sub(corners[i + 1], corners[i]);
        const wide along =
            wide_mul(wide_neg(wide_dot(corners[i], edge)), wide_inverse_or_zero(wide_length_squared(edge)));
        const wide_vec3 point = wide_add_scaled(corners[i], edge, wide_clamp(along, wide_zero(), wide_one()));
        nearest = wide_vec3_select(wide_less(wide_length_squared(point), wide_length_squared(nearest)), point, nearest);
    }
    const wide_vec3 axis = unit(nearest);
    const wide reach = wide_dot(support(wheel, axis), axis);
    const wide to_triangle =
        wide_min(wide_min(wide_dot(corners[0], axis), wide_dot(corners[1], axis)), wide_dot(corners[2], axis));
    const wide nearer_at_start = wide_min(wide_mul(wide_dot(axis, wheel->direction), bundle->best_rank), wide_zero());
    return wide_mask_bits(wide_less_equal(wide_add(to_triangle, nearer_at_start), reach));
}

/* Keeps the targets for which the test sets a bit, and returns their count. */
static uint32_t filter_targets(wheel_target *targets, uint32_t count, uint32_t (*test)(const target_bundle *))
{
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        target_bundle bundle;
        read_bundle(targets + first, count - first, &bundle);
        for (uint32_t bits = test(&bundle) & bundle.live_bits; bits; bits &= bits - 1)
            targets[kept++] = targets[first + lowest_bit(bits)];
    }
    return kept;
}

/* A wheel is a frustum of no height, whose axis is y. */
static void open_probes(const wide_wheel *wheel, carom_shape discs[WIDE_LANES], probe_bundle *probes)
{
    const wide_floats disc_radius = wide_to_array(wheel->disc_radius), convex = wide_to_array(wheel->convex_radius);
    WIDE_NO_UNROLL
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        discs[lane].ends = (crm_ends){0, disc_radius.of[lane], 0, disc_radius.of[lane]};
        discs[lane].inner_radius = convex.of[lane];
        probes->probe_detail.source[lane] = &discs[lane];
    }
    const wide_vec3 axle = wide_vec3_flip_sign(wheel->axle, wide_vec3_all(wheel->axle.y));
    const wide_vec3 turn = unit((wide_vec3){axle.z, wide_add(axle.y, wide_one()), wide_neg(axle.x)});
    probes->type = CRM_PROBE_CAST;
    probes->probe_kind = CRM_FRUSTUM;
    probes->wants_first_only = false;
    probes->pair.a = (wide_shape){{turn.x, wide_zero(), turn.z, turn.y},
                                  {wheel->disc_radius, wide_zero(), wheel->disc_radius},
                                  wheel->convex_radius,
                                  &probes->probe_detail};
    probes->pair.reach = wide_splat(CRM_UNLIMITED_DISTANCE);
    probes->direction = wheel->direction;
    probes->remaining = probes->limit = wheel->length;
    probes->is_live = probes->is_at_start = wide_true();
}

void WIDE_NAME(crm_cast_wheels_at_shapes)(const crm_colliders *colliders, const wheel_target *targets, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += WIDE_LANES) {
        target_bundle bundle;
        read_bundle(targets + first, count - first, &bundle);
        carom_shape discs[WIDE_LANES];
        probe_bundle probes;
        open_probes(&bundle.wheel, discs, &probes);
        WIDE_NO_UNROLL
        for (uint32_t lane = 0; lane < WIDE_LANES; lane++)
            probes.target_detail.source[lane] =
                colliders->source[targets[min_u32(first + lane, count - 1)].collider].shape;
        probes.kind = targets->kind;
        probes.pair.offset = bundle.offset;
        probes.pair.b = (wide_shape){bundle.third, wide_xyz(bundle.second), bundle.second.w, &probes.target_detail};
        probes.target_radius = wide_add(wide_length(wide_xyz(bundle.second)), bundle.second.w);
        if (probes.kind == CRM_TRIANGLE) {
            probes.pair.b =
                (wide_shape){wide_quat_splat(QUAT_IDENTITY), wide_vec3_zero(), wide_zero(), &probes.target_detail};
            probes.target_detail.corner[0] = wide_vec3_zero();
            probes.target_detail.corner[1] = wide_xyz(bundle.second);
            probes.target_detail.corner[2] = wide_xyz(bundle.third);
        }
        probe_result result;
        WIDE_NAME(crm_test_bundle)(&probes, &result);
        const uint32_t bits = wide_mask_bits(wide_and_not(result.is_hit, result.is_inside));
        if (!bits) continue;
        /* The cast stops just short, by an amount that would jitter. */
        const wide closing = wide_max(wide_dot(result.at.normal, probes.direction), wide_splat(CRM_MIN_GROUND_COSINE));
        const wide_quad hit = wide_quad_of(wide_vec3_neg(result.at.normal),
                                           wide_add(result.advanced, wide_div(result.at.separation, closing)));
        keep_hits(&bundle, bits, &hit, EDGE_HANDICAP);
    }
}

void WIDE_NAME(crm_cast_wheels_at_triangles)(const crm_colliders *colliders, wheel_target *targets, uint32_t count)
{
    count = filter_targets(targets, count, cast_at_faces);
    WIDE_NAME(crm_cast_wheels_at_shapes)(colliders, targets, filter_targets(targets, count, may_hit_edges));
}
