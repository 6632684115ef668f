/* An explosion, as an impulse on the area that each collider exposes to it. */
#ifndef CAROM_EXPLOSION_H
#define CAROM_EXPLOSION_H

#include <carom/query.h>

CAROM_BEGIN_DECLS

typedef struct carom_explosion {
    uint32_t size;
    uint32_t shields;       /* CAROM_QUERY_ flags of the bodies that shelter others; default static and kinematic */
    carom_pos centre;       /* m */
    float radius;           /* a collider that comes this near gets the whole impulse, m; default 1 */
    float falloff;          /* the further distance over which that falls linearly to zero, m; default 1 */
    float impulse_per_area; /* N s / m^2, away from the centre; it may be negative; default 100 */
    uint32_t reserved;
} carom_explosion;

CAROM_DEFINE_DEFAULT(carom_explosion)

/* Pushes dynamic bodies and characters at once. The filter may be NULL. It selects what is pushed, and also what
 * shelters, except that `motions`, `only_body` and `only_collider` do not apply to shelters. */
CAROM_API carom_status carom_world_explode(carom_world *world, const carom_explosion *explosion,
                                           const carom_query_filter *filter);

CAROM_END_DECLS

#endif
