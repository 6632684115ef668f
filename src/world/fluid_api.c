/* The public calls on fluids. */
#include "core/sized.h"
#include "world/world.h"

#include <string.h>

CRM_ASSERT_ENDS_WITH(carom_fluid_def, reserved);

static const carom_fluid_def default_def = {
    .density = 1000,
    .rotation = {0, 0, 0, 1},
    .half_width_x = INFINITY,
    .half_width_z = INFINITY,
    .depth = INFINITY,
    .drag_scale = 1,
    .damping = 1,
    .mask = UINT64_MAX,
    .has_surface = true,
};

void carom_fluid_def_init(carom_fluid_def *def, size_t size)
{
    crm_def_write(def, size, &default_def, sizeof default_def);
}

static bool read_def(crm_call *call, const carom_fluid_def *given, crm_fluid *fluid)
{
    carom_fluid_def def = default_def;
    if (!CRM_DEF_READ(call, "def", given, &def, carom_fluid_def)) return false;
    *fluid = (crm_fluid){def.position,     def.mask,  def.user_data, def.rotation,   def.current, def.half_width_x,
                         def.half_width_z, def.depth, def.density,   def.drag_scale, def.damping, def.has_surface};
    if (!crm_check_fluid(call, fluid)) return false;
    fluid->rotation = quat_normalize(fluid->rotation);
    return true;
}

static bool find_fluid(crm_call *call, const carom_world *world, carom_fluid_id id, uint32_t *slot)
{
    return crm_check_world(call, world) && crm_ids_find(call, "fluid", &world->fluids.ids, id.bits, slot);
}

static void wake_bodies_in(carom_world *world, const crm_fluid *fluid)
{
    const crm_aabb aabb = crm_fluid_aabb(fluid);
    const crm_tree *const trees[] = {&world->broad.moving_tree, &world->broad.sleeping_tree};
    uint32_t *const found = world->broad.found.items;
    for (size_t tree = 0; tree < 2; tree++)
        for (uint32_t i = trees[tree]->item_count ? world->broad.kernels->query(trees[tree], &aabb, found) : 0;
             i-- > 0;)
            if (fluid->mask & world->colliders.filter[found[i]].category)
                crm_wake_body(&world->sleep, crm_body_row(&world->bodies, world->colliders.body[found[i]]));
}

carom_status carom_fluid_create(carom_world *world, const carom_fluid_def *def, carom_fluid_id *fluid)
{
    CRM_USE_STANDARD_FLOATS(carom_fluid_create, world, def, fluid);
    crm_call call = CRM_WORLD_CALL(world);
    crm_fluid own;
    if (!(crm_check_world(&call, world) && read_def(&call, def, &own))) return call.status;
    crm_fluids *const fluids = &world->fluids;
    if (fluids->ids.live_count == CAROM_MAX_FLUIDS)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "the world has CAROM_MAX_FLUIDS, %d, already", CAROM_MAX_FLUIDS);
    if (!(CRM_RESERVE(&world->allocator, &fluids->all, (size_t)fluids->all.count + 2) &&
          crm_ids_reserve(&world->allocator, &fluids->ids)))
        return crm_fail_memory(&call);
    const uint32_t slot = crm_ids_allocate(&fluids->ids);
    fluids->all.items[0] = (crm_fluid){0};
    fluids->all.items[slot] = own;
    fluids->all.count = fluids->ids.slots.count;
    wake_bodies_in(world, &own);
    if (fluid) fluid->bits = crm_id_of(&fluids->ids, slot);
    return CAROM_OK;
}

carom_status carom_fluid_destroy(carom_world *world, carom_fluid_id fluid)
{
    CRM_USE_STANDARD_FLOATS(carom_fluid_destroy, world, fluid);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t slot;
    if (!find_fluid(&call, world, fluid, &slot)) return call.status;
    wake_bodies_in(world, &world->fluids.all.items[slot]);
    world->fluids.all.items[slot] = (crm_fluid){0};
    crm_ids_release(&world->fluids.ids, slot);
    return CAROM_OK;
}

carom_status carom_fluid_set_def(carom_world *world, carom_fluid_id fluid, const carom_fluid_def *def)
{
    CRM_USE_STANDARD_FLOATS(carom_fluid_set_def, world, fluid, def);
    crm_call call = CRM_WORLD_CALL(world);
    uint32_t slot;
    crm_fluid own;
    if (!(find_fluid(&call, world, fluid, &slot) && read_def(&call, def, &own))) return call.status;
    crm_fluid *const stored = &world->fluids.all.items[slot];
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding, and a needless wake is harmless. */
    if (memcmp(stored, &own, sizeof own) == 0) return CAROM_OK;
    wake_bodies_in(world, stored);
    wake_bodies_in(world, &own);
    *stored = own;
    return CAROM_OK;
}

carom_status carom_fluid_get_def_sized(const carom_world *world, carom_fluid_id fluid, carom_fluid_def *def,
                                       size_t def_size)
{
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_fluid_get_def";
    uint32_t slot;
    if (!(find_fluid(&call, world, fluid, &slot) && crm_check_pointer(&call, "def", def) &&
          CRM_CHECK_SIZE(&call, def_size, carom_fluid_def)))
        return call.status;
    const crm_fluid own = world->fluids.all.items[slot];
    const carom_fluid_def whole = {.density = own.density,
                                   .position = own.position,
                                   .rotation = own.rotation,
                                   .half_width_x = own.half_width_x,
                                   .half_width_z = own.half_width_z,
                                   .depth = own.depth,
                                   .current = own.current,
                                   .drag_scale = own.drag_scale,
                                   .damping = own.damping,
                                   .mask = own.mask,
                                   .user_data = own.user_data,
                                   .has_surface = own.has_surface};
    crm_def_write(def, def_size, &whole, sizeof whole);
    return CAROM_OK;
}
