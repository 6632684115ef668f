/* What the reader's parts share. gltf.c calls them in order. */
#ifndef CAROM_GLTF_READER_H
#define CAROM_GLTF_READER_H

#include "gltf/transform.h"
#include "gltf/value.h"

#define GLTF_PHYSICS "KHR_physics_rigid_bodies"
#define GLTF_SHAPES "KHR_implicit_shapes"

/* One bit of a collider's category each. The last bit stands for belonging to none. */
#define GLTF_MAX_SYSTEMS 63

typedef struct gltf_node {
    gltf_value value, extensions, physics; /* the node, and the way down to its GLTF_PHYSICS object */
    size_t parent;                         /* or GLTF_NONE */
    bool in_scene;                         /* nothing below is set unless it is */
    bool carries_physics;                  /* on itself or on a descendant */
    size_t mover;                          /* the nearest node with a motion, at or above this one, or GLTF_NONE */
    gltf_transform transform;              /* in the world */
    carom_body_id body;                    /* if it has a motion, or a collider and no mover */
} gltf_node;

typedef struct gltf_reader {
    scene *scene;
    gltf_value root, extensions, physics, implicit_shapes;
    gltf_value node_list, shapes, materials, filters;
    gltf_node *nodes;
    size_t node_count;
    const char *systems[GLTF_MAX_SYSTEMS]; /* the collision systems met so far */
    size_t system_count;
} gltf_reader;

/* file.c: the JSON object of the .gltf or .glb file that the scene names, or NULL. */
json_t *gltf_read_file(scene *s);

/* nodes.c: fills reader->nodes, which the caller frees, with all but their bodies. */
void gltf_read_nodes(gltf_reader *reader);

/* unsupported.c: fails on whatever would change the motion and is not read. */
void gltf_refuse_unsupported(const gltf_reader *reader);

/* body.c. Mass comes last, as it may depend on the colliders. Each does nothing if the node has no such part. */
void gltf_add_body(gltf_reader *reader, size_t index);
void gltf_set_mass(gltf_reader *reader, size_t index);

/* collider.c: likewise. */
void gltf_add_collider(gltf_reader *reader, size_t index);

/* shape.c: a shape that the scene keeps, scaled by the frame. NULL on failure, or if the scale turns it off. */
carom_shape *gltf_read_geometry(const gltf_reader *reader, const gltf_value *geometry, const gltf_frame *frame);

/* filter.c: sets the category and mask. The filter may be absent. */
void gltf_read_filter(gltf_reader *reader, const gltf_value *filter, carom_collider_def *def);

#endif
