/* A node's collider and its trigger. */
#include "gltf/reader.h"

#define DEFAULT_FRICTION 0.6 /* the extension's, for both coefficients */
#define GODOT_FRICTION 1.0   /* of a body with no material */

/* KHR has no default. Its unset mode is not "average", which would take priority over the other material's mode. */
static carom_mix read_mix(const gltf_reader *reader, const gltf_value *material, const char *key)
{
    static const char *const names[] = {"average", "minimum", "maximum", "multiply", NULL};
    static const carom_mix mixes[] = {CAROM_MIX_AVERAGE, CAROM_MIX_MINIMUM, CAROM_MIX_MAXIMUM, CAROM_MIX_MULTIPLY};
    if (!gltf_has(material, key) && !(reader->dialect.is_omi && material->json)) return CAROM_MIX_DEFAULT;
    return mixes[crm_gltf_choice(material, key, 0, names)];
}

static void read_material(const gltf_reader *reader, const gltf_value *material, carom_collider_def *def)
{
    const double friction = reader->exporter == GLTF_GODOT && !material->json ? GODOT_FRICTION : DEFAULT_FRICTION;
    def->friction = (float)crm_gltf_non_negative(material, "dynamicFriction", friction);
    def->static_friction = (float)crm_gltf_non_negative(material, "staticFriction", friction);
    def->restitution = (float)crm_gltf_non_negative(material, "restitution", 0);
    def->friction_mix = read_mix(reader, material, "frictionCombine");
    def->restitution_mix = read_mix(reader, material, "restitutionCombine");
    if (def->restitution > 1) {
        const gltf_value restitution = crm_gltf_at(material, "restitution");
        gltf_fail(&restitution, "is %g, but must be at most 1", def->restitution);
    }
}

/* Gives the definition its pose, and its shape, which is read once. The id is none if the node's scale turns the part
 * off. */
static carom_collider_id attach(gltf_reader *reader, const gltf_node *node, const gltf_value *part,
                                carom_collider_def def, carom_shape **shape)
{
    carom_collider_id id = {0};
    const gltf_frame frame = crm_gltf_frame_on_body(reader, node);
    def.position = narrow(frame.origin);
    def.rotation = narrow_turn(frame.rotation);
    if (!*shape) *shape = crm_gltf_read_geometry(reader, node, part);
    def.shape = *shape;
    if (def.shape)
        crm_gltf_require(part, carom_collider_create(reader->world, reader->nodes[node->body_node].body, &def, &id));
    return id;
}

void crm_gltf_add_collider(gltf_reader *reader, size_t index)
{
    gltf_node *const node = &reader->nodes[index];
    const gltf_value collider = crm_gltf_member(&node->physics, "collider", JSON_OBJECT);
    if (!collider.json || (reader->dialect.is_omi && !crm_gltf_refers(reader, &collider, "shape"))) return;

    const gltf_value material = crm_gltf_refers(reader, &collider, "physicsMaterial")
                                    ? crm_gltf_follow(&collider, "physicsMaterial", &reader->materials)
                                    : (gltf_value){.log = reader->log};
    carom_collider_def def = carom_collider_def_default();
    read_material(reader, &material, &def);
    crm_gltf_read_filter(reader, &collider, &def);
    node->collider = attach(reader, node, &collider, def, &node->collider_shape);
}

void crm_gltf_add_trigger(gltf_reader *reader, size_t index)
{
    gltf_node *const node = &reader->nodes[index];
    const gltf_value trigger = crm_gltf_member(&node->physics, "trigger", JSON_OBJECT);
    const bool is_group = reader->dialect.is_omi ? !crm_gltf_refers(reader, &trigger, "shape")
                                                 : gltf_has(&trigger, "nodes") && !gltf_has(&trigger, "geometry");
    if (!trigger.json || is_group) return;

    /* A member of a compound that has no filter of its own takes the compound's. */
    const bool inherits = node->compound != GLTF_NONE && !crm_gltf_refers(reader, &trigger, "collisionFilter");
    const gltf_value filtered = inherits ? crm_gltf_at(&reader->nodes[node->compound].physics, "trigger") : trigger;
    carom_collider_def def = carom_collider_def_default();
    crm_gltf_read_filter(reader, &filtered, &def);
    def.flags = CAROM_COLLIDER_SENSOR;
    node->trigger = attach(reader, node, &trigger, def, &node->trigger_shape);
}
