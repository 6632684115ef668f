/* A pair's list of triangles, and its last cull, last for several steps. Neither may outlive what it was made for. */
#include "kit/counting_allocator.h"
#include "kit/ground.h"

#include <math.h>

static double waves(double x, double z) { return 0.2 * sin(x) * cos(z); }

static uint64_t hash_after_sliding(bool changes_backend)
{
    carom_world *const world = world_with(G);
    ADD_SHAPE(world, grid_mesh(32, 4, waves), CAROM_STATIC, .mu = 0.2);
    FOR_EVERY_KIND(kind)
    ADD_SHAPE(world, shape_of_kind((int)kind, 0.25), .at = {-2, 0.5, kind - 3}, .v = {2, 0, 0}, .mu = 0.2);
    carom_backend backend = first_backend();
    for (int step = 0; step < 60; step++) {
        backend = next_backend(backend) ? next_backend(backend) : first_backend();
        if (changes_backend) OK(carom_world_set_backend(world, backend));
        run(world, 1);
    }
    AT_LEAST(stats_of(world).contact_count, 3);
    const uint64_t hash = hash_of(world);
    carom_world_destroy(world);
    return hash;
}

Test(mid_phase, the_backend_can_change_between_any_two_steps)
{
    HOLDS(hash_after_sliding(true) == hash_after_sliding(false));
}

static double floor_and_bank(double x, double z) { return fmax(fmax(x, z) - 1, 0); }

/* A shorter step, or weaker gravity, has a narrower margin, and so rules out triangles that the last cull had kept. */
Test(mid_phase, a_slow_body_still_meets_the_mesh_after_the_margin_shrinks)
{
    carom_world *const world = world_with(G);
    ADD_SHAPE(world, grid_mesh(4, 2, floor_and_bank), CAROM_STATIC);
    const body marble = ADD(world, ball(0.02), .at = {0.3, 0.03, 0.1});
    OK(carom_body_set_gravity_scale(world, marble.id, 0));
    OK(carom_world_step(world, 1.0f / 15));
    OK(carom_body_set_linear_velocity(world, marble.id, (carom_vec3){0, -0.1f, 0}));
    for (int step = 0; step < 60; step++) {
        OK(carom_world_step(world, 1.0f / 240));
        AT_LEAST(bottom(marble), -2e-4);
    }
    NEAR(bottom(marble), 0, 2e-4);
    carom_world_destroy(world);
}

/* The crate is thrown in the step that fails, which rules out the triangles under it. Returns whether it did fail. */
static bool stop_after_failed_step(size_t granted)
{
    allocation_counts counts = {0};
    carom_world_def def = carom_world_def_default();
    def.allocator = &(carom_allocator){&counts, counted_allocate, counted_free};
    def.enable_sleep = false;
    carom_world *world;
    OK(carom_world_create(&def, &world));
    add_ground(world, MESH_GROUND, 4, 2, UNTURNED, 0, 0.5);
    const body crate = ADD(world, cube(0.5), .at = {0, 0.5, 0}, .mu = 0.5);
    run(world, 30);
    for (int i = 0; i < 100; i++) ADD(world, ball(0.5), .at = {i, 10, 0});
    OK(carom_body_set_linear_velocity(world, crate.id, (carom_vec3){3, 0, 0}));
    counts.first_failure = counts.requests + 1 + granted;
    counts.last_failure = SIZE_MAX;
    const bool has_failed = carom_world_step(world, DT) == CAROM_OUT_OF_MEMORY && position(crate).x < 1e-3;
    counts.last_failure = 0;
    if (has_failed) {
        OK(carom_body_set_linear_velocity(world, crate.id, (carom_vec3){0}));
        run(world, 1);
        NEAR(velocity(crate).y, 0, 0.02);
    }
    carom_world_destroy(world);
    return has_failed;
}

Test(mid_phase, a_step_that_runs_out_of_memory_leaves_a_body_its_triangles)
{
    size_t granted = 0;
    do {
        in_case("after %zu allocations", granted);
    } while (stop_after_failed_step(granted) && ++granted);
    AT_LEAST(granted, 3);
}
