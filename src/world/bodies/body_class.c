/* Changing a body's class (its kind of motion, and whether it is enabled), and waking it or keeping it awake. */
#include "body/mass.h"
#include "world/bodies/characters.h"
#include "world/joints/winding.h"

enum { CLASS_FLAGS = CRM_BODY_DYNAMIC | CRM_BODY_KINEMATIC | CRM_BODY_DISABLED };

static uint32_t class_of(uint32_t flags)
{
    return crm_flags_of_motion(crm_motion_of_flags(flags)) | (flags & CRM_BODY_DISABLED);
}

/* Replaces a body's CLASS_FLAGS, and moves its row and its colliders to match. Unless it ends up disabled, the caller
 * must have reserved capacity for its colliders in the broad phase. */
static void set_class(carom_world *world, uint32_t slot, uint32_t class_flags)
{
    CRM_ASSERT(!(class_flags & ~(uint32_t)CLASS_FLAGS));
    CRM_ASSERT(world->bodies.holes.count == 0); /* rows are about to move */
    crm_bodies *const bodies = &world->bodies;
    crm_colliders *const colliders = &world->colliders;
    uint32_t row = crm_body_row(bodies, slot);
    if (bodies->flags[row] & CRM_BODY_CHARACTER) crm_release_character(world, row);
    crm_wake_body_and_neighbours(&world->sleep, row);
    crm_sleep_remove_body(&world->sleep, row);
    bodies->flags[row] =
        (bodies->flags[row] & ~(uint32_t)(CLASS_FLAGS | CRM_BODY_RUNAWAY | CRM_BODY_WANTS_SLEEP)) | class_flags;
    if (crm_body_is_static(class_flags)) bodies->velocity[row] = (crm_motion){0};
    crm_bodies_set_moving(bodies, slot, !(crm_body_is_static(class_flags) || class_flags & CRM_BODY_DISABLED));

    row = crm_body_row(bodies, slot);
    crm_mark_mass_stale(world, row);
    crm_mass_update(bodies, colliders, row);
    crm_joints_update_active(&world->joints, bodies, row);
    crm_recount_turns_of_body(world, row); /* a joint between bodies that are not dynamic counts none */
    for (uint32_t collider = bodies->first_collider[row]; collider; collider = colliders->siblings[collider].next) {
        crm_broad_phase_remove(&world->broad, collider);
        crm_collider_sync_body_flags(colliders, collider, bodies->flags[row]);
        crm_collider_mark_dirty(colliders, collider, CRM_COLLIDER_REPLACED);
        crm_broad_phase_insert(&world->broad, collider);
    }
    crm_wake_body_and_neighbours(&world->sleep, row);
}

static carom_status check_and_set_class(crm_call *call, carom_world *world, uint32_t row, uint32_t class_flags)
{
    if (class_flags == class_of(world->bodies.flags[row])) return CAROM_OK;
    uint32_t count = 0;
    for (uint32_t collider = world->bodies.first_collider[row]; collider;
         collider = world->colliders.siblings[collider].next, count++)
        if (class_flags & CRM_BODY_DYNAMIC && crm_collider_kind(&world->colliders, collider) == CRM_PLANE)
            return crm_fail(call, CAROM_INVALID_ARGUMENT, "body has a plane, which a dynamic body cannot have");
    if (!(class_flags & CRM_BODY_DISABLED || crm_broad_phase_reserve(&world->broad, class_flags, count)))
        return crm_fail_memory(call);
    set_class(world, world->bodies.slot[row], class_flags);
    return CAROM_OK;
}

carom_status carom_body_set_motion(carom_world *world, carom_body_id body, carom_motion motion)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_motion, world, body, motion);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) &&
          crm_check_range(&call, "motion", (int32_t)motion, CAROM_DYNAMIC, CAROM_KINEMATIC)))
        return call.status;
    return check_and_set_class(&call, world, row,
                               crm_flags_of_motion(motion) | (world->bodies.flags[row] & CRM_BODY_DISABLED));
}

carom_status carom_body_set_enabled(carom_world *world, carom_body_id body, bool enabled)
{
    CRM_USE_STANDARD_FLOATS(carom_body_set_enabled, world, body, enabled);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!crm_find_body(&call, world, body, &row)) return call.status;
    return check_and_set_class(&call, world, row,
                               crm_flags_of_motion(crm_motion_of_flags(world->bodies.flags[row])) |
                                   (enabled ? 0u : CRM_BODY_DISABLED));
}

carom_status carom_body_is_asleep(const carom_world *world, carom_body_id body, bool *asleep)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (crm_find_body(&call, world, body, &row) && crm_check_pointer(&call, "asleep", asleep))
        *asleep = crm_counts_as_asleep(&world->sleep, row);
    return call.status;
}

carom_status carom_body_wake(carom_world *world, carom_body_id body)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (crm_find_body(&call, world, body, &row)) crm_disturb_body(&world->sleep, row);
    return call.status;
}

carom_status carom_body_sleep(carom_world *world, carom_body_id body)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!crm_find_body(&call, world, body, &row)) return call.status;
    if (class_of(world->bodies.flags[row]) != CRM_BODY_DYNAMIC)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "body is not dynamic and enabled");
    if (!world->enable_sleep || world->bodies.flags[row] & CRM_BODY_NEVER_SLEEPS)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "sleep is not allowed, for the world or for this body");
    if (!crm_stays_asleep(&world->sleep, row)) crm_request_sleep(&world->sleep, row);
    return CAROM_OK;
}

carom_status carom_body_set_sleep_allowed(carom_world *world, carom_body_id body, bool allowed)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!crm_find_body(&call, world, body, &row)) return call.status;
    world->bodies.flags[row] =
        (world->bodies.flags[row] & ~(uint32_t)CRM_BODY_NEVER_SLEEPS) | (allowed ? 0u : CRM_BODY_NEVER_SLEEPS);
    if (!allowed) crm_disturb_body(&world->sleep, row);
    return CAROM_OK;
}

bool crm_world_disable_runaways(carom_world *world)
{
    const crm_bodies *const bodies = &world->bodies;
    bool complete = true;
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++) {
        if (!(bodies->flags[row] & CRM_BODY_RUNAWAY)) continue;
        const uint32_t slot = bodies->slot[row];
        for (uint32_t edge = bodies->first_joint[row]; edge; edge = crm_edge(&world->joints, edge)->next) {
            crm_joint_reset_warm_start(&world->joints, edge / 2);
            crm_start_winding(world, edge / 2); /* its count may not be finite */
        }
        if (crm_vehicle_of_row(bodies, row))
            crm_restart_vehicle(&world->vehicles, &world->vehicles.all.items[bodies->vehicle[row]], 0);
        complete &= crm_world_emit_body_events(world, CAROM_EVENT_BODY_RAN_AWAY, &slot, 1);
        set_class(world, slot, class_of(bodies->flags[row]) | CRM_BODY_DISABLED);
    }
    return complete;
}
