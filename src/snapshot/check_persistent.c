/* Checks the persistent state: the id tables, and the range of every value and index. */
#include "body/mass.h"
#include "core/ranges.h"
#include "snapshot/check.h"
#include "snapshot/values.h"

#include <float.h>

/* These are wider than the limits of the public calls. A centre of mass is offset from its body's origin, by a
 * collider's offset plus its shape's own. A tumbling body spins faster about an axis with a smaller moment. */
static const double MAX_POSITION = 2 * CAROM_MAX_COORDINATE;
static const float MAX_CENTRE = 10 * CAROM_MAX_LENGTH, MAX_ANGULAR_SPEED = 1e6f * CAROM_MAX_SPEED;

/* Only what the user gave is checked. The rest is recomputed whenever the colliders change. */
static bool is_valid_mass(const carom_mass_def *mass)
{
    const carom_vec3 moments = mass->moments;
    return mass->given <= CAROM_GIVEN_ALL && (!(mass->given & CAROM_GIVEN_MASS) || mass->mass >= CRM_MIN_MASS) &&
           (!(mass->given & CAROM_GIVEN_CENTRE) || vec3_is_within(mass->centre, CAROM_MAX_LENGTH)) &&
           (!(mass->given & CAROM_GIVEN_INERTIA) || (moments.x >= CRM_MIN_MASS && moments.y >= CRM_MIN_MASS &&
                                                     moments.z >= CRM_MIN_MASS && is_unit(mass->axes)));
}

/* Each fault_in_ function names the first bad field, or returns NULL. */

static const char *fault_in_body(const crm_bodies *bodies, uint32_t row)
{
    if (!pos_is_within(bodies->position[row].at, MAX_POSITION)) return "place";
    if (!vec3_is_within(bodies->centre[row], MAX_CENTRE)) return "centre";
    if (!is_unit(bodies->rotation[row])) return "rotation";
    if (!vec3_is_within(bodies->velocity[row].linear, CAROM_MAX_SPEED) ||
        !vec3_is_within(bodies->velocity[row].angular, MAX_ANGULAR_SPEED) ||
        (crm_body_is_static(bodies->flags[row]) && !crm_body_stands_still(bodies, row)))
        return "velocity";
    if (!is_valid_mass(&bodies->mass[row])) return "mass";
    if (!is_within(bodies->gravity_scale[row], CRM_MAX_GRAVITY_SCALE)) return "gravity scale";
    if (!is_between(bodies->linear_damping[row], 0, CRM_MAX_DAMPING) ||
        !is_between(bodies->angular_damping[row], 0, CRM_MAX_DAMPING))
        return "damping";
    if (!vec3_is_within((carom_vec3){bodies->force_x[row], bodies->force_y[row], bodies->force_z[row]}, FLT_MAX))
        return "force";
    if (!vec3_is_within((carom_vec3){bodies->torque_x[row], bodies->torque_y[row], bodies->torque_z[row]}, FLT_MAX))
        return "torque";
    return NULL;
}

static bool is_valid_material(const crm_material *material)
{
    return is_between(material->friction, 0, CRM_MAX_FRICTION) &&
           (material->static_friction == CAROM_SAME_AS_FRICTION ||
            is_between(material->static_friction, 0, CRM_MAX_FRICTION)) &&
           is_between(material->restitution, 0, 1) && is_between(material->rolling_resistance, 0, CAROM_MAX_LENGTH) &&
           is_between(material->spinning_resistance, 0, CAROM_MAX_LENGTH) &&
           vec3_is_within(material->surface_velocity, CAROM_MAX_SPEED) &&
           material->friction_mix <= CAROM_MIX_MULTIPLY && material->restitution_mix <= CAROM_MIX_MULTIPLY;
}

static const char *fault_in_collider(const carom_world *world, uint32_t collider)
{
    const crm_colliders *const colliders = &world->colliders;
    const crm_collider_source *const source = &colliders->source[collider];
    if (!crm_slot_is_live(&colliders->ids, collider)) return source->shape ? "shape" : NULL;
    const uint32_t body = colliders->body[collider];
    if (!crm_names_live_slot(&world->bodies.ids, body)) return "body";
    if (!source->shape || (source->shape->kind == CRM_PLANE &&
                           world->bodies.flags[crm_body_row(&world->bodies, body)] & CRM_BODY_DYNAMIC))
        return "shape";
    if (!vec3_is_within(source->position, CAROM_MAX_LENGTH)) return "position";
    if (!is_unit(colliders->placement[collider].rotation)) return "rotation";
    if (!is_between(source->density, 0, FLT_MAX)) return "density";
    return is_valid_material(&colliders->material[collider]) ? NULL : "material";
}

/* The free list holds every free slot, and no live one. */
static bool check_ids(crm_fault *fault, const char *kind, const crm_ids *ids)
{
    const uint32_t live_count = crm_count_live_slots(ids);
    if (ids->live_count != live_count)
        return crm_fault_set(fault, "it has %u live %s slots, but counts %u", live_count, kind, ids->live_count);
    uint32_t slot = ids->first_free, free_count = max_u32(ids->slots.count, 1) - 1 - live_count;
    for (; free_count && slot && slot < ids->slots.count && !crm_slot_is_live(ids, slot); free_count--)
        slot = ids->slots.items[slot].row;
    return (free_count == 0 && slot == 0) || crm_fault_set(fault, "the list of free %s slots is broken", kind);
}

static bool check_bodies(crm_fault *fault, const crm_bodies *bodies)
{
    if (bodies->ids.live_count != bodies->rows.count - 1)
        return crm_fault_set(fault, "it has %u bodies, but %u ids", bodies->rows.count - 1, bodies->ids.live_count);
    for (uint32_t row = 1; row < bodies->rows.count; row++) {
        const uint32_t slot = bodies->slot[row];
        const bool owns_slot = crm_names_live_slot(&bodies->ids, slot) && crm_body_row(bodies, slot) == row;
        const char *const field = owns_slot ? fault_in_body(bodies, row) : "slot";
        if (field) return crm_fault_set(fault, "the body in slot %u has a bad %s", slot, field);
    }
    return true;
}

static bool check_fluids(crm_fault *fault, const crm_fluids *fluids)
{
    if (fluids->all.count > CAROM_MAX_FLUIDS + 1) return crm_fault_set(fault, "it has too many fluids");
    for (uint32_t slot = 1; slot < fluids->all.count; slot++)
        if (crm_slot_is_live(&fluids->ids, slot) &&
            !(crm_check_fluid(&CRM_CALL, &fluids->all.items[slot]) && is_unit(fluids->all.items[slot].rotation)))
            return crm_fault_set(fault, "the fluid in slot %u has a bad value", slot);
    return check_ids(fault, "fluid", &fluids->ids);
}

bool crm_check_persistent(crm_fault *fault, const carom_world *world, uint32_t *settings_in_use)
{
    if (!vec3_is_within(world->gravity, CAROM_MAX_SPEED)) return crm_fault_set(fault, "it has a bad gravity");
    if (!is_between(world->bounce_threshold, 0, FLT_MAX)) return crm_fault_set(fault, "it has a bad bounce threshold");
    if (!(check_ids(fault, "body", &world->bodies.ids) && check_ids(fault, "collider", &world->colliders.ids) &&
          check_ids(fault, "joint", &world->joints.ids) && check_bodies(fault, &world->bodies) &&
          check_fluids(fault, &world->fluids) && check_ids(fault, "vehicle", &world->vehicles.ids) &&
          check_ids(fault, "wheel", &world->vehicles.wheel_ids) && crm_check_vehicles(fault, world)))
        return false;
    for (uint32_t collider = 1; collider < world->colliders.rows.count; collider++) {
        const char *const field = fault_in_collider(world, collider);
        if (field) return crm_fault_set(fault, "the collider in slot %u has a bad %s", collider, field);
    }
    return crm_check_joints(fault, world, settings_in_use);
}
