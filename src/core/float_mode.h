/* The host may have set flush-to-zero, another rounding or traps. Any of them would change our bits. */
#ifndef CAROM_CORE_FLOAT_MODE_H
#define CAROM_CORE_FLOAT_MODE_H

#include <carom/base.h>

typedef struct crm_float_mode {
    uint64_t bits;
} crm_float_mode;

/* Sets round to nearest, with denormals and without traps. Returns the host's mode, for restoring. */
crm_float_mode crm_float_mode_enter(void);
void crm_float_mode_restore(crm_float_mode host);

bool crm_float_mode_is_standard(void);

/* The first line of a public call that compares or computes floats, given its own name and arguments. In a foreign
 * mode the call is made anew in the standard one, so that none of its returns has a mode to restore. The comma keeps
 * clang-tidy from reporting this recursion, which is one deep. */
#define CRM_USE_STANDARD_FLOATS(function, ...)                           \
    do {                                                                 \
        if (crm_float_mode_is_standard()) break;                         \
        const crm_float_mode host_mode = crm_float_mode_enter();         \
        const carom_status outcome = ((void)0, (function))(__VA_ARGS__); \
        crm_float_mode_restore(host_mode);                               \
        return outcome;                                                  \
    } while (0)

#endif
