/* A collider's contacts with the triangles of one face act as one. */
#include "kit/ground.h"

#include <math.h>

Test(clusters, let_a_narrow_wheel_roll_straight_over_a_mesh)
{
    const double radius = 0.05;
    FOR(ground, MESH_GROUND, FIELD_GROUND)
    FOR(v, 1, 3)
    {
        in_case("ground %g, %g m/s", ground, v);
        carom_world *const world = world_with(G);
        add_ground(world, (int)ground, 20, 10, UNTURNED, 0, 0.6);
        carom_shape *shape;
        OK(carom_shape_create_cylinder(NULL, (float)radius, 0.015f, &shape));
        const vec start = {-8.1, radius, 0.3};
        const body wheel = ADD_SHAPE(world, shape, .at = start, .turn = turn_about(X_AXIS, acos(0)), .v = {v, 0, 0},
                                     .w = {0, 0, -v / radius}, .mu = 0.6);
        run(world, 300);
        NEAR_VEC(position(wheel), along(start, X_AXIS, 5 * v), 0.005 * 5 * v);
        carom_world_destroy(world);
    }
}

Test(clusters, give_a_crate_one_contact_and_the_same_depth_on_any_triangles)
{
    double depth_on_a_box = 0;
    FOR(cells, 1, 3, 50)
    {
        in_case("%g cells", cells);
        carom_world *const world = world_with(G);
        add_ground(world, cells > 1 ? MESH_GROUND : BOX_TILES, (int)cells, 2, UNTURNED, 0, 0.6);
        const body crate =
            ADD(world, cube(0.8), .at = {0.1, 0.8, 0.03}, .turn = turn_about(Y_AXIS, 0.3), .mass = 10, .mu = 0.6);
        run(world, 60);
        if (cells == 1) depth_on_a_box = -bottom(crate);
        NEAR(-bottom(crate), depth_on_a_box, 0.1 * depth_on_a_box);
        carom_body_contact contact;
        size_t count;
        OK(carom_body_get_contacts(world, crate.id, &contact, 1, &count));
        EQUAL(count, 1);
        NEAR(contact.impulse, 10 * G * DT, 0.01 * G);
        NEAR_VEC(widen_pos(contact.point), ((vec){0.1, 0, 0.03}), 0.01);
        carom_world_destroy(world);
    }
}

Test(clusters, keep_a_floor_and_a_wall_of_one_mesh_apart)
{
    static const carom_vec3 corners[] = {{-2, 0, -2}, {-2, 0, 2}, {0, 0, 2}, {0, 0, -2}, {0, 2, 2}, {0, 2, -2}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5};
    carom_world *const world = world_with(G);
    OK(carom_world_set_gravity(world, (carom_vec3){5, -5, 0}));
    ADD_SHAPE(world, mesh_of(corners, 6, indices, 4), CAROM_STATIC);
    const body crate = ADD(world, cube(0.9), .at = {-0.9, 0.9, 0});
    run(world, 60);
    EQUAL(stats_of(world).contact_count, 2);
    NEAR_VEC(position(crate), ((vec){-0.9, 0.9, 0}), 1e-3);
    carom_world_destroy(world);
}

/* Corners that lie on the mesh's lines give triangles that gain and lose their one point. */
Test(clusters, hold_a_stack_up_in_every_step_whatever_its_restitution)
{
    FOR(e, 0, 0.2, 0.6) FOR(aside, 0, 0.11, 0.25) FOR(mu, 0, 0.6)
    {
        in_case("restitution %g, %g m aside, friction %g", e, aside, mu);
        carom_world *const world = world_with(G);
        add_ground(world, MESH_GROUND, 8, 4, UNTURNED, 0, mu);
        body crates[12];
        for (int i = 0; i < 12; i++)
            crates[i] = ADD(world, cube(0.25), .mass = 1, .mu = mu, .e = e, .v = {mu > 0 ? 0 : 0.02, 0, 0},
                            .at = {aside + 0.5 * (i % 3), i < 6 ? 0.25 : 0.75, 0.7 * aside + 0.5 * (i / 3 % 2)});
        for (int step = 0; step < 60; step++) {
            run(world, 1);
            for (int i = 0; i < 12; i++) AT_MOST(fabs(velocity(crates[i]).y), 0.02);
        }
        carom_world_destroy(world);
    }
}
