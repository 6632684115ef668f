/* What one island needs changes nothing for another, however the step orders or bundles their work. */
#include "kit/ground.h"
#include "kit/joints.h"
#include "world/world.h"

#include <string.h>

enum { TOWER = 5, LINKS = 4 };

/* A bullet leaves a wall in mid step, and hits a tower that nothing came near before. With a ball beside it, which
 * bounces in every step, the tower's substeps are never deferred. */
static vec velocity_of_struck_tower(double flight_time, bool has_ball)
{
    carom_world *const world = world_with(G);
    ADD_FLOOR(world, 50, .mu = 0.6);
    body tower[TOWER];
    for (int i = 0; i < TOWER; i++) tower[i] = ADD(world, cube(0.5), .at = {0, i + 0.5, 0}, .mass = 50, .mu = 0.6);
    ADD(world, box(0.5, 10, 5), CAROM_STATIC, {3, 0, 0}, .e = 1);
    run(world, 30);
    if (has_ball) ADD(world, ball(0.1), .at = {0, 0.2, 0.9}, .v = {0, -100, 0}, .e = 1);
    ADD(world, ball(0.05), .at = {2.45 - 1e-3, TOWER - 0.5, 0}, .v = {1.9 / flight_time, 0, 0},
        .mass = 60 * flight_time, .e = 1);
    run(world, 1);
    const vec result = velocity(tower[TOWER - 1]);
    carom_world_destroy(world);
    return result;
}

Test(independence, a_tower_that_is_first_reached_in_mid_step_has_had_its_substeps)
{
    FOR(share, 0.3, 0.6, 0.9)
    {
        in_case("after %g of the step", share);
        const vec alone = velocity_of_struck_tower(share * DT, false);
        AT_MOST(alone.x, -1);
        NEAR(alone.y, 0, 0.02);
        NEAR_VEC(velocity_of_struck_tower(share * DT, true), alone, 1e-3);
    }
}

/* A distant box has a patch in whose idle lanes a point contact can be solved, and a distant ball has none. */
static vec end_of_tumble(int kind, uint64_t seed, form distant)
{
    random_source random = {seed};
    carom_world *const world = world_with(G);
    add_ground(world, MESH_GROUND, 32, 4, turn_about(Z_AXIS, 0.05), 0, 0.6);
    ADD(world, cube(0.5), CAROM_STATIC, {50, 0, 0});
    ADD(world, distant, .at = {50, 1, 0});
    const body tumbler = ADD_SHAPE(world, shape_of_kind(kind, 0.25), .at = {0, 0.6, 0}, .v = any_direction(&random, 1),
                                   .w = any_direction(&random, 5), .mu = 0.6);
    run(world, 90);
    const vec end = position(tumbler);
    carom_world_destroy(world);
    return end;
}

Test(independence, a_body_tumbles_on_a_mesh_alike_whatever_shares_its_bundles)
{
    FOR(kind, A_BOX, A_CAPSULE, A_CYLINDER)
    for (int seed = 1; seed <= 10; seed++) {
        in_case("kind %g, seed %d", kind, seed);
        NEAR_VEC(end_of_tumble((int)kind, seed, cube(0.5)), end_of_tumble((int)kind, seed, ball(0.5)), 0);
    }
}

/* Returns the last link. */
static body shoot_at_chain(carom_world *world, int index)
{
    const double z = 10.0 * index;
    body above = GROUND(world);
    for (int i = 0; i < LINKS - index % 2; i++) {
        const body link = ADD(world, capsule(0.1, 0.2), .at = {0, -0.7 * i - 0.35, z}, .mass = 1, .e = 0.5, .mu = 0.3);
        join(index % 3 ? BALL_JOINT : HINGE, above, link, (vec){0, -0.7 * i, z}, UNTURNED);
        above = link;
    }
    ADD(world, index % 4 ? ball(0.1) : cube(0.1), .at = {-0.4, -0.3 - 0.15 * index, z + 0.02}, .v = {50 + index, 0, 0},
        .mass = 0.2, .e = 0.5, .mu = 0.3);
    return above;
}

enum { TREE_LINKS = 5 };

/* The same joints for every index, on links of other masses and speeds. The odd ones are struck in the first step. */
static void add_instance(carom_world *world, int index, body links[TREE_LINKS], joint joints[TREE_LINKS])
{
    random_source random = {(uint64_t)index + 1};
    const double z = 10.0 * index;
    for (int i = 0; i < TREE_LINKS; i++) {
        const vec at = {0, -0.7 * floor((i + 1) / 2.0), z + (i && i % 2 == 0 ? 0.5 : 0)};
        const double link_mass = any_between(&random, 1, 5);
        links[i] = ADD(world, capsule(0.1, 0.2), .at = along(at, Y_AXIS, -0.35), .w = any_direction(&random, 1),
                       .mass = link_mass, .e = 0.5, .mu = 0.3);
        joints[i] = join(i % 2 ? HINGE : BALL_JOINT, i ? links[(i - 1) / 2] : GROUND(world), links[i], at, UNTURNED);
        if (i == 1) limit(joints[i], CAROM_ABOUT_Z, -any_between(&random, 0.01, 0.1), 0);
        if (i == 3) drive(joints[i], CAROM_ABOUT_Z, 0, 1, RIGID, any_between(&random, 0.1, 5));
    }
    if (index % 2)
        ADD(world, ball(0.1), .at = {-0.25, -1.05, z + 0.02}, .v = {20 + index, 0, 0}, .mass = 0.1, .e = 0.5);
}

Test(independence, instances_of_one_mechanism_have_the_bits_of_each_alone)
{
    enum { MOST = 16, STEPS = 30 };
    for (carom_backend backend = first_backend(); backend; backend = next_backend(backend)) FOR(count, 5, 8, 13, MOST)
        {
            carom_world *const world = world_with(G);
            OK(carom_world_set_backend(world, backend));
            body links[MOST][TREE_LINKS], alone[TREE_LINKS];
            joint joints[MOST][TREE_LINKS], lone_joints[TREE_LINKS];
            for (int i = 0; i < count; i++) add_instance(world, i, links[i], joints[i]);
            run(world, 1);
            AT_LEAST(stats_of(world).impact_count, floor(count / 2));
            run(world, STEPS - 1);
            for (int i = 0; i < count; i++) {
                in_case("backend %d, instance %d of %g", (int)backend, i, count);
                carom_world *const own = world_with(G);
                add_instance(own, i, alone, lone_joints);
                run(own, STEPS);
                for (int k = 0; k < TREE_LINKS; k++) {
                    NEAR_VEC(position(links[i][k]), position(alone[k]), 0);
                    NEAR_VEC(velocity(links[i][k]), velocity(alone[k]), 0);
                    NEAR_VEC(spin(links[i][k]), spin(alone[k]), 0);
                    NEAR_VEC(force_of(joints[i][k]), force_of(lone_joints[k]), 0);
                }
                carom_world_destroy(own);
            }
            carom_world_destroy(world);
        }
}

/* Several groups of trees, and a bridge that is too short for its gap, whose correction needs a factor of its own. */
static uint64_t hash_of_crowd(bool is_disturbed)
{
    enum { COUNT = 403, PLANKS = 6, STEPS = 12 };
    carom_world *const world = world_with(G);
    body links[TREE_LINKS], last = GROUND(world);
    joint joints[TREE_LINKS];
    for (int i = 0; i < COUNT; i++) add_instance(world, i, links, joints);
    for (int i = 0; i < PLANKS; i++) {
        const body plank = ADD(world, box(0.2, 0.05, 0.3), .at = {10.25 + 0.5 * i, 0, 0}, .mass = 1);
        join(HINGE, last, plank, (vec){10 + 0.5 * i, 0, 0}, UNTURNED);
        last = plank;
    }
    const body post = ADD(world, cube(0.1), CAROM_KINEMATIC, {10.2 + 0.5 * PLANKS, 0, 0}, .v = {0.2, 0, 0});
    join(HINGE, last, post, (vec){10 + 0.5 * PLANKS, 0, 0}, UNTURNED);
    ADD(world, cube(0.1), .at = {11.25, 0.15, 0}, .mass = 1);

    const crm_lines *const lent = &world->solver.joints.systems.lent;
    for (int step = 0; step < STEPS; step++) {
        run(world, 1);
        AT_LEAST(lent->capacity, 1);
        if (!is_disturbed) continue;
        memset(lent->items, step % 2 ? 0xFF : 0x4B, lent->capacity * sizeof *lent->items); /* NaNs, or 1e7 */
        OK(carom_world_set_thread_count(world, (uint32_t)step % 4 + 1));
    }
    AT_LEAST(world->solver.groups.groups.count, 3);
    const uint64_t hash = hash_of(world);
    carom_world_destroy(world);
    return hash;
}

Test(independence, mechanisms_depend_on_neither_their_worker_nor_what_its_memory_held)
{
    HOLDS(hash_of_crowd(true) == hash_of_crowd(false));
}

Test(independence, mechanisms_that_are_struck_together_answer_as_each_would_alone)
{
    enum { CHAINS = 11 };
    carom_world *const world = world_with(0);
    body ends[CHAINS];
    for (int i = 0; i < CHAINS; i++) ends[i] = shoot_at_chain(world, i);
    run(world, 1);
    for (int i = 0; i < CHAINS; i++) {
        in_case("chain %d", i);
        carom_world *const own = world_with(0);
        const body end = shoot_at_chain(own, i);
        run(own, 1);
        AT_LEAST(speed(end), 0.01);
        NEAR_VEC(velocity(ends[i]), velocity(end), 1e-3);
        carom_world_destroy(own);
    }
    carom_world_destroy(world);
}
