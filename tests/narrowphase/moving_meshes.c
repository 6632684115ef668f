/* Meshes on kinematic and dynamic bodies, and bodies with many colliders. */
#include "kit/ground.h"

static carom_shape *tetrahedron(bool inside_out)
{
    const carom_vec3 corners[4] = {{-0.5f, 0, -0.3f}, {0.5f, 0, -0.3f}, {0, 0, 0.6f}, {0, 0.8f, 0}};
    const uint32_t outward[12] = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
    uint32_t indices[12];
    for (int i = 0; i < 12; i++) indices[i] = outward[inside_out ? 11 - i : i];
    return mesh_of(corners, 4, indices, 4);
}

Test(moving_meshes, a_tumbling_tetrahedron_comes_to_rest_on_anything)
{
    enum { PLANE = -1, SLAB = -2 };
    random_source random = {4};
    FOR(ground, PLANE, SLAB, MESH_GROUND, FIELD_GROUND) FOR(inside_out, 0, 1)
    {
        in_case("ground %g, inside out %g", ground, inside_out);
        carom_world *const world = world_with(G);
        carom_shape *plane = NULL;
        if (ground == PLANE) {
            OK(carom_shape_create_plane(NULL, &plane));
            ADD_SHAPE(world, plane, CAROM_STATIC, .mu = 0.6);
        } else if (ground == SLAB) {
            ADD_FLOOR(world, 10, .mu = 0.6);
        } else {
            add_ground(world, (int)ground, 12, 6, UNTURNED, 0, 0.6);
        }
        const body die =
            ADD_SHAPE(world, tetrahedron(inside_out != 0), .at = {0, 1.5, 0}, .turn = any_turn(&random), .mu = 0.6);
        run(world, 180);
        BETWEEN(centre_of_mass(die).y, 0.18, 0.22);
        AT_MOST(speed(die), 0.01);
        carom_world_destroy(world);
    }
}

Test(moving_meshes, a_slab_is_not_pushed_out_through_the_sides_of_a_crate_on_it)
{
    random_source random = {1};
    for (int i = 0; i < 20; i++) {
        in_case("crate %g", (double)i);
        carom_world *const world = world_with(G);
        ADD(world, box(24, 1, 24), CAROM_KINEMATIC, .at = {0, -1, 0}, .w = {0, 0.5, 0}, .mu = 0.6);
        const vec at = {any_between(&random, -2, 2), 0.2, any_between(&random, -2, 2)};
        const body crate = ADD_SHAPE(world, box_mesh((vec){0.4, 0.2, 0.3}), .at = at,
                                     .turn = turn_about(Y_AXIS, any_between(&random, 0, 6)), .mu = 0.6);
        double furthest = 0;
        for (int step = 0; step < 200; step++) {
            run(world, 1);
            furthest = fmax(furthest, fabs(position(crate).y - 0.2));
        }
        AT_MOST(furthest, 0.001);
        carom_world_destroy(world);
    }
}

Test(moving_meshes, a_crate_that_topples_onto_a_slab_is_held_at_every_corner)
{
    random_source random = {1};
    for (int i = 0; i < 100; i++) {
        in_case("throw %g", (double)i);
        carom_world *const world = world_with(G);
        ADD_FLOOR(world, 10, .mu = 0.6);
        const form shape = box(0.5, 0.15, 0.4);
        body crate = ADD_SHAPE(world, box_mesh(shape.core), .at = {0, 1, 0}, .turn = any_turn(&random), .mu = 0.6);
        crate.shape = shape;
        AT_LEAST(lowest_bottom(crate, 100), -0.01);
        carom_world_destroy(world);
    }
}

Test(moving_meshes, mesh_crates_stack)
{
    carom_world *const world = world_with(G);
    add_ground(world, MESH_GROUND, 4, 3, UNTURNED, 0, 0.6);
    body top = {0};
    for (int i = 0; i < 3; i++)
        top = ADD_SHAPE(world, shape_of_kind(A_MESH, 0.5), .at = {0.05 * i, 0.51 + 1.01 * i, 0},
                        .turn = turn_about(Y_AXIS, 0.3 * i), .mu = 0.6);
    run(world, 120);
    NEAR_VEC(position(top), ((vec){0.1, 2.5, 0}), 0.01);
    AT_MOST(speed(top), 0.01);
    carom_world_destroy(world);
}

Test(moving_meshes, an_impact_on_a_free_mesh_conserves_momentum)
{
    FOR_EVERY_KIND(kind)
    {
        in_case("kind %g", kind);
        carom_world *const world = world_with(0);
        const body target = ADD_SHAPE(world, shape_of_kind(A_MESH, 0.5), .e = 1);
        const body shot =
            ADD_SHAPE(world, shape_of_kind((int)kind, 0.2), .at = {0.1, 2, 0.05}, .v = {0, -30, 0}, .e = 1);
        const vec before = momentum(shot);
        run(world, 8);
        NEAR_VEC(ref_add(momentum(target), momentum(shot)), before, 1e-4 * ref_length(before));
        AT_LEAST(velocity(shot).y, 15);
        carom_world_destroy(world);
    }
}

Test(moving_meshes, a_kinematic_mesh_lifts_and_bats)
{
    FOR_EVERY_KIND(kind)
    {
        in_case("kind %g", kind);
        carom_world *const world = world_with(G);
        ADD_SHAPE(world, grid_mesh(6, 2, level), CAROM_KINEMATIC, .at = {0, -0.2, 0}, .v = {0, 2, 0}, .mu = 0.6);
        const body rider = ADD_SHAPE(world, shape_of_kind((int)kind, 0.3), .at = {0.1, 0.3, 0.2}, .mu = 0.6);
        run(world, 30);
        NEAR(position(rider).y, 1.1, 0.01);
        carom_world_destroy(world);
    }
    FOR(angle, 0.3, 1, 2)
    {
        in_case("angle %g", angle);
        carom_world *const world = world_with(0);
        ADD_SHAPE(world, box_mesh((vec){2, 0.2, 0.02}), CAROM_KINEMATIC, .w = {0, 50, 0},
                  .turn = turn_about(Y_AXIS, -angle));
        const body hit = ADD(world, ball(0.05), .at = {1.5, 0, 0});
        run(world, 4);
        AT_LEAST(speed(hit), 70);
        carom_world_destroy(world);
    }
}

Test(moving_meshes, a_dynamic_bowl_holds_a_sphere_that_its_hull_would_not)
{
    const carom_vec3 corners[5] = {{0, -1, 0}, {-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}};
    carom_world *const world = world_with(0);
    const body bowl =
        ADD_SHAPE(world, mesh_of(corners, 5, (const uint32_t[]){0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1}, 4), .mass = 100);
    const body caught = ADD(world, ball(0.2), .at = {0, 0.5, 0}, .v = {0, -3, 0}, .mass = 1);
    /* Nothing holds it at the bottom: the least bit off centre, it comes down one crease and goes up the other. */
    double deepest = INFINITY;
    for (int step = 0; step < 40; step++) {
        run(world, 1);
        deepest = fmin(deepest, position(caught).y - position(bowl).y);
    }
    NEAR(deepest, 0.2 * sqrt(2) - 1, 0.005);
    AT_MOST(ref_length(ref_sub(velocity(caught), velocity(bowl))), 3 / sqrt(3) / 3);
    NEAR(momentum(caught).y + momentum(bowl).y, -3, 1e-3);
    carom_world_destroy(world);
}

/* The body's colliders all overlap, so the BVH marks nodes by body to skip them. Other bodies' colliders must still be
 * found. */
Test(compounds, a_body_of_hundreds_of_colliders_still_meets_others)
{
    carom_world *const world = world_with(0);
    const body lump = ADD(world, ball(0.5), .v = {6, 0, 0}, .mass = 1000);
    random_source random = {5};
    carom_collider_def def = carom_collider_def_default();
    def.shape = shape_of(ball(0.3));
    for (int i = 0; i < 300; i++) {
        def.position = narrow(any_direction(&random, 0.15));
        OK(carom_collider_create(world, lump.id, &def, NULL));
    }
    carom_shape_release(def.shape);
    const body pushed = ADD(world, ball(0.5), .at = {3, 0, 0}, .mass = 1);
    run(world, 40);
    NEAR(velocity(pushed).x, 6, 0.1);
    AT_LEAST(position(pushed).x - position(lump).x, 0.99);
    carom_world_destroy(world);
}
