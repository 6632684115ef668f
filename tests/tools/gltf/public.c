/* Eoin Mcloughlin's glTF_Physics scenes, which have no licence and so are not in the project, and the OMI group's
 * examples. These tests are skipped unless samples/, tests/ and omi/ are in the folder that CAROM_GLTF_SAMPLES names.
 */
#define _XOPEN_SOURCE 700

#include "text.h"

#include <fnmatch.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

static char path[1024];

static void find(const char *name)
{
    const char *const folder = getenv("CAROM_GLTF_SAMPLES");
    if (!folder) cr_skip_test("CAROM_GLTF_SAMPLES names no folder of public glTF scenes");
    cr_assert_eq(access(folder, R_OK), 0, "CAROM_GLTF_SAMPLES names %s, which cannot be read", folder);
    snprintf(path, sizeof path, "%s/%s", folder, name);
}

static scene run_file(const char *name, uint32_t steps)
{
    find(name);
    scene s = open_path(path);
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

static double height_of(const scene *s, const char *name)
{
    for (size_t i = 0; i < s->body_count; i++)
        if (strcmp(s->bodies[i].name, name) == 0) return body_state(s, i).position.y;
    return NAN;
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
    /* Sphere, box, capsule, cylinder, and twice a mesh: the top of each static one, and the depth of each that falls.
     */
    const double tops[] = {1, -0.5, 1, 1, 0, 0}, depths[] = {1, 0.5, 0.75, 0.5, 0, 0};
    for (int under = 0; under < 6; under++) {
        for (int over = 0; over < 6; over++) {
            const bool topples = over >= 4 && (under == 0 || under == 2);
            scene s = run_test("ColliderTypeMatrix", 6 * under + over, topples ? 45 : 90);
            expect_near(node_state(&s, 1).position.y, tops[under] + depths[over], topples ? 0.25 : 0.01);
            if (!topples) EXPECT_XYZ(node_state(&s, 1).linear_velocity, 0, 0, 0, 0.01);
            scene_close(&s);
        }
    }
}

Test(gltf_public, joints_hold_and_swing_about_their_free_axes)
{
    /* The signs of the spin about x and z as the box starts to fall. */
    const double spins[][2] = {{0, 0}, {-1, 1}, {-1, 0}, {0, 1}, {0, 1}, [8] = {1, 0}, {1, 0}};
    for (int number = 0; number <= 10; number++) {
        scene s = run_test("Joint", number, 15);
        const carom_vec3 spin = node_state(&s, 3).angular_velocity;
        if (number != 7 && number != 10) {
            expect_near(round(fmax(-1, fmin(1, 10 * spin.x))), spins[number][0], 0);
            expect_near(round(fmax(-1, fmin(1, 10 * spin.z))), spins[number][1], 0);
        }
        for (int look = 0; look < 30; look++) {
            step_scene(&s, 8);
            expect_near(worst_violation(&s, false), 0, 5e-3);
            expect_near(worst_violation(&s, true), 0, 5e-3);
        }
        scene_close(&s);
    }
}

Test(gltf_public, sliders_ropes_motors_and_springs)
{
    const struct {
        int number;
        uint32_t steps;
        carom_joint_axis axis;
        double position;
    } ends[] = {
        {5, 120, CAROM_ALONG_Y, -2},     {6, 120, CAROM_ALONG_Y, 1},
        {7, 120, CAROM_DISTANCE, 1},     {9, 60, CAROM_ABOUT_X, 1.571 * exp(-1)},
        {10, 600, CAROM_ALONG_Y, 1.902},
    };
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        scene s = run_test("Joint", ends[i].number, ends[i].steps);
        expect_near(joint_position(&s, 0, ends[i].axis), ends[i].position, 5e-3);
        scene_close(&s);
    }
}

Test(gltf_public, joint_types_hold_and_the_motor_reaches_its_speed)
{
    scene s = run_file("samples/JointTypes/JointTypes.glb", 0);
    cr_expect_eq(s.joint_count, 11);
    for (int look = 0; look < 100; look++) {
        step_scene(&s, 4);
        expect_near(worst_violation(&s, false), 0, 5e-3);
        expect_near(worst_violation(&s, true), 0, 0.02);
    }
    expect_near(node_state(&s, 47).angular_velocity.z, -1.57, 0.15); /* it is a little out of balance */
    scene_close(&s);
}

Test(gltf_public, the_screw_lifts_balls_and_balls_turn_the_wheel)
{
    scene s = run_file("samples/WaterWheel/WaterWheel.gltf", 180);
    double highest = 0;
    for (int node = 17; node <= 22; node++) highest = fmax(highest, node_state(&s, node).position.y);
    cr_expect_gt(highest, 0.15); /* they start below 0.06 m */
    cr_expect_gt(node_state(&s, 2).angular_velocity.x, 0.5);
    expect_near(worst_violation(&s, false), 0, 1e-3);
    scene_close(&s);
}

Test(gltf_public, every_shape_lands_on_the_mesh)
{
    const char *const names[] = {"samples/ShapeTypes/ShapeTypes.glb",
                                 "legacy-geometry-node/samples/ShapeTypes/ShapeTypes.gltf"};
    for (size_t i = 0; i < 2; i++) {
        scene s = run_file(names[i], 100); /* later, the ball rolls off its edge */
        for (size_t k = 0; k < s.body_count; k++)
            cr_expect_gt(body_state(&s, k).position.y, 0.5, "%s: %s", path, s.bodies[k].name);
        scene_close(&s);
    }
}

Test(gltf_public, blue_and_green_pass_through_each_other)
{
    const char *const names[] = {"samples/Filtering/Filtering.gltf",
                                 "legacy-geometry-node/samples/Filtering/Filtering.gltf"};
    for (size_t i = 0; i < 2; i++) {
        scene s = run_file(names[i], 120);
        expect_near(height_of(&s, "DynamicBlue"), 0.652, 0.01);
        expect_near(height_of(&s, "DynamicGreen.001"), 0.652, 0.01);
        expect_near(height_of(&s, "DynamicGreen"), 3.204, 0.01);
        expect_near(height_of(&s, "DynamicCompound"), 3.204 - 1.261, 0.01); /* it hangs by its green part */
        scene_close(&s);
    }
}

Test(gltf_public, the_toy_rights_itself_and_balloons_rise)
{
    scene s = run_file("samples/MotionProperties/MotionProperties.glb", 0);
    const carom_pos hub = node_state(&s, 9).position;
    double most_upright = -1;
    for (int step = 0; step < 300; step++) {
        step_scene(&s, 1);
        most_upright = fmax(most_upright, quat_rotate(node_state(&s, 3).rotation, (carom_vec3){0, 1, 0}).y);
    }
    cr_expect_gt(most_upright, 0.98);
    for (int node = 5; node <= 8; node++) expect_near(node_state(&s, node).position.y, 4.95, 0.35);
    const carom_body_state wheel = node_state(&s, 9);
    EXPECT_XYZ(wheel.position, hub.x, hub.y, hub.z, 1e-5);
    EXPECT_XYZ(wheel.angular_velocity, 0, 0, wheel.angular_velocity.z, 1e-3);
    cr_expect_gt(fabsf(wheel.angular_velocity.z), 0.1f);
    EXPECT_XYZ(node_state(&s, 11).rotation, 0, 0, 0, 1e-6);
    scene_close(&s);
}

Test(gltf_public, triggers_stop_nothing_and_a_node_may_stand_for_a_mesh)
{
    const char *const names[] = {"samples/Triggers/Triggers.gltf",
                                 "legacy-geometry-node/samples/Triggers/Triggers.gltf"};
    for (size_t i = 0; i < 2; i++) {
        scene s = run_file(names[i], 0);
        cr_expect_gt(count_events(&s, CAROM_EVENT_SENSOR_ENTERED, 180), 0);
        expect_near(height_of(&s, "Cube"), 0.132, 0.01);
        scene_close(&s);
    }
    scene s = run_file(
        "legacy-geometry-node/tests/RigidBodies_ColliderTypeMatrix/RigidBodies_ColliderTypeMatrix_35.gltf", 90);
    EXPECT_XYZ(node_state(&s, 2).position, 0, 0, 0, 0.01);
    scene_close(&s);
}

Test(gltf_public, godots_joints_hold)
{
    const char *const names[] = {"hanging_rope", "pendulum_balls",  "simple_joint",
                                 "slider_ball",  "swing_and_slide", "weld_joint"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char name[128];
        snprintf(name, sizeof name, "omi/OMI_physics_joint/examples/%s.gltf", names[i]);
        scene s = run_file(name, 0);
        cr_expect_gt(s.joint_count, 0);
        for (int look = 0; look < 12; look++) {
            step_scene(&s, 10);
            expect_near(worst_violation(&s, false), 0, 5e-3);
            expect_near(worst_violation(&s, true), 0, 0.02);
        }
        scene_close(&s);
    }
}

static size_t files_run;

static int run_if_gltf(const char *file, const struct stat *status, int kind)
{
    (void)status;
    if (kind != FTW_F || (fnmatch("*.gltf", file, 0) != 0 && fnmatch("*.glb", file, 0) != 0)) return 0;
    scene s = open_path(file);
    step_scene(&s, 2);
    scene_close(&s);
    files_run++;
    return 0;
}

Test(gltf_public, every_file_runs)
{
    find(".");
    cr_expect_eq(ftw(path, run_if_gltf, 8), 0);
    cr_expect_gt(files_run, 0);
}
