/* Typed, checked access to JSON values. */
#include "gltf/value.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 200 };

/* Writes a path such as nodes[2].extensions, working back from its end. */
static void write_path(const gltf_value *value, char path[PATH_SIZE])
{
    path[0] = '\0';
    for (; value->parent; value = value->parent) {
        char tail[PATH_SIZE];
        memcpy(tail, path, strlen(path) + 1);
        if (value->key)
            snprintf(path, PATH_SIZE, "%s%.40s%.150s", value->parent->parent ? "." : "", value->key, tail);
        else
            snprintf(path, PATH_SIZE, "[%zu]%.150s", value->index, tail);
    }
}

void crm_gltf_fail_with(carom_status status, const gltf_value *at, const char *format, ...)
{
    char path[PATH_SIZE], cause[300];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    write_path(at, path);
    crm_gltf_log_failure(at->log, status, "%s%s%s", path, path[0] ? ": " : "", cause);
}

bool crm_gltf_require(const gltf_value *at, carom_status status)
{
    if (status != CAROM_OK) crm_gltf_fail_with(status, at, "%s", carom_last_error());
    return gltf_is_good(at->log);
}

static gltf_value of_type(gltf_value value, json_type type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_REAL] = "a number",    [JSON_TRUE] = "a boolean", [JSON_NULL] = "null",
    };
    if (!value.json) return value;
    const json_type found = json_is_boolean(value.json) ? JSON_TRUE : json_typeof(value.json);
    if (found != type)
        gltf_fail(&value, "is %s, but must be %s", names[found], names[type]);
    else if (fabs(json_real_value(value.json)) > FLT_MAX)
        gltf_fail(&value, "%g is too large", json_real_value(value.json));
    else
        return value;
    value.json = NULL;
    return value;
}

gltf_value crm_gltf_at(const gltf_value *object, const char *key)
{
    return (gltf_value){json_object_get(object->json, key), object->log, object, key, 0};
}

gltf_value crm_gltf_member(const gltf_value *object, const char *key, json_type type)
{
    return of_type(crm_gltf_at(object, key), type);
}

gltf_value crm_gltf_item(const gltf_value *array, size_t index, json_type type)
{
    return of_type((gltf_value){json_array_get(array->json, index), array->log, array, NULL, index}, type);
}

void crm_gltf_need(const gltf_value *object, const char *key)
{
    const gltf_value member = crm_gltf_at(object, key);
    if (object->json && !member.json) gltf_fail(&member, "is missing");
}

bool crm_gltf_boolean(const gltf_value *object, const char *key, bool fallback)
{
    const json_t *const json = crm_gltf_member(object, key, JSON_TRUE).json;
    return json ? json_is_true(json) : fallback;
}

const char *crm_gltf_string(const gltf_value *object, const char *key, const char *fallback)
{
    const json_t *const json = crm_gltf_member(object, key, JSON_STRING).json;
    return json ? json_string_value(json) : fallback;
}

double crm_gltf_number(const gltf_value *object, const char *key, double fallback)
{
    const json_t *const json = crm_gltf_member(object, key, JSON_REAL).json;
    return json ? json_real_value(json) : fallback;
}

double crm_gltf_non_negative(const gltf_value *object, const char *key, double fallback)
{
    const double number = crm_gltf_number(object, key, fallback);
    if (number >= 0) return number;
    const gltf_value member = crm_gltf_at(object, key);
    gltf_fail(&member, "is %g, but must not be negative", number);
    return fallback;
}

size_t crm_gltf_integer(const gltf_value *object, const char *key, size_t fallback, size_t min, size_t max)
{
    const gltf_value member = crm_gltf_member(object, key, JSON_REAL);
    if (!member.json) return fallback;
    const double number = json_real_value(member.json);
    if (number == floor(number) && number >= (double)min && number <= (double)max) return (size_t)number;
    gltf_fail(&member, "is %.15g, but must be a whole number from %zu to %zu", number, min, max);
    return min;
}

size_t crm_gltf_choice(const gltf_value *object, const char *key, size_t fallback, const char *const *names)
{
    const gltf_value member = crm_gltf_member(object, key, JSON_STRING);
    const char *const text = json_string_value(member.json);
    if (!text) return fallback;
    for (size_t i = 0; names[i]; i++)
        if (strcmp(text, names[i]) == 0) return i;

    char list[100] = "";
    for (size_t i = 0; names[i]; i++)
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s",
                 i == 0         ? ""
                 : names[i + 1] ? ", "
                                : " or ",
                 names[i]);
    gltf_fail(&member, "is \"%.40s\", but must be %s", text, list);
    return 0;
}

bool crm_gltf_numbers(const gltf_value *object, const char *key, double *numbers, size_t count)
{
    const gltf_value array = crm_gltf_member(object, key, JSON_ARRAY);
    if (!array.json) return false;
    if (gltf_count(&array) != count) {
        gltf_fail(&array, "must have %zu numbers, but has %zu", count, gltf_count(&array));
        return false;
    }
    for (size_t i = 0; i < count; i++) numbers[i] = json_real_value(crm_gltf_item(&array, i, JSON_REAL).json);
    return true;
}

bool crm_gltf_unit_quaternion(const gltf_value *object, const char *key, double xyzw[4])
{
    double q[4];
    if (!crm_gltf_numbers(object, key, q, 4)) return false;
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (length == 0) {
        const gltf_value member = crm_gltf_at(object, key);
        gltf_fail(&member, "is a zero quaternion");
        return false;
    }
    for (size_t i = 0; i < 4; i++) xyzw[i] = q[i] / length;
    return true;
}

size_t crm_gltf_index(const gltf_value *number, const gltf_value *array)
{
    if (!number->json) return GLTF_NONE;
    const double index = json_real_value(number->json);
    if (index != floor(index))
        gltf_fail(number, "is %g, but an index must be a whole number", index);
    else if (index < 0 || index >= (double)gltf_count(array))
        gltf_fail(number, "index %.15g is out of range: \"%s\" has %zu", index, array->key, gltf_count(array));
    else
        return (size_t)index;
    return GLTF_NONE;
}

gltf_value crm_gltf_follow(const gltf_value *object, const char *key, const gltf_value *array)
{
    const gltf_value number = crm_gltf_member(object, key, JSON_REAL);
    return crm_gltf_item(array, crm_gltf_index(&number, array), JSON_OBJECT);
}
