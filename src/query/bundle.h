/* A probe against convex targets of one kind, one target per lane. */
#ifndef CAROM_QUERY_BUNDLE_H
#define CAROM_QUERY_BUNDLE_H

#include "narrowphase/convex/convex.h"
#include "query/frame.h"

/* A maximum distance so large that the true distance is always computed. */
#define CRM_UNLIMITED_DISTANCE 1e18f

/* The probe is `a` of the pair. In a cast, it has already skipped some of its path, to come near the target. */
typedef struct probe_bundle {
    crm_probe_type type;
    crm_shape_kind probe_kind, kind;
    bool wants_first_only; /* the lanes share a path, and a cast may give up those that are behind another's hit */
    wide_shape_pair pair;  /* a triangle has no rotation */
    wide_detail probe_detail, target_detail;
    wide_vec3 direction; /* unit */
    wide remaining;      /* the length of the path from the pair's pose on */
    wide limit;          /* the most that is of interest, of the advance in a cast and otherwise of the distance */
    wide target_radius;  /* of its bounding sphere; 0 for a plane */
    wide_mask is_live, is_at_start;
} probe_bundle;

typedef struct probe_result {
    wide_mask is_hit, is_inside;
    wide advanced;
    wide_separation at; /* after advancing that far; only set where there is a hit */
} probe_result;

/* Sets everything that depends only on the probe, which has this rotation and direction in the targets' frame. */
void WIDE_NAME(crm_open_bundle)(const crm_probe *probe, carom_quat rotation, carom_pos direction, probe_bundle *bundle);
/* Changes the pair's offset and hint. */
void WIDE_NAME(crm_test_bundle)(probe_bundle *bundle, probe_result *result);

/* The separation of the pair. A hit's point must lie on the target, so that is where it is exact. */
void WIDE_NAME(crm_probe_separation)(const probe_bundle *bundle, const wide_mask *is_wanted, wide_separation *found);

/* For a box against boxes or triangles: when and along what normal they first touch. Clears the lanes of `may_hit` in
 * which they do not. */
void WIDE_NAME(crm_sweep_box)(const probe_bundle *bundle, wide_mask *may_hit, wide *advanced, wide_vec3 *normal);

/* One lane of a result. */
typedef struct lane_result {
    carom_vec3 point; /* on the target, from the probe's centre after it has advanced */
    float advanced;
    carom_vec3 normal; /* out of the target */
    float gap;
} lane_result;

WIDE_INLINE void store_lanes(const probe_result *result, lane_result lanes[WIDE_LANES])
{
    const wide_vec3 point = wide_add_scaled(result->at.point, result->at.normal, result->at.separation);
    wide_write(WIDE_FROM(lanes, 0), offsetof(lane_result, point), wide_quad_of(point, result->advanced));
    wide_write(WIDE_FROM(lanes, 0), offsetof(lane_result, normal),
               wide_quad_of(wide_vec3_sub(wide_vec3_zero(), result->at.normal), result->at.separation));
}

static inline double distance_of_lane(crm_probe_type type, const lane_result *lane, double skipped, bool is_inside)
{
    return type == CRM_PROBE_CAST && !is_inside ? skipped + lane->advanced : lane->gap;
}

/* Fills in the geometry of a hit. The lane's vectors must be in the world's axes. */
static inline void place_hit(crm_probe_type type, const cast_path *path, const lane_result *lane, double skipped,
                             bool is_inside, carom_hit *hit)
{
    if (type == CRM_PROBE_OVERLAP) return;
    const double travelled = skipped + lane->advanced;
    hit->started_inside = is_inside;
    hit->distance = distance_of_lane(type, lane, skipped, is_inside);
    hit->fraction = fraction_of(path, travelled);
    hit->point = pos_add(point_on(path, travelled), lane->point);
    hit->normal = lane->normal;
}

#endif
