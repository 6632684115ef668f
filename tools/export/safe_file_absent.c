/* Stands in for safe_file.c on Windows, which lacks the POSIX calls that it is made of. */
#include "export/safe_file.h"

static const char refusal[] = "carom writes no files on Windows";

const char *safe_file_open(safe_file *file, const char *path)
{
    (void)file;
    (void)path;
    return refusal;
}

const char *safe_file_close(safe_file *file, bool keep)
{
    (void)file;
    return keep ? refusal : NULL;
}
