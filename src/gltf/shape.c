/* A collider's geometry, with its node's scale and shear baked in. */
#include "gltf/reader.h"

#include <stdio.h>
#include <string.h>

/* Makes nearly equal scales equal, so that round shapes stay round. */
static ref_vec snapped_to_uniform(ref_vec scale)
{
    if (gltf_is_near(scale.x, scale.z)) scale.z = scale.x;
    if (gltf_is_near(scale.x, scale.y)) scale.y = scale.x;
    return scale;
}

carom_shape *crm_gltf_keep_shape(gltf_reader *reader, carom_shape *shape)
{
    reader->kept_shapes =
        (carom_shape **)crm_gltf_grow(reader->log, (void *)reader->kept_shapes, &reader->kept_capacity,
                                      reader->kept_count + 1, sizeof(carom_shape *));
    if (reader->kept_count < reader->kept_capacity) return reader->kept_shapes[reader->kept_count++] = shape;
    carom_shape_release(shape);
    return NULL;
}

/* A key of the shape cache. It names the source: a JSON object, or another shape and a scale. */
typedef struct shape_key {
    char text[80];
} shape_key;

static const carom_vec3 UNSCALED = {1, 1, 1};

static shape_key key_of(const void *source, gltf_mesh_form form, carom_vec3 scale)
{
    shape_key made;
    snprintf(made.text, sizeof made.text, "%p %d %a %a %a", source, (int)form, scale.x, scale.y, scale.z);
    return made;
}

static carom_shape *cache_find(const gltf_reader *reader, shape_key wanted)
{
    const json_t *const index = json_object_get(reader->shape_cache, wanted.text);
    return index ? reader->kept_shapes[json_integer_value(index)] : NULL;
}

/* The shape is the last that the reader has kept, or NULL. If the cache cannot grow, the shape is just not shared. */
static carom_shape *cache_add(const gltf_reader *reader, shape_key made, carom_shape *shape)
{
    if (shape) json_object_set_new(reader->shape_cache, made.text, json_integer((json_int_t)reader->kept_count - 1));
    return shape;
}

static carom_shape *scaled(gltf_reader *reader, const gltf_value *geometry, carom_shape *source, ref_vec scale)
{
    const carom_vec3 by = narrow(scale);
    if (!source || (by.x == 1 && by.y == 1 && by.z == 1)) return source;
    const shape_key wanted = key_of(source, 0, by);
    carom_shape *shape = cache_find(reader, wanted);
    if (shape) return shape;
    crm_gltf_require(geometry, carom_shape_create_scaled(NULL, source, by, &shape));
    return cache_add(reader, wanted, crm_gltf_keep_shape(reader, shape));
}

/* A sheared shape is a hull: of a box's corners, or of the vertices that the library gives a round shape under a
 * non-uniform scale.
 */
static carom_shape *sheared(gltf_reader *reader, const gltf_value *geometry, carom_shape *source,
                            const gltf_transform *stretch)
{
    const ref_vec oval = {1, 1, 1.25}, back = {1, 1, 1 / oval.z};
    carom_shape_info info;
    if (!crm_gltf_require(geometry, carom_shape_get_info(scaled(reader, geometry, source, oval), &info))) return NULL;
    const bool is_box = info.kind == CAROM_SHAPE_BOX;
    const uint32_t count = is_box ? 8 : info.vertex_count;
    carom_vec3 points[CAROM_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < count; i++) {
        const ref_vec corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        const ref_vec p = is_box ? gltf_mul(widen(info.half_extents), corner) : widen(info.vertices[i]);
        points[i] = narrow(crm_gltf_transform_vector(stretch, gltf_mul(p, back)));
    }
    carom_shape *shape = NULL;
    crm_gltf_require(geometry, carom_shape_create_hull(NULL, points, count, &shape));
    return crm_gltf_keep_shape(reader, shape);
}

/* A box or a cylinder may be flat along one axis, by its size or by its scale. This sets that axis's stretch so that
 * the shape is a sheet. Returns false if the shape is flat in any other way. */
static bool thicken(const carom_shape_info *info, gltf_transform *stretch)
{
    const double halves[3] = {info->half_extents.x, info->half_extents.y, info->half_extents.z};
    size_t flat_count = 0;
    for (size_t i = 0; i < 3; i++) {
        const double scale = ref_length(stretch->axes[i]);
        const bool may_be_flat = info->kind == CAROM_SHAPE_BOX || (info->kind == CAROM_SHAPE_CYLINDER && i == 1);
        if (scale == 0 && !may_be_flat) return false;
        if (!may_be_flat || (halves[i] > CAROM_MIN_LENGTH && halves[i] * scale >= CAROM_MIN_LENGTH)) continue;
        stretch->axes[i] =
            ref_scale(scale > 0 ? ref_unit(stretch->axes[i]) : ref_axis(i), GLTF_SHEET_THICKNESS / 2 / halves[i]);
        flat_count++;
    }
    return flat_count <= 1;
}

/* These take their node's scale by its absolute value. */
static carom_shape *implicit_shape(gltf_reader *reader, const gltf_node *node, const gltf_value *geometry,
                                   const gltf_value *definition, const gltf_frame *frame, gltf_transform stretch)
{
    const ref_vec scale = frame->scale, mirror = stretch.mirror;
    const double signs[3] = {mirror.x, mirror.y, mirror.z};
    for (size_t i = 0; i < 3; i++) stretch.axes[i] = ref_scale(stretch.axes[i], signs[i]);
    stretch.mirror = GLTF_IDENTITY.mirror;
    const bool is_sheared = frame->shear > GLTF_DISTORTION_TOLERANCE;
    carom_shape *shape = reader->exporter == GLTF_BLENDER && !is_sheared
                             ? crm_gltf_fit_blender_shape(reader, node, definition, scale)
                             : NULL;
    if (shape) return shape;

    if (strcmp(crm_gltf_string(definition, "type", ""), "plane") != 0) {
        const shape_key wanted = key_of(definition->json, 0, UNSCALED);
        carom_shape_info info;
        shape = cache_find(reader, wanted);
        if (!shape) shape = cache_add(reader, wanted, crm_gltf_read_solid(reader, definition));
        if (!shape || !crm_gltf_require(geometry, carom_shape_get_info(shape, &info))) return NULL;
        if (thicken(&info, &stretch))
            return is_sheared ? sheared(reader, geometry, shape, &stretch)
                              : scaled(reader, geometry, shape, snapped_to_uniform(crm_gltf_frame_of(&stretch).scale));
    } else if (scale.x > 0 && scale.z > 0) {
        return crm_gltf_read_plane(reader, definition, &stretch, is_sheared);
    }
    gltf_fail(geometry,
              "is flattened by its size or its scale of (%g, %g, %g); only a box, a cylinder or a mesh may be flat, "
              "and only along one axis",
              scale.x, scale.y, scale.z);
    return NULL;
}

static carom_shape *shared_mesh(gltf_reader *reader, const gltf_value *geometry, gltf_mesh_form form, shape_key wanted,
                                const gltf_transform *transform)
{
    carom_shape *const shape = cache_find(reader, wanted);
    return shape ? shape
                 : cache_add(reader, wanted,
                             crm_gltf_keep_shape(reader, crm_gltf_read_mesh(reader, geometry, form, transform)));
}

/* Colliders share one build of a mesh, unless their node shears or flattens it. A flat hull is built for each scale, so
 * that its thickness is not scaled. */
static carom_shape *mesh_shape(gltf_reader *reader, const gltf_value *geometry, bool is_hull, const gltf_frame *frame,
                               const gltf_transform *stretch)
{
    if (frame->shear > GLTF_DISTORTION_TOLERANCE || ref_min_part(frame->scale) == 0)
        return crm_gltf_keep_shape(
            reader, crm_gltf_read_mesh(reader, geometry, is_hull ? GLTF_ANY_HULL : GLTF_TRIANGLES, stretch));

    const bool by_node = !gltf_has(geometry, "mesh");
    const gltf_value source =
        crm_gltf_follow(geometry, by_node ? "node" : "mesh", by_node ? &reader->node_list : &reader->meshes);
    if (!source.json) return NULL;
    const ref_vec scale = gltf_mul(frame->scale, stretch->mirror);
    const gltf_mesh_form form = is_hull ? GLTF_SOLID_HULL : GLTF_TRIANGLES;
    carom_shape *const shape = shared_mesh(reader, geometry, form, key_of(source.json, form, UNSCALED), &GLTF_IDENTITY);
    if (shape || !gltf_is_good(reader->log)) return scaled(reader, geometry, shape, scale);
    return shared_mesh(reader, geometry, GLTF_ANY_HULL, key_of(source.json, GLTF_ANY_HULL, narrow(scale)), stretch);
}

carom_shape *crm_gltf_read_geometry(gltf_reader *reader, const gltf_node *node, const gltf_value *part)
{
    /* OMI names a shape in the part itself, and its meshes are types of shape. */
    const bool is_omi = reader->dialect.is_omi;
    if (!is_omi) crm_gltf_need(part, "geometry");
    const gltf_value geometry = is_omi ? *part : crm_gltf_member(part, "geometry", JSON_OBJECT);
    const gltf_frame frame = crm_gltf_frame_of(&node->transform);
    const gltf_transform stretch = crm_gltf_stretch_of(&node->transform);
    if (ref_length(frame.scale) == 0) return NULL;

    const int meshes = gltf_has(&geometry, "mesh") + gltf_has(&geometry, "node");
    if (meshes + gltf_has(&geometry, "shape") > 1) gltf_fail(&geometry, "must have only one of shape, mesh and node");
    if (meshes)
        return mesh_shape(reader, &geometry, crm_gltf_boolean(&geometry, "convexHull", false), &frame, &stretch);

    crm_gltf_need(&geometry, "shape");
    const gltf_value definition = crm_gltf_follow(&geometry, "shape", &reader->shapes);
    crm_gltf_need(&definition, "type");
    const char *const type = crm_gltf_string(&definition, "type", "");
    const bool is_hull = strcmp(type, "convex") == 0;
    if (!gltf_is_good(reader->log)) return NULL;
    if (!is_omi || !(is_hull || strcmp(type, "trimesh") == 0))
        return implicit_shape(reader, node, &geometry, &definition, &frame, stretch);

    const gltf_value parameters = crm_gltf_member(&definition, type, JSON_OBJECT);
    crm_gltf_need(&definition, type);
    crm_gltf_need(&parameters, "mesh");
    return gltf_is_good(reader->log) ? mesh_shape(reader, &parameters, is_hull, &frame, &stretch) : NULL;
}
