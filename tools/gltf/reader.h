/* What the reader's parts share. gltf.c calls them in order. */
#ifndef CAROM_GLTF_READER_H
#define CAROM_GLTF_READER_H

#include "gltf/transform.h"
#include "gltf/value.h"

#define GLTF_PHYSICS "KHR_physics_rigid_bodies"
#define GLTF_SHAPES "KHR_implicit_shapes"

/* One bit of a collider's category each. The last bit stands for belonging to none. */
#define GLTF_MAX_SYSTEMS 63

/* For a file, and for all the buffers that are read from others. */
#define GLTF_MAX_BYTES (INT64_C(1) << 31)
/* For the limits of one joint, and for its drives. */
#define GLTF_MAX_JOINT_PARTS 64
/* For one collider. */
#define GLTF_MAX_VERTICES CAROM_MAX_HULL_POINTS
#define GLTF_MAX_INDICES (6 * (size_t)GLTF_MAX_VERTICES)

typedef struct gltf_span {
    const char *bytes;
    size_t size;
} gltf_span;

typedef struct gltf_node {
    gltf_value value, extensions, physics; /* the node, and the way down to its GLTF_PHYSICS object */
    size_t parent;                         /* or GLTF_NONE */
    bool in_scene;                         /* nothing below is set unless it is */
    bool carries_physics;                  /* on itself or on a descendant */
    size_t mover;                          /* the nearest node with a motion, at or above this one, or GLTF_NONE */
    size_t holder;                         /* the mover, or else the nearest node with a collider, or GLTF_NONE */
    gltf_transform transform;              /* in the world */
    carom_body_id body;                    /* if it has a motion, or a collider and no mover */
} gltf_node;

typedef struct gltf_reader {
    scene *scene;
    gltf_value root, extensions, physics, implicit_shapes;
    gltf_value node_list, shapes, materials, filters, joints;
    gltf_value meshes, accessors, views, buffers;
    char *file;
    gltf_span binary_chunk; /* of a .glb */
    char **buffer_bytes;    /* each is read when a collider first needs it */
    size_t buffered_size;
    carom_shape **mesh_shapes; /* those built so far, unscaled: a mesh and a hull for each mesh, then each node */
    gltf_node *nodes;
    size_t node_count;
    const char *systems[GLTF_MAX_SYSTEMS]; /* the collision systems met so far */
    size_t system_count;
} gltf_reader;

/* file.c: the JSON object of the .gltf or .glb file that the scene names, or NULL. The caller frees reader->file. */
json_t *gltf_read_file(gltf_reader *reader);
/* The size of a regular file that is fit to read, or zero; and its first bytes, which the caller frees, or NULL. */
size_t gltf_file_size(const gltf_value *at, const char *path);
char *gltf_file_bytes(const gltf_value *at, const char *path, size_t size);

/* buffer.c: the bytes of a buffer view, or none on failure. */
gltf_span gltf_read_view(gltf_reader *reader, const gltf_value *view);

/* accessor.c: the items of the accessor whose index the member holds. The caller frees them. None on failure. */
typedef struct gltf_array {
    double *numbers;
    size_t count; /* of items */
} gltf_array;
gltf_array gltf_read_vectors(gltf_reader *reader, const gltf_value *object, const char *key);
gltf_array gltf_read_indices(gltf_reader *reader, const gltf_value *object, const char *key);

/* nodes.c: fills reader->nodes, which the caller frees, with all but their bodies. */
void gltf_read_nodes(gltf_reader *reader);

/* unsupported.c: fails on whatever would change the motion and is not read, and warns of triggers. */
void gltf_refuse_unsupported(const gltf_reader *reader);

/* body.c. Mass comes last, as it may depend on the colliders. Each does nothing if the node has no such part. */
void gltf_add_body(gltf_reader *reader, size_t index);
void gltf_set_mass(gltf_reader *reader, size_t index);

/* collider.c: likewise. */
void gltf_add_collider(gltf_reader *reader, size_t index);

/* joint.c: likewise. */
void gltf_add_joint(gltf_reader *reader, size_t index);

/* shape.c: a shape that the scene keeps, stretched as the node is. NULL on failure, or if the scale turns it off. */
carom_shape *gltf_read_geometry(gltf_reader *reader, const gltf_value *geometry, const gltf_transform *transform);

/* mesh.c: the geometry's triangles, or their hull, with each vertex transformed. The caller releases it. */
carom_shape *gltf_read_mesh(gltf_reader *reader, const gltf_value *geometry, const gltf_transform *transform);

/* filter.c: sets the category and mask. The filter may be absent. */
void gltf_read_filter(gltf_reader *reader, const gltf_value *filter, carom_collider_def *def);

#endif
