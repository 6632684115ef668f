/* Platforms, pushing, weight, and a mover's own kinematic body. */
#include "kit.h"

/* The walker stands 2 m from its middle. */
static body add_platform(walker *w, vec v, vec spin_rate)
{
    *w = walker_at((vec){2, 0, 0});
    return ADD(w->world, box(4, 0.2, 4), CAROM_KINEMATIC, {0, -0.2, 0}, v, spin_rate);
}

Test(mover_bodies, rides_a_platform_whichever_way_it_goes)
{
    const vec ways[] = {{3, 0, -1}, {0, 5, 0}, {0, -40, 0}, {30, 60, 0}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        in_case("way %zu", i);
        walker w;
        add_platform(&w, ways[i], ZERO);
        walk(&w, 0, 1, 60);
        EQUAL(w.airborne + w.flags, 0);
        NEAR_VEC(feet(&w), ref_add(ways[i], (vec){2, 0, 1}), GAP);
        NEAR_VEC(widen(w.mover.ground_velocity), ways[i], 1e-5);
        finish(&w);
    }
}

Test(mover_bodies, keeps_its_place_on_a_rotating_or_tilting_platform)
{
    FOR(tilts, 0, 1)
    {
        in_case("tilts %g", tilts);
        walker w;
        const body platform = add_platform(&w, X_AXIS, tilts ? (vec){0, 0, 0.1} : (vec){0, 3, 0});
        walk(&w, 0, 0, 300);
        EQUAL(w.airborne + w.flags, 0);
        const vec cap = ref_add(position(platform), ref_rotate(rotation(platform), (vec){2, 0.2 + RADIUS, 0}));
        NEAR_VEC(along(feet(&w), Y_AXIS, RADIUS), cap, GAP);
        NEAR(2 * atan2f(w.mover.turn.y, w.mover.turn.w), tilts ? 0 : 3 * DT, 1e-5);
        finish(&w);
    }
}

Test(mover_bodies, a_jump_on_a_moving_platform_lands_where_it_began)
{
    FOR(climb, -3, 0, 6)
    {
        in_case("climbing at %g m/s", climb);
        walker w;
        const body platform = add_platform(&w, (vec){5, climb, 0}, ZERO);
        walk(&w, 0, 0, 5);
        w.mover.velocity.y = (float)G / 2;
        walk(&w, 0, 0, 70);
        NEAR(w.airborne, 60, 1);
        NEAR_VEC(ref_sub(feet(&w), position(platform)), ((vec){2, 0.2, 0}), GAP);
        finish(&w);
    }
}

Test(mover_bodies, a_conveyor_carries_it)
{
    walker w = walker_at(ZERO);
    ADD_FLOOR(w.world, 20, .belt = {0, 0, 2});
    walk(&w, 0, 0, 1);
    walk(&w, 1, 0, 60);
    NEAR_VEC(feet(&w), ((vec){1, 0, 2}), GAP);
    finish(&w);
}

Test(mover_bodies, a_wall_sweeps_it_off_a_platform)
{
    walker w;
    add_platform(&w, (vec){6, 0, 0}, ZERO);
    add_block(&w, 0, (vec){3, 0.1, -9}, (vec){4, 5, 9});
    walk(&w, 0, 0, 60);
    NEAR(feet(&w).x, 3 - RADIUS, GAP);
    EQUAL(w.mover.footing, CAROM_STANDING);
    walk(&w, 0, 0, 60);
    EQUAL(w.mover.footing, CAROM_AIRBORNE);
    finish(&w);
}

Test(mover_bodies, a_moving_wall_shoves_it_and_then_squeezes_it_but_not_through_another)
{
    walker w = walker_on_floor();
    ADD(w.world, box(1, 3, 9), CAROM_KINEMATIC, {-1.5, 0, 0}, X_AXIS);
    add_block(&w, 1, (vec){1.5, -1, -9}, (vec){1.51, 5, 9});
    walk(&w, 0, 0, 60);
    NEAR_VEC(feet(&w), ((vec){0.5 + RADIUS, 0, 0}), 2 * GAP);
    EQUAL(w.flags, 0);
    walk(&w, 0, 0, 40);
    HOLDS(w.mover.flags & CAROM_MOVER_SQUEEZED);
    NEAR_VEC(feet(&w), ((vec){1.5 - RADIUS, 0, 0}), 2 * GAP);
    walk(&w, 0, 3, 5);
    NEAR(feet(&w).z, 0.25, GAP);
    finish(&w);
}

Test(mover_bodies, pushes_a_crate_that_it_is_strong_enough_for)
{
    FOR(crate_mass, 1, 40, 200)
    {
        in_case("%g kg", crate_mass);
        walker w = walker_on_floor();
        const body crate = ADD(w.world, box(0.8, 0.4, 0.8), .at = {1.2, 0.4, 0}, .mass = crate_mass, .mu = 0.5);
        walk(&w, 1.5, 0, 120);
        if (0.5 * crate_mass * G < w.def.push_force)
            BETWEEN(position(crate).x, 3.5, 4.2);
        else
            NEAR(position(crate).x, 1.2, 0.01);
        NEAR(position(crate).x - feet(&w).x, 0.8 + RADIUS, 0.05);
        finish(&w);
    }
}

Test(mover_bodies, pushes_with_its_force_and_no_more)
{
    walker w = walker_on_floor();
    OK(carom_world_set_gravity(w.world, (carom_vec3){0}));
    const body barge = ADD(w.world, cube(0.5), .at = {0.81, 0.8, 0}, .mass = 1000, .locks = 63 - CAROM_LOCK_LINEAR_X);
    walk(&w, 2, 0, 60);
    NEAR(momentum(barge).x, w.def.push_force, 1);
    finish(&w);
}

Test(mover_bodies, kicks_a_light_sphere_and_steps_on_a_heavy_slab)
{
    walker w = walker_on_floor();
    const body football = ADD(w.world, ball(0.11), .at = {1, 0.11, 0}, .mass = 0.4, .mu = 0.5);
    walk(&w, 2, 0, 60);
    EQUAL(w.flags, CAROM_MOVER_HIT_WALL);
    AT_LEAST(position(football).x, feet(&w).x);
    BETWEEN(speed(football), 1.5, 2.5);

    const body slab = ADD(w.world, box(1, 0.1, 1), .at = {2, 0.1, 2}, .mass = 30, .mu = 0.5);
    walk(&w, 0, 2, 60);
    HOLDS(w.mover.ground_body.bits == slab.id.bits);
    NEAR_VEC(position(slab), ((vec){2, 0.1, 2}), 0.01);
    finish(&w);
}

Test(mover_bodies, weighs_on_what_it_stands_on)
{
    walker w = walker_at(ZERO);
    const body scales = ADD(w.world, box(1, 0.1, 1), .at = {0, -0.1, 0}, .mass = 20);
    carom_weld_joint_def weld = carom_weld_joint_def_default();
    weld.a.position = place(position(scales));
    weld.b.body = scales.id;
    carom_joint_id joint;
    OK(carom_joint_create_weld(w.world, &weld, &joint));
    walk(&w, 0.5, 0, 60);
    walk(&w, 0, 0, 30);
    carom_joint_state load;
    OK(carom_joint_get_state(w.world, joint, &load));
    NEAR(load.force.y, 100 * G, 5);
    NEAR(load.torque.z, 80 * G * 0.5, 5);
    finish(&w);
}

Test(mover_bodies, its_own_body_follows_it_and_stops_what_is_thrown_at_it)
{
    walker w = walker_on_floor();
    const body self = ADD(w.world, capsule(0.28, 0.5), CAROM_KINEMATIC, {7, 7, 7}, .e = 1);
    w.mover.body = self.id;
    walk(&w, 2, 0, 30);
    NEAR_VEC(position(self), ((vec){1, HALF, 0}), GAP);
    NEAR_VEC(velocity(self), ((vec){2, 0, 0}), 1e-3);
    const body thrown = ADD(w.world, ball(0.1), .at = {3, 1.2, 0}, .v = {-20, 0, 0}, .e = 1);
    walk(&w, 0, 0, 10);
    const double share = mass(thrown) / (mass(thrown) + 80), kick = 2 * 20 * share;
    NEAR(velocity(thrown).x, 20 - kick, 0.1);
    walk(&w, 0, 0, 30);
    NEAR_VEC(feet(&w), ((vec){1 - kick * kick * 80 / (2 * 500), 0, 0}), 0.05);
    finish(&w);
}
