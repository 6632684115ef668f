/* Validates the last step's islands, groups, constraint graph and mechanisms. No other file of the validator reads
 * them.
 *
 * They name bodies by node, which follows from a body's row during the step. Rows and pairs move at the step's end if a
 * body slept, woke or ran away. Bodies' and joints' slots and contacts' indices stay, so those identify a constraint.
 */
#include "validate/checks.h"

typedef struct graph_walk {
    const carom_world *world;
    bool rows_are_unmoved;
    uint32_t
        planned_count;    /* the graph's first constraints; the rest were added in mid step, after islands were built */
    uint32_t *last_batch; /* by node: the last batch that held it, plus one */
    uint32_t *contact_uses;
} graph_walk;

/* Every node is in one island and in that island's group, and both count their bodies. */
static bool validate_islands(crm_validator *validator)
{
    const crm_islands *const islands = &validator->world->solver.islands;
    const crm_groups *const groups = &validator->world->solver.groups;
    crm_fault *const fault = validator->fault;
    uint32_t *const island_sizes =
        crm_validator_zeros(validator, (size_t)islands->islands.count + groups->groups.count);
    uint32_t *const group_sizes = island_sizes + islands->islands.count;
    for (uint32_t node = 1; node < groups->partition_of.count; node++) {
        if (groups->partition_of.items[node] >= groups->partitions.count ||
            crm_group_of(groups, node) >= groups->groups.count)
            return crm_fault_set(fault, "node %u is in no group", node);
        group_sizes[crm_group_of(groups, node)]++;
        if (node >= islands->island_of.count) continue; /* it woke in mid step */
        const uint32_t island = islands->island_of.items[node];
        if (island >= islands->islands.count) return crm_fault_set(fault, "node %u is in no island", node);
        if (islands->islands.items[island].group != crm_group_of(groups, node))
            return crm_fault_set(fault, "node %u is not in its island's group", node);
        island_sizes[island]++;
    }
    for (uint32_t island = 0; island < islands->islands.count; island++)
        if (island_sizes[island] != islands->islands.items[island].body_count)
            return crm_fault_set(fault, "island %u miscounts its bodies", island);
    for (uint32_t group = 0; group < groups->groups.count; group++)
        if (group_sizes[group] != groups->groups.items[group].body_count)
            return crm_fault_set(fault, "group %u miscounts its bodies", group);
    return true;
}

static uint32_t node_of_slot(const crm_bodies *bodies, uint32_t slot)
{
    return crm_node_of(bodies, slot, bodies->flags[crm_body_row(bodies, slot)] & CRM_BODY_DYNAMIC);
}

/* Whether the constraint has the bodies of its pair. */
static bool matches_pair(const carom_world *world, const crm_constraint *constraint)
{
    const crm_pairs *const pairs = &world->broad.pairs;
    const uint32_t item = constraint->item;
    if (item >= pairs->rows.count || pairs->contact[item] != constraint->contact) return false;
    const uint32_t a = world->colliders.body[pairs->a[item]];
    const uint32_t b = world->colliders.body[pairs->b[item]];
    return constraint->a == node_of_slot(&world->bodies, a) && constraint->b == node_of_slot(&world->bodies, b);
}

/* Says what is wrong with one constraint of a batch, or returns NULL. Counts it, too. */
static const char *visit_constraint(const graph_walk *walk, uint32_t list, uint32_t batch, uint32_t index)
{
    const crm_solver *const solver = &walk->world->solver;
    const crm_constraint *const constraint = &solver->graph.constraints.items[index];
    const uint32_t a = constraint->a, b = constraint->b, *const island_of = solver->islands.island_of.items;
    if (a == b || max_u32(a, b) >= solver->groups.partition_of.count) return "has a bad node";
    if (walk->last_batch[a] == batch + 1 || walk->last_batch[b] == batch + 1)
        return "shares a dynamic body with another of its batch";
    walk->last_batch[a] = walk->last_batch[b] = batch + 1;
    walk->last_batch[0] = 0;

    if (a && b && index < walk->planned_count &&
        (max_u32(a, b) >= solver->islands.island_of.count || island_of[a] != island_of[b]))
        return "spans two islands";
    if (a && b && crm_group_of(&solver->groups, a) != crm_group_of(&solver->groups, b)) return "spans two groups";
    const uint32_t root = solver->groups.groups.items[crm_group_of(&solver->groups, max_u32(a, b))].first_partition;
    if ((constraint->flags & CRM_CONSTRAINT_ITERATED
             ? root
             : crm_partition_of_constraint(&solver->groups, *constraint)) != list / CRM_CONSTRAINT_SETS)
        return "is in the wrong partition";
    if (constraint->type != solver->graph.batches.items[batch].type) return "is not of its batch's type";

    if (constraint->contact == 0 || constraint->contact >= walk->world->pool.contacts.count) return "has no contact";
    if (walk->contact_uses[constraint->contact]++) return "is in the graph twice";
    return !walk->rows_are_unmoved || matches_pair(walk->world, constraint) ? NULL : "disagrees with its pair";
}

/* Follows the lists as the solver does. A cycle fails, as it visits a constraint twice. */
static bool validate_batches(const graph_walk *walk, crm_fault *fault)
{
    const crm_constraint_graph *const graph = &walk->world->solver.graph;
    for (uint32_t list = 0; list < graph->lists.count; list++) {
        for (uint32_t next = graph->lists.items[list].first; next; next = graph->batches.items[next - 1].next) {
            if (next > graph->batches.count) return crm_fault_set(fault, "batch list %u is broken", list);
            const uint32_t batch = next - 1, first = graph->batches.items[batch].first,
                           count = graph->batches.items[batch].count;
            if (count == 0 || (uint64_t)first + count > graph->constraints.count)
                return crm_fault_set(fault, "batch %u has a bad range of constraints", batch);
            for (uint32_t index = first; index < first + count; index++) {
                const char *const problem = visit_constraint(walk, list, batch, index);
                if (problem) return crm_fault_set(fault, "constraint %u, in batch %u, %s", index, batch, problem);
            }
        }
    }
    return true;
}

/* The graph may hold more than these: the contacts of bodies that slept or ran away. */
static bool validate_coverage(const graph_walk *walk, crm_fault *fault)
{
    const crm_pairs *const pairs = &walk->world->broad.pairs;
    for (uint32_t pair = 0; pair < pairs->rows.count; pair++)
        if (pairs->contact[pair] && !(pairs->flags[pair] & CRM_PAIR_FOLLOWS) &&
            !walk->contact_uses[pairs->contact[pair]])
            return crm_fault_set(fault, "contact %u is in no batch", pairs->contact[pair]);
    return true;
}

static crm_joint_lane lane_at(const crm_joint_system *system, uint32_t index, size_t width)
{
    const uint32_t *const words = system->lanes + crm_first_word_of_lane(index, width);
    crm_joint_lane lane;
    for (size_t word = 0; word < CRM_LANE_WORDS; word++)
        memcpy((char *)&lane + word * sizeof *words, &words[word * width], sizeof *words);
    return lane;
}

/* Every joint that acts is in one lane of one system, between the nodes of its own two bodies. No two joints of a
 * bundle's stage share a node. */
static bool validate_mechanisms(crm_validator *validator)
{
    const crm_joints *const joints = &validator->world->joints;
    const crm_joint_systems *const systems = &validator->world->solver.joints.systems;
    if (!joints->is_planned) return true; /* the next step starts afresh */
    uint32_t *const uses = crm_validator_zeros(validator, joints->rows.count);
    for (uint32_t index = 0; index < systems->all.count; index++) {
        const crm_joint_system system = crm_system_at(systems, index, (crm_substep){0}, 0);
        crm_joint_lane first[CRM_MAX_LANES] = {0};
        for (uint32_t i = 0; i < system.bundle_count * systems->lane_count; i++) {
            crm_joint_lane *const lane = &first[i % systems->lane_count];
            *lane = lane_at(&system, i, systems->lane_count);
            const uint32_t other_lanes = system.bundles[i / systems->lane_count].other_lanes;
            if (other_lanes >> (lane - first) & 1) continue;
            if (lane > first && lane->joint == lane[-1].joint) continue; /* an idle lane */
            if (lane->joint >= joints->rows.count || !crm_joint_is_solved(joints, lane->joint) || uses[lane->joint]++)
                return crm_fault_set(validator->fault, "joint %u should not be in system %u", lane->joint, index);
            for (size_t side = 0; side < 2; side++) {
                const uint32_t body = joints->ends[lane->joint].of[side].body;
                if (lane->slots[side] != body ||
                    system.slots[lane->bodies[side] / crm_link_bytes(system.is_iterated)] != body)
                    return crm_fault_set(validator->fault, "joint %u has another body in its system", lane->joint);
                for (const crm_joint_lane *other = first; other < lane; other++)
                    if (!(other_lanes >> (other - first) & 1) &&
                        (other->bodies[0] == lane->bodies[side] || other->bodies[1] == lane->bodies[side]))
                        return crm_fault_set(validator->fault, "joint %u shares a body within its bundle", lane->joint);
            }
        }
    }
    for (uint32_t i = 0; i < joints->active.count; i++)
        if (crm_joint_is_solved(joints, joints->active.items[i]) && !uses[joints->active.items[i]])
            return crm_fault_set(validator->fault, "joint %u is in no system", joints->active.items[i]);
    return true;
}

bool crm_validate_solver(crm_validator *validator)
{
    if (!validate_islands(validator)) return false;
    const carom_world *const world = validator->world;
    const crm_islands *const islands = &world->solver.islands;
    const size_t node_count = world->solver.groups.partition_of.count, contact_count = world->pool.contacts.count;
    graph_walk walk = {.world = world,
                       .rows_are_unmoved =
                           world->sleep.woken.count == 0 && crm_node_count(&world->bodies) == node_count};
    for (uint32_t island = 0; island < islands->islands.count; island++)
        walk.planned_count += islands->islands.items[island].constraint_count -
                              islands->islands.items[island].joint_count - islands->islands.items[island].wheel_count;
    walk.last_batch = crm_validator_zeros(validator, node_count + contact_count);
    walk.contact_uses = walk.last_batch + node_count;
    return validate_batches(&walk, validator->fault) && validate_coverage(&walk, validator->fault) &&
           validate_mechanisms(validator);
}
