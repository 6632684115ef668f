#include "core/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

enum { STANDARD_MODE = 0x1F80 }; /* MXCSR: all six exceptions masked, and no other bit */

static uint64_t read_mode(void) { return _mm_getcsr(); }
static void write_mode(uint64_t bits) { _mm_setcsr((uint32_t)bits); }

#elif defined(__aarch64__)

enum { STANDARD_MODE = 0 }; /* FPCR */

static uint64_t read_mode(void)
{
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}

static void write_mode(uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }

#else
#include <fenv.h>

enum { STANDARD_MODE = FE_TONEAREST }; /* all that standard C can set */

static uint64_t read_mode(void) { return (uint64_t)fegetround(); }
static void write_mode(uint64_t bits) { fesetround((int)bits); }

#endif

crm_float_mode crm_float_mode_enter(void)
{
    const crm_float_mode host = {read_mode()};
    write_mode(STANDARD_MODE);
    return host;
}

void crm_float_mode_restore(crm_float_mode host) { write_mode(host.bits); }
