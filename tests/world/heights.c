/* Changing a patch of a height field in place. */
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "kit/ground.h"
#include "snapshot/kit.h"

enum { SIDE = 70 };

static carom_shape *field_of(const float *heights)
{
    carom_height_field_def def = carom_height_field_def_default();
    def.count_x = def.count_z = SIDE;
    def.heights = heights;
    carom_shape *shape = NULL;
    OK(carom_shape_create_height_field(NULL, &def, &shape));
    return shape;
}

static body add_flat_field(carom_world *world)
{
    static const float flat[SIDE * SIDE];
    return ADD_SHAPE(world, field_of(flat), .motion = CAROM_STATIC, .mu = 0.6);
}

static void set_square(body ground, uint32_t x, uint32_t z, float height)
{
    float heights[16];
    for (size_t i = 0; i < 16; i++) heights[i] = height;
    OK(carom_collider_set_heights(ground.world, ground.collider, x, z, 4, 4, heights));
}

static carom_hit hit_of(const carom_world *world, vec from, vec translation)
{
    const carom_ray ray = {.origin = place(from), .translation = narrow(translation)};
    carom_hit hit = {0};
    OK(carom_world_cast_rays(world, &ray, 1, NULL, &hit));
    return hit;
}

Test(heights, an_edited_field_is_hit_as_one_that_was_built_so)
{
    static float heights[SIDE * SIDE];
    random_source random = {1};
    carom_world *const world = world_with(G), *const other = world_with(G);
    const body edited = add_flat_field(world), built = add_flat_field(other);
    for (int edit = 0; edit < 30; edit++) {
        in_case("edit %d", edit);
        const uint32_t count_x = 1 + random_below(&random, 12), count_z = 1 + random_below(&random, 12);
        const uint32_t x = edit % 3 ? random_below(&random, SIDE - count_x + 1) : SIDE - count_x;
        const uint32_t z = edit % 4 ? random_below(&random, SIDE - count_z + 1) : 0;
        float patch[144];
        for (uint32_t i = 0; i < count_x * count_z; i++)
            patch[i] = heights[(z + i / count_x) * SIDE + x + i % count_x] = random_float(&random, -1, 1) * (float)edit;
        OK(carom_collider_set_heights(world, edited.collider, x, z, count_x, count_z, patch));
        reshape(built, field_of(heights));
        for (int i = 0; i < 100; i++) {
            const vec to = {x + any_between(&random, -2, 14), any_between(&random, -edit, edit),
                            z + any_between(&random, -2, 14)};
            const vec way = any_direction(&random, 40);
            const carom_hit found = hit_of(world, ref_sub(to, way), ref_scale(way, 2)),
                            expected = hit_of(other, ref_sub(to, way), ref_scale(way, 2));
            EQUAL(found.triangle, expected.triangle);
            NEAR(found.fraction, expected.fraction, 1e-6);
        }
    }
    carom_world_destroy(world);
    carom_world_destroy(other);
}

Test(heights, an_edit_wakes_only_what_stands_on_it_and_that_follows_the_ground)
{
    FOR(height, -1, 0.05, 0.35, 0.45, 1, 30)
    {
        in_case("height %g", height);
        event_log log = {.world = sleepy_world(G)};
        const body ground = add_flat_field(log.world);
        const body on = flagged(ADD(log.world, cube(0.4), .at = {11.5, 0.4, 11.5}, .mu = 0.6), ALL_EVENTS);
        const body beside = flagged(ADD(log.world, cube(0.4), .at = {16, 0.4, 11.5}, .mu = 0.6), ALL_EVENTS);
        run_logged(&log, 90);
        HOLDS(is_asleep(on) && is_asleep(beside));
        set_square(ground, 10, 10, (float)height);
        run_logged(&log, 1);
        HOLDS(!is_asleep(on));
        run_logged(&log, 150);
        EQUAL(EVENT_COUNT(log, BODY_WOKE), 1);
        EQUAL(log.open_count, 2);
        NEAR(bottom(on), height, 0.01);
        carom_world_destroy(log.world);
    }
}

Test(heights, an_edit_shows_to_a_resting_body_that_is_awake)
{
    carom_world *const world = world_with(G);
    const body ground = add_flat_field(world), crate = ADD(world, cube(0.4), .at = {11.5, 0.4, 11.5}, .mu = 0.6);
    FOR(height, -0.5, -0.45, -2, -2.02)
    {
        run(world, 10);
        set_square(ground, 10, 10, (float)height);
        run(world, 60);
        NEAR(bottom(crate), height, 0.005);
    }
    carom_world_destroy(world);
}

Test(heights, a_shared_field_stays_as_it_was_and_a_snapshot_holds_the_edited_one)
{
    carom_world *const world = world_with(G), *const loaded = world_with(G);
    const body ground = add_flat_field(world);
    carom_collider_def def = def_of_collider(ground);
    carom_shape *const original = def.shape;
    carom_shape_retain(original);
    ADD_SHAPE(world, original, .motion = CAROM_STATIC, .at = {100, 0, 0});
    set_square(ground, 10, 10, 2);
    def = def_of_collider(ground);
    EQUAL(carom_collider_create(world, ground.id, &def, NULL), CAROM_INVALID_ARGUMENT);
    OK(carom_collider_set_def(world, ground.collider, &def));

    const snapshot saved = save(world);
    OK(carom_world_restore(loaded, saved.bytes, saved.size, CAROM_UNTRUSTED, &original, 1));
    set_square((body){.world = loaded, .collider = ground.collider}, 30, 10, 3);
    FOR(is_loaded, 0, 1)
    {
        const carom_world *const asked = is_loaded ? loaded : world;
        NEAR(hit_of(asked, (vec){11.5, 5, 11.2}, (vec){0, -9, 0}).point.y, 2, 1e-5);
        NEAR(hit_of(asked, (vec){31.5, 5, 11.2}, (vec){0, -9, 0}).point.y, 3 * is_loaded, 1e-5);
        NEAR(hit_of(asked, (vec){111.5, 5, 11.2}, (vec){0, -9, 0}).point.y, 0, 1e-5);
    }
    free(saved.bytes);
    carom_world_destroy(world);
    carom_world_destroy(loaded);
}

Test(heights, bad_input_and_a_lack_of_memory_change_nothing)
{
    allocation_counts counts = {0};
    carom_world *const world = new_world(&(carom_allocator){&counts, counted_allocate, counted_free});
    const body ground = add_flat_field(world), crate = ADD(world, cube(1));
    const float good[2] = {1, 2};
    const struct {
        carom_collider_id collider;
        uint32_t x, z, count_x, count_z;
        const float *heights;
        const char *words;
    } bad[] = {
        {crate.collider, 0, 0, 1, 1, good, "not a height field"},
        {ground.collider, SIDE, 0, 1, 1, good, "first_x"},
        {ground.collider, 0, UINT32_MAX, 1, 2, good, "first_z"},
        {ground.collider, SIDE - 1, 0, 2, 1, good, "count_x"},
        {ground.collider, 0, 0, 1, 0, good, "count_z"},
        {ground.collider, 0, 0, 1, 1, NULL, "heights"},
        {ground.collider, 0, 0, 2, 1, (const float[]){1, NAN}, "heights[1]"},
        {ground.collider, 0, 0, 1, 1, (const float[]){1e30f}, "heights[0]"},
    };
    OK(carom_world_save_frame(world, 0, NULL));
    FOR(round, 0, 1)
    {
        const snapshot before = save(world);
        for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
            in_case("%s", bad[i].words);
            EQUAL(carom_collider_set_heights(world, bad[i].collider, bad[i].x, bad[i].z, bad[i].count_x, bad[i].count_z,
                                             bad[i].heights),
                  CAROM_INVALID_ARGUMENT);
            HOLDS(last_error_has(bad[i].words));
        }
        EQUAL(carom_collider_set_heights(world, (carom_collider_id){99}, 0, 0, 1, 1, good), CAROM_STALE_ID);
        counts.first_failure = counts.last_failure = counts.requests + 1;
        EQUAL(carom_collider_set_heights(world, ground.collider, 0, 0, 2, 1, good), CAROM_OUT_OF_MEMORY);
        HOLDS(saves_as(world, before));
        free(before.bytes);
        set_square(ground, 0, 0, 1);
    }
    carom_world_destroy(world);
    EQUAL(counts.live_bytes, 0);
}
