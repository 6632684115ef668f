/* Nodes' transforms, and the rigid frames that bodies and colliders take from them. All in double. */
#ifndef CAROM_GLTF_TRANSFORM_H
#define CAROM_GLTF_TRANSFORM_H

#include "gltf/value.h"
#include "reference/convert.h"

/* May scale, mirror and shear. */
typedef struct gltf_transform {
    ref_vec origin;
    ref_vec axes[3];
    ref_vec mirror; /* -1 for each axis that negative scales have reversed, and otherwise 1 */
} gltf_transform;

#define GLTF_IDENTITY ((gltf_transform){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .mirror = {1, 1, 1}})

/* Scales that differ by less than this share count as equal, and axes this near to square as square. Exporters'
 * rounding stays far below it. */
#define GLTF_DISTORTION_TOLERANCE 1e-3

/* A transform taken apart. */
typedef struct gltf_frame {
    ref_vec origin;
    ref_quat rotation; /* the identity if a scale is zero */
    ref_vec scale;     /* never negative */
    double shear;      /* the largest cosine between two axes */
} gltf_frame;

/* As a node gives them. */
typedef struct gltf_parts {
    double translation[3], rotation[4], scale[3];
} gltf_parts;

/* The node's own transform, by its matrix or its parts. */
gltf_transform gltf_read_transform(const gltf_value *node);
gltf_parts gltf_read_parts(const gltf_value *node);
gltf_transform gltf_from_parts(const gltf_parts *parts);
gltf_transform gltf_from_matrix(const double m[16]);
gltf_transform gltf_compose(const gltf_transform *parent, const gltf_transform *local);
ref_vec gltf_transform_vector(const gltf_transform *transform, ref_vec v);
gltf_frame gltf_frame_of(const gltf_transform *transform);
/* What is left once the frame's origin and rotation are taken out. */
gltf_transform gltf_stretch_of(const gltf_transform *transform);

static inline ref_vec gltf_vec(const double xyz[3]) { return (ref_vec){xyz[0], xyz[1], xyz[2]}; }
static inline ref_vec gltf_times(ref_vec a, ref_vec b) { return (ref_vec){a.x * b.x, a.y * b.y, a.z * b.z}; }
/* How a mirror turns an axis of rotation, which is the other way from a direction. */
static inline ref_vec gltf_axial(ref_vec mirror) { return ref_scale(mirror, mirror.x * mirror.y * mirror.z); }

#endif
