/* Surface materials, and the rules that mix two of them at a contact. */
#ifndef CAROM_SHAPE_MATERIAL_H
#define CAROM_SHAPE_MATERIAL_H

#include "core/error.h"
#include "core/math.h"

#include <carom/mesh.h>

#define CRM_DEFAULT_FRICTION 0.6f

typedef struct crm_material {
    float friction, static_friction, restitution;
    float rolling_resistance, spinning_resistance;
    carom_vec3 surface_velocity;
    uint8_t friction_mix, restitution_mix; /* carom_mix */
    bool is_extended;                      /* caches crm_material_is_extended */
    uint8_t zero;                          /* padding */
} crm_material;

/* An error message names the field as a member of `owner`. */
bool crm_check_material(crm_call *call, const char *owner, const carom_material *given);
/* Whether a contact needs more than one friction coefficient: separate static friction, rolling or spinning
 * resistance, or a surface velocity. */
static inline bool crm_material_is_extended(const crm_material *material)
{
    return (material->static_friction != CAROM_SAME_AS_FRICTION && material->static_friction != material->friction) ||
           material->rolling_resistance > 0 || material->spinning_resistance > 0 ||
           !vec3_is_zero(material->surface_velocity);
}

static inline void crm_set_material(crm_material *material, const carom_material *given)
{
    *material = (crm_material){
        .friction = given->friction,
        .static_friction = given->static_friction,
        .restitution = given->restitution,
        .rolling_resistance = given->rolling_resistance,
        .spinning_resistance = given->spinning_resistance,
        .surface_velocity = given->surface_velocity,
        .friction_mix = (uint8_t)given->friction_mix,
        .restitution_mix = (uint8_t)given->restitution_mix,
    };
    material->is_extended = crm_material_is_extended(material);
}

/* Of two different rules, the lower one that is not CAROM_MIX_DEFAULT applies. */
static inline float crm_mix(float a, uint8_t rule_a, float b, uint8_t rule_b)
{
    const bool a_wins = rule_b == CAROM_MIX_DEFAULT || (rule_a != CAROM_MIX_DEFAULT && rule_a < rule_b);
    switch (a_wins ? rule_a : rule_b) {
    case CAROM_MIX_MINIMUM: return min_float(a, b);
    case CAROM_MIX_MAXIMUM: return max_float(a, b);
    case CAROM_MIX_MULTIPLY: return a * b;
    default: return 0.5f * (a + b);
    }
}

static inline float crm_mixed_friction(const crm_material *a, const crm_material *b)
{
    return crm_mix(a->friction, a->friction_mix, b->friction, b->friction_mix);
}

static inline float crm_mixed_static_friction(const crm_material *a, const crm_material *b)
{
    return crm_mix(a->static_friction < 0 ? a->friction : a->static_friction, a->friction_mix,
                   b->static_friction < 0 ? b->friction : b->static_friction, b->friction_mix);
}

static inline float crm_mixed_restitution(const crm_material *a, const crm_material *b)
{
    return crm_mix(a->restitution, a->restitution_mix, b->restitution, b->restitution_mix);
}

#endif
