/* Limits, motors, springs and friction. Each is a row whose impulse has bounds. With w its velocity after the solve:
 *
 *     limit       -(position - lower) / h <= w <= (upper - position) / h, and no impulse in between
 *     motor       w = target velocity,  |impulse| <= h max_force
 *     friction    w = 0,                |impulse| <= h friction
 *     spring      impulse = -h stiffness error - damping (w - target velocity), within the same bounds
 *
 * That is a linear complementarity problem, which solve.c solves. The last substep's impulses give its first guess of
 * the rows that are at their bounds, which is nearly always right. */
#include "solver/joints/laws.h"

#include "solver/joints/measure.h"
#include "solver/joints/passes.h"

/* A spring is integrated explicitly, which loses no energy, up to this (w h)^2. Stiffness beyond it is implicit, which
 * damps what a substep cannot follow. */
#define EXPLICIT_STIFFNESS 0.1f
/* Keeps the compliance of a spring with no damping finite. It is too little to change a velocity. */
#define MIN_DAMPING 1e-9f /* of its mass */
/* About an axis that is locked, a spring's mass is all but infinite: more than this times that about a free one. */
#define MAX_MASS_RATIO 1e4f
/* Impulses are stored as forces, so one that was at its bound comes back only this near to it. */
#define AT_BOUND 0.9999f

/* A joint is on its way back from a limit if it would cover its overrun, or the slop, within this time. */
#define LEAVING_TIME 0.1f /* s */

WIDE_INLINE bool wraps(const joint_bundle *bundle, uint32_t axis)
{
    return 1u << axis & CRM_ABOUT_AXES && bundle->layout->hinge == CRM_NO_HINGE;
}

typedef struct range {
    wide lower, upper;
    wide middle; /* a twist wraps round opposite this, so that its range may reach or cross half a turn */
} range;

WIDE_INLINE range range_of(const joint_law *law, uint32_t axis)
{
    const wide none = wide_splat(NO_BOUND);
    range limits = {wide_max(law->lower, wide_neg(none)), wide_min(law->upper, none), wide_zero()};
    limits.middle = wide_keep(wide_less(wide_sub(limits.upper, limits.lower), wide_times(none, 0.5f)),
                              wide_times(wide_add(limits.lower, limits.upper), 0.5f));
    /* A distance that reaches zero passes through it. */
    if (1u << axis & CRM_UNSIGNED_AXES)
        limits.lower = wide_select(wide_greater(limits.lower, wide_zero()), limits.lower, wide_neg(none));
    return limits;
}

WIDE_INLINE wide in_range(const joint_bundle *bundle, uint32_t axis, range limits, wide position)
{
    return wraps(bundle, axis) ? wide_add(limits.middle, wrapped(wide_sub(position, limits.middle))) : position;
}

static void apply_limit(const crm_joint_system *system, const joint_bundle *bundle, size_t index,
                        const axis_state *state)
{
    const float h = system->substep.h;
    const uint32_t axis = bundle->layout->rows[index].axis;
    joint_row *const row = &bundle->rows[index];
    joint_bound *const bound = bound_of(bundle, index);
    wide *const impulse = &bundle->impulses[index];
    const range limits = range_of(law_of(bundle, index), axis);
    const wide position = in_range(bundle, axis, limits, state->start),
               cap = wide_times(state->scale, CRM_MAX_CORRECTED_ERROR);
    wide overrun = wide_sub(wide_clamp(position, limits.lower, limits.upper), position);
    if (!is_angular(bundle, index))
        overrun = wide_mul(overrun, beyond_stretch(system, bundle, wide_abs(*impulse), wide_abs(overrun)));
    const joint_drive drive = drive_of(system, bundle, wide_abs(overrun));
    const wide resting = wide_add_product(state->curvature, overrun, drive.rate);
    bound->low_target = wide_add(resting, wide_times(wide_min(wide_sub(limits.lower, position), wide_zero()), 1 / h));
    bound->high_target = wide_add(resting, wide_times(wide_max(wide_sub(limits.upper, position), wide_zero()), 1 / h));
    bound->drift =
        wide_sub(wide_times(wide_clamp(wide_mul(overrun, drive.rest), wide_neg(cap), cap), CRM_JOINT_CORRECTION),
                 wide_times(wide_add(wide_times(state->curvature, 2), state->rate), system->first_drift));

    /* Only an active row's position is corrected. So an overrun limit holds both ways, unless the joint is on its way
     * back. */
    const wide slop = wide_times(state->scale, CRM_LIMIT_SLOP);
    const wide_mask is_stuck =
        wide_and(wide_greater(wide_abs(overrun), slop),
                 wide_less(wide_flip_sign(wide_times(state->rate, LEAVING_TIME), overrun), wide_abs(overrun)));
    const wide_mask holds = wide_or(is_stuck, wide_equal(limits.lower, limits.upper));
    const wide_mask is_low = wide_less(wide_sub(position, limits.lower), wide_sub(limits.upper, position));
    const wide_mask low = wide_and(is_low, wide_or(wide_or(holds, wide_greater(*impulse, wide_zero())),
                                                   wide_less(state->rate, bound->low_target)));
    const wide_mask high = wide_and_not(
        wide_or(wide_or(holds, wide_less(*impulse, wide_zero())), wide_greater(state->rate, bound->high_target)),
        is_low);
    row->target = row->shift = bound->min = bound->max = bound->compliance = wide_zero();
    choose_side(row, bound, low, high, system);
    bound->min = wide_select(holds, wide_splat(-NO_BOUND), bound->min);
    bound->max = wide_select(holds, wide_splat(NO_BOUND), bound->max);
    bound->is_active = wide_or(low, high);
    *impulse = wide_clamp(*impulse, bound->min, bound->max);
}

/* Starts a row at its bound, and inactive, if that is where the last substep left it. */
WIDE_INLINE void bound_symmetrically(const joint_bundle *bundle, size_t index, float h)
{
    joint_bound *const bound = bound_of(bundle, index);
    wide *const impulse = &bundle->impulses[index];
    bound->max = wide_min(wide_times(law_of(bundle, index)->max_force, h), wide_splat(NO_BOUND));
    bound->min = wide_neg(bound->max);
    bound->is_active = wide_less(wide_abs(*impulse), wide_times(bound->max, AT_BOUND));
    *impulse = wide_select(bound->is_active, *impulse, wide_flip_sign(bound->max, *impulse));
}

WIDE_INLINE void hold_velocity(joint_row *row, joint_bound *bound, const axis_state *state, wide target,
                               float first_drift)
{
    row->target = target;
    row->shift = wide_times(wide_sub(wide_sub(target, wide_times(state->curvature, 2)), state->rate), first_drift);
    bound->compliance = wide_zero();
}

typedef struct wide_spring {
    wide stiffness, damping;
} wide_spring;

WIDE_INLINE wide_spring spring_of(const joint_law *law, wide mass)
{
    const wide factor = wide_select(wide_greater(law->per_mass, wide_zero()), mass, wide_one());
    return (wide_spring){wide_mul(law->stiffness, factor), wide_mul(law->damping, factor)};
}

WIDE_INLINE void apply_spring(const joint_bundle *bundle, size_t index, wide_spring spring, wide error, wide velocity,
                              float h)
{
    const wide stiffness = wide_times(spring.stiffness, h), mass = law_of(bundle, index)->mass;
    const wide implicit = wide_max(wide_sub(wide_times(stiffness, h), wide_times(mass, EXPLICIT_STIFFNESS)),
                                   wide_times(mass, MIN_DAMPING));
    const wide compliance = wide_inverse_or_zero(wide_add(implicit, wide_times(spring.damping, h)));
    bundle->rows[index].target =
        wide_sub_product(velocity, wide_add_product(bundle->impulses[index], stiffness, error), compliance);
    bundle->rows[index].shift = wide_zero();
    bound_of(bundle, index)->compliance = compliance;
}

static void apply_soft_limit(const joint_bundle *bundle, size_t index, const axis_state *state, float h)
{
    const uint32_t axis = bundle->layout->rows[index].axis;
    const joint_law *const law = law_of(bundle, index);
    joint_bound *const bound = bound_of(bundle, index);
    wide *const impulse = &bundle->impulses[index];
    const range limits = range_of(law, axis);
    const wide position = in_range(bundle, axis, limits, state->middle);
    const wide_mask is_spring = wide_equal(limits.lower, limits.upper);
    bound->min = wide_keep(wide_or(is_spring, wide_greater(position, limits.upper)), wide_splat(-NO_BOUND));
    bound->max = wide_keep(wide_or(is_spring, wide_less(position, limits.lower)), wide_splat(NO_BOUND));
    bound->is_active = wide_less(bound->min, bound->max);
    *impulse = wide_clamp(*impulse, bound->min, bound->max);
    apply_spring(bundle, index, spring_of(law, law->mass),
                 wide_sub(position, wide_clamp(position, limits.lower, limits.upper)), state->curvature, h);
}

/* The row of the axis's limit, of either kind, or the row count. */
static size_t limit_on(const joint_bundle *bundle, uint32_t axis, crm_row_law last_law)
{
    for (size_t row = bundle->lock_count; row < bundle->row_count && bundle->layout->rows[row].law <= last_law; row++)
        if (bundle->layout->rows[row].axis == axis) return row;
    return bundle->row_count;
}

/* A twist with a limit goes the way that is open, and one with none the shorter way. */
static wide servo_error(const joint_bundle *bundle, uint32_t axis, wide position, wide target)
{
    if (!wraps(bundle, axis)) return wide_sub(position, target);
    const size_t limit = limit_on(bundle, axis, CRM_SOFT_LIMIT);
    if (limit == bundle->row_count) return wrapped(wide_sub(position, target));
    const range limits = range_of(law_of(bundle, limit), axis);
    return wide_sub(in_range(bundle, axis, limits, position), in_range(bundle, axis, limits, target));
}

/* A motor asks for no more than its axis's limit allows, so that the two never fight. */
static wide motor_target(const joint_bundle *bundle, uint32_t axis, wide wanted)
{
    const size_t limit = limit_on(bundle, axis, CRM_LIMIT);
    if (limit == bundle->row_count) return wanted;
    return wide_clamp(wanted, bound_of(bundle, limit)->low_target, bound_of(bundle, limit)->high_target);
}

/* The three rows from `first` on. The spring is the same about every axis, and where it would pass the max torque it
 * softens, at the same damping ratio. Clamping its components instead would leave it no potential, and it could then
 * drive the joint round in circles. */
static void apply_pose_spring(const joint_bundle *bundle, size_t first, const axis_state states[3], float h)
{
    const joint_law *const laws = law_of(bundle, first);
    const wide least = wide_min(wide_min(laws[0].mass, laws[1].mass), laws[2].mass);
    wide mass = least;
    for (size_t i = 0; i < 3; i++)
        mass = wide_max(mass, wide_keep(wide_less(laws[i].mass, wide_times(least, MAX_MASS_RATIO)), laws[i].mass));
    const wide_spring whole = spring_of(laws, mass);
    const wide angle = wide_length((wide_vec3){states[0].middle, states[1].middle, states[2].middle});
    const wide torque = wide_mul(whole.stiffness, angle), max = laws->max_force;
    const wide share = wide_select(wide_greater(torque, max), wide_div(max, torque), wide_one());
    const wide_spring spring = {wide_mul(whole.stiffness, share), wide_mul(whole.damping, wide_sqrt(share))};
    for (size_t i = 0; i < 3; i++) {
        bound_symmetrically(bundle, first + i, h);
        apply_spring(bundle, first + i, spring, states[i].middle, laws[i].velocity, h);
    }
}

void WIDE_NAME(crm_apply_laws)(const crm_joint_system *system, const joint_bundle *bundle, const axis_state *axes)
{
    const float h = system->substep.h;
    for (size_t index = bundle->lock_count; index < bundle->row_count; index++) {
        const uint32_t axis = bundle->layout->rows[index].axis;
        const axis_state *const state = &axes[axis];
        joint_row *const row = &bundle->rows[index];
        joint_bound *const bound = bound_of(bundle, index);
        const joint_law *const law = law_of(bundle, index);
        const wide velocity = wide_add(law->velocity, state->curvature);
        row->change = wide_zero();
        switch (bundle->layout->rows[index].law) {
        case CRM_LIMIT: apply_limit(system, bundle, index, state); break;
        case CRM_SOFT_LIMIT: apply_soft_limit(bundle, index, state, h); break;
        case CRM_MOTOR:
            bound_symmetrically(bundle, index, h);
            hold_velocity(row, bound, state, motor_target(bundle, axis, velocity), system->first_drift);
            break;
        case CRM_SERVO:
            if (axis == CRM_POSE_X) apply_pose_spring(bundle, index, state, h);
            if (1u << axis & CRM_POSE_AXES) break;
            bound_symmetrically(bundle, index, h);
            apply_spring(bundle, index, spring_of(law, law->mass),
                         servo_error(bundle, axis, state->middle, law->position), velocity, h);
            break;
        default:
            bound_symmetrically(bundle, index, h);
            hold_velocity(row, bound, state, state->curvature, system->first_drift);
        }
    }
}

/* An impact takes no time, so no finite force gives any impulse in it. A limit counts if the joint is at it, and is
 * not leaving it: its impulse would then do work. */
void WIDE_NAME(crm_apply_impact_laws)(const joint_bundle *bundle, const axis_state *axes)
{
    const wide none = wide_splat(NO_BOUND);
    for (size_t index = bundle->lock_count; index < bundle->row_count; index++) {
        const crm_joint_row kind = bundle->layout->rows[index];
        joint_bound *const bound = bound_of(bundle, index);
        bound->min = bound->max = bound->compliance = bound->drift = wide_zero();
        bound->is_active = wide_false();
        if (kind.law == CRM_LIMIT) {
            const range limits = range_of(law_of(bundle, index), kind.axis);
            const wide position = in_range(bundle, kind.axis, limits, axes[kind.axis].start);
            const wide slop = wide_times(axes[kind.axis].scale, CRM_LIMIT_SLOP);
            const wide leaving = wide_times(axes[kind.axis].rate, LEAVING_TIME);
            const wide_mask off_lower = wide_greater(wide_max(wide_sub(position, limits.lower), leaving), slop);
            const wide_mask off_upper =
                wide_greater(wide_max(wide_sub(limits.upper, position), wide_neg(leaving)), slop);
            bound->low_target = wide_keep(off_lower, wide_neg(none));
            bound->high_target = wide_keep(off_upper, none);
        } else if (kind.law == CRM_MOTOR) {
            bound->is_active = wide_greater(law_of(bundle, index)->max_force, none);
            bound->max = wide_keep(bound->is_active, none);
            bound->min = wide_neg(bound->max);
        }
    }
}
