/* Implicit shapes. A new kind of solid is a function and a row of the table. */
#include "gltf/reader.h"

#include <string.h>

/* Half the width of a plane that has no size but cannot be a half space, m. Floats resolve 0.1 mm there. */
#define PLANE_HALF_WIDTH 1000.0

static double read_length(const gltf_value *parameters, const char *key, double fallback)
{
    const gltf_value member = crm_gltf_at(parameters, key);
    const double length = crm_gltf_number(parameters, key, fallback);
    if (length <= 0) gltf_fail(&member, "is %g, but must be positive", length);
    return length;
}

static float half_of(double length) { return fmaxf((float)length / 2, CAROM_MIN_LENGTH); }

static carom_status create_sphere(const gltf_value *parameters, const gltf_reader *reader, carom_shape **shape)
{
    (void)reader;
    return carom_shape_create_sphere(NULL, (float)read_length(parameters, "radius", 0.5), shape);
}

static carom_status create_box(const gltf_value *parameters, const gltf_reader *reader, carom_shape **shape)
{
    (void)reader;
    double size[3] = {1, 1, 1};
    crm_gltf_numbers(parameters, "size", size, 3);
    const gltf_value sizes = crm_gltf_at(parameters, "size");
    for (size_t i = 0; i < 3; i++) {
        const gltf_value item = crm_gltf_item(&sizes, i, JSON_REAL);
        if (size[i] < 0) gltf_fail(&item, "is %g, but must not be negative", size[i]);
    }
    return carom_shape_create_box(NULL, (carom_vec3){half_of(size[0]), half_of(size[1]), half_of(size[2])}, shape);
}

typedef struct radii {
    float bottom, top;
} radii;

/* Godot writes one radius. */
static radii read_radii(const gltf_value *parameters, bool is_omi)
{
    if (!is_omi && gltf_has(parameters, "radius"))
        gltf_refuse(parameters, "has the \"radius\" of an older draft, not radiusTop and radiusBottom");
    const double radius = read_length(parameters, "radius", is_omi ? 0.5 : 0.25);
    radii read;
    read.top = (float)crm_gltf_non_negative(parameters, "radiusTop", radius);
    read.bottom = (float)crm_gltf_non_negative(parameters, "radiusBottom", radius);
    if (read.top == 0 && read.bottom == 0) gltf_fail(parameters, "radiusTop and radiusBottom are both 0");
    if (fabsf(read.top - read.bottom) <= GLTF_DISTORTION_TOLERANCE * read.top) read.bottom = read.top;
    return read;
}

/* The height is between the caps' centres, except beside Godot's one radius, where it is from end to end. Blender
 * writes a negative one for a capsule that is wider than it is tall, and simulates a sphere. */
static carom_status create_capsule(const gltf_value *parameters, const gltf_reader *reader, carom_shape **shape)
{
    const radii r = read_radii(parameters, reader->dialect.is_omi);
    const bool is_whole = gltf_has(parameters, "radius");
    const double fallback = is_whole ? 2 : reader->dialect.is_omi ? 1 : 0.5;
    const double height =
        (reader->exporter == GLTF_BLENDER ? crm_gltf_number : crm_gltf_non_negative)(parameters, "height", fallback);
    const float half_height = fmaxf(0, (float)height / 2 - (is_whole ? r.top : 0));
    return r.bottom == r.top ? carom_shape_create_capsule(NULL, r.top, half_height, shape)
                             : carom_shape_create_tapered_capsule(NULL, r.bottom, r.top, half_height, shape);
}

static carom_status create_cylinder(const gltf_value *parameters, const gltf_reader *reader, carom_shape **shape)
{
    const float half_height = half_of(crm_gltf_non_negative(parameters, "height", reader->dialect.is_omi ? 2 : 0.5));
    const radii r = read_radii(parameters, reader->dialect.is_omi);
    return carom_shape_create_tapered_cylinder(NULL, r.bottom, r.top, half_height, shape);
}

static const struct {
    const char *type;
    carom_status (*create)(const gltf_value *parameters, const gltf_reader *reader, carom_shape **shape);
} kinds[] = {
    {"sphere", create_sphere}, {"box", create_box}, {"capsule", create_capsule}, {"cylinder", create_cylinder}};

carom_shape *crm_gltf_read_solid(gltf_reader *reader, const gltf_value *definition)
{
    const gltf_value type = crm_gltf_at(definition, "type");
    const char *const name = crm_gltf_string(definition, "type", "");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(kinds[i].type, name) != 0) continue;
        const gltf_value parameters = crm_gltf_member(definition, name, JSON_OBJECT);
        for (size_t k = 0; k < sizeof kinds / sizeof *kinds && !parameters.json; k++)
            if (gltf_has(definition, kinds[k].type))
                gltf_fail(&type, "is \"%s\", but the sizes given are a %s's", name, kinds[k].type);
        carom_shape *shape = NULL;
        crm_gltf_require(&parameters, kinds[i].create(&parameters, reader, &shape));
        return crm_gltf_keep_shape(reader, shape);
    }
    if (reader->exporter == GLTF_GODOT && !*name)
        gltf_refuse(&type, "is empty, as Godot cannot export a WorldBoundaryShape3D, HeightMapShape3D or "
                           "SeparationRayShape3D; use a box or a ConcavePolygonShape3D");
    gltf_refuse(&type, "\"%.40s\" is not a known type of shape", name);
    return NULL;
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
carom_shape *crm_gltf_read_plane(gltf_reader *reader, const gltf_value *definition, const gltf_transform *stretch,
                                 bool is_sheared)
{
    const gltf_value plane = crm_gltf_member(definition, "plane", JSON_OBJECT);
    const bool two_sided = crm_gltf_boolean(&plane, "doubleSided", false);
    const bool is_half_space = !(two_sided || is_sheared || gltf_has(&plane, "sizeX") || gltf_has(&plane, "sizeZ"));
    const double x = read_length(&plane, "sizeX", 2 * PLANE_HALF_WIDTH / ref_length(stretch->axes[0])) / 2;
    const double z = read_length(&plane, "sizeZ", 2 * PLANE_HALF_WIDTH / ref_length(stretch->axes[2])) / 2;
    const ref_vec flat[4] = {{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}};
    carom_vec3 corners[4];
    for (size_t i = 0; i < 4; i++) corners[i] = narrow(crm_gltf_transform_vector(stretch, flat[i]));
    carom_shape *shape = NULL;
    crm_gltf_require(&plane,
                     is_half_space ? carom_shape_create_plane(NULL, &shape) : create_quad(corners, two_sided, &shape));
    return crm_gltf_keep_shape(reader, shape);
}
