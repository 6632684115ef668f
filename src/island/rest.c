/* Decides which islands sleep: those that have come to rest, and those that the user has put to sleep. */
#include "broadphase/find_pairs.h"
#include "island/sleep_states.h"
#include "island/union_find.h"

static bool clear_states(crm_sleep *sleep, const crm_sleep_groups *islands)
{
    sleep->island_states.count = 0;
    if (!CRM_EXTEND_WITH_ZEROS(sleep->allocator, &sleep->island_states, islands->count + 1)) return false;
    sleep->island_states.items[islands->count] = KEEP_AWAKE;
    return true;
}

/* Returns whether any island is at rest. */
static bool check_bodies(const crm_sleep *sleep, const crm_sleep_groups *islands)
{
    const crm_bodies *const bodies = sleep->bodies;
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++)
        if (bodies->sleep_timer[row].time < CRM_TIME_TO_SLEEP ||
            (bodies->flags[row] & (CRM_BODY_DYNAMIC | CRM_BODY_RUNAWAY | CRM_BODY_CHARACTER)) != CRM_BODY_DYNAMIC)
            *state_of_row(sleep, islands, row) = KEEP_AWAKE;
    for (uint32_t island = 0; island < islands->count; island++)
        if (!sleep->island_states.items[island]) return true;
    return false;
}

/* A non-dynamic body supports an island through a loaded constraint. If it moves, however slowly, it keeps the island
 * awake. */
static void check_constraint(const crm_sleep *sleep, const crm_sleep_groups *islands, uint32_t row_a, uint32_t row_b,
                             bool is_loaded, bool is_driven)
{
    const crm_bodies *const bodies = sleep->bodies;
    uint32_t *const a = state_of_row(sleep, islands, row_a), *const b = state_of_row(sleep, islands, row_b);
    const bool both_dynamic = bodies->flags[row_a] & bodies->flags[row_b] & CRM_BODY_DYNAMIC;
    const uint32_t support = bodies->flags[row_a] & CRM_BODY_DYNAMIC ? row_b : row_a;
    /* Two islands that met during this step are merged in the next, and stay awake until then. */
    const bool keeps_awake = is_driven || (both_dynamic ? a != b : !crm_body_stands_still(bodies, support));
    const uint32_t state = (is_loaded && !both_dynamic ? SUPPORTED : 0u) | (keeps_awake ? KEEP_AWAKE : 0u);
    *a |= state;
    *b |= state;
}

static bool has_surface_velocity(const crm_pairs *pairs, const crm_colliders *colliders, uint32_t pair)
{
    if (!(pairs->flags[pair] & CRM_PAIR_EXTENDED_MATERIAL)) return false;
    const crm_materials of = crm_pair_materials(pairs, colliders, pair);
    return !(vec3_is_zero(of.a->surface_velocity) && vec3_is_zero(of.b->surface_velocity));
}

static bool has_running_motor(const crm_joints *joints, uint32_t joint)
{
    const crm_joint_axis *const axes = joints->settings_pool.items[joints->settings[joint]].axes;
    const uint32_t *const axes_with = crm_layout_of(joints, joint)->axes_with;
    for (uint32_t driven = axes_with[CRM_MOTOR] | axes_with[CRM_SERVO]; driven; driven &= driven - 1)
        if (axes[lowest_bit(driven)].target_velocity != 0) return true;
    return false;
}

static bool may_touch(const crm_pairs *pairs, uint32_t pair)
{
    return (pairs->role[pair] || pairs->contact[pair]) && !(pairs->flags[pair] & CRM_PAIR_SENSOR);
}

/* A vehicle stays awake while it is driven, while a wheel turns, and if it has no collider by which to be woken. */
static void check_vehicle(const crm_sleep *sleep, const crm_sleep_groups *islands, uint32_t row,
                          const crm_vehicle *vehicle)
{
    const crm_colliders *const colliders = sleep->broad->colliders;
    bool is_busy = vehicle->input.throttle != 0 || !crm_wheel_proxy(sleep->bodies, colliders, row);
    const bool is_told_to_sleep = sleep->bodies->flags[row] & CRM_BODY_WANTS_SLEEP;
    CRM_FOR_WHEELS (wheel, sleep->vehicles, vehicle) {
        is_busy |= wheel->drive_torque != 0 ||
                   (!is_told_to_sleep && fabsf(wheel->spin) * CRM_TIME_TO_SLEEP > CRM_SLEEP_DISTANCE);
        const uint32_t ground = crm_ground_row(sleep->bodies, colliders, wheel);
        if (ground)
            check_constraint(sleep, islands, row, ground, wheel->load > 0, !vec3_is_zero(wheel->surface_velocity));
    }
    if (is_busy) *state_of_row(sleep, islands, row) |= KEEP_AWAKE;
}

static const crm_vehicle *vehicle_of(const crm_sleep *sleep, uint32_t row)
{
    const uint32_t slot = crm_vehicle_of_row(sleep->bodies, row);
    return slot ? &sleep->vehicles->all.items[slot] : NULL;
}

static void check_constraints(const crm_sleep *sleep, const crm_sleep_groups *islands)
{
    const crm_pairs *const pairs = &sleep->broad->pairs;
    for (uint32_t pair = 0; pair < pairs->rows.count; pair++)
        if (may_touch(pairs, pair))
            check_constraint(sleep, islands, row_of_collider(sleep, pairs->a[pair]),
                             row_of_collider(sleep, pairs->b[pair]), pairs->flags[pair] & CRM_PAIR_LOADED,
                             has_surface_velocity(pairs, sleep->broad->colliders, pair));
    const crm_joints *const joints = sleep->joints;
    for (uint32_t i = 0; i < joints->active.count; i++) {
        const uint32_t joint = joints->active.items[i];
        const crm_joint_edge *const edges = joints->ends[joint].of;
        check_constraint(sleep, islands, crm_body_row(sleep->bodies, edges[0].body),
                         crm_body_row(sleep->bodies, edges[1].body), crm_layout_of(joints, joint)->row_count > 0,
                         has_running_motor(joints, joint));
    }
    for (uint32_t row = sleep->bodies->first_moving; sleep->vehicles->ids.live_count && row < sleep->bodies->rows.count;
         row++)
        if (vehicle_of(sleep, row)) check_vehicle(sleep, islands, row, vehicle_of(sleep, row));
}

/* A vetoed contact does not join two islands, but an awake one would wake the other at once. So they sleep together or
 * not at all. */
static void check_vetoes(const crm_sleep *sleep, const crm_sleep_groups *islands)
{
    const crm_pairs *const pairs = &sleep->broad->pairs;
    const uint32_t both_dynamic = CRM_PAIR_A_DYNAMIC | CRM_PAIR_B_DYNAMIC;
    CRM_FOR_PAIRS_WITH (pair, pairs, CRM_PAIR_VETOED) {
        uint32_t *const a = state_of_row(sleep, islands, row_of_collider(sleep, pairs->a[pair]));
        uint32_t *const b = state_of_row(sleep, islands, row_of_collider(sleep, pairs->b[pair]));
        if ((pairs->flags[pair] & both_dynamic) == both_dynamic && (*a != SUPPORTED || *b != SUPPORTED))
            *a = *b = KEEP_AWAKE;
    }
}

/* A large body bobs so slowly that it seems at rest at each turning point. So it must stay still for half a period,
 * which is about pi sqrt(size / g). */
static uint32_t state_afloat(const crm_bodies *bodies, uint32_t row, float gravity)
{
    const crm_sleep_timer *const timer = &bodies->sleep_timer[row];
    const float g = gravity * fabsf(bodies->gravity_scale[row]);
    return g > 0 && g * timer->time * timer->time < (float)(CRM_PI * CRM_PI) * timer->size ? KEEP_AWAKE : SUPPORTED;
}

bool crm_sleep_resting_islands(crm_sleep *sleep, const crm_islands *islands, const crm_indices *afloat,
                               const crm_step *step)
{
    sleep->time_since_check += step->dt;
    if (sleep->time_since_check < CRM_SLEEP_CHECK_PERIOD) return true;
    sleep->time_since_check = 0;

    const crm_sleep_groups groups = {islands->island_of.items, islands->island_of.count, islands->islands.count};
    if (!clear_states(sleep, &groups)) return false;
    if (!check_bodies(sleep, &groups)) return true;
    check_constraints(sleep, &groups);
    for (uint32_t i = 0; i < afloat->count; i++)
        *state_of_row(sleep, &groups, afloat->items[i]) |=
            state_afloat(sleep->bodies, afloat->items[i], vec3_length(step->gravity));
    check_vetoes(sleep, &groups);
    return crm_sleep_supported_islands(sleep, &groups);
}

void crm_request_sleep(crm_sleep *sleep, uint32_t row)
{
    crm_bodies *const bodies = sleep->bodies;
    bodies->flags[row] |= CRM_BODY_WANTS_SLEEP;
    bodies->velocity[row] = (crm_motion){0};
    bodies->force_x[row] = bodies->force_y[row] = bodies->force_z[row] = 0;
    bodies->torque_x[row] = bodies->torque_y[row] = bodies->torque_z[row] = 0;
    sleep->has_requests = true;
}

/* 0 unless it is dynamic and awake. */
static uint32_t node_of_slot(const crm_bodies *bodies, uint32_t slot)
{
    const uint32_t row = crm_body_row(bodies, slot);
    return row >= bodies->first_moving && bodies->flags[row] & CRM_BODY_DYNAMIC ? crm_node_of_row(bodies, row) : 0;
}

/* 0 also for a collider that has been destroyed. */
static uint32_t node_of_collider(const crm_sleep *sleep, uint32_t collider)
{
    const crm_colliders *const colliders = sleep->broad->colliders;
    return crm_collider_is_awake(colliders->flags[collider]) ? node_of_slot(sleep->bodies, colliders->body[collider])
                                                             : 0;
}

static bool wants_sleep(const crm_bodies *bodies, uint32_t node)
{
    return node && bodies->flags[crm_row_of_node(bodies, node)] & CRM_BODY_WANTS_SLEEP;
}

/* Drops the pairs that calls since the last step have outdated. If that was not by a change to a body that is to sleep,
 * the other may have lost its support. */
static void drop_changed_pairs(crm_sleep *sleep)
{
    const crm_pairs *const pairs = &sleep->broad->pairs;
    const uint32_t *const flags = sleep->broad->colliders->flags,
                          changed = CRM_COLLIDER_CHANGED | CRM_COLLIDER_REPLACED;
    for (uint32_t pair = pairs->rows.count; pair-- > 0;) {
        const uint32_t sides[] = {pairs->a[pair], pairs->b[pair]};
        if (!((flags[sides[0]] | flags[sides[1]]) & changed)) continue;
        bool is_dropped = (flags[sides[0]] | flags[sides[1]]) & CRM_COLLIDER_REPLACED;
        for (size_t side = 0; side < 2; side++) {
            const uint32_t node = node_of_collider(sleep, sides[side]), other = node_of_collider(sleep, sides[!side]);
            if (!(flags[sides[side]] & changed)) continue;
            is_dropped |= wants_sleep(sleep->bodies, node);
            if (!wants_sleep(sleep->bodies, node) && other && may_touch(pairs, pair))
                sleep->island_states.items[other] = KEEP_AWAKE;
        }
        if (is_dropped) crm_narrow_phase_drop(sleep->narrow, pair);
    }
}

/* Their pairs have been dropped. If the mark stayed, the step would drop those that find_sensors adds too. */
static void unmark_replaced(const crm_colliders *colliders)
{
    for (uint32_t i = 0; i < colliders->dirty.count; i++) {
        uint32_t *const flags = &colliders->flags[colliders->dirty.items[i]];
        if (*flags & CRM_COLLIDER_REPLACED) *flags = (*flags & ~(uint32_t)CRM_COLLIDER_REPLACED) | CRM_COLLIDER_CHANGED;
        crm_note_change(&colliders->changes, colliders->dirty.items[i]);
    }
}

/* The step's own islands are yet to be built, so these are from the last step's pairs. Each is numbered as its root. */
static void join_islands(const crm_sleep *sleep, uint32_t *parent)
{
    const crm_bodies *const bodies = sleep->bodies;
    const crm_pairs *const pairs = &sleep->broad->pairs;
    for (uint32_t node = 0; node < crm_node_count(bodies); node++) parent[node] = node;
    for (uint32_t pair = 0; pair < pairs->rows.count; pair++)
        if (may_touch(pairs, pair))
            crm_join(parent, node_of_collider(sleep, pairs->a[pair]), node_of_collider(sleep, pairs->b[pair]));
    for (uint32_t i = 0; i < sleep->joints->active.count; i++) {
        const crm_joint_edge *const ends = sleep->joints->ends[sleep->joints->active.items[i]].of;
        crm_join(parent, node_of_slot(bodies, ends[0].body), node_of_slot(bodies, ends[1].body));
    }
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++) {
        if (!vehicle_of(sleep, row)) continue;
        CRM_FOR_WHEELS (wheel, sleep->vehicles, vehicle_of(sleep, row))
            crm_join(parent, crm_node_of_row(bodies, row),
                     node_of_slot(bodies, bodies->slot[crm_ground_row(bodies, sleep->broad->colliders, wheel)]));
    }
    for (uint32_t node = 0; node < crm_node_count(bodies); node++) parent[node] = parent[parent[node]];
}

static void choose_requested(const crm_sleep *sleep, const crm_sleep_groups *islands, bool is_allowed)
{
    const crm_bodies *const bodies = sleep->bodies;
    uint32_t *const states = sleep->island_states.items;
    for (uint32_t row = bodies->first_moving; row < bodies->rows.count; row++) {
        const uint32_t flags = bodies->flags[row],
                       kind = flags & (CRM_BODY_DYNAMIC | CRM_BODY_NEVER_SLEEPS | CRM_BODY_CHARACTER);
        /* A body whose timer has just started again moves, or has been pushed. It must not lose that. */
        const bool is_still = flags & CRM_BODY_WANTS_SLEEP || bodies->sleep_timer[row].time > 0;
        *state_of_row(sleep, islands, row) |= states[crm_node_of_row(bodies, row)] |
                                              (flags & CRM_BODY_WANTS_SLEEP ? REQUESTED : 0u) |
                                              (is_allowed && is_still && kind == CRM_BODY_DYNAMIC ? 0u : KEEP_AWAKE);
    }
    check_constraints(sleep, islands);
    for (uint32_t island = 0; island < islands->count; island++)
        states[island] =
            islands->island_of[island] == island && (states[island] & (REQUESTED | KEEP_AWAKE)) == REQUESTED
                ? SUPPORTED
                : KEEP_AWAKE;
}

/* A sleeping collider never looks for pairs, so one that is put to sleep inside a sensor would go unseen. */
static bool find_sensors(crm_sleep *sleep, const crm_step *step)
{
    crm_indices *const list = &sleep->request_scratch;
    const crm_colliders *const colliders = sleep->broad->colliders;
    list->count = 0;
    for (uint32_t i = 0; i < colliders->dirty.count; i++)
        if (seeks_sensors(colliders->flags[colliders->dirty.items[i]]) &&
            !CRM_PUSH(sleep->allocator, list, colliders->dirty.items[i]))
            return false;
    return crm_find_pairs(sleep->broad, &(crm_pair_query){.step = step, .is_for_sensors = true}, list);
}

bool crm_sleep_on_request(crm_sleep *sleep, const crm_step *step, bool is_allowed)
{
    const crm_bodies *const bodies = sleep->bodies;
    const uint32_t count = crm_node_count(bodies);
    if (!CRM_RESERVE(sleep->allocator, &sleep->request_scratch, count)) return false;
    const crm_sleep_groups groups = {sleep->request_scratch.items, count, count};
    if (!clear_states(sleep, &groups)) return false;
    drop_changed_pairs(sleep);
    unmark_replaced(sleep->broad->colliders);
    join_islands(sleep, sleep->request_scratch.items);
    choose_requested(sleep, &groups, is_allowed);
    const uint32_t first_row = bodies->first_moving;
    if (!crm_sleep_supported_islands(sleep, &groups)) return false;
    for (uint32_t row = first_row; row < bodies->rows.count; row++)
        bodies->flags[row] &= ~(uint32_t)CRM_BODY_WANTS_SLEEP;
    /* If memory runs out, the next step comes here again. */
    sleep->has_requests = sleep->broad->options & CRM_COLLIDER_SENSOR && !(step && find_sensors(sleep, step));
    return !(step && sleep->has_requests);
}
