/* The public calls: their checks, their messages and their floating-point mode. */
#include "gltf/reader.h"

#include <fenv.h>
#include <string.h>

static _Thread_local char last_error[GLTF_MESSAGE_SIZE];

typedef struct public_call {
    const char *name;
    gltf_log log;
    char message[GLTF_MESSAGE_SIZE];
    fenv_t host_mode;
} public_call;

/* The host may have turned on traps, flush-to-zero or another rounding mode. */
static void begin(public_call *call, const char *name)
{
    call->name = name;
    call->message[0] = '\0';
    call->log = (gltf_log){call->message, CAROM_OK};
    fegetenv(&call->host_mode);
    fesetenv(FE_DFL_ENV);
}

static carom_status finish(const public_call *call)
{
    fesetenv(&call->host_mode);
    if (call->log.status != CAROM_OK) memcpy(last_error, call->message, strlen(call->message) + 1);
    return call->log.status;
}

static bool expect(public_call *call, bool holds, const char *fault)
{
    if (!holds) crm_gltf_log_failure(&call->log, CAROM_INVALID_ARGUMENT, "%s: %s", call->name, fault);
    return holds;
}

/* The caller's struct may be older or newer than ours. */
static void write_sized(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
}

const char *carom_gltf_last_error(void) { return last_error; }
const char *carom_gltf_warning(const carom_gltf *gltf) { return gltf ? gltf->warning : NULL; }
uint32_t carom_gltf_node_count(const carom_gltf *gltf) { return gltf ? (uint32_t)gltf->node_count : 0; }

void carom_gltf_def_init(carom_gltf_def *def, size_t size)
{
    const carom_gltf_def defaults = {.size = (uint32_t)size, .pose.rotation.w = 1};
    if (def) write_sized(def, size, &defaults, sizeof defaults);
}

static bool check_def(public_call *call, const carom_gltf_def *def)
{
    if (def->size > sizeof *def)
        crm_gltf_log_failure(&call->log, CAROM_UNSUPPORTED, "%s: def is from a later version of the header",
                             call->name);
    if (!expect(call, def->size == sizeof *def, "def.size is wrong; start from carom_gltf_def_default()")) return false;
    const carom_pos p = def->pose.position;
    const carom_quat q = def->pose.rotation;
    const double length = hypot(ref_length((ref_vec){q.x, q.y, q.z}), q.w);
    return expect(call, !(def->flags & ~(uint32_t)CAROM_GLTF_KEEP_GRAVITY), "def.flags has an unknown flag") &&
           expect(call, isfinite(p.x + p.y + p.z), "def.pose.position is not finite") &&
           expect(call, isfinite(length) && length > 0, "def.pose.rotation is zero or not finite");
}

static void load(public_call *call, carom_world *world, const char *path, gltf_span bytes, const carom_gltf_def *def,
                 carom_gltf **gltf)
{
    const carom_gltf_def defaults = carom_gltf_def_default();
    if (!expect(call, gltf, "gltf is NULL")) return;
    *gltf = NULL;
    if (gltf_is_good(&call->log) && expect(call, world, "world is NULL") && (!def || check_def(call, def)))
        *gltf = crm_gltf_load(&call->log, world, path, bytes, def ? def : &defaults);
    if (*gltf) crm_gltf_drop_data(*gltf);
}

carom_status carom_gltf_load_file(carom_world *world, const char *path, const carom_gltf_def *def, carom_gltf **gltf)
{
    public_call call;
    begin(&call, __func__);
    expect(&call, path, "path is NULL");
    load(&call, world, path, (gltf_span){0}, def, gltf);
    return finish(&call);
}

carom_status carom_gltf_load_memory(carom_world *world, const void *bytes, size_t size, const carom_gltf_def *def,
                                    carom_gltf **gltf)
{
    public_call call;
    begin(&call, __func__);
    expect(&call, size > 0, "size is 0");
    expect(&call, bytes, "bytes is NULL");
    expect(&call, size <= GLTF_MAX_BYTES, "size is more than the limit of 2 GiB");
    load(&call, world, NULL, (gltf_span){bytes, size}, def, gltf);
    return finish(&call);
}

carom_status carom_gltf_unload(carom_world *world, const carom_gltf *gltf)
{
    public_call call;
    begin(&call, __func__);
    if (expect(&call, world, "world is NULL") && expect(&call, gltf, "gltf is NULL"))
        crm_gltf_destroy_bodies(&call.log, world, gltf);
    return finish(&call);
}

static uint32_t public_index(size_t index) { return index == GLTF_NONE ? CAROM_GLTF_NO_NODE : (uint32_t)index; }

static void write_node(public_call *call, const gltf_reader *reader, size_t index, carom_gltf_node *out, size_t size)
{
    if (!expect(call, out, "node is NULL") || !expect(call, size >= sizeof *out, "node_size is too small")) return;
    const gltf_node *const node = &reader->nodes[index];
    const size_t owner = node->in_scene ? node->body_node : GLTF_NONE;
    const carom_gltf_node ours = {
        .name = node->name,
        .body = owner == GLTF_NONE ? (carom_body_id){0} : reader->nodes[owner].body,
        .collider = node->collider,
        .trigger = node->trigger,
        .joints = node->joint_count ? reader->joint_ids + node->first_joint : NULL,
        .joint_count = (uint32_t)node->joint_count,
        .index = (uint32_t)index,
        .parent = public_index(node->parent),
        .body_node = public_index(owner),
    };
    write_sized(out, size, &ours, sizeof ours);
}

carom_status carom_gltf_get_node_sized(const carom_gltf *gltf, uint32_t index, carom_gltf_node *node, size_t node_size)
{
    public_call call;
    begin(&call, __func__);
    if (expect(&call, gltf, "gltf is NULL") && expect(&call, index < gltf->node_count, "index is past the last node"))
        write_node(&call, gltf, index, node, node_size);
    return finish(&call);
}

carom_status carom_gltf_find_node_sized(const carom_gltf *gltf, const char *name, carom_gltf_node *node,
                                        size_t node_size)
{
    public_call call;
    begin(&call, __func__);
    if (!expect(&call, gltf, "gltf is NULL") || !expect(&call, name, "name is NULL")) return finish(&call);
    const json_t *const index = json_object_get(gltf->names, name);
    if (index)
        write_node(&call, gltf, (size_t)json_integer_value(index), node, node_size);
    else
        crm_gltf_log_failure(&call.log, CAROM_INVALID_ARGUMENT, "no node in the scene is named \"%.200s\"", name);
    return finish(&call);
}

carom_status carom_gltf_animate(carom_world *world, carom_gltf *gltf, double seconds, float dt)
{
    public_call call;
    begin(&call, __func__);
    if (expect(&call, world, "world is NULL") && expect(&call, gltf, "gltf is NULL") &&
        expect(&call, isfinite(seconds), "seconds is not finite") &&
        expect(&call, dt >= 0 && dt <= 1, "dt must be from 0 to 1") && dt > 0 && gltf->key_count) {
        gltf->own_log = call.log;
        gltf->world = world;
        crm_gltf_play(gltf, seconds + dt, dt);
        call.log = gltf->own_log;
    }
    return finish(&call);
}
