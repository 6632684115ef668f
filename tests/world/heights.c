/* Changing a patch of a height field in place. */
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/joints.h"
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

static double height_at(const carom_world *world, double x, double z)
{
    return hit_of(world, (vec){x, 50, z}, (vec){0, -100, 0}).point.y;
}

/* A flat field with a column of holes from x = 12 to 13. */
static carom_shape *scaled_field_with_holes(vec scale)
{
    enum { CELLS = 19 };
    static const float flat[(CELLS + 1) * (CELLS + 1)];
    uint16_t cells[CELLS * CELLS];
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++) cells[i] = i % CELLS == 12 ? CAROM_HOLE : 0;
    const carom_material material = carom_material_default();
    carom_height_field_def def = carom_height_field_def_default();
    def.count_x = def.count_z = CELLS + 1;
    def.heights = flat;
    def.material_indices = cells;
    def.materials = &material;
    def.material_count = 1;
    carom_shape *plain = NULL, *scaled = NULL;
    OK(carom_shape_create_height_field(NULL, &def, &plain));
    OK(carom_shape_create_scaled(NULL, plain, narrow(scale), &scaled));
    carom_shape_release(plain);
    return scaled;
}

Test(heights, bodies_follow_a_scaled_mirrored_turned_or_kinematic_field_and_the_run_repeats)
{
    const vec scales[] = {{1, 1, 1}, {2, 0.5, 1.5}, {-1, 2, 1}, {1.5, -1, -1}};
    FOR(variant, 0, 1, 2, 3)
    FOR(motion, CAROM_STATIC, CAROM_KINEMATIC)
    FOR(height, -1, 2)
    {
        in_case("variant %g, motion %g, height %g", variant, motion, height);
        const vec scale = scales[(int)variant], origin = {300, 0, -200};
        const ref_quat turn = scale.y < 0 ? turn_about((vec){0.6, 0, 0.8}, PI) : turn_about(Y_AXIS, variant);
        const vec spot = ref_add(origin, ref_rotate(turn, (vec){10.8 * scale.x, 0, 11.5 * scale.z})),
                  hole = ref_add(origin, ref_rotate(turn, (vec){12.5 * scale.x, 0, 11.5 * scale.z}));
        carom_world *const world = sleepy_world(G), *const other = sleepy_world(G);
        const body ground = ADD_SHAPE(world, scaled_field_with_holes(scale), .motion = (carom_motion)motion,
                                      .at = origin, .turn = turn, .mu = 0.6);
        const body crate = ADD(world, cube(0.3), .at = along(spot, Y_AXIS, 0.3), .mu = 0.6);
        carom_shape *const crate_shape = def_of_collider(crate).shape;
        run(world, 60);
        HOLDS(is_asleep(crate));
        set_square(ground, 1, 1, 1);
        OK(carom_world_save_frame(world, 0, NULL));
        const snapshot before = save(world);
        OK(carom_world_restore(other, before.bytes, before.size, CAROM_TRUSTED, &crate_shape, 1));
        snapshot after = {0};
        for (int pass = 0; pass < 3; pass++) {
            carom_world *const played = pass < 2 ? world : other;
            set_square((body){.world = played, .collider = ground.collider}, 10, 10, (float)height);
            run(played, 70);
            NEAR(height_at(played, spot.x, spot.z), height * fabs(scale.y) + 0.6, 0.01);
            EQUAL(hit_of(played, along(hole, Y_AXIS, 9), (vec){0, -18, 0}).collider.bits, 0);
            if (pass == 0) after = save(world);
            HOLDS(saves_as(played, after));
            OK(carom_world_restore_frame(world, 0));
            HOLDS(saves_as(world, before));
        }
        free(before.bytes);
        free(after.bytes);
        carom_world_destroy(world);
        carom_world_destroy(other);
    }
}

Test(heights, a_ball_rolls_over_the_seam_of_two_fields_that_were_edited_alike)
{
    carom_world *const world = world_with(G);
    const body left = add_flat_field(world), right = add_flat_field(world);
    put(right, (vec){SIDE - 1, 0, 0});
    const body rolling =
        ADD(world, ball(0.3), .at = {SIDE - 3, 0.3, 11.4}, .v = {3, 0, 0}, .w = {0, 0, -10}, .mu = 0.6);
    run(world, 5);
    set_square(left, SIDE - 4, 10, 1);
    set_square(right, 0, 10, 1);
    for (int step = 0; step < 70; step++) {
        run(world, 1);
        NEAR(bottom(rolling), 1, 0.002);
    }
    NEAR(velocity(rolling).x, 3, 0.01);
    carom_world_destroy(world);
}

Test(heights, a_character_follows_the_ground)
{
    FOR(height, -2, -0.2, 0.2, 0.8, 1, 1.7, 20)
    {
        in_case("height %g", height);
        carom_world *const world = sleepy_world(G);
        const body ground = add_flat_field(world);
        carom_shape *const shape = shape_of(capsule(0.3, 0.6));
        carom_mover_def def = carom_mover_def_default();
        def.shape = shape;
        carom_mover mover = carom_mover_default();
        mover.position = (carom_pos){11.5, 0.9, 11.4};
        for (int step = 0; step < 70; step++) {
            if (step == 10) set_square(ground, 10, 10, (float)height);
            OK(carom_mover_move(world, &def, &mover, DT));
            run(world, 1);
        }
        NEAR(mover.position.y, height + 0.9, 0.03);
        EQUAL(mover.footing, CAROM_STANDING);
        carom_shape_release(shape);
        carom_world_destroy(world);
    }
}

Test(heights, a_stack_rises_whole_and_a_field_that_is_a_sensor_lifts_nothing)
{
    FOR(is_sensor, 0, 1)
    FOR(height, 0.3, 1, 1.6, 5)
    {
        in_case("sensor %g, height %g", is_sensor, height);
        carom_world *const world = sleepy_world(G);
        const body ground = flagged(add_flat_field(world), is_sensor ? CAROM_COLLIDER_SENSOR : 0);
        if (is_sensor) ADD_FLOOR(world, 20, .mu = 0.6);
        body stack[3];
        for (int i = 0; i < 3; i++) stack[i] = ADD(world, cube(0.4), .at = {11.5, 0.4 + 0.8 * i, 11.5}, .mu = 0.6);
        AT_MOST(time_to_sleep(world, 2), 2);
        set_square(ground, 10, 10, (float)height);
        if (is_sensor) NEAR(bottom(stack[0]), 0, 0.02);
        run(world, 90);
        for (int i = 0; i < 3; i++) NEAR(bottom(stack[i]), (is_sensor ? 0 : height) + 0.8 * i, 0.02);
        carom_world_destroy(world);
    }
}

Test(heights, a_saved_copy_of_an_edited_field_stays_apart_from_it_in_a_snapshot)
{
    carom_world *const world = world_with(G), *const other = world_with(G);
    const body ground = add_flat_field(world);
    set_square(ground, 10, 10, 2);
    size_t size = 0;
    OK(carom_shape_save(def_of_collider(ground).shape, NULL, 0, &size));
    void *const bytes = malloc(size);
    OK(carom_shape_save(def_of_collider(ground).shape, bytes, size, &size));
    carom_shape *copy = NULL;
    OK(carom_shape_load(NULL, bytes, size, &copy));
    ADD_SHAPE(world, copy, .motion = CAROM_STATIC, .at = {100, 0, 0});

    const snapshot saved = save(world);
    size_t needed = 0;
    OK(carom_snapshot_get_shapes(NULL, saved.bytes, saved.size, NULL, 0, &needed));
    OK(carom_world_restore(other, saved.bytes, saved.size, CAROM_TRUSTED, &copy, needed));
    HOLDS(saves_as(other, saved));
    set_square((body){.world = other, .collider = ground.collider}, 10, 10, 1);
    NEAR(height_at(other, 11.5, 11.2), 1, 1e-4);
    NEAR(height_at(other, 111.5, 11.2), 2, 1e-4);
    free(bytes);
    free(saved.bytes);
    carom_world_destroy(world);
    carom_world_destroy(other);
}

Test(heights, a_snapshot_opens_whatever_heights_an_edit_accepts)
{
    FOR(height, -CAROM_MAX_LENGTH, 1e-30, CAROM_MAX_LENGTH)
    {
        in_case("height %g", height);
        carom_world *const world = world_with(G), *const other = world_with(G);
        const body ground = add_flat_field(world);
        set_square(ground, 10, 10, (float)height);
        set_square(ground, 40, 10, (float)-height);
        const snapshot saved = save(world);
        OK(restore(other, saved, NULL));
        HOLDS(saves_as(other, saved));
        free(saved.bytes);
        carom_world_destroy(world);
        carom_world_destroy(other);
    }
}

Test(heights, an_edit_that_lifts_a_stack_changes_nothing_if_memory_runs_out)
{
    allocation_counts counts = {0};
    carom_world *const world = new_world(&(carom_allocator){&counts, counted_allocate, counted_free});
    const body ground = add_flat_field(world);
    for (int i = 0; i < 3; i++) ADD(world, cube(0.4), .at = {11, 0.4 + 0.8 * i, 11}, .mu = 0.6);
    AT_MOST(time_to_sleep(world, 2), 2);
    const snapshot before = save(world);
    size_t granted = 0;
    for (;; granted++) {
        counts.first_failure = counts.last_failure = counts.requests + 1 + granted;
        const carom_status status =
            carom_collider_set_heights(world, ground.collider, 11, 11, 1, 1, (const float[]){1});
        if (status == CAROM_OK || !(EQUAL(status, CAROM_OUT_OF_MEMORY) && HOLDS(saves_as(world, before)))) break;
    }
    AT_LEAST(granted, 6);
    free(before.bytes);
    carom_world_destroy(world);
    EQUAL(counts.live_bytes, 0);
}
