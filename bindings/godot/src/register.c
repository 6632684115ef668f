/* The library's entry point. It registers the classes, and offers the server to Godot under the name "Carom". */
#include "server.h"

typedef struct own_class {
    const char *name, *base;
    gd_virtual *virtuals;
} own_class;

static own_class classes[] = {
    {"CaromServer", "PhysicsServer3DExtension", server_virtuals},
    {"CaromBodyState", "PhysicsDirectBodyState3DExtension", body_state_virtuals},
    {"CaromSpaceState", "PhysicsDirectSpaceState3DExtension", space_state_virtuals},
    {"Carom", "Object", NULL},
};
enum { CLASS_COUNT = sizeof classes / sizeof *classes };

/* Equal StringNames share one pointer. If a later Godot changes a method's signature, its hash no longer matches. */
static GDExtensionClassCallVirtual find_virtual(void *context, GDExtensionConstStringNamePtr name, uint32_t hash)
{
    for (const gd_virtual *at = ((const own_class *)context)->virtuals; at && at->text; at++)
        if (at->name.opaque == ((const gd_name *)name)->opaque && at->hash == hash) return at->call;
    return NULL;
}

/* The server owns what its instances point to. */
static void free_instance(void *context, void *self) { (void)context, (void)self; }

static void create_server(void *context, const void *const *arguments, int64_t count, void *result,
                          GDExtensionCallError *error)
{
    (void)context, (void)arguments, (void)count;
    server.instance = gd_instantiate(classes[0].base, classes[0].name, &server);
    server.excludes_body = gd_method(METHOD_BODY_TEST_MOTION_IS_EXCLUDING_BODY);
    server.excludes_object = gd_method(METHOD_BODY_TEST_MOTION_IS_EXCLUDING_OBJECT);
    server.query_excludes = gd_method(METHOD_IS_BODY_EXCLUDED_FROM_QUERY);
    gd_replace(result, gd_wrap(GD(OBJECT), &server.instance));
    error->error = GDEXTENSION_CALL_OK;
}

static void offer_server(void *library)
{
    gd_callable callable;
    gd.callable_custom_create2(&callable,
                               &(GDExtensionCallableCustomInfo2){.token = library, .call_func = create_server});
    gd_variant manager = gd_singleton("PhysicsServer3DManager");
    gd_variant arguments[] = {gd_text("Carom"), gd_wrap(GD(CALLABLE), &callable)};
    gd_call(&manager, "register_server", arguments, 2);
    gd.variant_destroy(&arguments[0]);
    gd.variant_destroy(&arguments[1]);
    gd.variant_get_ptr_destructor(GD(CALLABLE))(&callable);
}

static void initialize(void *library, GDExtensionInitializationLevel level)
{
    if (level != GDEXTENSION_INITIALIZATION_SERVERS) return;
    gd_start();
    for (own_class *own = classes; own < classes + CLASS_COUNT; own++) {
        for (gd_virtual *at = own->virtuals; at && at->text; at++) at->name = gd_name_of(at->text);
        const gd_name name = gd_name_of(own->name), base = gd_name_of(own->base);
        const GDExtensionClassCreationInfo5 info = {.is_abstract = true,
                                                    .is_exposed = true,
                                                    .free_instance_func = free_instance,
                                                    .get_virtual_func = find_virtual,
                                                    .class_userdata = own};
        gd.classdb_register_extension_class5(library, &name, &base, &info);
    }
    register_script_api(library);
    offer_server(library);
}

static void deinitialize(void *library, GDExtensionInitializationLevel level)
{
    if (level != GDEXTENSION_INITIALIZATION_SERVERS) return;
    for (size_t i = CLASS_COUNT; i-- > 0;) {
        const gd_name name = gd_name_of(classes[i].name);
        gd.classdb_unregister_extension_class(library, &name);
    }
    free(server.spaces.items);
    gd_stop();
}

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

EXPORTED GDExtensionBool carom_godot_init(GDExtensionInterfaceGetProcAddress find, void *library,
                                          GDExtensionInitialization *init);

GDExtensionBool carom_godot_init(GDExtensionInterfaceGetProcAddress find, void *library,
                                 GDExtensionInitialization *init)
{
    *init = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SERVERS, library, initialize, deinitialize};
    return gd_load(find);
}
