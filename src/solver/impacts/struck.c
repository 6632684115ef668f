#include "solver/impacts/struck.h"

#include "core/tuning.h"
#include "solver/impacts/swept.h"

bool crm_note_struck(crm_impacts *impacts, uint32_t body)
{
    if (!body || impacts->bodies.items[body].last_round == impacts->round) return false;
    if (!crm_was_struck(impacts, body)) impacts->bodies.items[body] = (crm_impact_body){0};
    impacts->bodies.items[body].last_round = impacts->round;

    crm_groups_note_impact(&impacts->solver->groups, body);
    for (uint32_t collider = impacts->scene->bodies->first_collider[crm_row_of_node(impacts->scene->bodies, body)];
         collider; collider = impacts->scene->colliders->siblings[collider].next)
        impacts->lacked_memory |= !CRM_PUSH(impacts->allocator, &impacts->struck_colliders, collider);
    return true;
}

/* Wakes the sleepers that the struck bodies now head for, as a group of their own, with their contacts and joints. */
static bool wake_neighbours(crm_impacts *impacts, const crm_step *step)
{
    const crm_scene *const scene = impacts->scene;
    for (uint32_t i = 0; i < impacts->their_pairs.count; i++)
        if (scene->pairs->flags[impacts->their_pairs.items[i]] & CRM_PAIR_SLEEPER)
            crm_wake_pair(impacts->sleep, impacts->their_pairs.items[i]);
    if (impacts->sleep->wake_queue.count == 0) return true;

    const uint32_t first_pair = scene->pairs->rows.count, first_joint = scene->joints->active.count;
    if (!(crm_flush_wake_queue(impacts->sleep) &&
          CRM_EXTEND_WITH_ZEROS(impacts->allocator, &impacts->bodies, crm_node_count(scene->bodies)) &&
          crm_solver_add_woken(impacts->solver, step, first_joint) &&
          CRM_RESERVE(impacts->allocator, &impacts->settled, scene->pairs->rows.count - first_pair)))
        return false;
    for (uint32_t pair = first_pair; pair < scene->pairs->rows.count; pair++)
        if (scene->pairs->contact[pair] && !(scene->pairs->flags[pair] & CRM_PAIR_FOLLOWS))
            impacts->settled.items[impacts->settled.count++] = pair;
    const bool complete = crm_solver_add_contacts(impacts->solver, &impacts->settled);
    impacts->settled.count = 0;
    return complete;
}

void crm_queue_neighbours(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    if (impacts->is_blind) return;
    crm_narrow_phase *const narrow = impacts->narrow;
    impacts->their_pairs.count = 0;
    impacts->lacked_memory |= !crm_broad_phase_update_after_impacts(impacts->broad, step, substep_start,
                                                                    &impacts->struck_colliders, &impacts->their_pairs);
    impacts->is_blind = impacts->sleep->body_count && !wake_neighbours(impacts, step);
    impacts->lacked_memory |= !crm_find_more_seams(&narrow->seams, &impacts->their_pairs);
    if (impacts->is_blind || !crm_reserve_places(impacts, (size_t)impacts->pairs.count + impacts->their_pairs.count)) {
        impacts->lacked_memory = true;
        return;
    }
    for (uint32_t i = 0; i < impacts->their_pairs.count; i++) {
        const uint32_t pair = impacts->their_pairs.items[i];
        if (impacts->scene->pairs->flags[pair] & CRM_PAIR_EDITABLE &&
            crm_edit_late_pair(&narrow->editor, impacts->scene, narrow->kernels, step, pair))
            continue;
        const uint32_t place = crm_place_of(impacts, pair);
        crm_enqueue(impacts, place);
        /* The room that a contact's guard allows is for rolling. An impact must pass through at once. */
        if (impacts->scene->pairs->contact[pair]) impacts->guards.items[place].gap = -INFINITY;
    }
    crm_fill_new_places(impacts, step);
}

/* Whether the body will end the step well off the path that the detector expected; if so, it expects the new one. */
static bool strays(const crm_scene *scene, uint32_t row, float time_left, float fall)
{
    const crm_motion displacement = scene->bodies->displacement[row], velocity = scene->bodies->velocity[row];
    const crm_colliders *const colliders = scene->colliders;
    bool has_strayed = false;
    for (uint32_t collider = scene->bodies->first_collider[row]; collider;
         collider = colliders->siblings[collider].next) {
        if (!colliders->filter[collider].mask) continue;
        crm_motion_bound *const travel = &colliders->motion_bound[collider];
        const crm_placement *const shape = &colliders->placement[collider];
        const carom_vec3 turn = vec3_add(displacement.angular, vec3_scale(velocity.angular, time_left));
        carom_vec3 ahead = vec3_add(displacement.linear, vec3_scale(velocity.linear, time_left));
        const float angle = vec3_length(turn);
        float turning = min_float(angle, 2) * shape->max_extent;
        if (crm_has_siblings(colliders, collider)) {
            const float own = angle * (vec3_length(shape->geometry.core) + 2 * angle * vec3_length(shape->offset));
            if (own < turning)
                ahead = vec3_add(ahead, vec3_cross(turn, quat_rotate(scene->bodies->rotation[row], shape->offset)));
            turning = min_float(own, turning);
        }
        const float surprise =
            vec3_length(vec3_sub(ahead, travel->next_translation)) + max_float(turning - travel->next_arc, 0);
        if (surprise < CRM_CCD_DISTANCE * colliders->inner_radius[collider] + fall) continue;
        travel->next_translation = ahead;
        travel->next_arc = turning;
        has_strayed = true;
    }
    return has_strayed;
}

static void follow(crm_impacts *impacts, const crm_step *step, float substep_start, uint32_t row)
{
    if (!strays(impacts->scene, row, step->dt - substep_start, step->fall_distance)) return;
    impacts->scene->bodies->checkpoint[row].time = substep_start;
    crm_note_struck(impacts, crm_node_of_row(impacts->scene->bodies, row));
}

/* Mechanisms that wake in mid step are added at the end. */
static void list_solid_links(crm_impacts *impacts)
{
    const crm_scene *const scene = impacts->scene;
    const crm_indices *const links = &impacts->solver->joints.mechanisms.bodies;
    for (; impacts->sorted_links < links->count; impacts->sorted_links++) {
        const uint32_t row = crm_body_row(scene->bodies, links->items[impacts->sorted_links]);
        uint32_t collider = scene->bodies->first_collider[row];
        while (collider && !scene->colliders->filter[collider].mask)
            collider = scene->colliders->siblings[collider].next;
        if (collider) impacts->lacked_memory |= !CRM_PUSH(impacts->allocator, &impacts->solid_links, row);
    }
}

void crm_follow_flung_bodies(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    list_solid_links(impacts);
    impacts->round++;
    impacts->struck_colliders.count = 0;
    for (uint32_t i = 0; i < impacts->solid_links.count; i++)
        follow(impacts, step, substep_start, impacts->solid_links.items[i]);
    if (impacts->struck_colliders.count) crm_queue_neighbours(impacts, step, substep_start);
}
