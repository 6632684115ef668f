/* Parses a file, and runs each stage over its nodes. */
#include "gltf/reader.h"

#include <stdlib.h>
#include <string.h>

static void find_lists(gltf_reader *reader)
{
    reader->node_list = crm_gltf_member(&reader->root, "nodes", JSON_ARRAY);
    reader->extensions = crm_gltf_member(&reader->root, "extensions", JSON_OBJECT);
    reader->meshes = crm_gltf_member(&reader->root, "meshes", JSON_ARRAY);
    reader->accessors = crm_gltf_member(&reader->root, "accessors", JSON_ARRAY);
    reader->views = crm_gltf_member(&reader->root, "bufferViews", JSON_ARRAY);
    reader->buffers = crm_gltf_member(&reader->root, "buffers", JSON_ARRAY);
}

bool crm_gltf_spend(gltf_reader *reader, const gltf_value *at, uint64_t work)
{
    reader->work += work;
    if (reader->work > GLTF_MAX_WORK) gltf_fail(at, "takes the scene past the limit of %d numbers read", GLTF_MAX_WORK);
    return gltf_is_good(reader->log);
}

static void for_each_node(gltf_reader *reader, void (*visit)(gltf_reader *reader, size_t index))
{
    for (size_t i = 0; i < reader->node_count && gltf_is_good(reader->log); i++)
        if (reader->nodes[i].in_scene) visit(reader, i);
}

static void read_name(gltf_reader *reader, size_t index)
{
    gltf_node *const node = &reader->nodes[index];
    node->name = crm_gltf_string(&node->value, "name", "");
    if (!node->in_scene || !*node->name || json_object_get(reader->names, node->name)) return;
    if (json_object_set_new(reader->names, node->name, json_integer((json_int_t)index)) != 0)
        gltf_fail_memory(reader->log);
}

static void read_scene(gltf_reader *reader, gltf_span file)
{
    reader->root.json = crm_gltf_parse_file(reader, file);
    crm_gltf_check_version(&reader->root);
    find_lists(reader);
    crm_gltf_read_nodes(reader);
    reader->buffer_bytes = (char **)crm_gltf_allocate(reader->log, gltf_count(&reader->buffers), sizeof(char *));
    reader->shape_cache = json_object();
    reader->names = json_object();
    if (gltf_is_good(reader->log)) crm_gltf_choose_dialect(reader);
    crm_gltf_check_extensions(&reader->root);
    if (gltf_is_good(reader->log) && reader->exporter == GLTF_GODOT) crm_gltf_repair_godot(reader);
    if (gltf_is_good(reader->log)) crm_gltf_assign_roles(reader);
    if (gltf_is_good(reader->log) && reader->exporter == GLTF_BLENDER) crm_gltf_repair_blender_joints(reader);
    for (size_t i = 0; i < reader->node_count && gltf_is_good(reader->log); i++) read_name(reader, i);
}

static void build(gltf_reader *reader, carom_world *world, bool sets_gravity)
{
    reader->world = world;
    for_each_node(reader, crm_gltf_add_body);
    for_each_node(reader, crm_gltf_add_collider);
    for_each_node(reader, crm_gltf_add_trigger);
    for_each_node(reader, crm_gltf_set_mass);
    for_each_node(reader, crm_gltf_add_joint);
    if (sets_gravity && gltf_is_good(reader->log)) crm_gltf_set_gravity(reader);
    reader->world = NULL;
}

/* Many faults show only when the core library refuses a value. Undoing a half-built scene would still use up ids and
 * wake sleepers, so the scene is built first in a world of its own. The shapes, which are most of the work, are kept.
 */
static void try_build(gltf_reader *reader)
{
    const carom_world_def def = carom_world_def_default();
    carom_world *trial = NULL;
    if (crm_gltf_check(reader->log, carom_world_create(&def, &trial))) build(reader, trial, true);
    carom_world_destroy(trial);

    bool has_body = false;
    for (size_t i = 0; i < reader->node_count; i++) {
        has_body |= reader->nodes[i].body.bits != 0;
        reader->nodes[i].body = (carom_body_id){0};
    }
    reader->joint_id_count = reader->work = 0;
    if (!has_body)
        gltf_fail(&reader->root,
                  "has no physics: no node in its scene has a motion, a collider or a trigger. Export it from "
                  "Blender with the " GLTF_PHYSICS " add-on turned on, or from a current Godot with its "
                  "bodies and collision shapes");
}

static void release_shapes(gltf_reader *reader)
{
    while (reader->kept_count) carom_shape_release(reader->kept_shapes[--reader->kept_count]);
    free((void *)reader->kept_shapes);
    json_decref(reader->shape_cache);
}

static void find_folder(gltf_reader *reader, const char *path, const char *folder)
{
    if (!path && !folder) return;
    size_t length = strlen(folder ? folder : path);
    while (!folder && length && !strchr(GLTF_SEPARATORS, path[length - 1])) length--;
    reader->folder = crm_gltf_allocate(reader->log, length + 2, 1);
    if (!reader->folder) return;
    memcpy(reader->folder, folder ? folder : path, length);
    if (length && !strchr(GLTF_SEPARATORS, reader->folder[length - 1])) reader->folder[length] = '/';
}

gltf_reader *crm_gltf_load(gltf_log *log, carom_world *world, const char *path, gltf_span bytes,
                           const carom_gltf_def *def)
{
    gltf_reader *const reader = crm_gltf_allocate(log, 1, sizeof *reader);
    if (!reader) return NULL;
    reader->own_log = *log;
    reader->log = reader->root.log = &reader->own_log;
    const carom_pos at = def->pose.position;
    const carom_quat q = def->pose.rotation;
    reader->placement = crm_gltf_from_trs(&(gltf_trs){{at.x, at.y, at.z}, {q.x, q.y, q.z, q.w}, {1, 1, 1}});
    find_folder(reader, path, def->folder);
    if (path) {
        bytes.size = crm_gltf_file_size(&reader->root, path);
        if (bytes.size) bytes.bytes = reader->file = crm_gltf_file_bytes(&reader->root, path, bytes.size);
    }

    if (gltf_is_good(log)) read_scene(reader, bytes);
    if (gltf_is_good(log)) try_build(reader);
    if (gltf_is_good(log)) build(reader, world, !(def->flags & CAROM_GLTF_KEEP_GRAVITY));
    release_shapes(reader);
    if (gltf_is_good(log)) return reader;
    log->status = reader->own_log.status;
    crm_gltf_destroy_bodies(log, world, reader);
    carom_gltf_destroy(reader);
    return NULL;
}

void crm_gltf_destroy_bodies(gltf_log *log, carom_world *world, const gltf_reader *reader)
{
    for (size_t i = reader->node_count; i-- > 0;)
        if (carom_body_exists(world, reader->nodes[i].body))
            crm_gltf_check(log, carom_body_destroy(world, reader->nodes[i].body));
}

void crm_gltf_drop_data(gltf_reader *reader)
{
    for (size_t i = 0; reader->buffer_bytes && i < gltf_count(&reader->buffers); i++) free(reader->buffer_bytes[i]);
    free((void *)reader->buffer_bytes);
    free(reader->file);
    reader->buffer_bytes = NULL;
    reader->file = NULL;
    reader->binary_chunk = (gltf_span){0};
}

void carom_gltf_destroy(carom_gltf *gltf)
{
    if (!gltf) return;
    for (size_t i = 0; i < gltf->node_count; i++) {
        gltf_animation *const animation = gltf->nodes[i].animation;
        for (size_t k = 0; animation && k < GLTF_PROPERTIES; k++) {
            free(animation->tracks[k].times.numbers);
            free(animation->tracks[k].values.numbers);
        }
        free(animation);
    }
    crm_gltf_drop_data(gltf);
    free(gltf->nodes);
    free(gltf->order);
    free(gltf->joint_ids);
    free(gltf->folder);
    json_decref(gltf->names);
    json_decref(gltf->root.json);
    free(gltf);
}
