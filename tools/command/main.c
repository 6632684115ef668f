/* The carom command. docs/command.md is its manual. */
#include "check/check.h"
#include "check/check_scenes.h"
#include "command/options.h"
#include "command/progress.h"
#include "command/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static run_record simulate(scene *s, uint32_t step_count, float dt)
{
    run_record record = {.dt = dt};
    progress_line progress = progress_start();
    carom_world_stats stats;
    scene_require(s, carom_world_get_energy(s->world, &record.first_energy));
    while (record.steps < step_count && scene_require(s, carom_world_step(s->world, dt)) &&
           scene_require(s, carom_world_get_stats(s->world, &stats))) {
        record_step(&record, &stats);
        progress_update(&progress, record.steps, step_count);
    }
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
    if (s->warning) fprintf(stderr, "carom: %s: warning: %s\n", s->name, s->warning);
    return true;
}

static bool run(const command_options *options)
{
    scene s;
    if (!start(&s, options)) return finish(&s);
    const run_record record = simulate(&s, options->recipe.steps, options->dt);
    if (!scene_is_good(&s)) return finish(&s);

    switch (options->output) {
    case OUTPUT_SUMMARY: report_summary(&s, &record, stdout); break;
    case OUTPUT_HASH: report_hash(&s, stdout); break;
    case OUTPUT_JSON: report_json(&s, stdout); break;
    }
    return finish(&s);
}

static void list(void)
{
    for (size_t i = 0; scene_builtin(i); i++)
        printf("%-10s %s\n", scene_builtin(i)->name, scene_builtin(i)->description);
}

static bool check(const command_options *options)
{
    const scene_recipe *const recipe = options->recipe.name ? &options->recipe : NULL;
    if (recipe) { /* a broken file is refused before the kernels take their time */
        scene s;
        start(&s, options);
        if (!finish(&s)) return false;
    }

    const bool kernels_agree = check_kernels(options->scene.seed, stdout, stderr);
    const bool scenes_agree = recipe ? check_scene(recipe, options->scene, options->dt, stdout, stderr)
                                     : check_builtin_scenes(options->scene.seed, options->dt, stdout, stderr);
    if (kernels_agree && scenes_agree)
        puts("All checks passed.");
    else
        fputs("carom: check failed\n", stderr);
    return kernels_agree && scenes_agree;
}

int main(int argc, char **argv)
{
    command_options options;
    if (!parse_options(argc, argv, &options)) return EXIT_USAGE;

    bool succeeded = true;
    switch (options.action) {
    case ACTION_RUN: succeeded = run(&options); break;
    case ACTION_LIST: list(); break;
    case ACTION_CHECK: succeeded = check(&options); break;
    case ACTION_HELP: print_help(stdout); break;
    case ACTION_VERSION: printf("carom %s\n", carom_version()); break;
    }

    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "carom: cannot write to standard output: %s\n", strerror(errno ? errno : EIO));
        return EXIT_FAILURE;
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
