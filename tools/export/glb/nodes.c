/* Gives tracks to the input's bodies. A node stays under its parent if a translation and a rotation can then express
 * its motion. If the parent has a non-uniform scale, or is itself animated on its body, the node becomes a root. */
#include "export/glb/glb.h"

#include "shape/tensor.h"

#include <stdlib.h>

#define UNIFORM_TOLERANCE 1e-5 /* a little above the rounding of floats */

static bool can_stay_parent(const gltf_node *parent)
{
    const gltf_frame frame = crm_gltf_frame_of(&parent->transform);
    const ref_vec scale = frame.scale;
    return scale.x > 0 && fabs(scale.y - scale.x) + fabs(scale.z - scale.x) <= UNIFORM_TOLERANCE * scale.x &&
           frame.shear <= UNIFORM_TOLERANCE && !(parent->is_animated && parent->is_simulated);
}

/* A shear is a rotation, a scale and another rotation, and so takes two nodes. The first rotation, which stays with the
 * body's node, is the one from the principal axes of K'K, where K is the stretch. Returns what is left for the second.
 */
static gltf_transform split_shear(glb_document *document, json_t *node, const gltf_transform *stretch)
{
    crm_tensor square;
    for (size_t i = 0; i < 3; i++)
        for (size_t k = 0; k < 3; k++) square.m[i][k] = ref_dot(stretch->axes[i], stretch->axes[k]);
    const ref_quat axes = widen_turn(crm_tensor_principal(square).axes);
    json_object_del(node, "translation");
    json_object_del(node, "scale");
    glb_set(document, node, "rotation", glb_quat(ref_conjugate(axes)));

    gltf_transform rest = *stretch;
    for (size_t i = 0; i < 3; i++)
        rest.axes[i] = crm_gltf_transform_vector(stretch, ref_rotate(axes, GLTF_IDENTITY.axes[i]));
    return rest;
}

/* Returns whether the node leaves its parent. */
static bool add_track(glb_document *document, const gltf_reader *reader, size_t index)
{
    const gltf_node *const node = &reader->nodes[index];
    const gltf_node *const parent = node->parent == GLTF_NONE ? NULL : &reader->nodes[node->parent];
    json_t *const nodes = json_object_get(document->root, "nodes");
    const bool leaves = parent && !can_stay_parent(parent);
    glb_track track = glb_root_track(index, node->body);
    gltf_transform stretch = crm_gltf_stretch_of(&node->transform);
    json_object_del(json_array_get(nodes, index), "matrix");
    if (parent && !leaves) {
        if (parent->body_node != GLTF_NONE) track.parent_body = reader->nodes[parent->body_node].body;
        track.parent = crm_gltf_frame_on_body(reader, parent);
        track.parent_mirror = parent->transform.mirror;
    } else if (leaves && crm_gltf_frame_of(&stretch).shear > UNIFORM_TOLERANCE) {
        stretch = split_shear(document, json_array_get(nodes, index), &stretch);
        track.local_rotation = crm_gltf_frame_of(&stretch).rotation;
        track.node = (size_t)glb_push(document, nodes, json_pack("{s[I]}", "children", (json_int_t)index));
    }
    if (leaves) glb_push(document, document->roots, json_integer((json_int_t)track.node));

    /* One that stays keeps the scale that it has. */
    const gltf_transform *const own = leaves ? &stretch : &node->local;
    glb_set(document, json_array_get(nodes, track.node), "scale",
            glb_vec(gltf_mul(crm_gltf_frame_of(own).scale, own->mirror)));
    glb_place_node(document, &track);
    document->tracks[document->track_count++] = track;
    return leaves;
}

typedef struct node_fate {
    bool moves, leaves;
} node_fate;

static void drop_children_that_leave(glb_document *document, const gltf_reader *reader, const node_fate *fates)
{
    for (size_t i = 0; i < reader->node_count; i++) {
        json_t *const node = json_array_get(json_object_get(document->root, "nodes"), i);
        const json_t *const children = crm_gltf_at(&reader->nodes[i].value, "children").json;
        json_object_del(node, "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            const size_t child = (size_t)json_real_value(json_array_get(children, k));
            if (!fates[child].leaves) glb_add(document, node, "children", json_integer((json_int_t)child));
        }
    }
}

void glb_track_input(glb_document *document, const gltf_reader *reader)
{
    scene *const s = document->scene;
    const bool has_no_scene = json_array_size(document->roots) == 0;
    node_fate *const fates = scene_allocate(s, reader->node_count, sizeof *fates);
    for (size_t i = 0; i < reader->node_count && scene_is_good(s); i++) {
        const size_t index = reader->order[i];
        const gltf_node *const node = &reader->nodes[index];
        if (has_no_scene && node->parent == GLTF_NONE)
            glb_push(document, document->roots, json_integer((json_int_t)index));

        /* A static body below a moving one needs a track to stay where it is. */
        carom_body_def def = carom_body_def_default();
        fates[index].moves = node->parent != GLTF_NONE && fates[node->parent].moves;
        if (!node->body.bits || !scene_require(s, carom_body_get_def(s->world, node->body, &def))) continue;
        fates[index].moves |= def.motion != CAROM_STATIC;
        if (fates[index].moves) fates[index].leaves = add_track(document, reader, index);
    }
    if (scene_is_good(s)) drop_children_that_leave(document, reader, fates);
    free(fates);
}
