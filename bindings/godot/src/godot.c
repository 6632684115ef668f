/* Calls into Godot: variants, names, errors and the lock. */
#include "godot.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_ARGUMENTS = 5 };

struct gd_interface gd;

static gd_name call_name;
static void *mutex;
static GDExtensionMethodBindPtr lock_method, unlock_method;

bool gd_load(GDExtensionInterfaceGetProcAddress find)
{
#define LOAD(type, name) &&(gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name))
    return true GD_FUNCTIONS(LOAD);
}

void gd_start(void)
{
    call_name = gd_name_of("call");
    const gd_name mutex_class = gd_name_of("Mutex");
    mutex = gd.classdb_construct_object2(&mutex_class);
    lock_method = gd_method(METHOD_LOCK);
    unlock_method = gd_method(METHOD_UNLOCK);
}

void gd_stop(void) { gd.object_destroy(mutex); }
void gd_lock(void) { gd.object_method_bind_ptrcall(lock_method, mutex, NULL, NULL); }
void gd_unlock(void) { gd.object_method_bind_ptrcall(unlock_method, mutex, NULL, NULL); }

void gd_error(const char *function, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    gd.print_error(text, function, "Carom", 0, false);
}

gd_name gd_name_of(const char *text)
{
    gd_name name;
    gd.string_name_new_with_latin1_chars(&name, text, true);
    return name;
}

GDExtensionMethodBindPtr gd_method(const char *class_name, const char *name, int64_t hash)
{
    const gd_name owner = gd_name_of(class_name), method = gd_name_of(name);
    return gd.classdb_get_method_bind(&owner, &method, hash);
}

bool gd_ask(GDExtensionMethodBindPtr method, void *instance, uint64_t argument)
{
    GDExtensionBool answer = false;
    gd.object_method_bind_ptrcall(method, instance, (const void *[]){&argument}, &answer);
    return answer;
}

void *gd_instantiate(const char *base_class, const char *own_class, void *self)
{
    const gd_name base = gd_name_of(base_class), own = gd_name_of(own_class);
    void *const instance = gd.classdb_construct_object2(&base);
    gd.object_set_instance(instance, &own, self);
    return instance;
}

gd_variant gd_wrap(GDExtensionVariantType type, const void *value)
{
    gd_variant variant;
    gd.get_variant_from_type_constructor(type)(&variant, (void *)value);
    return variant;
}

gd_variant gd_text(const char *literal)
{
    const gd_name name = gd_name_of(literal);
    return gd_wrap(GD(STRING_NAME), &name);
}

gd_variant gd_singleton(const char *name)
{
    const gd_name own = gd_name_of(name);
    void *const instance = gd.global_get_singleton(&own);
    return gd_wrap(GD(OBJECT), &instance);
}

gd_variant gd_wrap_callable(const gd_callable *callable)
{
    gd_variant variant = gd_wrap(GD(CALLABLE), callable);
    const gd_variant is_null = gd_call(&variant, "is_null", NULL, 0);
    if (gd_to_int(&is_null)) gd_replace(&variant, (gd_variant){0});
    return variant;
}

gd_variant gd_copy(const gd_variant *variant)
{
    gd_variant copy;
    gd.variant_new_copy(&copy, variant);
    return copy;
}

void gd_replace(gd_variant *variant, gd_variant value)
{
    gd_variant old = *variant;
    *variant = value;
    gd.variant_destroy(&old);
}

gd_variant gd_entry(const gd_variant *dictionary, const char *key)
{
    gd_variant name = gd_text(key), entry;
    GDExtensionBool is_valid;
    gd.variant_get(dictionary, &name, &entry, &is_valid);
    gd.variant_destroy(&name);
    return entry;
}

double gd_to_float(const gd_variant *variant)
{
    double value;
    gd.get_variant_to_type_constructor(GD(FLOAT))(&value, (void *)variant);
    return value;
}

int64_t gd_to_int(const gd_variant *variant)
{
    int64_t value;
    gd.get_variant_to_type_constructor(GD(INT))(&value, (void *)variant);
    return value;
}

bool gd_unwrap(const gd_variant *variant, GDExtensionVariantType type, void *value)
{
    if (gd.variant_get_type(variant) != type) {
        GD_ERROR("The value has Variant.Type %d, but must have %d.", gd.variant_get_type(variant), type);
        return false;
    }
    gd.get_variant_to_type_constructor(type)(value, (void *)variant);
    return true;
}

const void *gd_items(gd_variant *variant, GDExtensionVariantType type, size_t *count)
{
    gd_variant converted;
    GDExtensionCallError error = {0};
    gd.variant_construct(type, &converted, (const void *[]){variant}, 1, &error);
    gd_replace(variant, converted);
    *count = 0;
    if (error.error) return NULL;
    const gd_variant size = gd_call(variant, "size", NULL, 0);
    *count = (size_t)gd_to_int(&size);
    if (*count == 0) return NULL;
    const void *const array = gd.variant_get_ptr_internal_getter(type)(variant);
    if (type == GD(PACKED_FLOAT32_ARRAY)) return gd.packed_float32_array_operator_index_const(array, 0);
    return gd.packed_vector3_array_operator_index_const(array, 0);
}

static gd_variant call(gd_variant *target, gd_name method, const gd_variant *arguments, size_t count,
                       GDExtensionCallError *error)
{
    const void *pointers[MAX_ARGUMENTS];
    for (size_t i = 0; i < count; i++) pointers[i] = &arguments[i];
    gd_variant result;
    gd.variant_call(target, &method, pointers, (int64_t)count, &result, error);
    return result;
}

gd_variant gd_call(gd_variant *target, const char *method, const gd_variant *arguments, size_t count)
{
    GDExtensionCallError error = {0};
    const gd_variant result = call(target, gd_name_of(method), arguments, count, &error);
    if (error.error) GD_ERROR("Godot refused a call of %s.", method);
    return result;
}

void gd_call_back(const gd_variant *callable, const gd_variant *arguments, size_t count)
{
    gd_variant own = gd_copy(callable);
    GDExtensionCallError error = {0};
    gd_unlock();
    gd_variant result = call(&own, call_name, arguments, count, &error);
    gd.variant_destroy(&result);
    gd.variant_destroy(&own);
    gd_lock();
    if (error.error && error.error != GDEXTENSION_CALL_ERROR_INSTANCE_IS_NULL)
        GD_ERROR("A physics callback could not be called with its %zu arguments.", count);
}
