/* The forward and the backward pass over one bundle of eliminated joints: see tree.h. */
#include "solver/joints/tree.h"

/* What row `row`, which is `own` in the factor, still lacks at that velocity. */
WIDE_INLINE wide shortfall(const joint_row *row, const eliminated_row *own, wide velocity, solve_kind kind)
{
    return wide_sub(kind == VELOCITY ? own->partial : kind == POSITION ? row->shift : wide_zero(), velocity);
}

WIDE_INLINE void forward(const crm_joint_system *system, const joint_bundle *bundle, solve_kind kind)
{
    const motion_pair motions = {
        {read_motion_at(nodes_at(system, &bundle->lanes->inputs[CHILD]), offsetof(crm_joint_node, motion)),
         read_motion_at(nodes_at(system, &bundle->lanes->inputs[PARENT]), offsetof(crm_joint_node, motion))}};
    const size_t first = bundle->pivot_rows, count = bundle->elimination->live_count;
    eliminated_row *const rows = bundle->elimination->rows;
    wide_motion motion = motions.of[PARENT];
    wide_vec3 z_pivot = wide_vec3_zero();
    if (first) {
        const wide_vec3 velocity = pivot_velocity(bundle, &motions);
        z_pivot = substitute_in_pivot(bundle, (wide_vec3){shortfall(&bundle->rows[0], &rows[0], velocity.x, kind),
                                                          shortfall(&bundle->rows[1], &rows[1], velocity.y, kind),
                                                          shortfall(&bundle->rows[2], &rows[2], velocity.z, kind)});
        WIDE_UNROLL
        for (size_t i = 0; i < 3; i++) {
            const wide y = rows[i].partial = wide_mul(component(z_pivot, i), rows[i].inverse_pivot);
            motion = motion_add_scaled(motion, rows[i].response, y);
        }
    }
    wide z[CRM_MAX_JOINT_ROWS];
    const wide *lower = lower_after_pivot(bundle);
    for (size_t i = 0; i < count; lower += first + i++) {
        const size_t row = bundle->elimination->live[i];
        eliminated_row *const own = &rows[first + i];
        wide left = shortfall(&bundle->rows[row], own, row_velocity(bundle, row, &motions), kind);
        if (first) left = wide_sub(left, wide_dot(vec3_at(lower), z_pivot));
        for (size_t j = 0; j < i; j++) left = wide_sub_product(left, lower[first + j], z[j]);
        z[i] = left;
        wide y = wide_mul(left, own->inverse_pivot);
        if (kind == VELOCITY && row >= bundle->lock_count) y = wide_add(y, fixed_change_of(bundle, row));
        own->partial = y;
        motion = motion_add_scaled(motion, own->response, y);
    }
    write_motion_at(nodes_at(system, &bundle->lanes->output), offsetof(crm_joint_node, motion), motion);
}

WIDE_INLINE void keep_solution(joint_row *row, wide x, solve_kind kind)
{
    if (kind == POSITION)
        row->shift = x;
    else if (kind != UNKEPT)
        row->change = kind == VELOCITY ? x : wide_add(row->change, x);
}

WIDE_INLINE wide less_later(const eliminated_row *own, wide_motion later)
{
    return wide_sub_product(own->partial, own->inverse_pivot, motion_dot(own->response, later));
}

/* Solves the live rows, and takes their share from the pivot's. Returns the sum of their impulses. */
WIDE_INLINE motion_pair solve_other_rows(const joint_bundle *bundle, size_t count, wide *x, wide_vec3 *x_pivot,
                                         solve_kind kind)
{
    const size_t first = bundle->pivot_rows;
    const wide *lower = bundle->lower + triangle(first + count, 0);
    motion_pair sum = {{no_motion(), no_motion()}};
    for (size_t i = count; i-- > 0;) {
        const size_t row = bundle->elimination->live[i];
        const wide own = x[i];
        lower -= first + i;
        for (size_t j = 0; j < i; j++) x[j] = wide_sub_product(x[j], lower[first + j], own);
        if (first) *x_pivot = wide_sub_scaled(*x_pivot, vec3_at(lower), own);
        add_row_impulse(bundle, row, own, &sum);
        keep_solution(&bundle->rows[row], own, kind);
    }
    if (!bundle->has_generals) sum.of[CHILD] = sum.of[PARENT];
    return sum;
}

WIDE_INLINE void backward(const crm_joint_system *system, const joint_bundle *bundle, solve_kind kind)
{
    const wide_mask has_later = wide_not(wide_has_flag(bundle->lanes->flags.of, CRM_IS_ROOT));
    wide_motion later = read_motion_at(nodes_at(system, &bundle->lanes->output), offsetof(crm_joint_node, impulse));
    later = (wide_motion){wide_vec3_keep(has_later, later.linear), wide_vec3_keep(has_later, later.angular)};
    const eliminated_row *const rows = bundle->elimination->rows;
    wide x[CRM_MAX_JOINT_ROWS]; /* by live row */
    const size_t count = bundle->elimination->live_count;
    for (size_t i = 0; i < count; i++) x[i] = less_later(&rows[bundle->pivot_rows + i], later);
    wide_vec3 linear = wide_vec3_zero();
    if (bundle->pivot_rows)
        linear = (wide_vec3){less_later(&rows[0], later), less_later(&rows[1], later), less_later(&rows[2], later)};

    motion_pair sum = solve_other_rows(bundle, count, x, &linear, kind);
    if (bundle->pivot_rows) {
        const pivot_lower *const lower = (const pivot_lower *)bundle->lower;
        linear.y = wide_sub_product(linear.y, lower->zy, linear.z);
        linear.x = wide_sub_product(wide_sub_product(linear.x, lower->zx, linear.z), lower->yx, linear.y);
        WIDE_UNROLL
        for (size_t row = 0; row < 3; row++) keep_solution(&bundle->rows[row], component(linear, row), kind);
        WIDE_UNROLL
        for (size_t side = 0; side < 2; side++)
            sum.of[side] =
                (wide_motion){bundle->has_generals ? wide_vec3_add(sum.of[side].linear, linear) : linear,
                              wide_vec3_add(sum.of[side].angular, wide_cross(bundle->work->arm[side], linear))};
    }
    write_motion_at(nodes_at(system, &bundle->lanes->inputs[PARENT]), offsetof(crm_joint_node, impulse),
                    wide_motion_add(later, sum.of[PARENT]));
    write_motion_at(nodes_at(system, &bundle->lanes->inputs[CHILD]), offsetof(crm_joint_node, impulse),
                    wide_motion_sub(no_motion(), sum.of[CHILD]));
}

static WIDE_NO_INLINE void forward_any(const crm_joint_system *system, uint32_t index, solve_kind kind)
{
    const joint_bundle bundle = bundle_at(system, index);
    forward(system, &bundle, kind);
}

static WIDE_NO_INLINE void backward_any(const crm_joint_system *system, uint32_t index, solve_kind kind)
{
    const joint_bundle bundle = bundle_at(system, index);
    backward(system, &bundle, kind);
}

void WIDE_NAME(crm_forward_tree)(const crm_joint_system *system, uint32_t index, solve_kind kind)
{
    if (is_angular_pivot(system, index)) {
        const joint_bundle bundle = angular_pivot_at(system, index);
        forward(system, &bundle, kind);
    } else {
        forward_any(system, index, kind);
    }
}

void WIDE_NAME(crm_backward_tree)(const crm_joint_system *system, uint32_t index, solve_kind kind)
{
    if (is_repeat(system, index)) kind = UNKEPT;
    if (is_angular_pivot(system, index)) {
        const joint_bundle bundle = angular_pivot_at(system, index);
        backward(system, &bundle, kind);
    } else {
        backward_any(system, index, kind);
    }
}
