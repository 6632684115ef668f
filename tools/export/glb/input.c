/* Copies the input file into the output. Its physics is left out, or an importer would simulate it again. */
#include "export/glb/glb.h"

#include <stdlib.h>

/* The reader takes every number as a real, which Jansson would write as "1.0". Strict importers refuse that as an
 * index. */
static json_t *whole_number(const json_t *value)
{
    const double number = json_real_value(value);
    const bool is_whole = json_is_real(value) && number == floor(number) && fabs(number) < 0x1p63;
    return is_whole ? json_integer((json_int_t)number) : NULL;
}

static void restore_whole_numbers(json_t *container, void *context)
{
    (void)context;
    for (size_t i = 0; i < json_array_size(container); i++) {
        json_t *const whole = whole_number(json_array_get(container, i));
        if (whole) json_array_set_new(container, i, whole);
    }
    for (void *it = json_object_iter(container); it; it = json_object_iter_next(container, it)) {
        json_t *const whole = whole_number(json_object_iter_value(it));
        if (whole) json_object_iter_set_new(container, it, whole);
    }
}

static void strip_extensions(json_t *owner)
{
    json_t *const extensions = json_object_get(owner, "extensions");
    for (void *it = json_object_iter(extensions); it;) {
        const char *const name = json_object_iter_key(it);
        it = json_object_iter_next(extensions, it);
        if (crm_gltf_is_physics_extension(name)) json_object_del(extensions, name);
    }
    if (json_object_size(extensions) == 0) json_object_del(owner, "extensions");
}

static void strip_names(glb_document *document, const gltf_reader *reader, const char *key)
{
    const gltf_value names = crm_gltf_member(&reader->root, key, JSON_ARRAY);
    json_object_del(document->root, key);
    for (size_t i = 0; i < gltf_count(&names); i++) {
        json_t *const name = crm_gltf_item(&names, i, JSON_STRING).json;
        if (name && !crm_gltf_is_physics_extension(json_string_value(name)))
            glb_add(document, document->root, key, json_incref(name));
    }
}

typedef struct buffer_location {
    json_int_t buffer;
    size_t offset, size;
} buffer_location;

/* A range of a buffer is a view, or the compressed data that an extension of one names. */
static void move_range(glb_document *document, const gltf_reader *reader, const gltf_value *range,
                       const buffer_location *locations, json_t *copy)
{
    const gltf_value buffer = crm_gltf_follow(range, "buffer", &reader->buffers);
    if (!buffer.json) return;
    const buffer_location location = locations[buffer.index];
    const size_t offset = crm_gltf_integer(range, "byteOffset", 0, 0, GLTF_MAX_BYTES);
    if ((uint64_t)offset + crm_gltf_integer(range, "byteLength", 1, 1, GLTF_MAX_BYTES) > location.size)
        gltf_fail(range, "runs past the end of its buffer, which has %zu bytes", location.size);
    glb_set(document, copy, "buffer", json_integer(location.buffer));
    glb_set(document, copy, "byteOffset", json_integer((json_int_t)location.offset + (json_int_t)offset));
}

static const char *const compressions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

/* A buffer that only stands for what will be decompressed has no bytes to copy, and stays a buffer of its own. */
static buffer_location embed_buffer(glb_document *document, gltf_reader *reader, const gltf_value *buffer, json_t *copy)
{
    const gltf_value extensions = crm_gltf_member(buffer, "extensions", JSON_OBJECT);
    if (!gltf_has(buffer, "uri") && (gltf_has(&extensions, compressions[0]) || gltf_has(&extensions, compressions[1])))
        return (buffer_location){glb_add(document, document->root, "buffers", json_incref(copy)), 0,
                                 crm_gltf_integer(buffer, "byteLength", 1, 1, GLTF_MAX_BYTES)};
    const gltf_span span = crm_gltf_read_buffer(reader, buffer);
    return (buffer_location){0, glb_add_bytes(document, (glb_piece){span.bytes, span.size, NULL}), span.size};
}

static void embed_buffers(glb_document *document, gltf_reader *reader)
{
    json_t *const copies = json_incref(json_object_get(document->root, "buffers"));
    buffer_location *const locations = scene_allocate(document->scene, gltf_count(&reader->buffers), sizeof *locations);
    glb_set(document, document->root, "buffers", json_pack("[{}]")); /* the chunk's, until its size is known */
    for (size_t i = 0; i < gltf_count(&reader->buffers) && scene_is_good(document->scene); i++) {
        const gltf_value buffer = crm_gltf_item(&reader->buffers, i, JSON_OBJECT);
        locations[i] = embed_buffer(document, reader, &buffer, json_array_get(copies, i));
    }
    for (size_t i = 0; i < gltf_count(&reader->views) && scene_is_good(document->scene); i++) {
        const gltf_value view = crm_gltf_item(&reader->views, i, JSON_OBJECT);
        const gltf_value extensions = crm_gltf_member(&view, "extensions", JSON_OBJECT);
        json_t *const copy = json_array_get(json_object_get(document->root, "bufferViews"), i);
        move_range(document, reader, &view, locations, copy);
        for (size_t k = 0; k < sizeof compressions / sizeof *compressions; k++) {
            const gltf_value range = crm_gltf_member(&extensions, compressions[k], JSON_OBJECT);
            move_range(document, reader, &range, locations,
                       json_object_get(json_object_get(copy, "extensions"), range.key));
        }
    }
    free(locations);
    json_decref(copies);
}

/* Whether the channel is the first for its target, and that is not the pose of a body. */
static bool is_kept(glb_document *document, const gltf_reader *reader, const gltf_value *channel, json_t *targets)
{
    size_t index;
    const gltf_property property = crm_gltf_read_target(reader, channel, &index);
    if (property != GLTF_PROPERTIES && reader->nodes[index].body.bits) return false;
    char *const target = json_dumps(crm_gltf_at(channel, "target").json, JSON_SORT_KEYS);
    const bool is_first = target && !json_object_get(targets, target);
    if (is_first) glb_set(document, targets, target, json_true());
    free(target);
    return is_first;
}

/* Viewers play one animation at a time, so the input's channels that move no body are merged into the run's. */
static void merge_animations(glb_document *document, const gltf_reader *reader)
{
    const gltf_value animations = crm_gltf_member(&reader->root, "animations", JSON_ARRAY);
    json_t *const targets = json_object();
    for (size_t i = 0; i < gltf_count(&animations); i++) {
        const gltf_value animation = crm_gltf_item(&animations, i, JSON_OBJECT);
        const gltf_value channels = crm_gltf_member(&animation, "channels", JSON_ARRAY);
        const gltf_value samplers = crm_gltf_member(&animation, "samplers", JSON_ARRAY);
        const json_t *const copy = json_array_get(json_object_get(document->root, "animations"), i);
        for (size_t k = 0; k < gltf_count(&channels); k++) {
            const gltf_value channel = crm_gltf_item(&channels, k, JSON_OBJECT);
            const gltf_value sampler = crm_gltf_follow(&channel, "sampler", &samplers);
            if (!sampler.json || !is_kept(document, reader, &channel, targets)) continue;
            json_t *const kept = json_array_get(json_object_get(copy, "channels"), k);
            json_t *const source = json_array_get(json_object_get(copy, "samplers"), sampler.index);
            glb_set(document, kept, "sampler",
                    json_integer(glb_push(document, document->samplers, json_incref(source))));
            glb_push(document, document->channels, json_incref(kept));
        }
    }
    json_decref(targets);
    json_object_del(document->root, "animations");
}

void glb_copy_input(glb_document *document, gltf_reader *reader)
{
    json_t *const nodes = json_object_get(document->root, "nodes");
    glb_walk(document, document->root, restore_whole_numbers, NULL);
    strip_extensions(document->root);
    for (size_t i = 0; i < json_array_size(nodes); i++) strip_extensions(json_array_get(nodes, i));
    strip_names(document, reader, "extensionsUsed");
    strip_names(document, reader, "extensionsRequired");
    embed_buffers(document, reader);
    glb_embed_images(document, reader);
    merge_animations(document, reader);
}
