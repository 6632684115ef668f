/* Casts of wheels along their suspensions, many at a time. A wheel is a disc with a convex radius, so it has one
 * lowest point on any slope, at any lean. */
#ifndef CAROM_QUERY_WHEEL_CAST_H
#define CAROM_QUERY_WHEEL_CAST_H

#include "body/joints.h"
#include "broadphase/kernels.h"
#include "query/query.h"

typedef struct crm_wheel_hit {
    carom_vec3 normal;
    float distance;
    uint32_t collider, triangle; /* 0 for no hit; the engine's index */
    float friction;              /* 0, unless `accept` sets it */
} crm_wheel_hit;

/* It starts with quads. */
typedef struct crm_wheel_cast {
    carom_vec3 direction; /* unit */
    float length;
    carom_vec3 axle; /* unit, and perpendicular to the direction */
    float disc_radius;
    float convex_radius;
    crm_wheel_hit hit; /* the first; it is never at the start, nor steeper than CRM_MIN_GROUND_COSINE */
    float rank;        /* the distance, plus a handicap unless the hit is on a face */
    uint32_t chassis;  /* a slot; it is not hit, and nor is what its joints keep from colliding with it */
    crm_filter filter;
    carom_pos start;
    /* May be NULL. It is asked about each hit that is the first so far. */
    bool (*accept)(const struct crm_wheel_cast *cast, crm_wheel_hit *hit);
    const void *context;
    float travel; /* of the suspension; for `accept` */
} crm_wheel_cast;

typedef struct crm_wheel_caster {
    /* Takes at most CRM_QUERY_BATCH casts. The result of each depends on no other. */
    void (*cast)(const crm_query *query, const crm_joints *joints, crm_wheel_cast *casts, uint32_t count);
} crm_wheel_caster;

CRM_DECLARE_KERNELS(crm_wheel_caster)

#endif
