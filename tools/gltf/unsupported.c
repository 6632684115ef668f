/* To pass over any of these would give a wrong simulation in silence. */
#include "gltf/reader.h"

#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

static void refuse_dialects(const gltf_value *extensions)
{
    static const char godot[] = "Godot's OMI physics extensions are not supported yet";
    static const char draft[] = "this older draft is not supported; export again with " GLTF_PHYSICS;
    static const struct {
        const char *prefix, *cause;
    } dialects[] = {
        {"OMI_physics_", godot},     {"OMI_collider", godot},         {"MSFT_rigid_bodies", draft},
        {"MSFT_physics", draft},     {"MSFT_collision_", draft},      {"KHR_rigid_bodies", draft},
        {"MSFT_RigidBodies", draft}, {"KHR_collision_shapes", draft},
    };
    for (void *it = json_object_iter(extensions->json); it; it = json_object_iter_next(extensions->json, it)) {
        const gltf_value extension = gltf_at(extensions, json_object_iter_key(it));
        for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++)
            if (starts_with(extension.key, dialects[i].prefix)) gltf_fail(&extension, "%s", dialects[i].cause);
    }
}

static bool moves_physics(const gltf_reader *reader, size_t node, const char *property)
{
    return node < reader->node_count && reader->nodes[node].carries_physics &&
           (strcmp(property, "translation") == 0 || strcmp(property, "rotation") == 0 ||
            strcmp(property, "scale") == 0);
}

/* KHR_animation_pointer names its target by a JSON pointer, such as /nodes/3/rotation. */
static bool points_at_physics(const gltf_reader *reader, const char *pointer)
{
    if (strstr(pointer, GLTF_PHYSICS) || strstr(pointer, GLTF_SHAPES)) return true;
    if (!starts_with(pointer, "/nodes/")) return false;
    char *rest;
    const size_t node = strtoul(pointer + strlen("/nodes/"), &rest, 10);
    return *rest == '/' && moves_physics(reader, node, rest + 1);
}

static void refuse_animated_physics(const gltf_reader *reader, const gltf_value *channel)
{
    const gltf_value target = gltf_member(channel, "target", JSON_OBJECT);
    const gltf_value node = gltf_member(&target, "node", JSON_REAL);
    const gltf_value extensions = gltf_member(&target, "extensions", JSON_OBJECT);
    const gltf_value by_pointer = gltf_member(&extensions, "KHR_animation_pointer", JSON_OBJECT);
    const size_t index = gltf_index(&node, &reader->node_list);
    if (moves_physics(reader, index, gltf_string(&target, "path", "")) ||
        points_at_physics(reader, gltf_string(&by_pointer, "pointer", "")))
        gltf_fail(&target, "animation of a body, collider or joint, or of a node above one, is not supported yet");
}

void gltf_refuse_unsupported(const gltf_reader *reader)
{
    refuse_dialects(&reader->extensions);
    for (size_t i = 0; i < reader->node_count; i++) {
        const gltf_node *const node = &reader->nodes[i];
        if (!node->in_scene) continue;
        refuse_dialects(&node->extensions);
        if (gltf_has(&node->physics, "trigger"))
            reader->scene->warning = "its triggers are ignored, as they are not simulated yet; they move nothing";
    }

    const gltf_value animations = gltf_member(&reader->root, "animations", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&animations); i++) {
        const gltf_value animation = gltf_item(&animations, i, JSON_OBJECT);
        const gltf_value channels = gltf_member(&animation, "channels", JSON_ARRAY);
        for (size_t k = 0; k < gltf_count(&channels); k++) {
            const gltf_value channel = gltf_item(&channels, k, JSON_OBJECT);
            refuse_animated_physics(reader, &channel);
        }
    }
}
