/* Factoring one bundle of eliminated joints, and folding their children into their parents: see tree.h. */
#include "solver/joints/tree.h"

typedef struct factoring {
    const wide_node_mass *masses[2];
    bool is_lone[2]; /* in every lane, that side is one body: so its mass has no coupling */
    regularisation amounts;
    /* The spin of the parent relative to the child, for a unit impulse along each of the pivot's rows. W is symmetric,
     * so it is also how an angular impulse moves the pivot. */
    wide_axes spins;
} factoring;

WIDE_INLINE void list_live_rows(const joint_bundle *bundle)
{
    joint_elimination *const elimination = bundle->elimination;
    size_t count = 0;
    for (size_t row = bundle->pivot_rows; row < bundle->row_count; row++) {
        elimination->live[count] = (uint8_t)row;
        count += row < bundle->lock_count || wide_any(bound_of(bundle, row)->is_active) ||
                 !wide_all(wide_equal(bundle->rows[row].change, wide_zero()));
    }
    elimination->live_count = (uint8_t)count;
    elimination->is_revised = false;
}

WIDE_INLINE wide regularised(wide pivot, wide softness) { return wide_add(wide_max(pivot, wide_zero()), softness); }

/* The forward pass finds a row's velocity target in `partial`. */
WIDE_INLINE wide target_of(const joint_bundle *bundle, size_t row, wide leak)
{
    return wide_sub_product(bundle->rows[row].target, leak, bundle->impulses[row]);
}

/* A lone body's responses need a third of the work. */
WIDE_INLINE wide_motion respond_at(const wide_node_mass *mass, bool is_lone, wide_vec3 arm, size_t axis,
                                   wide_vec3 *at_arm)
{
    if (!is_lone) {
        const wide_motion response = pivot_response(mass, arm, axis);
        *at_arm = wide_motion_at(response, arm);
        return response;
    }
    const wide own = component(mass->body.linear, axis), zero = wide_zero();
    const wide_vec3 spin = lone_spin(&mass->body, arm, axis);
    *at_arm = add_along(wide_cross(spin, arm), axis, own);
    return (wide_motion){{axis == 0 ? own : zero, axis == 1 ? own : zero, axis == 2 ? own : zero}, spin};
}

/* Sets the parent's responses to the pivot's rows, and its part of their block of J W J^T. */
WIDE_INLINE void respond_with_parent(const wide_node_mass *mass, bool is_lone, wide_vec3 arm, eliminated_row *rows,
                                     wide_symmetric *k)
{
    wide_vec3 column;
    rows[0].response = respond_at(mass, is_lone, arm, 0, &column);
    k->xx = column.x;
    rows[1].response = respond_at(mass, is_lone, arm, 1, &column);
    k->xy = column.x;
    k->yy = column.y;
    rows[2].response = respond_at(mass, is_lone, arm, 2, &column);
    k->xz = column.x;
    k->yz = column.y;
    k->zz = column.z;
}

/* Adds the child's part, whose side of J is negated twice. */
WIDE_INLINE void respond_with_child(const wide_node_mass *mass, bool is_lone, wide_vec3 arm, const eliminated_row *rows,
                                    wide_symmetric *k, wide_axes *spins)
{
    wide_vec3 x, y, z;
    spins->x = wide_vec3_add(respond_at(mass, is_lone, arm, 0, &x).angular, rows[0].response.angular);
    k->xx = wide_add(k->xx, x.x);
    spins->y = wide_vec3_add(respond_at(mass, is_lone, arm, 1, &y).angular, rows[1].response.angular);
    k->xy = wide_add(k->xy, y.x);
    k->yy = wide_add(k->yy, y.y);
    spins->z = wide_vec3_add(respond_at(mass, is_lone, arm, 2, &z).angular, rows[2].response.angular);
    k->xz = wide_add(k->xz, z.x);
    k->yz = wide_add(k->yz, z.y);
    k->zz = wide_add(k->zz, z.z);
}

WIDE_INLINE void factor_pivot(const joint_bundle *bundle, factoring *state)
{
    eliminated_row *const rows = bundle->elimination->rows;
    const wide_vec3 *const arm = bundle->work->arm;
    wide_symmetric k;
    if (state->is_lone[PARENT])
        respond_with_parent(state->masses[PARENT], true, arm[PARENT], rows, &k);
    else
        respond_with_parent(state->masses[PARENT], false, arm[PARENT], rows, &k);
    if (state->is_lone[CHILD])
        respond_with_child(state->masses[CHILD], true, arm[CHILD], rows, &k, &state->spins);
    else
        respond_with_child(state->masses[CHILD], false, arm[CHILD], rows, &k, &state->spins);

    const wide softness = state->amounts.pivot;
    const wide x = rows[0].inverse_pivot = wide_inverse_or_zero(regularised(k.xx, softness));
    const wide yx = wide_mul(k.xy, x), zx = wide_mul(k.xz, x), k_zy = wide_sub_product(k.yz, yx, k.xz);
    const wide y = rows[1].inverse_pivot =
        wide_inverse_or_zero(regularised(wide_sub_product(k.yy, k.xy, yx), softness));
    const wide zy = wide_mul(k_zy, y);
    rows[2].inverse_pivot =
        wide_inverse_or_zero(regularised(wide_sub_product(wide_sub_product(k.zz, k.xz, zx), k_zy, zy), softness));
    *(pivot_lower *)bundle->lower = (pivot_lower){yx, zx, zy};

    rows[1].response = motion_sub_scaled(rows[1].response, rows[0].response, yx);
    rows[2].response =
        motion_sub_scaled(motion_sub_scaled(rows[2].response, rows[0].response, zx), rows[1].response, zy);
    const wide leak = leak_of(bundle, 0, softness, wide_zero());
    for (size_t row = 0; row < 3; row++) rows[row].partial = target_of(bundle, row, leak);
}

/* What a unit impulse along one of the other rows does. */
typedef struct row_response {
    wide_motion parent, child; /* the child's, negated; its linear part only if the bundle has general rows */
    wide_vec3 spin, at_pivot;  /* of the parent, relative to the child */
} row_response;

WIDE_INLINE row_response respond_to_row(const joint_bundle *bundle, const factoring *state, size_t row)
{
    row_response to;
    if (bundle->has_generals) {
        to.parent = response_to(state->masses[PARENT], jacobian_of(bundle, row, PARENT));
        to.child = response_to(state->masses[CHILD], jacobian_of(bundle, row, CHILD));
    } else {
        to.parent.angular = wide_symmetric_times(state->masses[PARENT]->body.angular, *direction_of(bundle, row));
        to.parent.linear = state->is_lone[PARENT]
                               ? wide_vec3_zero()
                               : wide_out_of_axes(state->masses[PARENT]->coupling, *direction_of(bundle, row));
        to.child = angular_response(state->masses[CHILD], *direction_of(bundle, row));
    }
    to.spin = wide_vec3_add(to.parent.angular, to.child.angular);
    to.at_pivot = !bundle->pivot_rows       ? wide_vec3_zero()
                  : is_angular(bundle, row) ? wide_into_axes(state->spins, *direction_of(bundle, row))
                                            : wide_vec3_add(wide_motion_at(to.parent, bundle->work->arm[PARENT]),
                                                            wide_motion_at(to.child, bundle->work->arm[CHILD]));
    return to;
}

WIDE_INLINE wide coupling_to(const joint_bundle *bundle, size_t row, const row_response *to)
{
    if (is_angular(bundle, row)) return wide_dot(*direction_of(bundle, row), to->spin);
    const wide_motion *const of = general_of(bundle, row)->of;
    return wide_add(motion_dot(of[PARENT], to->parent), motion_dot(of[CHILD], to->child));
}

/* Adds live row i to the factor, with `lower` as its row of L.
 *
 * An inactive row has an inverse pivot of 0, so L leaves it out of the later rows. Its fixed change moves their targets
 * instead. */
WIDE_INLINE void factor_row(const joint_bundle *bundle, const factoring *state, size_t i, wide *lower)
{
    const size_t first = bundle->pivot_rows;
    const uint8_t *const live = bundle->elimination->live, row = live[i];
    eliminated_row *const rows = bundle->elimination->rows;
    const row_response to = respond_to_row(bundle, state, row);
    wide_motion u = to.parent;
    wide pivot = coupling_to(bundle, row, &to), moved = wide_zero();
    wide_vec3 k_pivot = wide_vec3_zero();
    if (first) {
        k_pivot = substitute_in_pivot(bundle, to.at_pivot);
        WIDE_UNROLL
        for (size_t j = 0; j < 3; j++) {
            const wide factor = lower[j] = wide_mul(component(k_pivot, j), rows[j].inverse_pivot);
            pivot = wide_sub_product(pivot, component(k_pivot, j), factor);
            u = motion_sub_scaled(u, rows[j].response, factor);
        }
    }
    wide k[CRM_MAX_JOINT_ROWS]; /* the row of L D */
    const wide *earlier = lower_after_pivot(bundle);
    for (size_t j = 0; j < i; earlier += first + j++) {
        wide coupling = coupling_to(bundle, live[j], &to);
        if (first) coupling = wide_sub(coupling, wide_dot(vec3_at(earlier), k_pivot));
        for (size_t other = 0; other < j; other++)
            coupling = wide_sub_product(coupling, earlier[first + other], k[other]);
        k[j] = coupling;
        const wide factor = lower[first + j] = wide_mul(coupling, rows[first + j].inverse_pivot);
        pivot = wide_sub_product(pivot, coupling, factor);
        u = motion_sub_scaled(u, rows[first + j].response, factor);
        if (live[j] >= bundle->lock_count) moved = wide_add_product(moved, coupling, fixed_change_of(bundle, live[j]));
    }

    eliminated_row *const own = &rows[first + i];
    own->response = u;
    const wide softness = regularisation_of(bundle, row, &state->amounts);
    pivot = regularised(pivot, softness);
    own->inverse_pivot = row < bundle->lock_count
                             ? wide_inverse_or_zero(pivot)
                             : wide_keep(bound_of(bundle, row)->is_active,
                                         wide_inverse_or_zero(wide_add(pivot, bound_of(bundle, row)->compliance)));
    own->partial = wide_sub(target_of(bundle, row, leak_of(bundle, row, softness, own->inverse_pivot)), moved);
}

WIDE_INLINE void factor_other_rows(const joint_bundle *bundle, const factoring *state)
{
    wide *lower = lower_after_pivot(bundle);
    for (size_t i = 0, count = bundle->elimination->live_count; i < count; lower += bundle->pivot_rows + i++)
        factor_row(bundle, state, i, lower);
}

static WIDE_NO_INLINE void factor_any_rows(const crm_joint_system *system, uint32_t index, const factoring *state)
{
    const joint_bundle bundle = bundle_at(system, index);
    factor_other_rows(&bundle, state);
}

WIDE_INLINE wide_symmetric less_product(wide_symmetric m, wide_vec3 a, wide_vec3 b)
{
    return (wide_symmetric){wide_sub_product(m.xx, a.x, b.x), wide_sub_product(m.yy, a.y, b.y),
                            wide_sub_product(m.zz, a.z, b.z), wide_sub_product(m.xy, a.x, b.y),
                            wide_sub_product(m.xz, a.x, b.z), wide_sub_product(m.yz, a.y, b.z)};
}

/* folded = mass - U D^-1 U^T. Each block is summed in registers. */
WIDE_INLINE void fold_mass(const wide_node_mass *mass, const eliminated_row *rows, size_t count, wide_node_mass *folded)
{
    const eliminated_row *const end = rows + count;
    wide_symmetric block = linear_block(mass);
    for (const eliminated_row *row = rows; row < end; row++)
        block = less_product(block, wide_scale(row->response.linear, row->inverse_pivot), row->response.linear);
    folded->body.linear = (wide_vec3){block.xx, block.yy, block.zz};
    folded->xy = block.xy;
    folded->xz = block.xz;
    folded->yz = block.yz;

    block = mass->body.angular;
    for (const eliminated_row *row = rows; row < end; row++)
        block = less_product(block, wide_scale(row->response.angular, row->inverse_pivot), row->response.angular);
    folded->body.angular = block;

    wide_axes coupling = mass->coupling;
    for (const eliminated_row *row = rows; row < end; row++) {
        const wide_vec3 scaled = wide_scale(row->response.linear, row->inverse_pivot), spin = row->response.angular;
        coupling = (wide_axes){wide_sub_scaled(coupling.x, scaled, spin.x), wide_sub_scaled(coupling.y, scaled, spin.y),
                               wide_sub_scaled(coupling.z, scaled, spin.z)};
    }
    folded->coupling = coupling;
    folded->linear_scale = mass->linear_scale;
    folded->angular_scale = mass->angular_scale;
}

void WIDE_NAME(crm_factor_tree)(const crm_joint_system *system, uint32_t index, uint32_t pass)
{
    wide_node_mass scratch[3];
    factoring state;
    for (size_t side = 0; side < 2; side++)
        state.masses[side] = read_node_mass(nodes_at(system, &lanes_at(system, index)->inputs[side]), &scratch[side]);
    const joint_bundle bundle = bundle_at(system, index);
    for (size_t side = 0; side < 2; side++) {
        state.is_lone[side] =
            wide_all(wide_has_flag(bundle.lanes->flags.of, side == PARENT ? CRM_PARENT_IS_LONE : CRM_CHILD_IS_LONE));
        state.amounts.linear_scale[side] = state.masses[side]->linear_scale;
        state.amounts.angular_scale[side] = state.masses[side]->angular_scale;
    }
    find_regularisation(&bundle, &state.amounts);
    list_live_rows(&bundle);
    if (bundle.pivot_rows) factor_pivot(&bundle, &state);
    if (is_angular_pivot(system, index)) {
        const joint_bundle pivot = angular_pivot_at(system, index);
        factor_other_rows(&pivot, &state);
    } else {
        factor_any_rows(system, index, &state);
    }
    if (wide_all(wide_has_flag(bundle.lanes->flags.of, CRM_IS_ROOT))) return;

    const wide_nodes output = nodes_at(system, &bundle.lanes->output);
    wide_node_mass *const folded = room_for_quads(output, MASS_OFFSET, &scratch[2]);
    fold_mass(state.masses[PARENT], bundle.elimination->rows, bundle.pivot_rows + bundle.elimination->live_count,
              folded);
    folded->pass = wide_splat((float)pass);
    close_quads(output, MASS_OFFSET, NODE_MASS_QUADS, folded);
}
