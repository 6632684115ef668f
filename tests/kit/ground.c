/* Builds the tests' meshes, height fields and tiled ground. */
#include "kit/ground.h"

#include <stdlib.h>

const uint32_t cube_indices[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                   2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};

double level(double x, double z) { return 0 * x * z; }

carom_shape *mesh_of(const carom_vec3 *vertices, size_t vertex_count, const uint32_t *indices, size_t triangle_count)
{
    carom_mesh_def def = carom_mesh_def_default();
    def.vertices = vertices;
    def.vertex_count = vertex_count;
    def.indices = indices;
    def.triangle_count = triangle_count;
    carom_shape *shape = NULL;
    OK(carom_shape_create_mesh(NULL, &def, &shape));
    return shape;
}

/* No two triangles share a vertex, as in a flat-shaded model. */
carom_shape *grid_mesh(int cells, double half, height_function *height)
{
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    const int count = 6 * cells * cells;
    carom_vec3 *const vertices = malloc(count * sizeof *vertices);
    uint32_t *const indices = malloc(count * sizeof *indices);
    for (int at = 0; at < count; at++) {
        const int i = at / 6 % cells + steps[at % 6][0], k = at / 6 / cells + steps[at % 6][1];
        const double x = half * (2.0 * i / cells - 1), z = half * (2.0 * k / cells - 1);
        vertices[at] = narrow((vec){x, height(x, z), z});
        indices[at] = at;
    }
    carom_shape *const shape = mesh_of(vertices, count, indices, count / 3);
    free(vertices);
    free(indices);
    return shape;
}

carom_shape *grid_field(int cells, double half, height_function *height, vec centre, const uint16_t *cell_materials)
{
    const int side = cells + 1;
    const double spacing = 2 * half / cells;
    float *const heights = malloc(sizeof *heights * side * side);
    for (int k = 0; k < side; k++)
        for (int i = 0; i < side; i++)
            heights[k * side + i] = (float)height(centre.x - half + i * spacing, centre.z - half + k * spacing);
    carom_height_field_def def = carom_height_field_def_default();
    def.count_x = def.count_z = side;
    def.spacing_x = def.spacing_z = (float)spacing;
    def.heights = heights;
    def.material_indices = cell_materials;
    carom_shape *shape = NULL;
    OK(carom_shape_create_height_field(NULL, &def, &shape));
    free(heights);
    return shape;
}

void cube_corners(vec half, vec centre, carom_vec3 corners[8])
{
    for (int i = 0; i < 8; i++)
        corners[i] = narrow(
            ref_add(centre, (vec){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z}));
}

carom_shape *box_mesh(vec half)
{
    carom_vec3 corners[8];
    cube_corners(half, ZERO, corners);
    return mesh_of(corners, 8, cube_indices, 12);
}

/* A little narrower below, so that it is not a box. */
static carom_shape *block_hull(vec half)
{
    carom_vec3 corners[8];
    cube_corners(half, ZERO, corners);
    for (int i = 0; i < 8; i++) corners[i].z *= i & 2 ? 1 : 0.9f;
    carom_shape *shape = NULL;
    OK(carom_shape_create_hull(NULL, corners, 8, &shape));
    return shape;
}

body reshape(body b, carom_shape *shape)
{
    carom_collider_def def = carom_collider_def_default();
    OK(carom_collider_get_def(b.world, b.collider, &def));
    def.shape = shape;
    OK(carom_collider_set_def(b.world, b.collider, &def));
    carom_shape_release(shape);
    return b;
}

carom_shape *shape_of_kind(int kind, double size)
{
    const float s = (float)size;
    carom_shape *shape = NULL;
    switch (kind) {
    case A_BALL: return shape_of(ball(size));
    case A_CAPSULE: return shape_of(capsule(0.75 * size, 0.25 * size));
    case A_BOX: return shape_of(cube(size));
    case A_HULL: return block_hull((vec){size, size, size});
    case A_CYLINDER: OK(carom_shape_create_cylinder(NULL, s, s, &shape)); return shape;
    case A_TAPERED_CAPSULE:
        OK(carom_shape_create_tapered_capsule(NULL, 0.7f * s, 0.4f * s, 0.3f * s, &shape));
        return shape;
    default: return box_mesh((vec){size, size, size});
    }
}

static void add_piece(carom_world *world, carom_shape *shape, vec at, ref_quat turn, double e, double mu)
{
    ADD_SHAPE(world, shape, CAROM_STATIC, ref_rotate(turn, at), .turn = turn, .e = e, .mu = mu);
}

void add_ground(carom_world *world, int kind, int cells, double half, ref_quat turn, double e, double mu)
{
    if (kind == MESH_GROUND) add_piece(world, grid_mesh(cells, half, level), ZERO, turn, e, mu);
    if (kind == FIELD_GROUND)
        add_piece(world, grid_field(cells, half, level, ZERO, NULL), (vec){-half, 0, -half}, turn, e, mu);
    for (int i = 0; kind == TWO_FIELDS && i < 2; i++)
        add_piece(world, grid_field(cells, half, level, ZERO, NULL), (vec){2 * half * (i - 1), 0, -half}, turn, e, mu);
    const vec tile = {half / cells, 0.25, half / cells};
    for (int k = 0; kind >= BOX_TILES && k < cells; k++) {
        for (int i = 0; i < cells; i++) {
            carom_shape *const shape = kind == BOX_TILES    ? shape_of(box(tile.x, tile.y, tile.z))
                                       : kind == HULL_TILES ? block_hull(tile)
                                                            : box_mesh(tile);
            add_piece(world, shape, (vec){(2 * i + 1) * tile.x - half, -tile.y, (2 * k + 1) * tile.z - half}, turn, e,
                      mu);
        }
    }
}

double lowest_bottom(body b, int steps)
{
    double lowest = 0;
    for (int step = 0; step < steps; step++) {
        run(b.world, 1);
        lowest = fmin(lowest, bottom(b));
    }
    return lowest;
}
