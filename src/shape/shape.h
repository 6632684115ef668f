/* The internal layout of a shape: its kind, geometry and mass properties. */
#ifndef CAROM_SHAPE_SHAPE_H
#define CAROM_SHAPE_SHAPE_H

#include "core/error.h"
#include "core/math.h"

#include <carom/shape.h>
#include <stdatomic.h>

/* The narrow phase orders each pair of shapes by kind, the lower first. */
typedef enum crm_shape_kind {
    CRM_SPHERE,
    CRM_CAPSULE,
    CRM_BOX,
    CRM_HULL,
    CRM_FRUSTUM, /* a cylinder, a cone, or anything between */
    CRM_TAPERED_CAPSULE,
    CRM_TRIANGLE, /* a mesh or a height field, which collides one triangle at a time */
    CRM_PLANE,    /* the half-space below y = 0 */
    CRM_SHAPE_KINDS
} crm_shape_kind;

/* Spheres, capsules and boxes are fully described by their crm_geometry. The other kinds need the shape itself. */
static inline bool crm_kind_has_detail(crm_shape_kind kind) { return kind > CRM_BOX; }

/* Every shape is a core inflated by a radius (its convex radius). The core is a point for a sphere, a segment along
 * y for a capsule, and the shape itself if the radius is zero. One quad. */
typedef struct crm_geometry {
    carom_vec3 core; /* half extents of the core's AABB */
    float radius;
} crm_geometry;

/* The two ends of a core on its y axis, relative to its centre: discs for a frustum, and spheres for a tapered
 * capsule. One quad. */
typedef struct crm_ends {
    float bottom_y, bottom_radius, top_y, top_radius;
} crm_ends;

/* Operations that depend on how the shape was built. Each may be NULL. */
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
    float inner_radius; /* of a large inscribed sphere; tolerances are fractions of it */
    float core_radius;  /* from the centre to the core's furthest point; 0 means its AABB's corner */
    carom_vec3 centre;  /* of the core's AABB, from the shape's origin; kernels work relative to it */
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
    double unit_moments[3]; /* principal moments of inertia, per unit mass */

    uint64_t hash;                /* in a prototype, only the hash of its points or mesh, if any */
    const crm_shape_hooks *hooks; /* may be NULL */
    atomic_size_t references;
    carom_allocator allocator;
};

/* Of the rotated shape's AABB, about its centre. */
static inline carom_vec3 crm_half_extents(const carom_shape *shape, carom_quat rotation)
{
    const carom_vec3 core = shape->geometry.core;
    carom_vec3 half = vec3_splat(shape->geometry.radius);
    if (core.x != 0) half = vec3_add(half, vec3_abs(quat_rotate(rotation, (carom_vec3){core.x, 0, 0})));
    if (core.y != 0) half = vec3_add(half, vec3_abs(quat_rotate(rotation, (carom_vec3){0, core.y, 0})));
    if (core.z != 0) half = vec3_add(half, vec3_abs(quat_rotate(rotation, (carom_vec3){0, 0, core.z})));
    return half;
}

/* A mesh with cavities can have its centre of mass outside its AABB, so this exceeds the limit on a vertex. In m. */
#define CRM_MAX_CENTRE_OF_MASS (4 * CAROM_MAX_LENGTH)

carom_shape_kind crm_public_kind(crm_shape_kind kind);
uint64_t crm_hash_of_prototype(const carom_shape *prototype);

/* Copies the prototype into a new shape with one reference. Principal axes left at zero become the identity. Checks
 * `allocator` and `shape`. After a failure, the caller still owns whatever the prototype points to. */
carom_status crm_shape_create(crm_call *call, const carom_allocator *allocator, const carom_shape *prototype,
                              carom_shape **shape);

#endif
