/* What must hold for any scene, on seeded random ones. */
#include "kit/world.h"

static void expect_swarm_to_conserve(double e)
{
    enum { COUNT = 27 };
    random_source random = {30};
    FOR(mu, 0, 0.6)
    FOR(v, 1, 20)
    {
        in_case("e %g, mu %g, %g m/s", e, mu, v);
        carom_world *const world = world_with(0);
        body all[COUNT];
        vec linear = ZERO, angular = ZERO;
        for (int i = 0; i < COUNT; i++) {
            part p = {random_form(&random, 0.1, 0.25), .at = {i % 3 - 1, i / 3 % 3 - 1, i / 9 % 3 - 1},
                      .mass = 1 + i % 4, .e = e, .mu = mu};
            p.v = along(any_direction(&random, 0.2 * v), p.at, -v);
            p.w = any_direction(&random, v);
            all[i] = add_part(world, p);
            linear = ref_add(linear, momentum(all[i]));
            angular = ref_add(angular, angular_momentum(all[i]));
        }
        const double before = energy(world);
        run(world, (int)(2 / (v * DT)));
        for (int i = 0; i < COUNT; i++) {
            linear = ref_sub(linear, momentum(all[i]));
            angular = ref_sub(angular, angular_momentum(all[i]));
        }
        AT_MOST(ref_length(linear), 1e-5 * COUNT * v);
        /* Without a bounce the bodies go on to slide, on contacts that are fixed for a step. */
        AT_MOST(ref_length(angular), (e > 0 ? 5e-3 : 2e-2) * COUNT * v);
        BETWEEN(energy(world) / before, e == 1 && mu == 0 ? 0.99 : 0, e == 1 ? 1.003 : 0.9);
        carom_world_destroy(world);
    }
}

Test(property, a_bouncy_swarm_keeps_both_momenta_and_gains_no_energy) { FOR(e, 0.5, 1) expect_swarm_to_conserve(e); }

Test(property, a_swarm_that_does_not_bounce_keeps_both_momenta) { expect_swarm_to_conserve(0); }

static bool same_vec(vec a, vec b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* A shape thrown at a slab of its own. */
static body add_throw(carom_world *world, uint64_t seed)
{
    random_source random = {seed};
    part p = {random_form(&random, 0.05, 0.4), .at = {100.0 * (double)seed, 1, 0}, .e = seed % 2 ? 0.6 : 0, .mu = 0.5,
              .rolling = seed % 3 ? 0 : 0.01};
    p.turn = any_turn(&random);
    p.v = any_direction(&random, 3);
    p.w = any_direction(&random, 20);
    ADD(world, box(20, 1, 20), CAROM_STATIC, {p.at.x, -1, 0}, .e = p.e, .mu = 0.5);
    return add_part(world, p);
}

Test(property, a_result_depends_on_neither_lane_nor_neighbours)
{
    enum { COUNT = 37 };
    carom_world *const crowd = world_with(G);
    body in_crowd[COUNT];
    for (uint64_t i = 0; i < COUNT; i++) in_crowd[i] = add_throw(crowd, i);
    run(crowd, 90);
    for (uint64_t i = 0; i < COUNT; i++) {
        in_case("throw %d", (int)i);
        carom_world *const world = world_with(G);
        const body alone = add_throw(world, i);
        run(world, 90);
        HOLDS(same_vec(position(alone), position(in_crowd[i])) && same_vec(spin(alone), spin(in_crowd[i])));
        carom_world_destroy(world);
    }
    carom_world_destroy(crowd);
}

static body add_anything(carom_world *world, random_source *random)
{
    part p = {random_form(random, 0.03, 0.6), .at = ZERO};
    p.motion = random_below(random, 5) ? CAROM_DYNAMIC : (carom_motion)random_below(random, 3);
    p.at = widen(random_vec3(random, -2, 2));
    p.turn = any_turn(random);
    if (p.motion == CAROM_DYNAMIC) p.v = any_direction(random, random_below(random, 4) ? 1 : 40);
    if (p.motion != CAROM_STATIC) p.w = any_direction(random, 2);
    p.e = random_below(random, 3) / 2.0;
    p.mu = random_below(random, 3) / 2.0;
    p.rolling = random_below(random, 6) ? 0 : 0.01;
    return add_part(world, p);
}

static void do_anything(body *b, random_source *random)
{
    carom_world *const world = b->world;
    const carom_vec3 v = random_vec3(random, -2, 2);
    carom_collider_def def = carom_collider_def_default();
    OK(carom_collider_get_def(world, b->collider, &def));
    def.position = vec3_scale(v, 0.2f);
    switch (random_below(random, 8)) {
    case 0: OK(carom_body_set_pose(world, b->id, place(widen(v)), random_rotation(random))); break;
    case 1: OK(carom_body_apply_impulse(world, b->id, vec3_scale(v, (float)mass(*b)))); break;
    case 2: OK(carom_body_apply_force_at(world, b->id, v, place(position(*b)))); break;
    case 3: OK(carom_body_set_locks(world, b->id, v.x > 1 ? CAROM_LOCK_TO_XY_PLANE : 0)); break;
    case 4: OK(carom_collider_create(world, b->id, &def, NULL)); break;
    case 5:
        def.mask = random_below(random, 4);
        OK(carom_collider_set_def(world, b->collider, &def));
        break;
    default: OK(carom_body_destroy(world, b->id)); *b = add_anything(world, random);
    }
}

static uint64_t hash_after_anything(uint64_t seed, carom_backend backend)
{
    enum { COUNT = 24 };
    random_source random = {seed};
    carom_world *const world = world_with(G);
    OK(carom_world_set_backend(world, backend));
    add_room(world, (vec){3, 3, 3}, 1, 0.5, 0.5);
    body all[COUNT];
    for (int i = 0; i < COUNT; i++) all[i] = add_anything(world, &random);
    for (int step = 0; step < 100; step++) {
        for (uint32_t calls = random_below(&random, 4); calls > 0; calls--)
            do_anything(&all[random_below(&random, COUNT)], &random);
        OK(carom_world_step(world, random_float(&random, 0.005f, 0.03f)));
        for (int i = 0; i < COUNT; i++) AT_MOST(speed(all[i]), 400);
    }
    const uint64_t hash = hash_of(world);
    carom_world_destroy(world);
    return hash;
}

Test(property, any_sequence_of_calls_gives_the_same_bits_on_every_backend)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        in_case("seed %d", (int)seed);
        const uint64_t first = hash_after_anything(seed, first_backend());
        for (carom_backend backend = next_backend(first_backend()); backend; backend = next_backend(backend))
            HOLDS(hash_after_anything(seed, backend) == first);
    }
}

Test(property, a_crash_stays_finite_at_the_limits_of_size_mass_and_speed)
{
    FOR(kind, SPHERE, CAPSULE, BOX)
    FOR(size, 1e-6, 1, 1e7)
    FOR(weight, 0, 1e-12, 1e20)
    FOR(v, 1, 1e7)
    {
        in_case("kind %g, size %g, mass %g (0: by density), %g m/s", kind, size, weight, v);
        carom_world *const world = world_with(G);
        const form shape = of_kind((int)kind, size);
        ADD(world, cube(size), CAROM_STATIC, {0, -size, 0}, .e = 0.5, .mu = 0.5);
        const body low = ADD(world, shape, .at = {0, 2 * size, 0}, .mass = weight, .e = 0.5, .mu = 0.5);
        const body high =
            ADD(world, shape, .at = {0.3 * size, 6 * size, 0}, .v = {0, -v, 0}, .mass = weight, .e = 0.5, .mu = 0.5);
        run(world, 20);
        HOLDS(is_finite(low) && is_finite(high));
        carom_world_destroy(world);
    }
}
