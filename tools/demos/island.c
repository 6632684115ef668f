/* Builds the island: a height field, the sea, trees, a bridge of jointed planks, a ramp, and a pier to land on. */
#include "island.h"

#define SHORE_HEIGHT 1.0f /* of the road at the ramp, and of the pier */
#define PIER_Z 86.0f
#define BRIDGE_HALF_WIDTH 2.2f
#define BRIDGE_SAG 0.6f
#define RAIL_HEIGHT 1.0f

enum { GROUND = 2 }; /* a collision category */
enum { GRASS = 0x7DBE5A, SAND = 0xE6CF98, PINE = 0x2F8A55, WOOD = 0xC08A52, BARK = 0x7A5638 };

/* Rises smoothly from 0 to 1 as the value goes from `from` to `to`. */
static float ease(float from, float to, float value)
{
    const float t = fminf(fmaxf((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

static float mix(float a, float b, float fraction) { return a + (b - a) * fraction; }

static float height_at(float x, float z)
{
    const float road = mix(ROAD_HEIGHT, SHORE_HEIGHT, ease(BRIDGE_END + 2, RAMP_END - 8, z)) +
                       0.9f * (ease(4, 15, z) - ease(15, 27, z));
    const float hills = 1.6f + 1.5f * sinf(0.19f * x + 2.4f) * cosf(0.16f * z) + 0.7f * sinf(0.11f * (x + 2 * z));
    const float land = road + hills * ease(4, 16, fabsf(x));
    const float river = ease(8, 3, fabsf(z - (BRIDGE_START + BRIDGE_END) / 2 - 0.004f * x * x));
    const float lake = ease(21, 13, hypotf(0.9f * x, z - RAMP_END - 20));
    const float sea = ease(0.75f, 0.95f, hypotf(x / 54, (z - 54) / 90));
    return mix(land, -3, fmaxf(fmaxf(river, lake), sea));
}

/* The sand is a second field that only shows: it lies just over the grass on the road and the shores. */
static void add_ground(bool is_sand)
{
    enum { COLUMNS = 55, ROWS = 91, SPACING = 2, LEFT = -54, BACK = -36 };
    static float heights[ROWS * COLUMNS];
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const float x = (float)(LEFT + SPACING * column), z = (float)(BACK + SPACING * row), y = height_at(x, z);
            const float cover = fmaxf(0.7f - y, z < RAMP_END + 4 ? 2.6f - fabsf(x) : -2);
            heights[row * COLUMNS + column] = is_sand ? y + 0.01f * limited(cover, 2) : y;
        }
    }
    carom_height_field_def field = carom_height_field_def_default();
    field.count_x = COLUMNS;
    field.count_z = ROWS;
    field.spacing_x = field.spacing_z = SPACING;
    field.heights = heights;
    carom_collider_def collider = carom_collider_def_default();
    carom_shape_create_height_field(NULL, &field, &collider.shape);
    collider.user_data = is_sand ? SAND : GRASS;
    collider.category = GROUND;
    if (is_sand) collider.mask = 0;
    demo_attach(world, add_empty(CAROM_STATIC, (carom_pos){LEFT, 0, BACK}, UPRIGHT), collider);
}

static carom_shape *cone(float radius, float half_height)
{
    carom_shape *shape = NULL;
    carom_shape_create_tapered_cylinder(NULL, radius, 0, half_height, &shape);
    return shape;
}

static void add_trees(void)
{
    for (int i = 0; i < 150; i++) {
        const float x = random_between(-42, 42), z = random_between(-20, 130), size = random_between(0.8f, 1.3f);
        if (fabsf(x) < 7 || hypotf(x, z - RAMP_END) < 20 || height_at(x, z) < 1.5f) continue;
        const carom_body_id tree =
            add_body(CAROM_STATIC, (carom_pos){x, height_at(x, z), z}, box(0.15f, size, 0.15f), BARK);
        attach(tree, (carom_vec3){0, 2 * size, 0}, cone(1.2f * size, 1.1f * size), 0, PINE);
        attach(tree, (carom_vec3){0, 3 * size, 0}, cone(0.85f * size, 0.9f * size), 0, PINE);
    }
}

/* Where a plank meets the one before it, on the road's middle. They hang in a parabola. */
static carom_pos knot(int plank)
{
    const float t = (float)plank / PLANKS;
    return (carom_pos){0, ROAD_HEIGHT - 0.06f - 4 * BRIDGE_SAG * t * (1 - t), mix(BRIDGE_START, BRIDGE_END, t)};
}

/* A ball joint at each edge. A body of none is the bank. */
static void tie(carom_body_id a, carom_body_id b, carom_pos at)
{
    for (int side = -1; side <= 1; side += 2) {
        at.x = (float)side * BRIDGE_HALF_WIDTH;
        carom_ball_joint_def joint = carom_ball_joint_def_default();
        carom_body_get_frame_at(world, a, at, UPRIGHT, &joint.a);
        carom_body_get_frame_at(world, b, at, UPRIGHT, &joint.b);
        carom_joint_create_ball(world, &joint, NULL);
    }
}

static void add_bridge(carom_body_id planks[PLANKS])
{
    const carom_body_id bank = {0};
    for (int i = 0; i < PLANKS; i++) {
        const carom_pos from = knot(i);
        const carom_vec3 run = between(from, knot(i + 1));
        planks[i] = add_empty(CAROM_DYNAMIC, (carom_pos){0, from.y + run.y / 2, from.z + run.z / 2},
                              carom_quat_about((carom_vec3){1, 0, 0}, atan2f(-run.y, run.z)));
        carom_collider_def board = carom_collider_def_default();
        board.shape = box(BRIDGE_HALF_WIDTH, 0.06f, 0.44f);
        board.density = 300;
        board.mask = ~(uint64_t)GROUND; /* the end ones are let into the banks, which would lever them up */
        board.user_data = i % 2 ? WOOD : BRICK;
        demo_attach(world, planks[i], board);
        for (int side = -1; side <= 1; side += 2)
            attach(planks[i], (carom_vec3){(float)side * BRIDGE_HALF_WIDTH, RAIL_HEIGHT / 2, 0},
                   box(0.03f, RAIL_HEIGHT / 2, 0.03f), 300, BARK);
        tie(i ? planks[i - 1] : bank, planks[i], from);
    }
    tie(planks[PLANKS - 1], bank, knot(PLANKS));
    for (int i = 0; i < 4; i++) {
        const carom_pos at = {i % 2 ? BRIDGE_HALF_WIDTH : -BRIDGE_HALF_WIDTH, ROAD_HEIGHT + 0.5,
                              i < 2 ? BRIDGE_START - 0.4 : BRIDGE_END + 0.4};
        add_body(CAROM_STATIC, at, box(0.15f, 1.1f, 0.15f), BARK);
    }
}

/* The top of a plank's post, or of a bank's for one past either end. */
static carom_pos rail_at(const island *level, int plank, float x)
{
    if (plank < 0 || plank == PLANKS)
        return (carom_pos){x, ROAD_HEIGHT + 1.4, plank < 0 ? BRIDGE_START - 0.4 : BRIDGE_END + 0.4};
    const carom_body_state state = state_of(level->planks[plank]);
    return carom_pose_to_world((carom_pose){state.position, state.rotation}, (carom_vec3){x, RAIL_HEIGHT, 0});
}

stroke island_rope(const island *level, int index)
{
    const float x = index % 2 ? BRIDGE_HALF_WIDTH : -BRIDGE_HALF_WIDTH;
    return (stroke){rail_at(level, index / 2 - 1, x), rail_at(level, index / 2, x), CREAM, STROKE_LINE};
}

static carom_body_id add_ramp(void)
{
    const carom_vec3 corners[] = {{-2.2f, 0, -7},   {2.2f, 0, -7},    {-2.2f, -0.6f, 0},
                                  {2.2f, -0.6f, 0}, {-2.2f, 1.5f, 0}, {2.2f, 1.5f, 0}};
    carom_shape *wedge = NULL;
    carom_shape_create_hull(NULL, corners, sizeof corners / sizeof *corners, &wedge);
    return add_body(CAROM_STATIC, (carom_pos){0, SHORE_HEIGHT, RAMP_END}, wedge, GOLD);
}

/* A wall of crates stands in the way of the jump, with dolls on top. */
static void add_pier(carom_body_id heads[ISLAND_DOLLS])
{
    enum { COLUMNS = 8, ROWS = 3 };
    const float half = 0.3f;
    const carom_body_id pier =
        add_body(CAROM_STATIC, (carom_pos){0, SHORE_HEIGHT - 0.1, PIER_Z}, box(3, 0.1f, 0.4f), WOOD);
    for (int i = 0; i < 4; i++)
        attach(pier, (carom_vec3){i % 2 ? 2.7f : -2.7f, -2, i < 2 ? 0.25f : -0.25f}, box(0.12f, 1.95f, 0.12f), 0, BARK);
    const uint32_t colours[ISLAND_DOLLS] = {GOLD, CREAM, GREEN, RED, 0xA673DB};
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < COLUMNS - row % 2; i++) {
            const carom_pos at = {0.64 * (i - (COLUMNS - 1 - row % 2) / 2.0),
                                  SHORE_HEIGHT + half * (float)(2 * row + 1), PIER_Z};
            const carom_body_id crate = add_empty(CAROM_DYNAMIC, at, UPRIGHT);
            attach(crate, (carom_vec3){0}, box(half, half, half), 100, colours[(i + row) % 2]);
            carom_body_sleep(world, crate);
        }
    }
    for (int i = 0; i < ISLAND_DOLLS; i++)
        heads[i] = add_doll((carom_pos){0.64 * (i - 2), SHORE_HEIGHT + 2 * half * ROWS, PIER_Z}, colours[i]);
}

island add_island(void)
{
    const carom_fluid_def sea = carom_fluid_def_default();
    carom_fluid_create(world, &sea, NULL);
    add_ground(false);
    add_ground(true);
    add_trees();
    island level = {.ramp = add_ramp()};
    add_bridge(level.planks);
    add_pier(level.heads);
    return level;
}
