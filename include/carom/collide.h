/* The detector on its own: two shapes and their poses in, a manifold out. It needs no world. */
#ifndef CAROM_COLLIDE_H
#define CAROM_COLLIDE_H

#include <carom/backend.h>
#include <carom/pose.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_MANIFOLD_POINTS 4

/* One point at which a and b touch. The resolver takes contacts in this form. */
typedef struct carom_contact_point {
    carom_pos position; /* in the world, midway between the two surfaces */
    carom_vec3 normal;  /* unit, from a to b */
    float depth;        /* of the overlap along the normal, m; negative for a gap */
} carom_contact_point;

typedef struct carom_manifold {
    carom_contact_point points[CAROM_MAX_MANIFOLD_POINTS]; /* deepest first; they share one normal */
    uint32_t point_count;                                  /* 0: none within the margin */
    uint32_t reserved;
} carom_manifold;

/* Gives the points at which the shapes overlap, or face each other at most margin (m) apart. With a mesh, they are
 * those of the deepest triangle, and of the others that share its normal. */
CAROM_API carom_status carom_collide(carom_backend backend, const carom_shape *a, const carom_pose *pose_a,
                                     const carom_shape *b, const carom_pose *pose_b, float margin,
                                     carom_manifold *manifold);

CAROM_END_DECLS

#endif
