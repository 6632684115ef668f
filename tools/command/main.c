/* The carom command. carom.1 is its manual, and docs/command.md gives its formats. */
#include "check/check.h"
#include "check/check_scenes.h"
#include "check/steps/steps.h"
#include "command/options.h"
#include "command/progress.h"
#include "command/report.h"
#include "export/export.h"
#include "view/view.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static void print_warning(scene *s)
{
    if (s->warning && scene_is_good(s)) fprintf(stderr, "carom: %s: warning: %s\n", s->name, s->warning);
    s->warning = NULL;
}

static run_record simulate(scene *s, const command_options *options)
{
    const uint32_t step_count = options->recipe.steps;
    const float dt = options->dt;
    export_job job = {.scene = s, .path = options->output_path, .step_count = step_count, .dt = dt};
    run_record record = {.dt = dt};
    progress_line progress = progress_start();
    carom_world_stats stats;
    scene_require(s, carom_world_get_energy(s->world, &record.first_energy));
    export_begin(&job);
    print_warning(s);
    while (record.steps < step_count && scene_step(s, dt) &&
           scene_require(s, carom_world_get_stats(s->world, &stats))) {
        record_step(&record, &stats);
        export_step(&job);
        progress_update(&progress, record.steps, step_count);
    }
    export_finish(&job);
    progress_clear(&progress);
    return record;
}

/* Closes the scene, and reports its error if it has one. */
static bool finish(scene *s)
{
    scene_close(s);
    if (!scene_is_good(s)) fprintf(stderr, "carom: %s: %s\n", s->name, s->error);
    return scene_is_good(s);
}

static bool start(scene *s, const command_options *options)
{
    if (!scene_open(s, &options->recipe, options->scene)) return false;
    if (options->followed) scene_follow(s, options->followed);
    print_warning(s);
    return scene_is_good(s);
}

static bool run(const command_options *options)
{
    scene s;
    if (!start(&s, options)) return finish(&s);
    const run_record record = simulate(&s, options);
    if (!scene_is_good(&s)) return finish(&s);

    switch (options->report) {
    case REPORT_SUMMARY: report_summary(&s, &record, stdout); break;
    case REPORT_HASH: report_hash(&s, stdout); break;
    case REPORT_JSON: report_json(&s, stdout); break;
    }
    return finish(&s);
}

static bool view(const command_options *options)
{
    scene s;
    const uint32_t pause_step = options->given & OPTION_STEPS ? options->recipe.steps : VIEW_NEVER_PAUSE;
    const bool was_shown =
        start(&s, options) && view_scene(&s, &options->recipe, options->scene, options->dt, pause_step);
    return finish(&s) && was_shown;
}

static bool list(const command_options *options)
{
    (void)options;
    for (size_t i = 0; scene_builtin(i); i++) {
        const scene_recipe *const recipe = scene_builtin(i);
        printf("%-10s %3" PRIu32 " steps  %s\n", recipe->name, recipe->steps, recipe->description);
    }
    return true;
}

static bool check(const command_options *options)
{
    const scene_recipe *const recipe = options->recipe.name ? &options->recipe : NULL;
    if (recipe) { /* a broken file is refused before the slow kernel checks */
        scene s;
        start(&s, options);
        if (!finish(&s)) return false;
    }

    const bool kernels_agree = check_kernels(options->scene.seed, stdout, stderr);
    const steps_verdict steps =
        recipe ? check_steps(&(steps_case){.recipe = *recipe}, options->scene, options->dt, stdout, stderr)
               : check_steps_of_small_scenes(options->scene, stdout, stderr);
    const bool backends_agree = recipe ? check_scene(recipe, options->scene, options->dt, stdout, stderr)
                                       : check_builtin_scenes(options->scene, options->dt, stdout, stderr);
    if (!kernels_agree || steps == STEPS_DIFFER || !backends_agree) {
        fputs("carom: check failed\n", stderr);
        return false;
    }
    puts(steps == STEPS_AGREE ? "All checks passed."
                              : "No check failed, but the comparison with the reference is incomplete.");
    return true;
}

/* Every command that steps a scene takes these. */
enum { SCENE_OPTIONS = OPTION_STEPS | OPTION_DT | OPTION_SEED | OPTION_THREADS | OPTION_NO_SLEEP };

const command commands[] = {
    {"run",
     "SCENE [-o FILE] [--hash | --json] [--steps N] [--dt SECONDS]\n"
     "                 [--seed N] [--backend NAME] [--threads N] [--no-sleep]\n"
     "                 [--follow NAME] [--meshes]",
     "Simulate a scene and print a summary.", NEEDS_SCENE,
     SCENE_OPTIONS | OPTION_BACKEND | OPTION_OUTPUT | OPTION_HASH | OPTION_JSON | OPTION_FOLLOW | OPTION_MESHES, run},
    {"view",
     "SCENE [--steps N] [--dt SECONDS] [--seed N] [--backend NAME]\n"
     "                  [--threads N] [--no-sleep] [--follow NAME] [--meshes]",
     "Watch a scene in a window, and play with it. It pauses after --steps.", NEEDS_SCENE,
     SCENE_OPTIONS | OPTION_BACKEND | OPTION_FOLLOW | OPTION_MESHES, view},
    {"check",
     "[SCENE [--steps N]] [--dt SECONDS] [--seed N] [--threads N]\n"
     "                   [--no-sleep]",
     "Compare every kernel and whole steps with the reference, and every\n"
     "         backend with the scalar one, on SCENE or on small built-in scenes.",
     MAY_TAKE_SCENE, SCENE_OPTIONS, check},
    {"list", "", "Name the built-in scenes.", TAKES_NO_SCENE, 0, list},
    {0},
};

int main(int argc, char **argv)
{
    command_options options;
    if (!parse_options(argc, argv, &options)) return EXIT_USAGE;
    if ((options.given & OPTION_BACKEND) && !carom_backend_is_available(options.scene.backend)) {
        fprintf(stderr, "carom: --backend %s is not available in this build, or on this CPU\n",
                carom_backend_name(options.scene.backend));
        return EXIT_FAILURE; /* the same command line is right on another machine */
    }

    const bool succeeded = options.perform(&options);
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "carom: cannot write to standard output: %s\n", strerror(errno ? errno : EIO));
        return EXIT_FAILURE;
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
