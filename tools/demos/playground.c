/* A playground. Climb the stairs, ride the lift and the shuttle to the far tower, and throw things at the dolls.
 *
 * It shows the character mover, kinematic platforms, ragdolls that stand asleep until they are hit, and carrying. */
#include "demo.h"

#define DT WINDOW_TICK_SECONDS
#define WALK_SPEED 4.0f /* m/s, as are the next three */
#define JUMP_SPEED 5.0f
#define THROW_SPEED 11.0f
#define PLATFORM_SPEED 1.5f
#define TURN_RATE 8.0f /* rad/s */
#define REACH 1.8f     /* m, from the player's centre */
#define LANDING 1.0f   /* the height of the top of the stairs */
#define ROOF 3.0f      /* and of the towers */
#define PLATFORM_HALF_HEIGHT 0.1f

enum { STAIRS = 5, DOLLS = 4, THINGS = 12 };
enum { STONE = 0x7F8CA0, BRICK = 0xB0876A, GOLD = 0xF2B632, BLUE = 0x3E8EDE, RED = 0xE8553E, CREAM = 0xEDE6D6 };

static carom_world *world;
static carom_body_id landing, lift, shuttle, towers[2], heads[DOLLS], things[THINGS];

typedef struct player {
    carom_mover mover;
    float heading; /* rad; 0 faces along z, and a quarter turn along x */
    carom_body_id held;
    const char *progress; /* the last place that it has reached */
} player;

static carom_body_state state_of(carom_body_id body)
{
    carom_body_state state;
    carom_body_get_state(world, body, &state);
    return state;
}

static carom_vec3 between(carom_pos from, carom_pos to)
{
    return (carom_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static float length_of(carom_vec3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }
static float limited(float value, float limit) { return fminf(fmaxf(value, -limit), limit); }

/* A body's user data is its colour. */
static carom_body_id add_body(carom_motion motion, carom_pos position, carom_shape *shape, uint32_t colour)
{
    carom_body_def def = carom_body_def_default();
    def.motion = motion;
    def.position = position;
    def.angular_damping = 0.5f; /* so that balls stop rolling */
    def.user_data = colour;
    carom_body_id body;
    carom_body_create(world, &def, &body);
    carom_collider_def collider = carom_collider_def_default();
    collider.shape = shape;
    collider.density = 300;
    demo_attach(world, body, collider);
    return body;
}

static carom_shape *box(float x, float y, float z)
{
    carom_shape *shape = NULL;
    carom_shape_create_box(NULL, (carom_vec3){x, y, z}, &shape);
    return shape;
}

static carom_shape *capsule(float radius, float half_height)
{
    carom_shape *shape = NULL;
    carom_shape_create_capsule(NULL, radius, half_height, &shape);
    return shape;
}

static carom_shape *sphere(float radius)
{
    carom_shape *shape = NULL;
    carom_shape_create_sphere(NULL, radius, &shape);
    return shape;
}

/* It stands on the ground. */
static carom_body_id add_block(float x, float z, float half_x, float half_z, float height, uint32_t colour)
{
    return add_body(CAROM_STATIC, (carom_pos){x, height / 2, z}, box(half_x, height / 2, half_z), colour);
}

/* The stairs, the lift and the first tower lie straight ahead of the start. */
static void add_level(void)
{
    add_body(CAROM_STATIC, (carom_pos){2, -0.5, -3}, box(14, 0.5f, 12), STONE);
    for (int i = 1; i < STAIRS; i++)
        add_block(0, -1.8f - 0.4f * (float)i, 1.2f, 0.2f, LANDING * (float)i / STAIRS, BRICK);
    landing = add_block(0, -4.3f, 1.2f, 0.7f, LANDING, BRICK);
    lift = add_body(CAROM_KINEMATIC, (carom_pos){0, LANDING - PLATFORM_HALF_HEIGHT, -6},
                    box(1.2f, PLATFORM_HALF_HEIGHT, 0.98f), CREAM);
    shuttle = add_body(CAROM_KINEMATIC, (carom_pos){2.5, ROOF - PLATFORM_HALF_HEIGHT, -8.5},
                       box(0.98f, PLATFORM_HALF_HEIGHT, 1.2f), CREAM);
    for (int i = 0; i < 2; i++) {
        towers[i] = add_block(9 * (float)i, -8.5f, 1.5f, 1.5f, ROOF, i ? GOLD : BRICK);
        add_block(9 * (float)i, -10.15f, 1.5f, 0.15f, ROOF + 1, BRICK); /* a parapet */
    }
}

/* Hangs a part from its parent by a ball joint, which is `rise` above the part's centre. */
static carom_body_id add_part(carom_body_id parent, carom_vec3 offset, float rise, carom_shape *shape, uint32_t colour)
{
    const carom_pos origin = state_of(parent).position;
    const carom_pos centre = {origin.x + offset.x, origin.y + offset.y, origin.z + offset.z};
    const carom_body_id part = add_body(CAROM_DYNAMIC, centre, shape, colour);
    const carom_quat x_to_y = {0, 0, 0.70710678f, 0.70710678f}; /* a ball joint twists about x */
    carom_ball_joint_def joint = carom_ball_joint_def_default();
    joint.a = (carom_joint_frame){parent, {offset.x, offset.y + rise, offset.z}, x_to_y};
    joint.b = (carom_joint_frame){part, {0, rise, 0}, x_to_y};
    joint.max_swing = 1.1f;
    joint.lower_twist = -0.5f;
    joint.upper_twist = 0.5f;
    joint.friction = 0.2f;
    carom_joint_create_ball(world, &joint, NULL);
    carom_body_sleep(world, part);
    return part;
}

/* Nothing holds it up but sleep. Returns its head. */
static carom_body_id add_doll(float x, float z)
{
    const carom_body_id trunk = add_body(CAROM_DYNAMIC, (carom_pos){x, 1.15, z}, capsule(0.16f, 0.17f), RED);
    for (int side = -1; side <= 1; side += 2) {
        const float out = (float)side;
        const carom_body_id arm =
            add_part(trunk, (carom_vec3){0, 0.08f, 0.22f * out}, 0.14f, capsule(0.05f, 0.11f), RED);
        add_part(arm, (carom_vec3){0, -0.3f, 0}, 0.15f, capsule(0.045f, 0.11f), CREAM);
        const carom_body_id thigh =
            add_part(trunk, (carom_vec3){0, -0.5f, 0.09f * out}, 0.2f, capsule(0.075f, 0.15f), BLUE);
        add_part(thigh, (carom_vec3){0, -0.43f, 0}, 0.21f, capsule(0.06f, 0.16f), BLUE);
    }
    const carom_body_id head = add_part(trunk, (carom_vec3){0, 0.45f, 0}, -0.12f, sphere(0.12f), CREAM);
    carom_body_sleep(world, trunk);
    return head;
}

static void add_toys(void)
{
    for (int i = 0; i < DOLLS; i++) heads[i] = add_doll(4 + 0.7f * (float)i, -1.2f * (float)i);
    int count = 0;
    for (int i = 0; i < 2; i++)
        things[count++] = add_body(CAROM_DYNAMIC, (carom_pos){1.1 + i, 0.2, i}, sphere(0.2f), GOLD);
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4 - row; i++)
            things[count++] = add_body(CAROM_DYNAMIC, (carom_pos){-4.5 + 0.44 * i + 0.22 * row, 0.2 + 0.4 * row, -1.5},
                                       box(0.2f, 0.2f, 0.2f), i % 2 ? GOLD : 0x4DBB6C);
}

/* A platform moves by its velocity, and not by teleports, so that it carries what stands on it. */
static void drive(carom_body_id platform, carom_pos goal)
{
    const carom_vec3 way = between(state_of(platform).position, goal);
    carom_body_set_linear_velocity(
        world, platform, (carom_vec3){limited(way.x / DT, PLATFORM_SPEED), limited(way.y / DT, PLATFORM_SPEED), 0});
}

/* The lift rises while the player is over it. The shuttle changes ends every five seconds, and so waits at each. */
static void drive_platforms(const player *p, uint32_t tick)
{
    const carom_vec3 to_player = between(state_of(lift).position, p->mover.position);
    const bool is_aboard = fabsf(to_player.x) < 1.2f && fabsf(to_player.z) < 1 && to_player.y > 0;
    drive(lift, (carom_pos){0, (is_aboard ? ROOF : LANDING) - PLATFORM_HALF_HEIGHT, -6});
    drive(shuttle, (carom_pos){tick / 300 % 2 ? 6.5 : 2.5, ROOF - PLATFORM_HALF_HEIGHT, -8.5});
}

static float key_axis(SDL_Keycode less, SDL_Keycode more)
{
    return (float)(window_key_is_held(more) - window_key_is_held(less));
}

/* The keys are relative to the camera. */
static void walk(player *p, const window *w)
{
    const float right = key_axis(SDLK_a, SDLK_d), back = key_axis(SDLK_w, SDLK_s);
    const bool walks = right != 0 || back != 0;
    const float direction = w->camera.yaw + atan2f(right, back), speed = walks ? WALK_SPEED : 0;
    p->mover.velocity.x = speed * sinf(direction);
    p->mover.velocity.z = speed * cosf(direction);
    if (walks) p->heading += limited(remainderf(direction - p->heading, TWO_PI), TURN_RATE * DT);
    if (w->input.key == SDLK_SPACE && p->mover.footing == CAROM_STANDING) p->mover.velocity.y = JUMP_SPEED;
}

static carom_pos ahead_of(const player *p, float distance)
{
    const carom_pos at = p->mover.position;
    return (carom_pos){at.x + distance * sinf(p->heading), at.y + 0.3, at.z + distance * cosf(p->heading)};
}

static carom_body_id nearest_thing(const player *p)
{
    carom_body_id nearest = {0};
    float min_distance = REACH;
    for (int i = 0; i < THINGS; i++) {
        const float distance = length_of(between(p->mover.position, state_of(things[i]).position));
        if (distance >= min_distance) continue;
        min_distance = distance;
        nearest = things[i];
    }
    return nearest;
}

/* A carried thing stays dynamic and is steered by its velocity, so walls still stop it. Returns whether it is in the
 * player's hands. */
static bool carry(player *p, bool was_key_pressed)
{
    if (was_key_pressed && p->held.bits) {
        carom_body_set_linear_velocity(
            world, p->held, (carom_vec3){THROW_SPEED * sinf(p->heading), 1.5f, THROW_SPEED * cosf(p->heading)});
        p->held.bits = 0;
    } else if (was_key_pressed) {
        p->held = nearest_thing(p);
    }
    if (!p->held.bits) return false;
    const carom_vec3 way = between(state_of(p->held).position, ahead_of(p, 0.8f));
    const float rate = 0.3f / DT, distance = length_of(way);
    carom_body_set_velocity(world, p->held, (carom_vec3){rate * way.x, rate * way.y, rate * way.z}, (carom_vec3){0});
    if (distance > 2 * REACH) p->held.bits = 0; /* it is stuck behind something */
    return distance < 0.3f;
}

static void note_progress(player *p)
{
    const uint64_t ground = p->mover.ground_body.bits;
    if (ground == landing.bits) p->progress = "the landing";
    if (ground == lift.bits) p->progress = "the lift";
    if (ground == towers[0].bits) p->progress = "the first tower";
    if (ground == shuttle.bits) p->progress = "the shuttle";
    if (ground == towers[1].bits) p->progress = "the golden tower!";
}

static int fallen_dolls(void)
{
    int count = 0;
    for (int i = 0; i < DOLLS; i++) count += state_of(heads[i]).position.y < 0.8;
    return count;
}

static player new_player(void)
{
    player p = {.mover = carom_mover_default(), .heading = TWO_PI / 4, .progress = "the start"};
    p.mover.position = (carom_pos){0, 0.91, 0};
    return p;
}

/* The mover makes its own body, which has no user data. */
static look paint(const carom_draw_shape *shape)
{
    uint64_t data;
    carom_body_get_user_data(world, shape->body, &data);
    return (look){.colour = data ? (uint32_t)data : 0x3CC4C9};
}

int main(void)
{
    window *const w = window_open("Playground", true);
    if (!w) return EXIT_FAILURE;
    w->camera = (camera){.target = {0, 1, 0}, .distance = 14, .pitch = 0.45f};
    w->paint = paint;
    w->has_grid = true;
    w->hint =
        "Reach the golden tower.  W A S D walk  Space jump  E pick up, throw  <- -> turn the camera  Enter go back";

    world = demo_world(carom_world_def_default());
    add_level();
    add_toys();
    carom_shape *const figure = capsule(0.3f, 0.6f);
    carom_mover_def def = carom_mover_def_default();
    def.shape = figure;
    player p = new_player();

    for (uint32_t tick = 0; window_tick(w); tick++) {
        if (w->input.key == SDLK_RETURN || p.mover.position.y < -10) p = new_player();
        w->camera.yaw += 2 * DT * key_axis(SDLK_RIGHT, SDLK_LEFT);
        drive_platforms(&p, tick);
        walk(&p, w);
        carom_mover_move(world, &def, &p.mover, DT);
        const bool holds = carry(&p, w->input.key == SDLK_e);
        carom_world_step(world, DT);
        note_progress(&p);

        /* The camera lags, which smooths the stairs. */
        const carom_vec3 lag = between(w->camera.target, p.mover.position);
        const carom_pos was = w->camera.target;
        w->camera.target = (carom_pos){was.x + 0.1 * lag.x, was.y + 0.1 * lag.y, was.z + 0.1 * lag.z};
        window_draw(w, (stroke){ahead_of(&p, 0.3f), ahead_of(&p, 0.55f), CREAM, STROKE_THICK_LINE});
        window_status(w, "dolls down %d, reached %s%s", fallen_dolls(), p.progress, holds ? ", carrying" : "");
        window_show(w, world);
    }
    carom_shape_release(figure);
    return demo_end(w, world);
}
