/* Eoin Mcloughlin's glTF_Physics scenes, which have no licence and so are not in the project. These tests are skipped
 * unless its samples/ and tests/ are in the folder that CAROM_GLTF_SAMPLES names, or else in ../shared/gltf. */
#define _POSIX_C_SOURCE 200809L

#include "gltf/gltf.h"
#include "support.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

static char path[1024];

static void find(const char *name)
{
    const char *folder = getenv("CAROM_GLTF_SAMPLES");
    if (!folder) folder = CAROM_SOURCE_ROOT "/../shared/gltf";
    if (access(folder, R_OK) != 0) cr_skip_test("the public glTF scenes are not here");
    snprintf(path, sizeof path, "%s/%s", folder, name);
}

static scene run_file(const char *name, uint32_t steps)
{
    find(name);
    const scene_recipe recipe = gltf_recipe(path);
    scene s;
    cr_assert(scene_open(&s, &recipe, SCENE_DEFAULT_OPTIONS), "%s: %s", name, s.error);
    step_scene(&s, steps);
    return s;
}

static scene run_test(const char *group, int number, uint32_t steps)
{
    char name[128];
    snprintf(name, sizeof name, "tests/RigidBodies_%s/RigidBodies_%s_%02d.gltf", group, group, number);
    return run_file(name, steps);
}

/* From the height of a falling ball's first bounce above the one at which it would rest. Closes the scene. */
static double measure_restitution(scene s, int64_t node, double resting_height)
{
    const double drop = node_state(&s, node).position.y - resting_height;
    double peak = 0;
    bool landed = false;
    for (int i = 0; i < 150; i++) {
        step_scene(&s, 1);
        const carom_body_state state = node_state(&s, node);
        landed |= state.linear_velocity.y > -0.01f;
        if (landed) peak = fmax(peak, state.position.y - resting_height);
    }
    cr_expect(landed);
    scene_close(&s);
    return sqrt(peak / drop);
}

static void expect_near(double value, double expected, double tolerance)
{
    cr_expect_float_eq(value, expected, tolerance, "%s: %g, not %g", path, value, expected);
}

Test(gltf_public, the_basketball_bounces_high_and_the_bowling_ball_barely)
{
    const char *const name = "samples/Materials_Restitution/Materials_Restitution.glb";
    const double floor = 0.02867;
    expect_near(measure_restitution(run_file(name, 0), 3, floor + 0.11821), 0.95, 0.01);
    expect_near(measure_restitution(run_file(name, 0), 4, floor + 0.10884), 0.2034 / 2, 0.02);
}

Test(gltf_public, the_soap_outruns_the_honeycomb)
{
    scene binary = run_file("samples/Materials_Friction/Materials_Friction.glb", 90);
    scene text = run_file("samples/Materials_Friction/Materials_Friction.gltf", 90);
    cr_expect_eq(scene_hash(&binary), scene_hash(&text));
    cr_expect_gt(node_state(&binary, 4).position.z, node_state(&binary, 3).position.z + 1);
    scene_close(&binary);
    scene_close(&text);
}

Test(gltf_public, materials)
{
    expect_near(measure_restitution(run_test("Materials", 0, 0), 0, 1), 0.5, 0.01);
    expect_near(measure_restitution(run_test("Materials", 0, 0), 1, 1), 1, 0.01);
    expect_near(measure_restitution(run_test("Materials", 1, 0), 0, 1), 0, 0.05);
    expect_near(measure_restitution(run_test("Materials", 1, 0), 1, 1), 0.5, 0.01);

    scene s = run_test("Materials", 2, 60);
    cr_expect_gt(node_state(&s, 0).position.z, 1);
    EXPECT_XYZ(node_state(&s, 1).position, 5, 0.0707, 0.0707, 0.02);
    scene_close(&s);
}

Test(gltf_public, collision_filters)
{
    for (int number = 0; number < 4; number++) {
        scene s = run_test("CollisionFilter", number, 150);
        EXPECT_XYZ(node_state(&s, 0).position, -5, number < 2 ? 1 : 1.5, 0, 0.02);
        if (number < 2)
            cr_expect_lt(node_state(&s, 1).position.y, -20);
        else
            EXPECT_XYZ(node_state(&s, 3).position, 5, -0.5, 0, 0.02);
        scene_close(&s);
    }
}

Test(gltf_public, motion_properties)
{
    for (int number = 0; number < 5; number++) {
        scene s = run_test("MotionProperties", number, 60);
        EXPECT_XYZ(body_state(&s, 0).position, number == 1 || number == 3, 0, 0, 1e-4);
        EXPECT_XYZ(body_state(&s, 0).angular_velocity, number == 2 || number == 4, 0, 0, 1e-4);
        scene_close(&s);
    }

    scene s = run_test("MotionProperties", 5, 60);
    EXPECT_XYZ(node_state(&s, 1).position, 0, 0.5, 0, 0);
    scene_close(&s);

    s = run_test("MotionProperties", 7, 120);
    EXPECT_XYZ(node_state(&s, 1).position, -0.75, 1, -0.75, 0.01);
    EXPECT_XYZ(node_state(&s, 1).rotation, 0, 0, 0, 1e-6);
    scene_close(&s);
}

Test(gltf_public, boxes_that_meet_face_on_share_their_momentum)
{
    scene s = run_test("MotionProperties", 6, 60);
    for (int node = 0; node < 4; node++)
        EXPECT_XYZ(node_state(&s, node).linear_velocity, node % 2 ? 4.95 : 2.5, 0, 0, 0.05);
    scene_close(&s);
}

Test(gltf_public, each_shape_bears_each_other)
{
    for (int under = 0; under < 3; under++) {
        for (int over = 0; over < 3; over++) {
            scene s = run_test("ColliderTypeMatrix", 6 * under + over, 90);
            cr_expect_gt(node_state(&s, 1).position.y, -0.5, "%s", path);
            cr_expect_lt(fabsf(node_state(&s, 1).linear_velocity.y), 0.01f, "%s", path);
            scene_close(&s);
        }
    }
}

Test(gltf_public, every_file_opens_or_names_what_is_unsupported)
{
    find("*/*/*.gl[tb]*");
    glob_t found;
    cr_assert_eq(glob(path, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const scene_recipe recipe = gltf_recipe(found.gl_pathv[i]);
        scene s;
        cr_expect(scene_open(&s, &recipe, SCENE_DEFAULT_OPTIONS) || strstr(s.error, "not supported yet"), "%s: %s",
                  s.name, s.error);
        scene_close(&s);
    }
    globfree(&found);
}
