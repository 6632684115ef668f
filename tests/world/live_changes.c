/* Explosions, sleep on request, new shapes, the pair filter and a changing thread count, all at once in one pile. */
#include "core/hash.h"
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/unchanged.h"

enum { PLAYED = 24, SENSORS = 3, FRAMES = 60, ROLLED_BACK = 4, CROWD = 400 };

/* A copy of it is all that a rollback needs, besides the world's frame. */
typedef struct game {
    event_log book;
    random_source random;
    body bodies[PLAYED];
    uint32_t ghosts; /* a bit for each played body that passes through the other ghosts */
} game;

static bool spares_ghosts(void *context, const carom_party *a, const carom_party *b)
{
    game *const g = context;
    g->book.hash = crm_hash_word(g->book.hash, a->collider.bits * 3 + b->collider.bits);
    return !(a->body_data & g->ghosts && b->body_data & g->ghosts);
}

static void open_game(game *g, uint64_t seed, int crowd)
{
    *g = (game){.book.world = sleepy_world(G), .random = {seed}};
    carom_world *const world = g->book.world;
    add_ground(world, FIELD_GROUND, 4, 30, UNTURNED, 0, 0.6);
    for (int i = 0; i < crowd; i++) ADD(world, cube(0.5), .at = {8 + i % 20, 0.5, i / 20 % 20}, .mu = 0.6);
    for (int i = 0; i < PLAYED; i++) {
        g->bodies[i] = ADD_SHAPE(world, shape_of_kind(i % A_MESH, 0.4), i < SENSORS ? (carom_motion)i : CAROM_DYNAMIC,
                                 {0.8 * (i % 4), 0.4 + 0.8 * (i / 12 % 2), 0.8 * (i / 4 % 3)}, .mu = 0.6);
        flagged(g->bodies[i], i < SENSORS ? CAROM_COLLIDER_SENSOR : ALL_EVENTS);
        OK(carom_body_set_user_data(world, g->bodies[i].id, 1u << i));
    }
    OK(carom_world_set_pair_filter(world, spares_ghosts, g));
}

static bool is_mesh(body b)
{
    carom_shape_info info;
    OK(carom_shape_get_info(def_of_collider(b).shape, &info));
    return info.kind == CAROM_SHAPE_MESH;
}

/* A sensor that stands still must know of just those sleeping bodies that a query finds in it. */
static void check_visitors(const game *g, body sensor)
{
    carom_probe probe = carom_probe_default();
    probe.shape = def_of_collider(sensor).shape;
    probe.position = place(position(sensor));
    carom_party visitors[PLAYED];
    size_t count;
    OK(carom_collider_get_visitors(sensor.world, sensor.collider, visitors, PLAYED, &count));
    for (int i = SENSORS; i < PLAYED && !is_mesh(sensor); i++) {
        if (!is_asleep(g->bodies[i]) || is_mesh(g->bodies[i]) || g->ghosts >> i & 1) continue;
        carom_query_filter filter = carom_query_filter_default();
        filter.only_body = g->bodies[i].id;
        carom_hit hit;
        OK(carom_world_find_closest(sensor.world, &probe, 1e3f, &filter, &hit));
        bool is_listed = false;
        for (size_t k = 0; k < count && k < PLAYED; k++) is_listed |= visitors[k].body.bits == filter.only_body.bits;
        if (fabs(hit.distance) > 0.05) EQUAL(is_listed, hit.distance < 0);
    }
}

static void play_frame(game *g)
{
    carom_world *const world = g->book.world;
    for (uint32_t calls = random_below(&g->random, 4); calls > 0; calls--) {
        const uint32_t index = random_below(&g->random, PLAYED), choice = random_below(&g->random, 12);
        const body b = g->bodies[index];
        carom_explosion bomb = carom_explosion_default();
        bomb.centre = place(ref_add(position(b), any_direction(&g->random, 1)));
        bomb.radius = bomb.falloff = 0.5f;
        bomb.impulse_per_area = 2000;
        if (choice == 0) OK(carom_world_explode(world, &bomb, NULL));
        if (choice == 1) reshape(b, shape_of_kind((int)random_below(&g->random, A_MESH + 1), 0.4));
        if (choice == 2) put(b, widen_pos(bomb.centre));
        if (choice == 3) g->ghosts ^= 1u << index;
        if (choice == 3) OK(carom_collider_refilter(world, b.collider));
        for (uint32_t i = SENSORS; choice > 3 && i < PLAYED; i++)
            if (i == index || choice == 4) OK(carom_body_sleep(world, g->bodies[i].id));
    }
    run_logged(&g->book, 1);
    g->book.hash = crm_hash_word(g->book.hash, hash_of(world));
}

static uint64_t close_game(const game *g)
{
    carom_world_destroy(g->book.world);
    return g->book.hash;
}

static uint64_t hash_of_game(uint64_t seed, carom_backend backend)
{
    game g;
    open_game(&g, seed, 0);
    OK(carom_world_set_backend(g.book.world, backend));
    for (int frame = 0; frame < FRAMES; frame++) {
        play_frame(&g);
        check_visitors(&g, g.bodies[CAROM_STATIC]);
        check_visitors(&g, g.bodies[CAROM_KINEMATIC]);
    }
    AT_LEAST(EVENT_COUNT(g.book, BODY_WOKE), 1);
    return close_game(&g);
}

Test(live_changes, give_the_same_bits_on_every_backend)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        const uint64_t first = hash_of_game(seed, first_backend());
        for (carom_backend backend = first_backend(); backend; backend = next_backend(backend))
            HOLDS(hash_of_game(seed, backend) == first);
    }
}

Test(live_changes, are_rolled_back_exactly)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        in_case("seed %d", (int)seed);
        game g;
        open_game(&g, seed, 0);
        for (uint64_t frame = 0; frame < FRAMES; frame++) {
            const game saved = g;
            OK(carom_world_save_frame(g.book.world, frame, NULL));
            g.random.state += 1; /* a wrong guess at the input */
            for (int i = 0; i < ROLLED_BACK; i++) play_frame(&g);
            OK(carom_world_restore_frame(g.book.world, frame));
            g = saved;
            play_frame(&g);
        }
        HOLDS(close_game(&g) == hash_of_game(seed, CAROM_BACKEND_AUTO));
    }
}

static uint64_t hash_with_threads(uint32_t most)
{
    game g;
    open_game(&g, 1, CROWD);
    for (uint32_t frame = 0; frame < 20; frame++) {
        uint32_t count = 0;
        OK(carom_world_set_thread_count(g.book.world, 1 + frame / 2 * 3 % most));
        OK(carom_world_get_thread_count(g.book.world, &count));
        EQUAL(count, 1 + frame / 2 * 3 % most);
        play_frame(&g);
        AT_LEAST(stats_of(g.book.world).pair_count, 1000);
    }
    return close_game(&g);
}

Test(live_changes, of_the_thread_count_change_no_bit) { HOLDS(hash_with_threads(4) == hash_with_threads(1)); }

typedef struct job_queue {
    carom_job *job;
    void *arguments[8];
    uint32_t count;
} job_queue;

static void hold_job(void *context, carom_job *job, void *argument)
{
    job_queue *const queue = context;
    queue->job = job;
    if (HOLDS(queue->count < 8)) queue->arguments[queue->count++] = argument;
}

Test(live_changes, of_the_thread_count_outlast_waiting_jobs_and_failures)
{
    FOR(has_host, 0, 1)
    {
        allocation_counts counts = {0};
        job_queue queue = {0};
        carom_world_def def = carom_world_def_default();
        def.allocator = &(carom_allocator){&counts, counted_allocate, counted_free};
        def.submit_job = has_host > 0 ? hold_job : NULL;
        def.job_context = &queue;
        carom_world *world;
        OK(carom_world_create(&def, &world));
        for (int i = 0; i < 1000; i++) ADD(world, ball(0.1), .at = {i, 0, 0});
        OK(carom_world_set_thread_count(world, 3));
        run(world, 1);
        REFUSED_CLEANLY(world, carom_world_set_thread_count(world, 0), CAROM_INVALID_ARGUMENT, "thread_count");
        REFUSED_CLEANLY(world, carom_world_set_thread_count(world, 1 << 16), CAROM_INVALID_ARGUMENT, "thread_count");
        REFUSED_CLEANLY(world, carom_world_get_thread_count(world, NULL), CAROM_INVALID_ARGUMENT, "thread_count");
        uint32_t count = 0;
        for (size_t failure = 1; failure <= (has_host > 0 ? 1 : 2); failure++) {
            counts.first_failure = counts.last_failure = counts.requests + failure;
            EQUAL(carom_world_set_thread_count(world, 2), CAROM_OUT_OF_MEMORY);
            OK(carom_world_get_thread_count(world, &count));
            EQUAL(count, 3);
        }
        OK(carom_world_set_thread_count(world, 2));
        run(world, 1);
        EQUAL(queue.count, 3 * has_host);
        OK(carom_world_set_thread_count(world, 1000));
        OK(carom_world_get_thread_count(world, &count));
        EQUAL(count, CAROM_MAX_THREADS);
        carom_world_destroy(world);
        for (uint32_t i = 0; i < queue.count; i++) queue.job(queue.arguments[i]);
        EQUAL(counts.live_bytes, 0);
    }
}
