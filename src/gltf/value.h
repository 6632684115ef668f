/* JSON values that know their path, so that any error can name it.
 *
 * The first error is kept in the log. A missing or wrong value reads as absent, and so do its members, which lets
 * a reader run on and test for failure only before it acts. A value points to its parent, which must outlive it. */
#ifndef CAROM_GLTF_VALUE_H
#define CAROM_GLTF_VALUE_H

#include "gltf/log.h"

#include <jansson.h>
#include <string.h>

#define GLTF_NONE SIZE_MAX /* as an index */

typedef struct gltf_value {
    json_t *json; /* NULL if absent */
    gltf_log *log;
    const struct gltf_value *parent;
    const char *key; /* NULL for an array's item */
    size_t index;
} gltf_value;

static inline bool gltf_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Each fails with "path: message": the first for a broken file, and the second for one that needs what we lack. */
#define gltf_fail(at, ...) crm_gltf_fail_with(CAROM_INVALID_ARGUMENT, at, __VA_ARGS__)
#define gltf_refuse(at, ...) crm_gltf_fail_with(CAROM_UNSUPPORTED, at, __VA_ARGS__)
void crm_gltf_fail_with(carom_status status, const gltf_value *at, const char *format, ...) GLTF_PRINTF(3, 4);
/* Fails with the library's message, unless status is CAROM_OK. Returns whether the log is good. */
bool crm_gltf_require(const gltf_value *at, carom_status status);

/* A member or item, which must be of the given type if it is there. Every number is a JSON_REAL, and JSON_TRUE
 * stands for both booleans. */
gltf_value crm_gltf_member(const gltf_value *object, const char *key, json_type type);
gltf_value crm_gltf_item(const gltf_value *array, size_t index, json_type type);
static inline size_t gltf_count(const gltf_value *array) { return json_array_size(array->json); }

/* A member of any type, to test for or to name in an error. */
gltf_value crm_gltf_at(const gltf_value *object, const char *key);
static inline bool gltf_has(const gltf_value *object, const char *key) { return crm_gltf_at(object, key).json != NULL; }
/* Fails, naming the member, if the object is there without it. */
void crm_gltf_need(const gltf_value *object, const char *key);

/* Each gives the fallback if the member is absent. Numbers must fit a float. */
bool crm_gltf_boolean(const gltf_value *object, const char *key, bool fallback);
const char *crm_gltf_string(const gltf_value *object, const char *key, const char *fallback);
double crm_gltf_number(const gltf_value *object, const char *key, double fallback);
double crm_gltf_non_negative(const gltf_value *object, const char *key, double fallback);
/* A whole number within the range; min if it is invalid. */
size_t crm_gltf_integer(const gltf_value *object, const char *key, size_t fallback, size_t min, size_t max);

/* The string's index among the names, which end with NULL; 0 if it is wrong. */
size_t crm_gltf_choice(const gltf_value *object, const char *key, size_t fallback, const char *const *names);

/* Each leaves the output as it is if the member is absent, and returns whether it was read. */
bool crm_gltf_numbers(const gltf_value *object, const char *key, double *numbers, size_t count);
bool crm_gltf_unit_quaternion(const gltf_value *object, const char *key, double xyzw[4]);

/* A number as an index into the array, or GLTF_NONE if it is absent or wrong. */
size_t crm_gltf_index(const gltf_value *number, const gltf_value *array);
/* The object in the array whose index the member holds. */
gltf_value crm_gltf_follow(const gltf_value *object, const char *key, const gltf_value *array);

#endif
