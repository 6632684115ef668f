/* One projected Gauss-Seidel iteration over contacts (Catto, "Solver2D", 2024). With m_eff = 1 / (J M^-1 J^T), each
 * point has a normal constraint that depends on its gap:
 *
 *     gap >= 0, speculative contact    lambda = max(0, lambda - m_eff (v_n + gap / h))
 *     gap < 0, biased solve            lambda = max(0, mass_scale (lambda - m_eff (v_n + bias)))
 *     gap < 0, relaxation              lambda = max(0, lambda - m_eff v_n)
 *
 * Here bias = max(bias_rate gap, max_bias). max_bias is negative, and caps the speed of depenetration.
 *
 * Friction follows, once per manifold and at its centre. With r_i a point's distance from the centre, and N the sum of
 * the normal impulses lambda_i:
 *
 *     sliding    |lambda_t| <= mu N, within a disc
 *     twisting   |lambda_z| <= mu sum(lambda_i r_i) + spinning_resistance N
 *     rolling    |lambda_r| <= rolling_resistance N, within a disc
 *
 * Only extended contacts have the two resistances, and a point contact has only sliding friction. */
#include "solver/contacts/bundle.h"

/* A point's unclamped change of impulse if it were solved alone, and the scaled effective mass and the speed that gave
 * it. */
typedef struct point_update {
    wide change, mass, shortfall;
} point_update;

/* The three cases at the top of the file. */
WIDE_INLINE point_update point_update_of(const contact_bundle *bundle, crm_contact_type type, size_t i, wide speed,
                                         wide inverse_h, bool use_bias)
{
    const normal_row row = bundle->point[i];
    const wide gap = gap_now(bundle, type, i), open = wide_mul(wide_max(gap, wide_zero()), inverse_h);
    if (!use_bias) {
        const wide shortfall = wide_neg(wide_add(speed, open));
        return (point_update){wide_mul(row.mass, shortfall), row.mass, shortfall};
    }

    const wide_mask overlaps = wide_less(gap, wide_zero());
    const wide mass_scale = wide_select(overlaps, bundle->mass_scale, wide_one()),
               mass = wide_mul(row.mass, mass_scale);
    const wide allowed = wide_select(overlaps, wide_max(wide_mul(gap, bundle->bias_rate), bundle->max_bias), open);
    /* Ordered so that only the last product depends on the velocity, which shortens the dependency chain. */
    const wide impulse_decay = wide_mul(wide_sub(mass_scale, wide_one()), row.impulse);
    const wide change = wide_sub_product(wide_sub_product(impulse_decay, mass, allowed), mass, speed);
    return (point_update){change, mass, wide_mul(change, wide_inverse_or_zero(mass))};
}

/* The accumulated impulse may not become negative. */
WIDE_INLINE wide clamp_change(normal_row row, wide change) { return wide_max(change, wide_neg(row.impulse)); }

/* What solving some of a manifold's points proposes. */
typedef struct proposal {
    wide changes[MAX_POINTS];
    wide_vec3 impulse; /* their sum, in the normal block */
    wide work;         /* the sum of each change times the speed that it is to make up */
} proposal;

/* A block solve of points i and i + 1, as a 2 by 2 linear complementarity problem. Adds the result to `sum`. */
WIDE_INLINE void solve_two_points(const contact_bundle *bundle, crm_contact_type type, size_t i, wide_vec3 normal,
                                  wide inverse_h, bool use_bias, proposal *sum)
{
    const normal_row *const rows = &bundle->point[i];
    const wide_vec2 p = bundle->lever[i], q = bundle->lever[i + 1];
    const point_update first = point_update_of(bundle, type, i, at_lever(normal, p.x, p.y), inverse_h, use_bias);
    const point_update second = point_update_of(bundle, type, i + 1, at_lever(normal, q.x, q.y), inverse_h, use_bias);
    const wide first_coupling = wide_mul(first.mass, bundle->diagonal_coupling[i / 2]),
               second_coupling = wide_mul(second.mass, bundle->diagonal_coupling[i / 2]);

    /* Start from the solution with both points active. One clamped update of each then gives the exact one. */
    const wide gain = wide_div(
        wide_one(), wide_max(wide_sub_product(wide_one(), first_coupling, second_coupling), wide_splat(1e-4f)));
    const wide start =
        clamp_change(rows[0], wide_mul(wide_sub_product(first.change, first_coupling, second.change), gain));
    const wide at_q = clamp_change(rows[1], wide_sub_product(second.change, second_coupling, start));
    const wide at_p = clamp_change(rows[0], wide_sub_product(first.change, first_coupling, at_q));
    sum->changes[i] = at_p;
    sum->changes[i + 1] = at_q;
    const wide_vec3 impulse = {wide_add_product(wide_mul(q.x, at_q), p.x, at_p),
                               wide_add_product(wide_mul(q.y, at_q), p.y, at_p), wide_add(at_p, at_q)};
    const wide work = wide_add_product(wide_mul(at_p, first.shortfall), at_q, second.shortfall);
    sum->impulse = i ? wide_vec3_add(sum->impulse, impulse) : impulse;
    sum->work = i ? wide_add(sum->work, work) : work;
}

/* Solves a manifold's two pairs of points from the same velocity, and returns the change of the normal block's impulse.
 * On a rectangular face the pairs are its diagonals. Taking them in turn would tilt a body towards the last, and that
 * bias sets a tall wall swaying. Together their impulses P overshoot, so a line search scales them by
 *
 *     s = min(work / (P . K P), 1) */
WIDE_INLINE wide_vec3 solve_points(contact_bundle *bundle, crm_contact_type type, wide_vec3 normal, wide inverse_h,
                                   bool use_bias)
{
    proposal sum;
    solve_two_points(bundle, type, 0, normal, inverse_h, use_bias, &sum);
    if (use_bias) prefetch_portion(bundle, type, 3);
    solve_two_points(bundle, type, 2, normal, inverse_h, use_bias, &sum);
    const wide curvature = wide_dot(sum.impulse, wide_symmetric_times(bundle->normal_block, sum.impulse));
    const wide work = wide_max(sum.work, wide_zero());
    /* One pair's solution is exact. A lone point then gets the very bits that a point contact would. */
    const wide_mask overshoots =
        wide_and(is_present(wide_min(bundle->point[2].gap, bundle->point[3].gap)), wide_greater(curvature, work));
    const wide scale = wide_select(overshoots, wide_div(work, curvature), wide_one());
    for (size_t i = 0; i < MAX_POINTS; i++)
        bundle->point[i].impulse = wide_add_product(bundle->point[i].impulse, sum.changes[i], scale);
    return wide_scale(sum.impulse, scale);
}

/* Scales the points' impulses down to the max load, and returns the change of the normal block's impulse. */
WIDE_INLINE wide_vec3 limit_load(contact_bundle *bundle)
{
    const wide load = load_of(bundle, CRM_EXTENDED_CONTACT);
    const wide excess =
        wide_keep(wide_greater(load, bundle->max_load), wide_sub(wide_div(bundle->max_load, load), wide_one()));
    wide_vec3 impulse = wide_vec3_zero();
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide change = wide_mul(bundle->point[i].impulse, excess);
        bundle->point[i].impulse = wide_add(bundle->point[i].impulse, change);
        impulse = wide_add_scaled(impulse, (wide_vec3){bundle->lever[i].x, bundle->lever[i].y, wide_one()}, change);
    }
    return impulse;
}

/* Returns the change of the normal block's impulse. */
WIDE_INLINE wide_vec3 solve_normal(contact_bundle *bundle, crm_contact_type type, wide_vec3 normal, wide inverse_h,
                                   bool use_bias)
{
    if (type != CRM_POINT_CONTACT) {
        const wide_vec3 impulse = solve_points(bundle, type, normal, inverse_h, use_bias);
        return type == CRM_EXTENDED_CONTACT ? wide_vec3_add(impulse, limit_load(bundle)) : impulse;
    }
    const wide change =
        clamp_change(bundle->point[0], point_update_of(bundle, type, 0, normal.z, inverse_h, use_bias).change);
    bundle->point[0].impulse = wide_add(bundle->point[0].impulse, change);
    if (use_bias) prefetch_portion(bundle, type, 3);
    return (wide_vec3){wide_zero(), wide_zero(), change};
}

/* These two take the velocity from before the normal impulse, and return the whole impulse. */
WIDE_INLINE wide_contact_vector solve_point_friction(contact_bundle *bundle, wide_contact_vector velocity, wide change)
{
    const wide_vec2 tangent = {wide_add_product(velocity.tangent.x, bundle->tangent_by_normal.x, change),
                               wide_add_product(velocity.tangent.y, bundle->tangent_by_normal.y, change)};
    const wide_vec2 friction = solve_in_circle(&bundle->friction_impulse, tangent, bundle->friction_mass,
                                               wide_mul(bundle->friction, bundle->point[0].impulse));
    return (wide_contact_vector){{wide_zero(), wide_zero(), change}, {friction.x, friction.y, wide_zero()}};
}

WIDE_INLINE wide_contact_vector solve_patch_friction(contact_bundle *bundle, crm_contact_type type,
                                                     wide_contact_vector velocity, wide_vec3 normal_impulse)
{
    const wide load = load_of(bundle, type);
    wide twist_load = wide_zero();
    for (size_t i = 0; i < MAX_POINTS; i++)
        twist_load = wide_add_product(twist_load, bundle->point[i].impulse, bundle->twist_arm[i]);
    wide twist_limit = wide_mul(bundle->friction, twist_load);
    wide_vec2 tangent = {velocity.tangent.x, velocity.tangent.y};
    if (type == CRM_EXTENDED_CONTACT) {
        const wide_vec3 normal =
            wide_vec3_add(velocity.normal, wide_symmetric_times(bundle->normal_block, normal_impulse));
        const wide_vec2 rolled = solve_in_circle(&bundle->rolling_impulse, (wide_vec2){normal.x, normal.y},
                                                 bundle->rolling_mass, wide_mul(bundle->rolling_resistance, load));
        normal_impulse = wide_vec3_add(normal_impulse, (wide_vec3){rolled.x, rolled.y, wide_zero()});
        twist_limit = wide_add_product(twist_limit, bundle->spinning_resistance, load);
        tangent = (wide_vec2){wide_add(tangent.x, bundle->surface_velocity.x),
                              wide_add(tangent.y, bundle->surface_velocity.y)};
    }
    tangent.x = wide_add(tangent.x, wide_dot((wide_vec3){bundle->tangent_by_tilt_x.x, bundle->tangent_by_tilt_y.x,
                                                         bundle->tangent_by_normal.x},
                                             normal_impulse));
    tangent.y = wide_add(tangent.y, wide_dot((wide_vec3){bundle->tangent_by_tilt_x.y, bundle->tangent_by_tilt_y.y,
                                                         bundle->tangent_by_normal.y},
                                             normal_impulse));
    const wide_vec2 friction =
        solve_in_circle(&bundle->friction_impulse, tangent, bundle->friction_mass, wide_mul(bundle->friction, load));
    const wide twist = solve_clamped(&bundle->twist_impulse,
                                     wide_add(velocity.tangent.z, wide_dot(bundle->twist_by_normal, normal_impulse)),
                                     bundle->twist_mass, twist_limit);
    return (wide_contact_vector){normal_impulse, {friction.x, friction.y, twist}};
}

/* The Jacobian is kept for the whole step, so a gap changes by J times the displacements. That holds for small
 * rotations; pairs that rotate far are swept by the impact pass. */
WIDE_INLINE void update_gaps(const crm_batch *batch, crm_contact_type type, wide_motion a, wide_motion b,
                             contact_bundle *bundle)
{
    const crm_bodies *const bodies = batch->scene->bodies;
    const wide_vec3 gap_change =
        contact_velocity(&bundle->frame,
                         read_displacement(bodies, &bundle->row_a, bundle->dynamic_a, a, batch->substep.time),
                         read_displacement(bodies, &bundle->row_b, bundle->dynamic_b, b, batch->substep.time))
            .normal;
    bundle->gap_change = gap_change.z;
    if (type != CRM_POINT_CONTACT) bundle->tilt = (wide_vec2){gap_change.x, gap_change.y};
}

/* Between a heavy body and a light one, an impulse takes many substeps to build up, and as many to die away. Like a
 * spring, it would throw the heavy body back. So a contact that opens faster than its bias asks sheds its impulse, for
 * the rest of the step. One with a static body must not, or the light body would be pushed through. */
WIDE_INLINE void release_if_rebounding(contact_bundle *bundle, wide opening_speed)
{
    const wide bias = wide_clamp(wide_mul(bundle->bias_rate, wide_add(bundle->point[0].gap, bundle->gap_change)),
                                 bundle->max_bias, wide_times(bundle->max_bias, CRM_LEAST_REBOUND));
    const wide_mask rebounds = wide_and(wide_greater(opening_speed, wide_times(bias, -CRM_REBOUND_SPEED)),
                                        wide_mask_of_bits(bundle->dynamic_a & bundle->dynamic_b));
    bundle->mass_scale = wide_select(rebounds, wide_splat(CRM_SHEDDING_MASS_SCALE), bundle->mass_scale);
}

/* A bundle between the stages of an iteration. */
typedef struct in_flight {
    wide_motion a, b;
    wide_contact_vector velocity, impulse;
} in_flight;

WIDE_INLINE void read_bodies(const crm_batch *batch, crm_contact_type type, contact_bundle *bundle, wide inverse_h,
                             bool use_bias, in_flight *state)
{
    const crm_motion *const velocities = batch->scene->bodies->velocity;
    if (use_bias) prefetch_portion(bundle, type, 0);
    const wide_motion a = state->a = wide_read_motion(WIDE_AT(velocities, bundle->row_a.of));
    const wide_motion b = state->b = wide_read_motion(WIDE_AT(velocities, bundle->row_b.of));
    if (!use_bias) {
        const wide before = bundle->gap_change;
        update_gaps(batch, type, a, b, bundle);
        release_if_rebounding(bundle, wide_mul(wide_sub(bundle->gap_change, before), inverse_h));
    }
    state->velocity = contact_velocity(&bundle->frame, a, b);
    if (use_bias) prefetch_portion(bundle, type, 1);
}

WIDE_INLINE void write_bodies(crm_motion *velocities, crm_contact_type type, const contact_bundle *bundle,
                              const in_flight *state)
{
    wide_motion a = state->a, b = state->b;
    apply_impulse(&bundle->frame, state->impulse, type != CRM_POINT_CONTACT, &a, &b);
    write_dynamic(velocities, &bundle->row_a, bundle->dynamic_a, a);
    write_dynamic(velocities, &bundle->row_b, bundle->dynamic_b, b);
}

/* Software pipelining. A bundle is one chain of dependent instructions, too long for the CPU to see past its end. So
 * the first half of each is interleaved with the second half of the last, with which it shares no dynamic body. */
WIDE_INLINE void iterate(const crm_batch *batch, crm_contact_type type, uint32_t first, uint32_t end, bool use_bias)
{
    crm_motion *const velocities = batch->scene->bodies->velocity;
    const wide inverse_h = wide_splat(1 / batch->substep.h);
    in_flight states[2];
    contact_bundle *last = NULL;
    for (uint32_t at = first, turn = 0; at < end || last; at += WIDE_LANES, turn ^= 1) {
        in_flight *const state = &states[turn], *const last_state = &states[turn ^ 1];
        contact_bundle *const bundle = at < end ? bundle_at(batch, type, at) : NULL;
        if (bundle) read_bodies(batch, type, bundle, inverse_h, use_bias, state);
        if (last)
            last_state->impulse =
                type == CRM_POINT_CONTACT
                    ? solve_point_friction(last, last_state->velocity, last_state->impulse.normal.z)
                    : solve_patch_friction(last, type, last_state->velocity, last_state->impulse.normal);
        if (bundle) {
            if (use_bias) prefetch_portion(bundle, type, 2);
            state->impulse.normal = solve_normal(bundle, type, state->velocity.normal, inverse_h, use_bias);
            if (use_bias) prefetch_portion(bundle, type, 4);
            if (!use_bias && !batch->substep.is_repeat)
                bundle->total_impulse = wide_add(bundle->total_impulse, load_of(bundle, type));
        }
        if (last) write_bodies(velocities, type, last, last_state);
        last = bundle;
    }
}

crm_batch_kernel EACH_TYPE(crm_solve_biased), EACH_TYPE(crm_relax);
FOR_EACH_TYPE(crm_solve_biased, iterate(batch, type, first, end, true))
FOR_EACH_TYPE(crm_relax, iterate(batch, type, first, end, false))

static void update_and_solve_biased(const crm_batch *batch, uint32_t first, uint32_t end)
{
    const crm_contact_type type = (crm_contact_type)batch->type;
    const crm_motion *const velocities = batch->scene->bodies->velocity;
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        contact_bundle *const bundle = bundle_at(batch, type, at);
        if (batch->substep.has_thin_bodies) WIDE_NAME(crm_follow_thin_bodies)(batch, bundle);
        update_gaps(batch, type, wide_read_motion(WIDE_AT(velocities, bundle->row_a.of)),
                    wide_read_motion(WIDE_AT(velocities, bundle->row_b.of)), bundle);
    }
    (type == CRM_POINT_CONTACT ? WIDE_NAME(crm_solve_biased_point) : WIDE_NAME(crm_solve_biased_patch))(batch, first,
                                                                                                        end);
}

static size_t bundle_bytes(uint32_t type) { return bytes_of((crm_contact_type)type); }

static crm_batch_kernel *kernel(crm_pass pass, uint32_t type)
{
    static crm_batch_kernel *const kernels[CRM_PASSES][2] = {
        [CRM_PREPARE] = {EACH_TYPE(crm_prepare)},
        [CRM_SOLVE_BIASED] = {EACH_TYPE(crm_solve_biased)},
        [CRM_UPDATE_AND_SOLVE_BIASED] = {update_and_solve_biased, update_and_solve_biased},
        [CRM_RELAX] = {EACH_TYPE(crm_relax)},
        [CRM_STORE] = {EACH_TYPE(crm_store)},
    };
    return kernels[pass][type != CRM_POINT_CONTACT];
}

const crm_contact_kernels WIDE_NAME(crm_contact_kernels) = {bundle_bytes, kernel};
