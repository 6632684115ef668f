/* Mass properties computed from colliders, and the user's overrides. */
#include "kit/world.h"

#include <string.h>

static double moment_about(body b, vec axis)
{
    OK(carom_body_set_velocity(b.world, b.id, (carom_vec3){0}, narrow(axis)));
    return ref_dot(own_angular_momentum(b), axis);
}

static carom_collider_id attach(body b, form shape, vec at, ref_quat turn, float density)
{
    carom_collider_def def = carom_collider_def_default();
    def.shape = shape_of(shape);
    def.position = narrow(at);
    def.rotation = narrow_turn(turn);
    def.density = density;
    carom_collider_id id;
    OK(carom_collider_create(b.world, b.id, &def, &id));
    carom_shape_release(def.shape);
    return id;
}

static const ref_quat UPRIGHT = {0, 0, 0, 1};

Test(mass, each_shape_has_its_textbook_mass_and_moments)
{
    carom_world *const world = world_with(0);
    const body round = ADD(world, ball(0.5)), brick = ADD(world, box(1, 2, 3)), pill = ADD(world, capsule(0.5, 1));
    const double caps = 1000 * CRM_PI / 6, barrel = 1000 * CRM_PI / 2;
    NEAR(mass(round), caps, 1e-3);
    NEAR(moment_about(round, X_AXIS), 0.1 * caps, 1e-4);
    NEAR(mass(brick), 48000, 0.01);
    NEAR(moment_about(brick, X_AXIS), 16000 * 13, 0.1);
    NEAR(moment_about(brick, Z_AXIS), 16000 * 5, 0.1);
    NEAR(mass(pill), caps + barrel, 1e-3);
    NEAR(moment_about(pill, Y_AXIS), 0.1 * caps + barrel / 8, 1e-3);
    NEAR(moment_about(pill, X_AXIS), barrel * (1 / 16.0 + 1 / 3.0) + caps * (0.1 + 1 + 0.375), 1e-3);
    carom_world_destroy(world);
}

Test(mass, a_box_made_of_pieces_has_the_mass_and_rotation_of_the_whole)
{
    carom_world *const world = world_with(0), *const other = world_with(0);
    const ref_quat turn = turn_about((vec){1, 2, 3}, 0.7);
    const vec centre = {3, -1, 2}, w = {1, 2, -1};
    const body whole = ADD(other, box(0.2, 0.4, 0.8), .at = centre, .w = w, .turn = turn);
    const body pieces = ADD(world, ball(1), .w = w);
    OK(carom_collider_destroy(world, pieces.collider));
    FOR(y, -0.2, 0.2)
    FOR(z, -0.4, 0.4)
    attach(pieces, box(0.2, 0.2, 0.4), ref_add(centre, ref_rotate(turn, (vec){0, y, z})), turn, 1000);
    NEAR(mass(pieces), mass(whole), 1e-3);
    EQUAL(ref_length(position(pieces)), 0);
    NEAR_VEC(own_angular_momentum(pieces), own_angular_momentum(whole), 1e-2);
    run(world, 120);
    run(other, 120);
    NEAR_VEC(centre_of_mass(pieces), centre, 1e-5);
    NEAR_VEC(spin(pieces), spin(whole), 1e-3);
    AT_MOST(angle_between(ref_compose(rotation(pieces), turn), rotation(whole)), 1e-3);
    carom_world_destroy(world);
    carom_world_destroy(other);
}

Test(mass, follows_the_colliders_as_they_come_and_go)
{
    carom_world *const world = world_with(0);
    const body b = ADD(world, cube(0.5), .at = {5, 0, 0}, .v = {0, 0, 1});
    run(world, 1);
    const vec origin = position(b);
    const carom_collider_id extra = attach(b, cube(0.5), (vec){2, 0, 0}, UPRIGHT, 3000);
    NEAR(mass(b), 4000, 1e-3);
    NEAR(mass_def_of(b).centre.x, 1.5, 1e-6);
    run(world, 60);
    NEAR_VEC(position(b), ref_add(origin, Z_AXIS), 1e-5);
    OK(carom_collider_destroy(world, extra));
    NEAR(mass(b), 1000, 1e-3);
    OK(carom_collider_destroy(world, b.collider));
    EQUAL(mass(b), 1);
    attach(b, ball(3), X_AXIS, UPRIGHT, 0);
    EQUAL(mass(b), 1);
    NEAR(moment_about(b, X_AXIS), 0.1, 1e-7);
    carom_world_destroy(world);
}

Test(mass, each_given_part_replaces_only_itself)
{
    for (uint32_t given = 0; given <= CAROM_GIVEN_ALL; given++) {
        in_case("given %u", given);
        carom_world *const world = world_with(0);
        const body b = ADD(world, cube(0.5), .at = {1, 2, 3});
        carom_mass_def def = carom_mass_def_default();
        def.given = given;
        def.mass = 6;
        def.centre = (carom_vec3){0.25f, 0, 0};
        def.moments = (carom_vec3){2, 3, 4};
        def.axes = narrow_turn(turn_about(Z_AXIS, CRM_PI / 2));
        OK(carom_body_set_mass(world, b.id, &def));
        run(world, 1);
        NEAR_VEC(position(b), ((vec){1, 2, 3}), 1e-7);
        EQUAL(mass(b), given & CAROM_GIVEN_MASS ? 6 : 1000);
        EQUAL(mass_def_of(b).centre.x, given & CAROM_GIVEN_CENTRE ? 0.25 : 0);
        NEAR(moment_about(b, X_AXIS), given & CAROM_GIVEN_INERTIA ? 3 : mass(b) / 6, 1e-4);
        carom_world_destroy(world);
    }
}

Test(mass, an_infinite_mass_neither_falls_nor_is_pushed)
{
    carom_world *const world = world_with(G);
    const body anvil = ADD(world, cube(1), .mass = INFINITY, .e = 1);
    ADD(world, cube(1), CAROM_STATIC, {1.5, 0, 0});
    ADD(world, cube(1), .at = {-1.5, 0, 0}, .mass = INFINITY);
    const body b = ADD(world, ball(0.1), .at = {0.2, 2, 0.3}, .e = 1);
    const double before = energy(world);
    run(world, 120);
    EQUAL(ref_length(position(anvil)) + ref_length(spin(anvil)), 0);
    AT_LEAST(bottom(b), 0.999);
    NEAR(energy(world), before, 1e-3 * before);
    carom_world_destroy(world);
}

Test(mass, an_infinite_moment_prevents_rotation_about_its_own_axis)
{
    carom_world *const world = world_with(0);
    const ref_quat turn = turn_about((vec){1, 1, 0}, 1);
    const body b = ADD(world, cube(1), .turn = turn);
    carom_mass_def def = carom_mass_def_default();
    def.given = CAROM_GIVEN_INERTIA;
    def.moments = (carom_vec3){INFINITY, 2, INFINITY};
    OK(carom_body_set_mass(world, b.id, &def));
    OK(carom_body_apply_angular_impulse(world, b.id, narrow(ref_rotate(turn, (vec){5, 6, 7}))));
    run(world, 60);
    NEAR_VEC(ref_unrotate(rotation(b), spin(b)), ((vec){0, 3, 0}), 1e-4);
    carom_world_destroy(world);
}

Test(mass, a_compound_tips_only_if_its_centre_is_past_its_foot)
{
    FOR(reach, 0.8, 1.3)
    {
        in_case("arm at %g", reach);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 10, .mu = 0.6);
        const body b = ADD(world, cube(0.5), .at = {0, 0.5, 0}, .mu = 0.6);
        attach(b, cube(0.5), (vec){reach, 1, 0}, UPRIGHT, 1000);
        run(world, 120);
        const double tilt = angle_between(rotation(b), UPRIGHT);
        BETWEEN(tilt, reach < 1 ? 0 : 0.5, reach < 1 ? 0.005 : 2);
        carom_world_destroy(world);
    }
}

Test(mass, a_table_dropped_level_bounces_level)
{
    FOR(e, 0, 0.5, 1)
    {
        in_case("e %g", e);
        carom_world *const world = world_with(0);
        const body floor = ADD_FLOOR(world, 10, .e = e);
        carom_collider_def def = carom_collider_def_default();
        OK(carom_collider_get_def(world, floor.collider, &def));
        def.restitution_mix = CAROM_MIX_MAXIMUM;
        def.friction_mix = CAROM_MIX_MINIMUM;
        OK(carom_collider_set_def(world, floor.collider, &def));
        const body table = ADD(world, box(0.6, 0.02, 0.4), .at = {0, 0.8, 0}, .v = {0, -4, 0});
        FOR(x, -0.55, 0.55)
        FOR(z, -0.35, 0.35) attach(table, box(0.03, 0.35, 0.03), (vec){x, -0.35, z}, UPRIGHT, 1000);
        run(world, 4);
        NEAR(velocity(table).y, 4 * e, 0.1);
        AT_MOST(ref_length(spin(table)), 0.1);
        carom_world_destroy(world);
    }
}

Test(mass, moving_the_centre_follows_the_parallel_axis_theorem)
{
    random_source random = {1};
    carom_world *const world = world_with(0);
    const body plain = ADD(world, box(0.2, 0.5, 0.9), .mass = 4), moved = ADD(world, box(0.2, 0.5, 0.9), .mass = 4);
    const vec shift = {0.3, -0.4, 0.2};
    carom_mass_def def = mass_def_of(plain);
    OK(carom_mass_def_move_centre(&def, narrow(shift)));
    OK(carom_body_set_mass(world, moved.id, &def));
    NEAR_VEC(centre_of_mass(moved), shift, 1e-7);
    for (int i = 0; i < 10; i++) {
        const vec axis = any_direction(&random, 1), arm = ref_cross(axis, shift);
        NEAR(moment_about(moved, axis), moment_about(plain, axis) + 4 * ref_dot(arm, arm), 1e-5);
    }
    HOLDS(carom_mass_def_move_centre(&def, (carom_vec3){NAN, 0, 0}) && strstr(carom_last_error(), "centre.x"));
    HOLDS(carom_mass_def_move_centre(NULL, narrow(ZERO)) == CAROM_INVALID_ARGUMENT);
    def.mass = INFINITY;
    HOLDS(carom_mass_def_move_centre(&def, narrow(ZERO)) && strstr(carom_last_error(), "def.mass"));
    EQUAL(def.centre.x, 0.3f);
    carom_world_destroy(world);
}
