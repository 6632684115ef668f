/* Queries on one body, one collider or one shape, and batches of casts. Each must give what a plain query does. */
#include "helpers.h"
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/unchanged.h"

enum { BODIES = 12, MAX_HITS = 3 * BODIES, CASTS = 21 };

static carom_world *jumble(random_source *random, body bodies[BODIES])
{
    carom_world *const world = sleepy_world(0);
    for (int i = 0; i < BODIES; i++) {
        bodies[i] = ADD_SHAPE(world, shape_of_kind(i % (A_MESH + 1), 0.6), (carom_motion)(i % 3),
                              any_direction(random, 1), .turn = any_turn(random));
        carom_collider_def def = def_of_collider(bodies[i]);
        def.mask = 0;
        OK(carom_collider_set_def(world, bodies[i].collider, &def));
        def.position = narrow(any_direction(random, 0.5));
        if (i % 2) OK(carom_collider_create(world, bodies[i].id, &def, NULL));
        if (i % 3 == CAROM_DYNAMIC && i < BODIES / 2) OK(carom_body_sleep(world, bodies[i].id));
    }
    OK(carom_body_set_enabled(world, bodies[BODIES - 1].id, false));
    run(world, 1);
    return world;
}

static size_t list_hits(const carom_world *world, int which, carom_ray ray, const carom_query_filter *filter,
                        carom_hit hits[MAX_HITS])
{
    const carom_probe probe = probe_at(NULL, widen_pos(ray.origin));
    size_t count = 0;
    if (which == 0) OK(carom_world_cast_rays_all(world, &ray, 1, filter, hits, MAX_HITS, &count));
    if (which == 1) OK(carom_world_cast_shape_all(world, &probe, ray.translation, filter, hits, MAX_HITS, &count));
    if (which == 2) OK(carom_world_find_within(world, &probe, 3, filter, hits, MAX_HITS, &count));
    return count;
}

Test(query_targets, of_one_body_or_collider_get_their_share_of_all_hits)
{
    random_source random = {1};
    body bodies[BODIES];
    carom_world *const world = jumble(&random, bodies);
    size_t total = 0;
    for (int trial = 0; trial < 40 * BODIES; trial++) {
        in_case("trial %d", trial);
        const body b = bodies[trial % BODIES];
        const int which = (int)random_below(&random, 3), named = 1 + (int)random_below(&random, 3);
        carom_query_filter filter = carom_query_filter_default();
        if (named & 1) filter.only_body = b.id;
        if (named & 2) filter.only_collider = b.collider;
        const vec from = any_direction(&random, 3);
        const carom_ray ray = ray_of(from, ref_scale(from, -2));
        carom_hit all[MAX_HITS], own[MAX_HITS];
        const size_t all_count = list_hits(world, which, ray, NULL, all);
        const size_t own_count = list_hits(world, which, ray, &filter, own);
        size_t matched = 0;
        for (size_t i = 0; i < all_count; i++)
            if (all[i].body.bits == b.id.bits && (!(named & 2) || is_on(all[i], b)))
                HOLDS(matched++ < own_count && is_same_hit(all[i], own[matched - 1]));
        EQUAL(own_count, matched);
        if (which == 0) EQUAL(is_miss(cast_ray(world, from, widen(ray.translation), &filter)), matched == 0);
        total += matched;
    }
    AT_LEAST(total, 100);
    carom_world_destroy(world);
}

Test(query_targets, of_a_batch_are_those_of_single_casts)
{
    random_source random = {2};
    body bodies[BODIES];
    carom_world *const world = jumble(&random, bodies);
    carom_shape *shapes[A_MESH + 1] = {NULL};
    for (int kind = 0; kind < A_MESH; kind++) shapes[kind] = shape_of_kind(kind, 0.2);
    carom_probe probes[CASTS];
    carom_vec3 ways[CASTS];
    for (int i = 0; i < CASTS; i++) {
        probes[i] = probe_at(shapes[i % (A_MESH + 1)], any_direction(&random, 3));
        ways[i] = narrow(ref_scale(widen_pos(probes[i].position), i % 4 ? -1 : 1));
    }
    carom_hit hits[CASTS], single;
    int misses = 0;
    OK(carom_world_cast_shapes(world, probes, ways, CASTS, NULL, hits));
    for (int i = 0; i < CASTS; i++) {
        OK(carom_world_cast_shape(world, &probes[i], ways[i], NULL, &single));
        HOLDS(is_same_hit(hits[i], single));
        misses += is_miss(single);
    }
    BETWEEN(misses, 1, CASTS / 2.0);
    OK(carom_world_cast_shapes(world, NULL, NULL, 0, NULL, NULL));

    /* One bad probe stops the whole batch. */
    hits[0].fraction = 7;
    ways[9].y = NAN;
    REFUSED_CLEANLY(world, carom_world_cast_shapes(world, probes, ways, CASTS, NULL, hits), CAROM_INVALID_ARGUMENT,
                    "probes[9]");
    probes[4].size = 8;
    REFUSED_CLEANLY(world, carom_world_cast_shapes(world, probes, ways, CASTS, NULL, hits), CAROM_INVALID_ARGUMENT,
                    "probes[4]");
    probes[2].shape = def_of_collider(bodies[A_MESH]).shape;
    REFUSED_CLEANLY(world, carom_world_cast_shapes(world, probes, ways, CASTS, NULL, hits), CAROM_UNSUPPORTED, "mesh");
    REFUSED_CLEANLY(world, carom_world_cast_shapes(world, probes, NULL, 1, NULL, hits), CAROM_INVALID_ARGUMENT,
                    "translations");
    EQUAL(hits[0].fraction, 7);
    for (int kind = 0; kind < A_MESH; kind++) carom_shape_release(shapes[kind]);
    carom_world_destroy(world);
}

static bool is_same_place(carom_hit of_shape, carom_hit of_world)
{
    if (is_miss(of_shape) || is_miss(of_world)) return is_same_hit(of_shape, of_world);
    of_shape.collider = of_world.collider;
    of_shape.body = of_world.body;
    return is_same_hit(of_shape, of_world);
}

Test(query_targets, of_one_shape_answer_as_a_static_body_does)
{
    random_source random = {3};
    carom_shape *const capsule_shape = shape_of(capsule(0.1, 0.2));
    int hit_count = 0;
    for (int trial = 0; trial < 270; trial++) {
        in_case("trial %d", trial);
        const int kind = trial % (A_MESH + 3);
        carom_shape *shape = kind <= A_MESH ? shape_of_kind(kind, 0.8) : NULL;
        if (kind == A_MESH + 1) shape = grid_field(3, 1, level, ZERO, NULL);
        if (!shape) OK(carom_shape_create_plane(NULL, &shape));
        carom_world *const world = world_with(0);
        const vec at = any_direction(&random, 1e6);
        const ref_quat turn = any_turn(&random);
        ADD_SHAPE(world, shape, CAROM_STATIC, at, .turn = turn, .mu = carom_collider_def_default().friction);
        const carom_pose pose = {place(at), narrow_turn(turn)};
        const vec aside = any_direction(&random, trial % 2 ? 2 : 0.3);
        const carom_ray ray = ray_of(ref_add(at, aside), along(any_direction(&random, 1), aside, -2));
        const carom_probe probe = probe_at(capsule_shape, widen_pos(ray.origin));
        carom_query_filter filter = carom_query_filter_default();
        filter.skip_inside = random_below(&random, 2);
        filter.hit_backs = random_below(&random, 2);
        carom_hit own[3], plain[3];
        OK(carom_shape_cast_ray(shape, &pose, &ray, &filter, &own[0]));
        OK(carom_shape_cast_shape(shape, &pose, &probe, ray.translation, &filter, &own[1]));
        OK(carom_shape_find_closest(shape, &pose, &probe, 1, &own[2]));
        OK(carom_world_cast_rays(world, &ray, 1, &filter, &plain[0]));
        OK(carom_world_cast_shape(world, &probe, ray.translation, &filter, &plain[1]));
        OK(carom_world_find_closest(world, &probe, 1, NULL, &plain[2]));
        for (int i = 0; i < 3; i++) hit_count += HOLDS(is_same_place(own[i], plain[i])) && !is_miss(own[i]);
        carom_world_destroy(world);
    }
    AT_LEAST(hit_count, 300);
    carom_shape_release(capsule_shape);
}

#define NAMES(call, text) HOLDS((call) != CAROM_OK && strstr(carom_last_error(), text))

Test(query_targets, that_are_bad_are_refused)
{
    carom_shape *const shape = box_mesh((vec){1, 1, 1});
    const carom_pose pose = {.rotation.w = 1}, lost = {{NAN, 0, 0}, {0, 0, 0, 1}}, unturned = {0};
    const carom_ray ray = ray_of(ZERO, X_AXIS), endless = ray_of(ZERO, (vec){INFINITY, 0, 0});
    const carom_probe point = probe_at(NULL, ZERO), mesh = probe_at(shape, ZERO);
    carom_hit hit = {.fraction = 7};
    NAMES(carom_shape_cast_ray(NULL, &pose, &ray, NULL, &hit), "shape is");
    NAMES(carom_shape_cast_ray(shape, NULL, &ray, NULL, &hit), "pose");
    NAMES(carom_shape_cast_ray(shape, &lost, &ray, NULL, &hit), "pose.position.x");
    NAMES(carom_shape_cast_ray(shape, &pose, NULL, NULL, &hit), "ray is");
    NAMES(carom_shape_cast_ray(shape, &pose, &endless, NULL, &hit), "translation.x");
    NAMES(carom_shape_cast_ray(shape, &pose, &ray, &(carom_query_filter){0}, &hit), "filter.size");
    NAMES(carom_shape_cast_ray_sized(shape, &pose, &ray, sizeof ray, NULL, &hit, 8), "hit_size");
    NAMES(carom_shape_cast_shape(shape, &unturned, &point, ray.translation, NULL, &hit), "pose.rotation");
    NAMES(carom_shape_cast_shape(shape, &pose, &mesh, ray.translation, NULL, &hit), "probe.shape");
    NAMES(carom_shape_cast_shape(shape, &pose, &point, endless.translation, NULL, &hit), "translation.x");
    NAMES(carom_shape_find_closest(shape, &pose, NULL, 1, &hit), "probe");
    NAMES(carom_shape_find_closest(shape, &pose, &point, -1, &hit), "max_distance");
    NAMES(carom_shape_find_closest(shape, &pose, &point, 1, NULL), "hit");

    carom_world *const world = world_with(0);
    const body gone = ADD_SHAPE(world, shape, CAROM_STATIC);
    OK(carom_body_destroy(world, gone.id));
    carom_query_filter filter = carom_query_filter_default();
    filter.only_collider = gone.collider;
    NAMES(carom_world_cast_rays(world, &ray, 1, &filter, &hit), "filter.only_collider");
    filter.only_body = gone.id;
    NAMES(carom_world_cast_rays(world, &ray, 1, &filter, &hit), "filter.only_body");
    EQUAL(hit.fraction, 7);
    carom_world_destroy(world);
}
