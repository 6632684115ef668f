/* Measuring a probe against convex targets, one target a lane. */
#ifndef CAROM_QUERY_GAUGE_H
#define CAROM_QUERY_GAUGE_H

#include "query/frame.h"
#include "simd/wide.h"

/* A convex collider, a plane, or one triangle of a mesh, as a probe sees it once it has skipped part of its course. */
typedef struct target {
    carom_vec3 offset; /* from the probe's centre to its own */
    float radius;      /* from there to its furthest point; 0 for a plane */
    carom_quat rotation;
    crm_geometry geometry;
    float corners[3][4]; /* of a triangle: in its axes, and from its centre */
    double skipped;
    const carom_shape *shape;
    uint32_t collider, triangle;
} target;

/* Sets a hit for each of up to a bundle of targets of one kind, and returns a bit for each that holds: those that a
 * cast meets, or that are within max_distance. `path` is the course of the probe's centre. */
uint32_t WIDE_NAME(crm_gauge)(const crm_query *query, const crm_probe *probe, const course *path, crm_shape_kind kind,
                              const target *targets, uint32_t count, carom_hit hits[WIDE_LANES]);

#endif
