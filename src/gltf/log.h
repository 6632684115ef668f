/* The first failure of a call, which every stage tests before it acts, and memory that fails into it. */
#ifndef CAROM_GLTF_LOG_H
#define CAROM_GLTF_LOG_H

#include <carom/base.h>

#ifdef __GNUC__
#define GLTF_PRINTF(format_at, values_at) __attribute__((format(__printf__, format_at, values_at)))
#else
#define GLTF_PRINTF(format_at, values_at)
#endif

enum { GLTF_MESSAGE_SIZE = 512 };

typedef struct gltf_log {
    char *message; /* GLTF_MESSAGE_SIZE bytes of its owner's; empty until something fails */
    carom_status status;
} gltf_log;

static inline bool gltf_is_good(const gltf_log *log) { return log->message[0] == '\0'; }

/* Keeps the message as one line, unless something has failed already. */
void crm_gltf_log_failure(gltf_log *log, carom_status status, const char *format, ...) GLTF_PRINTF(3, 4);
static inline void gltf_fail_memory(gltf_log *log) { crm_gltf_log_failure(log, CAROM_OUT_OF_MEMORY, "out of memory"); }
/* Fails with the core library's message, unless status is CAROM_OK. Returns whether the log is good. */
bool crm_gltf_check(gltf_log *log, carom_status status);

/* Zeroed memory for the items, of which there may be none; or NULL. */
void *crm_gltf_allocate(gltf_log *log, size_t count, size_t item_size);
/* The items, with room for `needed`. On failure they are as they were. */
void *crm_gltf_grow(gltf_log *log, void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
