/* Finds each node's transform, what moves it, and the body that it belongs to. */
#include "gltf/reader.h"

static void find_physics(gltf_reader *reader, gltf_node *node)
{
    node->physics = crm_gltf_member(&node->extensions, reader->dialect.bodies, JSON_OBJECT);
    node->joint_extension = crm_gltf_member(&node->extensions, reader->dialect.joints, JSON_OBJECT);
    node->joint =
        reader->dialect.is_omi ? node->joint_extension : crm_gltf_member(&node->joint_extension, "joint", JSON_OBJECT);
    node->has_physics |= node->joint.json || gltf_has(&node->physics, "motion") ||
                         gltf_has(&node->physics, "collider") || gltf_has(&node->physics, "trigger");

    const gltf_value connected = crm_gltf_member(&node->joint, "connectedNode", JSON_REAL);
    const size_t other = crm_gltf_index(&connected, &reader->node_list);
    if (other != GLTF_NONE && reader->nodes[other].in_scene) reader->nodes[other].has_physics = true;
}

static void claim_compound_trigger(gltf_reader *reader, size_t index)
{
    const gltf_node *const node = &reader->nodes[index];
    const gltf_value trigger = crm_gltf_member(&node->physics, "trigger", JSON_OBJECT);
    const gltf_value members = crm_gltf_member(&trigger, "nodes", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&members); i++) {
        const gltf_value item = crm_gltf_item(&members, i, JSON_REAL);
        const size_t member = crm_gltf_index(&item, &reader->node_list);
        if (member == GLTF_NONE) return;
        if (!gltf_is_below(&reader->nodes[member], node))
            gltf_fail(&item, "node %zu is not a descendant of this one", member);
        else if (!gltf_has(&reader->nodes[member].physics, "trigger"))
            gltf_fail(&item, "node %zu has no trigger", member);
        reader->nodes[member].compound = index;
    }
}

/* Animation overrides the simulation. An animated node is a body, unless it is part of a simulated one. */
static void assign_role(gltf_reader *reader, size_t index)
{
    const gltf_node world = {.body_node = GLTF_NONE, .transform = reader->placement};
    gltf_node *const node = &reader->nodes[index];
    const gltf_node *const parent = node->parent == GLTF_NONE ? &world : &reader->nodes[node->parent];
    node->local = node->animation ? crm_gltf_sample(node->animation, 0) : crm_gltf_read_transform(&node->value);
    node->transform = crm_gltf_compose(&parent->transform, &node->local);

    const gltf_value motion = crm_gltf_member(&node->physics, "motion", JSON_OBJECT);
    const bool moves_itself = !node->animation && crm_gltf_moves_itself(reader, &motion);
    const bool takes_colliders = motion.json || (node->animation && !parent->is_simulated);
    node->is_animated = node->animation || (parent->is_animated && !moves_itself);
    node->is_simulated = takes_colliders ? moves_itself : parent->is_simulated;

    /* Each static collider is a body, unless one of OMI's without a shape groups it with others. */
    const gltf_value collider = crm_gltf_at(&node->physics, "collider");
    const bool is_group = reader->dialect.is_omi && collider.json && !crm_gltf_refers(reader, &collider, "shape");
    const bool is_body = takes_colliders || (collider.json && !parent->is_attached) ||
                         (gltf_has(&node->physics, "trigger") && parent->body_node == GLTF_NONE);
    node->is_attached = takes_colliders || is_group || parent->is_attached;
    node->body_node = is_body ? index : parent->body_node;
    claim_compound_trigger(reader, index);
}

void crm_gltf_assign_roles(gltf_reader *reader)
{
    gltf_node *const nodes = reader->nodes;
    for (size_t i = 0; i < reader->node_count; i++)
        if (nodes[i].in_scene) find_physics(reader, &nodes[i]);
    for (size_t i = reader->node_count; i-- > 0;) {
        const gltf_node *const node = &nodes[reader->order[i]];
        if (node->has_physics && node->parent != GLTF_NONE) nodes[node->parent].has_physics = true;
    }
    crm_gltf_read_animations(reader);
    for (size_t i = 0; i < reader->node_count && gltf_is_good(reader->log); i++)
        if (nodes[reader->order[i]].in_scene) assign_role(reader, reader->order[i]);
}

gltf_frame crm_gltf_frame_on_body(const gltf_reader *reader, const gltf_node *node)
{
    gltf_frame frame = crm_gltf_frame_of(&node->transform);
    if (node->body_node == GLTF_NONE) return frame;
    const gltf_node *const body_node = &reader->nodes[node->body_node];
    const gltf_frame body = crm_gltf_frame_of(&body_node->transform);
    frame.origin = ref_unrotate(body.rotation, ref_sub(frame.origin, body.origin));
    frame.rotation =
        body_node == node ? (ref_quat){0, 0, 0, 1} : ref_compose(ref_conjugate(body.rotation), frame.rotation);
    return frame;
}
