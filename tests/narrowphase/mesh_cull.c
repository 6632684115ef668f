/* The triangles that are out of a shape's reach are culled, and no others. */
#include "kit/ground.h"

#include <math.h>

typedef struct flight {
    int kind;
    ref_quat ground_turn, turn;
    vec origin, w;
    double sliding, closing;
} flight;

/* A fine mesh, or a box with the same top. */
static void add_tilted_ground(carom_world *world, const flight *own, bool is_mesh)
{
    const vec down = ref_rotate(own->ground_turn, (vec){0, is_mesh ? 0 : -1, 0});
    const body ground = ADD(world, box(4, 1, 4), .motion = CAROM_STATIC, .at = ref_add(own->origin, down),
                            .turn = own->ground_turn, .e = 1);
    if (is_mesh) reshape(ground, grid_mesh(40, 4, level));
}

/* The speed along the ground's normal just after the first bounce, and the step of that bounce. The speed is NaN if
 * the shape struck the box again in that step. */
static double first_bounce(const flight *own, bool is_mesh, int *step)
{
    carom_world *const world = world_with(0);
    add_tilted_ground(world, own, is_mesh);
    const vec up = ref_rotate(own->ground_turn, Y_AXIS);
    const body thrown =
        ADD_SHAPE(world, shape_of_kind(own->kind, 0.3), .at = along(own->origin, up, 0.8), .turn = own->turn,
                  .v = ref_rotate(own->ground_turn, (vec){own->sliding, -own->closing, 0}), .w = own->w, .e = 1);
    for (*step = 0; *step < 120 && ref_dot(velocity(thrown), up) < -0.999 * own->closing; ++*step) run(world, 1);
    const double leaving = is_mesh || stats_of(world).impact_count == 1 ? ref_dot(velocity(thrown), up) : NAN;
    carom_world_destroy(world);
    return leaving;
}

Test(mesh_cull, a_tumbling_shape_strikes_a_turned_mesh_as_it_does_a_box)
{
    random_source random = {11};
    FOR(distance, 0, 20000)
    FOR(kind, A_BALL, A_CAPSULE, A_BOX, A_HULL, A_CYLINDER)
    for (int trial = 0; trial < 6; trial++) {
        in_case("kind %g at %g m, trial %d", kind, distance, trial);
        flight own = {.kind = (int)kind};
        own.ground_turn = any_turn(&random);
        own.turn = any_turn(&random);
        own.origin = any_direction(&random, distance);
        own.w = any_direction(&random, 4);
        own.sliding = any_between(&random, -2, 2);
        own.closing = any_between(&random, 1.5, 3);
        int on_mesh, on_box;
        const double leaving = first_bounce(&own, true, &on_mesh), expected = first_bounce(&own, false, &on_box);
        BETWEEN(on_box, 1, 119);
        EQUAL(on_mesh, on_box);
        if (!isnan(expected)) NEAR(leaving, expected, 0.02 * own.closing);
    }
}

Test(mesh_cull, a_log_that_spins_above_a_mesh_is_one_pair_with_no_manifold)
{
    carom_world *const world = world_with(0);
    add_ground(world, MESH_GROUND, 40, 4, UNTURNED, 0, 0.5);
    ADD(world, box(0.2, 0.2, 2), .at = {0, 0.315, 0}, .w = {0, 0, 3});
    uint32_t most_pairs = 0;
    for (int step = 0; step < 60; step++) {
        run(world, 1);
        most_pairs = (uint32_t)fmax(most_pairs, stats_of(world).pair_count);
        EQUAL(stats_of(world).collided_pair_count, 0);
    }
    EQUAL(most_pairs, 1);
    carom_world_destroy(world);
}
