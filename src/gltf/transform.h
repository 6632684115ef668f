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

/* Scales that differ by less than this fraction count as equal, and axes with a smaller cosine as perpendicular.
 * Exporters' rounding stays far below it. */
#define GLTF_DISTORTION_TOLERANCE 1e-3

static inline bool gltf_is_near(double a, double b) { return fabs(a - b) <= GLTF_DISTORTION_TOLERANCE * fmax(a, b); }

/* A decomposed transform. */
typedef struct gltf_frame {
    ref_vec origin;
    ref_quat rotation; /* the identity if two scales are zero */
    ref_vec scale;     /* never negative */
    double shear;      /* the largest cosine between two axes */
} gltf_frame;

/* Translation, rotation and scale, as a node gives them. */
typedef struct gltf_trs {
    double translation[3], rotation[4], scale[3];
} gltf_trs;

/* The node's own transform, from its matrix or its TRS. */
gltf_transform crm_gltf_read_transform(const gltf_value *node);
gltf_trs crm_gltf_read_trs(const gltf_value *node);
gltf_transform crm_gltf_from_trs(const gltf_trs *trs);
gltf_transform crm_gltf_from_matrix(const double m[16]);
gltf_transform crm_gltf_compose(const gltf_transform *parent, const gltf_transform *local);
ref_vec crm_gltf_transform_vector(const gltf_transform *transform, ref_vec v);
gltf_frame crm_gltf_frame_of(const gltf_transform *transform);
/* The stretch: the scale, mirror and shear that remain without the frame's origin and rotation. */
gltf_transform crm_gltf_stretch_of(const gltf_transform *transform);

static inline ref_vec gltf_vec(const double xyz[3]) { return (ref_vec){xyz[0], xyz[1], xyz[2]}; }
static inline ref_vec gltf_mul(ref_vec a, ref_vec b) { return (ref_vec){a.x * b.x, a.y * b.y, a.z * b.z}; }
/* The signs that a mirror gives an axial vector, such as an angular velocity. */
static inline ref_vec gltf_axial(ref_vec mirror) { return ref_scale(mirror, mirror.x * mirror.y * mirror.z); }

#endif
