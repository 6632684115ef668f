/* Bridges of hinged planks, which hang between piers and catch crates. */
#include "scenes/parts.h"

enum { PLANKS = 24, CRATES = 10 };

#define HALF_SPAN 6.0f   /* m */
#define DECK_HEIGHT 3.0f /* m, at the piers */
#define SAG 0.9f         /* m; a straight bridge would need an endless tension */

typedef struct bridge_parts {
    carom_collider_def pier, plank, crate;
} bridge_parts;

/* The hinges lie on a parabola along x. Those numbered 0 and PLANKS are on the piers. */
static carom_vec3 hinge_at(carom_vec3 foot, uint32_t index)
{
    const float u = 2 * (float)index / PLANKS - 1;
    return vec3_add(foot, (carom_vec3){u * HALF_SPAN, DECK_HEIGHT - SAG * (1 - u * u), 0});
}

static carom_body_id add_pier(scene *s, carom_collider_def pier, carom_vec3 foot, float side)
{
    const carom_vec3 offset = {side * (HALF_SPAN + 0.5f), DECK_HEIGHT / 2, 0};
    return scene_add(s, "pier", scene_body_def(CAROM_STATIC, vec3_add(foot, offset)), pier);
}

static void add_bridge(scene *s, const bridge_parts *parts, carom_vec3 foot)
{
    carom_body_id last = add_pier(s, parts->pier, foot, -1);
    for (uint32_t i = 0; i < PLANKS; i++) {
        const carom_vec3 from = hinge_at(foot, i), along = vec3_sub(hinge_at(foot, i + 1), from);
        carom_body_def body = scene_body_def(CAROM_DYNAMIC, vec3_add(from, vec3_scale(along, 0.5f)));
        body.rotation = quat_normalize((carom_quat){0, 0, along.y, vec3_length(along) + along.x});
        const carom_body_id plank = scene_add(s, "plank", body, parts->plank);
        scene_add_hinge(s, last, plank, from, QUAT_IDENTITY);
        last = plank;
    }
    scene_add_hinge(s, last, add_pier(s, parts->pier, foot, 1), hinge_at(foot, PLANKS), QUAT_IDENTITY);

    const scene_grid crates = {CRATES, 1, 1, 1.05f, DECK_HEIGHT + 1.2f};
    for (uint32_t i = 0; i < CRATES; i++) {
        const carom_vec3 jitter = vec3_mul(random_vec3(&s->random, -1, 1), (carom_vec3){0.05f, 0.8f, 0.4f});
        carom_body_def body = scene_body_def(CAROM_DYNAMIC, vec3_add(vec3_add(foot, grid_cell(crates, i)), jitter));
        body.rotation = random_rotation(&s->random);
        scene_add(s, "crate", body, parts->crate);
    }
}

void build_bridges(scene *s)
{
    const uint32_t side = scene_count(s, 7);
    const scene_grid plots = {side, 1, side, 2 * HALF_SPAN + 3, 0};
    scene_add_floor(s, (float)(side + 1) * plots.pitch / 2, carom_collider_def_default());
    bridge_parts parts;
    parts.pier = scene_box(s, (carom_vec3){0.5f, DECK_HEIGHT / 2, 1.2f});
    parts.plank = scene_box(s, (carom_vec3){0.22f, 0.05f, 1});
    parts.crate = scene_box(s, vec3_splat(0.27f));
    parts.plank.density = 500;
    parts.crate.density = 250;
    for (uint32_t i = 0; i < grid_cell_count(plots); i++) add_bridge(s, &parts, grid_cell(plots, i));
}
