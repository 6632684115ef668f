/* A collider fixes a shape to a body, and gives the body mass. A body may have any number. */
#ifndef CAROM_COLLIDER_H
#define CAROM_COLLIDER_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

/* How two colliders' values combine. Where their rules differ, the first of this list after the default wins. */
typedef enum carom_mix CAROM_AS_INT {
    CAROM_MIX_DEFAULT, /* the other side's rule; the average if neither has one */
    CAROM_MIX_AVERAGE,
    CAROM_MIX_MINIMUM,
    CAROM_MIX_MAXIMUM,
    CAROM_MIX_MULTIPLY,
} carom_mix;

/* As static_friction: use friction. */
#define CAROM_SAME_AS_FRICTION (-1.0f)

enum {
    CAROM_COLLIDER_SENSOR = 1, /* has no mass and stops nothing, but reports what enters and leaves it */
    /* See events.h. */
    CAROM_COLLIDER_CONTACT_EVENTS = 2,
    CAROM_COLLIDER_IMPACT_EVENTS = 4,
    CAROM_COLLIDER_EDITS_CONTACTS = 8,
};

typedef struct carom_collider_def {
    uint32_t size;
    float density;         /* kg/m^3; may be 0; default 1000 */
    carom_shape *shape;    /* the collider takes a reference of its own */
    carom_vec3 position;   /* of the shape, from the body's origin and in its axes, m */
    carom_quat rotation;   /* likewise */
    float friction;        /* Coulomb coefficient while sliding; default 0.6 */
    float static_friction; /* the coefficient at rest; default CAROM_SAME_AS_FRICTION */
    float restitution;     /* 0 to 1 */
    /* The greatest torque against rolling, and against spinning about the normal, over the normal force: m.
     * The larger of the two colliders' values counts. */
    float rolling_resistance, spinning_resistance;
    carom_vec3 surface_velocity; /* of a conveyor's belt, in the body's axes, m/s; only friction feels it */
    carom_mix friction_mix, restitution_mix;
    uint32_t flags; /* CAROM_COLLIDER_ flags */
    /* A pair collides if each mask shares a bit with the other's category. Default: category 1, every mask bit. */
    uint64_t category, mask;
    uint64_t user_data; /* as a body's */
} carom_collider_def;

CAROM_DEFINE_DEFAULT(carom_collider_def)
CAROM_API carom_status carom_collider_create(carom_world *world, carom_body_id body, const carom_collider_def *def,
                                             carom_collider_id *collider);
CAROM_API carom_status carom_collider_destroy(carom_world *world, carom_collider_id collider);
CAROM_API bool carom_collider_exists(const carom_world *world, carom_collider_id collider);

/* To change a collider, get its definition, edit it and set it, which wakes what is near it. def->shape comes back
 * without a reference of its own. */
CAROM_API carom_status carom_collider_get_def_sized(const carom_world *world, carom_collider_id collider,
                                                    carom_collider_def *def, size_t def_size);
static inline carom_status carom_collider_get_def(const carom_world *world, carom_collider_id collider,
                                                  carom_collider_def *def)
{
    return carom_collider_get_def_sized(world, collider, def, sizeof *def);
}
CAROM_API carom_status carom_collider_set_def(carom_world *world, carom_collider_id collider,
                                              const carom_collider_def *def);

/* Unlike setting the whole definition, this wakes nothing. */
CAROM_API carom_status carom_collider_set_user_data(carom_world *world, carom_collider_id collider, uint64_t user_data);
CAROM_API carom_status carom_collider_get_user_data(const carom_world *world, carom_collider_id collider,
                                                    uint64_t *user_data);

CAROM_API carom_status carom_collider_get_body(const carom_world *world, carom_collider_id collider,
                                               carom_body_id *body);

CAROM_END_DECLS

#endif
