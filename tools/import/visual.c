/* A node's visible mesh, as one shape for each primitive, in its material's base colour. */
#include "import/file.h"
#include "scenes/room.h"

#include <math.h>

/* glTF's factors are linear, and pictures are sRGB. */
static uint32_t encode_channel(double linear)
{
    const double x = fmin(fmax(linear, 0), 1);
    return (uint32_t)lround(255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1 / 2.4) - 0.055));
}

static uint32_t read_colour(const gltf_reader *reader, const gltf_value *primitive)
{
    const gltf_value materials = crm_gltf_member(&reader->root, "materials", JSON_ARRAY);
    const gltf_value material = crm_gltf_follow(primitive, "material", &materials);
    const gltf_value pbr = crm_gltf_member(&material, "pbrMetallicRoughness", JSON_OBJECT);
    double rgba[4] = {1, 1, 1, 1};
    crm_gltf_numbers(&pbr, "baseColorFactor", rgba, 4);
    return encode_channel(rgba[0]) << 16 | encode_channel(rgba[1]) << 8 | encode_channel(rgba[2]);
}

/* Fills in where the node's mesh is drawn, and returns the transform from the node to there. */
static gltf_transform place(const gltf_reader *reader, const gltf_node *node, visual *placed)
{
    const gltf_node *const owner = node->body_node == GLTF_NONE ? node : &reader->nodes[node->body_node];
    gltf_transform local = node->transform;
    placed->collider = node->collider.bits ? node->collider : owner->collider;
    if (!owner->body.bits || !(owner->is_simulated || owner->is_animated)) {
        placed->position = (carom_pos){local.origin.x, local.origin.y, local.origin.z};
        local.origin = (ref_vec){0, 0, 0};
        return local;
    }
    const gltf_frame body = crm_gltf_frame_of(&owner->transform);
    placed->body = owner->body;
    local.origin = ref_unrotate(body.rotation, ref_sub(local.origin, body.origin));
    for (size_t i = 0; i < 3; i++) local.axes[i] = ref_unrotate(body.rotation, local.axes[i]);
    return local;
}

static void add_node(scene *s, gltf_reader *reader, const gltf_node *node)
{
    const gltf_value mesh = crm_gltf_follow(&node->value, "mesh", &reader->meshes);
    const gltf_value primitives = crm_gltf_member(&mesh, "primitives", JSON_ARRAY);
    visual added = {0};
    const gltf_transform transform = place(reader, node, &added);
    for (size_t i = 0; i < gltf_count(&primitives) && crm_gltf_spend(reader, &mesh, GLTF_OBJECT_WORK); i++) {
        const gltf_value primitive = crm_gltf_item(&primitives, i, JSON_OBJECT);
        added.colour = read_colour(reader, &primitive);
        if (!RESERVE_ARRAY(s->visuals.items, s->visuals.capacity, s->visuals.count + 1)) {
            scene_fail(s, "out of memory");
            return;
        }
        added.shape = crm_gltf_read_primitive(reader, &node->value, &mesh, &primitive, &transform);
        if (added.shape)
            s->visuals.items[s->visuals.count++] = added;
        else if (!s->warning)
            s->warning = "points, lines, and compressed or degenerate meshes are not drawn";
    }
}

void gltf_add_visuals(scene *s, gltf_reader *reader)
{
    for (size_t i = 0; i < reader->node_count && scene_is_good(s); i++)
        if (reader->nodes[i].in_scene) add_node(s, reader, &reader->nodes[i]);
    if (!s->visuals.count && !s->warning) s->warning = "it has no visible mesh, so its colliders are drawn";
}
