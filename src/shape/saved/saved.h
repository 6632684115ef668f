/* Saves and loads shapes of every kind. docs/shapes.md specifies the format. */
#ifndef CAROM_SHAPE_SAVED_SAVED_H
#define CAROM_SHAPE_SAVED_SAVED_H

#include "shape/shape.h"

/* As the public calls, and with the same checks on their arguments. The call must not have failed already. Loading
 * needs the standard float mode, and sets `*shape` only if it succeeds. */
carom_status crm_shape_save(crm_call *call, const carom_shape *shape, void *buffer, size_t capacity, size_t *size);
carom_status crm_shape_load(crm_call *call, const carom_allocator *allocator, const void *buffer, size_t size,
                            carom_shape **shape);

#endif
