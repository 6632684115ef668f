/* Builds Carom's shapes from the data that Godot gives. */
#include "server.h"

#include <float.h>

/* Godot allows flat boxes and hulls. They get this half thickness, m. */
static const float MIN_HALF_EXTENT = 1e-3f;
/* A large hull needs more: this part of its distance from the origin. */
static const float MIN_HULL_THICKNESS = 3e-5f;
/* On a rigid body, a separation ray is a capsule of this radius for its length. */
static const float RAY_RADIUS = 0.02f;

static gd_rid create(gd_ShapeType type)
{
    shape *const s = allocate(1, sizeof *s);
    s->type = type;
    return s->rid = rid_create(SHAPE, s);
}

gd_rid server_world_boundary_shape_create(void) { return create(SHAPE_WORLD_BOUNDARY); }
gd_rid server_separation_ray_shape_create(void) { return create(SHAPE_SEPARATION_RAY); }
gd_rid server_sphere_shape_create(void) { return create(SHAPE_SPHERE); }
gd_rid server_box_shape_create(void) { return create(SHAPE_BOX); }
gd_rid server_capsule_shape_create(void) { return create(SHAPE_CAPSULE); }
gd_rid server_cylinder_shape_create(void) { return create(SHAPE_CYLINDER); }
gd_rid server_convex_polygon_shape_create(void) { return create(SHAPE_CONVEX_POLYGON); }
gd_rid server_concave_polygon_shape_create(void) { return create(SHAPE_CONCAVE_POLYGON); }
gd_rid server_heightmap_shape_create(void) { return create(SHAPE_HEIGHTMAP); }

gd_rid server_custom_shape_create(void)
{
    GD_ERROR("Carom has no custom shapes.");
    return 0;
}

static float number_in(const shape *s, const char *key)
{
    gd_variant entry = gd_entry(&s->data, key);
    const float value = (float)gd_to_float(&entry);
    gd.variant_destroy(&entry);
    return value;
}

static float at_least(float value, float least) { return value >= 0 && value < least ? least : value; }

static carom_status build_plane(shape *s)
{
    gd_plane plane;
    if (!gd_unwrap(&s->data, GD(PLANE), &plane)) return CAROM_OK;
    s->offset =
        (gd_transform){basis_with_y(plane.normal), scaled(unit(plane.normal), plane.distance / length(plane.normal))};
    return carom_shape_create_plane(NULL, &s->built);
}

static carom_status build_ray(shape *s)
{
    s->ray_length = number_in(s, "length");
    s->slides_on_slope = number_in(s, "slide_on_slope") != 0;
    if (s->ray_length == 0) return CAROM_OK;
    s->offset = (gd_transform){basis_with_y((carom_vec3){0, 0, 1}), {0, 0, s->ray_length / 2}};
    return carom_shape_create_capsule(NULL, RAY_RADIUS * s->ray_length, (0.5f - RAY_RADIUS) * s->ray_length, &s->built);
}

static carom_status build_box(shape *s)
{
    carom_vec3 half;
    if (!gd_unwrap(&s->data, GD(VECTOR3), &half)) return CAROM_OK;
    half = (carom_vec3){at_least(half.x, MIN_HALF_EXTENT), at_least(half.y, MIN_HALF_EXTENT),
                        at_least(half.z, MIN_HALF_EXTENT)};
    return carom_shape_create_box(NULL, half, &s->built);
}

static carom_status build_hull(shape *s)
{
    size_t count;
    const carom_vec3 *const points = gd_items(&s->data, GD(PACKED_VECTOR3_ARRAY), &count);
    if (!count || !carom_shape_create_hull(NULL, points, count, &s->built)) return CAROM_OK;
    /* The points may be flat, so each becomes a small octahedron. */
    float radius = MIN_HALF_EXTENT;
    for (size_t i = 0; i < count; i++) radius = fmaxf(radius, MIN_HULL_THICKNESS * length(points[i]));
    carom_vec3 *const spread = allocate(6 * count, sizeof *spread);
    for (size_t i = 0; i < 6 * count; i++)
        spread[i] = add(points[i / 6], scaled(IDENTITY.basis.rows[i % 3], i % 2 ? radius : -radius));
    const carom_status status = carom_shape_create_hull(NULL, spread, 6 * count, &s->built);
    free(spread);
    return status;
}

static carom_status build_mesh(shape *s)
{
    carom_mesh_def def = carom_mesh_def_default();
    s->faces_owner = gd_entry(&s->data, "faces");
    def.vertices = s->faces = gd_items(&s->faces_owner, GD(PACKED_VECTOR3_ARRAY), &def.vertex_count);
    def.two_sided = s->hits_backs = number_in(s, "backface_collision") != 0;
    def.triangle_count = def.vertex_count / 3;
    if (def.vertex_count % 3)
        GD_ERROR("A concave shape has %zu points, but needs three for each face.", def.vertex_count);
    if (!def.vertex_count || def.vertex_count % 3) return CAROM_OK;
    /* Godot's faces are clockwise. */
    uint32_t *const indices = allocate(def.vertex_count, sizeof *indices);
    for (uint32_t i = 0; i < def.vertex_count; i++) indices[i] = i + 2 - 2 * (i % 3);
    def.indices = indices;
    const carom_status status = carom_shape_create_mesh(NULL, &def, &s->built);
    free(indices);
    return status;
}

/* Godot splits each cell along the other diagonal, so the field is turned a quarter about y. */
static carom_status build_field(shape *s, const float *given, uint32_t width, uint32_t depth)
{
    const size_t count = (size_t)width * depth;
    float *const heights = allocate(count, sizeof *heights);
    uint16_t *const cells = allocate(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) cells[i] = CAROM_NO_MATERIAL;
    for (size_t k = 0; k < width; k++) {
        for (size_t i = 0; i < depth; i++) {
            const float height = given[(depth - 1 - i) * width + k];
            const bool is_hole = !(fabsf(height) < FLT_MAX);
            heights[k * depth + i] = is_hole ? 0 : height;
            for (size_t corner = 0; is_hole && corner < 4; corner++) {
                const size_t cell_i = i - corner % 2, cell_k = k - corner / 2;
                if (cell_i < depth - 1 && cell_k < width - 1) cells[cell_k * (depth - 1) + cell_i] = CAROM_HOLE;
            }
        }
    }
    carom_height_field_def def = carom_height_field_def_default();
    def.count_x = depth;
    def.count_z = width;
    def.heights = heights;
    def.material_indices = cells;
    s->offset =
        (gd_transform){{{{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}}, {(1 - (float)width) / 2, 0, ((float)depth - 1) / 2}};
    s->hits_backs = true;
    const carom_status status = carom_shape_create_height_field(NULL, &def, &s->built);
    free(heights);
    free(cells);
    return status;
}

static carom_status build_height_map(shape *s)
{
    gd_variant entry = gd_entry(&s->data, "heights");
    size_t count;
    const float *const heights = gd_items(&entry, GD(PACKED_FLOAT32_ARRAY), &count);
    const double width = number_in(s, "width"), depth = number_in(s, "depth");
    carom_status status = CAROM_OK;
    if (width >= 2 && depth >= 2 && floor(width) * floor(depth) == (double)count)
        status = build_field(s, heights, (uint32_t)width, (uint32_t)depth);
    else
        GD_ERROR("A height map of %g by %g has %zu heights. It needs one for each point, and 2 by 2 or more.", width,
                 depth, count);
    gd.variant_destroy(&entry);
    return status;
}

static carom_status build(shape *s)
{
    const float radius = s->type == SHAPE_SPHERE ? (float)gd_to_float(&s->data) : number_in(s, "radius");
    const float half_height = number_in(s, "height") / 2;
    switch (s->type) {
    case SHAPE_WORLD_BOUNDARY: return build_plane(s);
    case SHAPE_SEPARATION_RAY: return build_ray(s);
    case SHAPE_SPHERE: return carom_shape_create_sphere(NULL, radius, &s->built);
    case SHAPE_BOX: return build_box(s);
    case SHAPE_CAPSULE: return carom_shape_create_capsule(NULL, radius, fmaxf(half_height - radius, 0), &s->built);
    case SHAPE_CYLINDER:
        return carom_shape_create_cylinder(NULL, radius, at_least(half_height, MIN_HALF_EXTENT), &s->built);
    case SHAPE_CONVEX_POLYGON: return build_hull(s);
    case SHAPE_CONCAVE_POLYGON: return build_mesh(s);
    default: return build_height_map(s);
    }
}

gd_transform shape_offset(shape *s)
{
    if (!s->is_built) {
        s->is_built = true;
        s->offset = IDENTITY;
        if (!gd_is_nil(&s->data) && build(s)) GD_ERROR("A shape is left out. %s", carom_last_error());
    }
    return s->offset;
}

carom_shape *shape_instantiate(shape *s, carom_vec3 scale)
{
    shape_offset(s);
    carom_shape *instance = NULL;
    if (!s->built || is_zero(sub(scale, ONE)) || s->type == SHAPE_WORLD_BOUNDARY)
        carom_shape_retain(instance = s->built);
    else if (carom_shape_create_scaled(NULL, s->built, scale, &instance))
        GD_ERROR("A scaled shape is left out. %s", carom_last_error());
    return instance;
}

static void replace_data(shape *s, gd_variant data)
{
    gd_replace(&s->data, data);
    gd_replace(&s->faces_owner, (gd_variant){0});
    carom_shape_release(s->built);
    s->built = NULL;
    s->is_built = false;
}

void shape_set_data(shape *s, const gd_variant *data)
{
    replace_data(s, gd_copy(data));
    for (attachment *user = s->first_user; user; user = user->next_user) attachment_changed(user);
}

gd_variant shape_get_data(shape *s) { return gd_copy(&s->data); }

void shape_free(shape *s)
{
    while (s->first_user) {
        object *const owner = s->first_user->owner;
        for (size_t i = owner->shapes.count; i-- > 0;)
            if (owner->shapes.items[i]->shape == s) object_remove_shape(owner, (int32_t)i);
    }
    replace_data(s, (gd_variant){0});
    free(s);
}
