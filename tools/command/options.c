/* Parses the command line, and prints the help. */
#include "command/options.h"

#include "core/error.h"
#include "export/export.h"
#include "import/scene.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const struct option long_options[] = {
    {"steps", required_argument, NULL, OPTION_STEPS},
    {"dt", required_argument, NULL, OPTION_DT},
    {"backend", required_argument, NULL, OPTION_BACKEND},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"threads", required_argument, NULL, OPTION_THREADS},
    {"no-sleep", no_argument, NULL, OPTION_NO_SLEEP},
    {"hash", no_argument, NULL, OPTION_HASH},
    {"json", no_argument, NULL, OPTION_JSON},
    {"output", required_argument, NULL, OPTION_OUTPUT},
    {"follow", required_argument, NULL, OPTION_FOLLOW},
    {"meshes", no_argument, NULL, OPTION_MESHES},
    {"version", no_argument, NULL, OPTION_VERSION},
    {"help", no_argument, NULL, 'h'},
    {0},
};

/* Names by index, up to a NULL. */
typedef const char *name_list(size_t index);

static const char *backend_name(size_t index) { return carom_backend_name((carom_backend)index); }

static void print_choices(name_list *name, FILE *out)
{
    for (size_t i = 0; name(i); i++) fprintf(out, "%s%s", i == 0 ? "" : name(i + 1) ? ", " : " or ", name(i));
}

static void print_help(FILE *out)
{
    for (const command *c = commands; c->name; c++)
        fprintf(out, "%s carom %s%s%s\n", c == commands ? "Usage:" : "      ", c->name, *c->arguments ? " " : "",
                c->arguments);
    fputc('\n', out);
    for (const command *c = commands; c->name; c++) fprintf(out, "  %-6s %s\n", c->name, c->purpose);
    fputs("\nSCENE is a built-in name, or a .gltf or .glb file with physics.\n\n"
          "  -o, --output FILE\n"
          "                  Write the run to FILE, which ends in ",
          out);
    print_choices(export_ending, out);
    fputs(".\n"
          "  --follow NAME   Keep the camera on the first body of this name; '' fixes it.\n"
          "  --meshes        Draw a file's visible meshes, and not its colliders.\n"
          "  --hash          Print only the hash of the final state.\n"
          "  --json          Print the hash and every body's final state, as JSON.\n"
          "  --steps N       Steps to take. Default: the scene's own; 300 for a file.\n"
          "  --dt SECONDS    The length of a step, up to 1. Default: 1/60.\n"
          "  --seed N        Varies the built-in scenes and the check's input. Default: 1.\n"
          "  --backend NAME  ",
          out);
    print_choices(backend_name, out);
    fputs(".\n"
          "                  Default: auto, the widest here.\n"
          "  --threads N     The most threads that a step may use. Default: 1.\n"
          "  --no-sleep      Keep resting bodies awake.\n"
          "  -h, --help      Print this help.\n"
          "  --version       Print the version.\n",
          out);
}

static bool help(const command_options *options)
{
    (void)options;
    print_help(stdout);
    return true;
}

static bool version(const command_options *options)
{
    (void)options;
    printf("carom %s\n", carom_version());
    return true;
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

static bool refuse_choice(const char *demand, name_list *choices, const char *text)
{
    fprintf(stderr, "carom: %s ", demand);
    print_choices(choices, stderr);
    fprintf(stderr, ", unlike \"%s\"\n", text);
    return false;
}

static bool parse_integer(const char *option, const char *text, uint64_t min, uint64_t max, uint64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    if (isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0 && *number >= min && *number <= max) return true;
    return refuse("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", option, min, max, text);
}

static bool parse_dt(const char *text, float *dt)
{
    char *end;
    *dt = strtof(text, &end);
    if (*end == '/') *dt /= strtof(end + 1, &end);
    if (*end == '\0' && *dt > 0 && *dt <= 1) return true;
    return refuse("--dt must be a number of seconds above 0 and up to 1, such as 0.01 or 1/120, not \"%s\"", text);
}

static bool parse_backend(const char *text, carom_backend *backend)
{
    for (*backend = CAROM_BACKEND_AUTO; carom_backend_name(*backend); ++*backend)
        if (strcmp(text, carom_backend_name(*backend)) == 0) return true;
    return refuse_choice("--backend must be", backend_name, text);
}

static bool parse_output(const char *text, const char **path)
{
    if (*path) return refuse("give --output only once: a run writes one file");
    *path = text;
    return export_find_writer(text) || refuse_choice("the output's name must end in", export_ending, text);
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

/* What is left when the options are taken out: the command, and perhaps a scene. */
static bool parse_words(int count, char *const *words, int given, command_options *options)
{
    if (count == 0) {
        print_help(stderr);
        return false;
    }
    const command *c = commands;
    while (c->name && strcmp(words[0], c->name) != 0) c++;
    if (!c->name) return refuse("\"%s\" is not a command; see `carom --help`", words[0]);
    options->perform = c->perform;
    const int max_words = c->scene == TAKES_NO_SCENE ? 1 : 2;
    if (count > max_words) return refuse("%s does not expect \"%s\"", c->name, words[max_words]);
    for (const struct option *option = long_options; option->name; option++)
        if (given & option->val & ~c->options) return refuse("%s does not take --%s", c->name, option->name);

    if (count > 1) return parse_scene(words[1], &options->recipe);
    if (c->scene == NEEDS_SCENE) return refuse("%s needs a SCENE: a name from `carom list`, or a file", c->name);
    return !(given & OPTION_STEPS) || refuse("%s takes --steps only with a SCENE", words[0]);
}

bool parse_options(int argc, char **argv, command_options *options)
{
    *options = (command_options){.scene = SCENE_DEFAULT_OPTIONS, .dt = SCENE_STEP_SECONDS};
    uint64_t steps = 0, threads = 0;
    int given = 0;
    argv[0] = "carom"; /* getopt_long starts its own messages with it */
    for (int option; (option = getopt_long(argc, argv, "ho:", long_options, NULL)) != -1; given |= option) {
        bool good = true;
        if (option == 'o') option = OPTION_OUTPUT;
        switch (option) {
        case OPTION_STEPS: good = parse_integer("--steps", optarg, 0, UINT32_MAX, &steps); break;
        case OPTION_SEED: good = parse_integer("--seed", optarg, 0, UINT64_MAX, &options->scene.seed); break;
        case OPTION_THREADS: good = parse_integer("--threads", optarg, 1, UINT16_MAX, &threads); break;
        case OPTION_NO_SLEEP: options->scene.stays_awake = true; break;
        case OPTION_DT: good = parse_dt(optarg, &options->dt); break;
        case OPTION_BACKEND: good = parse_backend(optarg, &options->scene.backend); break;
        case OPTION_HASH: options->report = REPORT_HASH; break;
        case OPTION_JSON: options->report = REPORT_JSON; break;
        case OPTION_OUTPUT: good = parse_output(optarg, &options->output_path); break;
        case OPTION_FOLLOW: options->followed = optarg; break;
        case OPTION_MESHES: options->scene.wants_visuals = true; break;
        case OPTION_VERSION: options->perform = version; return true;
        case 'h': options->perform = help; return true;
        default: good = refuse("see `carom --help`");
        }
        if (!good) return false;
    }
    if ((given & OPTION_HASH) && (given & OPTION_JSON)) return refuse("give --hash or --json, not both");
    if (!parse_words(argc - optind, argv + optind, given, options)) return false;
    options->given = given;
    if (given & OPTION_STEPS) options->recipe.steps = (uint32_t)steps;
    options->scene.thread_count = (uint32_t)threads;
    return true;
}
