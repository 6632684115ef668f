/* Colouring: no two constraints of one colour share a dynamic body, so a colour can be solved in any order, or all at
 * once. The colours depend only on the order of the constraints, never on the width of the lanes. */
#ifndef CAROM_SOLVER_COLOURING_H
#define CAROM_SOLVER_COLOURING_H

#include "core/math.h"

enum { CRM_SHARED_COLOURS = 32 };

/* The colours that one body's constraints have taken. All zero at first. */
typedef struct crm_palette {
    uint32_t taken;    /* a bit for each shared colour */
    uint32_t overflow; /* how many colours past those it has used up */
} crm_palette;

/* The lowest colour that both bodies have free. A body with too many constraints goes on through further colours in
 * order, so there is always one. Palette 0 stands for every body that is not dynamic, and stays empty. */
static inline uint32_t crm_take_colour(crm_palette *palettes, uint32_t a, uint32_t b)
{
    const uint32_t free = ~(palettes[a].taken | palettes[b].taken);
    uint32_t colour;
    if (free) {
        colour = lowest_bit(free);
        palettes[a].taken |= 1u << colour;
        palettes[b].taken |= 1u << colour;
    } else {
        const uint32_t overflow = max_u32(palettes[a].overflow, palettes[b].overflow);
        colour = CRM_SHARED_COLOURS + overflow;
        palettes[a].overflow = palettes[b].overflow = overflow + 1;
    }
    palettes[0] = (crm_palette){0};
    return colour;
}

/* The body's next constraint then comes after all that it has. */
static inline void crm_close_earlier_colours(crm_palette *palette)
{
    const uint32_t used = palette->overflow ? CRM_SHARED_COLOURS : bit_length(palette->taken | 1) - !palette->taken;
    palette->taken = (uint32_t)((UINT64_C(1) << used) - 1);
}

#endif
