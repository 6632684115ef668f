#include "solver/impact_log.h"

#include "core/tuning.h"

static uint32_t row_of(const crm_scene *scene, uint32_t collider)
{
    return crm_body_row(scene->bodies, scene->colliders->body[collider]);
}

bool crm_log_impact(crm_impact_log *log, uint32_t pair, crm_outcome outcome, float time)
{
    const crm_scene *const scene = log->scene;
    const uint32_t a = scene->pairs->a[pair], b = scene->pairs->b[pair];
    const carom_event event = {
        .kind = CAROM_EVENT_IMPACT,
        .a = crm_party_of(scene->bodies, scene->colliders, a),
        .b = crm_party_of(scene->bodies, scene->colliders, b),
        .point = pos_add(scene->bodies->place[row_of(scene, a)].at, outcome.point),
        .normal = outcome.normal,
        .speed = outcome.speed,
        .impulse = outcome.impulse,
        .time = time,
    };
    return CRM_PUSH(log->allocator, log->events, event);
}

static carom_vec3 velocity_at(crm_motion velocity, carom_vec3 arm)
{
    return vec3_add(velocity.linear, vec3_cross(velocity.angular, arm));
}

/* The point that closes fastest, of those that will have closed by the step's end. */
static crm_landing landing_of(const crm_scene *scene, const crm_step *step, uint32_t pair, float time)
{
    const crm_pairs *const pairs = scene->pairs;
    const crm_contact *const contact = &scene->pool->contacts.items[pairs->contact[pair]];
    const uint32_t a = row_of(scene, pairs->a[pair]), b = row_of(scene, pairs->b[pair]);
    crm_landing fastest = {.pair = pair, .time = time};
    for (uint32_t i = 0; i < (pairs->flags[pair] & CRM_PAIR_HAS_PATCH ? CAROM_MAX_MANIFOLD_POINTS : 1); i++) {
        if (contact->points[i].gap >= CRM_ABSENT_GAP / 2) continue;
        const carom_vec3 offset = crm_contact_offset(contact, i), arm_a = vec3_add(contact->arm_a, offset);
        const carom_vec3 closing = vec3_sub(velocity_at(scene->bodies->velocity[a], arm_a),
                                            velocity_at(scene->bodies->velocity[b], vec3_add(contact->arm_b, offset)));
        const float speed = vec3_dot(closing, contact->normal);
        if (speed <= fastest.outcome.speed || contact->points[i].gap > speed * (step->dt + step->h) + step->fall)
            continue;
        fastest.point = i;
        fastest.outcome = (crm_outcome){vec3_add(scene->bodies->shift[a].linear, arm_a), 0, contact->normal, speed};
    }
    return fastest;
}

bool crm_note_landings(crm_impact_log *log, const crm_step *step, const crm_indices *pairs, float time)
{
    const float least_speed = max_float(step->bounce_threshold, vec3_length(step->gravity) * step->dt);
    for (uint32_t i = 0; i < pairs->count; i++) {
        if (!(log->scene->pairs->flags[pairs->items[i]] & CRM_PAIR_IMPACT_EVENTS)) continue;
        const crm_landing landing = landing_of(log->scene, step, pairs->items[i], time);
        if (landing.outcome.speed > least_speed && !CRM_PUSH(log->allocator, &log->landings, landing)) return false;
    }
    return true;
}

bool crm_log_landings(crm_impact_log *log)
{
    const crm_pairs *const pairs = log->scene->pairs;
    bool complete = true;
    for (uint32_t i = 0; i < log->landings.count; i++) {
        crm_landing landing = log->landings.items[i];
        const float gap = log->scene->pool->contacts.items[pairs->contact[landing.pair]].points[landing.point].gap;
        landing.outcome.impulse = pairs->impulse[landing.pair];
        if (landing.outcome.impulse > 0 && gap < CRM_BEGIN_GAP * pairs->axis[landing.pair].size &&
            !(pairs->flags[landing.pair] & CRM_PAIR_STRUCK))
            complete &= crm_log_impact(log, landing.pair, landing.outcome, landing.time);
    }
    log->landings.count = 0;
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_STRUCK) pairs->flags[pair] &= ~(uint32_t)CRM_PAIR_STRUCK;
    return complete;
}
