/* The worlds in the stored snapshots of joints. */
#include "joint_sample.h"

#include "kit/world.h"

/* About z. They are written out, since the C library's sines may differ in their last bit. */
static const carom_quat AT_0 = {0, 0, 0, 1}, AT_1 = {0, 0, 0.47942554f, 0.87758256f},
                        AT_4 = {0, 0, 0.90929743f, -0.41614684f}, AT_MINUS_HALF = {0, 0, -0.24740396f, 0.96891242f};

static carom_body_id add_body(carom_world *world, carom_quat rotation)
{
    carom_body_def def = carom_body_def_default();
    def.motion = CAROM_DYNAMIC;
    def.rotation = rotation;
    def.gravity_scale = 0;
    carom_body_id id;
    OK(carom_body_create(world, &def, &id));
    return id;
}

/* Each kind's definition is a type of its own. */
#define DEFINE(kind, rotation)                                          \
    carom_##kind##_joint_def kind = carom_##kind##_joint_def_default(); \
    (kind).b.body = add_body(world, rotation)

static carom_joint_id add_hinge(carom_world *world, carom_joint_axis axis, carom_quat rotation, float lower,
                                float upper)
{
    DEFINE(hinge, rotation);
    hinge.axis = axis;
    hinge.lower = lower;
    hinge.upper = upper;
    hinge.friction = 0.125f;
    carom_joint_id id;
    OK(carom_joint_create_hinge(world, &hinge, &id));
    return id;
}

static void add_hinges(carom_world *world)
{
    carom_joint_id id = add_hinge(world, CAROM_ABOUT_X, AT_0, -INFINITY, INFINITY);
    OK(carom_joint_set_limit(world, id, CAROM_ABOUT_X, &(carom_limit){sizeof(carom_limit), 0, 0, {21, 22, 0}}));
    id = add_hinge(world, CAROM_ABOUT_Z, AT_4, 2, 5);
    OK(carom_joint_set_motor(world, id, CAROM_ABOUT_Z, &(carom_motor){sizeof(carom_motor), 0, 1.5f, {0, 0, 0}, 230}));
    add_hinge(world, CAROM_ABOUT_Z, AT_1, -7, 7);
    id = add_hinge(world, CAROM_ABOUT_Z, AT_4, -INFINITY, INFINITY);
    OK(carom_joint_set_motor(world, id, CAROM_ABOUT_Z, &(carom_motor){sizeof(carom_motor), 4, 0, {240, 25, 1}, 260}));
    id = add_hinge(world, CAROM_ABOUT_Z, AT_MINUS_HALF, -INFINITY, INFINITY);
    OK(carom_joint_set_limit(world, id, CAROM_ABOUT_Z, &(carom_limit){sizeof(carom_limit), 0, INFINITY, {0, 27, 0}}));
}

void build_format_1_joints(carom_world *world)
{
    DEFINE(ball, AT_0);
    ball.max_swing = 0.5f;
    ball.lower_twist = -0.25f;
    ball.upper_twist = 0.75f;
    ball.friction = 1;
    OK(carom_joint_create_ball(world, &ball, NULL));

    carom_joint_id id;
    DEFINE(slider, AT_0);
    slider.axis = CAROM_ALONG_Y;
    slider.lower = -2;
    slider.upper = 3;
    slider.friction = 0.375f;
    OK(carom_joint_create_slider(world, &slider, &id));
    OK(carom_joint_set_motor(world, id, CAROM_ALONG_Y, &(carom_motor){sizeof(carom_motor), 1, 0, {50, 6, 1}, 70}));

    DEFINE(weld, AT_0);
    weld.break_force = 800;
    weld.break_torque = 900;
    weld.user_data = 10;
    OK(carom_joint_create_weld(world, &weld, NULL));

    DEFINE(distance, AT_0);
    distance.a.position.x = 11.5;
    distance.min_length = 11;
    distance.max_length = 12;
    distance.spring = (carom_spring){13, 14, 1};
    distance.friction = 15;
    OK(carom_joint_create_distance(world, &distance, NULL));

    DEFINE(general, AT_0);
    general.a.body = ball.b.body;
    general.collide = true;
    OK(carom_joint_create_general(world, &general, &id));
    OK(carom_joint_set_limit(world, id, CAROM_OFF_Z, &(carom_limit){sizeof(carom_limit), 0, 16, {17, 18, 0}}));
    OK(carom_joint_set_friction(world, id, CAROM_ANGLE, 19));
    add_hinges(world);
}

/* A sleeper, a character, a fluid, and a height field that has been edited. */
static void add_level(carom_world *world)
{
    const carom_fluid_def pool = {sizeof pool, 42, {43, 440, 45}, AT_1, 46, 47, 48, {49, 50, 51}, 52, 53,
                                  54,          55, true,          {0}};
    OK(carom_fluid_create(world, &pool, NULL));

    carom_height_field_def field = carom_height_field_def_default();
    field.count_x = field.count_z = 2;
    field.heights = (const float[]){1, 2, 3, 4};
    carom_collider_def collider_def = carom_collider_def_default();
    OK(carom_shape_create_height_field(NULL, &field, &collider_def.shape));
    carom_body_def def = carom_body_def_default();
    def.motion = CAROM_STATIC;
    def.position.x = 500;
    carom_collider_id ground;
    OK(carom_body_create_many(world, 1, &def, NULL, &collider_def, NULL, &ground));
    OK(carom_collider_set_heights(world, ground, 1, 0, 1, 1, (const float[]){2.5f}));
    carom_shape_release(collider_def.shape);

    def.motion = CAROM_DYNAMIC;
    def.flags = CAROM_BODY_ASLEEP;
    carom_body_id sleeper;
    OK(carom_world_set_sleep_allowed(world, true));
    OK(carom_body_create(world, &def, &sleeper));

    carom_shape *const figure = shape_of(capsule(0.25, 0.5));
    carom_mover_def mover_def = carom_mover_def_default();
    mover_def.shape = figure;
    carom_mover mover = carom_mover_default();
    mover.position.x = -500;
    OK(carom_mover_move(world, &mover_def, &mover, 0.125f));
    carom_shape_release(figure);
}

/* No two settings are alike, so that a field that moves is seen. */
static void add_vehicle(carom_world *world)
{
    carom_vehicle_def def = {sizeof def,
                             CAROM_LEANING_VEHICLE,
                             {0},
                             56,
                             57,
                             {1, 0, 0},
                             {0, 0, 1},
                             0.58f,
                             0.59f,
                             {60, 61, 620, 63, 64, {0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.8f}},
                             {2, {6.6f, 6.5f}, 6.7f, 6.8f, 69, 0.71f, 0.7f, 7.2f, 1},
                             73,
                             74,
                             0.75f,
                             76,
                             0};
    const carom_wheel_def wheel = {
        sizeof wheel,        {77, 78, 79},        80, 81, 82,    83,  84,     85, 86, 87, 0.88f,
        {90, 0.91f, 89, 92}, {94, 0.95f, 93, 96}, 97, 98, 0.99f, 100, 0.101f, 102};
    carom_body_def chassis = carom_body_def_default();
    chassis.position.y = 5000;
    carom_vehicle_id id;
    OK(carom_body_create(world, &chassis, &def.chassis));
    OK(carom_vehicle_create(world, &def, &wheel, 1, &id));
    OK(carom_vehicle_set_input(
        world, id, &(carom_vehicle_input){sizeof(carom_vehicle_input), 0.103f, 0.104f, 0.105f, 0.106f, 0.107f, 2}));
    OK(carom_vehicle_set_wheel_torque(world, id, 0, 108, 109));
}

void build_format_2_joints(carom_world *world)
{
    build_format_1_joints(world);
    add_hinge(world, CAROM_ABOUT_Z, AT_0, 17, 20);

    carom_joint_id id;
    DEFINE(ball, AT_0);
    OK(carom_joint_create_ball(world, &ball, &id));
    OK(carom_joint_set_pose_motor(
        world, id,
        &(carom_pose_motor){sizeof(carom_pose_motor), {0.5f, -0.5f, 0.5f, 0.5f}, {28, 29, 30}, {31, 32, 1}, 33}));

    DEFINE(gear, AT_0);
    gear.a.body = ball.b.body;
    gear.axis_a = CAROM_ABOUT_X;
    gear.axis_b = CAROM_ABOUT_Y;
    gear.ratio = 3.5f;
    gear.max_torque = 34;
    OK(carom_joint_create_gear(world, &gear, NULL));

    DEFINE(rack, AT_0);
    rack.a.body = gear.b.body;
    rack.axis_a = CAROM_ABOUT_Y;
    rack.axis_b = CAROM_ALONG_Z;
    rack.radius = -0.625f;
    rack.max_force = 35;
    OK(carom_joint_create_rack(world, &rack, NULL));

    DEFINE(pulley, AT_0);
    pulley.a.body = rack.b.body;
    pulley.pulley_a = (carom_pos){36, 37, 38};
    pulley.pulley_b = (carom_pos){39, 40, 41};
    pulley.ratio = 2.5f;
    pulley.length = 237;
    OK(carom_joint_create_pulley(world, &pulley, NULL));
    add_level(world);
    add_vehicle(world);
}
