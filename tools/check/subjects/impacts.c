/* The kernels that bring two bodies to an impact: pair culling, the time of impact (TOI) and the impulse. */
#include "check/samples/small_world.h"
#include "check/subjects.h"
#include "reference/impulse.h"

typedef struct body_pair {
    ref_body a, b;
    small_body body_a, body_b;
} body_pair;

static double outer_radius(const ref_body *body) { return ref_length(body->shape.core) + body->shape.radius; }

/* a rotates, and heads for b's centre. Their bounding spheres touch after the given time.
 * It is kinematic and b cannot rotate, so b is hit once, and its displacement then gives the TOI. */
static body_pair add_approach(small_world w, size_t item, double speed, double time)
{
    random_source *const random = &w.run->random;
    body_pair m;
    m.a = random_body(random, item);
    m.b = random_body(random, item);
    const ref_vec heading = widen(random_direction(random));
    const double distance = outer_radius(&m.a) + outer_radius(&m.b) + speed * time;
    m.a.shape.centre = ref_sub(m.b.shape.centre, ref_scale(heading, distance));
    m.a.velocity = ref_scale(heading, speed);
    m.a.angular_velocity = random_ref_vec(random, (float)(0.2 * speed));
    m.a.moments = (ref_vec){1, 1, 1};
    m.body_a = small_world_add(w, &m.a, CAROM_KINEMATIC, small_material(1, 0));
    ref_body non_rotating = m.b;
    non_rotating.moments = (ref_vec){INFINITY, INFINITY, INFINITY};
    m.body_b = small_world_add(w, &non_rotating, CAROM_DYNAMIC, small_material(1, 0));
    return m;
}

/* The gap that the reference finds at the time of the world's impact on b. */
static void check_toi(small_world w, size_t item, const body_pair *m, double elapsed)
{
    const double tolerance = 3e-4; /* m */
    const ref_body b = small_world_read(w, m->body_b, m->b);
    if (!check_that(w.run, item, "the body is hit", ref_length(b.velocity) > 0)) return;
    const double time = elapsed - ref_length(ref_sub(b.shape.centre, m->b.shape.centre)) / ref_length(b.velocity);
    const ref_body a = ref_integrate(m->a, time);
    check_near(w.run, item, "the gap at the time of impact", ref_gap(&a.shape, &m->b.shape), 0, tolerance);
    const double graze = 0.025; /* m */
    check_that(w.run, item, "no earlier impact was missed", isinf(ref_time_of_impact(m->a, m->b, -graze, time)));
}

static void check_approaches(check_run *run, float min_speed, uint32_t steps)
{
    const double duration = steps * (double)SMALL_WORLD_STEP;
    const small_world w = small_world_open(run, 0);
    body_pair pairs[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        const double speed = random_float(&run->random, min_speed, 2 * min_speed);
        pairs[i] = add_approach(w, i, speed, random_float(&run->random, 0, 0.3f) * duration);
    }
    small_world_step(w, SMALL_WORLD_STEP, steps);
    for (size_t i = 0; i < run->count; i++) check_toi(w, i, &pairs[i], duration);
    small_world_close(w);
}

/* A slow pair is culled for many steps, and must reach the narrow phase in time. */
void check_pair_culling(check_run *run) { check_approaches(run, 3, 50); }

void check_time_of_impact(check_run *run) { check_approaches(run, 150, 1); }

typedef struct descent {
    ref_body model; /* in free flight */
    small_body body;
    ref_vec down;
    double level; /* of the sheet, along `down` */
    bool has_bounced;
} descent;

static descent add_descent(small_world w, size_t item)
{
    random_source *const random = &w.run->random;
    const ref_quat turn = widen_turn(random_rotation(random));
    descent d = {.model = random_body(random, item), .down = ref_rotate(turn, (ref_vec){0, -1, 0})};
    const double speed = random_float(random, 3, 6);
    const ref_vec heading = ref_add(d.down, random_ref_vec(random, 0.25f));
    const ref_vec target = ref_add_scaled(d.model.shape.centre, d.down, outer_radius(&d.model) + 0.1);
    d.level = ref_dot(target, d.down);
    d.model.velocity = ref_scale(heading, speed / ref_dot(heading, d.down));
    d.model.angular_velocity = random_ref_vec(random, 4);
    d.model.moments = (ref_vec){1, 1, 1};
    small_world_add_sheet(w, target, turn, small_material(1, 0));
    d.body = small_world_add(w, &d.model, CAROM_DYNAMIC, small_material(1, 0));
    return d;
}

/* A shape must bounce in the step in which it reaches the triangles, whichever of them the mid phase has culled. */
void check_triangle_culling(check_run *run)
{
    enum { STEPS = 20 };
    const double graze = 0.025; /* m */
    const small_world w = small_world_open(run, 0);
    descent all[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) all[i] = add_descent(w, i);
    for (uint32_t step = 0; step < STEPS; step++) {
        small_world_step(w, SMALL_WORLD_STEP, 1);
        for (size_t i = 0; i < run->count; i++) {
            descent *const d = &all[i];
            if (d->has_bounced) continue;
            d->model = ref_integrate(d->model, SMALL_WORLD_STEP);
            const double depth = ref_support_distance(&d->model.shape, d->down) - d->level;
            const double speed = ref_dot(small_world_read(w, d->body, d->model).velocity, d->down);
            d->has_bounced = speed < 0.999 * ref_dot(d->model.velocity, d->down);
            check_same(run, i, "speed", speed);
            check_that(run, i, "it bounces when it reaches the sheet", d->has_bounced ? depth > -graze : depth < graze);
        }
    }
    for (size_t i = 0; i < run->count; i++) check_that(run, i, "it has bounced", all[i].has_bounced);
    small_world_close(w);
}

static ref_struck_body impact_body_at(const ref_body *body, ref_vec point)
{
    const double inverse = 1 / body->mass;
    return (ref_struck_body){
        body->velocity,
        body->angular_velocity,
        ref_sub(point, body->shape.centre),
        {inverse, inverse, inverse},
        {ref_angular_response(body, (ref_vec){1, 0, 0}), ref_angular_response(body, (ref_vec){0, 1, 0}),
         ref_angular_response(body, (ref_vec){0, 0, 1})},
    };
}

/* A sphere touches any shape, and closes on it.
 * The world gets the bodies as they are, and the result holds them as they are after the reference's impulse. */
static body_pair add_impact(small_world w, size_t item)
{
    random_source *const random = &w.run->random;
    const float restitution = random_float(random, 0.1f, 1);
    const float friction = random_below(random, 3) ? random_float(random, 0, 1) : 0;
    body_pair m;
    m.a = random_sphere(random, item);
    m.b = random_body(random, item);
    m.a.shape.centre = ref_add(m.b.shape.centre, ref_scale(widen(random_direction(random)), 2));
    const ref_separating_axis axis = ref_part(&m.a.shape, &m.b.shape, 0);
    m.a.shape.centre = ref_add(m.a.shape.centre, ref_scale(axis.normal, axis.separation));
    m.a.velocity = ref_add(random_ref_vec(random, 2), ref_scale(axis.normal, 9));
    m.a.angular_velocity = random_ref_vec(random, 10);
    m.b.angular_velocity = random_ref_vec(random, 2);
    m.body_a = small_world_add(w, &m.a, CAROM_DYNAMIC, small_material(restitution, friction));
    m.body_b = small_world_add(w, &m.b, CAROM_DYNAMIC, small_material(restitution, friction));

    const ref_vec point = ref_add(m.a.shape.centre, ref_scale(axis.normal, m.a.shape.radius));
    ref_struck_body a = impact_body_at(&m.a, point), b = impact_body_at(&m.b, point);
    ref_resolve_contact(&a, &b, axis.normal, restitution, friction);
    m.a.velocity = a.linear_velocity;
    m.a.angular_velocity = a.angular_velocity;
    m.b.velocity = b.linear_velocity;
    m.b.angular_velocity = b.angular_velocity;
    return m;
}

static void check_motion(small_world w, size_t item, small_body body, ref_body expected)
{
    const ref_body got = small_world_read(w, body, expected);
    check_near_ref(w.run, item, "velocity", got.velocity, expected.velocity, 2e-4);
    check_near_ref(w.run, item, "angular velocity", got.angular_velocity, expected.angular_velocity, 2e-3);
}

void check_impact_impulse(check_run *run)
{
    const float dt = 1e-4f; /* too short for a second impact */
    const small_world w = small_world_open(run, 0);
    body_pair pairs[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) pairs[i] = add_impact(w, i);
    small_world_step(w, dt, 1);
    for (size_t i = 0; i < run->count; i++) {
        check_motion(w, i, pairs[i].body_a, ref_integrate(pairs[i].a, dt));
        check_motion(w, i, pairs[i].body_b, ref_integrate(pairs[i].b, dt));
    }
    small_world_close(w);
}
