/* The command line. */
#ifndef CAROM_COMMAND_OPTIONS_H
#define CAROM_COMMAND_OPTIONS_H

#include "scenes/scene.h"

#include <stdio.h>

/* Each is a bit, so that a command can list those that it takes, and lies past the letters of short options. */
enum {
    OPTION_STEPS = 1 << 8,
    OPTION_DT = 1 << 9,
    OPTION_BACKEND = 1 << 10,
    OPTION_SEED = 1 << 11,
    OPTION_HASH = 1 << 12,
    OPTION_JSON = 1 << 13,
    OPTION_OUTPUT = 1 << 14,
    OPTION_VERSION = 1 << 15,
    OPTION_THREADS = 1 << 16,
    OPTION_NO_SLEEP = 1 << 17,
    OPTION_FOLLOW = 1 << 18,
    OPTION_MESHES = 1 << 19,
};

typedef enum command_report { REPORT_SUMMARY, REPORT_HASH, REPORT_JSON } command_report;

typedef struct command_options command_options;

typedef struct command {
    const char *name;
    const char *arguments, *purpose; /* for the help */
    enum { TAKES_NO_SCENE, MAY_TAKE_SCENE, NEEDS_SCENE } scene;
    int options;                                     /* OPTION_ flags */
    bool (*perform)(const command_options *options); /* says on stderr why it failed */
} command;

/* In main.c. A row without a name ends them. */
extern const command commands[];

struct command_options {
    bool (*perform)(const command_options *options);
    int given; /* OPTION_ flags */
    command_report report;
    const char *output_path; /* or NULL */
    const char *followed;    /* a body's name, or NULL for the scene's choice */
    scene_recipe recipe;     /* with the steps that were asked for; its name is NULL if no scene was given */
    scene_options scene;
    float dt;
};

/* Says on stderr what is wrong, if anything is. */
bool parse_options(int argc, char **argv, command_options *options);

#endif
