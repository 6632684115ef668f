/* Compounds of thin parts, which tangle as they fall into a bin. */
#include "scenes/parts.h"

enum { MAX_PARTS = 6 };

typedef struct furniture {
    const char *name;
    carom_collider_def parts[MAX_PARTS];
    uint32_t part_count;
} furniture;

static void add_part(furniture *piece, carom_collider_def part, carom_vec3 position)
{
    part.position = position;
    part.density = 600;
    piece->parts[piece->part_count++] = part;
}

/* A top at the origin on four legs, which are mirror images of one at `corner`. */
static furniture on_legs(const char *name, carom_collider_def top, carom_collider_def leg, carom_vec3 corner)
{
    furniture piece = {.name = name};
    add_part(&piece, top, vec3_splat(0));
    for (uint32_t i = 0; i < 4; i++)
        add_part(&piece, leg, vec3_mul(corner, (carom_vec3){i < 2 ? 1.0f : -1.0f, 1, i % 2 ? 1.0f : -1.0f}));
    return piece;
}

static furniture make_chair(scene *s)
{
    const carom_collider_def seat = scene_box(s, (carom_vec3){0.24f, 0.03f, 0.24f});
    const carom_collider_def leg = scene_box(s, (carom_vec3){0.03f, 0.21f, 0.03f});
    furniture chair = on_legs("chair", seat, leg, (carom_vec3){0.2f, -0.24f, 0.2f});
    add_part(&chair, scene_box(s, (carom_vec3){0.03f, 0.25f, 0.24f}), (carom_vec3){-0.21f, 0.28f, 0});
    return chair;
}

static furniture make_table(scene *s)
{
    const carom_collider_def top = scene_box(s, (carom_vec3){0.5f, 0.03f, 0.35f});
    const carom_collider_def leg = scene_box(s, (carom_vec3){0.035f, 0.22f, 0.035f});
    return on_legs("table", top, leg, (carom_vec3){0.42f, -0.25f, 0.27f});
}

static furniture make_stool(scene *s)
{
    const carom_collider_def seat = scene_cylinder(s, 0.24f, 0.05f), leg = scene_capsule(s, 0.03f, 0.25f);
    return on_legs("stool", seat, leg, (carom_vec3){0.13f, -0.3f, 0.13f});
}

void build_furniture(scene *s)
{
    enum { KINDS = 3 };
    const uint32_t side = scene_count(s, 8);
    const scene_grid grid = {side, 8, side, 1.5f, 0.9f};
    scene_add_bin(s, grid);
    furniture kinds[KINDS];
    kinds[0] = make_chair(s);
    kinds[1] = make_table(s);
    kinds[2] = make_stool(s);
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        const furniture *const piece = &kinds[random_below(&s->random, KINDS)];
        carom_body_def body = scene_body_def(CAROM_DYNAMIC, grid_cell(grid, i));
        body.rotation = random_rotation(&s->random);
        const carom_body_id id = scene_add(s, piece->name, body, piece->parts[0]);
        for (uint32_t k = 1; k < piece->part_count; k++) scene_attach(s, id, piece->parts[k]);
    }
}
