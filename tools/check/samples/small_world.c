/* Creates the engine's bodies from the reference's, and reads them back. */
#include "check/samples/small_world.h"

static void require(small_world w, carom_status status)
{
    if (status != CAROM_OK) check_that(w.run, 0, "every call on the world succeeds", false);
}

small_world small_world_open(check_run *run, float gravity)
{
    carom_world_def def = carom_world_def_default();
    def.backend = run->backend;
    def.gravity = (carom_vec3){0, -gravity, 0};
    def.enable_sleep = false;
    carom_world *world = NULL;
    const carom_status status = carom_world_create(&def, &world);
    const small_world w = {run, world};
    require(w, status);
    return w;
}

void small_world_step(small_world w, float dt, uint32_t steps)
{
    for (uint32_t step = 0; step < steps; step++) require(w, carom_world_step(w.world, dt));
}

void small_world_close(small_world w) { carom_world_destroy(w.world); }

static carom_status create_shape(const ref_shape *shape, carom_shape **created)
{
    if (shape->radius == 0) return carom_shape_create_box(NULL, narrow(shape->core), created);
    if (shape->core.y == 0) return carom_shape_create_sphere(NULL, (float)shape->radius, created);
    return carom_shape_create_capsule(NULL, (float)shape->radius, (float)shape->core.y, created);
}

small_body small_world_add(small_world w, const ref_body *body, carom_motion motion, carom_collider_def material)
{
    const ref_quat q = body->shape.rotation;
    carom_body_def def = carom_body_def_default();
    def.motion = motion;
    def.position = (carom_pos){body->shape.centre.x, body->shape.centre.y, body->shape.centre.z};
    def.rotation = narrow_turn(q);
    def.linear_velocity = narrow(body->velocity);
    def.angular_velocity = narrow(body->angular_velocity);
    def.linear_damping = (float)body->linear_damping;
    def.angular_damping = (float)body->angular_damping;
    def.locks = body->locks;
    small_body added = {0};
    require(w, carom_body_create(w.world, &def, &added.id));

    require(w, create_shape(&body->shape, &material.shape));
    require(w, carom_collider_create(w.world, added.id, &material, &added.collider));
    carom_shape_release(material.shape);

    carom_mass_def mass = carom_mass_def_default();
    mass.given = CAROM_GIVEN_ALL;
    mass.mass = (float)body->mass;
    mass.moments = narrow(body->moments);
    require(w, carom_body_set_mass(w.world, added.id, &mass));
    require(w, carom_body_apply_force(w.world, added.id, narrow(body->force)));
    require(w, carom_body_apply_torque(w.world, added.id, narrow(body->torque)));
    return added;
}

void small_world_add_sheet(small_world w, ref_vec centre, ref_quat turn, carom_collider_def material)
{
    enum { SAMPLES = 13 };
    static const float heights[SAMPLES * SAMPLES] = {0}, spacing = 0.25f, half = 1.5f;
    carom_height_field_def field = carom_height_field_def_default();
    field.count_x = field.count_z = SAMPLES;
    field.spacing_x = field.spacing_z = spacing;
    field.heights = heights;
    const ref_vec corner = ref_sub(centre, ref_rotate(turn, (ref_vec){half, 0, half}));
    carom_body_def def = carom_body_def_default();
    def.motion = CAROM_STATIC;
    def.position = (carom_pos){corner.x, corner.y, corner.z};
    def.rotation = narrow_turn(turn);
    carom_body_id sheet = {0};
    require(w, carom_body_create(w.world, &def, &sheet));
    require(w, carom_shape_create_height_field(NULL, &field, &material.shape));
    require(w, carom_collider_create(w.world, sheet, &material, NULL));
    carom_shape_release(material.shape);
}

ref_body small_world_read(small_world w, small_body body, ref_body model)
{
    carom_body_state state = {0};
    require(w, carom_body_get_state(w.world, body.id, &state));
    model.shape.centre = widen_pos(state.position);
    model.shape.rotation = widen_turn(state.rotation);
    model.velocity = widen(state.linear_velocity);
    model.angular_velocity = widen(state.angular_velocity);
    return model;
}

carom_collider_def small_material(float restitution, float friction)
{
    carom_collider_def def = carom_collider_def_default();
    def.restitution = restitution;
    def.friction = friction;
    return def;
}

static ref_vec site_of(size_t item) { return (ref_vec){30 * (double)(item & 15), 0, 30 * (double)(item >> 4)}; }

ref_vec random_ref_vec(random_source *random, float max) { return widen(random_vec3(random, -max, max)); }

ref_body random_body(random_source *random, size_t item)
{
    const ref_vec lengths = widen(random_vec3(random, 0.1f, 0.5f));
    const ref_shape shapes[] = {{.radius = lengths.x}, {.core.y = lengths.y, .radius = lengths.x}, {.core = lengths}};
    ref_body body = {.shape = shapes[random_below(random, 3)]};
    body.shape.centre = site_of(item);
    body.shape.rotation = widen_turn(random_rotation(random));
    body.mass = random_float(random, 0.5f, 5);
    /* A box's moments, whatever the shape. */
    const ref_vec squares = {lengths.x * lengths.x, lengths.y * lengths.y, lengths.z * lengths.z};
    body.moments =
        ref_scale((ref_vec){squares.y + squares.z, squares.z + squares.x, squares.x + squares.y}, body.mass / 3);
    return body;
}

ref_body random_sphere(random_source *random, size_t item)
{
    ref_body sphere = random_body(random, item);
    sphere.shape.core = (ref_vec){0, 0, 0};
    sphere.shape.radius = random_float(random, 0.1f, 0.5f);
    const double moment = 0.4 * sphere.mass * sphere.shape.radius * sphere.shape.radius;
    sphere.moments = (ref_vec){moment, moment, moment};
    return sphere;
}

void check_near_ref(check_run *run, size_t item, const char *field, ref_vec value, ref_vec reference, double tolerance)
{
    check_near_vec3(run, item, field, narrow(value), reference, tolerance);
}
