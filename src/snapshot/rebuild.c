/* Rebuilds the caches from the persistent state. */
#include "snapshot/rebuild.h"

#include "body/mass.h"
#include "world/bodies/characters.h"

static bool rebuild_bodies(carom_world *world)
{
    crm_bodies *const bodies = &world->bodies;
    bodies->first_moving = bodies->rows.count;
    /* Backwards, so that rows that are already in order do not move. */
    for (uint32_t row = bodies->rows.count; row-- > 1;) {
        crm_mark_mass_stale(world, row);
        if (!(crm_body_is_static(bodies->flags[row]) || bodies->flags[row] & CRM_BODY_DISABLED))
            crm_bodies_set_moving(bodies, bodies->slot[row], true);
    }
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++) {
        world->sleep.has_requests |= (bodies->flags[row] & CRM_BODY_WANTS_SLEEP) != 0;
        if (!(bodies->flags[row] & CRM_BODY_CHARACTER)) continue;
        if (!crm_reserve_characters(world, 0, 1)) return false;
        crm_adopt_character(world, row, bodies->flags[row] & (CRM_BODY_OF_MOVER | CRM_BODY_HAS_MOVED));
    }
    return true;
}

static bool rebuild_collider(carom_world *world, uint32_t collider)
{
    crm_colliders *const colliders = &world->colliders;
    if (!crm_slot_is_live(&colliders->ids, collider)) {
        crm_collider_sync_body_flags(colliders, collider, CRM_BODY_DISABLED);
        return true;
    }
    const uint32_t row = crm_body_row(&world->bodies, colliders->body[collider]);
    if (!crm_broad_phase_reserve(&world->broad, world->bodies.flags[row], 1)) return false;
    const carom_shape *const shape = colliders->source[collider].shape;
    colliders->inner_radius[collider] = shape->inner_radius;
    colliders->flags[collider] |= shape->kind;
    world->broad.options |= colliders->flags[collider] & CRM_COLLIDER_OPTIONS;
    crm_collider_attach(colliders, &world->bodies, collider, row);
    crm_collider_place(colliders, collider, world->bodies.centre[row]);
    crm_broad_phase_insert(&world->broad, collider);
    return true;
}

static bool rebuild_joint(carom_world *world, uint32_t joint)
{
    crm_joints *const joints = &world->joints;
    if (!crm_slot_is_live(&joints->ids, joint)) return true;
    if (!crm_joints_reserve(&world->allocator, joints)) return false;
    for (uint32_t edge = 2 * joint; edge < 2 * joint + 2; edge++)
        crm_joint_attach(joints, &world->bodies, edge, crm_edge(joints, edge)->body);
    crm_joint_reset_warm_start(joints, joint);
    const crm_joint_settings settings = joints->settings_pool.items[joints->settings[joint]];
    crm_joints_configure(joints, joint, &settings, joints->flags[joint] & CRM_JOINT_LIMITED);
    crm_joint_update_active(joints, &world->bodies, joint);
    world->has_breakable_joint |= !isinf(joints->break_force[joint]) || !isinf(joints->break_torque[joint]);
    return true;
}

/* This cannot wait for the next step: a call before that may remove a support, and wakes only what is truly asleep. */
static bool rebuild_sleep(carom_world *world)
{
    crm_bodies *const bodies = &world->bodies;
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++)
        if (bodies->flags[row] & CRM_BODY_WANTS_SLEEP) crm_mass_update(bodies, &world->colliders, row);
    const bool complete = !world->sleep.has_requests || crm_sleep_on_request(&world->sleep, NULL, world->enable_sleep);
    world->sleep.slept.count = 0;
    return complete;
}

bool crm_rebuild_caches(carom_world *world, const uint32_t *settings_in_use)
{
    CRM_ASSERT(world->broad.pairs.rows.count == 0 && world->colliders.moving.count == 0);
    CRM_ASSERT(world->joints.free_settings.capacity >= world->joints.settings_pool.count);
    if (!rebuild_bodies(world)) return false;
    for (uint32_t collider = 1; collider < world->colliders.rows.count; collider++)
        if (!rebuild_collider(world, collider)) return false;

    crm_joints *const joints = &world->joints;
    for (uint32_t index = 1; index < joints->settings_pool.count; index++)
        if (!settings_in_use[index]) joints->free_settings.items[joints->free_settings.count++] = index;
    for (uint32_t joint = 1; joint < joints->rows.count; joint++)
        if (!rebuild_joint(world, joint)) return false;
    return rebuild_sleep(world);
}
