/* Chunks: static colliders that are checked, placed and sorted for the BVH without a world, so that adding them is
 * little more than a copy. */
#include "core/sized.h"
#include "world/bodies/creation.h"

#include <carom/chunk.h>

typedef struct part {
    carom_collider_def def;
    crm_placement placement;
    uint32_t index; /* of its definition */
} part;

struct carom_chunk {
    carom_allocator allocator;
    uint32_t count;
    part parts[]; /* in the order of the BVH's leaves */
};

static size_t bytes_for(uint32_t count) { return sizeof(carom_chunk) + count * sizeof(part); }

static part part_at(crm_call *call, crm_def_array defs, uint32_t index)
{
    part made = {.index = index};
    crm_read_collider_def(call, crm_def_at(defs, index), false, &made.def);
    made.placement.rotation = quat_normalize(made.def.rotation);
    crm_place_shape(&made.placement, &(crm_collider_source){made.def.shape, made.def.position, 0}, vec3_splat(0));
    return made;
}

static bool fill(crm_call *call, carom_chunk *chunk, crm_def_array defs)
{
    const uint32_t count = chunk->count;
    const size_t bytes = count * (sizeof(crm_aabb) + sizeof(uint64_t));
    crm_aabb *const centres = crm_allocate(&chunk->allocator, bytes);
    if (!centres) return false;
    uint64_t *const keys = (uint64_t *)(centres + count);
    for (uint32_t i = 0; i < count; i++) {
        const carom_vec3 at = part_at(call, defs, i).placement.offset;
        centres[i] = (crm_aabb){{at.x, at.y, at.z, 0}, {at.x, at.y, at.z, 0}};
        keys[i] = i;
    }
    crm_tree_sort(keys, count, centres);
    for (uint32_t i = 0; i < count; i++) {
        chunk->parts[i] = part_at(call, defs, (uint32_t)keys[i]);
        carom_shape_retain(chunk->parts[i].def.shape);
    }
    crm_release(&chunk->allocator, centres, bytes);
    return true;
}

carom_status carom_chunk_create_strided(const carom_allocator *allocator, const carom_collider_def *colliders,
                                        size_t stride, size_t count, carom_chunk **chunk)
{
    CRM_USE_STANDARD_FLOATS(carom_chunk_create_strided, allocator, colliders, stride, count, chunk);
    crm_call call = {.name = "carom_chunk_create"};
    const crm_def_array defs = {colliders, stride};
    const double max_count = fmin(CAROM_MAX_COUNT, (double)(SIZE_MAX / 2 / sizeof(part)));
    carom_allocator chosen;
    if (!(crm_choose_allocator(&call, "allocator", allocator, &chosen) && crm_check_pointer(&call, "chunk", chunk) &&
          crm_check_range(&call, "count", (double)count, 1, max_count) &&
          crm_check_pointer(&call, "colliders", colliders) && crm_check_stride(&call, "stride", stride) &&
          crm_check_collider_defs(&call, defs, 0, count, false)))
        return call.status;
    carom_chunk *const created = crm_allocate(&chosen, bytes_for((uint32_t)count));
    if (!created) return crm_fail_memory(&call);
    *created = (carom_chunk){chosen, (uint32_t)count};
    if (!fill(&call, created, defs)) {
        crm_release(&chosen, created, bytes_for((uint32_t)count));
        return crm_fail_memory(&call);
    }
    *chunk = created;
    return CAROM_OK;
}

void carom_chunk_destroy(carom_chunk *chunk)
{
    if (!chunk) return;
    for (uint32_t i = 0; i < chunk->count; i++) carom_shape_release(chunk->parts[i].def.shape);
    const carom_allocator allocator = chunk->allocator;
    crm_release(&allocator, chunk, bytes_for(chunk->count));
}

static void add_parts(carom_world *world, const carom_chunk *chunk, uint32_t row, carom_collider_id *ids)
{
    crm_colliders *const colliders = &world->colliders;
    crm_broad_phase *const broad = &world->broad;
    for (uint32_t i = 0; i < chunk->count; i++) {
        carom_shape_retain(chunk->parts[i].def.shape);
        const uint32_t collider = broad->found.items[i] = crm_colliders_add(colliders, &world->bodies, row);
        crm_world_store_collider(world, collider, &chunk->parts[i].def);
        colliders->placement[collider] = chunk->parts[i].placement;
        if (ids) ids[chunk->parts[i].index].bits = crm_id_of(&colliders->ids, collider);
    }
    const crm_aabb aabb = crm_broad_phase_insert_sorted(broad, chunk->count);
    if (broad->kernels->query(&broad->sleeping_tree, &aabb, broad->found.items) > 0)
        crm_wake_body_and_neighbours(&world->sleep, row);
}

carom_status carom_world_add_chunk(carom_world *world, const carom_chunk *chunk, const carom_body_def *def,
                                   carom_body_id *body, carom_collider_id *colliders)
{
    CRM_USE_STANDARD_FLOATS(carom_world_add_chunk, world, chunk, def, body, colliders);
    crm_call call = CRM_WORLD_CALL(world);
    carom_body_def own;
    if (!(crm_check_world(&call, world) && crm_check_pointer(&call, "chunk", chunk) &&
          crm_read_body_def(&call, def, &own) && crm_ids_check_room(&call, "bodies", &world->bodies.ids, 1) &&
          crm_ids_check_room(&call, "colliders", &world->colliders.ids, chunk->count)))
        return call.status;
    if (own.motion != CAROM_STATIC || own.flags & CAROM_BODY_DISABLED)
        return crm_fail(&call, CAROM_INVALID_ARGUMENT, "def is not that of an enabled static body");
    if (!crm_world_reserve_bodies(world, 1, chunk->count, 0)) return crm_fail_memory(&call);
    const uint32_t slot = crm_world_add_body(world, &own);
    add_parts(world, chunk, crm_body_row(&world->bodies, slot), colliders);
    if (body) body->bits = crm_id_of(&world->bodies.ids, slot);
    return CAROM_OK;
}
