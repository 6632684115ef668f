#include "island/stiffness.h"

#include "core/assert.h"
#include "core/tuning.h"
#include "island/union_find.h"

static bool is_link(const crm_bodies *bodies, uint32_t node)
{
    return node && bodies->first_joint[crm_row_of_node(bodies, node)];
}

/* The node whose sums take a constraint: a jointed body if it has one. */
static uint32_t owner_of(const crm_bodies *bodies, bool has_joints, crm_constraint constraint)
{
    const uint32_t first = min_u32(constraint.a, constraint.b);
    return has_joints && is_link(bodies, first) ? first : max_u32(constraint.a, constraint.b);
}

/* Parents come first, so their root is known by then. */
static void sum_stacks(const crm_islands *islands)
{
    crm_stack *const stacks = islands->stacks.items;
    for (uint32_t node = 1; node < islands->stacks.count; node++) {
        const uint32_t parent = islands->island_of.items[node];
        if (parent == node) continue;
        const crm_stack own = stacks[node];
        crm_stack *const sums = &stacks[stacks[node].root = stacks[parent].root];
        sums->body_count++;
        sums->contact_count += own.contact_count;
        sums->support_count += own.support_count;
        sums->footing_count += own.footing_count;
        sums->measured_count += own.measured_count;
        sums->max_estimate = max_float(sums->max_estimate, own.max_estimate);
        sums->max_strain = max_float(sums->max_strain, own.max_strain);
    }
}

typedef struct stack_job {
    crm_islands *islands;
    const crm_bodies *bodies;
    const crm_constraint *constraints;
    uint32_t count, contact_count;
    bool has_joints, has_borne_excess;
    uint32_t *last_crossing; /* by range: a list like `last_loose`, of the supports that leave the range */
} stack_job;

static void join_block(uint32_t *parent, const crm_constraint *constraints, const uint32_t *list, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) crm_join(parent, constraints[list[i]].a, constraints[list[i]].b);
}

/* Each worker reads every constraint, and takes those whose owner is in its range of nodes. Neither sums nor sets
 * depend on the order, so the ranges do not show in the result. */
static void sum_range(const void *context, crm_chunk range)
{
    const stack_job job = *(const stack_job *)context;
    crm_stack *const stacks = job.islands->stacks.items;
    uint32_t *const parent = job.islands->island_of.items, *const previous = job.islands->loose.items;
    enum { BLOCK = 128 };
    uint32_t last_loose = 0, last_crossing = 0, supports[BLOCK], support_count = 0;
    for (uint32_t node = range.first; node < range.end; node++)
        stacks[node] = (crm_stack){.root = node, .body_count = 1};
    for (uint32_t i = 0; i < job.count; i++) {
        const crm_constraint *const constraint = &job.constraints[i];
        const uint32_t owner = owner_of(job.bodies, job.has_joints, *constraint),
                       other = min_u32(constraint->a, constraint->b);
        if (owner - range.first >= range.end - range.first) continue;
        const bool is_contact = i < job.contact_count, is_support = constraint->flags & CRM_CONSTRAINT_SUPPORT,
                   is_measured = constraint->flags & CRM_CONSTRAINT_MEASURED;
        if (!is_contact && constraint->contact) continue; /* it is listed twice */
        crm_stack *const sums = &stacks[owner];
        sums->contact_count += is_contact;
        sums->measured_count += is_measured;
        sums->max_estimate = max_float(sums->max_estimate, is_measured ? 0 : constraint->strain);
        sums->max_strain = max_float(sums->max_strain, constraint->strain);
        /* Which kind a constraint is cannot be predicted, so these have no branches. */
        const bool is_on_link = job.has_joints && is_link(job.bodies, owner);
        const uint32_t is_mutual = other != 0, joins = is_mutual & is_support & !is_on_link,
                       is_loose = is_mutual ^ joins, is_inside = other >= range.first;
        sums->footing_count |= is_support & !is_mutual;
        sums->support_count += joins;
        previous[i] = last_loose;
        last_loose += (i + 1 - last_loose) & (0 - is_loose);
        if (joins & !is_inside) {
            previous[i] = last_crossing;
            last_crossing = i + 1;
        }
        supports[support_count] = i;
        support_count += joins & is_inside;
        if (support_count < BLOCK) continue;
        join_block(parent, job.constraints, supports, support_count);
        support_count = 0;
    }
    join_block(parent, job.constraints, supports, support_count);
    job.islands->last_loose[range.index] = last_loose;
    job.last_crossing[range.index] = last_crossing;
}

void crm_join_listed(const crm_islands *islands, const crm_constraint *constraints,
                     const uint32_t last[CRM_NODE_RANGES])
{
    for (size_t range = 0; range < CRM_NODE_RANGES; range++)
        for (uint32_t next = last[range]; next; next = islands->loose.items[next - 1])
            crm_join(islands->island_of.items, constraints[next - 1].a, constraints[next - 1].b);
}

void crm_find_stacks(crm_islands *islands, crm_scheduler *scheduler, const crm_bodies *bodies, bool has_joints,
                     const crm_constraints *constraints, uint32_t contact_count)
{
    enum { MIN_RANGE = 512 };
    uint32_t last_crossing[CRM_NODE_RANGES] = {0};
    memset(islands->last_loose, 0, sizeof islands->last_loose);
    const uint32_t count = islands->stacks.count, range_count = min_u32(crm_worker_count(scheduler), CRM_NODE_RANGES);
    crm_parallel_for(scheduler, count, max_u32(crm_chunk_count(count, range_count), MIN_RANGE), sum_range,
                     &(stack_job){islands, bodies, constraints->items, constraints->count, contact_count, has_joints,
                                  false, last_crossing});
    crm_join_listed(islands, constraints->items, last_crossing);
    sum_stacks(islands);
}

/* A column buckles by the sum of its strains, so a short one may have more per contact than a tall one. Loops brace a
 * stack, which may then have more still: the most once it has a loop for every four bodies, and four to spare. */
static float allowed_strain(const crm_stack *stack)
{
    const float n = (float)stack->body_count, bracing = min_float((float)crm_loop_count(stack) / (n / 4 + 4), 1);
    const float column =
        max_float(CRM_STACK_STRAIN / n, min_float(CRM_BUCKLING_STRAIN / (n * n), CRM_SHORT_STACK_STRAIN));
    return max_float(max_float(column, CRM_SLENDER_STRAIN), CRM_BRACED_STRAIN * bracing * bracing);
}

/* A new load reaches the other contacts of a stack before they can report it, and only loops share it out. A stack that
 * has just been built has reported nothing: its strains are those of one body's weight, and its footings will bear all.
 */
static float least_strain(const crm_stack *stack)
{
    if (stack->measured_count == 0 && stack->footing_count && crm_loop_count(stack))
        return stack->max_strain * (float)stack->body_count / (float)stack->footing_count;
    /* A very heavy load settles only if its whole path is iterated alike. */
    const float heavy = stack->max_strain - CRM_HEAVY_EXCESS * stack->allowed_strain;
    return max_float(stack->max_estimate, heavy) / (float)(crm_loop_count(stack) + 1);
}

/* Returns whether any contact may have an excess. */
static bool add_stacks_to_islands(const crm_islands *islands, const crm_bodies *bodies)
{
    bool has_excess = false;
    for (uint32_t node = 1; node < islands->stacks.count; node++) {
        crm_stack *const stack = &islands->stacks.items[node];
        if (stack->root != node) continue;
        crm_island *const island = &islands->islands.items[islands->island_of.items[node]];
        island->constraint_count += stack->contact_count;
        if (stack->max_strain == 0) continue;
        stack->allowed_strain = is_link(bodies, node) ? CRM_LINK_STRAIN : allowed_strain(stack);
        stack->least_strain = least_strain(stack);
        const float notable = stack->allowed_strain * (island->multiplier_log2 ? 0.5f : 1);
        stack->notable_strain = stack->least_strain > notable ? -1 : notable;
        has_excess |=
            island->multiplier_log2 || max_float(stack->max_strain, stack->least_strain) > stack->allowed_strain;
    }
    return has_excess;
}

/* Doubling the multiplier quarters both a contact's strain and the square of a joint's turn. */
static uint32_t log2_for(float excess)
{
    uint32_t multiplier_log2 = 0;
    while (multiplier_log2 < CRM_MAX_MULTIPLIER_LOG2 && excess > (float)(1u << 2 * multiplier_log2)) multiplier_log2++;
    return multiplier_log2;
}

/* Each change of the multiplier makes an island settle again, so a column whose multiplier toggled would sway for ever.
 */
static uint32_t log2_with_margin(float excess, const crm_island *island)
{
    return max_u32(log2_for(excess), min_u32(island->multiplier_log2, log2_for(2 * excess)));
}

/* A jam's load grows with its stiffness, so no excess counts as more than the highest multiplier would remove. */
static float excess_of(const crm_islands *islands, uint32_t owner, crm_constraint contact)
{
    const crm_stack *const stack = &islands->stacks.items[islands->stacks.items[owner].root];
    const float strain = max_float(contact.strain, stack->least_strain);
    return strain > 0.5f * stack->allowed_strain
               ? min_float(strain / stack->allowed_strain, 1u << 2 * CRM_MAX_MULTIPLIER_LOG2)
               : 0;
}

static uint32_t keep_notable(const void *context, crm_chunk chunk, uint32_t *kept)
{
    const stack_job job = *(const stack_job *)context;
    const crm_stack *const stacks = job.islands->stacks.items;
    uint32_t count = 0;
    for (uint32_t i = chunk.first; i < chunk.end; i++) {
        const crm_constraint *const contact = &job.constraints[i];
        const crm_stack *const stack = &stacks[stacks[owner_of(job.bodies, job.has_joints, *contact)].root];
        const bool bears =
            job.has_borne_excess && max_float(stacks[contact->a].borne_excess, stacks[contact->b].borne_excess) > 0.5f;
        kept[count] = i + 1;
        count += (contact->strain > stack->notable_strain) | bears;
    }
    return count;
}

/* Lists in `loose` the contacts that may have an excess, each as its index plus one. */
static void list_notable(const stack_job *job, crm_scheduler *scheduler)
{
    job->islands->loose.count =
        crm_parallel_filter(scheduler, job->contact_count, crm_chunk_size(scheduler, job->contact_count, 1024, 4096),
                            keep_notable, job, job->islands->loose.items);
}

/* A light body passes a heavy one's load on to all that it touches. Iterating only the heavy one's contact would leave
 * a spring, from which that body would rebound. Returns whether any body bears enough to matter. */
static bool note_borne_excesses(const crm_islands *islands, const crm_bodies *bodies, bool has_joints,
                                const crm_constraint *contacts)
{
    float most = 0;
    for (uint32_t i = 0; i < islands->loose.count; i++) {
        const crm_constraint *const contact = &contacts[islands->loose.items[i] - 1];
        if (!contact->a || !contact->b) continue;
        const float excess = excess_of(islands, owner_of(bodies, has_joints, *contact), *contact);
        if (excess <= 1) continue;
        const float a = bodies->inertia[crm_row_of_node(bodies, contact->a)].inverse_mass,
                    b = bodies->inertia[crm_row_of_node(bodies, contact->b)].inverse_mass;
        float *const borne = &islands->stacks.items[a > b ? contact->a : contact->b].borne_excess;
        if (a != b) *borne = max_float(*borne, excess * fabsf(a - b) / (a + b));
        most = max_float(most, *borne);
    }
    return most > 0.5f;
}

static float full_excess_of(const crm_islands *islands, uint32_t owner, crm_constraint contact)
{
    const crm_stack *const stacks = islands->stacks.items;
    return max_float(excess_of(islands, owner, contact),
                     max_float(stacks[contact.a].borne_excess, stacks[contact.b].borne_excess));
}

/* Counts each island's contacts by their excess, and keeps in `loose` those that are to be stiffened one by one.
 * Iterations do nothing for a contact on a jointed body, since its load comes through the joints. It takes a small
 * excess without them, and leaves a greater one to the multiplier. */
static void count_excesses(crm_islands *islands, const crm_bodies *bodies, bool has_joints,
                           const crm_constraint *contacts)
{
    const uint32_t count = islands->loose.count;
    islands->loose.count = 0;
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t i = islands->loose.items[k] - 1, owner = owner_of(bodies, has_joints, contacts[i]);
        const float excess = full_excess_of(islands, owner, contacts[i]);
        if (excess == 0) continue;
        crm_island *const island = &islands->islands.items[islands->island_of.items[owner]];
        const bool is_on_link = has_joints && is_link(bodies, owner);
        const bool is_small = is_on_link && excess <= CRM_MAX_LINK_STIFFNESS;
        const uint32_t needed_log2 = log2_with_margin(is_small ? excess / CRM_MAX_LINK_STIFFNESS : excess, island);
        if (needed_log2) island->excess_counts[needed_log2 - 1] += is_on_link ? CRM_LINK_EXCESS_WEIGHT : 1;
        if (excess > 1 && (is_small || !is_on_link)) islands->loose.items[islands->loose.count++] = i;
    }
}

/* In iterations of one constraint. */
static float cost_of(const crm_island *island, uint32_t multiplier_log2)
{
    float cost = (float)island->constraint_count;
    for (uint32_t level = multiplier_log2; level < CRM_MAX_MULTIPLIER_LOG2; level++)
        cost += (float)island->excess_counts[level] * (float)(4u << 2 * (level - multiplier_log2));
    return cost * (float)(1u << multiplier_log2);
}

/* The cheapest that the joints allow, and that leaves no contact more than iterations can give. */
static uint32_t next_multiplier_log2(const crm_island *island)
{
    uint32_t best = log2_with_margin(island->max_turn_squared / (CRM_MAX_JOINT_TURN * CRM_MAX_JOINT_TURN), island);
    if (island->excess_counts[CRM_MAX_MULTIPLIER_LOG2 - 1]) best = max_u32(best, 1);
    float least_cost = INFINITY;
    for (uint32_t level = best; level <= CRM_MAX_MULTIPLIER_LOG2; level++) {
        const float cost = cost_of(island, level);
        if (cost >= least_cost) continue;
        least_cost = cost;
        best = level;
    }
    return best;
}

void crm_stiffen(crm_islands *islands, crm_scheduler *scheduler, const crm_bodies *bodies, bool has_joints,
                 crm_constraint *contacts, uint32_t count)
{
    islands->loose.count = 0;
    const bool has_excess = add_stacks_to_islands(islands, bodies);
    if (has_excess) {
        stack_job job = {islands, bodies, contacts, count, count, has_joints, false, NULL};
        list_notable(&job, scheduler);
        job.has_borne_excess = note_borne_excesses(islands, bodies, has_joints, contacts);
        if (job.has_borne_excess) list_notable(&job, scheduler);
        count_excesses(islands, bodies, has_joints, contacts);
    }
    for (uint32_t i = 0; i < islands->islands.count; i++) {
        crm_island *const island = &islands->islands.items[i];
        island->multiplier_log2 =
            island->constraint_count && (has_excess || island->joint_count) ? next_multiplier_log2(island) : 0;
    }
    for (uint32_t i = 0; i < islands->loose.count; i++) {
        crm_constraint *const contact = &contacts[islands->loose.items[i]];
        const uint32_t owner = owner_of(bodies, has_joints, *contact),
                       multiplier_log2 = islands->islands.items[islands->island_of.items[owner]].multiplier_log2;
        const float stiffness = full_excess_of(islands, owner, *contact) / (float)(1u << 2 * multiplier_log2);
        contact->strain =
            max_float(contact->strain, islands->stacks.items[islands->stacks.items[owner].root].least_strain);
        contact->extra_stiffness =
            (uint16_t)(min_float(max_float(stiffness - 1, 0), CRM_MAX_STIFFNESS - 1) * CRM_STIFFNESS_UNIT);
        if (contact->extra_stiffness && !(has_joints && is_link(bodies, owner)))
            contact->flags |= CRM_CONSTRAINT_ITERATED;
    }
}
