/* A dynamic mesh on other meshes and on height fields. It must move as a solid of its shape would. */
#include "kit/event_log.h"
#include "kit/ground.h"

/* An outline in x and y, counter-clockwise, all of which can be seen from the origin. */
typedef struct outline {
    int count;
    double at[8][2];
} outline;

static const outline square = {4, {{-0.3, -0.3}, {0.3, -0.3}, {0.3, 0.3}, {-0.3, 0.3}}};
static const outline sled = {6, {{-0.5, -0.28}, {-0.3, -0.3}, {0.3, -0.3}, {0.5, -0.28}, {0.5, 0.1}, {-0.5, 0.1}}};
static const outline rail = {3, {{-0.1, -0.1}, {0.1, -0.1}, {0, 0.1}}};
static const outline arch = {
    7, {{-0.5, -0.3}, {-0.3, -0.3}, {0, -0.1}, {0.3, -0.3}, {0.5, -0.3}, {0.5, 0.1}, {-0.5, 0.1}}};

typedef struct soup {
    carom_vec3 vertices[1536];
    uint32_t indices[1536], count;
} soup;

/* NOLINTNEXTLINE(misc-no-recursion): once per split. */
static void add_triangle(soup *to, vec p, vec q, vec r, int splits)
{
    const vec corners[3] = {p, q, r};
    vec middles[3];
    for (int i = 0; i < 3; i++) middles[i] = ref_scale(ref_add(corners[i], corners[(i + 1) % 3]), 0.5);
    if (splits) add_triangle(to, middles[0], middles[1], middles[2], splits - 1);
    for (int i = 0; i < 3; i++) {
        if (splits) {
            add_triangle(to, corners[i], middles[i], middles[(i + 2) % 3], splits - 1);
        } else {
            to->vertices[to->count] = narrow(corners[i]);
            to->indices[to->count] = to->count;
            to->count++;
        }
    }
}

static carom_shape *mesh_of_soup(const soup *triangles, bool two_sided)
{
    carom_mesh_def def = carom_mesh_def_default();
    def.vertices = triangles->vertices;
    def.vertex_count = triangles->count;
    def.indices = triangles->indices;
    def.triangle_count = triangles->count / 3;
    def.two_sided = two_sided;
    carom_shape *shape = NULL;
    OK(carom_shape_create_mesh(NULL, &def, &shape));
    return shape;
}

/* The outline, drawn out to z = +-half. Each split makes four triangles of one. */
static carom_shape *prism(const outline *shape, double half, int splits, bool two_sided)
{
    soup triangles = {.count = 0};
    for (int i = 0; i < shape->count; i++) {
        const double *const from = shape->at[i], *const to = shape->at[(i + 1) % shape->count];
        const vec p = {from[0], from[1], -half}, q = {to[0], to[1], -half}, r = {to[0], to[1], half},
                  s = {from[0], from[1], half};
        add_triangle(&triangles, p, q, r, splits);
        add_triangle(&triangles, p, r, s, splits);
        add_triangle(&triangles, (vec){0, 0, half}, s, r, splits);
        add_triangle(&triangles, (vec){0, 0, -half}, q, p, splits);
    }
    return mesh_of_soup(&triangles, two_sided);
}

static carom_shape *hull_of_prism(const outline *shape, double half)
{
    carom_vec3 corners[16];
    for (int i = 0; i < 2 * shape->count; i++)
        corners[i] = narrow((vec){shape->at[i / 2][0], shape->at[i / 2][1], i % 2 ? half : -half});
    carom_shape *hull = NULL;
    OK(carom_shape_create_hull(NULL, corners, 2 * shape->count, &hull));
    return hull;
}

/* A level square at y = 0. */
static carom_shape *sheet(double half, int splits, bool two_sided)
{
    soup triangles = {.count = 0};
    add_triangle(&triangles, (vec){-half, 0, -half}, (vec){-half, 0, half}, (vec){half, 0, half}, splits);
    add_triangle(&triangles, (vec){-half, 0, -half}, (vec){half, 0, half}, (vec){half, 0, -half}, splits);
    return mesh_of_soup(&triangles, two_sided);
}

/* A two-sided cube with no top. */
static carom_shape *cup(void)
{
    carom_vec3 corners[8];
    cube_corners((vec){0.3, 0.3, 0.3}, ZERO, corners);
    soup triangles = {.count = 0};
    for (int i = 0; i < 36; i += 3) {
        const uint32_t *const at = cube_indices + i;
        if (!(at[0] & at[1] & at[2] & 2))
            add_triangle(&triangles, widen(corners[at[0]]), widen(corners[at[1]]), widen(corners[at[2]]), 2);
    }
    return mesh_of_soup(&triangles, true);
}

/* Each reaches 0.3 below its origin. */
enum { CRATE, FINE_CRATE, SLED, ARCH, TWO_SIDED_CRATE, CUP, PLAIN_BOX };
#define FOR_EVERY_SLIDER(name) FOR(name, CRATE, FINE_CRATE, SLED, ARCH, TWO_SIDED_CRATE, CUP)

static carom_shape *slider(double kind)
{
    switch ((int)kind) {
    case CRATE: return box_mesh((vec){0.3, 0.3, 0.3});
    case FINE_CRATE: return prism(&square, 0.3, 1, false);
    case SLED: return prism(&sled, 0.3, 0, false);
    case ARCH: return prism(&arch, 0.3, 0, false);
    case TWO_SIDED_CRATE: return prism(&square, 0.3, 0, true);
    case CUP: return cup();
    default: return shape_of(cube(0.3));
    }
}

/* Runs a body that should slide straight, and returns the most that the velocity of its surface strays. */
static double worst_stray(body b, vec heading, double acceleration, int steps)
{
    const double start = speed(b);
    double worst = 0;
    for (int i = 1; i <= steps; i++) {
        run(b.world, 1);
        const vec expected = ref_scale(heading, fmax(0, start + acceleration * i * DT));
        worst = fmax(worst, ref_length(ref_sub(velocity(b), expected)) + 0.3 * ref_length(spin(b)));
    }
    return worst;
}

Test(mesh_on_mesh, slides_over_a_fine_floor)
{
    FOR_EVERY_SLIDER(kind) FOR(mu, 0, 0.3) FOR(v, 1, 5, 20) FOR(angle, 0, 0.785398, 2)
    {
        in_case("kind %g, friction %g, %g m/s, heading %g", kind, mu, v, angle);
        carom_world *const world = world_with(G);
        add_ground(world, v == 5 ? MESH_GROUND : FIELD_GROUND, 48, 6, UNTURNED, 0, mu);
        const vec heading = {cos(angle), 0, sin(angle)};
        const body b = ADD_SHAPE(world, slider(kind), .at = along((vec){0, 0.3, 0}, heading, -4),
                                 .v = ref_scale(heading, v), .turn = turn_about(Y_AXIS, angle > 1 ? 0.4 : 0), .mu = mu);
        AT_MOST(worst_stray(b, heading, -mu * G, 25), mu > 0 ? 0.015 : 0.003);
        carom_world_destroy(world);
    }
}

Test(mesh_on_mesh, slides_down_a_slope)
{
    FOR_EVERY_SLIDER(kind) FOR(mu, 0, 0.2) FOR(v, 0, 8)
    {
        in_case("kind %g, friction %g, %g m/s", kind, mu, v);
        carom_world *const world = world_with(G);
        const ref_quat turn = turn_about(Z_AXIS, -0.4);
        const vec heading = ref_rotate(turn, X_AXIS);
        add_ground(world, MESH_GROUND, 48, 6, turn, 0, mu);
        const body b = ADD_SHAPE(world, slider(kind), .at = ref_rotate(turn, (vec){-4, 0.3, 0.1}),
                                 .v = ref_scale(heading, v), .turn = turn, .mu = mu);
        AT_MOST(worst_stray(b, heading, G * (sin(0.4) - mu * cos(0.4)), 40), 0.015);
        carom_world_destroy(world);
    }
}

Test(mesh_on_mesh, slides_along_rails)
{
    FOR(kind, PLAIN_BOX, CRATE, FINE_CRATE, SLED, ARCH) FOR(mu, 0, 0.3) FOR(v, 3, 12)
    {
        in_case("kind %g, friction %g, %g m/s", kind, mu, v);
        carom_world *const world = world_with(G);
        FOR(z, -0.2, 0.2)
        {
            ADD_SHAPE(world, prism(&rail, 4, 2, false), CAROM_STATIC, {0, -0.1, z}, .turn = turn_about(Y_AXIS, acos(0)),
                      .mu = mu);
        }
        const body b = ADD_SHAPE(world, slider(kind), .at = {-3.3, 0.3, 0}, .v = {v, 0, 0}, .mu = mu);
        AT_MOST(worst_stray(b, X_AXIS, -mu * G, 30), 0.03);
        carom_world_destroy(world);
    }
}

Test(mesh_on_mesh, lands_on_ice_and_keeps_its_speed)
{
    FOR_EVERY_SLIDER(kind) FOR(tilt, 0, 0.1, 0.5) FOR(v, 3, 12)
    {
        in_case("kind %g, tilt %g, %g m/s", kind, tilt, v);
        carom_world *const world = world_with(G);
        add_ground(world, FIELD_GROUND, 48, 6, UNTURNED, 0, 0);
        const body b = ADD_SHAPE(world, slider(kind), .at = {-5, 0.7, 0.1}, .v = {v, -4, 0},
                                 .turn = turn_about((vec){0.6, 0, 0.8}, tilt));
        run(world, 45);
        AT_MOST(hypot(velocity(b).x - v, velocity(b).z), 0.002);
        NEAR(position(b).y, 0.3, 0.002);
        carom_world_destroy(world);
    }
}

static double hills(double x, double z) { return 0.15 * sin(x) * cos(z); }

Test(mesh_on_mesh, crosses_hills_as_its_hull_does)
{
    FOR(z, 0, 0.7)
    {
        in_case("z %g", z);
        double speeds[2];
        for (int i = 0; i < 2; i++) {
            carom_world *const world = world_with(G);
            ADD_SHAPE(world, grid_mesh(40, 8, hills), CAROM_STATIC);
            const body b = ADD_SHAPE(world, i ? slider(SLED) : hull_of_prism(&sled, 0.3),
                                     .at = {-4.7, 0.32 + hills(-4.7, z), z}, .v = {5, 0, 0});
            run(world, 90);
            speeds[i] = speed(b);
            carom_world_destroy(world);
        }
        NEAR(speeds[1], speeds[0], 0.06);
    }
}

Test(mesh_on_mesh, a_kerb_stops_it_and_does_not_lift_it)
{
    FOR_EVERY_SLIDER(kind) FOR(h, 0.03, 0.08) FOR(v, 0.5, 3, 10) FOR(aside, 0, 0.011, 0.033)
    {
        in_case("kind %g, kerb %g m, %g m/s, %g m aside", kind, h, v, aside);
        carom_world *const world = world_with(G);
        add_ground(world, MESH_GROUND, 8, 6, UNTURNED, 0, 0);
        const outline kerb = {4, {{-1, -h}, {1, -h}, {1, h}, {-1, h}}};
        ADD_SHAPE(world, prism(&kerb, 1, 2, false), CAROM_STATIC, {1, 0, 0});
        const body b = ADD_SHAPE(world, slider(kind), .at = {-0.55 - aside / 8, 0.3, 0.1 + aside}, .v = {v, 0, 0},
                                 .locks = CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Z);
        run(world, 40);
        NEAR(position(b).x, kind == SLED || kind == ARCH ? -0.5 : -0.3, 0.01);
        NEAR(position(b).y, 0.3, 0.001);
        carom_world_destroy(world);
    }
}

Test(mesh_on_mesh, a_two_sided_floor_lets_go)
{
    FOR_EVERY_SLIDER(kind) FOR(splits, 0, 4)
    {
        in_case("kind %g, %g splits", kind, splits);
        carom_world *const world = world_with(G);
        ADD_SHAPE(world, sheet(3, (int)splits, true), CAROM_STATIC);
        const body b = ADD_SHAPE(world, slider(kind), .at = {-1, 0.3, 0.1}, .v = {3, 0, 0});
        AT_MOST(worst_stray(b, X_AXIS, 0, 20), 0.003);
        OK(carom_body_set_linear_velocity(world, b.id, (carom_vec3){0, 3, 0}));
        run(world, 10);
        NEAR_VEC(velocity(b), ((vec){0, 3 - 10 * G * DT, 0}), 0.003);
        carom_world_destroy(world);
    }
}

Test(mesh_on_mesh, two_sided_crates_stack)
{
    FOR(angle, 0, 0.3) FOR(shift, 0, 0.05)
    {
        in_case("turned by %g, shifted by %g", angle, shift);
        carom_world *const world = world_with(G);
        add_ground(world, MESH_GROUND, 8, 2, UNTURNED, 0, 0.6);
        body top = {0};
        for (int i = 0; i < 4; i++)
            top = ADD_SHAPE(world, slider(TWO_SIDED_CRATE), .at = {shift * i, 0.301 + 0.601 * i, 0},
                            .turn = turn_about(Y_AXIS, angle * i), .mu = 0.6);
        run(world, 90);
        NEAR_VEC(position(top), ((vec){3 * shift, 2.1, 0}), 0.01);
        AT_MOST(speed(top), 0.005);
        carom_world_destroy(world);
    }
}

Test(mesh_on_mesh, a_closed_two_sided_mesh_holds_a_smaller_one)
{
    carom_world *const world = world_with(G);
    ADD_SHAPE(world, prism(&square, 0.3, 0, true), CAROM_STATIC, .mu = 0.6);
    const body held = ADD_SHAPE(world, box_mesh((vec){0.1, 0.1, 0.1}), .v = {3, 0, 1}, .mu = 0.6);
    run(world, 90);
    NEAR(position(held).y, -0.2, 0.002);
    carom_world_destroy(world);
}

Test(mesh_on_mesh, a_sensor_holds_a_mesh_for_as_long_as_their_surfaces_cross)
{
    FOR_EVERY_SLIDER(kind) FOR(angle, 0, 0.4) FOR(aside, 0, 0.2)
    {
        in_case("kind %g, turned by %g, %g m aside", kind, angle, aside);
        event_log recorded = {.world = sleepy_world(0)};
        flagged(ADD_SHAPE(recorded.world, slider(CRATE), CAROM_STATIC), CAROM_COLLIDER_SENSOR);
        ADD_SHAPE(recorded.world, slider(kind), .at = {aside, 1, 0}, .v = {0, -1, 0},
                  .turn = turn_about(Y_AXIS, angle));
        run_logged(&recorded, 75);
        EQUAL(EVENT_COUNT(recorded, SENSOR_LEFT), 0);
        run_logged(&recorded, 45);
        EQUAL(EVENT_COUNT(recorded, SENSOR_ENTERED), 1);
        EQUAL(EVENT_COUNT(recorded, SENSOR_LEFT), 1);
        carom_world_destroy(recorded.world);
    }
}
