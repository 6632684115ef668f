/* Any saved shape is refused, or can be drawn, scaled, queried and simulated.
 *
 * Random bytes would never get past the checksums, so the input is a list of edits to a real shape's bytes, whose
 * checksums are then recomputed. */
#include "core/math.h"
#include "edit.h"
#include "rollback/sample_shapes.h"
#include "surface.h"

#include <stdlib.h>

enum { STEPS = 3, MAX_HITS = 4 };

static carom_shape *samples[SAMPLE_KINDS];

static void draw(const carom_shape *shape)
{
    carom_tessellation surface = carom_tessellation_default();
    surface.segments = 4;
    REQUIRE(carom_shape_tessellate(shape, &surface) == CAROM_OK);
    surface.positions = exact_array(surface.vertex_count, sizeof *surface.positions);
    surface.indices = exact_array(3 * (size_t)surface.triangle_count, sizeof *surface.indices);
    REQUIRE(carom_shape_tessellate(shape, &surface) == CAROM_OK);
    for (uint32_t i = 0; i < 3 * surface.triangle_count; i++) REQUIRE(surface.indices[i] < surface.vertex_count);
    free(surface.indices);
    free(surface.positions);
}

/* A plane is static whatever is asked. */
static carom_body_id add(carom_world *world, carom_shape *shape, carom_motion motion, carom_pos position)
{
    carom_shape_info info;
    REQUIRE(carom_shape_get_info(shape, &info) == CAROM_OK);
    carom_body_def body = carom_body_def_default();
    body.motion = info.kind == CAROM_SHAPE_PLANE ? CAROM_STATIC : motion;
    body.position = position;
    if (body.motion == CAROM_DYNAMIC) {
        body.linear_velocity.y = -8;
        body.angular_velocity = (carom_vec3){1, 2, 3};
    }
    carom_collider_def collider = carom_collider_def_default();
    collider.shape = shape;
    carom_body_id id;
    REQUIRE(carom_body_create(world, &body, &id) == CAROM_OK);
    REQUIRE(carom_collider_create(world, id, &collider, NULL) == CAROM_OK);
    return id;
}

static void query(const carom_world *world, const carom_shape *shape, carom_pos from)
{
    const carom_ray ray = {from, {0.25f, -4, 0.5f}, 0};
    carom_hit hits[MAX_HITS];
    size_t count;
    REQUIRE(carom_world_cast_rays_all(world, &ray, 1, NULL, hits, MAX_HITS, &count) == CAROM_OK);
    carom_shape_info info;
    REQUIRE(carom_shape_get_info(shape, &info) == CAROM_OK);
    carom_probe probe = carom_probe_default();
    probe.shape = info.kind == CAROM_SHAPE_MESH || info.kind == CAROM_SHAPE_PLANE ? samples[SAMPLE_BOX] : shape;
    probe.position = from;
    REQUIRE(carom_world_cast_shape_all(world, &probe, ray.translation, NULL, hits, MAX_HITS, &count) == CAROM_OK);
    REQUIRE(carom_world_find_within(world, &probe, 2, NULL, hits, MAX_HITS, &count) == CAROM_OK);
    REQUIRE(carom_world_overlap_shape(world, &probe, NULL, hits, MAX_HITS, &count) == CAROM_OK);
}

static void use(carom_shape *shape, carom_shape *other, uint8_t choices)
{
    draw(shape);
    const carom_world_def def = carom_world_def_default();
    carom_world *world;
    REQUIRE(carom_world_create(&def, &world) == CAROM_OK);
    const carom_pos above = {0.25 + 0.75 * (choices & 3), choices & 4 ? 0.375 : 0.875, 0.5};
    const carom_body_id id = add(world, shape, choices & 8 ? CAROM_DYNAMIC : CAROM_STATIC, (carom_pos){0, 0, 0});
    add(world, other, CAROM_DYNAMIC, above);
    query(world, shape, (carom_pos){above.x, 2, above.z});
    for (int step = 0; step < STEPS; step++) REQUIRE(carom_world_step(world, 1.0f / 60) == CAROM_OK);
    carom_body_def state = carom_body_def_default();
    REQUIRE(carom_body_get_def(world, id, &state) == CAROM_OK);
    REQUIRE(isfinite(state.position.x + state.position.y + state.position.z + state.rotation.w));
    carom_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    for (int i = 0; !samples[SAMPLE_KINDS - 1]; i++) {
        samples[i] = sample_shape((sample_kind)i);
        require_loadable(samples[i]);
    }
    fuzz_input input = {bytes, count};
    size_t size;
    const uint8_t kind = take_byte(&input) % SAMPLE_KINDS;
    unsigned char *const draft = saved_bytes(samples[kind], &size);
    const uint8_t partner = take_byte(&input) % (SAMPLE_KINDS + 1), choices = take_byte(&input);
    const carom_vec3 scale = {choices & 16 ? -1 : 1, take_size(&input), 1};
    unsigned char *const forged = edited_copy(&input, draft, &size);
    carom_shape *shape = NULL, *scaled = NULL;
    const carom_status status = carom_shape_load(NULL, forged, size, &shape);
    free(forged);
    free(draft);
    if (!was_built(status, shape)) return 0;

    require_loadable(shape);
    if (choices & 32) carom_shape_create_scaled(NULL, shape, scale, &scaled);
    carom_shape *other = partner < SAMPLE_KINDS ? samples[partner] : shape;
    /* Two fast meshes sweep every pair of their triangles, so one is kept small, to stay within the time limit. */
    if (kind >= SAMPLE_MESH && kind != SAMPLE_MIRRORED && partner >= SAMPLE_MESH) other = samples[SAMPLE_MIRRORED];
    use(scaled ? scaled : shape, other, choices);
    carom_shape_release(scaled);
    carom_shape_release(shape);
    return 0;
}
