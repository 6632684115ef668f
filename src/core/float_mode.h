/* The host may have set flush-to-zero, another rounding or traps. Any of them would change our bits. */
#ifndef CAROM_CORE_FLOAT_MODE_H
#define CAROM_CORE_FLOAT_MODE_H

#include <stdint.h>

typedef struct crm_float_mode {
    uint64_t bits;
} crm_float_mode;

/* Sets round to nearest, with denormals and without traps. Returns the host's mode, for restoring. */
crm_float_mode crm_float_mode_enter(void);
void crm_float_mode_restore(crm_float_mode host);

#endif
