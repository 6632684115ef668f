/* Films a drive across the island at full throttle. It writes PPM pictures to stdout, for tools/scripts/trailer. */
#include "buggy.h"
#include "island.h"

enum { WIDTH = 720, HEIGHT = 360, SUPERSAMPLING = 2 };

typedef struct shot {
    int first_tick, end_tick;
    int ticks_per_frame; /* 3 is real time, at 20 frames per second */
    camera camera;       /* fixed, which keeps a GIF small */
} shot;

static const shot shots[] = {
    {205, 310, 3, {{0, 2.7, 42}, 18, -0.95f, 0.22f}},
    {385, 455, 3, {{0, 2.4, 77.5}, 17, -2.3f, 0.17f}},
    {455, 505, 1, {{0, 2.6, 88.5}, 14, -0.95f, 0.12f}},
    {505, 640, 3, {{0, 1, 93.5}, 17, -0.95f, 0.22f}},
};

static bool write_frame(renderer *r, model_table *models, const island *level, camera c)
{
    draw_list scenery = {0}, moving = {0};
    draw_list_add_world(&scenery, world, DRAW_STATIC, models, paint);
    draw_list_add_world(&moving, world, DRAW_MOVING, models, paint);
    for (int i = 0; i < ROPES; i++) draw_list_add_stroke(&moving, island_rope(level, i));
    const bool is_complete = !scenery.is_incomplete && !moving.is_incomplete;
    render(r, c, &scenery, &moving);
    draw_list_free(&scenery);
    draw_list_free(&moving);

    static uint8_t bytes[WIDTH * HEIGHT][3];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        for (int channel = 0; channel < 3; channel++) bytes[i][channel] = (uint8_t)(r->pixels[i] >> (16 - 8 * channel));
    return is_complete && printf("P6 %d %d 255\n", WIDTH, HEIGHT) > 0 && fwrite(bytes, sizeof bytes, 1, stdout) == 1;
}

int main(void)
{
    world = demo_world(carom_world_def_default());
    const island level = add_island();
    const buggy car = add_buggy((carom_pos){0, ROAD_HEIGHT, 0});
    model_table models = {0};
    renderer r;
    bool good = renderer_init(&r, WIDTH, HEIGHT, SUPERSAMPLING);
    r.has_sky = true;

    int tick = 0;
    for (const shot *s = shots; s < shots + sizeof shots / sizeof *shots; s++) {
        for (; tick < s->end_tick && good; tick++) {
            buggy_drive(car, buggy_is_wet(car) ? 0 : 1, 0, false);
            carom_world_step(world, DT);
            if (tick >= s->first_tick && tick % s->ticks_per_frame == 0)
                good = write_frame(&r, &models, &level, s->camera);
        }
    }
    if (!good) perror("trailer");
    renderer_free(&r);
    model_table_clear(&models);
    carom_world_destroy(world);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
