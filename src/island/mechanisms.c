/* Finding mechanisms, peeling their trees, and ordering their cores. */
#include "island/mechanisms.h"

#include "core/assert.h"
#include "core/hash.h"
#include "core/tuning.h"

#include <string.h>

/* A joint's `stage` until it has its place in the order. An anchor's node until the bodies have been counted. */
static const uint32_t UNPLACED = UINT32_MAX;

/* A strip's bodies are a multiple of this, which fills lanes and leaves room for a few strips in a core's cache. */
enum { STRIP_BODIES = 128 };

/* Two prototypes with one hash only miss some of their instances. */
enum { PROTOTYPE_HASHES = 256 };

void crm_mechanisms_free(crm_mechanisms *mechanisms)
{
    const carom_allocator *const allocator = mechanisms->allocator;
    CRM_FREE(allocator, &mechanisms->all);
    CRM_FREE(allocator, &mechanisms->bodies);
    CRM_FREE(allocator, &mechanisms->joints);
    CRM_FREE(allocator, &mechanisms->strips);
    CRM_FREE(allocator, &mechanisms->index_of_body);
    CRM_FREE(allocator, &mechanisms->prototypes);
    CRM_FREE(allocator, &mechanisms->index_of_joint);
    CRM_FREE(allocator, &mechanisms->unordered);
    CRM_FREE(allocator, &mechanisms->peeled);
    CRM_FREE(allocator, &mechanisms->colour_sets);
    CRM_FREE(allocator, &mechanisms->queue);
}

void crm_mechanisms_clear(crm_mechanisms *mechanisms)
{
    for (uint32_t i = 0; i < mechanisms->bodies.count; i++)
        mechanisms->index_of_body.items[mechanisms->bodies.items[i]] = 0;
    mechanisms->all.count = mechanisms->bodies.count = mechanisms->joints.count = mechanisms->strips.count = 0;
    mechanisms->prototypes.count = 0;
}

const crm_mechanism *crm_mechanism_of(const crm_mechanisms *mechanisms, uint32_t slot)
{
    if (!crm_is_in_mechanism(mechanisms, slot)) return NULL;
    const crm_mechanism *first = mechanisms->all.items;
    for (uint32_t count = mechanisms->all.count; count > 1; count -= count / 2)
        if (first[count / 2].first_body < mechanisms->index_of_body.items[slot]) first += count / 2;
    return first;
}

/* One mechanism in the making. There is room for it in every array. */
typedef struct planner {
    crm_mechanisms *in;
    const crm_joints *joints;
    const crm_bodies *bodies;
    crm_mechanism mechanism;
    crm_mechanism_joint *unordered, *ordered;
    crm_peeled_body *peeled;
    uint32_t placed_count;
} planner;

static bool is_dynamic(const crm_bodies *bodies, uint32_t slot)
{
    return bodies->flags[crm_body_row(bodies, slot)] & CRM_BODY_DYNAMIC;
}

static uint32_t first_edge_of(const planner *plan, uint32_t body)
{
    return plan->bodies
        ->first_joint[crm_body_row(plan->bodies, plan->in->bodies.items[plan->mechanism.first_body + body])];
}

/* Returns the body's node, and adds it if it is new. */
static uint32_t node_of(planner *plan, uint32_t slot)
{
    uint32_t *const index = &plan->in->index_of_body.items[slot];
    if (!*index) {
        plan->peeled[plan->mechanism.body_count] = (crm_peeled_body){.node = plan->mechanism.body_count};
        plan->mechanism.body_count++;
        plan->in->bodies.items[plan->in->bodies.count++] = slot;
        *index = plan->in->bodies.count;
    }
    CRM_ASSERT(*index > plan->mechanism.first_body);
    return *index - 1 - plan->mechanism.first_body;
}

/* Breadth first. A joint is taken from the earlier of its bodies. */
static void gather(planner *plan, uint32_t first_slot)
{
    const crm_joints *const joints = plan->joints;
    for (uint32_t body = node_of(plan, first_slot); body < plan->mechanism.body_count; body++) {
        for (uint32_t edge = first_edge_of(plan, body); edge; edge = crm_edge(joints, edge)->next) {
            if (!crm_joint_is_solved(joints, edge / 2)) continue;
            const uint32_t slot = crm_edge(joints, edge ^ 1)->body;
            const uint32_t other = is_dynamic(plan->bodies, slot) ? node_of(plan, slot) : UNPLACED;
            if (other > body) {
                crm_mechanism_joint *const joint = &plan->unordered[plan->mechanism.joint_count];
                *joint = (crm_mechanism_joint){.joint = edge / 2, .stage = UNPLACED};
                joint->bodies[edge % 2] = body;
                joint->bodies[1 - edge % 2] = other;
                plan->in->index_of_joint.items[edge / 2] = plan->mechanism.joint_count++;
            }
            plan->peeled[body].degree++;
            plan->peeled[body].joints ^= plan->in->index_of_joint.items[edge / 2];
        }
    }
    for (uint32_t i = 0; i < plan->mechanism.joint_count; i++)
        for (size_t side = 0; side < 2; side++)
            if (plan->unordered[i].bodies[side] == UNPLACED)
                plan->unordered[i].bodies[side] = plan->mechanism.body_count + plan->mechanism.anchor_count++;
}

/* Folds `child`, which is a body with no other joint or an anchor, into the joint's other body. Returns that one. */
static uint32_t eliminate(planner *plan, uint32_t index, uint32_t child)
{
    crm_mechanism *const mechanism = &plan->mechanism;
    crm_mechanism_joint *const joint = &plan->unordered[index];
    joint->b_is_child = joint->bodies[1] == child;
    const uint32_t parent_body = joint->bodies[!joint->b_is_child];
    crm_peeled_body *const parent = &plan->peeled[parent_body], anchor = {.node = child, .degree = 1};
    crm_peeled_body *const leaf = child < mechanism->body_count ? &plan->peeled[child] : &anchor;
    CRM_ASSERT(leaf->degree == 1 && joint->stage == UNPLACED);
    joint->inputs[0] = leaf->node;
    joint->inputs[1] = parent->node;
    joint->stage = max_u32(leaf->next_stage, parent->next_stage);

    leaf->degree--;
    parent->degree--;
    parent->joints ^= index;
    parent->node = mechanism->body_count + mechanism->anchor_count + plan->placed_count;
    parent->next_stage = joint->stage + 1;
    mechanism->tree_stages = max_u32(mechanism->tree_stages, parent->next_stage);
    plan->ordered[plan->placed_count++] = *joint;
    return parent_body;
}

static void peel(planner *plan)
{
    const uint32_t body_count = plan->mechanism.body_count;
    for (uint32_t i = 0; i < plan->mechanism.joint_count; i++) {
        const uint32_t last = max_u32(plan->unordered[i].bodies[0], plan->unordered[i].bodies[1]);
        if (last >= body_count) eliminate(plan, i, last);
    }
    uint32_t *const queue = plan->in->queue.items, end = 0;
    for (uint32_t body = 0; body < body_count; body++)
        if (plan->peeled[body].degree == 1) queue[end++] = body;
    for (uint32_t i = 0; i < end; i++) {
        if (plan->peeled[queue[i]].degree == 0) continue; /* the root */
        const uint32_t parent = eliminate(plan, plan->peeled[queue[i]].joints, queue[i]);
        if (plan->peeled[parent].degree == 1) queue[end++] = parent;
    }
    plan->mechanism.tree_count = plan->placed_count;
}

/* Lists the core's joints breadth first from `start`, and returns the last body that it reaches. */
static uint32_t search_core(planner *plan, uint32_t start, uint32_t visit)
{
    uint32_t *const queue = plan->in->queue.items, end = 0;
    plan->placed_count = plan->mechanism.tree_count;
    plan->peeled[queue[end++] = start].visit = visit;
    for (uint32_t i = 0; i < end; i++) {
        for (uint32_t edge = first_edge_of(plan, queue[i]); edge; edge = crm_edge(plan->joints, edge)->next) {
            if (!crm_joint_is_solved(plan->joints, edge / 2)) continue;
            crm_mechanism_joint *const joint = &plan->unordered[plan->in->index_of_joint.items[edge / 2]];
            if (joint->stage != UNPLACED || joint->band_end == visit) continue;
            joint->band_end = visit;
            plan->ordered[plan->placed_count++] = *joint;
            const uint32_t other = joint->bodies[1 - edge % 2];
            if (plan->peeled[other].visit != visit) plan->peeled[queue[end++] = other].visit = visit;
        }
    }
    return queue[end - 1];
}

static uint32_t rows_of(const planner *plan, const crm_mechanism_joint *joint)
{
    return crm_layout_of(plan->joints, joint->joint)->row_count;
}

/* Returns the size of the band. */
static uint64_t order_core(planner *plan)
{
    uint32_t start = 0;
    while (plan->peeled[start].degree == 0) start++;
    search_core(plan, search_core(plan, start, 1), 2); /* from one end, the levels are narrowest */

    crm_mechanism_joint *const core = plan->ordered + plan->mechanism.tree_count;
    const uint32_t count = plan->mechanism.joint_count - plan->mechanism.tree_count;
    for (uint32_t i = 0; i < count; i++)
        plan->peeled[core[i].bodies[0]].last_joint = plan->peeled[core[i].bodies[1]].last_joint = i + 1;
    uint64_t band_size = 0, rows_in_band = 0;
    for (uint32_t i = 0, end = 0; i < count; i++) {
        for (size_t side = 0; side < 2; side++) {
            core[i].inputs[side] = plan->peeled[core[i].bodies[side]].node;
            while (end < plan->peeled[core[i].bodies[side]].last_joint) rows_in_band += rows_of(plan, &core[end++]);
        }
        core[i].band_end = end;
        plan->mechanism.core_rows += rows_of(plan, &core[i]);
        for (uint32_t row = rows_of(plan, &core[i]); row > 0; row--) band_size += --rows_in_band;
    }
    return band_size;
}

/* Gives those joints new colours. Their bodies are all from `first_body` up to `end_body`. */
static void colour(planner *plan, uint32_t first, uint32_t end, uint32_t first_body, uint32_t end_body)
{
    crm_mechanism *const mechanism = &plan->mechanism;
    crm_colour_set *const sets = plan->in->colour_sets.items;
    const uint32_t first_colour = mechanism->core_colours;
    memset(sets, 0, (end_body - first_body + 1) * sizeof *sets);
    for (crm_mechanism_joint *joint = plan->ordered + first; joint < plan->ordered + end; joint++) {
        const uint32_t a = joint->bodies[0], b = joint->bodies[1];
        joint->stage = first_colour + crm_take_colour(sets, a < end_body ? a - first_body + 1 : 0,
                                                      b < end_body ? b - first_body + 1 : 0);
        mechanism->core_colours = max_u32(mechanism->core_colours, joint->stage + 1);
    }
}

static void cut_into_strips(planner *plan)
{
    crm_mechanism *const mechanism = &plan->mechanism;
    const uint32_t body_count = mechanism->body_count;
    mechanism->first_strip = plan->in->strips.count;
    for (uint32_t end_body = 0, reached = 0, end = 0; end_body < body_count; mechanism->strip_count++) {
        const uint32_t first_body = end_body, first = end;
        end_body = min_u32((max_u32(reached, end_body) / STRIP_BODIES + 1) * STRIP_BODIES, body_count);
        for (; end < mechanism->joint_count; end++) {
            const uint32_t *const bodies = plan->ordered[end].bodies, later = max_u32(bodies[0], bodies[1]);
            if (min_u32(bodies[0], bodies[1]) >= end_body) break;
            if (later < body_count) reached = max_u32(reached, later);
        }
        colour(plan, first, end, first_body, max_u32(reached + 1, end_body));
        plan->in->strips.items[plan->in->strips.count++] = (crm_mechanism_strip){end_body, mechanism->core_colours};
    }
}

/* An iterated mechanism is all core, in the order in which it was found. */
static void give_up_elimination(planner *plan)
{
    plan->mechanism.is_iterated = true;
    plan->mechanism.tree_count = plan->mechanism.tree_stages = plan->mechanism.core_rows = 0;
    for (uint32_t i = 0; i < plan->mechanism.joint_count; i++) {
        const uint32_t *const bodies = plan->unordered[i].bodies;
        plan->ordered[i] = (crm_mechanism_joint){
            .joint = plan->unordered[i].joint, .bodies = {bodies[0], bodies[1]}, .inputs = {bodies[0], bodies[1]}};
    }
    cut_into_strips(plan);
}

/* A joint's bodies, and which is the child, settle its inputs. */
static bool is_instance_of(const planner *plan, const crm_mechanism *prototype)
{
    const crm_mechanism_joint *const own = plan->ordered, *const theirs =
                                                              plan->in->joints.items + prototype->first_joint;
    if (prototype->joint_count != plan->mechanism.joint_count || prototype->body_count != plan->mechanism.body_count)
        return false;
    for (uint32_t i = 0; i < prototype->joint_count; i++)
        if (own[i].bodies[0] != theirs[i].bodies[0] || own[i].bodies[1] != theirs[i].bodies[1] ||
            own[i].b_is_child != theirs[i].b_is_child ||
            plan->joints->layout[own[i].joint] != plan->joints->layout[theirs[i].joint])
            return false;
    return true;
}

static uint32_t find_prototype(const planner *plan)
{
    uint64_t hash = 0;
    for (const crm_mechanism_joint *joint = plan->ordered; joint < plan->ordered + plan->mechanism.joint_count; joint++)
        hash = crm_hash_word(hash, (uint64_t)joint->bodies[0] << 40 ^ (uint64_t)joint->bodies[1] << 16 ^
                                       plan->joints->layout[joint->joint]);
    uint32_t *const latest = &plan->in->prototypes.items[(hash >> 32) % PROTOTYPE_HASHES];
    if (!*latest || !is_instance_of(plan, &plan->in->all.items[*latest - 1])) *latest = plan->in->all.count + 1;
    return *latest - 1;
}

static void add_mechanism(crm_mechanisms *mechanisms, const crm_joints *joints, const crm_bodies *bodies, uint32_t slot)
{
    planner plan = {.in = mechanisms,
                    .joints = joints,
                    .bodies = bodies,
                    .mechanism = {.first_body = mechanisms->bodies.count, .first_joint = mechanisms->joints.count},
                    .unordered = mechanisms->unordered.items,
                    .ordered = mechanisms->joints.items + mechanisms->joints.count,
                    .peeled = mechanisms->peeled.items};
    gather(&plan, slot);
    peel(&plan);
    const bool is_tree = plan.mechanism.tree_count == plan.mechanism.joint_count;
    plan.mechanism.prototype = is_tree ? find_prototype(&plan) : mechanisms->all.count;
    if (!is_tree) {
        const uint64_t band_size = order_core(&plan);
        if (band_size > (uint64_t)plan.mechanism.core_rows * CRM_MAX_MEAN_BANDWIDTH || band_size > INT32_MAX) {
            give_up_elimination(&plan);
        } else {
            plan.mechanism.band_size = (uint32_t)band_size;
            colour(&plan, plan.mechanism.tree_count, plan.mechanism.joint_count, 0, plan.mechanism.body_count);
        }
    }
    mechanisms->joints.count += plan.mechanism.joint_count;
    mechanisms->all.items[mechanisms->all.count++] = plan.mechanism;
}

static bool reserve(crm_mechanisms *mechanisms, const crm_joints *joints, const crm_bodies *bodies, size_t count)
{
    const carom_allocator *const allocator = mechanisms->allocator;
    return CRM_RESERVE(allocator, &mechanisms->all, mechanisms->all.count + count) &&
           CRM_RESERVE(allocator, &mechanisms->bodies, mechanisms->bodies.count + 2 * count) &&
           CRM_RESERVE(allocator, &mechanisms->joints, mechanisms->joints.count + count) &&
           CRM_RESERVE(allocator, &mechanisms->strips, mechanisms->strips.count + count) &&
           CRM_EXTEND_WITH_ZEROS(allocator, &mechanisms->index_of_body, bodies->ids.slots.count) &&
           CRM_EXTEND_WITH_ZEROS(allocator, &mechanisms->prototypes, PROTOTYPE_HASHES) &&
           CRM_RESERVE(allocator, &mechanisms->index_of_joint, joints->rows.count) &&
           CRM_RESERVE(allocator, &mechanisms->unordered, count) &&
           CRM_RESERVE(allocator, &mechanisms->peeled, count + 1) &&
           CRM_RESERVE(allocator, &mechanisms->colour_sets, count + 2) &&
           CRM_RESERVE(allocator, &mechanisms->queue, count + 1);
}

bool crm_mechanisms_add(crm_mechanisms *mechanisms, const crm_joints *joints, const crm_bodies *bodies,
                        uint32_t first_active)
{
    if (first_active == joints->active.count) return true;
    if (!reserve(mechanisms, joints, bodies, joints->active.count - first_active)) return false;
    for (uint32_t i = first_active; i < joints->active.count; i++) {
        const uint32_t joint = joints->active.items[i];
        const crm_joint_edge *const edges = joints->ends[joint].of;
        const uint32_t slot = edges[!is_dynamic(bodies, edges[0].body)].body;
        if (crm_joint_is_solved(joints, joint) && !mechanisms->index_of_body.items[slot])
            add_mechanism(mechanisms, joints, bodies, slot);
    }
    return true;
}
