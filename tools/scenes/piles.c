/* Bodies dropped into a bin, where contacts keep starting and ending. */
#include "scenes/parts.h"

/* A body a little off its cell's centre, so that columns topple. */
static carom_body_def dropped(scene *s, scene_grid grid, uint32_t cell)
{
    const carom_vec3 jitter = vec3_scale(random_vec3(&s->random, -1, 1), 0.05f * grid.pitch);
    return scene_body_def(CAROM_DYNAMIC, vec3_add(grid_cell(grid, cell), jitter));
}

/* A cross of two blades that rotates just above the floor. */
static void add_paddle(scene *s, float half_length, float half_height, float tip_speed)
{
    carom_body_def body = scene_body_def(CAROM_KINEMATIC, (carom_vec3){0, half_height + 0.02f, 0});
    body.angular_velocity.y = tip_speed / half_length;
    const carom_body_id paddle =
        scene_add(s, "paddle", body, scene_box(s, (carom_vec3){half_length, half_height, 0.15f}));
    scene_attach(s, paddle, scene_box(s, (carom_vec3){0.15f, half_height, half_length}));
}

void build_balls(scene *s)
{
    const uint32_t side = scene_count(s, 26);
    const scene_grid grid = {side, 15, side, 0.7f, 0.5f};
    scene_add_bin(s, grid);
    const carom_collider_def ball = scene_sphere(s, 0.3f);
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) scene_add(s, "ball", dropped(s, grid, i), ball);
}

void build_mixer(scene *s)
{
    const uint32_t side = scene_count(s, 22);
    const scene_grid grid = {side, 8, side, 0.9f, 2.2f};
    const float half_width = scene_add_bin(s, grid);
    /* The gap at the walls lets a box through, in any orientation. */
    add_paddle(s, max_float(half_width - 1.3f, 0.4f), 0.8f, 4);
    const carom_collider_def box = scene_box(s, (carom_vec3){0.35f, 0.25f, 0.3f});
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) scene_add(s, "box", dropped(s, grid, i), box);
}

void build_rocks(scene *s)
{
    enum { KINDS = 16 };
    const uint32_t side = scene_count(s, 20);
    const scene_grid grid = {side, 8, side, 1, 0.6f};
    scene_add_bin(s, grid);
    carom_collider_def rocks[KINDS];
    for (size_t i = 0; i < KINDS; i++) rocks[i] = scene_rock(s, 0.45f);
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        carom_body_def body = dropped(s, grid, i);
        body.rotation = random_rotation(&s->random);
        scene_add(s, "rock", body, rocks[random_below(&s->random, KINDS)]);
    }
}

/* Cycles the mixed scene's bodies through the features that take a code path of their own. */
static void vary(uint32_t index, carom_body_def *body, carom_collider_def *collider)
{
    switch (index % 11) {
    case 0: collider->restitution = 0.9f; break;
    case 1:
        collider->restitution = 0.6f;
        collider->restitution_mix = CAROM_MIX_MAXIMUM;
        break;
    case 2: body->locks = CAROM_LOCK_TO_XY_PLANE; break;
    case 3: body->locks = CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Y | CAROM_LOCK_ANGULAR_Z; break;
    case 4: body->linear_damping = body->angular_damping = 0.5f; break;
    case 5: body->gravity_scale = 0.5f; break;
    case 6: collider->rolling_resistance = collider->spinning_resistance = 0.01f; break;
    case 7:
        collider->friction = 0.2f;
        collider->static_friction = 0.9f;
        break;
    case 8: body->linear_velocity.y = -40; break;
    case 9: collider->density = 8000; break;
    default: break;
    }
}

void build_mixed(scene *s)
{
    const scene_grid grid = {5, 4, 5, 1.1f, 1.2f};
    scene_add_bin(s, grid);
    add_paddle(s, 1.2f, 0.2f, 1.5f);
    carom_collider_def belt = scene_box(s, (carom_vec3){3.3f, 0.1f, 0.6f});
    belt.surface_velocity.x = 1;
    scene_add(s, "belt", scene_body_def(CAROM_STATIC, (carom_vec3){0, 0.1f, 2.7f}), belt);

    const char *const names[] = {"ball", "box", "capsule", "hammer"};
    carom_collider_def colliders[4];
    colliders[0] = scene_sphere(s, 0.35f);
    colliders[1] = scene_box(s, (carom_vec3){0.3f, 0.2f, 0.25f});
    colliders[2] = scene_capsule(s, 0.18f, 0.25f);
    colliders[3] = scene_capsule(s, 0.08f, 0.3f);
    carom_collider_def head = scene_box(s, (carom_vec3){0.22f, 0.1f, 0.1f});
    head.position.y = 0.3f;

    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        const uint32_t kind = i % 4;
        carom_collider_def collider = colliders[kind];
        carom_body_def body = dropped(s, grid, i);
        body.rotation = random_rotation(&s->random);
        body.linear_velocity = random_vec3(&s->random, -1, 1);
        body.angular_velocity = random_vec3(&s->random, -4, 4);
        vary(i, &body, &collider);
        const carom_body_id id = scene_add(s, names[kind], body, collider);
        if (kind == 3) scene_attach(s, id, head);
    }
}

void build_clutter(scene *s)
{
    const scene_grid grid = {2, 5, 2, 1.25f, 0.7f};
    scene_add_bin(s, grid);
    const scene_props props = scene_make_props(s);
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        carom_body_def body = dropped(s, grid, i);
        body.rotation = random_rotation(&s->random);
        scene_add(s, props.names[i % PROP_KINDS], body, props.colliders[i % PROP_KINDS]);
    }
}
