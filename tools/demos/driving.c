/* Drive over the hills and the rope bridge, and jump off the ramp into the lake.
 *
 * It shows a vehicle on a height field and on jointed bodies, buoyancy, and a chase camera. */
#include "buggy.h"
#include "island.h"

#define STEER_RATE 4.0f /* of full lock per second */

typedef struct trip {
    buggy car;
    float steer;
    carom_body_id last_ground;
    uint32_t planks_touched; /* a bit for each */
    bool has_crossed, got_wet;
    double jump; /* m from the ramp's lip to where it came down */
} trip;

static trip new_trip(void) { return (trip){.car = add_buggy((carom_pos){0, ROAD_HEIGHT, 0})}; }

static void note_progress(trip *t, const island *level)
{
    const carom_body_id ground = buggy_ground(t->car);
    const carom_pos at = state_of(t->car.chassis).position;
    for (int i = 0; i < PLANKS; i++)
        if (ground.bits == level->planks[i].bits) t->planks_touched |= 1u << i;
    const bool was_on_both_halves = t->planks_touched % (1u << PLANKS / 2) && t->planks_touched >> PLANKS / 2;
    t->has_crossed |= was_on_both_halves && ground.bits && at.z > BRIDGE_END + 2;

    const bool is_wet = buggy_is_wet(t->car);
    t->got_wet |= is_wet;
    if (ground.bits || is_wet)
        t->last_ground = ground;
    else if (t->last_ground.bits == level->ramp.bits)
        t->jump = fmax(t->jump, at.z - RAMP_END);
}

static int swimmers(const island *level)
{
    int count = 0;
    for (int i = 0; i < ISLAND_DOLLS; i++) count += state_of(level->heads[i]).position.y < 0.4;
    return count;
}

/* The heading is in degrees to the right of the road. */
static void report(window *w, const trip *t, const island *level)
{
    const carom_vec3 ahead = buggy_forward(t->car);
    window_status(w, "%ld km/h, bridge %s, jump %.0f m, dolls swimming %d, %s, heading %ld",
                  lroundf(3.6f * buggy_speed(t->car)), t->has_crossed ? "crossed" : "ahead", t->jump, swimmers(level),
                  t->got_wet ? "wet" : "dry", lroundf(360 / TWO_PI * atan2f(-ahead.x, ahead.z)));
}

/* The camera swings round behind the car, unless that points up or down. */
static void chase(camera *c, buggy car)
{
    const carom_vec3 ahead = buggy_forward(car);
    const carom_pos at = state_of(car.chassis).position;
    c->yaw += 3 * DT * hypotf(ahead.x, ahead.z) * remainderf(atan2f(-ahead.x, -ahead.z) - c->yaw, TWO_PI);
    trail(c, (carom_pos){at.x, at.y + 1.5, at.z});
}

int main(void)
{
    window *const w = window_open("Driving", true);
    if (!w) return EXIT_FAILURE;
    w->camera = (camera){.target = {0, ROAD_HEIGHT + 2, 0}, .distance = 13, .yaw = TWO_PI / 2, .pitch = 0.24f};
    w->paint = paint;
    w->has_sky = w->has_grid = true;
    w->hint = "Jump into the lake.  W S drive, brake, reverse  A D steer  Space handbrake  Enter go back";

    world = demo_world(carom_world_def_default());
    const island level = add_island();
    trip t = new_trip();

    while (window_tick(w)) {
        if (w->input.key == SDLK_RETURN) {
            carom_body_destroy(world, t.car.chassis);
            t = new_trip();
        }
        t.steer += limited(key_axis(SDLK_a, SDLK_d) - t.steer, STEER_RATE * DT);
        buggy_drive(t.car, key_axis(SDLK_s, SDLK_w), t.steer, window_key_is_held(SDLK_SPACE));
        carom_world_step(world, DT);
        note_progress(&t, &level);

        chase(&w->camera, t.car);
        for (int i = 0; i < ROPES; i++) window_draw(w, island_rope(&level, i));
        report(w, &t, &level);
        window_show(w, world);
    }
    return demo_end(w, world);
}
