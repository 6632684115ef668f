/* A harbour basin, in which bodies of every shape float before the wind. */
#include "scenes/parts.h"

static carom_collider_def cone(scene *s, bool is_rounded)
{
    carom_collider_def def = carom_collider_def_default();
    scene_require(s, is_rounded ? carom_shape_create_tapered_capsule(NULL, 0.4f, 0.15f, 0.3f, &def.shape)
                                : carom_shape_create_tapered_cylinder(NULL, 0.5f, 0, 0.4f, &def.shape));
    def.shape = scene_keep_shape(s, def.shape);
    return def;
}

static carom_collider_def wedge(scene *s)
{
    static const carom_vec3 corners[] = {{-0.6f, 0.3f, 0}, {0.6f, 0.3f, 0}, {0, -0.3f, -0.6f}, {0, -0.3f, 0.6f}};
    static const uint32_t indices[] = {0, 1, 2, 1, 0, 3, 0, 2, 3, 1, 3, 2};
    carom_mesh_def mesh = carom_mesh_def_default();
    mesh.vertices = corners;
    mesh.vertex_count = 4;
    mesh.indices = indices;
    mesh.triangle_count = 4;
    carom_collider_def def = carom_collider_def_default();
    scene_require(s, carom_shape_create_mesh(NULL, &mesh, &def.shape));
    def.shape = scene_keep_shape(s, def.shape);
    return def;
}

static void add_water_and_wind(scene *s, float half_width, float depth)
{
    carom_fluid_def water = carom_fluid_def_default(), air = carom_fluid_def_default();
    water.position.y = water.depth = depth;
    water.half_width_x = water.half_width_z = half_width;
    air.density = 1.2f;
    air.has_surface = false;
    air.current.x = 5;
    scene_require(s, carom_fluid_create(s->world, &water, NULL));
    scene_require(s, carom_fluid_create(s->world, &air, NULL));
}

void build_harbour(scene *s)
{
    const uint32_t side = scene_count(s, 8) + 2;
    const float depth = 2, half_width = (float)side + 1;
    const scene_grid grid = {side, 1, side, 1.8f, depth + 1};
    const carom_collider_def stone = carom_collider_def_default();
    scene_add_floor(s, half_width + 0.5f, stone);
    scene_add_walls(s, "xz", (carom_vec3){0, 1.25f, 0}, (carom_vec3){half_width, 1.25f, half_width}, 0.5f, stone);
    add_water_and_wind(s, half_width, depth);

    enum { KINDS = 8 };
    const char *const names[KINDS] = {"ball", "raft", "log", "drum", "floe", "cone", "buoy", "wedge"};
    carom_collider_def colliders[KINDS];
    colliders[0] = scene_sphere(s, 0.4f);
    colliders[1] = scene_box(s, (carom_vec3){0.6f, 0.15f, 0.5f});
    colliders[2] = scene_capsule(s, 0.2f, 0.6f);
    colliders[3] = scene_cylinder(s, 0.3f, 0.45f);
    colliders[4] = scene_rock(s, 0.7f);
    colliders[5] = cone(s, false);
    colliders[6] = cone(s, true);
    colliders[7] = wedge(s);
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        carom_body_def body = scene_body_def(CAROM_DYNAMIC, grid_cell(grid, i));
        body.rotation = random_rotation(&s->random);
        carom_collider_def collider = colliders[i % KINDS];
        collider.density = (float)(100 + random_below(&s->random, 700));
        scene_add(s, names[i % KINDS], body, collider);
    }
}
