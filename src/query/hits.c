/* Keeps the nearest hits. Until it is sorted, a list is a binary max-heap; once it is full, a nearer hit replaces
 * the root. */
#include "query/hits.h"

#include "query/query.h"

/* Replaces the root of a heap of `count` hits, and sifts down. */
static void replace_root(const crm_hit_list *list, size_t count, const carom_hit *hit)
{
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && crm_hit_precedes(crm_hit_at(list, child), crm_hit_at(list, child + 1));
        if (!crm_hit_precedes(hit, crm_hit_at(list, child))) break;
        crm_hit_write(list, hole, crm_hit_at(list, child));
        hole = child;
    }
    crm_hit_write(list, hole, hit);
}

void crm_hits_add(crm_hit_list *list, const carom_hit *hit)
{
    size_t hole = list->count++;
    if (hole >= list->capacity) {
        if (list->capacity > 0 && crm_hit_precedes(hit, crm_hit_at(list, 0))) replace_root(list, list->capacity, hit);
        return;
    }
    for (; hole > 0 && crm_hit_precedes(crm_hit_at(list, (hole - 1) / 2), hit); hole = (hole - 1) / 2)
        crm_hit_write(list, hole, crm_hit_at(list, (hole - 1) / 2));
    crm_hit_write(list, hole, hit);
}

void crm_hits_sort(const crm_hit_list *list)
{
    for (size_t count = list->count < list->capacity ? list->count : list->capacity; count > 1; count--) {
        const carom_hit displaced = crm_hit_read(list, count - 1);
        crm_hit_write(list, count - 1, crm_hit_at(list, 0));
        replace_root(list, count - 1, &displaced);
    }
}

static void describe(const crm_query *query, carom_hit *hit)
{
    const uint32_t collider = (uint32_t)hit->collider.bits;
    if (!collider) return;
    const crm_material *const material = crm_material_at_index(query->colliders, collider, hit->material_index);
    hit->body_data = query->bodies->user_data[crm_body_row(query->bodies, (uint32_t)hit->body.bits)];
    hit->collider_data = query->colliders->user_data[collider];
    hit->friction = material->friction;
    hit->restitution = material->restitution;
}

void crm_describe_hits(const crm_query *query, const crm_hit_list *hits, size_t count)
{
    if (hits->hit_size < sizeof(carom_hit)) return;
    for (size_t i = 0; i < count && i < hits->capacity; i++) describe(query, crm_hit_at(hits, i));
}
