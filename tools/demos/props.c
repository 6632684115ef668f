/* Shapes, bodies, dolls and controls for the playground and the driving demo. */
#include "props.h"

carom_world *world;

carom_body_state state_of(carom_body_id body)
{
    carom_body_state state;
    carom_body_get_state(world, body, &state);
    return state;
}

carom_vec3 between(carom_pos from, carom_pos to)
{
    return (carom_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

float length_of(carom_vec3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }
float limited(float value, float limit) { return fminf(fmaxf(value, -limit), limit); }

carom_shape *box(float x, float y, float z)
{
    carom_shape *shape = NULL;
    carom_shape_create_box(NULL, (carom_vec3){x, y, z}, &shape);
    return shape;
}

carom_shape *capsule(float radius, float half_height)
{
    carom_shape *shape = NULL;
    carom_shape_create_capsule(NULL, radius, half_height, &shape);
    return shape;
}

carom_shape *sphere(float radius)
{
    carom_shape *shape = NULL;
    carom_shape_create_sphere(NULL, radius, &shape);
    return shape;
}

void attach(carom_body_id body, carom_vec3 offset, carom_shape *shape, float density, uint32_t colour)
{
    carom_collider_def collider = carom_collider_def_default();
    collider.shape = shape;
    collider.position = offset;
    collider.density = density;
    collider.user_data = colour;
    demo_attach(world, body, collider);
}

carom_body_id add_empty(carom_motion motion, carom_pos position, carom_quat rotation)
{
    carom_body_def def = carom_body_def_default();
    def.motion = motion;
    def.position = position;
    def.rotation = rotation;
    def.angular_damping = 0.5f; /* so that balls stop rolling */
    carom_body_id body;
    carom_body_create(world, &def, &body);
    return body;
}

carom_body_id add_body(carom_motion motion, carom_pos position, carom_shape *shape, uint32_t colour)
{
    const carom_body_id body = add_empty(motion, position, UPRIGHT);
    attach(body, (carom_vec3){0}, shape, 300, colour);
    return body;
}

/* Hangs a part from its parent by a ball joint, which is `rise` above the part's centre. */
static carom_body_id add_part(carom_body_id parent, carom_vec3 offset, float rise, carom_shape *shape, uint32_t colour)
{
    const carom_pos origin = state_of(parent).position;
    const carom_pos centre = {origin.x + offset.x, origin.y + offset.y, origin.z + offset.z};
    const carom_body_id part = add_body(CAROM_DYNAMIC, centre, shape, colour);
    const carom_quat x_to_y = {0, 0, 0.70710678f, 0.70710678f}; /* a ball joint twists about x */
    carom_ball_joint_def joint = carom_ball_joint_def_default();
    joint.a = (carom_joint_frame){parent, {offset.x, offset.y + rise, offset.z}, x_to_y};
    joint.b = (carom_joint_frame){part, {0, rise, 0}, x_to_y};
    joint.max_swing = 1.1f;
    joint.lower_twist = -0.5f;
    joint.upper_twist = 0.5f;
    joint.friction = 0.2f;
    carom_joint_create_ball(world, &joint, NULL);
    carom_body_sleep(world, part);
    return part;
}

carom_body_id add_doll(carom_pos feet, uint32_t shirt)
{
    const carom_body_id trunk =
        add_body(CAROM_DYNAMIC, (carom_pos){feet.x, feet.y + 1.15, feet.z}, capsule(0.16f, 0.17f), shirt);
    for (int side = -1; side <= 1; side += 2) {
        const float out = (float)side;
        const carom_body_id arm =
            add_part(trunk, (carom_vec3){0, 0.08f, 0.22f * out}, 0.14f, capsule(0.05f, 0.11f), shirt);
        add_part(arm, (carom_vec3){0, -0.3f, 0}, 0.15f, capsule(0.045f, 0.11f), CREAM);
        const carom_body_id thigh =
            add_part(trunk, (carom_vec3){0, -0.5f, 0.09f * out}, 0.2f, capsule(0.075f, 0.15f), BLUE);
        add_part(thigh, (carom_vec3){0, -0.43f, 0}, 0.21f, capsule(0.06f, 0.16f), BLUE);
    }
    const carom_body_id head = add_part(trunk, (carom_vec3){0, 0.45f, 0}, -0.12f, sphere(0.12f), CREAM);
    carom_body_sleep(world, trunk);
    return head;
}

float key_axis(SDL_Keycode less, SDL_Keycode more)
{
    return (float)(window_key_is_held(more) - window_key_is_held(less));
}

void trail(camera *c, carom_pos subject)
{
    const carom_vec3 lag = between(c->target, subject);
    c->target = (carom_pos){c->target.x + 0.1 * lag.x, c->target.y + 0.1 * lag.y, c->target.z + 0.1 * lag.z};
}

/* The mover makes its own collider, which has no user data. */
look paint(const carom_draw_shape *shape)
{
    uint64_t data;
    carom_collider_get_user_data(world, shape->collider, &data);
    return (look){.colour = data ? (uint32_t)data : 0x3CC4C9};
}
