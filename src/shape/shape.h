/* A shape's geometry, and what follows from it. */
#ifndef CAROM_SHAPE_SHAPE_H
#define CAROM_SHAPE_SHAPE_H

#include "core/error.h"

#include <carom/shape.h>
#include <stdatomic.h>

/* The narrow phase takes a pair with the earlier kind first. */
typedef enum crm_shape_kind {
    CRM_SPHERE,
    CRM_CAPSULE,
    CRM_BOX,
    CRM_HULL,
    CRM_FRUSTUM, /* a cylinder, a cone, or anything between */
    CRM_TAPERED_CAPSULE,
    CRM_TRIANGLE, /* a mesh or a height field, which collides one triangle at a time */
    CRM_PLANE,    /* all that lies below y = 0 */
    CRM_SHAPE_KINDS
} crm_shape_kind;

/* The first three kinds are wholly described by their crm_geometry. */
static inline bool crm_kind_has_detail(crm_shape_kind kind) { return kind > CRM_BOX; }

/* Every shape is a core grown by a radius. The core is a point for a sphere, a segment along y for a capsule, and for
 * a shape with no radius the shape itself. One quad. */
typedef struct crm_geometry {
    carom_vec3 core; /* half extents of the core's bounding box */
    float radius;
} crm_geometry;

/* The ends of a frustum's or a tapered capsule's core: discs or balls on its y axis, from its centre. One quad. */
typedef struct crm_ends {
    float bottom_y, bottom_radius, top_y, top_radius;
} crm_ends;

/* What only the code that built a shape knows how to do. Each may be NULL. */
typedef struct crm_shape_hooks {
    /* Frees what the shape points to, with shape->allocator. */
    void (*destroy)(carom_shape *shape);
    /* Makes a scaled copy. The arguments have been checked; a scale may be negative. */
    carom_status (*scale)(crm_call *call, const carom_allocator *allocator, const carom_shape *shape, carom_vec3 scale,
                          carom_shape **scaled);
} crm_shape_hooks;

struct carom_shape {
    crm_geometry geometry;
    crm_shape_kind kind;
    float inner_radius; /* of a large ball inside; tolerances are fractions of it */
    float core_radius;  /* from the centre to the core's furthest point; 0 if the corner of its box will do */
    carom_vec3 centre;  /* of the core's box, from the shape's origin. Kernels measure everything from here. */
    union {
        struct {
            crm_ends ends;
            float bottom_radius, top_radius, half_height; /* as they were given */
        };
        struct crm_hull *hull;
        struct crm_mesh *mesh;
    };

    double volume;
    carom_vec3 centre_of_mass; /* from the shape's origin */
    carom_quat principal_axes;
    double unit_moments[3]; /* of inertia about those axes, for a mass of 1 */

    uint64_t hash;                /* in a model: of the points or the mesh that it is made from, if any */
    const crm_shape_hooks *hooks; /* may be NULL */
    atomic_size_t references;
    carom_allocator allocator;
};

uint64_t crm_hash_of_model(const carom_shape *model);

/* Copies the model into a new shape with one reference. Principal axes left at zero are the shape's own. Checks
 * `allocator` and `shape`; after a failure, whatever the model points to is still the caller's. */
carom_status crm_shape_create(crm_call *call, const carom_allocator *allocator, const carom_shape *model,
                              carom_shape **shape);

#endif
