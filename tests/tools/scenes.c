/* The built-in scenes behave as their descriptions say. */
#include "check/backends.h"
#include "check/check_scenes.h"
#include "scenes/parts.h"
#include "support.h"

#include <stdlib.h>

static scene open_builtin(const char *name, uint64_t seed, float size)
{
    scene s;
    const scene_recipe *const recipe = scene_find(name);
    cr_assert_not_null(recipe, "%s", name);
    cr_assert(scene_open(&s, recipe, (scene_options){.seed = seed, .size = size}), "%s: %s", name, s.error);
    return s;
}

static uint64_t first_hash(const char *name, uint64_t seed)
{
    scene s = open_builtin(name, seed, SCENE_SMALL_SIZE);
    const uint64_t hash = scene_hash(&s);
    scene_close(&s);
    return hash;
}

static double kinetic_energy(const scene *s)
{
    carom_energy energy = {0};
    cr_assert_eq(carom_world_get_energy(s->world, &energy), CAROM_OK);
    return energy.kinetic;
}

Test(scenes, descriptions_give_the_true_counts)
{
    static const struct {
        const char *name, *kind, *text;
        size_t count;
    } rows[] = {
        {"pyramid", "crate", "3,081", 3081},
        {"pyramids", "crate", "225 pyramids of 45", 10125},
        {"balls", "ball", "10,140", 10140},
        {"mixer", "box", "3,872", 3872},
        {"asteroids", "asteroid", "16,000", 16000},
        {"gas", "atom", "15,625", 15625},
        {"rocks", "rock", "3,200", 3200},
        {"net", "knot", "4,096", 4096},
        {"net", "ball", "64 balls", 64},
        {"ragdolls", "head", "144", 144},
        {"tumble", "head", "242", 242},
        {"carts", "cart", "196", 196},
        {"bridges", "crate", "490", 490},
        {"bridges", "pier", "49 bridges", 98},
        {"blast", "shard", "1,331", 1331},
        {"breach", "brick", "1,584", 1584},
        {"town", "crate", "2,400", 2400},
        {"town", "stone", "40 stones", 40},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        scene s = open_builtin(rows[i].name, 1, SCENE_FULL_SIZE);
        size_t count = 0;
        for (size_t k = 0; k < s.body_count; k++) count += strcmp(s.bodies[k].name, rows[i].kind) == 0;
        cr_expect_eq(count, rows[i].count, "%s has %zu", rows[i].name, count);
        expect_text(scene_find(rows[i].name)->description, rows[i].text);
        scene_close(&s);
    }
}

Test(scenes, every_body_is_listed_and_small_scenes_are_small)
{
    for (size_t i = 0; scene_builtin(i); i++) {
        scene s = open_builtin(scene_builtin(i)->name, 1, SCENE_SMALL_SIZE);
        carom_world_stats stats = {0};
        cr_assert_eq(carom_world_get_stats(s.world, &stats), CAROM_OK);
        cr_expect_eq(stats.body_count, s.body_count, "%s", s.name);
        cr_expect_lt(s.body_count, 500, "%s", s.name);
        scene_close(&s);
    }
    cr_expect_null(scene_find("pyramidal"));
}

Test(scenes, the_seed_decides)
{
    const char *const names[] = {"balls",   "mixer",  "mixed",    "billiards", "asteroids", "gas",     "rocks",
                                 "terrain", "net",    "ragdolls", "tumble",    "carts",     "bridges", "furniture",
                                 "blast",   "breach", "poles",    "town",      "clutter",   "ragdoll"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        cr_expect_eq(first_hash(names[i], 7), first_hash(names[i], 7), "%s", names[i]);
        cr_expect_neq(first_hash(names[i], 7), first_hash(names[i], 8), "%s", names[i]);
    }
}

Test(scenes, pyramids_stand)
{
    scene s = open_builtin("pyramid", 1, SCENE_SMALL_SIZE);
    const carom_pos top = body_state(&s, s.body_count - 1).position;
    step_scene(&s, 120);
    EXPECT_XYZ(body_state(&s, s.body_count - 1).position, top.x, top.y, top.z, 0.01 * top.y);
    scene_close(&s);
}

Test(scenes, bins_keep_their_bodies)
{
    const char *const names[] = {"balls", "mixer", "mixed", "rocks", "furniture", "clutter"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        scene s = open_builtin(names[i], 1, SCENE_SMALL_SIZE);
        const double wall = body_state(&s, 2).position.x;
        step_scene(&s, 180);
        for (size_t k = 5; k < s.body_count; k++) { /* after the floor and four walls */
            const carom_pos p = body_state(&s, k).position;
            cr_expect(p.y > 0 && fabs(p.x) < wall && fabs(p.z) < wall, "%s loses body %zu", s.name, k);
        }
        scene_close(&s);
    }
}

Test(scenes, everything_in_the_harbour_floats)
{
    scene s = open_builtin("harbour", 1, SCENE_FULL_SIZE);
    cr_assert_eq(s.body_count, 105);
    step_scene(&s, 300);
    for (size_t k = 5; k < s.body_count; k++) /* after the floor and four walls */
        cr_expect_float_eq(body_state(&s, k).position.y, 2, 0.5, "%s %zu", s.bodies[k].name, k);
    scene_close(&s);
}

Test(scenes, everything_in_the_rally_drives_on_its_wheels)
{
    scene s = open_builtin("rally", 1, SCENE_FULL_SIZE);
    cr_assert_eq(s.body_count, 101);
    step_scene(&s, 600);
    for (size_t k = 1; k < s.body_count; k++) { /* after the hills */
        const carom_body_state state = body_state(&s, k);
        cr_expect_float_eq(vec3_length(state.linear_velocity), 5, 1.5, "%s %zu", s.bodies[k].name, k);
        cr_expect_gt(quat_rotate(state.rotation, (carom_vec3){0, 1, 0}).y, 0.7, "%s %zu", s.bodies[k].name, k);
    }
    scene_close(&s);
}

Test(scenes, elastic_scenes_keep_their_energy)
{
    const char *const names[] = {"cradle", "asteroids", "gas"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        scene s = open_builtin(names[i], 1, SCENE_SMALL_SIZE);
        const double before = kinetic_energy(&s);
        step_scene(&s, 120);
        cr_expect_float_eq(kinetic_energy(&s) / before, 1, 0.01, "%s keeps %g", s.name, kinetic_energy(&s) / before);
        scene_close(&s);
    }
}

Test(scenes, the_cradles_last_ball_takes_the_impact)
{
    scene s = open_builtin("cradle", 1, SCENE_FULL_SIZE);
    step_scene(&s, 45);
    for (size_t k = 0; k < s.body_count; k++)
        EXPECT_XYZ(body_state(&s, k).linear_velocity, k == s.body_count - 1, 0, 0, 0.01);
    scene_close(&s);
}

static size_t balls_moved_by_a_break(uint64_t seed)
{
    scene s = open_builtin("billiards", seed, SCENE_FULL_SIZE);
    const double before = kinetic_energy(&s);
    carom_pos racked[15];
    const size_t first = s.body_count - 15;
    for (size_t k = 0; k < 15; k++) racked[k] = body_state(&s, first + k).position;
    step_scene(&s, scene_find("billiards")->steps);

    size_t moved = 0;
    for (size_t k = 0; k < 15; k++) {
        const carom_pos p = body_state(&s, first + k).position;
        cr_expect(fabs(p.x) < 1.27 && fabs(p.z) < 0.635 && fabs(p.y - racked[k].y) < 1e-3, "ball %zu", k + 1);
        moved += vec3_length(pos_sub(p, racked[k])) > 0.1f;
    }
    cr_expect_lt(kinetic_energy(&s), 1e-3 * before);
    scene_close(&s);
    return moved;
}

/* One break is chaotic, so this counts over many. */
Test(scenes, the_break_scatters_the_rack_and_dies_down_on_the_table)
{
    enum { BREAKS = 32 };
    size_t moved = 0;
    for (uint64_t seed = 1; seed <= BREAKS; seed++) moved += balls_moved_by_a_break(seed);
    cr_expect_geq(moved, (size_t)10 * BREAKS);
}

Test(scenes, bodies_stay_on_the_hills)
{
    scene s = open_builtin("terrain", 1, SCENE_SMALL_SIZE);
    step_scene(&s, 300);
    for (size_t k = 1; k < s.body_count; k++) {
        const carom_body_state state = body_state(&s, k);
        cr_expect(state.position.y > -3 && state.position.y < 0.5, "body %zu is at %g", k, state.position.y);
        cr_expect_lt(vec3_length(state.linear_velocity), 6);
    }
    scene_close(&s);
}

Test(scenes, the_pendulum_keeps_clicking)
{
    scene s = open_builtin("pendulum", 1, SCENE_FULL_SIZE);
    step_scene(&s, 470);
    double amplitude[5] = {0};
    for (int step = 0; step < 130; step++) {
        step_scene(&s, 1);
        for (size_t k = 0; k < 5; k++) amplitude[k] = fmax(amplitude[k], fabs(joint_position(&s, k, CAROM_ABOUT_Z)));
    }
    for (size_t k = 0; k < 5; k++)
        cr_expect_float_eq(amplitude[k], k % 4 ? 0 : asin(0.6), 0.03, "ball %zu reaches %g rad", k, amplitude[k]);
    scene_close(&s);
}

Test(scenes, the_net_holds_its_balls)
{
    scene s = open_builtin("net", 1, SCENE_SMALL_SIZE);
    step_scene(&s, 240);
    cr_expect_lt(worst_violation(&s, false), 0.01);
    for (size_t k = 0; k < s.body_count; k++) {
        cr_expect_gt(body_state(&s, k).position.y, -0.3, "%s %zu is too low", s.bodies[k].name, k);
        cr_expect_lt(vec3_length(body_state(&s, k).linear_velocity), 1, "%s %zu moves at %g m/s", s.bodies[k].name, k,
                     vec3_length(body_state(&s, k).linear_velocity));
    }
    scene_close(&s);
}

Test(scenes, ragdolls_keep_their_limits_and_come_to_rest)
{
    scene s = open_builtin("ragdolls", 1, 0.5f);
    cr_expect_eq(s.joint_count, 270);
    double gap = 0, angle = 0;
    for (int sample = 0; sample < 120; sample++) {
        step_scene(&s, 3);
        gap = fmax(gap, worst_violation(&s, false));
        angle = fmax(angle, worst_violation(&s, true));
    }
    cr_expect(gap < 0.02 && angle < 0.15, "on landing they give by %g m and %g rad", gap, angle);
    cr_expect_lt(worst_violation(&s, false), 2e-3);
    cr_expect_lt(worst_violation(&s, true), 0.02);
    cr_expect_lt(kinetic_energy(&s), 0.01);
    scene_close(&s);
}

Test(scenes, the_car_drives_on_upright_and_bears_left)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        scene s = open_builtin("car", seed, SCENE_FULL_SIZE);
        const carom_pos start = body_state(&s, 1).position;
        double tilt = 0, min = INFINITY, max = -INFINITY;
        for (int sample = 0; sample < 100; sample++) {
            step_scene(&s, 4);
            tilt = fmax(tilt, acos(fmin(quat_rotate(body_state(&s, 1).rotation, (carom_vec3){0, 1, 0}).y, 1)));
            min = fmin(min, joint_position(&s, 0, CAROM_ALONG_Y));
            max = fmax(max, joint_position(&s, 0, CAROM_ALONG_Y));
        }
        const carom_body_state end = body_state(&s, 1);
        cr_expect(end.position.x > start.x + 25 && end.position.z < -1, "it ends at %g, %g", end.position.x,
                  end.position.z);
        cr_expect_float_eq(vec3_length(end.linear_velocity), 6, 0.6);
        cr_expect_lt(tilt, 0.35);
        cr_expect(max - min > 0.05 && min > -0.21 && max < 0.21, "its spring works from %g to %g", min, max);
        scene_close(&s);
    }
}

/* Plays a small scene, which must lose nothing, and counts the bodies of one name that end further than `distance`
 * from their start. */
static size_t count_moved(const char *name, const char *kind, uint32_t steps, float distance)
{
    scene start = open_builtin(name, 1, SCENE_SMALL_SIZE), end = open_builtin(name, 1, SCENE_SMALL_SIZE);
    step_scene(&end, steps);
    size_t moved = 0;
    for (size_t k = 0; k < end.body_count; k++) {
        const carom_pos p = body_state(&end, k).position;
        cr_expect_gt(p.y, -2.5, "%s loses %s %zu", name, end.bodies[k].name, k);
        if (strcmp(end.bodies[k].name, kind) == 0)
            moved += vec3_length(pos_sub(p, body_state(&start, k).position)) > distance;
    }
    scene_close(&start);
    scene_close(&end);
    return moved;
}

Test(scenes, game_content_moves_as_described_and_loses_nothing)
{
    cr_expect_eq(count_moved("tumble", "pelvis", 90, 0.5f), 8);
    cr_expect_geq(count_moved("carts", "cart", 180, 6), 3);
    cr_expect_eq(count_moved("bridges", "plank", 90, 1), 0);
    cr_expect_geq(count_moved("blast", "shard", 180, 3), 6);
    cr_expect_geq(count_moved("breach", "brick", 120, 1), 10);
    cr_expect_eq(count_moved("poles", "beam", 150, 1), 1);
    cr_expect_geq(count_moved("town", "crate", 360, 0.2f), 1);
}

Test(scenes, the_town_sleeps_before_the_first_stone_lands)
{
    scene s = open_builtin("town", 1, SCENE_SMALL_SIZE);
    step_scene(&s, 60);
    carom_world_stats stats = {0};
    cr_assert_eq(carom_world_get_stats(s.world, &stats), CAROM_OK);
    cr_expect_eq(stats.moving_body_count, 1);
    cr_expect_eq(stats.sleeping_body_count, 54);
    scene_close(&s);
}

static void build_with_bad_radius(scene *s)
{
    scene_add_floor(s, 1, carom_collider_def_default());
    scene_add(s, "ball", scene_body_def(CAROM_DYNAMIC, vec3_splat(1)), scene_sphere(s, -1));
}

Test(scenes, a_recipes_first_failure_is_kept)
{
    scene s;
    cr_expect_not(
        scene_open(&s, &(scene_recipe){.name = "bad", .build = build_with_bad_radius}, SCENE_DEFAULT_OPTIONS));
    expect_text(s.error, "radius");
    cr_expect_null(s.world);
}

Test(scenes, every_backend_agrees_on_the_built_in_scenes)
{
    cr_expect(check_builtin_scenes((scene_options){.seed = 2}, SCENE_STEP_SECONDS, NULL, stderr));
}

/* The second ball starts the same everywhere, but falls differently on any wide backend. */
static void build_uneven(scene *s)
{
    carom_backend backend = CAROM_BACKEND_AUTO;
    scene_require(s, carom_world_get_backend(s->world, &backend));
    carom_body_def odd = scene_body_def(CAROM_DYNAMIC, vec3_splat(0));
    if (backend != CAROM_BACKEND_SCALAR) odd.gravity_scale = 1.00001f;
    scene_add(s, "even", scene_body_def(CAROM_DYNAMIC, vec3_splat(5)), scene_sphere(s, 1));
    scene_add(s, "odd", odd, scene_sphere(s, 1));
}

Test(scenes, a_difference_is_named_by_backend_step_body_and_field)
{
    if (first_backend() != CAROM_BACKEND_SCALAR || carom_backend_lanes(next_backend(CAROM_BACKEND_SCALAR)) != 4)
        cr_skip_test("this needs the scalar backend and one of four lanes");
    FILE *const errors = tmpfile();
    cr_assert_not_null(errors);
    const scene_recipe recipe = {.name = "uneven", .steps = 5, .build = build_uneven};
    cr_expect_not(check_scene(&recipe, SCENE_DEFAULT_OPTIONS, SCENE_STEP_SECONDS, NULL, errors));

    char text[512];
    take_text(errors, text, sizeof text);
    expect_text(text, carom_backend_is_available(CAROM_BACKEND_SSE2) ? "scene uneven: sse2" : "scene uneven: neon");
    expect_text(text, "at step 1: body 1 (\"odd\") has position.y");
}
