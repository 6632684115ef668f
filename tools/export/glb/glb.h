/* The parts of the .glb writer. Each reports failure through the scene, and is safe to call after a failure. */
#ifndef CAROM_EXPORT_GLB_GLB_H
#define CAROM_EXPORT_GLB_GLB_H

#include "import/file.h"

#include <stdio.h>

/* Past this, times as floats would no longer rise with each step. */
#define GLB_MAX_STEPS 4000000

enum { GLB_FLOAT = 5126, GLB_UNSIGNED_INT = 5125 };                              /* types of component */
enum { GLB_NO_TARGET = 0, GLB_VERTEX_TARGET = 34962, GLB_INDEX_TARGET = 34963 }; /* what a view holds */

typedef struct glb_piece {
    const void *bytes;
    size_t size;
    void *owned; /* to free */
} glb_piece;

/* A node that follows a body. */
typedef struct glb_track {
    size_t node;
    carom_body_id body;
    ref_quat local_rotation; /* from the node's axes to the body's */
    /* The node's parent: its frame on its own body, or in the world if there is none. */
    carom_body_id parent_body;
    gltf_frame parent;
    ref_vec parent_mirror;
} glb_track;

typedef struct glb_document {
    scene *scene;
    json_t *root;
    json_t *roots;               /* the list of the shown scene's nodes */
    json_t *channels, *samplers; /* of the one animation */
    glb_piece *pieces;           /* of the binary chunk */
    size_t piece_count, piece_capacity, binary_size;
    glb_track *tracks; /* room for two a body */
    size_t track_count, key_count;
    float *keys; /* for each track in turn, its translations and then its rotations */
} glb_document;

/* document.c. Whatever takes a JSON value takes its reference too, and fails if it is NULL. */
void glb_set(glb_document *document, json_t *object, const char *key, json_t *value);
/* Each returns the new item's index. The second makes the object's list if it has none. */
json_int_t glb_push(glb_document *document, json_t *array, json_t *item);
json_int_t glb_add(glb_document *document, json_t *object, const char *list, json_t *item);
/* Returns their offset in the binary chunk. They are not read until the file is written. */
size_t glb_add_bytes(glb_document *document, glb_piece piece);
/* New zeroed bytes in the chunk, and a view of them. NULL on failure. */
void *glb_add_view(glb_document *document, uint64_t size, int target, json_int_t *view);
/* Calls back with the value, and with every object and array within it, parents first. */
void glb_walk(glb_document *document, json_t *value, void (*visit)(json_t *container, void *context), void *context);
void glb_write(glb_document *document, FILE *out);

static inline json_t *glb_vec(ref_vec v) { return json_pack("[fff]", v.x, v.y, v.z); }
static inline json_t *glb_quat(ref_quat q) { return json_pack("[ffff]", q.x, q.y, q.z, q.w); }

/* input.c: starts the document as a copy of the scene's file, without its physics and with its data inside. */
void glb_copy_input(glb_document *document, gltf_reader *reader);
/* images.c: the part of that for images. */
void glb_embed_images(glb_document *document, const gltf_reader *reader);
/* nodes.c: gives tracks to the input's bodies. */
void glb_track_input(glb_document *document, const gltf_reader *reader);
/* shapes.c: adds a node for each body, with meshes of its colliders, and tracks. */
void glb_add_shapes(glb_document *document);

/* motion.c. A track starts out as one for a root node. glb_place_node puts its node where its body now is. */
glb_track glb_root_track(size_t node, carom_body_id body);
void glb_place_node(glb_document *document, const glb_track *track);
/* Once all tracks are there. */
void glb_add_animation(glb_document *document, uint32_t step_count, float dt);
void glb_record(glb_document *document, size_t key);

#endif
