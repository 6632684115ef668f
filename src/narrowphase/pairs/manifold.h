/* The input and output of every shape pair's kernel, one pair per lane. The narrow phase uses these terms:
 *
 *   core         A shape without its radius: a point for a sphere, a segment for a capsule, the whole of a box
 *   normal       The unit contact normal, from a to b
 *   separation   The signed distance between the shapes' projections onto an axis; negative for penetration
 *   gap          The signed distance between the surfaces at one contact point, along the normal
 *   reach        The largest gap that gets a point. A point with a positive gap is a speculative contact
 *   size         The smaller of the two shapes' inner radii. Many tolerances are in these units, marked "sizes"
 */
#ifndef CAROM_NARROWPHASE_PAIRS_MANIFOLD_H
#define CAROM_NARROWPHASE_PAIRS_MANIFOLD_H

#include "narrowphase/pairs/batch.h"
#include "simd/quat.h"

/* The data of the kinds that a crm_geometry does not fully describe. Fields that a kind does not use may be unset. */
typedef struct wide_detail {
    const carom_shape *source[WIDE_LANES]; /* for a hull, a frustum, a tapered capsule or a mesh */
    uint32_t triangle_id[WIDE_LANES];      /* for a triangle: its id in the source's mesh */
    wide_vec3 corner[3];                   /* for a triangle: in the wide_shape's axes, and from its centre */
    uint32_t sensor_bits; /* for a triangle against another: the lanes that only ask whether the two cross */
} wide_detail;

/* A crm_geometry and its orientation in the world. */
typedef struct wide_shape {
    wide_quat rotation;
    wide_vec3 core; /* half extents of the core's bounding box */
    wide radius;
    const wide_detail *detail; /* read only if crm_kind_has_detail */
} wide_shape;

/* For crm_collide_shapes, kind_a <= kind_b. */
typedef struct wide_shape_pair {
    wide_shape a, b;
    wide_vec3 offset; /* from a's centre to b's */
    wide reach;       /* not negative */
    wide_vec3 hint;   /* the pair's last normal, which warm starts GJK; zero if there is none */
} wide_shape_pair;

typedef struct wide_manifold {
    /* Always set, however far apart the shapes are. If the separation is positive, the normal is a separating axis.
     * Otherwise it is the axis of minimum penetration, or close to it. */
    wide_vec3 normal;
    wide separation;
    /* On a's surface, from a's centre and in world axes; b's surface is gap * normal further on. The deepest point is
     * first. Unused slots are last, with CRM_NO_GAP and a zero position. Where separation <= 0 there is at least one
     * point, except against a mesh: see mesh/mesh_pairs.h. */
    wide_vec3 point[CAROM_MAX_MANIFOLD_POINTS];
    wide gap[CAROM_MAX_MANIFOLD_POINTS];
} wide_manifold;

/* Runs the kernel for the two kinds, where kind_a <= kind_b. */
void WIDE_NAME(crm_collide_shapes)(crm_shape_kind kind_a, crm_shape_kind kind_b, const wide_shape_pair *pair,
                                   wide_manifold *manifold);

#endif
