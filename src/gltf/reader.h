/* The glTF reader's state, limits and stages. load.c calls the stages in order. */
#ifndef CAROM_GLTF_READER_H
#define CAROM_GLTF_READER_H

#include "gltf/transform.h"
#include "gltf/value.h"

#include <carom/carom.h>
#include <carom/gltf.h>

#define GLTF_PHYSICS "KHR_physics_rigid_bodies"

#ifdef _WIN32
#define GLTF_SEPARATORS "/\\"
#else
#define GLTF_SEPARATORS "/"
#endif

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

/* What a flat hull, box or cylinder is given, m: too little to see, and enough for floats within a kilometre. */
#define GLTF_SHEET_THICKNESS 1e-3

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
    const char *name;
    carom_shape *collider_shape, *trigger_shape; /* only while the file loads */
    carom_body_id body;
    carom_collider_id collider, trigger;
    size_t first_joint, joint_count; /* in the reader's list */
    size_t connected;                /* the node at those joints' other end */
} gltf_node;

/* The program that wrote a file. Where it departs from the specifications, its own simulation gives the meaning. */
typedef enum gltf_exporter { GLTF_OTHER_EXPORTER, GLTF_BLENDER, GLTF_GODOT } gltf_exporter;

typedef struct carom_gltf {
    gltf_log own_log, *log; /* the current call's; the pointer lets stages with a const reader fail */
    carom_world *world;     /* likewise */
    const char *warning;
    char *folder; /* ends with a slash unless it is empty; NULL if no file may be opened */
    gltf_transform placement;
    gltf_dialect dialect;
    gltf_exporter exporter;
    gltf_value root, extensions, body_tables, shape_tables, joint_tables;
    gltf_value node_list, shapes, materials, filters, joints;
    gltf_value meshes, accessors, views, buffers;
    char *file;
    gltf_span binary_chunk; /* of a .glb */
    char **buffer_bytes;    /* each is read when it is first needed */
    size_t buffered_size, key_count;
    uint64_t work;
    json_t *shape_cache; /* maps a shape's key to its index among those kept, so that colliders can share it */
    carom_shape **kept_shapes;
    size_t kept_count, kept_capacity;
    carom_joint_id *joint_ids;
    size_t joint_id_count, joint_id_capacity;
    json_t *names; /* maps a name to the scene's first node that has it */
    gltf_node *nodes;
    size_t *order; /* each node after its parent */
    size_t node_count;
    const char *systems[GLTF_MAX_SYSTEMS]; /* the collision systems met so far */
    size_t system_count;
} gltf_reader;

/* load.c: loads the file at the path, or with no path the bytes, and writes any failure to the log's message. The
 * reader keeps the file's data, and refers to the bytes, until crm_gltf_drop_data. */
gltf_reader *crm_gltf_load(gltf_log *log, carom_world *world, const char *path, gltf_span bytes,
                           const carom_gltf_def *def);
void crm_gltf_drop_data(gltf_reader *reader);
void crm_gltf_destroy_bodies(gltf_log *log, carom_world *world, const gltf_reader *reader);
/* Counts towards GLTF_MAX_WORK. Returns whether the log is good. */
bool crm_gltf_spend(gltf_reader *reader, const gltf_value *at, uint64_t work);

/* file.c: the JSON object of a .gltf or .glb file, or NULL. */
json_t *crm_gltf_parse_file(gltf_reader *reader, gltf_span file);
/* The size of a regular file that is fit to read, or zero; and its first bytes, which the caller frees, or NULL. */
size_t crm_gltf_file_size(const gltf_value *at, const char *path);
char *crm_gltf_file_bytes(const gltf_value *at, const char *path, size_t size);

/* buffer.c: the bytes of a buffer or a buffer view, or none on failure. */
gltf_span crm_gltf_read_buffer(gltf_reader *reader, const gltf_value *buffer);
gltf_span crm_gltf_read_view(gltf_reader *reader, const gltf_value *view);
/* The bytes that a URI names, which the caller frees; or NULL. *size is a maximum going in, and a count coming out. */
char *crm_gltf_read_uri(const gltf_reader *reader, const gltf_value *uri, size_t *size);

/* accessor.c: the items of the accessor whose index the member holds. The caller frees them. None on failure. */
gltf_array crm_gltf_read_items(gltf_reader *reader, const gltf_value *object, const char *key, size_t width);
gltf_array crm_gltf_read_indices(gltf_reader *reader, const gltf_value *object, const char *key);

/* requirements.c: each refuses a file that needs more than we read. */
void crm_gltf_check_version(const gltf_value *root);
void crm_gltf_check_extensions(const gltf_value *root);

/* godot.c: rewrites what the exporter gets wrong, before anything reads the nodes' physics. */
void crm_gltf_repair_godot(gltf_reader *reader);
/* blender_joints.c: turns the frames of joints on unevenly scaled bodies to what they are in Blender. */
void crm_gltf_repair_blender_joints(gltf_reader *reader);
/* blender_shapes.c: the primitive that Blender would fit to the node, at its scale; or NULL to read the definition. */
carom_shape *crm_gltf_fit_blender_shape(gltf_reader *reader, const gltf_node *node, const gltf_value *definition,
                                        ref_vec scale);

/* dialect.c: picks the dialect, and finds its tables. It fails on what would change the motion and is not read. */
void crm_gltf_choose_dialect(gltf_reader *reader);
/* Gives the world the gravity of the scene, if the file has any. */
void crm_gltf_set_gravity(gltf_reader *reader);
bool crm_gltf_is_physics_extension(const char *name);
/* Whether the object has the index. OMI writes -1 for none. */
bool crm_gltf_refers(const gltf_reader *reader, const gltf_value *object, const char *key);

/* nodes.c: fills reader->nodes and reader->order with the hierarchy. */
void crm_gltf_read_nodes(gltf_reader *reader);
static inline bool gltf_is_below(const gltf_node *node, const gltf_node *ancestor)
{
    return node->rank > ancestor->rank && node->rank < ancestor->rank + ancestor->subtree_size;
}

/* roles.c: finds each node's physics, its transform, and the body that it belongs to. */
void crm_gltf_assign_roles(gltf_reader *reader);
/* The node's frame on its body, or in the world if it has none. */
gltf_frame crm_gltf_frame_on_body(const gltf_reader *reader, const gltf_node *node);

/* animation.c: gives animation to the nodes that carry physics. */
void crm_gltf_read_animations(gltf_reader *reader);
/* What a channel moves: a node's property, or GLTF_PROPERTIES if it is anything else. */
gltf_property crm_gltf_read_target(const gltf_reader *reader, const gltf_value *channel, size_t *node);

/* play.c: a node's own transform at a time, and the steering of the world towards that time's poses. */
gltf_transform crm_gltf_sample(const gltf_animation *animation, double seconds);
void crm_gltf_play(gltf_reader *reader, double seconds, float dt);

/* body.c and mass.c. Mass comes last, as it may depend on the colliders. Each does nothing if the node has no such
 * part. */
void crm_gltf_add_body(gltf_reader *reader, size_t index);
void crm_gltf_set_mass(gltf_reader *reader, size_t index);
/* Whether the motion is dynamic, or has a velocity to keep. */
bool crm_gltf_moves_itself(const gltf_reader *reader, const gltf_value *motion);

/* collider.c: likewise. */
void crm_gltf_add_collider(gltf_reader *reader, size_t index);
void crm_gltf_add_trigger(gltf_reader *reader, size_t index);

/* joint.c: likewise. */
void crm_gltf_add_joint(gltf_reader *reader, size_t index);
carom_joint_frame crm_gltf_joint_frame(const gltf_reader *reader, const gltf_node *node);

/* shape.c: a collider's or trigger's shape, which the reader keeps, with its node's scale and shear applied. NULL on
 * failure, or if the scale turns it off. */
carom_shape *crm_gltf_read_geometry(gltf_reader *reader, const gltf_node *node, const gltf_value *part);
/* Takes over a reference to the shape, until the file is loaded. Returns the shape, or NULL if memory ran out. */
carom_shape *crm_gltf_keep_shape(gltf_reader *reader, carom_shape *shape);

/* solid.c: the unscaled shape that a definition gives, which the reader keeps, or NULL. Only a plane is stretched.
 * A box or cylinder that is flat has a half extent of CAROM_MIN_LENGTH there. */
carom_shape *crm_gltf_read_solid(gltf_reader *reader, const gltf_value *definition);
carom_shape *crm_gltf_read_plane(gltf_reader *reader, const gltf_value *definition, const gltf_transform *stretch,
                                 bool is_sheared);

/* sheet.c: a thin hull around one or more points in a plane, or NULL. The caller releases it. */
carom_shape *crm_gltf_create_sheet(const gltf_value *at, const carom_vec3 *points, size_t count);

/* Flat points give no GLTF_SOLID_HULL, and no failure either. As GLTF_ANY_HULL they give a sheet. */
typedef enum gltf_mesh_form { GLTF_TRIANGLES, GLTF_SOLID_HULL, GLTF_ANY_HULL } gltf_mesh_form;

/* mesh.c: the triangles of the geometry's mesh or node, or their hull, transformed. The caller releases it. */
carom_shape *crm_gltf_read_mesh(gltf_reader *reader, const gltf_value *geometry, gltf_mesh_form form,
                                const gltf_transform *transform);
/* The triangles of one primitive of a node's mesh, likewise. NULL on failure, or if it has none that can be read. */
carom_shape *crm_gltf_read_primitive(gltf_reader *reader, const gltf_value *node, const gltf_value *mesh,
                                     const gltf_value *primitive, const gltf_transform *transform);

/* skin.c: applies the node's skin to a primitive's points, in that node's space. */
void crm_gltf_apply_skin(gltf_reader *reader, const gltf_value *node, const gltf_value *attributes, gltf_array points);

/* filter.c: sets the category and mask from a collider's or trigger's filter, if it has one. */
void crm_gltf_read_filter(gltf_reader *reader, const gltf_value *part, carom_collider_def *def);

#endif
