/* Small glTF files, written in place. Single quotes stand for double ones. */
#ifndef CAROM_TESTS_TOOLS_GLTF_TEXT_H
#define CAROM_TESTS_TOOLS_GLTF_TEXT_H

#include "gltf/gltf.h"
#include "support.h"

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
