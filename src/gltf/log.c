/* Failures, and the allocations that report them. */
#include "gltf/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void crm_gltf_log_failure(gltf_log *log, carom_status status, const char *format, ...)
{
    if (!gltf_is_good(log)) return;
    va_list values;
    va_start(values, format);
    vsnprintf(log->message, GLTF_MESSAGE_SIZE, format, values);
    va_end(values);
    log->status = status;
    /* A message may quote a file, and must stay one harmless line. */
    for (char *c = log->message; *c; c++)
        if ((unsigned char)*c < ' ') *c = '?';
}

bool crm_gltf_check(gltf_log *log, carom_status status)
{
    if (status != CAROM_OK) crm_gltf_log_failure(log, status, "%s", carom_last_error());
    return gltf_is_good(log);
}

void *crm_gltf_allocate(gltf_log *log, size_t count, size_t item_size)
{
    void *const items = calloc(count ? count : 1, item_size);
    if (!items) gltf_fail_memory(log);
    return items;
}

void *crm_gltf_grow(gltf_log *log, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity) return items;
    void *const grown = realloc(items, (needed + *capacity) * item_size);
    if (grown)
        *capacity += needed;
    else
        gltf_fail_memory(log);
    return grown ? grown : items;
}
