/* Finds the colliders that are in fluids, and their coefficients of drag. */
#include "solver/fluids/immersions.h"

#include "shape/silhouette.h"

/* The drag coefficients of a sphere and a cube (Hoerner, "Fluid-Dynamic Drag", 1965). */
#define ROUNDED_DRAG 0.47f
#define BLUNT_DRAG 1.05f
/* A shape that spins about an axis of symmetry pushes nothing aside, and has only skin friction. */
#define SKIN_FRICTION_SHARE 0.1f

static bool holds_centre(const crm_fluid *fluid, const crm_bodies *bodies, const crm_placement *placement, uint32_t row)
{
    const carom_pos centre = pos_add(bodies->position[row].at, quat_rotate(bodies->rotation[row], placement->offset));
    const carom_vec3 at = quat_rotate(quat_inverse(fluid->rotation), pos_sub(centre, fluid->position));
    return fabsf(at.x) <= fluid->half_width_x && fabsf(at.z) <= fluid->half_width_z && at.y >= -fluid->depth;
}

/* A plate of area A that reaches l to each side of an axis resists turning as A l^3 / 4. */
static carom_vec3 turning_areas(const carom_shape *shape, carom_vec3 area)
{
    const carom_vec3 half = vec3_add(shape->geometry.core, vec3_splat(shape->geometry.radius));
    const carom_vec3 cubed = vec3_scale(vec3_mul(vec3_mul(half, half), half), 0.25f);
    const float across = shape->kind == CRM_SPHERE ? SKIN_FRICTION_SHARE : 1;
    const float along = shape->geometry.radius > 0 || shape->kind == CRM_FRUSTUM ? SKIN_FRICTION_SHARE : 1;
    return (carom_vec3){across * (area.y * cubed.z + area.z * cubed.y), along * (area.z * cubed.x + area.x * cubed.z),
                        across * (area.x * cubed.y + area.y * cubed.x)};
}

static crm_immersion immersion_of(const crm_fluid *fluid, const crm_bodies *bodies, const carom_shape *shape,
                                  uint32_t row, uint32_t collider)
{
    const carom_vec3 up = fluid->has_surface ? quat_rotate(fluid->rotation, (carom_vec3){0, 1, 0}) : vec3_splat(0);
    const carom_pos surface = fluid->position, at = bodies->position[row].at;
    const double depth = up.x * (surface.x - at.x) + up.y * (surface.y - at.y) + up.z * (surface.z - at.z);
    const carom_vec3 area = {crm_silhouette_area(shape, (carom_vec3){1, 0, 0}),
                             crm_silhouette_area(shape, (carom_vec3){0, 1, 0}),
                             crm_silhouette_area(shape, (carom_vec3){0, 0, 1})};
    const float pressure =
        0.5f * fluid->density * fluid->drag_scale * (shape->geometry.radius > 0 ? ROUNDED_DRAG : BLUNT_DRAG);
    return (crm_immersion){.up = up,
                           .depth = fluid->has_surface ? (float)depth : INFINITY,
                           .drag = vec3_scale(area, pressure),
                           .displaced_mass = (float)(fluid->density * shape->volume),
                           .angular_drag = vec3_scale(turning_areas(shape, area), pressure),
                           .damping = fluid->damping,
                           .current = fluid->current,
                           .gravity_scale = bodies->gravity_scale[row],
                           .dry_dv = bodies->external_dv[row],
                           .row = row,
                           .collider = collider};
}

static bool add_body(const carom_allocator *allocator, crm_immersions *immersions, const crm_bodies *bodies,
                     const crm_colliders *colliders, const crm_aabb *aabbs, uint32_t row)
{
    const crm_fluids *const fluids = immersions->fluids;
    if ((bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_CHARACTER)) != CRM_BODY_DYNAMIC) return true;
    for (uint32_t collider = bodies->first_collider[row]; collider; collider = colliders->siblings[collider].next) {
        if (colliders->flags[collider] & CRM_COLLIDER_SENSOR) continue;
        for (uint32_t slot = 1; slot < fluids->all.count; slot++) {
            const crm_fluid *const fluid = &fluids->all.items[slot];
            if (!(crm_aabbs_overlap(&aabbs[slot], &colliders->aabb[collider]) &&
                  fluid->mask & colliders->filter[collider].category &&
                  holds_centre(fluid, bodies, &colliders->placement[collider], row)))
                continue;
            const crm_immersion found = immersion_of(fluid, bodies, colliders->source[collider].shape, row, collider);
            if (!CRM_PUSH(allocator, &immersions->all, found)) return false;
            if (fluid->has_surface && vec3_is_zero(fluid->current) && !CRM_PUSH(allocator, &immersions->afloat, row))
                return false;
        }
    }
    return true;
}

bool crm_immersions_extend(const carom_allocator *allocator, crm_immersions *immersions, const crm_bodies *bodies,
                           const crm_colliders *colliders)
{
    const crm_fluids *const fluids = immersions->fluids;
    if (fluids->ids.live_count == 0) return true;
    CRM_ASSERT(fluids->all.count <= CAROM_MAX_FLUIDS + 1);
    crm_aabb aabbs[CAROM_MAX_FLUIDS + 1] = {0};
    for (uint32_t slot = 1; slot < fluids->all.count; slot++)
        aabbs[slot] = crm_slot_is_live(&fluids->ids, slot) ? crm_fluid_aabb(&fluids->all.items[slot]) : CRM_EMPTY_AABB;
    crm_indices *const ends = &immersions->ends;
    for (uint32_t row = bodies->first_moving + ends->count; row < bodies->rows.count; row++) {
        const uint32_t before = immersions->all.count;
        if (add_body(allocator, immersions, bodies, colliders, aabbs, row) &&
            CRM_PUSH(allocator, ends, immersions->all.count))
            continue;
        immersions->all.count = before;
        return false;
    }
    return true;
}
