/* Small shapes that between them fill every column of a saved shape. */
#ifndef CAROM_ROLLBACK_SAMPLE_SHAPES_H
#define CAROM_ROLLBACK_SAMPLE_SHAPES_H

#include <carom/carom.h>

/* tests/shape/data holds these in this order, so add new ones at the end. */
typedef enum sample_kind {
    SAMPLE_SPHERE,
    SAMPLE_CAPSULE,
    SAMPLE_BOX,
    SAMPLE_CONE,
    SAMPLE_TAPERED_CAPSULE,
    SAMPLE_PLANE,
    SAMPLE_HULL,     /* a prism, with two faces of many corners */
    SAMPLE_MESH,     /* a sheet with materials, and a BVH of two levels */
    SAMPLE_SOUP,     /* mostly isolated triangles, which share a row of adjacency; one is dropped */
    SAMPLE_MIRRORED, /* a scaled copy of a closed mesh */
    SAMPLE_FIELD,    /* with holes */
    SAMPLE_KINDS
} sample_kind;

/* Each lies within a few metres of its origin. NULL on failure. */
carom_shape *sample_shape(sample_kind kind);

#endif
