/* Reads and writes each CPU's floating-point control register, and rejects compiler options that change results. */
#include "core/float_mode.h"

#include <float.h>

/* Meson's flags turn these options off. Another build system, or a later flag, may leave them on. */
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||             \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) || \
    defined(_M_FP_FAST) || defined(_M_FP_CONTRACT)
#error "Carom needs exact floats: compile it without -ffast-math or its parts, /fp:fast and /fp:contract."
#endif

/* The value 16 is the same as 0, except that _Float16 is not widened either. */
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Carom needs exact floats, and the x87 keeps extra bits: compile it with -msse2 -mfpmath=sse."
#endif

_Static_assert(sizeof 0.1 == sizeof(double), "Carom needs exact floats: drop -fsingle-precision-constant.");

#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#include <xmmintrin.h>

/* MXCSR with all six exceptions masked and no other bit set. Its low six bits are sticky status flags, not modes. */
enum { STANDARD_MODE = 0x1F80, STATUS_BITS = 0x3F };

static uint64_t read_mode(void) { return _mm_getcsr(); }
static void write_mode(uint64_t bits) { _mm_setcsr((uint32_t)bits); }

#elif defined(__aarch64__)

enum { STANDARD_MODE = 0, STATUS_BITS = 0 }; /* FPCR */

static uint64_t read_mode(void)
{
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}

static void write_mode(uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }

#elif defined(_M_ARM64)
#include <intrin.h>

enum { STANDARD_MODE = 0, STATUS_BITS = 0 };

static uint64_t read_mode(void) { return (uint64_t)_ReadStatusReg(ARM64_FPCR); }
static void write_mode(uint64_t bits) { _WriteStatusReg(ARM64_FPCR, (int64_t)bits); }

#else
#include <fenv.h>

enum { STANDARD_MODE = FE_TONEAREST, STATUS_BITS = 0 }; /* all that standard C can set; WebAssembly has no other mode */

static uint64_t read_mode(void) { return (uint64_t)fegetround(); }
static void write_mode(uint64_t bits) { fesetround((int)bits); }

#endif

static bool is_standard(uint64_t bits) { return (bits | STATUS_BITS) == (STANDARD_MODE | STATUS_BITS); }

bool crm_float_mode_is_standard(void) { return is_standard(read_mode()); }

crm_float_mode crm_float_mode_enter(void)
{
    const crm_float_mode host = {read_mode()};
    if (!is_standard(host.bits)) write_mode(STANDARD_MODE);
    return host;
}

void crm_float_mode_restore(crm_float_mode host)
{
    if (!is_standard(host.bits)) write_mode(host.bits);
}
