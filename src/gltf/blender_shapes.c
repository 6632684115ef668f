/* Primitives as Blender simulates them. It fits each to the size of its object's bounding box, and centres it on the
 * origin. The add-on writes one that reaches the farthest vertex, which is larger unless the mesh is that primitive. */
#include "gltf/reader.h"

#include <string.h>

typedef struct mesh_bounds {
    ref_vec half;  /* of the box's size */
    ref_vec reach; /* from the origin */
} mesh_bounds;

static ref_vec larger(ref_vec a, ref_vec b) { return (ref_vec){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)}; }

/* From the ranges that glTF requires of positions. Returns whether the node shows a mesh that has them. */
static bool read_bounds(gltf_reader *reader, const gltf_node *node, mesh_bounds *bounds)
{
    const gltf_value mesh = crm_gltf_follow(&node->value, "mesh", &reader->meshes);
    const gltf_value primitives = crm_gltf_member(&mesh, "primitives", JSON_ARRAY);
    ref_vec below = {-INFINITY, -INFINITY, -INFINITY}, above = below;
    for (size_t i = 0; i < gltf_count(&primitives); i++) {
        const gltf_value primitive = crm_gltf_item(&primitives, i, JSON_OBJECT);
        const gltf_value attributes = crm_gltf_member(&primitive, "attributes", JSON_OBJECT);
        const gltf_value positions = crm_gltf_follow(&attributes, "POSITION", &reader->accessors);
        double min[3], max[3];
        if (!crm_gltf_spend(reader, &mesh, GLTF_OBJECT_WORK) || !crm_gltf_numbers(&positions, "min", min, 3) ||
            !crm_gltf_numbers(&positions, "max", max, 3))
            return false;
        below = larger(below, ref_scale(gltf_vec(min), -1));
        above = larger(above, gltf_vec(max));
    }
    *bounds = (mesh_bounds){ref_scale(ref_add(below, above), 0.5), larger(below, above)};
    return gltf_count(&primitives) > 0;
}

/* A plane's box, or a circle's cylinder, is a sheet. */
static float with_thickness(double half) { return (float)(half < CAROM_MIN_LENGTH ? GLTF_SHEET_THICKNESS / 2 : half); }

/* Each makes no shape if the file's size is not the one that the add-on takes from these bounds: the author set it. */

static carom_status fit_sphere(const gltf_value *sphere, mesh_bounds b, ref_vec scale, carom_shape **shape)
{
    const double written = crm_gltf_number(sphere, "radius", 0), nearest = fmax(b.reach.x, fmax(b.reach.y, b.reach.z));
    if (!gltf_is_near(written, fmin(fmax(written, nearest), ref_length(b.reach)))) return CAROM_OK;
    return carom_shape_create_sphere(NULL, (float)(fmax(b.half.x, fmax(b.half.y, b.half.z)) * scale.x), shape);
}

static carom_status fit_box(const gltf_value *box, mesh_bounds b, ref_vec scale, carom_shape **shape)
{
    double size[3] = {1, 1, 1};
    crm_gltf_numbers(box, "size", size, 3);
    if (!gltf_is_near(size[0], 2 * b.reach.x) || !gltf_is_near(size[1], 2 * b.reach.y) ||
        !gltf_is_near(size[2], 2 * b.reach.z))
        return CAROM_OK;
    const ref_vec half = gltf_mul(b.half, scale);
    return carom_shape_create_box(
        NULL, (carom_vec3){with_thickness(half.x), with_thickness(half.y), with_thickness(half.z)}, shape);
}

/* A capsule's scale along its axis stretches only its straight part. */
static carom_status fit_round(const gltf_value *round, bool is_capsule, mesh_bounds b, ref_vec scale,
                              carom_shape **shape)
{
    const double bottom = crm_gltf_number(round, "radiusBottom", 0), top = crm_gltf_number(round, "radiusTop", 0);
    const double height = crm_gltf_number(round, "height", 0) + (is_capsule ? 2 * bottom : 0);
    if (!gltf_is_near(bottom, fmax(b.reach.x, b.reach.z)) || !gltf_is_near(height, 2 * b.reach.y) ||
        !(top == bottom || (top == 0 && !is_capsule)) || !gltf_is_near(scale.x, scale.z))
        return CAROM_OK;
    const double fitted = fmax(b.half.x, b.half.z);
    const float radius = (float)(fitted * scale.x);
    if (is_capsule)
        return carom_shape_create_capsule(NULL, radius, (float)(fmax(b.half.y - fitted, 0) * scale.y), shape);
    return carom_shape_create_tapered_cylinder(NULL, radius, top == 0 ? 0 : radius, with_thickness(b.half.y * scale.y),
                                               shape);
}

carom_shape *crm_gltf_fit_blender_shape(gltf_reader *reader, const gltf_node *node, const gltf_value *definition,
                                        ref_vec scale)
{
    const char *const type = crm_gltf_string(definition, "type", "");
    const gltf_value parameters = crm_gltf_member(definition, type, JSON_OBJECT);
    const bool is_capsule = strcmp(type, "capsule") == 0;
    mesh_bounds bounds;
    carom_shape *shape = NULL;
    if (!read_bounds(reader, node, &bounds)) return NULL;
    if (strcmp(type, "sphere") == 0) crm_gltf_require(&parameters, fit_sphere(&parameters, bounds, scale, &shape));
    if (strcmp(type, "box") == 0) crm_gltf_require(&parameters, fit_box(&parameters, bounds, scale, &shape));
    if (is_capsule || strcmp(type, "cylinder") == 0)
        crm_gltf_require(&parameters, fit_round(&parameters, is_capsule, bounds, scale, &shape));
    return shape ? crm_gltf_keep_shape(reader, shape) : NULL;
}
