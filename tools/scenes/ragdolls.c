/* Ragdolls: capsules held by ball joints and hinges with limits and friction. */
#include "scenes/parts.h"

enum { PELVIS, CHEST, HEAD, BONE_COUNT = 11 };

/* Rotates x, about which a ball joint twists, onto y, along which a limb lies. A hinge's z stays. */
#define ALONG_LIMB ((carom_quat){0, 0, HALF_ROOT, HALF_ROOT})

/* The doll stands along y with its pelvis at the origin, and faces along x. */
typedef struct bone {
    const char *name;
    uint32_t parent;
    carom_vec3 centre;
    float radius, half_height;
    float joint_height; /* the joint to the parent is straight above or below the centre */
    float swing;        /* rad; 0 for a hinge */
    float lower, upper; /* of the twist, or of the hinge */
    float friction;     /* N m */
} bone;

static const bone bones[BONE_COUNT] = {
    {"pelvis", PELVIS, {0, 0, 0}, 0.13f, 0.03f, 0, 0, 0, 0, 0},
    {"chest", PELVIS, {0, 0.32f, 0}, 0.14f, 0.09f, 0.14f, 0.5f, -0.4f, 0.4f, 3},
    {"head", CHEST, {0, 0.68f, 0}, 0.1f, 0.02f, 0.56f, 0.7f, -1, 1, 1},
    {"upper arm", CHEST, {0, 0.34f, -0.21f}, 0.05f, 0.11f, 0.48f, 1.5f, -0.8f, 0.8f, 1},
    {"forearm", 3, {0, 0.03f, -0.21f}, 0.045f, 0.12f, 0.19f, 0, 0, 2.4f, 0.5f},
    {"upper arm", CHEST, {0, 0.34f, 0.21f}, 0.05f, 0.11f, 0.48f, 1.5f, -0.8f, 0.8f, 1},
    {"forearm", 5, {0, 0.03f, 0.21f}, 0.045f, 0.12f, 0.19f, 0, 0, 2.4f, 0.5f},
    {"thigh", PELVIS, {0, -0.3f, -0.09f}, 0.075f, 0.15f, -0.1f, 1.1f, -0.4f, 0.4f, 2},
    {"shin", 7, {0, -0.73f, -0.09f}, 0.06f, 0.16f, -0.51f, 0, -2.3f, 0, 1},
    {"thigh", PELVIS, {0, -0.3f, 0.09f}, 0.075f, 0.15f, -0.1f, 1.1f, -0.4f, 0.4f, 2},
    {"shin", 9, {0, -0.73f, 0.09f}, 0.06f, 0.16f, -0.51f, 0, -2.3f, 0, 1},
};

static carom_status join(carom_world *world, const bone *part, carom_joint_frame a, carom_joint_frame b,
                         carom_joint_id *joint)
{
    if (part->swing == 0) {
        carom_hinge_joint_def hinge = carom_hinge_joint_def_default();
        hinge.a = a;
        hinge.b = b;
        hinge.lower = part->lower;
        hinge.upper = part->upper;
        hinge.friction = part->friction;
        return carom_joint_create_hinge(world, &hinge, joint);
    }
    carom_ball_joint_def ball = carom_ball_joint_def_default();
    ball.a = a;
    ball.b = b;
    ball.max_swing = part->swing;
    ball.lower_twist = part->lower;
    ball.upper_twist = part->upper;
    ball.friction = part->friction;
    return carom_joint_create_ball(world, &ball, joint);
}

static void add_ragdoll(scene *s, const carom_collider_def *colliders, carom_vec3 origin, carom_quat rotation)
{
    carom_body_id bodies[BONE_COUNT];
    for (size_t i = 0; i < BONE_COUNT; i++) {
        const bone *const part = &bones[i];
        carom_body_def body = scene_body_def(CAROM_DYNAMIC, vec3_add(origin, quat_rotate(rotation, part->centre)));
        body.rotation = rotation;
        bodies[i] = scene_add(s, part->name, body, colliders[i]);
        if (i == PELVIS) continue;

        const carom_vec3 pivot = {part->centre.x, part->joint_height, part->centre.z};
        const carom_vec3 position = vec3_add(origin, quat_rotate(rotation, pivot));
        const carom_quat axes = quat_mul(rotation, ALONG_LIMB);
        const carom_joint_frame a = scene_frame(s, bodies[part->parent], position, axes);
        const carom_joint_frame b = scene_frame(s, bodies[i], position, axes);
        carom_joint_id joint;
        if (scene_require(s, join(s->world, part, a, b, &joint))) scene_list_joint(s, joint);
    }
}

/* One in each cell, turned at random. */
static void add_ragdolls(scene *s, scene_grid grid)
{
    carom_collider_def colliders[BONE_COUNT];
    for (size_t i = 0; i < BONE_COUNT; i++) colliders[i] = scene_capsule(s, bones[i].radius, bones[i].half_height);
    for (uint32_t i = 0; i < grid_cell_count(grid); i++)
        add_ragdoll(s, colliders, grid_cell(grid, i), random_rotation(&s->random));
}

void build_ragdolls(scene *s)
{
    const uint32_t side = scene_count(s, 6);
    const scene_grid grid = {side, min_u32(side, 4), side, 2.1f, 1.2f};
    scene_add_floor(s, (float)side * grid.pitch + 5, carom_collider_def_default());
    add_ragdolls(s, grid);
}

void build_tumble(scene *s)
{
    const uint32_t side = scene_count(s, 11);
    scene_add_hills(s, 2 * side + 12, 0.75f, 2.5f);
    add_ragdolls(s, (scene_grid){side, 2, side, 2.1f, 1});
}

void build_ragdoll(scene *s)
{
    scene_add_floor(s, 3, carom_collider_def_default());
    add_ragdolls(s, (scene_grid){1, 1, 1, 0, 1.5f});
}
