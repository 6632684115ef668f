/* Restoring from the persistent state alone, as a later version does. */
#include "kit.h"
#include "rollback/forge.h"

#include <stdlib.h>
#include <string.h>

static bool is_exact(snapshot saved)
{
    bool exact = false;
    OK(carom_snapshot_is_exact(saved.bytes, saved.size, &exact));
    return exact;
}

static bool holds_last_forces(const char *tag)
{
    return strcmp(tag, "settings.axes") == 0 || strcmp(tag, "settings.pose_axes") == 0 ||
           strcmp(tag, "settings.transmission") == 0;
}

/* Rows may change their order. The settings' last forces are forgotten. */
static void expect_same_slots(snapshot a, snapshot b)
{
    size_t compared = 0;
    for (forge_column column = {0}; forge_next(a.bytes, a.size, &column);) {
        const char *const tag = (const char *)column.heading;
        if (strcmp(tag, "cache") == 0 || strncmp(tag, "body.", 5) == 0 || holds_last_forces(tag)) continue;
        in_case("%s", tag);
        const forge_column other = forge_find(b.bytes, b.size, tag);
        HOLDS(other.bytes == column.bytes && memcmp(other.elements, column.elements, column.bytes) == 0);
        compared++;
    }
    AT_LEAST(compared, 30);
}

Test(snapshot_lasting, is_all_that_an_untrusted_snapshot_gives)
{
    moment now = busy_moment(NULL);
    snapshot forged = copy_of(now.saved), stripped = copy_of(now.saved);
    OK(carom_snapshot_drop_caches(stripped.bytes, &stripped.size));
    for (forge_column column = {0}; forge_next(forged.bytes, forged.size, &column);)
        if (strcmp((const char *)column.heading, "cache") == 0) memset(column.elements, 0xFF, column.bytes);
    forge_seal(forged.bytes, forged.size);
    HOLDS(is_exact(forged));

    OK(restore(now.world, stripped, NULL));
    const snapshot rebuilt = save(now.world);
    OK(restore(now.world, now.saved, NULL));
    OK(carom_world_restore(now.world, forged.bytes, forged.size, CAROM_UNTRUSTED, NULL, 0));
    HOLDS(saves_as(now.world, rebuilt));
    EQUAL(carom_world_restore(now.world, forged.bytes, forged.size, (carom_trust)2, NULL, 0), CAROM_INVALID_ARGUMENT);
    HOLDS(last_error_has("trust"));
    free(forged.bytes);
    free(stripped.bytes);
    free(rebuilt.bytes);
    end_moment(&now);
}

Test(snapshot_lasting, outlives_a_change_of_fingerprint)
{
    moment now = busy_moment(NULL);
    HOLDS(is_exact(now.saved));
    snapshot other_version = copy_of(now.saved), stripped = copy_of(now.saved);
    other_version.bytes[FORGE_FINGERPRINT + 3] ^= 1;
    forge_seal(other_version.bytes, other_version.size);
    OK(carom_snapshot_drop_caches(stripped.bytes, &stripped.size));
    HOLDS(!is_exact(other_version) && !is_exact(stripped) && stripped.size < now.saved.size / 2);

    /* What the world held before makes no difference. */
    carom_world *const fresh = new_world(NULL), *const used = new_world(NULL);
    busy_game past = busy_open(used, 2);
    play_on(&past, used, 10);
    OK(restore(used, now.saved, &now.game));
    OK(restore(used, other_version, NULL));
    OK(restore(fresh, stripped, &now.game));
    const snapshot rebuilt = save(fresh);
    HOLDS(saves_as(used, rebuilt));
    HOLDS(hash_of(fresh) == hash_of(now.world));
    EQUAL(stats_of(fresh).pair_count + stats_of(fresh).event_count, 0);
    AT_LEAST(stats_of(fresh).sleeping_body_count, 2);
    expect_same_slots(now.saved, rebuilt);

    /* The rebuilt caches pass the checks on saved ones, and serve the rest of the game. */
    OK(restore(used, rebuilt, NULL));
    busy_game first = now.game, second = now.game;
    play_on(&first, fresh, 30);
    play_on(&second, used, 30);
    HOLDS(first.trace == second.trace);

    other_version.bytes[other_version.size - 1] ^= 1;
    HOLDS(restore(used, other_version, &now.game) == CAROM_INVALID_ARGUMENT && last_error_has("corrupt"));
    free(other_version.bytes);
    free(stripped.bytes);
    free(rebuilt.bytes);
    carom_world_destroy(fresh);
    carom_world_destroy(used);
    busy_release_shapes(&past);
    end_moment(&now);
}

Test(snapshot_lasting, keeps_a_stack_and_a_pendulum_that_sleep_again_where_they_were)
{
    carom_world *const world = new_world(NULL);
    ADD_FLOOR(world, 10, .mu = 0.5);
    ADD(world, cube(0.5), .at = {0, 0.5, 0}, .mu = 0.5);
    const body top = ADD(world, cube(0.5), .at = {0.2, 1.5, 0}, .mu = 0.5),
               bob = ADD(world, ball(0.2), .at = {5, 1, 0});
    carom_distance_joint_def rod = carom_distance_joint_def_default();
    rod.a.position = (carom_pos){5, 2, 0};
    rod.b.body = bob.id;
    OK(carom_joint_create_distance(world, &rod, NULL));
    run(world, 90);
    EQUAL(stats_of(world).sleeping_body_count, 3);
    const vec top_at = position(top), bob_at = position(bob);

    snapshot saved = save(world);
    OK(carom_snapshot_drop_caches(saved.bytes, &saved.size));
    OK(restore(world, saved, NULL));
    EQUAL(stats_of(world).sleeping_body_count, 3);
    OK(carom_body_wake(world, top.id));
    OK(carom_body_wake(world, bob.id));
    run(world, 1);
    EQUAL(stats_of(world).sleeping_body_count, 0);
    run(world, 90);
    EQUAL(stats_of(world).sleeping_body_count, 3);
    NEAR_VEC(position(top), top_at, 2e-3);
    NEAR_VEC(position(bob), bob_at, 2e-3);
    free(saved.bytes);
    carom_world_destroy(world);
}

Test(snapshot_lasting, passes_over_columns_that_it_does_not_know)
{
    moment now = busy_moment(NULL);
    const size_t added = FORGE_HEADING_BYTES + 6;
    const snapshot longer = {calloc(now.saved.size + added, 1), now.saved.size + added};
    unsigned char *const heading = longer.bytes + FORGE_HEADER_BYTES;
    memcpy(longer.bytes, now.saved.bytes, FORGE_HEADER_BYTES);
    memcpy(heading, "cloth.colour", sizeof "cloth.colour");
    heading[FORGE_ELEMENT_BYTES] = 3;
    heading[FORGE_COUNT] = 2;
    memcpy(heading + added, now.saved.bytes + FORGE_HEADER_BYTES, now.saved.size - FORGE_HEADER_BYTES);
    forge_seal(longer.bytes, longer.size);
    run(now.world, 1);
    OK(restore(now.world, longer, NULL));
    HOLDS(saves_as(now.world, now.saved));
    free(longer.bytes);
    end_moment(&now);
}

/* No two values are alike, and none depends on a step. */
static void build_sample(carom_world *world, const busy_game *game)
{
    OK(carom_world_set_gravity(world, (carom_vec3){1, -2, 3}));
    carom_body_id ids[4];
    carom_body_def def = carom_body_def_default();
    for (size_t i = 0; i < 3; i++) {
        def.motion = i == 1 ? CAROM_KINEMATIC : CAROM_STATIC;
        def.flags = i == 1 ? CAROM_BODY_DISABLED : 0;
        OK(carom_body_create(world, &def, &ids[i]));
    }
    def = (carom_body_def){sizeof def,
                           CAROM_DYNAMIC,
                           {4, 5, 6},
                           {0.5f, -0.5f, 0.5f, 0.5f},
                           {7, 8, 0},
                           {9, 10, 11},
                           CAROM_LOCK_LINEAR_Z,
                           12,
                           13,
                           14,
                           CAROM_BODY_NEVER_SLEEPS,
                           0,
                           15};
    OK(carom_body_create(world, &def, &ids[3]));
    OK(carom_body_destroy(world, ids[2]));
    for (uint32_t i = 0; i < BUSY_SHAPES; i++) {
        const carom_collider_def collider_def = {sizeof collider_def,
                                                 16,
                                                 game->shapes[i],
                                                 {17, 18, 19},
                                                 {0, 1, 0, 0},
                                                 20,
                                                 21,
                                                 0.25f,
                                                 22,
                                                 23,
                                                 {24, 25, 26},
                                                 CAROM_MIX_MINIMUM,
                                                 CAROM_MIX_MULTIPLY,
                                                 i,
                                                 27,
                                                 28,
                                                 29};
        OK(carom_collider_create(world, ids[0], &collider_def, NULL));
    }
    OK(carom_body_set_mass(
        world, ids[3],
        &(carom_mass_def){sizeof(carom_mass_def), CAROM_GIVEN_ALL, 30, {1, 2, 4}, {31, 32, 33}, {1, 0, 0, 0}}));
    OK(carom_body_apply_force(world, ids[3], (carom_vec3){34, 35, 36}));
    OK(carom_body_apply_torque(world, ids[3], (carom_vec3){37, 38, 39}));

    carom_joint_id joint;
    const carom_general_joint_def joint_def = {
        sizeof joint_def, true, {{0}, {40, 41, 42}, {0, 0, 1, 0}}, {ids[3], {43, 44, 45}, {0, 0, 0, 1}}, 46, 47, 48};
    OK(carom_joint_create_general(world, &joint_def, &joint));
    OK(carom_joint_set_limit(world, joint, CAROM_ALONG_Y, &(carom_limit){sizeof(carom_limit), 49, 50, {51, 52, 1}}));
    OK(carom_joint_set_motor(world, joint, CAROM_ALONG_Y,
                             &(carom_motor){sizeof(carom_motor), 53, 54, {55, 56, 0}, 57}));
    OK(carom_joint_set_friction(world, joint, CAROM_ALONG_Y, 58));
}

/* The file is the sample as format 1 first held it. If this fails, old snapshots would be misread: fix the code, and
 * leave the file alone. */
Test(snapshot_lasting, keeps_to_format_1)
{
    const snapshot stored = stored_snapshot("format_1");
    busy_game game = {0};
    busy_make_shapes(&game);
    carom_world *const built = new_world(NULL), *const read = new_world(NULL);
    build_sample(built, &game);
    expect_columns_of(stored, built);
    OK(restore(read, stored, &game));
    HOLDS(hash_of(read) == hash_of(built));
    run(built, 3);
    run(read, 3);
    HOLDS(hash_of(read) == hash_of(built));
    free(stored.bytes);
    carom_world_destroy(built);
    carom_world_destroy(read);
    busy_release_shapes(&game);
}
