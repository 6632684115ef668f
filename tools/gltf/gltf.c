/* The reader's entry points: parses a file, and runs each stage over its nodes. */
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
    reader->meshes = gltf_member(&reader->root, "meshes", JSON_ARRAY);
    reader->accessors = gltf_member(&reader->root, "accessors", JSON_ARRAY);
    reader->views = gltf_member(&reader->root, "bufferViews", JSON_ARRAY);
    reader->buffers = gltf_member(&reader->root, "buffers", JSON_ARRAY);
}

bool gltf_spend(gltf_reader *reader, const gltf_value *at, uint64_t work)
{
    reader->work += work;
    if (reader->work > GLTF_MAX_WORK) gltf_fail(at, "takes the scene past the limit of %d numbers read", GLTF_MAX_WORK);
    return scene_is_good(reader->scene);
}

static void for_each_node(gltf_reader *reader, void (*visit)(gltf_reader *reader, size_t index))
{
    for (size_t i = 0; i < reader->node_count && scene_is_good(reader->scene); i++)
        if (reader->nodes[i].in_scene) visit(reader, i);
}

static void read_scene(gltf_reader *reader, gltf_span file)
{
    scene *const s = reader->scene;
    reader->root.json = gltf_parse_file(reader, file);
    check_version(&reader->root);
    find_lists(reader);
    gltf_read_nodes(reader);
    reader->buffer_bytes = (char **)gltf_allocate(s, gltf_count(&reader->buffers), sizeof(char *));
    reader->shape_cache = json_object();
    if (scene_is_good(s)) gltf_choose_dialect(reader);
    if (scene_is_good(s)) gltf_assign_roles(reader);
    for_each_node(reader, gltf_add_body);
    for_each_node(reader, gltf_add_collider);
    for_each_node(reader, gltf_add_trigger);
    for_each_node(reader, gltf_set_mass);
    for_each_node(reader, gltf_add_joint);
    if (s->wants_visuals) for_each_node(reader, gltf_add_visuals);
    if (s->wants_visuals && !s->visuals.count && !s->warning)
        s->warning = "it has no visible mesh, so its colliders are drawn";
    if (reader->key_count) s->script.before_step = gltf_play;
    if (s->body_count == 0)
        scene_fail(s, "has no physics: no node in its scene has a motion, a collider or a trigger. Export it from "
                      "Blender with the " GLTF_PHYSICS " add-on turned on, or from a current Godot with its "
                      "bodies and collision shapes");
}

static void release_reader(void *state)
{
    gltf_reader *const reader = state;
    for (size_t i = 0; i < reader->node_count; i++) {
        gltf_animation *const animation = reader->nodes[i].animation;
        for (size_t k = 0; animation && k < GLTF_PROPERTIES; k++) {
            free(animation->tracks[k].times.numbers);
            free(animation->tracks[k].values.numbers);
        }
        free(animation);
    }
    for (size_t i = 0; reader->buffer_bytes && i < gltf_count(&reader->buffers); i++) free(reader->buffer_bytes[i]);
    free((void *)reader->buffer_bytes);
    json_decref(reader->shape_cache);
    free(reader->nodes);
    free(reader->order);
    free(reader->file);
    json_decref(reader->root.json);
    free(reader);
}

gltf_reader *gltf_reader_of(const scene *s) { return s->script.release == release_reader ? s->script.state : NULL; }

static gltf_reader *start_reader(scene *s)
{
    gltf_reader *const reader = gltf_allocate(s, 1, sizeof *reader);
    if (!reader) return NULL;
    reader->scene = reader->root.scene = s;
    s->script = (scene_script){.state = reader, .release = release_reader};
    return reader;
}

void gltf_build(scene *s)
{
    gltf_reader *const reader = start_reader(s);
    const size_t size = reader ? gltf_file_size(&reader->root, s->name) : 0;
    if (!size) return;
    reader->file = gltf_file_bytes(&reader->root, s->name, size);
    if (reader->file) read_scene(reader, (gltf_span){reader->file, size});
}

void gltf_build_from_memory(scene *s, const void *bytes, size_t size)
{
    gltf_reader *const reader = start_reader(s);
    if (!reader) return;
    reader->is_from_memory = true;
    read_scene(reader, (gltf_span){bytes, size});
}
