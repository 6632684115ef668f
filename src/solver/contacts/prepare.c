/* Preparing contacts for the solver, and storing their impulses afterwards.
 *
 * Preparing gathers each contact into a bundle, computes K = J M^-1 J^T (see contact_frame.h) and the effective masses
 * 1 / K_ii, and sets up the warm start from the last step's impulses, as in Catto, "Iterative Dynamics with Temporal
 * Coherence" (2005). The Jacobians then stay fixed for the whole step. */
#include "solver/contacts/bundle.h"
#include "solver/soft_constraint.h"

/* The friction impulse is exactly at its static or dynamic limit only if the contact was sliding. */
WIDE_INLINE wide_mask was_sliding(const contact_bundle *bundle, wide static_friction)
{
    const wide load = load_of(bundle, CRM_EXTENDED_CONTACT);
    const wide friction = wide_vec2_length(bundle->friction_impulse), slack = wide_times(friction, 1e-4f);
    return wide_or(wide_less(wide_abs(wide_sub_product(friction, bundle->friction, load)), slack),
                   wide_less(wide_abs(wide_sub_product(friction, static_friction, load)), slack));
}

/* Extended contacts are rare, so their materials are mixed one lane at a time. */
WIDE_INLINE void prepare_extended(const crm_scene *scene, wide_index pair, wide size, contact_bundle *bundle)
{
    wide_floats static_friction, rolling, spinning, surface_velocity[3];
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_materials of = crm_pair_materials(scene->pairs, scene->colliders, pair.of[lane]);
        const crm_material *const a = of.a, *const b = of.b;
        const carom_vec3 velocity =
            vec3_sub(quat_rotate(scene->bodies->rotation[bundle->row_b.of[lane]], b->surface_velocity),
                     quat_rotate(scene->bodies->rotation[bundle->row_a.of[lane]], a->surface_velocity));
        const float friction =
            scene->pairs->surface[pair.of[lane]].friction; /* which the contact editor may have changed */
        static_friction.of[lane] = friction == crm_mixed_friction(a, b) ? crm_mixed_static_friction(a, b) : friction;
        rolling.of[lane] = max_float(a->rolling_resistance, b->rolling_resistance);
        spinning.of[lane] = max_float(a->spinning_resistance, b->spinning_resistance);
        surface_velocity[0].of[lane] = velocity.x;
        surface_velocity[1].of[lane] = velocity.y;
        surface_velocity[2].of[lane] = velocity.z;
    }
    const wide_vec3 along = wide_into_axes(
        bundle->frame.basis, wide_vec3_load(surface_velocity[0].of, surface_velocity[1].of, surface_velocity[2].of, 0));
    bundle->surface_velocity = (wide_vec2){along.x, along.y};
    bundle->rolling_resistance = wide_load(rolling.of);
    bundle->spinning_resistance = wide_load(spinning.of);

    const wide_vec3 tangent =
        contact_velocity(&bundle->frame, wide_read_motion(WIDE_AT(scene->bodies->velocity, bundle->row_a.of)),
                         wide_read_motion(WIDE_AT(scene->bodies->velocity, bundle->row_b.of)))
            .tangent;
    const wide_vec3 sliding = {wide_add(tangent.x, along.x), wide_add(tangent.y, along.y),
                               wide_mul(tangent.z, bundle->twist_arm[0])};
    const wide_mask sticks = wide_and_not(wide_less(wide_length(sliding), wide_times(size, CRM_STATIC_FRICTION_SPEED)),
                                          was_sliding(bundle, wide_load(static_friction.of)));
    bundle->friction = wide_select(sticks, wide_load(static_friction.of), bundle->friction);
}

/* Contacts store forces, not impulses, since the next step's substeps may have another length. */
WIDE_INLINE wide_point read_point_as_impulse(wide_records contacts, size_t i, wide h)
{
    wide_point point = read_point(contacts, i);
    point.impulse = wide_mul(point.impulse, h);
    return point;
}

WIDE_INLINE void read_rows(wide_records contacts, crm_contact_type type, wide h, contact_bundle *bundle)
{
    bundle->gap_change = bundle->total_impulse = wide_zero();
    for (size_t i = 0; i < points_of(type); i++) {
        const wide_point point = read_point_as_impulse(contacts, i, h);
        bundle->point[i].gap = point.gap;
        bundle->point[i].impulse = point.impulse;
        if (type == CRM_POINT_CONTACT) return;
        bundle->lever[i] = (wide_vec2){point.lever_x, point.lever_y};
        bundle->twist_arm[i] = wide_vec2_length(bundle->lever[i]);
    }
    const wide_vec3 angular = wide_scale(wide_xyz(wide_read(contacts, offsetof(crm_contact, rolling_x))), h);
    bundle->tilt = (wide_vec2){wide_zero(), wide_zero()};
    bundle->twist_impulse = angular.z;
    if (type == CRM_EXTENDED_CONTACT) bundle->rolling_impulse = (wide_vec2){angular.x, angular.y};
}

WIDE_INLINE void find_masses(crm_contact_type type, contact_bundle *bundle)
{
    const wide_contact_matrix matrix = contact_matrix_of(&bundle->frame);
    prefetch_portion(bundle, type, 2);
    bundle->friction_mass = effective_mass_in_plane(matrix.tangent);
    bundle->tangent_by_normal = (wide_vec2){matrix.tangent_by_normal.x.z, matrix.tangent_by_normal.y.z};
    if (type == CRM_POINT_CONTACT) {
        bundle->point[0].mass = effective_mass_at_point(&bundle->frame, matrix.normal.zz, bundle->point[0].gap);
        return;
    }
    for (size_t i = 0; i < MAX_POINTS; i++) {
        const wide_vec2 lever = bundle->lever[i];
        const wide_vec3 change = normal_change_by_point(&matrix.normal, lever.x, lever.y);
        bundle->point[i].mass =
            effective_mass_at_point(&bundle->frame, at_lever(change, lever.x, lever.y), bundle->point[i].gap);
        if (i % 2 == 0)
            bundle->diagonal_coupling[i / 2] = at_lever(change, bundle->lever[i + 1].x, bundle->lever[i + 1].y);
    }
    bundle->normal_block = matrix.normal;
    bundle->tangent_by_tilt_x = (wide_vec2){matrix.tangent_by_normal.x.x, matrix.tangent_by_normal.y.x};
    bundle->tangent_by_tilt_y = (wide_vec2){matrix.tangent_by_normal.x.y, matrix.tangent_by_normal.y.y};
    bundle->twist_by_normal = matrix.tangent_by_normal.z;
    bundle->twist_mass = wide_inverse_or_zero(matrix.tangent.zz);
    if (type == CRM_EXTENDED_CONTACT) bundle->rolling_mass = effective_mass_in_plane(matrix.normal);
}

/* One copy for patches and for thin bodies. */
static void find_masses_of_any(crm_contact_type type, contact_bundle *bundle) { find_masses(type, bundle); }

/* A spring bears no more than its depth gives it. A greater impulse is left from a jam, or from a step in which the
 * contact was stiffer, and would fling the bodies. */
WIDE_INLINE void limit_warm_start(crm_contact_type type, wide size, contact_bundle *bundle)
{
    const wide stiffness =
        wide_div(wide_mul(bundle->bias_rate, bundle->mass_scale), wide_sub(wide_one(), bundle->mass_scale));
    const wide slack = wide_times(size, CRM_CCD_DISTANCE), load = load_of(bundle, type);
    for (size_t i = 0; i < points_of(type); i++) {
        normal_row *const row = &bundle->point[i];
        const wide depth = wide_sub(slack, wide_min(row->gap, wide_zero()));
        row->impulse = wide_min(wide_mul(wide_mul(stiffness, depth), row->mass), row->impulse);
    }
    const wide_mask is_cut = wide_less(load_of(bundle, type), load);
    if (!wide_any(is_cut)) return;
    const wide share = wide_select(is_cut, wide_div(load_of(bundle, type), load), wide_one());
    bundle->friction_impulse = wide_vec2_scale(bundle->friction_impulse, share);
    if (type != CRM_POINT_CONTACT) bundle->twist_impulse = wide_mul(bundle->twist_impulse, share);
}

/* The sum of the rows' impulses, which is the warm start. */
WIDE_INLINE wide_contact_vector impulse_of(crm_contact_type type, const contact_bundle *bundle)
{
    wide_contact_vector impulse = {wide_vec3_zero(),
                                   {bundle->friction_impulse.x, bundle->friction_impulse.y, wide_zero()}};
    if (type == CRM_POINT_CONTACT) {
        impulse.normal.z = bundle->point[0].impulse;
        return impulse;
    }
    for (size_t i = 0; i < MAX_POINTS; i++)
        impulse.normal = wide_add_scaled(
            impulse.normal, (wide_vec3){bundle->lever[i].x, bundle->lever[i].y, wide_one()}, bundle->point[i].impulse);
    impulse.tangent.z = bundle->twist_impulse;
    if (type == CRM_EXTENDED_CONTACT)
        impulse.normal = wide_vec3_add(impulse.normal,
                                       (wide_vec3){bundle->rolling_impulse.x, bundle->rolling_impulse.y, wide_zero()});
    return impulse;
}

/* If axis locks let the bodies move only nearly perpendicular to the normal, a small speed along it needs a huge one
 * sideways. The bias is limited so that the bodies move at only a few times the depenetration speed. */
WIDE_INLINE void limit_wedged_bias(crm_contact_type type, contact_bundle *bundle)
{
    const wide_anchors *const anchors = &bundle->frame.anchors;
    const wide a = typical_inverse_mass(&anchors->a, anchors->arm_a),
               b = typical_inverse_mass(&anchors->b, anchors->arm_b);
    wide mass = bundle->point[0].mass;
    for (size_t i = 1; i < points_of(type); i++) mass = wide_max(mass, bundle->point[i].mass);
    const wide excess = wide_times(wide_mul(mass, min_nonzero(a, b)), CRM_WEDGED_INVERSE_MASS_FRACTION);
    if (wide_any(wide_greater(excess, wide_one())))
        bundle->max_bias = wide_div(bundle->max_bias, wide_sqrt(wide_max(excess, wide_one())));
}

/* Deeper than where its bias is capped, a contact's load is mostly that of being pushed out. With full friction, a
 * floor and a wall would each lock the other's push, and their impulses would wind up. Returns the share that is left.
 */
WIDE_INLINE wide share_of_friction(const contact_bundle *bundle)
{
    const wide bias = wide_mul(bundle->point[0].gap, bundle->bias_rate);
    return wide_square(wide_div(bundle->max_bias, wide_min(bias, bundle->max_bias)));
}

WIDE_INLINE float step_length(const crm_batch *batch) { return batch->substep.h / batch->substep.step_fraction; }

WIDE_INLINE wide_mask rotates_fast(const crm_batch *batch, wide_motion velocity)
{
    return wide_greater(wide_length_squared(wide_scale(velocity.angular, wide_splat(step_length(batch)))),
                        wide_splat(CRM_FAST_ROTATION * CRM_FAST_ROTATION));
}

/* Keeps a rider on a turntable from drifting outwards. Friction matches the rider's velocity to the turntable's at the
 * anchor, which is fixed for the step. At the rider's starting position that velocity is tangent to its circle, and so
 * leads off it; at its mid-step position it is along the chord. So the anchor on a body that is not dynamic moves by
 * half a step of the rider's relative linear velocity, in the contact plane. A fast-rotating body keeps its anchor. */
WIDE_INLINE void aim_at_mid_step(const crm_batch *batch, contact_bundle *bundle)
{
    if ((bundle->dynamic_a & bundle->dynamic_b) == WIDE_ALL_BITS) return;
    const wide_motion a = wide_read_motion(WIDE_AT(batch->scene->bodies->velocity, bundle->row_a.of));
    const wide_motion b = wide_read_motion(WIDE_AT(batch->scene->bodies->velocity, bundle->row_b.of));
    const wide_vec3 normal = bundle->frame.basis.z, relative = wide_vec3_sub(b.linear, a.linear);
    const wide_vec3 carried = wide_scale(wide_sub_scaled(relative, normal, wide_dot(relative, normal)),
                                         wide_splat(0.5f * step_length(batch)));
    wide_anchors *const anchors = &bundle->frame.anchors;
    anchors->arm_a = wide_vec3_select(wide_or(wide_mask_of_bits(bundle->dynamic_a), rotates_fast(batch, a)),
                                      anchors->arm_a, wide_vec3_add(anchors->arm_a, carried));
    anchors->arm_b = wide_vec3_select(wide_or(wide_mask_of_bits(bundle->dynamic_b), rotates_fast(batch, b)),
                                      anchors->arm_b, wide_vec3_sub(anchors->arm_b, carried));
}

WIDE_INLINE wide_records contacts_of(const crm_batch *batch, uint32_t first)
{
    const crm_contact *const contacts = batch->scene->pool->contacts.items;
    for (constraint_range ahead = constraints_of_next_bundle(batch, first); ahead.next < ahead.end; ahead.next++) {
        const char *const contact = (const char *)&contacts[ahead.next->contact];
        crm_prefetch(contact);
        crm_prefetch(contact + (ahead.next->type == CRM_POINT_CONTACT ? 0 : CRM_ALIGNMENT));
    }
    return WIDE_AT(contacts, CONSTRAINT_FIELD(constraints_from(batch, first), contact).of);
}

/* Preparing is the first to read these since the step began. */
static WIDE_NO_INLINE void prefetch_bodies(const crm_batch *batch, uint32_t first)
{
    const crm_bodies *const bodies = batch->scene->bodies;
    const crm_inverse_mass *const inverse_masses = bodies->inverse_mass + crm_row_of_node(bodies, 0);
    const crm_motion *const velocities = bodies->free_velocity + crm_row_of_node(bodies, 0);
    for (constraint_range ahead = constraints_of_next_bundle(batch, first); ahead.next < ahead.end; ahead.next++) {
        const uint32_t a = ahead.next->a, b = ahead.next->b;
        crm_prefetch(&inverse_masses[a]);
        crm_prefetch(&inverse_masses[a].yz);
        crm_prefetch(&velocities[a]);
        crm_prefetch(&inverse_masses[b]);
        crm_prefetch(&inverse_masses[b].yz);
        crm_prefetch(&velocities[b]);
    }
}

/* A contact with extra stiffness, or one that is buried, keeps its bias rate: see soft_constraint.h. */
WIDE_INLINE void adjust_softness(wide_records constraints, contact_bundle *bundle)
{
    uint32_t any = 0;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_constraint *const constraint = (const crm_constraint *)constraints.at[lane];
        any |= constraint->extra_stiffness | (constraint->flags & (uint32_t)CRM_CONSTRAINT_BURIED);
    }
    if (!any) return;
    wide_floats extra;
    uint32_t buried_bits = 0;
    WIDE_UNROLL
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const crm_constraint *const constraint = (const crm_constraint *)constraints.at[lane];
        extra.of[lane] = constraint->extra_stiffness;
        buried_bits |= (uint32_t)((constraint->flags & CRM_CONSTRAINT_BURIED) != 0) << lane;
    }
    const wide added = wide_mul(wide_times(wide_join(extra.of), 1.0f / CRM_STIFFNESS_UNIT), bundle->mass_scale);
    bundle->mass_scale = wide_select(wide_mask_of_bits(buried_bits), wide_splat(CRM_SHEDDING_MASS_SCALE),
                                     wide_div(wide_add(bundle->mass_scale, added), wide_add(wide_one(), added)));
}

WIDE_INLINE void prepare(const crm_batch *batch, crm_contact_type type, uint32_t first, uint32_t end)
{
    const crm_scene *const scene = batch->scene;
    const crm_bodies *const bodies = scene->bodies;
    const softness dynamic_pair = softness_of(CRM_CONTACT_FREQUENCY, CRM_CONTACT_DAMPING_RATIO, batch->substep),
                   static_pair = softness_of(2 * CRM_CONTACT_FREQUENCY, CRM_CONTACT_DAMPING_RATIO, batch->substep);
    const float max_depenetration =
        CRM_MAX_DEPENETRATION_SPEED * max_float(batch->substep.gravity / CRM_USUAL_GRAVITY, 1);
    const wide h = wide_splat(batch->substep.warm_start_time);
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        contact_bundle *const bundle = bundle_at(batch, type, at);

        const wide_records constraints = constraints_from(batch, at), contacts = contacts_of(batch, at);
        bundle->dynamic_a = FIND_ROWS(bodies, constraints, a, &bundle->row_a);
        bundle->dynamic_b = FIND_ROWS(bodies, constraints, b, &bundle->row_b);
        prefetch_portion(bundle, type, 0);

        /* The quad at `strain` is (strain, size, contact, type). */
        const wide size = wide_read(constraints, offsetof(crm_constraint, strain)).y;
        const wide_mask both_dynamic = wide_mask_of_bits(bundle->dynamic_a & bundle->dynamic_b);
        bundle->bias_rate =
            wide_select(both_dynamic, wide_splat(dynamic_pair.bias_rate), wide_splat(static_pair.bias_rate));
        bundle->mass_scale =
            wide_select(both_dynamic, wide_splat(dynamic_pair.mass_scale), wide_splat(static_pair.mass_scale));
        adjust_softness(constraints, bundle);
        bundle->max_bias = wide_min(wide_times(size, -CRM_MAX_DEPENETRATION_RATE), wide_splat(-max_depenetration));

        const wide_quad normal = wide_read(contacts, offsetof(crm_contact, normal));
        const wide_quad arm_a = wide_read(contacts, offsetof(crm_contact, arm_a)),
                        arm_b = wide_read(contacts, offsetof(crm_contact, arm_b));
        bundle->frame = (wide_contact_frame){wide_contact_basis(wide_xyz(normal)),
                                             {wide_xyz(arm_a), wide_xyz(arm_b),
                                              wide_read_inverse_mass(WIDE_AT(bodies->inverse_mass, bundle->row_a.of)),
                                              wide_read_inverse_mass(WIDE_AT(bodies->inverse_mass, bundle->row_b.of))}};
        prefetch_portion(bundle, type, 1);
        if (type == CRM_EXTENDED_CONTACT) {
            const wide_index flags = wide_gather_indices(scene->pairs->flags, CONSTRAINT_FIELD(constraints, item));
            WIDE_NAME(crm_fix_immovable_sides)(&flags, &bundle->frame.anchors);
        }
        aim_at_mid_step(batch, bundle);
        bundle->friction = normal.w;
        bundle->friction_impulse = (wide_vec2){wide_mul(arm_a.w, h), wide_mul(arm_b.w, h)};
        read_rows(contacts, type, h, bundle);
        prefetch_bodies(batch, at);
        if (type == CRM_POINT_CONTACT)
            find_masses(type, bundle); /* inlined, it skips half of K */
        else
            find_masses_of_any(type, bundle);
        limit_warm_start(type, size, bundle);
        const wide_contact_vector impulse = impulse_of(type, bundle);
        const wide friction_share = share_of_friction(bundle);
        limit_wedged_bias(type, bundle);
        if (type == CRM_EXTENDED_CONTACT) {
            const wide force = wide_read(contacts, offsetof(crm_contact, rolling_x)).w;
            bundle->max_load = wide_select(wide_greater(force, wide_zero()), wide_times(force, batch->substep.h),
                                           wide_splat(INFINITY));
            prepare_extended(scene, CONSTRAINT_FIELD(constraints, item), size, bundle);
        }
        bundle->friction = wide_mul(bundle->friction, friction_share);
        prefetch_portion(bundle, type, 3);

        /* The integrator warm-starts by adding velocity - free_velocity in each substep (see integrator.c), so the
         * warm-start impulse is subtracted from free_velocity. */
        wide_motion a = wide_read_motion(WIDE_AT(bodies->free_velocity, bundle->row_a.of));
        wide_motion b = wide_read_motion(WIDE_AT(bodies->free_velocity, bundle->row_b.of));
        apply_impulse(&bundle->frame,
                      (wide_contact_vector){wide_vec3_neg(impulse.normal), wide_vec3_neg(impulse.tangent)},
                      type != CRM_POINT_CONTACT, &a, &b);
        write_dynamic(bodies->free_velocity, &bundle->row_a, bundle->dynamic_a, a);
        prefetch_portion(bundle, type, 4);
        write_dynamic(bodies->free_velocity, &bundle->row_b, bundle->dynamic_b, b);
    }
}

/* Returns the lanes of thin bodies whose inverse inertia is no longer this one, and fills in the present one. An
 * immovable side has none, and keeps that. */
WIDE_INLINE wide_mask has_turned(const crm_bodies *bodies, const wide_index *rows, wide_symmetric *inertia)
{
    const wide_mask is_thin =
        wide_and(wide_has_flag(wide_gather_indices(bodies->flags, *rows).of, CRM_BODY_THIN),
                 wide_greater(wide_add(wide_add(inertia->xx, inertia->yy), inertia->zz), wide_zero()));
    if (!wide_any(is_thin)) return is_thin;
    const wide_symmetric old = *inertia, now = wide_read_inverse_mass(WIDE_AT(bodies->inverse_mass, rows->of)).angular;
    *inertia = (wide_symmetric){wide_select(is_thin, now.xx, old.xx), wide_select(is_thin, now.yy, old.yy),
                                wide_select(is_thin, now.zz, old.zz), wide_select(is_thin, now.xy, old.xy),
                                wide_select(is_thin, now.xz, old.xz), wide_select(is_thin, now.yz, old.yz)};
    return wide_and_not(
        is_thin, wide_and(wide_vec3_equal((wide_vec3){old.xx, old.yy, old.zz}, (wide_vec3){now.xx, now.yy, now.zz}),
                          wide_vec3_equal((wide_vec3){old.xy, old.xz, old.yz}, (wide_vec3){now.xy, now.xz, now.yz})));
}

void WIDE_NAME(crm_follow_thin_bodies)(const crm_batch *batch, contact_bundle *bundle)
{
    const crm_bodies *const bodies = batch->scene->bodies;
    wide_anchors *const anchors = &bundle->frame.anchors;
    wide_symmetric inertia_a = anchors->a.angular, inertia_b = anchors->b.angular;
    const uint32_t turned_a = wide_mask_bits(has_turned(bodies, &bundle->row_a, &inertia_a));
    const uint32_t turned_b = wide_mask_bits(has_turned(bodies, &bundle->row_b, &inertia_b));
    if (!(turned_a | turned_b)) return;

    const crm_contact_type type = (crm_contact_type)batch->type;
    const wide_contact_vector impulse = impulse_of(type, bundle);
    wide_motion a = wide_read_motion(WIDE_AT(bodies->velocity, bundle->row_a.of));
    wide_motion b = wide_read_motion(WIDE_AT(bodies->velocity, bundle->row_b.of));
    apply_impulse(&bundle->frame, (wide_contact_vector){wide_vec3_neg(impulse.normal), wide_vec3_neg(impulse.tangent)},
                  true, &a, &b);
    anchors->a.angular = inertia_a;
    anchors->b.angular = inertia_b;
    find_masses_of_any(type, bundle);
    apply_impulse(&bundle->frame, impulse, true, &a, &b);
    write_dynamic(bodies->velocity, &bundle->row_a, turned_a, a);
    write_dynamic(bodies->velocity, &bundle->row_b, turned_b, b);
}

/* Writes each contact's total impulse and strain to its crm_constraint. */
WIDE_INLINE void report_load(const crm_batch *batch, crm_contact_type type, const contact_bundle *bundle,
                             wide_records constraints)
{
    const wide load = load_of(bundle, type);
    wide mass = wide_zero();
    for (size_t i = 0; i < points_of(type); i++) mass = wide_add(mass, bundle->point[i].mass);
    const wide deflection = wide_select(wide_mask_of_bits(bundle->dynamic_a & bundle->dynamic_b),
                                        wide_splat(deflection_per_speed(CRM_CONTACT_FREQUENCY, batch->substep)),
                                        wide_splat(deflection_per_speed(2 * CRM_CONTACT_FREQUENCY, batch->substep)));
    /* The quad is (strain, size, contact, type). The total impulse replaces the size. */
    const wide_quad old = wide_read(constraints, offsetof(crm_constraint, strain));
    const wide size = old.y, max_strain = wide_add(wide_times(old.x, 4), wide_splat(CRM_STRAIN_RISE));
    const wide measured = wide_div(wide_mul(wide_mul(load, wide_inverse_or_zero(mass)), deflection), size);
    const wide strain = wide_keep(wide_greater(measured, wide_zero()),
                                  wide_clamp(measured, wide_times(old.x, CRM_STRAIN_DECAY), max_strain));
    wide_write(constraints, offsetof(crm_constraint, strain), (wide_quad){strain, bundle->total_impulse, old.z, old.w});
}

#define MAX_LOAD_OVER_MEAN 1.25f

/* A load well above its mean over the step is a collision's, and is over. Warm-starting it would throw the bodies
 * apart. */
WIDE_INLINE wide force_per_impulse(const crm_batch *batch, crm_contact_type type, const contact_bundle *bundle)
{
    const wide load = load_of(bundle, type),
               most = wide_times(bundle->total_impulse, MAX_LOAD_OVER_MEAN * batch->substep.step_fraction);
    return wide_times(wide_select(wide_greater(load, most), wide_div(most, load), wide_one()), 1 / batch->substep.h);
}

WIDE_INLINE void store(const crm_batch *batch, crm_contact_type type, uint32_t first, uint32_t end)
{
    const wide_vec2 none = {wide_zero(), wide_zero()};
    for (uint32_t at = first; at < end; at += WIDE_LANES) {
        const contact_bundle *const bundle = bundle_at(batch, type, at);
        const wide_records contacts = contacts_of(batch, at);
        const wide rate = force_per_impulse(batch, type, bundle);
        wide_write(contacts, offsetof(crm_contact, arm_a),
                   wide_quad_of(bundle->frame.anchors.arm_a, wide_mul(bundle->friction_impulse.x, rate)));
        wide_write(contacts, offsetof(crm_contact, arm_b),
                   wide_quad_of(bundle->frame.anchors.arm_b, wide_mul(bundle->friction_impulse.y, rate)));
        for (size_t i = 0; i < points_of(type); i++) {
            const wide_vec2 lever = type == CRM_POINT_CONTACT ? none : bundle->lever[i];
            write_point(
                contacts, i,
                (wide_point){lever.x, lever.y, gap_now(bundle, type, i), wide_mul(bundle->point[i].impulse, rate)});
        }
        if (type != CRM_POINT_CONTACT) {
            const wide_vec2 rolling = type == CRM_EXTENDED_CONTACT ? bundle->rolling_impulse : none;
            const wide_vec3 angular = wide_scale((wide_vec3){rolling.x, rolling.y, bundle->twist_impulse}, rate);
            wide_write(contacts, offsetof(crm_contact, rolling_x), wide_quad_of(angular, wide_zero()));
        }
        report_load(batch, type, bundle, constraints_from(batch, at));
    }
}

FOR_EACH_TYPE(crm_prepare, prepare(batch, type, first, end))
FOR_EACH_TYPE(crm_store, store(batch, type, first, end))
