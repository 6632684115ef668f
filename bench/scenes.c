/* Whole scenes. A pass is one run from the start, because a scene's cost changes as it settles. */
#include "scenes/scene.h"
#include "suites.h"

#include <stdio.h>

static void run_scene(bench_state *state, carom_backend backend, const void *context)
{
    const scene_recipe *const recipe = context;
    scene_options options = SCENE_DEFAULT_OPTIONS;
    options.backend = backend;
    scene s = {0};
    while (bench_running(state)) {
        bench_pause(state);
        scene_close(&s);
        bool good = scene_open(&s, recipe, options);
        bench_resume(state);
        for (uint32_t step = 0; good && step < recipe->steps; step++)
            good = scene_require(&s, carom_world_step(s.world, SCENE_STEP_SECONDS));
        if (!good) bench_fail(state, s.error);
    }
    bench_set_items(state, recipe->steps);
    bench_set_counter(state, "bodies", (double)s.body_count);
    scene_close(&s);
}

void bench_add_scenes(void)
{
    for (size_t i = 0; scene_builtin(i); i++) {
        char name[64];
        snprintf(name, sizeof name, "scene/%s", scene_builtin(i)->name);
        bench_add(name, run_scene, scene_builtin(i));
    }
}
