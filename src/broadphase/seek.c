#include "broadphase/seek.h"

#include "broadphase/mid_phase.h"

static inline bool may_collide(const crm_broad_phase *broad, uint32_t a, uint32_t b)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t either = colliders->flags[a] | colliders->flags[b], both = colliders->flags[a] & colliders->flags[b];
    return colliders->body[a] != colliders->body[b] && !(both & CRM_COLLIDER_SENSOR) &&
           either & (either & CRM_COLLIDER_SENSOR ? CRM_COLLIDER_MOVING : CRM_COLLIDER_DYNAMIC) &&
           colliders->filter[a].mask & colliders->filter[b].category &&
           colliders->filter[b].mask & colliders->filter[a].category &&
           !(broad->joints->ids.live_count &&
             crm_joints_keep_apart(broad->joints, broad->bodies, colliders->body[a], colliders->body[b]));
}

uint32_t crm_broad_phase_find_sleepers(crm_broad_phase *broad, uint32_t collider)
{
    if (broad->colliders->flags[collider] & CRM_COLLIDER_DISABLED) return 0;
    uint32_t *const found = broad->found.items, kept = 0;
    const uint32_t count = broad->kernels->search(&broad->sleeping_tree, &broad->colliders->box[collider], found);
    for (uint32_t i = 0; i < count; i++)
        if (may_collide(broad, collider, found[i])) found[kept++] = found[i];
    return kept;
}

/* Sleepers keep their own pairs with what stands still, and are woken by whatever changes that. */
static bool could_meet_sleepers(const crm_broad_phase *broad, uint32_t collider)
{
    const uint32_t flags = broad->colliders->flags[collider];
    return broad->sleeping_tree.item_count &&
           (flags & CRM_COLLIDER_DYNAMIC ||
            !crm_body_stands_still(broad->bodies, crm_body_row(broad->bodies, broad->colliders->body[collider])));
}

/* Fills `found` with the colliders whose boxes overlap this one's. */
static uint32_t find_neighbours(const crm_broad_phase *broad, uint32_t collider, uint32_t *found)
{
    const crm_colliders *const colliders = broad->colliders;
    const uint32_t flags = colliders->flags[collider];
    const crm_box *const box = &colliders->box[collider];
    if (!(colliders->filter[collider].mask && colliders->filter[collider].category)) return 0;
    uint32_t count = broad->owners_are_marked
                         ? broad->kernels->search_without(&broad->moving_tree, box, colliders->body[collider], found)
                         : broad->kernels->search(&broad->moving_tree, box, found);
    if (flags & CRM_COLLIDER_DYNAMIC || (flags & CRM_COLLIDER_MOVING && broad->options & CRM_COLLIDER_SENSOR))
        count += broad->kernels->search(&broad->static_tree, box, found + count);
    if (could_meet_sleepers(broad, collider))
        count += broad->kernels->search(&broad->sleeping_tree, box, found + count);
    return count;
}

typedef struct seeking {
    const crm_broad_phase *broad;
    const crm_occasion *occasion;
    const uint32_t *colliders;
} seeking;

static void seek_for(const seeking *job, uint32_t collider, uint32_t *found, crm_outbox *outbox)
{
    const crm_broad_phase *const broad = job->broad;
    const crm_colliders *const colliders = broad->colliders;
    const bool lists_all = job->occasion->listed;
    const uint32_t count = find_neighbours(broad, collider, found);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = found[kept] = found[i];
        const bool other_finds_it = !lists_all & (other < collider) & crm_is_seeking(colliders->flags[other]);
        kept += !other_finds_it & (other != collider);
    }
    for (uint32_t i = 0; i < kept; i++) {
        const uint32_t other = found[i];
        if (!may_collide(broad, collider, other)) continue;
        if (crm_collider_kind(colliders, collider) == CRM_TRIANGLE ||
            crm_collider_kind(colliders, other) == CRM_TRIANGLE) {
            crm_find_triangle_pairs(broad, collider, other, job->occasion, outbox);
            continue;
        }
        const uint32_t pair = crm_pairs_find(&broad->pairs, collider, other);
        if (pair != CRM_NO_PAIR && !lists_all) continue;
        const uint32_t a = crm_comes_first(colliders, collider, other) ? collider : other;
        crm_post(outbox, (crm_find){.a = a, .b = collider ^ other ^ a, .pair = pair});
    }
}

static void seek_chunk(const void *context, crm_chunk chunk)
{
    const seeking *const job = context;
    const crm_colliders *const colliders = job->broad->colliders;
    uint32_t *const found = job->broad->found.items + (size_t)chunk.worker * colliders->rows.count;
    crm_outbox outbox = job->broad->outboxes.items[chunk.index];
    outbox.wanted = 0;
    for (uint32_t i = chunk.first; i < chunk.end; i++)
        if (job->occasion->listed || crm_is_seeking(colliders->flags[job->colliders[i]]))
            seek_for(job, job->colliders[i], found, &outbox);
    job->broad->outboxes.items[chunk.index].wanted = outbox.wanted;
}

/* Two struck colliders each find their pair, so one that seemed new may have been added since. */
static bool take_in(crm_broad_phase *broad, const crm_occasion *occasion, crm_find find)
{
    const crm_parts parts = {find.part_a, find.part_b, crm_searches_of(broad->colliders, find.a, find.b)};
    if (find.pair == CRM_NO_PAIR && occasion->listed)
        find.pair = crm_pairs_find_parts(&broad->pairs, find.a, find.b, parts);
    if (find.pair == CRM_NO_PAIR)
        find.pair = crm_pairs_add_parts(broad->allocator, &broad->pairs, broad->colliders, find.a, find.b, parts);
    if (find.pair == CRM_NO_PAIR) return false;
    if (!occasion->listed) return true;
    if (broad->pairs.flags[find.pair] & CRM_PAIR_TRIANGLES) broad->pairs.parts[find.pair] = parts;
    return CRM_PUSH(broad->allocator, occasion->listed, find.pair);
}

bool crm_seek_pairs(crm_broad_phase *broad, const crm_occasion *occasion, const crm_indices *colliders)
{
    crm_crew *const crew = occasion->step->crew;
    const uint32_t count = colliders->count, chunk_size = crm_chunk_size(crew, count, 16, 256),
                   chunk_count = crm_chunk_count(count, chunk_size);
    const seeking job = {broad, occasion, colliders->items};
    if (!(CRM_EXTEND_WITH_ZEROS(broad->allocator, &broad->outboxes, chunk_count) &&
          CRM_RESERVE(broad->allocator, &broad->found, (size_t)crm_crew_size(crew) * broad->colliders->rows.count)))
        return false;
    crm_share(crew, count, chunk_size, seek_chunk, &job);

    for (uint32_t index = 0; index < chunk_count; index++) {
        crm_outbox *const outbox = &broad->outboxes.items[index];
        if (outbox->wanted <= outbox->finds.capacity) continue;
        if (!CRM_RESERVE(broad->allocator, &outbox->finds, outbox->wanted)) return false;
        seek_chunk(&job, (crm_chunk){index, index * chunk_size, min_u32((index + 1) * chunk_size, count), 0});
    }
    for (const crm_outbox *outbox = broad->outboxes.items; outbox < broad->outboxes.items + chunk_count; outbox++)
        for (size_t i = 0; i < outbox->wanted; i++)
            if (!take_in(broad, occasion, outbox->finds.items[i])) return false;
    return true;
}
