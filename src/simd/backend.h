/* Choosing a backend, and finding its build of a table of kernels.
 *
 * Meson compiles each kernel source once a backend. A stage declares its table with CRM_DECLARE_KERNELS(name), fills
 * it in a kernel source as `const name WIDE_NAME(name) = {...}`, and finds it with name##_for(backend). */
#ifndef CAROM_SIMD_BACKEND_H
#define CAROM_SIMD_BACKEND_H

#include "core/error.h"

#include <carom/backend.h>

/* Code that is built once pads and chunks its arrays by this, so that every backend can run over them. */
enum { CRM_MAX_LANES = 8 };

/* Checks that this CPU runs the backend, and turns CAROM_BACKEND_AUTO into the widest. */
bool crm_choose_backend(crm_call *call, const char *field, carom_backend asked, carom_backend *chosen);

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type. */
#if defined(__x86_64__) || defined(_M_X64)
#define CRM_X86 1
#define CRM_PICK_KERNELS(name, backend) \
    ((backend) == CAROM_BACKEND_AVX2 ? &name##_avx2 : (backend) == CAROM_BACKEND_SSE2 ? &name##_sse2 : &name##_scalar)
#elif defined(__aarch64__)
#define CRM_ARM 1
#define CRM_PICK_KERNELS(name, backend) ((backend) == CAROM_BACKEND_NEON ? &name##_neon : &name##_scalar)
#else
#define CRM_PICK_KERNELS(name, backend) ((void)(backend), &name##_scalar)
#endif

/* name##_for takes a backend that crm_choose_backend gave. */
#define CRM_DECLARE_KERNELS(name)                                           \
    extern const name name##_scalar, name##_sse2, name##_neon, name##_avx2; \
    static inline const name *name##_for(carom_backend backend) { return CRM_PICK_KERNELS(name, backend); }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
