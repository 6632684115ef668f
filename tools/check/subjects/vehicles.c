/* The casts of wheels, and the forces of suspensions, tyres and brakes. */
#include "check/samples/random_convex.h"
#include "check/samples/small_world.h"
#include "check/subjects.h"
#include "reference/vehicle.h"

/* m. Then m/s, for the chassis and for the tread. */
static const double gap_tolerance = 3e-4, point_tolerance = 5e-3, speed_tolerance = 0.03, tread_tolerance = 0.3;

static carom_body_id add_body(small_world w, carom_body_def def, carom_shape *shape, float mass)
{
    carom_body_id body = {0};
    carom_collider_def collider = small_material(0, 1);
    collider.shape = shape;
    carom_mass_def given = carom_mass_def_default();
    given.given = CAROM_GIVEN_MASS;
    given.mass = mass;
    check_that(w.run, 0, "the body is made",
               carom_body_create(w.world, &def, &body) == CAROM_OK &&
                   (!shape || carom_collider_create(w.world, body, &collider, NULL) == CAROM_OK) &&
                   carom_body_set_mass(w.world, body, &given) == CAROM_OK);
    return body;
}

/* Its wheels are all alike, and in one place. */
static carom_vehicle_id add_vehicle(small_world w, carom_body_id chassis, carom_wheel_def wheel, uint32_t count)
{
    const carom_wheel_def wheels[] = {wheel, wheel, wheel, wheel};
    carom_vehicle_def def = carom_vehicle_def_default();
    def.chassis = chassis;
    carom_vehicle_id vehicle = {0};
    check_that(w.run, 0, "the vehicle is made",
               carom_vehicle_create(w.world, &def, wheels, count, &vehicle) == CAROM_OK);
    return vehicle;
}

static carom_wheel_state first_wheel(small_world w, size_t item, carom_vehicle_id vehicle)
{
    carom_wheel_state state = {0};
    check_that(w.run, item, "the wheel is read",
               carom_vehicle_get_wheel_state(w.world, vehicle, 0, &state) == CAROM_OK);
    return state;
}

/* A chassis that cannot move aims its wheel at a shape's centre. The hit is right if a plane through a point of both
 * separates them. */
void check_wheel_casts(check_run *run)
{
    const small_world w = small_world_open(run, 0);
    ref_convex targets[CHECK_MAX_COUNT];
    carom_wheel_def wheels[CHECK_MAX_COUNT];
    carom_vehicle_id vehicles[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        convex_sample sample = {0};
        const bool is_made =
            random_convex(&run->random, (crm_shape_kind)random_below(&run->random, CRM_TRIANGLE), 12, &sample);
        carom_body_def def = carom_body_def_default();
        def.motion = CAROM_STATIC;
        def.position.x = 16.0 * (double)i;
        def.rotation = random_rotation(&run->random);
        add_body(w, def, sample.shape, 1);
        if (check_that(run, i, "the shape is made", is_made)) {
            targets[i] = placed_convex(&sample, def.rotation, quat_rotate(def.rotation, sample.shape->centre));
            def.position = pos_add(def.position, quat_rotate(def.rotation, sample.shape->centre_of_mass));
        }
        carom_shape_release(sample.shape);

        def.motion = CAROM_DYNAMIC;
        def.locks = CAROM_LOCK_LINEAR_X | CAROM_LOCK_LINEAR_Y | CAROM_LOCK_LINEAR_Z | CAROM_LOCK_ANGULAR_X |
                    CAROM_LOCK_ANGULAR_Y | CAROM_LOCK_ANGULAR_Z;
        def.rotation = random_rotation(&run->random);
        wheels[i] = carom_wheel_def_default();
        wheels[i].position.y = wheels[i].travel = 3;
        wheels[i].radius = random_float(&run->random, 0.25f, 0.5f);
        wheels[i].width = random_float(&run->random, 0.3f, 0.5f);
        vehicles[i] = add_vehicle(w, add_body(w, def, NULL, 1), wheels[i], 1);
    }
    small_world_step(w, SMALL_WORLD_STEP, 1);
    for (size_t i = 0; i < run->count; i++) {
        const carom_wheel_state state = first_wheel(w, i, vehicles[i]);
        if (!check_that(run, i, "the wheel hits", state.load > 0)) break;
        const ref_vec origin = {16.0 * (double)i, 0, 0}, centre = ref_sub(widen_pos(state.position), origin);
        const ref_vec axle = ref_rotate(widen_turn(state.rotation), (ref_vec){1e-6, 0, 0});
        const double convex_radius = wheels[i].width / 2, disc_radius = wheels[i].radius - convex_radius;
        const ref_convex disc = {
            REF_DISCS, 2, {ref_sub(centre, axle), ref_add(centre, axle)}, {disc_radius, disc_radius}};
        check_near(run, i, "gap", ref_convex_separation_along(&targets[i], &disc, widen(state.normal)), convex_radius,
                   gap_tolerance);
        check_near(run, i, "point", ref_convex_signed_distance(&targets[i], ref_sub(widen_pos(state.point), origin)), 0,
                   point_tolerance);
    }
    small_world_close(w);
}

static carom_slip_curve random_curve(random_source *random, ref_slip_curve *reference)
{
    carom_slip_curve curve = {.peak_friction = random_float(random, 0.8f, 1.2f), .sliding_slip = 0.8f};
    curve.peak_slip = random_float(random, 0.06f, 0.15f);
    curve.sliding_friction = curve.peak_friction * random_float(random, 0.85f, 1);
    *reference = (ref_slip_curve){curve.peak_friction, curve.peak_slip, curve.sliding_friction, curve.sliding_slip};
    return curve;
}

/* A third are driven, a third braked, and a third have their wheels locked. Half slide sideways fast. */
static carom_wheel_def random_quarter_car(random_source *random, ref_quarter_car *car)
{
    carom_wheel_def wheel = carom_wheel_def_default();
    wheel.rolling_resistance = 0;
    wheel.travel = 0.5f;
    wheel.frequency = random_float(random, 1.2f, 1.6f);
    wheel.damping_ratio = random_float(random, 0.3f, 0.8f);
    wheel.preload = random_float(random, 0, 0.02f);
    const double mass = random_float(random, 200, 500), rate = 2 * CRM_PI * wheel.frequency;
    *car =
        (ref_quarter_car){mass,          10,           mass * rate * rate,      2 * mass * rate * wheel.damping_ratio,
                          wheel.preload, wheel.radius, .inertia = wheel.inertia};
    wheel.along = random_curve(random, &car->along);
    wheel.across = random_curve(random, &car->across);
    const uint32_t kind = random_below(random, 3);
    const float torque = (float)mass * wheel.radius * random_float(random, 0, 3);
    *(kind ? &car->brake_torque : &car->drive_torque) = kind == 2 ? 2e4f : torque;
    car->compression = random_float(random, 0.1f, 0.15f);
    carom_vec3 velocity = random_vec3(random, -0.3f, 0.3f);
    velocity.x *= random_below(random, 2) ? 1 : 10;
    velocity.z += 15;
    car->velocity = widen(velocity);
    car->spin = velocity.z / wheel.radius;
    return wheel;
}

void check_vehicles(check_run *run)
{
    enum { STEPS = 12 };
    const small_world w = small_world_open(run, 10);
    carom_shape *plane = NULL;
    check_that(run, 0, "the plane is made", carom_shape_create_plane(NULL, &plane) == CAROM_OK);
    carom_body_def def = carom_body_def_default();
    def.motion = CAROM_STATIC;
    add_body(w, def, plane, 1);
    carom_shape_release(plane);
    def.motion = CAROM_DYNAMIC;
    def.locks = CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Y | CAROM_LOCK_ANGULAR_Z;
    ref_quarter_car cars[CHECK_MAX_COUNT];
    carom_body_id bodies[CHECK_MAX_COUNT];
    carom_vehicle_id vehicles[CHECK_MAX_COUNT];
    for (size_t i = 0; i < run->count; i++) {
        const carom_wheel_def wheel = random_quarter_car(&run->random, &cars[i]);
        const uint32_t count = 1 + random_below(&run->random, 4);
        def.position.y = wheel.radius + wheel.travel - cars[i].compression;
        def.linear_velocity = narrow(cars[i].velocity);
        bodies[i] = add_body(w, def, NULL, (float)(cars[i].mass * count));
        vehicles[i] = add_vehicle(w, bodies[i], wheel, count);
        for (uint32_t k = 0; k < count; k++)
            check_that(run, i, "the torques are set",
                       carom_vehicle_set_wheel_torque(w.world, vehicles[i], k, (float)cars[i].drive_torque,
                                                      (float)cars[i].brake_torque) == CAROM_OK);
    }
    small_world_step(w, SMALL_WORLD_STEP, STEPS);
    for (size_t i = 0; i < run->count; i++) {
        const ref_quarter_car expected = ref_advance_quarter_car(cars[i], STEPS * SMALL_WORLD_STEP);
        carom_body_state state = {0};
        check_that(run, i, "the chassis is read", carom_body_get_state(w.world, bodies[i], &state) == CAROM_OK);
        check_near_vec3(run, i, "velocity", state.linear_velocity, expected.velocity, speed_tolerance);
        check_near(run, i, "spin", first_wheel(w, i, vehicles[i]).spin, expected.spin,
                   tread_tolerance / expected.radius);
    }
    small_world_close(w);
}
