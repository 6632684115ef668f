/* From a path to parsed JSON. A file's content, not its ending, says whether it is binary. */
#define _POSIX_C_SOURCE 200809L

#include "gltf/reader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_FILE_BYTES (INT64_C(1) << 31)

/* A .glb starts with its magic, version and length, and then its first chunk's length and type. */
enum { GLB_VERSION_AT = 4, GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_TYPE_AT = 16, GLB_JSON_AT = 20 };

typedef struct span {
    const char *bytes;
    size_t size;
} span;

static bool starts_with(span text, const char *prefix)
{
    return text.size >= strlen(prefix) && memcmp(text.bytes, prefix, strlen(prefix)) == 0;
}

static uint32_t little_endian(span file, size_t at)
{
    const unsigned char *const b = (const unsigned char *)file.bytes + at;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* The size of a file that is fit to read, or zero. */
static size_t readable_size(const gltf_value *root, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        gltf_fail(root, "%s", strerror(errno));
    else if (S_ISDIR(status.st_mode))
        gltf_fail(root, "is a directory, not a .gltf or .glb file");
    else if (!S_ISREG(status.st_mode))
        gltf_fail(root, "is not a regular file");
    else if (status.st_size == 0)
        gltf_fail(root, "is empty");
    else if (status.st_size > MAX_FILE_BYTES)
        gltf_fail(root, "is larger than the limit of 2 GiB");
    else
        return (size_t)status.st_size;
    return 0;
}

static char *read_bytes(const gltf_value *root, const char *path, size_t size)
{
    FILE *const file = fopen(path, "rb");
    char *bytes = file ? malloc(size) : NULL;
    if (!bytes || fread(bytes, 1, size, file) != size) {
        gltf_fail(root, "%s", file && feof(file) ? "shrank while it was read" : strerror(errno));
        free(bytes);
        bytes = NULL;
    }
    if (file) fclose(file);
    return bytes;
}

static span json_chunk(const gltf_value *root, span file)
{
    span json = {file.bytes, 0};
    if (file.size < GLB_JSON_AT) {
        gltf_fail(root, "is truncated: it ends within its .glb header");
        return json;
    }
    const uint32_t version = little_endian(file, GLB_VERSION_AT), length = little_endian(file, GLB_LENGTH_AT);
    const uint32_t json_length = little_endian(file, GLB_JSON_LENGTH_AT);
    if (version != 2)
        gltf_fail(root, "is a .glb of version %u, and only version 2 is supported", version);
    else if (length > file.size)
        gltf_fail(root, "is truncated: it has %zu bytes of the %u that its header gives", file.size, length);
    else if (memcmp(file.bytes + GLB_JSON_TYPE_AT, "JSON", 4) != 0)
        gltf_fail(root, "is a .glb whose first chunk is not JSON");
    else if (json_length > file.size - GLB_JSON_AT)
        gltf_fail(root, "is truncated: its JSON chunk of %u bytes runs past its end", json_length);
    else
        json = (span){file.bytes + GLB_JSON_AT, json_length};
    /* The padding should be spaces, but some writers use zeros. */
    while (json.size && json.bytes[json.size - 1] == '\0') json.size--;
    return json;
}

static json_t *parse(const gltf_value *root, span text)
{
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) {
        gltf_fail(root, "is UTF-16 or UTF-32 text; save it as UTF-8, as glTF requires");
        return NULL;
    }
    if (starts_with(text, "\xEF\xBB\xBF")) text = (span){text.bytes + 3, text.size - 3};

    json_error_t error;
    json_t *const json = json_loadb(text.bytes, text.size, JSON_DECODE_INT_AS_REAL, &error);
    if (json_is_object(json)) return json;
    if (json)
        gltf_fail(root, "is not glTF: it holds a JSON array, not an object");
    else
        gltf_fail(root, "is not valid %s at line %d, column %d: %s",
                  json_error_code(&error) == json_error_invalid_utf8 ? "UTF-8" : "JSON", error.line, error.column,
                  error.text);
    json_decref(json);
    return NULL;
}

json_t *gltf_read_file(scene *s)
{
    const gltf_value root = {.scene = s};
    const size_t size = readable_size(&root, s->name);
    char *const bytes = size ? read_bytes(&root, s->name, size) : NULL;
    if (!bytes) return NULL;

    span text = {bytes, size};
    if (starts_with(text, "glTF")) text = json_chunk(&root, text);
    json_t *const json = scene_is_good(s) ? parse(&root, text) : NULL;
    free(bytes);
    return json;
}
