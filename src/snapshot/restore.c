/* Restores a snapshot through a spare world. */
#include "snapshot/restore.h"

#include "snapshot/caches.h"
#include "snapshot/check.h"
#include "snapshot/rebuild.h"
#include "snapshot/shapes.h"
#include "snapshot/upgrade.h"

static bool make_spare(carom_world *world)
{
    if (world->restorer.spare) return true;
    carom_world_def def = carom_world_def_default();
    def.allocator = &world->allocator;
    def.backend = world->backend;
    def.thread_count = 1;
    return carom_world_create(&def, &world->restorer.spare) == CAROM_OK;
}

static bool check_allocation(crm_call *call, bool succeeded)
{
    if (!succeeded) crm_fail_memory(call);
    return succeeded;
}

/* Gives each live slot in a list its index there. The checks then refuse any other slot, and any that comes twice. */
static void index_slots(crm_ids *ids, const uint32_t *slots, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        if (crm_names_live_slot(ids, slots[i])) ids->slots.items[slots[i]].row = i;
}

/* Recomputes what a snapshot leaves out because it follows from the rest. Nothing has been checked yet. */
static void derive_unsaved(carom_world *world)
{
    crm_bodies *const bodies = &world->bodies;
    crm_colliders *const colliders = &world->colliders;
    crm_joints *const joints = &world->joints;
    bodies->ids.live_count = crm_count_live_slots(&bodies->ids);
    colliders->ids.live_count = crm_count_live_slots(&colliders->ids);
    joints->ids.live_count = crm_count_live_slots(&joints->ids);
    world->fluids.ids.live_count = crm_count_live_slots(&world->fluids.ids);
    world->vehicles.ids.live_count = crm_count_live_slots(&world->vehicles.ids);
    world->vehicles.wheel_ids.live_count = crm_count_live_slots(&world->vehicles.wheel_ids);
    index_slots(&bodies->ids, bodies->slot, 1, bodies->rows.count);
    index_slots(&colliders->ids, colliders->moving.items, 0, colliders->moving.count);
    index_slots(&joints->ids, joints->active.items, 0, joints->active.count);
    for (uint32_t collider = 1; collider < colliders->rows.count; collider++)
        colliders->material[collider].is_extended = crm_material_is_extended(&colliders->material[collider]);
}

/* `is_exact`: the snapshot's caches are loaded. Otherwise they are rebuilt. */
static bool fill_spare(crm_reader *reader, crm_restorer *restorer, const crm_shape_sources *sources, bool is_exact)
{
    crm_call *const call = reader->call;
    carom_world *const spare = restorer->spare;
    if (!crm_size_for_persistent(reader, spare)) return false;
    if (!is_exact) crm_clear_caches(spare);
    if (!((!is_exact || crm_load_caches(reader, spare)) && crm_load_persistent(reader, spare) &&
          crm_load_shapes(reader, spare, sources) && crm_check_unread_columns(reader) &&
          check_allocation(call, crm_reserve_lists(spare) && CRM_RESERVE(&spare->allocator, &restorer->settings_in_use,
                                                                         spare->joints.settings_pool.count))))
        return false;
    derive_unsaved(spare);

    crm_fault fault;
    uint32_t *const settings_in_use = restorer->settings_in_use.items;
    if (!crm_check_persistent(&fault, spare, settings_in_use) ||
        (is_exact && !crm_check_caches(&fault, spare, settings_in_use)))
        return crm_refuse(call, "%s", fault.message);
    if (is_exact) return true;
    if (!check_allocation(call, crm_rebuild_caches(spare, settings_in_use))) return false;
    crm_upgrade_from_format(spare, reader->header.format);
    return true;
}

void crm_restore(crm_reader *reader, carom_world *world, carom_shape *const *shapes, size_t shape_count)
{
    const bool is_exact = crm_has_usable_caches(reader);
    crm_restorer *const restorer = &world->restorer;
    if (!is_exact) { /* rebuilding needs the empty caches of a new world */
        carom_world_destroy(restorer->spare);
        restorer->spare = NULL;
    }
    if (!check_allocation(reader->call, make_spare(world))) return;

    const crm_shape_sources sources = {&world->colliders, shapes, shape_count, &restorer->shapes, &restorer->loaded};
    if (fill_spare(reader, restorer, &sources, is_exact)) {
        crm_history_free(world);
        crm_swap_state(world, restorer->spare);
        world->joints.is_planned = false;
        crm_transfer_shape_references(&world->colliders, &restorer->spare->colliders);
    }
    while (restorer->loaded.count > 0) carom_shape_release(restorer->loaded.items[--restorer->loaded.count]);
    restorer->spare->colliders.rows.count = 1; /* it holds no references, so it must release no shapes */
}
