/* The command line. */
#ifndef CAROM_COMMAND_OPTIONS_H
#define CAROM_COMMAND_OPTIONS_H

#include "scenes/scene.h"

#include <stdio.h>

typedef enum command_action { ACTION_RUN, ACTION_LIST, ACTION_CHECK, ACTION_HELP, ACTION_VERSION } command_action;

typedef enum command_output { OUTPUT_SUMMARY, OUTPUT_HASH, OUTPUT_JSON } command_output;

typedef struct command_options {
    command_action action;
    command_output output;
    scene_recipe recipe; /* with the steps that were asked for; its name is NULL if no scene was given */
    scene_options scene;
    float dt;
} command_options;

/* Says on stderr what is wrong, if anything is. */
bool parse_options(int argc, char **argv, command_options *options);
void print_help(FILE *out);

#endif
