/* A car on hills. Each wheel spins on a hub, which slides on a spring and steers about the same upright axis. */
#include "scenes/parts.h"

#define WHEEL_RADIUS 0.4f    /* m */
#define CRUISING_SPEED 6.0f  /* m/s, along x */
#define WHEEL_TORQUE 400.0f  /* N m, at most */
#define SPRING_TRAVEL 0.2f   /* m, each way */
#define STEERING_ANGLE 0.03f /* rad, to the left */

static carom_body_id add_part(scene *s, const char *name, carom_vec3 position, carom_collider_def collider, float mass)
{
    const carom_body_id body = scene_add(s, name, scene_body_def(CAROM_DYNAMIC, position), collider);
    carom_mass_def def = carom_mass_def_default();
    def.given = CAROM_GIVEN_MASS;
    def.mass = mass;
    scene_require(s, carom_body_set_mass(s->world, body, &def));
    return body;
}

static void add_strut(scene *s, carom_body_id chassis, carom_body_id hub, carom_vec3 position, bool steers)
{
    carom_slider_joint_def def = carom_slider_joint_def_default();
    def.a = scene_frame(s, chassis, position, QUAT_IDENTITY);
    def.b = scene_frame(s, hub, position, QUAT_IDENTITY);
    def.axis = CAROM_ALONG_Y;
    def.lower = -SPRING_TRAVEL;
    def.upper = SPRING_TRAVEL;
    carom_joint_id strut = {0};
    scene_require(s, carom_joint_create_slider(s->world, &def, &strut));
    scene_list_joint(s, strut);

    /* A quarter of the chassis oscillates on it at 1.7 Hz, with half of the critical damping. */
    carom_motor spring = carom_motor_default();
    spring.target_position = -0.08f; /* what that weight compresses it by */
    spring.spring = (carom_spring){.stiffness = 30000, .damping = 2700};
    scene_require(s, carom_joint_set_motor(s->world, strut, CAROM_ALONG_Y, &spring));
    if (!steers) return;

    carom_motor steering = carom_motor_default();
    steering.target_position = STEERING_ANGLE;
    steering.spring = (carom_spring){.stiffness = 20000, .damping = 400};
    scene_require(s, carom_joint_set_limit(s->world, strut, CAROM_ABOUT_Y, NULL));
    scene_require(s, carom_joint_set_motor(s->world, strut, CAROM_ABOUT_Y, &steering));
}

static void add_axle(scene *s, carom_body_id hub, carom_body_id wheel, carom_vec3 position)
{
    const carom_joint_id axle = scene_add_hinge(s, hub, wheel, position, QUAT_IDENTITY);
    carom_motor drive = carom_motor_default();
    drive.target_velocity = -CRUISING_SPEED / WHEEL_RADIUS;
    drive.max_force = WHEEL_TORQUE;
    scene_require(s, carom_joint_set_motor(s->world, axle, CAROM_ABOUT_Z, &drive));
}

void build_car(scene *s)
{
    scene_add_hills(s, 60, 1, 1);
    const carom_vec3 start = {-30, 0.8f, 0};
    const carom_body_id chassis = add_part(s, "chassis", start, scene_box(s, (carom_vec3){1.9f, 0.25f, 0.7f}), 1000);
    s->followed = chassis;

    carom_collider_def hub_collider = scene_sphere(s, 0.3f), tyre = scene_cylinder(s, WHEEL_RADIUS, 0.12f);
    hub_collider.mask = 0; /* it only gives the hub its inertia */
    tyre.rotation = (carom_quat){HALF_ROOT, 0, 0, HALF_ROOT};
    tyre.friction = 1.2f;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const bool is_front = corner < 2;
        const carom_vec3 position =
            vec3_add(start, (carom_vec3){is_front ? 1.3f : -1.3f, -0.35f, corner % 2 ? 0.95f : -0.95f});
        const carom_body_id hub = add_part(s, "hub", position, hub_collider, 25);
        const carom_body_id wheel = add_part(s, "wheel", position, tyre, 20);
        add_strut(s, chassis, hub, position, is_front);
        add_axle(s, hub, wheel, position);
    }
}
