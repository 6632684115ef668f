/* The hierarchy: which nodes are in the scene, where they are, and what moves them. Nothing here recurses. */
#include "gltf/reader.h"

#include <stdlib.h>

static void link_children(gltf_reader *reader, size_t parent)
{
    const gltf_value children = gltf_member(&reader->nodes[parent].value, "children", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&children); i++) {
        const gltf_value item = gltf_item(&children, i, JSON_REAL);
        const size_t child = gltf_index(&item, &reader->node_list);
        if (child == GLTF_NONE) return;
        const size_t other = reader->nodes[child].parent;
        if (other != GLTF_NONE)
            gltf_fail(&item, "node %zu is a child of node %zu already; nodes must form trees, with no cycle", child,
                      other);
        reader->nodes[child].parent = parent;
    }
}

/* Lists every node after its parent. With one parent each, a node that no root reaches hangs from a cycle. */
static void sort_from_roots(const gltf_reader *reader, size_t *order)
{
    size_t count = 0;
    for (size_t i = 0; i < reader->node_count; i++)
        if (reader->nodes[i].parent == GLTF_NONE) order[count++] = i;
    for (size_t next = 0; next < count; next++) {
        const json_t *const children = gltf_at(&reader->nodes[order[next]].value, "children").json;
        for (size_t i = 0; i < json_array_size(children); i++)
            order[count++] = (size_t)json_real_value(json_array_get(children, i));
    }
    if (count == reader->node_count) return;

    /* Climb from such a node until one comes round again. */
    bool *const reached = gltf_allocate(reader->scene, reader->node_count, sizeof *reached);
    size_t lost = 0;
    if (!reached) return;
    for (size_t i = 0; i < count; i++) reached[order[i]] = true;
    while (reached[lost]) lost++;
    for (; !reached[lost]; lost = reader->nodes[lost].parent) reached[lost] = true;
    free(reached);
    gltf_fail(&reader->nodes[lost].value, "is its own ancestor: the nodes form a cycle");
}

/* The default scene's roots; failing that the first scene's; and in a file without scenes, all roots. */
static void mark_scene_roots(gltf_reader *reader)
{
    const gltf_value scenes = gltf_member(&reader->root, "scenes", JSON_ARRAY);
    const gltf_value chosen = gltf_has(&reader->root, "scene") ? gltf_follow(&reader->root, "scene", &scenes)
                                                               : gltf_item(&scenes, 0, JSON_OBJECT);
    if (!chosen.json)
        for (size_t i = 0; i < reader->node_count; i++) reader->nodes[i].in_scene = true;

    const gltf_value roots = gltf_member(&chosen, "nodes", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&roots); i++) {
        const gltf_value item = gltf_item(&roots, i, JSON_REAL);
        const size_t root = gltf_index(&item, &reader->node_list);
        if (root == GLTF_NONE) return;
        if (reader->nodes[root].parent != GLTF_NONE)
            gltf_fail(&item, "node %zu is not a root: it is a child of node %zu", root, reader->nodes[root].parent);
        reader->nodes[root].in_scene = true;
    }
}

static void place(gltf_reader *reader, size_t index)
{
    gltf_node *const node = &reader->nodes[index];
    const gltf_node *const parent = node->parent == GLTF_NONE ? NULL : &reader->nodes[node->parent];
    if (parent) node->in_scene = parent->in_scene;
    if (!node->in_scene) return;

    node->extensions = gltf_member(&node->value, "extensions", JSON_OBJECT);
    node->physics = gltf_member(&node->extensions, GLTF_PHYSICS, JSON_OBJECT);
    node->transform = gltf_read_transform(&node->value, parent ? &parent->transform : &GLTF_IDENTITY);
    node->mover = gltf_has(&node->physics, "motion") ? index : parent ? parent->mover : GLTF_NONE;
    const bool is_body = node->mover == index || (node->mover == GLTF_NONE && gltf_has(&node->physics, "collider"));
    node->holder = is_body ? index : parent ? parent->holder : GLTF_NONE;

    const gltf_value joint = gltf_member(&node->physics, "joint", JSON_OBJECT);
    const gltf_value connected = gltf_member(&joint, "connectedNode", JSON_REAL);
    const size_t other = gltf_index(&connected, &reader->node_list);
    if (other != GLTF_NONE) reader->nodes[other].carries_physics = true;
    node->carries_physics |= is_body || joint.json || gltf_has(&node->physics, "collider");
}

static void read_hierarchy(gltf_reader *reader, size_t *order)
{
    gltf_node *const nodes = reader->nodes;
    const size_t count = reader->node_count;
    for (size_t i = 0; i < count; i++)
        nodes[i] = (gltf_node){.value = gltf_item(&reader->node_list, i, JSON_OBJECT), .parent = GLTF_NONE};
    for (size_t i = 0; i < count; i++) link_children(reader, i);
    if (scene_is_good(reader->scene)) sort_from_roots(reader, order);
    mark_scene_roots(reader);
    if (!scene_is_good(reader->scene)) return;

    for (size_t i = 0; i < count; i++) place(reader, order[i]);
    for (size_t i = count; i-- > 0;) {
        const gltf_node *const node = &nodes[order[i]];
        if (node->carries_physics && node->parent != GLTF_NONE) nodes[node->parent].carries_physics = true;
    }
}

void gltf_read_nodes(gltf_reader *reader)
{
    const size_t count = gltf_count(&reader->node_list);
    size_t *const order = gltf_allocate(reader->scene, count, sizeof *order);
    reader->nodes = gltf_allocate(reader->scene, count, sizeof *reader->nodes);
    if (order && reader->nodes) {
        reader->node_count = count;
        read_hierarchy(reader, order);
    }
    free(order);
}
