/* The checks that the public calls on a world share. */
#include "world/world.h"

static inline bool may_call(const crm_call *call, const carom_world *world)
{
    return !call->changes_world || !(world->is_stepping || atomic_load_explicit(&world->readers, memory_order_relaxed));
}

bool crm_check_world(crm_call *call, const carom_world *world)
{
    if (!crm_check_pointer(call, "world", world)) return false;
    if (may_call(call, world)) return true;
    crm_fail(call, CAROM_BUSY, "the world cannot change during one of its own callbacks; wait until that call returns");
    return false;
}

bool crm_check_between_steps(crm_call *call, const carom_world *world)
{
    if (!world->is_stepping) return true;
    crm_fail(call, CAROM_BUSY, "this reports on the last step, and another is under way; wait until it returns");
    return false;
}

bool crm_find_body(crm_call *call, const carom_world *world, carom_body_id body, uint32_t *row)
{
    uint32_t slot = (uint32_t)body.bits;
    /* Games call getters by the thousand, so a good id makes no further call. */
    const bool is_good = world && may_call(call, world) && crm_ids_contain(&world->bodies.ids, body.bits);
    if (!is_good && !(crm_check_world(call, world) && crm_ids_find(call, "body", &world->bodies.ids, body.bits, &slot)))
        return false;
    *row = crm_body_row(&world->bodies, slot);
    if (call->changes_world) crm_note_change(&world->bodies.changes, *row);
    return true;
}

bool crm_find_collider(crm_call *call, const carom_world *world, carom_collider_id id, uint32_t *collider)
{
    if (!(crm_check_world(call, world) && crm_ids_find(call, "collider", &world->colliders.ids, id.bits, collider)))
        return false;
    if (call->changes_world) crm_note_change(&world->colliders.changes, *collider);
    return true;
}

bool crm_find_joint(crm_call *call, const carom_world *world, carom_joint_id id, uint32_t *joint)
{
    if (!(crm_check_world(call, world) && crm_ids_find(call, "joint", &world->joints.ids, id.bits, joint)))
        return false;
    if (call->changes_world) crm_note_change(&world->joints.changes, *joint);
    return true;
}

bool crm_check_room(crm_call *call, const char *field, const void *items, size_t capacity, const size_t *count)
{
    return (capacity == 0 || crm_check_pointer(call, field, items)) && crm_check_pointer(call, "count", count);
}
