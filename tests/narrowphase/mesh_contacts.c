/* Every kind of shape against static meshes and height fields. */
#include "kit/ground.h"

#define FOR_BOTH_GROUNDS(name) FOR(name, MESH_GROUND, FIELD_GROUND)

Test(mesh_contacts, every_kind_rests)
{
    FOR_BOTH_GROUNDS(ground) FOR_EVERY_KIND(kind) FOR(cells, 1, 16)
    {
        in_case("ground %g, kind %g, %g cells", ground, kind, cells);
        carom_world *const world = world_with(G);
        add_ground(world, (int)ground, (int)cells, 2, UNTURNED, 0, 0.6);
        const body resting = ADD_SHAPE(world, shape_of_kind((int)kind, 0.3), .at = {0.05, 0.32, 0.01}, .mu = 0.6);
        run(world, 40);
        NEAR_VEC(position(resting), ((vec){0.05, 0.3, 0.01}), 2e-3);
        AT_MOST(speed(resting), 2e-3);
        carom_world_destroy(world);
    }
}

Test(mesh_contacts, every_kind_bounces)
{
    FOR_BOTH_GROUNDS(ground) FOR_EVERY_KIND(kind)
    {
        in_case("ground %g, kind %g", ground, kind);
        carom_world *const world = world_with(0);
        add_ground(world, (int)ground, 8, 2, UNTURNED, 0.6, 0);
        const body dropped =
            ADD_SHAPE(world, shape_of_kind((int)kind, 0.3), .at = {0.05, 0.6, 0.01}, .v = {0, -5, 0}, .e = 0.6);
        run(world, 8);
        NEAR_VEC(velocity(dropped), ((vec){0, 3, 0}), 0.05);
        carom_world_destroy(world);
    }
}

static double hills(double x, double z) { return 0.3 * sin(x) * cos(z); }

static void add_hills(carom_world *world, int ground, int cells, double half)
{
    if (ground == MESH_GROUND)
        ADD_SHAPE(world, grid_mesh(cells, half, hills), CAROM_STATIC, .mu = 0.6);
    else
        ADD_SHAPE(world, grid_field(cells, half, hills, ZERO, NULL), CAROM_STATIC, {-half, 0, -half}, .mu = 0.6);
}

Test(mesh_contacts, no_fast_body_tunnels)
{
    random_source random = {2};
    FOR_BOTH_GROUNDS(ground) FOR_EVERY_KIND(kind) FOR(initial_speed, 20, 60, 300)
    {
        in_case("ground %g, kind %g, %g m/s", ground, kind, initial_speed);
        carom_world *const world = world_with(G);
        add_hills(world, (int)ground, 40, 20);
        const vec at = {any_between(&random, -1, 1), any_between(&random, 1, 2), any_between(&random, -1, 1)};
        const body shot = ADD_SHAPE(world, shape_of_kind((int)kind, 0.1), .at = at, .v = {0, -initial_speed, 0},
                                    .turn = any_turn(&random), .mu = 0.6);
        for (int i = 0; i < 10; i++) {
            run(world, 1);
            const vec now = position(shot);
            if (fmax(fabs(now.x), fabs(now.z)) < 19) AT_LEAST(now.y, hills(now.x, now.z) - 0.05);
        }
        carom_world_destroy(world);
    }
}

Test(mesh_contacts, a_pile_on_hills_has_the_same_bits_on_every_backend)
{
    uint64_t expected = 0;
    for (carom_backend backend = first_backend(); backend; backend = next_backend(backend)) {
        in_case("%s", carom_backend_name(backend));
        carom_world_def def = carom_world_def_default();
        def.backend = backend;
        carom_world *world = NULL;
        OK(carom_world_create(&def, &world));
        add_hills(world, MESH_GROUND, 12, 6);
        ADD(world, box(1, 0.3, 1), CAROM_STATIC, {-1, 0, 0});
        ADD(world, box(1, 0.3, 1), CAROM_STATIC, {1, 0, 0});
        random_source random = {3};
        body bodies[21];
        for (int i = 0; i < 21; i++) {
            const vec at = {any_between(&random, -2, 2), 0.9 + 0.1 * i, any_between(&random, -2, 2)};
            bodies[i] = ADD_SHAPE(world, shape_of_kind(i % (A_MESH + 1), 0.25), .at = at, .turn = any_turn(&random),
                                  .e = 0.3, .mu = 0.5);
        }
        run(world, 70);
        for (int i = 0; i < 21; i++)
            AT_LEAST(position(bodies[i]).y, hills(position(bodies[i]).x, position(bodies[i]).z));
        if (!expected) expected = hash_of(world);
        HOLDS(hash_of(world) == expected);
        carom_world_destroy(world);
    }
}

Test(mesh_contacts, a_sphere_finds_triangles_within_the_step_of_its_impact)
{
    carom_world *const world = world_with(0);
    add_ground(world, MESH_GROUND, 8, 2, UNTURNED, 1, 0);
    const body target = ADD(world, ball(0.05), .at = {0.1, 0.6, 0.2}, .e = 1);
    ADD(world, ball(0.05), .at = {0.1, 0.75, 0.2}, .v = {0, -50, 0}, .e = 1);
    run(world, 1);
    NEAR(velocity(target).y, 50, 1e-2);
    AT_LEAST(position(target).y, 0.05);
    carom_world_destroy(world);
}

Test(mesh_contacts, only_two_sided_meshes_stop_bodies_from_behind)
{
    const carom_vec3 corners[3] = {{-5, 0, -5}, {0, 0, 5}, {5, 0, -5}};
    FOR(two_sided, 0, 1) FOR(kind, A_BALL, A_CAPSULE, A_BOX, A_HULL) FOR(initial_speed, 2, 30)
    {
        in_case("two sides %g, kind %g, %g m/s", two_sided, kind, initial_speed);
        const carom_mesh_def sheet = {sizeof sheet, two_sided != 0, corners, 3, (const uint32_t[]){0, 1, 2}, 1,
                                      NULL,         NULL,           0};
        carom_shape *shape = NULL;
        OK(carom_shape_create_mesh(NULL, &sheet, &shape));
        carom_world *const world = world_with(0);
        ADD_SHAPE(world, shape, CAROM_STATIC);
        const body riser =
            ADD_SHAPE(world, shape_of_kind((int)kind, 0.2), .at = {0, -0.5, 0}, .v = {0, initial_speed, 0});
        run(world, 30);
        HOLDS((position(riser).y < 0) == (two_sided != 0));
        carom_world_destroy(world);
    }
}

Test(mesh_contacts, a_height_field_lifts_what_is_buried_and_lets_bodies_through_its_holes)
{
    uint16_t cells[16];
    for (int i = 0; i < 16; i++) cells[i] = i == 2 * 4 + 1 ? CAROM_HOLE : CAROM_NO_MATERIAL;
    FOR(kind, A_BALL, A_CAPSULE, A_BOX, A_HULL, A_CYLINDER)
    {
        in_case("kind %g", kind);
        carom_world *const world = world_with(G);
        ADD_SHAPE(world, grid_field(4, 2, level, ZERO, cells), CAROM_STATIC, .mu = 0.6);
        const body faller = ADD_SHAPE(world, shape_of_kind((int)kind, 0.3), .at = {1.5, 0.5, 2.5});
        const body buried = ADD_SHAPE(world, shape_of_kind((int)kind, 0.3), .at = {3.1, -0.1, 1.05}, .mu = 0.6);
        run(world, 60);
        AT_MOST(position(faller).y, -4);
        AT_LEAST(position(buried).y, 0.2);
        carom_world_destroy(world);
    }
}

Test(mesh_contacts, each_triangle_has_its_own_material)
{
    const carom_vec3 corners[9] = {{-9, 0, -4}, {-9, 0, 4}, {-1, 0, 0}, {9, 0, 4}, {9, 0, -4},
                                   {1, 0, 0},   {-4, 0, 9}, {4, 0, 9},  {0, 0, 1}};
    carom_material materials[2] = {carom_material_default(), carom_material_default()};
    materials[0].restitution = 1;
    materials[0].friction = 0;
    materials[1].surface_velocity.z = 0.5f;
    const carom_mesh_def def = {sizeof def,
                                false,
                                corners,
                                9,
                                (const uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8},
                                3,
                                (const uint16_t[]){0, 1, CAROM_NO_MATERIAL},
                                materials,
                                2};
    carom_shape *shape = NULL;
    OK(carom_shape_create_mesh(NULL, &def, &shape));
    carom_world *const world = world_with(G);
    ADD_SHAPE(world, shape, CAROM_STATIC, .mu = 0.2);
    const body bouncer = ADD(world, ball(0.2), .at = {-6, 0.2, 0}, .v = {1, -8, 0}, .e = 1);
    const body rider = ADD(world, cube(0.2), .at = {6, 0.2, 0}, .mu = 0.6);
    const body slider = ADD(world, cube(0.2), .at = {-1, 0.2, 7}, .v = {2, 0, 0}, .mu = 0.2);
    run(world, 30);
    NEAR_VEC(velocity(bouncer), ((vec){1, 8 - G / 2, 0}), 0.02);
    NEAR_VEC(velocity(rider), ((vec){0, 0, 0.5}), 0.01);
    NEAR(velocity(slider).x, 2 - 0.2 * G / 2, 0.02);
    carom_world_destroy(world);
}

Test(mesh_contacts, a_small_sphere_rests_far_out_on_a_rotated_mesh)
{
    const carom_vec3 corners[6] = {{0, 0, 0},         {0, 0, 1},         {1, 0, 0},
                                   {30000, 0, 20000}, {30000, 0, 20001}, {30001, 0, 20000}};
    const ref_quat rotation = {0.5, 0.5, 0.5, 0.5};
    carom_world *const world = world_with(0);
    OK(carom_world_set_gravity(world, narrow(ref_rotate(rotation, (vec){0, -G, 0}))));
    ADD_SHAPE(world, mesh_of(corners, 6, (const uint32_t[]){0, 1, 2, 3, 4, 5}, 2), CAROM_STATIC, {7, 9, 11},
              .turn = rotation);
    const vec rest = ref_add((vec){7, 9, 11}, ref_rotate(rotation, (vec){30000.25, 0.01, 20000.25}));
    const body marble = ADD(world, ball(0.01), .at = rest);
    run(world, 30);
    NEAR_VEC(position(marble), rest, 2e-4);
    carom_world_destroy(world);
}

Test(mesh_contacts, pairs_are_dropped_as_a_body_moves_on)
{
    carom_world *const world = world_with(G);
    add_ground(world, FIELD_GROUND, 100, 25, UNTURNED, 0, 0);
    ADD(world, ball(0.3), .at = {-20, 0.3, 0.1}, .v = {10, 0, 0});
    run(world, 240);
    BETWEEN(stats_of(world).pair_count, 1, 80);
    carom_world_destroy(world);
}

static carom_manifold collide(carom_shape *a, carom_shape *b, vec at)
{
    const carom_pose origin = {{0, 0, 0}, {0, 0, 0, 1}}, pose = {place(at), {0, 0, 0, 1}};
    carom_manifold manifold;
    OK(carom_collide(CAROM_BACKEND_AUTO, a, &origin, b, &pose, 0.01f, &manifold));
    carom_shape_release(a);
    carom_shape_release(b);
    return manifold;
}

Test(mesh_contacts, a_capsule_penetrating_a_long_thin_triangle_touches_right_under_itself)
{
    const carom_vec3 corners[3] = {{-42, 0, -0.25f}, {-42, 0, 0.25f}, {42, 0, 0}};
    FOR(x, -40, 0, 31)
    {
        const carom_manifold found = collide(mesh_of(corners, 3, (const uint32_t[]){0, 1, 2}, 1),
                                             shape_of(capsule(0.3, 0.5)), (vec){x, 0.75, 0.01});
        const carom_pos at = found.points[0].position;
        EQUAL(found.point_count, 1);
        NEAR(found.points[0].depth, 0.05, 1e-5);
        NEAR_VEC(widen(found.points[0].normal), Y_AXIS, 1e-5);
        NEAR_VEC(((vec){at.x, at.y, at.z}), ((vec){x, -0.025, 0.01}), 1e-4);
    }
}

Test(mesh_contacts, carom_collide_merges_the_triangles_under_a_crate)
{
    FOR(kind, A_BOX, A_MESH)
    {
        in_case("kind %g", kind);
        const carom_manifold found =
            collide(grid_mesh(16, 2, level), shape_of_kind((int)kind, 0.4), (vec){0.1, 0.39, 0.2});
        EQUAL(found.point_count, 4);
        for (uint32_t i = 0; i < found.point_count; i++) {
            NEAR(found.points[i].depth, 0.01, 1e-5);
            NEAR_VEC(widen(found.points[i].normal), Y_AXIS, 1e-5);
            NEAR(fabs(found.points[i].position.x - 0.1) + fabs(found.points[i].position.z - 0.2), 0.8, 0.01);
        }
        EQUAL(collide(grid_mesh(16, 2, level), shape_of_kind((int)kind, 0.4), (vec){0.1, 0.5, 0.2}).point_count, 0);
    }
}

Test(mesh_contacts, a_crate_that_topples_onto_its_face_is_held_at_every_corner)
{
    random_source random = {1};
    for (int i = 0; i < 30; i++) {
        in_case("throw %g", (double)i);
        carom_world *const world = world_with(G);
        add_ground(world, MESH_GROUND, 32, 4, UNTURNED, 0, 0.6);
        const body crate = ADD(world, box(0.5, 0.15, 0.4), .at = {0, 1.5, 0}, .turn = any_turn(&random), .mu = 0.6);
        AT_LEAST(lowest_bottom(crate, 100), -0.01);
        carom_world_destroy(world);
    }
}

Test(mesh_contacts, a_coin_that_lands_on_a_vertex_does_not_rock_through_the_mesh)
{
    random_source random = {1};
    for (int i = 0; i < 100; i++) {
        in_case("coin %g", (double)i);
        carom_world *const world = world_with(G);
        add_ground(world, MESH_GROUND, 4, 2, UNTURNED, 0, 0.6);
        carom_shape *shape = NULL;
        OK(carom_shape_create_cylinder(NULL, 0.05f, 0.004f, &shape));
        const vec at = along((vec){0, 0.05, 0}, any_direction(&random, 1), 0.02);
        const body coin =
            ADD_SHAPE(world, shape, .at = at, .turn = turn_about(any_direction(&random, 1), 0.3), .mu = 0.6);
        for (int step = 0; step < 45; step++) OK(carom_world_step(world, 2 * DT));
        NEAR(position(coin).y, 0.004, 0.001);
        carom_world_destroy(world);
    }
}

Test(mesh_contacts, a_capsule_rolls_across_the_edges_that_it_lies_along)
{
    random_source random = {1};
    FOR_BOTH_GROUNDS(ground) FOR(radius, 0.1, 0.2, 0.3) FOR(e, 0, 0.3)
    {
        in_case("ground %g, radius %g, restitution %g", ground, radius, e);
        carom_world *const world = world_with(G);
        add_ground(world, (int)ground, 16, 8, UNTURNED, e, 0.6);
        const double rate = any_between(&random, 6, 10);
        const body log = ADD(world, capsule(radius, 0.4), .at = {-3, radius, 0.3}, .v = {rate * radius, 0, 0},
                             .w = {0, 0, -rate}, .turn = turn_about(X_AXIS, acos(0)), .e = e, .mu = 0.6);
        run(world, 10);
        double fastest = 0;
        for (int step = 0; step < 180; step++) {
            run(world, 1);
            fastest = fmax(fastest, fabs(velocity(log).y));
        }
        AT_MOST(fastest, 0.005);
        carom_world_destroy(world);
    }
}
