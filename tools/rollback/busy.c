/* The small game that busy.h describes. */
#include "rollback/busy.h"

#include "core/hash.h"

/* Those before FLOOR may be put on any body. */
enum { SPHERE, CRATE, CAPSULE, CYLINDER, ROCK, TENT, FLOOR, HILLS, ZONE };
/* The first bodies stand in pairs, away from the pile, so that they sleep. There are enough of those, and of static
 * posts, that their trees outgrow one node. */
enum { STACKED = 12, POSTS = 8 };
/* Among the joints. The others are hinges and ropes in turn. */
enum { GEAR = BUSY_JOINTS - 3, RACK, PULLEY };

static void add_to_trace(busy_game *game, uint64_t word) { game->trace = crm_hash_word(game->trace, word); }
static uint32_t pick(busy_game *game, uint32_t bound) { return random_below(&game->random, bound); }
static float between(busy_game *game, float low, float high) { return random_float(&game->random, low, high); }

void busy_make_shapes(busy_game *game)
{
    static const carom_vec3 corners[] = {{-0.4f, 0, -0.3f}, {0.4f, 0, -0.3f}, {0, 0, 0.4f}, {0, 0.5f, 0}};
    static const uint32_t faces[] = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
    static const float heights[] = {0.6f, 0.3f, 0.2f, 0.5f, 0.3f, 0.1f, 0.1f, 0.3f,
                                    0.4f, 0.1f, 0.2f, 0.3f, 0.7f, 0.4f, 0.3f, 0.6f};
    carom_mesh_def tent = carom_mesh_def_default();
    tent.vertices = corners;
    tent.indices = faces;
    tent.vertex_count = tent.triangle_count = 4;
    carom_height_field_def hills = carom_height_field_def_default();
    hills.count_x = hills.count_z = 4;
    hills.heights = heights;

    carom_shape **const shapes = game->shapes;
    add_to_trace(game, carom_shape_create_sphere(NULL, 0.25f, &shapes[SPHERE]));
    add_to_trace(game, carom_shape_create_box(NULL, (carom_vec3){0.3f, 0.25f, 0.3f}, &shapes[CRATE]));
    add_to_trace(game, carom_shape_create_capsule(NULL, 0.15f, 0.25f, &shapes[CAPSULE]));
    add_to_trace(game, carom_shape_create_cylinder(NULL, 0.25f, 0.2f, &shapes[CYLINDER]));
    add_to_trace(game, carom_shape_create_hull(NULL, corners, 4, &shapes[ROCK]));
    add_to_trace(game, carom_shape_create_mesh(NULL, &tent, &shapes[TENT]));
    add_to_trace(game, carom_shape_create_plane(NULL, &shapes[FLOOR]));
    add_to_trace(game, carom_shape_create_height_field(NULL, &hills, &shapes[HILLS]));
    add_to_trace(game, carom_shape_create_box(NULL, (carom_vec3){6, 0.2f, 0.5f}, &shapes[ZONE]));
}

void busy_release_shapes(busy_game *game)
{
    for (size_t i = 0; i < BUSY_SHAPES; i++) carom_shape_release(game->shapes[i]);
}

static carom_pos above_the_pile(busy_game *game)
{
    const carom_vec3 at = random_vec3(&game->random, 0.5f, 2.5f);
    return (carom_pos){at.x, at.y + 0.3, at.z};
}

static carom_collider_def collider_of(busy_game *game, uint32_t shape, uint32_t flags)
{
    carom_collider_def def = carom_collider_def_default();
    def.shape = game->shapes[shape];
    def.flags = flags;
    def.user_data = random_bits(&game->random);
    return def;
}

static carom_collider_def random_collider(busy_game *game)
{
    const uint32_t shape = pick(game, FLOOR);
    const uint32_t flags = pick(game, 16) == 0 ? CAROM_COLLIDER_SENSOR : 2 * pick(game, 8);
    carom_collider_def def = collider_of(game, shape, flags);
    def.position = random_vec3(&game->random, -0.1f, 0.1f);
    def.restitution = pick(game, 4) == 0 ? 0.6f : 0;
    def.rolling_resistance = pick(game, 2) ? 0.05f : 0;
    def.friction_mix = (carom_mix)pick(game, 5);
    def.mask = pick(game, 16) == 0 ? 2 : UINT64_MAX;
    return def;
}

static void add(busy_game *game, carom_world *world, uint32_t index, carom_motion motion, carom_pos at,
                carom_collider_def collider)
{
    carom_body_def def = carom_body_def_default();
    def.motion = motion;
    def.position = at;
    def.angular_damping = between(game, 0, 1);
    def.user_data = random_bits(&game->random);
    def.flags = motion == CAROM_DYNAMIC && pick(game, 12) == 0 ? CAROM_BODY_ASLEEP : 0;
    add_to_trace(game, carom_body_create(world, &def, &game->bodies[index]));
    add_to_trace(game, carom_collider_create(world, game->bodies[index], &collider, &game->colliders[index]));
    add_to_trace(game, game->bodies[index].bits);
    add_to_trace(game, game->colliders[index].bits);
}

static void spawn(busy_game *game, carom_world *world, uint32_t index)
{
    const carom_pos at = above_the_pile(game);
    add(game, world, index, CAROM_DYNAMIC, at, random_collider(game));
}

static carom_joint_axis any_axis(busy_game *game, carom_joint_axis x) { return (carom_joint_axis)(x + pick(game, 3)); }

static carom_status add_gear(busy_game *game, carom_world *world, carom_body_id a, carom_body_id b,
                             carom_joint_id *joint)
{
    carom_gear_joint_def def = carom_gear_joint_def_default();
    def.a.body = a;
    def.b.body = b;
    def.axis_b = any_axis(game, CAROM_ABOUT_X);
    def.ratio = between(game, -3, 3);
    def.max_torque = pick(game, 2) ? 20 : INFINITY;
    return carom_joint_create_gear(world, &def, joint);
}

static carom_status add_rack(busy_game *game, carom_world *world, carom_body_id a, carom_body_id b,
                             carom_joint_id *joint)
{
    carom_rack_joint_def def = carom_rack_joint_def_default();
    def.a.body = a;
    def.b.body = b;
    def.axis_b = any_axis(game, CAROM_ALONG_X);
    def.radius = between(game, -0.5f, 0.5f);
    def.max_force = pick(game, 2) ? 100 : INFINITY;
    return carom_joint_create_rack(world, &def, joint);
}

static carom_status add_pulley(busy_game *game, carom_world *world, carom_body_id a, carom_body_id b,
                               carom_joint_id *joint)
{
    carom_pulley_joint_def def = carom_pulley_joint_def_default();
    def.a.body = a;
    def.b.body = b;
    def.pulley_a = (carom_pos){1, 4, 1};
    def.pulley_b = (carom_pos){2, 4, 2};
    def.ratio = between(game, 0.5f, 2);
    return carom_joint_create_pulley(world, &def, joint);
}

static carom_status set_pose_motor(busy_game *game, carom_world *world, carom_joint_id joint)
{
    carom_pose_motor motor = carom_pose_motor_default();
    motor.target_rotation = random_rotation(&game->random);
    motor.max_torque = 30;
    return carom_joint_set_pose_motor(world, joint, pick(game, 4) ? &motor : NULL);
}

/* A joint's index picks its kind, so that a game has every one. Some tie a body to the world, and some are weak. */
static void join(busy_game *game, carom_world *world, uint32_t index, carom_body_id body)
{
    carom_joint_id *const joint = &game->joints[index];
    carom_body_state state = {0};
    add_to_trace(game, carom_body_get_state(world, body, &state));
    const carom_body_id other = game->bodies[STACKED + pick(game, BUSY_BODIES - STACKED)];
    if (index == GEAR) {
        add_to_trace(game, add_gear(game, world, other, body, joint));
    } else if (index == RACK) {
        add_to_trace(game, add_rack(game, world, other, body, joint));
    } else if (index == PULLEY) {
        add_to_trace(game, add_pulley(game, world, other, body, joint));
    } else if (index % 2 == 0) {
        carom_hinge_joint_def def = carom_hinge_joint_def_default();
        def.a.position = state.position;
        def.b.body = body;
        def.user_data = random_bits(&game->random);
        def.lower = -between(game, 0, 1);
        def.break_force = pick(game, 2) ? 300 : INFINITY;
        add_to_trace(game, carom_joint_create_hinge(world, &def, joint));
    } else {
        carom_distance_joint_def def = carom_distance_joint_def_default();
        def.a.body = other;
        def.b.body = body;
        def.min_length = 0;
        def.max_length = 2;
        def.collide = pick(game, 2);
        add_to_trace(game, carom_joint_create_distance(world, &def, joint));
    }
    add_to_trace(game, joint->bits);
}

/* Puts wheels on a body. A vehicle's index picks its kind. */
static carom_status add_vehicle(busy_game *game, carom_world *world, uint32_t index, carom_body_id chassis)
{
    carom_wheel_def wheels[4];
    carom_car_wheels(0.7f, 0.7f, -0.1f, wheels);
    for (size_t i = 0; i < 4; i++) wheels[i].radius = 0.15f;
    carom_vehicle_def def = carom_vehicle_def_default();
    def.kind = (carom_vehicle_kind)index;
    def.chassis = chassis;
    return carom_vehicle_create(world, &def, wheels, 4, &game->vehicles[index]);
}

static carom_status change_vehicle(busy_game *game, carom_world *world, carom_body_id body)
{
    const uint32_t index = pick(game, BUSY_VEHICLES);
    carom_vehicle_input input = carom_vehicle_input_default();
    input.steer = between(game, -1, 1);
    input.brake = (float)pick(game, 2);
    input.throttle = input.brake > 0 ? 0 : between(game, -0.2f, 0.2f);
    if (pick(game, 8) == 0)
        return carom_vehicle_set_wheel_torque(world, game->vehicles[index], 1, 0, between(game, 0, 9));
    if (pick(game, 4) && carom_vehicle_set_input(world, game->vehicles[index], &input) == CAROM_OK) return CAROM_OK;
    add_to_trace(game, carom_vehicle_destroy(world, game->vehicles[index]));
    return add_vehicle(game, world, index, body);
}

busy_game busy_open(carom_world *world, uint64_t seed)
{
    busy_game game = {.random = {seed}};
    busy_make_shapes(&game);
    add(&game, world, 0, CAROM_STATIC, (carom_pos){0}, collider_of(&game, FLOOR, CAROM_COLLIDER_CONTACT_EVENTS));
    add(&game, world, 0, CAROM_STATIC, (carom_pos){0}, collider_of(&game, HILLS, CAROM_COLLIDER_CONTACT_EVENTS));
    game.hills = game.colliders[0];
    add(&game, world, 0, CAROM_STATIC, (carom_pos){-3, 0.5, 1}, collider_of(&game, ZONE, CAROM_COLLIDER_SENSOR));
    for (uint32_t i = 0; i < POSTS; i++)
        add(&game, world, 0, CAROM_STATIC, (carom_pos){0.5 * i, 0.4, -0.3}, collider_of(&game, CAPSULE, 0));
    for (uint32_t i = 0; i < STACKED; i++) {
        const uint32_t stack = i / 2, level = i % 2;
        const carom_pos at = {-3.0 - stack, 0.25 + 0.5 * level, 1};
        add(&game, world, i, CAROM_DYNAMIC, at, collider_of(&game, CRATE, CAROM_COLLIDER_IMPACT_EVENTS));
    }
    for (uint32_t i = STACKED; i < BUSY_BODIES; i++) spawn(&game, world, i);
    add_to_trace(&game, add_vehicle(&game, world, 0, game.bodies[STACKED - 1]));
    join(&game, world, 0, game.bodies[1]);
    for (uint32_t i = 1; i < BUSY_JOINTS; i++) join(&game, world, i, game.bodies[STACKED + i]);
    add_to_trace(&game, set_pose_motor(&game, world, game.joints[1]));
    for (uint32_t i = 0; i < BUSY_MOVERS; i++) {
        game.movers[i] = carom_mover_default();
        game.movers[i].position = (carom_pos){4, 0.5, 1.0 + i};
    }
    return game;
}

static carom_status change_body(busy_game *game, carom_world *world, carom_body_id body)
{
    const carom_vec3 push = random_vec3(&game->random, -300, 300);
    carom_mass_def mass = carom_mass_def_default();
    mass.given = pick(game, CAROM_GIVEN_ALL + 1);
    mass.mass = 80;
    mass.moments = (carom_vec3){3, 4, 5};
    switch (pick(game, 12)) {
    case 0: return carom_body_apply_impulse(world, body, push);
    case 1: return carom_body_apply_force_at(world, body, push, above_the_pile(game));
    case 2: return carom_body_set_pose(world, body, above_the_pile(game), QUAT_IDENTITY);
    case 3: return carom_body_set_velocity(world, body, vec3_scale(push, 0.1f), vec3_scale(push, 0.02f));
    case 4: return carom_body_set_motion(world, body, (carom_motion)pick(game, 3));
    case 5: return carom_body_set_enabled(world, body, pick(game, 2));
    case 6: return carom_body_set_mass(world, body, &mass);
    case 7: return carom_body_set_locks(world, body, pick(game, 64));
    case 8: return carom_body_set_sleep_allowed(world, body, pick(game, 2));
    case 9: return carom_body_set_gravity_scale(world, body, between(game, 0.5f, 2));
    case 10: return carom_body_sleep(world, body);
    default: return carom_body_set_damping(world, body, between(game, 0, 1), 1);
    }
}

static carom_status replace_chunk(busy_game *game, carom_world *world, carom_body_id *body)
{
    enum { PIECES = 12 };
    add_to_trace(game, carom_body_destroy(world, *body));
    carom_collider_def pieces[PIECES];
    for (uint32_t i = 0; i < PIECES; i++) {
        pieces[i] = random_collider(game);
        pieces[i].position = (carom_vec3){0.5f * (float)i, 0, between(game, 0, 2)};
    }
    carom_body_def def = carom_body_def_default();
    def.motion = CAROM_STATIC;
    def.position = (carom_pos){2.5, -0.1, 1};
    carom_chunk *chunk = NULL;
    add_to_trace(game, carom_chunk_create(NULL, pieces, 1 + pick(game, PIECES), &chunk));
    const carom_status status = carom_world_add_chunk(world, chunk, &def, body, NULL);
    carom_chunk_destroy(chunk);
    return status;
}

static carom_status flood(busy_game *game, carom_world *world)
{
    carom_fluid_def def = carom_fluid_def_default();
    def.position = (carom_pos){1.5, between(game, 0.3f, 1.2f), 1.5};
    def.half_width_x = def.half_width_z = 3;
    def.current.x = between(game, -1, 1);
    if (pick(game, 2) && carom_fluid_set_def(world, game->pond, &def) == CAROM_OK) return CAROM_OK;
    add_to_trace(game, carom_fluid_destroy(world, game->pond));
    return pick(game, 4) ? carom_fluid_create(world, &def, &game->pond) : CAROM_OK;
}

static carom_status change_level(busy_game *game, carom_world *world)
{
    float heights[4];
    for (size_t i = 0; i < 4; i++) heights[i] = between(game, 0.1f, 0.5f);
    const uint32_t x = pick(game, 4), z = pick(game, 3);
    carom_explosion explosion = carom_explosion_default();
    explosion.centre = above_the_pile(game);
    switch (pick(game, 7)) {
    case 0:
    case 1: return replace_chunk(game, world, &game->chunks[pick(game, BUSY_CHUNKS)]);
    case 2: return carom_world_explode(world, &explosion, NULL);
    case 3: return carom_collider_refilter(world, game->colliders[pick(game, BUSY_BODIES)]);
    case 4: return flood(game, world);
    default: return carom_collider_set_heights(world, game->hills, x, z, 2, 1 + pick(game, 2), heights);
    }
}

/* They walk towards the pile. */
static void move_characters(busy_game *game, carom_world *world)
{
    carom_mover_def def = carom_mover_def_default();
    def.shape = game->shapes[CAPSULE];
    for (carom_mover *mover = game->movers; mover < game->movers + BUSY_MOVERS; mover++) {
        const carom_vec3 way = pos_sub(above_the_pile(game), mover->position);
        mover->velocity = (carom_vec3){way.x, pick(game, 40) ? mover->velocity.y : 3, way.z};
    }
    add_to_trace(game, carom_mover_move_many(world, &def, game->movers, BUSY_MOVERS, 1.0f / 60));
    for (const carom_mover *mover = game->movers; mover < game->movers + BUSY_MOVERS; mover++)
        game->trace = crm_hash_bytes(game->trace ^ mover->body.bits, &mover->position, sizeof mover->position);
}

static void make_random_call(busy_game *game, carom_world *world)
{
    const uint32_t index = pick(game, 12) ? STACKED + pick(game, BUSY_BODIES - STACKED) : pick(game, STACKED);
    const uint32_t joint = pick(game, BUSY_JOINTS);
    const carom_collider_def collider = random_collider(game);
    carom_motor motor = carom_motor_default();
    motor.target_velocity = between(game, -2, 2);
    motor.max_force = 50;
    switch (pick(game, 21)) {
    case 0:
    case 1:
        add_to_trace(game, carom_body_destroy(world, game->bodies[index]));
        spawn(game, world, index);
        break;
    case 2: add_to_trace(game, carom_body_destroy(world, game->bodies[index])); break;
    case 3:
        add_to_trace(game, carom_collider_create(world, game->bodies[index], &collider, &game->colliders[index]));
        break;
    case 4: add_to_trace(game, carom_collider_destroy(world, game->colliders[index])); break;
    case 5: add_to_trace(game, carom_collider_set_def(world, game->colliders[index], &collider)); break;
    case 6:
        add_to_trace(game, carom_joint_destroy(world, game->joints[joint]));
        join(game, world, joint, game->bodies[index]);
        break;
    case 7: add_to_trace(game, carom_joint_set_motor(world, game->joints[joint], CAROM_ABOUT_Z, &motor)); break;
    case 8: add_to_trace(game, set_pose_motor(game, world, game->joints[joint])); break;
    case 9: add_to_trace(game, carom_joint_set_pulley_length(world, game->joints[PULLEY], between(game, 6, 10))); break;
    case 10:
    case 11:
    case 12: add_to_trace(game, change_level(game, world)); break;
    case 13:
    case 14: add_to_trace(game, change_vehicle(game, world, game->bodies[index])); break;
    default: add_to_trace(game, change_body(game, world, game->bodies[index]));
    }
}

void busy_random_calls(busy_game *game, carom_world *world)
{
    for (uint32_t left = pick(game, 3); left > 0; left--) make_random_call(game, world);
    if (pick(game, 200) == 0)
        add_to_trace(game, carom_world_set_gravity(world, (carom_vec3){0, between(game, -12, -8), 0}));
    if (pick(game, 30)) move_characters(game, world);
}

carom_status busy_step(busy_game *game, carom_world *world)
{
    /* The warm-start scale depends on the previous step's length, so vary it. */
    const carom_status status = carom_world_step(world, pick(game, 8) ? 1.0f / 60 : 1.0f / 600);
    uint64_t hash = 0;
    carom_events events = {0};
    add_to_trace(game, carom_world_get_hash(world, &hash));
    add_to_trace(game, carom_world_get_events(world, &events));
    game->trace = crm_hash_bytes(game->trace ^ hash, events.first, events.count * events.stride);
    for (size_t i = 0; i < BUSY_JOINTS; i++) {
        carom_joint_state state = {0};
        add_to_trace(game, carom_joint_get_state(world, game->joints[i], &state));
        game->trace = crm_hash_bytes(game->trace, &state, sizeof state);
        float angle = 0;
        add_to_trace(game, carom_joint_measure(world, game->joints[i], CAROM_ABOUT_Z, &angle, NULL));
        game->trace = crm_hash_bytes(game->trace, &angle, sizeof angle);
    }
    for (size_t i = 0; i < BUSY_VEHICLES; i++) {
        carom_wheel_state wheel = {0};
        add_to_trace(game, carom_vehicle_get_wheel_state(world, game->vehicles[i], 1, &wheel));
        game->trace = crm_hash_bytes(game->trace, &wheel, sizeof wheel);
    }
    return status;
}
