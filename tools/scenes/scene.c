/* Opens, steps and closes a scene, and keeps its lists and its first error. */
#include "scenes/scene.h"

#include "scenes/room.h"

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

void scene_follow(scene *s, const char *name)
{
    s->followed = (carom_body_id){0};
    if (!*name) return;
    for (size_t i = 0; i < s->body_count && !s->followed.bits; i++)
        if (strcmp(s->bodies[i].name, name) == 0) s->followed = s->bodies[i].id;
    if (s->followed.bits) return;
    char message[sizeof s->error];
    snprintf(message, sizeof message, "cannot follow \"%.200s\": no body has that name; `run --json` lists them", name);
    scene_fail(s, message);
}

void scene_list_body(scene *s, carom_body_id body, const char *name, int64_t node)
{
    const size_t name_size = strlen(name) + 1;
    char *const copy = RESERVE_ARRAY(s->bodies, s->body_capacity, s->body_count + 1) ? malloc(name_size) : NULL;
    if (copy)
        s->bodies[s->body_count++] = (scene_body){body, node, memcpy(copy, name, name_size)};
    else
        scene_fail(s, "out of memory");
}

void scene_list_joint(scene *s, carom_joint_id joint)
{
    if (RESERVE_ARRAY(s->joints, s->joint_capacity, s->joint_count + 1))
        s->joints[s->joint_count++] = joint;
    else
        scene_fail(s, "out of memory");
}

carom_shape *scene_keep_shape(scene *s, carom_shape *shape)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): its items are pointers. */
    if (RESERVE_ARRAY(s->shapes, s->shape_capacity, s->shape_count + 1)) return s->shapes[s->shape_count++] = shape;
    carom_shape_release(shape);
    scene_fail(s, "out of memory");
    return NULL;
}

static void release_shapes(scene *s)
{
    while (s->shape_count) carom_shape_release(s->shapes[--s->shape_count]);
    free((void *)s->shapes);
    s->shapes = NULL;
    s->shape_capacity = 0;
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
    *s = (scene){
        .name = recipe->name, .size = options.size, .wants_visuals = options.wants_visuals, .random = {options.seed}};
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
    while (s->visuals.count) carom_shape_release(s->visuals.items[--s->visuals.count].shape);
    free(s->visuals.items);
    s->visuals = (visual_list){0};
    free(s->joints);
    carom_world_destroy(s->world);
    s->bodies = NULL;
    s->joints = NULL;
    s->joint_count = s->body_capacity = s->joint_capacity = 0;
    s->world = NULL;
}
