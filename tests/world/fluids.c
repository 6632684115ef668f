/* Floating, sinking and falling through air, against the textbook's answers. */
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/joints.h"

#define WATER 1000.0
#define AIR 1.2
#define FOR_EACH_RATE(rate) FOR(rate, 30, 60, 240)

static carom_fluid_id add_fluid(carom_world *world, carom_fluid_def def)
{
    carom_fluid_id fluid;
    OK(carom_fluid_create(world, &def, &fluid));
    return fluid;
}

static carom_world *sea(void)
{
    carom_world *const world = sleepy_world(G);
    add_fluid(world, carom_fluid_def_default());
    return world;
}

static carom_fluid_def air(void)
{
    carom_fluid_def def = carom_fluid_def_default();
    def.density = (float)AIR;
    def.has_surface = false;
    return def;
}

static void play(carom_world *world, double rate, double seconds)
{
    for (long i = lround(rate * seconds); i > 0; i--) OK(carom_world_step(world, (float)(1 / rate)));
}

static body with_density(body b, double density)
{
    carom_collider_def def = def_of_collider(b);
    def.density = (float)density;
    OK(carom_collider_set_def(b.world, b.collider, &def));
    return b;
}

static double uprightness(body b) { return ref_rotate(rotation(b), Y_AXIS).y; }

Test(fluids, a_box_floats_as_deep_as_its_density_says_and_sleeps)
{
    FOR_EACH_RATE(rate) FOR(share, 0.05, 0.5, 0.9)
    {
        in_case("%g Hz, %g of the water's density", rate, share);
        carom_world *const world = sea();
        const body raft = with_density(ADD(world, box(1, 0.25, 1.5), .at = {3, 1, -2}), share * WATER);
        play(world, rate, 25);
        NEAR(-bottom(raft), share * 0.5, 0.005 * 0.5);
        HOLDS(is_asleep(raft));
        carom_world_destroy(world);
    }
}

/* Any plane through the centre of a shape with point symmetry halves it, so its tilt does not matter. */
Test(fluids, a_symmetric_shape_of_half_the_density_floats_with_its_centre_at_the_surface)
{
    random_source random = {1};
    FOR(kind, A_BALL, A_CAPSULE, A_BOX, A_CYLINDER, A_MESH)
    {
        in_case("kind %g", kind);
        carom_world *const world = sea();
        const body b = with_density(
            ADD_SHAPE(world, shape_of_kind((int)kind, 0.4), .at = {0, -2, 0}, .turn = any_turn(&random)), WATER / 2);
        play(world, 60, 40);
        NEAR(centre_of_mass(b).y, 0, 0.004);
        HOLDS(is_asleep(b));
        carom_world_destroy(world);
    }
}

/* Two opposite faces of a cube are missing. Half of the other four is under water. */
Test(fluids, an_open_mesh_displaces_what_its_shell_does)
{
    carom_world *const world = sea();
    carom_vec3 corners[8];
    cube_corners((vec){0.5, 0.5, 0.5}, ZERO, corners);
    const body tube = with_density(
        ADD_SHAPE(world, mesh_of(corners, 8, cube_indices, 8), .at = {0, 0.3, 0}, .turn = turn_about(X_AXIS, 0.7)),
        WATER / 2);
    play(world, 60, 30);
    NEAR(centre_of_mass(tube).y, 0, 0.004);
    carom_world_destroy(world);
}

Test(fluids, a_flat_raft_rights_itself_and_a_tall_post_falls_over)
{
    FOR_EACH_RATE(rate) FOR(is_round, 0, 1)
    {
        in_case("%g Hz, round %g", rate, is_round);
        carom_world *const world = sea();
        const body raft = with_density(ADD(world, box(1, 0.1, 1), .turn = turn_about(X_AXIS, 1)), 400);
        const body post = with_density(ADD(world, is_round ? capsule(0.15, 1) : box(0.15, 1, 0.15), .at = {9, 0, 0},
                                           .turn = turn_about(Z_AXIS, 0.02)),
                                       500);
        play(world, rate, 20);
        AT_LEAST(uprightness(raft), 0.9999);
        NEAR(uprightness(post), 0, 0.01);
        carom_world_destroy(world);
    }
}

Test(fluids, bobbing_without_drag_has_the_period_of_its_draught_and_keeps_its_energy)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = world_with(G);
        carom_fluid_def def = carom_fluid_def_default();
        def.drag_scale = def.damping = 0;
        add_fluid(world, def);
        const body raft = with_density(ADD(world, box(1, 0.2, 1), .at = {0, 0.1, 0}), WATER / 2);
        play(world, rate, 20);
        const double frequency = sqrt(G / 0.2);
        NEAR(hypot(position(raft).y, velocity(raft).y / frequency), 0.1, 0.0005);
        NEAR(position(raft).y, 0.1 * cos(20 * frequency), 0.003);
        carom_world_destroy(world);
    }
}

Test(fluids, a_sleeper_wakes_when_the_surface_moves_and_others_do_not)
{
    carom_world *const world = sleepy_world(G);
    carom_fluid_def def = carom_fluid_def_default();
    def.half_width_x = def.half_width_z = def.depth = 5;
    const carom_fluid_id pool = add_fluid(world, def);
    ADD(world, cube(1), CAROM_STATIC, {20, -3, 0}, .mu = 0.5);
    const body dry = with_density(ADD(world, cube(0.3), .at = {20, -1.7, 0}, .mu = 0.5), 100);
    const body raft = with_density(ADD(world, box(1, 0.2, 1)), WATER / 2);
    AT_MOST(time_to_sleep(world, 3), 3);
    OK(carom_fluid_set_def(world, pool, &def));
    run(world, 1);
    HOLDS(is_asleep(raft));
    def.position.y = 1;
    OK(carom_fluid_set_def(world, pool, &def));
    run(world, 1);
    HOLDS(!is_asleep(raft) && is_asleep(dry));
    AT_MOST(time_to_sleep(world, 25), 25);
    NEAR(position(raft).y, 1, 0.004);
    OK(carom_fluid_destroy(world, pool));
    run(world, 60);
    NEAR(velocity(raft).y, -G, 0.01);
    carom_world_destroy(world);
}

/* The balloon in water would stop within a substep. */
Test(fluids, a_ball_reaches_its_terminal_speed)
{
    FOR_EACH_RATE(rate) FOR(fluid, AIR, WATER) FOR(density, 0.5, 80, 3000)
    {
        in_case("%g Hz, %g in %g", rate, density, fluid);
        carom_world *const world = world_with(G);
        carom_fluid_def def = air();
        def.density = (float)fluid;
        def.current.x = 3;
        add_fluid(world, def);
        const body b = with_density(ADD(world, ball(0.02), .w = {5, 0, 0}), density);
        play(world, rate, 30);
        const double expected =
            copysign(sqrt(8 * 0.02 * G * fabs(fluid - density) / (3 * 0.47 * fluid)), fluid - density);
        NEAR(velocity(b).y, expected, 0.002 * fabs(expected));
        NEAR(velocity(b).x, 3, 0.03);
        carom_world_destroy(world);
    }
}

Test(fluids, a_sunken_crate_rests_with_its_weight_less_its_buoyancy)
{
    carom_world *const world = world_with(G);
    carom_fluid_def def = carom_fluid_def_default();
    def.position.y = 10;
    add_fluid(world, def);
    ADD_FLOOR(world, 10, .mu = 0.5);
    const body crate = with_density(ADD(world, cube(0.5), .at = {0, 3, 0}, .mu = 0.5), 1500);
    run(world, 300);
    carom_body_contact contact;
    size_t count = 0;
    OK(carom_body_get_contacts(world, crate.id, &contact, 1, &count));
    if (EQUAL(count, 1)) NEAR(contact.impulse / DT, 500 * G, 10);
    NEAR(bottom(crate), 0, 0.002);
    carom_world_destroy(world);
}

Test(fluids, a_raft_of_jointed_logs_carries_a_load_and_drifts_with_the_current)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = world_with(G);
        carom_fluid_def def = carom_fluid_def_default();
        def.current.z = 0.5f;
        add_fluid(world, def);
        body logs[3];
        for (int i = 0; i < 3; i++)
            logs[i] = with_density(ADD(world, box(0.5, 0.25, 1), .at = {1.1 * (i - 1), 0.3, 0}, .mu = 1), 300);
        for (int i = 0; i < 2; i++) {
            carom_weld_joint_def weld = carom_weld_joint_def_default();
            weld.a = frame_on(logs[i], position(logs[i]), UNTURNED);
            weld.b = frame_on(logs[i + 1], position(logs[i]), UNTURNED);
            OK(carom_joint_create_weld(world, &weld, NULL));
        }
        ADD(world, box(0.4, 0.1, 0.4), .at = {0, 0.7, 0}, .mass = 300, .mu = 1);
        play(world, rate, 20);
        for (int i = 0; i < 3; i++) NEAR(bottom(logs[i]), -0.2, 0.002);
        NEAR_VEC(velocity(logs[0]), ((vec){0, 0, 0.5}), 0.005);
        carom_world_destroy(world);
    }
}

Test(fluids, a_stone_that_hits_a_sleeping_raft_finds_it_afloat_in_that_step)
{
    carom_world *const world = sea();
    const body raft = with_density(ADD(world, box(1, 0.2, 1)), WATER / 2);
    AT_MOST(time_to_sleep(world, 3), 3);
    ADD(world, ball(0.02), .at = {0, 6, 0}, .v = {0, -100, 0}, .mass = 0.001);
    for (int step = 0; step < 10; step++) {
        run(world, 1);
        AT_MOST(speed(raft), 0.002);
    }
    HOLDS(!is_asleep(raft));
    carom_world_destroy(world);
}

static uint64_t hash_of_flotsam(carom_backend backend, uint32_t thread_count)
{
    carom_world *const world = sea();
    OK(carom_world_set_backend(world, backend));
    OK(carom_world_set_thread_count(world, thread_count));
    add_fluid(world, air());
    random_source random = {3};
    for (int i = 0; i < 1100; i++) {
        const int row = i / 33;
        const body b = ADD_SHAPE(world, shape_of_kind(i % (A_MESH + 1), 0.2),
                                 .at = {0.9 * (i % 33), any_between(&random, -0.4, 0.4), 0.9 * row},
                                 .turn = widen_turn(random_rotation(&random)), .w = {1, 2, 3});
        with_density(b, any_between(&random, 100, 1200));
    }
    run(world, 8);
    const uint64_t hash = hash_of(world);
    carom_world_destroy(world);
    return hash;
}

Test(fluids, give_the_same_bits_on_every_backend_and_thread_count)
{
    const uint64_t expected = hash_of_flotsam(CAROM_BACKEND_AUTO, 1);
    carom_backend backend = CAROM_BACKEND_AUTO;
    for (uint32_t threads = 2; threads <= 4; threads++) {
        backend = next_backend(backend);
        HOLDS(hash_of_flotsam(backend, threads) == expected);
    }
}
