/* Creating, changing, drawing and destroying vehicles, and bad input. */
#include "kit.h"
#include "kit/counting_allocator.h"
#include "snapshot/kit.h"

#define REFUSED(call, words) HOLDS((call) == CAROM_INVALID_ARGUMENT && last_error_has(words))

Test(vehicle_api, is_listed_read_back_changed_and_destroyed_with_its_chassis)
{
    carom_world *const world = road_world(ROAD);
    blueprint plan = default_car();
    plan.def.user_data = 7;
    const car gone = build(world, parked(plan, (vec){9, 0, 0}, UNTURNED)), c = build(world, plan);
    run(world, 60);
    OK(carom_body_destroy(world, gone.chassis.id));
    carom_vehicle_def def;
    EQUAL(carom_vehicle_get_def(world, gone.id, &def), CAROM_STALE_ID);
    carom_vehicle_id listed[2];
    size_t count = 0;
    OK(carom_world_get_vehicles(world, listed, 2, &count));
    HOLDS(count == 1 && listed[0].bits == c.id.bits);
    OK(carom_vehicle_get_def(world, c.id, &def));
    HOLDS(def.size == sizeof def && def.user_data == 7 && def.chassis.bits == c.chassis.id.bits);
    OK(carom_vehicle_set_def(world, c.id, &def));
    HOLDS(is_asleep(c.chassis));
    for (uint32_t i = 0; i < 4; i++) {
        carom_wheel_def wheel;
        OK(carom_vehicle_get_wheel_def(world, c.id, i, &wheel));
        EQUAL(wheel.position.z, plan.wheels[i].position.z);
        wheel.radius += 0.1f;
        OK(carom_vehicle_set_wheel_def(world, c.id, i, &wheel));
    }
    run(world, 180);
    NEAR(position(c.chassis).y, RIDE_HEIGHT + 0.1, 1e-3);

    DRIVE(c, .gear = 5, .steer = 0.5f);
    def.gearbox.gear_count = 2;
    OK(carom_vehicle_set_def(world, c.id, &def));
    carom_vehicle_input input;
    OK(carom_vehicle_get_input(world, c.id, &input));
    HOLDS(input.gear == 2 && input.steer == 0.5f && input.size == sizeof input);
    carom_world_destroy(world);
}

Test(vehicle_api, does_nothing_while_its_chassis_is_not_dynamic)
{
    FOR(motion, CAROM_STATIC, CAROM_KINEMATIC)
    {
        carom_world *const world = road_world(ROAD);
        const car c = build(world, default_car());
        DRIVE(c, .throttle = 1);
        OK(carom_body_set_motion(world, c.chassis.id, (carom_motion)motion));
        run(world, 30);
        EQUAL(speed(c.chassis), 0);
        OK(carom_body_set_motion(world, c.chassis.id, CAROM_DYNAMIC));
        run(world, 120);
        AT_LEAST(forward_speed(c), 5);
        carom_world_destroy(world);
    }
}

Test(vehicle_api, stays_where_it_respawns_once_it_is_reset)
{
    carom_world *const world = road_world(ROAD);
    const car c = build(world, rolling(default_car(), 30));
    run(world, 10);
    OK(carom_body_set_linear_velocity(world, c.chassis.id, (carom_vec3){0}));
    OK(carom_vehicle_reset(world, c.id));
    const vec start = position(c.chassis);
    run(world, 60);
    NEAR_VEC(position(c.chassis), start, 0.01);
    OK(carom_vehicle_destroy(world, c.id));
    EQUAL(carom_vehicle_reset(world, c.id), CAROM_STALE_ID);
    carom_world_destroy(world);
}

static void add_wheel_height(void *context, carom_vehicle_id vehicle, const carom_wheel_def *def,
                             const carom_wheel_state *state)
{
    *(double *)context += vehicle.bits ? state->position.y / def->radius : 0;
}

Test(vehicle_api, wheels_are_drawn_where_they_stand_and_turn_as_they_roll)
{
    carom_world *const world = road_world(ROAD);
    const car c = build(world, rolling(default_car(), 3));
    run(world, 60);
    const vec top = ref_rotate(widen_turn(wheel_of(c, 0).rotation), Y_AXIS);
    NEAR(remainder(atan2(top.z, top.y) - position(c.chassis).z / WHEEL_RADIUS, 2 * PI), 0, 0.03);
    double count = 0;
    carom_drawer drawer = carom_drawer_default();
    drawer.context = &count;
    drawer.wheel = add_wheel_height;
    OK(carom_world_draw(world, &drawer));
    NEAR(count, 4, 0.01);
    drawer.low.x = 0;
    OK(carom_world_draw(world, &drawer));
    NEAR(count, 6, 0.01);
    carom_world_destroy(world);
}

#define FIELD(owner, member)                   \
    {                                          \
        &plan.owner.member, #owner "." #member \
    }

Test(vehicle_api, each_bad_setting_is_named_and_changes_nothing)
{
    carom_world *const world = road_world(ROAD);
    const car c = build(world, default_tank());
    blueprint plan, good = default_car();
    good.def.chassis = add_part(world, good.chassis).id;
    const snapshot before = save(world);
    const struct {
        float *value;
        const char *name;
    } fields[] = {FIELD(def, max_steer_angle),
                  FIELD(def, ackermann),
                  FIELD(def, engine.max_torque),
                  FIELD(def, engine.idle_speed),
                  FIELD(def, engine.max_speed),
                  FIELD(def, engine.inertia),
                  FIELD(def, engine.drag_torque),
                  FIELD(def, engine.torque_curve[7]),
                  FIELD(def, gearbox.ratios[4]),
                  FIELD(def, gearbox.reverse_ratio),
                  FIELD(def, gearbox.final_drive),
                  FIELD(def, gearbox.clutch_torque),
                  FIELD(def, gearbox.shift_up),
                  FIELD(def, gearbox.shift_down),
                  FIELD(def, gearbox.shift_time),
                  FIELD(def, track_steer_speed),
                  FIELD(def, track_steer_torque),
                  FIELD(def, max_lean),
                  FIELD(def, balance_torque),
                  FIELD(wheels[2], position.y),
                  FIELD(wheels[2], radius),
                  FIELD(wheels[2], width),
                  FIELD(wheels[2], inertia),
                  FIELD(wheels[2], travel),
                  FIELD(wheels[2], preload),
                  FIELD(wheels[2], frequency),
                  FIELD(wheels[2], damping_ratio),
                  FIELD(wheels[2], anti_roll),
                  FIELD(wheels[2], rolling_resistance),
                  FIELD(wheels[2], along.peak_friction),
                  FIELD(wheels[2], along.peak_slip),
                  FIELD(wheels[2], across.sliding_friction),
                  FIELD(wheels[2], across.sliding_slip),
                  FIELD(wheels[2], brake_torque),
                  FIELD(wheels[2], handbrake_torque),
                  FIELD(wheels[2], steering),
                  FIELD(wheels[2], drive_share),
                  FIELD(wheels[2], limited_slip),
                  FIELD(wheels[2], locking_torque)};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) FOR(bad, -1e30, INFINITY, 0)
        {
            in_case("%s", fields[i].name);
            plan = good;
            *fields[i].value = bad ? (float)bad : NAN;
            REFUSED(carom_vehicle_create(world, &plan.def, plan.wheels, 4, NULL), fields[i].name);
        }
    in_case("the rest");
    plan = good;
    REFUSED(carom_vehicle_create(world, &plan.def, plan.wheels, 0, NULL), "wheel_count");
    REFUSED(carom_vehicle_create(world, &plan.def, plan.wheels, CAROM_MAX_WHEELS + 1, NULL), "wheel_count");
    REFUSED(carom_vehicle_create(world, &plan.def, plan.wheels, 5, NULL), "wheels[4].size");
    REFUSED(carom_vehicle_create(world, &plan.def, NULL, 4, NULL), "wheels");
    REFUSED(carom_vehicle_create(world, NULL, plan.wheels, 4, NULL), "def");
    REFUSED(carom_vehicle_set_def(world, c.id, &plan.def), "cannot change");
    plan.def.kind = CAROM_TRACKED_VEHICLE;
    REFUSED(carom_vehicle_create(world, &plan.def, plan.wheels, 3, NULL), "even number");
    plan.def.up = plan.def.forward;
    REFUSED(carom_vehicle_create(world, &plan.def, plan.wheels, 4, NULL), "perpendicular");
    plan = good;
    plan.def.chassis = c.chassis.id;
    REFUSED(carom_vehicle_create(world, &plan.def, plan.wheels, 4, NULL), "already has");
    plan.def.chassis.bits = 0;
    EQUAL(carom_vehicle_create(world, &plan.def, plan.wheels, 4, NULL), CAROM_STALE_ID);
    plan.wheels[0].radius = 1;
    REFUSED(carom_vehicle_set_wheel_def(world, c.id, 0, plan.wheels), "one radius");
    REFUSED(carom_vehicle_set_wheel_torque(world, c.id, 10, 0, 0), "wheel");
    REFUSED(carom_vehicle_set_wheel_torque(world, c.id, 0, NAN, 0), "drive");
    REFUSED(carom_vehicle_set_wheel_torque(world, c.id, 0, 5, -1), "brake");
    REFUSED(carom_vehicle_set_input(world, c.id, &(carom_vehicle_input){sizeof(carom_vehicle_input), .steer = 2}),
            "input.steer");
    REFUSED(carom_vehicle_set_input(world, c.id, &(carom_vehicle_input){sizeof(carom_vehicle_input), .gear = 6}),
            "input.gear");
    REFUSED(carom_vehicle_get_state(world, c.id, NULL), "state");
    REFUSED(carom_vehicle_get_wheel_state(world, c.id, 0, NULL), "state");
    REFUSED(carom_vehicle_destroy(NULL, c.id), "world");
    HOLDS(saves_as(world, before));
    free(before.bytes);
    carom_world_destroy(world);
}

Test(vehicle_api, a_lack_of_memory_loses_nothing)
{
    for (size_t failing = 1, requests = 1; failing <= requests; failing++) {
        in_case("request %zu", failing);
        allocation_counts counts = {0};
        carom_world *const world = new_world(&(carom_allocator){&counts, counted_allocate, counted_free});
        add_plane(world, UNTURNED, ROAD);
        blueprint plan = default_car();
        const body chassis = add_part(world, plan.chassis);
        plan.def.chassis = chassis.id;
        const size_t start = counts.requests;
        counts.first_failure = counts.last_failure = start + failing;
        const carom_status status = carom_vehicle_create(world, &plan.def, plan.wheels, 4, NULL);
        if (status == CAROM_OUT_OF_MEMORY) OK(carom_vehicle_create(world, &plan.def, plan.wheels, 4, NULL));
        if (carom_world_step(world, DT) == CAROM_OUT_OF_MEMORY) run(world, 1);
        requests = counts.requests - start;
        counts.last_failure = 0;
        run(world, 120);
        NEAR(position(chassis).y, RIDE_HEIGHT, 1e-3);
        carom_world_destroy(world);
        EQUAL(counts.live_bytes, 0);
    }
}

static float log_uniform(random_source *random, double low, double high)
{
    return (float)exp(any_between(random, log(low), log(high)));
}

/* With no drive, whatever its settings, a vehicle that is thrown at the ground has no more energy than it had. */
Test(vehicle_api, no_settings_make_it_gain_energy)
{
    random_source random = {17};
    FOR_EACH_RATE(rate) for (int trial = 0; trial < 40; trial++)
    {
        in_case("%g Hz, trial %d", rate, trial);
        carom_world *const world = road_world(any_between(&random, 0, 1));
        blueprint plan = parked(trial % 4 ? default_car() : default_tank(), (vec){0, 2, 0},
                                turn_about(any_direction(&random, 1), 0.5));
        plan.chassis.mass = log_uniform(&random, 1, 1e5);
        plan.chassis.v = (vec){any_between(&random, -10, 10), 0, 0};
        for (carom_wheel_def *w = plan.wheels; w < plan.wheels + plan.wheel_count; w++) {
            w->inertia = log_uniform(&random, 1e-6, 0.01) * (float)plan.chassis.mass;
            w->frequency = log_uniform(&random, 0.3, 30);
            w->damping_ratio = log_uniform(&random, 0.02, 20);
            w->travel = log_uniform(&random, 0.001, 0.6);
            w->anti_roll = log_uniform(&random, 0.01, 5);
            w->width = log_uniform(&random, 0.01, 0.66);
            w->along.peak_slip = w->across.peak_slip = log_uniform(&random, 1e-4, 0.5);
        }
        const car c = build(world, plan);
        DRIVE(c, .brake = (float)(trial % 2));
        const double start = energy(world);
        for (int i = 0; i < 4 * rate; i++) {
            run_for(world, rate, 1 / rate);
            if (!AT_MOST(energy(world), 1.01 * start)) break;
        }
        carom_world_destroy(world);
    }
}

static float low_or_high(random_source *random, float low, float usual, float high)
{
    const uint32_t which = random_below(random, 4);
    return which == 0 ? low : which == 1 ? high : usual;
}

/* Such a vehicle may run away, but it leaves nothing that is not finite, which a restore would refuse. */
Test(vehicle_api, settings_at_their_limits_leave_a_world_that_can_be_saved)
{
    random_source random = {5};
    for (int trial = 0; trial < 300; trial++) {
        in_case("trial %d", trial);
        carom_world *const world = road_world(low_or_high(&random, 0, 1, 1e6f));
        blueprint plan = trial % 3 == 0 ? default_car() : trial % 3 == 1 ? default_tank() : default_bike();
        plan.chassis.mass = low_or_high(&random, 1e-9f, 1000, 1e15f);
        plan.def.engine.inertia = low_or_high(&random, 1e-9f, 1, 1e9f);
        plan.def.engine.idle_speed = low_or_high(&random, 0, 90, 340);
        plan.def.engine.max_torque = low_or_high(&random, 0, 300, 1e9f);
        plan.def.gearbox.clutch_torque = low_or_high(&random, 0, 300, 1e9f);
        plan.def.gearbox.final_drive = low_or_high(&random, 1e-3f, 3, 1e3f);
        plan.def.max_steer_angle = plan.def.max_lean = low_or_high(&random, 0, 0.5f, 1.5f);
        const float radius = low_or_high(&random, 1e-3f, 0.3f, 1e3f);
        for (carom_wheel_def *w = plan.wheels; w < plan.wheels + plan.wheel_count; w++) {
            w->radius = radius;
            w->width = low_or_high(&random, 1e-6f, radius, 2 * radius);
            w->inertia = low_or_high(&random, 1e-9f, 1, 1e9f);
            w->travel = low_or_high(&random, 0, 0.3f, 1e3f);
            w->frequency = low_or_high(&random, 0, 2, 100);
            w->damping_ratio = low_or_high(&random, 0, 1, 100);
            w->locking_torque = low_or_high(&random, 0, 0, 1e9f);
            w->along = (carom_slip_curve){low_or_high(&random, 0, 1, 100), low_or_high(&random, 0, 0.1f, 10), 0, 11};
        }
        const car c = build(world, plan);
        OK(carom_vehicle_set_wheel_torque(world, c.id, 0, low_or_high(&random, -1e9f, 0, 1e9f), 0));
        DRIVE(c, .throttle = 1, .steer = 1);
        for (int step = 0; step < 20; step++) OK(carom_world_step(world, low_or_high(&random, 1e-8f, DT, 1)));
        const snapshot saved = save(world);
        EQUAL(carom_world_restore(world, saved.bytes, saved.size, CAROM_UNTRUSTED, NULL, 0), CAROM_OK);
        free(saved.bytes);
        carom_world_destroy(world);
    }
}
