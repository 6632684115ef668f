/* A collider attaches a shape to a body, and contributes to its mass. A body may have any number of colliders. */
#ifndef CAROM_COLLIDER_H
#define CAROM_COLLIDER_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

/* How two colliders' friction or restitution values are combined. If their rules differ, the one that comes first in
 * this list wins, not counting the default. */
typedef enum carom_mix CAROM_AS_INT {
    CAROM_MIX_DEFAULT, /* use the other collider's rule, or the average if both are default */
    CAROM_MIX_AVERAGE,
    CAROM_MIX_MINIMUM,
    CAROM_MIX_MAXIMUM,
    CAROM_MIX_MULTIPLY,
} carom_mix;

/* A value for static_friction: use `friction` at rest too. */
#define CAROM_SAME_AS_FRICTION (-1.0f)

enum {
    CAROM_COLLIDER_SENSOR = 1, /* a trigger: it has no mass and blocks nothing, but reports what enters and leaves */
    /* See events.h. */
    CAROM_COLLIDER_CONTACT_EVENTS = 2,
    CAROM_COLLIDER_IMPACT_EVENTS = 4,
    CAROM_COLLIDER_EDITS_CONTACTS = 8,
};

typedef struct carom_collider_def {
    uint32_t size;
    float density;         /* kg/m^3; may be 0; default 1000 */
    carom_shape *shape;    /* the collider adds its own reference */
    carom_vec3 position;   /* of the shape, in the body's local space, m */
    carom_quat rotation;   /* of the shape, in the body's local space */
    float friction;        /* Coulomb coefficient while sliding; default 0.6 */
    float static_friction; /* the coefficient at rest; default CAROM_SAME_AS_FRICTION */
    float restitution;     /* 0 to 1 */
    /* The max torque that resists rolling, and spinning about the normal, divided by the normal force, m. A contact
     * uses the larger of its two colliders' values. */
    float rolling_resistance, spinning_resistance;
    carom_vec3 surface_velocity; /* for conveyor belts, in the body's axes, m/s; affects only friction */
    carom_mix friction_mix, restitution_mix;
    uint32_t flags; /* CAROM_COLLIDER_ flags */
    /* Two colliders collide if each one's mask shares a bit with the other's category. The default category is 1, and
     * the default mask has every bit set. */
    uint64_t category, mask;
    uint64_t user_data; /* as in carom_body_def */
} carom_collider_def;

CAROM_DEFINE_DEFAULT(carom_collider_def)
CAROM_API carom_status carom_collider_create(carom_world *world, carom_body_id body, const carom_collider_def *def,
                                             carom_collider_id *collider);
CAROM_API carom_status carom_collider_destroy(carom_world *world, carom_collider_id collider);
CAROM_API bool carom_collider_exists(const carom_world *world, carom_collider_id collider);

/* To change a collider, get its definition, edit it and set it. Setting it wakes nearby bodies. Contacts and sensor
 * overlaps that last through the change emit no events. Getting it does not add a reference to def->shape. */
CAROM_API carom_status carom_collider_get_def_sized(const carom_world *world, carom_collider_id collider,
                                                    carom_collider_def *def, size_t def_size);
static inline carom_status carom_collider_get_def(const carom_world *world, carom_collider_id collider,
                                                  carom_collider_def *def)
{
    return carom_collider_get_def_sized(world, collider, def, sizeof *def);
}
CAROM_API carom_status carom_collider_set_def(carom_world *world, carom_collider_id collider,
                                              const carom_collider_def *def);

/* Unlike carom_collider_set_def, this wakes nothing. */
CAROM_API carom_status carom_collider_set_user_data(carom_world *world, carom_collider_id collider, uint64_t user_data);
CAROM_API carom_status carom_collider_get_user_data(const carom_world *world, carom_collider_id collider,
                                                    uint64_t *user_data);

CAROM_API carom_status carom_collider_get_body(const carom_world *world, carom_collider_id collider,
                                               carom_body_id *body);

CAROM_END_DECLS

#endif
