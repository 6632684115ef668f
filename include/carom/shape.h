/* A shape is immutable, reference-counted geometry. Any number of worlds and threads may share it. Lengths are in m,
 * and positions are in the shape's local space. */
#ifndef CAROM_SHAPE_H
#define CAROM_SHAPE_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_HULL_POINTS 10000000 /* input points */
#define CAROM_MAX_HULL_VERTICES 128    /* vertices in the result */

/* A new shape has one reference, which you own. The allocator may be NULL. */
CAROM_API carom_status carom_shape_create_sphere(const carom_allocator *allocator, float radius, carom_shape **shape);
CAROM_API carom_status carom_shape_create_box(const carom_allocator *allocator, carom_vec3 half_extents,
                                              carom_shape **shape);
/* A capsule lies along y. half_height is the distance from its middle to the centre of a cap, and may be zero. */
CAROM_API carom_status carom_shape_create_capsule(const carom_allocator *allocator, float radius, float half_height,
                                                  carom_shape **shape);

/* These three lie along y, from -half_height to half_height. */
CAROM_API carom_status carom_shape_create_cylinder(const carom_allocator *allocator, float radius, float half_height,
                                                   carom_shape **shape);
/* A cone if one radius is zero. */
CAROM_API carom_status carom_shape_create_tapered_cylinder(const carom_allocator *allocator, float bottom_radius,
                                                           float top_radius, float half_height, carom_shape **shape);
/* Two spheres, centred at those heights, and the cone that is tangent to both. One radius may be zero, and so may
 * half_height. */
CAROM_API carom_status carom_shape_create_tapered_capsule(const carom_allocator *allocator, float bottom_radius,
                                                          float top_radius, float half_height, carom_shape **shape);

/* The convex hull of the points. They may repeat or lie inside the hull, but must not all be coplanar. If the hull
 * would exceed CAROM_MAX_HULL_VERTICES, the vertices that protrude most are kept. */
CAROM_API carom_status carom_shape_create_hull(const carom_allocator *allocator, const carom_vec3 *points, size_t count,
                                               carom_shape **shape);

/* The half-space below y = 0. It has no mass, and cannot be used on a dynamic body. */
CAROM_API carom_status carom_shape_create_plane(const carom_allocator *allocator, carom_shape **shape);

/* Creates a copy that is scaled about its origin along its local axes. A negative scale mirrors it. A round shape that
 * would not stay round becomes a convex hull of points on the scaled surface. */
CAROM_API carom_status carom_shape_create_scaled(const carom_allocator *allocator, const carom_shape *source,
                                                 carom_vec3 scale, carom_shape **shape);

/* A later version may add kinds. */
typedef enum carom_shape_kind CAROM_AS_INT {
    CAROM_SHAPE_SPHERE,
    CAROM_SHAPE_CAPSULE,
    CAROM_SHAPE_BOX,
    CAROM_SHAPE_HULL,
    CAROM_SHAPE_CYLINDER, /* tapered or not */
    CAROM_SHAPE_TAPERED_CAPSULE,
    CAROM_SHAPE_MESH, /* or a height field */
    CAROM_SHAPE_PLANE,
} carom_shape_kind;

/* Fields that do not apply to the kind are zero. */
typedef struct carom_shape_info {
    carom_shape_kind kind;
    carom_vec3 centre, half_extents;              /* of its local AABB */
    float bottom_radius, top_radius, half_height; /* of a round shape, as given at creation */
    carom_vec3 centre_of_mass;
    carom_quat principal_axes; /* rotates from the principal frame to the shape's */
    carom_vec3 unit_moments;   /* of inertia about those axes, for a mass of 1 kg, kg m^2 */

    /* For a hull. The arrays are valid for the shape's lifetime. Face f's vertex indices, counter-clockwise from
     * outside, are the entries of face_corners from face_starts[f] up to, but not including, face_starts[f + 1]. */
    uint32_t vertex_count, face_count;
    const carom_vec3 *vertices;
    const uint32_t *face_starts, *face_corners;

    double volume; /* m^3 */
} carom_shape_info;

CAROM_API carom_status carom_shape_get_info_sized(const carom_shape *shape, carom_shape_info *info, size_t info_size);
static inline carom_status carom_shape_get_info(const carom_shape *shape, carom_shape_info *info)
{
    return carom_shape_get_info_sized(shape, info, sizeof *info);
}

/* Gets a hash of the arguments that created the shape. Snapshots identify shapes by it. The same call with the same
 * values gives the same hash on every CPU and in every version. It is never 0. */
CAROM_API carom_status carom_shape_get_hash(const carom_shape *shape, uint64_t *hash);

/* Writes a shape of any kind into the buffer, and sets `size` to the number of bytes that it needs. If the buffer is
 * NULL, it only sets the size. The buffer needs no alignment. Equal shapes save equal bytes on every platform. It never
 * allocates. */
CAROM_API carom_status carom_shape_save(const carom_shape *shape, void *buffer, size_t capacity, size_t *size);

/* Creates a shape from saved bytes, without building it again. It has the saved shape's hash, gives the same results,
 * and does not need the buffer afterwards. Any bytes are safe to load. A later format returns CAROM_UNSUPPORTED. */
CAROM_API carom_status carom_shape_load(const carom_allocator *allocator, const void *buffer, size_t size,
                                        carom_shape **shape);

/* Both ignore NULL. The last release frees the shape through its allocator, on the calling thread. */
CAROM_API void carom_shape_retain(carom_shape *shape);
CAROM_API void carom_shape_release(carom_shape *shape);

CAROM_END_DECLS

#endif
