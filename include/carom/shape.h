/* A shape is immutable geometry with a reference count. Any number of worlds and threads may share it.
 * Lengths are in m, and places are from the shape's origin and in its axes. */
#ifndef CAROM_SHAPE_H
#define CAROM_SHAPE_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_HULL_POINTS 10000000 /* given */
#define CAROM_MAX_HULL_VERTICES 128    /* kept */

/* Each shape starts with one reference, which is the caller's. The allocator may be NULL. */
CAROM_API carom_status carom_shape_create_sphere(const carom_allocator *allocator, float radius, carom_shape **shape);
CAROM_API carom_status carom_shape_create_box(const carom_allocator *allocator, carom_vec3 half_extents,
                                              carom_shape **shape);
/* Along y. half_height runs from the middle to the centre of a cap, and may be zero. */
CAROM_API carom_status carom_shape_create_capsule(const carom_allocator *allocator, float radius, float half_height,
                                                  carom_shape **shape);

/* These three run along y, from -half_height to half_height. */
CAROM_API carom_status carom_shape_create_cylinder(const carom_allocator *allocator, float radius, float half_height,
                                                   carom_shape **shape);
/* A cone if one radius is zero. */
CAROM_API carom_status carom_shape_create_tapered_cylinder(const carom_allocator *allocator, float bottom_radius,
                                                           float top_radius, float half_height, carom_shape **shape);
/* Two balls, centred at those heights, and the cone that is tangent to both. One radius may be zero, and so may
 * half_height. */
CAROM_API carom_status carom_shape_create_tapered_capsule(const carom_allocator *allocator, float bottom_radius,
                                                          float top_radius, float half_height, carom_shape **shape);

/* The convex hull of points, which may repeat or lie inside, but must not all lie in one plane. If it has too many
 * vertices, those that stand out most are kept. */
CAROM_API carom_status carom_shape_create_hull(const carom_allocator *allocator, const carom_vec3 *points, size_t count,
                                               carom_shape **shape);

/* All that lies below y = 0. It has no mass, and cannot be put on a dynamic body. */
CAROM_API carom_status carom_shape_create_plane(const carom_allocator *allocator, carom_shape **shape);

/* A new shape, stretched about its origin along its own axes; a negative scale mirrors it. A round shape that the scale
 * would not leave round becomes a hull of points on the stretched surface. */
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

/* What a kind lacks is zero. */
typedef struct carom_shape_info {
    carom_shape_kind kind;
    carom_vec3 centre, half_extents;              /* of its bounding box */
    float bottom_radius, top_radius, half_height; /* of a round kind, as they were given */
    carom_vec3 centre_of_mass;
    carom_quat principal_axes; /* turns them into the shape's */
    carom_vec3 unit_moments;   /* of inertia about those axes, for a mass of 1 kg, kg m^2 */

    /* A hull's, which last as long as the shape. Face f's corners, counter-clockwise from outside, are the vertices
     * that face_corners lists from face_starts[f] up to face_starts[f + 1]. */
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

/* A hash of what the shape was made from, by which snapshots name it. The same call with the same values gives the same
 * hash on every CPU and in every version. It is never 0. */
CAROM_API carom_status carom_shape_get_hash(const carom_shape *shape, uint64_t *hash);

/* Both ignore NULL. The last release frees the shape, through its allocator and on the thread that makes it. */
CAROM_API void carom_shape_retain(carom_shape *shape);
CAROM_API void carom_shape_release(carom_shape *shape);

CAROM_END_DECLS

#endif
