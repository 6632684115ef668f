/* A node's collider: its place on its body, and its material. */
#include "gltf/reader.h"

#include <string.h>

#define DEFAULT_FRICTION 0.6 /* the extension's, for both coefficients */

/* An unset mode is not "average", which would outrank the other side's. */
static carom_mix read_mix(const gltf_value *material, const char *key)
{
    static const char *const names[] = {
        [CAROM_MIX_AVERAGE] = "average",
        [CAROM_MIX_MINIMUM] = "minimum",
        [CAROM_MIX_MAXIMUM] = "maximum",
        [CAROM_MIX_MULTIPLY] = "multiply",
    };
    const gltf_value mode = gltf_member(material, key, JSON_STRING);
    if (!mode.json) return CAROM_MIX_DEFAULT;
    for (carom_mix mix = CAROM_MIX_AVERAGE; mix <= CAROM_MIX_MULTIPLY; mix++)
        if (strcmp(json_string_value(mode.json), names[mix]) == 0) return mix;
    gltf_fail(&mode, "is \"%.40s\", but must be average, minimum, maximum or multiply", json_string_value(mode.json));
    return CAROM_MIX_DEFAULT;
}

static void read_material(const gltf_value *material, carom_collider_def *def)
{
    def->friction = (float)gltf_non_negative(material, "dynamicFriction", DEFAULT_FRICTION);
    def->static_friction = (float)gltf_non_negative(material, "staticFriction", DEFAULT_FRICTION);
    def->restitution = (float)gltf_non_negative(material, "restitution", 0);
    def->friction_mix = read_mix(material, "frictionCombine");
    def->restitution_mix = read_mix(material, "restitutionCombine");
    if (def->restitution > 1) {
        const gltf_value restitution = gltf_at(material, "restitution");
        gltf_fail(&restitution, "is %g, but must be at most 1", def->restitution);
    }
}

void gltf_add_collider(gltf_reader *reader, size_t index)
{
    const gltf_node *const node = &reader->nodes[index];
    const gltf_value collider = gltf_member(&node->physics, "collider", JSON_OBJECT);
    if (!collider.json) return;

    carom_collider_def def = carom_collider_def_default();
    const gltf_frame frame = gltf_frame_of(&node->transform);
    const gltf_node *const owner = &reader->nodes[node->holder];
    if (owner != node) {
        const gltf_frame body = gltf_frame_of(&owner->transform);
        def.position = gltf_round_vec(ref_unrotate(body.rotation, ref_sub(frame.origin, body.origin)));
        def.rotation = gltf_round_quat(ref_compose(ref_conjugate(body.rotation), frame.rotation));
    }

    gltf_need(&collider, "geometry");
    const gltf_value geometry = gltf_member(&collider, "geometry", JSON_OBJECT);
    const gltf_value material = gltf_follow(&collider, "physicsMaterial", &reader->materials);
    const gltf_value filter = gltf_follow(&collider, "collisionFilter", &reader->filters);
    def.shape = gltf_read_geometry(reader, &geometry, &node->transform);
    read_material(&material, &def);
    gltf_read_filter(reader, &filter, &def);
    if (def.shape) gltf_require(&collider, carom_collider_create(reader->scene->world, owner->body, &def, NULL));
}
