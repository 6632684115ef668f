/* The contact solver's three types of contact, and merged ones, against rigid bodies under Coulomb's law. */
#include "check/samples/small_world.h"
#include "check/subjects.h"
#include "reference/sliding.h"

enum { STEPS = 20 };
static const float gravity = 9.81f;

typedef struct sliding_body {
    ref_body body;
    ref_ground ground;
} sliding_body;

static ref_vec random_horizontal(random_source *random, float max)
{
    const ref_vec v = random_ref_vec(random, max);
    return (ref_vec){v.x, 0, v.z};
}

static sliding_body skidding_sphere(random_source *random, size_t item)
{
    sliding_body s = {.body = random_sphere(random, item), .ground.gravity = gravity};
    s.body.velocity = random_horizontal(random, 3);
    s.body.angular_velocity = random_ref_vec(random, 10);
    s.ground.friction = random_float(random, 0, 0.8f);
    return s;
}

/* Low, so that it does not tip. */
static sliding_body sliding_block(random_source *random, size_t item)
{
    sliding_body s = {.body = random_body(random, item), .ground.gravity = gravity};
    const ref_vec half = widen(random_vec3(random, 0.3f, 0.5f));
    s.body.shape = (ref_shape){.centre = s.body.shape.centre, .core = {half.x, half.y / 3, half.z}};
    s.body.shape.rotation = (ref_quat){0, random_float(random, -1, 1), 0, 1};
    s.body.moments =
        ref_scale((ref_vec){half.z * half.z, half.x * half.x + half.z * half.z, half.x * half.x}, s.body.mass / 3);
    s.body.velocity = random_horizontal(random, 2);
    s.ground.friction = random_float(random, 0, 0.8f);
    return s;
}

static sliding_body sphere_on_belt(random_source *random, size_t item)
{
    sliding_body s = {.body = random_sphere(random, item), .ground = {.gravity = gravity, .friction = 1}};
    const double r = s.body.shape.radius;
    s.ground.velocity = random_horizontal(random, 2);
    s.ground.rolling_resistance = r * random_float(random, 0, 0.3f);
    s.ground.spinning_resistance = r * random_float(random, 0, 0.1f);
    s.body.angular_velocity = random_ref_vec(random, 5);
    s.body.velocity = ref_add(s.ground.velocity, ref_cross(s.body.angular_velocity, (ref_vec){0, r, 0}));
    return s;
}

/* Each body has a slab of its own, whose top is y = 0. */
static small_body add_sliding_body(small_world w, sliding_body *s)
{
    const ref_vec site = s->body.shape.centre;
    const ref_body slab = {
        .shape = {{site.x, -1, site.z}, {0, 0, 0, 1}, {5, 1, 5}, 0}, .mass = 1, .moments = {1, 1, 1}};
    carom_collider_def surface = small_material(0, (float)s->ground.friction);
    surface.rolling_resistance = (float)s->ground.rolling_resistance;
    surface.spinning_resistance = (float)s->ground.spinning_resistance;
    surface.surface_velocity = (carom_vec3){(float)s->ground.velocity.x, 0, (float)s->ground.velocity.z};
    small_world_add(w, &slab, CAROM_STATIC, surface);
    s->body.shape.centre.y = s->body.shape.radius + s->body.shape.core.y;
    return small_world_add(w, &s->body, CAROM_DYNAMIC, small_material(0, surface.friction));
}

static void check_sliding(check_run *run, small_body (*add)(small_world, sliding_body *),
                          sliding_body (*draw)(random_source *, size_t),
                          ref_body (*reference)(ref_body, ref_ground, double))
{
    const small_world w = small_world_open(run, gravity);
    sliding_body samples[CHECK_MAX_COUNT];
    small_body bodies[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        samples[i] = draw(&run->random, i);
        bodies[i] = add(w, &samples[i]);
    }
    small_world_step(w, SMALL_WORLD_STEP, STEPS);
    for (size_t i = 0; i < run->count; i++) {
        const ref_body expected =
            reference(samples[i].body, samples[i].ground, (double)STEPS * (double)SMALL_WORLD_STEP);
        const ref_body got = small_world_read(w, bodies[i], expected);
        check_near(run, i, "height", got.shape.centre.y, expected.shape.centre.y, 5e-4);
        check_near_ref(run, i, "velocity", got.velocity, expected.velocity, 0.01);
        check_near_ref(run, i, "angular velocity", got.angular_velocity, expected.angular_velocity, 0.1);
    }
    carom_world_stats stats;
    check_that(run, 0, "each body has one contact",
               carom_world_get_stats(w.world, &stats) == CAROM_OK && stats.contact_count == run->count);
    small_world_close(w);
}

void check_point_contacts(check_run *run) { check_sliding(run, add_sliding_body, skidding_sphere, ref_skid_sphere); }
void check_patch_contacts(check_run *run) { check_sliding(run, add_sliding_body, sliding_block, ref_slide_block); }
void check_extended_contacts(check_run *run) { check_sliding(run, add_sliding_body, sphere_on_belt, ref_roll_sphere); }

static small_body add_body_on_triangles(small_world w, sliding_body *s)
{
    const ref_vec below = {s->body.shape.centre.x, 0, s->body.shape.centre.z};
    small_world_add_sheet(w, below, (ref_quat){0, 0, 0, 1}, small_material(0, (float)s->ground.friction));
    s->body.shape.centre.y = s->body.shape.core.y;
    return small_world_add(w, &s->body, CAROM_DYNAMIC, small_material(0, (float)s->ground.friction));
}

void check_merged_contacts(check_run *run)
{
    check_sliding(run, add_body_on_triangles, sliding_block, ref_slide_block);
}
