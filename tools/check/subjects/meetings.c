/* The kernels that bring two bodies to an impact: screening, the sweep and the strike. */
#include "check/samples/small_world.h"
#include "check/subjects.h"
#include "reference/impulse.h"

typedef struct meeting {
    ref_body a, b;
    small_body body_a, body_b;
} meeting;

static double outer_radius(const ref_body *body) { return ref_length(body->shape.core) + body->shape.radius; }

/* a turns, and flies at b's centre from as far as it goes in the given time, and the two shapes' reach.
 * It is kinematic and b cannot turn, so b is struck once, and its path then tells when. */
static meeting add_approach(small_world w, size_t item, double speed, double time)
{
    random_source *const random = &w.run->random;
    meeting m;
    m.a = random_body(random, item);
    m.b = random_body(random, item);
    const ref_vec heading = widen(random_direction(random));
    const double distance = outer_radius(&m.a) + outer_radius(&m.b) + speed * time;
    m.a.shape.centre = ref_sub(m.b.shape.centre, ref_scale(heading, distance));
    m.a.velocity = ref_scale(heading, speed);
    m.a.spin = random_ref_vec(random, (float)(0.2 * speed));
    m.a.moments = (ref_vec){1, 1, 1};
    m.body_a = small_world_add(w, &m.a, CAROM_KINEMATIC, small_material(1, 0));
    ref_body unturning = m.b;
    unturning.moments = (ref_vec){INFINITY, INFINITY, INFINITY};
    m.body_b = small_world_add(w, &unturning, CAROM_DYNAMIC, small_material(1, 0));
    return m;
}

/* The gap that the reference finds at the time when the world struck b. */
static void check_touch(small_world w, size_t item, const meeting *m, double elapsed)
{
    const double tolerance = 3e-4; /* m */
    const ref_body b = small_world_read(w, m->body_b, m->b);
    if (!check_that(w.run, item, "the body is struck", ref_length(b.velocity) > 0)) return;
    const double time = elapsed - ref_length(ref_sub(b.shape.centre, m->b.shape.centre)) / ref_length(b.velocity);
    const ref_body a = ref_fly(m->a, time);
    check_near(w.run, item, "the gap at the time of touch", ref_gap(&a.shape, &m->b.shape), 0, tolerance);
    const double graze = 0.025; /* m */
    check_that(w.run, item, "no earlier touch was missed", isinf(ref_time_of_touch(m->a, m->b, -graze, time)));
}

static void check_approaches(check_run *run, float least_speed, uint32_t steps)
{
    const double duration = steps * (double)SMALL_WORLD_STEP;
    const small_world w = small_world_open(run, 0);
    meeting meetings[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        const double speed = random_float(&run->random, least_speed, 2 * least_speed);
        meetings[i] = add_approach(w, i, speed, random_float(&run->random, 0, 0.3f) * duration);
    }
    small_world_step(w, SMALL_WORLD_STEP, steps);
    for (size_t i = 0; i < run->count; i++) check_touch(w, i, &meetings[i], duration);
    small_world_close(w);
}

/* A slow pair is ruled out for many steps, and must be let through in time. */
void check_pair_screening(check_run *run) { check_approaches(run, 3, 50); }

void check_sweep(check_run *run) { check_approaches(run, 150, 1); }

static ref_struck_body struck_at(const ref_body *body, ref_vec point)
{
    const double inverse = 1 / body->mass;
    return (ref_struck_body){
        body->velocity,
        body->spin,
        ref_sub(point, body->shape.centre),
        {inverse, inverse, inverse},
        {ref_spin_from(body, (ref_vec){1, 0, 0}), ref_spin_from(body, (ref_vec){0, 1, 0}),
         ref_spin_from(body, (ref_vec){0, 0, 1})},
    };
}

/* A ball touches any shape, and closes on it. Only between two balls has friction a single right answer.
 * The world gets the bodies as they are, and the meeting keeps them as the reference leaves them. */
static meeting add_strike(small_world w, size_t item)
{
    random_source *const random = &w.run->random;
    const float restitution = random_float(random, 0.1f, 1);
    const float friction = random_below(random, 3) ? 0 : random_float(random, 0, 1);
    meeting m;
    m.a = random_ball(random, item);
    m.b = friction > 0 ? random_ball(random, item) : random_body(random, item);
    m.a.shape.centre = ref_add(m.b.shape.centre, ref_scale(widen(random_direction(random)), 2));
    const ref_parting parting = ref_part(&m.a.shape, &m.b.shape, 0);
    m.a.shape.centre = ref_add(m.a.shape.centre, ref_scale(parting.normal, parting.separation));
    m.a.velocity = ref_add(random_ref_vec(random, 2), ref_scale(parting.normal, 9));
    m.a.spin = random_ref_vec(random, 10);
    m.b.spin = random_ref_vec(random, 2);
    m.body_a = small_world_add(w, &m.a, CAROM_DYNAMIC, small_material(restitution, friction));
    m.body_b = small_world_add(w, &m.b, CAROM_DYNAMIC, small_material(restitution, friction));

    const ref_vec point = ref_add(m.a.shape.centre, ref_scale(parting.normal, m.a.shape.radius));
    ref_struck_body a = struck_at(&m.a, point), b = struck_at(&m.b, point);
    ref_resolve_contact(&a, &b, parting.normal, restitution, friction);
    m.a.velocity = a.linear_velocity;
    m.a.spin = a.angular_velocity;
    m.b.velocity = b.linear_velocity;
    m.b.spin = b.angular_velocity;
    return m;
}

static void check_motion(small_world w, size_t item, small_body body, ref_body expected)
{
    const ref_body got = small_world_read(w, body, expected);
    check_near_ref(w.run, item, "velocity", got.velocity, expected.velocity, 2e-4);
    check_near_ref(w.run, item, "spin", got.spin, expected.spin, 2e-3);
}

void check_strike(check_run *run)
{
    const float dt = 1e-4f; /* too short for a second impact */
    const small_world w = small_world_open(run, 0);
    meeting meetings[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) meetings[i] = add_strike(w, i);
    small_world_step(w, dt, 1);
    for (size_t i = 0; i < run->count; i++) {
        check_motion(w, i, meetings[i].body_a, ref_fly(meetings[i].a, dt));
        check_motion(w, i, meetings[i].body_b, ref_fly(meetings[i].b, dt));
    }
    small_world_close(w);
}
