/* Summing a bundle's warm start and its geometric stiffness into its bodies' nodes. */
#ifndef CAROM_SOLVER_JOINTS_LOADS_H
#define CAROM_SOLVER_JOINTS_LOADS_H

#include "solver/joints/measure.h"

/* Margins on the geometric stiffness, which is known only from the last substep: for a correction's pull, which comes
 * at once; and for a rope's, which acts on both its ends. */
#define CORRECTION_MARGIN 3.5f
#define ROPE_MARGIN 4.0f
/* A correction that pulls this many times harder than its joint is taken to be from a misfit. */
#define MAX_PULL_RATIO 10.0f

typedef struct wide_stiffness {
    wide linear, angular;
} wide_stiffness;

/* A force F on an arm r stiffens its body's rotation by F r, and a rope's tension stiffens its ends' motion across it
 * by F / length (Tournier and others, "Stable Constrained Dynamics", 2015). With a tension of F h^2, this returns the
 * linear and the angular stiffness times h^2. */
WIDE_INLINE wide_stiffness geometric_stiffness(const measurement *m, const joint_bundle *bundle, size_t side,
                                               wide tension)
{
    if (!bundle->has_generals)
        return (wide_stiffness){wide_zero(), wide_mul(tension, wide_length(bundle->head->anchor[side]))};
    const wide sideways = wide_mul(tension, m->inverse_radius);
    return (wide_stiffness){wide_times(sideways, ROPE_MARGIN),
                            wide_mul(wide_add_product(tension, sideways, m->lever[side]), m->lever[side])};
}

/* The position correction pulls on the arms too, and foretells a jerk before the warm start does. But in a loop that
 * does not quite fit, its pull is huge and lasting. That excess is kept apart, so that it does not slow the motion. */
WIDE_INLINE void add_to_nodes(const measurement *m, const joint_bundle *bundle, bool a_is_child, uint32_t other_lanes)
{
    const joint_head *const head = bundle->head;
    wide squared = wide_zero();
    motion_pair sum = {{no_motion(), no_motion()}};
    if (bundle->pivot_rows) {
        const wide impulses[3] = {bundle->impulses[0], bundle->impulses[1], bundle->impulses[2]};
        sum = pivot_impulses(bundle, impulses);
        squared = wide_length_squared(sum.of[PARENT].linear);
    }
    for (size_t row = bundle->pivot_rows; row < bundle->row_count; row++) {
        const wide impulse = bundle->impulses[row];
        add_row_impulse(bundle, row, impulse, &sum);
        if (!is_angular(bundle, row)) squared = wide_add_product(squared, impulse, impulse);
    }
    wide tension = wide_times(wide_sqrt(squared), m->h), excess = wide_zero();
    if (m->has_drifted) {
        const wide pull = wide_times(head->correction_size, CORRECTION_MARGIN);
        const wide counted =
            wide_select(head->may_be_redundant, wide_min(pull, wide_times(tension, MAX_PULL_RATIO)), pull);
        tension = wide_add(tension, counted);
        excess = wide_sub(pull, counted);
    }

    sum.of[CHILD] = (wide_motion){wide_vec3_neg(sum.of[CHILD].linear), wide_vec3_neg(sum.of[CHILD].angular)};
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++) {
        const wide_nodes nodes = nodes_at(m->system, &bundle->lanes->bodies[side]);
        const wide_motion impulse =
            a_is_child ? sum.of[side] : wide_motion_select(head->b_is_child, sum.of[1 - side], sum.of[side]);
        const wide_stiffness stiffness = geometric_stiffness(m, bundle, side, tension);
        add_quads(nodes, other_lanes, offsetof(crm_joint_node, impulse), 2,
                  (const wide_quad[]){wide_quad_of(impulse.linear, stiffness.linear),
                                      wide_quad_of(impulse.angular, stiffness.angular)});
        if (!m->has_drifted || !wide_any(wide_greater(excess, wide_zero()))) continue;

        const wide_stiffness own = geometric_stiffness(m, bundle, side, excess);
        add_quads(nodes, other_lanes, offsetof(crm_joint_node, correction_stiffness), 1,
                  &(wide_quad){own.linear, own.angular, wide_zero(), wide_zero()});
    }
}

#endif
