/* What every other header uses: vectors, ids, errors and allocation. Every call follows these rules.
 *
 * Units      SI and radians. The frame is right-handed with y up. Places and vectors are the world's, unless stated.
 * Arguments  What is acted on comes first, and answers last. A pointer must not be NULL, unless that is stated, it is
 *            to an array of no items, or it only receives a new id. What it points to is copied, and stays the
 *            caller's. Only callbacks, their contexts and references to shapes are kept.
 * Defaults   A struct that starts with `size` is given to a call by starting from its `_default()`. A default that is
 *            not stated is zero, none, NULL or no rotation. A field named `reserved` stays zero. A struct that only
 *            receives an answer needs no start.
 * Lists      A call that takes a capacity writes the first items that fit, and sets *count to the number that there
 *            are, which may be greater. An order that is not stated is still the same in every run.
 * Threads    Calls that take a const world may run on many threads at once. One that takes a world that is not const
 *            needs it to itself. One that takes no world may run at any time, if the memory that it writes is its own.
 * Callbacks  They run on the thread that made the call, unless stated, and must return: no exception and no longjmp.
 *            What they are given lasts until then. */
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
#define CAROM_AS_INT : int /* so that an enum may hold a value that a later version adds */
#else
#define CAROM_BEGIN_DECLS
#define CAROM_END_DECLS
#define CAROM_AS_INT
#endif

/* A program built against an older header runs on a newer library, because structs grow only at their end and the
 * library is always told the caller's size: by a first field, or by an inline wrapper around an exported `_sized` call.
 * Those, and the structs that the library hands out by pointer, may grow. No other ever will. Bindings from other
 * languages call `_init` and `_sized`. */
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

/* A place in the world, m. Always double, so large worlds need no second ABI. */
typedef struct carom_pos {
    double x, y, z;
} carom_pos;

typedef struct carom_world carom_world;
typedef struct carom_shape carom_shape;

/* An id belongs to one world. Compare, hash and store its bits; zero means none. The low 32 are its slot, a small
 * number that no other living one of its kind has. The rest count that slot's uses, so a stale id is an error. An
 * `_exists` call asks without one, and never fails. */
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
 * which runs out of memory may stop part way: the world stays valid and can be stepped again. A later version may add
 * ways to fail, so test for CAROM_OK. */
typedef enum carom_status CAROM_AS_INT {
    CAROM_OK,
    CAROM_INVALID_ARGUMENT,
    CAROM_STALE_ID, /* or the zero id, where one is needed */
    CAROM_OUT_OF_MEMORY,
    CAROM_UNSUPPORTED, /* this build or version cannot do it */
    CAROM_BUSY, /* a callback tried to change the world that called it, or to read a step's results in that step */
} carom_status;

/* If this does not compile, turn -fshort-enums off. */
typedef char carom_enums_take_four_bytes[sizeof(carom_status) == 4 ? 1 : -1];

/* Why this thread's last failed call failed, such as "carom_body_create: def.position.y is NaN". The text lasts
 * until the next one fails. Hosts whose fibers move between threads set on_error on the world instead. */
CAROM_API const char *carom_last_error(void);
/* Such as "CAROM_STALE_ID"; never NULL. */
CAROM_API const char *carom_status_name(carom_status status);

#define CAROM_MAX_ALIGNMENT 64 /* bytes; a host that must know it at release too can give every block this */

/* Copied when given; its context must outlive what it allocated. A NULL allocator is the C library's. allocate is asked
 * for an alignment that is a power of two, and returns NULL when it has no memory. release is given the bytes that were
 * asked for, and never NULL. Neither may call Carom. */
typedef struct carom_allocator {
    void *context;
    void *(*allocate)(void *context, size_t bytes, size_t alignment);
    void (*release)(void *context, void *memory, size_t bytes);
} carom_allocator;

CAROM_END_DECLS

#endif
