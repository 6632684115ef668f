/* Bundles of hulls that differ in their counts of vertices, of edges at a vertex, and of corners on a face. */
#include "pair_fixture.h"

#include <carom/carom.h>

enum { HULLS = 7, PAIRS = 203 };

/* A prism along y, or a pyramid. */
static carom_shape *regular_hull(uint32_t sides, bool has_apex)
{
    carom_vec3 points[CAROM_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < sides; i++) {
        const double angle = 6.283185307179586 * i / sides;
        points[i] = (carom_vec3){0.5f * (float)cos(angle), -0.4f, 0.5f * (float)sin(angle)};
        points[sides + i] = has_apex ? (carom_vec3){0, 0.4f, 0} : (carom_vec3){points[i].x, 0.4f, points[i].z};
    }
    carom_shape *shape;
    cr_assert_eq(carom_shape_create_hull(NULL, points, has_apex ? sides + 1 : 2 * sides, &shape), CAROM_OK);
    return shape;
}

static double extent_along(const carom_shape *shape, carom_quat rotation, carom_vec3 direction)
{
    carom_shape_info info;
    cr_assert_eq(carom_shape_get_info(shape, &info), CAROM_OK);
    double extent = -INFINITY;
    for (uint32_t i = 0; i < info.vertex_count; i++)
        extent = fmax(extent, vec3_dot(quat_rotate(rotation, vec3_sub(info.vertices[i], shape->centre)), direction));
    return extent;
}

static void check_pair(const crm_shape_pair *pair, const crm_pair_manifold *found)
{
    const carom_vec3 normal = found->normal;
    const double separation = vec3_dot(pair->offset, normal) -
                              extent_along(pair->detail_a.source, pair->a.rotation, normal) -
                              extent_along(pair->detail_b.source, pair->b.rotation, vec3_scale(normal, -1));
    cr_assert_float_eq(found->separation, separation, 2e-5);
    cr_assert_gt(crm_count_points(found), 0);
    cr_assert_float_eq(found->points[0].gap, separation, 2e-4);

    /* Alone, its vertices are searched the other way. */
    const crm_pair_manifold alone = collide_pair(CRM_HULL, CRM_HULL, *pair);
    cr_assert_arr_eq(&alone, found, sizeof alone);
}

Test(pair_hulls, a_mixed_bundle_gives_each_pair_the_manifold_that_it_has_alone)
{
    carom_shape *const hulls[HULLS] = {regular_hull(3, true),  regular_hull(8, false),  regular_hull(16, true),
                                       regular_hull(9, false), regular_hull(33, false), regular_hull(60, true),
                                       regular_hull(64, false)};
    random_source random = {1};
    static crm_shape_pair pairs[PAIRS];
    static crm_pair_manifold found[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        /* The first bundles have one hull in every lane. */
        const carom_shape *const a = hulls[i < 32 ? i / 8 : random_below(&random, HULLS)],
                                 *const b = hulls[random_below(&random, HULLS)];
        const carom_vec3 axis_a = random_direction(&random), axis_b = random_direction(&random);
        const float tilt = i % 2 ? 3 : 0.02f;
        pairs[i] = (crm_shape_pair){.a = {about(axis_a, tilt), a->geometry},
                                    .b = {about(axis_b, tilt), b->geometry},
                                    .offset = vec3_add((carom_vec3){0, 0.8f, 0}, vec3_scale(axis_a, 0.2f)),
                                    .reach = 2,
                                    .detail_a.source = a,
                                    .detail_b.source = b};
    }
    for (carom_backend backend = CAROM_BACKEND_SCALAR; carom_backend_name(backend); backend++) {
        if (!carom_backend_is_available(backend)) continue;
        crm_batch_kernels_for(backend)->collide(CRM_HULL, CRM_HULL, PAIRS, pairs, found);
        for (size_t i = 0; i < PAIRS; i++) check_pair(&pairs[i], &found[i]);
    }
    for (size_t i = 0; i < HULLS; i++) carom_shape_release(hulls[i]);
}
