/* The frames of Blender's joints. The add-on writes each as a child of its body, with a rotation and no scale, which
 * cannot undo a body's uneven scale. The object that holds the constraint is in the file too, at the same place and
 * with the true rotation, though nothing links to it. */
#include "gltf/reader.h"

#include <stdlib.h>

#define PLACE_TOLERANCE 1e-5 /* of the distances involved; the add-on works in floats */

typedef struct holder {
    double key;
    const gltf_node *node;
} holder;

/* Along a direction that no row or grid of objects is square to. */
static double key_of(const gltf_node *node)
{
    return ref_dot(node->transform.origin, (ref_vec){0.7549, 0.5698, 0.3247});
}

static int by_key(const void *a, const void *b)
{
    const holder *const x = a, *const y = b;
    return x->key != y->key ? (x->key > y->key) - (x->key < y->key) : (x->node > y->node) - (x->node < y->node);
}

static bool is_distorted(const gltf_node *end)
{
    const gltf_frame frame = crm_gltf_frame_of(&end->transform);
    return frame.shear > GLTF_DISTORTION_TOLERANCE || ref_min_part(end->transform.mirror) < 0 ||
           !gltf_is_near(frame.scale.x, frame.scale.y) || !gltf_is_near(frame.scale.x, frame.scale.z);
}

static double extent_of(const gltf_reader *reader, const gltf_node *end)
{
    return ref_length(end->transform.origin) +
           (end->parent == GLTF_NONE ? 0 : ref_length(reader->nodes[end->parent].transform.origin));
}

/* Of those at the joint's place, an object that is no body comes first, and then the nearest in rotation. */
static const gltf_node *find_holder(gltf_reader *reader, const holder *holders, size_t count, const gltf_node *end)
{
    const double tolerance = PLACE_TOLERANCE * (1 + extent_of(reader, end)), key = key_of(end);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (holders[middle].key < key - tolerance)
            low = middle + 1;
        else
            high = middle;
    }
    const ref_quat back = ref_conjugate(crm_gltf_frame_of(&end->transform).rotation);
    const gltf_node *best = NULL;
    double best_score = -1;
    for (size_t i = low;
         i < count && holders[i].key <= key + tolerance && crm_gltf_spend(reader, &end->joint, GLTF_OBJECT_WORK); i++) {
        const gltf_node *const node = holders[i].node;
        if (ref_length(ref_sub(node->transform.origin, end->transform.origin)) > tolerance) continue;
        const double score = (json_object_size(node->physics.json) ? 0 : 2) +
                             fabs(ref_compose(back, crm_gltf_frame_of(&node->transform).rotation).w);
        if (score > best_score) best = node;
        best_score = fmax(score, best_score);
    }
    return best;
}

static void turn_to(gltf_node *end, ref_quat rotation)
{
    for (size_t i = 0; i < 3; i++) end->transform.axes[i] = ref_rotate(rotation, ref_axis(i));
    end->transform.mirror = GLTF_IDENTITY.mirror;
}

/* The add-on's frames are leaves with nothing else on them, so turning one moves nothing else. */
static bool is_bare(const gltf_node *end)
{
    return end->subtree_size == 1 && json_object_size(end->physics.json) == (end->joint.json ? 1 : 0) &&
           !gltf_has(&end->value, "mesh");
}

void crm_gltf_repair_blender_joints(gltf_reader *reader)
{
    holder *const holders = crm_gltf_allocate(reader->log, reader->node_count, sizeof *holders);
    if (!holders) return;
    size_t count = 0;
    for (size_t i = 0; i < reader->node_count; i++) {
        const gltf_node *const node = &reader->nodes[i];
        if (node->extensions.json && !node->joint.json && isfinite(key_of(node)))
            holders[count++] = (holder){key_of(node), node};
    }
    qsort(holders, count, sizeof *holders, by_key);

    for (size_t i = 0; i < reader->node_count && gltf_is_good(reader->log); i++) {
        gltf_node *const a = &reader->nodes[i];
        const gltf_value connected = crm_gltf_follow(&a->joint, "connectedNode", &reader->node_list);
        gltf_node *const b = connected.json ? &reader->nodes[connected.index] : NULL;
        if (!b || !is_bare(a) || !is_bare(b) || !(is_distorted(a) || is_distorted(b))) continue;
        const gltf_node *const found = find_holder(reader, holders, count, a);
        if (!found) continue;
        const ref_quat rotation = crm_gltf_frame_of(&found->transform).rotation;
        turn_to(a, rotation);
        turn_to(b, rotation);
    }
    free(holders);
}
