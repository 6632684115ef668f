/* The renderer's cache of each shape's bounds and tessellations. */
#ifndef CAROM_RENDER_MODELS_H
#define CAROM_RENDER_MODELS_H

#include <carom/carom.h>

enum { MODEL_DETAILS = 3 };

typedef struct model {
    carom_shape *shape; /* retained */
    carom_shape_kind kind;
    carom_vec3 centre, half_extents; /* of its AABB */
    float radius;                    /* of its bounding sphere about that centre */
    /* From coarse to fine. A shape that is not round has only the first, as has a sphere, for its outline. */
    carom_tessellation surfaces[MODEL_DETAILS];
} model;

/* A hash table by the shapes' addresses. Zeroed, it is empty. */
typedef struct model_table {
    model **slots;
    size_t count, capacity;
    model **wheels; /* a list of its own, by size */
    size_t wheel_count, wheel_capacity;
} model_table;

/* It lasts until the table is cleared. NULL if memory ran out. */
const model *model_of(model_table *table, carom_shape *shape);
/* Likewise, for a cylinder along y. */
const model *model_of_wheel(model_table *table, float radius, float width);
void model_table_clear(model_table *table);

/* The surface that looks round at this size. A plane's reaches 1 from its origin. */
const carom_tessellation *model_surface(const model *m, float radius_in_pixels);

#endif
