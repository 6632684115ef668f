/* The area of a shape's silhouette. */
#ifndef CAROM_SHAPE_SILHOUETTE_H
#define CAROM_SHAPE_SILHOUETTE_H

#include "shape/shape.h"

/* As seen along a unit direction in the shape's axes, m^2. It is approximate for tapered shapes, and a mesh's folds
 * count again. Not for a plane. */
float crm_silhouette_area(const carom_shape *shape, carom_vec3 direction);

static inline float crm_box_silhouette_area(carom_vec3 half, carom_vec3 direction)
{
    return 4 * vec3_dot(vec3_abs(direction), (carom_vec3){half.y * half.z, half.z * half.x, half.x * half.y});
}

#endif
