/* Keeping soft contacts stiff enough for their loads.
 *
 * A contact is a spring, and its strain is its deflection over its size. Bodies that rest on each other form a stack,
 * whose shape sets the strain that its contacts may have. A contact's excess is its strain over that limit. Two things
 * remove an excess:
 *
 *     the substep multiplier   n times the substeps for a whole island give n^2 times the stiffness
 *     extra iterations         n times the iterations for one contact give it n times the stiffness
 *
 * An island takes the multiplier that costs least, so that rises only when most contacts gain by it. Extra iterations
 * take what is left. A contact is then as stiff in an island of any size. */
#ifndef CAROM_ISLAND_STIFFNESS_H
#define CAROM_ISLAND_STIFFNESS_H

#include "island/islands.h"

/* The independent ways by which a load can reach the ground, beyond the one that a column has. */
static inline uint32_t crm_loop_count(const crm_stack *stack)
{
    return stack->support_count + max_u32(stack->footing_count, 1) - stack->body_count;
}

/* Whether the body's stack has a loop, as a wall or a pile has. */
static inline bool crm_is_braced(const crm_islands *islands, uint32_t node)
{
    return islands->stacks.count && crm_loop_count(&islands->stacks.items[islands->stacks.items[node].root]);
}

/* The first stage of union-find, in `island_of`: joins the stacks, and lists in `last_loose` the other constraints
 * between two dynamic bodies. */
void crm_find_stacks(crm_islands *islands, crm_scheduler *scheduler, const crm_bodies *bodies, bool has_joints,
                     const crm_constraints *constraints, uint32_t contact_count);

/* Joins the bodies of the constraints in lists such as `last_loose`. */
void crm_join_listed(const crm_islands *islands, const crm_constraint *constraints,
                     const uint32_t last[CRM_NODE_RANGES]);

/* Once the islands are known: sets their multipliers, and the contacts' extra stiffness. */
void crm_stiffen(crm_islands *islands, crm_scheduler *scheduler, const crm_bodies *bodies, bool has_joints,
                 crm_constraint *contacts, uint32_t count);

#endif
