/* The static methods of the class Carom, with which scripts step a space and roll it back. */
#include "server.h"

typedef union number {
    int64_t integer;
    double real;
} number;

/* Each takes a space, and at most one number. */
typedef struct method {
    const char *name, *argument;
    GDExtensionVariantType argument_type, result_type;
    int64_t (*run)(space *s, number argument);
} method;

static int64_t step(space *s, number delta)
{
    const gd_rid rid = s->rid;
    if (!(delta.real >= 0 && delta.real <= 1)) {
        GD_ERROR("The step is %g s, but must be from 0 to 1.", delta.real);
        return false;
    }
    space_step(s, (float)delta.real);
    space_call_back(rid);
    return true;
}

static bool is_frame(number frame)
{
    if (frame.integer < 0) GD_ERROR("A frame's number cannot be negative.");
    return frame.integer >= 0;
}

static int64_t save_frame(space *s, number frame)
{
    return is_frame(frame) && space_save_frame(s, (uint64_t)frame.integer);
}
static int64_t restore_frame(space *s, number frame)
{
    return is_frame(frame) && space_restore_frame(s, (uint64_t)frame.integer);
}

static int64_t forget_frames(space *s, number before)
{
    if (is_frame(before)) space_forget_frames(s, (uint64_t)before.integer);
    return before.integer >= 0;
}

static int64_t get_hash(space *s, number none)
{
    (void)none;
    uint64_t hash = 0;
    space_commit(s);
    carom_world_get_hash(s->world, &hash);
    return (int64_t)hash;
}

static method methods[] = {
    {"step", "delta", GD(FLOAT), GD(BOOL), step},
    {"save_frame", "number", GD(INT), GD(BOOL), save_frame},
    {"restore_frame", "number", GD(INT), GD(BOOL), restore_frame},
    {"forget_frames", "before", GD(INT), GD(BOOL), forget_frames},
    {"get_hash", NULL, GD(NIL), GD(INT), get_hash},
};

/* Callbacks that are still due from the last step run first, since they may push bodies. */
static int64_t run(const method *m, gd_rid rid, number argument)
{
    int64_t result = 0;
    gd_lock();
    if (!server.instance) {
        gd_error(m->name, "The project does not use Carom. Set physics/3d/physics_engine to \"Carom\".");
    } else if (server.callback_depth) {
        gd_error(m->name, "Carom.%s cannot be called from a physics callback or signal. Defer the call.", m->name);
    } else {
        space_call_back(rid);
        space *const s = find_space(rid, m->name);
        if (s) result = m->run(s, argument);
    }
    gd_unlock();
    return result;
}

static void call_with_pointers(void *context, void *self, const void *const *arguments, void *result)
{
    (void)self;
    const method *const m = context;
    const int64_t value =
        run(m, *(const gd_rid *)arguments[0], m->argument ? *(const number *)arguments[1] : (number){0});
    if (m->result_type == GD(BOOL))
        *(GDExtensionBool *)result = value != 0;
    else
        *(int64_t *)result = value;
}

static void call_with_variants(void *context, void *self, const void *const *arguments, int64_t count, void *result,
                               GDExtensionCallError *error)
{
    (void)self;
    const method *const m = context;
    const int32_t wanted = m->argument ? 2 : 1;
    gd_rid rid = 0;
    if (count != wanted) {
        error->error =
            count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        error->expected = wanted;
        return;
    }
    const number argument = !m->argument                  ? (number){0}
                            : m->argument_type == GD(INT) ? (number){.integer = gd_to_int(arguments[1])}
                                                          : (number){.real = gd_to_float(arguments[1])};
    const int64_t value = gd_unwrap(arguments[0], GD(RID), &rid) ? run(m, rid, argument) : 0;
    gd_replace(result, m->result_type == GD(BOOL) ? gd_bool(value) : gd_int(value));
}

void register_script_api(void *library)
{
    enum { USAGE_DEFAULT = 6 };
    gd_name owner = gd_name_of("Carom"), space_name = gd_name_of("space"), empty = {0};
    for (method *m = methods; m < methods + sizeof methods / sizeof *methods; m++) {
        gd_name name = gd_name_of(m->name), argument = m->argument ? gd_name_of(m->argument) : empty;
        GDExtensionPropertyInfo result = {m->result_type, &empty, &empty, 0, &empty, USAGE_DEFAULT};
        GDExtensionPropertyInfo arguments[] = {{GD(RID), &space_name, &empty, 0, &empty, USAGE_DEFAULT},
                                               {m->argument_type, &argument, &empty, 0, &empty, USAGE_DEFAULT}};
        GDExtensionClassMethodArgumentMetadata metadata[2] = {0};
        const GDExtensionClassMethodInfo info = {.name = &name,
                                                 .method_userdata = m,
                                                 .call_func = call_with_variants,
                                                 .ptrcall_func = call_with_pointers,
                                                 .method_flags =
                                                     GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_STATIC,
                                                 .has_return_value = true,
                                                 .return_value_info = &result,
                                                 .argument_count = m->argument ? 2 : 1,
                                                 .arguments_info = arguments,
                                                 .arguments_metadata = metadata};
        gd.classdb_register_extension_class_method(library, &owner, &info);
    }
}
