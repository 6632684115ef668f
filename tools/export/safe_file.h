/* A file that appears whole or not at all. It is written under another name beside its path, and then renamed.
 * Only one may be open at a time. Each function returns NULL, or the cause of its failure. */
#ifndef CAROM_EXPORT_SAFE_FILE_H
#define CAROM_EXPORT_SAFE_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct safe_file {
    FILE *stream; /* seekable */
    char *path;   /* with links followed */
} safe_file;

/* What is at the path already must be a regular file that may be written. Its successor keeps its permissions. */
const char *safe_file_open(safe_file *file, const char *path);
/* Puts the file in place if it is to be kept and all went well, and otherwise leaves no trace of it. */
const char *safe_file_close(safe_file *file, bool keep);

#endif
