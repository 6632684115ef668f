/* Joints in the stored snapshots of each format. If one of these fails, old snapshots would be misread: fix the code,
 * and leave the files alone. */
#include "joint_sample.h"
#include "kit.h"
#include "kit/joints.h"
#include "rollback/forge.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SAMPLE_JOINTS = 16 };

typedef struct joint_list {
    carom_joint_id ids[MAX_SAMPLE_JOINTS];
    size_t count;
} joint_list;

static joint_list joints_in(const carom_world *world)
{
    joint_list list = {0};
    OK(carom_world_get_joints(world, list.ids, MAX_SAMPLE_JOINTS, &list.count));
    return list;
}

static joint joint_at(carom_world *world, size_t index) { return (joint){world, joints_in(world).ids[index]}; }

typedef struct axis_settings {
    carom_limit limit;
    carom_motor motor;
    float friction;
} axis_settings;

static axis_settings settings_of(joint j, carom_joint_axis axis)
{
    axis_settings read;
    OK(carom_joint_get_limit(j.world, j.id, axis, &read.limit));
    OK(carom_joint_get_motor(j.world, j.id, axis, &read.motor));
    OK(carom_joint_get_friction(j.world, j.id, axis, &read.friction));
    return read;
}

static bool have_same_bytes(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

static void expect_same_joint(joint read, joint built)
{
    HOLDS(read.id.bits == built.id.bits);
    EQUAL(kind_of(read), kind_of(built));
    const carom_general_joint_def a = def_of_joint(read), b = def_of_joint(built);
    HOLDS(have_same_bytes(&a.a, &b.a, sizeof a.a) && have_same_bytes(&a.b, &b.b, sizeof a.b));
    HOLDS(a.collide == b.collide && a.user_data == b.user_data);
    HOLDS(a.break_force == b.break_force && a.break_torque == b.break_torque);
    for (carom_joint_axis axis = CAROM_ALONG_X; axis < CAROM_JOINT_AXES; axis++) {
        const axis_settings x = settings_of(read, axis), y = settings_of(built, axis);
        HOLDS(have_same_bytes(&x, &y, sizeof x));
    }
    carom_pose_motor motor;
    OK(carom_joint_get_pose_motor(read.world, read.id, &motor));
    EQUAL(motor.max_torque, 0);
}

/* Release 1.0.0 saved the file, with its caches, after one step. */
Test(snapshot_formats, every_joint_of_format_1_opens_whole)
{
    FOR(keeps_caches, 0, 1)
    {
        snapshot stored = stored_snapshot("format_1_joints");
        if (!keeps_caches) OK(carom_snapshot_drop_caches(stored.bytes, &stored.size));
        EQUAL(stored.bytes[FORGE_FORMAT], 1);
        bool is_exact = true;
        OK(carom_snapshot_is_exact(stored.bytes, stored.size, &is_exact));
        HOLDS(!is_exact);

        carom_world *const built = new_world(NULL), *const read = new_world(NULL);
        build_format_1_joints(built);
        /* That release kept a range of more than a turn as no limit. */
        limit(joint_at(built, SAMPLE_WIDE_HINGE), CAROM_ABOUT_Z, -INFINITY, INFINITY);
        build_format_2_joints(read); /* nothing of this may be left */
        OK(restore(read, stored, NULL));
        EQUAL(joints_in(read).count, FORMAT_1_JOINTS);
        for (size_t i = 0; i < FORMAT_1_JOINTS; i++) {
            in_case("joint %zu, caches %g", i, keeps_caches);
            expect_same_joint(joint_at(read, i), joint_at(built, i));
        }
        free(stored.bytes);
        carom_world_destroy(built);
        carom_world_destroy(read);
    }
}

Test(snapshot_formats, hinges_of_format_1_go_on_as_they_were)
{
    const snapshot stored = stored_snapshot("format_1_joints");
    carom_world *const world = new_world(NULL);
    OK(restore(world, stored, NULL));
    const joint crossing = joint_at(world, SAMPLE_CROSSING_HINGE), servo = joint_at(world, SAMPLE_SERVO_HINGE);
    NEAR(measured(crossing, CAROM_ABOUT_Z), 4 + 1.5 * DT, 0.01);
    NEAR(measured(joint_at(world, SAMPLE_WIDE_HINGE), CAROM_ABOUT_Z), 1, 1e-5);
    NEAR(measured(joint_at(world, SAMPLE_OPEN_HINGE), CAROM_ABOUT_Z), -0.5, 1e-5);
    for (int step = 0; step < 60; step++) {
        run(world, 1);
        NEAR(measured(servo, CAROM_ABOUT_Z), 4, 1e-3);
    }
    NEAR(measured(crossing, CAROM_ABOUT_Z), 5, 2e-3);

    const snapshot again = save(world);
    EQUAL(again.bytes[FORGE_FORMAT], 2);
    OK(restore(world, again, NULL));
    EQUAL(kind_of(crossing), CAROM_HINGE_JOINT);
    free(stored.bytes);
    free(again.bytes);
    carom_world_destroy(world);
}

/* The file is the sample as format 2 first held it. */
Test(snapshot_formats, keeps_to_format_2)
{
    const snapshot stored = stored_snapshot("format_2");
    EQUAL(stored.bytes[FORGE_FORMAT], 2);
    carom_world *const built = new_world(NULL), *const read = new_world(NULL);
    build_format_2_joints(built);
    OK(restore(read, stored, NULL));
    expect_columns_of(stored, built);
    expect_columns_of(stored, read);
    run(built, 3);
    run(read, 3);
    HOLDS(hash_of(read) == hash_of(built));
    NEAR(measured(joint_at(read, FORMAT_1_JOINTS), CAROM_ABOUT_Z), 6 * PI, 1e-5);
    free(stored.bytes);
    carom_world_destroy(built);
    carom_world_destroy(read);
}

Test(snapshot_formats, format_2_needs_the_columns_that_it_added)
{
    snapshot stored = stored_snapshot("format_1_joints");
    stored.bytes[FORGE_FORMAT] = 2;
    forge_seal(stored.bytes, stored.size);
    carom_world *const world = new_world(NULL);
    HOLDS(restore(world, stored, NULL) == CAROM_INVALID_ARGUMENT && last_error_has("no column world.free_fluid"));
    free(stored.bytes);
    carom_world_destroy(world);
}
