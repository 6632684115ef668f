/* The hierarchy: each node's parent, and which nodes are in the scene. Nothing here recurses. */
#include "gltf/reader.h"

#include <stdlib.h>

static void link_children(gltf_reader *reader, size_t parent)
{
    const gltf_value children = crm_gltf_member(&reader->nodes[parent].value, "children", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&children); i++) {
        const gltf_value item = crm_gltf_item(&children, i, JSON_REAL);
        const size_t child = crm_gltf_index(&item, &reader->node_list);
        if (child == GLTF_NONE) return;
        const size_t other = reader->nodes[child].parent;
        if (other != GLTF_NONE)
            gltf_fail(&item, "node %zu is a child of node %zu already; nodes must form trees, with no cycle", child,
                      other);
        reader->nodes[child].parent = parent;
    }
}

/* Lists every node after its parent. With one parent each, a node that no root reaches is in or below a cycle. */
static void sort_from_roots(const gltf_reader *reader, size_t *order)
{
    size_t count = 0;
    for (size_t i = 0; i < reader->node_count; i++)
        if (reader->nodes[i].parent == GLTF_NONE) order[count++] = i;
    for (size_t next = 0; next < count; next++) {
        const json_t *const children = crm_gltf_at(&reader->nodes[order[next]].value, "children").json;
        for (size_t i = 0; i < json_array_size(children); i++)
            order[count++] = (size_t)json_real_value(json_array_get(children, i));
    }
    if (count == reader->node_count) return;

    /* Climb from such a node until a node repeats. */
    bool *const reached = crm_gltf_allocate(reader->log, reader->node_count, sizeof *reached);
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
    const gltf_value scenes = crm_gltf_member(&reader->root, "scenes", JSON_ARRAY);
    const gltf_value chosen = gltf_has(&reader->root, "scene") ? crm_gltf_follow(&reader->root, "scene", &scenes)
                                                               : crm_gltf_item(&scenes, 0, JSON_OBJECT);
    if (!chosen.json)
        for (size_t i = 0; i < reader->node_count; i++) reader->nodes[i].in_scene = true;

    const gltf_value roots = crm_gltf_member(&chosen, "nodes", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&roots); i++) {
        const gltf_value item = crm_gltf_item(&roots, i, JSON_REAL);
        const size_t root = crm_gltf_index(&item, &reader->node_list);
        if (root == GLTF_NONE) return;
        if (reader->nodes[root].parent != GLTF_NONE)
            gltf_fail(&item, "node %zu is not a root: it is a child of node %zu", root, reader->nodes[root].parent);
        reader->nodes[root].in_scene = true;
    }
}

static void rank_depth_first(gltf_reader *reader)
{
    gltf_node *const nodes = reader->nodes;
    size_t taken = 0;
    /* A rank is first an offset from the parent's. */
    for (size_t i = reader->node_count; i-- > 0;) {
        gltf_node *const node = &nodes[reader->order[i]];
        size_t *const before = node->parent == GLTF_NONE ? &taken : &nodes[node->parent].subtree_size;
        node->rank = *before;
        *before += node->subtree_size;
    }
    for (size_t i = 0; i < reader->node_count; i++) {
        gltf_node *const node = &nodes[reader->order[i]];
        if (node->parent == GLTF_NONE) continue;
        node->rank += nodes[node->parent].rank;
        node->in_scene = nodes[node->parent].in_scene;
    }
}

void crm_gltf_read_nodes(gltf_reader *reader)
{
    const size_t count = gltf_count(&reader->node_list);
    if (count > GLTF_MAX_NODES) {
        gltf_fail(&reader->node_list, "has %zu, which is more than the limit of %d", count, GLTF_MAX_NODES);
        return;
    }
    reader->order = crm_gltf_allocate(reader->log, count, sizeof *reader->order);
    reader->nodes = crm_gltf_allocate(reader->log, count, sizeof *reader->nodes);
    if (!reader->order || !reader->nodes) return;

    reader->node_count = count;
    for (size_t i = 0; i < count; i++) {
        const gltf_value value = crm_gltf_item(&reader->node_list, i, JSON_OBJECT);
        reader->nodes[i] = (gltf_node){.value = value, .parent = GLTF_NONE, .subtree_size = 1, .compound = GLTF_NONE};
    }
    for (size_t i = 0; i < count; i++) link_children(reader, i);
    if (gltf_is_good(reader->log)) sort_from_roots(reader, reader->order);
    mark_scene_roots(reader);
    if (gltf_is_good(reader->log)) rank_depth_first(reader);
}
