/* What a batch of wheels may hit: lists of triangles and of convex shapes, which are tested one per lane. */
#ifndef CAROM_QUERY_WHEEL_TARGETS_H
#define CAROM_QUERY_WHEEL_TARGETS_H

#include "query/wheel_cast.h"
#include "simd/wide.h"

/* Three quads, in world axes and from the cast's start. */
typedef struct wheel_target {
    carom_vec3 offset; /* to a triangle's first corner, or a shape's centre */
    uint32_t triangle;
    crm_geometry geometry; /* for a triangle, its first edge */
    carom_quat rotation;   /* for a triangle, its second edge */
    uint32_t collider;
    crm_shape_kind kind;
    crm_wheel_cast *cast;
} wheel_target;

/* Each of these updates the casts' hits. The triangles face their casts, and their list is overwritten. */
void WIDE_NAME(crm_cast_wheels_at_triangles)(const crm_colliders *colliders, wheel_target *targets, uint32_t count);
/* The targets are of one kind. */
void WIDE_NAME(crm_cast_wheels_at_shapes)(const crm_colliders *colliders, const wheel_target *targets, uint32_t count);

#endif
