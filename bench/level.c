/* A large level that changes: rollback frames, streaming, and edits of the ground. The level is hills with a static
 * block every 3 m, and a crate asleep on every fifth block. Every third step a stone is thrown, and the oldest of 40
 * goes. */
#include "core/clock.h"
#include "scenes/parts.h"
#include "suites.h"

#include <stdlib.h>

enum { SIDE = 100, STONES = 40, KEPT_FRAMES = 8, CHUNK_BLOCKS = 20000, NEIGHBOURS = 5 };

typedef struct game {
    random_source random;
    carom_body_id stones[STONES];
    uint32_t tick;
} game;

typedef struct level {
    scene s;
    carom_collider_def block, stone;
    carom_collider_id ground;
    game now;
} level;

static double microseconds(void) { return 1e6 * crm_clock_seconds(); }

static carom_vec3 block_at(uint32_t index, uint32_t side)
{
    const uint32_t row = index / side;
    return (carom_vec3){3 * (float)(index % side) - 1.5f * (float)side, -0.5f, 3 * (float)row - 1.5f * (float)side};
}

static void play(level *l)
{
    game *const now = &l->now;
    if (now->tick % 3 == 0) {
        carom_body_id *const stone = &now->stones[now->tick / 3 % STONES];
        if (stone->bits) scene_require(&l->s, carom_body_destroy(l->s.world, *stone));
        carom_body_def def = scene_body_def(CAROM_DYNAMIC, random_vec3(&now->random, -SIDE, SIDE));
        def.position.y = 4;
        def.linear_velocity = vec3_scale(random_direction(&now->random), 8);
        scene_require(&l->s, carom_body_create_many(l->s.world, 1, &def, NULL, &l->stone, stone, NULL));
    }
    now->tick++;
    scene_require(&l->s, carom_world_step(l->s.world, SCENE_STEP_SECONDS));
}

static void open_level(level *l, carom_backend backend)
{
    *l = (level){.s.random = {1}, .now.random = {2}};
    scene *const s = &l->s;
    carom_world_def def = carom_world_def_default();
    def.backend = backend;
    if (!scene_require(s, carom_world_create(&def, &s->world))) return;
    scene_add_hills(s, 256, 1, 3);
    size_t count = 0;
    if (scene_is_good(s)) scene_require(s, carom_body_get_colliders(s->world, s->bodies[0].id, &l->ground, 1, &count));
    l->block = scene_box(s, (carom_vec3){0.5f, 1.5f, 0.5f});
    l->stone = scene_rock(s, 0.25f);
    const carom_collider_def crate = scene_box(s, vec3_splat(0.3f));
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const carom_vec3 at = block_at(i, SIDE);
        scene_add(s, "", scene_body_def(CAROM_STATIC, at), l->block);
        if (i % 5 == 0) scene_add(s, "", scene_body_def(CAROM_DYNAMIC, (carom_vec3){at.x, 1.3f, at.z}), crate);
    }
    while (scene_is_good(s) && l->now.tick < 240) play(l);
}

static void close_level(bench_state *state, level *l)
{
    if (!scene_is_good(&l->s)) bench_fail(state, l->s.error);
    scene_close(&l->s);
}

/* Each pass goes back `context` frames, and then plays and saves those and one more. */
static void roll_back(bench_state *state, carom_backend backend, const void *context)
{
    const uint32_t depth = *(const uint32_t *)context;
    level l;
    open_level(&l, backend);
    game games[KEPT_FRAMES + 1];
    double restoring = 0, saving = 0, stepping = 0, passes = 0, bytes = 0, most_bytes = 0;
    for (uint32_t i = 0; i <= depth; i++) {
        play(&l);
        games[l.now.tick % (KEPT_FRAMES + 1)] = l.now;
        scene_require(&l.s, carom_world_save_frame(l.s.world, l.now.tick, NULL));
    }
    while (bench_running(state)) {
        const double start = microseconds();
        l.now = games[(l.now.tick - depth) % (KEPT_FRAMES + 1)];
        scene_require(&l.s, carom_world_restore_frame(l.s.world, l.now.tick));
        scene_require(&l.s, carom_world_forget_frames(l.s.world, l.now.tick));
        restoring += microseconds() - start;
        for (uint32_t i = 0; i <= depth; i++) {
            const double before = microseconds();
            play(&l);
            const double between = microseconds();
            size_t size = 0;
            scene_require(&l.s, carom_world_save_frame(l.s.world, l.now.tick, &size));
            saving += microseconds() - between;
            stepping += between - before;
            bytes += (double)size;
            most_bytes = fmax(most_bytes, (double)size);
            games[l.now.tick % (KEPT_FRAMES + 1)] = l.now;
        }
        passes++;
    }
    const double frames = passes * (depth + 1);
    bench_set_counter(state, "restore_us", restoring / passes);
    bench_set_counter(state, "save_us", saving / frames);
    bench_set_counter(state, "step_us", stepping / frames);
    bench_set_counter(state, "mean_bytes", bytes / frames);
    bench_set_counter(state, "most_bytes", most_bytes);
    close_level(state, &l);
}

static double timed_play(level *l, uint32_t steps)
{
    const double start = microseconds();
    for (uint32_t i = 0; i < steps; i++) play(l);
    return (microseconds() - start) / steps;
}

/* In each pass a chunk arrives beside the level, and goes again. */
static void stream(bench_state *state, carom_backend backend, const void *context)
{
    (void)context;
    level l;
    open_level(&l, backend);
    static carom_collider_def blocks[CHUNK_BLOCKS];
    for (uint32_t i = 0; i < CHUNK_BLOCKS; i++) {
        blocks[i] = l.block;
        blocks[i].position = block_at(i, SIDE);
    }
    carom_chunk *chunk = NULL;
    const double before_building = microseconds();
    scene_require(&l.s, carom_chunk_create(NULL, blocks, CHUNK_BLOCKS, &chunk));
    bench_set_counter(state, "build_us", microseconds() - before_building);
    const carom_body_def def = scene_body_def(CAROM_STATIC, (carom_vec3){3 * SIDE, 0, 0});
    double adding = 0, removing = 0, after_adding = 0, after_removing = 0, others = 0, passes = 0;
    while (bench_running(state)) {
        carom_body_id body = {0};
        double start = microseconds();
        scene_require(&l.s, carom_world_add_chunk(l.s.world, chunk, &def, &body, NULL));
        adding += microseconds() - start;
        after_adding += timed_play(&l, 1);
        others += timed_play(&l, NEIGHBOURS);
        start = microseconds();
        scene_require(&l.s, carom_body_destroy(l.s.world, body));
        removing += microseconds() - start;
        after_removing += timed_play(&l, 1);
        others += timed_play(&l, NEIGHBOURS + 1);
        passes++;
    }
    bench_set_counter(state, "add_us", adding / passes);
    bench_set_counter(state, "remove_us", removing / passes);
    bench_set_counter(state, "step_after_add_us", after_adding / passes);
    bench_set_counter(state, "step_after_remove_us", after_removing / passes);
    bench_set_counter(state, "other_step_us", others / (2 * passes));
    carom_chunk_destroy(chunk);
    close_level(state, &l);
}

/* Each pass digs a pit of 8 by 8 samples, and steps. */
static void dig(bench_state *state, carom_backend backend, const void *context)
{
    (void)context;
    level l;
    open_level(&l, backend);
    float heights[64];
    for (size_t i = 0; i < 64; i++) heights[i] = -3;
    const double before_copying = microseconds();
    scene_require(&l.s, carom_collider_set_heights(l.s.world, l.ground, 0, 0, 8, 8, heights));
    bench_set_counter(state, "first_edit_us", microseconds() - before_copying);
    double editing = 0, stepping = 0, passes = 0;
    while (bench_running(state)) {
        const uint32_t x = random_below(&l.s.random, 500), z = random_below(&l.s.random, 500);
        const double start = microseconds();
        scene_require(&l.s, carom_collider_set_heights(l.s.world, l.ground, x, z, 8, 8, heights));
        editing += microseconds() - start;
        stepping += timed_play(&l, 1);
        passes++;
    }
    bench_set_counter(state, "edit_us", editing / passes);
    bench_set_counter(state, "step_us", stepping / passes);
    close_level(state, &l);
}

static void add_in_chunks(level *l, uint32_t count)
{
    static carom_collider_def blocks[CHUNK_BLOCKS];
    const carom_body_def def = scene_body_def(CAROM_STATIC, vec3_splat(0));
    for (uint32_t first = 0; first < count; first += CHUNK_BLOCKS) {
        for (uint32_t i = 0; i < CHUNK_BLOCKS; i++) {
            blocks[i] = l->block;
            blocks[i].position = block_at(first + i, 1000);
        }
        carom_chunk *chunk = NULL;
        if (scene_require(&l->s, carom_chunk_create(NULL, blocks, CHUNK_BLOCKS, &chunk)))
            scene_require(&l->s, carom_world_add_chunk(l->s.world, chunk, &def, NULL, NULL));
        carom_chunk_destroy(chunk);
    }
}

/* Each pass creates a million static blocks, in chunks or one body to a call, and takes the first step. */
static void build_large(bench_state *state, carom_backend backend, const void *context)
{
    enum { COUNT = 1000000 };
    const bool uses_chunks = *(const bool *)context;
    while (bench_running(state)) {
        level l = {0};
        carom_world_def def = carom_world_def_default();
        def.backend = backend;
        scene_require(&l.s, carom_world_create(&def, &l.s.world));
        l.block = l.stone = scene_box(&l.s, vec3_splat(0.5f));
        if (uses_chunks) add_in_chunks(&l, COUNT);
        for (uint32_t i = 0; i < COUNT && !uses_chunks; i++) {
            const carom_body_def body = scene_body_def(CAROM_STATIC, block_at(i, 1000));
            scene_require(&l.s, carom_body_create_many(l.s.world, 1, &body, NULL, &l.block, NULL, NULL));
        }
        bench_set_counter(state, "first_step_us", timed_play(&l, 1));
        bench_pause(state);
        close_level(state, &l);
        bench_resume(state);
    }
}

void bench_add_level(void)
{
    static const uint32_t one = 1, all = KEPT_FRAMES;
    static const bool no = false, yes = true;
    bench_add("level/roll_back_1", roll_back, &one);
    bench_add("level/roll_back_8", roll_back, &all);
    bench_add("level/stream", stream, NULL);
    bench_add("level/dig", dig, NULL);
    bench_add("scene/level/build_from_bodies", build_large, &no);
    bench_add("scene/level/build_from_chunks", build_large, &yes);
}
