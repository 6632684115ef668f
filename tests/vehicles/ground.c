/* Wheels on seams, kerbs, gaps, every kind of shape, and ground that moves. */
#include "kit.h"

Test(vehicle_ground, tracks_straight_over_seams_at_80_metres_a_second)
{
    FOR_EACH_RATE(rate) FOR(kind, MESH_GROUND, FIELD_GROUND, TWO_FIELDS, BOX_TILES, HULL_TILES, MESH_TILES)
    {
        in_case("%g Hz, ground %g", rate, kind);
        carom_world *const world = sleepy_world(G);
        add_ground(world, (int)kind, kind >= BOX_TILES ? 30 : 200, 130, UNTURNED, 0, ROAD);
        const ref_quat turn = turn_about(Y_AXIS, 0.3);
        const vec way = ref_rotate(turn, Z_AXIS);
        const car c = build(world, parked(rolling(default_car(), 80), ref_scale(way, -120), turn));
        for (int i = 0; i < 3 * rate; i++) {
            run_for(world, rate, 1 / rate);
            for (uint32_t wheel = 0; wheel < 4 && i > 0; wheel++)
                NEAR(wheel_of(c, wheel).load, CAR_MASS * G / 4, 0.02 * CAR_MASS * G / 4);
        }
        NEAR(ref_cross(position(c.chassis), way).y, 0, 0.01);
        NEAR(heading(c), 0.3, 1e-4);
        NEAR(speed(c.chassis), 80 - 3 * 0.015 * G, 0.05);
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, climbs_a_kerb_and_is_not_thrown_by_it_at_speed)
{
    FOR_EACH_RATE(rate) FOR(kind, A_BOX, A_HULL, A_MESH) FOR(v, 1.5, 10, 30) FOR(start, 4, 4.13, 4.31)
    {
        in_case("%g Hz, kind %g, %g m/s, from %g m", rate, kind, v, start);
        carom_world *const world = road_world(ROAD);
        ADD_SHAPE(world, block((int)kind, (vec){10, 0.15, 100}), .motion = CAROM_STATIC, .at = {0, 0, start + 100},
                  .mu = ROAD);
        const car c = build(world, rolling(default_car(), v));
        double highest = 0;
        for (int i = 0; i < (2 + 9 / v) * rate; i++) {
            cruise(c, rate, 1 / rate, v, 0);
            highest = fmax(highest, position(c.chassis).y);
            /* A ray would let the wheel's front sink into the kerb. A cast sees it within a step. */
            const carom_pos hub = wheel_of(c, 0).position;
            if (v < 2) AT_LEAST(hypot(fmax(start - hub.z, 0), hub.y - 0.15), WHEEL_RADIUS - v / rate);
        }
        NEAR(wheel_of(c, 3).point.y, 0.15, 1e-3);
        AT_MOST(highest, RIDE_HEIGHT + 0.15 + 0.1);
        AT_LEAST(forward_speed(c), 0.8 * v);
        NEAR(heading(c), 0, 0.02);
        carom_world_destroy(world);
    }
}

/* Its wheels meet the step before its chassis does, and are found deep in their bump stops. */
Test(vehicle_ground, a_tall_step_does_not_throw_a_car_with_open_wheels)
{
    FOR_EACH_RATE(rate) FOR(height, 0.42, 0.5, 0.58, 0.66)
    {
        in_case("%g Hz, %g m", rate, height);
        carom_world *const world = road_world(ROAD);
        ADD(world, box(10, height, 10), .motion = CAROM_STATIC, .at = {0, 0, 12.5}, .mu = ROAD);
        blueprint plan = rolling(default_car(), 3);
        plan.chassis.shape = box(0.7, 0.25, 1.2);
        const car c = build(world, plan);
        DRIVE(c, .clutch = 1);
        for (int i = 0; i < 2 * rate; i++) {
            run_for(world, rate, 1 / rate);
            if (!AT_MOST(velocity(c.chassis).y, 2)) break;
        }
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, a_wheel_bridges_a_gap_as_its_circle_says)
{
    FOR_EACH_RATE(rate) FOR(kind, A_BOX, A_HULL, A_MESH)
    {
        in_case("%g Hz, kind %g", rate, kind);
        carom_world *const world = sleepy_world(G);
        FOR(side, -1, 1)
        ADD_SHAPE(world, block((int)kind, (vec){10, 1, 10}), .motion = CAROM_STATIC, .at = {0, -1, side * 10.15},
                  .mu = ROAD);
        const car c = build(world, parked(default_car(), (vec){0, 0, -3}, UNTURNED));
        double lowest = INFINITY;
        for (int i = 0; i < 12 * rate; i++) {
            cruise(c, rate, 1 / rate, 0.8, 0);
            if (i > rate) lowest = fmin(lowest, wheel_of(c, 0).position.y);
        }
        NEAR(lowest, sqrt(WHEEL_RADIUS * WHEEL_RADIUS - 0.15 * 0.15), 0.012);
        AT_LEAST(position(c.chassis).z, 2);
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, rests_on_every_kind_of_shape)
{
    FOR_EVERY_KIND(kind)
    {
        in_case("kind %g", kind);
        carom_world *const world = sleepy_world(G);
        body posts[4];
        for (uint32_t i = 0; i < 4; i++)
            posts[i] =
                ADD_SHAPE(world, shape_of_kind((int)kind, 0.5), .motion = CAROM_STATIC, .turn = turn_about(X_AXIS, PI),
                          .mu = ROAD, .at = {(i % 2 ? -TRACK : TRACK) / 2, -0.5, (i < 2 ? WHEELBASE : -WHEELBASE) / 2});
        const car c = build(world, default_car());
        DRIVE(c, .brake = 1);
        run(world, 120);
        NEAR(position(c.chassis).y, RIDE_HEIGHT, 1e-3);
        for (uint32_t i = 0; i < 4; i++) HOLDS(wheel_of(c, i).collider.bits == posts[i].collider.bits);
        HOLDS(is_asleep(c.chassis));
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, stays_parked_on_a_ferry_that_sails_and_turns)
{
    FOR_EACH_RATE(rate) FOR(motion, CAROM_KINEMATIC, CAROM_DYNAMIC) FOR(turning, 0, 0.2)
    {
        in_case("%g Hz, motion %g, %g rad/s", rate, motion, turning);
        carom_world *const world = sleepy_world(G);
        const body ferry = ADD(world, box(8, 1, 15), .motion = (carom_motion)motion, .at = {0, -1, 0}, .mass = 2e5,
                               .mu = ROAD, .locks = CAROM_LOCK_LINEAR_Y | CAROM_LOCK_ANGULAR_X | CAROM_LOCK_ANGULAR_Z);
        const car c = build(world, parked(default_car(), (vec){4, 0, 5}, turn_about(Y_AXIS, 1)));
        DRIVE(c, .handbrake = 1);
        run_for(world, rate, 2);
        HOLDS(is_asleep(c.chassis) == (motion == CAROM_KINEMATIC));
        vec aboard[2];
        for (int i = 1; i <= 3 * rate; i++) {
            const float share = (float)(i / (3 * rate));
            OK(carom_body_set_velocity(world, ferry.id, (carom_vec3){3 * share, 0, 4 * share},
                                       (carom_vec3){0, (float)turning * share, 0}));
            run_for(world, rate, 1 / rate);
        }
        for (size_t i = 0; i < 2; i++) {
            run_for(world, rate, i ? 30 : 4);
            aboard[i] = ref_unrotate(rotation(ferry), ref_sub(position(c.chassis), position(ferry)));
        }
        NEAR_VEC(aboard[0], ((vec){4, 1 + RIDE_HEIGHT, 5}), 0.03);
        NEAR_VEC(aboard[1], aboard[0], 1e-3);
        NEAR(state_of_car(c).speed, 0, 0.01);
        if (motion == CAROM_KINEMATIC) {
            for (int i = (int)(3 * rate); i-- > 0;) {
                const float share = (float)(i / (3 * rate));
                OK(carom_body_set_velocity(world, ferry.id, (carom_vec3){3 * share, 0, 4 * share},
                                           (carom_vec3){0, (float)turning * share, 0}));
                run_for(world, rate, 1 / rate);
            }
            run_for(world, rate, 4);
            HOLDS(is_asleep(c.chassis));
        }
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, spins_the_drums_of_a_rolling_road_and_keeps_its_height)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = sleepy_world(G);
        body drums[2];
        for (int i = 0; i < 2; i++) {
            carom_shape *drum;
            OK(carom_shape_create_cylinder(NULL, 0.5f, 1.5f, &drum));
            drums[i] =
                ADD_SHAPE(world, drum, .at = {0, -0.5, (i - 0.5) * WHEELBASE}, .turn = turn_about(Z_AXIS, PI / 2),
                          .mass = 1000, .mu = ROAD, .locks = 63 & ~(uint32_t)CAROM_LOCK_ANGULAR_X);
        }
        blueprint plan = default_car();
        plan.chassis.locks = 63 & ~(uint32_t)CAROM_LOCK_LINEAR_Y;
        const car c = build(world, plan);
        DRIVE(c, .throttle = 1);
        run_for(world, rate, 8);
        AT_MOST(spin(drums[0]).x, -30);
        NEAR(-0.5 * spin(drums[1]).x, wheel_of(c, 0).spin * WHEEL_RADIUS, 0.5);
        NEAR(position(c.chassis).y, RIDE_HEIGHT, 0.005);
        NEAR(total_load(c), CAR_MASS * G, 0.02 * CAR_MASS * G);
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, pushes_back_on_a_raft_and_keeps_their_momentum)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = road_world(0);
        const body raft = ADD(world, box(3, 0.2, 20), .at = {0, 0.2, 0}, .mass = 1000, .mu = ROAD);
        carom_collider_def slick = def_of_collider(raft);
        slick.friction_mix = CAROM_MIX_MINIMUM;
        OK(carom_collider_set_def(world, raft.collider, &slick));
        const car c = build(world, parked(default_car(), (vec){0, 0.4, -10}, UNTURNED));
        DRIVE(c, .throttle = 0.5f);
        run_for(world, rate, 2.5);
        AT_MOST(velocity(raft).z, -3);
        NEAR(momentum(raft).z + momentum(c.chassis).z, 0, 2);
        NEAR(state_of_car(c).speed, velocity(c.chassis).z - velocity(raft).z, 0.2);
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, its_weight_sinks_a_barge_by_what_it_displaces)
{
    FOR_EACH_RATE(rate)
    {
        in_case("%g Hz", rate);
        carom_world *const world = sleepy_world(G);
        const carom_fluid_def sea = carom_fluid_def_default();
        OK(carom_fluid_create(world, &sea, NULL));
        const body barge = ADD(world, box(2, 0.5, 3), .at = {0, 0.4, 0}, .mass = 2400, .mu = ROAD);
        const car c = build(world, parked(default_car(), (vec){0, 0.9, 0}, UNTURNED));
        DRIVE(c, .brake = 1);
        run_for(world, rate, 20);
        NEAR(-bottom(barge), (2400 + CAR_MASS) / 24000, 2e-3);
        HOLDS(is_asleep(barge) && is_asleep(c.chassis));
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, drives_over_light_planks_without_flinging_them)
{
    FOR_EACH_RATE(rate) FOR(plank_mass, 2, 20)
    {
        in_case("%g Hz, %g kg", rate, plank_mass);
        carom_world *const world = road_world(ROAD);
        body planks[6];
        for (int i = 0; i < 6; i++)
            planks[i] = ADD(world, box(1.5, 0.025, 0.2), .at = {0, 0.025, 4 + 0.9 * i}, .mass = plank_mass, .mu = ROAD);
        const car c = build(world, default_car());
        run_for(world, rate, 1);
        for (int step = 0; step < 8 * rate; step++) {
            cruise(c, rate, 1 / rate, 2, 0);
            for (int i = 0; i < 6; i++) {
                AT_MOST(speed(planks[i]), 4);
                AT_LEAST(position(planks[i]).y, 0);
            }
        }
        AT_LEAST(position(c.chassis).z, 11);
        carom_world_destroy(world);
    }
}

Test(vehicle_ground, takes_a_mesh_s_own_material_and_ignores_what_is_filtered_out)
{
    carom_world *const world = sleepy_world(G);
    carom_material ice = carom_material_default();
    ice.friction = 0.05f;
    carom_height_field_def field = carom_height_field_def_default();
    field.count_x = field.count_z = 2;
    field.spacing_x = field.spacing_z = 400;
    field.heights = (const float[4]){0};
    field.materials = &ice;
    field.material_count = 1;
    field.material_indices = (const uint16_t[1]){0};
    carom_shape *shape;
    OK(carom_shape_create_height_field(NULL, &field, &shape));
    ADD_SHAPE(world, shape, .motion = CAROM_STATIC, .at = {-300, 0, -100}, .mu = ROAD);
    flagged(ADD(world, box(50, 0.1, 50), .motion = CAROM_STATIC), CAROM_COLLIDER_SENSOR);
    const body grass = ADD(world, box(50, 0.08, 50), .motion = CAROM_STATIC);
    carom_collider_def def = def_of_collider(grass);
    def.category = 2;
    OK(carom_collider_set_def(world, grass.collider, &def));
    blueprint plan = rolling(default_car(), 10);
    plan.def.mask = 1;
    const car c = build(world, plan);
    DRIVE(c, .brake = 1);
    run(world, 120);
    NEAR(forward_speed(c), 10 - 2 * 1.5 * 0.05 * G, 0.02);
    NEAR(wheel_of(c, 0).point.y, 0, 1e-3);
    EQUAL(wheel_of(c, 0).triangle, 1);
    carom_world_destroy(world);
}

Test(vehicle_ground, drives_the_same_far_from_the_origin_and_with_other_axes)
{
    vec ends[3];
    for (int i = 0; i < 3; i++) {
        carom_world *const world = sleepy_world(G);
        const vec origin = i == 1 ? (vec){9e8, -3e8, 5e8} : ZERO;
        ADD(world, box(200, 1, 200), .motion = CAROM_STATIC, .at = along(origin, Y_AXIS, -1), .mu = ROAD);
        blueprint plan = parked(default_car(), origin, UNTURNED);
        if (i == 2) { /* x is forward, and z up */
            plan.chassis.turn = (ref_quat){-0.5, -0.5, -0.5, 0.5};
            plan.chassis.shape = box(2.1, 0.85, 0.25);
            plan.def.forward = (carom_vec3){1, 0, 0};
            plan.def.up = (carom_vec3){0, 0, 1};
            for (carom_wheel_def *w = plan.wheels; w < plan.wheels + 4; w++)
                w->position = (carom_vec3){w->position.z, w->position.x, w->position.y};
        }
        const car c = build(world, plan);
        DRIVE(c, .throttle = 0.6f, .steer = 0.2f);
        run(world, 240);
        ends[i] = ref_sub(position(c.chassis), origin);
        NEAR_VEC(ends[i], ends[0], 0.01);
        carom_world_destroy(world);
    }
    AT_MOST(ends[0].x, -3);
}
