/* From a path to parsed JSON. A file's content, not its extension, says whether it is binary. */
#define _POSIX_C_SOURCE 200809L

#include "gltf/reader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A .glb starts with its magic, version and length, and then its first chunk's length and type. */
enum { GLB_VERSION_AT = 4, GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_TYPE_AT = 16, GLB_JSON_AT = 20 };

enum { GLB_CHUNK_HEADER = 8 }; /* its length and type */

static bool starts_with(gltf_span text, const char *prefix)
{
    return text.size >= strlen(prefix) && memcmp(text.bytes, prefix, strlen(prefix)) == 0;
}

static uint32_t little_endian(gltf_span file, size_t at)
{
    const unsigned char *const b = (const unsigned char *)file.bytes + at;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* The path of the scene's own file is left out, as the caller knows it. */
static void fail_file(const gltf_value *at, const char *path, const char *cause)
{
    gltf_fail(at, "%s%s%s", at->parent ? path : "", at->parent ? ": " : "", cause);
}

size_t crm_gltf_file_size(const gltf_value *at, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        fail_file(at, path, strerror(errno));
    else if (S_ISDIR(status.st_mode))
        fail_file(at, path, "is a directory, not a file");
    else if (!S_ISREG(status.st_mode))
        fail_file(at, path, "is not a regular file");
    else if (status.st_size == 0)
        fail_file(at, path, "is empty");
    else if (status.st_size > GLTF_MAX_BYTES)
        fail_file(at, path, "is larger than the limit of 2 GiB");
    else
        return (size_t)status.st_size;
    return 0;
}

char *crm_gltf_file_bytes(const gltf_value *at, const char *path, size_t size)
{
    FILE *const file = fopen(path, "rb");
    char *bytes = file ? crm_gltf_allocate(at->log, size, 1) : NULL;
    if (!file && errno == ENOMEM) gltf_fail_memory(at->log);
    if (!bytes || fread(bytes, 1, size, file) != size) {
        fail_file(at, path, file && feof(file) ? "shrank while it was read" : strerror(errno));
        free(bytes);
        bytes = NULL;
    }
    if (file) fclose(file);
    return bytes;
}

static gltf_span json_chunk(const gltf_value *root, gltf_span file)
{
    gltf_span json = {file.bytes, 0};
    if (file.size < GLB_JSON_AT) {
        gltf_fail(root, "is truncated: it ends within its .glb header");
        return json;
    }
    const uint32_t version = little_endian(file, GLB_VERSION_AT), length = little_endian(file, GLB_LENGTH_AT);
    const uint32_t json_length = little_endian(file, GLB_JSON_LENGTH_AT);
    /* With no binary data, Godot counts the header of a chunk that it does not write. */
    const bool lacks_empty_chunk = length == file.size + GLB_CHUNK_HEADER && json_length == file.size - GLB_JSON_AT;
    if (version != 2)
        gltf_refuse(root, "is a .glb of version %u, and only version 2 is supported", version);
    else if (length > file.size && !lacks_empty_chunk)
        gltf_fail(root, "is truncated: it has %zu bytes of the %u that its header gives", file.size, length);
    else if (memcmp(file.bytes + GLB_JSON_TYPE_AT, "JSON", 4) != 0)
        gltf_fail(root, "is a .glb whose first chunk is not JSON");
    else if (json_length > file.size - GLB_JSON_AT)
        gltf_fail(root, "is truncated: its JSON chunk of %u bytes runs past its end", json_length);
    else
        json = (gltf_span){file.bytes + GLB_JSON_AT, json_length};
    /* The padding should be spaces, but some writers use zeros. */
    while (json.size && json.bytes[json.size - 1] == '\0') json.size--;
    return json;
}

static json_t *parse(const gltf_value *root, gltf_span text)
{
    if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) {
        gltf_fail(root, "is UTF-16 or UTF-32 text; save it as UTF-8, as glTF requires");
        return NULL;
    }
    if (starts_with(text, "version https://git-lfs")) {
        gltf_fail(root, "is only a Git LFS pointer; run `git lfs pull` to get the file");
        return NULL;
    }
    if (starts_with(text, "\xEF\xBB\xBF")) text = (gltf_span){text.bytes + 3, text.size - 3};

    /* Jansson 2.14 overruns a string if its token buffer cannot grow. That buffer and its copy take up to three times
     * the text, so we ask for as much first. */
    free(crm_gltf_allocate(root->log, text.size, 3));
    if (!gltf_is_good(root->log)) return NULL;

    json_error_t error;
    errno = 0; /* Jansson reports most failed allocations as faults in the text */
    json_t *const json = json_loadb(text.bytes, text.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (json_is_object(json)) return json;
    if (!json && errno == ENOMEM)
        gltf_fail_memory(root->log);
    else if (json)
        gltf_fail(root, "is not glTF: it holds a JSON array, not an object");
    else
        gltf_fail(root, "is not valid %s at line %d, column %d: %s",
                  json_error_code(&error) == json_error_invalid_utf8 ? "UTF-8" : "JSON", error.line, error.column,
                  error.text);
    json_decref(json);
    return NULL;
}

/* As much of it as the file holds. Whatever needs more is refused then. */
static gltf_span binary_chunk(gltf_span file)
{
    const size_t at = (size_t)GLB_JSON_AT + little_endian(file, GLB_JSON_LENGTH_AT), first = at + GLB_CHUNK_HEADER;
    if (first > file.size || memcmp(file.bytes + at + 4, "BIN", 4) != 0) return (gltf_span){0};
    const size_t size = little_endian(file, at), left = file.size - first;
    return (gltf_span){file.bytes + first, size < left ? size : left};
}

json_t *crm_gltf_parse_file(gltf_reader *reader, gltf_span file)
{
    const gltf_value *const root = &reader->root;
    if (!starts_with(file, "glTF")) return parse(root, file);
    const gltf_span text = json_chunk(root, file);
    if (!gltf_is_good(reader->log)) return NULL;
    reader->binary_chunk = binary_chunk(file);
    return parse(root, text);
}
