/* The kernels for ray casts, shape casts, overlaps and closest points. Their arguments must already have been
 * checked. */
#ifndef CAROM_QUERY_QUERY_H
#define CAROM_QUERY_QUERY_H

#include "body/colliders.h"
#include "broadphase/tree.h"
#include "query/hits.h"
#include "simd/backend.h"

enum { CRM_QUERY_TREES = 3 };

typedef struct crm_query {
    const crm_bodies *bodies;
    const crm_colliders *colliders;
    const crm_tree *trees[CRM_QUERY_TREES]; /* BVHs that are not empty, or NULL; the last is traversed first */
    uint32_t only_collider;                 /* tested without a BVH; 0 for none */
    carom_query_filter filter;
    /* A mover's probes see bodies where they will be after this time, s, which takes none further than the margin. */
    float lookahead, margin;
} crm_query;

typedef enum crm_hit_mode {
    CRM_CLOSEST_HIT,
    CRM_ANY_HIT,
    CRM_ALL_HITS,
} crm_hit_mode;

typedef enum crm_probe_type {
    CRM_PROBE_CAST,
    CRM_PROBE_DISTANCE,
    CRM_PROBE_OVERLAP,
} crm_probe_type;

/* A probe is the shape of a shape cast, an overlap test or a closest-point query. */
typedef struct crm_probe {
    crm_probe_type type;
    const carom_shape *shape; /* convex; a point is a sphere with no radius */
    carom_pos position;
    carom_quat rotation;
    carom_vec3 translation; /* shape casts only */
    float max_distance;     /* distance and overlap queries only */
} crm_probe;

typedef struct crm_ray_caster {
    /* Writes one hit per ray. In the mode that lists all hits, it takes a single ray and adds its hits to the list. */
    void (*cast)(const crm_query *query, const carom_ray *rays, size_t count, crm_hit_mode mode, crm_hit_list *hits);
} crm_ray_caster;

typedef struct crm_probe_kernels {
    /* Writes the closest hit, or adds all hits to the list, depending on the mode. */
    void (*run)(const crm_query *query, const crm_probe *probe, crm_hit_mode mode, crm_hit_list *hits);
} crm_probe_kernels;

CRM_DECLARE_KERNELS(crm_ray_caster)
CRM_DECLARE_KERNELS(crm_probe_kernels)

/* A hit with only its collider and body filled in. */
static inline carom_hit crm_hit_on(const crm_query *query, uint32_t collider)
{
    return (carom_hit){.collider = {crm_id_of(&query->colliders->ids, collider)},
                       .body = {crm_id_of(&query->bodies->ids, query->colliders->body[collider])},
                       .triangle = CAROM_NO_TRIANGLE,
                       .material_index = CAROM_NO_MATERIAL};
}

/* A query that a game makes from a character's own place is not about that character. */
static inline bool crm_query_spares(const crm_query *query, uint32_t collider)
{
    return query->colliders->flags[collider] & CRM_COLLIDER_OF_MOVER && query->lookahead == 0;
}

static inline bool crm_query_skips_inside(const crm_query *query, uint32_t collider)
{
    return query->filter.skip_inside || crm_query_spares(query, collider);
}

/* Fills in the user data and the material of a list's hits, which a query leaves until it knows them all. */
void crm_describe_hits(const crm_query *query, const crm_hit_list *hits, size_t count);

static inline bool crm_query_accepts(const crm_query *query, uint32_t collider)
{
    const carom_query_filter *const filter = &query->filter;
    const crm_colliders *const colliders = query->colliders;
    const uint32_t flags = colliders->flags[collider];
    if (flags & CRM_COLLIDER_SENSOR && !filter->hit_sensors) return false;
    if (!(filter->motions & crm_query_flag_of(flags))) return false;
    if (filter->category && !(filter->category & colliders->filter[collider].mask)) return false;
    if (filter->mask != UINT64_MAX && !(filter->mask & colliders->filter[collider].category)) return false;
    if (colliders->body[collider] == (uint32_t)filter->ignore_body.bits) return false;
    if (filter->only_body.bits && colliders->body[collider] != (uint32_t)filter->only_body.bits) return false;
    if (!filter->accept) return true;
    const carom_hit hit = crm_hit_on(query, collider);
    return filter->accept(filter->context, hit.collider, hit.body);
}

#endif
