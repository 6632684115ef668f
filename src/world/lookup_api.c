/* The public calls that test ids, list a world's or a body's members, and get and set user data. */
#include "world/world.h"

bool carom_body_exists(const carom_world *world, carom_body_id body)
{
    return world && crm_ids_contain(&world->bodies.ids, body.bits);
}

bool carom_collider_exists(const carom_world *world, carom_collider_id collider)
{
    return world && crm_ids_contain(&world->colliders.ids, collider.bits);
}

bool carom_joint_exists(const carom_world *world, carom_joint_id joint)
{
    return world && crm_ids_contain(&world->joints.ids, joint.bits);
}

/* Every kind of id is one uint64_t. */
static void list_live(const crm_ids *ids, void *items, size_t capacity, size_t *count)
{
    uint64_t *const bits = items;
    size_t written = 0;
    for (uint32_t slot = 1; slot < ids->slots.count && written < capacity; slot++)
        if (crm_slot_is_live(ids, slot)) bits[written++] = crm_id_of(ids, slot);
    *count = ids->live_count;
}

carom_status carom_world_get_bodies(const carom_world *world, carom_body_id *bodies, size_t capacity, size_t *count)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_room(&call, "bodies", bodies, capacity, count))
        list_live(&world->bodies.ids, bodies, capacity, count);
    return call.status;
}

carom_status carom_world_get_fluids(const carom_world *world, carom_fluid_id *fluids, size_t capacity, size_t *count)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_room(&call, "fluids", fluids, capacity, count))
        list_live(&world->fluids.ids, fluids, capacity, count);
    return call.status;
}

carom_status carom_world_get_vehicles(const carom_world *world, carom_vehicle_id *vehicles, size_t capacity,
                                      size_t *count)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_room(&call, "vehicles", vehicles, capacity, count))
        list_live(&world->vehicles.ids, vehicles, capacity, count);
    return call.status;
}

carom_status carom_world_get_joints(const carom_world *world, carom_joint_id *joints, size_t capacity, size_t *count)
{
    crm_call call = CRM_WORLD_CALL(world);
    if (crm_check_world(&call, world) && crm_check_room(&call, "joints", joints, capacity, count))
        list_live(&world->joints.ids, joints, capacity, count);
    return call.status;
}

carom_status carom_body_get_colliders(const carom_world *world, carom_body_id body, carom_collider_id *colliders,
                                      size_t capacity, size_t *count)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_room(&call, "colliders", colliders, capacity, count)))
        return call.status;
    size_t found = 0;
    for (uint32_t collider = world->bodies.first_collider[row]; collider;
         collider = world->colliders.siblings[collider].next, found++)
        if (found < capacity) colliders[found].bits = crm_id_of(&world->colliders.ids, collider);
    *count = found;
    return CAROM_OK;
}

carom_status carom_body_get_joints(const carom_world *world, carom_body_id body, carom_joint_id *joints,
                                   size_t capacity, size_t *count)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (!(crm_find_body(&call, world, body, &row) && crm_check_room(&call, "joints", joints, capacity, count)))
        return call.status;
    size_t found = 0;
    for (uint32_t edge = world->bodies.first_joint[row]; edge; edge = crm_edge(&world->joints, edge)->next, found++)
        if (found < capacity) joints[found].bits = crm_id_of(&world->joints.ids, edge / 2);
    *count = found;
    return CAROM_OK;
}

carom_status carom_body_set_user_data(carom_world *world, carom_body_id body, uint64_t user_data)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (crm_find_body(&call, world, body, &row)) world->bodies.user_data[row] = user_data;
    return call.status;
}

carom_status carom_body_get_user_data(const carom_world *world, carom_body_id body, uint64_t *user_data)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (crm_find_body(&call, world, body, &row) && crm_check_pointer(&call, "user_data", user_data))
        *user_data = world->bodies.user_data[row];
    return call.status;
}

carom_status carom_collider_set_user_data(carom_world *world, carom_collider_id collider, uint64_t user_data)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (crm_find_collider(&call, world, collider, &row)) world->colliders.user_data[row] = user_data;
    return call.status;
}

carom_status carom_collider_get_user_data(const carom_world *world, carom_collider_id collider, uint64_t *user_data)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (crm_find_collider(&call, world, collider, &row) && crm_check_pointer(&call, "user_data", user_data))
        *user_data = world->colliders.user_data[row];
    return call.status;
}

carom_status carom_joint_set_user_data(carom_world *world, carom_joint_id joint, uint64_t user_data)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (crm_find_joint(&call, world, joint, &row)) world->joints.user_data[row] = user_data;
    return call.status;
}

carom_status carom_joint_get_user_data(const carom_world *world, carom_joint_id joint, uint64_t *user_data)
{
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t row;
    if (crm_find_joint(&call, world, joint, &row) && crm_check_pointer(&call, "user_data", user_data))
        *user_data = world->joints.user_data[row];
    return call.status;
}
