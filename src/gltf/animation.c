/* Reads the animation of the nodes that carry physics. All of a file's animations play at once; where two channels
 * have one target, the first counts. */
#include "gltf/reader.h"

#include <stdlib.h>
#include <string.h>

static gltf_property property_named(const char *name)
{
    static const char *const names[] = {"translation", "rotation", "scale"};
    gltf_property property = 0;
    while (property < GLTF_PROPERTIES && strcmp(name, names[property]) != 0) property++;
    return property;
}

gltf_property crm_gltf_read_target(const gltf_reader *reader, const gltf_value *channel, size_t *node)
{
    const gltf_value target = crm_gltf_member(channel, "target", JSON_OBJECT);
    const gltf_value number = crm_gltf_member(&target, "node", JSON_REAL);
    *node = crm_gltf_index(&number, &reader->node_list);
    if (*node != GLTF_NONE) return property_named(crm_gltf_string(&target, "path", ""));

    /* KHR_animation_pointer names its target by a JSON pointer, such as /nodes/3/rotation. */
    const gltf_value extensions = crm_gltf_member(&target, "extensions", JSON_OBJECT);
    const gltf_value by_pointer = crm_gltf_member(&extensions, "KHR_animation_pointer", JSON_OBJECT);
    const char *const pointer = crm_gltf_string(&by_pointer, "pointer", "");
    const char *const extension = strstr(pointer, "/extensions/");
    if (extension && crm_gltf_is_physics_extension(extension + strlen("/extensions/")))
        gltf_refuse(&target, "animation of physical properties is not supported, only that of nodes' places");
    if (strncmp(pointer, "/nodes/", strlen("/nodes/")) != 0) return GLTF_PROPERTIES;
    char *rest;
    *node = strtoul(pointer + strlen("/nodes/"), &rest, 10);
    return *node < reader->node_count && *rest == '/' ? property_named(rest + 1) : GLTF_PROPERTIES;
}

/* Exporters write a channel for the scale even if it stays as it is. */
static bool is_constant(const gltf_track *track)
{
    const size_t stride = track->interpolation == GLTF_CUBIC ? 9 : 3;
    const double *const first = track->values.numbers + (stride == 9 ? 3 : 0);
    for (size_t key = 1; key < track->times.count; key++)
        for (size_t k = 0; k < 3; k++)
            if (fabs(first[key * stride + k] - first[k]) > GLTF_DISTORTION_TOLERANCE * fabs(first[k])) return false;
    return true;
}

/* Quantised quaternions are only roughly of unit length. A cubic's tangents are not rotations, and stay as they are. */
static void normalise_rotations(const gltf_value *sampler, const gltf_track *track)
{
    const bool is_cubic = track->interpolation == GLTF_CUBIC;
    for (size_t key = 0; key < track->times.count; key++) {
        double *const q = track->values.numbers + 4 * (is_cubic ? 3 * key + 1 : key);
        const double length = hypot(ref_length(gltf_vec(q)), q[3]);
        if (length == 0) gltf_fail(sampler, "key %zu is a zero quaternion", key);
        for (size_t k = 0; length > 0 && k < 4; k++) q[k] /= length;
    }
}

static void read_track(gltf_reader *reader, const gltf_value *sampler, gltf_property property, gltf_track *track)
{
    static const char *const names[] = {
        [GLTF_LINEAR] = "LINEAR", [GLTF_STEP] = "STEP", [GLTF_CUBIC] = "CUBICSPLINE", NULL};
    crm_gltf_need(sampler, "input");
    crm_gltf_need(sampler, "output");
    track->interpolation = (gltf_interpolation)crm_gltf_choice(sampler, "interpolation", GLTF_LINEAR, names);
    track->times = crm_gltf_read_items(reader, sampler, "input", 1);
    reader->key_count += track->times.count;
    if (reader->key_count > GLTF_MAX_KEYS)
        gltf_fail(sampler, "takes the scene past the limit of %d keys", GLTF_MAX_KEYS);
    for (size_t i = 1; i < track->times.count && gltf_is_good(reader->log); i++)
        if (track->times.numbers[i] <= track->times.numbers[i - 1])
            gltf_fail(sampler, "its times must rise, but key %zu is not after key %zu", i, i - 1);

    track->values = crm_gltf_read_items(reader, sampler, "output", property == GLTF_ROTATION ? 4 : 3);
    const size_t needed = track->times.count * (track->interpolation == GLTF_CUBIC ? 3 : 1);
    if (track->values.count != needed)
        gltf_fail(sampler, "has %zu values, but its times need %zu", track->values.count, needed);
    else if (property == GLTF_ROTATION)
        normalise_rotations(sampler, track);
}

static void read_channel(gltf_reader *reader, const gltf_value *channel, const gltf_value *samplers)
{
    size_t index;
    const gltf_property property = crm_gltf_read_target(reader, channel, &index);
    if (property == GLTF_PROPERTIES || !reader->nodes[index].has_physics) return;

    gltf_node *const node = &reader->nodes[index];
    if (gltf_has(&node->value, "matrix")) gltf_fail(channel, "moves node %zu, which must then have no matrix", index);
    if (!node->animation) node->animation = crm_gltf_allocate(reader->log, 1, sizeof *node->animation);
    if (!node->animation || node->animation->tracks[property].times.count) return;
    node->animation->rest = crm_gltf_read_trs(&node->value);

    crm_gltf_need(channel, "sampler");
    const gltf_value sampler = crm_gltf_follow(channel, "sampler", samplers);
    gltf_track *const track = &node->animation->tracks[property];
    read_track(reader, &sampler, property, track);
    if (property == GLTF_SCALE && gltf_is_good(reader->log) && !is_constant(track))
        gltf_refuse(channel, "changes the scale of node %zu, and physics at or below a node cannot follow that", index);
}

void crm_gltf_read_animations(gltf_reader *reader)
{
    const gltf_value animations = crm_gltf_member(&reader->root, "animations", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&animations); i++) {
        const gltf_value animation = crm_gltf_item(&animations, i, JSON_OBJECT);
        /* Godot's editor keeps the rest pose as an animation of this name, which never plays. */
        if (reader->exporter == GLTF_GODOT && strcmp(crm_gltf_string(&animation, "name", ""), "RESET") == 0) continue;
        const gltf_value channels = crm_gltf_member(&animation, "channels", JSON_ARRAY);
        const gltf_value samplers = crm_gltf_member(&animation, "samplers", JSON_ARRAY);
        for (size_t k = 0; k < gltf_count(&channels) && gltf_is_good(reader->log); k++) {
            const gltf_value channel = crm_gltf_item(&channels, k, JSON_OBJECT);
            read_channel(reader, &channel, &samplers);
        }
    }
}
