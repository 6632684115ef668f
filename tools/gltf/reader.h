/* The glTF reader's state, limits and stages. gltf.c calls the stages in order. */
#ifndef CAROM_GLTF_READER_H
#define CAROM_GLTF_READER_H

#include "gltf/transform.h"
#include "gltf/value.h"

#define GLTF_PHYSICS "KHR_physics_rigid_bodies"

/* One bit of a collider's category each. The last bit stands for belonging to none. */
#define GLTF_MAX_SYSTEMS 63

/* For a file, and for all the buffers that are read from others. */
#define GLTF_MAX_BYTES (INT64_C(1) << 31)
#define GLTF_MAX_NODES 1000000
/* For the limits of one joint, and for its drives. */
#define GLTF_MAX_JOINT_PARTS 64
/* For one collider. */
#define GLTF_MAX_VERTICES CAROM_MAX_HULL_POINTS
#define GLTF_MAX_INDICES (6 * (size_t)GLTF_MAX_VERTICES)
/* For all the animation that moves bodies. */
#define GLTF_MAX_KEYS 10000000
/* Nodes, meshes and accessors may be used many times over, so a small file can ask for any amount of work. */
#define GLTF_MAX_WORK 250000000 /* numbers read */
#define GLTF_OBJECT_WORK 20     /* what a visit to a JSON value counts as */

typedef struct gltf_span {
    const char *bytes;
    size_t size;
} gltf_span;

typedef struct gltf_array {
    double *numbers;
    size_t count; /* of items */
} gltf_array;

/* The names of the extensions that hold bodies, shapes and joints. */
typedef struct gltf_dialect {
    const char *bodies, *shapes, *joints;
    bool is_omi;
} gltf_dialect;

typedef enum gltf_property { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_PROPERTIES } gltf_property;
typedef enum gltf_interpolation { GLTF_LINEAR, GLTF_STEP, GLTF_CUBIC } gltf_interpolation;

typedef struct gltf_track {
    gltf_array times, values; /* none if the property is not animated */
    gltf_interpolation interpolation;
} gltf_track;

typedef struct gltf_animation {
    gltf_trs rest;
    gltf_track tracks[GLTF_PROPERTIES];
} gltf_animation;

typedef struct gltf_node {
    gltf_value value;
    size_t parent;             /* or GLTF_NONE */
    size_t rank, subtree_size; /* its index in a depth-first walk, and the size of its subtree */
    bool in_scene;             /* nothing below is set unless it is */
    /* The JSON objects on the path to its physics. Each may be absent. */
    gltf_value extensions, physics, joint_extension, joint;
    bool has_physics;          /* on itself or on a descendant */
    gltf_animation *animation; /* or NULL; it is read only for a node that carries physics */
    bool is_animated;          /* animation moves it, in the world or on its body */
    bool is_simulated;         /* the simulation moves its body */
    bool is_attached;          /* it has a motion or animation at or above it, whose body takes its collider */
    size_t body_node;          /* the node that owns its body, which may be itself, or GLTF_NONE */
    size_t compound;           /* the node whose trigger lists this one's, or GLTF_NONE */
    /* Local and world transforms. They follow animation, but not the simulation. */
    gltf_transform local, transform;

    /* What it became, if anything. */
    carom_body_id body;
    carom_collider_id collider, trigger;
    size_t first_joint, joint_count; /* in the scene's list */
    size_t connected;                /* the node at those joints' other end */
} gltf_node;

/* It lives as long as its scene, which needs it to play the file's animation and to export a .glb. */
typedef struct gltf_reader {
    scene *scene;
    gltf_dialect dialect;
    bool is_from_godot, is_from_memory;
    gltf_value root, extensions, body_tables, shape_tables, joint_tables;
    gltf_value node_list, shapes, materials, filters, joints;
    gltf_value meshes, accessors, views, buffers;
    char *file;
    gltf_span binary_chunk; /* of a .glb */
    char **buffer_bytes;    /* each is read when it is first needed */
    size_t buffered_size, key_count;
    uint64_t work;
    json_t *shape_cache; /* maps a shape's key to its index in the scene, so that colliders can share shapes */
    gltf_node *nodes;
    size_t *order; /* each node after its parent */
    size_t node_count;
    const char *systems[GLTF_MAX_SYSTEMS]; /* the collision systems met so far */
    size_t system_count;
} gltf_reader;

/* gltf.c: the reader that built the scene, or NULL if it is not from a file. */
gltf_reader *gltf_reader_of(const scene *s);
/* Counts towards GLTF_MAX_WORK. Returns whether the scene is good. */
bool gltf_spend(gltf_reader *reader, const gltf_value *at, uint64_t work);

/* file.c: the JSON object of a .gltf or .glb file, or NULL. */
json_t *gltf_parse_file(gltf_reader *reader, gltf_span file);
/* The size of a regular file that is fit to read, or zero; and its first bytes, which the caller frees, or NULL. */
size_t gltf_file_size(const gltf_value *at, const char *path);
char *gltf_file_bytes(const gltf_value *at, const char *path, size_t size);

/* buffer.c: the bytes of a buffer or a buffer view, or none on failure. */
gltf_span gltf_read_buffer(gltf_reader *reader, const gltf_value *buffer);
gltf_span gltf_read_view(gltf_reader *reader, const gltf_value *view);
/* The bytes that a URI names, which the caller frees; or NULL. *size is a maximum going in, and a count coming out. */
char *gltf_read_uri(const gltf_reader *reader, const gltf_value *uri, size_t *size);

/* accessor.c: the items of the accessor whose index the member holds. The caller frees them. None on failure. */
gltf_array gltf_read_items(gltf_reader *reader, const gltf_value *object, const char *key, size_t width);
gltf_array gltf_read_indices(gltf_reader *reader, const gltf_value *object, const char *key);

/* dialect.c: picks the dialect, and finds its tables. It fails on what would change the motion and is not read. */
void gltf_choose_dialect(gltf_reader *reader);
bool gltf_is_physics_extension(const char *name);
/* Whether the object has the index. OMI writes -1 for none. */
bool gltf_refers(const gltf_reader *reader, const gltf_value *object, const char *key);

/* nodes.c: fills reader->nodes and reader->order with the hierarchy. */
void gltf_read_nodes(gltf_reader *reader);
static inline bool gltf_is_below(const gltf_node *node, const gltf_node *ancestor)
{
    return node->rank > ancestor->rank && node->rank < ancestor->rank + ancestor->subtree_size;
}

/* roles.c: finds each node's physics, its transform, and the body that it belongs to. */
void gltf_assign_roles(gltf_reader *reader);
/* The node's frame on its body, or in the world if it has none. */
gltf_frame gltf_frame_on_body(const gltf_reader *reader, const gltf_node *node);

/* animation.c: gives animation to the nodes that carry physics. */
void gltf_read_animations(gltf_reader *reader);
/* What a channel moves: a node's property, or GLTF_PROPERTIES if it is anything else. */
gltf_property gltf_read_target(const gltf_reader *reader, const gltf_value *channel, size_t *node);

/* play.c: a node's own transform at a time, and the scene's script. */
gltf_transform gltf_sample(const gltf_animation *animation, double seconds);
void gltf_play(scene *s, float dt);

/* body.c. Mass comes last, as it may depend on the colliders. Each does nothing if the node has no such part. */
void gltf_add_body(gltf_reader *reader, size_t index);
void gltf_set_mass(gltf_reader *reader, size_t index);
/* Whether the motion is dynamic, or has a velocity to keep. */
bool gltf_moves_itself(const gltf_reader *reader, const gltf_value *motion);

/* collider.c: likewise. */
void gltf_add_collider(gltf_reader *reader, size_t index);
void gltf_add_trigger(gltf_reader *reader, size_t index);

/* joint.c: likewise. */
void gltf_add_joint(gltf_reader *reader, size_t index);
carom_joint_frame gltf_joint_frame(const gltf_reader *reader, const gltf_node *node);

/* shape.c: a collider's or trigger's shape, which the scene keeps, with its node's scale and shear applied. NULL on
 * failure, or if the scale turns it off. */
carom_shape *gltf_read_geometry(gltf_reader *reader, const gltf_value *part, const gltf_transform *transform);

/* solid.c: the unscaled shape that a definition gives, which the scene keeps, or NULL. Only a plane is stretched. */
carom_shape *gltf_read_solid(const gltf_reader *reader, const gltf_value *definition);
carom_shape *gltf_read_plane(const gltf_value *definition, const gltf_transform *stretch, bool is_sheared);

/* mesh.c: the triangles of the geometry's mesh or node, or their hull, transformed. The caller releases it. */
carom_shape *gltf_read_mesh(gltf_reader *reader, const gltf_value *geometry, bool is_hull,
                            const gltf_transform *transform);
/* The triangles of one primitive of a node's mesh, likewise. NULL on failure, or if it has none that can be read. */
carom_shape *gltf_read_primitive(gltf_reader *reader, const gltf_value *node, const gltf_value *mesh,
                                 const gltf_value *primitive, const gltf_transform *transform);

/* visual.c: adds the node's visible mesh, if it has one, to the scene's visuals. */
void gltf_add_visuals(gltf_reader *reader, size_t index);

/* skin.c: applies the node's skin to a primitive's points, in that node's space. */
void gltf_apply_skin(gltf_reader *reader, const gltf_value *node, const gltf_value *attributes, gltf_array points);

/* filter.c: sets the category and mask from a collider's or trigger's filter, if it has one. */
void gltf_read_filter(gltf_reader *reader, const gltf_value *part, carom_collider_def *def);

#endif
