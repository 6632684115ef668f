/* How the world sees a mover, how long its body lasts, and what it reports. */
#include "kit.h"

static carom_hit ray_hit(const walker *w, vec from, vec translation)
{
    carom_hit hit;
    OK(carom_world_cast_rays(w->world, &(carom_ray){place(from), narrow(translation), 0}, 1, NULL, &hit));
    return hit;
}

static size_t body_count(const walker *w)
{
    size_t count;
    OK(carom_world_get_bodies(w->world, NULL, 0, &count));
    return count;
}

Test(mover_presence, a_ray_hits_it_unless_that_starts_inside_it)
{
    walker w = walker_on_floor();
    walk(&w, 2, 0, 30);
    const carom_hit hit = ray_hit(&w, (vec){5, 1, 0}, (vec){-9, 0, 0});
    HOLDS(hit.body.bits == w.mover.body.bits);
    NEAR(hit.point.x, 1 + RADIUS, GAP);
    HOLDS(ray_hit(&w, (vec){1, 1.6, 0}, (vec){3, -3, 0}).body.bits == w.mover.ground_body.bits);
    finish(&w);
}

Test(mover_presence, a_sensor_sees_it_enter_and_leave)
{
    walker w = walker_on_floor();
    const body gate = add_block(&w, 0, (vec){1, 0.1, -9}, (vec){2, 3, 9});
    carom_collider_def sensor = carom_collider_def_default();
    OK(carom_collider_get_def(w.world, gate.collider, &sensor));
    sensor.flags = CAROM_COLLIDER_SENSOR;
    OK(carom_collider_set_def(w.world, gate.collider, &sensor));
    /* Passing a loose body changes what its body collides with, which the sensor must not notice. */
    ADD(w.world, ball(0.05), .at = {1.5, 0.05 - 0.001, 0.45});
    uint32_t events = 0;
    for (int move = 0; move < 60; move++) {
        walk(&w, 3, 0, 1);
        events += stats_of(w.world).event_count;
    }
    EQUAL(events, 2);
    finish(&w);
}

Test(mover_presence, two_that_walk_at_each_other_do_not_pass_through)
{
    FOR(together, 0, 1) FOR(pace, 1, 5, 12)
    {
        in_case("in one call %g, %g m/s", together, pace);
        walker w = walker_on_floor();
        carom_mover pair[2] = {w.mover, carom_mover_default()};
        pair[1].position = (carom_pos){2, HALF, 0};
        for (int i = 0; i < 90; i++) {
            pair[0].velocity.x = (float)pace;
            pair[1].velocity.x = (float)-pace;
            if (together) OK(carom_mover_move_many(w.world, &w.def, pair, 2, DT));
            for (int k = 0; k < 2 && !together; k++) OK(carom_mover_move(w.world, &w.def, &pair[k], DT));
            run(w.world, 1);
            AT_LEAST(pair[1].position.x - pair[0].position.x, 2 * RADIUS - (together ? pace * DT : 0) - GAP);
        }
        NEAR(pair[1].position.x - pair[0].position.x, 2 * RADIUS, 0.02);
        NEAR(pair[0].position.x, 1 - RADIUS, 0.25);
        NEAR(pair[0].position.y, HALF, GAP);
        finish(&w);
    }
}

Test(mover_presence, the_body_that_it_made_ends_with_a_step_that_it_sits_out)
{
    walker w = walker_on_floor();
    const carom_body_id first = w.mover.body;
    walk(&w, 1, 0, 5);
    HOLDS(w.mover.body.bits == first.bits && carom_body_exists(w.world, first));
    run(w.world, 1);
    HOLDS(!carom_body_exists(w.world, first));
    EQUAL(ray_hit(&w, (vec){5, 1, 0}, (vec){-9, 0, 0}).collider.bits, 0);
    walk(&w, 1, 0, 55);
    HOLDS(carom_body_exists(w.world, w.mover.body));
    NEAR_VEC(feet(&w), X_AXIS, GAP);
    finish(&w);
}

Test(mover_presence, a_teleport_leaves_nothing_behind_and_flings_nothing)
{
    FOR_EITHER_BODY(kind) FOR(distance, 0.1, 0.8, 20) FOR(resets, 0, 1)
    {
        in_case("body %g, %g m, reset %g", kind, distance, resets);
        walker w = walker_on_floor();
        choose_body(&w, kind);
        const body crate = ADD(w.world, cube(0.3), .at = {10, 0.3, 0}, .mass = 10);
        const size_t count = body_count(&w);
        const carom_body_id own = w.mover.body;
        if (resets) w.mover = carom_mover_default();
        if (kind == USER_BODY) w.mover.body = own;
        w.mover.position = (carom_pos){distance, HALF, 0};
        play(&w, 0, 0, 0.5);
        NEAR_VEC(feet(&w), ((vec){distance, 0, 0}), GAP);
        NEAR_VEC(position(body_of(&w)), ((vec){distance, HALF, 0}), 2 * GAP);
        AT_MOST(speed(crate), 0.01);
        HOLDS(body_count(&w) == count);
        finish(&w);
    }
}

Test(mover_presence, its_body_crouches_with_it_and_leaves_room_to_stand_up)
{
    walker w = walker_on_floor();
    carom_shape *const low = shape_of(capsule(RADIUS, 0.1));
    w.def.shape = low;
    w.mover.position.y -= 0.5;
    walk(&w, 1, 0, 30);
    NEAR(w.mover.position.y, 0.4, GAP);
    EQUAL(ray_hit(&w, (vec){5, 1, 0}, (vec){-9, 0, 0}).collider.bits, 0);
    carom_probe standing = carom_probe_default();
    standing.shape = w.def.shape = w.shape;
    w.mover.position.y += 0.5;
    standing.position = w.mover.position;
    size_t count;
    OK(carom_world_overlap_shape(w.world, &standing, NULL, NULL, 0, &count));
    HOLDS(count == 0);
    walk(&w, 1, 0, 30);
    EQUAL(w.airborne, 0);
    NEAR_VEC(feet(&w), X_AXIS, GAP);
    HOLDS(ray_hit(&w, (vec){5, 1, 0}, (vec){-9, 0, 0}).body.bits == w.mover.body.bits);
    carom_shape_release(low);
    finish(&w);
}

/* A game may move at its frame rate and step at another. */
Test(mover_presence, rides_and_walks_whatever_the_ratio_of_moves_to_steps)
{
    FOR_EITHER_BODY(kind) FOR(moves, 1, 3) FOR(steps, 1, 2)
    {
        in_case("body %g, %g moves to %g steps", kind, moves, steps);
        walker w = walker_at(ZERO);
        const body raft = ADD(w.world, box(9, 0.2, 9), CAROM_KINEMATIC, {0, -0.2, 0}, {3, 1, 0});
        choose_body(&w, kind);
        for (int frame = 0; frame < 60; frame++) {
            w.mover.velocity.z = 2;
            for (int i = 0; i < moves; i++) OK(carom_mover_move(w.world, &w.def, &w.mover, DT / (float)moves));
            for (int i = 0; i < steps; i++) OK(carom_world_step(w.world, DT / (float)steps));
        }
        NEAR_VEC(ref_sub(feet(&w), position(raft)), ((vec){0, 0.2, 2}), 0.05);
        EQUAL(w.mover.footing, CAROM_STANDING);
        finish(&w);
    }
}

static void expect_touch(const walker *w, body touched, vec normal, double friction)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < w->mover.touch_count; i++) {
        const carom_mover_touch *const touch = &w->mover.touches[i];
        if (touch->party.collider.bits != touched.collider.bits) continue;
        count++;
        HOLDS(touch->party.body.bits == touched.id.bits);
        NEAR_VEC(widen(touch->normal), normal, 1e-3);
        NEAR(touch->friction, friction, 1e-6);
    }
    EQUAL(count, 1);
}

Test(mover_presence, lists_the_walls_ceiling_and_ground_that_it_touched)
{
    walker w = walker_at(ZERO);
    const body floor = ADD_FLOOR(w.world, 20, .mu = 0.7);
    const body east = add_block(&w, 1, (vec){1, 0, -9}, (vec){2, 3, 9});
    const body south = ADD(w.world, box(9, 3, 1), CAROM_STATIC, {0, 0, 2}, .mu = 0.2);
    const body roof = ADD(w.world, box(9, 1, 9), CAROM_STATIC, {0, 2.85, 0}, .mu = 0.9);
    walk(&w, 2, 2, 30);
    EQUAL(w.mover.touch_count, 3);
    expect_touch(&w, floor, Y_AXIS, 0.7);
    expect_touch(&w, east, (vec){-1, 0, 0}, 0.5);
    expect_touch(&w, south, (vec){0, 0, -1}, 0.2);
    w.mover.velocity.y = 5;
    walk(&w, 0, 0, 1);
    expect_touch(&w, roof, (vec){0, -1, 0}, 0.9);
    walk(&w, 0, 0, 1);
    EQUAL(w.mover.touch_count, 0);
    finish(&w);
}

Test(mover_presence, a_touch_has_its_triangles_material)
{
    const carom_vec3 corners[] = {{-9, 0, 0}, {0, 0, 9}, {0, 0, -9}, {9, 0, 0}};
    carom_material materials[] = {carom_material_default(), carom_material_default()};
    materials[0].friction = 0.25f;
    materials[1].friction = 0.75f;
    materials[1].restitution = 0.5f;
    carom_mesh_def def = carom_mesh_def_default();
    def.vertices = corners;
    def.vertex_count = 4;
    def.indices = (const uint32_t[]){0, 1, 2, 2, 1, 3};
    def.material_indices = (const uint16_t[]){1, 0};
    def.triangle_count = def.material_count = 2;
    def.materials = materials;
    carom_shape *mesh;
    OK(carom_shape_create_mesh(NULL, &def, &mesh));
    walker w = walker_at((vec){-3, 0, 0});
    const body ground = ADD_SHAPE(w.world, mesh, CAROM_STATIC);
    for (uint32_t triangle = 0; triangle < 2; triangle++) {
        walk(&w, 4, 0, 30);
        const carom_mover_touch *const touch = &w.mover.touches[0];
        expect_touch(&w, ground, Y_AXIS, materials[1 - triangle].friction);
        HOLDS(touch->triangle == triangle && w.mover.ground_triangle == triangle);
        HOLDS(touch->material_index == 1 - triangle && w.mover.ground_material_index == 1 - triangle);
        EQUAL(touch->restitution, materials[1 - triangle].restitution);
        NEAR(touch->point.x, feet(&w).x, GAP);
    }
    finish(&w);
}

Test(mover_presence, those_that_start_at_one_point_spread_out)
{
    enum { COUNT = 6 };
    FOR(together, 0, 1)
    {
        in_case("in one call %g", together);
        walker w = walker_at(ZERO);
        ADD_FLOOR(w.world, 20, .mu = 0.5);
        carom_mover all[COUNT];
        for (int i = 0; i < COUNT; i++) all[i] = w.mover;
        for (int frame = 0; frame < 60; frame++) {
            if (together) OK(carom_mover_move_many(w.world, &w.def, all, COUNT, DT));
            for (int i = 0; i < COUNT && !together; i++) OK(carom_mover_move(w.world, &w.def, &all[i], DT));
            run(w.world, 1);
        }
        for (int i = 0; i < COUNT; i++) {
            const carom_pos at = all[i].position;
            NEAR(at.y, HALF, GAP);
            for (int k = 0; k < i; k++)
                BETWEEN(hypot(at.x - all[k].position.x, at.z - all[k].position.z), 2 * RADIUS - GAP, 3);
        }
        finish(&w);
    }
}

Test(mover_presence, walks_on_with_another_standing_on_its_head)
{
    walker w = walker_on_floor();
    carom_mover rider = carom_mover_default();
    rider.position = (carom_pos){0.05, 3, 0};
    for (int frame = 0; frame < 120; frame++) {
        w.mover.velocity.x = frame < 60 ? 0 : 1;
        OK(carom_mover_move(w.world, &w.def, &w.mover, DT));
        OK(carom_mover_move(w.world, &w.def, &rider, DT));
        run(w.world, 1);
    }
    NEAR_VEC(feet(&w), X_AXIS, 0.02);
    HOLDS(rider.ground_body.bits == w.mover.body.bits);
    NEAR(rider.position.x, 1.05, 0.02);
    NEAR(rider.position.y, 3 * HALF, 0.02);
    finish(&w);
}
