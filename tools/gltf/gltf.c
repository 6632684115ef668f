#include "gltf/gltf.h"

#include "gltf/reader.h"

#include <stdlib.h>
#include <string.h>

static void check_version(const gltf_value *root)
{
    const gltf_value asset = gltf_member(root, "asset", JSON_OBJECT);
    const gltf_value member = gltf_at(&asset, "version");
    const char *const version = gltf_string(&asset, "version", "2.0");
    if (strncmp(version, "2.", 2) != 0) gltf_fail(&member, "is \"%.20s\", and only glTF 2 is supported", version);
}

static void find_lists(gltf_reader *reader)
{
    reader->node_list = gltf_member(&reader->root, "nodes", JSON_ARRAY);
    reader->extensions = gltf_member(&reader->root, "extensions", JSON_OBJECT);
    reader->implicit_shapes = gltf_member(&reader->extensions, GLTF_SHAPES, JSON_OBJECT);
    reader->shapes = gltf_member(&reader->implicit_shapes, "shapes", JSON_ARRAY);
    reader->physics = gltf_member(&reader->extensions, GLTF_PHYSICS, JSON_OBJECT);
    reader->materials = gltf_member(&reader->physics, "physicsMaterials", JSON_ARRAY);
    reader->filters = gltf_member(&reader->physics, "collisionFilters", JSON_ARRAY);
    reader->joints = gltf_member(&reader->physics, "physicsJoints", JSON_ARRAY);
    reader->meshes = gltf_member(&reader->root, "meshes", JSON_ARRAY);
    reader->accessors = gltf_member(&reader->root, "accessors", JSON_ARRAY);
    reader->views = gltf_member(&reader->root, "bufferViews", JSON_ARRAY);
    reader->buffers = gltf_member(&reader->root, "buffers", JSON_ARRAY);
}

static void for_each_node(gltf_reader *reader, void (*visit)(gltf_reader *reader, size_t index))
{
    for (size_t i = 0; i < reader->node_count && scene_is_good(reader->scene); i++)
        if (reader->nodes[i].in_scene) visit(reader, i);
}

static void read_scene(gltf_reader *reader)
{
    scene *const s = reader->scene;
    check_version(&reader->root);
    find_lists(reader);
    gltf_read_nodes(reader);
    reader->buffer_bytes = (char **)gltf_allocate(s, gltf_count(&reader->buffers), sizeof(char *));
    reader->mesh_shapes =
        (carom_shape **)gltf_allocate(s, 2 * (gltf_count(&reader->meshes) + reader->node_count), sizeof(carom_shape *));
    if (scene_is_good(s)) gltf_refuse_unsupported(reader);
    for_each_node(reader, gltf_add_body);
    for_each_node(reader, gltf_add_collider);
    for_each_node(reader, gltf_set_mass);
    for_each_node(reader, gltf_add_joint);
    if (s->body_count == 0)
        scene_fail(s, "has no physics: no node in its scene has a motion or a collider. Export it with " GLTF_PHYSICS
                      ", which Blender writes through an add-on");
}

void gltf_build(scene *s)
{
    gltf_reader reader = {.scene = s, .root.scene = s};
    reader.root.json = gltf_read_file(&reader);
    if (reader.root.json) read_scene(&reader);

    for (size_t i = 0; reader.buffer_bytes && i < gltf_count(&reader.buffers); i++) free(reader.buffer_bytes[i]);
    free((void *)reader.buffer_bytes);
    free((void *)reader.mesh_shapes);
    free(reader.nodes);
    free(reader.file);
    json_decref(reader.root.json);
}
