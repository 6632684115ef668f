/* Building and loading meshes and height fields, and each convex kind against rolling ground. */
#include "shape/mesh/mesh.h"
#include "check/backends.h"
#include "check/samples/random_convex.h"
#include "suites.h"

#include <stdlib.h>

enum { LARGE_SIDE = 709 /* samples: just over a million triangles */, SMALL_SIDE = 33, PAIRS = 1024, HULL_POINTS = 12 };

static float height_at(uint32_t i, uint32_t k) { return 1.5f * sinf(0.3f * (float)i) * cosf(0.3f * (float)k); }

static void report_size(bench_state *state, carom_shape *shape)
{
    carom_mesh_info info;
    if (carom_shape_get_mesh_info(shape, &info) != CAROM_OK) return;
    bench_set_items(state, info.triangle_count);
    bench_set_counter(state, "bytes_per_triangle", (double)info.bytes / info.triangle_count);
    carom_shape_release(shape);
}

/* The context of a row that loads the shape. Without it, the row builds the shape. */
static const bool loads = true;

/* Replaces the shape with a loaded copy, again and again. */
static void time_loading(bench_state *state, carom_shape **shape)
{
    size_t size = 0;
    void *const bytes = carom_shape_save(*shape, NULL, 0, &size) == CAROM_OK ? malloc(size) : NULL;
    if (!bytes || carom_shape_save(*shape, bytes, size, &size) != CAROM_OK) bench_fail(state, "cannot save the shape");
    while (bench_running(state)) {
        carom_shape_release(*shape);
        *shape = NULL;
        if (carom_shape_load(NULL, bytes, size, shape) != CAROM_OK) bench_fail(state, carom_last_error());
    }
    free(bytes);
}

/* Every triangle has vertices of its own, as in a flat-shaded model, which is the most work for the builder. */
static void build_mesh(bench_state *state, carom_backend backend, const void *context)
{
    (void)backend;
    static const uint32_t steps[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    const uint32_t cells = LARGE_SIDE - 1, count = 6 * cells * cells;
    carom_vec3 *const vertices = malloc(count * sizeof *vertices);
    uint32_t *const indices = malloc(count * sizeof *indices);
    for (uint32_t at = 0; vertices && indices && at < count; at++) {
        const uint32_t i = at / 6 % cells + steps[at % 6][0], k = at / 6 / cells + steps[at % 6][1];
        vertices[at] = (carom_vec3){(float)i, height_at(i, k), (float)k};
        indices[at] = at;
    }
    const carom_mesh_def def = {sizeof def, false, vertices, count, indices, count / 3, NULL, NULL, 0};
    carom_shape *shape = NULL;
    if (context && carom_shape_create_mesh(NULL, &def, &shape) != CAROM_OK) bench_fail(state, carom_last_error());
    if (context) time_loading(state, &shape);
    while (!context && bench_running(state)) {
        carom_shape_release(shape);
        shape = NULL;
        if (carom_shape_create_mesh(NULL, &def, &shape) != CAROM_OK) bench_fail(state, carom_last_error());
    }
    report_size(state, shape);
    free(vertices);
    free(indices);
}

static carom_height_field_def field_def(uint32_t side)
{
    static float heights[LARGE_SIDE * LARGE_SIDE];
    for (uint32_t at = 0; at < side * side; at++) heights[at] = height_at(at % side, at / side);
    carom_height_field_def def = carom_height_field_def_default();
    def.count_x = def.count_z = side;
    def.heights = heights;
    return def;
}

static void build_field(bench_state *state, carom_backend backend, const void *context)
{
    (void)backend;
    const carom_height_field_def def = field_def(LARGE_SIDE);
    carom_shape *shape = NULL;
    if (context && carom_shape_create_height_field(NULL, &def, &shape) != CAROM_OK)
        bench_fail(state, carom_last_error());
    if (context) time_loading(state, &shape);
    while (!context && bench_running(state)) {
        carom_shape_release(shape);
        shape = NULL;
        if (carom_shape_create_height_field(NULL, &def, &shape) != CAROM_OK) bench_fail(state, carom_last_error());
    }
    report_size(state, shape);
}

typedef struct workload {
    const char *name;
    crm_shape_kind kind;
    bool is_bare; /* the triangle comes without its mesh, and so takes the GJK and EPA kernel */
} workload;

static const workload workloads[] = {
    {"mesh/sphere", CRM_SPHERE, false},   {"mesh/sphere_general", CRM_SPHERE, true},
    {"mesh/capsule", CRM_CAPSULE, false}, {"mesh/capsule_general", CRM_CAPSULE, true},
    {"mesh/box", CRM_BOX, false},         {"mesh/box_general", CRM_BOX, true},
    {"mesh/hull12", CRM_HULL, false},     {"mesh/frustum", CRM_FRUSTUM, false},
};

/* The shape is about its inner radius above some point in or near the triangle. */
static crm_shape_pair pair_over(random_source *random, const carom_shape *shape, const carom_shape *ground)
{
    crm_shape_pair pair = {
        .a = {random_rotation(random), shape->geometry}, .b = {QUAT_IDENTITY, {vec3_splat(1), 0}}, .reach = 0.05f};
    pair.detail_a.source = shape;
    pair.detail_b =
        (crm_detail){.source = ground, .triangle_id = random_below(random, ground->mesh->triangle_slot_count)};
    carom_vec3 *const corner = pair.detail_b.corner;
    crm_mesh_corners(ground->mesh, pair.detail_b.triangle_id, corner);
    const carom_vec3 centre = vec3_scale(vec3_add(vec3_add(corner[0], corner[1]), corner[2]), 1.0f / 3);
    for (size_t i = 0; i < 3; i++) corner[i] = vec3_sub(corner[i], centre);
    pair.offset = random_vec3(random, -0.6f, 0.6f);
    pair.offset.y = -1.2f * shape->inner_radius;
    return pair;
}

static void collide_pairs(bench_state *state, carom_backend backend, const void *context)
{
    const workload *const work = context;
    static crm_shape_pair pairs[PAIRS];
    static crm_pair_manifold manifolds[PAIRS];
    random_source random = {1};
    const carom_height_field_def def = field_def(SMALL_SIDE);
    carom_shape *ground = NULL;
    convex_sample sample = {0};
    if (carom_shape_create_height_field(NULL, &def, &ground) == CAROM_OK &&
        random_convex(&random, work->kind, HULL_POINTS, &sample)) {
        for (size_t i = 0; i < PAIRS; i++) {
            pairs[i] = pair_over(&random, sample.shape, ground);
            if (work->is_bare) pairs[i].detail_b.source = NULL;
        }
    } else {
        bench_fail(state, carom_last_error());
    }
    while (bench_running(state))
        crm_batch_kernels_for(backend)->collide(work->kind, CRM_TRIANGLE, PAIRS, pairs, manifolds);
    bench_set_items(state, PAIRS);
    carom_shape_release(sample.shape);
    carom_shape_release(ground);
}

void bench_add_mesh(void)
{
    bench_add_on("mesh/build", first_backend(), build_mesh, NULL);
    bench_add_on("mesh/build_height_field", first_backend(), build_field, NULL);
    bench_add_on("mesh/load", first_backend(), build_mesh, &loads);
    bench_add_on("mesh/load_height_field", first_backend(), build_field, &loads);
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++)
        bench_add(workloads[i].name, collide_pairs, &workloads[i]);
}
