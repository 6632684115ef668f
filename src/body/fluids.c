/* The limits and bounds of a fluid region. */
#include "body/fluids.h"

bool crm_check_fluid(crm_call *call, const crm_fluid *fluid)
{
    const float max_density = 1e9f, max_rate = 1e6f;
    return crm_check_range(call, "def.density", fluid->density, 0, max_density) &&
           crm_check_position(call, "def.position", fluid->position) &&
           crm_check_rotation(call, "def.rotation", fluid->rotation) &&
           crm_check_range(call, "def.half_width_x", fluid->half_width_x, 0, INFINITY) &&
           crm_check_range(call, "def.half_width_z", fluid->half_width_z, 0, INFINITY) &&
           crm_check_range(call, "def.depth", fluid->depth, 0, INFINITY) &&
           crm_check_vec3(call, "def.current", fluid->current, -CAROM_MAX_SPEED, CAROM_MAX_SPEED) &&
           crm_check_range(call, "def.drag_scale", fluid->drag_scale, 0, max_rate) &&
           crm_check_range(call, "def.damping", fluid->damping, 0, max_rate) &&
           crm_check_range(call, "def.has_surface", fluid->has_surface, 0, 1);
}

crm_aabb crm_fluid_aabb(const crm_fluid *fluid)
{
    const float far = 4 * (float)CAROM_MAX_COORDINATE;
    const float x = min_float(fluid->half_width_x, far), z = min_float(fluid->half_width_z, far);
    const float low = -min_float(fluid->depth, far), high = fluid->has_surface ? 0 : far;
    crm_aabb aabb = CRM_EMPTY_AABB;
    for (uint32_t corner = 0; corner < 8; corner++) {
        const carom_vec3 arm = {corner & 1 ? x : -x, corner & 2 ? high : low, corner & 4 ? z : -z};
        const carom_vec3 p = pos_sub(pos_add(fluid->position, quat_rotate(fluid->rotation, arm)), (carom_pos){0});
        aabb = crm_aabb_union(aabb, (crm_aabb){{p.x, p.y, p.z, 0}, {p.x, p.y, p.z, 0}});
    }
    return aabb;
}
