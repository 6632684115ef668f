/* What a lock asks for in a substep:
 *
 *     target = c,    shift = -h (w + c) / 2 - beta C
 *
 * for the rate w, the curvature c and the error C that substep.c explains. */
#ifndef CAROM_SOLVER_JOINTS_LOCKS_H
#define CAROM_SOLVER_JOINTS_LOCKS_H

#include "solver/joints/measure.h"

/* At this load (see crm_joint_node) or this turn in a substep, a lock absorbs all its truncation error. */
#define UNRESOLVED_LOAD 5.0f
#define UNRESOLVED_TURN 0.2f /* rad */

/* Returns the fourth power of the angle that an arm of length `scale` must turn in a substep to give that curvature. */
WIDE_INLINE wide note_turn(const measurement *m, wide curvature_squared, wide scale)
{
    const float multiplier = m->system->substep.multiplier, squared = multiplier * multiplier;
    const wide turn =
        wide_mul(curvature_squared, wide_times(wide_inverse_or_zero(wide_square(scale)), 4 * m->h * m->h));
    joint_head *const head = m->bundle->head;
    head->turn_to_the_fourth = wide_max(head->turn_to_the_fourth, wide_times(turn, squared * squared));
    return turn;
}

typedef struct lock_aim {
    wide_vec3 target, shift;
} lock_aim;

/* The share of a lock's rate at the start that the kick absorbs. A rate that is small beside the curvature is only the
 * last substep's truncation error, and absorbing it all would drain a swinging chain. But where a substep cannot follow
 * the motion, because a link is light for its load or turns too far, that error grows unless it is absorbed. */
WIDE_INLINE wide absorbed_share(const measurement *m, wide_vec3 start_rate, wide_vec3 curvature, wide scale)
{
    const wide squared = wide_length_squared(curvature);
    const wide ratio = wide_sqrt(wide_div(wide_length_squared(start_rate), squared)); /* infinite or a NaN at rest */
    const float turn_squared = UNRESOLVED_TURN * UNRESOLVED_TURN;
    const wide unresolved = wide_add(wide_times(wide_max(m->middle[0]->load, m->middle[1]->load), 1 / UNRESOLVED_LOAD),
                                     wide_times(note_turn(m, squared, scale), 1 / (turn_squared * turn_squared)));
    return wide_min(wide_add(wide_times(ratio, 0.5f), unresolved), wide_one());
}

/* For locks whose rates and errors are vectors. */
WIDE_INLINE lock_aim aim_locks(const measurement *m, wide_vec3 start_rate, wide_vec3 rate, wide_vec3 error, wide scale)
{
    wide_vec3 driven = wide_vec3_zero();
    if (is_driven(m->system, m->bundle)) {
        const joint_drive drive = drive_of(m->system, m->bundle, wide_length(error));
        driven = wide_scale(error, wide_neg(drive.rate));
        error = wide_scale(error, drive.rest);
    }
    const wide_vec3 closing =
        wide_scale(shortened(error, wide_times(scale, CRM_MAX_CORRECTED_ERROR)), wide_splat(-CRM_JOINT_CORRECTION));
    if (!m->has_drifted) return (lock_aim){driven, closing};
    const wide_vec3 excess = wide_vec3_sub(start_rate, driven);
    const wide_vec3 absorbed = wide_scale(excess, absorbed_share(m, excess, wide_vec3_sub(start_rate, rate), scale));
    return (lock_aim){wide_vec3_add(absorbed, wide_vec3_sub(wide_vec3_add(driven, driven), rate)),
                      wide_sub_scaled(closing, absorbed, wide_splat(m->first_drift))};
}

/* For a lock that is neither a pivot's, a hinge's nor a weld's. */
WIDE_INLINE void aim_lock(const measurement *m, size_t index, const axis_state *state, wide error)
{
    joint_row *const row = &m->bundle->rows[index];
    const wide cap = wide_times(state->scale, CRM_MAX_CORRECTED_ERROR);
    const joint_drive drive = drive_of(m->system, m->bundle, wide_abs(error));
    const wide driven = wide_neg(wide_mul(error, drive.rate));
    row->target = wide_add(state->curvature, driven);
    row->shift =
        wide_sub(wide_times(wide_sub(wide_add(state->rate, state->curvature), driven), -m->first_drift),
                 wide_times(wide_clamp(wide_mul(error, drive.rest), wide_neg(cap), cap), CRM_JOINT_CORRECTION));
}

#endif
