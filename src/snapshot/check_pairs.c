/* Checks the caches of awake and sleeping pairs, their hash table, their contacts and their touches. */
#include "snapshot/check.h"

#include <string.h>

static bool has_triangle(const crm_colliders *colliders, uint32_t collider, uint32_t triangle)
{
    const carom_shape *const shape = colliders->source[collider].shape;
    return shape && (shape->kind == CRM_TRIANGLE ? triangle < shape->mesh->triangle_slot_count : triangle == 0);
}

/* A replaced collider may have any shape, since its pairs are dropped before anything reads it. */
static inline bool colliders_match(const crm_colliders *colliders, uint32_t a, uint32_t b, uint32_t flags,
                                   const crm_triangle_ids *ids)
{
    if (a - 1 >= colliders->rows.count - 1 || b - 1 >= colliders->rows.count - 1) return false;
    if ((colliders->flags[a] | colliders->flags[b]) & CRM_COLLIDER_REPLACED) return true;

    /* The narrow phase chooses a kernel by these flags, and has kernels only for kinds in this order. */
    const crm_shape_kind kind_a = crm_collider_kind(colliders, a), kind_b = crm_collider_kind(colliders, b);
    const bool has_mesh = kind_a == CRM_TRIANGLE || kind_b == CRM_TRIANGLE;
    const uint32_t kinds = kind_a * CRM_SHAPE_KINDS + kind_b;
    if (kind_a > kind_b) return false;
    if (flags & CRM_PAIR_WHOLE_MESH)
        return has_mesh && (flags & ~(uint32_t)CRM_PAIR_SLEEPER) == (kinds | CRM_PAIR_WHOLE_MESH);
    if ((flags & (CRM_PAIR_KINDS | CRM_PAIR_TRIANGLES)) != (kinds | (has_mesh ? CRM_PAIR_TRIANGLES : 0u))) return false;
    return !has_mesh || (has_triangle(colliders, a, ids->a) && has_triangle(colliders, b, ids->b));
}

static bool pairs_are_valid(const carom_world *world)
{
    const crm_pairs *const pairs = &world->broad.pairs;
    const uint32_t contact_count = world->pool.contacts.count;
    const uint32_t touch_count = max_u32(world->narrow.touches.all.count, 1);
    for (uint32_t pair = 0; pair < pairs->rows.count; pair++)
        if (!colliders_match(&world->colliders, pairs->a[pair], pairs->b[pair], pairs->flags[pair],
                             &pairs->triangles[pair]) ||
            pairs->contact[pair] >= (pairs->flags[pair] & CRM_PAIR_WHOLE_MESH ? 1 : contact_count) ||
            pairs->touch[pair] >= touch_count)
            return false;

    const crm_sleep *const sleep = &world->sleep;
    for (uint32_t island = 1; island < sleep->islands.count; island++) {
        for (uint32_t at = sleep->islands.items[island].first_pair; at; at = sleep->pairs.items[at].next) {
            const crm_pair_record *const record = &sleep->pairs.items[at].record;
            if (!colliders_match(&world->colliders, record->a, record->b, record->flags, &record->triangles) ||
                record->flags & CRM_PAIR_WHOLE_MESH || record->triangle_list || record->contact >= contact_count ||
                record->touch >= touch_count)
                return false;
        }
    }
    return true;
}

/* The lists that carom_body_get_contacts and carom_world_get_moved follow. */
static bool sleeper_lists_are_valid(const carom_world *world)
{
    const crm_sleep *const sleep = &world->sleep;
    uint32_t count = 0;
    for (uint32_t row = 1; sleep->body_count && row < world->bodies.first_moving; row++) {
        for (uint32_t at = world->bodies.sleep_link[row].first_pair; at; at = sleep->pairs.items[at].next_of_body) {
            if (at >= sleep->pairs.count || ++count >= sleep->pairs.count) return false;
            const crm_pair_record *const record = &sleep->pairs.items[at].record;
            if (!colliders_match(&world->colliders, record->a, record->b, record->flags, &record->triangles) ||
                record->contact >= world->pool.contacts.count)
                return false;
        }
    }
    for (uint32_t i = 0; i < sleep->slept.count; i++)
        if (sleep->slept.items[i] >= world->bodies.ids.slots.count) return false;
    return true;
}

/* At most half full, so every probe sequence ends. The loop has no branch, since which entries are empty is random. */
static bool table_is_valid(const crm_pairs *pairs)
{
    const uint32_t size = pairs->table.count;
    uint32_t count = 0, out_of_range = 0;
    for (uint32_t at = 0; at < size; at++) {
        count += pairs->table.items[at].hash != 0;
        out_of_range += pairs->table.items[at].pair >= max_u32(pairs->rows.count, 1);
    }
    return size >= 2 && (size & (size - 1)) == 0 && count == pairs->rows.count && count <= size / 2 &&
           out_of_range == 0;
}

static bool contacts_are_valid(const crm_contact_pool *pool)
{
    return pool->contacts.count >= 1 &&
           CRM_LIST_LENGTH(pool->contacts, crm_contact, next_free, pool->first_free) != CRM_BROKEN_LIST;
}

static bool is_bool(const bool *value)
{
    unsigned char byte;
    memcpy(&byte, value, sizeof byte);
    return byte <= 1;
}

static bool touches_are_valid(const crm_touches *touches, const crm_colliders *colliders)
{
    uint32_t pending_count = 0;
    for (uint32_t index = 0; index < touches->all.count; index++) {
        const crm_touch *const touch = &touches->all.items[index];
        if (!(is_bool(&touch->is_sensor) && is_bool(&touch->is_reported) && is_bool(&touch->is_pending)) ||
            (uint32_t)touch->a.collider.bits >= colliders->rows.count || touch->owner >= colliders->rows.count ||
            touch->next >= touches->all.count)
            return false;
        pending_count += touch->is_pending;
    }
    for (uint32_t i = 0; i < touches->pending.count; i++)
        if (touches->pending.items[i] >= touches->all.count) return false;

    size_t linked_count = CRM_LIST_LENGTH(touches->all, crm_touch, next, touches->first_free);
    for (uint32_t collider = 1; collider < colliders->rows.count && linked_count <= touches->all.count; collider++)
        if (colliders->first_touch[collider] && crm_slot_is_live(&colliders->ids, collider))
            linked_count += CRM_LIST_LENGTH(touches->all, crm_touch, next, colliders->first_touch[collider]);
    return pending_count == touches->pending.count && linked_count <= touches->all.count;
}

/* Names the first bad structure, or returns NULL. */
static const char *fault_in_pairs(const carom_world *world)
{
    if (!pairs_are_valid(world)) return "pair";
    if (!sleeper_lists_are_valid(world)) return "list of sleepers or their pairs";
    if (!table_is_valid(&world->broad.pairs)) return "table of pairs";
    if (!contacts_are_valid(&world->pool)) return "chain of free contacts";
    return touches_are_valid(&world->narrow.touches, &world->colliders) ? NULL : "touch";
}

bool crm_check_pairs(crm_fault *fault, const carom_world *world)
{
    const char *const structure = fault_in_pairs(world);
    return !structure || crm_fault_set(fault, "its caches hold a bad %s", structure);
}
