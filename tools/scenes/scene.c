#include "scenes/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void scene_fail(scene *s, const char *message)
{
    if (!scene_is_good(s)) return;
    snprintf(s->error, sizeof s->error, "%s", message);
    /* A message may quote a file, and must stay one harmless line. */
    for (char *c = s->error; *c; c++)
        if ((unsigned char)*c < ' ') *c = '?';
}

bool scene_require(scene *s, carom_status status)
{
    if (status != CAROM_OK) scene_fail(s, carom_last_error());
    return scene_is_good(s);
}

/* Makes room for one more item. An array is full whenever its count is zero or a power of two. */
static void *grown(void *items, size_t count, size_t item_size)
{
    return count & (count - 1) ? items : realloc(items, (count ? 2 * count : 1) * item_size);
}

void scene_list_body(scene *s, carom_body_id body, const char *name, int64_t node)
{
    scene_body *const bodies = grown(s->bodies, s->body_count, sizeof *bodies);
    if (bodies) s->bodies = bodies;
    const size_t name_size = strlen(name) + 1;
    char *const copy = bodies ? malloc(name_size) : NULL;
    if (copy)
        bodies[s->body_count++] = (scene_body){body, node, memcpy(copy, name, name_size)};
    else
        scene_fail(s, "out of memory");
}

void scene_list_joint(scene *s, carom_joint_id joint)
{
    carom_joint_id *const joints = grown(s->joints, s->joint_count, sizeof *joints);
    if (!joints) {
        scene_fail(s, "out of memory");
        return;
    }
    s->joints = joints;
    joints[s->joint_count++] = joint;
}

carom_shape *scene_keep_shape(scene *s, carom_shape *shape)
{
    carom_shape **const shapes = grown(s->shapes, s->shape_count, sizeof(carom_shape *));
    if (!shapes) {
        carom_shape_release(shape);
        scene_fail(s, "out of memory");
        return NULL;
    }
    s->shapes = shapes;
    return shapes[s->shape_count++] = shape;
}

static void release_shapes(scene *s)
{
    while (s->shape_count) carom_shape_release(s->shapes[--s->shape_count]);
    free((void *)s->shapes);
    s->shapes = NULL;
}

carom_world_def scene_world_def(scene_options options)
{
    carom_world_def def = carom_world_def_default();
    def.backend = options.backend;
    if (options.thread_count) def.thread_count = options.thread_count;
    if (options.stays_awake) def.enable_sleep = false;
    return def;
}

bool scene_open(scene *s, const scene_recipe *recipe, scene_options options)
{
    *s = (scene){.name = recipe->name, .size = options.size, .random = {options.seed}};
    const carom_world_def def = scene_world_def(options);
    if (scene_require(s, carom_world_create(&def, &s->world))) recipe->build(s);

    release_shapes(s);
    if (!scene_is_good(s)) scene_close(s);
    return scene_is_good(s);
}

bool scene_step(scene *s, float dt)
{
    if (s->script.before_step && dt > 0) s->script.before_step(s, dt);
    if (scene_is_good(s) && scene_require(s, carom_world_step(s->world, dt))) s->seconds += dt;
    return scene_is_good(s);
}

void scene_close(scene *s)
{
    if (s->script.release) s->script.release(s->script.state);
    s->script = (scene_script){0};
    while (s->body_count) free(s->bodies[--s->body_count].name);
    free(s->bodies);
    release_shapes(s);
    free(s->joints);
    carom_world_destroy(s->world);
    s->bodies = NULL;
    s->joints = NULL;
    s->joint_count = 0;
    s->world = NULL;
}
