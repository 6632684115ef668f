/* Saving and loading shapes. */
#include "kit/shapes.h"

#include "kit/counting_allocator.h"
#include "rollback/forge.h"
#include "rollback/sample_shapes.h"
#include "shape/mesh/bvh.h"

#include <stdio.h>

enum { MAX_BYTES = 1 << 15 };

typedef struct file {
    size_t size;
    unsigned char bytes[MAX_BYTES];
} file;

static file saved(const carom_shape *shape)
{
    file result = {0};
    OK(carom_shape_save(shape, result.bytes, MAX_BYTES, &result.size));
    return result;
}

static file saved_sample(int kind)
{
    carom_shape *const shape = sample_shape((sample_kind)kind);
    const file result = saved(shape);
    carom_shape_release(shape);
    return result;
}

static carom_shape *loaded(const file *from)
{
    carom_shape *shape = NULL;
    OK(carom_shape_load(NULL, from->bytes, from->size, &shape));
    return shape;
}

static uint64_t shape_hash(const carom_shape *shape)
{
    uint64_t hash;
    OK(carom_shape_get_hash(shape, &hash));
    return hash;
}

static void expect_same_bytes(const carom_shape *shape, const file *expected)
{
    const file again = saved(shape);
    HOLDS(again.size == expected->size && memcmp(again.bytes, expected->bytes, again.size) == 0);
}

/* Drops convex shapes and the shape itself onto it, and casts rays. Returns a hash of the outcome. */
static uint64_t outcome_with(carom_shape *shape)
{
    carom_world *const world = world_with(G);
    random_source random = {7};
    for (int copy = 0; copy < (info_of(shape).kind == CAROM_SHAPE_PLANE ? 1 : 2); copy++) {
        carom_shape_retain(shape);
        ADD_SHAPE(world, shape, .motion = copy ? CAROM_DYNAMIC : CAROM_STATIC, .at = {0.1 * copy, 1.1 * copy, 0});
    }
    for (int kind = 0; kind < CONVEX_KINDS; kind++)
        ADD_SHAPE(world, convex_of_kind(kind, 0.15f), .at = {0.35 * kind - 0.4, 0.8, 0.2}, .turn = any_turn(&random));
    run(world, 40);
    uint64_t hash = hash_of(world);
    for (int i = 0; i < 50; i++) {
        const carom_ray ray = {{any_between(&random, -1, 3), 3, any_between(&random, -1, 3)}, {0, -5, 0}, 0};
        carom_hit hit;
        uint64_t bits;
        OK(carom_world_cast_rays(world, &ray, 1, NULL, &hit));
        memcpy(&bits, &hit.distance, sizeof bits);
        hash = 31 * hash + bits + hit.triangle;
    }
    carom_world_destroy(world);
    return hash;
}

static void expect_round_trip(carom_shape *original)
{
    const file bytes = saved(original);
    carom_shape *const copy = loaded(&bytes);
    const carom_shape_info before = info_of(original), after = info_of(copy);
    HOLDS(shape_hash(copy) == shape_hash(original));
    HOLDS(memcmp(&before, &after, offsetof(carom_shape_info, face_count)) == 0 && before.volume == after.volume);
    HOLDS(outcome_with(copy) == outcome_with(original));
    expect_same_bytes(copy, &bytes);
    carom_shape_release(copy);
}

Test(saved_shapes, every_kind_loads_as_it_was_and_scales_alike)
{
    for (int kind = 0; kind < SAMPLE_KINDS; kind++) {
        in_case("sample %d", kind);
        carom_shape *const original = sample_shape((sample_kind)kind), *scaled[2] = {NULL};
        const file bytes = saved(original);
        carom_shape *const copy = loaded(&bytes);
        OK(carom_shape_create_scaled(NULL, original, (carom_vec3){-0.7f, 1.3f, 1.1f}, &scaled[0]));
        OK(carom_shape_create_scaled(NULL, copy, (carom_vec3){-0.7f, 1.3f, 1.1f}, &scaled[1]));
        carom_shape_release(copy);
        const file scaled_bytes = saved(scaled[0]);
        expect_same_bytes(scaled[1], &scaled_bytes);
        expect_round_trip(original);
        expect_round_trip(scaled[0]);
        carom_shape_release(original);
        for (size_t i = 0; i < 2; i++) carom_shape_release(scaled[i]);
    }
}

Test(saved_shapes, buffers_need_no_alignment_and_are_filled_exactly)
{
    for (int kind = 0; kind < SAMPLE_KINDS; kind++) {
        in_case("sample %d", kind);
        const file expected = saved_sample(kind);
        carom_shape *const shape = loaded(&expected), *copy = NULL;
        unsigned char buffer[MAX_BYTES];
        memset(buffer, 0xA5, sizeof buffer);
        size_t size = 0;
        OK(carom_shape_save(shape, NULL, 0, &size));
        REFUSED(carom_shape_save(shape, buffer + 1, size - 1, &size), "capacity");
        OK(carom_shape_save(shape, buffer + 1, size, &size));
        HOLDS(size == expected.size && memcmp(buffer + 1, expected.bytes, size) == 0 && buffer[size + 1] == 0xA5);
        OK(carom_shape_load(NULL, buffer + 1, size, &copy));
        REFUSED(carom_shape_save(NULL, buffer, size, &size), "shape is NULL");
        REFUSED(carom_shape_save(shape, buffer, size, NULL), "size is NULL");
        REFUSED(carom_shape_load(NULL, NULL, size, &copy), "buffer is NULL");
        REFUSED(carom_shape_load(NULL, buffer + 1, size, NULL), "shape is NULL");
        carom_shape_release(copy);
        carom_shape_release(shape);
    }
}

/* The load fails with this status and text, and leaks nothing. */
static void expect_refusal(const file *bad, size_t size, carom_status status, const char *text)
{
    allocation_counts counts = {0};
    const carom_allocator allocator = {.allocate = counted_allocate, .release = counted_free, .context = &counts};
    carom_shape *shape = NULL;
    EQUAL(carom_shape_load(&allocator, bad->bytes, size, &shape), status);
    if (!strstr(carom_last_error(), text)) cr_assert_fail("\"%s\" lacks \"%s\"", carom_last_error(), text);
    HOLDS(!shape && counts.live_bytes == 0);
}

Test(saved_shapes, any_truncation_or_changed_byte_is_refused)
{
    for (int kind = 0; kind < SAMPLE_KINDS; kind++) {
        file bad = saved_sample(kind);
        for (size_t at = 0; at < bad.size; at++) {
            in_case("sample %d, byte %zu", kind, at);
            expect_refusal(&bad, at, CAROM_INVALID_ARGUMENT, "truncated");
            bad.bytes[at] ^= 0x10;
            if (at < FORGE_FORMAT)
                expect_refusal(&bad, bad.size, CAROM_INVALID_ARGUMENT, "not a Carom saved shape");
            else if (at < FORGE_COLUMN_COUNT)
                expect_refusal(&bad, bad.size, CAROM_UNSUPPORTED, "this version reads formats 1 to 1");
            else
                expect_refusal(&bad, bad.size, CAROM_INVALID_ARGUMENT, at < FORGE_FINGERPRINT ? "" : "checksum");
            bad.bytes[at] ^= 0x10;
        }
    }
}

static void set_word(file *forged, const char *tag, size_t word, uint32_t value)
{
    const forge_column column = forge_find(forged->bytes, forged->size, tag);
    cr_assert(4 * word < column.bytes);
    memcpy(column.elements + 4 * word, &value, sizeof value);
    forge_seal(forged->bytes, forged->size);
}

#define NAN_BITS 0x7FC00000u
#define BITS_OF_100 0x42C80000u
enum { FIRST_CHILD = offsetof(crm_mesh_node, child) / 4, NODE_WORDS = sizeof(crm_mesh_node) / 4 };

Test(saved_shapes, forged_values_are_named)
{
    static const struct {
        int kind;
        const char *tag;
        uint32_t word, value;
        const char *text;
    } cases[] = {
        {SAMPLE_BOX, "shape.kind", 0, 8, "shape.kind is 8"},
        {SAMPLE_BOX, "shape.kind", 0, CAROM_SHAPE_MESH, "no column mesh.hash"},
        {SAMPLE_BOX, "box.half_extents", 1, 0, "box.half_extents is 0"},
        {SAMPLE_SPHERE, "round.lengths", 2, BITS_OF_100, "round.lengths do not suit"},
        {SAMPLE_CONE, "round.lengths", 2, 0, "round.lengths do not suit"},
        {SAMPLE_HULL, "shape.inner_radius", 0, NAN_BITS, "shape.inner_radius is NaN"},
        {SAMPLE_HULL, "shape.principal_axes", 3, 0, "not a unit quaternion"},
        {SAMPLE_HULL, "hull.points", 4, NAN_BITS, "hull.points.y is NaN"},
        {SAMPLE_HULL, "hull.planes", 7, BITS_OF_100, "hull.planes[1]"},
        {SAMPLE_HULL, "hull.face_starts", 1, 2, "hull.face_starts[0]"},
        {SAMPLE_HULL, "hull.face_corners", 5, 38, "hull.face_corners[5]"},
        {SAMPLE_HULL, "hull.edges", 3, 0x141401, "hull.edges[0]"},
        {SAMPLE_MESH, "mesh.scale", 0, 0, "whole scale"},
        {SAMPLE_MESH, "mesh.sidedness", 0, 2, "mesh.sidedness"},
        {SAMPLE_MESH, "mesh.dropped_count", 0, CAROM_MAX_TRIANGLES, "lengths that no mesh has"},
        {SAMPLE_MESH, "mesh.vertices", 3, BITS_OF_100, "mesh.vertices[1] is outside"},
        {SAMPLE_MESH, "mesh.triangles", 4, 49, "mesh.triangles[1] is out of range"},
        {SAMPLE_MESH, "mesh.triangles", 3, 72, "mesh.triangles[0] is out of range"},
        {SAMPLE_MESH, "mesh.triangles", 1, 0, "mesh.triangles[0] has no area"},
        {SAMPLE_MESH, "mesh.adjacency", 0, 3, "mesh.adjacency[0]"},
        {SAMPLE_MESH, "mesh.adjacency", 3, 4 * 72, "mesh.adjacency[1]"},
        {SAMPLE_MESH, "mesh.material_indices", 0, CAROM_HOLE, "mesh.material_indices[0]"},
        {SAMPLE_MESH, "mesh.materials", 2, BITS_OF_100, "mesh.materials.restitution"},
        {SAMPLE_MESH, "mesh.nodes", 0, NAN_BITS, "mesh.nodes[0] is out of range"},
        {SAMPLE_MESH, "mesh.nodes", FIRST_CHILD, 0, "mesh.nodes[0] has a bad child"},
        {SAMPLE_MESH, "mesh.nodes", FIRST_CHILD + 1, 1, "mesh.nodes[0] has a bad child"},
        {SAMPLE_MESH, "mesh.nodes", FIRST_CHILD + 1, 0, "leaves nodes or triangles out"},
        {SAMPLE_MESH, "mesh.nodes", NODE_WORDS + FIRST_CHILD, 1, "mesh.nodes[1] has a bad child"},
        {SAMPLE_MIRRORED, "mesh.nodes", FIRST_CHILD + 1, CRM_MESH_LEAF, "mesh.nodes[0] has a bad child"},
        {SAMPLE_MIRRORED, "mesh.nodes", FIRST_CHILD, CRM_MESH_LEAF | 4, "mesh.nodes[0] has a bad child"},
        {SAMPLE_SOUP, "mesh.rows", 2, 1000, "mesh.rows[2]"},
        {SAMPLE_FIELD, "grid.counts", 0, 1 << 20, "lengths that no mesh has"},
        {SAMPLE_FIELD, "grid.spacings", 0, BITS_OF_100, "cell[0] is outside"},
        {SAMPLE_FIELD, "mesh.heights", 7, NAN_BITS, "mesh.heights[7]"},
        {SAMPLE_FIELD, "mesh.heights", 0, BITS_OF_100, "cell[0] is outside"},
        {SAMPLE_FIELD, "mesh.blocks", 0, 1, "mesh.blocks[0]"},
        {SAMPLE_FIELD, "mesh.blocks", 0, 6, "mesh.blocks[0]"},
        {SAMPLE_FIELD, "mesh.blocks", 0, 32, "repeated"},
        {SAMPLE_FIELD, "mesh.material_indices", 3, 0, "leaves cells out"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        in_case("case %zu", i);
        file forged = saved_sample(cases[i].kind);
        set_word(&forged, cases[i].tag, cases[i].word, cases[i].value);
        expect_refusal(&forged, forged.size, CAROM_INVALID_ARGUMENT, cases[i].text);
    }
}

/* A mesh of one leaf, under a chain of this many nodes. */
static file chain_of(uint32_t count)
{
    file forged = saved_sample(SAMPLE_MIRRORED);
    const forge_column nodes = forge_find(forged.bytes, forged.size, "mesh.nodes");
    const size_t added = (count - 1) * sizeof(crm_mesh_node);
    memmove(nodes.elements + added, nodes.elements, (size_t)(forged.bytes + forged.size - nodes.elements));
    memcpy(nodes.heading + FORGE_COUNT, &count, sizeof count);
    forged.size += added;
    for (uint32_t i = 0; i + 1 < count; i++) {
        memcpy(nodes.elements + i * sizeof(crm_mesh_node), nodes.elements + added, sizeof(crm_mesh_node));
        set_word(&forged, "mesh.nodes", i * NODE_WORDS + FIRST_CHILD, i + 1);
    }
    return forged;
}

Test(saved_shapes, a_bvh_may_be_as_deep_as_the_stacks_and_no_deeper)
{
    const file deepest = chain_of(CRM_MESH_MAX_DEPTH), too_deep = chain_of(CRM_MESH_MAX_DEPTH + 1);
    carom_shape *const shape = loaded(&deepest), *const original = sample_shape(SAMPLE_MIRRORED);
    HOLDS(outcome_with(shape) == outcome_with(original));
    expect_refusal(&too_deep, too_deep.size, CAROM_INVALID_ARGUMENT, "too deep");
    carom_shape_release(shape);
    carom_shape_release(original);
}

Test(saved_shapes, hash_mass_and_nodes_are_kept_as_stored)
{
    file edited = saved_sample(SAMPLE_FIELD);
    set_word(&edited, "mesh.heights", 0, BITS_OF_100);
    set_word(&edited, "mesh.high", 1, BITS_OF_100);
    set_word(&edited, "mesh.nodes", 4, 0x3F000000);
    set_word(&edited, "shape.hash", 0, 1234);
    carom_shape *const shape = loaded(&edited);
    expect_same_bytes(shape, &edited);
    carom_shape_release(shape);
}

Test(saved_shapes, running_out_of_memory_leaks_nothing)
{
    for (int kind = 0; kind < SAMPLE_KINDS; kind++) {
        const file bytes = saved_sample(kind);
        carom_status status = CAROM_OUT_OF_MEMORY;
        for (size_t failure = 1; status == CAROM_OUT_OF_MEMORY; failure++) {
            in_case("sample %d, allocation %zu", kind, failure);
            allocation_counts counts = {.first_failure = failure, .last_failure = failure};
            const carom_allocator allocator = {
                .allocate = counted_allocate, .release = counted_free, .context = &counts};
            carom_shape *shape = NULL;
            status = carom_shape_load(&allocator, bytes.bytes, bytes.size, &shape);
            EQUAL(status, counts.requests < failure ? CAROM_OK : CAROM_OUT_OF_MEMORY);
            if (shape) expect_same_bytes(shape, &bytes);
            AT_MOST(counts.live_bytes, shape ? 2 * bytes.size + 512 : 0);
            carom_shape_release(shape);
            EQUAL(counts.live_bytes, 0);
        }
    }
}

/* The file holds the samples up to SAMPLE_FIELD, one after another. It must never be written again. */
Test(saved_shapes, format_1_still_opens)
{
    file stored;
    FILE *const stream = fopen(CAROM_SOURCE_ROOT "/tests/shape/data/format_1.shapes", "rb");
    cr_assert(stream);
    stored.size = fread(stored.bytes, 1, MAX_BYTES, stream);
    fclose(stream);
    size_t at = 0;
    for (int kind = 0; kind <= SAMPLE_FIELD; kind++) {
        in_case("sample %d", kind);
        carom_shape *const built = sample_shape((sample_kind)kind), *shape = NULL;
        OK(carom_shape_load(NULL, stored.bytes + at, stored.size - at, &shape));
        HOLDS(shape_hash(shape) == shape_hash(built));
        NEAR(info_of(shape).volume, info_of(built).volume, 1e-6);
        NEAR_VEC(widen(info_of(shape).half_extents), widen(info_of(built).half_extents), 1e-6);
        outcome_with(shape);
        uint64_t size;
        memcpy(&size, stored.bytes + at + FORGE_SIZE, sizeof size);
        at += (size_t)size;
        carom_shape_release(built);
        carom_shape_release(shape);
    }
    EQUAL(at, stored.size);
}
