/* A file's visible meshes, as --meshes draws them. */
#include "../support.h"

#include "core/math.h"
#include "import/scene.h"
#include "render/draw_list.h"

enum { BOB_NODE = 4, BOB_VISUAL = 2 };

static void play_lift(scene *s, bool wants_visuals)
{
    const scene_recipe recipe = gltf_recipe(CAROM_SOURCE_ROOT "/tests/tools/data/lift.gltf");
    scene_options options = SCENE_DEFAULT_OPTIONS;
    options.wants_visuals = wants_visuals;
    cr_assert(scene_open(s, &recipe, options), "%s", s->error);
    step_scene(s, 30);
}

Test(gltf_visuals, they_are_read_on_request_and_leave_the_motion_alone)
{
    scene plain, dressed;
    play_lift(&plain, false);
    play_lift(&dressed, true);
    cr_expect_eq(plain.visuals.count, 0);
    cr_assert_eq(dressed.visuals.count, 3);
    cr_expect_eq(dressed.visuals.items[0].colour, 0xE7CB7C, "(0.8, 0.6, 0.2) in sRGB");
    cr_expect_eq(scene_hash(&plain), scene_hash(&dressed));
    scene_close(&plain);
    scene_close(&dressed);
}

/* The bob is rotated under a stretched parent, and its collider is its visible mesh. */
Test(gltf_visuals, a_sheared_mesh_is_drawn_where_its_collider_is)
{
    scene s;
    play_lift(&s, true);
    model_table models = {0};
    draw_list meshes = {0}, colliders = {0};
    draw_list_add_dressed(&meshes, s.world, s.visuals, DRAW_MOVING, &models, NULL);
    draw_list_add_world(&colliders, s.world, DRAW_MOVING, &models, NULL);
    cr_assert_eq(meshes.instance_count, 3);
    cr_assert_eq(s.visuals.items[BOB_VISUAL].body.bits, node_body(&s, BOB_NODE).bits);

    const instance *const mesh = &meshes.instances[BOB_VISUAL];
    size_t found = 0;
    while (found < colliders.instance_count && colliders.instances[found].collider.bits != mesh->collider.bits) found++;
    cr_assert_lt(found, colliders.instance_count);
    const instance *const collider = &colliders.instances[found];
    const carom_pos drawn = pos_add(mesh->position, quat_rotate(mesh->rotation, mesh->model->centre));
    const carom_pos solid = pos_add(collider->position, quat_rotate(collider->rotation, collider->model->centre));
    EXPECT_XYZ(drawn, solid.x, solid.y, solid.z, 1e-5);
    draw_list_free(&meshes);
    draw_list_free(&colliders);
    model_table_clear(&models);
    scene_close(&s);
}
