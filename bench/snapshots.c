/* Saving and restoring a scene half way through its run, beside the step that follows. All three run in every pass, as
 * in a rollback loop, so that each finds the processor's caches as the others leave them. An item is one byte. */
#include "scenes/scene.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum action { RESTORE, SAVE, STEP, ACTIONS } action;

typedef struct subject {
    const char *scene;
    action timed;
} subject;

static carom_status act(action what, carom_world *world, void *buffer, size_t size)
{
    if (what == RESTORE) return carom_world_restore(world, buffer, size, CAROM_TRUSTED, NULL, 0);
    if (what == SAVE) return carom_world_save(world, buffer, size, &size);
    return carom_world_step(world, SCENE_STEP_SECONDS);
}

static void roll_back(bench_state *state, carom_backend backend, const void *context)
{
    const subject *const wanted = context;
    const scene_recipe *const recipe = scene_find(wanted->scene);
    scene_options options = SCENE_DEFAULT_OPTIONS;
    options.backend = backend;
    scene s;
    bool good = scene_open(&s, recipe, options);
    for (uint32_t step = 0; good && step < recipe->steps / 2; step++) good = scene_step(&s, SCENE_STEP_SECONDS);
    size_t size = 0;
    void *const buffer = good && scene_require(&s, carom_world_save(s.world, NULL, 0, &size)) ? malloc(size) : NULL;
    if (!buffer) scene_fail(&s, "out of memory");
    /* The first two restores allocate. */
    for (int i = 0; buffer && i < 4; i++) scene_require(&s, act(i % 2 ? RESTORE : SAVE, s.world, buffer, size));

    while (bench_running(state)) {
        for (action what = RESTORE; what < ACTIONS && scene_is_good(&s); what++) {
            if (what != wanted->timed) bench_pause(state);
            scene_require(&s, act(what, s.world, buffer, size));
            if (what != wanted->timed) bench_resume(state);
        }
        if (!scene_is_good(&s)) bench_fail(state, s.error);
    }
    bench_set_items(state, size);
    bench_set_counter(state, "bytes", (double)size);
    free(buffer);
    scene_close(&s);
}

void bench_add_snapshots(void)
{
    static const char *const names[ACTIONS] = {"restore", "save", "step"};
    static const subject subjects[] = {{"mixer", SAVE},    {"mixer", RESTORE},    {"mixer", STEP},
                                       {"ragdolls", SAVE}, {"ragdolls", RESTORE}, {"ragdolls", STEP},
                                       {"mixed", SAVE},    {"mixed", RESTORE},    {"mixed", STEP}};
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
        char name[64];
        snprintf(name, sizeof name, "snapshot/%s/%s", subjects[i].scene, names[subjects[i].timed]);
        bench_add(name, roll_back, &subjects[i]);
    }
}
