/* Iterating the joints of a mechanism that is too tangled to factor, such as a large net: block Gauss-Seidel. A joint's
 * locks are solved together and exactly, between two free bodies. Each of its other rows follows, clamped to its
 * bounds, as it acts while those locks hold.
 *
 * A substep sweeps forwards and then backwards, and the second sweep also corrects positions. Any order that is not
 * symmetric can feed the warm start, until a body with many joints shakes itself apart. */
#include "solver/joints/laws.h"
#include "solver/joints/measure.h"
#include "solver/joints/node_mass.h"
#include "solver/joints/prefetch.h"

/* A position sweep heeds only this share of what the other joints have corrected. Heeding all would push the error into
 * the joints that are solved first; this spreads it evenly. It is stable above half of CRM_JOINT_CORRECTION. */
#define POSITION_RELAXATION 0.3f

/* A lone body's response to a unit impulse along one of the world's axes at the arm, as the velocity of that point. */
WIDE_INLINE wide_vec3 point_response(const wide_inverse_mass *mass, wide_vec3 arm, size_t axis)
{
    return add_along(wide_cross(lone_spin(mass, arm, axis), arm), axis, component(mass->linear, axis));
}

/* Its response to a row that is not a pivot's. */
WIDE_INLINE wide_motion body_response(const joint_bundle *bundle, size_t row, size_t side,
                                      const wide_inverse_mass *mass)
{
    if (is_angular(bundle, row))
        return (wide_motion){wide_vec3_zero(), wide_symmetric_times(mass->angular, *direction_of(bundle, row))};
    const wide_motion *const jacobian = &general_of(bundle, row)->of[side];
    return wide_velocity_change(mass, jacobian->linear, jacobian->angular);
}

WIDE_INLINE void find_velocities(const joint_bundle *bundle, const motion_pair *motions, size_t count, wide *velocities)
{
    if (bundle->pivot_rows) {
        const wide_vec3 at_pivot = pivot_velocity(bundle, motions);
        velocities[0] = at_pivot.x;
        velocities[1] = at_pivot.y;
        velocities[2] = at_pivot.z;
    }
    for (size_t row = bundle->pivot_rows; row < count; row++) velocities[row] = row_velocity(bundle, row, motions);
}

/* Factors J W J^T as L D L^T, as far as the locks go. Between two other rows, `lower` is instead the inverse mass that
 * is left while the locks hold. `k` is row i of J W J^T, as far as the diagonal. */
WIDE_INLINE void factor_row(const joint_bundle *bundle, size_t i, size_t locks, wide softness, wide *k)
{
    for (size_t j = 0; j <= i; j++) {
        for (size_t lock = 0; lock < j && lock < locks; lock++)
            k[j] = wide_sub_product(k[j], k[lock], bundle->lower[triangle(j, lock)]);
        if (j < i) bundle->lower[triangle(i, j)] = j < locks ? wide_mul(k[j], bundle->inverse_pivots[j]) : k[j];
    }
    bundle->inverse_pivots[i] = wide_inverse_or_zero(wide_add(wide_max(k[i], wide_zero()), softness));
}

WIDE_INLINE void factor_pivot(const joint_bundle *bundle, const wide_inverse_mass masses[2], wide softness)
{
    const wide_vec3 arm[2] = {bundle->work->arm[CHILD], bundle->work->arm[PARENT]};
    WIDE_UNROLL
    for (size_t row = 0; row < 3; row++) {
        const wide_vec3 k = wide_vec3_add(point_response(&masses[PARENT], arm[PARENT], row),
                                          point_response(&masses[CHILD], arm[CHILD], row));
        factor_row(bundle, row, 3, softness, (wide[]){k.x, k.y, k.z});
    }
}

/* One copy for every layout but a plain ball's. */
static WIDE_NO_INLINE void factor_any(joint_bundle bundle, const wide_inverse_mass masses[2], regularisation *amounts)
{
    find_regularisation(&bundle, amounts);
    if (bundle.pivot_rows) factor_pivot(&bundle, masses, amounts->pivot);
    for (size_t row = bundle.pivot_rows; row < bundle.row_count; row++) {
        const motion_pair responses = {
            {wide_motion_sub(no_motion(), body_response(&bundle, row, CHILD, &masses[CHILD])),
             body_response(&bundle, row, PARENT, &masses[PARENT])}};
        wide k[CRM_MAX_JOINT_ROWS];
        find_velocities(&bundle, &responses, row + 1, k);
        factor_row(&bundle, row, bundle.lock_count, regularisation_of(&bundle, row, amounts), k);
    }
}

/* So a door's spring moves the door's inertia about its hinge, and not about its middle. */
void WIDE_NAME(crm_weigh_springs)(const crm_joint_system *system, const joint_bundle *bundle)
{
    const crm_bodies *const bodies = system->scene->bodies;
    wide_inverse_mass masses[2];
    regularisation amounts;
    for (size_t side = 0; side < 2; side++) {
        const wide_index rows = rows_of_role(system, bundle, side);
        masses[side] = wide_read_inverse_mass(WIDE_AT(bodies->inverse_mass, rows.of));
        const wide_quad inverses = wide_read(WIDE_AT(bodies->inertia, rows.of), 0);
        amounts.linear_scale[side] = inverses.w;
        amounts.angular_scale[side] = wide_add(wide_add(inverses.x, inverses.y), inverses.z);
    }
    factor_any(*bundle, masses, &amounts);
    for (size_t row = bundle->lock_count; row < bundle->row_count; row++)
        law_of(bundle, row)->mass = bundle->inverse_pivots[row];
}

/* The change of a bounded row's impulse. It also settles whether the row is active, for the passes that follow. */
static wide solve_bounded(const joint_bundle *bundle, size_t index, wide velocity, const crm_joint_system *system)
{
    joint_row *const row = &bundle->rows[index];
    joint_bound *const bound = bound_of(bundle, index);
    const wide old = wide_add(bundle->impulses[index], row->change), inverse_pivot = bundle->inverse_pivots[index];
    if (bundle->layout->rows[index].law == CRM_LIMIT) {
        const wide_mask may_switch = is_one_sided(bound);
        const wide unaided = wide_sub_product(velocity, old, wide_inverse_or_zero(inverse_pivot));
        choose_side(row, bound, wide_and(may_switch, wide_less(unaided, bound->low_target)),
                    wide_and(may_switch, wide_greater(unaided, bound->high_target)), system);
    }
    const wide mass = wide_div(inverse_pivot, wide_add_product(wide_one(), bound->compliance, inverse_pivot));
    const wide shortfall = wide_sub(wide_sub_product(row->target, bound->compliance, row->change), velocity);
    const wide impulse = wide_clamp(wide_add_product(old, mass, shortfall), bound->min, bound->max);
    bound->is_active = wide_and(wide_less(bound->min, impulse), wide_less(impulse, bound->max));
    return wide_sub(impulse, old);
}

WIDE_INLINE void solve_rows(const joint_bundle *bundle, const motion_pair *motions, solve_kind kind,
                            const crm_joint_system *system, wide *x)
{
    const size_t locks = bundle->lock_count, count = bundle->row_count;
    wide excess[CRM_MAX_JOINT_ROWS]; /* each row's velocity, less a lock's target */
    find_velocities(bundle, motions, count, excess);
    for (size_t i = 0; i < count; i++) {
        const joint_row *const row = &bundle->rows[i];
        const wide inverse_pivot = bundle->inverse_pivots[i];
        const wide target = kind == VELOCITY ? row->target : kind == POSITION ? row->shift : wide_zero();
        for (size_t j = 0; j < i; j++)
            excess[i] = j < locks ? wide_sub_product(excess[i], bundle->lower[triangle(i, j)], excess[j])
                                  : wide_add_product(excess[i], bundle->lower[triangle(i, j)], x[j]);
        if (i < locks) {
            excess[i] = wide_sub(excess[i], target);
            x[i] = wide_neg(wide_mul(excess[i], inverse_pivot));
        } else if (kind == VELOCITY) {
            x[i] = solve_bounded(bundle, i, excess[i], system);
        } else {
            const joint_bound *const bound = bound_of(bundle, i);
            const wide mass = wide_div(inverse_pivot, wide_add_product(wide_one(), bound->compliance, inverse_pivot));
            x[i] = wide_keep(bound->is_active, wide_mul(mass, wide_sub(target, excess[i])));
        }
    }
    for (size_t lock = locks; lock-- > 0;)
        for (size_t i = lock + 1; i < count; i++)
            x[lock] = wide_sub_product(x[lock], bundle->lower[triangle(i, lock)], x[i]);
}

typedef struct joint_ends {
    wide_nodes nodes[2];
    wide_inverse_mass masses[2];
    regularisation amounts;
} joint_ends;

WIDE_INLINE void start_solve(const joint_bundle *bundle, bool is_ball, joint_ends *ends)
{
    if (is_ball) {
        find_regularisation(bundle, &ends->amounts);
        factor_pivot(bundle, ends->masses, ends->amounts.pivot);
    } else {
        factor_any(*bundle, ends->masses, &ends->amounts);
    }
    for (size_t row = 0; row < bundle->row_count; row++) {
        joint_row *const own = &bundle->rows[row];
        own->change = wide_zero();
        own->target = wide_sub_product(
            own->target,
            leak_of(bundle, row, regularisation_of(bundle, row, &ends->amounts), bundle->inverse_pivots[row]),
            bundle->impulses[row]);
    }
}

/* One solve of a bundle, between finding its impulses and applying them. */
typedef struct solution {
    motion_pair old;
    wide x[CRM_MAX_JOINT_ROWS];
} solution;

WIDE_INLINE size_t field_for(solve_kind kind)
{
    return kind == POSITION ? offsetof(crm_joint_node, correction) : offsetof(crm_joint_node, motion);
}

WIDE_INLINE void find_impulses(const crm_joint_system *system, const joint_bundle *bundle, const joint_ends *ends,
                               solve_kind kind, solution *found)
{
    motion_pair motions = found->old = (motion_pair){
        {read_motion_at(ends->nodes[CHILD], field_for(kind)), read_motion_at(ends->nodes[PARENT], field_for(kind))}};
    /* An anchor has no correction: its node still holds the warm start there. */
    for (size_t side = 0; kind == POSITION && side < 2; side++)
        motions.of[side] =
            wide_motion_scale(motions.of[side], wide_keep(wide_greater(ends->amounts.linear_scale[side], wide_zero()),
                                                          wide_splat(POSITION_RELAXATION)));
    solve_rows(bundle, &motions, kind, system, found->x);
    for (size_t index = 0; index < bundle->row_count; index++) {
        joint_row *const row = &bundle->rows[index];
        if (kind == POSITION)
            row->shift = found->x[index];
        else
            row->change = wide_add(row->change, found->x[index]);
    }
}

WIDE_INLINE void apply_impulses(const joint_bundle *bundle, const joint_ends *ends, solve_kind kind,
                                const solution *found)
{
    const motion_pair sum = sum_of_rows(bundle, found->x);
    write_motion_at(
        ends->nodes[CHILD], field_for(kind),
        wide_motion_sub(found->old.of[CHILD],
                        wide_velocity_change(&ends->masses[CHILD], sum.of[CHILD].linear, sum.of[CHILD].angular)));
    write_motion_at(
        ends->nodes[PARENT], field_for(kind),
        wide_motion_add(found->old.of[PARENT],
                        wide_velocity_change(&ends->masses[PARENT], sum.of[PARENT].linear, sum.of[PARENT].angular)));
}

static WIDE_NO_INLINE void solve_any(const crm_joint_system *system, joint_bundle bundle, const joint_ends *ends,
                                     solve_kind kind)
{
    solution found;
    find_impulses(system, &bundle, ends, kind, &found);
    apply_impulses(&bundle, ends, kind, &found);
}

typedef enum sweep_kind { FIRST_SWEEP, SECOND_SWEEP, RELAXATION_SWEEP } sweep_kind;

WIDE_INLINE void visit(const crm_joint_system *system, const joint_bundle *bundle, bool is_ball, sweep_kind kind)
{
    joint_ends ends;
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++) { /* a is the child */
        ends.nodes[side] = ordinary(nodes_at(system, &bundle->lanes->bodies[side]));
        read_body_mass(ends.nodes[side], &ends.masses[side], &ends.amounts.linear_scale[side],
                       &ends.amounts.angular_scale[side]);
    }
    if (kind == FIRST_SWEEP) start_solve(bundle, is_ball, &ends);
    const solve_kind first = kind == RELAXATION_SWEEP ? RELAXATION : VELOCITY;
    if (is_ball) {
        solution velocity, position;
        find_impulses(system, bundle, &ends, first, &velocity);
        if (kind == SECOND_SWEEP) find_impulses(system, bundle, &ends, POSITION, &position);
        apply_impulses(bundle, &ends, first, &velocity);
        if (kind == SECOND_SWEEP) apply_impulses(bundle, &ends, POSITION, &position);
    } else {
        solve_any(system, *bundle, &ends, first);
        if (kind == SECOND_SWEEP) solve_any(system, *bundle, &ends, POSITION);
    }
}

static void visit_any(const crm_joint_system *system, uint32_t index, sweep_kind kind)
{
    const joint_bundle bundle = bundle_at(system, index);
    visit(system, &bundle, false, kind);
}

WIDE_INLINE void sweep(const crm_joint_system *system, uint32_t first, uint32_t end, sweep_kind kind)
{
    for (uint32_t i = first; i < end; i++) {
        const uint32_t index = kind == SECOND_SWEEP ? first + end - 1 - i : i;
        if (kind != RELAXATION_SWEEP) prefetch_in_sweep(system, index, kind == SECOND_SWEEP);
        const joint_bundle ball = plain_ball_at(system, index);
        if (is_plain_ball(system, index))
            visit(system, &ball, true, kind);
        else
            visit_any(system, index, kind);
    }
}

void WIDE_NAME(crm_first_sweep)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    sweep(system, first, end, FIRST_SWEEP);
}

void WIDE_NAME(crm_second_sweep)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    sweep(system, first, end, SECOND_SWEEP);
}

void WIDE_NAME(crm_relaxation_sweep)(const crm_joint_system *system, uint32_t first, uint32_t end)
{
    sweep(system, first, end, RELAXATION_SWEEP);
}
