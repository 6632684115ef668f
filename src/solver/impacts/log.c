#include "solver/impacts/log.h"

#include "core/hash.h"

/* Triangles whose normals have a greater cosine take part in one impact. */
static const float SAME_SURFACE = 0.9f;
/* A landing is over once less than this share of its speed is left. */
static const float SPENT = 0.02f;

void crm_impact_log_free(crm_impact_log *log)
{
    CRM_FREE(log->allocator, &log->unfinished);
    CRM_FREE(log->allocator, &log->notes);
    CRM_FREE(log->allocator, &log->tallies);
    CRM_FREE(log->allocator, &log->table);
}

static uint32_t row_of(const crm_scene *scene, uint32_t collider)
{
    return crm_body_row(scene->bodies, scene->colliders->body[collider]);
}

static const crm_contact *contact_of(const crm_scene *scene, uint32_t pair)
{
    return &scene->pool->contacts.items[scene->pairs->contact[pair]];
}

bool crm_log_impact(crm_impact_log *log, uint32_t pair, crm_outcome outcome, float time)
{
    const crm_impact_note note = {.pair = pair, .is_strike = true, .time = time, .outcome = outcome};
    return CRM_PUSH(log->allocator, &log->notes, note);
}

static carom_vec3 velocity_at(crm_motion velocity, carom_vec3 arm)
{
    return vec3_add(velocity.linear, vec3_cross(velocity.angular, arm));
}

/* The point that closes fastest, of those that will have closed within a step. */
static crm_impact_note landing_of(const crm_scene *scene, const crm_step *step, uint32_t pair, float time)
{
    const crm_pairs *const pairs = scene->pairs;
    const crm_contact *const contact = contact_of(scene, pair);
    const uint32_t a = row_of(scene, pairs->a[pair]), b = row_of(scene, pairs->b[pair]);
    crm_impact_note fastest = {.pair = pair};
    for (uint32_t i = 0; i < (pairs->flags[pair] & CRM_PAIR_HAS_PATCH ? CAROM_MAX_MANIFOLD_POINTS : 1); i++) {
        const float gap = contact->points[i].gap;
        if (gap >= CRM_ABSENT_GAP / 2) continue;
        const carom_vec3 offset = crm_contact_offset(contact, i);
        const carom_vec3 closing = vec3_sub(velocity_at(scene->bodies->velocity[a], vec3_add(contact->arm_a, offset)),
                                            velocity_at(scene->bodies->velocity[b], vec3_add(contact->arm_b, offset)));
        const float speed = vec3_dot(closing, contact->normal);
        if (speed <= fastest.outcome.speed || gap > speed * (step->dt + step->h) + step->fall_distance) continue;
        fastest.point = i;
        fastest.time = max_float(gap / speed, time);
        fastest.outcome = (crm_outcome){.normal = contact->normal, .speed = speed};
    }
    return fastest;
}

/* How fast gravity and forces add to the speed of closing, m/s^2. */
static float pull_along(const crm_scene *scene, const crm_step *step, const crm_impact_note *note)
{
    const crm_motion *const external_dv = scene->bodies->external_dv;
    const carom_vec3 a = external_dv[row_of(scene, scene->pairs->a[note->pair])].linear;
    const carom_vec3 b = external_dv[row_of(scene, scene->pairs->b[note->pair])].linear;
    return vec3_dot(vec3_sub(a, b), note->outcome.normal) / step->h;
}

bool crm_note_landings(crm_impact_log *log, const crm_step *step, const crm_indices *pairs, float time)
{
    const float least_speed = max_float(step->bounce_threshold, vec3_length(step->gravity) * step->dt);
    for (uint32_t i = 0; i < pairs->count; i++) {
        if (!(log->scene->pairs->flags[pairs->items[i]] & CRM_PAIR_IMPACT_EVENTS)) continue;
        crm_impact_note landing = landing_of(log->scene, step, pairs->items[i], time);
        if (landing.outcome.speed <= least_speed) continue;
        landing.outcome.speed += max_float(pull_along(log->scene, step, &landing), 0) * (landing.time - time);
        if (!CRM_PUSH(log->allocator, &log->notes, landing)) return false;
    }
    return true;
}

/* The table's entry for these two colliders; an empty one if there is none. With a normal, the entry must share it. */
static uint32_t *entry_for(const crm_impact_log *log, uint64_t a, uint64_t b, const carom_vec3 *normal)
{
    const uint32_t wrap = log->table.count - 1;
    uint32_t at = (uint32_t)(crm_hash_word(crm_hash_word(0, a), b) >> 32) & wrap;
    for (; log->table.items[at]; at = (at + 1) & wrap) {
        const carom_event *const event = &log->tallies.items[log->table.items[at] - 1].event;
        if (event->a.collider.bits == a && event->b.collider.bits == b &&
            (!normal || vec3_dot(*normal, event->normal) > SAME_SURFACE))
            break;
    }
    return &log->table.items[at];
}

static uint32_t *entry_for_pair(const crm_impact_log *log, uint32_t pair, carom_vec3 normal)
{
    const crm_pairs *const pairs = log->scene->pairs;
    const crm_ids *const ids = &log->scene->colliders->ids;
    return entry_for(log, crm_id_of(ids, pairs->a[pair]), crm_id_of(ids, pairs->b[pair]),
                     pairs->flags[pair] & CRM_PAIR_TRIANGLES ? &normal : NULL);
}

static bool open_tallies(crm_impact_log *log)
{
    const size_t most = (size_t)log->unfinished.count + log->notes.count;
    size_t table_size = 16;
    while (table_size < 2 * most) table_size *= 2;
    log->tallies.count = log->table.count = 0;
    if (!(CRM_RESERVE(log->allocator, &log->tallies, most) && CRM_RESERVE(log->allocator, &log->unfinished, most) &&
          CRM_RESERVE(log->allocator, log->events, log->events->count + most) &&
          CRM_RESERVE(log->allocator, &log->table, table_size)))
        return false;
    crm_array_zero_up_to(log->table.items, &log->table.count, (uint32_t)table_size, sizeof *log->table.items);

    for (uint32_t i = 0; i < log->unfinished.count; i++) {
        const carom_event *const event = &log->unfinished.items[i];
        log->tallies.items[log->tallies.count++] = (crm_impact_tally){.event = *event};
        *entry_for(log, event->a.collider.bits, event->b.collider.bits, &event->normal) = log->tallies.count;
    }
    return true;
}

static carom_event event_of(const crm_scene *scene, const crm_impact_note *note)
{
    const uint32_t a = scene->pairs->a[note->pair], b = scene->pairs->b[note->pair], row = row_of(scene, a);
    const crm_contact *const contact = contact_of(scene, note->pair);
    /* A soft landing is where its point came to lie. */
    const carom_vec3 point = note->is_strike
                                 ? note->outcome.point
                                 : vec3_add(vec3_add(scene->bodies->displacement[row].linear, contact->arm_a),
                                            crm_contact_offset(contact, note->point));
    return (carom_event){
        .kind = CAROM_EVENT_IMPACT,
        .a = crm_party_of(scene->bodies, scene->colliders, a),
        .b = crm_party_of(scene->bodies, scene->colliders, b),
        .point = pos_add(scene->bodies->position[row].at, point),
        .normal = note->outcome.normal,
        .speed = note->outcome.speed,
        .time = note->time,
    };
}

/* An impact is described by its fastest part. A strike knows that better than a soft contact of much the same speed. */
static void sort_note(crm_impact_log *log, crm_impact_note *note)
{
    uint32_t *const entry = entry_for_pair(log, note->pair, note->outcome.normal);
    if (!*entry) {
        log->tallies.items[log->tallies.count++] = (crm_impact_tally){0};
        *entry = log->tallies.count;
    }
    note->tally = *entry;
    log->scene->pairs->flags[note->pair] |= CRM_PAIR_IMPACTED;

    crm_impact_tally *const tally = &log->tallies.items[*entry - 1];
    const float favour = SPENT * ((float)note->is_strike - (float)tally->has_strike);
    if (tally->event.kind == CAROM_EVENT_IMPACT && note->outcome.speed * (1 + favour) <= tally->event.speed) return;
    const float impulse = tally->event.impulse;
    *tally = (crm_impact_tally){event_of(log->scene, note), .has_strike = note->is_strike};
    tally->event.impulse = impulse;
}

static float load_of(const crm_scene *scene, uint32_t pair)
{
    return crm_contact_load(contact_of(scene, pair), scene->pairs->flags[pair] & CRM_PAIR_HAS_PATCH);
}

static void count_pair(crm_impact_log *log, const crm_step *step, uint32_t pair, uint32_t tally_plus_one)
{
    crm_impact_tally *const tally = &log->tallies.items[tally_plus_one - 1];
    /* A landing's second step is mostly spent at rest, under the load that the contact ends with. */
    const float at_rest =
        tally_plus_one <= log->unfinished.count ? load_of(log->scene, pair) * (step->dt - step->h) : 0;
    tally->event.impulse += max_float(log->scene->pairs->impulse[pair] - at_rest, 0);
    tally->is_closing |= log->scene->pairs->contact[pair] &&
                         landing_of(log->scene, step, pair, 0).outcome.speed > SPENT * tally->event.speed;
}

/* Each pair's impulse counts once. One with no note of its own joins what its two colliders have going. */
static void sum_impulses(crm_impact_log *log, const crm_step *step)
{
    const crm_pairs *const pairs = log->scene->pairs;
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_IMPACT_EVENTS) {
        if (pairs->flags[pair] & CRM_PAIR_IMPACTED || !pairs->contact[pair]) continue;
        const uint32_t tally = *entry_for_pair(log, pair, contact_of(log->scene, pair)->normal);
        if (tally) count_pair(log, step, pair, tally);
    }
    for (uint32_t i = 0; i < log->notes.count; i++) {
        const crm_impact_note *const note = &log->notes.items[i];
        if (!note->tally || !(pairs->flags[note->pair] & CRM_PAIR_IMPACTED)) continue;
        pairs->flags[note->pair] &= ~(uint32_t)CRM_PAIR_IMPACTED;
        count_pair(log, step, note->pair, note->tally);
    }
}

/* A landing waits for one more step at most. */
static void tell(crm_impact_log *log, const crm_step *step)
{
    const uint32_t waited_count = log->unfinished.count;
    log->unfinished.count = 0;
    for (uint32_t i = 0; i < log->tallies.count; i++) {
        crm_impact_tally *const tally = &log->tallies.items[i];
        const bool waits = tally->is_closing && i >= waited_count;
        crm_events *const list = waits ? &log->unfinished : log->events;
        tally->event.time = waits ? tally->event.time - step->dt : min_float(tally->event.time, step->dt);
        list->items[list->count++] = tally->event;
    }
}

bool crm_log_landings(crm_impact_log *log, const crm_step *step)
{
    if (log->notes.count + log->unfinished.count == 0) return true;
    const bool has_room = open_tallies(log);
    if (has_room) {
        for (uint32_t i = 0; i < log->notes.count; i++)
            if (log->scene->pairs->impulse[log->notes.items[i].pair] > 0) sort_note(log, &log->notes.items[i]);
        sum_impulses(log, step);
        tell(log, step);
    }
    log->notes.count = 0;
    return has_room;
}
