/* Fast bodies: the debris of a blast, and cannonballs through a wall. */
#include "scenes/parts.h"

void build_blast(scene *s)
{
    enum { KINDS = 12 };
    const uint32_t side = scene_count(s, 11);
    const scene_grid grid = {side, side, side, 0.55f, 0.5f};
    scene_add_hills(s, 60 + side, 1, 2); /* wider than any shard flies and rolls */
    carom_collider_def shards[KINDS];
    for (size_t i = 0; i < KINDS; i++) shards[i] = scene_rock(s, 0.14f + 0.01f * (float)i);

    /* The charge is inside the block, so some shards fly straight into the ground. */
    const carom_vec3 charge = {0.1f, grid.lowest + 0.3f * (float)side * grid.pitch, 0.1f};
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        const carom_vec3 position = grid_cell(grid, i), outward = vec3_sub(position, charge);
        carom_body_def body = scene_body_def(CAROM_DYNAMIC, position);
        body.rotation = random_rotation(&s->random);
        body.linear_velocity = vec3_scale(outward, random_float(&s->random, 11, 19) / vec3_length(outward));
        body.angular_velocity = random_vec3(&s->random, -10, 10);
        scene_add(s, "shard", body, shards[random_below(&s->random, KINDS)]);
    }
}

void build_breach(scene *s)
{
    enum { LEAVES = 2, BALLS = 3 };
    const carom_vec3 half = {0.25f, 0.125f, 0.15f};
    const float gap = 0.01f, pitch = 2 * half.x + gap; /* m */
    const uint32_t length = scene_count(s, 50), courses = min_u32(16, scene_count(s, 16));
    const float half_length = (float)length * pitch / 2, height = (float)courses * 2 * half.y;
    scene_add_floor(s, half_length + 100, carom_collider_def_default()); /* the balls roll on */

    carom_collider_def brick = scene_box(s, half);
    brick.density = 1800;
    for (uint32_t course = 0; course < courses; course++) {
        const scene_grid row = {length - course % 2, 1, 1, pitch, (float)(2 * course + 1) * half.y};
        for (uint32_t i = 0; i < row.columns * LEAVES; i++) {
            carom_vec3 position = grid_cell(row, i / LEAVES);
            position.z = (i % LEAVES ? 1.0f : -1.0f) * (half.z + gap / 2);
            scene_add(s, "brick", scene_body_def(CAROM_DYNAMIC, position), brick);
        }
    }

    const float radius = 0.45f, speed = 24;
    carom_collider_def ball = scene_sphere(s, radius);
    ball.density = 7800;
    for (uint32_t i = 0; i < BALLS; i++) {
        const float seconds = 0.25f + 0.5f * (float)i;
        const float x = half_length * (0.6f * ((float)i - 1) + random_float(&s->random, -0.1f, 0.1f));
        const carom_vec3 target = {x, radius + 0.2f * height, 0};
        scene_add(s, "ball", scene_thrown(s, (carom_vec3){x, 1, speed * seconds}, target, seconds), ball);
    }
}
