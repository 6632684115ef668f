/* What the tests of the tools share. Each helper fails the test if it cannot do its job. */
#ifndef CAROM_TESTS_TOOLS_SUPPORT_H
#define CAROM_TESTS_TOOLS_SUPPORT_H

#include "scenes/scene.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

void step_scene(scene *s, uint32_t steps);
uint64_t scene_hash(const scene *s);
carom_body_state body_state(const scene *s, size_t body);
/* The body that a glTF node became. */
carom_body_id node_body(const scene *s, int64_t node);
carom_body_state node_state(const scene *s, int64_t node);
/* The position of the scene's joint of this index along an axis. */
double joint_position(const scene *s, size_t joint, carom_joint_axis axis);
/* The furthest that any joint is outside a limit, among the linear or the angular axes. */
double worst_violation(const scene *s, bool angular);

/* Reads all that was written to a file, and closes it. */
void take_text(FILE *file, char *text, size_t size);

typedef struct scratch_file {
    char folder[256], path[512];
} scratch_file;

/* A file of this name, in a new folder of its own. */
scratch_file write_scratch_file(const char *name, const void *bytes, size_t size);
void remove_scratch_file(const scratch_file *file);

typedef struct command_result {
    int status;
    char out[1 << 16], err[1 << 12];
} command_result;

/* Runs the carom command. The arguments end with NULL. If out or err is not -1, that stream goes there instead.
 * The result lasts until the next call. */
const command_result *run_carom_into(int out, int err, const char *const *arguments);
#define CAROM(...) run_carom_into(-1, -1, (const char *const[]){__VA_ARGS__, NULL})

void expect_text(const char *text, const char *part);
/* Works on carom_pos and carom_vec3. */
#define EXPECT_XYZ(v, x_, y_, z_, tolerance) \
    expect_xyz(#v, __LINE__, (carom_pos){(v).x, (v).y, (v).z}, (carom_pos){x_, y_, z_}, tolerance)
void expect_xyz(const char *what, int line, carom_pos value, carom_pos expected, double tolerance);

#endif
