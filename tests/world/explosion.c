/* An explosion's impulse is its impulse per area times the area that it can see. */
#include "kit/counting_allocator.h"
#include "kit/event_log.h"
#include "kit/ground.h"
#include "kit/unchanged.h"

#define PI 3.14159265358979323846

/* 100 N s / m^2, out to 10 m. */
static carom_explosion bomb_at(vec centre)
{
    carom_explosion bomb = carom_explosion_default();
    bomb.centre = place(centre);
    bomb.radius = 10;
    return bomb;
}

static void explode(carom_world *world, carom_explosion bomb) { OK(carom_world_explode(world, &bomb, NULL)); }

static void add_to(body b, form shape, vec at)
{
    carom_collider_def def = carom_collider_def_default();
    def.shape = shape_of(shape);
    def.position = narrow(at);
    OK(carom_collider_create(b.world, b.id, &def, NULL));
    carom_shape_release(def.shape);
}

/* By counting parallel rays through a square of 2 m around the origin. */
static double area_by_rays(const carom_shape *shape, ref_quat turn)
{
    enum { SIDE = 120 };
    const carom_pose pose = {.rotation = narrow_turn(turn)};
    int count = 0;
    for (int i = 0; i < SIDE; i++) {
        for (int k = 0; k < SIDE; k++) {
            const carom_ray ray = {{-3, (2 * i + 1.0) / SIDE - 1, (2 * k + 1.0) / SIDE - 1}, {6, 0, 0}, 0};
            carom_hit hit;
            OK(carom_shape_cast_ray(shape, &pose, &ray, NULL, &hit));
            count += hit.collider.bits != 0;
        }
    }
    return 4.0 * count / (SIDE * SIDE);
}

Test(explosion, pushes_by_the_silhouette_in_closed_form)
{
    const struct {
        form shape;
        ref_quat turn;
        double area;
    } cases[] = {{ball(0.5), UNTURNED, PI / 4},
                 {box(0.1, 0.2, 0.3), UNTURNED, 0.24},
                 {cube(0.5), turn_about(Y_AXIS, PI / 4), sqrt(2)},
                 {capsule(0.2, 0.5), UNTURNED, PI * 0.04 + 0.4},
                 {capsule(0.2, 0.5), turn_about(Z_AXIS, PI / 2), PI * 0.04}};
    FOR(far, 0, 1e8)
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        in_case("case %zu, %g m out", i, far);
        carom_world *const world = world_with(0);
        const body b = ADD(world, cases[i].shape, .at = {far + 3, 0, 0}, .turn = cases[i].turn);
        explode(world, bomb_at((vec){far, 0, 0}));
        NEAR_VEC(momentum(b), ref_scale(X_AXIS, 100 * cases[i].area), 1e-3);
        NEAR_VEC(spin(b), ZERO, 1e-4);
        carom_world_destroy(world);
    }
}

Test(explosion, pushes_every_kind_of_shape_by_the_area_that_rays_find)
{
    random_source random = {1};
    FOR_EVERY_KIND(kind)
    FOR(scale, 1, 0.7)
    {
        in_case("kind %g, scale %g", kind, scale);
        carom_world *const world = world_with(0);
        carom_shape *const source = shape_of_kind((int)kind, 0.5), *shape;
        OK(carom_shape_create_scaled(NULL, source, narrow((vec){scale, scale, scale}), &shape));
        carom_shape_release(source);
        const ref_quat turn = any_turn(&random);
        const double area = area_by_rays(shape, turn);
        const body b = ADD_SHAPE(world, shape, .at = {9, 0, 0}, .turn = turn);
        explode(world, bomb_at(ZERO));
        NEAR(momentum(b).x, 100 * area, (kind == A_TAPERED_CAPSULE ? 8 : 2) * area);
        carom_world_destroy(world);
    }
}

Test(explosion, fades_linearly_past_its_radius_and_may_pull)
{
    FOR(sign, 1, -1)
    FOR(gap, 1, 2, 3, 5, 6.01)
    {
        in_case("%g m away", gap);
        carom_world *const world = sleepy_world(G);
        ADD_FLOOR(world, 20, .mu = 0.6);
        const body b = ADD(world, cube(0.5), .at = {gap + 0.5, 0.5, 0});
        AT_MOST(time_to_sleep(world, 2), 2);
        carom_explosion bomb = bomb_at((vec){0, position(b).y, 0});
        bomb.radius = 2;
        bomb.falloff = 4;
        bomb.impulse_per_area = (float)(100 * sign);
        explode(world, bomb);
        NEAR(momentum(b).x, 100 * sign * fmax(fmin((6 - gap) / 4, 1), 0), 0.05);
        EQUAL(is_asleep(b), gap > 6);
        carom_world_destroy(world);
    }
}

Test(explosion, counts_the_outside_of_a_compound_once)
{
    const struct {
        form second;
        vec at;
        double area;
    } cases[] = {{cube(0.5), {0, 0, 1}, 2},  /* beside */
                 {cube(0.5), {1, 0, 0}, 1},  /* behind */
                 {cube(0.5), {0, 0, 0}, 1},  /* in the same place */
                 {cube(0.4), {0, 0, 0}, 1}}; /* inside */
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        in_case("case %zu", i);
        carom_world *const world = world_with(0);
        const body b = ADD(world, cube(0.5), .at = {9, 0, 0});
        add_to(b, cases[i].second, cases[i].at);
        explode(world, bomb_at(ZERO));
        NEAR(momentum(b).x, 100 * cases[i].area, 12 * (cases[i].area - 1) + 0.01);
        /* Every part of the impulse points away from the centre. */
        NEAR_VEC(angular_momentum(b), ZERO, 0.01);
        carom_world_destroy(world);
    }
}

Test(explosion, lifts_the_near_end_of_a_long_plank)
{
    carom_world *const world = world_with(0);
    const body plank = ADD(world, box(10, 0.05, 0.25), .at = {9.5, 1, 0}, .mass = 50);
    carom_explosion bomb = bomb_at(ZERO);
    bomb.radius = 1;
    explode(world, bomb);
    carom_vec3 near_end;
    OK(carom_body_get_velocity_at(world, plank.id, (carom_pos){-0.5, 1, 0}, &near_end));
    /* 2.2 m of it are in range, which is 1.1 m^2. */
    BETWEEN(momentum(plank).y, 50, 110);
    AT_LEAST(near_end.y, 3 * velocity(plank).y);
    carom_world_destroy(world);
}

Test(explosion, is_stopped_by_the_walls_that_it_names)
{
    FOR(motion, CAROM_STATIC, CAROM_KINEMATIC, CAROM_DYNAMIC)
    FOR(is_mesh, 0, 1)
    FOR(shields, 0, CAROM_QUERY_STATIC | CAROM_QUERY_KINEMATIC, CAROM_QUERY_ANY_MOTION)
    {
        in_case("motion %g, mesh %g, shields %g", motion, is_mesh, shields);
        carom_world *const world = world_with(0);
        const body wall = ADD(world, box(0.1, 2, 2), (carom_motion)motion, {2, 0, 0});
        if (is_mesh > 0) reshape(wall, box_mesh((vec){0.1, 2, 2}));
        const body zone = flagged(ADD(world, cube(0.3), .at = {-1, 0, 0}), CAROM_COLLIDER_SENSOR);
        const body hidden = ADD(world, cube(0.5), .at = {4, 0, 0}), open = ADD(world, cube(0.5), .at = {-4, 0, 0});
        carom_explosion bomb = bomb_at(ZERO);
        bomb.shields = (uint32_t)shields;
        explode(world, bomb);
        NEAR(momentum(hidden).x, bomb.shields >> (int)motion & 1 ? 0 : 100, 1e-3);
        NEAR(momentum(open).x, -100, 1e-3);
        EQUAL(speed(wall) > 0, motion == CAROM_DYNAMIC);
        EQUAL(speed(zone), 0);
        carom_world_destroy(world);
    }
}

Test(explosion, tips_a_post_that_shows_over_a_wall)
{
    carom_world *const world = world_with(0);
    ADD(world, box(0.1, 2, 2), CAROM_STATIC, {3, -1.9, 0});
    const body post = ADD(world, box(0.1, 1, 0.1), .at = {4, 0, 0});
    explode(world, bomb_at(ZERO));
    BETWEEN(momentum(post).x, 4, 22); /* of 40 in the open */
    AT_MOST(spin(post).z, -0.01);
    carom_world_destroy(world);
}

static bool refuse_and_try_a_change(void *context, carom_collider_id collider, carom_body_id id)
{
    const body *const spared = context;
    EQUAL(carom_body_wake(spared->world, id), CAROM_BUSY);
    return collider.bits != spared->collider.bits;
}

Test(explosion, pushes_what_its_filter_selects)
{
    for (int how = 0; how < 4; how++) FOR(has_wall, 0, 1)
        {
            in_case("way %d, wall %g", how, has_wall);
            carom_world *const world = world_with(0);
            body spared = ADD(world, cube(0.5), .at = {-4, 0, 0});
            const body chosen = ADD(world, cube(0.5), .at = {4, 0, 0});
            if (has_wall > 0) ADD(world, box(0.1, 2, 2), CAROM_STATIC, {2, 0, 0});
            carom_query_filter filter = carom_query_filter_default();
            filter.motions = CAROM_QUERY_DYNAMIC;
            filter.context = &spared;
            if (how == 0) filter.ignore_body = spared.id;
            if (how == 1) filter.only_body = chosen.id;
            if (how == 2) filter.only_collider = chosen.collider;
            if (how == 3) filter.accept = refuse_and_try_a_change;
            const carom_explosion bomb = bomb_at(ZERO);
            OK(carom_world_explode(world, &bomb, &filter));
            NEAR(momentum(chosen).x, 100 * (1 - has_wall), 1e-3);
            EQUAL(speed(spared), 0);
            carom_world_destroy(world);
        }
}

Test(explosion, knocks_a_character_back)
{
    carom_world *const world = world_with(0);
    carom_mover_def def = carom_mover_def_default();
    carom_shape *const shape = shape_of(capsule(0.3, 0.5));
    def.shape = shape;
    carom_mover mover = carom_mover_default();
    mover.position.x = 3;
    for (int step = 0; step < 3; step++) {
        OK(carom_mover_move(world, &def, &mover, DT));
        run(world, 1);
        if (step == 1) explode(world, bomb_at(ZERO));
    }
    NEAR(mover.knockback.x * def.mass, 100 * (PI * 0.09 + 0.6), 10);
    carom_shape_release(shape);
    carom_world_destroy(world);
}

Test(explosion, of_any_size_leaves_finite_speeds_and_allocates_nothing)
{
    random_source random = {2};
    FOR(range, 0, 1e-3, 1, CAROM_MAX_LENGTH)
    FOR(strength, 0, 1e12)
    {
        in_case("range %g, strength %g", range, strength);
        allocation_counts counts = {0};
        carom_world_def def = carom_world_def_default();
        def.allocator = &(carom_allocator){&counts, counted_allocate, counted_free};
        carom_world *world;
        OK(carom_world_create(&def, &world));
        body bodies[A_MESH + 1];
        for (int i = 0; i <= A_MESH; i++)
            bodies[i] = ADD_SHAPE(world, shape_of_kind(i, 0.3), .at = any_direction(&random, 0.2 * i));
        carom_explosion bomb = bomb_at(ZERO);
        bomb.radius = bomb.falloff = (float)range;
        bomb.impulse_per_area = (float)strength;
        const size_t requests = counts.requests;
        explode(world, bomb);
        EQUAL(counts.requests, requests);
        for (int i = 0; i <= A_MESH; i++) HOLDS(is_finite(bodies[i]) && speed(bodies[i]) <= strength);
        carom_world_destroy(world);
    }
}

Test(explosion, refuses_bad_input)
{
    carom_world *const world = world_with(0);
    ADD(world, ball(0.5), .at = {1, 0, 0});
    const char *const fields[] = {"size", "shields", "centre.y", "radius", "falloff", "impulse_per_area", "reserved"};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        in_case("%s", fields[i]);
        carom_explosion bomb = bomb_at(ZERO);
        if (i == 0) bomb.size = 0;
        if (i == 1) bomb.shields = 8;
        if (i == 2) bomb.centre.y = NAN;
        if (i == 3) bomb.radius = -1;
        if (i == 4) bomb.falloff = INFINITY;
        if (i == 5) bomb.impulse_per_area = NAN;
        if (i == 6) bomb.reserved = 1;
        REFUSED_CLEANLY(world, carom_world_explode(world, &bomb, NULL), CAROM_INVALID_ARGUMENT, fields[i]);
    }
    const carom_explosion bomb = bomb_at(ZERO);
    carom_query_filter filter = carom_query_filter_default();
    filter.only_body = ADD(world, ball(1)).id;
    OK(carom_body_destroy(world, filter.only_body));
    REFUSED_CLEANLY(world, carom_world_explode(world, &bomb, &filter), CAROM_STALE_ID, "filter.only_body");
    REFUSED_CLEANLY(world, carom_world_explode(world, NULL, NULL), CAROM_INVALID_ARGUMENT, "explosion");
    EQUAL(carom_world_explode(NULL, &bomb, NULL), CAROM_INVALID_ARGUMENT);
    carom_world_destroy(world);
}
