/* Tracks which pairs are touching, and emits their begin and end events. */
#include "narrowphase/touches.h"

#include "core/assert.h"
#include "core/tuning.h"

void crm_touches_free(const carom_allocator *allocator, crm_touches *touches)
{
    CRM_FREE(allocator, &touches->all);
    CRM_FREE(allocator, &touches->pending);
    CRM_FREE(allocator, &touches->orphans);
}

static void mark_pending(crm_touches *touches, uint32_t index)
{
    if (touches->all.items[index].is_pending) return;
    CRM_ASSERT(touches->pending.count < touches->pending.capacity);
    touches->all.items[index].is_pending = true;
    touches->pending.items[touches->pending.count++] = index;
}

void crm_touches_remove_pair(crm_touches *touches, crm_pairs *pairs, uint32_t pair)
{
    const uint32_t index = pairs->touch[pair];
    pairs->touch[pair] = 0;
    CRM_ASSERT(!index || (index < touches->all.count && touches->all.items[index].pair_count > 0));
    crm_note_change(&touches->changes, index);
    if (index && --touches->all.items[index].pair_count == 0) mark_pending(touches, index);
}

static bool is_between(const crm_touch *touch, const crm_scene *scene, uint32_t pair)
{
    const uint64_t a = crm_id_of(&scene->colliders->ids, scene->pairs->a[pair]),
                   b = crm_id_of(&scene->colliders->ids, scene->pairs->b[pair]);
    const bool is_in_order = touch->a.collider.bits == a && touch->b.collider.bits == b,
               is_reversed = touch->a.collider.bits == b && touch->b.collider.bits == a;
    return (is_in_order || is_reversed) && touch->is_sensor == ((scene->pairs->flags[pair] & CRM_PAIR_SENSOR) != 0) &&
           (!touch->is_sensor || scene->colliders->flags[(uint32_t)touch->a.collider.bits] & CRM_COLLIDER_SENSOR);
}

/* Events name the sensor first. */
static uint32_t first_of(const crm_scene *scene, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    return scene->colliders->flags[pairs->b[pair]] & CRM_COLLIDER_SENSOR ? pairs->b[pair] : pairs->a[pair];
}

static uint32_t find_shared(const crm_touches *touches, const crm_scene *scene, uint32_t pair)
{
    uint32_t index =
        scene->pairs->flags[pair] & CRM_PAIR_TRIANGLES ? scene->colliders->first_touch[first_of(scene, pair)] : 0;
    while (index && !is_between(&touches->all.items[index], scene, pair)) index = touches->all.items[index].next;
    return index;
}

static void link_to_owner(crm_touches *touches, const crm_scene *scene, uint32_t pair, uint32_t index)
{
    crm_touch *const touch = &touches->all.items[index];
    if (!(scene->pairs->flags[pair] & CRM_PAIR_TRIANGLES)) return;
    touch->owner = first_of(scene, pair);
    touch->next = scene->colliders->first_touch[touch->owner];
    scene->colliders->first_touch[touch->owner] = index;
    crm_note_change(&scene->colliders->changes, touch->owner);
}

static void unlink_from_owner(crm_touches *touches, const crm_colliders *colliders, uint32_t index)
{
    crm_touch *const touch = &touches->all.items[index];
    const uint32_t owner = touch->owner;
    const uint64_t id = (uint32_t)touch->a.collider.bits == owner ? touch->a.collider.bits : touch->b.collider.bits;
    if (owner && crm_id_of(&colliders->ids, owner) == id) {
        uint32_t *link = &colliders->first_touch[owner];
        crm_note_change(&colliders->changes, owner);
        while (*link != index) {
            CRM_ASSERT(*link); /* the touch is in its owner's list */
            crm_note_change(&touches->changes, *link);
            link = &touches->all.items[*link].next;
        }
        *link = touch->next;
    }
    touch->owner = touch->next = 0;
}

static uint32_t first_entry_for(const crm_touches *touches, uint32_t a, uint32_t b)
{
    return crm_pair_hash(a, b, (crm_triangle_ids){0}) & (touches->orphans.count - 1);
}

/* Before a report, a touch is pending only if its pairs have been dropped. */
static bool list_orphans(const carom_allocator *allocator, crm_touches *touches)
{
    crm_indices *const table = &touches->orphans;
    table->count = 0;
    if (touches->pending.count == 0) return true;
    if (!CRM_EXTEND_WITH_ZEROS(allocator, table, 2u << bit_length(touches->pending.count))) return false;
    for (uint32_t i = 0; i < touches->pending.count; i++) {
        const crm_touch *const touch = &touches->all.items[touches->pending.items[i]];
        uint32_t at = first_entry_for(touches, (uint32_t)touch->a.collider.bits, (uint32_t)touch->b.collider.bits);
        while (table->items[at]) at = (at + 1) & (table->count - 1);
        table->items[at] = touches->pending.items[i];
    }
    return true;
}

static void adopt_orphan(crm_touches *touches, const crm_scene *scene, uint32_t pair)
{
    const crm_indices *const table = &touches->orphans;
    uint32_t at = first_entry_for(touches, scene->pairs->a[pair], scene->pairs->b[pair]);
    while (table->items[at] && !is_between(&touches->all.items[table->items[at]], scene, pair))
        at = (at + 1) & (table->count - 1);
    const uint32_t index = scene->pairs->touch[pair] = table->items[at];
    if (!index || touches->all.items[index].pair_count++ > 0) return;
    unlink_from_owner(touches, scene->colliders, index);
    link_to_owner(touches, scene, pair, index);
}

/* Returns 0 if memory ran out. */
static uint32_t add_touch(const carom_allocator *allocator, crm_touches *touches, const crm_scene *scene, uint32_t pair)
{
    if (!touches->first_free && !(CRM_EXTEND_WITH_ZEROS(allocator, &touches->all, 1) &&
                                  CRM_RESERVE(allocator, &touches->all, touches->all.count + 1) &&
                                  CRM_RESERVE(allocator, &touches->pending, touches->all.count + 1)))
        return 0;
    const uint32_t index = touches->first_free ? touches->first_free : touches->all.count++;
    CRM_ASSERT(index != 0 && index < touches->all.capacity);
    if (touches->first_free) touches->first_free = touches->all.items[index].next;
    const uint32_t first = first_of(scene, pair), second = scene->pairs->a[pair] ^ scene->pairs->b[pair] ^ first;
    touches->all.items[index] = (crm_touch){.a = crm_party_of(scene->bodies, scene->colliders, first),
                                            .b = crm_party_of(scene->bodies, scene->colliders, second),
                                            .is_sensor = scene->pairs->flags[pair] & CRM_PAIR_SENSOR};
    link_to_owner(touches, scene, pair, index);
    mark_pending(touches, index);
    return index;
}

static void free_touch(crm_touches *touches, const crm_colliders *colliders, uint32_t index)
{
    unlink_from_owner(touches, colliders, index);
    touches->all.items[index] = (crm_touch){.next = touches->first_free};
    touches->first_free = index;
}

static bool attach_pair(const carom_allocator *allocator, crm_touches *touches, const crm_scene *scene, uint32_t pair)
{
    uint32_t index = find_shared(touches, scene, pair);
    if (!index) index = add_touch(allocator, touches, scene, pair);
    if (index) touches->all.items[index].pair_count++;
    scene->pairs->touch[pair] = index;
    return index != 0;
}

/* A contact's gaps are those at the end of the step. A pair without a contact has only its gap at the start, and none
 * if it was found in mid step. */
static float min_gap(const crm_scene *scene, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    if (!(pairs->flags[pair] & CRM_PAIR_HAS_POINT)) return INFINITY;
    if (!pairs->contact[pair]) return isinf(pairs->gap[pair]) ? INFINITY : pairs->gap[pair];
    const crm_point *const points = scene->pool->contacts.items[pairs->contact[pair]].points;
    float gap = points[0].gap;
    for (size_t i = 1; pairs->flags[pair] & CRM_PAIR_HAS_PATCH && i < CAROM_MAX_MANIFOLD_POINTS; i++)
        gap = min_float(gap, points[i].gap);
    return gap;
}

/* A touch ends at a larger gap than it begins at, so that a resting contact does not flicker. */
static bool is_touching(const crm_scene *scene, uint32_t pair)
{
    const crm_pairs *const pairs = scene->pairs;
    const uint32_t flags = pairs->flags[pair];
    if (flags & CRM_PAIR_VETOED) return false;
    if (flags & CRM_PAIR_SENSED || pairs->impulse[pair] > 0) return true;
    const float begin_gap = flags & CRM_PAIR_SENSOR ? 0 : CRM_BEGIN_TOUCH_GAP;
    return min_gap(scene, pair) < pairs->axis[pair].size * (pairs->touch[pair] ? CRM_END_TOUCH_GAP : begin_gap);
}

carom_party crm_party_now(const crm_bodies *bodies, const crm_colliders *colliders, const carom_party *stored)
{
    const uint64_t id = stored->collider.bits;
    return crm_ids_contain(&colliders->ids, id) ? crm_party_of(bodies, colliders, (uint32_t)id) : *stored;
}

static carom_event event_of(const crm_scene *scene, const crm_touch *touch, bool began)
{
    const carom_event_kind kinds[2][2] = {{CAROM_EVENT_CONTACT_ENDED, CAROM_EVENT_CONTACT_BEGAN},
                                          {CAROM_EVENT_SENSOR_LEFT, CAROM_EVENT_SENSOR_ENTERED}};
    return (carom_event){.kind = kinds[touch->is_sensor][began],
                         .a = crm_party_now(scene->bodies, scene->colliders, &touch->a),
                         .b = crm_party_now(scene->bodies, scene->colliders, &touch->b)};
}

bool crm_touches_report(const carom_allocator *allocator, crm_touches *touches, const crm_scene *scene,
                        crm_events *events)
{
    crm_pairs *const pairs = scene->pairs;
    bool complete = list_orphans(allocator, touches);
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_SENSOR | CRM_PAIR_CONTACT_EVENTS) {
        if (touches->orphans.count && !pairs->touch[pair]) adopt_orphan(touches, scene, pair);
        if (!is_touching(scene, pair))
            crm_touches_remove_pair(touches, pairs, pair);
        else if (!pairs->touch[pair])
            complete &= attach_pair(allocator, touches, scene, pair);
        pairs->flags[pair] &= ~(uint32_t)CRM_PAIR_SENSED;
    }

    if (!CRM_RESERVE(allocator, events, (size_t)events->count + touches->pending.count)) return false;
    for (uint32_t i = 0; i < touches->pending.count; i++) {
        crm_touch *const touch = &touches->all.items[touches->pending.items[i]];
        CRM_ASSERT(touch->is_pending);
        const bool is_active = touch->pair_count > 0;
        if (is_active != touch->is_reported) events->items[events->count++] = event_of(scene, touch, is_active);
        touch->is_reported = is_active;
        touch->is_pending = false;
        crm_note_change(&touches->changes, touches->pending.items[i]);
        if (!is_active) free_touch(touches, scene->colliders, touches->pending.items[i]);
    }
    touches->pending.count = 0;
    return complete;
}
