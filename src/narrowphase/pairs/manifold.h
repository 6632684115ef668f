/* What a shape pair's kernel takes and gives: one pair a lane. */
#ifndef CAROM_NARROWPHASE_PAIRS_MANIFOLD_H
#define CAROM_NARROWPHASE_PAIRS_MANIFOLD_H

#include "narrowphase/pairs/batch.h"
#include "simd/quat.h"

/* What a crm_geometry cannot say. A kind reads only its own part, so the other may be left unset. */
typedef struct wide_detail {
    const carom_shape *source[WIDE_LANES]; /* for a hull, a frustum, a tapered capsule or a mesh */
    uint32_t part[WIDE_LANES];             /* for a triangle: its name in the source's mesh */
    wide_vec3 corner[3];                   /* for a triangle: in the wide_shape's axes, and from its centre */
} wide_detail;

/* A crm_geometry, turned into the world's axes by `rotation`. */
typedef struct wide_shape {
    wide_quat rotation;
    wide_vec3 core;
    wide radius;
    const wide_detail *detail; /* read only if crm_kind_has_detail */
} wide_shape;

/* a's kind is no later than b's. */
typedef struct wide_shape_pair {
    wide_shape a, b;
    wide_vec3 offset; /* from a's centre to b's */
    wide reach;       /* points with a larger gap are of no interest; not negative */
    wide_vec3 hint;   /* the pair's last normal, where a search starts; zero if there is none */
} wide_shape_pair;

typedef struct wide_manifold {
    /* Always set, however far apart the shapes are: b lies `separation` beyond a along the unit normal, so a plane
     * parts them if that is positive. Overlapping shapes get the direction that parts them soonest, or nearly. */
    wide_vec3 normal;
    wide separation;
    /* On a's surface, from a's centre and in the world's axes; b's surface is gap * normal further on. The deepest
     * point is first, and those that are missing or out of reach are last, with CRM_NO_GAP and a zero position. Where
     * separation <= 0 there is at least one. */
    wide_vec3 point[CAROM_MAX_MANIFOLD_POINTS];
    wide gap[CAROM_MAX_MANIFOLD_POINTS];
} wide_manifold;

/* Runs the kernel for the two kinds, where kind_a <= kind_b. */
void WIDE_NAME(crm_collide_shapes)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                   wide_manifold *manifold);

#endif
