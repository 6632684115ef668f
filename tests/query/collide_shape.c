/* carom_world_collide_shape: a probe's contact points, triangle by triangle. */
#include "helpers.h"
#include "kit/ground.h"
#include "kit/unchanged.h"

enum { MAX_HITS = 64 };

static size_t collide(const carom_world *world, form shape, vec at, float margin, const carom_query_filter *filter,
                      carom_hit hits[MAX_HITS])
{
    carom_shape *const made = shape_of(shape);
    const carom_probe probe = probe_at(made, at);
    size_t count = 0;
    OK(carom_world_collide_shape(world, &probe, margin, filter, hits, MAX_HITS, &count));
    carom_shape_release(made);
    return count;
}

static bool refuses(void *context, carom_collider_id collider, carom_body_id body_id)
{
    (void)collider;
    return body_id.bits != ((const body *)context)->id.bits;
}

Test(collide_shape, lists_each_point_deepest_first)
{
    carom_world *const world = world_with(0);
    const body floor = ADD_FLOOR(world, 10, .mu = 0.25);
    body post = ADD(world, ball(1), .at = {1.4, 0.55, 0});
    carom_hit hits[MAX_HITS];
    EQUAL(collide(world, cube(0.5), (vec){0, 0.55, 0}, 0.04f, NULL, hits), 1);
    EQUAL(collide(world, cube(0.5), (vec){0, 0.55, 0}, 0.06f, NULL, hits), 5);
    HOLDS(is_on(hits[0], post) && hits[0].started_inside);
    NEAR(hits[0].distance, -0.1, 1e-5);
    NEAR_VEC(point_of(hits[0]), ((vec){0.4, 0.55, 0}), 1e-5);
    for (size_t i = 1; i < 5; i++) {
        HOLDS(is_on(hits[i], floor) && !hits[i].started_inside && hits[i].friction == 0.25f);
        NEAR(hits[i].distance, 0.05, 1e-5);
        NEAR(fabs(hits[i].point.x) + fabs(hits[i].point.y) + fabs(hits[i].point.z), 1, 1e-4);
        NEAR(hits[i].normal.y, 1, 1e-6);
    }
    carom_query_filter filter = carom_query_filter_default();
    filter.accept = refuses;
    filter.context = &post;
    EQUAL(collide(world, cube(0.5), (vec){0, 0.55, 0}, 0.06f, &filter, hits), 4);
    carom_world_destroy(world);
}

static double valley(double x, double z) { return fabs(x) + 0 * z; }

Test(collide_shape, finds_both_sides_of_a_valley_in_one_mesh)
{
    carom_world *const world = world_with(0);
    add_shape(world, grid_mesh(2, 4, valley), (vec){100, 0, 0});
    carom_hit hits[MAX_HITS];
    EQUAL(collide(world, ball(1), (vec){100, 1.4, 2.5}, 0, NULL, hits), 2);
    HOLDS(hits[0].triangle != hits[1].triangle);
    NEAR(hits[0].normal.x + hits[1].normal.x, 0, 1e-5);
    for (size_t i = 0; i < 2; i++) {
        NEAR(hits[i].distance, 1.4 * sqrt(0.5) - 1, 1e-5);
        NEAR_VEC(point_of(hits[i]), ((vec){hits[i].normal.x > 0 ? 99.3 : 100.7, 0.7, 2.5}), 1e-4);
    }
    carom_world_destroy(world);
}

Test(collide_shape, agrees_with_the_closest_point_on_every_backend)
{
    random_source random = {1};
    for (int trial = 0; trial < 60; trial++) {
        in_case("trial %d", trial);
        carom_world *const world = world_with(0);
        ADD_SHAPE(world, shape_of_kind(trial % (A_MESH + 1), 0.6), CAROM_STATIC, ZERO, .turn = any_turn(&random));
        carom_shape *const shape = shape_of(ball(0.3));
        const carom_probe probe = probe_at(shape, any_direction(&random, 1.3));
        carom_hit closest, first = {0}, hit;
        OK(carom_world_find_closest(world, &probe, 2, NULL, &closest));
        for (carom_backend backend = first_backend(); backend; backend = next_backend(backend)) {
            size_t count = 0;
            OK(carom_world_set_backend(world, backend));
            OK(carom_world_collide_shape(world, &probe, 2, NULL, &hit, 1, &count));
            AT_LEAST(count, 1);
            NEAR(hit.distance, closest.distance, 1e-3);
            if (!first.collider.bits) first = hit;
            HOLDS(is_same_hit(hit, first));
        }
        carom_shape_release(shape);
        carom_world_destroy(world);
    }
}

Test(collide_shape, refuses_bad_input)
{
    carom_world *const world = world_with(0);
    carom_shape *const shape = shape_of(ball(1)), *const mesh = box_mesh((vec){1, 1, 1});
    const carom_probe good = probe_at(shape, ZERO), point = probe_at(NULL, ZERO), concave = probe_at(mesh, ZERO);
    size_t count;
#define REFUSES(probe, margin, capacity, counted, status, text) \
    REFUSED_CLEANLY(world, carom_world_collide_shape(world, probe, margin, NULL, NULL, capacity, counted), status, text)
    REFUSES(&good, -1, 0, &count, CAROM_INVALID_ARGUMENT, "margin");
    REFUSES(&good, 0, 1, &count, CAROM_INVALID_ARGUMENT, "hits");
    REFUSES(&good, 0, 0, NULL, CAROM_INVALID_ARGUMENT, "count");
    REFUSES(NULL, 0, 0, &count, CAROM_INVALID_ARGUMENT, "probe");
    REFUSES(&point, 0, 0, &count, CAROM_INVALID_ARGUMENT, "probe.shape");
    REFUSES(&concave, 0, 0, &count, CAROM_UNSUPPORTED, "mesh");
    carom_shape_release(shape);
    carom_shape_release(mesh);
    carom_world_destroy(world);
}
