/* The renderer, against the world's own ray casts. */
#include "kit/shapes.h"

#include "render/colours.h"
#include "render/framing.h"
#include "render/render.h"

enum { WIDTH = 64, HEIGHT = 48 };

typedef struct studio {
    carom_world *world;
    model_table models;
    draw_list scenery, moving;
    renderer renderer;
} studio;

static footage take(studio *s)
{
    s->scenery.instance_count = s->moving.instance_count = s->scenery.water_count = 0;
    draw_list_add_world(&s->scenery, s->world, DRAW_STATIC, &s->models, NULL);
    draw_list_add_world(&s->moving, s->world, DRAW_MOVING, &s->models, NULL);
    return (footage){s->world, &s->scenery, &s->moving, 1};
}

static void shoot(studio *s, camera c)
{
    renderer_free(&s->renderer);
    cr_assert(renderer_init(&s->renderer, WIDTH, HEIGHT, 1));
    render(&s->renderer, c, &s->scenery, &s->moving);
}

static void close_studio(studio *s)
{
    renderer_free(&s->renderer);
    draw_list_free(&s->scenery);
    draw_list_free(&s->moving);
    model_table_clear(&s->models);
    carom_world_destroy(s->world);
}

/* The index of the pixel that shows a point, or -1. */
static int pixel_at(const studio *s, vec at)
{
    const lens *const l = &s->renderer.view.lens;
    const carom_vec3 p = lens_view(l, place(at));
    const float x = WIDTH / 2.0f + l->focal_length * p.x / p.z, y = HEIGHT / 2.0f + l->focal_length * p.y / p.z;
    return p.z > 0 && x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT ? (int)y * WIDTH + (int)x : -1;
}

static uint32_t colour_at(const studio *s, vec at)
{
    const int pixel = pixel_at(s, at);
    return HOLDS(pixel >= 0) ? s->renderer.pixels[pixel] : 0;
}

Test(render, every_pixel_shows_what_a_ray_meets)
{
    random_source random = {1};
    for (int kind = 0; kind < CONVEX_KINDS; kind++) {
        in_case("kind %d", kind);
        studio s = {.world = world_with(0)};
        const vec far = {1e7, 0, 0};
        ADD(s.world, box(30, 1, 30), .motion = CAROM_STATIC, .at = along(far, Y_AXIS, -3)); /* it runs behind the eye */
        const body subject = ADD(s.world, cube(1), .at = far, .turn = any_turn(&random));
        carom_collider_def def = carom_collider_def_default();
        OK(carom_collider_get_def(s.world, subject.collider, &def));
        def.shape = convex_of_kind(kind, 1);
        OK(carom_collider_set_def(s.world, subject.collider, &def));
        carom_shape_release(def.shape);
        take(&s);
        shoot(&s, (camera){place(far), 6, (float)kind, 0.2f});

        const lens *const l = &s.renderer.view.lens;
        int on_subject = 0, wrong = 0;
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                const carom_ray ray = {l->eye, lens_ray(l, (float)x + 0.5f, (float)y + 0.5f, 100), 0};
                carom_ray_hit hit;
                OK(carom_world_cast_rays(s.world, &ray, 1, NULL, &hit));
                const double inverse_depth = hit.body.bits ? 0.01 / hit.fraction : 0;
                wrong += fabs(s.renderer.view.inverse_depth[y * WIDTH + x] - inverse_depth) > 0.02 * inverse_depth;
                on_subject += hit.body.bits == subject.id.bits;
            }
        }
        AT_LEAST(on_subject, 100);
        AT_MOST(wrong, on_subject / 12.0); /* at the rim, where facets fall short of a round shape */
        close_studio(&s);
    }
}

Test(render, a_body_shades_the_floor_and_the_floor_does_not_shade_itself)
{
    studio s = {.world = world_with(0)};
    const camera above = {.distance = 10, .pitch = 1};
    ADD_FLOOR(s.world, 50, .mu = 0);
    take(&s);
    shoot(&s, above);
    const uint32_t sunlit = colour_at(&s, ZERO);
    for (int i = 0; i < WIDTH * HEIGHT; i++) EQUAL(s.renderer.pixels[i], sunlit);

    const carom_pos sun = s.renderer.shadows.lens.eye;
    ADD(s.world, ball(0.7), .at = ref_scale((vec){sun.x, sun.y, sun.z}, 3 / sun.y));
    take(&s);
    shoot(&s, above);
    BETWEEN((colour_at(&s, ZERO) & 0xFF) / (double)(sunlit & 0xFF), 0.4, 0.8);
    close_studio(&s);
}

Test(render, the_grid_marks_whole_metres_on_the_ground_and_not_on_bodies)
{
    studio s = {.world = world_with(0)};
    const vec far = {1e7, 0, 0};
    const camera above = {.target = place(far), .distance = 8.5f, .pitch = 1.5f};
    ADD(s.world, box(30, 1, 30), .motion = CAROM_STATIC, .at = along(far, Y_AXIS, -1));
    ADD(s.world, box(0.4, 0.01, 0.4), .at = {far.x - 2, 0.01, 0});
    take(&s);
    shoot(&s, above);
    const vec crossing = {far.x + 1, 0, 1}, middle = {far.x + 1.5, 0, 0.5}, on_body = {far.x - 2, 0.02, 0};
    const uint32_t ground = colour_at(&s, middle), lid = colour_at(&s, on_body);
    EQUAL(colour_at(&s, crossing), ground);

    s.renderer.has_grid = true;
    render(&s.renderer, above, &s.scenery, &s.moving);
    BETWEEN((colour_at(&s, crossing) & 0xFF) / (double)(ground & 0xFF), 0.7, 0.97);
    EQUAL(colour_at(&s, middle), ground);
    EQUAL(colour_at(&s, on_body), lid);
    close_studio(&s);
}

Test(framing, the_bodies_fill_the_picture_at_any_scale_and_the_fallen_are_left_out)
{
    FOR(size, 1e-3, 1, 1e3)
    {
        in_case("size %g", size);
        studio s = {.world = world_with(0)};
        ADD_FLOOR(s.world, 100 * size, .mu = 0);
        const vec left = {-4 * size, size, 0}, right = {4 * size, size, 0};
        ADD(s.world, ball(size / 2), .at = left);
        ADD(s.world, cube(size / 2), .at = right);
        const body faller = ADD(s.world, ball(size / 2), .at = {0, size, 0});
        const double fall_height = framing_fall_height(take(&s));
        OK(carom_body_set_pose(s.world, faller.id, (carom_pos){0, -500 * size, 0}, (carom_quat){0, 0, 0, 1}));
        shoot(&s, framing_camera(take(&s), fall_height, (float)WIDTH / HEIGHT));
        BETWEEN(pixel_at(&s, left) % WIDTH, 2, WIDTH / 4.0);
        BETWEEN(pixel_at(&s, right) % WIDTH, WIDTH * 0.75, WIDTH - 3);
        close_studio(&s);
    }
}

Test(framing, a_closed_room_loses_only_the_walls_in_the_way)
{
    studio s = {.world = world_with(0)};
    add_room(s.world, (vec){2, 2, 2}, 0.1, 0, 0);
    ADD(s.world, ball(1));
    const footage room = take(&s);
    const camera front = {.distance = 12};
    shoot(&s, front);
    NEAR(1 / s.renderer.view.inverse_depth[pixel_at(&s, ZERO)], 10, 0.3);
    occluder_list walls = {0};
    framing_cut_occluders(room, front, &walls);
    shoot(&s, front);
    EQUAL(walls.count, 1);
    NEAR(1 / s.renderer.view.inverse_depth[pixel_at(&s, ZERO)], 11, 0.05);
    close_studio(&s);
}

Test(framing, an_empty_world_is_all_background)
{
    studio s = {.world = world_with(0)};
    const footage nothing = take(&s);
    const camera c = framing_camera(nothing, framing_fall_height(nothing), 1);
    framing_cut_occluders(nothing, c, &(occluder_list){0});
    shoot(&s, c);
    EQUAL(colour_at(&s, ZERO), COLOUR_BACKGROUND);
    close_studio(&s);
}

/* How many of the joints' lines end this far from a point, which may be at it. */
static int lines_ending(const carom_world *world, vec centre, double distance)
{
    draw_list list = {0};
    draw_list_add_world(&list, world, DRAW_JOINTS, NULL, NULL);
    int count = 0;
    for (size_t i = 0; i < list.stroke_count; i++)
        count += fabs(ref_length(ref_sub(widen_pos(list.strokes[i].to), centre)) - distance) < 1e-4;
    draw_list_free(&list);
    return count;
}

Test(render, shows_pitch_circles_and_a_rope_over_its_pulleys)
{
    carom_world *const world = world_with(0);
    carom_gear_joint_def gear = carom_gear_joint_def_default();
    carom_rack_joint_def rack = carom_rack_joint_def_default();
    carom_pulley_joint_def pulley = carom_pulley_joint_def_default();
    gear.b.body = rack.b.body = pulley.b.body = ADD(world, ball(1), .at = {4, 0, 0}).id;
    gear.ratio = 3;
    rack.radius = 0.25f;
    pulley.pulley_a = (carom_pos){0, 9, 0};
    pulley.pulley_b = (carom_pos){4, 9, 0};
    OK(carom_joint_create_gear(world, &gear, NULL));
    OK(carom_joint_create_rack(world, &rack, NULL));
    OK(carom_joint_create_pulley(world, &pulley, NULL));
    AT_LEAST(lines_ending(world, ZERO, 1), 12);
    AT_LEAST(lines_ending(world, (vec){4, 0, 0}, 3), 12);
    AT_LEAST(lines_ending(world, ZERO, 0.25), 12);
    EQUAL(lines_ending(world, (vec){4.25, 0, 0}, 0), 1);
    EQUAL(lines_ending(world, (vec){0, 9, 0}, 0), 1);
    EQUAL(lines_ending(world, (vec){4, 9, 0}, 0), 1);
    carom_world_destroy(world);
}

Test(render, water_tints_only_what_is_under_it)
{
    studio s = {.world = world_with(0)};
    ADD(s.world, box(30, 1, 30), .motion = CAROM_STATIC, .at = {0, -2, 0});
    ADD(s.world, cube(0.5f), .at = {0, 0.5, 0});
    const camera above = {{0, 0, 0}, 14, 0, 1.5f};
    const vec on_top = {0, 1, 0}, in_pool = {-2, -1, 0}, beside = {4.5, -1, 0};
    take(&s);
    shoot(&s, above);
    const uint32_t top = colour_at(&s, on_top), bed = colour_at(&s, in_pool), bank = colour_at(&s, beside);

    carom_fluid_def pool = carom_fluid_def_default();
    pool.half_width_x = pool.half_width_z = 3;
    OK(carom_fluid_create(s.world, &pool, NULL));
    take(&s);
    shoot(&s, above);
    HOLDS(colour_at(&s, on_top) == top);
    HOLDS(colour_at(&s, beside) == bank);
    const uint32_t wet = colour_at(&s, in_pool);
    HOLDS(wet >> 16 < bed >> 16 && (wet & 0xFF) > (bed & 0xFF));
    close_studio(&s);
}
