/* Bodies that are very light or very large for their fluid, and fluids at the ends of their ranges. */
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/joints.h"

static carom_world *filled(carom_world *world, carom_fluid_def def)
{
    OK(carom_fluid_create(world, &def, NULL));
    return world;
}

static carom_fluid_def deep_water(void)
{
    carom_fluid_def def = carom_fluid_def_default();
    def.position.y = 1000;
    return def;
}

Test(fluid_extremes, light_sheets_and_balloons_settle_on_water)
{
    FOR(is_ball, 0, 1) FOR(density, 1.2, 30, 500) FOR(half, 0.0005, 0.005, 0.05)
    {
        in_case("ball %g, %g kg/m^3, %g m", is_ball, density, half);
        carom_world *const world = filled(sleepy_world(G), carom_fluid_def_default());
        const double volume = is_ball ? 4 * PI / 3 * half * half * half : 2 * half;
        const body b = ADD(world, is_ball ? ball(half) : box(0.5, half, 0.5), .at = {0, 0.2, 0},
                           .turn = turn_about(X_AXIS, 0.1), .mass = density * volume);
        run(world, 900);
        HOLDS(is_asleep(b));
        AT_MOST(speed(b), 0.001);
        NEAR(position(b).y, 0, half);
        carom_world_destroy(world);
    }
}

Test(fluid_extremes, a_light_body_let_go_under_water_never_passes_its_terminal_speed)
{
    FOR(is_ball, 0, 1)
    {
        in_case("ball %g", is_ball);
        carom_world *const world = filled(world_with(G), deep_water());
        const double volume = is_ball ? 4 * PI / 3 * 0.001 : 0.01, drag = is_ball ? 235 * PI * 0.01 : 525;
        const body b = ADD(world, is_ball ? ball(0.1) : box(0.5, 0.005, 0.5), .mass = volume);
        const double terminal = sqrt(999 * volume * G / drag);
        for (int step = 0; step < 60; step++) {
            OK(carom_world_step(world, DT));
            AT_MOST(speed(b), 1.001 * terminal);
            AT_MOST(position(b).y, 1.001 * terminal * (step + 1) * DT);
        }
        NEAR(speed(b), terminal, 0.001 * terminal);
        carom_world_destroy(world);
    }
}

Test(fluid_extremes, a_light_body_passes_all_its_drag_and_buoyancy_to_a_joint)
{
    FOR(own_mass, 0.1, 1, 100) FOR(current, 0, 3)
    {
        in_case("%g kg at %g m/s", own_mass, current);
        carom_fluid_def def = deep_water();
        def.current.y = (float)current;
        carom_world *const world = filled(world_with(G), def);
        const body buoy = ADD(world, cube(0.25), .mass = own_mass);
        const joint mooring = tie(GROUND(world), (vec){0, -2, 0}, buoy, ZERO, 0, 2, RIGID);
        run(world, 240);
        const double expected = (125 - own_mass) * G + 525 * 0.25 * current * current;
        NEAR(ref_length(force_of(mooring)), expected, 0.01 * expected);
        carom_world_destroy(world);
    }
}

Test(fluid_extremes, a_light_float_carries_a_heavy_load_at_the_right_draught)
{
    FOR(own_mass, 1, 5, 50) FOR(is_welded, 0, 1)
    {
        in_case("%g kg, welded %g", own_mass, is_welded);
        carom_world *const world = filled(sleepy_world(G), carom_fluid_def_default());
        const body raft = ADD(world, box(1, 0.1, 1), .at = {0, 0.1, 0}, .mass = own_mass, .mu = 1);
        const body load = ADD(world, box(0.4, 0.1, 0.4), .at = {0, 0.3, 0}, .mass = 200, .mu = 1);
        if (is_welded) join(WELD, raft, load, position(load), UNTURNED);
        run(world, 900);
        NEAR(bottom(raft), -(200 + own_mass) / 4000, 0.001);
        HOLDS(is_asleep(raft));
        carom_world_destroy(world);
    }
}

Test(fluid_extremes, a_light_boat_of_many_colliders_floats_level_with_its_cargo)
{
    FOR(density, 0.5, 20, 200)
    {
        in_case("%g kg/m^3", density);
        carom_world *const world = filled(sleepy_world(G), carom_fluid_def_default());
        const body boat = ADD(world, box(0.5, 0.1, 1), .at = {0, 0.1, 0}, .mass = 2 * density, .mu = 1);
        carom_collider_def def = def_of_collider(boat);
        FOR(x, -2, -1, 1, 2)
        {
            def.position.x = (float)x;
            OK(carom_collider_create(world, boat.id, &def, NULL));
        }
        ADD(world, box(0.4, 0.1, 0.4), .at = {0, 0.3, 0}, .mass = 100, .mu = 1);
        run(world, 900);
        NEAR(bottom(boat), -(100 + 2 * density) / 10000, 0.001);
        HOLDS(is_asleep(boat));
        carom_world_destroy(world);
    }
}

Test(fluid_extremes, a_chain_of_limbs_follows_a_tide_and_then_sleeps)
{
    FOR(limb_mass, 0.02, 5)
    {
        in_case("%g kg", limb_mass);
        carom_world *const world = sleepy_world(G);
        carom_fluid_def def = carom_fluid_def_default();
        carom_fluid_id sea;
        OK(carom_fluid_create(world, &def, &sea));
        body limbs[8];
        for (int i = 0; i < 8; i++) {
            limbs[i] = ADD(world, capsule(0.08, 0.15), .at = {0.5 * i, 1, 0}, .turn = turn_about(Z_AXIS, PI / 2),
                           .mass = i % 2 ? 5 : limb_mass);
            if (i) join(BALL_JOINT, limbs[i - 1], limbs[i], (vec){0.5 * i - 0.25, 1, 0}, UNTURNED);
        }
        for (int step = 0; step <= 300; step++) {
            def.position.y = step / 300.0;
            OK(carom_fluid_set_def(world, sea, &def));
            run(world, 1);
        }
        run(world, 1800);
        for (int i = 1; i < 8; i += 2) NEAR(position(limbs[i]).y, 1, 0.05); /* the others may stand up, as buoys do */
        HOLDS(is_asleep(limbs[0]));
        carom_world_destroy(world);
    }
}

Test(fluid_extremes, a_tall_stack_stands_in_shallow_water)
{
    FOR(lowest_mass, 5, 500)
    {
        in_case("%g kg", lowest_mass);
        carom_fluid_def def = carom_fluid_def_default();
        def.position.y = 0.6;
        carom_world *const world = filled(sleepy_world(G), def);
        ADD_FLOOR(world, 10, .mu = 0.6);
        body top;
        for (int i = 0; i < 15; i++)
            top = ADD(world, cube(0.5), .at = {0, 0.5 + i, 0}, .mass = i ? 500 : lowest_mass, .mu = 0.6);
        run(world, 400);
        NEAR_VEC(position(top), ((vec){0, 14.5, 0}), 0.05);
        HOLDS(is_asleep(top));
        carom_world_destroy(world);
    }
}

Test(fluid_extremes, a_tilted_surface_does_not_spin_a_ball)
{
    carom_fluid_def def = carom_fluid_def_default();
    def.rotation = (carom_quat){0, 0, 0.0998334f, 0.9950042f};
    carom_world *const world = filled(sleepy_world(G), def);
    const body b = ADD(world, ball(0.5), .mass = 260);
    run(world, 1200);
    AT_MOST(ref_length(spin(b)), 0.01);
    HOLDS(is_asleep(b));
    carom_world_destroy(world);
}

Test(fluid_extremes, a_ship_far_from_the_origin_sleeps_at_its_waterline)
{
    FOR(size, 1, 10, 50)
    {
        in_case("%g m", size);
        carom_world *const world = filled(sleepy_world(G), carom_fluid_def_default());
        const body ship = ADD(world, box(4 * size, size, 2 * size), .at = {1e5, 0.3 * size, -1e5},
                              .mass = 500 * 64 * size * size * size);
        run(world, 3600);
        HOLDS(is_asleep(ship));
        NEAR(position(ship).y, 0, 0.02 * size);
        carom_world_destroy(world);
    }
}

Test(fluid_extremes, a_fast_spinning_dive_gains_no_energy)
{
    random_source random = {5};
    FOR_EVERY_KIND(kind) FOR(size, 0.01, 0.3, 20) FOR(density, 1, 500, 1e9) FOR(strength, 1, 1e6) FOR(locks, 0, 1)
    {
        in_case("kind %g, %g m, in %g kg/m^3, strength %g, locks %g", kind, size, density, strength, locks);
        carom_fluid_def def = carom_fluid_def_default();
        def.density = (float)density;
        def.drag_scale = def.damping = (float)strength;
        carom_world *const world = filled(world_with(0), def);
        const body b =
            ADD_SHAPE(world, shape_of_kind((int)kind, size), .at = {0, 2 * size, 0}, .v = {80, -60, 0},
                      .w = {0, 0, 100}, .turn = any_turn(&random), .locks = locks ? CAROM_LOCK_TO_XY_PLANE : 0);
        const double before = energy(world);
        run(world, 40);
        HOLDS(is_finite(b));
        AT_MOST(energy(world), 1.001 * before);
        carom_world_destroy(world);
    }
}
