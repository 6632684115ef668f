/* The same bits on every backend and thread count, and after snapshots and rollback frames. */
#include "core/hash.h"
#include "kit.h"
#include "rollback/forge.h"
#include "snapshot/kit.h"

enum { MAX_FLEET = 300 };

typedef struct fleet {
    carom_world *world;
    car cars[MAX_FLEET];
    int count;
} fleet;

static double hills(double x, double z) { return 0.4 * sin(0.3 * x) * cos(0.23 * z) - 0.4; }

/* Every kind of vehicle, among loose things. Some share a raft, and some stand on a carpet of boxes that is large
 * enough to be split between threads. */
static void open_fleet(fleet *f, carom_world *world, int count)
{
    f->world = world;
    f->count = count;
    ADD_SHAPE(world, grid_mesh(80, 100, hills), .motion = CAROM_STATIC, .mu = ROAD);
    ADD(world, box(12, 0.3, 3), .at = {-50, 0.3, -60}, .mass = 5000, .mu = ROAD);
    const int side = count == MAX_FLEET ? 26 : 0;
    if (side) ADD(world, box(16, 0.1, 16), .motion = CAROM_STATIC, .mu = ROAD);
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            ADD(world, box(0.5, 0.2, 0.5), .at = {column - 13.0, 0.3, row - 13.0}, .mass = 200, .mu = ROAD);
    for (int i = 0; i < count; i++) {
        const int row = i / 18, column = i % 18;
        const vec at = {7.0 * column - 60, 0.7, 7.0 * row - 60};
        f->cars[i] = build(world, parked(i % 7 == 5   ? default_tank()
                                         : i % 7 == 6 ? default_bike()
                                                      : default_car(),
                                         at, UNTURNED));
        if (i % 3 == 0)
            ADD_SHAPE(world, shape_of_kind(i % A_MESH, 0.15), .at = {at.x + 0.8, 0.8, at.z + 3.2}, .mass = 30,
                      .mu = ROAD);
    }
}

/* Returns a hash of the world and of every wheel. A third of the vehicles are parked until step 200. */
static uint64_t play_fleet(const fleet *f, int first, int end)
{
    uint64_t hash = 0;
    for (int step = first; step < end; step++) {
        for (int i = 0; i < f->count; i++) {
            const bool is_parked = i % 3 == 1 && step < 200;
            const int turn = (i + step / 40) % 5;
            DRIVE(f->cars[i], .throttle = is_parked ? 0 : 0.7f, .brake = is_parked,
                  .steer = is_parked ? 0 : 0.4f * (float)(turn - 2));
        }
        run(f->world, 1);
        hash = crm_hash_word(hash, hash_of(f->world));
    }
    for (int i = 0; i < f->count; i++) {
        const carom_wheel_state wheel = wheel_of(f->cars[i], 1);
        hash = crm_hash_bytes(hash, &wheel, sizeof wheel);
    }
    return hash;
}

Test(vehicle_saving, has_the_same_bits_on_every_backend_and_thread_count)
{
    static fleet f;
    uint64_t expected = 0;
    for (carom_backend backend = CAROM_BACKEND_SCALAR; backend <= CAROM_BACKEND_SIMD128; backend++) FOR(threads, 1, 3)
        {
            if (!carom_backend_is_available(backend)) continue;
            in_case("%s, %g threads", carom_backend_name(backend), threads);
            open_fleet(&f, sleepy_world(G), MAX_FLEET);
            OK(carom_world_set_backend(f.world, backend));
            OK(carom_world_set_thread_count(f.world, (uint32_t)threads));
            const uint64_t hash = play_fleet(&f, 0, 90);
            if (!expected) expected = hash;
            HOLDS(hash == expected);
            carom_world_destroy(f.world);
        }
}

Test(vehicle_saving, goes_on_exactly_from_a_snapshot_and_from_a_frame)
{
    static fleet f;
    open_fleet(&f, sleepy_world(G), 20);
    play_fleet(&f, 0, 190);
    HOLDS(is_asleep(f.cars[10].chassis) || is_asleep(f.cars[16].chassis));
    const snapshot saved = save(f.world);
    OK(carom_world_save_frame(f.world, 1, NULL));
    const uint64_t expected = play_fleet(&f, 190, 260);
    OK(carom_world_save_frame(f.world, 2, NULL));
    OK(carom_body_destroy(f.world, f.cars[0].chassis.id));
    OK(carom_vehicle_destroy(f.world, f.cars[5].id));
    build(f.world, parked(default_tank(), (vec){0, 1, 0}, UNTURNED));
    run(f.world, 3);
    OK(carom_world_restore_frame(f.world, 1));
    HOLDS(saves_as(f.world, saved));
    HOLDS(play_fleet(&f, 190, 260) == expected);
    OK(carom_world_restore(f.world, saved.bytes, saved.size, CAROM_TRUSTED, NULL, 0));
    HOLDS(play_fleet(&f, 190, 260) == expected);
    free(saved.bytes);
    carom_world_destroy(f.world);
}

Test(vehicle_saving, without_caches_one_drives_on_and_one_sleeps_on_until_its_ground_goes)
{
    carom_world *const world = sleepy_world(G), *const loaded = sleepy_world(G);
    const body ground = ADD_FLOOR(world, 200, .mu = ROAD);
    car moving = build(world, default_car()), still = build(world, parked(default_car(), (vec){9, 0, 0}, UNTURNED));
    DRIVE(moving, .throttle = 1, .steer = -0.1f);
    run(world, 120);
    const snapshot saved = save(world);
    carom_shape *const shapes[] = {def_of_collider(ground).shape, def_of_collider(still.chassis).shape};
    OK(carom_world_restore(loaded, saved.bytes, saved.size, CAROM_UNTRUSTED, shapes, 2));
    run(world, 60);
    run(loaded, 60);
    const vec expected = position(moving.chassis);
    moving.chassis.world = still.chassis.world = loaded;
    NEAR_VEC(position(moving.chassis), expected, 0.01);
    HOLDS(is_asleep(still.chassis));
    OK(carom_body_destroy(loaded, ground.id));
    run(loaded, 6);
    NEAR(velocity(still.chassis).y, -6 * G * DT, 1e-3);
    free(saved.bytes);
    carom_world_destroy(world);
    carom_world_destroy(loaded);
}

/* Each word of a vehicle and of a wheel in turn is set to a NaN, which is also an index far out of range. */
Test(vehicle_saving, a_snapshot_with_a_bad_value_is_refused_or_harmless)
{
    carom_world *const world = road_world(ROAD);
    const car c = build(world, default_car());
    run(world, 3);
    const snapshot saved = save(world);
    int refusals = 0;
    for (int table = 0; table < 2; table++) {
        const char *const tag = table ? "wheel.record" : "vehicle.record";
        for (size_t at = 0; at < forge_find(saved.bytes, saved.size, tag).element_bytes; at += 4) {
            in_case("%s, byte %zu", tag, at);
            const snapshot forged = copy_of(saved);
            memset(forge_find(forged.bytes, forged.size, tag).elements + at, 0xFF, 4);
            forge_seal(forged.bytes, forged.size);
            refusals += carom_world_restore(world, forged.bytes, forged.size, CAROM_UNTRUSTED, NULL, 0) != CAROM_OK;
            run(world, 2);
            NEAR(position(c.chassis).y, RIDE_HEIGHT, 0.01);
            OK(carom_world_restore(world, saved.bytes, saved.size, CAROM_TRUSTED, NULL, 0));
            free(forged.bytes);
        }
    }
    AT_LEAST(refusals, 100);
    free(saved.bytes);
    carom_world_destroy(world);
}
