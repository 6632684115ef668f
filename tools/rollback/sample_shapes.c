/* Builds the sample shapes, from coordinates that are exact in floats. */
#include "rollback/sample_shapes.h"

enum { SIDE = 7, CELLS = (SIDE - 1) * (SIDE - 1) };

static float height_at(uint32_t sample) { return 0.0625f * (float)(sample * sample % 5); }

static carom_material conveyor(void)
{
    carom_material material = carom_material_default();
    material.surface_velocity.x = 1;
    material.friction_mix = CAROM_MIX_MAXIMUM;
    return material;
}

static void create_prism(carom_shape **shape)
{
    enum { CORNERS = 19 };
    carom_vec3 points[2 * CORNERS];
    for (uint32_t i = 0; i < 2 * CORNERS; i++) {
        const float x = 0.125f * (float)(i % CORNERS) - 1;
        points[i] = (carom_vec3){x, i < CORNERS ? -0.25f : 0.5f, x * x};
    }
    carom_shape_create_hull(NULL, points, 2 * CORNERS, shape);
}

/* A soup keeps the sheet's first cell, and one triangle of every other cell. */
static void create_sheet(bool is_soup, carom_shape **shape)
{
    carom_vec3 vertices[SIDE * SIDE];
    uint32_t indices[6 * CELLS];
    uint16_t material_indices[2 * CELLS];
    for (uint32_t k = 0, at = 0; k < SIDE; k++)
        for (uint32_t i = 0; i < SIDE; i++, at++)
            vertices[at] = (carom_vec3){0.5f * (float)i, height_at(at), 0.5f * (float)k};
    carom_mesh_def def = carom_mesh_def_default();
    for (uint32_t triangle = 0; triangle < 2 * CELLS; triangle++) {
        if (is_soup && triangle > 1 && triangle % 4) continue;
        const uint32_t cell = triangle / 2, first = cell + cell / (SIDE - 1), last = first + SIDE + 1;
        uint32_t *const corners = indices + 3 * def.triangle_count;
        corners[0] = first;
        corners[1] = triangle % 2 ? last : last - 1;
        corners[2] = triangle % 2 ? first + 1 : last;
        material_indices[def.triangle_count++] = triangle % 3 ? CAROM_NO_MATERIAL : 0;
    }
    if (is_soup) indices[6] = indices[7];
    const carom_material material = conveyor();
    def.vertices = vertices;
    def.vertex_count = SIDE * SIDE;
    def.indices = indices;
    def.two_sided = is_soup;
    def.material_indices = is_soup ? NULL : material_indices;
    def.materials = &material;
    def.material_count = is_soup ? 0 : 1;
    carom_shape_create_mesh(NULL, &def, shape);
}

static void create_mirrored(carom_shape **shape)
{
    static const carom_vec3 corners[] = {{-0.5f, 0, -0.25f}, {0.5f, 0, -0.25f}, {0, 0, 0.5f}, {0, 0.5f, 0}};
    static const uint32_t faces[] = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
    carom_mesh_def def = carom_mesh_def_default();
    def.vertices = corners;
    def.indices = faces;
    def.vertex_count = def.triangle_count = 4;
    carom_shape *source = NULL;
    if (carom_shape_create_mesh(NULL, &def, &source) == CAROM_OK)
        carom_shape_create_scaled(NULL, source, (carom_vec3){-2, 1.5f, 3}, shape);
    carom_shape_release(source);
}

static void create_field(carom_shape **shape)
{
    enum { COUNT_X = SIDE + 1, FIELD_CELLS = SIDE * (SIDE - 1) };
    float heights[COUNT_X * SIDE];
    uint16_t material_indices[FIELD_CELLS];
    for (uint32_t i = 0; i < COUNT_X * SIDE; i++) heights[i] = height_at(i);
    for (uint32_t i = 0; i < FIELD_CELLS; i++)
        material_indices[i] = i == 6 || i == 13 || i == 17 ? CAROM_HOLE : i % 2 ? CAROM_NO_MATERIAL : 0;
    const carom_material material = conveyor();
    carom_height_field_def def = carom_height_field_def_default();
    def.count_x = COUNT_X;
    def.count_z = SIDE;
    def.spacing_x = def.spacing_z = 0.5f;
    def.heights = heights;
    def.material_indices = material_indices;
    def.materials = &material;
    def.material_count = 1;
    carom_shape_create_height_field(NULL, &def, shape);
}

carom_shape *sample_shape(sample_kind kind)
{
    carom_shape *shape = NULL;
    switch (kind) {
    case SAMPLE_SPHERE: carom_shape_create_sphere(NULL, 0.5f, &shape); break;
    case SAMPLE_CAPSULE: carom_shape_create_capsule(NULL, 0.25f, 0.5f, &shape); break;
    case SAMPLE_BOX: carom_shape_create_box(NULL, (carom_vec3){0.5f, 0.25f, 0.75f}, &shape); break;
    case SAMPLE_CONE: carom_shape_create_tapered_cylinder(NULL, 0.5f, 0, 0.25f, &shape); break;
    case SAMPLE_TAPERED_CAPSULE: carom_shape_create_tapered_capsule(NULL, 0.25f, 0.5f, 0.375f, &shape); break;
    case SAMPLE_PLANE: carom_shape_create_plane(NULL, &shape); break;
    case SAMPLE_HULL: create_prism(&shape); break;
    case SAMPLE_MIRRORED: create_mirrored(&shape); break;
    case SAMPLE_FIELD: create_field(&shape); break;
    default: create_sheet(kind == SAMPLE_SOUP, &shape); break;
    }
    return shape;
}
