/* Regions of water or air, which buoy up the dynamic bodies in them, and drag them along. */
#ifndef CAROM_FLUID_H
#define CAROM_FLUID_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_FLUIDS 256 /* in one world */

typedef struct carom_fluid_id {
    uint64_t bits;
} carom_fluid_id;

/* The default is a sea of fresh water below y = 0. A collider is in the region while its centre is within the sides and
 * above the bottom. The forces of regions that overlap add up. */
typedef struct carom_fluid_def {
    uint32_t size;
    float density;       /* kg/m^3; default 1000 */
    carom_pos position;  /* of the middle of the surface, m */
    carom_quat rotation; /* the surface faces along its y axis */
    /* The region's extent along those axes, m. The defaults are INFINITY. */
    float half_width_x, half_width_z, depth;
    carom_vec3 current; /* the fluid's velocity, or the wind, m/s */
    float drag_scale;   /* multiplies quadratic drag; default 1 */
    float damping;      /* of what floats, since waves carry its energy away, 1/s; default 1 */
    uint64_t mask;      /* the categories of the colliders that it acts on; default all */
    uint64_t user_data;
    bool has_surface; /* default true; otherwise the region also reaches upwards for ever, as air does */
    uint8_t reserved[7];
} carom_fluid_def;

CAROM_DEFINE_DEFAULT(carom_fluid_def)

/* Creating, changing and destroying a fluid wake the bodies in it. `fluid` may be NULL here. */
CAROM_API carom_status carom_fluid_create(carom_world *world, const carom_fluid_def *def, carom_fluid_id *fluid);
CAROM_API carom_status carom_fluid_destroy(carom_world *world, carom_fluid_id fluid);
CAROM_API carom_status carom_fluid_set_def(carom_world *world, carom_fluid_id fluid, const carom_fluid_def *def);
CAROM_API carom_status carom_fluid_get_def_sized(const carom_world *world, carom_fluid_id fluid, carom_fluid_def *def,
                                                 size_t def_size);
static inline carom_status carom_fluid_get_def(const carom_world *world, carom_fluid_id fluid, carom_fluid_def *def)
{
    return carom_fluid_get_def_sized(world, fluid, def, sizeof *def);
}

/* Lists them in slot order. */
CAROM_API carom_status carom_world_get_fluids(const carom_world *world, carom_fluid_id *fluids, size_t capacity,
                                              size_t *count);

CAROM_END_DECLS

#endif
