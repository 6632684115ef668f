/* Gathers the vertices and triangles of a mesh's primitives into one hull or triangle mesh. */
#include "gltf/reader.h"

#include <stdlib.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 }; /* those below are points and lines */

typedef struct soup {
    gltf_reader *reader;
    bool is_hull;
    carom_vec3 *vertices;
    uint32_t *indices;
    size_t vertex_count, vertex_capacity, index_count, index_capacity;
} soup;

static void add_morphs(gltf_reader *reader, const gltf_value *primitive, const gltf_value *weights, gltf_array points)
{
    const gltf_value targets = crm_gltf_member(primitive, "targets", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&targets) && crm_gltf_spend(reader, &targets, GLTF_OBJECT_WORK); i++) {
        const double weight = json_real_value(crm_gltf_item(weights, i, JSON_REAL).json);
        if (weight == 0) continue;
        const gltf_value target = crm_gltf_item(&targets, i, JSON_OBJECT);
        const gltf_array displacements = crm_gltf_read_items(reader, &target, "POSITION", 3);
        if (displacements.count == points.count)
            for (size_t k = 0; k < 3 * points.count; k++) points.numbers[k] += weight * displacements.numbers[k];
        else if (displacements.count)
            gltf_fail(&target, "has %zu positions, but its primitive has %zu", displacements.count, points.count);
        free(displacements.numbers);
    }
}

/* Returns how many were added. */
static size_t add_vertices(soup *all, const gltf_value *owner, const gltf_value *primitive, const gltf_value *weights,
                           const gltf_transform *transform)
{
    gltf_log *const log = all->reader->log;
    const gltf_value attributes = crm_gltf_member(primitive, "attributes", JSON_OBJECT);
    const gltf_array points = crm_gltf_read_items(all->reader, &attributes, "POSITION", 3);
    add_morphs(all->reader, primitive, weights, points);
    if (owner->parent == &all->reader->node_list && gltf_has(owner, "skin"))
        crm_gltf_apply_skin(all->reader, owner, &attributes, points);
    const size_t total = all->vertex_count + points.count;
    if (total > GLTF_MAX_VERTICES)
        gltf_fail(primitive, "takes its collider past the limit of %d vertices", GLTF_MAX_VERTICES);
    else
        all->vertices = crm_gltf_grow(log, all->vertices, &all->vertex_capacity, total, sizeof *all->vertices);
    for (size_t i = 0; all->vertices && i < points.count && gltf_is_good(log); i++)
        all->vertices[all->vertex_count++] =
            narrow(ref_add(transform->origin, crm_gltf_transform_vector(transform, gltf_vec(points.numbers + 3 * i))));
    free(points.numbers);
    return gltf_is_good(log) ? points.count : 0;
}

/* The position of a triangle's corner in the primitive's index list. */
static size_t position_of_corner(size_t mode, size_t triangle, size_t corner)
{
    if (mode == MODE_TRIANGLES) return 3 * triangle + corner;
    if (mode == MODE_FAN) return corner == 2 ? 0 : triangle + 1 + corner;
    return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

/* For the last `vertex_count` vertices. A mirror reverses the winding, which this restores. */
static void add_triangles(soup *all, const gltf_value *primitive, size_t mode, size_t vertex_count, bool is_mirrored)
{
    gltf_log *const log = all->reader->log;
    const gltf_array list = crm_gltf_read_indices(all->reader, primitive, "indices");
    const size_t count = list.numbers ? list.count : vertex_count, first = all->vertex_count - vertex_count;
    const size_t triangles = mode == MODE_TRIANGLES ? count / 3 : count < 3 ? 0 : count - 2;
    const size_t total = all->index_count + 3 * triangles;
    if (mode == MODE_TRIANGLES && count % 3)
        gltf_fail(primitive, "has %zu corners, which is no whole number of triangles", count);
    else if (total > GLTF_MAX_INDICES)
        gltf_fail(primitive, "takes its collider past the limit of %zu triangles", GLTF_MAX_INDICES / 3);
    else
        all->indices = crm_gltf_grow(log, all->indices, &all->index_capacity, total, sizeof *all->indices);

    for (size_t i = 0; all->indices && i < 3 * triangles && gltf_is_good(log); i++) {
        const size_t position = position_of_corner(mode, i / 3, is_mirrored ? 2 - i % 3 : i % 3);
        const size_t index = list.numbers ? (size_t)list.numbers[position] : position;
        if (index >= vertex_count)
            gltf_fail(primitive, "index %zu is %zu, but there are %zu vertices", position, index, vertex_count);
        all->indices[all->index_count++] = (uint32_t)(first + index);
    }
    free(list.numbers);
}

/* Draco's data may come with an uncompressed fallback, which the accessors then point to. */
static bool is_compressed(const gltf_reader *reader, const gltf_value *primitive)
{
    const gltf_value extensions = crm_gltf_member(primitive, "extensions", JSON_OBJECT);
    if (!gltf_has(&extensions, "KHR_draco_mesh_compression")) return false;
    const gltf_value attributes = crm_gltf_member(primitive, "attributes", JSON_OBJECT);
    const gltf_value positions = crm_gltf_follow(&attributes, "POSITION", &reader->accessors);
    const gltf_value indices = crm_gltf_follow(primitive, "indices", &reader->accessors);
    return !gltf_has(&positions, "bufferView") || (indices.json && !gltf_has(&indices, "bufferView"));
}

/* The owner is what names the mesh: the geometry, or a node, whose weights override the mesh's. */
static void add_primitive(soup *all, const gltf_value *owner, const gltf_value *mesh, const gltf_value *primitive,
                          const gltf_transform *transform)
{
    const gltf_value weights = crm_gltf_member(gltf_has(owner, "weights") ? owner : mesh, "weights", JSON_ARRAY);
    const ref_vec mirror = transform->mirror;
    const size_t mode = crm_gltf_integer(primitive, "mode", MODE_TRIANGLES, 0, MODE_FAN);
    if (!all->is_hull && mode < MODE_TRIANGLES) return;
    const size_t added = add_vertices(all, owner, primitive, &weights, transform);
    if (added && !all->is_hull) add_triangles(all, primitive, mode, added, mirror.x * mirror.y * mirror.z < 0);
}

static void add_mesh(soup *all, const gltf_value *owner, const gltf_transform *transform)
{
    const gltf_value mesh = crm_gltf_follow(owner, "mesh", &all->reader->meshes);
    const gltf_value primitives = crm_gltf_member(&mesh, "primitives", JSON_ARRAY);
    for (size_t i = 0; i < gltf_count(&primitives) && crm_gltf_spend(all->reader, &mesh, GLTF_OBJECT_WORK); i++) {
        const gltf_value primitive = crm_gltf_item(&primitives, i, JSON_OBJECT);
        const gltf_value extensions = crm_gltf_at(&primitive, "extensions");
        if (is_compressed(all->reader, &primitive))
            gltf_refuse(&extensions, "Draco compression is not supported for colliders; export without it");
        add_primitive(all, owner, &mesh, &primitive, transform);
    }
}

typedef struct placed_node {
    const gltf_value *value;
    gltf_transform transform;
} placed_node;

/* Older files name a node, and mean its mesh and its descendants'. That node takes the collider's transform. */
static void add_node_tree(soup *all, const gltf_value *geometry, const gltf_transform *transform)
{
    const gltf_reader *const reader = all->reader;
    const gltf_value root = crm_gltf_follow(geometry, "node", &reader->node_list);
    placed_node node = {&root, *transform}, *stack = NULL;
    size_t count = 0, capacity = 0;
    for (;; node = stack[--count]) {
        add_mesh(all, node.value, &node.transform);
        const json_t *const children = crm_gltf_at(node.value, "children").json; /* checked with the hierarchy */
        stack = crm_gltf_grow(reader->log, stack, &capacity, count + json_array_size(children), sizeof *stack);
        for (size_t i = 0; stack && i < json_array_size(children) && gltf_is_good(reader->log); i++) {
            const gltf_value *const child = &reader->nodes[(size_t)json_real_value(json_array_get(children, i))].value;
            const gltf_transform local = crm_gltf_read_transform(child);
            stack[count++] = (placed_node){child, crm_gltf_compose(&node.transform, &local)};
        }
        if (count == 0 || !crm_gltf_spend(all->reader, geometry, GLTF_OBJECT_WORK)) break;
    }
    free(stack);
}

/* glTF defines no front face for a collider's triangles, and its sample scenes hit them from behind. */
static carom_status create_shape(const soup *all, carom_shape **shape)
{
    if (all->is_hull) return carom_shape_create_hull(NULL, all->vertices, all->vertex_count, shape);
    carom_mesh_def def = carom_mesh_def_default();
    def.two_sided = true;
    def.vertices = all->vertices;
    def.vertex_count = all->vertex_count;
    def.indices = all->indices;
    def.triangle_count = all->index_count / 3;
    return carom_shape_create_mesh(NULL, &def, shape);
}

carom_shape *crm_gltf_read_mesh(gltf_reader *reader, const gltf_value *geometry, gltf_mesh_form form,
                                const gltf_transform *transform)
{
    soup all = {.reader = reader, .is_hull = form != GLTF_TRIANGLES};
    (gltf_has(geometry, "mesh") ? add_mesh : add_node_tree)(&all, geometry, transform);
    if ((all.is_hull ? all.vertex_count : all.index_count) == 0)
        gltf_fail(geometry, "names no %s", all.is_hull ? "vertices" : "triangles");
    carom_shape *shape = NULL;
    const carom_status status = gltf_is_good(reader->log) ? create_shape(&all, &shape) : CAROM_OK;
    if (!all.is_hull || status != CAROM_INVALID_ARGUMENT)
        crm_gltf_require(geometry, status);
    else if (form == GLTF_ANY_HULL)
        shape = crm_gltf_create_sheet(geometry, all.vertices, all.vertex_count);
    free(all.vertices);
    free(all.indices);
    return shape;
}

carom_shape *crm_gltf_read_primitive(gltf_reader *reader, const gltf_value *node, const gltf_value *mesh,
                                     const gltf_value *primitive, const gltf_transform *transform)
{
    soup all = {.reader = reader};
    if (!is_compressed(reader, primitive)) add_primitive(&all, node, mesh, primitive, transform);
    carom_shape *shape = NULL;
    const bool is_made = all.index_count && gltf_is_good(reader->log) && create_shape(&all, &shape) == CAROM_OK;
    free(all.vertices);
    free(all.indices);
    return is_made ? shape : NULL;
}
