/* A scene is a world and lists of its bodies and joints. A recipe says how to build one. */
#ifndef CAROM_SCENES_SCENE_H
#define CAROM_SCENES_SCENE_H

#include "scenes/random.h"
#include "scenes/visual.h"

#include <carom/carom.h>

#define SCENE_STEP_SECONDS (1.0f / 60)
#define SCENE_NO_NODE (-1)

/* Sizes scale the number of bodies along a scene's sides. Scenes of a fixed layout ignore them. */
#define SCENE_FULL_SIZE 1.0f
#define SCENE_SMALL_SIZE 0.15f /* a few hundred bodies at most */

typedef struct scene scene;

typedef struct scene_recipe {
    const char *name; /* for a file, its path */
    const char *description;
    uint32_t steps; /* enough to see what the scene is about */
    void (*build)(scene *s);
} scene_recipe;

typedef struct scene_options {
    carom_backend backend;
    uint64_t seed;
    float size;
    uint32_t thread_count; /* 0 for the library's default */
    bool stays_awake;
    bool wants_visuals; /* a file's visible meshes */
} scene_options;

#define SCENE_DEFAULT_OPTIONS ((scene_options){.backend = CAROM_BACKEND_AUTO, .seed = 1, .size = SCENE_FULL_SIZE})

typedef struct scene_body {
    carom_body_id id;
    int64_t node; /* its index in a glTF file, or SCENE_NO_NODE */
    char *name;   /* UTF-8; may be empty */
} scene_body;

/* Hooks with which a recipe animates bodies. All of it may be NULL. */
typedef struct scene_script {
    void *state;
    void (*before_step)(scene *s, float dt); /* depends only on the world and on s->seconds */
    void (*release)(void *state);
} scene_script;

struct scene {
    const char *name;
    carom_world *world;
    scene_body *bodies; /* static ones too, in the order of their creation */
    size_t body_count, body_capacity;
    carom_joint_id *joints; /* likewise */
    size_t joint_count, joint_capacity;
    char error[512];     /* one line about the first failure; empty until then */
    const char *warning; /* what was left out of a scene that still runs, or NULL */
    double seconds;      /* stepped so far; whoever restores the world restores this too */
    scene_script script;
    carom_body_id followed; /* by the camera; with none, the camera is fixed */
    visual_list visuals;    /* empty unless they were asked for */

    /* For the recipe, while it builds. */
    float size;
    bool wants_visuals;
    random_source random;
    carom_shape **shapes;
    size_t shape_count, shape_capacity;
};

/* The built-in recipes, in the order of `carom list`; NULL past the last. */
const scene_recipe *scene_builtin(size_t index);
/* NULL if no built-in scene has this name. */
const scene_recipe *scene_find(const char *name);

carom_world_def scene_world_def(scene_options options);
/* On failure, only s->name and s->error are left. Closing is safe either way. */
bool scene_open(scene *s, const scene_recipe *recipe, scene_options options);
void scene_close(scene *s);
/* Plays the script and steps the world. Returns whether the scene is good. */
bool scene_step(scene *s, float dt);

static inline bool scene_is_good(const scene *s) { return s->error[0] == '\0'; }

/* Keeps the message, unless the scene has failed already. */
void scene_fail(scene *s, const char *message);
/* Fails the scene with the library's message, unless status is CAROM_OK. Returns whether the scene is good. */
bool scene_require(scene *s, carom_status status);

/* Has the camera follow the first body of this name, and fails the scene if there is none. "" fixes the camera. */
void scene_follow(scene *s, const char *name);

/* Puts a body that the world holds on the scene's list, with a copy of its name. */
void scene_list_body(scene *s, carom_body_id body, const char *name, int64_t node);
void scene_list_joint(scene *s, carom_joint_id joint);
/* Takes over a reference to the shape, until the scene is built. Returns the shape, or NULL if memory ran out. */
carom_shape *scene_keep_shape(scene *s, carom_shape *shape);

#endif
