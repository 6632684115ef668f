/* Helpers that build the shapes, bodies and grids of the built-in scenes. */
#include "scenes/parts.h"

uint32_t scene_count(const scene *s, uint32_t full_count)
{
    return max_u32(2, (uint32_t)lroundf((float)full_count * s->size));
}

static carom_collider_def collider_of(scene *s, carom_shape *shape)
{
    carom_collider_def collider = carom_collider_def_default();
    collider.shape = scene_keep_shape(s, shape);
    return collider;
}

carom_collider_def scene_sphere(scene *s, float radius)
{
    carom_shape *shape = NULL;
    scene_require(s, carom_shape_create_sphere(NULL, radius, &shape));
    return collider_of(s, shape);
}

carom_collider_def scene_box(scene *s, carom_vec3 half_extents)
{
    carom_shape *shape = NULL;
    scene_require(s, carom_shape_create_box(NULL, half_extents, &shape));
    return collider_of(s, shape);
}

carom_collider_def scene_capsule(scene *s, float radius, float half_height)
{
    carom_shape *shape = NULL;
    scene_require(s, carom_shape_create_capsule(NULL, radius, half_height, &shape));
    return collider_of(s, shape);
}

carom_collider_def scene_cylinder(scene *s, float radius, float half_height)
{
    carom_shape *shape = NULL;
    scene_require(s, carom_shape_create_cylinder(NULL, radius, half_height, &shape));
    return collider_of(s, shape);
}

carom_collider_def scene_rock(scene *s, float radius)
{
    enum { POINTS = 18 };
    const carom_vec3 radii = random_vec3(&s->random, 0.65f * radius, radius);
    carom_vec3 points[POINTS];
    for (size_t i = 0; i < POINTS; i++) points[i] = vec3_mul(random_direction(&s->random), radii);
    carom_shape *shape = NULL;
    scene_require(s, carom_shape_create_hull(NULL, points, POINTS, &shape));
    return collider_of(s, shape);
}

scene_props scene_make_props(scene *s)
{
    scene_props props = {.names = {"ball", "box", "capsule", "drum", "rock"}};
    props.colliders[0] = scene_sphere(s, 0.4f);
    props.colliders[1] = scene_box(s, (carom_vec3){0.4f, 0.3f, 0.35f});
    props.colliders[2] = scene_capsule(s, 0.25f, 0.35f);
    props.colliders[3] = scene_cylinder(s, 0.3f, 0.4f);
    props.colliders[4] = scene_rock(s, 0.6f);
    return props;
}

carom_body_def scene_body_def(carom_motion motion, carom_vec3 position)
{
    carom_body_def body = carom_body_def_default();
    body.motion = motion;
    body.position = (carom_pos){position.x, position.y, position.z};
    return body;
}

carom_body_def scene_thrown(scene *s, carom_vec3 from, carom_vec3 to, float seconds)
{
    carom_vec3 gravity = {0};
    scene_require(s, carom_world_get_gravity(s->world, &gravity));
    carom_body_def body = scene_body_def(CAROM_DYNAMIC, from);
    body.linear_velocity = vec3_sub(vec3_scale(vec3_sub(to, from), 1 / seconds), vec3_scale(gravity, seconds / 2));
    return body;
}

carom_body_id scene_add(scene *s, const char *name, carom_body_def body, carom_collider_def collider)
{
    carom_body_id id = {0};
    if (scene_require(s, carom_body_create(s->world, &body, &id))) scene_list_body(s, id, name, SCENE_NO_NODE);
    scene_attach(s, id, collider);
    return id;
}

void scene_attach(scene *s, carom_body_id body, carom_collider_def collider)
{
    scene_require(s, carom_collider_create(s->world, body, &collider, NULL));
}

void scene_add_floor(scene *s, float half_width, carom_collider_def material)
{
    material.shape = scene_box(s, (carom_vec3){half_width, 0.5f, half_width}).shape;
    scene_add(s, "floor", scene_body_def(CAROM_STATIC, (carom_vec3){0, -0.5f, 0}), material);
}

void scene_add_walls(scene *s, const char *axes, carom_vec3 centre, carom_vec3 half_extents, float thickness,
                     carom_collider_def material)
{
    const carom_vec3 outer = vec3_add(half_extents, vec3_splat(thickness)); /* so the walls overlap at the corners */
    for (const char *axis = axes; *axis; axis++) {
        const carom_vec3 normal = {(float)(*axis == 'x'), (float)(*axis == 'y'), (float)(*axis == 'z')};
        const carom_vec3 face = vec3_mul(outer, vec3_sub(vec3_splat(1), normal));
        const carom_vec3 offset = vec3_scale(normal, vec3_dot(half_extents, normal) + thickness / 2);
        material.shape = scene_box(s, vec3_add(face, vec3_scale(normal, thickness / 2))).shape;
        scene_add(s, "wall", scene_body_def(CAROM_STATIC, vec3_sub(centre, offset)), material);
        scene_add(s, "wall", scene_body_def(CAROM_STATIC, vec3_add(centre, offset)), material);
    }
}

carom_joint_frame scene_frame(scene *s, carom_body_id body, carom_vec3 position, carom_quat rotation)
{
    carom_body_state state = {.rotation.w = 1};
    if (body.bits) scene_require(s, carom_body_get_state(s->world, body, &state));
    const carom_quat back = quat_inverse(state.rotation);
    const carom_vec3 offset = quat_rotate(back, pos_sub(pos_add((carom_pos){0}, position), state.position));
    return (carom_joint_frame){body, {offset.x, offset.y, offset.z}, quat_mul(back, rotation)};
}

carom_joint_id scene_add_hinge(scene *s, carom_body_id a, carom_body_id b, carom_vec3 position, carom_quat rotation)
{
    carom_hinge_joint_def hinge = carom_hinge_joint_def_default();
    hinge.a = scene_frame(s, a, position, rotation);
    hinge.b = scene_frame(s, b, position, rotation);
    carom_joint_id joint = {0};
    if (scene_require(s, carom_joint_create_hinge(s->world, &hinge, &joint))) scene_list_joint(s, joint);
    return joint;
}

carom_vec3 grid_cell(scene_grid grid, uint32_t index)
{
    const uint32_t column = index % grid.columns, row = index / grid.columns % grid.rows;
    const uint32_t layer = index / grid.columns / grid.rows;
    return (carom_vec3){((float)column - (float)(grid.columns - 1) / 2) * grid.pitch,
                        grid.lowest + (float)layer * grid.pitch,
                        ((float)row - (float)(grid.rows - 1) / 2) * grid.pitch};
}

float scene_add_bin(scene *s, scene_grid grid)
{
    const float half_width = (float)(grid.columns + 1) * grid.pitch / 2;
    const float half_height = (grid.lowest + (float)(grid.layers + 2) * grid.pitch) / 2;
    scene_add_floor(s, half_width + 1, carom_collider_def_default());
    scene_add_walls(s, "xz", (carom_vec3){0, half_height, 0}, (carom_vec3){half_width, half_height, half_width}, 1,
                    carom_collider_def_default());
    return half_width;
}
