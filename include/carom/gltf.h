/* Loads the physics of a .gltf or .glb file into a world. This is the optional library carom-gltf, so carom.h leaves it
 * out. base.h's rules hold, except that messages come from carom_gltf_last_error, and memory from malloc. */
#ifndef CAROM_GLTF_H
#define CAROM_GLTF_H

#include <carom/pose.h>

CAROM_BEGIN_DECLS

/* What one load made, node by node, and the file's animation. It holds ids and no pointer to the world, so it stays
 * valid when that is saved and restored. */
typedef struct carom_gltf carom_gltf;

#define CAROM_GLTF_NO_NODE UINT32_MAX

enum {
    CAROM_GLTF_KEEP_GRAVITY = 1, /* otherwise a file that gives its scene's gravity sets the world's */
};

typedef struct carom_gltf_def {
    uint32_t size;
    uint32_t flags;  /* CAROM_GLTF_ flags */
    carom_pose pose; /* of the file's scene in the world */
    /* Where the file's relative URIs start. NULL means the file's own folder; for bytes in memory, it means that no
     * file may be opened. */
    const char *folder;
} carom_gltf_def;

CAROM_DEFINE_DEFAULT(carom_gltf_def)

/* Creates the bodies, colliders and joints of the file's default scene. The definition may be NULL. A file may be
 * loaded any number of times, into any worlds.
 *
 * On failure *gltf is NULL. A file that is unreadable or broken gives CAROM_INVALID_ARGUMENT, and one that needs what
 * Carom lacks gives CAROM_UNSUPPORTED; either leaves the world untouched. If memory runs out, what was created is
 * destroyed again. */
CAROM_API carom_status carom_gltf_load_file(carom_world *world, const char *path, const carom_gltf_def *def,
                                            carom_gltf **gltf);
/* Likewise, from the bytes of either kind of file. It does not need them afterwards. */
CAROM_API carom_status carom_gltf_load_memory(carom_world *world, const void *bytes, size_t size,
                                              const carom_gltf_def *def, carom_gltf **gltf);
/* Destroys those of its bodies that remain in the world, with their colliders and joints. */
CAROM_API carom_status carom_gltf_unload(carom_world *world, const carom_gltf *gltf);
/* Frees it, and leaves the world as it is. NULL is ignored. */
CAROM_API void carom_gltf_destroy(carom_gltf *gltf);

/* The message of this thread's last failed carom_gltf_ call, in one line. For a fault in a file it gives the JSON path
 * and the cause, such as "buffers[0].uri: yard.bin: No such file or directory". */
CAROM_API const char *carom_gltf_last_error(void);
/* What the file has that was left out or taken otherwise, or NULL. */
CAROM_API const char *carom_gltf_warning(const carom_gltf *gltf);

/* What a node became. An id is none where it has no such part. The pointers last as long as the carom_gltf. */
typedef struct carom_gltf_node {
    const char *name; /* UTF-8; may be empty */
    /* The body that the node is, or is a part of. A body has its own node's origin and rotation, without the scale. */
    carom_body_id body;
    carom_collider_id collider, trigger;
    /* Those of the node that holds a joint. There is one, unless an axis has several limits or several drives. */
    const carom_joint_id *joints;
    uint32_t joint_count;
    uint32_t index, parent; /* in the file's list of nodes; a root's parent is CAROM_GLTF_NO_NODE */
    uint32_t body_node;     /* the body's own node, or CAROM_GLTF_NO_NODE */
} carom_gltf_node;

/* All the file's nodes count, in its scene or not. NULL has none. */
CAROM_API uint32_t carom_gltf_node_count(const carom_gltf *gltf);

CAROM_API carom_status carom_gltf_get_node_sized(const carom_gltf *gltf, uint32_t index, carom_gltf_node *node,
                                                 size_t node_size);
static inline carom_status carom_gltf_get_node(const carom_gltf *gltf, uint32_t index, carom_gltf_node *node)
{
    return carom_gltf_get_node_sized(gltf, index, node, sizeof *node);
}

/* Gets the scene's first node of this name. It is an error if there is none. */
CAROM_API carom_status carom_gltf_find_node_sized(const carom_gltf *gltf, const char *name, carom_gltf_node *node,
                                                  size_t node_size);
static inline carom_status carom_gltf_find_node(const carom_gltf *gltf, const char *name, carom_gltf_node *node)
{
    return carom_gltf_find_node_sized(gltf, name, node, sizeof *node);
}

/* Call this before a step of dt seconds that starts at `seconds` into the file's animation. Animated bodies get the
 * velocity that takes them to their poses at its end. It skips what you have destroyed, and does nothing if no
 * animation moves the file's physics. It needs exclusive access to both objects. */
CAROM_API carom_status carom_gltf_animate(carom_world *world, carom_gltf *gltf, double seconds, float dt);

CAROM_END_DECLS

#endif
