/* A frame sees a static or sleeping row only if the write to it was noted. So these tests aim every call that changes a
 * world at a level where everything sleeps, and restore before any step has noted the rows for it. */
#include "kit.h"
#include "kit/event_log.h"
#include "kit/ground.h"

#include <stdlib.h>

enum { SITES = 8, BODIES = 3 * SITES, BONES = 3, SEEDS = 2, ROUNDS = 150 };

/* Each site has a base of any class, and two compound bodies on it. The three are joined in a ring. */
typedef struct town {
    carom_world *world;
    random_source random;
    body bodies[BODIES], ground;
    carom_joint_id joints[BODIES];
    carom_ragdoll ragdoll;
    carom_mover mover;
    carom_shape *shapes[2];
} town;

static uint32_t pick(town *l, uint32_t bound) { return random_below(&l->random, bound); }

static carom_collider_def any_collider(town *l)
{
    carom_collider_def def = carom_collider_def_default();
    def.shape = l->shapes[pick(l, 2)];
    def.position = random_vec3(&l->random, -0.1f, 0.1f);
    def.flags = pick(l, 6) ? ALL_EVENTS : CAROM_COLLIDER_SENSOR;
    return def;
}

static carom_status join(town *l, uint32_t i)
{
    carom_body_state at = {.rotation.w = 1};
    (void)carom_body_get_state(l->world, l->bodies[i].id, &at);
    carom_hinge_joint_def def = carom_hinge_joint_def_default();
    (void)carom_body_get_frame_at(l->world, l->bodies[i].id, at.position, at.rotation, &def.a);
    (void)carom_body_get_frame_at(l->world, l->bodies[i - i % 3 + (i + 1) % 3].id, at.position, at.rotation, &def.b);
    def.lower = pick(l, 2) ? -0.5f : -INFINITY;
    def.upper = 0.5f;
    def.break_force = pick(l, 2) ? 1e5f : INFINITY;
    def.collide = pick(l, 2);
    return carom_joint_create_hinge(l->world, &def, &l->joints[i]);
}

static carom_status add_ragdoll(town *l)
{
    carom_bone_def bones[BONES];
    for (int32_t i = 0; i < BONES; i++) {
        bones[i] = carom_bone_def_default();
        bones[i].parent = i - 1;
        bones[i].rest.position.x = bones[i].length = 0.5f;
        bones[i].radius = 0.1f;
        bones[i].joint = i == 1 ? CAROM_HINGE_JOINT : CAROM_BALL_JOINT;
        bones[i].lower = -1;
        bones[i].upper = bones[i].friction = 1;
    }
    carom_ragdoll_def def = carom_ragdoll_def_default();
    def.bone_count = BONES;
    def.bones = bones;
    def.root.position = (carom_pos){2, 0.1, 5};
    return carom_ragdoll_create(l->world, &def, &l->ragdoll);
}

static town open_town(uint64_t seed)
{
    static const float flat[32 * 8];
    town l = {.world = sleepy_world(G), .random = {seed}, .shapes = {shape_of(ball(0.2)), shape_of(cube(0.2))}};
    carom_height_field_def field = carom_height_field_def_default();
    field.count_x = 32;
    field.count_z = 8;
    field.heights = flat;
    carom_shape *shape = NULL;
    OK(carom_shape_create_height_field(NULL, &field, &shape));
    l.ground = ADD_SHAPE(l.world, shape, .motion = CAROM_STATIC, .mu = 0.6);
    for (uint32_t i = 0; i < BODIES; i++) {
        const uint32_t site = i / 3, storey = i % 3;
        l.bodies[i] = flagged(ADD(l.world, cube(0.4), .at = {2.0 + 3 * site, 0.4 + 0.8 * storey, 2}, .mu = 0.6,
                                  .motion = storey ? CAROM_DYNAMIC : (carom_motion)(site % 3)),
                              ALL_EVENTS);
        const carom_collider_def def = any_collider(&l);
        OK(carom_collider_create(l.world, l.bodies[i].id, &def, NULL));
    }
    for (uint32_t i = 0; i < BODIES - 6; i++) OK(join(&l, i));
    OK(add_ragdoll(&l));
    OK(carom_body_set_enabled(l.world, l.bodies[0].id, false));
    run(l.world, 150);
    AT_LEAST(stats_of(l.world).sleeping_body_count, 2 * SITES);
    l.mover = carom_mover_default();
    return l;
}

static carom_status call_on_body(town *l, carom_body_id id, carom_pos at)
{
    carom_world *const world = l->world;
    const carom_vec3 v = random_vec3(&l->random, -2, 2);
    carom_mass_def mass = carom_mass_def_default();
    mass.given = pick(l, CAROM_GIVEN_ALL + 1);
    mass.centre = vec3_scale(v, 0.1f);
    switch (pick(l, 18)) {
    case 0: return carom_body_destroy(world, id);
    case 1: return carom_body_set_pose(world, id, at, random_rotation(&l->random));
    case 2: return carom_body_move_to(world, id, at, QUAT_IDENTITY, 1);
    case 3: return carom_body_set_velocity(world, id, v, v);
    case 4: return carom_body_set_locks(world, id, pick(l, 64));
    case 5: return carom_body_set_gravity_scale(world, id, v.x);
    case 6: return carom_body_set_damping(world, id, 1, 2);
    case 7: return carom_body_set_user_data(world, id, pick(l, 99));
    case 8: return carom_body_set_motion(world, id, (carom_motion)pick(l, 3));
    case 9: return carom_body_set_enabled(world, id, pick(l, 2));
    case 10: return carom_body_wake(world, id);
    case 11: return carom_body_sleep(world, id);
    case 12: return carom_body_set_sleep_allowed(world, id, pick(l, 2));
    case 13: return carom_body_apply_force_at(world, id, v, at);
    case 14: return carom_body_apply_impulse(world, id, vec3_scale(v, pick(l, 2) ? 1e4f : 1e30f));
    case 15: return carom_body_set_velocity(world, id, (carom_vec3){CAROM_MAX_SPEED, -CAROM_MAX_SPEED, 0}, v);
    default: return carom_body_set_mass(world, id, &mass);
    }
}

static carom_status call_on_collider(town *l, body b)
{
    const carom_collider_def def = any_collider(l);
    switch (pick(l, 5)) {
    case 0: return carom_collider_create(l->world, b.id, &def, NULL);
    case 1: return carom_collider_destroy(l->world, b.collider);
    case 2: return carom_collider_set_def(l->world, b.collider, &def);
    case 3: return carom_collider_set_user_data(l->world, b.collider, pick(l, 99));
    default: return carom_collider_refilter(l->world, b.collider);
    }
}

static carom_status call_on_joint(town *l, uint32_t i)
{
    const carom_joint_id id = l->joints[i];
    carom_limit limit = carom_limit_default();
    limit.lower = limit.upper = (float)pick(l, 9);
    carom_motor motor = carom_motor_default();
    motor.target_velocity = 1;
    const carom_pose_motor pose = carom_pose_motor_default();
    carom_general_joint_def def = carom_general_joint_def_default();
    (void)carom_joint_get_def(l->world, id, &def);
    def.collide = pick(l, 2);
    def.break_force = (float)pick(l, 2) * 1e6f;
    switch (pick(l, 8)) {
    case 0: return carom_joint_destroy(l->world, id);
    case 1: return join(l, i);
    case 2: return carom_joint_set_def(l->world, id, &def);
    case 3: return carom_joint_set_user_data(l->world, id, pick(l, 99));
    case 4: return carom_joint_set_limit(l->world, id, CAROM_ABOUT_Z, pick(l, 2) ? &limit : NULL);
    case 5: return carom_joint_set_motor(l->world, id, CAROM_ABOUT_Z, &motor);
    case 6: return carom_joint_set_pose_motor(l->world, id, &pose);
    default: return carom_joint_set_friction(l->world, id, CAROM_ABOUT_Z, 3);
    }
}

static carom_status call_on_ragdoll(town *l, carom_pos at)
{
    const carom_pose root = {at, QUAT_IDENTITY};
    const carom_ragdoll_motors motors = carom_ragdoll_motors_default();
    carom_bone_transform bones[BONES];
    for (size_t i = 0; i < BONES; i++) bones[i] = (carom_bone_transform){{0.5f, 0, 0}, random_rotation(&l->random)};
    switch (pick(l, 6)) {
    case 0: return carom_ragdoll_destroy(l->world, &l->ragdoll);
    case 1: return add_ragdoll(l);
    case 2: return carom_ragdoll_set_pose(l->world, &l->ragdoll, root, CAROM_LOCAL_SPACE, bones, NULL);
    case 3: return carom_ragdoll_drive_kinematically(l->world, &l->ragdoll, root, CAROM_LOCAL_SPACE, bones, 1);
    case 4: return carom_ragdoll_drive_motors(l->world, &l->ragdoll, CAROM_LOCAL_SPACE, bones, &motors);
    default: return carom_ragdoll_release_motors(l->world, &l->ragdoll);
    }
}

static carom_status call_on_level(town *l, carom_body_id id, carom_pos at)
{
    carom_explosion explosion = carom_explosion_default();
    explosion.centre = at;
    carom_mover_def walker = carom_mover_def_default();
    walker.shape = l->shapes[0];
    carom_body_def def = carom_body_def_default();
    def.position = at;
    def.flags = pick(l, 2) ? CAROM_BODY_ASLEEP : 0;
    const carom_collider_def collider = any_collider(l);
    const float heights[] = {1, -1, 0.5f, 2};
    switch (pick(l, 8)) {
    case 0: return carom_world_explode(l->world, &explosion, NULL);
    case 1: return carom_collider_set_heights(l->world, l->ground.collider, (uint32_t)at.x, 1, 2, 2, heights);
    case 2: return carom_world_set_gravity(l->world, (carom_vec3){0, -5, 0});
    case 3: return carom_world_set_sleep_allowed(l->world, pick(l, 2));
    case 4: return carom_body_create_many(l->world, 1, &def, NULL, &collider, NULL, NULL);
    default:
        l->mover.position = at;
        l->mover.velocity = random_vec3(&l->random, -20, 20);
        l->mover.body = pick(l, 2) ? id : (carom_body_id){0};
        return carom_mover_move(l->world, &walker, &l->mover, DT);
    }
}

/* Calls on one site, since some write only after another. Returns how many were not refused. */
static int make_calls(town *l, uint32_t site)
{
    int accepted = 0;
    for (uint32_t left = 1 + pick(l, 5), i = 3 * site + pick(l, 3); left > 0; left--) {
        if (pick(l, 3) == 0) i = 3 * site + pick(l, 3);
        const carom_pos at = pos_add((carom_pos){2.0 + 3 * site, 1.6, 2}, random_vec3(&l->random, -1, 1));
        const uint32_t kind = pick(l, 11);
        accepted += CAROM_OK == (kind < 4   ? call_on_body(l, l->bodies[i].id, at)
                                 : kind < 6 ? call_on_collider(l, l->bodies[i])
                                 : kind < 8 ? call_on_joint(l, i)
                                 : kind < 9 ? call_on_ragdoll(l, at)
                                            : call_on_level(l, l->bodies[i].id, at));
    }
    return accepted;
}

/* Saves a frame after each round of calls and steps, except perhaps the last, and restores them in turn. */
static int play_and_undo(town *l)
{
    enum { DEPTH = 3 };
    snapshot saved[DEPTH];
    const uint32_t site = pick(l, SITES), depth = 1 + pick(l, DEPTH);
    int accepted = 0;
    for (uint32_t frame = 0; frame < depth; frame++) {
        OK(carom_world_save_frame(l->world, frame, NULL));
        saved[frame] = save(l->world);
        accepted += make_calls(l, site);
        if (pick(l, 2)) run(l->world, pick(l, 8) ? 1 : 45);
    }
    if (pick(l, 2)) OK(carom_world_save_frame(l->world, depth, NULL));
    for (uint32_t frame = depth; frame-- > 0;) {
        OK(carom_world_restore_frame(l->world, frame));
        HOLDS(saves_as(l->world, saved[frame]));
        free(saved[frame].bytes);
    }
    return accepted;
}

Test(frame_calls, on_a_sleeping_level_are_all_undone_and_then_repeat)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        town start = open_town(seed);
        const snapshot first = save(start.world);
        int accepted = 0;
        for (uint64_t round = 0; round < ROUNDS; round++) {
            in_case("seed %d, round %d", (int)seed, (int)round);
            town l = start;
            l.random.state = seed * ROUNDS + round;
            accepted += play_and_undo(&l);
            if (!HOLDS(saves_as(start.world, first))) break;
        }
        AT_LEAST(accepted, 3 * ROUNDS);

        /* A snapshot does not show the plans that the solver keeps, but a run does. */
        town same = open_town(seed);
        OK(carom_world_set_gravity(start.world, (carom_vec3){3, -9, 1}));
        OK(carom_world_set_gravity(same.world, (carom_vec3){3, -9, 1}));
        run(start.world, 10);
        run(same.world, 10);
        HOLDS(hash_of(start.world) == hash_of(same.world));
        free(first.bytes);
        for (town *l = &start; l; l = l == &start ? &same : NULL) {
            carom_world_destroy(l->world);
            for (size_t i = 0; i < 2; i++) carom_shape_release(l->shapes[i]);
        }
    }
}
