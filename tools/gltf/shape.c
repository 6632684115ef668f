/* A collider's geometry, with its node's stretch built in. A new kind of solid is a function and a row of the table. */
#include "gltf/reader.h"

#include <string.h>

/* Scales that differ by less than this share count as equal, and axes this near to square as square. Exporters'
 * rounding stays far below it. */
#define DISTORTION_TOLERANCE 1e-3

/* Half the width of a plane that has no size but cannot be a half space, m. Floats resolve 0.1 mm there. */
#define PLANE_REACH 1000.0

typedef struct shape_request {
    const gltf_value *parameters; /* may be absent */
    bool is_sheared;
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

static carom_status create_sphere(shape_request request, carom_shape **shape)
{
    return carom_shape_create_sphere(NULL, (float)read_length(request.parameters, "radius", 0.5), shape);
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
    return carom_shape_create_box(NULL, gltf_round_vec(ref_scale(gltf_vec(size), 0.5)), shape);
}

typedef struct taper {
    float bottom, top, half_height; /* a capsule's height is between its caps' centres */
} taper;

static taper read_taper(const gltf_value *parameters)
{
    if (gltf_has(parameters, "radius"))
        gltf_fail(parameters, "has the \"radius\" of an older draft, not radiusTop and radiusBottom");
    taper read;
    read.half_height = (float)gltf_non_negative(parameters, "height", 0.5) / 2;
    read.top = (float)gltf_non_negative(parameters, "radiusTop", 0.25);
    read.bottom = (float)gltf_non_negative(parameters, "radiusBottom", 0.25);
    if (read.top == 0 && read.bottom == 0) gltf_fail(parameters, "radiusTop and radiusBottom are both 0");
    if (fabsf(read.top - read.bottom) <= DISTORTION_TOLERANCE * read.top) read.bottom = read.top;
    return read;
}

static carom_status create_capsule(shape_request request, carom_shape **shape)
{
    const taper t = read_taper(request.parameters);
    return t.bottom == t.top ? carom_shape_create_capsule(NULL, t.top, t.half_height, shape)
                             : carom_shape_create_tapered_capsule(NULL, t.bottom, t.top, t.half_height, shape);
}

static carom_status create_cylinder(shape_request request, carom_shape **shape)
{
    read_length(request.parameters, "height", 0.5);
    const taper t = read_taper(request.parameters);
    return carom_shape_create_tapered_cylinder(NULL, t.bottom, t.top, t.half_height, shape);
}

static carom_status create_quad(const carom_vec3 corners[4], bool two_sided, carom_shape **shape)
{
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    carom_mesh_def def = carom_mesh_def_default();
    def.two_sided = two_sided;
    def.vertices = corners;
    def.vertex_count = 4;
    def.indices = indices;
    def.triangle_count = 2;
    return carom_shape_create_mesh(NULL, &def, shape);
}

/* The endless, one-sided kind is a half space. Any other is two triangles. */
static carom_status create_plane(shape_request request, const gltf_transform *stretch, carom_shape **shape)
{
    const gltf_value *const plane = request.parameters;
    const bool two_sided = gltf_boolean(plane, "doubleSided", false);
    if (!(two_sided || request.is_sheared || gltf_has(plane, "sizeX") || gltf_has(plane, "sizeZ")))
        return carom_shape_create_plane(NULL, shape);
    const double x = read_length(plane, "sizeX", 2 * PLANE_REACH / ref_length(stretch->axes[0])) / 2;
    const double z = read_length(plane, "sizeZ", 2 * PLANE_REACH / ref_length(stretch->axes[2])) / 2;
    const ref_vec flat[4] = {{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}};
    carom_vec3 corners[4];
    for (size_t i = 0; i < 4; i++) corners[i] = gltf_round_vec(gltf_transform_vector(stretch, flat[i]));
    return create_quad(corners, two_sided, shape);
}

static const struct shape_kind {
    const char *type;
    carom_status (*create)(shape_request request, carom_shape **shape); /* NULL for the plane, which is no solid */
} kinds[] = {
    {"sphere", create_sphere},     {"box", create_box}, {"capsule", create_capsule},
    {"cylinder", create_cylinder}, {"plane", NULL},
};

static const struct shape_kind *read_kind(const gltf_value *shape)
{
    gltf_need(shape, "type");
    const gltf_value type = gltf_member(shape, "type", JSON_STRING);
    const char *const name = json_string_value(type.json);
    if (!name) return NULL;
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(kinds[i].type, name) == 0) return &kinds[i];
    gltf_fail(&type, "\"%.40s\" is not a known type of shape", name);
    return NULL;
}

static bool is_near(double a, double b) { return fabs(a - b) <= DISTORTION_TOLERANCE * fmax(a, b); }

/* Evens out rounding, so that round shapes stay round. */
static ref_vec evened(ref_vec scale)
{
    if (is_near(scale.x, scale.z)) scale.z = scale.x;
    if (is_near(scale.x, scale.y)) scale.y = scale.x;
    return scale;
}

static carom_shape *scaled(const gltf_value *geometry, carom_shape *source, ref_vec scale)
{
    const carom_vec3 by = gltf_round_vec(scale);
    if (!source || (by.x == 1 && by.y == 1 && by.z == 1)) return source;
    carom_shape *shape = NULL;
    gltf_require(geometry, carom_shape_create_scaled(NULL, source, by, &shape));
    return scene_keep_shape(geometry->scene, shape);
}

/* The hull of a box's corners, or of the points that the library puts on a round shape that is stretched out of round.
 */
static carom_shape *sheared(const gltf_value *geometry, carom_shape *source, const gltf_transform *stretch)
{
    const ref_vec oval = {1, 1, 1.25}, back = {1, 1, 1 / oval.z};
    carom_shape_info info;
    if (!gltf_require(geometry, carom_shape_get_info(scaled(geometry, source, oval), &info))) return NULL;
    const bool is_box = info.kind == CAROM_SHAPE_BOX;
    const uint32_t count = is_box ? 8 : info.vertex_count;
    carom_vec3 points[CAROM_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < count; i++) {
        const carom_vec3 corner = {i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f, i & 4 ? 1.0f : -1.0f};
        const carom_vec3 p = is_box ? vec3_mul(info.half_extents, corner) : info.vertices[i];
        points[i] = gltf_round_vec(gltf_transform_vector(stretch, gltf_times((ref_vec){p.x, p.y, p.z}, back)));
    }
    carom_shape *shape = NULL;
    gltf_require(geometry, carom_shape_create_hull(NULL, points, count, &shape));
    return scene_keep_shape(geometry->scene, shape);
}

/* These take their node's scale by its absolute value. */
static carom_shape *implicit_shape(const gltf_reader *reader, const gltf_value *geometry, const gltf_frame *frame,
                                   gltf_transform stretch)
{
    gltf_need(geometry, "shape");
    const gltf_value definition = gltf_follow(geometry, "shape", &reader->shapes);
    const struct shape_kind *const kind = read_kind(&definition);
    if (!kind) return NULL;
    const ref_vec scale = frame->scale, mirror = stretch.mirror;
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        gltf_fail(geometry, "is flattened by a scale of (%g, %g, %g)", scale.x, scale.y, scale.z);
        return NULL;
    }
    const double signs[3] = {mirror.x, mirror.y, mirror.z};
    for (size_t i = 0; i < 3; i++) stretch.axes[i] = ref_scale(stretch.axes[i], signs[i]);

    const gltf_value parameters = gltf_member(&definition, kind->type, JSON_OBJECT);
    const shape_request request = {&parameters, frame->shear > DISTORTION_TOLERANCE};
    carom_shape *shape = NULL;
    gltf_require(geometry, kind->create ? kind->create(request, &shape) : create_plane(request, &stretch, &shape));
    shape = scene_keep_shape(reader->scene, shape);
    if (!kind->create || !scene_is_good(reader->scene)) return shape;
    return request.is_sheared ? sheared(geometry, shape, &stretch) : scaled(geometry, shape, evened(scale));
}

/* Colliders share one build of a mesh, unless a scale cannot say how it is stretched. */
static carom_shape *mesh_shape(gltf_reader *reader, const gltf_value *geometry, const gltf_frame *frame,
                               const gltf_transform *stretch)
{
    if (frame->shear > DISTORTION_TOLERANCE || frame->scale.x * frame->scale.y * frame->scale.z == 0)
        return scene_keep_shape(reader->scene, gltf_read_mesh(reader, geometry, stretch));

    const bool by_node = !gltf_has(geometry, "mesh");
    const gltf_value number = gltf_member(geometry, by_node ? "node" : "mesh", JSON_REAL);
    const size_t index = gltf_index(&number, by_node ? &reader->node_list : &reader->meshes);
    if (index == GLTF_NONE) return NULL;
    const size_t source = index + (by_node ? gltf_count(&reader->meshes) : 0);
    carom_shape **const built = &reader->mesh_shapes[2 * source + gltf_boolean(geometry, "convexHull", false)];
    if (!*built) *built = scene_keep_shape(reader->scene, gltf_read_mesh(reader, geometry, &GLTF_IDENTITY));
    return scaled(geometry, *built, gltf_times(frame->scale, stretch->mirror));
}

carom_shape *gltf_read_geometry(gltf_reader *reader, const gltf_value *geometry, const gltf_transform *transform)
{
    const gltf_frame frame = gltf_frame_of(transform);
    if (ref_length(frame.scale) == 0) return NULL;
    const int meshes = gltf_has(geometry, "mesh") + gltf_has(geometry, "node");
    if (meshes + gltf_has(geometry, "shape") > 1) gltf_fail(geometry, "must have only one of shape, mesh and node");
    const gltf_transform stretch = gltf_stretch_of(transform);
    return meshes ? mesh_shape(reader, geometry, &frame, &stretch) : implicit_shape(reader, geometry, &frame, stretch);
}
