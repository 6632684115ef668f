/* Sphere, capsule and box probes in the poses that levels are full of and random ones never give: parallel, centred
 * and just touching. The reference measures the gap. */
#include "helpers.h"
#include "kit/ground.h"

enum { TRIALS = 1500 };

static double on_grid(random_source *random, int steps)
{
    return 0.25 * ((int)random_below(random, 2 * steps + 1) - steps);
}

static vec grid_point(random_source *random, int steps)
{
    const double x = on_grid(random, steps), y = on_grid(random, steps);
    return (vec){x, y, on_grid(random, steps)};
}

static form grid_form(random_source *random, int kind)
{
    const vec size = ref_add(grid_point(random, 1), (vec){0.5, 0.5, 0.5});
    if (kind == BOX) return box(size.x, size.y, size.z);
    return kind == CAPSULE ? capsule(size.x, size.y) : ball(size.x);
}

static ref_quat grid_turn(random_source *random)
{
    const vec axes[] = {X_AXIS, Y_AXIS, Z_AXIS};
    const vec axis = axes[random_below(random, 3)];
    return turn_about(axis, atan(1) * random_below(random, 3));
}

/* The probe is also a body, so that the kit can measure it. */
typedef struct trial {
    body target, probe;
    carom_probe query;
    carom_query_filter filter;
    vec way;
} trial;

static double gap_at(const trial *t, double fraction)
{
    ref_shape moved = placed(t->probe);
    const ref_shape target = placed(t->target);
    moved.centre = along(moved.centre, t->way, fraction);
    return (moved.radius == 0 ? ref_part(&target, &moved, 1e-6) : ref_part(&moved, &target, 1e-6)).separation;
}

/* The gap is a convex function of the fraction. */
static double least_gap(const trial *t)
{
    double low = 0, high = 1;
    for (int i = 0; i < 24; i++) {
        const double third = (high - low) / 3;
        if (gap_at(t, low + third) < gap_at(t, high - third))
            high -= third;
        else
            low += third;
    }
    return gap_at(t, low);
}

static void query_on_every_backend(const trial *t, carom_hit found[2])
{
    carom_world *const world = t->target.world;
    for (carom_backend backend = first_backend(); backend; backend = next_backend(backend)) {
        carom_hit hits[2];
        OK(carom_world_set_backend(world, backend));
        OK(carom_world_find_closest(world, &t->query, 20, &t->filter, &hits[0]));
        OK(carom_world_cast_shape(world, &t->query, narrow(t->way), &t->filter, &hits[1]));
        if (backend == first_backend()) memcpy(found, hits, sizeof hits);
        HOLDS(is_same_hit(hits[0], found[0]) && is_same_hit(hits[1], found[1]));
    }
}

/* A mesh has no interior, so only a probe that starts outside is compared. */
static bool check_trial(const trial *t, bool is_mesh)
{
    carom_hit found[2];
    query_on_every_backend(t, found);
    const carom_hit nearest = found[0], cast = found[1];
    const double gap = gap_at(t, 0), least = least_gap(t);
    if (is_mesh && gap < 1e-3) return false;
    const ref_shape target = placed(t->target);
    /* Between boxes that are apart, the reference's separating axis gives only a lower bound. */
    const bool is_bound = t->probe.shape.radius == 0 && t->target.shape.radius == 0 && gap > 0;
    BETWEEN(nearest.distance, gap - 2e-4, is_bound ? 2 * gap + 2e-4 : gap + 2e-4);
    NEAR(ref_distance_to(&target, point_of(nearest)), 0, 2e-3);
    NEAR(ref_length(widen(nearest.normal)), 1, 1e-5);
    if (fabs(gap) > 1e-4) EQUAL(cast.started_inside, gap < 0);
    if (fabs(least) > 1e-3) EQUAL(!is_miss(cast), least < 0);
    if (is_miss(cast) || cast.started_inside) return false;
    NEAR(gap_at(t, cast.fraction), 0, 2e-4);
    AT_LEAST(gap_at(t, cast.fraction / 2), -2e-4);
    NEAR(ref_distance_to(&target, point_of(cast)), 0, 2e-3);
    AT_MOST(ref_dot(widen(cast.normal), t->way), 1e-4);
    return true;
}

static void check_kinds(int target_kind, bool is_mesh)
{
    random_source random = {5};
    int hits = 0;
    for (int i = 0; i < TRIALS; i++) {
        in_case("trial %d, probe kind %d", i, i % KIND_COUNT);
        carom_world *const world = world_with(0);
        trial t = {.filter = carom_query_filter_default()};
        const form target = grid_form(&random, target_kind), probe = grid_form(&random, i % KIND_COUNT);
        const vec from = grid_point(&random, 1 + i % 8);
        t.target = ADD(world, target, CAROM_STATIC, .turn = grid_turn(&random));
        t.probe = ADD(world, probe, CAROM_STATIC, from, .turn = grid_turn(&random));
        t.way = ref_sub(grid_point(&random, 5), from);
        if (i % 5 == 0) t.way.x = t.way.z = 0;
        t.filter.ignore_body = t.probe.id;
        if (is_mesh) reshape(t.target, box_mesh(target.core));
        carom_shape *const shape = shape_of(probe);
        t.query = probe_at(shape, from);
        t.query.rotation = narrow_turn(rotation(t.probe));
        hits += check_trial(&t, is_mesh);
        carom_shape_release(shape);
        carom_world_destroy(world);
    }
    AT_LEAST(hits, TRIALS / 10.0);
}

Test(closed_forms, agree_with_the_reference_on_spheres) { check_kinds(SPHERE, false); }
Test(closed_forms, agree_with_the_reference_on_capsules) { check_kinds(CAPSULE, false); }
Test(closed_forms, agree_with_the_reference_on_boxes) { check_kinds(BOX, false); }
Test(closed_forms, agree_with_the_reference_on_triangles) { check_kinds(BOX, true); }
