/* Godot's types, and the few calls into Godot that the extension makes. */
#ifndef CAROM_GODOT_GODOT_H
#define CAROM_GODOT_GODOT_H

#include <carom/carom.h>
#include <gdextension_interface.h>

/* Layouts for a 64-bit build with single precision. All zero is a valid, empty value of each. */
typedef uint64_t gd_rid;
typedef struct gd_basis {
    carom_vec3 rows[3];
} gd_basis;
typedef struct gd_transform {
    gd_basis basis;
    carom_vec3 origin;
} gd_transform;
typedef struct gd_plane {
    carom_vec3 normal;
    float distance;
} gd_plane;
typedef struct gd_variant {
    uint64_t opaque[3];
} gd_variant;
typedef struct gd_callable {
    uint64_t opaque[2];
} gd_callable;
typedef struct gd_packed {
    uint64_t opaque[2];
} gd_packed;
typedef struct gd_array gd_array;
typedef struct gd_name {
    uint64_t opaque;
} gd_name;

typedef struct gd_virtual {
    const char *text;
    uint32_t hash; /* of its signature */
    GDExtensionClassCallVirtual call;
    gd_name name;
} gd_virtual;

#include <api.h>

#define GD_FUNCTIONS(X)                                                                \
    X(CallableCustomCreate2, callable_custom_create2)                                  \
    X(ClassdbConstructObject2, classdb_construct_object2)                              \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                   \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)               \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)    \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)             \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                   \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                    \
    X(GlobalGetSingleton, global_get_singleton)                                        \
    X(ObjectDestroy, object_destroy)                                                   \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                            \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                             \
    X(ObjectSetInstance, object_set_instance)                                          \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const) \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const) \
    X(PrintError, print_error)                                                         \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                 \
    X(VariantCall, variant_call)                                                       \
    X(VariantConstruct, variant_construct)                                             \
    X(VariantDestroy, variant_destroy)                                                 \
    X(VariantGet, variant_get)                                                         \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                             \
    X(VariantGetType, variant_get_type)                                                \
    X(VariantNewCopy, variant_new_copy)

#define GD_DECLARE(type, name) GDExtensionInterface##type name; /* NOLINT(bugprone-macro-parentheses) */
extern struct gd_interface {
    GD_FUNCTIONS(GD_DECLARE)
} gd;

#define GD(type) GDEXTENSION_VARIANT_TYPE_##type

/* Returns false if this Godot lacks one of the functions. */
bool gd_load(GDExtensionInterfaceGetProcAddress find);
void gd_start(void);
void gd_stop(void);

#define GD_ERROR(...) gd_error(__func__, __VA_ARGS__)
void gd_error(const char *function, const char *format, ...);

/* One lock guards the whole server, since Godot makes shapes and bodies on the threads that load scenes. */
void gd_lock(void);
void gd_unlock(void);

/* `text` must be a literal. The name lasts until Godot exits. */
gd_name gd_name_of(const char *text);
GDExtensionMethodBindPtr gd_method(const char *class_name, const char *name, int64_t hash);
/* Calls a method that takes an RID or an integer, and returns a bool. */
bool gd_ask(GDExtensionMethodBindPtr method, void *instance, uint64_t argument);
/* Makes an object of one of the extension's classes, whose virtual methods get `self`. */
void *gd_instantiate(const char *base_class, const char *own_class, void *self);

/* The caller destroys each variant that it gets, unless it holds a number, a vector, an RID or a singleton. */
gd_variant gd_wrap(GDExtensionVariantType type, const void *value);
static inline gd_variant gd_int(int64_t value) { return gd_wrap(GD(INT), &value); }
static inline gd_variant gd_float(double value) { return gd_wrap(GD(FLOAT), &value); }
static inline gd_variant gd_bool(bool value) { return gd_wrap(GD(BOOL), &value); }
static inline gd_variant gd_vector(carom_vec3 value) { return gd_wrap(GD(VECTOR3), &value); }
static inline bool gd_is_nil(const gd_variant *variant) { return gd.variant_get_type(variant) == GD(NIL); }
gd_variant gd_text(const char *literal);
gd_variant gd_singleton(const char *name);
/* Nil for a null callable. */
gd_variant gd_wrap_callable(const gd_callable *callable);
gd_variant gd_copy(const gd_variant *variant);
void gd_replace(gd_variant *variant, gd_variant value);
/* Nil if the dictionary lacks the key. */
gd_variant gd_entry(const gd_variant *dictionary, const char *key);

/* These convert as Godot does. */
double gd_to_float(const gd_variant *variant);
int64_t gd_to_int(const gd_variant *variant);
/* For types that need no destructor. Returns false, with an error, if the variant holds another type. */
bool gd_unwrap(const gd_variant *variant, GDExtensionVariantType type, void *value);
/* Converts the variant in place to a packed array of vectors or floats. Returns its items, or NULL if it has none. */
const void *gd_items(gd_variant *variant, GDExtensionVariantType type, size_t *count);

/* Calls a method by name, with at most two arguments. */
gd_variant gd_call(gd_variant *target, const char *method, const gd_variant *arguments, size_t count);
/* Calls the game's callable with at most five, and lets go of the lock meanwhile. The callable may free any object. */
void gd_call_back(const gd_variant *callable, const gd_variant *arguments, size_t count);

#endif
