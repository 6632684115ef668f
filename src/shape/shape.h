/* A shape's geometry, and what follows from it. */
#ifndef CAROM_SHAPE_SHAPE_H
#define CAROM_SHAPE_SHAPE_H

#include <carom/shape.h>
#include <stdatomic.h>

/* The narrow phase takes a pair with the earlier kind first. */
typedef enum crm_shape_kind { CRM_SPHERE, CRM_CAPSULE, CRM_BOX, CRM_SHAPE_KINDS } crm_shape_kind;

/* Every shape is a core grown by a radius: a point for a sphere, a segment along y for a capsule, and for a box the
 * box itself, with no radius. One quad. */
typedef struct crm_geometry {
    carom_vec3 core; /* half extents */
    float radius;
} crm_geometry;

struct carom_shape {
    crm_geometry geometry;
    crm_shape_kind kind;
    float inner_radius; /* of the largest ball inside; tolerances are fractions of it */
    double volume;
    double unit_moments[3]; /* principal moments of inertia about the shape's own axes, for a mass of 1 */
    atomic_size_t references;
    carom_allocator allocator;
};

#endif
