/* The store of fluid regions. */
#ifndef CAROM_BODY_FLUIDS_H
#define CAROM_BODY_FLUIDS_H

#include "core/aabb.h"
#include "core/ids.h"

#include <carom/fluid.h>

/* The fields of carom_fluid_def. This is also a snapshot's element, so it has no padding. */
typedef struct crm_fluid {
    carom_pos position;
    uint64_t mask, user_data;
    carom_quat rotation;
    carom_vec3 current;
    float half_width_x, half_width_z, depth;
    float density, drag_scale, damping;
    uint32_t has_surface;
} crm_fluid;

typedef struct crm_fluids {
    CRM_ARRAY(crm_fluid) all; /* by slot; a free one is zero */
    crm_ids ids;
} crm_fluids;

/* Fails the call if a value is out of range. */
bool crm_check_fluid(crm_call *call, const crm_fluid *fluid);
/* It is finite, but may reach past any body. */
crm_aabb crm_fluid_aabb(const crm_fluid *fluid);

#endif
