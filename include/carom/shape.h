/* A shape is immutable geometry with a reference count. Any number of worlds and threads may share it. */
#ifndef CAROM_SHAPE_H
#define CAROM_SHAPE_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

/* Each shape is centred on its own origin, and starts with one reference, which is the caller's. */
CAROM_API carom_status carom_shape_create_sphere(const carom_allocator *allocator, float radius, carom_shape **shape);
CAROM_API carom_status carom_shape_create_box(const carom_allocator *allocator, carom_vec3 half_extents,
                                              carom_shape **shape);
/* Along y. half_height runs from the middle to the centre of a cap, and may be zero. */
CAROM_API carom_status carom_shape_create_capsule(const carom_allocator *allocator, float radius, float half_height,
                                                  carom_shape **shape);

/* Both ignore NULL. The last release frees the shape. */
CAROM_API void carom_shape_retain(carom_shape *shape);
CAROM_API void carom_shape_release(carom_shape *shape);

CAROM_END_DECLS

#endif
