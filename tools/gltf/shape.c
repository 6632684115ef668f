/* A collider's geometry, with its node's scale built in. A new kind of shape is a function and a row of the table. */
#include "gltf/reader.h"

#include <string.h>

/* Scales that differ by less than this share count as equal, and axes this near to square as square. Exporters'
 * rounding stays far below it. */
#define DISTORTION_TOLERANCE 1e-3

typedef struct shape_request {
    const gltf_value *geometry;   /* what to blame for the scale */
    const gltf_value *parameters; /* may be absent */
    ref_vec scale;
} shape_request;

static void check_length(const gltf_value *at, double length)
{
    if (length <= 0) gltf_fail(at, "is %g, but must be positive", length);
}

static double read_length(const gltf_value *parameters, const char *key, double fallback)
{
    const gltf_value member = gltf_at(parameters, key);
    const double length = gltf_number(parameters, key, fallback);
    check_length(&member, length);
    return length;
}

static double uniform_scale(shape_request request)
{
    const ref_vec s = request.scale;
    const double largest = fmax(s.x, fmax(s.y, s.z)), smallest = fmin(s.x, fmin(s.y, s.z));
    if (largest - smallest > DISTORTION_TOLERANCE * largest)
        gltf_fail(request.geometry, "a %s with non-uniform scale (%g, %g, %g) is not supported yet; apply the scale",
                  request.parameters->key, s.x, s.y, s.z);
    return largest;
}

static carom_status create_sphere(shape_request request, carom_shape **shape)
{
    const double radius = read_length(request.parameters, "radius", 0.5);
    return carom_shape_create_sphere(NULL, (float)(radius * uniform_scale(request)), shape);
}

static carom_status create_box(shape_request request, carom_shape **shape)
{
    double size[3] = {1, 1, 1};
    gltf_numbers(request.parameters, "size", size, 3);
    const gltf_value sizes = gltf_at(request.parameters, "size");
    for (size_t i = 0; i < 3; i++) {
        const gltf_value item = gltf_item(&sizes, i, JSON_REAL);
        check_length(&item, size[i]);
    }
    const ref_vec half_extents = ref_scale(gltf_times(gltf_vec(size), request.scale), 0.5);
    return carom_shape_create_box(NULL, gltf_round_vec(half_extents), shape);
}

static carom_status create_capsule(shape_request request, carom_shape **shape)
{
    const gltf_value *const capsule = request.parameters;
    if (gltf_has(capsule, "radius"))
        gltf_fail(capsule, "has the \"radius\" of an older draft, not radiusTop and radiusBottom");
    const double height = gltf_non_negative(capsule, "height", 0.5); /* between the caps' centres */
    const double top = gltf_non_negative(capsule, "radiusTop", 0.25);
    const double bottom = gltf_non_negative(capsule, "radiusBottom", 0.25);
    if (fabs(top - bottom) > DISTORTION_TOLERANCE * top)
        gltf_fail(capsule, "a tapered capsule (radii %g and %g) is not supported yet", top, bottom);
    const double scale = uniform_scale(request);
    return carom_shape_create_capsule(NULL, (float)(top * scale), (float)(height * scale / 2), shape);
}

static const struct shape_kind {
    const char *type;
    carom_status (*create)(shape_request request, carom_shape **shape); /* NULL if it is not supported */
} kinds[] = {
    {"sphere", create_sphere}, {"box", create_box}, {"capsule", create_capsule}, {"cylinder", NULL}, {"plane", NULL},
};

static const struct shape_kind *read_kind(const gltf_value *shape)
{
    gltf_need(shape, "type");
    const gltf_value type = gltf_member(shape, "type", JSON_STRING);
    const char *const name = json_string_value(type.json);
    if (!name) return NULL;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(kinds[i].type, name) != 0) continue;
        if (kinds[i].create) return &kinds[i];
        gltf_fail(&type, "%s shapes are not supported yet", name);
        return NULL;
    }
    gltf_fail(&type, "\"%.40s\" is not a known type of shape", name);
    return NULL;
}

/* Older files name a node that holds the mesh. */
static void refuse_mesh(const gltf_value *geometry)
{
    const gltf_value mesh = gltf_at(geometry, gltf_has(geometry, "mesh") ? "mesh" : "node");
    if (mesh.json)
        gltf_fail(&mesh, "%s colliders are not supported yet",
                  gltf_boolean(geometry, "convexHull", false) ? "convex hull" : "triangle mesh");
}

carom_shape *gltf_read_geometry(const gltf_reader *reader, const gltf_value *geometry, const gltf_frame *frame)
{
    const ref_vec scale = frame->scale;
    if (scale.x == 0 && scale.y == 0 && scale.z == 0) return NULL;

    refuse_mesh(geometry);
    gltf_need(geometry, "shape");
    const gltf_value definition = gltf_follow(geometry, "shape", &reader->shapes);
    const struct shape_kind *const kind = read_kind(&definition);
    if (!kind) return NULL;
    if (scale.x == 0 || scale.y == 0 || scale.z == 0)
        gltf_fail(geometry, "is flattened by a scale of (%g, %g, %g)", scale.x, scale.y, scale.z);
    if (frame->shear > DISTORTION_TOLERANCE)
        gltf_fail(geometry,
                  "a sheared %s, as from turning it under a parent of non-uniform scale, is not supported yet",
                  kind->type);

    const gltf_value parameters = gltf_member(&definition, kind->type, JSON_OBJECT);
    carom_shape *shape = NULL;
    gltf_require(geometry, kind->create((shape_request){geometry, &parameters, scale}, &shape));
    return scene_keep_shape(reader->scene, shape);
}
