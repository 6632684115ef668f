/* Solving a tree of joints exactly, in linear time, by block Gaussian elimination from its leaves (Baraff, "Linear-Time
 * Dynamics using Lagrange Multipliers", 1996). A joint's child stands for everything on that side of it, as a 6 by 6
 * inverse mass W and a velocity v. With J the joint's Jacobian, and b its targets:
 *
 *     factor      J_c W_c J_c^T + J_p W_p J_p^T = L D L^T,    U = W_p J_p^T L^-T
 *                 W = W_p - U D^-1 U^T                        the parent, with the child folded in
 *     forward     y = D^-1 L^-1 (b - J v),    v = v_p + U y
 *     backward    x = L^-T (y - D^-1 U^T P)                   P is the impulse of the joints eliminated later
 *
 * Every joint writes a node of its own, and reads nodes that no other joint reads. So running a bundle again changes
 * nothing in the lanes whose inputs have not changed, and a revised joint needs new factors only from there to its
 * root. */
#include "solver/joints/node_mass.h"
#include "solver/joints/passes.h"

/* The rows in the factor: a plain ball's three, or those in `live`. */
WIDE_INLINE bool is_only_pivot(const joint_bundle *bundle) { return bundle->row_count == bundle->pivot_rows; }
WIDE_INLINE size_t live_count(const joint_bundle *bundle)
{
    return is_only_pivot(bundle) ? 3 : bundle->pivot_rows + bundle->frames->live_count;
}
WIDE_INLINE size_t live_row(const joint_bundle *bundle, size_t i)
{
    return i < bundle->pivot_rows ? i : bundle->pivot_rows + bundle->frames->live[i - bundle->pivot_rows];
}

WIDE_INLINE bool is_lock(const joint_bundle *bundle, size_t row)
{
    return row < bundle->pivot_rows || row < bundle->lock_count;
}

/* Runs the block for each live row i up to `end`. The pivot's are unrolled. */
#define FOR_LIVE_ROWS(bundle, i, end, ...)                         \
    WIDE_UNROLL                                                    \
    for (size_t i = 0; (i) < 3; (i)++)                             \
        if ((i) < (bundle)->pivot_rows && (i) < (end)) __VA_ARGS__ \
    for (size_t i = (bundle)->pivot_rows; (i) < (end); (i)++) __VA_ARGS__

/* One step of forward substitution: the value less row i of L times the earlier values. */
WIDE_INLINE wide less_earlier(const joint_bundle *bundle, size_t i, wide value, const wide *earlier)
{
    FOR_LIVE_ROWS(bundle, j, i, { value = wide_sub_product(value, bundle->lower[triangle(i, j)], earlier[j]); })
    return value;
}

/* Lists the live rows. Returns whether any row has a fixed change. */
WIDE_INLINE bool list_live_rows(const joint_bundle *bundle)
{
    if (is_only_pivot(bundle)) return false;
    uint8_t count = 0;
    wide_mask is_unchanged = wide_true();
    for (size_t row = bundle->pivot_rows; row < bundle->row_count; row++) {
        bundle->frames->live[count] = (uint8_t)(row - bundle->pivot_rows);
        if (row < bundle->lock_count || wide_any(bound_of(bundle, row)->is_active)) count++;
        if (row >= bundle->lock_count)
            is_unchanged = wide_and(is_unchanged, wide_equal(bound_of(bundle, row)->fixed_change, wide_zero()));
    }
    bundle->frames->live_count = count;
    return !wide_all(is_unchanged);
}

/* A row that has just reached its bound acts on both sides as a known impulse. */
WIDE_INLINE void apply_fixed_changes(const joint_bundle *bundle, const wide_node_mass *const masses[2],
                                     motion_pair *motions)
{
    motion_pair sum = {{no_motion(), no_motion()}};
    for (size_t row = bundle->lock_count; row < bundle->row_count; row++)
        add_row_impulse(bundle, row, bound_of(bundle, row)->fixed_change, &sum);
    motions->of[CHILD] = wide_motion_sub(motions->of[CHILD], response_to(masses[CHILD], sum.of[CHILD]));
    motions->of[PARENT] = wide_motion_add(motions->of[PARENT], response_to(masses[PARENT], sum.of[PARENT]));
}

typedef struct elimination {
    const wide_node_mass *masses[2];
    regularisation amounts;
    wide targets[CRM_MAX_JOINT_ROWS], inverse_pivots[CRM_MAX_JOINT_ROWS]; /* by live row */
    wide_node_mass scratch[3];
} elimination;

/* Adds live row i to the factor, given the child's and the parent's responses to it. */
WIDE_INLINE void add_row(const joint_bundle *bundle, size_t i, size_t index, wide_motion child, wide_motion u,
                         elimination *state)
{
    /* Row i of J W J^T, as far as the diagonal. The child's side of J is negated twice. */
    wide k[CRM_MAX_JOINT_ROWS];
    const wide_vec3 spin = wide_vec3_add(u.angular, child.angular);
    if (bundle->pivot_rows) {
        const wide_vec3 at_pivot = wide_vec3_add(wide_motion_at(u, bundle->head->arm[PARENT]),
                                                 wide_motion_at(child, bundle->head->arm[CHILD]));
        k[0] = at_pivot.x;
        k[1] = at_pivot.y;
        k[2] = at_pivot.z;
    }
    for (size_t j = bundle->pivot_rows; j <= i; j++) {
        const size_t other = live_row(bundle, j);
        k[j] = is_angular(bundle, other) ? wide_dot(*direction_of(bundle, other), spin)
                                         : wide_add(motion_dot(general_of(bundle, other)->of[PARENT], u),
                                                    motion_dot(general_of(bundle, other)->of[CHILD], child));
    }

    wide_motion *const responses = bundle->responses;
    wide pivot = k[i];
    FOR_LIVE_ROWS(bundle, j, i, {
        k[j] = less_earlier(bundle, j, k[j], k);
        const wide factor = bundle->lower[triangle(i, j)] = wide_mul(k[j], state->inverse_pivots[j]);
        pivot = wide_sub_product(pivot, k[j], factor);
        u = motion_sub_scaled(u, responses[j], factor);
    })

    joint_row *const row = &bundle->rows[index];
    const wide softness = regularisation_of(bundle, index, &state->amounts);
    pivot = wide_add(wide_max(pivot, wide_zero()), softness);
    row->inverse_pivot = state->inverse_pivots[i] =
        is_lock(bundle, index) ? wide_inverse_or_zero(pivot)
                               : wide_keep(bound_of(bundle, index)->is_active,
                                           wide_inverse_or_zero(wide_add(pivot, bound_of(bundle, index)->compliance)));
    state->targets[i] =
        wide_sub_product(row->target, leak_of(bundle, index, softness, row->inverse_pivot), row->impulse);
    responses[i] = u;
}

/* `targets` are by live row, and only for VELOCITY. */
WIDE_INLINE void substitute_forward(const crm_joint_system *system, const joint_bundle *bundle,
                                    const motion_pair *motions, const wide *targets, solve_kind kind)
{
    const wide_vec3 at_pivot = bundle->pivot_rows ? pivot_velocity(bundle, motions) : wide_vec3_zero();
    const size_t count = live_count(bundle);
    wide_motion motion = motions->of[PARENT];
    wide z[CRM_MAX_JOINT_ROWS];
    FOR_LIVE_ROWS(bundle, i, count, {
        const size_t index = live_row(bundle, i);
        joint_row *const row = &bundle->rows[index];
        const wide target = targets ? targets[i] : kind == POSITION ? row->shift : wide_zero();
        z[i] = less_earlier(
            bundle, i,
            wide_sub(target, i < bundle->pivot_rows ? component(at_pivot, i) : row_velocity(bundle, index, motions)),
            z);
        const wide y = row->partial = wide_mul(z[i], row->inverse_pivot);
        motion = motion_add_scaled(motion, bundle->responses[i], y);
    })
    write_motion_at(nodes_at(system, &bundle->lanes->output), offsetof(crm_joint_node, motion), motion);
}

WIDE_INLINE void start_elimination(const crm_joint_system *system, const joint_bundle *bundle, solve_kind kind,
                                   elimination *state, motion_pair *motions)
{
    WIDE_UNROLL
    for (size_t side = 0; side < 2; side++) {
        const wide_nodes nodes = nodes_at(system, &bundle->lanes->inputs[side]);
        state->masses[side] = read_node_mass(nodes, &state->scratch[side]);
        motions->of[side] = read_motion_at(nodes, offsetof(crm_joint_node, motion));
        state->amounts.linear_scale[side] = state->masses[side]->linear_scale;
        state->amounts.angular_scale[side] = state->masses[side]->angular_scale;
    }
    find_regularisation(bundle, &state->amounts);
    if (list_live_rows(bundle) && kind == VELOCITY) apply_fixed_changes(bundle, state->masses, motions);
}

WIDE_INLINE void add_pivot_rows(const joint_bundle *bundle, elimination *state)
{
    const wide_vec3 *const arm = bundle->head->arm;
    WIDE_UNROLL
    for (size_t i = 0; i < 3; i++)
        add_row(bundle, i, i, pivot_response(state->masses[CHILD], arm[CHILD], i),
                pivot_response(state->masses[PARENT], arm[PARENT], i), state);
}

WIDE_INLINE void add_other_rows(const joint_bundle *bundle, elimination *state)
{
    for (size_t i = bundle->pivot_rows; i < live_count(bundle); i++) {
        const size_t row = live_row(bundle, i);
        motion_pair responses;
        WIDE_UNROLL
        for (size_t side = 0; side < 2; side++)
            responses.of[side] = is_angular(bundle, row)
                                     ? angular_response(state->masses[side], *direction_of(bundle, row))
                                     : response_to(state->masses[side], general_of(bundle, row)->of[side]);
        add_row(bundle, i, row, responses.of[CHILD], responses.of[PARENT], state);
    }
}

WIDE_INLINE void forward(const crm_joint_system *system, const joint_bundle *bundle, solve_kind kind)
{
    const motion_pair motions = {
        {read_motion_at(nodes_at(system, &bundle->lanes->inputs[CHILD]), offsetof(crm_joint_node, motion)),
         read_motion_at(nodes_at(system, &bundle->lanes->inputs[PARENT]), offsetof(crm_joint_node, motion))}};
    substitute_forward(system, bundle, &motions, NULL, kind);
}

WIDE_INLINE void keep_solution(joint_row *row, wide x, solve_kind kind)
{
    if (kind == POSITION)
        row->shift = x;
    else
        row->change = kind == VELOCITY ? x : wide_add(row->change, x);
}

/* One step of back substitution: takes live row i's share from the earlier rows. */
WIDE_INLINE void take_from_earlier(const joint_bundle *bundle, size_t i, wide *x)
{
    const wide own = x[i];
    FOR_LIVE_ROWS(bundle, j, i, { x[j] = wide_sub_product(x[j], bundle->lower[triangle(i, j)], own); })
}

WIDE_INLINE void backward(const crm_joint_system *system, const joint_bundle *bundle, solve_kind kind)
{
    const wide_motion later =
        read_motion_at(nodes_at(system, &bundle->lanes->output), offsetof(crm_joint_node, impulse));
    size_t count = live_count(bundle);
    wide x[CRM_MAX_JOINT_ROWS]; /* by live row */
    FOR_LIVE_ROWS(bundle, i, count, {
        const size_t index = live_row(bundle, i);
        joint_row *const row = &bundle->rows[index];
        x[i] = wide_sub_product(row->partial, row->inverse_pivot, motion_dot(bundle->responses[i], later));
    })
    motion_pair sum = {{no_motion(), no_motion()}};
    for (size_t index = bundle->row_count; index-- > bundle->pivot_rows;) {
        wide impulse =
            kind == VELOCITY && !is_lock(bundle, index) ? bound_of(bundle, index)->fixed_change : wide_zero();
        if (count > bundle->pivot_rows && live_row(bundle, count - 1) == index) {
            take_from_earlier(bundle, --count, x);
            impulse = wide_add(impulse, x[count]);
        }
        keep_solution(&bundle->rows[index], impulse, kind);
        add_row_impulse(bundle, index, impulse, &sum);
    }
    if (bundle->pivot_rows) {
        take_from_earlier(bundle, 2, x);
        take_from_earlier(bundle, 1, x);
        for (size_t index = 0; index < 3; index++) keep_solution(&bundle->rows[index], x[index], kind);
    }
    const motion_pair at_pivot = pivot_impulses(bundle, x);
    write_motion_at(nodes_at(system, &bundle->lanes->inputs[CHILD]), offsetof(crm_joint_node, impulse),
                    wide_motion_sub(wide_motion_sub(no_motion(), sum.of[CHILD]), at_pivot.of[CHILD]));
    write_motion_at(nodes_at(system, &bundle->lanes->inputs[PARENT]), offsetof(crm_joint_node, impulse),
                    wide_motion_add(wide_motion_add(later, sum.of[PARENT]), at_pivot.of[PARENT]));
}

WIDE_INLINE void finish_elimination(const crm_joint_system *system, const joint_bundle *bundle, solve_kind kind,
                                    elimination *state, const motion_pair *motions)
{
    add_other_rows(bundle, state);
    substitute_forward(system, bundle, motions, kind == VELOCITY ? state->targets : NULL, kind);
}

/* The pivot's rows are most of the code, so all layouts share one copy of them. Setting pivot_rows to the value that it
 * has makes it a constant in the inlined code. */
void WIDE_NAME(crm_factor_tree)(const crm_joint_system *system, uint32_t index, uint32_t pass, solve_kind kind)
{
    joint_bundle bundle = bundle_at(system, index);
    bundle.head->is_revised = false;
    elimination state;
    motion_pair motions;
    start_elimination(system, &bundle, kind, &state, &motions);
    if (bundle.pivot_rows) {
        bundle.pivot_rows = 3;
        add_pivot_rows(&bundle, &state);
    }
    if (bundle.pivot_rows && !bundle.has_generals) {
        bundle.pivot_rows = 3;
        finish_elimination(system, &bundle, kind, &state, &motions);
    } else {
        finish_elimination(system, &bundle, kind, &state, &motions);
    }
    const wide_nodes output = nodes_at(system, &bundle.lanes->output);
    wide_node_mass *const folded = node_mass_at(output, &state.scratch[2]);
    fold_mass(state.masses[PARENT], bundle.responses, state.inverse_pivots, live_count(&bundle), folded);
    folded->pass = wide_splat((float)pass);
    write_node_mass(output, folded);
}

bool WIDE_NAME(crm_factor_is_stale)(const crm_joint_system *system, uint32_t index, uint32_t pass)
{
    bool is_stale = head_at(system, index)->is_revised;
    for (size_t side = 0; side < 2 && !is_stale; side++)
        is_stale = wide_any(
            wide_equal(read_pass(nodes_at(system, &lanes_at(system, index)->inputs[side])), wide_splat((float)pass)));
    return is_stale;
}

void WIDE_NAME(crm_forward_tree)(const crm_joint_system *system, uint32_t index, solve_kind kind)
{
    WITH_BUNDLE(system, index, forward(system, &bundle, kind))
}

void WIDE_NAME(crm_backward_tree)(const crm_joint_system *system, uint32_t index, solve_kind kind)
{
    WITH_BUNDLE(system, index, backward(system, &bundle, kind))
}
