/* A playground. Climb the stairs, ride the lift and the shuttle to the far tower, and throw things at the dolls.
 *
 * It shows the character mover, kinematic platforms, ragdolls that stand asleep until they are hit, and carrying. */
#include "props.h"

#define WALK_SPEED 4.0f /* m/s, as are the next three */
#define JUMP_SPEED 5.0f
#define THROW_SPEED 11.0f
#define PLATFORM_SPEED 1.5f
#define TURN_RATE 8.0f /* rad/s */
#define REACH 1.8f     /* m, from the player's centre */
#define LANDING 1.0f   /* the height of the top of the stairs */
#define ROOF 3.0f      /* and of the towers */
#define PLATFORM_HALF_HEIGHT 0.1f
#define SHUTTLE_NEAR 2.5 /* x at the ends of its run */
#define SHUTTLE_FAR 6.5

enum { STAIRS = 5, DOLLS = 4, THINGS = 12 };

static carom_body_id landing, lift, shuttle, towers[2], heads[DOLLS], things[THINGS];

typedef struct player {
    carom_mover mover;
    float heading; /* rad; 0 faces along z, and a quarter turn along x */
    carom_body_id held;
    const char *progress;      /* the last place that it has stood on; NULL until it lands */
    double takeoff, best_jump; /* the height at which it last stood, and the most that it has risen from there, m */
} player;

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
    shuttle = add_body(CAROM_KINEMATIC, (carom_pos){SHUTTLE_NEAR, ROOF - PLATFORM_HALF_HEIGHT, -8.5},
                       box(0.98f, PLATFORM_HALF_HEIGHT, 1.8f), CREAM);
    attach(shuttle, (carom_vec3){0, 0.6f, -1.65f}, box(0.98f, 0.5f, 0.15f), 300, CREAM); /* a parapet */
    attach(shuttle, (carom_vec3){0.93f, 0.4f, 0}, box(0.05f, 0.3f, 1.5f), 300, RED);     /* a hurdle */
    for (int i = 0; i < 2; i++) {
        towers[i] = add_block(9 * (float)i, -8.5f, 1.5f, 1.5f, ROOF, i ? GOLD : BRICK);
        add_block(9 * (float)i, -10.15f, 1.5f, 0.15f, ROOF + 1, BRICK); /* a parapet */
    }
    add_block(10.65f, -8.5f, 0.15f, 1.5f, ROOF + 1, BRICK);
}

static void add_toys(void)
{
    for (int i = 0; i < DOLLS; i++) heads[i] = add_doll((carom_pos){4 + 0.7 * i, 0, -1.2 * i}, RED);
    int count = 0;
    for (int i = 0; i < 2; i++)
        things[count++] = add_body(CAROM_DYNAMIC, (carom_pos){1.1 + i, 0.2, i}, sphere(0.2f), GOLD);
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4 - row; i++)
            things[count++] = add_body(CAROM_DYNAMIC, (carom_pos){-4.5 + 0.44 * i + 0.22 * row, 0.2 + 0.4 * row, -1.5},
                                       box(0.2f, 0.2f, 0.2f), i % 2 ? GOLD : GREEN);
}

/* A platform moves by its velocity, and not by teleports, so that it carries what stands on it. */
static void drive(carom_body_id platform, carom_pos goal)
{
    const carom_vec3 way = between(state_of(platform).position, goal);
    carom_body_set_linear_velocity(
        world, platform, (carom_vec3){limited(way.x / DT, PLATFORM_SPEED), limited(way.y / DT, PLATFORM_SPEED), 0});
}

/* The lift rises while the player is over it. The shuttle crosses once they are up on it, or beyond it. */
static void drive_platforms(const player *p)
{
    const carom_vec3 to_player = between(state_of(lift).position, p->mover.position);
    const bool is_aboard = fabsf(to_player.x) < 1.2f && fabsf(to_player.z) < 1 && to_player.y > 0;
    drive(lift, (carom_pos){0, (is_aboard ? ROOF : LANDING) - PLATFORM_HALF_HEIGHT, -6});
    const bool has_left_tower = p->mover.position.y > ROOF && p->mover.position.x > SHUTTLE_NEAR - 0.5;
    drive(shuttle, (carom_pos){has_left_tower ? SHUTTLE_FAR : SHUTTLE_NEAR, ROOF - PLATFORM_HALF_HEIGHT, -8.5});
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
    if (p->mover.footing == CAROM_STANDING) p->takeoff = p->mover.position.y;
    p->best_jump = fmax(p->best_jump, p->mover.position.y - p->takeoff);

    const uint64_t ground = p->mover.ground_body.bits;
    if (!p->progress && p->mover.footing == CAROM_STANDING) p->progress = "the start";
    if (ground == landing.bits) p->progress = "the landing";
    if (ground == lift.bits) p->progress = "the lift";
    if (ground == towers[0].bits) p->progress = "the first tower";
    if (ground == shuttle.bits)
        p->progress = state_of(shuttle).position.x > SHUTTLE_FAR - 0.01 ? "the end of the line" : "the shuttle";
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
    player p = {.mover = carom_mover_default(), .heading = TWO_PI / 4};
    p.mover.position = (carom_pos){0, 0.91, 0};
    p.takeoff = p.mover.position.y;
    return p;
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

    while (window_tick(w)) {
        if (w->input.key == SDLK_RETURN || p.mover.position.y < -10) p = new_player();
        w->camera.yaw += 2 * DT * key_axis(SDLK_RIGHT, SDLK_LEFT);
        drive_platforms(&p);
        walk(&p, w);
        carom_mover_move(world, &def, &p.mover, DT);
        const bool holds = carry(&p, w->input.key == SDLK_e);
        carom_world_step(world, DT);
        note_progress(&p);

        trail(&w->camera, p.mover.position);
        window_draw(w, (stroke){ahead_of(&p, 0.3f), ahead_of(&p, 0.55f), CREAM, STROKE_THICK_LINE});
        window_status(w, "best jump %.1f m, dolls down %d, reached %s%s", p.best_jump, fallen_dolls(),
                      p.progress ? p.progress : "nothing yet", holds ? ", carrying" : "");
        window_show(w, world);
    }
    carom_shape_release(figure);
    return demo_end(w, world);
}
