/* What must hold of any shape that a builder gives. */
#ifndef CAROM_FUZZ_SURFACE_H
#define CAROM_FUZZ_SURFACE_H

#include <carom/carom.h>

/* Whether the builder gave a shape. The only other answer is that an argument is invalid. */
bool was_built(carom_status status, const carom_shape *shape);

/* The caller frees them. */
unsigned char *saved_bytes(const carom_shape *shape, size_t *size);

/* Its saved bytes load, as a shape that saves the same bytes. */
void require_loadable(const carom_shape *shape);

/* It is loadable. Its mass and bounds are finite, and so is its manifold with a sphere at the given point. */
void require_usable(const carom_shape *shape, carom_vec3 point);

/* The same for a mesh or a height field, whose triangles are also read back. Returns its info. */
carom_mesh_info require_usable_mesh(const carom_shape *shape, size_t triangles_given);

#endif
