/* Small glTF files, written in place. Single quotes stand for double ones. */
#ifndef CAROM_TESTS_TOOLS_GLTF_TEXT_H
#define CAROM_TESTS_TOOLS_GLTF_TEXT_H

#include "../support.h"
#include "import/scene.h"

#include <stdlib.h>

#define PHYSICS(parts) "'extensions':{'KHR_physics_rigid_bodies':{" parts "}}"
#define COLLIDER(shape, more) "'collider':{'geometry':{'shape':" #shape "}" more "}"
#define FILE_OF(nodes, shapes, tables, more)                                                                \
    "{'asset':{'version':'2.0'},'nodes':[" nodes "],'extensions':{'KHR_implicit_shapes':{'shapes':[" shapes \
    "]},'KHR_physics_rigid_bodies':{" tables "}}" more "}"
/* Shapes 0, 1 and 2, at their default sizes. */
#define SHAPES "{'type':'sphere'},{'type':'box','box':{}},{'type':'capsule'}"
#define NODES(nodes) FILE_OF(nodes, SHAPES, "", "")
#define BALL PHYSICS("'motion':{}," COLLIDER(0, ""))

static inline scene open_bytes(const char *name, const void *bytes, size_t size)
{
    const scratch_file file = write_scratch_file(name, bytes, size);
    const scene_recipe recipe = gltf_recipe(file.path);
    scene s;
    scene_open(&s, &recipe, SCENE_DEFAULT_OPTIONS);
    remove_scratch_file(&file);
    s.name = name;
    return s;
}

static inline void swap_quotes(char *text)
{
    while ((text = strchr(text, '\''))) *text = '"';
}

static inline scene try_text(const char *text)
{
    const size_t size = strlen(text);
    char *const copy = malloc(size + 1);
    if (!copy) abort();
    swap_quotes(memcpy(copy, text, size + 1));
    const scene s = open_bytes("scene.gltf", copy, size);
    free(copy);
    return s;
}

static inline scene open_text(const char *text)
{
    const scene s = try_text(text);
    cr_assert(scene_is_good(&s), "%s", s.error);
    return s;
}

static inline scene open_path(const char *path)
{
    const scene_recipe recipe = gltf_recipe(path);
    scene s;
    cr_assert(scene_open(&s, &recipe, SCENE_DEFAULT_OPTIONS), "%s: %s", path, s.error);
    return s;
}

static inline scene try_glb(const char *text, const void *binary, uint32_t size)
{
    struct {
        char magic[4];
        uint32_t version, length, json_length;
        char json_type[4], json[2048];
        uint32_t binary_length;
        char binary_type[4], binary[256];
    } glb = {{'g', 'l', 'T', 'F'}, 2, sizeof glb, sizeof glb.json, {'J', 'S', 'O', 'N'}, "", size, "BIN", ""};
    cr_assert_lt((size_t)snprintf(glb.json, sizeof glb.json, "%s", text), sizeof glb.json);
    swap_quotes(glb.json);
    memcpy(glb.binary, binary, size);
    return open_bytes("scene.glb", &glb, sizeof glb);
}

/* Of node 0. */
static inline carom_body_state state_after(const char *text, uint32_t steps)
{
    scene s = open_text(text);
    step_scene(&s, steps);
    const carom_body_state state = node_state(&s, 0);
    scene_close(&s);
    return state;
}

static inline uint32_t collider_count(const scene *s)
{
    carom_world_stats stats = {0};
    cr_assert_eq(carom_world_get_stats(s->world, &stats), CAROM_OK);
    return stats.collider_count;
}

static inline size_t count_events(scene *s, carom_event_kind kind, uint32_t steps)
{
    size_t count = 0;
    for (uint32_t step = 0; step < steps; step++) {
        carom_events events = {0};
        step_scene(s, 1);
        scene_require(s, carom_world_get_events(s->world, &events));
        for (size_t i = 0; i < events.count; i++) count += carom_event_at(events, i)->kind == kind;
    }
    return count;
}

static inline void expect_refusal(scene s, const char *message)
{
    expect_text(s.error, message);
    cr_expect_null(strchr(s.error, '\n'));
    cr_expect_null(s.world);
    scene_close(&s);
}

static inline void refused(const char *text, const char *message) { expect_refusal(try_text(text), message); }

static inline carom_mass_def node_mass(const scene *s, int64_t node)
{
    carom_mass_def mass = carom_mass_def_default();
    cr_assert_eq(carom_body_get_mass(s->world, node_body(s, node), &mass), CAROM_OK);
    return mass;
}

#endif
