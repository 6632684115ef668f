/* Which extensions describe the file's physics: Khronos's drafts, or the OMI group's, which Godot writes. */
#include "gltf/reader.h"

static const gltf_dialect khr = {GLTF_PHYSICS, "KHR_implicit_shapes", GLTF_PHYSICS, false};
static const gltf_dialect omi = {"OMI_physics_body", "OMI_physics_shape", "OMI_physics_joint", true};

bool crm_gltf_is_physics_extension(const char *name)
{
    return gltf_starts_with(name, khr.bodies) || gltf_starts_with(name, khr.shapes) ||
           gltf_starts_with(name, "OMI_physics_");
}

bool crm_gltf_refers(const gltf_reader *reader, const gltf_value *object, const char *key)
{
    const json_t *const index = crm_gltf_at(object, key).json;
    return index && !(reader->dialect.is_omi && json_real_value(index) == -1);
}

/* Ignoring any of these would silently give a wrong simulation. */
static void refuse_unsupported(const gltf_value *extensions)
{
    static const char draft[] = "this older draft is not supported; export again with " GLTF_PHYSICS;
    static const char godot[] = "this older draft is not supported; export again from a current Godot";
    static const struct {
        const char *prefix, *cause;
    } refusals[] = {
        {"MSFT_rigid_bodies", draft},    {"MSFT_physics", draft},
        {"MSFT_collision_", draft},      {"KHR_rigid_bodies", draft},
        {"KHR_collision_shapes", draft}, {"MSFT_RigidBodies", draft},
        {"OMI_collider", godot},         {"OMI_vehicle_", "vehicles are not supported"},
    };
    for (void *it = json_object_iter(extensions->json); it; it = json_object_iter_next(extensions->json, it)) {
        const gltf_value extension = crm_gltf_at(extensions, json_object_iter_key(it));
        for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
            if (gltf_starts_with(extension.key, refusals[i].prefix)) gltf_refuse(&extension, "%s", refusals[i].cause);
    }
    const gltf_value body = crm_gltf_at(extensions, omi.bodies),
                     gravity = crm_gltf_at(extensions, "OMI_physics_gravity");
    if (gltf_has(&body, "type")) gltf_refuse(&body, "%s", godot);
    const gltf_value shape = crm_gltf_at(extensions, omi.shapes);
    if (shape.json && extensions->parent->parent) gltf_refuse(&shape, "%s", godot);
    if (gravity.json && extensions->parent->parent)
        gltf_refuse(&gravity, "gravity is supported only for the whole scene");
}

void crm_gltf_set_gravity(gltf_reader *reader)
{
    const gltf_value gravity = crm_gltf_member(&reader->extensions, "OMI_physics_gravity", JSON_OBJECT);
    if (!gravity.json) return;
    double direction[3] = {0, -1, 0};
    crm_gltf_numbers(&gravity, "direction", direction, 3);
    crm_gltf_need(&gravity, "gravity");
    const ref_vec acceleration = ref_scale(crm_gltf_transform_vector(&reader->placement, gltf_vec(direction)),
                                           crm_gltf_number(&gravity, "gravity", 0));
    crm_gltf_require(&gravity, carom_world_set_gravity(reader->world, narrow(acceleration)));
}

static void find_tables(gltf_reader *reader)
{
    reader->body_tables = crm_gltf_member(&reader->extensions, reader->dialect.bodies, JSON_OBJECT);
    reader->shape_tables = crm_gltf_member(&reader->extensions, reader->dialect.shapes, JSON_OBJECT);
    reader->joint_tables = crm_gltf_member(&reader->extensions, reader->dialect.joints, JSON_OBJECT);
    reader->materials = crm_gltf_member(&reader->body_tables, "physicsMaterials", JSON_ARRAY);
    reader->filters = crm_gltf_member(&reader->body_tables, "collisionFilters", JSON_ARRAY);
    reader->shapes = crm_gltf_member(&reader->shape_tables, "shapes", JSON_ARRAY);
    reader->joints = crm_gltf_member(&reader->joint_tables, "physicsJoints", JSON_ARRAY);
}

void crm_gltf_choose_dialect(gltf_reader *reader)
{
    bool has_khr = false, has_omi = false;
    refuse_unsupported(&reader->extensions);
    for (size_t i = 0; i < reader->node_count; i++) {
        gltf_node *const node = &reader->nodes[i];
        if (!node->in_scene) continue;
        node->extensions = crm_gltf_member(&node->value, "extensions", JSON_OBJECT);
        refuse_unsupported(&node->extensions);
        has_khr |= gltf_has(&node->extensions, khr.bodies);
        has_omi |= gltf_has(&node->extensions, omi.bodies) || gltf_has(&node->extensions, omi.joints);
    }
    if (has_khr && has_omi) reader->warning = "it has both KHR and OMI physics, and only the former is read";
    reader->dialect = has_omi && !has_khr ? omi : khr;

    const gltf_value asset = crm_gltf_at(&reader->root, "asset");
    const char *const generator = crm_gltf_string(&asset, "generator", "");
    if (reader->dialect.is_omi && gltf_starts_with(generator, "Godot")) reader->exporter = GLTF_GODOT;
    if (!reader->dialect.is_omi && gltf_starts_with(generator, "Khronos glTF Blender I/O"))
        reader->exporter = GLTF_BLENDER;
    find_tables(reader);
}
