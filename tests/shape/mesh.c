/* Building meshes and height fields: welding, adjacency, the BVH, mass and bad input. */
#include "kit/counting_allocator.h"
#include "kit/ground.h"
#include "shape/mesh/overlap.h"

#include <stdlib.h>
#include <string.h>

static carom_mesh_info info_of(const carom_shape *shape)
{
    carom_mesh_info info;
    OK(carom_shape_get_mesh_info(shape, &info));
    return info;
}

/* At a density of 1000. Takes over the reference. */
static carom_mass_def mass_of(carom_shape *shape)
{
    carom_world *const world = world_with(0);
    carom_mass_def properties = carom_mass_def_default();
    OK(carom_body_get_mass(world, ADD_SHAPE(world, shape, .mu = 0).id, &properties));
    carom_world_destroy(world);
    return properties;
}

Test(mesh_builder, triangles_with_no_area_are_dropped_and_the_rest_keep_their_indices)
{
    const carom_vec3 corners[5] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {2, 0, 0}, {-0.0f, 0, 1}};
    const uint32_t indices[15] = {0, 0, 1, 0, 1, 2, 0, 2, 3, 1, 4, 2, 2, 4, 3};
    carom_shape *const shape = mesh_of(corners, 5, indices, 5);
    EQUAL(info_of(shape).triangle_count, 2);
    EQUAL(info_of(shape).dropped_count, 3);
    EQUAL(info_of(shape).vertex_count, 4);
    carom_triangle triangles[3] = {[2].number = 99};
    size_t count = 0;
    OK(carom_shape_get_triangles(shape, triangles, 3, &count));
    EQUAL(count, 2);
    EQUAL(triangles[0].number * triangles[1].number, 4);
    EQUAL(triangles[2].number, 99);
    for (size_t i = 0; i < 6; i++)
        NEAR_VEC(widen(triangles[i / 3].corners[i % 3]),
                 widen(corners[indices[3 * (size_t)triangles[i / 3].number + i % 3]]), 0);
    carom_shape_release(shape);
}

Test(mesh_builder, a_closed_mesh_has_the_mass_of_its_solid_in_either_winding_and_at_any_scale)
{
    FOR(inside_out, 0, 1) FOR(stretch, 1, -2)
    {
        in_case("inside out %g, stretch %g", inside_out, stretch);
        carom_vec3 corners[8];
        cube_corners((vec){1, 2, 3}, (vec){100, 5, -7}, corners);
        uint32_t indices[36];
        for (int i = 0; i < 36; i++) indices[i] = cube_indices[inside_out ? 35 - i : i];
        carom_shape *const shape = mesh_of(corners, 8, indices, 12), *scaled = NULL;
        OK(carom_shape_create_scaled(NULL, shape, (carom_vec3){(float)stretch, 1, 1}, &scaled));
        HOLDS(scaled->mesh->triangles == shape->mesh->triangles);
        carom_shape_release(shape);
        HOLDS(info_of(scaled).is_closed && info_of(scaled).two_sided == (inside_out != 0));
        const carom_mass_def properties = mass_of(scaled);
        const double whole = 48000 * fabs(stretch), xx = stretch * stretch;
        NEAR(properties.mass / whole, 1, 1e-6);
        NEAR_VEC(widen(properties.centre), ((vec){100 * stretch, 5, -7}), 1e-4);
        NEAR_VEC(ref_scale(widen(properties.moments), 3 / whole), ((vec){13, xx + 9, xx + 4}), 1e-4);
    }
}

Test(mesh_builder, an_open_mesh_has_the_mass_of_a_shell)
{
    carom_shape *const sheet = grid_mesh(4, 1, level);
    HOLDS(!info_of(sheet).is_closed);
    const carom_mass_def properties = mass_of(sheet);
    NEAR(properties.mass, 1000 * 4 * 0.01 * sqrt(8), 1e-3);
    NEAR_VEC(ref_scale(widen(properties.moments), 3 / properties.mass), ((vec){1, 2, 1}), 1e-5);

    carom_vec3 corners[8];
    cube_corners((vec){1, 1, 1}, ZERO, corners);
    carom_shape *const tube = mesh_of(corners, 8, cube_indices, 8);
    HOLDS(!info_of(tube).is_closed);
    carom_shape_release(tube);
}

Test(mesh_builder, a_mirrored_floor_still_faces_up_and_has_no_ghost_collisions)
{
    FOR(ground, MESH_GROUND, FIELD_GROUND)
    {
        carom_shape *const shape = ground == MESH_GROUND ? grid_mesh(8, 4, level) : grid_field(8, 4, level, ZERO, NULL),
                           *mirrored = NULL;
        OK(carom_shape_create_scaled(NULL, shape, (carom_vec3){-2, 1, 0.5f}, &mirrored));
        carom_shape_release(shape);
        carom_world *const world = world_with(G);
        ADD_SHAPE(world, mirrored, CAROM_STATIC);
        const body crate = ADD(world, cube(0.3), .at = {-1, 0.3, 0.6}, .v = {-5, 0, 0.7});
        run(world, 60);
        NEAR_VEC(velocity(crate), ((vec){-5, 0, 0.7}), 0.01);
        carom_world_destroy(world);
    }
}

static double hills(double x, double z) { return sin(x) * cos(z); }

static bool mark(void *context, const uint32_t *triangles, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) ((uint8_t *)context)[triangles[i]]++;
    return true;
}

Test(mesh_builder, a_deep_bvh_finds_every_triangle_with_a_corner_in_the_box)
{
    enum { CELLS = 61, TRIANGLES = 2 * CELLS * CELLS };
    random_source random = {6};
    FOR(ground, MESH_GROUND, FIELD_GROUND)
    {
        carom_shape *const shape =
            ground == MESH_GROUND ? grid_mesh(CELLS, 20, hills) : grid_field(CELLS, 20, hills, ZERO, NULL);
        AT_MOST((double)info_of(shape).bytes / TRIANGLES, ground == MESH_GROUND ? 40 : 8);
        for (int trial = 0; trial < 20; trial++) {
            const carom_vec3 half = trial ? random_vec3(&random, 0, 4) : vec3_splat(100);
            const crm_obb obb = {{random_float(&random, 0, 20), 0, random_float(&random, 0, 20)}, half, QUAT_IDENTITY};
            uint8_t visits[TRIANGLES] = {0};
            crm_mesh_kernels_for(first_backend())->search(shape->mesh, &obb, NULL, mark, visits);
            for (uint32_t at = 0; at < 3 * TRIANGLES; at++) {
                carom_vec3 corners[3];
                crm_mesh_corners(shape->mesh, at / 3, corners);
                const carom_vec3 off = vec3_sub(vec3_abs(vec3_sub(corners[at % 3], obb.centre)), half);
                if (off.x <= 0 && off.y <= 0 && off.z <= 0) HOLDS(visits[at / 3] == 1);
            }
        }
        carom_shape_release(shape);
    }
}

Test(mesh_builder, thousands_of_triangles_on_one_edge_or_in_one_place_build)
{
    enum { COUNT = 5000 };
    static carom_vec3 corners[COUNT + 2] = {{0, 0, 0}, {0, 1, 0}};
    static uint32_t indices[3 * COUNT];
    FOR(spread, 0, 1)
    {
        for (size_t i = 0; i < COUNT; i++) {
            corners[i + 2] = narrow((vec){cos(spread * (double)i), 0, sin(spread * (double)i)});
            memcpy(indices + 3 * i, (const uint32_t[]){0, 1, i + 2}, 3 * sizeof *indices);
        }
        carom_shape *const shape = mesh_of(corners, COUNT + 2, indices, COUNT);
        EQUAL(info_of(shape).triangle_count, COUNT);
        EQUAL(info_of(shape).vertex_count, spread ? COUNT + 2 : 3);
        carom_shape_release(shape);
    }
}

#define REFUSED(create, good, edit, words)                                 \
    do {                                                                   \
        in_case("%s", #edit);                                              \
        def = good;                                                        \
        edit;                                                              \
        carom_shape *shape = NULL;                                         \
        HOLDS(create(NULL, &def, &shape) == CAROM_INVALID_ARGUMENT);       \
        HOLDS(shape == NULL && strstr(carom_last_error(), words) != NULL); \
    } while (0)

Test(mesh_builder, a_bad_mesh_is_refused_by_name)
{
    const carom_vec3 corners[3] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}},
                     non_finite[3] = {{0, 0, 0}, {0, NAN, 1}, {1, 0, 0}};
    const uint32_t indices[3] = {0, 1, 2}, beyond[3] = {0, 1, 3}, flat[3] = {0, 1, 1};
    const uint16_t second = 1, hole = CAROM_HOLE;
    carom_material materials[2] = {carom_material_default(), carom_material_default()};
    materials[1].restitution = 2;
    const carom_mesh_def good = {sizeof good, false, corners, 3, indices, 1, NULL, materials, 1};
    carom_mesh_def def;
    REFUSED(carom_shape_create_mesh, good, def.vertices = non_finite, "def.vertices[1].y is NaN");
    REFUSED(carom_shape_create_mesh, good, def.indices = beyond, "def.indices[2], of triangle 0, is 3");
    REFUSED(carom_shape_create_mesh, good, def.indices = flat, "has an area");
    REFUSED(carom_shape_create_mesh, good, def.indices = NULL, "def.indices is NULL");
    REFUSED(carom_shape_create_mesh, good, def.triangle_count = 0, "def.triangle_count");
    REFUSED(carom_shape_create_mesh, good, def.triangle_count = SIZE_MAX, "def.triangle_count");
    REFUSED(carom_shape_create_mesh, good, def.material_indices = &second, "def.material_indices[0] is 1");
    REFUSED(carom_shape_create_mesh, good, def.material_indices = &hole, "def.material_indices[0]");
    REFUSED(carom_shape_create_mesh, good, def.material_count = 2, "def.materials[1].restitution");
    REFUSED(carom_shape_create_mesh, good, def.size = 0, "def.size");

    carom_shape *const round = shape_of(ball(1));
    HOLDS(carom_shape_get_mesh_info(round, &(carom_mesh_info){0}) == CAROM_INVALID_ARGUMENT);
    carom_shape_release(round);
}

Test(mesh_builder, a_bad_height_field_is_refused_by_name)
{
    const float heights[4] = {0}, non_finite[4] = {0, 0, INFINITY, 0};
    const uint16_t hole = CAROM_HOLE;
    const carom_height_field_def good = {sizeof good, 2, 2, 1, 1, 0, heights, NULL, NULL, 0};
    carom_height_field_def def;
    REFUSED(carom_shape_create_height_field, good, def.heights = non_finite, "def.heights[2] is infinite");
    REFUSED(carom_shape_create_height_field, good, def.count_z = 1, "def.count_z");
    REFUSED(carom_shape_create_height_field, good, def.count_x = def.count_z = 100000, "number of triangles");
    REFUSED(carom_shape_create_height_field, good, def.spacing_x = 0, "def.spacing_x");
    REFUSED(carom_shape_create_height_field, good, def.material_indices = &hole, "every cell is a hole");
}

Test(mesh_builder, two_solids_with_opposite_winding_have_the_mass_of_a_shell)
{
    carom_vec3 corners[16];
    uint32_t indices[72];
    cube_corners((vec){1, 1, 1}, ZERO, corners);
    cube_corners((vec){0.5, 0.5, 0.5}, (vec){10, 0, 0}, corners + 8);
    for (size_t i = 0; i < 36; i++) {
        indices[i] = cube_indices[i];
        indices[71 - i] = 8 + cube_indices[i];
    }
    carom_shape *const shape = mesh_of(corners, 16, indices, 24);
    HOLDS(!info_of(shape).is_closed && info_of(shape).two_sided);
    NEAR(mass_of(shape).centre.x, 2, 1e-5); /* a fifth of the area is 10 m away */
}

Test(mesh_builder, a_needle_of_a_height_field_has_positive_moments)
{
    random_source random = {2};
    for (int trial = 0; trial < 50; trial++) {
        const float top = random_float(&random, 1e3f, 1e6f), heights[4] = {0, top, 0, top};
        const carom_height_field_def def = {sizeof def, 2, 2, 1e3f, 1e-6f, 0, heights, NULL, NULL, 0};
        carom_shape *shape = NULL;
        carom_shape_info info;
        OK(carom_shape_create_height_field(NULL, &def, &shape));
        OK(carom_shape_get_info(shape, &info));
        HOLDS(info.unit_moments.x > 0 && info.unit_moments.y > 0 && info.unit_moments.z > 0);
        carom_shape_release(shape);
    }
}

/* Isolated triangles, except for the first `pairs` pairs, in which the second rises from an edge of the first. */
enum { SCATTERED = 1200 };
static carom_mesh_def scattered_triangles(uint32_t pairs)
{
    static carom_vec3 corners[SCATTERED][3];
    static uint32_t indices[3 * SCATTERED];
    static const uint16_t zeros[SCATTERED];
    random_source random = {3};
    for (uint32_t i = 0; i < SCATTERED; i++) {
        const bool is_second = i < 2 * pairs && i % 2;
        const carom_vec3 at = is_second ? corners[i - 1][0] : random_vec3(&random, 0, 100);
        corners[i][0] = at;
        corners[i][1 + is_second] = vec3_add(at, (carom_vec3){0, 0, 1});
        corners[i][2 - is_second] = vec3_add(at, is_second ? (carom_vec3){-1, 1, 0} : (carom_vec3){1, 0, 0});
    }
    for (uint32_t i = 0; i < 3 * SCATTERED; i++) indices[i] = i;
    static carom_material material;
    material = carom_material_default();
    return (carom_mesh_def){
        sizeof(carom_mesh_def), false, (carom_vec3 *)corners, 3 * SCATTERED, indices, SCATTERED, zeros, &material, 1};
}

Test(mesh_builder, scattered_triangles_take_under_64_bytes_each_and_keep_their_neighbours)
{
    FOR(pairs, 0, 1, 100, 398, 400, 600)
    {
        in_case("%g pairs", pairs);
        const carom_mesh_def def = scattered_triangles((uint32_t)pairs);
        carom_shape *shape = NULL;
        OK(carom_shape_create_mesh(NULL, &def, &shape));
        AT_MOST((double)info_of(shape).bytes / SCATTERED, 63);
        for (uint32_t triangle = 0; triangle < SCATTERED; triangle++) {
            const uint32_t user_index = crm_mesh_user_index(shape->mesh, triangle);
            EQUAL(crm_mesh_across_edge(shape->mesh, triangle, 0).y > 0, user_index < 2 * pairs && user_index % 2 == 0);
        }
        carom_shape_release(shape);
    }
}

Test(mesh_builder, running_out_of_memory_anywhere_leaks_nothing)
{
    carom_vec3 corners[8];
    cube_corners((vec){1, 1, 1}, ZERO, corners);
    const uint16_t zeros[12] = {0};
    const float heights[16] = {0};
    const carom_material material = carom_material_default();
    const carom_mesh_def mesh = {sizeof mesh, false, corners, 8, cube_indices, 12, zeros, &material, 1};
    const carom_height_field_def field = {sizeof field, 4, 4, 1, 1, 0, heights, zeros, &material, 1};
    const carom_mesh_def scattered = scattered_triangles(1);
    FOR(is_field, 0, 1)
    FOR(is_scattered, 0, is_field ? NAN : 1)
    {
        carom_status status = CAROM_OUT_OF_MEMORY;
        size_t failure = 0;
        while (status == CAROM_OUT_OF_MEMORY) {
            failure++;
            allocation_counts allocations = {.first_failure = failure, .last_failure = failure};
            const carom_allocator allocator = {&allocations, counted_allocate, counted_free};
            carom_shape *shape = NULL, *scaled = NULL;
            status = is_field ? carom_shape_create_height_field(&allocator, &field, &shape)
                              : carom_shape_create_mesh(&allocator, is_scattered ? &scattered : &mesh, &shape);
            if (status == CAROM_OK)
                status = carom_shape_create_scaled(&allocator, shape, (carom_vec3){1, 2, 3}, &scaled);
            carom_shape_release(shape);
            carom_shape_release(scaled);
            EQUAL(allocations.live_bytes, 0);
        }
        OK(status);
        AT_LEAST(failure, 10);
    }
}

Test(mesh_builder, a_floor_shares_no_leaf_with_its_clutter_and_leaves_are_mostly_full)
{
    enum { SIDE = 50, SMALL = SIDE * SIDE, COUNT = SMALL + 2 };
    static crm_bvh_item items[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t row = i / SIDE;
        const float x = (float)(i % SIDE), z = (float)row;
        items[i] = i < SMALL ? (crm_bvh_item){{x, 0, z}, {x + 0.5f, 1, z + 0.5f}, i}
                             : (crm_bvh_item){{0, 0, 0}, {SIDE, 0, SIDE}, i};
    }
    carom_allocator allocator;
    cr_assert(crm_choose_allocator(&(crm_call){.name = ""}, "allocator", NULL, &allocator));
    crm_mesh_bvh bvh;
    cr_assert(crm_mesh_bvh_build(&allocator, items, COUNT, CRM_MESH_WIDTH, &bvh));
    uint32_t leaf_count = 0, item_count = 0;
    for (uint32_t position = 0; position < bvh.node_count * CRM_MESH_WIDTH; position++) {
        const uint32_t leaf = bvh.nodes[position / CRM_MESH_WIDTH].child[position % CRM_MESH_WIDTH];
        if (!(leaf & CRM_MESH_LEAF)) continue;
        const crm_bvh_item *const first = &items[crm_leaf_first(leaf)];
        for (uint32_t i = 1; i < crm_leaf_count(leaf); i++) EQUAL(first[i].id < SMALL, first->id < SMALL);
        leaf_count++;
        item_count += crm_leaf_count(leaf);
    }
    EQUAL(item_count, COUNT);
    cr_assert(leaf_count * 6 <= COUNT, "%u leaves", leaf_count);
    crm_release(&allocator, bvh.nodes, bvh.node_count * sizeof *bvh.nodes);
}
