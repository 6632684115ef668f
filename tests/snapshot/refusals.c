/* A bad snapshot is refused with its cause, and leaves the world as it was. */
#include "kit.h"
#include "rollback/forge.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static void expect_refusal(const moment *now, snapshot bad, carom_status status, const char *words)
{
    EQUAL(restore(now->world, bad, &now->game), status);
    if (!HOLDS(last_error_has(words))) cr_log_error("%s", carom_last_error());
}

/* The world has moved on from the snapshot, so that restoring any part of that would show. */
static moment moment_after(moment now, snapshot *earlier)
{
    *earlier = now.saved;
    play_on(&now.game, now.world, 3);
    now.saved = save(now.world);
    return now;
}

static void end_unchanged(moment *now, snapshot earlier)
{
    HOLDS(saves_as(now->world, now->saved));
    OK(restore(now->world, earlier, &now->game));
    free(earlier.bytes);
    end_moment(now);
}

Test(snapshot_refusal, of_a_truncated_or_foreign_one)
{
    snapshot good;
    moment now = moment_after(busy_moment(NULL), &good);
    for (size_t size = 1; size < good.size; size += size < 100 ? 1 : 997) {
        in_case("%zu bytes", size);
        const snapshot part = copy_of((snapshot){good.bytes, size});
        expect_refusal(&now, part, CAROM_INVALID_ARGUMENT, "truncated");
        free(part.bytes);
    }
    expect_refusal(&now, (snapshot){good.bytes, 0}, CAROM_INVALID_ARGUMENT, "truncated");
    expect_refusal(&now, (snapshot){good.bytes, good.size - 1}, CAROM_INVALID_ARGUMENT, "truncated");
    expect_refusal(&now, (snapshot){NULL, good.size}, CAROM_INVALID_ARGUMENT, "buffer is NULL");
    unsigned char text[] = "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [], \"nodes\": []}";
    expect_refusal(&now, (snapshot){text, sizeof text}, CAROM_INVALID_ARGUMENT, "not a Carom snapshot");

    good.bytes[FORGE_FORMAT] = 3;
    expect_refusal(&now, good, CAROM_UNSUPPORTED, "format 3");
    good.bytes[FORGE_FORMAT] = 0;
    expect_refusal(&now, good, CAROM_UNSUPPORTED, "format 0");
    good.bytes[FORGE_FORMAT] = 1;
    expect_refusal(&now, good, CAROM_INVALID_ARGUMENT, "corrupt");
    good.bytes[FORGE_FORMAT] = 2;
    end_unchanged(&now, good);
}

Test(snapshot_refusal, of_one_flipped_bit_in_any_column)
{
    snapshot good;
    moment now = moment_after(busy_moment(NULL), &good);
    random_source random = {1};
    for (forge_column column = {0}; forge_next(good.bytes, good.size, &column);) {
        in_case("%.24s at %td", (const char *)column.heading, column.heading - good.bytes);
        unsigned char *const places[] = {column.heading + random_below(&random, FORGE_HEADING_BYTES),
                                         column.elements + random_below(&random, (uint32_t)column.bytes),
                                         column.elements + column.bytes - 1};
        for (size_t i = 0; i < (column.bytes ? 3 : 1); i++) {
            const unsigned char bit = (unsigned char)(1 << random_below(&random, 8));
            *places[i] ^= bit;
            expect_refusal(&now, good, CAROM_INVALID_ARGUMENT, "corrupt");
            *places[i] ^= bit;
        }
    }
    for (size_t at = FORGE_COLUMN_COUNT; at < FORGE_HEADER_BYTES; at++) {
        in_case("byte %zu of the header", at);
        good.bytes[at] ^= 1;
        expect_refusal(&now, good, CAROM_INVALID_ARGUMENT, at / 8 == FORGE_SIZE / 8 ? "the snapshot is" : "corrupt");
        good.bytes[at] ^= 1;
    }
    end_unchanged(&now, good);
}

#define NAN_BITS 0x7FF80000u /* as a float, and as a double's upper half */
#define MINUS_TWO 0xC0000000u
#define ONE_HALF 0x3F000000u

/* Each row's word goes into every element of its column. */
static const struct {
    const char *tag;
    uint32_t offset, word;
    const char *words;
} corruptions[] = {
    {"world.gravity", 4, NAN_BITS, "gravity"},
    {"world.bounce_threshold", 0, MINUS_TWO, "bounce threshold"},
    {"world.enable_sleep", 0, 2, "world.enable_sleep[0]"},
    {"world.free_body", 0, 1, "free body slots"},
    {"world.free_collider", 0, 9999, "free collider slots"},
    {"joint.id", 0, 2, "free joint slots"},
    {"body.slot", 0, 1, "bad slot"},
    {"body.flags", 0, 3, "body.flags[0]"},
    {"body.flags", 0, CAROM_STATIC, "bad velocity"},
    {"body.role", 0, 2, "body.role[0]"},
    {"body.role", 0, 0x0101, "body.role[0]"},
    {"body.role", 0, 0x0300, "body.role[0]"},
    {"body.place", 12, NAN_BITS, "bad place"},
    {"body.centre", 0, NAN_BITS, "bad centre"},
    {"body.rotation", 12, MINUS_TWO, "bad rotation"},
    {"body.linear_velocity", 8, NAN_BITS, "bad velocity"},
    {"body.mass", 0, 8, "bad mass"},
    {"body.angular_damping", 0, MINUS_TWO, "bad damping"},
    {"body.torque_y", 0, NAN_BITS, "bad torque"},
    {"collider.body", 0, 9999, "bad body"},
    {"collider.flags", 0, 16, "collider.flags[0]"},
    {"collider.shape", 0, 5, "needs the shape"},
    {"collider.density", 0, MINUS_TWO, "bad density"},
    {"collider.material", 8, MINUS_TWO, "bad material"},
    {"collider.mix", 0, 5, "bad material"},
    {"joint.flags", 0, 0x8000, "joint.flags[0]"},
    {"joint.body_b", 0, 9999, "bad body"},
    {"joint.rotation_a", 0, MINUS_TWO, "bad frame"},
    {"joint.break_force", 0, NAN_BITS, "bad strength"},
    {"joint.settings", 0, 1, "bad limit, motor or friction"},
    {"settings.axes", 4, MINUS_TWO, "bad limit, motor or friction"},
    {"joint.kind", 0, CAROM_PULLEY_JOINT + 1, "joint.kind[0]"},
    {"joint.kind", 0, CAROM_PULLEY_JOINT, "bad transmission"},
    {"joint.winding", 0, NAN_BITS, "bad count of turns"},
    {"joint.winding", 0, ONE_HALF, "bad count of turns"},
    {"joint.winding", 4, NAN_BITS, "bad count of turns"},
    {"settings.pose_axes", 64 + 24, MINUS_TWO, "bad limit, motor or friction"},
    {"settings.pose_axes", 32, ONE_HALF, "bad pose motor"},
    {"settings.target_pose", 12, MINUS_TWO, "bad pose motor"},
    {"settings.transmission", 4, NAN_BITS, "bad limit, motor or friction"},
    {"settings.transmission", 20, ONE_HALF, "bad transmission"},
    {"settings.transmission", 32, ONE_HALF, "bad transmission"},
    {"settings.ratio", 0, NAN_BITS, "bad transmission"},
    {"settings.ratio", 0, MINUS_TWO, "bad transmission"},
    {"settings.axles", 4, 3, "bad transmission"},
    {"settings.pulley_a", 4, NAN_BITS, "bad transmission"},
    {"settings.pulley_b", 20, NAN_BITS, "bad transmission"},
};

Test(snapshot_refusal, of_bad_values_and_links_under_a_right_checksum)
{
    snapshot good;
    moment now = moment_after(first_moment(), &good);
    for (size_t row = 0; row < sizeof corruptions / sizeof *corruptions; row++) {
        FOR(keeps_caches, 0, 1)
        {
            in_case("%s, caches %g", corruptions[row].tag, keeps_caches);
            snapshot bad = copy_of(good);
            if (!keeps_caches) OK(carom_snapshot_drop_caches(bad.bytes, &bad.size));
            const forge_column column = forge_find(bad.bytes, bad.size, corruptions[row].tag);
            for (size_t i = 0; i < column.count; i++)
                memcpy(column.elements + i * column.element_bytes + corruptions[row].offset, &corruptions[row].word,
                       column.element_bytes < 4 ? column.element_bytes : 4);
            forge_seal(bad.bytes, bad.size);
            expect_refusal(&now, bad, CAROM_INVALID_ARGUMENT, corruptions[row].words);
            free(bad.bytes);
        }
    }
    const snapshot bad = copy_of(good);
    forge_find(bad.bytes, bad.size, "body.rotation").heading[0] = 'x';
    forge_seal(bad.bytes, bad.size);
    expect_refusal(&now, bad, CAROM_INVALID_ARGUMENT, "no column body.rotation");
    free(bad.bytes);
    end_unchanged(&now, good);
}

/* Each of the caches' columns in turn is filled with a number that is too large for any index. */
Test(snapshot_refusal, of_stray_indices_in_the_caches)
{
    const char *const faults[] = {"order of bodies", "list of colliders",     "list of joints", "joint layout",
                                  "bad tree",        "bad sleeping island",   "bad pair",       "table of pairs",
                                  "bad touch",       "chain of free contacts"};
    int found[sizeof faults / sizeof *faults] = {0};
    moment now = busy_moment(NULL);
    const snapshot bad = copy_of(now.saved);
    for (forge_column column = {0}; forge_next(bad.bytes, bad.size, &column);) {
        if (strcmp((const char *)column.heading, "cache") != 0) continue;
        memset(column.elements, 0x11, column.bytes);
        forge_seal(bad.bytes, bad.size);
        if (restore(now.world, bad, &now.game) == CAROM_OK)
            OK(restore(now.world, now.saved, &now.game));
        else
            for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) found[i] += last_error_has(faults[i]);
        memcpy(bad.bytes, now.saved.bytes, bad.size);
    }
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        in_case("%s", faults[i]);
        AT_LEAST(found[i], 1);
    }
    HOLDS(saves_as(now.world, now.saved));
    free(bad.bytes);
    end_moment(&now);
}

Test(snapshot_refusal, of_a_joint_whose_cached_layout_is_another_kinds)
{
    moment now = busy_moment(NULL);
    const snapshot bad = copy_of(now.saved);
    const forge_column kinds = forge_find(bad.bytes, bad.size, "joint.kind");
    memset(kinds.elements, CAROM_GEAR_JOINT, kinds.bytes);
    forge_seal(bad.bytes, bad.size);
    expect_refusal(&now, bad, CAROM_INVALID_ARGUMENT, "joint layout");
    free(bad.bytes);
    end_moment(&now);
}

static void expect_bad_pair(const moment *now)
{
    const snapshot bad = save(now->world);
    expect_refusal(now, bad, CAROM_INVALID_ARGUMENT, "bad pair");
    free(bad.bytes);
    OK(restore(now->world, now->saved, &now->game));
}

/* Leaves the pair consistent in all but the order of its kinds. */
static void swap_colliders(crm_pairs *pairs, uint32_t pair)
{
    const uint32_t a = pairs->a[pair], kinds = pairs->flags[pair] & CRM_PAIR_KINDS;
    const crm_triangle_ids ids = pairs->triangles[pair];
    pairs->a[pair] = pairs->b[pair];
    pairs->b[pair] = a;
    pairs->triangles[pair] = (crm_triangle_ids){ids.b, ids.a};
    pairs->flags[pair] ^= kinds ^ (kinds % CRM_SHAPE_KINDS * CRM_SHAPE_KINDS + kinds / CRM_SHAPE_KINDS);
}

Test(snapshot_refusal, of_a_pair_that_would_reach_the_wrong_kernel)
{
    moment now = busy_moment(NULL);
    crm_pairs *const pairs = &now.world->broad.pairs;
    uint32_t mesh_count = 0, swapped_count = 0;
    for (uint32_t pair = 0; pair < pairs->rows.count; pair++) {
        in_case("pair %u", pair);
        mesh_count += (pairs->flags[pair] & CRM_PAIR_TRIANGLES) != 0;
        pairs->flags[pair] ^= CRM_PAIR_TRIANGLES;
        expect_bad_pair(&now);

        const uint32_t kinds = pairs->flags[pair] & CRM_PAIR_KINDS;
        if (kinds / CRM_SHAPE_KINDS == kinds % CRM_SHAPE_KINDS) continue;
        swap_colliders(pairs, pair);
        expect_bad_pair(&now);
        swapped_count++;
    }
    HOLDS(0 < mesh_count && mesh_count < pairs->rows.count && swapped_count > 0);
    end_moment(&now);
}

Test(snapshot_refusal, of_a_small_buffer_which_is_left_alone)
{
    moment now = busy_moment(NULL);
    unsigned char *const buffer = calloc(now.saved.size + 100, 1);
    size_t size = 0;
    EQUAL(carom_world_save(now.world, buffer, now.saved.size - 1, &size), CAROM_INVALID_ARGUMENT);
    HOLDS(size == now.saved.size && buffer[0] == 0 && last_error_has("capacity"));
    EQUAL(carom_world_save(now.world, buffer, now.saved.size, NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(carom_world_save(NULL, buffer, now.saved.size, &size), CAROM_INVALID_ARGUMENT);

    /* Any alignment will do, and so will spare bytes at the end. */
    OK(carom_world_save(now.world, buffer + 1, now.saved.size + 99, &size));
    HOLDS(size == now.saved.size && memcmp(buffer + 1, now.saved.bytes, size) == 0);
    OK(restore(now.world, (snapshot){buffer + 1, size + 99}, NULL));
    free(buffer);
    end_moment(&now);
}

typedef struct reentrant_caller {
    const moment *now;
    int calls;
} reentrant_caller;

static void save_and_restore(void *context, carom_contact_edit *contact)
{
    (void)contact;
    reentrant_caller *const self = context;
    size_t size;
    EQUAL(carom_world_save(self->now->world, NULL, 0, &size), CAROM_BUSY);
    EQUAL(restore(self->now->world, self->now->saved, NULL), CAROM_BUSY);
    self->calls++;
}

Test(snapshot_refusal, inside_a_step_whose_editor_outlasts_a_restore)
{
    moment now = busy_moment(NULL);
    reentrant_caller editor = {&now, 0};
    OK(carom_world_set_contact_editor(now.world, save_and_restore, &editor));
    OK(restore(now.world, now.saved, NULL));
    run(now.world, 3);
    AT_LEAST(editor.calls, 1);
    end_moment(&now);
}

static void restore_on_error(void *context, carom_status status, const char *message)
{
    (void)message;
    reentrant_caller *const self = context;
    if (status == CAROM_BUSY) return;
    EQUAL(restore(self->now->world, self->now->saved, &self->now->game), CAROM_BUSY);
    self->calls++;
}

Test(snapshot_refusal, inside_the_error_listener_of_another_restore)
{
    moment now = busy_moment(NULL);
    reentrant_caller listener = {&now, 0};
    carom_world_def def = carom_world_def_default();
    def.on_error = restore_on_error;
    def.error_context = &listener;
    carom_world_destroy(now.world);
    OK(carom_world_create(&def, &now.world));
    EQUAL(restore(now.world, now.saved, NULL), CAROM_INVALID_ARGUMENT);
    EQUAL(listener.calls, 1);
    OK(restore(now.world, now.saved, &now.game));
    end_moment(&now);
}
