/* Hills, and bodies of many shapes that tumble down them. */
#include "scenes/parts.h"

#include <stdlib.h>

/* Like a sine, from parabolas: it runs from -1 to 1 and repeats when `turns` grows by 1. */
static float wave(float turns)
{
    const float t = 2 * (turns - floorf(turns)) - 1;
    return 4 * t * (1 - fabsf(t));
}

void scene_add_hills(scene *s, uint32_t half_count, float spacing, float height)
{
    const uint32_t count = 2 * half_count + 1;
    const float half_length = (float)half_count * spacing;
    const carom_vec3 phase = random_vec3(&s->random, 0, 1);
    float *const heights = malloc(sizeof *heights * count * count);
    if (!heights) {
        scene_fail(s, "out of memory");
        return;
    }
    for (uint32_t k = 0; k < count; k++) {
        for (uint32_t i = 0; i < count; i++) {
            const float x = (float)i * spacing, z = (float)k * spacing;
            const float swell = wave(x / 23 + phase.x) * wave(z / 19 + phase.z), ripple = wave((x + z) / 7 + phase.y);
            heights[k * count + i] = height * (0.4f * swell + 0.1f * ripple - 0.5f);
        }
    }

    carom_height_field_def def = carom_height_field_def_default();
    def.count_x = def.count_z = count;
    def.spacing_x = def.spacing_z = spacing;
    def.heights = heights;
    carom_collider_def ground = carom_collider_def_default();
    scene_require(s, carom_shape_create_height_field(NULL, &def, &ground.shape));
    free(heights);
    ground.shape = scene_keep_shape(s, ground.shape);
    scene_add(s, "hills", scene_body_def(CAROM_STATIC, (carom_vec3){-half_length, 0, -half_length}), ground);
}

void build_terrain(scene *s)
{
    const uint32_t side = scene_count(s, 50);
    const scene_grid grid = {side, 1, side, 2, 1};
    scene_add_hills(s, side + 20, 1, 3); /* with a margin of a whole hill, which nothing rolls over */

    const scene_props props = scene_make_props(s);
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        const uint32_t kind = random_below(&s->random, PROP_KINDS);
        carom_body_def body = scene_body_def(CAROM_DYNAMIC, grid_cell(grid, i));
        body.rotation = random_rotation(&s->random);
        scene_add(s, props.names[kind], body, props.colliders[kind]);
    }
}

/* A fallen pole lies across dozens of triangles. */
void build_poles(scene *s)
{
    enum { KINDS = 3 };
    const float half_length = 1.5f, radius = 0.08f;
    const uint32_t side = scene_count(s, 16);
    const scene_grid grid = {side, 1, side, 2, half_length};
    scene_add_hills(s, 4 * side + 28, 0.25f, 0.4f);

    const char *const names[KINDS] = {"pole", "beam", "pipe"};
    carom_collider_def colliders[KINDS];
    colliders[0] = scene_capsule(s, radius, half_length - radius);
    colliders[1] = scene_box(s, (carom_vec3){radius, half_length, radius});
    colliders[2] = scene_cylinder(s, radius, half_length);
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        const carom_vec3 lean = random_vec3(&s->random, -0.15f, 0.15f);
        carom_body_def body = scene_body_def(CAROM_DYNAMIC, grid_cell(grid, i));
        body.rotation = quat_normalize((carom_quat){lean.x, lean.y, lean.z, 1});
        scene_add(s, names[i % KINDS], body, colliders[i % KINDS]);
    }
}
