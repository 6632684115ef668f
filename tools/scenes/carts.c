/* Carts whose wheels are bodies on driven hinges. They cross hills side by side, and jostle. */
#include "scenes/parts.h"

#define WHEEL_RADIUS 0.35f  /* m */
#define CRUISING_SPEED 4.0f /* m/s, along the cart's x */
#define WHEEL_TORQUE 120.0f /* N m, at most */

/* Turns a cylinder's y onto z, about which a hinge turns. */
#define ALONG_AXLE ((carom_quat){HALF_ROOT, 0, 0, HALF_ROOT})

static void add_cart(scene *s, carom_collider_def bed, carom_collider_def tyre, carom_vec3 centre, carom_quat heading)
{
    carom_body_def body = scene_body_def(CAROM_DYNAMIC, centre);
    body.rotation = heading;
    const carom_body_id cart = scene_add(s, "cart", body, bed);

    carom_motor drive = carom_motor_default();
    drive.target_velocity = -CRUISING_SPEED / WHEEL_RADIUS;
    drive.max_force = WHEEL_TORQUE;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const carom_vec3 offset = {corner < 2 ? 0.75f : -0.75f, -0.15f, corner % 2 ? 0.65f : -0.65f};
        const carom_vec3 hub = vec3_add(centre, quat_rotate(heading, offset));
        body = scene_body_def(CAROM_DYNAMIC, hub);
        body.rotation = quat_mul(heading, ALONG_AXLE);
        const carom_joint_id axle = scene_add_hinge(s, cart, scene_add(s, "wheel", body, tyre), hub, heading);
        scene_require(s, carom_joint_set_motor(s->world, axle, CAROM_ABOUT_Z, &drive));
    }
}

void build_carts(scene *s)
{
    const uint32_t side = scene_count(s, 14);
    const scene_grid grid = {side, 1, side, 6, 0.55f};
    scene_add_hills(s, 3 * side + 24, 1, 1.2f); /* with a margin of what a cart covers in six seconds */
    carom_collider_def bed = scene_box(s, (carom_vec3){1, 0.15f, 0.5f}), tyre = scene_cylinder(s, WHEEL_RADIUS, 0.1f);
    bed.density = tyre.density = 300;
    tyre.friction = 1;
    for (uint32_t i = 0; i < grid_cell_count(grid); i++) {
        const carom_quat heading = quat_normalize((carom_quat){0, random_float(&s->random, -0.2f, 0.2f), 0, 1});
        add_cart(s, bed, tyre, grid_cell(grid, i), heading);
    }
}
