/* Builds a glTF document, and writes it as a .glb. */
#include "export/glb/glb.h"
#include "scenes/room.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they lie in memory");

enum { FILE_HEADER = 12, CHUNK_HEADER = 8, ALIGNMENT = 4 };

static size_t padded(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

void glb_set(glb_document *document, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0) scene_fail(document->scene, "out of memory");
}

json_int_t glb_push(glb_document *document, json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) != 0) scene_fail(document->scene, "out of memory");
    return (json_int_t)json_array_size(array) - 1;
}

json_int_t glb_add(glb_document *document, json_t *object, const char *list, json_t *item)
{
    if (!json_object_get(object, list)) glb_set(document, object, list, json_array());
    return glb_push(document, json_object_get(object, list), item);
}

static bool has_room(const glb_document *document, uint64_t size)
{
    if (document->binary_size + size > GLTF_MAX_BYTES)
        scene_fail(document->scene,
                   "its .glb would hold more than the limit of 2 GiB of data; take fewer steps, or write a .csv");
    return scene_is_good(document->scene);
}

size_t glb_add_bytes(glb_document *document, glb_piece piece)
{
    const size_t offset = document->binary_size;
    if (has_room(document, piece.size) &&
        !RESERVE_ARRAY(document->pieces, document->piece_capacity, document->piece_count + 1))
        scene_fail(document->scene, "out of memory");
    if (scene_is_good(document->scene)) {
        document->pieces[document->piece_count++] = piece;
        document->binary_size += padded(piece.size);
    } else {
        free(piece.owned);
    }
    return offset;
}

void *glb_add_view(glb_document *document, uint64_t size, int target, json_int_t *view)
{
    void *const bytes = has_room(document, size) ? scene_allocate(document->scene, (size_t)size, 1) : NULL;
    const size_t offset = glb_add_bytes(document, (glb_piece){bytes, (size_t)size, bytes});
    json_t *const json =
        json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)offset, "byteLength", (json_int_t)size);
    if (target != GLB_NO_TARGET) glb_set(document, json, "target", json_integer(target));
    *view = glb_add(document, document->root, "bufferViews", json);
    return scene_is_good(document->scene) ? document->pieces[document->piece_count - 1].owned : NULL;
}

void glb_walk(glb_document *document, json_t *value, void (*visit)(json_t *container, void *context), void *context)
{
    json_t *const waiting = json_array();
    for (size_t next = 0; value; value = json_array_get(waiting, next++)) {
        visit(value, context);
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_t *const item = json_array_get(value, i);
            if (json_is_object(item) || json_is_array(item)) glb_push(document, waiting, json_incref(item));
        }
        for (void *it = json_object_iter(value); it; it = json_object_iter_next(value, it)) {
            json_t *const member = json_object_iter_value(it);
            if (json_is_object(member) || json_is_array(member)) glb_push(document, waiting, json_incref(member));
        }
    }
    json_decref(waiting);
}

void glb_write(glb_document *document, FILE *out)
{
    json_t *const buffers = json_object_get(document->root, "buffers");
    json_t *const chunk = json_pack("{sI}", "byteLength", (json_int_t)document->binary_size);
    if (json_array_size(buffers) == 0)
        glb_add(document, document->root, "buffers", chunk);
    else if (json_array_set_new(buffers, 0, chunk) != 0)
        scene_fail(document->scene, "out of memory");
    if (document->binary_size == 0) json_object_del(document->root, "buffers");

    char *const text = json_dumps(document->root, JSON_COMPACT);
    const size_t length = text ? strlen(text) : 0, binary_size = document->binary_size;
    const uint64_t total =
        (uint64_t)FILE_HEADER + CHUNK_HEADER + padded(length) + (binary_size ? CHUNK_HEADER : 0) + binary_size;
    if (!text || total > UINT32_MAX) {
        scene_fail(document->scene, text ? "its .glb would pass the format's limit of 4 GiB" : "out of memory");
        free(text);
        return;
    }
    fputs("glTF", out);
    fwrite((const uint32_t[]){2, (uint32_t)total, (uint32_t)padded(length)}, sizeof(uint32_t), 3, out);
    fputs("JSON", out);
    fputs(text, out);
    fwrite("   ", 1, padded(length) - length, out);
    free(text);
    if (binary_size == 0) return;

    fwrite(&(const uint32_t){(uint32_t)binary_size}, sizeof(uint32_t), 1, out);
    fwrite("BIN", 1, sizeof "BIN", out);
    for (size_t i = 0; i < document->piece_count; i++) {
        const glb_piece piece = document->pieces[i];
        fwrite(piece.bytes, 1, piece.size, out);
        fwrite("\0\0", 1, padded(piece.size) - piece.size, out);
    }
}
