/* Wrappers for single instructions that C17 cannot express. */
#ifndef CAROM_CORE_INTRINSICS_H
#define CAROM_CORE_INTRINSICS_H

#include "core/assert.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* a < b, for selecting between a and b. If either is a constant 0, Clang may replace such a select with a min
 * instruction. On a CPU whose min ranks -0 below 0, that changes the sign (LLVM's issue 93414). The empty asm hides the
 * pattern. */
static inline bool crm_is_less(float a, float b)
{
#if defined(__clang__) && defined(__aarch64__)
    __asm__("" : "+w"(b));
#elif defined(__clang__) && !defined(__SSE2__)
    __asm__("" : "+r"(b));
#endif
    return a < b;
}

/* Compilers know this pattern, and use one instruction where there is one. */
static inline uint32_t bit_count(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

#ifdef __GNUC__

/* The index of the lowest set bit, and one more than that of the highest. `bits` must not be zero. */
static inline uint32_t lowest_bit(uint32_t bits)
{
    CRM_ASSERT(bits != 0);
    return (uint32_t)__builtin_ctz(bits);
}

static inline uint32_t lowest_bit_64(uint64_t bits)
{
    CRM_ASSERT(bits != 0);
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t bit_length(uint32_t bits)
{
    CRM_ASSERT(bits != 0);
    return 32 - (uint32_t)__builtin_clz(bits);
}

/* Starts to load a cache line that will be needed soon. The empty asm is a side effect, without which GCC drops calls
 * to a function that only prefetches. */
static inline void crm_prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile("");
}

static inline void crm_prefetch_bytes(const void *start, size_t bytes)
{
    enum { CACHE_LINE = 64 };
    for (size_t offset = 0; offset < bytes; offset += CACHE_LINE) crm_prefetch((const char *)start + offset);
}

/* A short delay for each iteration of a spin wait. On ARM, most cores treat `yield` as a no-op, whereas `isb` flushes
 * the pipeline and so does pause. */
static inline void crm_spin_pause(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

#else /* MSVC */
#include <intrin.h>

static inline uint32_t lowest_bit(uint32_t bits)
{
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
}

static inline uint32_t lowest_bit_64(uint64_t bits)
{
    return (uint32_t)bits ? lowest_bit((uint32_t)bits) : 32 + lowest_bit((uint32_t)(bits >> 32));
}

static inline uint32_t bit_length(uint32_t bits)
{
    unsigned long index;
    _BitScanReverse(&index, bits);
    return index + 1;
}

#ifdef _M_ARM64
static inline void crm_prefetch(const void *address) { __prefetch(address); }
static inline void crm_spin_pause(void) { __isb(_ARM64_BARRIER_SY); }
#else
static inline void crm_prefetch(const void *address) { _mm_prefetch((const char *)address, _MM_HINT_T0); }
static inline void crm_spin_pause(void) { _mm_pause(); }
#endif

#endif

#endif
