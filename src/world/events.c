/* The public calls for events, the pair filter and the contact editor, and the emission of body events. */
#include "core/sized.h"
#include "world/world.h"

CRM_ASSERT_ENDS_WITH(carom_event, time);
CRM_ASSERT_ENDS_WITH(carom_contact_edit, reserved_2);

carom_status carom_world_get_events(const carom_world *world, carom_events *events)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_pointer(&call, "events", events))
        *events =
            (carom_events){world->events.items, sizeof(carom_event), world->is_stepping ? 0 : world->events.count};
    return call.status;
}

carom_status carom_collider_get_visitors(const carom_world *world, carom_collider_id sensor, carom_party *visitors,
                                         size_t capacity, size_t *count)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t slot;
    if (!(crm_check_world(&call, world) && crm_check_between_steps(&call, world) &&
          crm_ids_find(&call, "sensor", &world->colliders.ids, sensor.bits, &slot) &&
          crm_check_room(&call, "visitors", visitors, capacity, count)))
        return call.status;
    if (!(world->colliders.flags[slot] & CRM_COLLIDER_SENSOR))
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "sensor is a collider without CAROM_COLLIDER_SENSOR");
    size_t found = 0;
    for (uint32_t i = 0; i < world->narrow.touches.all.count; i++) {
        const crm_touch *const touch = &world->narrow.touches.all.items[i];
        if (!(touch->is_sensor && touch->is_reported && touch->a.collider.bits == sensor.bits)) continue;
        if (found < capacity) visitors[found] = crm_party_now(&world->bodies, &world->colliders, &touch->b);
        found++;
    }
    *count = found;
    return CAROM_OK;
}

carom_status carom_world_set_contact_editor(carom_world *world, carom_contact_editor *editor, void *context)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world)) world->narrow.editor = (crm_editor){editor, context, &world->backend};
    return call.status;
}

carom_status carom_world_set_pair_filter(carom_world *world, carom_pair_filter *filter, void *context)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (!crm_check_world(&call, world)) return call.status;
    world->broad.filter.accept = filter;
    world->broad.filter.context = context;
    return CAROM_OK;
}

carom_status carom_collider_refilter(carom_world *world, carom_collider_id collider)
{
    CRM_USE_STANDARD_FLOATS(carom_collider_refilter, world, collider);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t slot;
    if (!crm_find_collider(&call, world, collider, &slot)) return call.status;
    crm_wake_body(&world->sleep, crm_body_row(&world->bodies, world->colliders.body[slot]));
    crm_wake_around(&world->sleep, slot);
    crm_collider_mark_dirty(&world->colliders, slot, CRM_COLLIDER_REPLACED | CRM_COLLIDER_NEEDS_QUERY);
    return CAROM_OK;
}

bool crm_world_emit_body_events(carom_world *world, carom_event_kind kind, const uint32_t *slots, uint32_t count)
{
    if (!CRM_RESERVE(&world->allocator, &world->events, (size_t)world->events.count + count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        CRM_ASSERT(crm_slot_is_live(&world->bodies.ids, slots[i]));
        world->events.items[world->events.count++] =
            (carom_event){.kind = kind, .a = crm_party_of_body(&world->bodies, slots[i])};
    }
    return true;
}
