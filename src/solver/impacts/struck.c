#include "solver/impacts/struck.h"

#include "core/tuning.h"
#include "solver/impacts/pinches.h"
#include "solver/impacts/swept.h"

bool crm_note_struck(crm_impacts *impacts, uint32_t body, crm_indices *colliders)
{
    if (!body || impacts->bodies.items[body].last_round == impacts->round) return false;
    if (!crm_was_struck(impacts, body)) impacts->bodies.items[body] = (crm_impact_body){0};
    impacts->bodies.items[body].last_round = impacts->round;

    const uint32_t mover = impacts->mover_of.items[body];
    if (mover) impacts->redirected.items[impacts->redirected.count++] = mover;
    crm_groups_note_impact(&impacts->solver->groups, body);
    for (uint32_t collider = impacts->scene->bodies->first_collider[crm_row_of_node(impacts->scene->bodies, body)];
         collider; collider = impacts->scene->colliders->siblings[collider].next)
        impacts->lacked_memory |= !CRM_PUSH(impacts->allocator, colliders, collider);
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
    if (!(crm_flush_wake_queue(impacts->sleep) && crm_reserve_nodes(impacts) &&
          crm_solver_add_woken(impacts->solver, step, first_joint) &&
          CRM_RESERVE(impacts->allocator, &impacts->settled, scene->pairs->rows.count - first_pair)))
        return false;
    for (uint32_t pair = first_pair; pair < scene->pairs->rows.count; pair++)
        if (scene->pairs->contact[pair] && !(scene->pairs->flags[pair] & CRM_PAIR_FOLLOWS))
            impacts->settled.items[impacts->settled.count++] = pair;
    const bool complete = crm_solver_add_contacts(impacts->solver, step, &impacts->settled);
    impacts->settled.count = 0;
    return complete;
}

static void add_strays(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    const uint32_t count = crm_broad_phase_find_strays(impacts->broad, step, substep_start, &impacts->shaken_links);
    for (uint32_t i = 0; i < count; i++)
        impacts->lacked_memory |=
            !CRM_PUSH(impacts->allocator, &impacts->struck_colliders, impacts->broad->found.items[i]);
    impacts->shaken_links.count = 0;
}

static uint64_t *query_round_of(const crm_impacts *impacts, uint32_t collider)
{
    return &impacts->queried_in.items[impacts->scene->colliders->ids.slots.items[collider].row];
}

/* A collider's pairs all have places once it has queried, for as long as it stays in its AABB. So in a pile, where a
 * body is struck many times, most need no query. This leaves the others in `struck_colliders`. */
static void choose_queriers(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    crm_indices *const struck = &impacts->struck_colliders;
    const uint32_t grown_count = crm_broad_phase_grow_aabbs(impacts->broad, step, substep_start, struck);
    for (uint32_t i = 0; i < grown_count; i++) *query_round_of(impacts, impacts->broad->found.items[i]) = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < struck->count; i++) {
        uint64_t *const round = query_round_of(impacts, struck->items[count] = struck->items[i]);
        count += *round <= impacts->round_before_step;
        *round = impacts->round;
    }
    struck->count = count;
}

/* Which triangles get places depends on the path, so a collider near a mesh always queries. */
static void note_meshes(const crm_impacts *impacts)
{
    const crm_indices *const listed = &impacts->broad->mesh_pairs;
    for (uint32_t i = 0; i < listed->count; i++) {
        const uint32_t sides[] = {impacts->scene->pairs->a[listed->items[i]],
                                  impacts->scene->pairs->b[listed->items[i]]};
        for (size_t side = 0; side < 2; side++)
            if (crm_collider_is_awake(impacts->scene->colliders->flags[sides[side]]))
                *query_round_of(impacts, sides[side]) = 0;
    }
}

/* Gives a place to each pair that the queriers have, and lists those as nearby. */
static void add_places(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    crm_narrow_phase *const narrow = impacts->narrow;
    impacts->their_pairs.count = 0;
    impacts->lacked_memory |= !crm_broad_phase_find_late_pairs(impacts->broad, step, substep_start,
                                                               &impacts->struck_colliders, &impacts->their_pairs);
    note_meshes(impacts);
    impacts->is_blind = impacts->sleep->body_count && !wake_neighbours(impacts, step);
    impacts->lacked_memory |= !crm_find_more_seams(&narrow->seams, &impacts->their_pairs);
    if (impacts->is_blind || !crm_reserve_places(impacts, (size_t)impacts->pairs.count + impacts->their_pairs.count)) {
        impacts->lacked_memory = true;
        return;
    }
    for (uint32_t i = 0; i < impacts->their_pairs.count; i++) {
        const uint32_t pair = impacts->their_pairs.items[i], flags = impacts->scene->pairs->flags[pair];
        if ((flags & CRM_PAIR_BURIED_DYNAMIC) == CRM_PAIR_BURIED_DYNAMIC) continue;
        if (flags & CRM_PAIR_EDITABLE &&
            crm_edit_late_pair(&narrow->editor, impacts->scene, narrow->kernels, step, pair))
            continue;
        crm_list_nearby(impacts, crm_place_of(impacts, pair));
    }
    crm_fill_new_places(impacts, step);
}

/* Of a mesh, the mid phase gives the triangles on the new path. One that has been searched may be off it, and its times
 * must go. */
static void list_places_of(crm_impacts *impacts, uint32_t mover)
{
    const crm_place_links *const links = impacts->links.items;
    for (uint32_t link = impacts->first_places.items[mover]; link--; link = links[link / 2].next[link % 2])
        if (!links[link / 2].is_triangle || links[link / 2].is_active) crm_list_nearby(impacts, link / 2);
}

void crm_list_neighbours(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    if (impacts->shaken_links.count) add_strays(impacts, step, substep_start);
    for (uint32_t i = 0; i < impacts->redirected.count; i++) list_places_of(impacts, impacts->redirected.items[i]);
    if (impacts->is_blind) return;
    choose_queriers(impacts, step, substep_start);
    if (impacts->struck_colliders.count) add_places(impacts, step, substep_start);
    crm_collapse_supports(impacts, step);
}

/* Mechanisms that wake in mid step are added at the end. */
static void list_solid_links(crm_impacts *impacts)
{
    const crm_scene *const scene = impacts->scene;
    const crm_indices *const links = &impacts->solver->joints.mechanisms.bodies;
    for (; impacts->sorted_links < links->count; impacts->sorted_links++) {
        const uint32_t row = crm_body_row(scene->bodies, links->items[impacts->sorted_links]);
        for (uint32_t collider = scene->bodies->first_collider[row]; collider;
             collider = scene->colliders->siblings[collider].next)
            if (scene->colliders->filter[collider].mask)
                impacts->lacked_memory |= !CRM_PUSH(impacts->allocator, &impacts->solid_links, collider);
    }
}

void crm_follow_flung_bodies(crm_impacts *impacts, const crm_step *step, float substep_start)
{
    list_solid_links(impacts);
    impacts->round++;
    impacts->struck_colliders.count = 0;
    const crm_bodies *const bodies = impacts->scene->bodies;
    const uint32_t count = crm_broad_phase_find_strays(impacts->broad, step, substep_start, &impacts->solid_links);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = crm_body_row(bodies, impacts->scene->colliders->body[impacts->broad->found.items[i]]);
        bodies->checkpoint[row].time = substep_start;
        crm_note_struck(impacts, crm_node_of_row(bodies, row), &impacts->struck_colliders);
    }
    if (impacts->struck_colliders.count) crm_list_neighbours(impacts, step, substep_start);
}
