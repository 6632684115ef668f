/* Buffers: a .glb's binary chunk, a data URI, or a file beside the scene's. Nothing is fetched from a network. */
#include "gltf/reader.h"

#include <ctype.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static char *read_data_uri(const gltf_value *uri, const char *text, size_t *size)
{
    static const char marker[] = ";base64,";
    const char *data = strstr(text, marker);
    if (!data) {
        gltf_fail(uri, "is a data URI, but not in base64");
        return NULL;
    }
    data += strlen(marker);
    *size = BASE64_DECODE_LENGTH(strlen(data));
    char *const bytes = crm_gltf_allocate(uri->log, *size, 1);
    if (!bytes) return NULL;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (base64_decode_update(&decoder, size, (uint8_t *)bytes, strlen(data), data)) return bytes;
    gltf_fail(uri, "is not valid base64");
    free(bytes);
    return NULL;
}

/* The scene's folder, and then the reference with its %XX decoded. Any other % stands for itself. */
static char *path_of(const char *folder, const gltf_value *uri, const char *text)
{
    const size_t folder_length = strlen(folder);
    char *const path = crm_gltf_allocate(uri->log, folder_length + strlen(text) + 1, 1);
    if (!path) return NULL;
    char *const name = (char *)memcpy(path, folder, folder_length + 1) + folder_length;
    for (char *end = name; *text; end++) {
        const bool is_escape = *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        *end = (char)(is_escape ? strtol((const char[]){text[1], text[2], '\0'}, NULL, 16) : *text);
        text += is_escape ? 3 : 1;
        if (*end == '\0') gltf_fail(uri, "has %%00, which no path can hold");
    }
    if (*name == '/') gltf_fail(uri, "must be a relative path or a data URI");
    return path;
}

/* Reads at most *size bytes, and sets it to how many there were. */
static char *read_external(const char *folder, const gltf_value *uri, const char *text, size_t *size)
{
    if (text[strcspn(text, ":/")] == ':') gltf_fail(uri, "\"%.60s\" must be a relative path or a data URI", text);
    char *const path = path_of(folder, uri, text), *bytes = NULL;
    const size_t file_size = path && gltf_is_good(uri->log) ? crm_gltf_file_size(uri, path) : 0;
    if (file_size < *size) *size = file_size;
    if (file_size) bytes = crm_gltf_file_bytes(uri, path, *size);
    free(path);
    return bytes;
}

char *crm_gltf_read_uri(const gltf_reader *reader, const gltf_value *uri, size_t *size)
{
    const char *const text = json_string_value(uri->json);
    if (strncasecmp(text, "data:", 5) == 0) return read_data_uri(uri, text, size);
    if (reader->folder) return read_external(reader->folder, uri, text, size);
    gltf_fail(uri, "names a file, but no folder was given");
    return NULL;
}

gltf_span crm_gltf_read_buffer(gltf_reader *reader, const gltf_value *buffer)
{
    crm_gltf_need(buffer, "byteLength");
    const size_t size = crm_gltf_integer(buffer, "byteLength", 1, 1, GLTF_MAX_BYTES);
    const gltf_value uri = crm_gltf_member(buffer, "uri", JSON_STRING);
    const char *const text = json_string_value(uri.json);
    if (!gltf_is_good(reader->log)) return (gltf_span){0};
    if (!text) {
        if (buffer->index != 0 || !reader->binary_chunk.bytes)
            gltf_fail(&uri, "is missing, and the buffer is not the binary chunk of a .glb");
        else if (reader->binary_chunk.size < size)
            gltf_fail(buffer, "the binary chunk has %zu bytes, but byteLength is %zu", reader->binary_chunk.size, size);
        return (gltf_span){reader->binary_chunk.bytes, size};
    }

    char **const bytes = &reader->buffer_bytes[buffer->index];
    if (!*bytes) {
        reader->buffered_size += size;
        size_t found = size;
        if (reader->buffered_size > GLTF_MAX_BYTES)
            gltf_fail(buffer, "takes the buffers past the limit of 2 GiB");
        else
            *bytes = crm_gltf_read_uri(reader, &uri, &found);
        if (found < size) gltf_fail(&uri, "\"%.60s\" holds %zu bytes, but byteLength is %zu", text, found, size);
    }
    return (gltf_span){*bytes, size};
}

static bool names_meshopt(const gltf_value *extensions)
{
    return gltf_has(extensions, "EXT_meshopt_compression") || gltf_has(extensions, "KHR_meshopt_compression");
}

gltf_span crm_gltf_read_view(gltf_reader *reader, const gltf_value *view)
{
    crm_gltf_need(view, "buffer");
    crm_gltf_need(view, "byteLength");
    const gltf_value buffer = crm_gltf_follow(view, "buffer", &reader->buffers);
    const gltf_value extensions = crm_gltf_member(view, "extensions", JSON_OBJECT);
    /* Compressed data may come with an uncompressed fallback, in the buffer that the view itself names. */
    const gltf_value buffer_extensions = crm_gltf_member(&buffer, "extensions", JSON_OBJECT);
    const bool has_bytes = gltf_has(&buffer, "uri") ||
                           (buffer.index == 0 && reader->binary_chunk.bytes && !names_meshopt(&buffer_extensions));
    if (names_meshopt(&extensions) && !has_bytes)
        gltf_refuse(&extensions,
                    "meshopt compression is not supported for colliders or their animation; export without it");
    const size_t offset = crm_gltf_integer(view, "byteOffset", 0, 0, GLTF_MAX_BYTES);
    const size_t size = crm_gltf_integer(view, "byteLength", 1, 1, GLTF_MAX_BYTES);
    if (!buffer.json) return (gltf_span){0};

    const gltf_span whole = crm_gltf_read_buffer(reader, &buffer);
    if (offset > whole.size || size > whole.size - offset)
        gltf_fail(view, "runs past the end of its buffer, which has %zu bytes", whole.size);
    return gltf_is_good(reader->log) ? (gltf_span){whole.bytes + offset, size} : (gltf_span){0};
}
