/* Filters, bad input and repeatability. */
#include "kit.h"

#include <string.h>

static bool all_but(void *context, carom_collider_id collider, carom_body_id owner)
{
    (void)owner;
    return collider.bits != ((const body *)context)->collider.bits;
}

Test(mover_api, passes_through_what_its_filter_leaves_out)
{
    walker w = walker_on_floor();
    const body first = add_block(&w, 0, (vec){1, 0, -9}, (vec){1.5, 3, 9});
    body second = add_block(&w, 0, (vec){2, 0, -9}, (vec){2.5, 3, 9});
    add_block(&w, 0, (vec){4, 0, -9}, (vec){5, 3, 9});
    carom_query_filter filter = carom_query_filter_default();
    filter.ignore_body = first.id;
    filter.accept = all_but;
    filter.context = &second;
    w.def.filter = &filter;
    for (int move = 0; move < 60; move++) {
        w.mover.velocity.x = 5;
        OK(carom_mover_move(w.world, &w.def, &w.mover, DT));
    }
    NEAR_VEC(feet(&w), ((vec){4 - RADIUS, 0, 0}), 2 * GAP);
    finish(&w);
}

Test(mover_api, a_sensor_stops_nothing_and_sees_its_body)
{
    walker w = walker_on_floor();
    const body gate = add_block(&w, 0, (vec){1, 0, -9}, (vec){2, 3, 9});
    carom_collider_def sensor = carom_collider_def_default();
    OK(carom_collider_get_def(w.world, gate.collider, &sensor));
    sensor.flags = CAROM_COLLIDER_SENSOR;
    OK(carom_collider_set_def(w.world, gate.collider, &sensor));
    carom_query_filter filter = carom_query_filter_default();
    filter.hit_sensors = true;
    w.def.filter = &filter;
    w.mover.body = ADD(w.world, capsule(0.28, 0.5), CAROM_KINEMATIC).id;
    uint32_t events = 0;
    for (int move = 0; move < 60; move++) {
        w.mover.velocity.x = 3;
        OK(carom_mover_move(w.world, &w.def, &w.mover, DT));
        run(w.world, 1);
        events += stats_of(w.world).event_count;
    }
    NEAR_VEC(feet(&w), ((vec){3, 0, 0}), GAP);
    EQUAL(events, 2); /* it entered, and left */
    finish(&w);
}

Test(mover_api, falls_without_an_error_when_its_ground_is_destroyed)
{
    FOR(whole_body, 0, 1)
    {
        walker w = walker_on_floor();
        OK(whole_body ? carom_body_destroy(w.world, w.mover.ground_body)
                      : carom_collider_destroy(w.world, w.mover.ground_collider));
        walk(&w, 0, 0, 30);
        NEAR(feet(&w).y, -G / 8, GAP);
        EQUAL(w.mover.ground_body.bits, 0);
        HOLDS(carom_last_error()[0] == 0);
        finish(&w);
    }
}

static void expect_refusal(walker *spoilt, float dt, carom_status status, const char *message)
{
    const carom_mover before = spoilt->mover;
    EQUAL(carom_mover_move(spoilt->world, &spoilt->def, &spoilt->mover, dt), status);
    in_case("\"%s\" in \"%s\"", message, carom_last_error());
    HOLDS(strstr(carom_last_error(), message));
    HOLDS(memcmp(&before, &spoilt->mover, sizeof before) == 0);
}

#define REFUSED(change, status, message) (w = good, (change), expect_refusal(&w, DT, status, message))
#define INVALID(change, message) REFUSED(change, CAROM_INVALID_ARGUMENT, message)

Test(mover_api, bad_input_is_named_and_changes_nothing)
{
    walker good = walker_on_floor(), w = good;
    carom_shape *const block = shape_of(cube(1));
    carom_query_filter filter = carom_query_filter_default();
    filter.motions = 99;
    expect_refusal(&w, -1, CAROM_INVALID_ARGUMENT, "carom_mover_move: dt");
    INVALID(w.world = NULL, "world is NULL");
    INVALID(w.def.size = 0, "def.size");
    INVALID(w.def.shape = NULL, "def.shape is NULL");
    REFUSED(w.def.shape = block, CAROM_UNSUPPORTED, "def.shape is neither");
    INVALID(w.def.up.y = 0, "def.up is zero");
    INVALID(w.def.up.x = NAN, "def.up.x");
    INVALID(w.def.max_slope = 45, "def.max_slope");
    INVALID(w.def.step_height = -1, "def.step_height");
    INVALID(w.def.snap_distance = INFINITY, "def.snap_distance");
    INVALID(w.def.gravity_scale = NAN, "def.gravity_scale");
    INVALID(w.def.mass = -1, "def.mass");
    INVALID(w.def.push_force = NAN, "def.push_force");
    INVALID(w.def.filter = &filter, "filter.motions");
    INVALID(w.mover.size = 10000, "mover.size");
    INVALID(w.mover.position.z = 1e10, "mover.position.z");
    INVALID(w.mover.velocity.x = NAN, "mover.velocity.x");
    INVALID(w.mover.ground_velocity.x = NAN, "mover.ground_velocity.x");
    INVALID(w.mover.ground_normal.y = NAN, "mover.ground_normal.y");
    INVALID(w.mover.ground_rotation.w = 0, "mover.ground_rotation");
    INVALID(w.mover.body = w.mover.ground_body, "mover.body is not kinematic");
    REFUSED(w.mover.body.bits = 77, CAROM_STALE_ID, "mover.body");
    INVALID((w.mover = carom_mover_default(), w.mover.position.y = -CAROM_MAX_COORDINATE), "position.y");
    EQUAL(carom_mover_move(good.world, NULL, &good.mover, DT), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_mover_move(good.world, &good.def, NULL, DT), CAROM_INVALID_ARGUMENT);

    good.mover.velocity = (carom_vec3){1, 2, 3};
    w = good;
    OK(carom_mover_move(w.world, &w.def, &w.mover, 0));
    HOLDS(memcmp(&good.mover, &w.mover, sizeof w.mover) == 0);
    carom_shape_release(block);
    finish(&good);
}

Test(mover_api, gives_the_same_bits_on_every_backend)
{
    carom_mover first = {0};
    uint64_t first_hash = 0;
    for (carom_backend backend = first_backend(); backend; backend = next_backend(backend)) {
        walker w = walker_on_floor();
        OK(carom_world_set_backend(w.world, backend));
        add_ramp(&w, 1, X_AXIS, 10);
        ADD(w.world, box(1, 0.3, 1), CAROM_KINEMATIC, {3, 0.1, -0.5}, .w = Y_AXIS);
        ADD(w.world, cube(0.3), .at = {0.8, 0.3, 0.5}, .mass = 1, .mu = 0.5);
        walk(&w, 2, 0.1, 150);
        HOLDS(w.flags & CAROM_MOVER_STEPPED_UP);
        if (backend == first_backend()) {
            first = w.mover;
            first_hash = hash_of(w.world);
        }
        HOLDS(memcmp(&first, &w.mover, sizeof first) == 0 && first_hash == hash_of(w.world));
        finish(&w);
    }
}
