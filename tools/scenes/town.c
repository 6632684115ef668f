/* A level as most games have it: much that is static, props that sleep, and a few things in flight. */
#include "scenes/parts.h"

#define CRATE_SIDE 0.6f
/* The middle of the top of a plot's porch. */
#define PORCH ((carom_vec3){0, 0.2f, 2.5f})

typedef struct town_parts {
    carom_collider_def house, porch, fence, bush, crate;
} town_parts;

static void add_fixture(scene *s, const char *name, carom_vec3 plot, carom_vec3 offset, carom_collider_def collider)
{
    scene_add(s, name, scene_body_def(CAROM_STATIC, vec3_add(plot, offset)), collider);
}

static void add_plot(scene *s, const town_parts *parts, carom_vec3 plot)
{
    add_fixture(s, "house", plot, (carom_vec3){0, random_float(&s->random, 0, 1.5f), -1.5f}, parts->house);
    add_fixture(s, "porch", plot, (carom_vec3){PORCH.x, PORCH.y - 0.75f, PORCH.z}, parts->porch);
    for (uint32_t i = 0; i < 2; i++) {
        const float side = i ? 1.0f : -1.0f;
        add_fixture(s, "fence", plot, (carom_vec3){4.5f * side, 0, -2.2f}, parts->fence);
        add_fixture(s, "fence", plot, (carom_vec3){4.5f * side, 0, 2.2f}, parts->fence);
        add_fixture(s, "bush", plot, (carom_vec3){3.4f * side, 0, random_float(&s->random, 2, 4)}, parts->bush);
    }
    for (uint32_t level = 0; level < 3; level++) {
        const scene_grid row = {3 - level, 1, 1, CRATE_SIDE + 0.05f, ((float)level + 0.5f) * CRATE_SIDE};
        for (uint32_t i = 0; i < row.columns; i++) {
            const carom_vec3 position = vec3_add(vec3_add(plot, PORCH), grid_cell(row, i));
            scene_add(s, "crate", scene_body_def(CAROM_DYNAMIC, position), parts->crate);
        }
    }
}

static carom_vec3 plot_at(uint32_t side, uint32_t index)
{
    const uint32_t column = index % side, row = index / side, middle = side / 2;
    return vec3_scale((carom_vec3){(float)column - (float)middle, 0, (float)row - (float)middle}, TOWN_PLOT_WIDTH);
}

void build_town(scene *s)
{
    const uint32_t side = scene_count(s, 20), plots = side * side;
    scene_add_hills(s, 3 * side + 12, TOWN_PLOT_WIDTH / 6, 1);
    town_parts parts;
    parts.house = scene_box(s, (carom_vec3){3, 2.5f, 2.5f});
    parts.porch = scene_box(s, (carom_vec3){2.5f, 0.75f, 1.5f});
    parts.fence = scene_box(s, (carom_vec3){0.06f, 1, 2});
    parts.bush = scene_sphere(s, 0.8f);
    parts.crate = scene_box(s, vec3_splat(CRATE_SIDE / 2));
    parts.crate.density = 150;
    for (uint32_t i = 0; i < plots; i++) add_plot(s, &parts, plot_at(side, i));

    /* Each is lobbed from the street at a stack. They come down one by one, once the crates are asleep. */
    carom_collider_def stone = scene_box(s, (carom_vec3){0.2f, 0.12f, 0.15f});
    stone.density = 2500;
    for (uint32_t i = 0; i < plots; i += 10) {
        const carom_vec3 plot = plot_at(side, i + random_below(&s->random, min_u32(10, plots - i)));
        const carom_vec3 street = vec3_add(plot, (carom_vec3){TOWN_PLOT_WIDTH / 2, 0.5f, TOWN_PLOT_WIDTH / 2});
        const carom_vec3 stack = vec3_add(vec3_add(plot, PORCH), (carom_vec3){0, 2.5f * CRATE_SIDE, 0});
        carom_body_def body = scene_thrown(s, street, stack, random_float(&s->random, 1.2f, 4.5f));
        body.angular_velocity = random_vec3(&s->random, -5, 5);
        scene_add(s, "stone", body, stone);
    }
}
