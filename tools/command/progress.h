/* A line on stderr that counts a long run's steps. It shows only on a terminal, and leaves nothing behind. */
#ifndef CAROM_COMMAND_PROGRESS_H
#define CAROM_COMMAND_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress_line {
    bool enabled;
    int width;          /* of what is shown */
    double next_update; /* s */
} progress_line;

progress_line progress_start(void);
void progress_update(progress_line *line, uint32_t step, uint32_t step_count);
void progress_clear(const progress_line *line);

#endif
