/* Embeds the input's images in the output. Materials drop the textures whose images cannot be read. */
#include "export/glb/glb.h"

#include <stdlib.h>
#include <string.h>

/* One white pixel. It takes a lost image's place, so that no index changes. */
static const char blank_png[] =
    "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x01\x00\x00\x00"
    "\x01\x08\x00\x00\x00\x00\x3A\x7E\x9B\x55\x00\x00\x00\x0A\x49\x44\x41\x54\x78\x9C\x63\xF8\x0F"
    "\x00\x01\x01\x01\x00\xB1\x38\xF6\x14\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82";

/* An embedded image must state its type. Nothing but an image gets in, whatever file a URI names. */
static const char *type_of(const char *bytes, size_t size)
{
    static const struct {
        size_t at;
        const char *signature, *type;
    } kinds[] = {
        {0, "\x89PNG", "image/png"},     {0, "\xFF\xD8\xFF", "image/jpeg"}, {8, "WEBP", "image/webp"},
        {0, "\xABKTX 20", "image/ktx2"}, {4, "ftypavif", "image/avif"},
    };
    for (size_t i = 0; bytes && i < sizeof kinds / sizeof *kinds; i++) {
        const size_t length = strlen(kinds[i].signature);
        if (size >= kinds[i].at + length && memcmp(bytes + kinds[i].at, kinds[i].signature, length) == 0)
            return kinds[i].type;
    }
    return NULL;
}

/* Returns whether the image was found. */
static bool embed_image(glb_document *document, const gltf_reader *reader, gltf_value uri, json_t *copy)
{
    char ignored[GLTF_MESSAGE_SIZE] = ""; /* a failure must not stop the run */
    uri.log = &(gltf_log){.message = ignored};
    size_t size = GLTF_MAX_BYTES;
    char *const bytes = crm_gltf_read_uri(reader, &uri, &size);
    const char *const type = type_of(bytes, size);
    if (!type) size = sizeof blank_png - 1;

    json_int_t view;
    void *const room = glb_add_view(document, size, GLB_NO_TARGET, &view);
    if (room) memcpy(room, type ? bytes : blank_png, size);
    free(bytes);
    json_object_del(copy, "uri");
    glb_set(document, copy, "bufferView", json_integer(view));
    glb_set(document, copy, "mimeType", json_string(type ? type : "image/png"));
    return type != NULL;
}

typedef struct losses {
    bool *flags;
    size_t count;
} losses;

static bool refers_to_lost(const json_t *object, const char *key, const losses *lost)
{
    const json_t *const index = json_object_get(object, key);
    return json_is_integer(index) && (size_t)json_integer_value(index) < lost->count &&
           lost->flags[json_integer_value(index)];
}

/* An extension may give a texture an image of another format. Returns whether the texture has none left. */
static bool drop_lost_images(json_t *texture, const losses *images)
{
    json_t *const extensions = json_object_get(texture, "extensions");
    bool has_image = json_object_get(texture, "source") && !refers_to_lost(texture, "source", images);
    for (void *it = json_object_iter(extensions); it;) {
        const char *const name = json_object_iter_key(it);
        const bool is_lost = refers_to_lost(json_object_iter_value(it), "source", images);
        it = json_object_iter_next(extensions, it);
        has_image |= !is_lost;
        if (is_lost) json_object_del(extensions, name);
    }
    return !has_image;
}

/* Every use of a texture, in a material or in its extensions, has a key such as "normalTexture". */
static void drop_lost_textures(json_t *object, void *textures)
{
    for (void *it = json_object_iter(object); it;) {
        const char *const key = json_object_iter_key(it);
        const bool is_lost = strstr(key, "Texture") && refers_to_lost(json_object_iter_value(it), "index", textures);
        it = json_object_iter_next(object, it);
        if (is_lost) json_object_del(object, key);
    }
}

void glb_embed_images(glb_document *document, const gltf_reader *reader)
{
    scene *const s = document->scene;
    const gltf_value images = crm_gltf_member(&reader->root, "images", JSON_ARRAY);
    json_t *const textures = json_object_get(document->root, "textures");
    losses lost_images = {.count = gltf_count(&images)}, lost_textures = {.count = json_array_size(textures)};
    lost_images.flags = scene_allocate(s, lost_images.count, sizeof(bool));
    lost_textures.flags = scene_allocate(s, lost_textures.count, sizeof(bool));

    for (size_t i = 0; i < lost_images.count && scene_is_good(s); i++) {
        const gltf_value image = crm_gltf_item(&images, i, JSON_OBJECT),
                         uri = crm_gltf_member(&image, "uri", JSON_STRING);
        json_t *const copy = json_array_get(json_object_get(document->root, "images"), i);
        lost_images.flags[i] = uri.json && !embed_image(document, reader, uri, copy);
        if (lost_images.flags[i])
            s->warning = "some of its images cannot be read, so the .glb does without their textures";
    }
    for (size_t i = 0; i < lost_textures.count && scene_is_good(s); i++)
        lost_textures.flags[i] = drop_lost_images(json_array_get(textures, i), &lost_images);
    if (scene_is_good(s))
        glb_walk(document, json_object_get(document->root, "materials"), drop_lost_textures, &lost_textures);
    free(lost_images.flags);
    free(lost_textures.flags);
}
