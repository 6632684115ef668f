/* Bodies that hang from the world by joints. */
#include "scenes/parts.h"

void build_pendulum(scene *s)
{
    const float radius = 0.0625f; /* a power of two, so that the balls touch exactly */
    carom_collider_def ball = scene_sphere(s, radius);
    ball.friction = 0;
    ball.restitution = 1;
    const scene_grid pivots = {5, 1, 1, 2 * radius, 1.25f};
    for (uint32_t i = 0; i < pivots.columns; i++) {
        const carom_vec3 pivot = grid_cell(pivots, i);
        const carom_vec3 string = i == 0 ? (carom_vec3){-0.6f, -0.8f, 0} : (carom_vec3){0, -1, 0};
        const carom_body_id body = scene_add(s, "ball", scene_body_def(CAROM_DYNAMIC, vec3_add(pivot, string)), ball);
        scene_add_hinge(s, (carom_body_id){0}, body, pivot, QUAT_IDENTITY);
    }
}

/* A knot, or for a column or row just outside the net, a point of its rim. A flat net could not sag. */
static carom_vec3 knot_at(uint32_t side, float column, float row)
{
    const float pitch = 0.25f, half = 0.5f * (float)(side + 1), u = (column + 1) / half - 1, v = (row + 1) / half - 1;
    return vec3_scale((carom_vec3){u, -0.2f * (1 - u * u) * (1 - v * v), v}, half * pitch);
}

/* A ball joint half way from a knot to its neighbour, which may be the world. */
static void tie(scene *s, carom_body_id knot, carom_vec3 position, carom_body_id neighbour, carom_vec3 at_neighbour)
{
    const carom_vec3 middle = vec3_scale(vec3_add(position, at_neighbour), 0.5f);
    carom_ball_joint_def def = carom_ball_joint_def_default();
    def.a = scene_frame(s, neighbour, middle, QUAT_IDENTITY);
    def.b = scene_frame(s, knot, middle, QUAT_IDENTITY);
    carom_joint_id joint;
    if (scene_require(s, carom_joint_create_ball(s->world, &def, &joint))) scene_list_joint(s, joint);
}

void build_net(scene *s)
{
    const uint32_t side = scene_count(s, 64), ball_side = scene_count(s, 8);
    const carom_collider_def knot = scene_sphere(s, 0.1f);
    const carom_body_id rim = {0};
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t column = i % side, row = i / side;
        const float x = (float)column, z = (float)row;
        const carom_vec3 position = knot_at(side, x, z);
        const carom_body_id body = scene_add(s, "knot", scene_body_def(CAROM_DYNAMIC, position), knot);
        if (!scene_is_good(s)) return;
        tie(s, body, position, column > 0 ? s->bodies[i - 1].id : rim, knot_at(side, x - 1, z));
        tie(s, body, position, row > 0 ? s->bodies[i - side].id : rim, knot_at(side, x, z - 1));
        if (column == side - 1) tie(s, body, position, rim, knot_at(side, x + 1, z));
        if (row == side - 1) tie(s, body, position, rim, knot_at(side, x, z + 1));
    }

    const scene_grid balls = {ball_side, 1, ball_side, 0.9f, 1.5f};
    carom_collider_def ball = scene_sphere(s, 0.35f);
    ball.density = 200;
    for (uint32_t i = 0; i < grid_cell_count(balls); i++) {
        const carom_vec3 jitter = random_vec3(&s->random, -0.08f, 0.08f);
        scene_add(s, "ball", scene_body_def(CAROM_DYNAMIC, vec3_add(grid_cell(balls, i), jitter)), ball);
    }
}
