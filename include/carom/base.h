/* What every other header uses: vectors, ids, errors and allocation. */
#ifndef CAROM_BASE_H
#define CAROM_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A program needs no macro to link with any build of Carom: only functions are exported, and Windows finds those
 * without dllimport. CAROM_BUILDING_SHARED is for compiling the shared library itself. On Windows it must be left out
 * of a static library, or whatever links with that would export Carom too. */
#if defined(_WIN32) || defined(__CYGWIN__)
#ifdef CAROM_BUILDING_SHARED
#define CAROM_API __declspec(dllexport)
#else
#define CAROM_API
#endif
#elif defined(__GNUC__)
#define CAROM_API __attribute__((visibility("default"))) /* also what wasm-ld's --export-dynamic exports */
#else
#define CAROM_API
#endif

#ifdef __cplusplus
#define CAROM_BEGIN_DECLS extern "C" {
#define CAROM_END_DECLS }
#else
#define CAROM_BEGIN_DECLS
#define CAROM_END_DECLS
#endif

/* A program built against an older header runs on a newer library, because structs grow only at their end and
 * the library is always told the caller's size: by a definition's first field, or by an inline wrapper around an
 * exported call. Start every definition from its `_default()`. Bindings from other languages call `_init`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type. */
#define CAROM_DEFINE_DEFAULT(type)                      \
    CAROM_API void type##_init(type *def, size_t size); \
    static inline type type##_default(void)             \
    {                                                   \
        type def;                                       \
        type##_init(&def, sizeof def);                  \
        return def;                                     \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Input past these limits is refused. */
#define CAROM_MAX_COORDINATE 1e9   /* m from the origin, along each axis */
#define CAROM_MIN_LENGTH 1e-6f     /* m: a radius or half extent */
#define CAROM_MAX_LENGTH 1e7f      /* m: a radius, half extent or offset within a body */
#define CAROM_MAX_SPEED 1e7f       /* m/s or rad/s, along each axis */
#define CAROM_MAX_COUNT 500000000u /* of bodies in a world; likewise of colliders, and of joints */

CAROM_BEGIN_DECLS

typedef struct carom_vec3 {
    float x, y, z;
} carom_vec3;

/* A rotation. Any length but zero is accepted, and normalised. */
typedef struct carom_quat {
    float x, y, z, w;
} carom_quat;

/* A place in the world. Always double, so large worlds need no second ABI. */
typedef struct carom_pos {
    double x, y, z;
} carom_pos;

typedef struct carom_world carom_world;
typedef struct carom_shape carom_shape;

/* Ids carry a generation, so a stale one is an error. Zero means none. An id belongs to one world. */
typedef struct carom_body_id {
    uint64_t bits;
} carom_body_id;

typedef struct carom_collider_id {
    uint64_t bits;
} carom_collider_id;

typedef struct carom_joint_id {
    uint64_t bits;
} carom_joint_id;

/* Arguments are checked in release builds too. A call that fails changes nothing, except that a step
 * which runs out of memory may stop part way: the world stays valid and can be stepped again. */
typedef enum carom_status {
    CAROM_OK,
    CAROM_INVALID_ARGUMENT,
    CAROM_STALE_ID,
    CAROM_OUT_OF_MEMORY,
    CAROM_UNSUPPORTED,
    CAROM_BUSY, /* a callback tried to change the world that called it */
} carom_status;

/* Why this thread's last failed call failed, such as "carom_body_create: def.position.y is NaN".
 * Hosts whose fibers move between threads set an error callback on the world instead. */
CAROM_API const char *carom_last_error(void);
CAROM_API const char *carom_status_name(carom_status status);

/* Copied when given; its context must outlive what it allocated. A NULL allocator is the C library's.
 * allocate returns NULL when it has no memory. */
typedef struct carom_allocator {
    void *context;
    void *(*allocate)(void *context, size_t bytes, size_t alignment);
    void (*release)(void *context, void *memory, size_t bytes);
} carom_allocator;

CAROM_END_DECLS

#endif
