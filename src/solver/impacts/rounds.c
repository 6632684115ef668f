#include "solver/impacts/rounds.h"

#include "core/tuning.h"
#include "solver/impacts/pinches.h"
#include "solver/impacts/struck.h"
#include "solver/impacts/swept.h"

/* Of the impacts that reach a body at one moment, those this much slower than the fastest wait for the next round. A
 * ball that only just touches a struck one must take the impact after it, and not with it. */
#define SLOWER 0.37f /* which is the cosine of no angle that a rack is likely to have */

static bool is_first_for(const crm_impacts *impacts, uint32_t place, const crm_impact_body *body)
{
    const crm_sweep *const sweep = &impacts->sweeps.items[place];
    return crm_is_one_moment(impacts, place, sweep->impact_time - body->first_time,
                             max_float(sweep->impact_speed, impacts->sweeps.items[body->first].impact_speed));
}

/* An impact through joints moves a whole mechanism, which therefore counts as one body here. */
static void find_units(const crm_impacts *impacts, crm_swept *swept)
{
    const crm_mechanisms *const mechanisms = &impacts->solver->joints.mechanisms;
    const crm_bodies *const bodies = impacts->scene->bodies;
    const crm_mechanism *const a = crm_struck_mechanism(mechanisms, bodies, swept->body_a);
    const crm_mechanism *const b = crm_struck_mechanism(mechanisms, bodies, swept->body_b);
    swept->is_jointed = (a || b) && crm_may_go_through_joints(impacts, swept->body_a) &&
                        crm_may_go_through_joints(impacts, swept->body_b);
    swept->unit_a =
        a && swept->is_jointed ? crm_node_of(bodies, mechanisms->bodies.items[a->first_body], true) : swept->body_a;
    swept->unit_b =
        b && swept->is_jointed ? crm_node_of(bodies, mechanisms->bodies.items[b->first_body], true) : swept->body_b;
}

static void start_choosing(const crm_impacts *impacts, uint32_t place)
{
    find_units(impacts, &impacts->swept.items[place]);
    for (size_t side = 0; side < 2; side++) {
        crm_impact_body *const body = crm_unit_at(impacts, place, side);
        body->is_taken = body->is_pinched = false;
        body->first_time = INFINITY;
        body->top_speed = 0;
        body->chosen = body->cluster_index = 0;
    }
}

/* Finds when each body is first struck, and how fast the fastest impact of that moment is. */
static void find_first_moments(const crm_impacts *impacts)
{
    const uint32_t *const due = impacts->due.items, *const end = due + impacts->due.count;
    for (const uint32_t *place = due; place < end; place++) start_choosing(impacts, *place);
    for (const uint32_t *place = due; place < end; place++) {
        const crm_sweep *const sweep = &impacts->sweeps.items[*place];
        for (size_t side = 0; side < 2; side++) {
            crm_impact_body *const body = crm_unit_at(impacts, *place, side);
            if (sweep->impact_time >= body->first_time) continue;
            body->first_time = sweep->impact_time;
            body->first = *place;
        }
    }
    for (const uint32_t *place = due; place < end; place++) {
        for (size_t side = 0; side < 2; side++) {
            crm_impact_body *const body = crm_unit_at(impacts, *place, side);
            if (is_first_for(impacts, *place, body))
                body->top_speed = max_float(body->top_speed, impacts->sweeps.items[*place].impact_speed);
        }
    }
}

/* A ball that lands beside a seam all but touches the next tile's edge too. That is the same touch, and must not share
 * the impulse along its tilted normal. */
static bool repeats(const crm_impacts *impacts, uint32_t place, uint32_t first)
{
    const crm_swept own = impacts->swept.items[place], other = impacts->swept.items[first];
    const uint32_t kinds = impacts->scene->pairs->flags[impacts->pairs.items[place]] & CRM_PAIR_KINDS;
    return place != first && kinds / CRM_SHAPE_KINDS == CRM_SPHERE && own.body_a == other.body_a &&
           own.body_b == other.body_b &&
           vec3_length(vec3_sub(impacts->guards.items[place].normal, impacts->guards.items[first].normal)) <
               CRM_SEAM_SINE;
}

static bool is_ready(const crm_impacts *impacts, uint32_t place)
{
    for (size_t side = 0; side < 2; side++) {
        const crm_impact_body *const body = crm_unit_at(impacts, place, side);
        if (!crm_unit_is_dynamic(impacts, body)) continue;
        if (!is_first_for(impacts, place, body) ||
            impacts->sweeps.items[place].impact_speed < SLOWER * body->top_speed ||
            repeats(impacts, place, body->first))
            return false;
    }
    return true;
}

/* Impacts through joints cannot be solved together, so each body takes one in a round. */
static bool take_bodies(const crm_impacts *impacts, uint32_t place)
{
    if (!impacts->swept.items[place].is_jointed) return true;
    crm_impact_body *const a = crm_unit_at(impacts, place, 0), *const b = crm_unit_at(impacts, place, 1);
    if (a->is_taken || b->is_taken) return false;
    a->is_taken = crm_unit_is_dynamic(impacts, a);
    b->is_taken = crm_unit_is_dynamic(impacts, b);
    return true;
}

static void queue_ready(crm_impacts *impacts)
{
    uint32_t earliest = impacts->due.items[0];
    for (uint32_t i = 0; i < impacts->due.count; i++) {
        const uint32_t place = impacts->due.items[i];
        if (is_ready(impacts, place) && take_bodies(impacts, place)) crm_enqueue(impacts, place);
        if (impacts->sweeps.items[place].impact_time < impacts->sweeps.items[earliest].impact_time) earliest = place;
    }
    /* Impacts can wait for each other in a ring. */
    if (impacts->queue.count == 0) crm_enqueue(impacts, earliest);
}

static bool is_jointed(const crm_impacts *impacts, uint32_t place) { return impacts->swept.items[place].is_jointed; }

static bool shares_a_body(const crm_impacts *impacts, uint32_t place)
{
    return crm_unit_at(impacts, place, 0)->chosen > 1 || crm_unit_at(impacts, place, 1)->chosen > 1;
}

/* Moves those that pass the test to the end of the queue's first `count`, and returns how many others there are. */
static uint32_t set_aside(const crm_impacts *impacts, uint32_t count, bool (*test)(const crm_impacts *, uint32_t))
{
    uint32_t *const queue = impacts->queue.items;
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t place = queue[i];
        if (!test(impacts, place)) continue;
        queue[i] = queue[--count];
        queue[count] = place;
    }
    return count;
}

/* Union-find, with path halving. */
static uint32_t root_of(crm_cluster_body *bodies, uint32_t index)
{
    while (bodies[index].cluster != index) index = bodies[index].cluster = bodies[bodies[index].cluster].cluster;
    return index;
}

static bool form_clusters(crm_impacts *impacts, const crm_sweep_job *job, crm_clusters *clusters)
{
    const size_t most = 2 * (size_t)clusters->place_count + 1;
    if (!(CRM_RESERVE(impacts->allocator, &impacts->cluster_bodies, most) &&
          CRM_RESERVE(impacts->allocator, &impacts->clusters, most) &&
          CRM_RESERVE(impacts->allocator, &impacts->cluster_ends, 2 * (size_t)impacts->pairs.count) &&
          CRM_RESERVE(impacts->allocator, &impacts->cluster_lines,
                      impacts->kernels->cluster_bytes(job, clusters) / sizeof(crm_cache_line) + 1)))
        return false;
    crm_cluster_body *const bodies = impacts->cluster_bodies.items;
    uint32_t count = 1;
    bodies[0] = (crm_cluster_body){0};
    for (uint32_t i = 0; i < clusters->place_count; i++) {
        const uint32_t place = clusters->places[i];
        uint32_t *const ends = impacts->cluster_ends.items + 2 * (size_t)place;
        for (size_t side = 0; side < 2; side++) {
            crm_impact_body *const body = crm_unit_at(impacts, place, side);
            if (crm_unit_is_dynamic(impacts, body) && !body->cluster_index) {
                const uint32_t row = crm_row_of_node(impacts->scene->bodies, (uint32_t)(body - impacts->bodies.items));
                bodies[count] = (crm_cluster_body){
                    .impact_count = (float)body->chosen, .time = body->first_time, .row = row, .cluster = count};
                body->cluster_index = count++;
            }
            ends[side] = body->cluster_index;
        }
        const uint32_t a = root_of(bodies, ends[0]), b = root_of(bodies, ends[1]);
        if (a && b) bodies[max_u32(a, b)].cluster = min_u32(a, b);
    }
    for (uint32_t i = 0; i < count; i++) bodies[i].cluster = root_of(bodies, i);
    memset(impacts->clusters.items, 0, count * sizeof *impacts->clusters.items);
    *clusters = (crm_clusters){clusters->places,
                               impacts->cluster_ends.items,
                               bodies,
                               impacts->clusters.items,
                               clusters->place_count,
                               count,
                               impacts->cluster_lines.items};
    return true;
}

crm_round crm_choose_round(crm_impacts *impacts, const crm_sweep_job *job)
{
    for (uint32_t i = 0; i < impacts->collapsed.count; i++) start_choosing(impacts, impacts->collapsed.items[i]);
    find_first_moments(impacts);
    queue_ready(impacts);
    if (impacts->collapsed.count) crm_join_pinches(impacts, job);
    const uint32_t free_count = set_aside(impacts, impacts->queue.count, is_jointed);
    for (uint32_t i = 0; i < free_count; i++)
        for (size_t side = 0; side < 2; side++) crm_unit_at(impacts, impacts->queue.items[i], side)->chosen++;
    impacts->bodies.items[0].chosen = 0;

    const uint32_t lone_count = set_aside(impacts, free_count, shares_a_body);
    crm_round round = {
        lone_count, free_count, {.places = impacts->queue.items + lone_count, .place_count = free_count - lone_count}};
    if (round.clusters.place_count && !form_clusters(impacts, job, &round.clusters)) {
        round.clusters.place_count = 0;
        impacts->lacked_memory = true;
    }
    return round;
}
