/* Accessors: typed, strided and perhaps sparse arrays in buffer views. Every range is checked before it is read. */
#include "gltf/reader.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STRIDE = 252 }; /* glTF's, in bytes */

typedef struct component {
    size_t code, size;
    bool is_signed, is_float;
} component;

/* `count` items of `width` components. */
typedef struct layout {
    component kind;
    size_t width, count;
    bool is_normalised;
} layout;

static component read_component(const gltf_value *object, bool is_index)
{
    static const component kinds[] = {
        {5120, 1, true, false},  {5121, 1, false, false}, {5122, 2, true, false},
        {5123, 2, false, false}, {5125, 4, false, false}, {5126, 4, true, true},
    };
    crm_gltf_need(object, "componentType");
    const size_t code = crm_gltf_integer(object, "componentType", 0, 0, UINT16_MAX);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (kinds[i].code == code && !(is_index && kinds[i].is_signed)) return kinds[i];
    const gltf_value member = crm_gltf_at(object, "componentType");
    gltf_fail(&member, "is %zu, which is no type of %s", code, is_index ? "index" : "component");
    return kinds[0];
}

static double decode(const char *bytes, component kind, bool is_normalised)
{
    uint32_t bits = 0;
    for (size_t i = kind.size; i-- > 0;) bits = bits << 8 | (unsigned char)bytes[i];
    if (kind.is_float) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const double range = (double)(UINT64_C(1) << 8 * kind.size), max = (kind.is_signed ? range / 2 : range) - 1;
    const double value = bits > max ? bits - range : bits;
    return is_normalised ? fmax(value / max, -1) : value;
}

/* What the object's bufferView and byteOffset point to, which the caller frees; or NULL. */
static double *read_dense(gltf_reader *reader, const gltf_value *object, layout format)
{
    crm_gltf_need(object, "bufferView");
    const gltf_value view = crm_gltf_follow(object, "bufferView", &reader->views);
    const size_t item_size = format.width * format.kind.size;
    const size_t stride = crm_gltf_integer(&view, "byteStride", item_size, item_size, MAX_STRIDE);
    const size_t offset = crm_gltf_integer(object, "byteOffset", 0, 0, GLTF_MAX_BYTES);
    const gltf_span span = crm_gltf_read_view(reader, &view);
    if (!span.bytes) return NULL;
    if (offset + (uint64_t)(format.count - 1) * stride + item_size > span.size) {
        gltf_fail(object, "its %zu items run past the end of its buffer view, which has %zu bytes", format.count,
                  span.size);
        return NULL;
    }
    double *const numbers = crm_gltf_allocate(reader->log, format.count * format.width, sizeof *numbers);
    for (size_t i = 0; numbers && i < format.count; i++)
        for (size_t k = 0; k < format.width; k++)
            numbers[i * format.width + k] =
                decode(span.bytes + offset + i * stride + k * format.kind.size, format.kind, format.is_normalised);
    return numbers;
}

static void apply_sparse(gltf_reader *reader, const gltf_value *sparse, layout format, double *numbers)
{
    crm_gltf_need(sparse, "count");
    crm_gltf_need(sparse, "indices");
    crm_gltf_need(sparse, "values");
    const gltf_value indices = crm_gltf_member(sparse, "indices", JSON_OBJECT);
    const gltf_value values = crm_gltf_member(sparse, "values", JSON_OBJECT);
    const size_t whole_count = format.count;
    format.count = crm_gltf_integer(sparse, "count", 1, 1, whole_count);
    const layout index_form = {.kind = read_component(&indices, true), .width = 1, .count = format.count};
    double *const targets = read_dense(reader, &indices, index_form), *const items =
                                                                          read_dense(reader, &values, format);
    for (size_t i = 0; targets && items && i < format.count; i++) {
        if (targets[i] >= (double)whole_count) {
            gltf_fail(&indices, "item %zu is %.0f, but the accessor has %zu items", i, targets[i], whole_count);
            break;
        }
        memcpy(numbers + (size_t)targets[i] * format.width, items + i * format.width, format.width * sizeof *items);
    }
    free(targets);
    free(items);
}

static gltf_array read_accessor(gltf_reader *reader, const gltf_value *object, const char *key, size_t width,
                                bool is_index)
{
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    const gltf_value accessor = crm_gltf_follow(object, key, &reader->accessors);
    if (!accessor.json) return (gltf_array){0};
    crm_gltf_need(&accessor, "type");
    crm_gltf_need(&accessor, "count");
    const char *const wanted = types[width], *const type = crm_gltf_string(&accessor, "type", wanted);
    if (strcmp(type, wanted) != 0) gltf_fail(&accessor, "has the type \"%.20s\", but %s needs %s", type, key, wanted);
    layout format = {.kind = read_component(&accessor, is_index), .width = width};
    format.count = crm_gltf_integer(&accessor, "count", 1, 1,
                                    is_index      ? GLTF_MAX_INDICES
                                    : width == 16 ? GLTF_MAX_NODES
                                                  : GLTF_MAX_VERTICES);
    format.is_normalised = !is_index && crm_gltf_boolean(&accessor, "normalized", false);
    const gltf_value sparse = crm_gltf_member(&accessor, "sparse", JSON_OBJECT);
    if (!crm_gltf_spend(reader, &accessor, format.count * width)) return (gltf_array){0};

    double *const numbers = gltf_has(&accessor, "bufferView")
                                ? read_dense(reader, &accessor, format)
                                : crm_gltf_allocate(reader->log, format.count * format.width, sizeof *numbers);
    if (numbers && sparse.json) apply_sparse(reader, &sparse, format, numbers);
    for (size_t i = 0; numbers && i < format.count * format.width && gltf_is_good(reader->log); i++)
        if (!isfinite(numbers[i])) gltf_fail(&accessor, "item %zu is not finite", i / format.width);
    if (gltf_is_good(reader->log)) return (gltf_array){numbers, format.count};
    free(numbers);
    return (gltf_array){0};
}

gltf_array crm_gltf_read_items(gltf_reader *reader, const gltf_value *object, const char *key, size_t width)
{
    return read_accessor(reader, object, key, width, false);
}

gltf_array crm_gltf_read_indices(gltf_reader *reader, const gltf_value *object, const char *key)
{
    return read_accessor(reader, object, key, 1, true);
}
