/* The greatest values that settings may have, whether a call or a snapshot brings them. */
#ifndef CAROM_CORE_RANGES_H
#define CAROM_CORE_RANGES_H

#define CRM_MAX_GRAVITY_SCALE 1e6f
#define CRM_MAX_DAMPING 1e9f /* 1/s */
#define CRM_MAX_FRICTION 1e6f
/* Keeps a spring's arithmetic finite. Far less is already as stiff as a substep can make it. */
#define CRM_MAX_SPRING 1e18f

#endif
