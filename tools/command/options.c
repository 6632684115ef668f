#include "command/options.h"

#include "core/error.h"
#include "gltf/gltf.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Each is a bit, so that an action can list those that it takes, and lies past the letters of short options. */
enum {
    OPTION_STEPS = 1 << 8,
    OPTION_DT = 1 << 9,
    OPTION_BACKEND = 1 << 10,
    OPTION_SEED = 1 << 11,
    OPTION_HASH = 1 << 12,
    OPTION_JSON = 1 << 13,
    OPTION_VERSION = 1 << 14,
};

static const struct option long_options[] = {
    {"steps", required_argument, NULL, OPTION_STEPS},
    {"dt", required_argument, NULL, OPTION_DT},
    {"backend", required_argument, NULL, OPTION_BACKEND},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"hash", no_argument, NULL, OPTION_HASH},
    {"json", no_argument, NULL, OPTION_JSON},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static const struct {
    const char *name;
    int most_scenes;
    int options;
} actions[] = {
    [ACTION_RUN] = {"run", 1, OPTION_STEPS | OPTION_DT | OPTION_BACKEND | OPTION_SEED | OPTION_HASH | OPTION_JSON},
    [ACTION_LIST] = {"list", 0, 0},
    [ACTION_CHECK] = {"check", 1, OPTION_STEPS | OPTION_DT | OPTION_SEED},
};

void print_help(FILE *out)
{
    fputs("Usage: carom run SCENE [--steps N] [--dt SECONDS] [--backend NAME] [--seed N] [--hash | --json]\n"
          "       carom list\n"
          "       carom check [SCENE] [--seed N] [--steps N] [--dt SECONDS]\n"
          "\n"
          "  run    Simulate a scene and print a summary.\n"
          "  list   Name the built-in scenes.\n"
          "  check  Compare every kernel with the reference, and then every backend with the\n"
          "         scalar one, on SCENE or on small versions of all the built-in scenes.\n"
          "\n"
          "SCENE is a built-in name, or a .gltf or .glb file with KHR_physics_rigid_bodies.\n"
          "\n"
          "  --steps N       How many steps to take. Default: the scene's own; 300 for a file.\n"
          "  --dt SECONDS    The length of a step, up to 1. Default: 1/60.\n"
          "  --backend NAME  auto, scalar, sse2, neon or avx2. Default: auto, the widest here.\n"
          "  --seed N        Varies the built-in scenes and the check's input. Default: 1.\n"
          "  --hash          Print only the hash of the final state.\n"
          "  --json          Print the hash and every body's final state, as JSON.\n"
          "  -h, --help      Print this help.\n"
          "  --version       Print the version.\n",
          out);
}

static bool CRM_PRINTF(1, 2) refuse(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("carom: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    return false;
}

static bool parse_whole(const char *option, const char *text, uint64_t most, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0 && *number <= most) return true;
    return refuse("%s must be a whole number from 0 to %" PRIu64 ", not \"%s\"", option, most, text);
}

static bool parse_dt(const char *text, float *dt)
{
    char *end;
    *dt = strtof(text, &end);
    if (*end == '\0' && *dt > 0 && *dt <= 1) return true;
    return refuse("--dt must be a number of seconds above 0 and up to 1, such as 0.01, not \"%s\"", text);
}

static bool parse_backend(const char *text, carom_backend *backend)
{
    for (*backend = CAROM_BACKEND_AUTO; carom_backend_name(*backend); ++*backend)
        if (strcmp(text, carom_backend_name(*backend)) == 0)
            return carom_backend_is_available(*backend) || refuse("--backend %s is not available on this CPU", text);
    return refuse("--backend must be auto, scalar, sse2, neon or avx2, not \"%s\"", text);
}

static bool parse_action(const char *text, command_action *action)
{
    for (*action = ACTION_RUN; *action < sizeof actions / sizeof *actions; ++*action)
        if (strcmp(text, actions[*action].name) == 0) return true;
    return refuse("\"%s\" is not a command; the commands are run, list and check", text);
}

/* A name with a dot or a slash is a path, and no built-in scene has one. */
static bool parse_scene(const char *text, scene_recipe *recipe)
{
    const scene_recipe *const builtin = scene_find(text);
    if (!builtin && !strpbrk(text, "./"))
        return refuse("\"%s\" is neither a built-in scene (see `carom list`) nor a .gltf or .glb file", text);
    *recipe = builtin ? *builtin : gltf_recipe(text);
    return true;
}

/* What is left when the options are taken out: the action, and perhaps a scene. */
static bool parse_words(int count, char *const *words, int given, command_options *options)
{
    if (count == 0) {
        print_help(stderr);
        return false;
    }
    if (!parse_action(words[0], &options->action)) return false;
    const int most_words = 1 + actions[options->action].most_scenes;
    if (count > most_words) return refuse("%s does not expect \"%s\"", words[0], words[most_words]);
    for (const struct option *option = long_options; option->name; option++)
        if (given & option->val & ~actions[options->action].options)
            return refuse("%s does not take --%s", words[0], option->name);

    if (count > 1) return parse_scene(words[1], &options->recipe);
    if (options->action == ACTION_RUN) return refuse("run needs a SCENE: a name from `carom list`, or a file");
    return !(given & OPTION_STEPS) || refuse("%s takes --steps only with a SCENE", words[0]);
}

bool parse_options(int argc, char **argv, command_options *options)
{
    *options = (command_options){.scene = SCENE_DEFAULT_OPTIONS, .dt = SCENE_STEP_SECONDS};
    uint64_t steps = 0;
    int given = 0;
    argv[0] = "carom"; /* getopt_long starts its own messages with it */
    for (int option; (option = getopt_long(argc, argv, "h", long_options, NULL)) != -1; given |= option) {
        bool good = true;
        switch (option) {
        case OPTION_STEPS: good = parse_whole("--steps", optarg, UINT32_MAX, &steps); break;
        case OPTION_SEED: good = parse_whole("--seed", optarg, UINT64_MAX, &options->scene.seed); break;
        case OPTION_DT: good = parse_dt(optarg, &options->dt); break;
        case OPTION_BACKEND: good = parse_backend(optarg, &options->scene.backend); break;
        case OPTION_HASH: options->output = OUTPUT_HASH; break;
        case OPTION_JSON: options->output = OUTPUT_JSON; break;
        case OPTION_VERSION: options->action = ACTION_VERSION; return true;
        case 'h': options->action = ACTION_HELP; return true;
        default: good = refuse("see `carom --help`");
        }
        if (!good) return false;
    }
    if ((given & OPTION_HASH) && (given & OPTION_JSON)) return refuse("give --hash or --json, not both");
    if (!parse_words(argc - optind, argv + optind, given, options)) return false;
    if (given & OPTION_STEPS) options->recipe.steps = (uint32_t)steps;
    return true;
}
