/* Creating many bodies at once. Everything is checked and reserved first, so that adding them cannot fail. */
#include "world/bodies/creation.h"

#include <carom/bulk.h>

typedef struct request {
    size_t count;
    crm_def_array bodies, colliders;
    const uint32_t *collider_counts;
    uint32_t static_collider_count, moving_collider_count;
} request;

static uint32_t collider_count_of(const request *wanted, size_t body)
{
    return wanted->collider_counts ? wanted->collider_counts[body] : wanted->colliders.first != NULL;
}

bool crm_check_stride(crm_call *call, const char *field, size_t stride)
{
    if (stride % _Alignof(carom_body_def) == 0) return true;
    crm_fail(call, CAROM_INVALID_ARGUMENT, "%s is %zu, which would misalign a definition", field, stride);
    return false;
}

static bool check_counts(crm_call *call, const carom_world *world, const request *wanted)
{
    if (!crm_ids_check_room(call, "bodies", &world->bodies.ids, wanted->count)) return false;
    uint64_t total = wanted->collider_counts || !wanted->colliders.first ? 0 : wanted->count;
    for (size_t body = 0; wanted->collider_counts && body < wanted->count && total <= CAROM_MAX_COUNT; body++)
        total += wanted->collider_counts[body];
    return crm_ids_check_room(call, "colliders", &world->colliders.ids, total < SIZE_MAX ? (size_t)total : SIZE_MAX) &&
           (wanted->count == 0 || crm_check_pointer(call, "bodies", wanted->bodies.first)) &&
           (total == 0 || crm_check_pointer(call, "colliders", wanted->colliders.first));
}

bool crm_check_collider_defs(crm_call *call, crm_def_array defs, size_t first, size_t end, bool is_dynamic)
{
    crm_call quiet = {.name = ""};
    carom_collider_def def;
    for (size_t i = first; i < end; i++)
        if (!crm_read_collider_def(&quiet, crm_def_at(defs, i), is_dynamic, &def))
            return crm_fail_at_index(call, &quiet, "colliders", i);
    return true;
}

static bool check_defs(crm_call *call, request *wanted)
{
    crm_call quiet = {.name = ""};
    for (size_t body = 0, collider = 0; body < wanted->count; body++) {
        carom_body_def def;
        if (!crm_read_body_def(&quiet, crm_def_at(wanted->bodies, body), &def))
            return crm_fail_at_index(call, &quiet, "bodies", body);
        const uint32_t count = collider_count_of(wanted, body);
        *(def.motion == CAROM_STATIC ? &wanted->static_collider_count : &wanted->moving_collider_count) += count;
        if (!crm_check_collider_defs(call, wanted->colliders, collider, collider + count, def.motion == CAROM_DYNAMIC))
            return false;
        collider += count;
    }
    return true;
}

bool crm_world_reserve_bodies(carom_world *world, uint32_t count, uint32_t static_colliders, uint32_t moving_colliders)
{
    const uint32_t total = static_colliders + moving_colliders;
    crm_broad_phase *const broad = &world->broad;
    /* The scratch lists that the BVHs share must hold the static and the moving colliders at once. */
    const size_t rows = (size_t)world->colliders.rows.count + total;
    return crm_bodies_reserve(&world->allocator, &world->bodies, count) &&
           crm_colliders_reserve_many(&world->allocator, &world->colliders, total) &&
           CRM_RESERVE(&world->allocator, &broad->tree_scratch.keys, rows) &&
           CRM_RESERVE(&world->allocator, &broad->found, rows) && crm_broad_phase_reserve(broad, 0, static_colliders) &&
           crm_broad_phase_reserve(broad, CRM_BODY_DYNAMIC, moving_colliders);
}

static void add_all(crm_call *call, carom_world *world, const request *wanted, carom_body_id *body_ids,
                    carom_collider_id *collider_ids)
{
    for (size_t body = 0, collider = 0; body < wanted->count; body++) {
        carom_body_def def;
        crm_read_body_def(call, crm_def_at(wanted->bodies, body), &def);
        const uint32_t slot = crm_world_add_body(world, &def);
        CRM_ASSERT(call->status == CAROM_OK && slot != 0);
        if (body_ids) body_ids[body].bits = crm_id_of(&world->bodies.ids, slot);
        for (const size_t end = collider + collider_count_of(wanted, body); collider < end; collider++) {
            carom_collider_def collider_def;
            crm_read_collider_def(call, crm_def_at(wanted->colliders, collider), def.motion == CAROM_DYNAMIC,
                                  &collider_def);
            const uint32_t added = crm_world_add_collider(world, crm_body_row(&world->bodies, slot), &collider_def);
            if (collider_ids) collider_ids[collider].bits = crm_id_of(&world->colliders.ids, added);
        }
    }
}

carom_status carom_body_create_many_strided(carom_world *world, size_t count, const carom_body_def *bodies,
                                            size_t body_stride, const uint32_t *collider_counts,
                                            const carom_collider_def *colliders, size_t collider_stride,
                                            carom_body_id *body_ids, carom_collider_id *collider_ids)
{
    CRM_USE_STANDARD_FLOATS(carom_body_create_many_strided, world, count, bodies, body_stride, collider_counts,
                            colliders, collider_stride, body_ids, collider_ids);
    crm_call call = CRM_WORLD_CALL(world);
    call.name = "carom_body_create_many";
    request wanted = {count, {bodies, body_stride}, {colliders, collider_stride}, .collider_counts = collider_counts};
    if (!(crm_check_world(&call, world) && crm_check_stride(&call, "body_stride", body_stride) &&
          crm_check_stride(&call, "collider_stride", collider_stride) && check_counts(&call, world, &wanted) &&
          check_defs(&call, &wanted)))
        return call.status;
    if (!crm_world_reserve_bodies(world, (uint32_t)count, wanted.static_collider_count, wanted.moving_collider_count))
        return crm_fail_memory(&call);
    add_all(&call, world, &wanted, body_ids, collider_ids);
    return CAROM_OK;
}
